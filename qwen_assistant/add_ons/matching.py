"""Reads a tool's arguments out of a question, by the tool's wordings."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from typing import Any

from qwen_assistant.add_ons.names import SlotVocabulary, key_of
from qwen_assistant.add_ons.wordings import LINKS, NAME, WordingPattern, WordingSlot, tokens_of
from qwen_assistant.language.numbers import find_quantities
from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.words import Span, blank, fold, has_han

Tokens = list[tuple[str, Span]]

MAX_CHARACTERS = 400
_ENDS_A_CLAUSE = re.compile(r"[。?!;]|(?<!\d),|,(?!\d)")
_BETWEEN_ITEMS = re.compile("|".join([*(w if has_han(w) or w == "&" else rf"\b{w}\b" for w in LINKS), "[,、]"]))


class MatchConfidence(IntEnum):
    # A slot for names holds words that are none of them.
    UNKNOWN_NAME = 1
    # A slot takes any words, so it may have taken too many.
    FREE_TEXT = 2
    SURE = 3


@dataclass(frozen=True)
class WordingMatch:
    """The tool arguments that a wording read out of a question."""

    arguments: dict[str, Any]
    sureness: MatchConfidence


@dataclass(frozen=True)
class _SlotValue:
    value: Any
    sureness: MatchConfidence
    # It is a known name, or a typo of one.
    is_familiar: bool = False


class _PhraseMerger:
    def __init__(self, keys: Iterable[tuple[str, ...]]) -> None:
        self._keys = set(filter(None, keys))
        self._first_tokens = {key[0] for key in self._keys}
        self._longest = max(map(len, self._keys), default=0)

    def merged(self, tokens: Tokens, mark: str) -> Tokens:
        """The tokens, with each known phrase replaced by the single token `mark`."""
        words, merged, at = tuple(token for token, _ in tokens), [], 0
        while at < len(tokens):
            reach = min(self._longest, len(tokens) - at) if words[at] in self._first_tokens else 0
            length = next((n for n in range(reach, 0, -1) if words[at : at + n] in self._keys), 0)
            merged.append((mark, (tokens[at][1][0], tokens[at + length - 1][1][1])) if length else tokens[at])
            at += length or 1
        return merged


class WordingMatcher:
    """Matches a question against a tool's wordings, with no model."""

    def __init__(self, names: Mapping[str, SlotVocabulary], filler: list[str]) -> None:
        self._names = names
        self._all_names = _PhraseMerger(key for listed in names.values() for key in listed.values)
        self._filler = _PhraseMerger(map(key_of, filler))

    def best(self, wordings: list[WordingPattern], question: str, today: date) -> WordingMatch | None:
        """The most confident match among the wordings that account for the whole question."""
        if not wordings or len(question) > MAX_CHARACTERS:
            return None
        filler = [span for token, span in self._filler.merged(self._tokens(question), "") if not token]
        # As it stands first, since a word of the filler may also be a wording's or a slot's own.
        texts = dict.fromkeys([question, blank(question, filler).replace("█", " ")])
        matches = (match for text in texts for match in self._matches(wordings, text, today) if match)
        return max(matches, key=lambda match: match.sureness, default=None)

    def _matches(self, wordings: list[WordingPattern], question: str, today: date) -> Iterator[WordingMatch | None]:
        tokens = self._tokens(question)
        line = "".join(f"{token} " for token, _ in tokens)
        for wording in wordings:
            if loose := wording.loose.fullmatch(line):
                filled = _filled(wording, wording.strict.fullmatch(line) or loose, tokens)
                yield self._match([(slot, question[slice(*span)]) for slot, span in filled], today)

    def _tokens(self, text: str) -> Tokens:
        return self._all_names.merged(tokens_of(text), NAME)

    def _match(self, texts: list[tuple[WordingSlot, str]], today: date) -> WordingMatch | None:
        arguments, items = {}, []
        for slot, text in texts:
            pieces = self._pieces(text) if slot.is_list else [text]
            read = [item for piece in pieces if (item := self._item(slot.kind, piece, today))]
            if len(read) < max(len(pieces), 2 if slot.is_list else 1):
                return None
            arguments[slot.name] = [item.value for item in read] if slot.is_list else read[0].value
            items += read
        sureness = min((item.sureness for item in items), default=MatchConfidence.SURE)
        # The wording alone says little: "how do I get to the airport" is not about the map.
        if sureness == MatchConfidence.UNKNOWN_NAME and not any(item.is_familiar for item in items):
            return None
        return WordingMatch(arguments, sureness)

    def _pieces(self, text: str) -> list[str]:
        # A name may hold a link, as "Lost and Found" does.
        masked = fold(blank(text, (span for token, span in self._tokens(text) if token == NAME)))
        cuts = [0, *(edge for link in _BETWEEN_ITEMS.finditer(masked) for edge in link.span()), len(text)]
        pieces = []
        for start, end in zip(cuts[::2], cuts[1::2], strict=True):
            piece = text[start:end].strip()
            tokens = [(token, span) for token, span in self._tokens(piece) if token != "the"]
            are_names = all(token == NAME for token, _ in tokens)
            pieces += [piece[slice(*span)] for _, span in tokens] if are_names else [piece]
        return pieces

    def _item(self, kind: str, text: str, today: date) -> _SlotValue | None:
        if kind == "number":
            return _number(text)
        if kind == "date":
            return _day(text, today)
        if kind != "text" and (value := self._names[kind].values.get(key_of(text))) is not None:
            return _SlotValue(value, MatchConfidence.SURE, is_familiar=True)
        if _ENDS_A_CLAUSE.search(fold(text)):
            return None
        if kind == "text":
            return _SlotValue(text, MatchConfidence.FREE_TEXT)
        return _SlotValue(text, MatchConfidence.UNKNOWN_NAME, self._names[kind].has_one_like(text))


def _filled(wording: WordingPattern, found: re.Match[str], tokens: Tokens) -> Iterator[tuple[WordingSlot, Span]]:
    for group, slot in enumerate(wording.slots, 1):
        if found[group]:
            first, after = (found.string.count(" ", 0, edge) for edge in found.span(group))
            yield slot, (tokens[first][1][0], tokens[after - 1][1][1])


def _number(text: str) -> _SlotValue | None:
    """Reads a bare number. One with a unit is refused, since the tool may use another unit."""
    found = find_quantities(text)
    if len(found) != 1 or found[0].span != (0, len(text)) or found[0].unit or found[0].or_more:
        return None
    value = found[0].value
    return _SlotValue(int(value) if value == value.to_integral_value() else float(value), MatchConfidence.SURE)


def _day(text: str, today: date) -> _SlotValue | None:
    found = find_periods(text, today, "future")
    if len(found) != 1 or found[0].span != (0, len(text)) or found[0].start != found[0].end:
        return None
    return _SlotValue(found[0].start.isoformat(), MatchConfidence.SURE)
