"""The fast way through a large CSV file, in one pass of DuckDB's own reader.

Columns whose first rows are plain numbers or dates are typed as they are read, once a scan has checked every value.
The others are typed afterwards, as any file's are. A row that may not be data sends the file the slow way.
"""

import logging
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path

import duckdb

from qwen_assistant.ingest.description import TableDescription, literal, quoted
from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.options import ReadOptions
from qwen_assistant.ingest.sources.cells.column import (
    MISSING,
    ColumnConversion,
    ColumnHeading,
    TextColumn,
    is_truth,
    is_value,
)
from qwen_assistant.ingest.sources.cells.conversions import read_columns
from qwen_assistant.ingest.sources.cells.date_columns import ZONED_NOTE, names_a_day
from qwen_assistant.ingest.sources.cells.dates import month_format_of
from qwen_assistant.ingest.sources.cells.filling import MIN_BLANK_SHARE
from qwen_assistant.ingest.sources.cells.grid import CellGrid, NumberedRow
from qwen_assistant.ingest.sources.cells.header import TableHeader
from qwen_assistant.ingest.sources.cells.note_words import NOTE
from qwen_assistant.ingest.sources.cells.numbers import MAX_PLACES, PLAIN_WHOLE
from qwen_assistant.ingest.sources.cells.remarks import remark_columns
from qwen_assistant.ingest.sources.cells.subtotals import may_close_groups, may_hold_subtotals
from qwen_assistant.ingest.sources.cells.table import described, split_off_header
from qwen_assistant.ingest.sources.cells.title_units import title_unit
from qwen_assistant.ingest.sources.cells.total_labels import ENDING, PATTERNS, total_label
from qwen_assistant.ingest.sources.csv_scan import columns_that_fit
from qwen_assistant.ingest.sources.destination import ImportDatabase, file_literal
from qwen_assistant.ingest.sources.text_file import TextFile

log = logging.getLogger(__name__)

_SAMPLE_CHARACTERS = 300_000
_MAX_WORDS_CHARACTERS = 30_000
_DAY = r"[12]\d{3}(?:-\d\d?-\d\d?|/\d\d?/\d\d?)"
_MOMENT = rf"{_DAY}[ T]\d\d?:\d\d(?::\d\d(?:\.\d{{1,6}})?)?"
_ZONED = rf"{_DAY}[ T]\d\d:\d\d:\d\d(?:\.\d{{1,9}})?(?:Z| UTC| ?[-+](?:0\d|1[0-4])(?::?[0-5]\d)?)"
_TRUTH = "(?i:true|false)"
_FLOAT = rf"{PLAIN_WHOLE}(?:\.\d+)?|-?\d(?:\.\d+)?[eE][-+]\d\d"
_TOTAL = "|".join(pattern for strength, pattern in PATTERNS.items() if strength not in ("beginning", "average"))


@dataclass(frozen=True)
class _GuessedType:
    type: str
    # What every value must match.
    pattern: str


def copy_plain_csv(file: TextFile, grid: CellGrid, name: str, destination: ImportDatabase) -> TableDescription | None:
    """None, with nothing copied, if the file is not plain enough."""
    options, connection = destination.options_for(name), destination.connection
    header, rows = split_off_header(grid, options)
    sample = list(_sample(rows))
    if not sample or any(len(cells) != len(header.headings) for _, cells in sample):
        return None
    # Each of these is a report's: a unit in the title, and labels that may be left for the row above to give.
    if title_unit(header) or options.blanks == "fill" or (options.blanks is None and _starts_blank_often(sample)):
        return None
    seen = {h: {cells[h.position] for _, cells in sample} - {""} for h in header.headings}
    stored = destination.types_appended_to(name)
    guesses = [
        _guess(heading, values, grid, options, stored.get(heading.name.lower())) or _few_words(values, header)
        for heading, values in seen.items()
    ]
    typed = _load(file, sample[0][0] - 1, grid.delimiter or ",", guesses, name, destination)
    texts = [heading for heading in header.headings if heading.position not in (typed or ())]
    if typed is None or _needs_care(name, header, texts, destination):
        _discard(name, grid, destination)
        return None
    columns = [TextColumn(connection, quoted(name), heading, options.missing or []) for heading in texts]
    notes = [(ZONED_NOTE,) if guess and guess.type == "TIMESTAMPTZ" else () for guess in guesses]
    readings = {heading: ColumnConversion(heading.cell, notes=notes[heading.position]) for heading in header.headings}
    readings |= zip(texts, read_columns(columns, grid, options, stored, destination.date_order_of(name)), strict=True)
    kept = _finish(name, readings, destination)
    if options.totals != "keep" and _may_hold_subtotals(name, destination):
        _discard(name, grid, destination)
        return None
    return described(TableDescription(name, destination.types_of(name)), kept, list(header.notes), grid, destination)


