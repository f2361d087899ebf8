"""Scores answers from tables on Spider, with drafted catalogs: python -m benchmarks.spider FOLDER

FOLDER, or its spider/, holds questions.jsonl and databases/.
With a model, a one-prompt baseline runs beside the assistant.
"""

import argparse
import json
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field
from itertools import groupby
from pathlib import Path

import sqlglot

from benchmarks.common import drafted_project, read_json, table_of
from qwen_assistant import QwenAssistant
from qwen_assistant.batch.scoring import Rows, is_right
from qwen_assistant.errors import ModelError
from qwen_assistant.models.chat_model import conversation
from qwen_assistant.models.usage_tracker import QuestionUsageTracker
from qwen_assistant.project.project import Project
from qwen_assistant.sql.generation.extraction import extract

WORDINGS = {"en": "question_en", "reworded": "question_en_syn", "zh": "question_zh"}
BASELINE, ASSISTANT, PLANNER = "one prompt", "assistant", "planner"
SQLITE_SECONDS = 10


@dataclass
class Outcome:
    question_id: str
    wording: str
    system: str
    # "right", "wrong" or "passed".
    verdict: str
    is_strictly_right: bool = False
    sql: str = ""
    calls: int = 0
    tokens: int = 0
    seconds: float = 0
    trace: list[dict] = field(default_factory=list)


class Gold:
    def __init__(self, sql: str, database: Path) -> None:
        self._rows = sqlite_rows(database, sql)
        query = sqlglot.parse_one(sql, dialect="sqlite")
        self._is_ordered = bool(query.args.get("order")) and not query.args.get("limit")

    def judge(self, rows: Rows | None) -> tuple[str, bool]:
        """The verdict, and whether it is right with no extra column."""
        if rows is None:
            return "passed", False
        if is_right(self._rows, rows, self._is_ordered):
            return "right", is_right(self._rows, rows, self._is_ordered, strict=True)
        return "wrong" if rows else "passed", False


def sqlite_rows(database: Path, sql: str) -> Rows:
    deadline = time.monotonic() + SQLITE_SECONDS
    with closing(sqlite3.connect(f"{database.absolute().as_uri()}?mode=ro", uri=True)) as connection:
        connection.text_factory = lambda text: text.decode(errors="replace")
        connection.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
        return connection.execute(sql).fetchall()


def one_prompt(item: dict, wording: str, gold: Gold, database: Path, project: Project) -> Outcome:
    schema = "\n".join(
        f"{sql};" for (sql,) in sqlite_rows(database, "SELECT sql FROM sqlite_master WHERE type='table'")
    )
    system = "You write one SQLite query that answers the question. Reply with SQL only."
    prompt = conversation(system, f"{' '.join(schema.split())}\n\nQuestion: {item[WORDINGS[wording]]}")
    usage_tracker, started = QuestionUsageTracker(), time.monotonic()
    model = project.models_by_job.model("sql_writer", usage_tracker)
    if model is None:
        raise ModelError(usage_tracker.problems[-1])
    sql, rows = extract(model.complete(prompt, temperature=0, max_tokens=200)), None
    if isinstance(sql, str):
        with suppress(sqlite3.Error):
            rows = sqlite_rows(database, sql)
    tokens = usage_tracker.usage.prompt_tokens + usage_tracker.usage.completion_tokens
    return Outcome(
        str(item["id"]), wording, BASELINE, *gold.judge(rows), str(sql), 1, tokens, time.monotonic() - started
    )


def assistant_outcomes(item: dict, wording: str, gold: Gold, assistant: QwenAssistant) -> Iterator[Outcome]:
    """What the rules alone gave, and then the assistant's own."""
    started = time.monotonic()
    answer = assistant.ask(item[WORDINGS[wording]])
    seconds, table, usage = time.monotonic() - started, table_of(answer), answer.usage
    rows = None if table is None else assistant.sql(table.sql).rows if table.is_limited else table.rows
    planned = rows if table and table.method != "generated" else None
    trace = [step for evidence in answer.evidence for step in getattr(evidence, "trace", [])]
    name = str(item["id"])
    yield Outcome(name, wording, PLANNER, *gold.judge(planned))
    spent = usage.model_calls, usage.prompt_tokens + usage.completion_tokens, seconds
    steps = [step.to_dict() for step in trace]
    yield Outcome(name, wording, ASSISTANT, *gold.judge(rows), table.sql if table else "", *spent, steps)


