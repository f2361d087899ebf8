"""Scores questions to the tables, with drafted catalogs: python -m benchmarks.conversations DATA SET...

A set is a folder of DATA or of benchmarks/trades. `--model gold` always writes the gold query, and `--model stand-in`
replays a capable model's replies from `--recordings`: repeat the run until none is missing.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

import sqlglot

from benchmarks import stand_in
from benchmarks.common import drafted_project
from benchmarks.question_sets import Question, Source, sources_of, sqlite_rows
from benchmarks.stand_in import Recordings, Reply, Request
from qwen_assistant import QwenAssistant
from qwen_assistant.answer import TableEvidence
from qwen_assistant.batch.scoring import Rows, is_right
from qwen_assistant.errors import ModelError, QueryRefused
from qwen_assistant.models.chat_model import conversation
from qwen_assistant.models.usage_tracker import QuestionUsageTracker
from qwen_assistant.project.project import Project
from qwen_assistant.sql.generation.extraction import extract, is_statement

_PLAIN_PROMPT = """You write one {dialect} query that answers the user's last question. Today is {today}.
Reply with the SQL alone, or with CANNOT if the tables do not hold the answer.

{schema}"""


@dataclass
class GoldWriter:
    question: str = ""
    sql: str = ""

    def reply_to(self, request: Request) -> Reply:
        call = {"name": "sql_tool", "arguments": {"question": self.question, "sql": self.sql, "all_rows": True}}
        return [call] if "tools" in request else self.sql


class Run:
    def __init__(
        self, source: Source, project: Project, gold: GoldWriter | None, recordings: Recordings | None
    ) -> None:
        self._source = source
        self._project = project
        self._assistant = QwenAssistant(project)
        self._gold = gold
        self._recordings = recordings

    def by_the_assistant(self, questions: list[Question]) -> Iterator[dict]:
        conversation_id = None
        for question in questions:
            runs = self._gold is None or self._give_the_gold(self._gold, question)
            misses = self._recordings and self._recordings.misses
            answer = self._assistant.ask(question.text, conversation_id)
            if misses != (self._recordings and self._recordings.misses):
                return
            conversation_id = answer.conversation_id
            *_, table = None, *(item for item in answer.evidence if isinstance(item, TableEvidence))
            rows = table and (self._assistant.sql(table.sql).rows if table.is_limited else table.rows)
            if runs and question.is_scored:
                details = {"method": table and table.method, "answer": answer.to_dict()}
                yield self._scored(question, rows, answer.usage.model_calls) | details

    def by_one_prompt(self, questions: list[Question]) -> Iterator[dict]:
        """The schema and the conversation in one request, with no repair. Its SQL runs on the source as it is."""
        turns: list[str] = []
        for question in questions:
            model = self._project.models_by_job.model("sql_writer", QuestionUsageTracker())
            try:
                reply = model.complete(conversation(self._plain_prompt(), *turns, question.text), temperature=0)
            except ModelError:
                return
            turns += [question.text, reply or "CANNOT"]
            sql, rows = extract(reply), None
            with suppress(Exception):
                rows = self._rows(sql) if isinstance(sql, str) and is_statement(sql) else None
            if question.is_scored:
                yield self._scored(question, rows, 1) | {"answer": reply}

    def _plain_prompt(self) -> str:
        database = self._project.require_database()
        if self._is_sqlite:
            tables = dict(self._rows("SELECT name, sql FROM sqlite_master WHERE type = 'table'"))
        else:
            columns = {
                n: ", ".join(f'"{c}" {e.type}' for c, e in t.columns.items())
                for n, t in database.catalog.tables.items()
            }
            tables = {name: f'CREATE TABLE "{name}" ({own})' for name, own in columns.items()}
        schema = "\n".join(
            f"{' '.join(sql.split())};\n-- First rows: "
            + json.dumps(self._first_rows(name), ensure_ascii=False, default=str)
            for name, sql in tables.items()
        )
        return _PLAIN_PROMPT.format(
            dialect="SQLite" if self._is_sqlite else "DuckDB", today=self._source.today, schema=schema
        )

    def _first_rows(self, table: str) -> list[list[str]]:
        return [[str(cell)[:40] for cell in row] for row in self._rows(f'SELECT * FROM "{table}" LIMIT 3')]

    @property
    def _is_sqlite(self) -> bool:
        return self._source.files[0].suffix == ".sqlite"

    def _rows(self, sql: str) -> Rows:
        return sqlite_rows(self._source.files[0], sql) if self._is_sqlite else self._assistant.sql(sql).rows

    def _give_the_gold(self, gold: GoldWriter, question: Question) -> bool:
        """Whether it gives the gold's rows through `sql`, as it is or translated from SQLite."""
        gold.question, gold.sql = question.text, question.sql or ""
        for dialect in ("duckdb", "sqlite") if question.sql else ():
            with suppress(QueryRefused, sqlglot.errors.SqlglotError):
                text = gold.sql if dialect == "duckdb" else re.sub(r'(= +)"([^"\']*)"', r"\1'\2'", gold.sql)
                sql = text if dialect == "duckdb" else sqlglot.transpile(text, dialect, "duckdb")[0]
                if self._scored(question, self._assistant.sql(sql).rows, 0)["verdict"] == "right":
                    gold.sql = sql
                    return True
        return False

    def _scored(self, question: Question, rows: Rows | None, calls: int) -> dict:
        if not rows:
            verdict = "declined" if question.sql else "rightly declined"
        elif question.sql is None:
            verdict = "wrong"
        else:
            gold = question.rows or self._assistant.sql(question.sql).rows
            verdict = "right" if is_right(gold, rows, question.is_ordered, percentages=not question.rows) else "wrong"
        return {"id": question.id, "question": question.text, "gold": question.sql, "verdict": verdict, "calls": calls}


