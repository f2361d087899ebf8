"""Scores managers' questions with a drafted catalog and no model: python -m benchmarks.shop_talk FOLDER --today DAY

FOLDER holds questions.jsonl, and either CSV files or a tables.sql. Those in benchmarks/trades are invented, with
model-written questions and SQL.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb

from qwen_assistant import create_project


def sources_in(folder: Path, scratch: Path) -> list[Path]:
    script = folder / "tables.sql"
    if not script.exists():
        return sorted(folder.glob("*.csv"))
    with duckdb.connect(scratch / "source.duckdb") as connection:
        connection.execute(script.read_text(encoding="utf-8"))
    return [scratch / "source.duckdb"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--today", default="2026-06-17", help="default: the day that benchmarks/trades assumes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        project = create_project(Path(scratch) / "project", db=sources_in(options.folder, Path(scratch)))
        flags = ["--project", str(project.folder), "--model", "none", "--today", options.today]
        return subprocess.call(
            [sys.executable, "-m", "qwen_assistant", "eval", options.folder / "questions.jsonl", *flags]
        )


if __name__ == "__main__":
    sys.exit(main())
