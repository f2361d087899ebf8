"""Checks a sentence's figures against the rows of an analysis: its segments, days, measures and parts.

Those rows are of different kinds, so the checks on a query's rows, such as for a ranking, do not apply to them.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import timedelta

from qwen_assistant.language.calendar import each_day
from qwen_assistant.language.periods import Period
from qwen_assistant.language.words import PhraseMatch, Span, fold, has_han, phrase_book
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.attribution import LabelMention, figure_list, owner_of
from qwen_assistant.summary.check.grid_check import FigureClaim
from qwen_assistant.summary.check.sentence_references import SentenceReferences
from qwen_assistant.summary.figures.analysis_table import BASE, GAP, SIGNED, VALUE, WHOLE, AnalysisRow
from qwen_assistant.summary.figures.arithmetic import comparisons
from qwen_assistant.summary.figures.dates import covers, fixed
from qwen_assistant.summary.figures.facts import NumericFact
from qwen_assistant.summary.figures.grids import AnalysisGrid

_AGAINST = re.compile(r"\b(?:(?P<on>on)|over|from) (?:the )?$")
_ENDS_A_LIST = re.compile(r"(?:[、和与及跟]|\band) ?$")


class AnalysisFigureClaim(FigureClaim):
    """A FigureClaim about an analysis: the figure must be of the segment, measure and days that it is given for."""

    _grid: AnalysisGrid

    def by_mark(self, fact: NumericFact) -> list[NumericFact]:
        rows = {row for row, _ in fact.places}
        if fact.kind == "computed" and len(rows) == 1 and len(fact.places) == 2:
            # A change in one row runs from its base, or from what was expected, to its value.
            usual = comparisons(self._grid, *sorted(fact.places))
            if same := [own for own in usual if own.kind != "computed" and self._amount.rounds(own, signed=False)]:
                return [fact for own in same if self._fits(own)]
        return [fact] * self._fits(fact)

    def _fits(self, fact: NumericFact) -> bool:
        if fact.kind in ("count", "length"):
            return self._amount.equals(fact)
        rows = {row for row, _ in fact.places}
        if len(rows) != 1:
            measures = {self._grid.kinds[row].measure for row in rows}
            return self._is_marked and (len(measures) == 1 or "/" in fact.expression)
        row, column = fact.places[0]
        name = self._grid.fields[column].name
        is_signed = fact.kind in ("difference", "change") or (fact.kind == "cell" and name in SIGNED)
        if fact.kind in ("difference", "change") and (
            name != VALUE or self._grid.fields[fact.places[1][1]].name in SIGNED
        ):
            return False
        return (
            (
                self._has_the_direction(fact)
                if is_signed
                else self._amount.quantity.value * fact.value >= 0 or self._direction < 0
            )
            and self._is_of_its_segment(row)
            and self._is_of_its_measure(self._grid.kinds[row])
            and self._is_of_its_days(row, column if fact.kind == "cell" else None)
        )

    def _has_the_direction(self, fact: NumericFact) -> bool:
        """In "offset 30 of the fall", the fall is the whole's."""
        is_of_another = cues.SHARE.search(self._clause) and self._grid.kinds[fact.places[0][0]].part != WHOLE
        return self._direction * fact.value >= 0 or bool(is_of_another and fact.value > 0 and not self._amount.sign)

    def _is_of_its_segment(self, row: int) -> bool:
        grid, own, text = self._grid, self._grid.kinds[row], self.reading.sentence.text
        segments = _mentions(grid.segment_names.find(text))
        if own.member_names:
            if segments:
                return self._is_beside_one(row, segments)
            is_translated = all(has_han(name) != has_han(text) for name in own.member_names)
            return is_translated or any(row in mention.targets for mention in self.reading.carried)
        parts = [(found.span, set(found.meanings)) for found in phrase_book("parts_of_a_change").find(text)]
        if own.part not in (None, WHOLE):
            is_named = any(own.part in kinds for _, kinds in parts) or bool(own.by and fold(own.by) in text)
            return is_named or not (segments or parts)
        # The whole's figure may not follow a segment's name, unless that has had a figure of its own.
        start = self.reading.sentence.clause_at(self._span)[0]
        named = max((mention.span for mention in segments if start <= mention.span[0] < self._span[0]), default=None)
        between = [*self.reading.sentence.figures, *(span for span, kinds in parts if WHOLE in kinds)]
        return named is None or any(named < span < self._span for span in between)

    def _is_of_its_measure(self, own: AnalysisRow) -> bool:
        named = _mentions(self._grid.measure_names.find(self.reading.sentence.text))
        before = [mention for mention in named if mention.span < self._span]
        return len(self._grid.analysis.measures) == 1 or not before or self._is_beside_one(own.measure, named)

    def _is_of_its_days(self, row: int, column: int | None) -> bool:
        reading, grid = self.reading, self._grid
        if grid.kinds[row].days:
            days = [
                LabelMention(written.span, frozenset(n for n, own in enumerate(grid.kinds) if _is_among(written, own)))
                for written in reading.sentence.dates
                if written.end - written.start < timedelta(6)
            ]
            return not days or self._is_beside_one(row, days)
        if column is None or grid.fields[column].name not in (VALUE, BASE):
            return True
        when = owner_of(self._span, reading.periods, [], reading.sentence)
        if when and self._moves_on_from(when.mentions[-1]):
            return grid.fields[column].name == VALUE
        if when is None or column in when.targets:
            return True
        is_first = not any(when.mentions[0].span < span < self._span for span in reading.sentence.figures)
        return not (when.is_attached or (when.is_direct and is_first and not self._is_timeless))

    def _moves_on_from(self, period: LabelMention) -> bool:
        """In "rose 5% on July to 100", July is what the figure is compared with. "On 5 July" would say when."""
        sentence = self.reading.sentence
        is_a_day = any(own.span == period.span and own.start == own.end for own in sentence.dates)
        lead = _AGAINST.search(sentence.gaps[: period.span[0]])
        is_compared = period.is_object or (lead and not (is_a_day and lead["on"]))
        is_reached = cues.MOVES_TO.search(self._before) and not cues.OF_ANOTHER_TIME.search(self._before)
        return bool(is_compared and is_reached and self._direction and period.span < self._span)

    def _is_beside_one(self, own: int, mentions: list[LabelMention]) -> bool:
        """Whether `own` is the last one named before the figure, the next in its clause, or its match in a list."""
        sentence = self.reading.sentence
        before = [mention for mention in mentions if mention.span < self._span]
        after = [mention for mention in mentions if mention.span > self._span]
        is_listed = len(figures := figure_list(self._span, sentence)) > 1 and cues.RESPECTIVELY.search(sentence.gaps)
        near = [*before[-1:], *(self.reading.in_clause(after, self._span) if before else after)[:1]]
        if is_listed and not self._share_one_name(figures, before):
            near = [*_one_each(before)[-len(figures) :][figures.index(self._span) :][:1]]
        return any(own in mention.targets for mention in near)

    def _share_one_name(self, figures: list[Span], before: list[LabelMention]) -> bool:
        """Whether a list's figures are all of one name, as of revenue in "A and B's revenue was 1 and 2"."""
        sentence = self.reading.sentence
        since = max((span for span in sentence.figures if span < figures[0]), default=(0, 0))
        named = [mention for mention in before if since < mention.span]
        if len(_one_each(named)) != 1:
            return False
        # It may be listed with a name that the analysis does not have.
        follows = cues.LIST_GAP.match(sentence.gaps, named[-1].span[1])
        is_first = follows and cues.LAST_LIST_GAP.search(follows[0])
        return not (is_first or _ENDS_A_LIST.search(sentence.gaps[: named[0].span[0]]))


