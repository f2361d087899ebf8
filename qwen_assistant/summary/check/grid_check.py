"""Which of a grid's facts bear an amount out, as its sentence uses it."""

import re
from collections import defaultdict

from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.amounts import Amount
from qwen_assistant.summary.check.attribution import Mention, column_owner, lists_of
from qwen_assistant.summary.check.grid_reading import GridReading
from qwen_assistant.summary.check.grids import Fact


def support(amount: Amount, reading: GridReading) -> list[Fact]:
    claim = _Claim(amount, reading)
    return claim.as_cell() or claim.as_summary() or claim.as_comparison() or claim.as_bound() or claim.as_count()


class _Claim:
    def __init__(self, amount: Amount, reading: GridReading) -> None:
        self._amount = amount
        self._reading = reading
        self._grid = reading.grid
        self._span = amount.span
        self._gaps = reading.sentence.gaps
        self._before = self._gaps[: self._span[0]]
        self._clause = self._gaps[slice(*reading.sentence.clause_at(self._span))]
        self._subjects = reading.subjects(self._span)
        sizes = [len(rows) for rows in self._subjects or ()]
        self._is_of_one_row = sizes == [1] and reading.has_direct_owner(self._span)
        columns = column_owner(self._span, reading.columns, reading.sentence) or frozenset()
        # In "orders took 15 minutes", the minutes are not a number of orders.
        of_columns = [fact for fact in self._grid.facts if fact.column in columns and amount.can_measure(fact)]
        self._facts = of_columns or self._grid.facts

    def as_cell(self) -> list[Fact]:
        grid, amount = self._grid, self._amount
        # A fall of 5% may be stored as -5.
        is_fall = grid.is_table and amount.quantity.value > 0 and self._reading.direction(self._span) < 0
        facts = [f for f in self._facts if f.kind in ("cell", "share") and amount.rounds(f, not is_fall or f.value > 0)]
        if self._subjects is None and (not grid.has_labels or (len(grid.rows) == 1 and not grid.names)):
            return facts
        each = [[fact for fact in facts if fact.rows[0] in rows] for rows in self._subjects or ()]
        if each and all(each):
            return [fact for found in each for fact in found]
        if cues.THE_REST.search(self._clause) and cues.EXPLICIT_RANGE.search(self._gaps):
            named = frozenset().union(*(mention.targets for mention in self._reading.mentions))
            return [fact for fact in facts if fact.value in self._extremes(fact, grid.all_rows - named)]
        among = self._rows_spanned()
        return [fact for fact in facts if fact.kind == "cell" and fact.value in self._extremes(fact, among)]

    def _rows_spanned(self) -> frozenset[int]:
        """The rows of which the figure may be an extreme: "between 3 and 11°C" needs no name."""
        reading, grid, gaps = self._reading, self._grid, self._gaps
        if self._subjects and len(self._subjects) > 1 and cues.RANGE.search(gaps):
            return frozenset().union(*self._subjects)
        if reading.mentions_in_clause(self._span):
            return frozenset()
        # Each day has a range of its own, so after a day is named, a range is that day's.
        is_opening = all(m.span[0] > self._span[0] for m in reading.mentions) and (grid.is_table or not reading.topic)
        is_general = is_opening or cues.OVERALL.search(reading.sentence.text, 0, self._span[1] + len(self._clause))
        is_move = grid.is_table and len(grid.rows_in_time) == 2 and cues.FROM.search(self._before)
        spans_rows = (
            (cues.EXPLICIT_RANGE.search(gaps) and (is_general or grid.is_table))
            or (cues.RANGE.search(gaps) and is_general and not is_move)
            or (cues.EXTREME.search(gaps) and is_general and not grid.names and not reading.mentions)
        )
        return grid.all_rows if spans_rows else frozenset()

    def _extremes(self, fact: Fact, among: frozenset[int]) -> tuple[object, ...]:
        values = [value for row, value in self._grid.values(fact.column or 0).items() if row in among]
        return (min(values), max(values)) if values else ()

    def as_summary(self) -> list[Fact]:
        allowed = {
            "total": not self._is_of_one_row or cues.PART_OF.search(self._before),
            "average": cues.AVERAGE.search(self._gaps),
        }
        return [fact for fact in self._facts if allowed.get(fact.kind) and self._amount.rounds(fact)]

    def as_comparison(self) -> list[Fact]:
        direction = -1 if self._amount.quantity.value < 0 else self._reading.direction(self._span)
        if cues.SHARE.search(self._clause) and not direction:
            return []
        return [
            fact
            for fact in self._facts
            if len(fact.rows) == 2
            and self._amount.rounds(fact, signed=False)
            and (fact.kind == "multiple" or direction * fact.value >= 0)
            and self._compares(*fact.rows, is_directed=bool(direction))
        ]

    def _compares(self, first: int, second: int, is_directed: bool) -> bool:
        """Whether the sentence sets `first` against `second`, that way round."""
        reading, grid = self._reading, self._grid
        is_subject = self._subjects is None or any(first in rows for rows in self._subjects)
        if other := self._compared_with():
            earlier = [mention for topic in reading.topic.values() for mention in topic]
            earlier += [m for m in reading.mentions if not m.is_object and m.span[0] < other.span[0]]
            is_last_named = bool(earlier) and first in earlier[-1].targets
            return second in other.targets and (is_subject or is_last_named or len(grid.rows) == 2)
        named = frozenset().union(*(mention.targets for mention in reading.mentions), *(self._subjects or ()))
        if len(grid.rows) > 2 and named.isdisjoint((first, second)):
            return False
        if not is_directed or re.search("前者|后者|former|latter", self._gaps):
            return True
        in_time = grid.rows_in_time
        if self._is_of_one_row and is_subject and cues.COMPARATIVE.search(self._clause):
            return True
        return in_time.index(first) > in_time.index(second) if {first, second} <= set(in_time) else is_subject

    def _compared_with(self) -> Mention | None:
        def between(mention: Mention) -> str:
            return self._gaps[min(mention.span[1], self._span[1]) : max(mention.span[0], self._span[0])]

        in_clause = self._reading.mentions_in_clause(self._span)
        # A new subject starts a new comparison.
        start = min((m.span for m in in_clause if not m.is_object and m.span < self._span), default=(0, 0))
        objects = [m for m in self._reading.mentions if m.is_object and m.span > start]
        objects = [mention for mention in objects if not cues.PART_BREAK.search(between(mention))]
        nearby = [mention for mention in objects if mention in in_clause]
        return min(nearby or objects, key=lambda mention: len(between(mention)), default=None)

    def as_bound(self) -> list[Fact]:
        """As in "both are above 90%", and "two are above 75%: A and B"."""
        mentions = self._reading.mentions
        introduced = [m.targets for m in mentions if ":" in self._gaps[self._span[1] : m.span[0]]]
        subjects = introduced if len(introduced) > 1 else self._subjects or []
        if len(subjects) < 2 and not cues.EVERY.search(self._clause):
            return []
        rows = frozenset().union(*subjects) if subjects and mentions else self._grid.all_rows
        columns = defaultdict(list)
        for fact in self._facts:
            if fact.kind == "cell" and fact.rows[0] in rows and fact.column in self._grid.measures:
                columns[fact.column].append(fact)
        # It must be near one of them too: a wrong magnitude can be a true bound.
        fitting = (c for c in columns.values() if all(map(self._amount.bounds, c)))
        return next((cells for cells in fitting if any(map(self._amount.is_of_the_size, cells))), [])

    def as_count(self) -> list[Fact]:
        """A number of rows or of days, not a figure in a row."""
        reading, grid, quantity = self._reading, self._grid, self._amount.quantity
        of_the_rows = cues.OF_THE_ROWS.search(self._before)
        follows_name = self._is_of_one_row and any(m.span < self._span for m in reading.mentions_in_clause(self._span))
        counts_rows = not follows_name or of_the_rows or cues.AMONG.search(self._before)
        kinds = ("length", "count") if counts_rows else ("length",)
        if found := [fact for fact in grid.facts if fact.kind in kinds and self._amount.equals(fact)]:
            return found
        # "The top two", "three months in a row", "A and B are the two that", "on two measures".
        listed = {len(run) for mentions in reading.labels.values() for run in lists_of(mentions, reading.sentence)}
        possible = listed - {1}
        if of_the_rows or (grid.dates and cues.STREAK.search(self._clause)):
            possible.update(range(1, len(grid.rows) + 1))
        if quantity.in_words and grid.has_only_large_figures:
            possible.update(range(1, max(len(grid.rows), len(grid.fields))))
        is_a_count = quantity.value in possible and self._amount.equals(Fact(quantity.value, None, "count"))
        return [Fact(quantity.value, None, "length")] if is_a_count else []
