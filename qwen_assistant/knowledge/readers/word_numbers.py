"""Works out Word's automatic numbers, which a file stores as rules and not as text."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

from docx.oxml.ns import qn

from qwen_assistant.knowledge.readers.numerals import numeral
from qwen_assistant.knowledge.readers.word_package import WordPackage

BULLET = "-"
_LEVELS = 9
# A text box is stored twice, and a paragraph whose mark is deleted or hidden takes no number.
_COUNTED = (
    ".//w:p[not(ancestor::*[local-name()='Fallback'] or ancestor::w:tr/w:trPr/w:del"
    " or w:pPr/w:rPr[w:del or w:moveFrom or w:vanish[not(@w:val='0' or @w:val='false')] and not(w:specVanish)])]"
)


@dataclass(frozen=True)
class _NumberingLevel:
    # Such as 第%1条 or %1.%2, with the count of each level from 1.
    template: str
    format: str
    start: int
    # Its count starts again after any of this many outermost levels.
    restarts_after: int
    # The counts in its template are all written in digits.
    is_legal: bool
    style: str | None
    # Its list starts the count again, where others go on from the list before.
    has_own_start: bool


def numbers_in(package: WordPackage) -> dict[Any, str]:
    """The number or bullet of each paragraph that has one."""
    read_list = cache(lambda list_id: _read_list(package, list_id))
    # Lists of one definition share its counts.
    counts: dict[str, dict[int, int]] = defaultdict(dict)
    numbers, begun = {}, set()
    for paragraph in package.body.xpath(_COUNTED):
        styles = package.styles_of(paragraph)
        definition, levels = read_list(list_id := _setting([paragraph, *styles], "numId"))
        if (depth := _depth(paragraph, styles, levels)) not in levels:
            continue
        if levels[depth].has_own_start and (list_id, depth) not in begun:
            counts[definition].pop(depth, None)
        begun.add((list_id, depth))
        _count(counts[definition], levels, depth)
        numbers[paragraph] = _written(counts[definition], levels, depth)
    return numbers


def _setting(owners: list[Any], name: str) -> str | None:
    return next(filter(None, (_value(owner, "pPr", "numPr", name) for owner in owners)), None)


def _depth(paragraph: Any, styles: list[Any], levels: dict[int, _NumberingLevel]) -> int:
    linked = (depth for style in styles for depth, level in levels.items() if level.style == style.styleId)
    return int(_setting([paragraph], "ilvl") or next(linked, _setting(styles, "ilvl") or 0))


def _count(counts: dict[int, int], levels: dict[int, _NumberingLevel], depth: int) -> None:
    for other, level in levels.items():
        if other == depth:
            counts[depth] = counts.get(depth, level.start - 1) + 1
        elif other < depth:
            counts.setdefault(other, level.start)
        elif depth < level.restarts_after:
            counts.pop(other, None)


def _written(counts: dict[int, int], levels: dict[int, _NumberingLevel], depth: int) -> str:
    def count_of(placeholder: re.Match[str]) -> str:
        if (other := int(placeholder[1]) - 1) not in levels or other not in counts:
            return ""
        return numeral(counts[other], "decimal" if levels[depth].is_legal else levels[other].format)

    return BULLET if levels[depth].format == "bullet" else re.sub(r"%(\d)", count_of, levels[depth].template).strip()


def _read_list(package: WordPackage, list_id: str | None) -> tuple[str, dict[int, _NumberingLevel]]:
    """The id of its definition, and its levels. A list that is not defined has none."""
    numbering = package.numbering
    instance = _child(numbering, "num", "numId", list_id)
    definition = _child(numbering, "abstractNum", "abstractNumId", _value(instance, "abstractNumId"))
    if style := _value(definition, "numStyleLink"):
        definition = next((other for other in numbering if _value(other, "styleLink") == style), None)
    if definition is None:
        return "", {}
    levels = {}
    for depth in range(_LEVELS):
        override = _child(instance, "lvlOverride", "ilvl", str(depth))
        found = (_child(owner, "lvl", "ilvl", str(depth)) for owner in (override, definition))
        if (element := next((level for level in found if level is not None), None)) is not None:
            levels[depth] = _read_level(element, depth, _value(override, "startOverride"))
    return definition.get(qn("w:abstractNumId")), levels


def _read_level(element: Any, depth: int, own_start: str | None) -> _NumberingLevel:
    # A custom format is followed by a plain one, for older programs.
    formats = [found.get(qn("w:val")) for found in element.iter(qn("w:numFmt"))]
    return _NumberingLevel(
        template=_value(element, "lvlText") or "",
        format=formats[-1] if formats else "decimal",
        start=int(own_start or _value(element, "start") or 0),
        restarts_after=int(_value(element, "lvlRestart") or depth),
        is_legal=element.find(qn("w:isLgl")) is not None and _value(element, "isLgl") not in ("0", "false"),
        style=_value(element, "pStyle"),
        has_own_start=own_start is not None,
    )


def _child(parent: Any, tag: str, attribute: str, value: str | None) -> Any:
    children = () if parent is None else parent.iterchildren(qn(f"w:{tag}"))
    name = qn(f"w:{attribute}")
    return next((child for child in children if child.get(name) == value), None)


def _value(parent: Any, *tags: str) -> str | None:
    found = None if parent is None else parent.find("/".join(qn(f"w:{tag}") for tag in tags))
    return None if found is None else found.get(qn("w:val"))
