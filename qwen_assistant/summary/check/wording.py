"""Checks a draft's words: names and links that the evidence lacks, the wrong language, invented causes or weather."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import rjieba

from qwen_assistant.answer import Passage, TableEvidence, WeatherEvidence
from qwen_assistant.language.names import in_pinyin
from qwen_assistant.language.places import find_places, subject_place
from qwen_assistant.language.words import (
    HAN,
    PhraseBook,
    Span,
    blank,
    content_words,
    fold,
    has_han,
    language_of,
    lexicon,
    phrase_book,
)
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.sentence import ParsedSentence
from qwen_assistant.summary.figures.grids import EvidenceGrid

# Links, mail addresses, markup, and codes such as W-7: right only if copied exactly.
_VERBATIM = re.compile(
    r"(?:\w+://|www\.)[!-~]+?(?=[.,;)]*(?:[^!-~]|$))|[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)+|</?[a-z][^>]*>"
    r"|(?<![\w°])(?![qh][1-4]\b|rmb|cny|usd|top|no|[a-z]+-\d+(?:%|\.\d))[a-z]{1,2}-?\d+\b",
    re.ASCII,
)
_KIND_OF_NAME = re.compile("广场|中心|大厦|大厅|码头|公园|医院|银行|系统|平台|集团|酒店|[苑店站馆厅楼村路厂园]")
_COMPARED_WORD = re.compile(r"(?:than|ahead of|behind|followed by) ([A-Z][a-z]{2,})\b")
_CAPITALISED = re.compile(
    r"(?:(?<=[a-z] )|(?<=\())[A-Z][a-z]{2,}\b|^[A-Z][a-z]{2,}(?= [A-Z][a-z])|(?<=[.-] )[A-Z][a-z]+(?= █)"
)


class UngroundedWordsChecker:
    """Checks everything in a sentence but its figures and dates, against the words of the evidence."""

    def __init__(
        self,
        grids: list[EvidenceGrid],
        passages: list[Passage],
        question: str,
        stored_names: PhraseBook[str] | None,
        own_names: Sequence[str],
    ) -> None:
        self._grids = grids
        self._language = language_of(question)
        self._stored_names = stored_names
        self._days = [day for grid in grids if isinstance(grid.evidence, WeatherEvidence) for day in grid.evidence.days]
        tables = [grid.table for grid in grids if grid.is_table]
        columns = [name for table in tables for field in table.fields for name in (field.name, *field.synonyms)]
        cells = {cell for table in tables for row in table.rows for cell in row if isinstance(cell, str)}
        places = [spelling for day in self._days for spelling in (day.location, *in_pinyin(day.location))]
        queries = [text for table in tables for text in (table.sql, table.title, table.reading, *table.notes)]
        texts = [f"{passage.source} {passage.heading} {passage.text}" for passage in passages]
        self._given = fold("\n".join([question, *own_names, *columns, *cells, *places, *queries, *texts]))
        # Names that hold a numeral or a date without meaning one.
        dated = {grid.fields[column].name for grid in grids for _, column in grid.column_dates}
        titles = [
            *own_names,
            *(name for name in columns if name not in dated),
            *places,
            *(passage.source for passage in passages),
        ]
        self._fixed = PhraseBook((name, name) for name in titles if re.search(r"[\d一二三四五六七八九十]", name))
        self._has_passages_in_language = {language_of(passage.text) for passage in passages} == {self._language}
        # For a weak model, which invents in words as well as in figures.
        self.allowed_words: set[str] | None = None
        # Where the weather was asked for and not found, "it stayed dry" is as invented as a figure.
        self.lacks_weather = False

    @cached_property
    def _given_words(self) -> set[str]:
        return set(content_words(self._given.replace("_", " ")))

    def is_given(self, text: str) -> bool:
        return fold(text) in self._given

    def is_ungrounded(self, sentence: ParsedSentence, states_something: bool) -> bool:
        """Whether it claims something of the business, above all a cause, in words that the evidence does not have."""
        if not any(isinstance(grid.evidence, TableEvidence) for grid in self._grids):
            return False
        cause = cues.CAUSE.search(sentence.gaps)
        if not cause and (states_something or cues.ANSWERS_OR_LEADS_IN.search(sentence.gaps)):
            return False
        claim = sentence.gaps[cause.start("what") : cause.end("what")] if cause else sentence.gaps
        words = set(content_words(claim))
        return (
            not ((cause and "█" in claim) or cues.OF_THE_DATA.search(claim))
            and len(words - self._given_words) > len(words) / 2
        )

    def fixed_phrases(self, text: str) -> list[Span]:
        return [found.span for found in self._fixed.find(text)] + [m.span() for m in _VERBATIM.finditer(fold(text))]

    def problems(self, text: str, sentence: ParsedSentence, names: list[Span]) -> Iterator[str]:
        rest = blank(text, names)
        undated = blank(rest, [p.span for p in sentence.dates] + sentence.figures)
        verbatim = (match[0] for match in _VERBATIM.finditer(fold(rest)))
        for name in (*verbatim, *self._names_in(rest), *self._proper_nouns(undated)):
            if fold(name) not in self._given:
                yield f"'{name}' is not in the evidence."
        if self._is_in_other_language(rest):
            yield f"it must be in {'Chinese' if self._language == 'zh' else 'English'}."
        if self.lacks_weather and not (self._days or sentence.citations) and phrase_book("weather").find(sentence.gaps):
            yield "the evidence says nothing of the weather. Leave it out."
        if self.allowed_words is not None:
            ordinary = {word for phrase, _ in lexicon("reply") for word in content_words(phrase)}
            for word in sorted(set(content_words(sentence.gaps)) - self.allowed_words - ordinary):
                yield f"the facts say nothing of '{word}'."

    def _names_in(self, text: str) -> Iterator[str]:
        """What reads as a name, though it is no row's."""
        for found in self._stored_names.find(text) if self._stored_names else ():
            written = text[slice(*found.span)]
            if len(written) > 1 and (has_han(written) or written[0].isupper()):
                yield written

    def _proper_nouns(self, text: str) -> Iterator[str]:
        """Yields the proper nouns to look up, if the evidence is in the same language. A translation cannot be."""
        if self._days:
            yield from subject_place(text)
        if self._days or self._has_passages_in_language:
            yield from find_places(text)
        names = [name for grid in self._grids for own in grid.names.values() for name in own]
        pattern = _CAPITALISED if self._has_passages_in_language or any(map(str.isascii, names)) else _COMPARED_WORD
        yield from (word for word in pattern.findall(text) if not self._given_words.issuperset(content_words(word)))
        if self._has_passages_in_language:
            for (name, tag), (kind, _) in pairwise(rjieba.tag(text)):
                is_name = tag.startswith("n") if _KIND_OF_NAME.fullmatch(kind) else tag == "nr" and len(kind) > 1
                if is_name and kind in self._given and name not in self._given:
                    yield name + kind

    def _is_in_other_language(self, text: str) -> bool:
        runs = re.findall(f"[{HAN}]+", text)
        chinese = sum(len(run) for run in runs if self._language == "zh" or run not in self._given)
        english = sum(word not in self._given for word in re.findall("[a-z]{2,}", fold(text)))
        if self._language == "zh":
            return english >= 3 and not chinese
        return chinese > 6 and language_of(text) == "zh"
