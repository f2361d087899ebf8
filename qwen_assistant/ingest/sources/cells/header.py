"""Finds the rows that name a table's columns, under whatever titles stand above them."""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile

from qwen_assistant.ingest.description import SourceError
from qwen_assistant.ingest.drafting.comments import unit_in
from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.sources.cells.column import MISSING, ColumnHeading
from qwen_assistant.ingest.sources.cells.dates import is_date
from qwen_assistant.ingest.sources.cells.grid import CellGrid, NumberedRow, count_filled, rows_named, shown
from qwen_assistant.ingest.sources.cells.names import headings_of, stacks_of
from qwen_assistant.ingest.sources.cells.note_words import NOTE, topics_among
from qwen_assistant.ingest.sources.cells.numbers import is_code, is_number
from qwen_assistant.ingest.sources.cells.periods import is_period

# How many rows are searched for a header.
HEAD_ROWS = 60
_TITLE = re.compile(
    r"(?i).{4,}(?:表|明细|清单|台账|报告|[日周月年]报|统计|汇总)|.*\b(?:report|statement|summary|list|sheet)\b.*"
)
_DETAIL = re.compile(r"^#[ \w]|[:：]")
_WORDS_ABOVE_VALUES = 2
_MAX_DETAILS = 12
_NAME_THE_ROW = "Give the number of the row that names the columns with --header-row, or 0 if none does."


class NoHeader(SourceError):
    """The first row of the table holds values."""

    def __init__(self, label: str, number: int, cells: list[str]) -> None:
        value = shown(next(filter(_kind, cells)))
        super().__init__(f"{label}: row {number} holds the value {value}, not a column's name. {_NAME_THE_ROW}")
        self.row = f"row {number} ({shown(*cells)})"


@dataclass
class TableHeader:
    headings: list[ColumnHeading]
    # The number of the last row that is not data.
    last_row: int = 0
    # The cells of the rows down to there, which a report may repeat on every page.
    rows: list[list[str]] = field(default_factory=list)
    # How many fields it has, and how many reach to its last name.
    width: int = 0
    named_width: int = 0
    notes: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    # How many of `rows` are titles.
    title_rows: int = 0
    # By column: the words over it, and the unit that a row of units gives it.
    stacks: list[list[str]] = field(default_factory=list)
    units: list[str] = field(default_factory=list)

    @property
    def topics(self) -> list[str]:
        return topics_among(self.titles)


def find_header(head: list[NumberedRow], grid: CellGrid, asked: int | None) -> TableHeader:
    """`head` holds the first rows that are not blank."""
    if grid.names is not None:
        return TableHeader(headings_of(stacks_of([grid.names])), width=len(grid.names))
    if not head:
        raise SourceError(f"{grid.label} is empty.")
    layout = _HeaderDetector(head, grid)
    if asked == 0:
        return TableHeader(headings_of([[]] * layout.width), width=layout.width, named_width=len(head[0][1]))
    main = layout.likeliest_header() if asked is None else layout.place_of(asked)
    first = last = main
    while asked is None and layout.is_lower_header(last + 1):
        last += 1
    while layout.is_group_row(first - 1):
        first -= 1
    end = last + layout.is_unit_row(last + 1)
    stacks = stacks_of([layout.spread(place, is_lowest=place == last) for place in range(first, last + 1)])
    units = [cell.strip("()（）[]-") for cell in layout.cells[end]] if end > last else []
    headings = headings_of(stacks, units)
    width = max(len(cells) for _, cells in head[first : last + 1])
    named = max((heading.position + 1 for heading in headings if heading.is_written), default=0)
    notes = _notes(head, first, end, guessed=asked is None)
    titles = [cell for _, cells in head[:first] for cell in cells if cell]
    rows = [cells for _, cells in head[: end + 1]]
    return TableHeader(headings, head[end][0], rows, width, named, notes, titles, first, stacks, units)


def _notes(head: list[NumberedRow], first: int, end: int, guessed: bool) -> list[str]:
    notes = []
    if titles := head[:first]:
        notes.append(f"Skipped {rows_named([n for n, _ in titles])} above the header: {shown(*titles[0][1])}.")
    if end > first:
        notes.append(f"Read {rows_named([n for n, _ in head[first : end + 1]])} as one header.")
    elif guessed and sum(map(is_period, head[first][1])) < 2 and (value := next(filter(_kind, head[first][1]), None)):
        notes.append(f"Read {shown(value)} in row {head[first][0]} as a column's name. --header-row 0 says otherwise.")
    return notes


