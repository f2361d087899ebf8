"""One sentence against one table or one set of weather days."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import combinations, pairwise

from qwen_assistant.language.periods import Period
from qwen_assistant.language.words import Span
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.amounts import Amount
from qwen_assistant.summary.check.attribution import Mention, Owner, clause_at, column_owner, lists_of, row_owner
from qwen_assistant.summary.check.dates import covers
from qwen_assistant.summary.check.grids import CLOCK, Fact, Grid
from qwen_assistant.summary.check.sentence import Sentence

# By label column, what the sentences so far were last about.
Topic = dict[int, list[Mention]]


class GridReading:
    def __init__(self, grid: Grid, sentence: Sentence, names: list[tuple[Span, int, str]], topic: Topic) -> None:
        self.grid = grid
        self.sentence = sentence
        self._topic = topic
        self.labels = self._label_mentions(names)
        self.columns = [Mention(f.span, frozenset(f.meanings)) for f in grid.column_names.find(sentence.gaps)]

    def next_topic(self) -> Topic:
        topic = dict(self._topic)
        for column, mentions in self.labels.items():
            subjects = [run for run in lists_of(mentions, self.sentence) if not run[0].is_object]
            topic[column] = subjects[-1] if subjects else topic.get(column, [])
        return topic

    def is_label(self, amount: Amount) -> bool:
        return any(m.span == amount.quantity.span for mentions in self.labels.values() for m in mentions)

    def mismatched_labels(self) -> bool:
        """Two labels side by side, such as a shop and its city, that share no row."""
        for first, second in combinations(self.labels.values(), 2):
            if len(first) == len(second) and any(
                a.targets.isdisjoint(b.targets) for a, b in zip(first, second, strict=True)
            ):
                return True
        return False

    def owners(self, span: Span) -> list[Owner]:
        """One for each label column that says whose figure it is, the surest first."""
        columns = {*self.labels, *self._topic}
        found = {c: row_owner(span, self.labels.get(c, []), self._topic.get(c, []), self.sentence) for c in columns}
        ordered = sorted(found, key=lambda column: column not in self.labels)
        return sorted(filter(None, (found[column] for column in ordered)), key=lambda owner: not owner.is_direct)

    def subject_rows(self, span: Span) -> list[frozenset[int]] | None:
        """For each thing that the words at `span` are said of, the rows that it can be."""
        owners = self.owners(span)
        if not owners:
            return None
        subjects = [mention.targets for mention in owners[0].mentions]
        for owner in owners[1:]:
            others = frozenset().union(*(mention.targets for mention in owner.mentions))
            # An earlier row's label must not narrow this one to nothing.
            subjects = [rows & others or rows for rows in subjects]
        return subjects

    def support(self, amount: Amount) -> list[Fact]:
        """The facts that bear the amount out, as it is used in this sentence."""
        span = amount.quantity.span
        clause = self.sentence.gaps[slice(*clause_at(span, self.sentence))]
        columns = column_owner(span, self.columns, self.sentence)
        facts = [f for f in self.grid.facts if columns is None or f.column is None or f.column in columns]
        subjects = self.subject_rows(span)
        is_direct = any(owner.is_direct for owner in self.owners(span)) and subjects != [self.grid.all_rows]
        # A fall of 5% may be stored as -5.
        signed = amount.quantity.value < 0 or not cues.DOWN.search(clause)
        of_rows = [
            f
            for f in facts
            if f.kind in ("cell", "share") and (amount.rounds(f) or (f.value < 0 and amount.rounds(f, signed)))
        ]
        return (
            self._of_subjects(of_rows, subjects, is_direct)
            or self._of_all_rows(amount, facts, clause, is_direct and len(subjects or ()) == 1)
            or [f for f in facts if len(f.rows) == 2 and self._compares(amount, f, subjects)]
            or self._as_bound(amount, facts, subjects, clause)
        )

    def _of_subjects(self, facts: list[Fact], subjects: list[frozenset[int]] | None, is_direct: bool) -> list[Fact]:
        if subjects is None and (not self.grid.has_labels or (len(self.grid.rows) == 1 and not self.grid.names)):
            return facts
        each = [[fact for fact in facts if fact.rows[0] in rows] for rows in subjects or ()]
        if each and all(each):
            return [fact for found in each for fact in found]
        # "Between 3 and 11°C" is said of all the rows, and needs no name.
        gaps = self.sentence.gaps
        spans_rows = cues.RANGE.search(gaps) or (cues.EXTREME.search(gaps) and not self.grid.names)
        if spans_rows and (not is_direct or len(subjects or ()) > 1):
            among = frozenset().union(*subjects) if subjects and is_direct else self.grid.all_rows
            return [fact for fact in facts if self._is_extreme(fact, among)]
        return []

    def _is_extreme(self, fact: Fact, among: frozenset[int]) -> bool:
        values = [value for row, value in self.grid.values(fact.column or 0).items() if row in among]
        return fact.kind == "cell" and bool(values) and fact.value in (min(values), max(values))

    def _of_all_rows(self, amount: Amount, facts: list[Fact], clause: str, is_of_one_row: bool) -> list[Fact]:
        before = self.sentence.gaps[: amount.quantity.span[0]]
        allowed = {
            "total": not is_of_one_row or bool(cues.TOTAL.search(clause) and re.search("占|of|out of", clause)),
            "average": bool(cues.AVERAGE.search(self.sentence.gaps)),
            "count": not is_of_one_row
            or bool(cues.OF_THE_ROWS.search(before) or re.search(r"在|\ball $|\bof $", before)),
            "length": True,
        }
        found = [
            f for f in facts if allowed.get(f.kind) and (amount.rounds(f) if f.column is not None else amount.equals(f))
        ]
        if found:
            return found
        # "The top two", "these three", "A and B are the two that": a count of rows, not a figure in one.
        listed = {
            len(run) for mentions in self.labels.values() for run in lists_of(mentions, self.sentence) if len(run) > 1
        }
        some_rows = Fact(amount.quantity.value, None, "count")
        is_few = amount.quantity.value <= len(self.grid.rows) and cues.OF_THE_ROWS.search(before)
        return [some_rows] if (is_few or amount.quantity.value in listed) and amount.equals(some_rows) else []

    def _compares(self, amount: Amount, fact: Fact, subjects: list[frozenset[int]] | None) -> bool:
        if not amount.rounds(fact, signed=False):
            return False
        span, (first, second) = amount.quantity.span, fact.rows
        direction = self.direction(span) if fact.kind != "multiple" else 0
        direction = -1 if amount.quantity.value < 0 else direction
        if direction * fact.value < 0:
            return False
        mentions = [mention for column in self.labels.values() for mention in column]
        start, end = clause_at(span, self.sentence)
        objects = [m for m in mentions if m.is_object and start <= m.span[0] < end] or [
            m for m in mentions if m.is_object
        ]
        named = frozenset().union(*(m.targets for m in mentions), *(subjects or ()))
        is_subject = subjects is None or any(first in rows for rows in subjects)
        if objects:
            nearest = min(objects, key=lambda mention: abs(mention.span[0] - span[0]))
            return second in nearest.targets and (is_subject or len(self.grid.rows) == 2)
        if len(self.grid.rows) > 2 and named.isdisjoint(fact.rows):
            return False
        if re.search("前者|后者|former|latter", self.sentence.gaps) or not direction:
            return True
        return self._is_later(first, second) if self.grid.dates and not self.grid.names else is_subject

    def _is_later(self, first: int, second: int) -> bool:
        days = {row: period.start for labels in self.grid.dates.values() for period, row in labels}
        # Months of no stated year may run from December into January.
        wraps = first == second + 1 and any(
            period.repeats for labels in self.grid.dates.values() for period, _ in labels
        )
        return first in days and second in days and (days[first] > days[second] or wraps)

    def direction(self, span: Span) -> int:
        """1 or -1 for the nearest word of rising or falling in the clause, else 0."""
        start, end = clause_at(span, self.sentence)
        gaps = self.sentence.gaps
        for mention in self.columns:
            gaps = gaps[: mention.span[0]] + " " * (mention.span[1] - mention.span[0]) + gaps[mention.span[1] :]
        words = [
            (max(span[0] - match.end(), match.start() - span[1]), sign)
            for pattern, sign in ((cues.UP, 1), (cues.DOWN, -1))
            for match in pattern.finditer(gaps, start, end)
        ]
        return min(words)[1] if words else 0

    def _as_bound(
        self, amount: Amount, facts: list[Fact], subjects: list[frozenset[int]] | None, clause: str
    ) -> list[Fact]:
        """ "Both are above 90%" """
        if not cues.EVERY.search(clause) and len(subjects or ()) < 2:
            return []
        is_named = subjects and any(self.labels.values())
        rows = frozenset().union(*subjects) if subjects and is_named else self.grid.all_rows
        cells = defaultdict(list)
        for fact in facts:
            if fact.kind == "cell" and fact.rows[0] in rows and self.grid.fields[fact.column or 0].is_measure:
                cells[fact.column].append(fact)
        # Tight enough to be about these figures: a wrong magnitude is a true bound too.
        return next(
            (
                column
                for column in cells.values()
                if all(map(amount.bounds, column)) and any(amount.is_of_the_size(fact) for fact in column)
            ),
            [],
        )

    def _label_mentions(self, names: list[tuple[Span, int, str]]) -> dict[int, list[Mention]]:
        found: dict[int, dict[Span, frozenset[int]]] = defaultdict(dict)
        for span, column, name in names:
            found[column][span] = found[column].get(span, frozenset()) | self.grid.names[column][name]
        for column, labels in self.grid.dates.items():
            for written in self._dates_and_ranges():
                if rows := frozenset(row for period, row in labels if covers(written, period)):
                    found[column][written.span] = rows
        for column, numbers in self.grid.numbers.items():
            for amount in self.sentence.amounts:
                quantity = amount.quantity
                value = quantity.value / 60 if quantity.unit == CLOCK else quantity.value
                is_figure = any(f.kind == "cell" and f.column != column and amount.equals(f) for f in self.grid.facts)
                if value in numbers and not is_figure:
                    found[column][quantity.span] = frozenset(numbers[value])
        return {column: self._joined(spans) for column, spans in found.items() if spans}

    def _dates_and_ranges(self) -> list[Period]:
        dates = list(self.sentence.dates)
        for first, last in pairwise(self.sentence.dates):
            if first in dates and re.fullmatch(
                r" ?(?:[到至~–-]|to|through) ?", self.sentence.text[first.span[1] : last.span[0]]
            ):
                whole = replace(first, end=last.end, span=(first.span[0], last.span[1]))
                if last.repeats == "month":
                    whole = replace(
                        whole, start=first.start.replace(month=1), end=last.end.replace(month=1), repeats="month"
                    )
                if first.repeats == last.repeats or last.repeats in ("month", "year"):
                    dates[dates.index(first) : dates.index(last) + 1] = [whole]
        return dates

    def _joined(self, spans: dict[Span, frozenset[int]]) -> list[Mention]:
        """ "Sunday, 5 April" and "4月5日（周日）" are one mention."""
        mentions: list[Mention] = []
        for span in sorted(spans):
            last = mentions[-1] if mentions else None
            if (
                last
                and re.fullmatch(r"[ (,]{0,2}", self.sentence.text[last.span[1] : span[0]])
                and last.targets & spans[span]
            ):
                closes = "(" in self.sentence.text[last.span[1] : span[0]] and self.sentence.text[span[1] :].startswith(
                    ")"
                )
                mentions[-1] = replace(last, span=(last.span[0], span[1] + closes), targets=last.targets & spans[span])
            else:
                is_object = cues.COMPARED_WITH.search(self.sentence.gaps[: span[0]]) is not None
                mentions.append(Mention(span, spans[span], is_object))
        return mentions