def outcomes(
    source: Source, options: argparse.Namespace, gold: GoldWriter | None, recordings: Recordings | None
) -> Iterator[dict]:
    model = stand_in.MODEL if gold or recordings else options.model
    with (
        tempfile.TemporaryDirectory() as scratch,
        drafted_project(source.prepared(Path(scratch)), model, source.today) as project,
    ):
        run = Run(source, project, gold, recordings)
        for questions in source.conversations:
            yield from run.by_one_prompt(questions) if options.one_prompt else run.by_the_assistant(questions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--model", default="none", help="as the assistant's, or gold, or stand-in")
    parser.add_argument("--recordings", type=Path, help="the stand-in's folder, outside the project")
    parser.add_argument("--one-prompt", action="store_true", help="score the baseline in place of the assistant")
    parser.add_argument("--turns", type=int, help="about how many of each set to score")
    parser.add_argument("--save", type=Path, help="a JSON line for each outcome")
    options = parser.parse_args()
    if (options.model == "stand-in") != bool(options.recordings):
        parser.error("--model stand-in and --recordings go together")
    gold = GoldWriter() if options.model == "gold" else None
    recordings = Recordings(options.recordings) if options.recordings else None
    server = stand_in.serving(own.reply_to) if (own := gold or recordings) else nullcontext()
    with (
        server,
        closing(options.save.open("w", encoding="utf-8") if options.save else tempfile.TemporaryFile("w")) as saved,
    ):
        for name in options.sets:
            tally: Counter[str] = Counter()
            for source in sources_of(name, options.data, options.turns):
                for outcome in outcomes(source, options, gold, recordings):
                    tally.update({outcome["verdict"]: 1, "model calls": outcome["calls"]})
                    print(json.dumps(outcome, ensure_ascii=False), file=saved, flush=True)
            keys = ("right", "wrong", "declined", "rightly declined", "model calls")
            print(f"{name}: {', '.join(f'{key} {tally[key]}' for key in keys)}", flush=True)
    if recordings:
        recordings.write_requests()
        print(f"{len(recordings.missing)} requests have no reply yet; see {options.recordings / 'requests.md'}")


if __name__ == "__main__":
    main()