@lru_cache(maxsize=4096)
def _kind(cell: str) -> str | None:
    return "date" if is_date(cell) else "number" if is_number(cell) or is_code(cell) else None


def _is_blank(cell: str) -> bool:
    return not cell or cell in MISSING


class _HeaderDetector:
    """Judges which of the first rows are titles, header or data. A `place` is a row's index among them."""

    def __init__(self, head: list[NumberedRow], grid: CellGrid) -> None:
        self._grid = grid
        self._numbers = [number for number, _ in head]
        self._merges = [merge for merge in grid.merges if merge.top <= self._numbers[-1]]
        self.width = max(len(cells) for _, cells in head)
        self.cells = [cells + [""] * (self.width - len(cells)) for _, cells in head]
        self._filled = list(map(count_filled, self.cells))
        # A title with commas in it may have more fields than the table.
        usual = sorted(self._filled)[-2:][0] if len(head) > 3 and grid.delimiter else max(self._filled)
        self._wide = [place for place, filled in enumerate(self._filled) if filled * 2 > usual]

    def place_of(self, number: int) -> int:
        if number not in self._numbers:
            raise SourceError(f"{self._grid.label}: row {number} is empty. {_NAME_THE_ROW}")
        return self._numbers.index(number)

    def likeliest_header(self) -> int:
        first_data = next((place for place in self._wide[self._count_details() :] if self._is_data(place)), None)
        if first_data is None:
            return self._header_among_words()
        above = [place for place in self._wide if place < first_data]
        if above:
            return max(above, key=self._likeness_to_header)
        if first_data and self._lacks_only_first_name(first_data - 1):
            return first_data - 1
        raise NoHeader(self._grid.label, self._numbers[first_data], self.cells[first_data])

    def _count_details(self) -> int:
        """Rows such as "From, 2025-01-01": pairs that stand above a wider row of names."""
        pairs = len(list(takewhile(lambda place: self._filled[place] == 2, self._wide)))
        if not 0 < pairs < min(_MAX_DETAILS, len(self._wide)):
            return 0
        wider = self._wide[pairs]
        has_more_cues = self._count_cues(wider) > max(1, *map(self._count_cues, self._wide[:pairs]))
        return pairs if has_more_cues and not any(map(_kind, self.cells[wider])) else 0

    def _header_among_words(self) -> int:
        """With no numbers to go by, the first row that is wide enough."""
        places = self._wide[self._count_details() :]
        return next((place for place in places if not self._is_detail(place)), places[0])

    def _likeness_to_header(self, place: int) -> tuple[int, ...]:
        is_plausible = self._count_names(place) > 0, not self._is_detail(place)
        return *is_plausible, self._filled[place], self._adjoins(place), self._count_cues(place) > 0

    def _count_cues(self, place: int) -> int:
        """Cells such as name, date or amount."""
        return sum(kind_by_name(cell) is not None for cell in self.cells[place])

    def _lacks_only_first_name(self, place: int) -> bool:
        return self.width == 2 and not self.cells[place][0]

    def is_lower_header(self, place: int) -> bool:
        """Whether it completes the row above, which then names groups of columns."""
        if place >= len(self.cells) or not self._adjoins(place - 1) or self.is_unit_row(place):
            return False
        above, cells = self.cells[place - 1], self.cells[place]
        completes = any(cell and (not name or above.count(name) > 1) for name, cell in zip(above, cells, strict=True))
        # As Actual and Forecast do, under months.
        completes |= not cells[0] and sum(map(is_period, above)) > 1
        is_joined = any(merge.top < self._numbers[place] <= merge.bottom for merge in self._merges)
        return completes and not self._count_values(place) and (is_joined or self._count_names(place) > 1)

    def is_group_row(self, place: int) -> bool:
        if place < 0 or not self._adjoins(place) or self._is_detail(place):
            return False
        cells, below = self.cells[place], self.cells[place + 1]
        if any(_kind(cell) and not is_period(cell) for cell in cells) and not _has_repeats(below):
            return False
        # Alone in its row, it is a title, unless it is joined over some of the later columns only.
        start = next(position for position, cell in enumerate(cells) if cell)
        is_joined = any((m.top, m.left) == (self._numbers[place], start) for m in self._merges)
        if self._filled[place] - sum(bool(NOTE.match(cell)) for cell in cells) <= 1:
            return any(below[:start]) and (is_joined or _has_repeats(below)) and not self._is_title(place, start)
        # The pieces of a title that has commas in it lie side by side.
        return is_joined or _has_repeats(cells) or _has_holes(cells) or _has_repeats(below) or not below[0]

    def _is_title(self, place: int, start: int) -> bool:
        """By its words, or since it is joined over columns of labels as well as of figures."""
        merge = next((m for m in self._merges if (m.top, m.left) == (self._numbers[place], start)), None)
        covered = range(start, min(merge.right + 1, self.width)) if merge else ()
        is_over_labels = any(position not in self._typed for position in covered) and not _has_repeats(
            self.cells[place + 1]
        )
        return is_over_labels or bool(_TITLE.fullmatch(self.cells[place][start]))

    def is_unit_row(self, place: int) -> bool:
        if place >= len(self.cells):
            return False
        cells = self.cells[place]
        labels = [cell for n, cell in enumerate(cells) if n not in self._typed and not _is_blank(cell)]
        units = [cell for n, cell in enumerate(cells) if n in self._typed and cell]
        is_plain = all(label.lower() in ("unit", "units", "单位") for label in labels)
        are_units = all(c == "-" or unit_in(f"({c})") or re.fullmatch(r"[(（\[]\D+[)）\]]", c) for c in units)
        return bool(units) and is_plain and are_units and len(self._typed) + len(cells) > 2

    def spread(self, place: int, is_lowest: bool) -> list[str]:
        """The row, with each group's name over all the columns of its group."""
        cells, number = list(self.cells[place]), self._numbers[place]
        if is_lowest:
            return cells
        merges = [merge for merge in self._merges if merge.top == number and merge.right > merge.left]
        for merge in merges:
            for position in range(merge.left + 1, min(merge.right + 1, self.width)):
                cells[position] = cells[merge.left]
        below = self.cells[place + 1]
        for position in range(1, self.width) if not merges else ():
            if not cells[position] and below[position] and below[position - 1]:
                cells[position] = cells[position - 1]
        return cells

    @cached_property
    def _typed(self) -> dict[int, list[str]]:
        """The columns that are mostly numbers or dates, with those values."""
        typed = {}
        for position in range(self.width):
            cells = [self.cells[place][position] for place in self._wide]
            filled = [cell for cell in cells if not _is_blank(cell)]
            values = list(filter(_kind, filled))
            if values and len(values) * 2 >= len(filled) - _WORDS_ABOVE_VALUES:
                typed[position] = values
        return typed

    def _is_name(self, cell: str, position: int) -> bool:
        """Of a cell in a typed column. 2024 is a name above amounts, and a date is one above numbers."""
        if not _kind(cell):
            return not _is_blank(cell)
        others = self._typed[position][1:]
        if is_period(cell):
            return (
                sum(_kind(other) == _kind(cell) and is_period(other) for other in others) * 2 < len(others)
                or not others
            )
        return _kind(cell) == "date" and sum(_kind(other) == "date" for other in others) * 2 < len(others)

    def _count_names(self, place: int) -> int:
        cells, above = self.cells[place], self.cells[place - 1]
        # In a labelled row under Jan and Feb, 2000 is an amount.
        amounts = [n for n in self._typed if place and cells[0] and _kind(cells[n]) and is_period(above[n])]
        return sum(self._is_name(cells[n], n) for n in self._typed if len(amounts) < 2 or n not in amounts)

    def _count_values(self, place: int) -> int:
        filled = sum(not _is_blank(self.cells[place][position]) for position in self._typed)
        return filled - self._count_names(place)

    def _is_data(self, place: int) -> bool:
        cells = self.cells[place]
        numbers = [int(cell) for cell in cells if re.fullmatch("[0-9]{1,2}", cell)]
        # Months, or days of one.
        counts_up = len(numbers) > 3 and numbers[0] == 1 and all(b == a + 1 for a, b in pairwise(numbers))
        is_label = next(filter(None, cells)).endswith((":", "："))
        if is_label or (counts_up and place == self._wide[0]):
            return False
        return self._count_values(place) >= max(1, self._count_names(place) + (place == self._wide[0]))

    def _is_detail(self, place: int) -> bool:
        """Such as "Exported: 2 January"."""
        return bool(_DETAIL.search(re.sub(r"[(（].*[)）]", "", next(filter(None, self.cells[place])))))

    def _adjoins(self, place: int) -> bool:
        return self._numbers[place + 1 : place + 2] == [self._numbers[place] + 1]


def _has_repeats(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    return len(set(filled)) < len(filled)


def _has_holes(cells: list[str]) -> bool:
    return any(not left and right for left, right in pairwise(cells))
