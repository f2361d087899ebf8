"""Reads a file of separated values, in whatever encoding and with whatever separator it was saved."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, pairwise
from pathlib import Path

from qwen_assistant.ingest.description import SourceError, TableDescription
from qwen_assistant.ingest.sources.cells.grid import CellGrid, NumberedRow
from qwen_assistant.ingest.sources.destination import ImportDatabase
from qwen_assistant.ingest.sources.limits import MAX_CELL_CHARACTERS, MAX_STREAMED_BYTES, require_within
from qwen_assistant.ingest.sources.plain_csv import copy_plain_csv
from qwen_assistant.ingest.sources.sheets import SourceSheet, copy_sheets
from qwen_assistant.ingest.sources.text_file import TextFile

# Where two fit equally, the comma comes last: it may be a decimal mark.
_DELIMITERS = "\t;|,"
_SAMPLE_LINES = 200
_MIN_BYTES_FOR_SPEED = 4_000_000


@dataclass(frozen=True)
class _CsvDialect:
    delimiter: str
    # False where a quotation mark is a character like any other.
    has_quotes: bool = True
    # Lines before the table's own.
    skip: int = 0


def copy_csv(path: Path, destination: ImportDatabase) -> list[TableDescription]:
    size = path.stat().st_size
    require_within(size, MAX_STREAMED_BYTES, "bytes", path)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    file = TextFile.find(path, destination, destination.file_stem)
    dialect = _dialect_of(file)

    def grid(label: str) -> CellGrid:
        return CellGrid(label, _rows(file, dialect), delimiter=dialect.delimiter)

    may_be_fast = size >= _MIN_BYTES_FOR_SPEED and dialect.has_quotes and dialect.delimiter in _DELIMITERS
    sheet = SourceSheet("", grid, copy_plain=partial(copy_plain_csv, file) if may_be_fast else None)
    return copy_sheets(path, [sheet], destination)


def _dialect_of(file: TextFile) -> _CsvDialect:
    lines = list(islice(file.lines(), _SAMPLE_LINES))
    # Excel's own way to name the separator.
    if lines and (named := re.fullmatch(r'"?sep=([^\w\r\n"])"?\W*', lines[0], re.IGNORECASE)):
        return _CsvDialect(named[1], skip=1)
    if (delimiter := _delimiter_of(lines)) is None:
        return _CsvDialect(",")
    try:
        list(csv.reader(_without_padding(lines, delimiter), delimiter=delimiter, strict=True))
    except csv.Error as error:
        return _CsvDialect(delimiter, has_quotes=delimiter == "," or "expected after" not in str(error))
    return _CsvDialect(delimiter)


def _delimiter_of(lines: list[str]) -> str | None:
    fits = {mark: _fit(lines, mark) for mark in _DELIMITERS if mark != "\t"}
    # Bills put a tab beside a long number or a time, so that a spreadsheet leaves it as it is. Those part nothing.
    rival = re.escape(max(fits, key=fits.__getitem__))
    padding = re.compile(rf'(?<={rival})[ "]*\t|\t[ "]*(?={rival})')
    bare = [padding.sub("", line.strip()) if padding.search(line) else line for line in lines]
    fits = {"\t": _fit(bare, "\t"), **fits}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best][0] else None


def _fit(lines: list[str], delimiter: str) -> tuple[int, bool]:
    """How many lines the delimiter splits into the same number of fields, and whether it splits the first."""
    try:
        reader = csv.reader(_without_padding(lines, delimiter), delimiter=delimiter, skipinitialspace=True)
        rows = list(filter(None, reader))
    except csv.Error:
        return 0, False
    widths = list(map(len, rows))
    parted = Counter(width for width in widths if width > 1)
    # A few rows under a long preamble, as against a stray mark in a file of one column.
    has_a_table = any(min(pair) > 2 for pair in pairwise(widths))
    if not parted or (parted.total() * 4 < len(widths) and widths[0] == 1 and not has_a_table):
        return 0, False
    # Some lines may end in one separator more than the others.
    parted.update(len(cells) - 1 for cells in rows if len(cells) > 2 and not cells[-1].strip())
    return max(parted.values()), widths[0] > 1


def _without_padding(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    """Drops the spaces and tabs between a quoted field and its separators, which the csv module refuses."""
    mark, pad = re.escape(delimiter), " " if delimiter == "\t" else r"[ \t]"
    # An odd run of quotation marks closes a field, and a field may be a bare pair. Other runs are part of its text.
    closing = rf'(?<!")(?:"")*"|(?<![^{mark}\t])""'
    # The csv module skips spaces before an opening mark itself.
    opening = "" if delimiter == "\t" else rf'|(?<![^{mark}]) *\t[ \t]*(?=")'
    padding = re.compile(rf"({closing}){pad}++(?=[{mark}\r\n]|$){opening}")
    may_be_padded = re.compile(r'"[ \t]|\t *"').search
    return (padding.sub(r"\1", line) if '"' in line and may_be_padded(line) else line for line in lines)


def _rows(file: TextFile, dialect: _CsvDialect) -> Iterator[NumberedRow]:
    lines = islice(file.lines(), dialect.skip, None)
    reader = csv.reader(
        _without_padding(lines, dialect.delimiter) if dialect.has_quotes else lines,
        delimiter=dialect.delimiter,
        quoting=csv.QUOTE_MINIMAL if dialect.has_quotes else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = dialect.skip + 1
    try:
        for cells in reader:
            yield number, cells
            number = dialect.skip + reader.line_num + 1
    except csv.Error as error:
        too_long = f", or a field past the limit of {MAX_CELL_CHARACTERS:,} characters" if "limit" in str(error) else ""
        raise SourceError(
            f"{file.path}: line {number} has a quotation mark that is not closed or not doubled{too_long}."
        ) from None
