"""Passes or rejects a draft, a sentence at a time, and ties each of its numbers to the evidence."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from qwen_assistant.answer import Evidence, EvidenceLocation, ForecastEvidence, TracedFigure, WeatherEvidence
from qwen_assistant.language.words import HAN, PhraseBook, language_of
from qwen_assistant.summary.check.analysis_check import analysis_problems
from qwen_assistant.summary.check.comparisons import false_claims
from qwen_assistant.summary.check.date_check import DateChecker
from qwen_assistant.summary.check.day_check import forecast_problems, weather_problems
from qwen_assistant.summary.check.lookup import FigureLookup
from qwen_assistant.summary.check.passage_check import Embed, PassageChecker
from qwen_assistant.summary.check.sentence import ParsedSentence, read_sentence
from qwen_assistant.summary.check.sentence_references import SentenceReferences
from qwen_assistant.summary.check.wording import UngroundedWordsChecker
from qwen_assistant.summary.figures.facts import DraftRejected, Place
from qwen_assistant.summary.figures.grids import AnalysisGrid, EvidenceGrid, grids_of
from qwen_assistant.summary.figures.marks import without_marks

_MAX_SENTENCE = 1_500
_SPACE_IN_CHINESE = re.compile(rf"(?<=[{HAN}]) (?=\d)|(?<=[\d%]) (?=[{HAN}])")


@dataclass
class CheckedText:
    """Text that passed the check, with its marks removed and its figures tied to their cells."""

    text: str = ""
    figures: list[TracedFigure] = field(default_factory=list)
    states_something: bool = False


class DraftChecker:
    """Checks the sentences of one reply against its evidence, and remembers what they have stated so far."""

    def __init__(
        self,
        evidence: list[Evidence],
        question: str,
        today: date,
        stored_names: PhraseBook[str] | None = None,
        own_names: Sequence[str] = (),
        embed: Embed | None = None,
    ) -> None:
        self._today = today
        self.grids = grids_of(evidence, today)
        self.passages = PassageChecker(evidence, today, embed)
        self.wording = UngroundedWordsChecker(self.grids, self.passages.texts, question, stored_names, own_names)
        asked = [read_sentence(text, [], today) for text in (question, *(grid.table.reading for grid in self.grids))]
        notes = [
            (EvidenceLocation(grid.position, note=number), read_sentence(note, [], today))
            for grid in self.grids
            for number, note in enumerate(grid.table.notes)
            if not (grid.table.reading and grid.table.reading in note)
        ]
        self._question = asked[0].text
        self._lookup = FigureLookup(self.grids, self.passages, asked, notes)
        self._dates = DateChecker(self.grids, self.passages, asked, [note for _, note in notes], today)
        # A single row that the question names need not be named again.
        self._first_topics = [
            SentenceReferences(grid, grid.find_names(question), asked[0], {}, set()).next_topic()
            if len(grid.rows) == 1
            else {}
            for grid in self.grids
        ]
        self._places: dict[EvidenceGrid, set[Place]] = {grid: set() for grid in self.grids}
        # The positions of the evidence of which something has been stated, and the passages that were drawn on.
        self.stated: set[int] = set()
        self.cited: set[int] = set()
        self.start_draft()

    def start_draft(self) -> None:
        self._topics = self._first_topics

    def rows_given(self, position: int) -> set[int]:
        """The rows of that evidence whose figures have all been stated by sentences that passed."""
        return {
            row
            for grid, places in self._places.items()
            if grid.position == position
            for row in {row for row, _ in places}
            if all((row, column) in places for column in grid.measures if (row, column) in grid.numbers_at)
        }

    def check(self, draft: str) -> CheckedText:
        """Checks one sentence. Raises DraftRejected if the evidence lacks one of its numbers, or contradicts it."""
        try:
            if len(draft) > _MAX_SENTENCE:
                raise DraftRejected("a sentence is too long.")
            return self._check(*without_marks(draft, self.wording.is_given))
        except DraftRejected as rejection:
            rejection.sentence = draft
            raise
        except (ValueError, ArithmeticError) as error:  # such as the numeral 十十
            raise DraftRejected("a number in it cannot be read.") from error

    def _check(self, shown: str, marks: list[tuple[int, str]]) -> CheckedText:
        # Some write Chinese with a space on each side of a number, which changes nothing.
        spaces = {match.start() for match in _SPACE_IN_CHINESE.finditer(shown) if language_of(shown) == "zh"}
        kept = [at for at in range(len(shown)) if at not in spaces]
        text = "".join(shown[at] for at in kept)
        found = [grid.find_names(text) for grid in self.grids]
        names = [name.span for of_grid in found for name in of_grid]
        sentence = read_sentence(text, names + self.wording.fixed_phrases(text), self._today, self._dates.years)
        marked = self._lookup.marked(sentence, [(bisect_left(kept, at), mark) for at, mark in marks])
        for amount in sentence.amounts:
            if amount.span in marked and (slip := amount.corrected(marked[amount.span].fact, text)):
                start, end, digits = kept[slip[0]], kept[slip[1] - 1] + 1, slip[2]
                moved = [(at + (len(digits) - (end - start)) * (at > start), mark) for at, mark in marks]
                return self._check(shown[:start] + digits + shown[end:], moved)
        _refuse(*self.wording.problems(text, sentence, names), *self.passages.problems(sentence))
        _refuse(*self._dates.problems(sentence))
        readings = [
            SentenceReferences(grid, own, sentence, topic, self._places[grid])
            for grid, own, topic in zip(self.grids, found, self._topics, strict=True)
        ]
        checked = CheckedText(shown)
        for amount in sentence.amounts:
            if (fact := self._lookup.fact_of(amount, marked.get(amount.span), sentence, readings)) and fact.cells:
                start, end = amount.number_span(sentence.text)
                checked.figures.append(TracedFigure(kept[start], kept[end - 1] + 1, fact.cells, fact.expression))
        _refuse(*self._contradictions(readings))
        return self._passed(checked, sentence, readings)

    def _passed(
        self, checked: CheckedText, sentence: ParsedSentence, readings: list[SentenceReferences]
    ) -> CheckedText:
        cells = [cell for figure in checked.figures for cell in figure.cells if cell.note is None]
        stated = {cell.evidence for cell in cells} | {own.grid.position for own in readings if own.tells_rows_apart}
        cited = set(sentence.citations) or self.passages.numbers_of(cells)
        cited = cited or (set() if stated else self.passages.sources(sentence))
        if not cited and self.wording.is_ungrounded(sentence, bool(stated)):
            if checked.figures:
                raise DraftRejected("it gives a cause, which the evidence does not.")
            return CheckedText()
        for reading in readings:
            self._places[reading.grid] |= reading.places_given()
        self.cited |= cited
        self.stated |= stated | {self.passages.cells[number - 1].evidence for number in cited}
        self._topics = [reading.next_topic() for reading in readings]
        return replace(checked, states_something=bool(stated or cited))

    def _contradictions(self, readings: list[SentenceReferences]) -> Iterator[str]:
        for reading in readings:
            if isinstance(reading.grid, AnalysisGrid):
                yield from analysis_problems(reading)
                continue
            if isinstance(reading.grid.evidence, ForecastEvidence):
                yield from forecast_problems(reading.grid.evidence, reading)
            if isinstance(reading.grid.evidence, WeatherEvidence):
                yield from weather_problems(reading.grid.evidence, reading)
            if reading.mismatched_labels() or reading.repeats_a_name():
                yield "it mixes up the names of the rows."
            yield from (f"the rows do not bear out '{claim}'." for claim in false_claims(reading, self._question))


def _refuse(*problems: str) -> None:
    if problems:
        raise DraftRejected(problems[0])
