"""Copies a grid of text as a table: finds its header, leaves out what is not data, and types its columns."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from qwen_assistant.ingest.description import SourceError, TableDescription, literal, quoted
from qwen_assistant.ingest.options import ReadOptions
from qwen_assistant.ingest.sources.cells.body import CELLS, REGULAR_ROWS, TableBodyLoader
from qwen_assistant.ingest.sources.cells.column import ColumnConversion, ColumnHeading, TextColumn
from qwen_assistant.ingest.sources.cells.conversions import read_columns
from qwen_assistant.ingest.sources.cells.filling import fill_outline, filled_down
from qwen_assistant.ingest.sources.cells.footnotes import notes_among
from qwen_assistant.ingest.sources.cells.grid import UNSAVED, CellGrid, NumberedRow, rows_named, shown, tidied
from qwen_assistant.ingest.sources.cells.header import HEAD_ROWS, TableHeader, find_header
from qwen_assistant.ingest.sources.cells.note_words import topics_among
from qwen_assistant.ingest.sources.cells.period_columns import find_series
from qwen_assistant.ingest.sources.cells.remarks import remark_columns
from qwen_assistant.ingest.sources.cells.title_units import with_title_unit
from qwen_assistant.ingest.sources.cells.totals import TotalRowDetector
from qwen_assistant.ingest.sources.cells.unpivot import LONG_ROWS, Unpivoter
from qwen_assistant.ingest.sources.destination import ImportDatabase
from qwen_assistant.ingest.sources.limits import MAX_COLUMNS, require_within


@dataclass(frozen=True)
class CopiedTable:
    """A table copied from a grid, still under a temporary name, with its header."""

    table: TableDescription
    header: TableHeader
    # The figures that stood beside a series of periods, with the labels of their rows.
    beside: TableDescription | None = None

    @property
    def topics(self) -> list[str]:
        return self.header.topics


def copy_grid(grid: CellGrid, likely_name: str, options: ReadOptions, destination: ImportDatabase) -> CopiedTable:
    connection, stored = destination.connection, destination.types_appended_to(likely_name)
    header, rows = split_off_header(grid, options)
    inherited = _shared_titles(grid.titles, len(header.topics))
    grid, header.titles = replace(grid, titles=inherited), inherited + header.titles
    notes = list(header.notes)
    body = TableBodyLoader(connection, grid, header, finds_totals=options.totals != "keep")
    body.load(filled_down(rows, grid.merges, header, notes) if grid.merges else rows)

    def read(rows: str, headings: list[ColumnHeading]) -> tuple[list[TextColumn], list[ColumnConversion]]:
        columns = [TextColumn(connection, rows, heading, options.missing or []) for heading in headings]
        return columns, read_columns(columns, grid, options, stored, destination.date_order_of(likely_name))

    def create(rows: str, columns: dict[ColumnHeading, ColumnConversion], notes: list[str]) -> TableDescription:
        name, columns = destination.temporary_name(), columns | remark_columns(columns)
        selected = ", ".join(f"{reading.sql} AS {quoted(heading.name)}" for heading, reading in columns.items())
        table = TableDescription(name, destination.create(name, f"SELECT {selected} FROM {rows}"))
        return described(table, columns, notes, grid, destination)

    columns, readings = read(REGULAR_ROWS, header.headings)
    unpivot = None if options.layout == "keep" else _unpivot_for(body, header, readings)
    totals: list[int] = []
    # Where each row is a measure, "Total costs" is one more.
    if options.totals != "keep" and not (unpivot and unpivot.measure_column):
        totals, remarks = TotalRowDetector(body, columns, readings, drops_doubtful=options.totals == "drop").find()
        notes += remarks
    footnotes = [] if grid.names else notes_among(body, readings, set(totals))
    if _put_back(body, {*totals, *(row.number for row in footnotes)}, destination):
        columns, readings = read(REGULAR_ROWS, header.headings)
    if not grid.names:
        notes += fill_outline(body, header.headings, readings, options.blanks)
    if footnotes:
        notes.append(f"Skipped {rows_named([row.number for row in footnotes])} as notes: {shown(*footnotes[0].cells)}.")
    notes += _notes_on_rows(body, grid, header, readings)
    kept = _columns_to_keep(grid, header, unpivot.left_out if unpivot else [], destination)
    readings = with_title_unit(header, readings, [] if unpivot else notes, set())
    if unpivot:
        long = unpivot.apply(notes)
        values = read(LONG_ROWS, long.headings)[1]
        values = with_title_unit(replace(header, headings=long.headings), values, notes, long.measures)
        table = create(LONG_ROWS, dict(zip(long.headings, values, strict=True)), notes)
        # In brackets, the "Source" of "Source: ..." is not taken for the table's name.
        topics = " ".join(header.topics)
        table.comment = f"({topics})" if {":", "："} & set(topics) else topics
        beside = {heading: readings[heading.position] for heading in long.beside if heading in kept}
        copied = CopiedTable(table, header, create(REGULAR_ROWS, beside, []) if beside else None)
    else:
        copied = CopiedTable(create(REGULAR_ROWS, {h: readings[h.position] for h in kept}, notes), header)
    connection.execute(f"DROP TABLE {CELLS}; DROP TABLE IF EXISTS {LONG_ROWS}")
    return copied


def _shared_titles(titles: list[str], own: int) -> list[str]:
    """The first table's titles that apply to the whole sheet, given that a later table has `own` titles itself."""
    places = [n for n, title in enumerate(titles) if topics_among([title])]
    return titles[: min(places[-own:], default=0)] if own else titles


