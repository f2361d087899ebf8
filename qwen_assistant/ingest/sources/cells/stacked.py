"""Splits tables that stand one under another, as the rows stream by. A header repeated on each page splits nothing."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from qwen_assistant.ingest.description import SourceError
from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.sources.cells.column import MISSING, is_value
from qwen_assistant.ingest.sources.cells.grid import CellGrid, NumberedRow, count_filled
from qwen_assistant.ingest.sources.cells.header import HEAD_ROWS, TableHeader, find_header
from qwen_assistant.ingest.sources.cells.note_words import NOTE, PAGE, is_prose, topics_among
from qwen_assistant.ingest.sources.cells.numbers import is_number
from qwen_assistant.ingest.sources.cells.periods import is_period

# Between two tables: the most rows of any kind, and the most that have several words.
_MAX_BETWEEN, _MAX_WORDY = 100, 4
_MAX_DETAILS = 12
# Numbers that are plainly no period. They settle most rows of a double-spaced file at once.
_is_plain_number = re.compile(r"\d{1,3}(?:\.\d{1,3})?|\d{5}|\d{7,}").fullmatch


class StackedTableSplitter:
    """Iterates over the tables. Only a row with one cell or none can end one, so the others cost next to nothing."""

    def __init__(self, grid: CellGrid, header_row: int | None) -> None:
        self._grid = grid
        self._header_row = header_row
        self._source = iter(grid.rows)
        self._put_back: deque[NumberedRow] = deque()
        # The first rows of the table being read, and its header once there are enough of them.
        self._head: list[NumberedRow] = []
        self._header: TableHeader | None = None
        self._is_first = True

    def __iter__(self) -> Iterator[CellGrid]:
        while self._is_first or self._put_back:
            rows = self._table()
            yield replace(self._grid, rows=rows)
            # Whatever its reader has left.
            deque(rows, maxlen=0)
            self._head, self._header, self._header_row, self._is_first = [], None, None, False

    def _next(self) -> NumberedRow | None:
        return self._put_back.popleft() if self._put_back else next(self._source, None)

    def _table(self) -> Iterator[NumberedRow]:
        room = HEAD_ROWS + (self._header_row or 0)
        while row := self._next():
            rows, is_last = ([row], False) if count_filled(row[1]) > 1 else self._from_break(row)
            if len(self._head) < room:
                self._head += [(number, list(cells)) for number, cells in rows if any(cells)]
                self._header = None
            yield from rows
            if is_last:
                return

    def _from_break(self, row: NumberedRow) -> tuple[list[NumberedRow], bool]:
        """The next rows of this table, and whether they end it. Those that were only looked at are put back."""
        ahead, wordy = [row], 0
        while len(ahead) < _MAX_BETWEEN and wordy < _MAX_WORDY and (following := self._next()):
            ahead.append(following)
            if count_filled(following[1]) > 1:
                wordy += 1
                if not (_may_be_names(following[1]) or self._is_like_a_title(following[1])):
                    break
        start = self._start_of_next(ahead)
        own = start
        if own is None:
            own = next((place + 1 for place, (_, cells) in enumerate(ahead) if count_filled(cells) > 1), len(ahead))
        self._put_back.extendleft(reversed(ahead[own:]))
        return ahead[:own], start is not None

    def _is_like_a_title(self, cells: list[str]) -> bool:
        """As "Budget, 2026" is, where "Actual, 2026" stood over this table."""
        header = self._header if len(self._head) >= HEAD_ROWS and self._header else self._own_header()
        if header is None or count_filled(cells) >= header.named_width:
            return False
        return any(_filled_places(cells) == _filled_places(title) for title in header.rows[: header.title_rows])

    def _start_of_next(self, ahead: list[NumberedRow]) -> int | None:
        """The place among these rows where another table begins, with its titles."""
        lines = [cells for _, cells in ahead]
        wordy = [n for n, cells in enumerate(lines[:-1]) if count_filled(cells) > 1 and not _is_detail(cells)]
        header = self._own_header() if wordy else None
        if header is None or _is_last_row(lines[wordy[0]], lines[wordy[0] + 1 : wordy[-1]], header):
            return None
        own = [_filled(cells) for cells in header.rows[header.title_rows :]]
        repeated = next((n for n in wordy if _filled(lines[n]) == own[0]), None) if own else None
        if repeated is not None and [_filled(cells) for cells in lines[repeated:][: len(own)]] == own:
            start = _start_of_titles(lines[:repeated], header)
            if _is_new_topic(lines[start:repeated], header):
                return start
            # A title that differs only in its page's number.
            for place in (n for n in range(start, repeated) if PAGE.search(" ".join(lines[n]))):
                ahead[place] = ahead[place][0], []
            return None
        main = max(wordy, key=lambda place: count_filled(lines[place]))
        start = _start_of_titles(lines[:main], header)
        has_title = bool(topics_among(cell for cells in lines[start:main] for cell in cells))
        is_reordered = any(sorted(_filled(lines[main])) == sorted(names) for names in own) and not has_title
        is_set_off = not all(map(any, lines[:main]))
        if is_reordered or not _is_header(lines[main], lines[-1], header, has_title, is_set_off):
            return None
        is_its_like = has_title and header.topics and count_filled(lines[main]) <= header.named_width
        return None if self._is_first and not is_its_like and self._holds_only_details(header, lines[main]) else start

    def _own_header(self) -> TableHeader | None:
        """None until this table has a header and a row under it."""
        try:
            self._header = self._header or find_header(self._head, self._grid, self._header_row)
        except SourceError:
            return None
        return self._header if self._rows_under(self._header) else None

    def _rows_under(self, header: TableHeader) -> list[list[str]]:
        return [cells for number, cells in self._head if number > header.last_row and count_filled(cells) > 1]

    def _holds_only_details(self, header: TableHeader, next_names: list[str]) -> bool:
        """Such as an account's number and holder, above its statement."""
        rows = self._rows_under(header)
        if len(rows) > _MAX_DETAILS or self._header_row or any(h.name in next_names for h in header.headings):
            return False
        amounts = [h.position for h in header.headings if kind_by_name(h.name) not in ("key", "label")]
        has_amounts = any(all(n < len(cells) and is_number(cells[n]) for cells in rows[:2]) for n in amounts)
        return not (has_amounts and len(rows) > 1) and not (header.topics and len(rows) > 2 and header.named_width > 2)


