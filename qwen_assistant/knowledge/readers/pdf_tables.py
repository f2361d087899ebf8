"""Finds a PDF's borderless tables, and repeats a table's header over its rows on later pages."""

import re
from dataclasses import replace

from qwen_assistant.knowledge.readers.numbering import numbered_level
from qwen_assistant.knowledge.readers.outline import starts_section
from qwen_assistant.knowledge.readers.pdf_pages import PdfLine, PdfTable
from qwen_assistant.language.words import rejoin

_MIN_ROWS = 3
_LIST_MARK = re.compile(r"\W?|\(?\w{1,2}[.)、）]")


def with_whole_tables(items: list[PdfLine | PdfTable]) -> list[PdfLine | PdfTable]:
    runs: list[list[PdfLine]] = []
    whole: list[PdfLine | PdfTable] = []
    for item in [*items, None]:
        if runs and isinstance(item, PdfLine) and (columns := _place_in(runs, item)):
            # One cell alone, past the first column, is the next line of a cell above.
            if len(columns) > 1:
                runs.append([])
            runs[-1].append(item)
            continue
        for part in _as_grid(runs, whole[-1] if whole else None):
            _append(part, whole)
        runs = [[item]] if isinstance(item, PdfLine) and _may_be_row(item) else []
        if item and not runs:
            _append(item, whole)
    return whole


def _may_be_row(line: PdfLine) -> bool:
    return len(line.cells) > 1 and not (len(line.cells) == 2 and _LIST_MARK.fullmatch(line.cells[0]))


def _place_in(rows: list[list[PdfLine]], line: PdfLine) -> list[int | None]:
    """The columns of its cells, if it is the next line of that table."""
    header, last = rows[0][0], rows[-1][-1]
    # Headings one under another, with their numbers set apart.
    if len(line.cells) == 2 and starts_section(line.text) and (header.text[0].isdigit() or numbered_level(header.text)):
        return []
    columns = _columns(line, header)
    is_next = line.page == header.page and 0 < line.top - last.top < 3.5 * line.size
    return columns if is_next and None not in columns and len(set(columns)) == len(columns) and columns != [0] else []


def _columns(line: PdfLine, header: PdfLine) -> list[int | None]:
    """For each cell, the one column whose name it stands under."""
    under = (
        [n for n, (start, end) in enumerate(header.cell_spans) if left < end + line.size and right > start - line.size]
        for left, right in line.cell_spans
    )
    return [found[0] if len(found) == 1 else None for found in under]


def _as_grid(rows: list[list[PdfLine]], before: PdfLine | PdfTable | None) -> list[PdfLine | PdfTable]:
    if not rows:
        return []
    header = rows[0][0]
    is_continued = (
        isinstance(before, PdfTable) and before.page < header.page and len(before.rows[0]) == len(header.cells)
    )
    if len(rows) < _MIN_ROWS and not is_continued:
        return [line for row in rows for line in row]
    placed = [[pair for line in row for pair in zip(_columns(line, header), line.cells, strict=True)] for row in rows]
    cells = [[rejoin(text for at, text in row if at == n) for n in range(len(header.cells))] for row in placed]
    return [PdfTable(cells, header.page, header.top, header.left)]


def _append(item: PdfLine | PdfTable, whole: list[PdfLine | PdfTable]) -> None:
    """Appends an item.

    A table that continues from the page before gets its header, and a row cut in two is rejoined.
    """
    before = whole[-1] if whole else None
    if isinstance(item, PdfTable) and isinstance(before, PdfTable) and _goes_on(before, item):
        header = _header(before)
        rows = item.rows[item.rows.index(header) + 1 :] if header in item.rows[:2] else item.rows
        if rows and not rows[0][0] and sum(map(bool, rows[0])) <= len(header) / 2:
            before.rows[-1] = [rejoin(parts).strip() for parts in zip(before.rows[-1], rows.pop(0), strict=True)]
        whole += [replace(item, rows=[header, *rows])] * bool(rows)
    else:
        whole.append(item)


def _header(grid: PdfTable) -> list[str]:
    """A title may span the first row."""
    return next((row for row in grid.rows if len(set(row)) > 1), grid.rows[0])


def _goes_on(before: PdfTable, grid: PdfTable) -> bool:
    if grid.page != before.page + 1 or len(grid.rows[0]) != len(before.rows[0]):
        return False
    # A full first row with no figure, above rows that have them, is a header: the same table's, or a new one's.
    has_figure = [bool(re.search(r"\d", "".join(row))) for row in grid.rows]
    has_header = len(grid.rows) > 1 and all(grid.rows[0]) and not has_figure[0] and all(has_figure[1:])
    return not has_header or _header(before) in grid.rows[:2]
