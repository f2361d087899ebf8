"""Passes or rejects a draft, a sentence at a time."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property

from qwen_assistant.answer import (
    DataEvidence,
    Evidence,
    ForecastEvidence,
    Passage,
    PassageEvidence,
    PriceTotal,
    TableEvidence,
    WeatherEvidence,
    passages_of,
)
from qwen_assistant.language.words import PhraseBook, content_words
from qwen_assistant.summary.check.amounts import Amount
from qwen_assistant.summary.check.date_check import DateCheck
from qwen_assistant.summary.check.forecast_check import forecast_problems
from qwen_assistant.summary.check.grid_check import support
from qwen_assistant.summary.check.grid_reading import GridReading
from qwen_assistant.summary.check.grids import Fact, Grid
from qwen_assistant.summary.check.markdown_tables import MarkdownTables
from qwen_assistant.summary.check.passage_check import Embed, Passages
from qwen_assistant.summary.check.ranks import false_rank
from qwen_assistant.summary.check.sentence import Sentence, read_sentence
from qwen_assistant.summary.check.total_check import is_called_a_total, is_in_the_sum, states_the_total
from qwen_assistant.summary.check.wording import Wording

_MAX_SENTENCE = 1_500
_GRIDS = (TableEvidence, WeatherEvidence, ForecastEvidence)
# A row and a column; None for something said of a whole table or row.
_Cell = tuple[int | None, int | None]


class Rejection(Exception):
    """The message tells the model what was wrong. It is never shown to the user."""

    sentence = ""


class DraftChecker:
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
        self._all_passages = passages_of(evidence)
        self._grids = [Grid(item, today) for item in evidence if isinstance(item, _GRIDS)]
        # What a tool gave in words is checked as a passage is, though it has no number to be cited by.
        self._data = [item for item in evidence if isinstance(item, DataEvidence)]
        texts = [*self._all_passages, *(Passage(item.tool, item.text) for item in self._data)]
        self._passages = Passages(texts, today, embed)
        self._totals = [item.total for item in evidence if isinstance(item, PassageEvidence) and item.total]
        self._totals_stated: list[PriceTotal] = []
        self._wording = Wording(self._grids, texts, question, stored_names, own_names)
        self._question_text = question
        readings = " ".join(item.reading for item in evidence if isinstance(item, TableEvidence))
        self._dates = DateCheck(self._grids, self._passages, question, today, readings)
        # A single row that the question names need not be named again.
        self._first_topics = [
            GridReading(grid, grid.find_names(question), self._question, {}).next_topic() if len(grid.rows) == 1 else {}
            for grid in self._grids
        ]
        self._stated: dict[int, set[_Cell]] = {id(item): set() for item in evidence}
        self._cited: set[int] = set()
        self.start_draft()

    @cached_property
    def _question(self) -> Sentence:
        return read_sentence(self._question_text, [], self._today)

    def start_draft(self) -> None:
        self._topics = self._first_topics
        self._tables = MarkdownTables()

    def allow_only_words_of(self, text: str) -> None:
        """For a weak model, which invents in words as well as in figures."""
        self._wording.allowed_words = set(content_words(text))

    def allow_no_weather(self) -> None:
        """Where the weather was asked for and not found, "it stayed dry" is as invented as a figure."""
        self._wording.lacks_weather = True

    @property
    def has_stated_anything(self) -> bool:
        return bool(self._cited) or any(self._stated.values())

    def has_stated(self, item: Evidence) -> bool:
        if isinstance(item, DataEvidence):
            return len(self._all_passages) + self._data.index(item) + 1 in self._cited
        return bool(self.passages_used(item) if isinstance(item, PassageEvidence) else self._stated.get(id(item)))

    def has_totalled(self, item: PassageEvidence) -> bool:
        return item.total in self._totals_stated

    def rows_given(self, item: Evidence) -> set[int]:
        """The rows of which passed sentences have given every figure."""
        return {
            row
            for grid in self._grids
            if grid.evidence is item
            for row in grid.all_rows
            if self._stated[id(item)] >= {(row, column) for column in grid.figures_of(row) or [None]}
        }

    def passages_used(self, item: PassageEvidence) -> list[int]:
        return [n for n, passage in enumerate(self._all_passages, 1) if n in self._cited and passage in item.passages]

    def check(self, text: str) -> bool:
        """Whether the sentence states something from the evidence. Raises Rejection if it is not borne out."""
        try:
            return self._check(self._tables.as_prose(text))
        except Rejection as rejection:
            rejection.sentence = text
            raise
        except (ValueError, ArithmeticError) as error:  # such as the numeral 十十
            raise Rejection("a number in it cannot be read.") from error

    def _check(self, text: str) -> bool:
        if len(text) > _MAX_SENTENCE:
            raise Rejection("a sentence is too long.")
        found = [grid.find_names(text) for grid in self._grids]
        names = [name.span for of_grid in found for name in of_grid]
        sentence = read_sentence(text, names + self._wording.fixed_phrases(text), self._today, self._dates.years)
        readings = [
            GridReading(grid, of_grid, sentence, topic)
            for grid, of_grid, topic in zip(self._grids, found, self._topics, strict=True)
        ]
        for problem in (*self._wording.problems(text, sentence, names), *self._problems(sentence, readings)):
            raise Rejection(problem)
        cited = set(sentence.citations)
        rows = [_rows_named(reading) for reading in readings]
        for amount in sentence.amounts:
            cited |= self._account_for(amount, sentence, readings, rows)
        cited = cited or (set() if any(rows) else self._passages.sources(sentence))
        for grid, stated in zip(self._grids, rows, strict=True):
            self._stated[id(grid.evidence)] |= stated
        self._cited |= cited
        self._totals_stated += [total for total in self._totals if states_the_total(sentence, total)]
        self._topics = [reading.next_topic() for reading in readings]
        return bool(cited) or any(rows)

    def _account_for(
        self, amount: Amount, sentence: Sentence, readings: list[GridReading], rows: list[set[_Cell]]
    ) -> set[int]:
        """Adds to `rows` the cells that the amount states, and returns the passages that it comes from."""
        for reading, stated in zip(readings, rows, strict=True):
            if any(mention.span == amount.span for mention in reading.mentions):
                return set()
            if facts := support(amount, reading):
                stated.update(
                    (f.rows[0], f.column) if f.kind == "cell" else (None, None) for f in facts if f.kind != "length"
                )
                return set()
        for total in self._totals:
            if is_in_the_sum(amount, sentence, total):
                return {self._all_passages.index(charge.passage) + 1 for charge in total.charges}
            if is_called_a_total(amount, sentence):
                raise Rejection(f"the total is {total.value:f}.")
        if passages := self._passages.support(amount, sentence):
            return set() if sentence.citations_for(amount.span) else {min(passages)}
        if self._repeats_question(amount, readings) or self._passages.counts_nothing_stated(amount, sentence):
            return set()
        written = sentence.text[slice(*amount.span)]
        raise Rejection(f"'{written}' is not in the evidence, or not for what the sentence says it is.")

    def _repeats_question(self, amount: Amount, readings: list[GridReading]) -> bool:
        """The question's own number may be repeated, but not passed off as a figure from the data."""
        asked = (Fact(other.quantity.value, other.quantity.unit, "count") for other in self._question.amounts)
        if not any(map(amount.equals, asked)):
            return False
        cells = (fact for grid in self._grids for fact in grid.facts if fact.kind == "cell")
        is_given_to_a_row = any(reading.has_direct_owner(amount.span) for reading in readings)
        could_be_a_figure = amount.quantity.value > 10 and any(map(amount.is_of_the_size, cells))
        return amount.hedge in ("at_least", "at_most") or not (is_given_to_a_row or could_be_a_figure)

    def _problems(self, sentence: Sentence, readings: list[GridReading]) -> Iterator[str]:
        if any(not 1 <= number <= len(self._all_passages) for number in sentence.citations):
            yield "it cites a passage that does not exist."
        elif self._passages.is_miscited(sentence):
            yield "it cites the wrong passage."
        yield from self._dates.problems(sentence)
        for reading in readings:
            if isinstance(reading.grid.evidence, ForecastEvidence):
                yield from forecast_problems(reading.grid.evidence, sentence)
            if reading.mismatched_labels():
                yield "it puts together names from different rows."
            if claim := false_rank(reading):
                yield f"the rows do not bear out '{claim}'."


def _rows_named(reading: GridReading) -> set[_Cell]:
    """A row without figures is stated by naming it."""
    if reading.grid.measures:
        return {(None, None)} if reading.mentions and reading.grid.is_table and len(reading.grid.rows) > 1 else set()
    return {(row, None) for mention in reading.mentions for row in mention.targets}
