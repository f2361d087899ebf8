"""Passes or rejects a draft, a sentence at a time."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import pairwise

from qwen_assistant.answer import Evidence, PassageEvidence, TableEvidence, WeatherEvidence, passages_of
from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.words import PhraseBook, content_words
from qwen_assistant.summary.check.amounts import Amount
from qwen_assistant.summary.check.dates import covers, supported
from qwen_assistant.summary.check.grid_check import GridReading, Topic
from qwen_assistant.summary.check.grids import Fact, Grid
from qwen_assistant.summary.check.markdown_tables import MarkdownTables
from qwen_assistant.summary.check.passage_check import Passages
from qwen_assistant.summary.check.ranks import false_rank
from qwen_assistant.summary.check.sentence import Sentence, read_sentence
from qwen_assistant.summary.check.wording import Wording

_MAX_SENTENCE = 1_500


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
        own_names: list[str] | None = None,
    ) -> None:
        self._evidence = evidence
        self._today = today
        self._grids = [Grid(item, today) for item in evidence if isinstance(item, TableEvidence | WeatherEvidence)]
        self._passages = Passages(passages_of(evidence), today)
        self._wording = Wording(self._grids, passages_of(evidence), question, stored_names, own_names or [])
        self._question = read_sentence(question, [], today)
        self._known_dates = [
            *(period for grid in self._grids for period in grid.periods),
            *(period for grid in self._grids for labels in grid.dates.values() for period, _ in labels),
            *self._passages.dates,
        ]
        self._asked_dates = find_periods(question, today)
        self._named_in_question = [self._reading(question, self._question, g, {}).next_topic() for g in self._grids]
        self._stated: dict[int, set[int]] = {id(item): set() for item in evidence}
        self._cited: set[int] = set()
        self.start_draft()

    def start_draft(self) -> None:
        # A single row that the question names need not be named again.
        self._topics = [
            t if len(g.rows) == 1 else {} for g, t in zip(self._grids, self._named_in_question, strict=True)
        ]
        self._tables = MarkdownTables()

    def allow_only_words_of(self, text: str) -> None:
        """For a weak model, which invents in words as well as in figures."""
        self._wording.allowed_words = set(content_words(text))

    @property
    def has_stated_anything(self) -> bool:
        return bool(self._cited) or any(self._stated.values())

    def stated_rows(self, item: Evidence) -> set[int]:
        """The rows that passed sentences have given; for passages, {0} once any was used."""
        if isinstance(item, PassageEvidence):
            return {0} if self.passages_used(item) else set()
        return self._stated.get(id(item), set())

    def passages_used(self, item: PassageEvidence) -> list[int]:
        return [
            n
            for n, passage in enumerate(passages_of(self._evidence), 1)
            if n in self._cited and passage in item.passages
        ]

    def check(self, text: str) -> bool:
        """Whether the sentence states something from the evidence. Raises Rejection if it is not borne out."""
        try:
            return self._check(self._tables.as_prose(text))
        except Rejection as rejection:
            rejection.sentence = text
            raise

    def _check(self, text: str) -> bool:
        if len(text) > _MAX_SENTENCE:
            raise Rejection("a sentence is too long.")
        names = [found.span for grid in self._grids for found in grid.row_names.find(text)]
        sentence = read_sentence(text, names + self._wording.fixed_phrases(text), self._today)
        readings = [self._reading(text, sentence, g, t) for g, t in zip(self._grids, self._topics, strict=True)]
        for problem in (*self._wording.problems(text, sentence, names), *self._problems(sentence, readings)):
            raise Rejection(problem)
        cited = set(sentence.citations)
        rows: list[set[int]] = [set() for _ in readings]
        for amount in sentence.amounts:
            cited |= self._account_for(amount, sentence, readings, rows)
        for reading, stated in zip(readings, rows, strict=True):
            # A result of names alone is stated by naming them.
            if not any(field.is_measure for field in reading.grid.fields) or (
                not stated and reading.grid.names and not sentence.amounts
            ):
                stated.update(
                    -1 if any(f.is_measure for f in reading.grid.fields) else row
                    for ms in reading.labels.values()
                    for m in ms
                    for row in m.targets
                )
            self._stated[id(reading.grid.evidence)] |= stated
        cited = cited or (set() if any(rows) else self._passages.sources(sentence))
        self._cited |= cited
        self._topics = [reading.next_topic() for reading in readings]
        return bool(cited) or any(rows)

    def _reading(self, text: str, sentence: Sentence, grid: Grid, topic: Topic) -> GridReading:
        names = [(found.span, *meaning) for found in grid.row_names.find(text) for meaning in found.meanings]
        return GridReading(grid, sentence, names, topic)

    def _account_for(
        self, amount: Amount, sentence: Sentence, readings: list[GridReading], rows: list[set[int]]
    ) -> set[int]:
        """Notes the rows that the amount states, and returns the passages that it comes from."""
        for reading, stated in zip(readings, rows, strict=True):
            if reading.is_label(amount):
                return set()
            if facts := reading.support(amount):
                # -1: something was stated, though no one row.
                stated.update(fact.rows[0] if fact.kind == "cell" else -1 for fact in facts if fact.kind != "length")
                return set()
        if passages := self._passages.support(amount, sentence):
            return set() if sentence.citations else {min(passages)}
        if self._repeats_question(amount, readings):
            return set()
        written = sentence.text[slice(*amount.quantity.span)]
        raise Rejection(f"'{written}' is not in the evidence, or not for what the sentence says it is.")

    def _repeats_question(self, amount: Amount, readings: list[GridReading]) -> bool:
        """The question's own number may be repeated, but not passed off as a row's figure."""
        for asked in self._question.amounts:
            if amount.equals(Fact(asked.quantity.value, asked.quantity.unit, "count")):
                is_given_to_a_row = any(owner.is_direct for r in readings for owner in r.owners(amount.quantity.span))
                is_a_figure = any(
                    amount.is_of_the_size(f)
                    for g in self._grids
                    for f in g.facts
                    if f.kind == "cell" and f.unit and f.unit == amount.quantity.unit
                )
                return amount.hedge in ("at_least", "at_most") or not (is_given_to_a_row or is_a_figure)
        return False

    def _problems(self, sentence: Sentence, readings: list[GridReading]) -> Iterator[str]:
        if any(not 1 <= number <= self._passages.count for number in sentence.citations):
            yield "it cites a passage that does not exist."
        elif self._passages.is_miscited(sentence):
            yield "it cites the wrong passage."
        yield from self._date_problems(sentence)
        for reading in readings:
            if reading.mismatched_labels():
                yield "it puts together names from different rows."
            if claim := false_rank(reading):
                yield f"the rows do not bear out '{claim}'."

    def _date_problems(self, sentence: Sentence) -> Iterator[str]:
        found = {}
        for written in sentence.dates:
            found[written] = supported(written, self._known_dates)
            is_asked = any(
                written.text == asked.text.lower() or supported(written, [asked])
                for asked in self._asked_dates
                if not self._known_dates or written.text == asked.text.lower()
            )
            is_asked = is_asked or (bool(self._passages.count) and bool(supported(written, self._asked_dates)))
            if not found[written] and not is_asked:
                yield f"the date '{written.text}' is not in the evidence."
        for first, second in pairwise(sentence.dates):
            gap = sentence.text[first.span[1] : second.span[0]]
            is_one_date = re.fullmatch(
                r" ?\(| ?" if (first.repeats == "week") == (second.repeats == "week") else r"[ (,]{0,2}", gap
            )
            if (
                is_one_date
                and found[first]
                and found[second]
                and not any(covers(second, day) for day in found[first])
                and not any(covers(first, day) for day in found[second])
            ):
                yield f"'{first.text}' is not '{second.text}'."