def _discard(name: str, grid: CellGrid, destination: ImportDatabase) -> None:
    destination.run(f"DROP TABLE IF EXISTS {quoted(name)}")
    log.info("%s needs tidying, so it is read row by row.", grid.label)


def _sample(rows: Iterator[NumberedRow]) -> Iterator[NumberedRow]:
    size = 0
    for number, cells in rows:
        if cells:
            yield number, cells
        if (size := size + 1 + sum(map(len, cells))) > _SAMPLE_CHARACTERS:
            return


def _guess(
    heading: ColumnHeading, values: set[str], grid: CellGrid, options: ReadOptions, stored: str | None
) -> _GuessedType | None:
    def all_match(pattern: str) -> bool:
        return bool(values) and all(map(re.compile(pattern, re.ASCII).fullmatch, values))

    if any(map(is_value, options.missing or ())):
        return None
    if all_match(_TRUTH):
        return _GuessedType("BOOLEAN", _TRUTH)
    if all_match(_DAY):
        return _GuessedType("DATE", _DAY)
    if all_match(_MOMENT) and not all_match(r".*[ T][0:.]+"):
        return _GuessedType("TIMESTAMP", _MOMENT)
    if all_match(_ZONED) and stored != "VARCHAR":
        return _GuessedType("TIMESTAMPTZ", _ZONED)
    may_be_serial = names_a_day(heading.name) and all_match(r"\d{5}(\..*)?")
    if not all_match(_FLOAT) or may_be_serial or all(map(month_format_of, values)):
        return None
    if all_match(PLAIN_WHOLE):
        return _GuessedType("BIGINT", PLAIN_WHOLE)
    is_in_doubt = (grid.delimiter != "," or options.decimal == ",") and all_match(r"-?\d+(\.\d{3})?")
    if is_in_doubt or all_match(r"-?\d+(\.0)?"):
        return None
    places = max((len(value.partition(".")[2]) for value in values if "e" not in value.lower()), default=0)
    if places > MAX_PLACES:
        return _GuessedType("DOUBLE", _FLOAT)
    pattern = rf"-?(?:0|[1-9]\d{{0,{min(14, 17 - places)}}})(?:\.\d{{1,{max(1, places)}}})?"
    return _GuessedType(f"DECIMAL(18, {places})", pattern) if all_match(pattern) else None


def _few_words(values: set[str], header: TableHeader) -> _GuessedType | None:
    """A column that keeps to the harmless words of its first rows need not be searched for totals afterwards."""
    pattern = "|".join(sorted(values))
    if not 0 < len(pattern) * len(header.headings) <= _MAX_WORDS_CHARACTERS or not all(map(str.isalnum, values)):
        return None
    is_special = any(is_value(word) or is_truth(word) or word.isdigit() or word in MISSING for word in values)
    is_header = any(not values.isdisjoint(row) for row in header.rows)
    return None if is_special or is_header or total_label(list(values), pattern) else _GuessedType("VARCHAR", pattern)


@contextmanager
def _as_utf8(file: TextFile, lines_above: int, scratch: Path) -> Iterator[tuple[Path, bool]]:
    """A file that DuckDB reads, and whether it has a line of names. It has no other line above its data."""
    if file.is_utf8 and lines_above == 1:
        yield file.path, True
        return
    try:
        with file.opened() as source, scratch.open("w", encoding="utf-8", newline="") as copy:
            for _ in islice(source, lines_above):
                pass
            shutil.copyfileobj(source, copy, 1 << 20)
        yield scratch, False
    finally:
        scratch.unlink(missing_ok=True)


def _load(
    file: TextFile,
    lines_above: int,
    delimiter: str,
    guesses: list[_GuessedType | None],
    name: str,
    destination: ImportDatabase,
) -> set[int] | None:
    """Gives the positions of the columns that have their types already; None if DuckDB cannot read the file."""
    with _as_utf8(file, lines_above, destination.scratch) as (path, has_header):
        typed = columns_that_fit(path, has_header, delimiter, [g.pattern if g else None for g in guesses])
        if typed is None:
            return None
        types = {ColumnHeading(n, "").cell: g.type if g and n in typed else "VARCHAR" for n, g in enumerate(guesses)}
        # DuckDB reads an offset only where no space comes before it.
        zoned = {
            cell: f"CAST(replace(replace({cell}, ' -', '-'), ' +', '+') AS TIMESTAMPTZ) AS {cell}"
            for cell, kind in types.items()
            if kind == "TIMESTAMPTZ"
        }
        columns = ", ".join(f"{cell}: '{'VARCHAR' if cell in zoned else kind}'" for cell, kind in types.items())
        try:
            destination.create(
                name,
                f"SELECT {', '.join(zoned.get(cell, cell) for cell in types)} "
                f"FROM read_csv({file_literal(path)}, columns = {{{columns}}}, delim = {literal(delimiter)}, "
                f"quote = '\"', escape = '\"', header = {has_header}, auto_detect = false, strict_mode = true, "
                "compression = 'none', hive_partitioning = false)",
            )
        except (duckdb.InvalidInputException, duckdb.ConversionException):
            return None
    return typed


