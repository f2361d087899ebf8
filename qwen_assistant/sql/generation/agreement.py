"""Whether two results are the same, whatever their row order, column order and names."""

from collections.abc import Sequence
from datetime import date, datetime, time
from decimal import Decimal, InvalidOperation
from itertools import islice, product

from qwen_assistant.answer import Row, TableEvidence, as_decimal, to_text
from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.database import Database

_RELATIVE_TOLERANCE = Decimal("1e-10")
_ROUNDED_PLACES = (2, 3, 4, 5, 6)
_MAX_COLUMN_ORDERS = 200
_MAX_ROWS_FETCHED = 100_000

Cell = Decimal | str | None


class ResultComparer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._digests: dict[str, object] = {}

    def holds(self, first: TableEvidence, second: TableEvidence) -> bool:
        if (first.total_rows, len(first.fields)) != (second.total_rows, len(second.fields)):
            return False
        if not first.is_limited:
            return same_rows(first.rows, second.rows)
        if first.sql == second.sql:
            return True
        if self._database.dialect == "duckdb":
            return self._digest(first) == self._digest(second)
        # Servers share no hash function, so the rows must travel.
        try:
            return first.total_rows <= _MAX_ROWS_FETCHED and same_rows(
                *(self._database.all_rows(table.sql).rows for table in (first, second))
            )
        except QueryRefused:
            return False

    def _digest(self, table: TableEvidence) -> object:
        """A hash of all the rows, computed in the database so that rows past the cap are never fetched."""
        if table.sql not in self._digests:
            names = [f"c{position}" for position in range(len(table.fields))]
            cells = [_as_text(name, [row[position] for row in table.rows]) for position, name in enumerate(names)]
            sums = ", ".join(f"sum(hash({cell}))" for cell in (f"list_sort([{', '.join(cells)}])", *cells))
            try:
                guarded = self._database.guard(self._database.parse(table.sql)).sql
                digest = f"SELECT {sums} FROM ({guarded}) AS result({', '.join(names)})"
                of_rows, *of_columns = self._database.engine.run(digest, 1).rows[0]
                self._digests[table.sql] = (of_rows, sorted(of_columns))
            except QueryRefused:
                self._digests[table.sql] = object()
        return self._digests[table.sql]


def _as_text(column: str, sample: list[object]) -> str:
    if any(as_decimal(cell) is not None for cell in sample):
        return f"coalesce(CAST(TRY_CAST({column} AS DECIMAL(38, 4)) AS TEXT), CAST({column} AS TEXT))"
    is_date = any(isinstance(cell, date) for cell in sample)
    return f"CAST(CAST({column} AS TIMESTAMP) AS TEXT)" if is_date else f"CAST({column} AS TEXT)"


def same_rows(first: Sequence[Row], second: Sequence[Row]) -> bool:
    left, right = (
        [[_plain(cell) for cell in column] for column in zip(*rows, strict=True)] for rows in (first, second)
    )
    if len(first) != len(second) or len(left) != len(right):
        return False
    in_order = [sorted(column, key=_sort_key) for column in right]
    fitting = [
        [n for n, other in enumerate(in_order) if all(map(_is_close, column, other))]
        for column in (sorted(column, key=_sort_key) for column in left)
    ]
    as_they_are = [tuple(range(len(left)))] * all(n in others for n, others in enumerate(fitting))
    orders = (order for order in islice(product(*fitting), _MAX_COLUMN_ORDERS) if len(set(order)) == len(order))
    rows = _sorted_rows(left)
    return any(
        all(all(map(_is_close, a, b)) for a, b in zip(rows, _sorted_rows([right[n] for n in order]), strict=True))
        for order in (*as_they_are, *orders)
    )


def moment_text(moment: datetime) -> str:
    """A datetime as text for comparing: midnight is just its date, and the zone is left out."""
    return moment.date().isoformat() if moment.time() == time() else moment.replace(tzinfo=None).isoformat(" ")


def _plain(cell: object) -> Cell:
    if isinstance(cell, datetime):
        return moment_text(cell)
    # A year may come as a number or as text, but 007 is not 7.
    if isinstance(cell, bool) or (isinstance(cell, str) and cell.isdecimal() and len(cell) < 40 and cell[0] != "0"):
        return Decimal(int(cell))
    number = as_decimal(cell)
    return number if number is not None or cell is None else to_text(cell)


def _sort_key(cell: Cell) -> tuple[int, str, Decimal]:
    return (2, "", cell) if isinstance(cell, Decimal) else (int(cell is not None), cell or "", Decimal(0))


def _sorted_rows(columns: list[list[Cell]]) -> list[tuple[Cell, ...]]:
    """Sorts rows by their labels first: numbers that differ within the tolerance must not decide the order."""

    def key(row: tuple[Cell, ...]) -> tuple[list[str], list[float], list[Decimal]]:
        numbers = [cell for cell in row if isinstance(cell, Decimal)]
        labels = ["" if isinstance(cell, Decimal) else repr(cell) for cell in row]
        return labels, [round(float(number), 2) for number in numbers], numbers

    return sorted(zip(*columns, strict=True), key=key)


def _is_close(first: Cell, second: Cell) -> bool:
    if first == second or not (isinstance(first, Decimal) and isinstance(second, Decimal)):
        return first == second
    if first == first.to_integral_value() and second == second.to_integral_value():
        return False
    is_noise = abs(first - second) <= min(_RELATIVE_TOLERANCE * abs(first), Decimal("0.001"))
    return is_noise or _is_rounded(first, second) or _is_rounded(second, first)


def _is_rounded(short: Decimal, long: Decimal) -> bool:
    """33.33 for 33.3333, but not 0 for 0.004."""
    try:
        return bool(short) and any(
            round(short, places) == short and abs(short - long) <= Decimal(5).scaleb(-places - 1)
            for places in _ROUNDED_PLACES
        )
    except InvalidOperation:
        return False
