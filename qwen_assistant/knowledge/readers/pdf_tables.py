"""Finds a PDF's tables that have no rules, and gives a table's header to its rows on later pages."""

import re
from dataclasses import replace

from qwen_assistant.knowledge.readers.pdf_pages import Grid, Line
from qwen_assistant.language.words import rejoin

_MIN_ROWS = 3
_LIST_MARK = re.compile(r"\W?|\(?\w{1,2}[.)、）]")


def with_whole_tables(items: list[Line | Grid]) -> list[Line | Grid]:
    runs: list[list[Line]] = []
    whole: list[Line | Grid] = []
    for item in [*items, None]:
        if runs and isinstance(item, Line) and _belongs(item, runs):
            continue
        for part in _as_grid(runs, whole[-1] if whole else None):
            whole.append(_with_header(part, whole))
        runs = [[item]] if isinstance(item, Line) and _may_be_row(item) else []
        if item and not runs:
            whole.append(_with_header(item, whole))
    return whole


def _may_be_row(line: Line) -> bool:
    return len(line.cells) > 1 and not (len(line.cells) == 2 and _LIST_MARK.fullmatch(line.cells[0]))


def _belongs(line: Line, rows: list[list[Line]]) -> bool:
    """Adds the line as a row, or as more of the last row's cells, if it stands under the header's columns."""
    header, last = rows[0][0], rows[-1][-1]
    columns = _columns(line, header)
    if line.page != header.page or None in columns or len(set(columns)) < len(columns):
        return False
    if not 0 < line.top - last.top < 3.5 * line.size or (columns == [0]):
        return False
    if columns[0] == 0 or len(columns) > 1:
        rows.append([line])
    else:
        rows[-1].append(line)
    return True


def _columns(line: Line, header: Line) -> list[int | None]:
    """For each cell, the one column whose name it stands under."""
    under = (
        [n for n, (start, end) in enumerate(header.cell_spans) if left < end + line.size and right > start - line.size]
        for left, right in line.cell_spans
    )
    return [found[0] if len(found) == 1 else None for found in under]


def _as_grid(rows: list[list[Line]], before: Line | Grid | None) -> list[Line | Grid]:
    if not rows:
        return []
    header = rows[0][0]
    is_continued = isinstance(before, Grid) and before.page < header.page and len(before.rows[0]) == len(header.cells)
    if len(rows) < _MIN_ROWS and not is_continued:
        return [line for row in rows for line in row]
    placed = [[pair for line in row for pair in zip(_columns(line, header), line.cells, strict=True)] for row in rows]
    cells = [[rejoin(text for at, text in row if at == n) for n in range(len(header.cells))] for row in placed]
    return [Grid(cells, header.page, header.top, header.left)]


def _with_header(item: Line | Grid, earlier: list[Line | Grid]) -> Line | Grid:
    before = earlier[-1] if earlier else None
    if not (isinstance(item, Grid) and isinstance(before, Grid) and item.page == before.page + 1):
        return item
    header = next((row for row in before.rows if len(set(row)) > 1), before.rows[0])
    if len(header) != len(item.rows[0]) or header in item.rows[:2]:
        return item
    # A first row with no figure, above rows that have them, is the header of a new table.
    has_figure = [bool(re.search(r"\d", "".join(row))) for row in item.rows]
    is_new = len(has_figure) > 1 and not has_figure[0] and all(has_figure[1:])
    return item if is_new else replace(item, rows=[header, *item.rows])