def analysis_problems(reading: SentenceReferences) -> Iterator[str]:
    """Yields the false claims that hold no figure: a rise that was a fall, or a "most" that is not."""
    grid, sentence = reading.grid, reading.sentence
    assert isinstance(grid, AnalysisGrid)
    segments = _mentions(grid.segment_names.find(sentence.text))
    for match in cues.HIGHEST.finditer(reading.wording):
        for mention in reading.in_clause(segments, match.span())[:1]:
            if mention.targets.isdisjoint(_leaders(grid)) and not cues.SOME_OF_THE_TOP.search(sentence.gaps):
                yield f"the rows do not bear out '{match[0]}'."
    for pattern, sign in ((cues.ROSE, 1), (cues.FELL, -1)):
        for match in pattern.finditer(reading.wording):
            clause = sentence.clause_at(match.span())
            stated = [facts[0] for span, facts in reading.stated.items() if clause[0] <= span[0] < clause[1]]
            rows = {row for fact in stated for row, _ in fact.places}
            rows |= {row for mention in reading.in_clause(segments, clause) for row in mention.targets}
            moves = [move for row in rows or grid.all_rows for move in _moves(grid.kinds[row])]
            if moves and not any(sign * move > 0 for move in moves) and not cues.DENIAL.search(sentence.gaps, *clause):
                yield f"the rows do not bear out '{match[0]}'."


def _moves(row: AnalysisRow) -> list[float]:
    """A part of a change may be set against the whole's rise or fall, so it can go with either word."""
    figures = {name: float(value) for name, (value, _) in row.figures.items()}
    over_time = [figures[VALUE] - figures[BASE]] if VALUE in figures and BASE in figures else []
    return [-1, 1] if row.part not in (None, WHOLE) else [*over_time, *(figures[n] for n in SIGNED if n in figures)]


def _leaders(grid: AnalysisGrid) -> set[int]:
    """The first finding, and those furthest above and below what was expected."""
    findings = {row: own.figures for row, own in enumerate(grid.kinds) if own.member_names}
    leaders = set(list(findings)[:1])
    for name in (GAP, f"{GAP} %"):
        if figures := {row: float(own[name][0]) for row, own in findings.items() if name in own}:
            ends = ((max(figures, key=figures.__getitem__), 1), (min(figures, key=figures.__getitem__), -1))
            leaders |= {row for row, sign in ends if sign * figures[row] > 0}
    return leaders


def _mentions(found: Iterable[PhraseMatch[int]]) -> list[LabelMention]:
    return [LabelMention(own.span, frozenset(own.meanings)) for own in found]


def _one_each(mentions: list[LabelMention]) -> list[LabelMention]:
    """The two names of a pair are one mention."""
    return [own for n, own in enumerate(mentions) if not n or own.targets.isdisjoint(mentions[n - 1].targets)]


def _is_among(written: Period, row: AnalysisRow) -> bool:
    return row.days is not None and any(covers(written, fixed(day, day)) for day in each_day(*row.days))
