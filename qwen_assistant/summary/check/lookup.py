"""Finds the source of each number in a sentence: by its mark, such as `{B2}`, or else by its value."""

import re
from dataclasses import replace
from decimal import Decimal

from qwen_assistant.answer import EvidenceLocation
from qwen_assistant.language.numbers import format_number
from qwen_assistant.language.units import CURRENCIES
from qwen_assistant.language.words import Span
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.amounts import WrittenAmount
from qwen_assistant.summary.check.analysis_check import AnalysisFigureClaim
from qwen_assistant.summary.check.grid_check import FigureClaim
from qwen_assistant.summary.check.passage_check import PassageChecker
from qwen_assistant.summary.check.sentence import ParsedSentence
from qwen_assistant.summary.check.sentence_references import SentenceReferences
from qwen_assistant.summary.figures.facts import DraftRejected, NumericFact, in_digits
from qwen_assistant.summary.figures.grids import AnalysisGrid, EvidenceGrid
from qwen_assistant.summary.figures.marks import ResolvedMark, resolve


class FigureLookup:
    """Traces a draft's numbers to the grids, the passages, the notes or the question."""

    def __init__(
        self,
        grids: list[EvidenceGrid],
        passages: PassageChecker,
        asked: list[ParsedSentence],
        notes: list[tuple[EvidenceLocation, ParsedSentence]],
    ) -> None:
        """`asked` is the question, and then what each query counted: their numbers may be repeated."""
        self._grids, self._passages, self._notes = grids, passages, notes
        self._question = asked[0]
        self._asked = [amount for sentence in asked for amount in sentence.amounts]

    def marked(self, sentence: ParsedSentence, marks: list[tuple[int, str]]) -> dict[Span, ResolvedMark]:
        """Pairs each mark with the number just before it, and a run of marks with as many numbers."""
        marked: dict[Span, ResolvedMark] = {}
        for at, mark in reversed(marks):
            span = max((span for span in sentence.figures if span[0] < at and span not in marked), default=None)
            end = min([at, *(start for start, _ in marked)])
            is_beside = span and not re.search(r"[█,;。]", sentence.gaps[span[1] : end])
            if span and is_beside and (own := resolve(mark, self._grids, self._source_of)):
                marked[span] = own
        return marked

    def fact_of(
        self,
        amount: WrittenAmount,
        marked: ResolvedMark | None,
        sentence: ParsedSentence,
        readings: list[SentenceReferences],
    ) -> NumericFact | None:
        """The fact that the number states, with its cells.

        None for a number that states no data, such as one from the question. Raises DraftRejected if nothing supports
        it.
        """
        written = sentence.text[slice(*amount.span)]
        if any(mention.span == amount.span for reading in readings for mention in reading.mentions):
            return None
        if marked and not amount.is_worked_out_as(marked.fact):
            raise DraftRejected(
                f"'{written}' is not its mark's figure, {format_number(marked.fact.value)}, in its unit."
            )
        if marked and not marked.grid:
            if not self._grids and not self._passages.has_the_unit_of(amount):
                raise DraftRejected(f"'{written}' is not in the unit of the passages.")
            return marked.fact
        claims = [
            (AnalysisFigureClaim if isinstance(reading.grid, AnalysisGrid) else FigureClaim)(
                amount, reading, bool(marked)
            )
            for reading in readings
            if not marked or reading.grid is marked.grid
        ]
        is_asked = not marked and self._is_asked(amount)
        if is_asked and amount.hedge in ("at_least", "at_most") and not self._passages.count:
            if any(claim.is_a_false_bound() for claim in claims):
                raise DraftRejected(f"the figures are not {amount.hedge.replace('_', ' ')} {written}.")
            return None
        for claim in claims:
            if facts := claim.by_mark(marked.fact) if marked else claim.by_value():
                claim.reading.stated[amount.span] = facts
                return replace(facts[0], cells=claim.reading.grid.cells_of(facts[0]))
        if marked:
            raise DraftRejected(f"'{written}' is not of the row, period or direction that the sentence gives it.")
        fact = (
            self._passages.support(amount, sentence, self._question)
            or self._in_a_note(amount)
            or self._as_a_gap(amount, sentence, readings)
            or self._restated(amount, readings)
        )
        is_asked = is_asked and not any(claim.passes_as_a_cell() for claim in claims)
        if fact or is_asked or self._passages.counts_nothing_stated(amount, sentence):
            return fact
        raise DraftRejected(f"'{written}' is not in the evidence, or not for what the sentence says it is.")

    def _source_of(self, value: Decimal) -> list[EvidenceLocation] | None:
        is_asked = any(value in (amount.quantity.value, amount.quantity.value / 100) for amount in self._asked)
        return [] if is_asked else self._passages.holding(value)

    def _as_a_gap(
        self, amount: WrittenAmount, sentence: ParsedSentence, readings: list[SentenceReferences]
    ) -> NumericFact | None:
        """The number as the difference between a figure of the sentence and one of the question or another grid."""
        stated = [(own, facts[0]) for own in readings for facts in own.stated.values()]
        for reading, fact in stated * bool(cues.GAP.search(sentence.gaps)):
            grid = reading.grid
            others = [(own.grid.cells_of(other), other.value) for own, other in stated if own is not reading]
            for cells, value in [*others, *(((), asked.quantity.value) for asked in self._asked)]:
                low, high = sorted((value, fact.value))
                gap = replace(fact, value=high - low, cells=grid.cells_of(fact) + cells)
                if amount.rounds(gap) and low and (cells or not reading.misdirects(amount.span, fact.value - value)):
                    return replace(gap, expression=f"{in_digits(high)} - {in_digits(low)}")
        return None

    def _restated(self, amount: WrittenAmount, readings: list[SentenceReferences]) -> NumericFact | None:
        """The earlier figure that the number repeats in words, as in "23.4%, over a fifth"."""
        stated = ((own.grid, facts[0]) for own in readings for facts in own.stated.values())
        same = (replace(fact, cells=grid.cells_of(fact)) for grid, fact in stated if amount.rounds(fact, signed=False))
        return next(same, None) if amount.quantity.in_words and amount.hedge else None

    def _in_a_note(self, amount: WrittenAmount) -> NumericFact | None:
        cells = (cell for cell, note in self._notes for other in note.amounts if amount.equals(other.as_fact()))
        return next((replace(amount.as_fact(), cells=(cell,)) for cell in cells), None)

    def _is_asked(self, amount: WrittenAmount) -> bool:
        """Whether it is the asker's own number, in the asker's own unit or else the evidence's."""
        same = [other for other in self._asked if other.quantity.value == amount.quantity.value]
        with_units, unit = [other for other in same if other.quantity.unit], amount.quantity.unit
        if unit and unit.dimension in ("ratio", "discount") and not with_units:
            return False
        if unit and unit.dimension in CURRENCIES and not with_units and self._grids:
            units = {fact.unit.dimension for grid in self._grids for fact in grid.facts if fact.unit}
            return bool(same) and (unit.dimension in units or units.isdisjoint(CURRENCIES))
        return any(amount.equals(other.as_fact()) for other in with_units or same)
