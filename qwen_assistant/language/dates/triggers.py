"""Finds what a text must hold for a pattern to match, so that most patterns need not be tried on it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

# Any one of these pieces.
Triggers = frozenset[str]

_MAX_LETTERS = 3
_MAX_RANGE = 64


class TriggerIndex:
    def __init__(self, patterns: Sequence[str]) -> None:
        self._needs = [sorted(_triggers_of(pattern), key=_commonness) for pattern in patterns]
        self._by_piece: dict[str, list[int]] = defaultdict(list)
        for position, needs in enumerate(self._needs):
            for piece in needs[0] if needs else [""]:
                self._by_piece[piece].append(position)

    def candidates(self, text: str) -> list[int]:
        """The positions of the patterns that could match in `text`, in order."""
        pieces = _pieces_of(text) | {""}
        triggered = {position for piece in pieces for position in self._by_piece.get(piece, ())}
        return [position for position in sorted(triggered) if not any(map(pieces.isdisjoint, self._needs[position]))]


def _pieces_of(text: str) -> set[str]:
    """Every piece of `text` that could be a trigger."""
    pieces = set(text)
    for word in re.findall("[a-z]{2,}", text):
        pieces.update(word[at : at + n] for n in range(2, _MAX_LETTERS + 1) for at in range(len(word) - n + 1))
    return pieces


def _triggers_of(pattern: str) -> list[Triggers]:
    """A match needs one piece of each. With none, nothing can be ruled out."""
    try:
        # The parser is not public. Should it change, every pattern is tried, as it would be without this.
        return _needs(re._parser.parse(pattern))  # type: ignore[attr-defined]
    except (AttributeError, TypeError, ValueError):
        return []


def _needs(sequence: Iterable[tuple[Any, Any]]) -> list[Triggers]:
    needs: list[Triggers] = []
    literal = ""
    for operation, argument in sequence:
        literal += chr(argument) if operation.name == "LITERAL" else " "
        needs += _needs_of_node(operation.name, argument)
    words = re.findall("[a-z]+|[^a-z ]", literal)
    return needs + [frozenset([piece]) for word in words for piece in {word[:_MAX_LETTERS], word[-_MAX_LETTERS:]}]


def _needs_of_node(operation: str, argument: Any) -> list[Triggers]:
    if operation == "SUBPATTERN" and not argument[1]:  # a flag such as (?i) would change what matches
        return _needs(argument[3])
    if operation in ("MAX_REPEAT", "MIN_REPEAT") and argument[0]:
        return _needs(argument[2])
    if operation == "BRANCH":
        branches = list(map(_needs, argument[1]))
        if all(branches):
            return [frozenset().union(*(min(branch, key=_commonness) for branch in branches))]
    if operation == "IN":
        ranges = [(item, item) if kind.name == "LITERAL" else item for kind, item in argument]
        if all(isinstance(ends, tuple) and ends[1] - ends[0] < _MAX_RANGE for ends in ranges):
            return [frozenset(chr(code) for first, last in ranges for code in range(first, last + 1))]
    return []


def _commonness(triggers: Triggers) -> float:
    return sum(20.0 ** (_MAX_LETTERS - len(piece)) if piece.isascii() else 1 for piece in triggers)
