"""Tells that sales_2026-02.csv follows sales_2026-01.csv, and that store_2.csv does not follow store_1.csv."""

import re
from collections.abc import Mapping
from pathlib import Path

from qwen_assistant.files import readable_name
from qwen_assistant.ingest.history import ImportHistory
from qwen_assistant.ingest.sources.cells.periods import split_period
from qwen_assistant.sql.catalog.entries import Table

# What a browser or a file manager adds to a second copy.
_COPY = re.compile(r"(?i)\s*[(（]\d{1,3}[)）]$|[\s_-]+(?:copy|副本)$")
_STAMP = re.compile(r"(?<!\d)20\d\d[-_.]?[01]\d[-_.]?[0-3]\d(?:[-_ T]?\d\d[-_.]?\d\d(?:[-_.]?\d\d)?)?(?!\d)")
_EDGES = " _-.()（）[]【】~至"


def subject_of(stem: str) -> str:
    """A file's name without its dates."""
    name = _STAMP.sub("", _COPY.sub("", readable_name(stem)))
    period, rest = split_period(name)
    return (rest if period else name).strip(_EDGES)


def export_order(stem: str) -> tuple[int, int, int, str]:
    """Sorts files by the period in their names, so that February's comes after January's, which it corrects."""
    period, _ = split_period(_COPY.sub("", readable_name(stem)))
    year, number, day = (part or 0 for part in ((period.year, period.number, period.day) if period else (0, 0, 0)))
    return year, number, day, stem


def is_same_series(first: str, second: str) -> bool:
    return subject_of(first).casefold() == subject_of(second).casefold()


def table_of_series(path: Path, tables: Mapping[str, Table], history: ImportHistory) -> str | None:
    """The one table that earlier files of this series went to. A table with no date column needs the same file name."""
    undated = _COPY.sub("", readable_name(path.stem)).lower()
    earlier = {name: {name, Path(history.of(name).last_file or name).stem} for name in tables}
    found = [name for name in tables if undated in map(str.lower, earlier[name])] or [
        name
        for name, entry in tables.items()
        if entry.date_column and any(is_same_series(path.stem, stem) for stem in earlier[name])
    ]
    return found[0] if len(found) == 1 else None
