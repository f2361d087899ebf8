"""Chooses the sheets of a file that hold tables, and copies each of their tables."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from qwen_assistant.ingest.description import SourceError, TableDescription
from qwen_assistant.ingest.options import ReadOptions
from qwen_assistant.ingest.sources.cells.blocks import blocks_of
from qwen_assistant.ingest.sources.cells.column import is_value
from qwen_assistant.ingest.sources.cells.grid import CellGrid, shown, tidied
from qwen_assistant.ingest.sources.cells.header import NoHeader, TableHeader
from qwen_assistant.ingest.sources.cells.note_words import is_prose
from qwen_assistant.ingest.sources.cells.numbers import is_number
from qwen_assistant.ingest.sources.cells.period_columns import find_series
from qwen_assistant.ingest.sources.cells.side_by_side import side_by_side
from qwen_assistant.ingest.sources.cells.table import CopiedTable, copy_grid, split_off_header
from qwen_assistant.ingest.sources.destination import ImportDatabase
from qwen_assistant.ingest.sources.period_sheets import SheetTable
from qwen_assistant.ingest.sources.table_names import TableNamer

_FOR_READERS = re.compile(r"(?i)notes?|read ?me|about|info|cover|instructions?|.*说明|封面|目录")
_GLANCE_ROWS = 30


@dataclass(frozen=True)
class SourceSheet:
    name: str
    # Its rows from the first, under the given label.
    grid: Callable[[str], CellGrid]
    is_hidden: bool = False
    # A quicker way to copy it under a given name, which gives None unless it is one plain table.
    copy_plain: Callable[[CellGrid, str, ImportDatabase], TableDescription | None] | None = None


def copy_sheets(path: Path, sheets: list[SourceSheet], destination: ImportDatabase) -> list[TableDescription]:
    asked = destination.options.sheet
    names = TableNamer(path, destination)
    chosen = _with_tables(path, sheets, names, destination) if asked is None else _named(asked, path, sheets)
    is_only = len(chosen) == 1 and (asked is None or len(sheets) == 1)
    parts = []
    for sheet in chosen:
        parts += _copy_sheet(sheet, _label(path, sheet, sheets), names.likely_name(sheet.name, is_only), destination)
    return names.give(parts, is_only)


def _copy_sheet(sheet: SourceSheet, label: str, likely_name: str, destination: ImportDatabase) -> list[SheetTable]:
    options = destination.options_for(likely_name)
    if sheet.copy_plain and _begins_plainly(sheet, label, options):
        name = destination.temporary_name(likely_name)
        if table := sheet.copy_plain(sheet.grid(label), name, destination):
            return [SheetTable(CopiedTable(table, TableHeader([])), sheet.name)]
    grid = replace(sheet.grid(label), name=sheet.name)
    destination.notes += [f"{label}: {note}" for note in grid.notes]
    copies: list[CopiedTable] = []
    blocks = [(grid, options.header_row)] if options.layout == "keep" else blocks_of(grid, options.header_row)
    for block, header_row in blocks:
        block.titles = copies[0].header.titles if copies else []
        try:
            copies.append(copy_grid(block, likely_name, replace(options, header_row=header_row), destination))
        except NoHeader as error:
            if not copies:
                raise
            destination.notes.append(f"{label}: Skipped cells apart from the table, which have no header: {error.row}.")
    if len(copies) == 1:
        return [SheetTable(copies[0], sheet.name)]
    return [SheetTable(copied, sheet.name, place, _title_of(copied, copies)) for place, copied in enumerate(copies, 1)]


def _begins_plainly(sheet: SourceSheet, label: str, options: ReadOptions) -> bool:
    """As one table, with no series of periods for columns and no total on top."""
    header, rows = split_off_header(sheet.grid(label), options)
    first, second = [*(cells for _, cells in islice(rows, 2)), [], []][:2]
    labels = [cell for cell, below in zip(first, second, strict=False) if below and not is_number(below)]
    is_reshaped = find_series(header, sheet.name) or len(side_by_side(sheet.grid(label))) > 1
    return (any(labels) or not labels) and (options.layout == "keep" or not is_reshaped)


def _title_of(copied: CopiedTable, among: list[CopiedTable]) -> str:
    """The last title that the others lack, or else the corner of a header such as Budget, Jan, Feb."""
    others = [other.header for other in among if other is not copied]
    own = [title for title in copied.topics if not any(title in other.topics for other in others)]
    corner, *names = copied.header.stacks
    has_twin = any(other.stacks[1:] == names and other.stacks[0] != corner for other in others)
    titles = [title for title in own if not is_prose(title)] or own or (corner if has_twin else [])
    return " ".join(titles[-1].split()).rstrip(":：") if titles else ""


def _label(path: Path, sheet: SourceSheet, among: list[SourceSheet]) -> str:
    return f"{path.name} [{sheet.name}]" if len(among) > 1 else path.name


def _named(asked: str, path: Path, sheets: list[SourceSheet]) -> list[SourceSheet]:
    if chosen := [sheet for sheet in sheets if sheet.name.strip().lower() == asked.strip().lower()]:
        return chosen
    raise SourceError(f"{path} has no sheet named {shown(asked)}. It has: {', '.join(s.name for s in sheets)}.")


def _with_tables(
    path: Path, sheets: list[SourceSheet], names: TableNamer, destination: ImportDatabase
) -> list[SourceSheet]:
    chosen, skipped = [], []
    for sheet in sheets:
        label = _label(path, sheet, sheets)
        options = destination.options_for(names.likely_name(sheet.name, is_only=False))
        if fault := _why_no_table(sheet, label, len(sheets) > 1, options):
            skipped.append(f"{label}: Skipped, since {fault}")
        else:
            chosen.append(sheet)
    if not chosen:
        raise SourceError(" ".join([f"{path} holds no table.", *skipped[:3]]))
    destination.notes += skipped
    return chosen


def _why_no_table(sheet: SourceSheet, label: str, has_others: bool, options: ReadOptions) -> str | None:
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
        split_off_header(sheet.grid(label), options)
    except NoHeader:
        return "no row of it names columns. --sheet and --header-row read it."
    return None
