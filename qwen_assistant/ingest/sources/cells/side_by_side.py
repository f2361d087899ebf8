"""Splits tables that stand side by side. An empty column alone is not enough: it may only space out one table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise, tee

from qwen_assistant.ingest.description import SourceError
from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.sources.cells.grid import CellGrid, NumberedRow, count_filled
from qwen_assistant.ingest.sources.cells.header import HEAD_ROWS, find_header
from qwen_assistant.ingest.sources.cells.numbers import is_number
from qwen_assistant.ingest.sources.cells.total_labels import total_label

_GLANCE_ROWS = 500


@dataclass(frozen=True)
class _StripShape:
    """What a strip of columns would be as a table."""

    names: list[str]
    has_title: bool
    # The numbers of the header's last row and of the table's.
    extent: tuple[int, int]
    has_labels: bool
    has_amounts: bool


def side_by_side(grid: CellGrid) -> list[CellGrid]:
    rows = iter(grid.rows)
    head = list(islice(rows, _GLANCE_ROWS))
    starts = _starts(replace(grid, rows=[row for row in head if any(row[1])]))
    if len(starts) == 1:
        return [replace(grid, rows=chain(head, rows))]
    copies = tee(chain(head, rows), len(starts))
    spans = zip(copies, starts, [*starts[1:], None], strict=True)
    return [_strip(replace(grid, rows=copy), start, end) for copy, start, end in spans]


def _starts(head: CellGrid) -> list[int]:
    """The first column of each table."""
    lines = [cells for _, cells in head.rows if count_filled(cells) > 1]
    used = sorted({position for cells in lines for position, cell in enumerate(cells) if cell})
    after_gaps = [right for left, right in pairwise(used) if right > left + 1]
    starts = [0]
    candidates = after_gaps or _repeats(lines[:HEAD_ROWS])
    for start, end in zip(candidates, [*candidates[1:], None], strict=False):
        right = _outline(_strip(head, start, end))
        if right and right.has_labels:
            left = _outline(_strip(head, starts[-1], start))
            starts += [start] if left and _are_apart(left, right) else []
        elif not right and _is_a_summary(_strip(head, start, end), len(lines)):
            starts.append(start)
    return starts


def _is_a_summary(strip: CellGrid, height: int) -> bool:
    """A few cells such as "Total, 600", which belong to none of the rows that they stand beside."""
    lines = [cells for _, cells in strip.rows if any(cells)]
    return len(lines) < height and any(total_label(cells, "\n".join(cells)) for cells in lines)


def _repeats(lines: list[list[str]]) -> list[int]:
    """Where a header starts over with no gap, as in Store, Sales, Store, Sales."""
    header = max(lines, key=count_filled, default=[])
    names = list(filter(None, header))
    starts = [position for position, cell in enumerate(header) if names and cell == names[0]]
    width = len(names) // max(1, len(starts))
    return starts[1:] if width > 1 and names == names[:width] * len(starts) else []


def _are_apart(left: _StripShape, right: _StripShape) -> bool:
    if not left.has_labels:
        return False
    are_whole = left.has_amounts and right.has_amounts
    is_alike = right.names[0] == left.names[0] or (are_whole and not set(left.names).isdisjoint(right.names))
    have_titles, are_level = left.has_title and right.has_title, left.extent == right.extent
    return is_alike or (are_whole and (have_titles or not are_level)) or (right.has_title and not are_level)


def _outline(strip: CellGrid) -> _StripShape | None:
    rows = [row for row in strip.rows if any(row[1])]
    try:
        header = find_header(rows[:HEAD_ROWS], strip, None)
    except SourceError:
        return None
    named = [heading for heading in header.headings if heading.is_written]
    body = [(number, cells) for number, cells in rows if number > header.last_row and count_filled(cells) > 1]
    if not body or not named:
        return None
    first, *rest = [(position, cell) for position, cell in enumerate(body[0][1]) if cell]
    heading = header.headings[min(first[0], len(header.headings) - 1)]
    has_labels = not is_number(first[1]) or kind_by_name(heading.name) in ("key", "label")
    has_amounts = any(is_number(cell) for _, cell in rest)
    names = [header.stacks[heading.position][-1] for heading in named]
    return _StripShape(names, bool(header.topics), (header.last_row, body[-1][0]), has_labels, has_amounts)


def _strip(grid: CellGrid, start: int, end: int | None) -> CellGrid:
    merges = [
        merge._replace(left=merge.left - start, right=merge.right - start)
        for merge in grid.merges
        if start <= merge.left and (end is None or merge.left < end)
    ]
    return replace(grid, rows=_sliced(grid.rows, start, end), merges=merges)


def _sliced(rows: Iterable[NumberedRow], start: int, end: int | None) -> Iterator[NumberedRow]:
    for number, cells in rows:
        yield number, cells[start:end]
