"""Chooses and names the tables of a file that may hold several."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from qwen_assistant.files import readable_name
from qwen_assistant.ingest.description import SourceError, TableDescription, literal, quoted
from qwen_assistant.ingest.sources.cells.column import is_value
from qwen_assistant.ingest.sources.cells.footnotes import is_prose
from qwen_assistant.ingest.sources.cells.grid import Grid, shown, tidied
from qwen_assistant.ingest.sources.cells.header import NoHeader
from qwen_assistant.ingest.sources.cells.table import copy_grid, split_off_header
from qwen_assistant.ingest.sources.destination import Destination, final_name
from qwen_assistant.language.words import has_han

_NUMBERED = re.compile(r"(?i)(?:sheet|table|tabelle|feuil|hoja|工作表|表格?) ?\d*")
_UNNAMED = re.compile(rf"{_NUMBERED.pattern}|\d.*|data|数据")
_FOR_READERS = re.compile(r"(?i)notes?|read ?me|about|info|cover|instructions?|.*说明|封面|目录")
_GLANCE_ROWS = 30


@dataclass(frozen=True)
class Sheet:
    name: str
    # Its rows from the first, under the given label.
    grid: Callable[[str], Grid]
    is_hidden: bool = False


def copy_sheets(path: Path, sheets: list[Sheet], destination: Destination) -> list[TableDescription]:
    asked = destination.options.sheet
    chosen = _with_tables(path, sheets, destination) if asked is None else _named(asked, path, sheets)
    is_only = len(chosen) == 1 and (asked is None or len(sheets) == 1)
    tables = [
        copy_grid(s.grid(_label(path, s, sheets)), _claim(path, s, is_only, destination), destination) for s in chosen
    ]
    if destination.options.table and len(chosen) > 1 and not all(_NUMBERED.fullmatch(s.name) for s in chosen):
        for sheet, table in zip(chosen, tables, strict=True):
            _name_the_sheet(sheet, table, destination)
    return tables


def _label(path: Path, sheet: Sheet, among: list[Sheet]) -> str:
    return f"{path.name} [{sheet.name}]" if len(among) > 1 else path.name


def _named(asked: str, path: Path, sheets: list[Sheet]) -> list[Sheet]:
    if chosen := [sheet for sheet in sheets if sheet.name.strip().lower() == asked.strip().lower()]:
        return chosen
    raise SourceError(f"{path} has no sheet named {shown(asked)}. It has: {', '.join(s.name for s in sheets)}.")


def _with_tables(path: Path, sheets: list[Sheet], destination: Destination) -> list[Sheet]:
    chosen, skipped = [], []
    for sheet in sheets:
        label = _label(path, sheet, sheets)
        if fault := _why_no_table(path, sheet, label, len(sheets) > 1, destination):
            skipped.append(f"{label}: Skipped, since {fault}")
        else:
            chosen.append(sheet)
    if not chosen:
        raise SourceError(" ".join([f"{path} holds no table.", *skipped[:3]]))
    destination.notes += skipped
    return chosen


def _name_the_sheet(sheet: Sheet, table: TableDescription, destination: Destination) -> None:
    """Sheets that become one table may be one for each branch or month, which no cell says."""
    column = "工作表" if any(map(has_han, table.types)) else "sheet"
    if column not in map(str.lower, table.types):
        destination.run(f"ALTER TABLE {quoted(table.name)} ADD {quoted(column)} VARCHAR")
        destination.run(f"UPDATE {quoted(table.name)} SET {quoted(column)} = {literal(sheet.name.strip())}")
        table.types[column] = "VARCHAR"


def _why_no_table(path: Path, sheet: Sheet, label: str, has_others: bool, destination: Destination) -> str | None:
    if sheet.is_hidden:
        return "it is hidden. --sheet reads it."
    rows = (list(filter(None, tidied(cells))) for _, cells in sheet.grid(label).rows)
    first_rows = list(islice(filter(None, rows), _GLANCE_ROWS))
    if sheet.grid(label).names:
        return None
    if not first_rows:
        return "it is empty."
    if not has_others:
        return None
    cells = [cell for row in first_rows for cell in row]
    is_one_column = len(cells) == len(first_rows)
    is_named_so = _FOR_READERS.fullmatch(sheet.name.strip())
    if (is_one_column and (len(cells) == 1 or any(map(is_prose, cells)))) or (
        is_named_so and (is_one_column or not any(map(is_value, cells)))
    ):
        return "it holds notes, not a table. --sheet reads it."
    try:
        split_off_header(sheet.grid(label), destination.options_for(_last_name(path, sheet, destination) or sheet.name))
    except NoHeader:
        return "no row of it names columns. --sheet and --header-row read it."
    return None


def _claim(path: Path, sheet: Sheet, is_only: bool, destination: Destination) -> str:
    """A file's only table is named after the file; one of several after its sheet, if that name says enough."""
    stem, own = readable_name(path.stem), " ".join(sheet.name.split())
    is_vague = _UNNAMED.fullmatch(own) or (destination.is_claimed(own) and not destination.appends)
    wanted = stem if is_only else f"{stem}_{own}" if is_vague else own
    name = destination.claim(_last_name(path, sheet, destination) or wanted, path)
    if not destination.appends and not destination.options.table:
        destination.origins[final_name(name)] = _origin(path, sheet)
    return name


def _last_name(path: Path, sheet: Sheet, destination: Destination) -> str | None:
    origin = _origin(path, sheet)
    return next((table for table, history in destination.history.items() if history.origin == origin), None)


def _origin(path: Path, sheet: Sheet) -> str:
    return f"{readable_name(path.name)} [{sheet.name}]"
