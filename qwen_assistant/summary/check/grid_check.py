"""One sentence against one table or one set of weather days."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import combinations, pairwise

from qwen_assistant.language.words import Span, blank
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.amounts import Amount
from qwen_assistant.summary.check.attribution import (
    Mention,
    Owner,
    clause_at,
    column_owner,
    figure_list,
    lists_of,
    row_owner,
)
from qwen_assistant.summary.check.grids import Fact, Grid
from qwen_assistant.summary.check.labels import Topic, label_mentions
from qwen_assistant.summary.check.sentence import Sentence


class GridReading:
    def __init__(self, grid: Grid, sentence: Sentence, names: list[tuple[Span, int, str]], topic: Topic) -> None:
        self.grid = grid
        self.sentence = sentence
        self._topic = topic
        self.labels = label_mentions(grid, sentence, names, topic)
        self.mentions = [mention for mentions in self.labels.values() for mention in mentions]
        self.columns = [Mention(f.span, frozenset(f.meanings)) for f in grid.column_names.find(sentence.gaps)]
        # A column called "highest bid" claims no rank and no rise.
        self.wording = blank(sentence.gaps, (mention.span for mention in self.columns))

    def next_topic(self) -> Topic:
        topic = dict(self._topic)
        for column, mentions in self.labels.items():
            subjects = [run for run in lists_of(mentions, self.sentence) if not run[0].is_object]
            topic[column] = subjects[-1] if subjects else topic.get(column, [])
        return topic

    def is_label(self, amount: Amount) -> bool:
        return any(m.span == amount.quantity.span for m in self.mentions)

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
        figures = figure_list(span, self.sentence)
        if not self.labels and len(figures) == len(self.grid.rows) > 1 and cues.RESPECTIVELY.search(self.sentence.gaps):
            if not any(owner.is_direct for owner in owners):
                return [frozenset([figures.index(span)])]
        if not owners:
            return None
        subjects = [mention.targets for mention in owners[0].mentions]
        for owner in owners[1:]:
            others = frozenset().union(*(mention.targets for mention in owner.mentions))
            # An earlier row's label must not narrow this one to nothing.
            subjects = [rows & others or rows for rows in subjects]
        return subjects

    def _rows_in_time(self, span: Span) -> list[frozenset[int]] | None:
        """The rows of a figure with no name beside it: "from 100 to 120", "up from 100", "then fell to 90"."""
        gaps, in_time = self.sentence.gaps, self.grid.rows_in_time
        if not self.grid.is_table or any(0 <= mention.span[0] - span[1] <= 14 for mention in self.mentions):
            return None
        spans = [amount.quantity.span for amount in self.sentence.amounts]
        for first, second in pairwise(spans):
            link = gaps[first[1] : second[0]]
            is_move = cues.FROM_TO.fullmatch(link) and (cues.FROM.search(gaps[: first[0]]) or "→" in link)
            if span in (first, second) and is_move and len(in_time) == 2 and not cues.EXPLICIT_RANGE.search(gaps):
                return [frozenset([in_time[span == second]])]
        subject = next(iter(self.subject_rows(span) or ()), frozenset())
        is_paired = len(figure_list(span, self.sentence)) == len(self.mentions) > 1
        if len(subject) == 1 and not is_paired and cues.OF_ANOTHER_ROW.search(gaps[: span[0]]):
            return [self.grid.all_rows - subject or subject]
        start, end = clause_at(span, self.sentence)
        is_unnamed = not any(start <= mention.span[0] < end for mention in self.mentions)
        if len(subject) == 1 and subject <= set(in_time) and is_unnamed and cues.THEN.search(gaps[start : span[0]]):
            return [frozenset(in_time[in_time.index(min(subject)) :])]
        return None

    def support(self, amount: Amount) -> list[Fact]:
        """The facts that bear the amount out, as it is used in this sentence."""
        span = amount.quantity.span
        clause = self.sentence.gaps[slice(*clause_at(span, self.sentence))]
        columns = column_owner(span, self.columns, self.sentence)
        # In "orders took 15 minutes", the minutes are not a number of orders.
        if columns and not any(f.column in columns and amount.can_measure(f) for f in self.grid.facts):
            columns = None
        facts = [f for f in self.grid.facts if columns is None or f.column is None or f.column in columns]
        subjects = self._rows_in_time(span) or self.subject_rows(span)
        is_direct = any(owner.is_direct for owner in self.owners(span))
        is_of_one_row = is_direct and subjects is not None and len(subjects) == 1 and len(subjects[0]) == 1
        # A fall of 5% may be stored as -5.
        signed = amount.quantity.value < 0 or not self.grid.is_table or self.direction(span) >= 0
        of_rows = [f for f in facts if f.kind in ("cell", "share") and amount.rounds(f, signed or f.value >= 0)]
        return (
            self._of_subjects(of_rows, subjects, span)
            or self._of_all_rows(amount, facts, clause, is_of_one_row)
            or [f for f in facts if len(f.rows) == 2 and self._compares(amount, f, subjects)]
            or self._as_bound(amount, facts, subjects, clause)
            or self._as_count(amount, clause, is_of_one_row)
        )

    def _of_subjects(self, facts: list[Fact], subjects: list[frozenset[int]] | None, span: Span) -> list[Fact]:
        if subjects is None and (not self.grid.has_labels or (len(self.grid.rows) == 1 and not self.grid.names)):
            return facts
        each = [[fact for fact in facts if fact.rows[0] in rows] for rows in subjects or ()]
        if each and all(each):
            return [fact for found in each for fact in found]
        # "Between 3 and 11°C" is said of all the rows, and needs no name.
        gaps = self.sentence.gaps
        is_general = subjects is None or cues.OVERALL.search(gaps)
        if len(subjects or ()) > 1 and cues.RANGE.search(gaps):
            return [fact for fact in facts if self._is_extreme(fact, frozenset().union(*subjects or ()))]
        start, end = clause_at(span, self.sentence)
        is_unnamed = not any(start <= mention.span[0] < end for mention in self.mentions)
        if self.grid.is_table and is_unnamed and cues.EXPLICIT_RANGE.search(gaps[start:]):
            return [fact for fact in facts if self._is_extreme(fact, self.grid.all_rows)]
        if len(self.grid.rows_in_time) == 2 and cues.FROM.search(gaps[: span[0]]) and self.grid.is_table:
            return []
        if not self.labels and (
            (cues.RANGE.search(gaps) and (is_general or self.grid.is_table))
            or (cues.EXTREME.search(gaps) and is_general and not self.grid.names)
        ):
            return [fact for fact in facts if self._is_extreme(fact, self.grid.all_rows)]
        return []

    def _is_extreme(self, fact: Fact, among: frozenset[int]) -> bool:
        values = [value for row, value in self.grid.values(fact.column or 0).items() if row in among]
        return fact.kind == "cell" and bool(values) and fact.value in (min(values), max(values))

    def _of_all_rows(self, amount: Amount, facts: list[Fact], clause: str, is_of_one_row: bool) -> list[Fact]:
        allowed = {
            "total": not is_of_one_row or (cues.TOTAL.search(clause) and re.search("占|of", clause)),
            "average": cues.AVERAGE.search(self.sentence.gaps),
        }
        return [fact for fact in facts if allowed.get(fact.kind) and amount.rounds(fact)]

    def _as_count(self, amount: Amount, clause: str, is_of_one_row: bool) -> list[Fact]:
        """A number of rows or of days, not a figure in a row."""
        start, value = amount.quantity.span[0], amount.quantity.value
        before = self.sentence.gaps[:start]
        of_the_rows = cues.OF_THE_ROWS.search(before)
        clause_start = clause_at(amount.quantity.span, self.sentence)[0]
        follows_name = is_of_one_row and any(clause_start <= m.span[0] < start for m in self.mentions)
        kinds = ("length", "count") if not follows_name or of_the_rows or cues.AMONG.search(before) else ("length",)
        if found := [fact for fact in self.grid.facts if fact.kind in kinds and amount.equals(fact)]:
            return found
        # "The top two", "three months in a row", "A and B are the two that".
        listed = {len(run) for mentions in self.labels.values() for run in lists_of(mentions, self.sentence)} - {1}
        is_few = value <= len(self.grid.rows) and (of_the_rows or (self.grid.dates and cues.STREAK.search(clause)))
        # "Both measures", "the two best months": in words, and beside figures of another size altogether.
        if amount.quantity.in_words and self.grid.has_only_large_figures:
            is_few = is_few or value <= max(len(self.grid.rows) - 1, len(self.grid.fields) - 1)
        some_rows = Fact(value, None, "count")
        return [replace(some_rows, kind="length")] if (is_few or value in listed) and amount.equals(some_rows) else []

    def _compares(self, amount: Amount, fact: Fact, subjects: list[frozenset[int]] | None) -> bool:
        if not amount.rounds(fact, signed=False):
            return False
        span, (first, second) = amount.quantity.span, fact.rows
        direction = self.direction(span) if fact.kind != "multiple" else 0
        direction = -1 if amount.quantity.value < 0 else direction
        if direction * fact.value < 0:
            return False
        mentions = self.mentions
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
        in_time = self.grid.rows_in_time
        return in_time.index(first) > in_time.index(second) if {first, second} <= set(in_time) else is_subject

    def direction(self, span: Span) -> int:
        """1 or -1 for the nearest word of rising or falling in the clause, else 0."""
        start, end = clause_at(span, self.sentence)
        words = [
            (max(span[0] - match.end(), match.start() - span[1]), sign)
            for pattern, sign in ((cues.UP, 1), (cues.DOWN, -1))
            for match in pattern.finditer(self.wording, start, end)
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
