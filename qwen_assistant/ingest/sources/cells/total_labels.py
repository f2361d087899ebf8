"""The words that may mark a row as adding up others."""

import re
from dataclasses import dataclass
from typing import Literal

# "sure" is never a name. "word" may be one, as may a label that ends or begins with such a word.
Strength = Literal["sure", "sure ending", "word", "ending", "beginning", "average"]

_SURE = r"[总本]?[页月年期日]?[合总小] *计|[合總小] *計|共计|grand totals?|sub[- ]?totals?"
_WORD = r"totals?|sum|汇总|总和|总数|总额|(?:本[年月期])?累计|gesamt|summe|共计? *\d+ *[条行笔项].{0,4}"
_AFTER = r" *(?:[(（].*[)）])? *[:：]?"
# Read by Python and by DuckDB. The first that fits a whole cell decides.
PATTERNS: dict[Strength, str] = {
    "sure": f"(?:{_SURE}){_AFTER}",
    "word": f"(?:{_WORD}){_AFTER}",
    "sure ending": f".{{1,60}}(?:[合总小]计| sub[- ]?total){_AFTER}",
    "ending": f".{{1,60}}(?: total|汇总){_AFTER}",
    "beginning": "(?:[合总小]计|(?:grand |sub-?)?totals?[ :]).{1,60}",
    "average": f"(?:平均值?|average|mean){_AFTER}",
}
# A label that ends in such a word ends like this, which is far quicker to look for.
ENDING = f"(?i)(?:{_SURE}|{_WORD}){_AFTER}$"
# The name of a whole, beside those of its parts. Such a row stays, and the catalog keeps it out of their sum.
WHOLE = re.compile(r"(?i)(?:全|所有).{1,4}|all\b.*|overall|national|nationwide|world(?:wide)?")
_COMPILED = {strength: re.compile(pattern, re.IGNORECASE) for strength, pattern in PATTERNS.items()}
_may_hold_one = re.compile("total|sum|gesamt|average|mean|[计計总共]|平均").search


@dataclass(frozen=True)
class TotalLabel:
    position: int
    text: str
    strength: Strength
    # Whether no filled cell stands before it.
    is_first: bool


def total_label(cells: list[str], joined: str) -> TotalLabel | None:
    if not _may_hold_one(joined.lower()):
        return None
    for strength, pattern in _COMPILED.items():
        for position, cell in enumerate(cells):
            if pattern.fullmatch(cell) and (strength != "average" or not any(cells[:position])):
                return TotalLabel(position, cell, strength, not any(cells[:position]))
    return None
