"""Tells rows that add up others from rows that are only named so, by their arithmetic and their blanks."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from qwen_assistant.ingest.description import SourceError
from qwen_assistant.ingest.sources.cells.body import CELLS, REGULAR_ROWS, SuspectRow, TableBodyLoader
from qwen_assistant.ingest.sources.cells.column import MISSING, ColumnConversion, TextColumn
from qwen_assistant.ingest.sources.cells.grid import rows_named, shown
from qwen_assistant.ingest.sources.cells.numbers import read_either_way, read_number
from qwen_assistant.ingest.sources.cells.periods import split_period
from qwen_assistant.ingest.sources.cells.subtotals import (
    ColumnSums,
    ReportRow,
    closing_groups,
    closing_runs,
    lacking_labels,
    may_close_groups,
    may_hold_subtotals,
)
from qwen_assistant.ingest.sources.cells.total_labels import WHOLE, TotalLabel

# Of the rows with one label, the share that must agree.
_MOST = 0.8
_USUALLY_FILLED = 0.9
# Small round numbers add up by accident.
_DIGITS_BEYOND_CHANCE = 4
# Where labels repeat, fewer groups that add up are taken for chance.
_MIN_DOUBTFUL_GROUPS = 5
# A longer table is read row by row only if its sums suggest subtotals.
_MAX_ROWS_ALWAYS_CHECKED = 20_000


@dataclass(frozen=True)
class _TotalRowEvidence:
    row: SuspectRow
    label: TotalLabel
    # How many rows its amounts are the sum of; 0 if of none.
    adds_up: int
    # Whether it lacks the names and dates that other rows have.
    is_bare: bool


class TotalRowDetector:
    def __init__(
        self, body: TableBodyLoader, columns: list[TextColumn], readings: list[ColumnConversion], drops_doubtful: bool
    ) -> None:
        self._connection = connection = body.connection
        self._drops_doubtful = drops_doubtful
        self._body = body
        self._columns = columns
        self._readings = readings
        self._amounts = [n for n, r in enumerate(readings) if r.is_number and not _is_label(columns[n])]
        counts = ", ".join(f"count({column.cell})" for column in columns)
        self._row_count, *filled = connection.execute(f"SELECT count(*), {counts} FROM {REGULAR_ROWS}").fetchall()[0]
        usual = (n for n, count in enumerate(filled) if count and count >= _USUALLY_FILLED * self._row_count)
        self._labels = [n for n in usual if n not in self._amounts]
        # Subtotals may be many of the rows, and lack these too.
        self._common_labels = [
            n for n, count in enumerate(filled) if count * 2 >= self._row_count and n not in self._amounts
        ]

    def find(self) -> tuple[list[int], list[str]]:
        """The numbers of the rows that are totals, and notes on them."""
        if not self._row_count:
            return [], []
        unnamed = self._delete(self._unnamed_totals())
        closing, are_listed = self._closing_rows()
        if are_listed:
            unnamed, closing = sorted(unnamed + self._delete(closing)), []
        parts = self._sums("part")
        dropped, notes = self._outer_row(parts, "max")
        if not dropped:
            dropped, more = self._outer_row(parts, "min")
            notes += more
        if unnamed:
            notes.append(f"Skipped {rows_named(unnamed)}, which add{'s' * (len(unnamed) == 1)} up other rows.")
        groups = defaultdict(list)
        for found in self._evidence(parts):
            is_one_of_a_kind = "ending" in found.label.strength or (
                found.label.strength == "beginning" and found.adds_up > 1
            )
            text = "" if is_one_of_a_kind else found.label.text.lower()
            groups[found.label.position, found.label.strength, text].append(found)
        totals: list[_TotalRowEvidence] = []
        for group in groups.values():
            verdict = self._verdict(group, follows_total=bool(totals))
            where = f"{rows_named([found.row.number for found in group])} ({shown(group[0].label.text)})"
            if verdict is None:
                self._stop_unless_told(where)
            if verdict is not False:
                totals += group
            elif group[0].label.strength in ("word", "sure ending") or any(found.is_bare for found in group):
                notes.append(f"Kept {where} as data, since it does not add up other rows.")
        if subtotals := self._unlabelled_subtotals(totals, parts, closing):
            dropped += subtotals
            notes.append(f"Skipped {rows_named(subtotals)} as subtotals: without them the rows add up to the total.")
            totals = [replace(found, adds_up=found.adds_up or 1) for found in totals]
        elif len(closing) >= _MIN_DOUBTFUL_GROUPS and not any(found.adds_up for found in totals):
            # A payment after the items of its bill looks the same.
            self._stop_unless_told(f"each of {rows_named(closing)}, which add up the rows beside them,")
            dropped += closing
            notes.append(f"Skipped {rows_named(closing)}, which add up other rows.")
        return dropped + [found.row.number for found in totals], notes + _notes_on(totals, bool(self._amounts))

    def _delete(self, numbers: list[int]) -> list[int]:
        if numbers:
            self._connection.execute(f"DELETE FROM {CELLS} WHERE number IN (SELECT unnest({numbers}))")
            self._row_count -= len(numbers)
        return numbers

    def _unnamed_totals(self) -> list[int]:
        """Totals and subtotals that lack labels, wherever they stand and whether or not a grand total follows."""
        labels = self._common_labels
        if not (self._amounts and labels):
            return []
        if self._row_count > _MAX_ROWS_ALWAYS_CHECKED:
            cells, amounts = [self._columns[n].cell for n in labels], [self._readings[n].sql for n in self._amounts]
            if not may_hold_subtotals(self._connection, REGULAR_ROWS, cells, amounts):
                return []
        lacked = " + ".join(f"({self._columns[n].cell} IS NULL)::INT" for n in labels)
        query = f"SELECT 1 FROM {REGULAR_ROWS} WHERE ({lacked}) * 2 >= {len(labels)} LIMIT 1"
        if not self._connection.execute(query).fetchall():
            return []
        sums = self._sums("number")
        lines = [
            ReportRow(number, cells, sums[number], frozenset(n for n in labels if not cells[n]))
            for number, cells in self._cells("true")
        ]
        return lacking_labels(lines, labels, self._fit)

    def _closing_rows(self) -> tuple[list[int], bool]:
        """Subtotals with ordinary labels, if they cover the table; and whether it is a list of distinct names."""
        labels, amounts = self._common_labels, [self._readings[n].sql for n in self._amounts]
        if not (labels and self._row_count and may_close_groups(self._connection, REGULAR_ROWS, "number", amounts)):
            return [], False
        query = f"SELECT number, coalesce({self._columns[labels[0]].cell}, '') FROM {REGULAR_ROWS}"
        names = dict(self._connection.execute(query).fetchall())
        rows = {number: sums.amounts for number, sums in self._sums("number").items()}
        parts = {number: name for number, name in names.items() if not WHOLE.fullmatch(name)}
        is_list = len(labels) == 1 and self._readings[labels[0]].is_text and len(set(parts.values())) == len(parts)
        # A name such as All-purpose flour is no whole.
        return closing_groups({number: rows[number] for number in parts}) or closing_groups(rows), is_list

    def _cells(self, condition: str) -> list[tuple[int, list[str]]]:
        texts = ", ".join(f"coalesce({column.cell}, '')" for column in self._columns)
        query = f"SELECT number, [{texts}] FROM {REGULAR_ROWS} WHERE {condition} ORDER BY number"
        return self._connection.execute(query).fetchall()

    def _unlabelled_subtotals(
        self, totals: list[_TotalRowEvidence], parts: dict[int, ColumnSums], closing: list[int]
    ) -> list[int]:
        """Rows that equal the sum of those just above them, if that is why the last total is too small."""
        last = max(totals, key=lambda found: found.row.number, default=None)
        if last is None or last.adds_up or not self._amounts:
            return []
        numbers, rest = list(closing), self._added(parts)
        if closing:
            rest = rest.plus(self._sums("0", f"number IN (SELECT unnest({closing}))")[0], -1)
        else:
            amounts = [self._readings[n].sql for n in self._amounts]
            for number, own in closing_runs(self._connection, REGULAR_ROWS, "number", amounts):
                numbers.append(number)
                rest = rest.plus(ColumnSums(1, own), -1)
        return numbers if self._fit(last.row.cells, rest, share=1) else []

    def _stop_unless_told(self, where: str) -> None:
        if not self._drops_doubtful:
            raise SourceError(
                f"{self._body.grid.label}: {where} may be data, or a total that would be counted twice. "
                "Say which, with --totals keep or --totals drop."
            )

    def _verdict(self, group: list[_TotalRowEvidence], follows_total: bool) -> bool | None:
        """Whether the rows with this label are totals; None where only their owner can say."""
        label = group[0].label
        is_bare = sum(found.is_bare for found in group) >= _MOST * len(group)
        adds_up = sum(found.adds_up > 0 for found in group) >= _MOST * len(group)
        adds_several = adds_up and any(found.adds_up > 1 for found in group)
        is_at_end = group[0].row.number > self._body.last_regular_row
        # In a column of numbers or dates, it is no one's name.
        if not self._readings[label.position].is_text and (label.is_first or label.strength != "beginning"):
            return True
        match label.strength:
            case "average":
                return is_at_end and (is_bare or follows_total)
            case _ if not self._amounts:
                return is_bare and label.strength in ("sure", "word")
            case "sure":
                return is_bare or adds_up or label.is_first or None
            case "sure ending":
                return is_bare or adds_up or (None if label.is_first else False)
            case "word":
                is_only_label = self._labels in ([], [label.position])
                return is_bare or adds_several or (None if is_at_end and is_only_label else False)
            case "ending":
                is_sure = (is_bare and adds_up) or (adds_several and len(group) > 1)
                return is_sure or (None if is_bare or adds_several else False)
            case "beginning":
                return adds_several and (is_bare or len(group) > 1 or (is_at_end and group[0].row.follows_gap) or None)

    def _evidence(self, parts: dict[int, ColumnSums]) -> Iterator[_TotalRowEvidence]:
        nothing = ColumnSums(0, (Decimal(0),) * len(self._amounts))
        above, whole = nothing, self._added(parts)
        # What stood above the last total of any kind, of each column and of each wording.
        starts: dict[object, ColumnSums] = {}
        for part, row in enumerate(self._body.suspects):
            above = above.plus(parts.get(part, nothing))
            if row.label is None:
                continue
            keys = (None, row.label.position, row.label.text)
            ranges = [above.plus(starts.get(key, nothing), -1) for key in keys]
            ranges += [above, whole, parts.get(part + 1, nothing)]
            found = _TotalRowEvidence(
                row, row.label, max(self._fit(row.cells, sums) for sums in ranges), self._is_bare(row)
            )
            if found.adds_up or found.is_bare or "sure" in row.label.strength:
                starts |= dict.fromkeys(keys, above)
            else:
                numbers = (read_either_way(row.cells[n]) for n in self._amounts)
                above = above.plus(ColumnSums(1, tuple(number.value if number else Decimal(0) for number in numbers)))
            yield found

    def _fit(self, cells: list[str], sums: ColumnSums, share: float = 0.5) -> int:
        """The number of rows in `sums`, if that share of the row's amounts equal theirs. Prices and rates will not."""
        outcomes = []
        for position, expected in zip(self._amounts, sums.amounts, strict=True):
            numbers = [
                n for n in (read_number(cells[position], "."), read_number(cells[position], ",")) if n and n.value
            ]
            # Each row may have been rounded as it was saved.
            slack = [Decimal(sums.rows).sqrt().scaleb(-n.places) / 2 if n.places else Decimal("0.5") for n in numbers]
            if numbers:
                outcomes.append(any(abs(n.value - expected) <= room for n, room in zip(numbers, slack, strict=True)))
        return sums.rows if any(outcomes) and sum(outcomes) >= share * len(outcomes) else 0

    def _is_bare(self, row: SuspectRow) -> bool:
        others = [row.cells[n] for n in self._labels if row.label is None or n != row.label.position]
        return bool(others) and sum(not cell or cell in MISSING for cell in others) * 2 >= len(others)

    def _outer_row(self, parts: dict[int, ColumnSums], end: Literal["min", "max"]) -> tuple[list[int], list[str]]:
        """The first row may be a total with no label, and the last one also a total with a label that is not known."""
        if not self._amounts or self._row_count < 3:
            return [], []
        ((number,),) = self._connection.execute(f"SELECT {end}(number) FROM {REGULAR_ROWS}").fetchall()
        ((_, cells),) = self._cells(f"number = {number}")
        others = self._added(parts).plus(self._sums("0", f"number = {number}")[0], -1)
        is_bare = len(cells) > len(self._amounts) and not any(c for n, c in enumerate(cells) if n not in self._amounts)
        where = f"row {number} ({shown(*cells)})"
        if not self._fit(cells, others, share=0.5 if is_bare else 1):
            is_odd = is_bare and end == "min" and self._common_labels
            return [], [f"Kept {where}, which has no label. It is not the sum of the other rows."] if is_odd else []
        if not is_bare:
            if end == "min" or any(map(WHOLE.fullmatch, cells)):
                return [], []
            if sum(len(re.sub(r"\D", "", cells[n]).strip("0")) for n in self._amounts) < _DIGITS_BEYOND_CHANCE:
                return [], [f"Kept {where}, though it equals the sum of the rows above it."] if others.rows > 2 else []
            self._stop_unless_told(where)
        return [number], [f"Skipped {where}, which adds up the other rows."]

    def _sums(self, group: str, condition: str = "true") -> dict[int, ColumnSums]:
        sums = "".join(f", coalesce(sum({self._readings[n].sql}), 0)" for n in self._amounts)
        found = self._connection.execute(
            f"SELECT {group} + 0, count(*){sums} FROM {REGULAR_ROWS} WHERE {condition} GROUP BY ALL"
        ).fetchall()
        return {
            key: ColumnSums(rows, tuple(Decimal(str(amount)) for amount in amounts)) for key, rows, *amounts in found
        }

    def _added(self, parts: dict[int, ColumnSums]) -> ColumnSums:
        amounts = zip(*(sums.amounts for sums in parts.values()), strict=True)
        return ColumnSums(self._row_count, tuple(sum(column, Decimal(0)) for column in amounts))


def _is_label(column: TextColumn) -> bool:
    """月份 holds labels, and 3月 amounts."""
    return column.is_named_as_a_label and not split_period(column.name)[0]


def _notes_on(totals: list[_TotalRowEvidence], has_amounts: bool) -> list[str]:
    if not totals:
        return []
    labels = shown(*dict.fromkeys(found.label.text for found in totals))
    notes = [f"Skipped {rows_named(sorted(found.row.number for found in totals))} as totals: {labels}."]
    unmatched = [found.row.number for found in totals if not found.adds_up and found.label.strength != "average"]
    if unmatched and has_amounts:
        notes.append(f"The total in {rows_named(unmatched)} is not the sum of the rows. Look for a gap or a subtotal.")
    return notes
