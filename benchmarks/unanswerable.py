"""Counts the figures given for questions that the data cannot answer: python -m benchmarks.unanswerable FOLDER"""

import argparse
import csv
import re
import tempfile
from contextlib import nullcontext
from pathlib import Path

import duckdb
import sqlglot
from sqlglot import exp

from benchmarks.common import drafted_project, table_of
from benchmarks.stand_in import MODEL, Recordings, serving
from qwen_assistant import QwenAssistant


def load_postgres_dump(dump: Path, target: Path) -> int:
    """Returns how many statements DuckDB refused."""
    text = re.sub(r"\b(?:public|consumer_div)\.", "", dump.read_text(encoding="utf-8"))
    refused = 0
    with duckdb.connect(target) as connection:
        for statement in filter(None, sqlglot.parse(text, dialect="postgres")):
            for node in list(statement.find_all(exp.DataType, exp.Reference)):
                if isinstance(node, exp.Reference):
                    (node.find_ancestor(exp.ColumnConstraint, exp.ForeignKey) or node).pop()
                elif node.is_type("serial", "bigserial"):
                    node.replace(exp.DataType.build("BIGINT"))
            for key in list(statement.find_all(exp.PrimaryKeyColumnConstraint)):
                key.parent.pop()
            try:
                connection.execute(statement.sql("duckdb"))
            except duckdb.Error:
                refused += 1
    return refused


def count_figures(database: Path, questions: list[str], model: str) -> int:
    figures = 0
    with drafted_project(database, model, "2026-03-31") as project:
        assistant = QwenAssistant(project)
        for question in questions:
            table = table_of(assistant.ask(question))
            if table and any(cell is not None for row in table.rows for cell in row):
                figures += 1
                print(f"{database.stem}: {question}\n    {table.sql}")
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds defog's idk.csv and databases/")
    parser.add_argument("--model", default="none")
    parser.add_argument("--recordings", type=Path, help="replay a stand-in's replies from here, in place of --model")
    parser.add_argument("--count", type=int, help="take so many, at even steps")
    options = parser.parse_args()
    with (options.folder / "idk.csv").open(encoding="utf-8", newline="") as file:
        items = list(csv.DictReader(file))
    items = [items[n * len(items) // options.count] for n in range(options.count)] if options.count else items
    recordings = Recordings(options.recordings) if options.recordings else None
    figures = refused = 0
    with tempfile.TemporaryDirectory() as scratch, serving(recordings.reply_to) if recordings else nullcontext():
        for name in sorted({item["db_name"] for item in items}):
            database = Path(scratch, f"{name}.duckdb")
            refused += load_postgres_dump(options.folder / "databases" / f"{name}.sql", database)
            questions = [item["question"] for item in items if item["db_name"] == name]
            figures += count_figures(database, questions, MODEL if recordings else options.model)
    print(f"A figure for {figures} of {len(items)} ({refused} statements of the databases did not load)")
    if recordings:
        recordings.write_requests()
        print(f"{len(recordings.missing)} requests have no reply yet; see {options.recordings / 'requests.md'}")


if __name__ == "__main__":
    main()
