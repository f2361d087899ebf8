"""Matches a number in a sentence to a grid's facts, less those that the words around it contradict."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise, permutations

from qwen_assistant.language.units import unit_named
from qwen_assistant.language.words import Span, has_han
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.amounts import WrittenAmount
from qwen_assistant.summary.check.attribution import (
    FigureSubject,
    LabelMention,
    column_owner,
    figure_list,
    lists_of,
    owner_of,
)
from qwen_assistant.summary.check.sentence_references import SentenceReferences
from qwen_assistant.summary.figures.arithmetic import comparisons, sums
from qwen_assistant.summary.figures.facts import TOTAL, NumericFact, Place

_MAX_COMPARED = 6
_FEW_ROWS = 12
_TWO_DAYS = re.compile(r"\d.*(?:[至到–-]|to).*\d")
_GAP = re.compile(r"([\d.]+) - ([\d.]+)")


class FigureClaim:
    """One number of a sentence, with what the sentence says of it: its row, column, period and direction."""

    def __init__(self, amount: WrittenAmount, reading: SentenceReferences, is_marked: bool) -> None:
        self._is_marked = is_marked
        self._amount, self._span = amount, amount.span
        self.reading, self._grid = reading, reading.grid
        self._gaps = reading.sentence.gaps
        self._before = self._gaps[: self._span[0]]
        self._clause = self._gaps[slice(*reading.sentence.clause_at(self._span))]
        self._direction = amount.sign or reading.direction(self._span)
        # In "March rose from 50" and "then fell to 40", the figure need not be of the period that was named last.
        is_undated = not reading.in_clause([*reading.mentions, *reading.periods], self._span)
        moves_on = self._direction and is_undated and cues.MOVES_TO.search(self._before)
        self._is_timeless = bool(moves_on or cues.OF_ANOTHER_TIME.search(self._before) or self._opens_a_move())
        self._owners = reading.owners(self._span, self._is_timeless)
        # A mark says whose figure it is better than a guess at what "it" stands for.
        self._carried = [] if is_marked else reading.carried
        self._owners = [own for own in self._owners if not is_marked or own.is_direct or self._awaits_a_figure(own)]
        self._subjects = reading.subjects(self._span, self._owners)
        self._is_direct = any(owner.is_direct for owner in self._owners)
        self._is_attached = any(owner.is_attached for owner in self._owners)
        self._is_of_one_row = self._is_direct and [len(rows) for rows in self._subjects] == [1]
        self._named = frozenset().union(*(mention.targets for mention in reading.mentions), *self._subjects)

    def by_value(self) -> list[NumericFact]:
        """The facts that an unmarked number can be, found by its value. Empty if none fits the sentence."""
        computed = (fact for fact in self._computed() if self._is_announced(fact))
        for facts in (self._grid.facts, computed, self._bounded(), self._counted()):
            if found := [fact for fact in facts if self._can_be(fact) and self._fits(fact)]:
                return found
        return []

    def by_mark(self, fact: NumericFact) -> list[NumericFact]:
        """The marked fact if it fits the sentence, else nothing. A plain difference or ratio is checked as one."""
        if fact.kind == "computed" and len(fact.places) == 2:
            usual = [own for pair in permutations(fact.places) for own in comparisons(self._grid, *pair)]
            if same := [own for own in usual if own.kind != "computed" and self._amount.rounds(own, signed=False)]:
                return [fact for own in same if self._fits(own)]
        if len(fact.places) == 1 and self._goes_the_other_way(fact):
            return []
        is_a_bound = fact.kind == "cell" and any(fact.places[0] in own.places for own in self._bounded())
        return [fact] * (is_a_bound or self._fits(fact))

    def _goes_the_other_way(self, fact: NumericFact) -> bool:
        """For a mark that sets one cell against a target, or drops the sign of a fall."""
        cell = self._grid.numbers_at.get(fact.places[0])
        if cell is None:
            return False
        if gap := _GAP.fullmatch(fact.expression):
            target = Decimal(gap[1]) + Decimal(gap[2]) - cell.value
            return self.reading.misdirects(self._span, cell.value - target)
        is_a_fall = cell.value == -fact.value < 0 and self._grid.is_a_rise(fact.places[0][1])
        return is_a_fall and self._is_told_as_a_rise()

    def is_a_false_bound(self) -> bool:
        """Whether a number from the question is used as a false bound: "over 500" where no figure meant is."""
        alike, has_figures = self._alike(), len(self.reading.sentence.amounts) > 1
        named = [fact for fact in alike if has_figures and fact.places[0][0] in self._named]
        totals = [own[0] for own in self.reading.stated.values() if own[0].kind == "total"]
        meant = named or alike or list(filter(self._amount.is_of_the_size, totals))
        return bool(meant) and not any(map(self._amount.bounds, meant))

    def passes_as_a_cell(self) -> bool:
        """Whether a number from the question is presented as a row's figure, with no true one beside it."""
        is_given = self._is_of_one_row or (len(self._grid.rows) == 1 and self._amount.quantity.value > 10)
        is_its_own = self._is_attached and self._is_of_one_row and not self._amount.hedge
        return bool(is_given and self._alike()) and (is_its_own or len(self.reading.sentence.amounts) == 1)

    def _alike(self) -> list[NumericFact]:
        cells = (fact for fact in self._grid.facts if fact.kind == "cell" and not cues.DENIAL.search(self._gaps))
        return list(filter(self._amount.is_of_the_size, cells))

    def _next(self) -> Span:
        """The last figure of its list: in "5 yuan and 2 orders fewer", the word is for both."""
        return figure_list(self._span, self.reading.sentence)[-1]

    def _opens_a_move(self) -> bool:
        link = self._gaps[self._span[1] :].partition("█")[0]
        return bool(cues.FROM.search(self._before) and cues.FROM_TO.fullmatch(link))

    def _is_announced(self, fact: NumericFact) -> bool:
        """Whether a cue word says that the number is computed.

        One that could pass for a cell needs such a word, since some sum of cells is near any number.
        """
        if not any(self._amount.can_measure(cell) for cell in self._grid.facts if cell.kind == "cell"):
            return True
        if fact.kind == "difference" and self._is_attached and not self._amount.sign:
            return bool(cues.MORE_OR_LESS_AFTER.match(self._gaps, self._span[1]))
        if fact.kind in ("difference", "change"):
            is_one_more = self._before.rstrip().endswith(("or", "即", "或"))
            return bool(
                self._direction or is_one_more or cues.GAP.search(self._clause) or self.reading.direction(self._next())
            )
        if "+" in fact.expression:
            return bool(
                cues.TOGETHER.search(self._gaps) or cues.THE_REST.search(self._clause) or not self._is_of_one_row
            )
        return (
            any(cue.search(self._clause) for cue in (cues.SHARE, cues.AVERAGE))
            or self._before.endswith("(")
            or self._amount.quantity.unit == unit_named("倍")
        )

    def _can_be(self, fact: NumericFact) -> bool:
        amount = self._amount
        if fact.kind in ("share", "change", "ratio") and amount.quantity.unit is None:
            return fact.kind == "ratio" and self._gaps.startswith(" times", self._span[1]) and amount.rounds(fact)
        return amount.rounds(fact, signed=False) or (fact.kind == "cell" and len(fact.places) > 1)

    def _fits(self, fact: NumericFact) -> bool:
        if fact.kind in ("count", "length"):
            unit = self._amount.quantity.unit
            is_of_rows = (
                cues.OF_THE_ROWS.search(self._before)
                or cues.AMONG.search(self._before)
                or not (self._follows_a_name() or (self._is_attached and (self._is_of_one_row or not unit)))
            )
            if self._is_direct and re.search("各|each", self._clause) and not self._is_marked:
                return False
            return self._amount.equals(fact) and bool(self._is_marked or is_of_rows or fact.kind == "length")
        if fact.kind in ("difference", "change", "ratio"):
            return self._fits_comparison(fact)
        if not self._has_its_sign(fact):
            return False
        if fact.kind == "cell":
            if cues.UP_FROM.search(self._before) and self._grid.is_latest(fact.places[0]):
                return False
            is_one = len(fact.places) == 1
            return not is_one or (self._is_of_its_column(fact) and self._is_of_its_row(fact))
        rows = {row for row, _ in fact.places} - {TOTAL}
        if not rows:
            is_called = fact.kind != "average" or self._is_marked or cues.AVERAGE.search(self._gaps)
            is_apart = not self._is_of_one_row or self._is_marked or cues.PART_OF.search(self._before)
            return (
                bool(is_called and is_apart)
                and not self._is_of_fewer_days(self._grid.all_rows)
                and self._is_of_its_column(fact)
            )
        if len({column for _, column in fact.places}) == 1 and not self._is_of_its_column(fact):
            return False
        if re.fullmatch(r"[\d. +]+", fact.expression) and self._is_of_fewer_days(frozenset(rows)):
            return False
        is_of_others = len(rows) > 1 and cues.THE_REST.search(self._clause)
        is_named = self._is_direct or (self._is_marked and len(rows) == 1 and len(fact.places) == 2)
        return bool(is_of_others) or not is_named or all(rows & own for own in self._subjects)

    def _is_of_fewer_days(self, rows: frozenset[int]) -> bool:
        """Whether the total of `rows` is presented as that of a shorter period."""
        reading, sentence = self.reading, self.reading.sentence
        if any(mention.targets >= rows for column in self._grid.dates for mention in reading.labels.get(column, ())):
            return False
        for column in self._grid.dates if not cues.PART_OF.search(self._before) else ():
            for run in lists_of(reading.labels.get(column, []), sentence):
                named = frozenset().union(*(mention.targets for mention in run))
                gap = sentence.between(*sorted(((run[0].span[0], run[-1].span[1]), self._span)))
                is_apart = cues.APART.search(gap) or any(
                    min(run[0].span, self._span) < own < max(run[0].span, self._span) for own in sentence.figures
                )
                is_a_range = len(run) == 1 and _TWO_DAYS.search(sentence.text, *run[0].span)
                is_nearly_all = is_a_range and len(named & rows) >= 0.85 * len(rows)
                is_spelt_out = sentence.gaps.startswith("(█", run[-1].span[1])
                if len(named) > 1 and not (named >= rows or is_spelt_out) and (is_nearly_all or not is_apart):
                    return True
        return False

    def _follows_a_name(self) -> bool:
        return self._is_of_one_row and any(
            m.span < self._span for m in self.reading.in_clause(self.reading.mentions, self._span)
        )

    def _is_told_as_a_rise(self) -> bool:
        return self._direction > 0 and not cues.OF_A_FALL.search(self._clause)

    def _has_its_sign(self, fact: NumericFact) -> bool:
        """A fall of 5% may be stored as -5, but not as 5."""
        if fact.value < 0 <= self._amount.quantity.value:
            is_a_gap = not self._direction and cues.GAP.search(self._clause)
            # As in "it fell the most, by 5%", and "A fell 5%, B 4%".
            falls = [match.end() for match in cues.OF_A_FALL.finditer(self._before)]
            follows_a_fall = not self._direction and falls and not cues.ROSE.search(self._before, falls[-1])
            return self._grid.is_table and bool(self._direction < 0 or is_a_gap or follows_a_fall)
        if self._amount.quantity.value < 0:
            return fact.value < 0
        is_above_zero = fact.kind == "cell" and fact.value > 0
        if is_above_zero and self._grid.is_a_fall(fact.places[0][1]):
            return not self._is_told_as_a_rise()
        is_a_rise = is_above_zero and self._grid.is_a_rise(fact.places[0][1])
        return not (is_a_rise and self._direction < 0 and not cues.LOWEST.search(self._clause))

    def _is_of_its_column(self, fact: NumericFact) -> bool:
        grid, reading, (row, column) = self._grid, self.reading, fact.places[0]
        if grid.is_a_change(column):
            return True
        when = owner_of(self._span, reading.periods, [], reading.sentence)
        if when and column in grid.columns_in_time and (when.is_attached or not self._is_timeless):
            others = [(row, other) for other in when.targets]
            is_beside = self._is_marked and self._is_beside(column, reading.periods)
            if column not in when.targets and not is_beside and not self._has_been_given(others, when.mentions):
                return False
        named = column_owner(self._span, reading.columns, reading.sentence)
        if named is None or column in named.targets:
            return True
        # In "orders took 15 minutes", the minutes are not a number of orders.
        rivals = [own for other in named.targets if (own := grid.numbers_at.get((row, other)))]
        is_alike = any(
            (fact.kind != "cell" or self._amount.can_measure(own)) and own.hint.lower() not in fact.hint.lower()
            for own in rivals
        )
        return not is_alike or self._has_been_given([own.places[0] for own in rivals], (named,))

    def _is_of_its_row(self, fact: NumericFact) -> bool:
        grid, (row, column) = self._grid, fact.places[0]
        values = grid.values(column)
        if self._is_marked and len(values) > len(set(values.values())) == 1:
            return True
        if self._has_another_rows_label(row):
            return False
        held = [
            any(self._amount.rounds(replace(fact, value=values[r]), False) for r in rows & set(values))
            for rows in self._subjects
        ]
        if any(row in rows for rows in self._subjects):
            # "A and B both had 5" is said of each; "A, B and C, the last with 5" is not.
            if all(held) or (cues.EVERY.search(self._clause) and not cues.EXPLICIT_RANGE.search(self._gaps)):
                return all(held)
            if self._is_marked or cues.UNNAMED.search(self._clause):
                return True
        if (
            self._is_marked
            and self.reading.labels
            and all(self._is_beside(row, own) for own in self.reading.labels.values())
        ):
            return True
        is_a_range = cues.EXPLICIT_RANGE.search(self._gaps) or cues.RANGE.search(self._clause)
        if (
            is_a_range
            and not (self._is_attached or self._follows_a_name())
            and (grid.is_table or not self._subjects or self._is_of_all())
        ):
            given = {own for own, _ in self.reading.earlier}
            groups = [grid.all_rows, grid.all_rows - self._named, grid.all_rows - given, *self._subjects]
            groups.append(frozenset().union(*self._subjects))
            ends = [end(values[r] for r in own) for rows in groups if (own := rows & set(values)) for end in (min, max)]
            if fact.value in ends or not (self._subjects or self._is_marked or self._is_timeless):
                return fact.value in ends
        if not self._is_marked and self._is_of_another_name(row):
            return False
        if not self._subjects or (not self._is_direct and self._is_of_all()):
            # Among many rows, some cell is near any number.
            is_an_end = fact.value in (min(values.values()), max(values.values()))
            is_converted = fact.unit and self._amount.quantity.unit not in (None, fact.unit) and self._grid.names
            is_plain = (is_an_end or len(values) <= _FEW_ROWS) and not is_converted
            return self._is_marked or is_plain or self._amount.equals(fact)
        places = [(own, column) for rows in self._subjects for own in rows]
        return self._has_been_given(places, tuple(m for owner in self._owners for m in owner.mentions))

    def _awaits_a_figure(self, owner: FigureSubject) -> bool:
        """Whether it is named in this sentence, which has given it no figure yet."""
        given = {row for facts in self.reading.stated.values() for row, _ in facts[0].places}
        return owner.mentions[-1] not in self.reading.carried and owner.targets.isdisjoint(given)

    def _has_another_rows_label(self, row: int) -> bool:
        """Between a record's own key and its figure, each label must be that record's."""
        since = max((span for span in self.reading.sentence.figures if span < self._span), default=(0, 0))
        labels = {c: [m for m in own if since < m.span < self._span] for c, own in self.reading.labels.items()}
        keys = [own[-1].span for own in labels.values() if own and own[-1].targets == {row}]
        others = (m for own in labels.values() for m in own if keys and m.span > min(keys) and not m.is_object)
        return any(row not in mention.targets for mention in others)

    def _is_beside(self, own: int, mentions: list[LabelMention]) -> bool:
        """Whether its row or column is the last named, or the next in its clause. Swapped figures cannot both be."""
        mentions = [mention for mention in mentions if len(mention.targets) < len(self._grid.rows)] or mentions
        before = [mention for mention in mentions if mention.span < self._span]
        after = [m for m in self.reading.in_clause(mentions, self._span) if m.span > self._span and not m.is_object]
        if self._is_attached and after and not re.search("[█,]", self._gaps[self._span[1] : after[0].span[0]]):
            before = []
        return any(own in mention.targets for mention in (*before[-1:], *after[:1]))

    def _is_of_another_name(self, row: int) -> bool:
        """Whether the figure is given with neither its row's name nor a phrase such as "the next".

        A name in the other language may be a translation, so it gets the benefit of the doubt.
        """
        reading = self.reading
        columns = {column: names for column, names in self._grid.names.items() if len(names) > 1}
        if cues.UNNAMED.search(self._clause):
            return False
        if mentioned := [reading.labels[column] for column in columns if column in reading.labels]:
            return not all(any(row in mention.targets for mention in own) for own in mentioned)
        is_chinese = has_han(reading.sentence.text)
        return row not in self._named and any(
            {has_han(name) for name in own} == {is_chinese} for own in columns.values()
        )

    def _is_of_all(self) -> bool:
        return cues.OVERALL.search(self.reading.sentence.text, 0, self._span[1] + len(self._clause)) is not None

    def _has_been_given(self, places: list[Place], mentions: tuple[LabelMention, ...]) -> bool:
        """Whether what was named has had its own figure. In "A had 60, the next 50", the 50 is not said of A."""
        since = max((m.span[0] for m in mentions if m not in self.reading.carried), default=-1)
        facts = (f for span, own in self.reading.stated.items() if since < 0 or span[0] > since for f in own)
        given = {fact.places[0] for fact in facts if fact.kind == "cell"} | (
            self.reading.earlier if since < 0 else set()
        )
        return not given.isdisjoint(places)

    def _fits_comparison(self, fact: NumericFact) -> bool:
        grid, reading, ((row, column), (other_row, other_column)) = self._grid, self.reading, fact.places
        direction = 0 if fact.kind == "ratio" else self._direction
        if direction * fact.value < 0 or (cues.SHARE.search(self._clause) and not direction and fact.kind == "change"):
            return False
        is_directed = bool(direction) or (fact.kind == "ratio" and not self._is_marked)
        if row != other_row:
            if column == other_column and not self._is_of_its_column(fact):
                return False
            return column != other_column or self._compares(
                row, other_row, reading.mentions, self._carried, grid.rows_in_time, is_directed
            )
        is_named_here = any(owner.mentions[0] not in reading.carried for owner in self._owners)
        if (
            is_named_here
            and not (any if self._is_marked else all)(row in rows for rows in self._subjects)
            and not (row == TOTAL and not self._is_of_one_row)
        ):
            return False
        is_in_time = {column, other_column} <= set(grid.columns_in_time)
        columns = [m for m in reading.columns if len(m.targets) == 1 and not grid.is_a_change(*m.targets)]
        mentions = reading.periods if is_in_time else columns
        return self._compares(column, other_column, mentions, [], grid.columns_in_time, is_directed)

    def _compares(
        self,
        first: int,
        second: int,
        mentions: list[LabelMention],
        topic: list[LabelMention],
        in_time: list[int],
        is_directed: bool,
    ) -> bool:
        """Whether the sentence can be setting `first` against `second`, that way round. They are rows, or columns."""
        here, start = self.reading.in_clause(mentions, self._span), self._span[0]
        subjects = [m for m in mentions if not m.is_object and (m.span[0] < start or m in here)]
        # A new subject starts a new comparison.
        since = min((m.span for m in here if not m.is_object and m.span[0] < start), default=(0, 0))
        objects = [
            m for m in mentions if m.is_object and m.span > since and (m in here or m.span[0] < start or not here)
        ]
        if other := min(objects, key=lambda m: (m not in here, abs(m.span[0] - start)), default=None):
            named = [m for m in subjects if m.span < other.span or m in here] or topic
            is_subject = not named or any(
                first in m.targets for m in (named if other.span < named[-1].span else named[-2:])
            )
            return second in other.targets and (is_subject or len(self._grid.rows) == 2)
        if here and all(m.targets.isdisjoint((first, second)) for m in here):
            return False
        if not is_directed or cues.FORMER_OR_LATTER.search(self._gaps):
            return True
        own = [m for m in here if m.span[0] < start and not m.is_object]
        is_comparative = len(own) == 1 and cues.COMPARATIVE.search(self._clause)
        if first in in_time and second in in_time and not is_comparative:
            return in_time.index(first) > in_time.index(second)
        named = own or subjects or topic
        return not named or any(first in m.targets for m in named) or not any(second in m.targets for m in named)

    def _computed(self) -> Iterator[NumericFact]:
        """Yields the differences, ratios, sums and shares of the rows that the sentence speaks of."""
        grid = self._grid
        topic = {row for mention in self.reading.carried for row in mention.targets}
        rows = sorted(grid.all_rows if len(grid.rows) <= 2 else self._named | topic)[:_MAX_COMPARED]
        # Which column is the earlier is then unknown, and only the stored change tells the direction.
        has_its_own_change = not grid.columns_in_time and any(map(grid.is_a_rise, grid.measures))
        for row in [*rows, *[TOTAL] * (not self._is_direct)]:
            for first, second in permutations(grid.measures[:_MAX_COMPARED], 2):
                are_alike = grid.is_table or grid.fields[first].unit == grid.fields[second].unit
                if are_alike and not (grid.is_a_change(first) or grid.is_a_change(second)):
                    found = comparisons(grid, (row, first), (row, second))
                    yield from (fact for fact in found if fact.kind != "change" or not has_its_own_change)
        series = grid.rows_in_time or sorted(grid.all_rows)[: None if rows else 2]
        neighbours = {pair for pair in pairwise(series) if set(pair) & set(rows)} | {(series[0], series[-1])}
        pairs = {*permutations(rows, 2), *neighbours, *(pair[::-1] for pair in neighbours)}
        groups = [own.targets for owner in self._owners for own in owner.mentions] + self._subjects
        groups += [mention.targets for mention in self.reading.mentions if len(mention.targets) == 1]
        groups += [
            frozenset(fact.places[0][:1])
            for facts in self.reading.stated.values()
            for fact in facts
            if fact.kind == "cell"
        ]
        if cues.TOGETHER.search(self._gaps):
            groups += [self._named, frozenset().union(*self._subjects), *(frozenset(range(n)) for n in (2, 3, 5))]
        groups += [grid.all_rows - self._named] * bool(cues.THE_REST.search(self._clause))
        for column in grid.measures[:_MAX_COMPARED]:
            for first, second in sorted(pairs):
                yield from comparisons(grid, (first, column), (second, column))
            for group in groups:
                yield from sums(grid, group, column)

    def _bounded(self) -> Iterator[NumericFact]:
        """Yields the cells that a bound covers, as in "both are above 90%".

        The bound must also be near one of them, since a number of the wrong magnitude can be a true bound.
        """
        amount, mentions = self._amount, self.reading.mentions
        introduced = [m.targets for m in mentions if ":" in self._gaps[self._span[1] : m.span[0]]]
        subjects = introduced if len(introduced) > 1 else self._subjects
        if len(subjects) < 2 and not cues.EVERY.search(self._clause):
            return
        rows = frozenset().union(*subjects) if subjects and mentions else self._grid.all_rows
        if len(rows) == 1 and cues.SINCE.search(self._before):
            rows = frozenset(row for row in self._grid.all_rows if row >= min(rows))
        for column in self._grid.measures:
            cells = [fact for row in sorted(rows) if (fact := self._grid.numbers_at.get((row, column)))]
            if len(cells) > 1 and all(map(amount.bounds, cells)) and any(map(amount.is_of_the_size, cells)):
                yield replace(cells[0], places=tuple(fact.places[0] for fact in cells))

    def _counted(self) -> Iterator[NumericFact]:
        """Numbers of rows that are no figure in a row: "the top two", "three months running", "4 wet days"."""
        grid, reading, quantity = self._grid, self.reading, self._amount.quantity
        groups = [
            sorted(frozenset().union(*(m.targets for m in run)))
            for own in reading.labels.values()
            for run in lists_of(own, reading.sentence)
        ]
        for column in grid.measures:
            values = grid.values(column).items()
            groups += [[row for row, value in values if value.compare(0) == sign] for sign in (-1, 0, 1)]
        for rows in groups:
            if len(rows) > 1 or (rows and quantity.in_words):
                yield NumericFact(Decimal(len(rows)), None, "count", tuple((row, 0) for row in rows))
        counted = reading.sentence.text[self._span[1] - 1 : self._span[1] + 4]
        for column, names in grid.names.items():
            # In Chinese, what is counted shares a character with its column: 3家店.
            if not has_han(counted) or set(counted) & set(grid.fields[column].name + "".join(names)):
                yield NumericFact(
                    Decimal(len(names)), None, "count", tuple((min(rows), column) for rows in names.values())
                )
        is_a_selection = cues.OF_THE_ROWS.search(self._before) or (grid.dates and cues.STREAK.search(self._clause))
        is_no_cell = quantity.in_words and not any(f.kind == "cell" and f.value in range(1, 11) for f in grid.facts)
        if (is_a_selection or is_no_cell) and quantity.value <= max(len(grid.rows), len(grid.measures)):
            yield NumericFact(quantity.value, None, "length", hint="count")
