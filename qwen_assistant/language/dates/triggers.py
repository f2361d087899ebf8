"""A prefilter: finds the letters that a pattern cannot match without, so that most patterns need not be tried.

Trying every pattern makes `find_periods` four to seven times slower.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

# Any one of these pieces.
Triggers = frozenset[str]

_MAX_LETTERS = 3
# One item of a pattern: the start of a group, a set, an escape or a character. Then any quantifier after it.
_ITEM = re.compile(
    r"(\((?:\?P<\w+>|\?.)?|\[\^?\]?(?:\\.|[^\]\\])*\]|\\(?:[xuU][0-9a-fA-F]+|N\{.*?\}|\d+|.)|.)"
    r"((?:[?*+]|\{\d*,?\d*\})*)",
    re.DOTALL,
)
# Not a lookaround, a back reference or a group with flags.
_PLAIN_GROUP = re.compile(r"\((\?:|\?P<\w+>)?")
_MAY_BE_ABSENT = re.compile(r"[?*]|\{[0,]")
_GLOBAL_FLAGS = re.compile(r"\(\?[a-zA-Z]+\)")


class DatePatternPrefilter:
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
    return [] if _GLOBAL_FLAGS.match(pattern) else _read_group(iter(_ITEM.findall(f"{pattern})")))[0]


def _read_group(items: Iterator[tuple[str, str]]) -> tuple[list[Triggers], str]:
    """Reads up to the group's closing bracket. Gives the group's triggers, and its quantifier."""
    branches: list[list[Triggers]] = []
    needs: list[Triggers] = []
    # The branch's literal characters, with a space for everything else.
    literal = ""
    for item, quantifier in items:
        if item in ("|", ")"):
            branches.append(needs + _triggers_of_literal(literal))
            needs, literal = [], ""
            if item == ")":
                break
        elif len(item) == 1 and item not in "(.^$" and not quantifier:
            literal += item
        else:
            if item.startswith("("):
                inner, quantifier = _read_group(items)
                inner = inner if _PLAIN_GROUP.fullmatch(item) else []
            else:
                inner = _triggers_of_character(item)
            needs += [] if _MAY_BE_ABSENT.match(quantifier) else inner
            literal += " "
    if len(branches) == 1:
        return branches[0], quantifier
    rarest = [min(branch, key=_commonness) for branch in branches if branch]
    return [frozenset().union(*rarest)] if len(rarest) == len(branches) else [], quantifier


def _triggers_of_literal(literal: str) -> list[Triggers]:
    words = re.findall("[a-z]+|[^a-z ]", literal)
    return [frozenset([piece]) for word in words for piece in {word[:_MAX_LETTERS], word[-_MAX_LETTERS:]}]


def _triggers_of_character(item: str) -> list[Triggers]:
    """For a digit, or a set that lists its characters. The patterns are compiled with `re.ASCII`."""
    if item == r"\d":
        return [frozenset("0123456789")]
    listed = re.fullmatch(r"\[(-?[^\\^-]+-?)\]", item)
    return [frozenset(listed[1])] if listed else []


def _commonness(triggers: Triggers) -> float:
    return sum(20.0 ** (_MAX_LETTERS - len(piece)) if piece.isascii() else 1 for piece in triggers)
