"""Finds the headings that only a number such as 1.1.2 marks.

A list's items, a table of contents, a contract's clauses and 1.5 litres begin the same way. So the numbers are judged
together: headings are short, come in order, and have text under them.
"""

import re
from dataclasses import dataclass, field, replace

from qwen_assistant.knowledge.blocks import Block, HeadingBlock, ParagraphBlock, TableBlock
from qwen_assistant.knowledge.readers.numbering import BOLD_LEVEL, FIRST_UNMARKED_LEVEL, may_be_heading
from qwen_assistant.language.words import HAN, has_han

_MAX_DEPTH = 6
_NUMBERED = re.compile(
    rf"(?P<number>[1-9]\d?(?:[.．]\d\d?){{0,{_MAX_DEPTH - 1}}})[.．、]?(?: *(?=[{HAN}《“])| +(?![a-z]+\b)(?=[^\W\d]))"
)
# Such as 1.5万元, and 2.5 L.
_QUANTITY = re.compile(r"\d+\.\d+ *(?:[万亿千百]?[元米克吨升倍折]|万|亿|小时|公[斤里]|分钟|个|[A-Z]\b(?! [A-Za-z]{2}))")
_PAGE_NUMBER = re.compile(rf"(?:[\s.·…]|(?<=[{HAN}]))\d{{1,3}}$")
_MAX_CHINESE_CHARACTERS = 36


@dataclass
class _NumberedBlock:
    """A block that begins with a number."""

    place: int
    number: tuple[int, ...]
    is_title: bool
    # Text or a table comes before the next entry.
    has_text: bool = False
    children: list["_NumberedBlock"] = field(default_factory=list)


def starts_section(line: str) -> bool:
    """Whether it begins with a number of several parts, as a heading or a clause does."""
    return len(_number_of(line)) > 1


def is_title(text: str) -> bool:
    is_sentence = has_han(text) and (len(text) > _MAX_CHINESE_CHARACTERS or "，" in text)
    return may_be_heading(text) and not is_sentence and not text.endswith((".", ";"))


def with_numbered_headings(blocks: list[Block]) -> list[Block]:
    entries = _entries(blocks)
    numbers = {entry.number for entry in entries}
    found = [entry for siblings in _nested(entries) for entry in _headings_among(siblings, numbers)]
    # Type that is larger, or a style, has placed the others already.
    depths = {e.place: len(e.number) for e in found if getattr(blocks[e.place], "level", BOLD_LEVEL) == BOLD_LEVEL}
    if not depths:
        return blocks
    # They go under the heading that comes before the first of them, and above any lesser kind.
    before = [block.level for block in blocks[: min(depths)] if isinstance(block, HeadingBlock)]
    above = max([FIRST_UNMARKED_LEVEL - 1, *before[-1:]])

    def placed(place: int, block: Block) -> Block:
        if place in depths and not isinstance(block, TableBlock):
            return HeadingBlock(block.text, above + depths[place], block.page)
        if isinstance(block, HeadingBlock) and block.level > above:
            return replace(block, level=block.level + _MAX_DEPTH)
        return block

    return [placed(place, block) for place, block in enumerate(blocks)]


def _number_of(text: str) -> tuple[int, ...]:
    match = _NUMBERED.match(text)
    return tuple(map(int, re.split("[.．]", match["number"]))) if match and not _QUANTITY.match(text) else ()


def _entries(blocks: list[Block]) -> list[_NumberedBlock]:
    numbered = [
        _NumberedBlock(place, number, is_title(block.text))
        for place, block in enumerate(blocks)
        if not isinstance(block, TableBlock) and (number := _number_of(block.text))
    ]
    numbers = [(), *(entry.number for entry in numbered), ()]
    # A bare 2 is a list's item, unless it comes after 1.3 or before 2.1.
    entries = [
        entry
        for entry, before, after in zip(numbered, numbers, numbers[2:], strict=False)
        if len(entry.number) > 1 or after == (*entry.number, 1) or (before[1:] and before[0] + 1 == entry.number[0])
    ]
    for entry, end in zip(entries, [*(entry.place for entry in entries[1:]), len(blocks)], strict=False):
        entry.has_text = any(map(_is_text, blocks[entry.place + 1 : end]))
    return entries


def _is_text(block: Block) -> bool:
    return not isinstance(block, HeadingBlock) and not (
        isinstance(block, ParagraphBlock) and _is_contents_line(block.text)
    )


def _is_contents_line(text: str) -> bool:
    return bool(re.match(r"\d|第.{1,4}[章节]|(?i:chapter|part|appendix) |附", text) and _PAGE_NUMBER.search(text))


def _nested(entries: list[_NumberedBlock]) -> list[list[_NumberedBlock]]:
    """Gives each entry its children, and returns the runs of siblings that have no parent."""
    runs: list[list[_NumberedBlock]] = []
    # The newest run of siblings under each number. A count that starts again, as after the contents, begins another.
    newest: dict[tuple[int, ...], list[_NumberedBlock]] = {}
    for entry in entries:
        siblings = newest.get(entry.number[:-1])
        if siblings is None or (siblings and siblings[-1].number >= entry.number):
            runs.append(siblings := [])
        siblings.append(entry)
        newest |= {entry.number[:-1]: siblings, entry.number: entry.children}
    return runs


def _neighbours(number: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The numbers whose presence shows that `number` is part of an outline: for 2.1, that is 2, 2.2, 1.1 or 3.1."""
    *parent, last = number
    cousins = [(*parent[:-1], parent[-1] + step, 1) for step in (-1, 1)] if parent else []
    return [(*parent, last + 1), *([tuple(parent), *cousins] if last == 1 else [])]


def _headings_among(siblings: list[_NumberedBlock], numbers: set[tuple[int, ...]]) -> list[_NumberedBlock]:
    """The headings among these siblings and their descendants. Either all the siblings are headings, or none is."""
    below = [_headings_among(entry.children, numbers) for entry in siblings]
    filled = sum(
        entry.has_text or bool(found) or not all(child.is_title for child in entry.children)
        for entry, found in zip(siblings, below, strict=True)
    )
    is_outline = any(entry.children or not numbers.isdisjoint(_neighbours(entry.number)) for entry in siblings)
    are_headings = is_outline and all(entry.is_title for entry in siblings) and filled * 2 > len(siblings)
    return siblings * are_headings + [entry for found in below for entry in found]
