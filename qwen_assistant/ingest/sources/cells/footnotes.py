"""Tells notes and section headings among a table's rows from rows that merely have few values."""

from qwen_assistant.ingest.sources.cells.body import SuspectRow, TableBodyLoader
from qwen_assistant.ingest.sources.cells.column import MISSING, ColumnConversion, is_value
from qwen_assistant.ingest.sources.cells.note_words import NOTE, is_prose


def notes_among(body: TableBodyLoader, readings: list[ColumnConversion], totals: set[int]) -> list[SuspectRow]:
    found = []
    # Whether a blank row, a total or a note has closed the table.
    is_closed = False
    for row in body.suspects if body.last_regular_row else ():
        is_below = row.number > body.last_regular_row
        is_closed = is_below and (is_closed or row.follows_gap or row.number in totals)
        if row.number not in totals and _is_note(row, readings, is_below, is_closed):
            found.append(row)
            is_closed = is_below
    return found


def _is_note(row: SuspectRow, readings: list[ColumnConversion], is_below: bool, is_closed: bool) -> bool:
    filled = {position: cell for position, cell in enumerate(row.cells) if cell}
    position, text = next(iter(filled.items()))
    typed = {n for n, reading in enumerate(readings) if not reading.is_text}
    # Words where a number or a date belongs.
    is_misplaced = position in typed and not is_value(text) and text not in MISSING
    if NOTE.match(text):
        is_like_data = any(n in typed and is_value(cell) for n, cell in filled.items()) and not text.endswith(
            (":", "：")
        )
        return is_misplaced or (not is_like_data and (is_closed or len(filled) == 1 or (is_below and bool(typed))))
    if len(filled) > 1 or len(readings) == 1:
        return False
    return is_misplaced or is_closed or (is_below and (row.fields == 1 or (bool(typed) and is_prose(text))))
