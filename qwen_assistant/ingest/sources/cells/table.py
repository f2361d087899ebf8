"""Copies a grid of text as a table: finds its header, leaves out what is not data, and types its columns."""

from collections.abc import Iterator
from itertools import chain

from qwen_assistant.ingest.description import SourceError, TableDescription, literal, quoted
from qwen_assistant.ingest.options import ReadOptions
from qwen_assistant.ingest.sources.cells.body import CELLS, REGULAR_ROWS, Body
from qwen_assistant.ingest.sources.cells.column import Heading, Reading, TextColumn
from qwen_assistant.ingest.sources.cells.filling import fill_outline, filled_down
from qwen_assistant.ingest.sources.cells.footnotes import notes_among
from qwen_assistant.ingest.sources.cells.grid import UNSAVED, Grid, Row, rows_named, shown, tidied
from qwen_assistant.ingest.sources.cells.header import Header, find_header
from qwen_assistant.ingest.sources.cells.readings import read_columns
from qwen_assistant.ingest.sources.cells.remarks import remark_columns
from qwen_assistant.ingest.sources.cells.title_units import with_title_unit
from qwen_assistant.ingest.sources.cells.totals import Totals
from qwen_assistant.ingest.sources.destination import Destination
from qwen_assistant.ingest.sources.limits import MAX_COLUMNS, require_within

_HEAD_ROWS = 60


def copy_grid(grid: Grid, name: str, destination: Destination) -> TableDescription:
    options, connection = destination.options_for(name), destination.connection
    header, rows = split_off_header(grid, options)
    notes = list(header.notes)
    body = Body(connection, grid, header, finds_totals=options.totals != "keep")
    body.load(filled_down(rows, grid.merges, header, notes) if grid.merges else rows)

    def read() -> tuple[list[TextColumn], list[Reading]]:
        columns = [TextColumn(connection, REGULAR_ROWS, heading, options.missing or []) for heading in header.headings]
        return columns, read_columns(columns, grid, options, destination.types_appended_to(name))

    columns, readings = read()
    totals: list[int] = []
    if options.totals != "keep":
        totals, remarks = Totals(body, columns, readings, drops_doubtful=options.totals == "drop").find()
        notes += remarks
    footnotes = [] if grid.names else notes_among(body, readings, set(totals))
    if _put_back(body, {*totals, *(row.number for row in footnotes)}, destination):
        columns, readings = read()
    if not grid.names:
        notes += fill_outline(body, header.headings, readings, options.blanks)
    readings = with_title_unit(header, readings, notes)
    if footnotes:
        notes.append(f"Skipped {rows_named([row.number for row in footnotes])} as notes: {shown(*footnotes[0].cells)}.")
    notes += _notes_on_rows(body, grid, header, readings)
    kept = {h: readings[h.position] for h in _columns_to_keep(grid, header, destination)}
    kept |= remark_columns(kept)
    selected = ", ".join(f"{reading.sql} AS {quoted(heading.name)}" for heading, reading in kept.items())
    types = destination.create(name, f"SELECT {selected} FROM {REGULAR_ROWS}")
    connection.execute(f"DROP TABLE {CELLS}")
    return described(TableDescription(name, types), kept, notes, grid, destination)


def split_off_header(grid: Grid, options: ReadOptions) -> tuple[Header, Iterator[Row]]:
    """The header, and the rows under it."""
    rows = ((number, tidied(cells)) for number, cells in grid.rows)
    seen: list[Row] = []
    head: list[Row] = []
    for number, cells in rows:
        require_within(len(cells), MAX_COLUMNS, "columns", grid.label)
        seen.append((number, cells))
        head += [(number, cells)] if any(cells) else []
        if len(head) >= _HEAD_ROWS + (options.header_row or 0):
            break
    header = find_header(head, grid, options.header_row)
    return header, chain((row for row in seen if row[0] > header.last_row), rows)


def described(
    table: TableDescription, columns: dict[Heading, Reading], notes: list[str], grid: Grid, destination: Destination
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
        notes += [f"'{heading.name}': {note}" for note in reading.notes]
    if unnamed := [heading.name for heading in columns if not heading.is_written]:
        notes.append(f"Gave columns that had no name these: {shown(*unnamed)}.")
    destination.notes += [f"{grid.label}: {note}" for note in notes]
    return table


def _put_back(body: Body, left_out: set[int], destination: Destination) -> bool:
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


def _notes_on_rows(body: Body, grid: Grid, header: Header, readings: list[Reading]) -> Iterator[str]:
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


def _columns_to_keep(grid: Grid, header: Header, destination: Destination) -> Iterator[Heading]:
    """All but those with neither a name nor a value."""
    facts = ", ".join(f"[count({h.cell}), min(number) FILTER ({h.cell} = {literal(UNSAVED)})]" for h in header.headings)
    found = destination.connection.execute(f"SELECT {facts} FROM {REGULAR_ROWS}").fetchall()[0]
    for heading, (filled, unsaved) in zip(header.headings, found, strict=True):
        if unsaved:
            raise SourceError(
                f"{grid.label}: '{heading.name}' has a formula with no saved result, in row {unsaved}. "
                "Open the workbook in a spreadsheet program, and save it again."
            )
        if filled or heading.is_written:
            yield heading