def _filled(cells: list[str]) -> list[str]:
    return list(filter(None, cells))


def _filled_places(cells: list[str]) -> list[int]:
    return [position for position, cell in enumerate(cells) if cell]


def _may_be_names(cells: list[str]) -> bool:
    """Periods may be, though not a lone 2000."""
    if any(map(_is_plain_number, cells)):
        return False
    values = [cell for cell in cells if cell and is_value(cell)]
    return all(map(is_period, values)) and not (len(values) == 1 and is_number(values[0]))


def _is_detail(cells: list[str]) -> bool:
    """Such as "Signed: A, Checked: B"."""
    return sum(bool(re.search("[:：]", cell)) for cell in cells) * 2 >= count_filled(cells)


def _is_last_row(cells: list[str], between: list[list[str]], header: TableHeader) -> bool:
    """Whether a row of words is this table's data, given the rows between it and the next header."""
    is_known = any(_filled(cells) == _filled(row) for row in header.rows)
    return not is_known and any(map(all, pairwise(cells))) and any(count_filled(row) < 2 for row in between)


def _start_of_titles(lines: list[list[str]], header: TableHeader) -> int:
    """Among the rows between a table and a header, the first that is no footnote of that table."""
    topics = [topics_among(cells) for cells in lines]
    if repeated := [n for n, found in enumerate(topics) if found and found[0] in header.topics]:
        return repeated[0]
    gap = next((n for n, cells in enumerate(lines) if not any(cells)), 0)
    start = gap if any(topics[gap:]) or not header.topics else 0
    for place in range(start, len(lines)):
        first = next(filter(None, lines[place]), "")
        is_footnote = NOTE.match(first) or (is_prose(first) and any(topics[place + 1 :]))
        if first and (first.startswith("单位") or not is_footnote):
            return place
    return len(lines)


def _is_new_topic(titles: list[list[str]], header: TableHeader) -> bool:
    return not set(topics_among(cell for cells in titles for cell in cells)) <= set(header.topics)


def _is_header(cells: list[str], below: list[str], earlier: TableHeader, has_title: bool, is_set_off: bool) -> bool:
    """Whether a row of words names the columns of the row below, and is not one of data that lacks its figures."""
    names = [cell for cell in cells if cell and cell not in MISSING]
    cues = sum(bool(kind_by_name(name) or any(name in row for row in earlier.rows)) for name in names)
    over_values = [
        name
        for name, value in zip(cells, below, strict=False)
        if name in names and is_value(value) and not (is_value(name) and (is_period(value) or not is_number(value)))
    ]
    periods = sum(map(is_period, over_values))
    words = [name for name in over_values if not is_value(name)]
    if not words and periods < 2:
        has_cues = cues > 1 or (bool(earlier.topics) and cues * 2 >= len(names))
        return has_title and is_set_off and has_cues and _may_be_names(below) and not any(map(is_value, names))
    return (
        (has_title and is_set_off)
        or periods > 1
        or cues > 1
        or (is_set_off and len(words) > 1)
        or any(map(kind_by_name, words))
    )
