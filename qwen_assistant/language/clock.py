"""Whole hours of the day, where morning or afternoon is not in doubt: 下午3点, 15点, "10am"."""

import re

from qwen_assistant.language.numbers import find_quantities
from qwen_assistant.language.words import Span, fold

_HOUR = re.compile(
    r"(?<![\d.:])(?P<en>1[0-2]|[1-9]) ?(?P<half>am|pm)\b"
    r"|(?P<part>早上|上午|下午|傍晚|晚上)?(?<![\d.:十])(?P<zh>\d\d?|十[一二]?|[一两三四五六七八九])点[钟整]?"
    r"(?![半多\d一二三四五十])"
)


def hours_in(text: str) -> dict[Span, int]:
    """The hours that `text` names, from 0 to 23, by where they stand."""
    hours = ((match.span(), _hour_of(match)) for match in _HOUR.finditer(fold(text)))
    return {span: hour for span, hour in hours if hour is not None}


def _hour_of(match: re.Match[str]) -> int | None:
    if match["en"]:
        return int(match["en"]) % 12 + 12 * (match["half"] == "pm")
    number = next((int(quantity.value) for quantity in find_quantities(f"{match['zh']}个")), 0)
    if match["part"] and 0 < number < 12:
        return number + 12 * (match["part"] not in ("早上", "上午"))
    return number if 12 < number < 24 else None
