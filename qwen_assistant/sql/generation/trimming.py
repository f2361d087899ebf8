"""Cuts text down to a number of tokens, keeping what matters most."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from qwen_agent.utils.tokenization_qwen import count_tokens

from qwen_assistant.language.words import search_terms, split_sentences

CUT = " …(cut)"
_LONG_LINE = 400
_SHORTEST_LINE = 8
_LONGEST_TOKEN = 16


def tokens_in(text: str) -> int:
    # The tokenizer's time grows with the square of an unbroken run, so long text is counted in pieces.
    return sum(_count(text[start : start + 4000]) for start in range(0, len(text), 4000))


@lru_cache(maxsize=4096)
def _count(text: str) -> int:
    return int(count_tokens(text))


def clip(text: str, tokens: int) -> str:
    """The start of `text`, marked as cut if it is."""
    if len(text) <= tokens * _LONGEST_TOKEN and tokens_in(text) <= tokens:
        return text
    text, room = text[: max(tokens, 0) * _LONGEST_TOKEN], tokens - tokens_in(CUT)
    while text and (cost := tokens_in(text)) > room:
        text = text[: max(0, len(text) * room // cost - 1)]
    return text + CUT if text else ""


@lru_cache(maxsize=32768)
def terms_of(text: str) -> frozenset[str]:
    """Search terms, with camelCase names taken apart."""
    return frozenset(search_terms(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))


def identifiers_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z_][a-z0-9_]*", text.lower()))


def most_relevant(lines: Iterable[str], wanted: frozenset[str], tokens: int) -> str:
    """The lines that share most with `wanted` and fit, in their own order."""
    pieces = [piece for line in lines for piece in (split_sentences(line) if len(line) > _LONG_LINE else [line])]
    pieces = list(filter(None, map(str.rstrip, pieces)))
    kept: dict[int, str] = {}
    for position in sorted(range(len(pieces)), key=lambda n: -len(terms_of(pieces[n]) & wanted)):
        if tokens < _SHORTEST_LINE:
            break
        piece = pieces[position] if kept else clip(pieces[position], tokens - 1)
        if piece and (cost := tokens_in(piece) + 1) <= tokens:
            kept[position] = piece
            tokens -= cost
    return "\n".join(kept[position] for position in sorted(kept))


@dataclass(frozen=True)
class PromptSection:
    """A part of a prompt that can be shortened to fit a token budget."""

    weight: float
    within: Callable[[int], str]
    # What it costs with no room at all, which has been paid for already.
    free_tokens: int = 0


def share_out(sections: dict[str, PromptSection], tokens: int) -> dict[str, str]:
    """Each section's text. Room goes by weight, and what one does not need goes to the rest."""
    texts = {name: section.within(tokens) for name, section in sections.items()}
    costs = {name: tokens_in(text) - sections[name].free_tokens for name, text in texts.items()}
    weights = sum(section.weight for section in sections.values())
    for name in sorted(sections, key=lambda name: costs[name] / sections[name].weight):
        share = int(tokens * sections[name].weight / weights)
        if costs[name] > share:
            texts[name] = sections[name].within(share)
        tokens -= tokens_in(texts[name]) - sections[name].free_tokens
        weights -= sections[name].weight
    return texts
