"""Finds unlabelled subtotal rows, by the labels that they lack or by their position."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, pairwise
from operator import sub

import duckdb

# Of the rows that lack the same labels, the share that must add up.
_MOST = 0.8
# A smaller number may be the sum of its neighbours by accident.
_LARGE = 100
# Such as day, month, year and all.
_MAX_LEVELS = 5
_END_ROWS = 300
# So many groups on end may add up by accident.
_CHANCE_GROUPS = 10

Amounts = tuple[Decimal, ...]


@dataclass(frozen=True)
class ColumnSums:
    rows: int
    amounts: Amounts

    def plus(self, other: "ColumnSums", sign: int = 1) -> "ColumnSums":
        amounts = tuple(own + sign * theirs for own, theirs in zip(self.amounts, other.amounts, strict=True))
        return ColumnSums(self.rows + sign * other.rows, amounts)


@dataclass(frozen=True)
class ReportRow:
    number: int
    cells: list[str]
    sums: ColumnSums
    # The columns of labels in which it has none.
    lacks: frozenset[int]


# How many rows a line's cells are the sum of, given those rows' sums; 0 if they are not.
SumTest = Callable[[list[str], ColumnSums], int]


def may_hold_subtotals(connection: duckdb.DuckDBPyConnection, rows: str, labels: list[str], amounts: list[str]) -> bool:
    """A quick test for a large table, whose rows and columns are given as SQL.

    Each level of subtotals adds up to as much as the data, so the rows that lack labels hold a multiple of the rest.
    """
    if not (labels and amounts):
        return False
    counts = ", ".join(f"count({label})" for label in labels)
    ((size, *filled),) = connection.execute(f"SELECT count(*), {counts} FROM {rows}").fetchall()
    common = [label for label, count in zip(labels, filled, strict=True) if count * 2 >= size]
    if not any(size > count >= size / 2 for count in filled):
        return False
    lacked = " + ".join(f"({label} IS NULL)::INT" for label in common)
    sums = ", ".join(f"sum({amount})::DOUBLE" for amount in amounts)
    query = f"SELECT ({lacked}) * 2 >= {len(common)}, [{sums}] FROM {rows} GROUP BY 1"
    by_lack = dict(connection.execute(query).fetchall())
    if len(by_lack) < 2:
        return False
    ratios = (lacking / rest for lacking, rest in zip(by_lack[True], by_lack[False], strict=True) if lacking and rest)
    return any(1 <= round(ratio) <= _MAX_LEVELS and abs(ratio - round(ratio)) < 0.01 for ratio in ratios)


def lacking_labels(lines: list[ReportRow], labelled: list[int], fit: SumTest) -> list[int]:
    """The numbers of the lines that lack half their labels or more, and add up those above, those below or all."""
    found: set[int] = set()
    labels = len(labelled)
    for lacks in sorted({line.lacks for line in lines if len(line.lacks) * 2 >= labels > 0}, key=len):
        # Totals of a higher level lack more.
        rest = [line for line in lines if line.number not in found and not line.lacks > lacks]
        nothing = rest[0].sums.plus(rest[0].sums, -1)
        running = list(
            accumulate((nothing if x.lacks == lacks else x.sums for x in rest), ColumnSums.plus, initial=nothing)
        )
        places = [place for place, line in enumerate(rest) if line.lacks == lacks]
        spans = [running[end].plus(running[start], -1) for start, end in pairwise([0, *places, len(rest)])]
        fits = {
            rest[place].number: max(fit(rest[place].cells, sums) for sums in (spans[n], spans[n + 1], running[-1]))
            for n, place in enumerate(places)
        }
        several = {number for number, rows in fits.items() if rows > 1}
        is_usual = sum(map(bool, fits.values())) >= _MOST * len(fits)
        is_whole = any(fits[rest[n].number] == running[-1].rows and _is_like_a_total(rest, n, labelled) for n in places)
        if is_usual and several and (len(several) > 1 or len(lacks) == labels or is_whole):
            found |= {number for number, rows in fits.items() if rows}
        elif len(lacks) == labels:
            found |= {number for number in several if fits[number] == running[-1].rows}
    return sorted(found)


def _is_like_a_total(lines: list[ReportRow], place: int, labelled: list[int]) -> bool:
    """A row with a date or a name of its own is a record that lacks a label, whatever it happens to equal."""
    line = lines[place]
    kept = [column for column in labelled if column not in line.lacks]
    is_shared = all(other.cells[column] == line.cells[column] for other in lines for column in kept)
    return is_shared and place in (0, len(lines) - 1) and max(map(abs, line.sums.amounts)) >= _LARGE


def closing_groups(rows: dict[int, Amounts]) -> list[int]:
    """The numbers of the rows that each add up the group above them, or each that below, if all are such groups."""
    for numbers in (sorted(rows, reverse=True), sorted(rows)):
        sizes, is_complete = _heads_of_groups([rows[number] for number in numbers])
        several = [rows[numbers[place]] for place, size in sizes.items() if size > 1]
        # 1, 1, 2 and 1, 2, 3 add up by accident, and so does a pattern that repeats.
        is_beyond_chance = len({amounts for amounts in several if max(map(abs, amounts)) >= 10}) > 1
        if is_complete and is_beyond_chance and len(several) >= _MOST * len(sizes):
            return sorted(numbers[place] for place in sizes)
    return []


def may_close_groups(connection: duckdb.DuckDBPyConnection, rows: str, position: str, amounts: list[str]) -> bool:
    """A quick test for `closing_groups`, on the rows at each end of a table. All are given as SQL."""
    if not amounts:
        return False
    ((first, last),) = connection.execute(f"SELECT min({position}), max({position}) FROM {rows}").fetchall()
    if first is None:
        return False
    cells = ", ".join(f"coalesce({amount}, 0)" for amount in amounts)
    for end, order in ((f"< {first + _END_ROWS}", position), (f"> {last - _END_ROWS}", f"{position} DESC")):
        found = connection.execute(f"SELECT {cells} FROM {rows} WHERE {position} {end} ORDER BY {order}").fetchall()
        sample = [tuple(Decimal(str(cell)) for cell in row) for row in found]
        if not all(cell.is_finite() for row in sample for cell in row):
            return False
        # The outermost row may be the whole, such as All stores.
        for skipped in (0, 1):
            inward = sample[skipped:]
            sizes, is_complete = _heads_of_groups(inward)
            if not any(size > 1 and max(map(abs, inward[place])) >= 10 for place, size in sizes.items()):
                continue
            if is_complete or len(sizes) > _CHANCE_GROUPS:
                return True
            # The sample ends within a group, or else at an opening balance. The rest of the rows tell which.
            head = max(sizes) + skipped
            if all(sum(map(abs, parts)) <= abs(total) for total, *parts in zip(*sample[head:], strict=True)):
                column = next(n for n, amount in enumerate(sample[head]) if amount)
                target = sum(row[column] for row in sample[: head + 1]) + sample[head][column]
                running = f"sum({amounts[column]}) OVER (ORDER BY {order} ROWS UNBOUNDED PRECEDING)"
                if connection.execute(f"SELECT 1 FROM {rows} QUALIFY abs({running} - ({target})) < 1e-4").fetchall():
                    return True
    return False


def _heads_of_groups(rows: list[Amounts]) -> tuple[dict[int, int], bool]:
    """Reads the rows as a sum, its parts, the next sum, and so on.

    Gives the number of parts by each sum's place, and whether the last has all of its parts.
    """
    sizes: dict[int, int] = {}
    head, lacking = 0, Amounts()
    for place, amounts in enumerate(rows):
        if any(lacking):
            lacking = tuple(map(sub, lacking, amounts))
            sizes[head] += 1
        elif any(amounts):
            head, lacking, sizes[place] = place, amounts, 0
    return sizes, not any(lacking)


def closing_runs(
    connection: duckdb.DuckDBPyConnection, rows: str, position: str, amounts: list[str]
) -> Iterator[tuple[int, Amounts]]:
    """Each row that adds up two or more just above it, with its amounts. Other rows may stand between such runs.

    The search is in SQL, since any file whose total is off comes here, however long it is.
    """
    own = [f"coalesce(TRY_CAST({amount} AS DECIMAL(30, 8)), 0)" for amount in amounts]
    above = ", ".join(f"sum({amount}) OVER upto - {amount}" for amount in own)
    start = ", ".join(f"sum({amount}) OVER upto - 2 * {amount}" for amount in own)
    # Hashes keep the join small. A false match would not pass the caller's test against the stated total.
    found = connection.execute(f"""
        WITH summed AS MATERIALIZED (
            SELECT {position} AS number, count(*) OVER upto AS place, hash({above}) AS above, hash({start}) AS start
            FROM {rows} WINDOW upto AS (ORDER BY {position} ROWS UNBOUNDED PRECEDING)),
        closing AS (FROM summed WHERE start <> above AND start IN (SELECT above FROM summed))
        SELECT last.number, first.number, [{", ".join(own)}]
        FROM closing last ASOF JOIN summed first ON last.start = first.above AND last.place - 2 >= first.place
        JOIN {rows} cells ON cells.{position} = last.number ORDER BY last.number""")
    previous = 0
    for number, first, values in iter(found.fetchone, None):
        if first > previous:
            previous = number
            yield number, tuple(values)
