"""Copies a clean CSV file: UTF-8, one header line, then rows. Anything that would be misread is refused."""

import codecs
import csv
import re
from pathlib import Path

import duckdb

from qwen_assistant.errors import one_line
from qwen_assistant.ingest.description import SourceError, TableDescription, literal, quoted
from qwen_assistant.ingest.sources.csv_types import type_columns
from qwen_assistant.ingest.sources.destination import Destination, file_literal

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
    _refuse_rows_that_are_not_data(path, header, cells, connection)
    typed = type_columns(connection, _CELLS, cells)
    columns = ", ".join(f"{column.expression} AS {quoted(name)}" for name, column in zip(header, typed, strict=True))
    types = destination.create(path.stem, f"SELECT {columns} FROM {_CELLS}")
    connection.execute(f"DROP TABLE {_CELLS}")
    return [TableDescription(path.stem, types)]


def _require_utf8(path: Path) -> None:
    decoder = codecs.getincrementaldecoder("utf-8")()
    with path.open("rb") as file:
        try:
            while block := file.read(1 << 20):
                if "\0" in decoder.decode(block):
                    raise UnicodeError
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
    if not header or not all(header):
        raise SourceError(f"{path}: a column has no name in line 1. {_HEADER_FIRST}")
    seen = set()
    for name in header:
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
    return f"it is not well-formed CSV: {one_line(error, limit=160)}"


def _refuse_rows_that_are_not_data(
    path: Path, header: list[str], cells: list[str], connection: duckdb.DuckDBPyConnection
) -> None:
    is_header = " AND ".join(f"{cell} = {literal(name)}" for cell, name in zip(cells, header, strict=True))
    if len(cells) > 1 and connection.execute(f"FROM {_CELLS} WHERE {is_header} LIMIT 1").fetchall():
        raise SourceError(f"{path}: the header is repeated among the rows. Keep only the first.")
    total = connection.execute(
        f"SELECT coalesce({', '.join(cells)}) AS label FROM {_CELLS} WHERE regexp_full_match(label, ?) LIMIT 1",
        [_TOTAL],
    ).fetchone()
    if total:
        raise SourceError(f"{path}: the row '{total[0]}' adds up other rows, which would be counted twice. Remove it.")
