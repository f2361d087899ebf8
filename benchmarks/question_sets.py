"""Sets of questions with gold SQL, as conversations on drafted projects."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import duckdb

from benchmarks.common import read_json
from qwen_assistant.batch.scoring import Rows

TRADES = Path(__file__).resolve().with_name("trades")


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    # None: no figure may be given.
    sql: str | None = None
    # None: those of `sql`, on the project.
    rows: Rows | None = None
    is_ordered: bool = False
    is_scored: bool = True


@dataclass(frozen=True)
class Source:
    """Files to make a project of, and the conversations to hold on it."""

    files: list[Path]
    today: str
    conversations: list[list[Question]]

    def prepared(self, scratch: Path) -> list[Path]:
        if self.files[0].suffix != ".sql":
            return self.files
        with duckdb.connect(scratch / "source.duckdb") as connection:
            connection.execute(self.files[0].read_text(encoding="utf-8"))
        return [scratch / "source.duckdb"]


def sources_of(name: str, data: Path, turns: int | None) -> Iterator[Source]:
    """With `turns`, whole conversations are taken at even steps until about that many are scored."""
    folder = TRADES / name if (TRADES / name).is_dir() else data / name
    items = read_json(folder / "questions.jsonl")
    if "db" not in items[0]:
        files = sorted(folder.glob("*.csv")) or [folder / "tables.sql"]
        today = "2026-03-31" if name == "shops" else "2026-06-17"
        yield Source(files, today, _spread(list(map(_with_its_lead, items)), turns))
        return
    chains: dict[str, list[Question]] = {}
    for item in items:
        chains[item["id"]] = [*chains.pop(item["after"], []), _public(item)]
    databases = {item["id"]: item["db"] for item in items}
    taken = sorted(_spread(list(chains.values()), turns), key=lambda chain: databases[chain[0].id])
    for database, own in groupby(taken, key=lambda chain: databases[chain[0].id]):
        file = data / ("spider" if name == "cosql" else name) / "databases" / f"{database}.sqlite"
        yield Source([file], "2026-03-31", list(own))


def sqlite_rows(database: Path, sql: str) -> Rows:
    with closing(sqlite3.connect(f"{database.absolute().as_uri()}?mode=ro", uri=True)) as connection:
        connection.text_factory = lambda text: text.decode(errors="replace")
        return connection.execute(sql).fetchall()


def _public(item: dict) -> Question:
    text = item["question"] + (f" ({item['knowledge']})" if item.get("knowledge") else "")
    return Question(item["id"], text, item["sql"], item.get("rows"), bool(item["ordered"]), bool(item.get("rows")))


def _with_its_lead(item: dict) -> list[Question]:
    lead = [Question(f"{item['id']}-lead", item["after"], is_scored=False)] if item.get("after") else []
    return [*lead, Question(item["id"], item["question"], item["sql"], is_ordered=bool(item.get("ordered")))]


def _spread(conversations: list[list[Question]], turns: int | None) -> list[list[Question]]:
    for count in range(1, len(conversations)) if turns else ():
        taken = [conversations[n * len(conversations) // count] for n in range(count)]
        if sum(question.is_scored for own in taken for question in own) >= turns:
            return taken
    return conversations
