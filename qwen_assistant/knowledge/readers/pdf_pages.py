"""Takes the lines and tables off a PDF's pages, in reading order."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from qwen_assistant.language.words import rejoin

# Some fonts give ligatures, and radicals in place of the characters that they look like.
_STAND_INS = re.compile("[\ufb00-\ufb06\u2e80-\u2fdf\uf900-\ufaff]")
_UNMAPPED = re.compile(r"\(cid:\d+\)|[\0\ue000-\uf8ff\ufffd]")
_MIN_COLUMN_LINES = 5
# In multiples of the size of the type.
_SPACE = 0.3
_CELL_GAP, _BARE_CELL_GAP = 1.5, 1.1
_MIN_COLUMN_WIDTH = 14

# As pdfplumber describes one.
Word = dict[str, Any]
Band = list[Word]


@dataclass(frozen=True)
class PdfLine:
    # More than one where wide gaps part its words, as in a table with no rules.
    cells: tuple[str, ...]
    cell_spans: tuple[tuple[float, float], ...]
    page: int
    top: float
    size: float
    is_bold: bool
    # Near the top or the bottom of the page.
    is_in_margin: bool
    # How far its column's text reaches.
    column_right: float

    @property
    def text(self) -> str:
        return " ".join(self.cells)

    @property
    def left(self) -> float:
        return self.cell_spans[0][0]

    @property
    def right(self) -> float:
        return self.cell_spans[-1][1]


@dataclass(frozen=True)
class PdfTable:
    rows: list[list[str]]
    page: int
    top: float
    left: float


def items_of(page: Any) -> list[PdfLine | PdfTable]:
    # Slanted text is a watermark.
    page = page.filter(lambda item: item["object_type"] != "char" or not _is_slanted(item["matrix"]))
    tables = [table for table in page.find_tables() if len(table.columns) > 1]
    words = _words(page)
    grids = [PdfTable(_rows(table, words), page.page_number, table.bbox[1], table.bbox[0]) for table in tables]
    words = [word for word in words if not any(_is_within(word, table.bbox) for table in tables)]
    items: list[PdfLine | PdfTable] = []
    regions = list(_regions(_bands(words), page.width))
    for region in regions:
        right = max(band[-1]["x1"] for band in region)
        if len(regions) == 1:
            # On a page of short lines, the longest is not a full one.
            right = max(right, 0.95 * (page.bbox[0] + page.bbox[2] - min(band[0]["x0"] for band in region)))
        items += [line for band in region if (line := _line(band, page, right)).text]
    for grid in sorted(grids, key=lambda grid: grid.top):
        above = [n for n, item in enumerate(items) if item.top < grid.top and item.left < grid.left + page.width / 3]
        items.insert(max(above, default=-1) + 1, grid)
    return items


def _is_slanted(matrix: tuple[float, ...]) -> bool:
    return min(abs(matrix[0]), abs(matrix[1])) > 0.1 * max(abs(matrix[0]), abs(matrix[1]))


def _words(page: Any) -> Band:
    # Bold is sometimes faked by printing twice. Looking for that is slow, so it is done only where there is a sign.
    places = {(char["text"], round(char["x0"]), round(char["top"])) for char in page.chars}
    page = page.dedupe_chars() if len(places) < len(page.chars) else page
    before_space = {id(char) for char, following in pairwise(page.chars) if following["text"].isspace()}
    words = page.extract_words(x_tolerance_ratio=0.15, y_tolerance=5, return_chars=True)
    return [word | {"has_space": id(word["chars"][-1]) in before_space} for word in words]


def _is_within(word: Word, box: tuple[float, ...]) -> bool:
    return bool(box[0] <= (word["x0"] + word["x1"]) / 2 < box[2] and box[1] <= _middle(word) < box[3])


def _middle(word: Word) -> float:
    return float(word["top"] + word["bottom"]) / 2


def _rows(table: Any, words: Band) -> list[list[str]]:
    """A merged cell's text is put in every place that it covers."""
    lefts = sorted({box[0] for box in table.cells})
    rows = []
    for top in sorted({box[1] for box in table.cells}):
        boxes = [box for box in table.cells if box[1] <= top < box[3]]
        texts = {box: rejoin(map(_text, _bands([word for word in words if _is_within(word, box)]))) for box in boxes}
        rows.append([next((texts[box] for box in boxes if box[0] <= left < box[2]), "") for left in lefts])
    return rows


