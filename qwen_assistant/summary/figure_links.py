"""Ties the plain rendering's figures to their cells, with hidden markers that pass through the message templates."""

import json
import re
import secrets
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from qwen_assistant.answer import EvidenceLocation, TracedFigure
from qwen_assistant.language.calendar import MONTHS

# Random, so that no cell or document can forge a link.
_EDGE = f"\ufdd0{secrets.randbits(64)}\ufdd0"
_LINK = re.compile(f"{_EDGE}(.*?){_EDGE}(.*?){_EDGE}")
_NUMBER = re.compile(r"(?:[-+][$€£¥]?)?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?%?")
_DIGIT = re.compile(r"\d")
_MONTH = rf"(?:{'|'.join([*MONTHS, *(month[:3] for month in MONTHS)])})\b"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d"
_NO_FIGURES = (
    r"https?://[!-~]+|\[\d+\]",
    # A code, an address or an ordinal.
    r"(?<![A-Za-z])(?!RMB|CNY|USD)[A-Za-z]+[-_]?\d[A-Za-z\d_.@]*|\d+(?:st|nd|rd|th)\b|第 ?\d+",
    # The number of an item or a section.
    r"^[ \t#>]*(?:[(（]\d+[)）]|\d+(?:[.)](?!\d)|[、）])|\d+(?:\.\d+){2,})",
    rf"{_YEAR}[-/.]\d\d?[-/.]\d\d?(?!\d)|{_YEAR}-[01]\d(?!\d)|{_YEAR} ?年|\b(?:[Ii]n|[Ss]ince|days of) {_YEAR}\b",
    r"\d\d?(?:[-–至到]\d\d?)? ?月(?: ?\d\d? ?[日号](?: ?[-–至到、] ?\d\d? ?[日号])*)?",
    rf"{_DAY}(?: to {_DAY}|[-–]{_DAY})? {_MONTH}(?: {_YEAR})?|{_MONTH} (?:{_YEAR}|{_DAY}\b(?:, {_YEAR})?)",
)
_IN_TEXT = re.compile(
    "|".join(_NO_FIGURES) + r"|(?P<figure>\d\d?[:：]\d\d(?::\d\d)?|\d{3,4}(?:-\d{3,8})+"
    r"|(?:(?<![^\s(（:：为至])-)?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?:%| ?[万亿]| [mb]illion\b)?)",
    re.MULTILINE,
)


def linked(text: str, *cells: EvidenceLocation, expression: str = "") -> str:
    """`text` with its first number tied to `cells`, whose `evidence` is left for `unlinked` to fill in."""
    source = _source(cells, expression)
    return _NUMBER.sub(lambda number: _link(number[0], source), text, count=1)


def with_numbers_linked(text: str, cell: EvidenceLocation) -> str:
    """Free text with each of its figures tied to `cell`. Dates, codes and the numbers of a list are no figures."""
    if not _DIGIT.search(text):
        return text
    source = _source([cell], "")
    return _IN_TEXT.sub(lambda found: _link(found[0], source) if found["figure"] else found[0], text)


def difference(first: Decimal, second: Decimal) -> str:
    """The `expression` for `first` minus `second`."""
    return f"{first:f} - " + (f"({second:f})" if second < 0 else f"{second:f}")


def _source(cells: Iterable[EvidenceLocation], expression: str) -> str:
    return json.dumps([[cell.to_dict() for cell in cells], expression])


def _link(number: str, source: str) -> str:
    return f"{_EDGE}{number}{_EDGE}{source}{_EDGE}"


def unlinked(text: str, evidence: int = 0) -> tuple[str, list[TracedFigure]]:
    """The text without its markers, and the figures that they stood for."""
    shown, *rest = _LINK.split(text)
    figures = []
    for number, source, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        places, expression = json.loads(source)
        cells = tuple(replace(EvidenceLocation(**place), evidence=evidence) for place in places)
        figures.append(TracedFigure(len(shown), len(shown) + len(number), cells, expression))
        shown += number + after
    return shown, figures
