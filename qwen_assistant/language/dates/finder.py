"""Applies every rule to a text, and keeps the longest readings."""

import re

from qwen_assistant.language.dates import (
    calendar_rules,
    day_rules,
    festival_rules,
    part_rules,
    relative_rules,
    vague_rules,
)
from qwen_assistant.language.dates.mention import DateMention
from qwen_assistant.language.dates.rules import RULES
from qwen_assistant.language.words import fold

# Importing them fills RULES.
_RULE_MODULES = (day_rules, calendar_rules, festival_rules, part_rules, relative_rules, vague_rules)
# As in "since the first Monday of March 2025".
_DEEPEST = 4
_PLAIN = str.maketrans(
    "週禮個後兩號這過來節國慶聖誕農曆歷陰臘閏從間現當紀勞動親師兒婦雙萬陽樹軍內長黃為迄–—〜\t",
    "周礼个后两号这过来节国庆圣诞农历历阴腊闰从间现当纪劳动亲师儿妇双万阳树军内长黄为迄--~ ",
)


def simplify(text: str) -> str:
    """As rules expect it: folded, in simplified characters and with one kind of dash. Positions are kept."""
    return fold(text).translate(_PLAIN)


def squeeze(text: str) -> tuple[str, list[int]]:
    """`text` without repeated spaces, and where each character that is left came from."""
    kept = [match.start() for match in re.finditer(r"[^ ]| +", text)]
    return "".join(text[position] for position in kept), kept


def find_mentions(simple: str, is_reply: bool = False) -> list[DateMention]:
    """The date mentions in the text, in order and not overlapping.

    One that names no days still takes its words, or 2月30日 would be read as February.
    """
    rules = RULES.for_text(simple, is_reply)
    by_span: dict[tuple[int, int], DateMention] = {}
    for mention in rules.read(simple):
        by_span.setdefault(mention.span, mention)
    newest = list(by_span.values())
    for _ in range(_DEEPEST):
        extended = [(inner, outer) for inner in newest for outer in rules.extend(inner, simple)]
        newest = []
        for inner, outer in extended:
            # A rule that only looks at the words around a mention replaces it.
            if outer.span not in by_span or outer.span == inner.span:
                by_span[outer.span] = outer
                newest.append(outer)
    taken: set[int] = set()
    chosen = []
    for start, end in sorted(by_span, key=lambda span: (span[0] - span[1], span[0])):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            chosen.append(by_span[start, end])
    return sorted(chosen, key=lambda mention: mention.span)
