"""Copies a clean CSV file: UTF-8, one header line, then rows. Anything that would be misread is refused."""

import codecs
import csv
import re
from pathlib import Path

import duckdb

from qwen_assistant.errors import one_line
from qwen_assistant.ingest.description import SourceError, TableDescription, literal, quoted
from qwen_assistant.ingest.sources.csv_types import TextColumn
from qwen_assistant.ingest.sources.destination import Destination, file_literal
from qwen_assistant.language.units import unit_named

_DELIMITERS = ",\t;|"
_CELLS = '"cells being copied"'
_HEADER_FIRST = "The first line must name every column, with no title above it."
_VALUE = re.compile(r"(?!(?:19|20)\d\d$)-?\d+(?:\.\d+)?|\d{4}[-/]\d\d?[-/]\d\d?(?:[ T].*)?")
_TOTAL = r"(?i)(合\s*计|总\s*计|小\s*计|(grand |sub-?)?totals?)\s*[:：]?"


def copy_csv(path: Path, destination: Destination) -> list[TableDescription]:
    destination.claim(path.stem, path)
    _require_utf8(path)
    delimiter, header = _read_header(path)
    connection = destination.connection
    cells = [f"c{position}" for position in range(len(header))]
    _load_cells(path, delimiter, cells, connection)
    names = _named_columns(path, dict(zip(cells, header, strict=True)), connection)
    _refuse_rows_that_are_not_data(path, names, connection)
    columns = []
    for cell, name in names.items():
        column = TextColumn(connection, _CELLS, cell)
        typed = column.typed()
        # Semicolons are written where the comma is the decimal mark.
        if typed and delimiter == ";" and (value := column.ambiguous_number()):
            raise SourceError(f"{path}: {value} in '{name}' may be thousands or a decimal. Save it with commas.")
        if not typed and (value := column.unread_value()):
            destination.notes.append(
                f"{path.name}: '{name}' is kept as text, because of values such as '{one_line(value, limit=40)}'. "
                "To compute with it, write numbers as 1234.5 and dates as 2025-01-31."
            )
        columns.append(f"{typed or cell} AS {quoted(name)}")
    types = destination.create(path.stem, f"SELECT {', '.join(columns)} FROM {_CELLS}")
    connection.execute(f"DROP TABLE {_CELLS}")
    return [TableDescription(path.stem, types)]


def _require_utf8(path: Path) -> None:
    decoder = codecs.getincrementaldecoder("utf-8")()
    with path.open("rb") as file:
        try:
            while block := file.read(1 << 20):
                if "\0" in decoder.decode(block):
                    raise SourceError(f"{path} holds zero bytes: it is UTF-16, or damaged. Save it as CSV UTF-8.")
            decoder.decode(b"", final=True)
        except UnicodeError:
            raise SourceError(f"{path} is not UTF-8 text; it may be GBK or UTF-16. Save it as CSV UTF-8.") from None


def _read_header(path: Path) -> tuple[str, list[str]]:
    readings = {}
    for delimiter in _DELIMITERS:
        with path.open(encoding="utf-8-sig", newline="") as file:
            readings[delimiter] = [" ".join(cell.split()) for cell in next(csv.reader(file, delimiter=delimiter), [])]
    delimiter = max(readings, key=lambda delimiter: len(readings[delimiter]))
    header = readings[delimiter]
    if not any(header):
        raise SourceError(f"{path}: line 1 is blank. {_HEADER_FIRST}")
    seen = set()
    for name in filter(None, header):
        if _VALUE.fullmatch(name):
            raise SourceError(f"{path}: line 1 holds the value '{name}', not a column's name. {_HEADER_FIRST}")
        if name.lower() in seen:
            raise SourceError(f"{path}: two columns are named '{one_line(name, limit=60)}'. Rename one of them.")
        seen.add(name.lower())
    return delimiter, header


def _load_cells(path: Path, delimiter: str, cells: list[str], connection: duckdb.DuckDBPyConnection) -> None:
    columns = ", ".join(f"{cell}: 'VARCHAR'" for cell in cells)
    reader = (
        f"read_csv({file_literal(path)}, columns = {{{columns}}}, delim = {literal(delimiter)}, quote = '\"', "
        "escape = '\"', header = true, auto_detect = false, strict_mode = true, hive_partitioning = false)"
    )
    trimmed = ", ".join(f"nullif(trim({cell}), '') AS {cell}" for cell in cells)
    try:
        connection.execute(
            f"CREATE TEMP TABLE {_CELLS} AS FROM (SELECT {trimmed} FROM {reader}) "
            f"WHERE coalesce({', '.join(cells)}) IS NOT NULL"
        )
    except duckdb.InvalidInputException as error:
        raise SourceError(f"{path}: {_explain(str(error), len(cells))}") from None


def _explain(error: str, width: int) -> str:
    line = re.search(r"CSV Error on Line: (\d+)", error)
    if line and "Expected Number of Columns" in error:
        return f"line {line[1]} does not have the {width} field(s) of line 1. {_HEADER_FIRST}"
    if line and "unterminated quote" in error:
        return f"line {line[1]} has a quotation mark that is not closed, or not doubled."
    if "invalid state" in error:
        return "its lines do not all end alike, or a quotation mark is out of place. Save it again as CSV UTF-8."
    return f"it is not well-formed CSV: {one_line(error, limit=160)}"


def _named_columns(path: Path, header: dict[str, str], connection: duckdb.DuckDBPyConnection) -> dict[str, str]:
    """Less the empty ones that a trailing separator makes."""
    for position, (cell, name) in enumerate(header.items(), 1):
        if not name and connection.execute(f"FROM {_CELLS} WHERE {cell} IS NOT NULL LIMIT 1").fetchall():
            raise SourceError(f"{path}: column {position} has no name. {_HEADER_FIRST}")
    return {cell: name for cell, name in header.items() if name}


def _refuse_rows_that_are_not_data(path: Path, names: dict[str, str], connection: duckdb.DuckDBPyConnection) -> None:
    # A file joined to another brings its byte-order mark along.
    is_header = " AND ".join(f"ltrim({cell}, chr(65279)) = {literal(name)}" for cell, name in names.items())
    if len(names) > 1 and connection.execute(f"FROM {_CELLS} WHERE {is_header} LIMIT 1").fetchall():
        raise SourceError(f"{path}: the header is repeated among the rows. Keep only the first.")
    first_rows = connection.execute(f"FROM {_CELLS} LIMIT 2").fetchall()
    if len(names) > 1 and list(map(_holds_units, first_rows)) == [True, False]:
        raise SourceError(f"{path}: the line under the header holds units. Put them in the header, as in weight(kg).")
    total = connection.execute(
        f"SELECT coalesce({', '.join(names)}) AS label FROM {_CELLS} WHERE regexp_full_match(label, ?) LIMIT 1",
        [_TOTAL],
    ).fetchone()
    if total:
        raise SourceError(f"{path}: the row '{total[0]}' adds up other rows, which would be counted twice. Remove it.")


def _holds_units(row: tuple[str | None, ...]) -> bool:
    cells = [cell.strip("()（）[]") for cell in row if cell and cell != "-"]
    return bool(cells) and all(map(unit_named, cells))