def _needs_care(name: str, header: TableHeader, texts: list[ColumnHeading], destination: ImportDatabase) -> bool:
    """Whether a row may be blank, a note, a header or a total."""
    filled = ", ".join(f"{heading.cell} IS NOT NULL" for heading in header.headings)
    # The first test spares the second wherever the first two columns have no nulls.
    either_is_null = " OR ".join(f"{heading.cell} IS NULL" for heading in header.headings[:2])
    tests = [f"({either_is_null}) AND list_sum([{filled}]::INT[]) < {min(2, len(header.headings))}"]
    for cell in (heading.cell for heading in texts):
        is_total = f"regexp_full_match({cell}, {literal(_TOTAL)}, 'i')"
        tests.append(f"CASE WHEN regexp_matches({cell}, {literal(ENDING)}) THEN {is_total} END")
    tests += [f"{h.cell} = {literal(row[h.position])}" for h in texts[:1] for row in header.rows if row[h.position :]]
    return any(destination.holds(name, test) for test in tests) or _may_end_in_a_total(name, destination)


def _may_end_in_a_total(name: str, destination: ImportDatabase) -> bool:
    table, types = quoted(name), destination.types_of(name)
    (last,) = destination.run(f"FROM {table} ORDER BY rowid DESC LIMIT 1")
    cells = ["" if value is None else str(value) for value in last]
    if NOTE.match(cells[0]) or total_label(cells, "\n".join(cells)):
        return True
    numbers = {
        quoted(c): value for c, value in zip(types, last, strict=True) if isinstance(value, int | Decimal | float)
    }
    doubles = " OR ".join(f"abs(sum({cell}) / {2 * value} - 1) < 0.001" for cell, value in numbers.items() if value)
    return bool(doubles) and bool(destination.run(f"SELECT {doubles} FROM {table}")[0][0])


def _may_hold_subtotals(name: str, destination: ImportDatabase) -> bool:
    labels: list[str] = []
    amounts: list[str] = []
    for column, kind in destination.types_of(name).items():
        is_amount = ColumnConversion(column, kind).is_number and kind_by_name(column) not in ("key", "label")
        (amounts if is_amount else labels).append(quoted(column))
    connection, table = destination.connection, quoted(name)
    if may_hold_subtotals(connection, table, labels, amounts):
        return True
    # A column of that name hides DuckDB's own.
    is_hidden = "rowid" in map(str.lower, destination.types_of(name))
    rows = f'(SELECT *, {"row_number() OVER ()" if is_hidden else "rowid"} AS "\tplace" FROM {table})'
    return may_close_groups(connection, rows, '"\tplace"', amounts)


def _finish(
    name: str, readings: dict[ColumnHeading, ColumnConversion], destination: ImportDatabase
) -> dict[ColumnHeading, ColumnConversion]:
    """Types and names the columns, and gives those that are kept."""
    connection, table, kept = destination.connection, quoted(name), {}
    remarks = remark_columns(readings)
    for heading, reading in remarks.items():
        connection.execute(f"ALTER TABLE {table} ADD {quoted(heading.name)} VARCHAR")
        connection.execute(f"ALTER TABLE {table} ALTER {quoted(heading.name)} TYPE VARCHAR USING {reading.sql}")
    for heading, reading in readings.items():
        if not heading.is_written and not destination.holds(name, f"{heading.cell} IS NOT NULL"):
            connection.execute(f"ALTER TABLE {table} DROP {heading.cell}")
            continue
        if not reading.is_text:
            connection.execute(f"ALTER TABLE {table} ALTER {heading.cell} TYPE {reading.type} USING {reading.sql}")
        kept[heading] = reading
    for heading in kept:
        connection.execute(f"ALTER TABLE {table} RENAME {heading.cell} TO {quoted(heading.name)}")
    return kept | remarks


def _starts_blank_often(sample: list[NumberedRow]) -> bool:
    labels = [cells[0] for _, cells in sample if cells[0]]
    return 0 < len(labels) == len(set(labels)) <= (1 - MIN_BLANK_SHARE) * len(sample)
