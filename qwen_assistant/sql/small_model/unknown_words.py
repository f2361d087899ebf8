"""A second look at the words that the reader left unknown. Each must be accounted for, or no model is asked."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

import rjieba

from qwen_assistant.language.words import Span, has_han
from qwen_assistant.sql.catalog import Catalog
from qwen_assistant.sql.reading import TERMS, Meaning, Reading, Token
from qwen_assistant.sql.small_model.dictionary_links import DictionaryLinks

# Classes of the words that are placed here.
LINKING_VERB, PATTERN = "unknown verb", "pattern"
PATTERN_WORDS = frozenset(["contains", "starts with", "ends with"])

_HARMLESS = re.compile("任何|有关|相关|[到至人词号]|一些|[这那]种|前面|any|amount|number|old")
_ENGLISH_VERB = re.compile(r"[a-z]{2,}(?:ed|ing)")
# A compound that is a noun with a word of grammar.
_WITH_AFFIX = re.compile(r"(?P<before>总?)(?P<noun>.+?)(?P<after>[名数]?)")
_WHOLE_AFFIXES = {"总": "总共", "名": "名称", "数": "数量"}
_CONTENT = (*TERMS, "value", "number", "period")


class Rereader:
    def __init__(self, read: Callable[[str], Reading], catalog: Catalog) -> None:
        self._read = read
        self._catalog = catalog

    @cached_property
    def _dictionary(self) -> DictionaryLinks:
        return DictionaryLinks(self._catalog)

    def reread(self, reading: Reading) -> Reading:
        """The reading with each unknown word that can be placed, placed."""
        tokens, verbs = list(_in_context(reading.all_tokens)), set()
        for span, is_verb in list(_unknown_words(reading.question, tokens)):
            inside = [n for n, token in enumerate(tokens) if token.span[0] < span[1] and span[0] < token.span[1]]
            if any(tokens[n].kind in _CONTENT for n in inside):
                # Part of the word is read already: only the rest is in question.
                inside = [n for n in inside if tokens[n].kind == "unknown"]
            if not inside or inside[-1] - inside[0] >= len(inside):
                continue
            first, last = tokens[inside[0]], tokens[inside[-1]]
            span = (first.span[0], last.span[1])
            word = Token(span, reading.question[slice(*span)], is_quoted=first.is_quoted)
            placed = self._placed(word, tokens[: inside[0]], tokens[inside[0] : inside[-1] + 1], reading)
            tokens[inside[0] : inside[-1] + 1] = placed or [word]
            verbs |= {span} if is_verb and not placed else set()
        for n, token in enumerate(tokens):
            if token.span in verbs and _links_two_things(tokens[:n], tokens[n + 1 :]):
                tokens[n] = replace(token, meanings=(Meaning("light", LINKING_VERB),))
        return Reading(reading.question, list(self._with_ages(tokens)))

    def _placed(self, word: Token, before: list[Token], parts: list[Token], reading: Reading) -> list[Token]:
        if word.is_quoted or (word.span[0] > 0 and word.text[0].isupper()):
            return [replace(word, meanings=(Meaning("word", PATTERN),))] if reading.classes & PATTERN_WORDS else []
        if _HARMLESS.fullmatch(word.text):
            return [replace(word, meanings=(Meaning("light", "filler"),))]
        compound = _WITH_AFFIX.fullmatch(word.text)
        if compound and compound["noun"] != word.text and (nouns := self._as_noun(word, compound["noun"])):
            return [*self._as_read(word, compound["before"]), *nouns, *self._as_read(word, compound["after"])]
        meanings = self._dictionary.meanings_of(word.text)
        if not meanings and len(word.text) == 1 and before and before[-1].number is not None:
            meanings = self._dictionary.columns_ending_in(word.text)
        if meanings:
            return [replace(word, meanings=meanings)]
        if all(_HARMLESS.fullmatch(part.text) for part in parts if part.kind == "unknown"):
            return [p if p.meanings else replace(p, meanings=(Meaning("light", "filler"),)) for p in parts]
        return []

    def _as_noun(self, word: Token, noun: str) -> list[Token]:
        tokens = self._as_read(word, noun)
        if len(tokens) == 1 and tokens[0].kind in TERMS:
            return tokens
        meanings = self._dictionary.meanings_of(noun)
        return [replace(word, meanings=meanings)] if meanings else []

    def _as_read(self, word: Token, part: str) -> list[Token]:
        """A part's tokens, in the place of the whole word."""
        tokens = self._read(_WHOLE_AFFIXES.get(part, part)).all_tokens if part else []
        return [replace(token, span=word.span, is_implied=True) for token in tokens]

    def _with_ages(self, tokens: list[Token]) -> Iterator[Token]:
        ages = self._dictionary.meanings_of("age")
        is_named = any(meaning in ages for token in tokens for meaning in token.meanings)
        for token in tokens:
            if ages and token.quantity and token.text.endswith("岁") and not is_named:
                yield Token(token.span, token.text, ages, is_implied=True)
            yield token


def _in_context(tokens: list[Token]) -> Iterator[Token]:
    """The planner's grammar tells which of a word's senses holds. Here only its neighbours can."""
    edge = Token((0, 0), "")
    for before, token, after in zip([edge, *tokens], tokens, [*tokens[1:], edge], strict=False):
        # The 省 of 浙江省 adds nothing, but that of 哪个省 is what is asked for.
        is_a_noun = token.classes == {"name ending"} and before.kind not in ("value", "number", "period")
        if token.kind == "light" and (token.is_quoted or is_a_noun):
            yield replace(token, meanings=())
        elif token.text == "过" and after.kind != "number":
            yield replace(token, meanings=(Meaning("light", "filler"),))
        else:
            yield token


def _unknown_words(question: str, tokens: list[Token]) -> Iterator[tuple[Span, bool]]:
    """Each whole word that holds an unknown token, and whether it is a verb."""
    unknown = [token for token in tokens if token.kind == "unknown"]
    for token in unknown:
        if token.is_quoted or not has_han(token.text):
            yield token.span, not token.is_quoted and bool(_ENGLISH_VERB.fullmatch(token.text))
    loose = [token.span for token in unknown if has_han(token.text) and not token.is_quoted]
    start = 0
    for word, tag in rjieba.tag(question, hmm=False) if loose else ():
        end = start + len(word)
        if any(first < end and start < last for first, last in loose):
            yield (start, end), tag == "v"
        start = end


def _links_two_things(before: list[Token], after: list[Token]) -> bool:
    """Between two tables, or a table and a name, a verb only says that they are joined. Alone it is a condition."""
    left, right = ([token for token in side if token.kind not in ("light", "word")] for side in (before, after))
    # In Chinese both may follow it: 从未接受评估的员工.
    pair = [*left[-1:], *right][:2]
    kinds = {token.kind for token in pair}
    return len(pair) == 2 and "table" in kinds and kinds <= {"table", "value"} and pair[0].names != pair[1].names