def _text(band: Band) -> str:
    """Typesetters open small gaps in Chinese, to fill a line or to set off a figure. Those are not spaces."""
    text = band[0]["text"]
    for before, word in pairwise(band):
        is_gap = not before["has_space"] and word["x0"] - before["x1"] < _SPACE * word["height"]
        text += ("\n" if is_gap and not before["text"].endswith("-") else " ") + word["text"]
    text = _UNMAPPED.sub("", rejoin([text]))
    return _STAND_INS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text).strip()


def _bands(words: Band) -> list[Band]:
    """Groups the words that stand at the same height."""
    bands: list[Band] = []
    for word in sorted(words, key=_middle):
        if bands and _middle(word) - _middle(bands[-1][0]) < word["height"] / 2:
            bands[-1].append(word)
        else:
            bands.append([word])
    return [sorted(band, key=lambda word: word["x0"]) for band in bands]


def _regions(bands: list[Band], width: float) -> Iterator[list[Band]]:
    """Splits a page into reading order: of two columns of prose, the left one and then the right."""
    runs = (run for percent in range(44, 57) for run in _runs_beside(bands, width * percent / 100))
    start, end, gutter = max(runs, key=lambda run: run[1] - run[0], default=(0, 0, 0))
    words = [word for band in bands[start:end] for word in band]
    columns = [_bands([word for word in words if (word["x0"] < gutter) == is_left]) for is_left in (True, False)]
    if all(map(_is_prose, columns)):
        yield from filter(None, (bands[:start], *columns, bands[end:]))
    elif bands:
        yield bands


def _runs_beside(bands: list[Band], x: float) -> Iterator[tuple[int, int, float]]:
    crossing = [n for n, band in enumerate(bands) if any(word["x0"] - 3 < x < word["x1"] + 3 for word in band)]
    return ((before + 1, after, x) for before, after in pairwise([-1, *crossing, len(bands)]))


def _is_prose(column: list[Band]) -> bool:
    """Whether it is a column of prose. A table's columns are narrower, or hold several cells."""
    if len(column) < _MIN_COLUMN_LINES:
        return False
    widths = [(cells[0][-1]["x1"] - cells[0][0]["x0"]) / cells[0][0]["height"] for cells in map(_cells, column)]
    return bool(median(widths) >= _MIN_COLUMN_WIDTH)


def _cells(band: Band) -> list[Band]:
    cells = [band[:1]]
    for before, word in pairwise(band):
        # Justified text stretches its spaces, so a gap that holds one must be wider.
        if word["x0"] - before["x1"] > (_CELL_GAP if before["has_space"] else _BARE_CELL_GAP) * word["height"]:
            cells.append([])
        cells[-1].append(word)
    return cells


def _line(band: Band, page: Any, column_right: float) -> PdfLine:
    cells = _cells(band)
    characters = [character for word in band for character in word["chars"]]
    ((size, _),) = Counter(round(character["size"] * 2) / 2 for character in characters).most_common(1)
    top = min(word["top"] for word in band)
    return PdfLine(
        cells=tuple(map(_text, cells)),
        cell_spans=tuple((cell[0]["x0"], cell[-1]["x1"]) for cell in cells),
        page=page.page_number,
        top=top,
        size=size,
        is_bold=all(re.search("Bold|Black|Heavy", str(character["fontname"])) for character in characters),
        is_in_margin=not 0.11 < (top - page.bbox[1]) / page.height < 0.88,
        column_right=column_right,
    )
