"""Fills cells from the row above: under a merged cell, and where a report names a group only in its first row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from qwen_assistant.ingest.description import SourceError
from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.options import Blanks
from qwen_assistant.ingest.sources.cells.body import CELLS, REGULAR_ROWS, TableBodyLoader
from qwen_assistant.ingest.sources.cells.column import ColumnConversion, ColumnHeading
from qwen_assistant.ingest.sources.cells.grid import MergedRange, NumberedRow
from qwen_assistant.ingest.sources.cells.header import TableHeader
from qwen_assistant.ingest.sources.cells.numbers import is_number

MIN_BLANK_SHARE = 0.4


def filled_down(
    rows: Iterable[NumberedRow], merges: list[MergedRange], header: TableHeader, notes: list[str]
) -> Iterator[NumberedRow]:
    """Repeats a merged cell in each of its rows. An amount stays in the first, or it would be counted for each."""
    starting = defaultdict(list)
    for merge in merges:
        if merge.bottom > merge.top and merge.left < len(header.headings):
            starting[merge.top].append(merge)
    running: dict[MergedRange, str] = {}
    for number, cells in rows:
        running = {merge: text for merge, text in running.items() if merge.bottom >= number}
        # A row with nothing of its own is only the lower half of a tall one.
        for merge, text in running.items() if any(cells) else ():
            cells[merge.left] = text
        for merge in starting.get(number, ()):
            name = header.headings[merge.left].name
            if not is_number(cells[merge.left]) or kind_by_name(name) in ("key", "label", "value"):
                running[merge] = cells[merge.left]
            elif (note := f"'{name}': an amount joined over several rows is kept in the first.") not in notes:
                notes.append(note)
        yield number, cells


def fill_outline(
    body: TableBodyLoader, headings: list[ColumnHeading], readings: list[ColumnConversion], blanks: Blanks | None
) -> Iterator[str]:
    """Yields a note for each column that it fills. Only the owner knows whether a blank means "as above"."""
    outer: list[str] = []
    for heading, reading in zip(headings[:-1], readings, strict=False) if blanks != "keep" else ():
        rows, filled, distinct, has_first = body.connection.execute(
            f"SELECT count(*), count({heading.cell}), "
            f"count(DISTINCT [{', '.join([*outer, heading.cell])}]) FILTER ({heading.cell} IS NOT NULL), "
            f"min(number) = min(number) FILTER ({heading.cell} IS NOT NULL) FROM {REGULAR_ROWS}"
        ).fetchall()[0]
        if not filled and not heading.is_written:
            continue
        is_outline = 1 < filled == distinct <= (1 - MIN_BLANK_SHARE) * rows and not reading.is_number
        if not (has_first and filled < rows and (is_outline or (blanks == "fill" and not outer))):
            return
        if blanks is None and kind_by_name(heading.name) == "key" and _has_own_times(body, headings, readings, filled):
            return
        if blanks is None:
            raise SourceError(
                f"{body.grid.label}: '{heading.name}' is blank in {rows - filled:,} of {rows:,} rows. If a blank "
                "means the same as the row above, give --blanks fill; if it means no value, --blanks keep."
            )
        groups = f"PARTITION BY {', '.join(outer)}" if outer else ""
        body.connection.execute(
            f"UPDATE {CELLS} SET {heading.cell} = above.label FROM (SELECT number AS place, "
            f"last_value({heading.cell} IGNORE NULLS) OVER ({groups} ORDER BY number) AS label FROM {REGULAR_ROWS}) "
            "AS above WHERE number = above.place"
        )
        outer.append(heading.cell)
        yield f"'{heading.name}': {rows - filled:,} blank cells are filled from the row above."


def _has_own_times(
    body: TableBodyLoader, headings: list[ColumnHeading], readings: list[ColumnConversion], ids: int
) -> bool:
    """The lines of one order share its time, so rows with times of their own are records that have no id."""
    cells = [h.cell for h, reading in zip(headings, readings, strict=False) if reading.type.startswith("TIMESTAMP")]
    if not cells:
        return False
    query = f"SELECT count({cells[0]}) = count(*) AND count(DISTINCT {cells[0]}) > {ids} FROM {REGULAR_ROWS}"
    return bool(body.connection.execute(query).fetchall()[0][0])
