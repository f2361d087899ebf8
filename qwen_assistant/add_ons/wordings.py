"""A wording, such as "[please] walk from {start:place} to {end:place}", as a pattern over a question's tokens."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from qwen_assistant.language.words import HAN, Span, fold

PLAIN_KINDS = ("text", "number", "date")
MAX_SLOTS = 4
# The token that stands for a known name, however many words that has.
NAME = "\ue000"
LINKS = ("以及", "还有", "然后", "和", "与", "跟", "及", "再", "and", "then", "plus", "&")

_TOKEN = re.compile(
    rf"[{HAN}]|(?:(?<![a-z\d])-)?\d+(?:[.,:]\d+)*|[^\W\d_{HAN}]+(?:'[a-z]+)?|[^\s,.?!;:、。\"'“”‘()~…—{NAME}-]"
)
_PART = re.compile(r"\{(\w+)(?::(\w+))?(\.\.\.)?\}|[()\[\]|]|[^{}()\[\]|<>]+|.")
_PHRASE = re.compile(r"<(\w+)>")
_OPENERS = "你好|您好|请问|请问一下|请|麻烦|问一下|我想问|我想知道|告诉我|帮我|那|hi|hello|excuse me|please|and|so"
_REQUESTS = "[(can|could) you] [please] tell me"
_CLOSERS = "呢|啊|呀|吧|谢谢|please|thanks|thank you"


@dataclass(frozen=True)
class WordingSlot:
    """A placeholder in a wording, such as {start:place}, which becomes one of the tool's arguments."""

    name: str
    # One of PLAIN_KINDS, or a list of names.
    kind: str
    is_list: bool
    is_optional: bool


def tokens_of(text: str) -> list[tuple[str, Span]]:
    """Chinese characters, words, numbers and signs. Case, width, spaces and punctuation make no difference."""
    return [(match[0], match.span()) for match in _TOKEN.finditer(fold(text))]


class WordingPattern:
    """A wording compiled to regular expressions, with a group for each of `slots`.

    They match a question's tokens, each followed by a space.
    """

    def __init__(self, text: str, phrases: Mapping[str, str]) -> None:
        """Raises ValueError."""
        if unknown := [name for name in _PHRASE.findall(text) if name not in phrases]:
            raise ValueError(f"<{unknown[0]}> is not among the phrases")
        self._parts = _parse(_PHRASE.sub(lambda match: f"({phrases[match[1]]})", text))
        self.slots = [part for part in self._parts if isinstance(part, WordingSlot)]
        if len({slot.name for slot in self.slots}) > MAX_SLOTS:
            raise ValueError(f"it has more than {MAX_SLOTS} slots")

    @cached_property
    def loose(self) -> re.Pattern[str]:
        """The pattern in which any words may fill a slot."""
        return self._compile(strict=False)

    @cached_property
    def strict(self) -> re.Pattern[str]:
        """The pattern in which only known names fill a slot for names, which settles where that slot ends."""
        return self._compile(strict=True)

    def _compile(self, strict: bool) -> re.Pattern[str]:
        body = "".join(_slot_pattern(part, strict) if isinstance(part, WordingSlot) else part for part in self._parts)
        return re.compile(f"(?:{_literal(f'{_OPENERS}|{_REQUESTS}')}){{0,3}}(?:{body})(?:{_literal(_CLOSERS)}){{0,2}}")


@lru_cache(maxsize=1024)
def _parse(text: str) -> tuple[str | WordingSlot, ...]:
    parts: list[str | WordingSlot] = []
    expected: list[str] = []
    for match in _PART.finditer(text):
        piece = match[0]
        if match[1]:
            parts.append(WordingSlot(match[1], match[2] or "text", bool(match[3]), bool(expected)))
        elif piece in ("(", "["):
            expected.append(")" if piece == "(" else "]")
            parts.append("(?:")
        elif expected and piece == expected[-1]:
            parts.append(")" if expected.pop() == ")" else ")?")
        elif piece == "|":
            parts.append(piece)
        elif piece in ")]{}<>":
            raise ValueError(f"its '{piece}' is out of place")
        else:
            parts.append("".join(f"{re.escape(token)} " for token, _ in tokens_of(piece)))
    if expected:
        raise ValueError(f"it lacks a '{expected[-1]}'")
    return tuple(parts)


def _literal(text: str) -> str:
    return "".join(map(str, _parse(text)))


def _slot_pattern(slot: WordingSlot, strict: bool) -> str:
    if not strict or slot.kind in PLAIN_KINDS:
        return rf"((?:\S+ ){{1,{120 if slot.is_list else 40}}}?)"
    name = f"(?:the )?{NAME} "
    return f"({name}(?:(?:{_literal('|'.join(LINKS))}){{0,2}}{name})*)" if slot.is_list else f"({name})"
