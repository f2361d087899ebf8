"""Asks the same questions of DuckDB and of each server, with drafted catalogs and no model, and compares the answers.

    python3 scripts/servers.py postgresql mysql trino -- python -m benchmarks.engines FOLDER... [--today DAY]

A FOLDER is one that benchmarks.shop_talk takes, or Spider's, with its databases/.
"""

import argparse
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.common import read_json, table_of
from benchmarks.shop_talk import sources_in
from qwen_assistant import QwenAssistant, create_project
from qwen_assistant.answer import Answer, TableEvidence
from qwen_assistant.sql.generation.agreement import same_rows
from tests.support.servers import SERVERS, Scratch

Conversation = list[str]


def suites(folder: Path, scratch: Path) -> Iterator[tuple[list[Path], list[Conversation]]]:
    items = read_json(folder / "questions.jsonl")
    if not (folder / "databases").is_dir():
        yield sources_in(folder, scratch), [[*filter(None, [item.get("after")]), item["question"]] for item in items]
        return
    questions = defaultdict(list)
    for item in items:
        questions[item["db_id"]].append([item["question_en"]])
    for name, asked in questions.items():
        yield [folder / "databases" / f"{name}.sqlite"], asked


def answers(project: Path, conversations: list[Conversation], today: str) -> Iterator[Answer]:
    with QwenAssistant.open(project, model="none", today=today) as assistant:
        for questions in conversations:
            conversation = None
            for question in questions:
                answer = assistant.ask(question, conversation)
                conversation = answer.conversation_id
            yield answer


def verdict(expected: TableEvidence | None, found: TableEvidence | None) -> str:
    if expected is None or found is None:
        return "no table on either" if expected is found else "a table on one only"
    # Of more rows than an answer holds, each engine may show others.
    is_same = expected.total_rows == found.total_rows and (found.is_limited or same_rows(expected.rows, found.rows))
    return "same rows" if is_same else "other rows"


def compare(sources: list[Path], asked: list[Conversation], today: str, scratch: Path) -> Iterator[tuple[str, str]]:
    # Drafted from the copy, which has no declared keys, so that every engine starts from the same facts.
    tables = create_project(scratch / "copy", sources).folder / "tables.duckdb"
    expected = list(answers(create_project(scratch / "duckdb", tables).folder, asked, today))
    for kind in SERVERS:
        with closing(Scratch(kind)) as server:
            server.load(tables)
            found = answers(create_project(scratch / kind, server.url).folder, asked, today)
            for questions, first, second in zip(asked, expected, found, strict=True):
                result = verdict(table_of(first), table_of(second))
                if result in ("other rows", "a table on one only"):
                    print(f"{kind}: {questions}\n  {first.text[:200]!r}\n  {second.text[:200]!r}", file=sys.stderr)
                yield kind, result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--today", default="2026-06-17", help="default: the day that benchmarks/trades assumes")
    options = parser.parse_args()
    if not SERVERS:
        parser.error("There is no server to ask. Run it through scripts/servers.py.")
    counts: dict[str, Counter[str]] = {kind: Counter() for kind in SERVERS}
    for folder in options.folders:
        with tempfile.TemporaryDirectory() as scratch:
            for number, (sources, asked) in enumerate(suites(folder, Path(scratch))):
                for kind, result in compare(sources, asked, options.today, Path(scratch, str(number))):
                    counts[kind][result] += 1
    for kind, counted in counts.items():
        print(f"{kind}: " + "; ".join(f"{result}: {count}" for result, count in sorted(counted.items())))


if __name__ == "__main__":
    main()
