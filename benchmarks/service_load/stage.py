"""The server under test, the way to it, and the tally of what came back."""

import json
import os
import tempfile
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, chdir, closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from unittest.mock import patch

import psutil

from benchmarks.service_load.model import TalkativeModel
from benchmarks.service_load.questions import Truth
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import VARIABLES
from qwen_assistant.store.api_keys import ApiKeyStore
from tests.support.projects import TODAY
from tests.support.serving import ServedByCommand

NO_REPLY = 0
FAULTS = ("5xx or no reply", "wrong status", "wrong figures", "money shown to a visitor", "foreign", "wrong history")


@dataclass(frozen=True)
class Stage:
    server: ServedByCommand
    model: TalkativeModel
    truth: Truth
    keys: ApiKeyStore

    def megabytes(self) -> tuple[float, float]:
        """Resident in the server, and in its children."""
        process, children = psutil.Process(self.server.process.pid), 0
        for child in process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                children += child.memory_info().rss
        return process.memory_info().rss / 1e6, children / 1e6


@contextmanager
def staged(model_seconds: float) -> Iterator[Stage]:
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        model = stack.enter_context(TalkativeModel(model_seconds))
        # The settings are the defaults, whatever the caller's variables and .env say.
        variables = {name: value for name, value in os.environ.items() if name not in VARIABLES} | {
            "QWEN_ASSISTANT_HOME": str(home),
            "QWEN_ASSISTANT_EMBEDDING": "none",
            "QWEN_ASSISTANT_WEATHER": "offline",
            "QWEN_ASSISTANT_BASE_URL": f"{model.url}/v1",
            "QWEN_ASSISTANT_API_KEY": "not-a-real-key",
            "no_proxy": "127.0.0.1",
        }
        stack.enter_context(patch.dict(os.environ, variables, clear=True))
        stack.enter_context(chdir(home))
        server = stack.enter_context(closing(ServedByCommand("--auth", "--model", "openai:scripted"))).ready()
        store = stack.enter_context(closing(Project("park", "none", TODAY))).storage.open()
        yield Stage(server, model, Truth(next(home.rglob("park.duckdb"))), store.api_keys)


class Tally:
    """Threads may share one."""

    def __init__(self) -> None:
        self.statuses: Counter[int] = Counter()
        self.counts: Counter[str] = Counter()
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)
        self.faults: dict[str, list[str]] = {kind: [] for kind in FAULTS}
        self._lock = threading.Lock()

    def add_request(self, kind: str, status: int, seconds: float) -> None:
        with self._lock:
            self.statuses[status] += 1
            self.seconds[kind].append(seconds)

    def count(self, what: str, amount: int = 1) -> None:
        with self._lock:
            self.counts[what] += amount

    def require(self, holds: object, fault: str, *details: object) -> bool:
        if not holds:
            self.faults[fault].append(" | ".join(str(detail)[:400] for detail in details))
        return bool(holds)

    @property
    def violations(self) -> dict[str, list[str]]:
        return {kind: cases for kind, cases in self.faults.items() if cases}


class Line:
    """One user's connection, kept alive. It takes far less of the server's processors than `requests` would."""

    def __init__(self, stage: Stage, user_id: str, role: str, tally: Tally) -> None:
        self.tally = tally
        key = stage.keys.add(user_id, role, False)[1]
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        self._connection = HTTPConnection(stage.server.url.removeprefix("http://"), timeout=120)

    def send(self, kind: str, method: str, path: str, body: object = None, expected: tuple[int, ...] = (200,)) -> Any:
        """The reply's `data`, if the status is both expected and 200. A stream's text is added as `streamed`."""
        started, url = time.perf_counter(), path if path.startswith("/") else f"/api/v0/{path}"
        try:
            self._connection.request(method, url, body and json.dumps(body).encode(), self._headers)
            response = self._connection.getresponse()
            status, text = response.status, response.read().decode()
            reply = _from_stream(text) if text.startswith("event:") else json.loads(text)
            status = reply.get("code", status) if status == 200 else status
        except (OSError, HTTPException, ValueError) as error:
            self.close()
            status, reply = NO_REPLY, {"error": repr(error)}
        self.tally.add_request(kind, status, time.perf_counter() - started)
        fault = "foreign" if status == 200 else "wrong status" if 200 < status < 500 else "5xx or no reply"
        is_expected = self.tally.require(status in expected, fault, method, path, body, status, reply)
        return reply.get("data", reply) if is_expected and status == 200 else None

    def close(self) -> None:
        self._connection.close()


def _from_stream(text: str) -> dict[str, Any]:
    events = [json.loads(line.removeprefix("data: ")) for line in text.split("\n") if line.startswith("data: ")]
    if events[-1]["type"] != "done":
        raise ValueError("The stream ended without `done`.")
    events[-1]["data"]["streamed"] = "".join(event["text"] for event in events if event["type"] == "text")
    return events[-1]
