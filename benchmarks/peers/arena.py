"""Builds the database, and starts the scripted model and the contenders, each in a process of its own."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from subprocess import DEVNULL, run
from typing import Any

import duckdb

from benchmarks.peers.child import Child
from benchmarks.peers.contenders.base import Outcome, Setup
from benchmarks.peers.entrants import Entrant
from benchmarks.peers.questions import TODAY, Case, Questions
from benchmarks.peers.script import PEER_TOOL
from benchmarks.peers.verification import verify

_CHECKOUT = Path(__file__).resolve().parents[2]
_USERS_SETTINGS = ("QWEN_", "DASHSCOPE_", "OPENAI_", "OPENWEATHER_", "VANNA_")


@dataclass
class Arena:
    questions: Questions
    model: Child
    workers: dict[Entrant, Child]

    def play(
        self, entrant: Entrant, way: str, cases: list[Case], delay: float
    ) -> tuple[list[float], list[dict[str, Any]]]:
        """Each question's seconds, and the requests that the model got. The other contenders are idle meanwhile."""
        self.model.call("expect", [(case.question, case.sql, case.reply) for case in cases], delay)
        replies = self.workers[entrant].call("ask", way, [case.question for case in cases])
        outcomes, calls = [Outcome(**reply) for reply in replies], self.model.call("take_calls")
        verify(entrant, cases, outcomes, calls)
        return [outcome.seconds for outcome in outcomes], [call["request"] for call in calls]


@contextmanager
def open_arena(pythons: dict[Entrant, Path], vanna_streams: bool) -> Iterator[Arena]:
    with ExitStack() as stack:
        # Both peers write files into the current folder.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        variables = _variables(folder)
        file = _build_sample(folder, variables)
        database = stack.enter_context(duckdb.connect(file, read_only=True))

        def start(python: Path, module: str) -> Child:
            return stack.enter_context(closing(Child(python, f"benchmarks.peers.{module}", folder, variables)))

        model = start(Path(sys.executable), "model")
        setup = Setup(model.call("start"), str(TODAY), str(file), _peer_prompt(database), vanna_streams)
        variables |= {"QWEN_ASSISTANT_BASE_URL": setup.model_url, "QWEN_ASSISTANT_API_KEY": "sk-unused-by-the-script"}
        workers = {entrant: start(python, "worker") for entrant, python in pythons.items()}
        for entrant, worker in workers.items():
            worker.call("start", entrant.module, asdict(setup))
        yield Arena(Questions(database), model, workers)


def _variables(folder: Path) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith(_USERS_SETTINGS)} | {
        "PYTHONPATH": str(_CHECKOUT),
        "QWEN_ASSISTANT_HOME": str(folder / "home"),
        "QWEN_ASSISTANT_CACHE_SECONDS": "0",
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
        "ANONYMIZED_TELEMETRY": "false",
        "DO_NOT_TRACK": "1",
        "HF_HUB_OFFLINE": "1",
    }


def _build_sample(folder: Path, variables: dict[str, str]) -> Path:
    command = [sys.executable, "-m", "qwen_assistant", "sql", "SELECT count(*) FROM bss_company"]
    command += ["--project", "highway", "--today", str(TODAY), "--model", "none"]
    run(command, cwd=folder, env=variables, stdout=DEVNULL, check=True)
    (file,) = folder.glob("home/highway/*/highway.duckdb")
    return file


def _peer_prompt(database: duckdb.DuckDBPyConnection) -> str:
    tables = [sql for (sql,) in database.execute("SELECT sql FROM duckdb_tables() ORDER BY table_name").fetchall()]
    rules = f"Answer from this DuckDB database with {PEER_TOOL}. Today is {TODAY}. Leave out rows with a delete_ts."
    return "\n".join([rules, *tables])
