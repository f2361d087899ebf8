"""Finds the stretches of a question that may refer to a stored value."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property

import rjieba

from qwen_assistant.language.glossary import MAX_WORD_CHARACTERS, senses_of
from qwen_assistant.language.words import Found, PhraseBook, Span, has_han, lexicon
from qwen_assistant.sql.catalog.meanings import Catalog
from qwen_assistant.sql.catalog.values import NearHit, ValueIndex
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue
from qwen_assistant.sql.catalog.vocabulary.reading import Meaning
from qwen_assistant.sql.catalog.vocabulary.spelling import Unit, Words, as_written, stemmed

_COSTS = {"exact": 0, "short": 0.3, "pinyin": 0.4, "prefix": 1.0, "part": 1.2, "misspelt": 1.4}
_SYNONYM = 0.8
_FEW_VALUES = 60
_MAX_UNKNOWN = 3
_MAX_COLUMNS_BY_SENSE = 60
_MOST = 0.75
# 没发货 is stored as 未发货 or 待发货.
_NOT_YET = re.compile(r"(?:没有?|未|待)(\w\w)")
_NUMBERED = re.compile(
    r"(?<![\d.前第])(?=(\d{2,3}(?![\d.年月日天个家名万%])号?|[一二三四五六七八九][一二三四五六七八九部组队厂区期楼线车]))"
)
_TITLED = re.compile(r"(\w)(?:师傅|医生|大夫|老师|教练|经理|主任|店长|站长)")
_MAX_NEAR_CHARACTERS = 30
_AS_NUMERALS = str.maketrans("123456789", "一二三四五六七八九")
_AS_DIGITS = str.maketrans("一二三四五六七八九", "123456789")


def _is_abbreviated(name: str, word: str) -> bool:
    """网银 takes the first character of each word of 网上银行."""
    return word == "".join(part[0] for part in rjieba.cut(name))[: len(word)] or (len(name) == 4 and word == name[::2])


@cache
def _fellows() -> PhraseBook[tuple[str, ...]]:
    lines = defaultdict(list)
    for phrase, line in lexicon("synonyms"):
        lines[line].append(phrase)
    return PhraseBook(
        (phrase, tuple(phrases)) for phrases in lines.values() for phrase in phrases if phrase[1:] or has_han(phrase)
    )


class StoredNames:
    def __init__(self, catalog: Catalog, values: ValueIndex) -> None:
        self._index = values
        self._tables = catalog.tables
        self._listed = PhraseBook(self._catalog_values())

    def spelt_in(self, question: str) -> Iterator[tuple[Span, Meaning]]:
        for hit in self._index.find(question):
            text = question[slice(*hit.span)]
            if hit.how != "short" or (len(text) > 1 and (has_han(text) or text[0].isupper() or " " in text)):
                yield hit.span, Meaning("value", hit.value, hit.table, hit.column, _COSTS[hit.how])
        for spelt in {question.translate(_AS_NUMERALS), question.translate(_AS_DIGITS)} - {question}:
            # 冲压1线 for 冲压一线
            for hit in self._index.find(spelt) if has_han(question) else ():
                text = question[slice(*hit.span)]
                if hit.how == "exact" and text != spelt[slice(*hit.span)] and len(text) > 2 and has_han(hit.value[:1]):
                    yield hit.span, Meaning("value", hit.value, hit.table, hit.column, _COSTS["short"])
        for match in _TITLED.finditer(question):
            people = (hit for hit in self._index.near(match[1]) if hit.how == "prefix" and len(hit.value) in (2, 3))
            staff = (hit for hit in people if has_cue([hit.column, hit.table], "staff"))
            yield from ((match.span(), Meaning("value", h.value, h.table, h.column, _SYNONYM)) for h in staff)
        for match in _NOT_YET.finditer(question):
            yield from ((match.span(), m) for start in "未待" for m in self._exactly(start + match[1], _SYNONYM))
        for state in _fellows().find(question) if "了" in question else ():
            # 关了 is a state, though each of its characters could be passed over.
            yield from self._by_synonym(state) if question[state.span[1] - 1] == "了" else ()
        for found in self._listed.find(question):
            yield from ((found.span, meaning) for meaning in found.meanings)

    def meant_in(self, question: str, units: list[Unit], unknown: list[Span]) -> Iterator[tuple[Span, Meaning]]:
        """Where words are unknown: by a synonym or a translation."""
        for span, meaning in self._by_other_words(question, units, unknown):
            yield span, meaning
            # A word that is part of two names is no nearer to the one that a dictionary picks.
            if (word := question[slice(*span)]) in meaning.name and has_han(word):
                hits = self._index.near(word, {(meaning.table, meaning.column)})
                yield from ((span, replace(meaning, name=hit.value)) for hit in hits if word in hit.value)

    def _by_other_words(self, question: str, units: list[Unit], unknown: list[Span]) -> Iterator[tuple[Span, Meaning]]:
        def is_unknown(span: Span) -> bool:
            return any(start < span[1] and span[0] < end for start, end in unknown)

        for found in _fellows().find(question):
            yield from self._by_synonym(found) if is_unknown(found.span) else ()
        for first, unit in enumerate(units):
            for end in (first + 1, first + 2) if unit.text.isascii() and is_unknown(unit.span) else ():
                span, stems = (unit.span[0], units[:end][-1].span[1]), stemmed(tuple(u.text for u in units[first:end]))
                yield from ((span, meaning) for meaning in self._by_stem.get(stems, ()))
            for last in units[first : first + MAX_WORD_CHARACTERS] if has_han(unit.text) else ():
                span = (unit.span[0], last.span[1])
                senses = senses_of(question[slice(*span)])[:3] if is_unknown(span) else ()
                if senses and last is not unit:
                    yield from ((span, meaning) for meaning in self._by_sense.get(senses[0], ()))
                for sense in senses:
                    words = dict.fromkeys([sense, sense.removesuffix(" language").removesuffix(" people")])
                    yield from ((span, m) for word in words if word[2:] for m in self._exactly(word, _SYNONYM + 0.3))

    def _by_synonym(self, found: Found[tuple[str, ...]]) -> Iterator[tuple[Span, Meaning]]:
        for phrase in {phrase for line in found.meanings for phrase in line}:
            listed = (m for hit in self._listed.find(phrase) if hit.span == (0, len(phrase)) for m in hit.meanings)
            meanings = (*self._exactly(phrase, _SYNONYM), *(meaning.at(_SYNONYM) for meaning in listed))
            yield from ((found.span, meaning) for meaning in meanings)

    @cached_property
    def _by_sense(self) -> dict[str, list[Meaning]]:
        """Chinese values under their usual English sense, by which 番茄 finds 西红柿."""
        found = defaultdict(list)
        for value in self._few_values():
            for sense in senses_of(value.name)[:1] if has_han(value.name) else ():
                found[sense].append(value.at(_COSTS["misspelt"]))
        return found

    @cached_property
    def _by_stem(self) -> dict[Words, list[Meaning]]:
        """By which "cancellations" finds Cancelled."""
        found = defaultdict(list)
        for value in self._few_values():
            if value.name.isascii() and has_cue([value.column], "state"):
                found[stemmed(as_written(value.name))].append(value.at(_SYNONYM))
        return found

    def _few_values(self) -> Iterator[Meaning]:
        for table, column in self._index.columns()[:_MAX_COLUMNS_BY_SENSE]:
            if len(values := self._index.of(table, column)) <= _FEW_VALUES:
                yield from (Meaning("value", value, table, column) for value in values)

    def nearly_in(self, question: str, unknown: list[Span]) -> Iterator[tuple[Span, Meaning]]:
        """Where words are still unknown: part of a name, or a slip of the pen."""
        for start, end in unknown[:_MAX_UNKNOWN]:
            spans = [(start, end)]
            if has_han(question[start:end]) and end - start <= 2 * MAX_WORD_CHARACTERS:
                # Where Chinese words end is not known, and a name may start with a word of grammar.
                low, high = max(0, start - 1), min(len(question), end + 1)
                spans += [(a, b) for a in range(low, end) for b in range(a + 2, min(a + 5, high) + 1) if b > start]
            yield from self.nearly_at(question, spans)

    def nearly_at(self, question: str, spans: list[Span]) -> Iterator[tuple[Span, Meaning]]:
        for span in dict.fromkeys(spans):
            yield from ((span, meaning) for meaning in self._near(question, span))

    def numbered_in(self, question: str) -> Iterator[tuple[Span, Meaning]]:
        """92 may be short for 92#汽油, and 二部 for 销售二部, though both read as numbers."""
        for match in _NUMBERED.finditer(question) if has_han(question) else ():
            for hit in self._index.near(number := match[1].removesuffix("号")):
                is_whole = re.search(rf"(?<![\d.]){number}(?![\d.])", hit.value) and has_han(hit.value)
                if is_whole and hit.how != "misspelt" and len(self._index.of(hit.table, hit.column)) <= _FEW_VALUES:
                    yield match.span(1), Meaning("value", hit.value, hit.table, hit.column, _COSTS[hit.how])

    def _exactly(self, text: str, cost: float) -> Iterator[Meaning]:
        for hit in self._index.find(text):
            # M and F are men and women only in a column that holds little else.
            is_code = len(text) == 1 and text.isascii() and not self._holds_sexes(hit.table, hit.column)
            if hit.span == (0, len(text)) and hit.how != "pinyin" and not is_code:
                yield Meaning("value", hit.value, hit.table, hit.column, cost + _COSTS[hit.how])

    def _holds_sexes(self, table: str, column: str) -> bool:
        return {value.lower() for value in self._index.of(table, column)} == {"m", "f"}

    def _near(self, question: str, span: Span) -> Iterator[Meaning]:
        word = question[slice(*span)]
        is_word = all(part.isalnum() for part in word.split()) and len(word) > (0 if has_han(word) else 3)
        hits = self._index.near(word) if is_word else []
        for table in dict.fromkeys(hit.table for hit in hits if hit.column == self._tables[hit.table].name_column):
            # What most names end with is what the things are called: 支行, where the table is of 机构.
            names = self._index.of(table, self._tables[table].name_column or "")
            if len(word) > 1 and len(names) > 2 and sum(name.endswith(word) for name in names) > _MOST * len(names):
                yield Meaning("table", table, table, cost=_COSTS["short"])
                return
        if not hits and is_word and has_han(word) and 1 < len(word) < 4:
            hits = [hit for hit in self._index.near(word[0]) if _is_abbreviated(hit.value, word)]
        is_marked = has_han(word) or (span[0] > 0 and word != word.lower())
        for hit in (hit for hit in hits if self._is_meant(word, hit, hits, is_marked)):
            yield Meaning("value", hit.value, hit.table, hit.column, _COSTS[hit.how])

    def _is_meant(self, word: str, hit: NearHit, hits: list[NearHit], is_marked: bool) -> bool:
        """`is_marked`: it is written as a name would be."""
        is_name = hit.column == self._tables[hit.table].name_column
        if len(word) == 1:
            # One character is enough to ask about, not to answer on.
            return is_name and hit.how == "prefix" and sum(other.how == "prefix" for other in hits) > 1
        is_few = len(hit.value) <= _MAX_NEAR_CHARACTERS and len(self._index.of(hit.table, hit.column)) <= _FEW_VALUES
        if hit.how == "misspelt":
            return is_marked if is_name else is_few and not has_han(word)
        is_whole_word = has_han(word) or f" {word.lower()} " in f" {hit.value.lower()} "
        return is_whole_word and (is_marked or hit.how == "prefix") and (is_few or (is_name and is_marked))

    def _catalog_values(self) -> Iterator[tuple[str, Meaning]]:
        for name, table in self._tables.items():
            for column, entry in table.columns.items():
                # A listed value may occur only in rows that this role cannot see.
                stored = self._index.of(name, column) if entry.values and entry.is_text else []
                for value, phrases in entry.values.items():
                    if not entry.is_text or value in stored or value.isdecimal():
                        yield from ((phrase, Meaning("value", value, name, column)) for phrase in phrases)
