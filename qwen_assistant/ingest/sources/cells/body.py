"""Streams the rows under a header into a table of text, and sets aside those that may not be data."""

from collections.abc import Iterable
from dataclasses import dataclass

import duckdb
import pyarrow

from qwen_assistant.ingest.description import SourceError
from qwen_assistant.ingest.sources.cells.column import is_value
from qwen_assistant.ingest.sources.cells.grid import CellGrid, NumberedRow, count_filled, shown
from qwen_assistant.ingest.sources.cells.header import TableHeader
from qwen_assistant.ingest.sources.cells.note_words import NOTE
from qwen_assistant.ingest.sources.cells.total_labels import TotalLabel, total_label

CELLS = '"cells being copied"'
REGULAR_ROWS = f"(FROM {CELLS} WHERE NOT aside)"
_BATCH_CHARACTERS = 2_000_000
_MAX_SET_ASIDE = 200_000


@dataclass(frozen=True)
class SuspectRow:
    """A row that may be a total or a note."""

    number: int
    cells: list[str]
    fields: int
    follows_gap: bool
    label: TotalLabel | None


class TableBodyLoader:
    """Loads the data rows into CELLS, and collects the suspect ones.

    Its `part` column counts the suspects above a row.
    """

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, grid: CellGrid, header: TableHeader, finds_totals: bool
    ) -> None:
        self.connection = connection
        self.grid = grid
        self._header = header
        self.finds_totals = finds_totals
        self._width = len(header.headings)
        self._named = sum(heading.is_written for heading in header.headings) or header.named_width
        self._above = {tuple(filter(None, cells)) for cells in header.rows} if self._named > 1 else set()
        self._words_above = {cell for cells in self._above for cell in cells}
        self.suspects: list[SuspectRow] = []
        self.blank_rows = 0
        self.repeated_headers: list[int] = []
        # The number and length of the row with the fewest fields, if that is too few.
        self.shortest: tuple[int, int] | None = None
        self.last_regular_row = 0

    def load(self, rows: Iterable[NumberedRow]) -> None:
        columns = ", ".join(f"{heading.cell} VARCHAR" for heading in self._header.headings)
        self.connection.execute(f"CREATE TEMP TABLE {CELLS} ({columns}, number BIGINT, part BIGINT, aside BOOLEAN)")
        batch: list[list[object]] = []
        size = blanks = 0
        for number, cells in rows:
            first = next(filter(None, cells), None)
            if first is None:
                blanks += 1
                continue
            self.blank_rows += blanks
            if not (first in self._words_above and self._repeats_header(number, cells)):
                text = "\n".join(cells)
                batch.append(self._record(number, cells, first, text, follows_gap=blanks > 0))
                size += len(text) + 10 * self._width
            blanks = 0
            if size > _BATCH_CHARACTERS:
                self._insert(batch)
                batch, size = [], 0
        self._insert(batch)

    def require_whole(self, number: int, cells: list[str]) -> None:
        if any(cells[self._header.width :]):
            raise SourceError(
                f"{self.grid.label}: line {number} has more than the {self._header.width} field(s) of the header: "
                f"{shown(*cells)}. Put a value that holds the separator in quotation marks, or give --header-row."
            )

    def note_length(self, number: int, fields: int) -> None:
        if fields < (self.shortest[1] if self.shortest else self._header.named_width):
            self.shortest = number, fields

    def _record(self, number: int, cells: list[str], first: str, text: str, follows_gap: bool) -> list[object]:
        fields, part = len(cells), len(self.suspects)
        label = total_label(cells, text) if self.finds_totals else None
        is_alone = self._named > 1 and count_filled(cells) == 1 and not (first.isdigit() or is_value(first))
        is_aside = bool(label) or ((is_alone or bool(NOTE.match(first))) and part < _MAX_SET_ASIDE // 2)
        if fields != self._width:
            cells = cells + [""] * (self._width - fields)
        if is_aside:
            self._set_aside(SuspectRow(number, cells, fields, follows_gap, label))
        else:
            self.last_regular_row = number
            if not fields == self._header.width == self._width:
                self.require_whole(number, cells)
                self.note_length(number, fields)
        return [*cells[: self._width], number, part, is_aside]

    def _set_aside(self, suspect: SuspectRow) -> None:
        if len(self.suspects) == _MAX_SET_ASIDE:
            raise SourceError(
                f"{self.grid.label} has over {_MAX_SET_ASIDE:,} rows labelled like totals, such as "
                f"{shown(*suspect.cells)}. If they are data, say so with --totals keep."
            )
        self.suspects.append(suspect)

    def _repeats_header(self, number: int, cells: list[str]) -> bool:
        filled = tuple(filter(None, cells))
        if filled in self._above:
            self.repeated_headers.append(number)
            return True
        if len(filled) > 1 and any(sorted(filled) == sorted(above) for above in self._above):
            raise SourceError(
                f"{self.grid.label}: row {number} repeats the header in another order. "
                "Save each part as a file of its own, and import them with --append."
            )
        return False

    def _insert(self, batch: list[list[object]]) -> None:
        if not batch:
            return
        names = [f"c{position}" for position in range(self._width)]
        kinds = [*["string"] * self._width, "int64", "int64", "bool"]
        arrays = list(map(pyarrow.array, zip(*batch, strict=True), kinds))
        self.connection.register("batch", pyarrow.table(arrays, names=[*names, "number", "part", "aside"]))
        values = ", ".join(f"nullif({name}, '')" for name in names)
        self.connection.execute(f"INSERT INTO {CELLS} SELECT {values}, number, part, aside FROM temp.main.batch")
        self.connection.unregister("batch")
