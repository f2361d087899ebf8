"""Saves clean CSV files in many ways, and compares tables and answers: python -m benchmarks.saved_files FOLDER

FOLDER holds the files and a questions.jsonl, in which `after` is the id of the question that one follows.
"""

import argparse
import sys
import tempfile
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb

from benchmarks.common import read_json
from benchmarks.ways_to_save import DATES, EXTRAS, KINDS, NUMBERS, Table, Way, save
from qwen_assistant import AssistantError, QwenAssistant, create_project

WAYS = {
    **{kind: Way(kind) for kind in KINDS},
    **{name: Way(encoding=name) for name in ("gbk", "gb18030", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    **{f"numbers: {name}": Way(numbers=name) for name in NUMBERS if name != "plain"},
    **{f"dates: {name}": Way(dates=name) for name in DATES if name != "iso"},
    **{name: Way(extras=(name,)) for name in EXTRAS},
    "tabs": Way(delimiter="\t"),
    "semicolons": Way(delimiter=";"),
    "sep= line": Way(delimiter=";", names_delimiter=True),
    "CR": Way(newline="\r"),
    "all quoted": Way(quotes_all=True),
    "padded": Way(padding=" \xa0\u3000"),
    "Chinese Excel's CSV": Way(encoding="gbk", newline="\r\n", numbers="grouped", dates="slashes"),
    "Excel's Unicode text": Way(encoding="utf-16", delimiter="\t", newline="\r\n", numbers="grouped", dates="chinese"),
    "German Excel's CSV": Way("csv", "utf-8-sig", ";", "\r\n", numbers="decimal comma", dates="day first"),
    "workbook of text": Way("xlsx", numbers="grouped", dates="chinese"),
    **{f"report as {kind}": Way(kind, "gb18030", extras=EXTRAS) for kind in ("csv", "xlsx", "xls", "html as xls")},
}


def clean_table(file: Path) -> Table:
    """By DuckDB's reader, so that ours is not its own witness."""
    result = duckdb.execute("FROM read_csv(?)", [str(file)])
    rows = [[Decimal(str(cell)) if isinstance(cell, float) else cell for cell in row] for row in result.fetchall()]
    return [[column[0] for column in result.description], *rows]


def outcome(files: list[Path], project: Path, questions: list[dict[str, Any]], today: str) -> tuple[object, list[Any]]:
    """The tables, and each question's status and rows."""
    made = create_project(project, files)
    answers, conversations = [], {}
    with QwenAssistant.open(made, model="none", today=today) as assistant:
        results = {name: assistant.sql(f'SELECT * FROM "{name}"') for name in made.tables}
        for entry in questions:
            answer = assistant.ask(entry["question"], conversation_id=conversations.get(entry.get("after")))
            conversations[entry["id"]] = answer.conversation_id
            rows = [row for item in answer.to_dict()["evidence"] for row in item.get("rows", [])]
            answers.append((answer.status, Counter(tuple(map(_comparable, row)) for row in rows)))
    return {name: [list(result.columns), *map(list, result.rows)] for name, result in results.items()}, answers


def _comparable(cell: object) -> object:
    """41.2 is 41.20."""
    try:
        return round(Decimal(str(cell)), 8)
    except ArithmeticError:
        return cell


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--today", default="2026-03-31")
    options = parser.parse_args()
    files = sorted(options.folder.glob("*.csv"))
    tables = {file.stem: clean_table(file) for file in files}
    questions = read_json(options.folder / "questions.jsonl")
    same = 0
    with tempfile.TemporaryDirectory() as scratch:
        _, expected = outcome(files, Path(scratch, "clean"), questions, options.today)
        print(f"The clean files: {dict(Counter(status for status, _ in expected))}")
        for number, (name, way) in enumerate(WAYS.items()):
            (folder := Path(scratch, str(number))).mkdir()
            saved = [save(table, way, folder, stem) for stem, table in tables.items()]
            try:
                read, answers = outcome(saved, folder / "project", questions, options.today)
            except AssistantError as error:
                print(f"{name}: {error}")
                continue
            differing = [entry["id"] for entry, a, b in zip(questions, answers, expected, strict=True) if a != b]
            same += read == tables and not differing
            print(
                f"{name}: tables {'equal' if read == tables else 'DIFFER'}, {len(differing)} answers differ", *differing
            )
    print(f"{same} of {len(WAYS)} ways give the same tables, and the same answers to {len(questions)} questions.")
    return int(same < len(WAYS))


if __name__ == "__main__":
    sys.exit(main())
