"""Knows a heading by its numbering, where nothing else marks it."""

import re

_MAX_HEADING_CHARACTERS = 80
# Below any heading that a style or a size of type marks.
FIRST_UNMARKED_LEVEL = 20
BOLD_LEVEL = 30
_MAX_NUMBERED_CHARACTERS = 30
_NUMERAL = "[一二三四五六七八九十百零]+"
# Outermost first. A bare "1." begins a list's item too often to count.
_NUMBERINGS = (
    rf"第(?:{_NUMERAL}|\d+)(?:章|部分|篇)|(?i:chapter|part) (?:\d+|[IVX]+)\b",
    rf"第(?:{_NUMERAL}|\d+)节|(?i:section) \d+\b",
    rf"{_NUMERAL}、|【[^】]+】$",
    rf"[（(]{_NUMERAL}[）)]",
)


def may_be_heading(text: str) -> bool:
    return 0 < len(text) <= _MAX_HEADING_CHARACTERS and not re.search(r"[。；;，,]$|。|[a-z]\.$|\n", text)


def numbered_level(line: str) -> int | None:
    text = line.strip()
    if len(text) > _MAX_NUMBERED_CHARACTERS or "，" in text or not may_be_heading(text):
        return None
    return next((FIRST_UNMARKED_LEVEL + n for n, form in enumerate(_NUMBERINGS) if re.match(form, text)), None)