def run(
    items: list[dict],
    databases: Path,
    model: str,
    wordings: list[str],
    systems: list[str],
    known: dict[tuple[str, str], Outcome],
) -> Iterator[Outcome]:
    for name, group in groupby(sorted(items, key=lambda item: item["db_id"]), key=lambda item: item["db_id"]):
        database = databases / f"{name}.sqlite"
        golds = [(item, Gold(item["query"], database)) for item in group]
        asked = [(item, wording, gold) for item, gold in golds for wording in wordings if item.get(WORDINGS[wording])]
        with drafted_project(database, model) as project:
            # One system at a time, so that each has the server's prefix cache to itself.
            for item, wording, gold in asked if BASELINE in systems else ():
                yield known.get((str(item["id"]), wording)) or one_prompt(item, wording, gold, database, project)
            assistant = QwenAssistant(project)
            for question in asked if ASSISTANT in systems else ():
                yield from assistant_outcomes(*question, assistant)


def print_scores(outcomes: list[Outcome], systems: list[str]) -> None:
    print(
        f"\n{'':32}{'right':>14}{'wrong':>7}{'passed':>8}{'of shown':>10}{'strict':>8}{'calls':>7}{'tokens':>9}{'s':>7}"
    )
    for wording in WORDINGS:
        for system in systems:
            if not (own := [o for o in outcomes if (o.wording, o.system) == (wording, system)]):
                continue
            counts = Counter(outcome.verdict for outcome in own)
            right, wrong = counts["right"], counts["wrong"]
            line = f"{wording:10}{system:22}{right:6}{right / len(own):8.1%}{wrong:7}{counts['passed']:8}"
            line += f"{right / max(1, right + wrong):10.1%}{sum(o.is_strictly_right for o in own) / len(own):8.1%}"
            if system in (BASELINE, ASSISTANT):
                line += (
                    f"{sum(o.calls for o in own):7}{sum(o.tokens for o in own):9,}{sum(o.seconds for o in own):7.0f}"
                )
            print(line)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="none")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth question")
    parser.add_argument("--start", type=int, default=0, metavar="N", help="the first question to take")
    parser.add_argument("--wordings", nargs="+", choices=list(WORDINGS), help="default: all; with a model, en and zh")
    parser.add_argument("--only", choices=["baseline", "assistant"])
    parser.add_argument("--save", type=Path, help="a JSON line for each outcome, written as it comes")
    parser.add_argument("--baseline-from", type=Path, help="saved outcomes whose baseline is not to be run again")
    return parser.parse_args()


def saved_baseline(file: Path | None) -> dict[tuple[str, str], Outcome]:
    lines = file.read_text(encoding="utf-8").splitlines() if file else []
    outcomes = (Outcome(**json.loads(line)) for line in lines)
    return {(outcome.question_id, outcome.wording): outcome for outcome in outcomes if outcome.system == BASELINE}


def main() -> None:
    options = parse_arguments()
    has_model = options.model != "none"
    spider = options.folder / "spider" if (options.folder / "spider").is_dir() else options.folder
    items = read_json(spider / "questions.jsonl")[options.start :: options.every]
    wordings = options.wordings or (["en", "zh"] if has_model else list(WORDINGS))
    systems = [BASELINE] * (has_model and options.only != "assistant") + [ASSISTANT] * (options.only != "baseline")
    known, outcomes = saved_baseline(options.baseline_from), []
    with options.save.open("w", encoding="utf-8") if options.save else tempfile.TemporaryFile("w") as saved:
        for outcome in run(items, spider / "databases", options.model, wordings, systems, known):
            outcomes.append(outcome)
            print(json.dumps(asdict(outcome)), file=saved, flush=True)
            if has_model and outcome.system in systems:
                progress = f"{outcome.question_id} {outcome.wording} {outcome.system}: {outcome.verdict}"
                print(f"{progress}, {outcome.seconds:.0f} s", file=sys.stderr)
    print(f"{len(items)} questions, model {options.model}")
    print_scores(outcomes, [BASELINE, PLANNER, ASSISTANT] if has_model else [ASSISTANT])


if __name__ == "__main__":
    main()
