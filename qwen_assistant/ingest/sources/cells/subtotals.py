"""Finds unlabelled subtotal rows, by the labels that they lack or by their position."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, pairwise

import duckdb

# Of the rows that lack the same labels, the share that must add up.
_MOST = 0.8
# A smaller number may be the sum of its neighbours by accident.
_LARGE = 100
# Such as day, month, year and all.
_MAX_LEVELS = 5


@dataclass(frozen=True)
class ColumnSums:
    rows: int
    amounts: tuple[Decimal, ...]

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


def closing_groups(lines: list[ReportRow]) -> list[int]:
    """The numbers of the lines that each add up the group above them, if the whole table is such groups."""
    found: list[ReportRow] = []
    group: ColumnSums | None = None
    for line in lines:
        if group and group.rows > 1 and any(group.amounts) and group.amounts == line.sums.amounts:
            found.append(line)
            group = None
        else:
            group = group.plus(line.sums) if group else line.sums
    # 1, 1, 2 and 1, 2, 3 add up by accident, and so does a pattern that repeats.
    is_beyond_chance = len({line.sums.amounts for line in found if max(map(abs, line.sums.amounts)) >= 10}) > 1
    return [line.number for line in found] if group is None and is_beyond_chance else []