def _unpivot_for(body: TableBodyLoader, header: TableHeader, readings: list[ColumnConversion]) -> Unpivoter | None:
    series = find_series(header, body.grid.name)
    unpivot = series and Unpivoter(body, header, series, readings)
    return unpivot if unpivot and unpivot.is_called_for() else None


def split_off_header(grid: CellGrid, options: ReadOptions) -> tuple[TableHeader, Iterator[NumberedRow]]:
    """The header, and the rows under it."""
    rows = iter(grid.rows) if grid.is_tidy else ((number, tidied(cells)) for number, cells in grid.rows)
    seen: list[NumberedRow] = []
    head: list[NumberedRow] = []
    for number, cells in rows:
        require_within(len(cells), MAX_COLUMNS, "columns", grid.label)
        seen.append((number, cells))
        head += [(number, cells)] if any(cells) else []
        if len(head) >= HEAD_ROWS + (options.header_row or 0):
            break
    header = find_header(head, grid, options.header_row)
    return header, chain((row for row in seen if row[0] > header.last_row), rows)


def described(
    table: TableDescription,
    columns: dict[ColumnHeading, ColumnConversion],
    notes: list[str],
    grid: CellGrid,
    destination: ImportDatabase,
) -> TableDescription:
    """Passes on what reading has learnt: to the catalog, and as notes to the user."""
    for heading, reading in columns.items():
        # In brackets, since a comment's first words are taken for a name.
        if comment := " ".join(filter(None, (heading.comment, reading.warning and f"({reading.warning})"))):
            table.column_comments[heading.name] = comment
        if reading.warning:
            table.misfits[heading.name] = reading.notes[0]
        if reading.unit:
            table.units[heading.name] = reading.unit
        if reading.date_order:
            table.date_orders.add(reading.date_order)
        notes += [f"'{heading.name}': {note}" for note in reading.notes]
    if unnamed := [heading.name for heading in columns if not heading.is_written]:
        notes.append(f"Gave columns that had no name these: {shown(*unnamed)}.")
    destination.notes += [f"{grid.label}: {note}" for note in notes]
    return table


def _put_back(body: TableBodyLoader, left_out: set[int], destination: ImportDatabase) -> bool:
    """Makes regular rows of the suspects that are data, and says whether there were any."""
    if regular := sorted(left_out - {row.number for row in body.suspects}):
        destination.run(f"DELETE FROM {CELLS} WHERE number IN (SELECT unnest({regular}))")
    data = [row for row in body.suspects if row.number not in left_out]
    for row in data:
        body.require_whole(row.number, row.cells)
        body.note_length(row.number, row.fields)
    if data:
        numbers = [row.number for row in data]
        destination.run(f"UPDATE {CELLS} SET aside = false WHERE number IN (SELECT unnest({numbers}))")
    return bool(data)


def _notes_on_rows(
    body: TableBodyLoader, grid: CellGrid, header: TableHeader, readings: list[ColumnConversion]
) -> Iterator[str]:
    if body.shortest:
        number, fields = body.shortest
        # Some programs leave off the empty fields that end a line. A missing number is more likely damage.
        if not all(reading.is_text and not reading.warning for reading in readings[fields:]):
            raise SourceError(
                f"{grid.label}: line {number} has {fields} of the header's {header.named_width} fields. "
                "The file may be cut short: complete that line or remove it."
            )
        yield f"Lines such as {number} have fewer fields than the header. Their last columns are left empty."
    if body.repeated_headers:
        yield f"Skipped the header where it is repeated, in {rows_named(body.repeated_headers)}."
    if body.blank_rows:
        yield f"Skipped {body.blank_rows:,} empty row{'s' if body.blank_rows > 1 else ''}."


def _columns_to_keep(
    grid: CellGrid, header: TableHeader, left_out: list[ColumnHeading], destination: ImportDatabase
) -> list[ColumnHeading]:
    """All but those with neither a name nor a value."""
    # Each FILTER would keep a copy of every column.
    cells = (heading.cell for heading in header.headings)
    facts = ", ".join(f"[count({cell}), min(if({cell} = {literal(UNSAVED)}, number, NULL))]" for cell in cells)
    found = destination.connection.execute(f"SELECT {facts} FROM {REGULAR_ROWS}").fetchall()[0]
    for heading, (_, unsaved) in zip(header.headings, found, strict=True):
        if unsaved and heading not in left_out:
            raise SourceError(
                f"{grid.label}: '{heading.name}' has a formula with no saved result, in row {unsaved}. "
                "Open the workbook in a spreadsheet program, and save it again."
            )
    return [h for h, (filled, _) in zip(header.headings, found, strict=True) if filled or h.is_written]
