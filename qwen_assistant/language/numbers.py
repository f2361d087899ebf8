"""Numbers as people write them: 7,024,226.15, 702.42万, 7.02 million, 百分之十二, 五折, 1.2米."""

import re
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Context, Decimal
from itertools import pairwise

from qwen_assistant.language.units import UNIT_PATTERN, Unit, unit_named
from qwen_assistant.language.words import Span, blank, fold

CHINESE_DIGITS = "零〇一二两三四五六七八九"
CHINESE_NUMBER = f"[{CHINESE_DIGITS}十百千]+"
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_SMALL += " seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH = {word: n for n, word in enumerate(_SMALL.split())} | {w: 20 + 10 * n for n, w in enumerate(_TENS.split())}
ENGLISH_NUMBER = (
    rf"\b(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(_SMALL.split()[1:10])}))?|{_SMALL.replace(' ', '|')})\b"
)
_POWERS = {
    "百": 2,
    "千": 3,
    "万": 4,
    "十万": 5,
    "百万": 6,
    "千万": 7,
    "亿": 8,
    "十亿": 9,
    "百亿": 10,
    "千亿": 11,
    "万亿": 12,
}
_POWERS |= {"hundred": 2, "thousand": 3, "k": 3, "million": 6, "m": 6, "mn": 6, "billion": 9, "b": 9, "bn": 9}
_POWERS |= {"trillion": 12}

_DIGITS = r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?(?:e[-+]?\d{1,3}(?!\d))?"
_HAN_NUMBER = (
    rf"[{CHINESE_DIGITS}十][{CHINESE_DIGITS}十百千]*(?:[万亿][{CHINESE_DIGITS}十百千]+)*"
    rf"(?:点[{CHINESE_DIGITS}]+(?![十刻]))?"
)
_PARTS_PER = {"百分之": "%", "千分之": "‰", "万分之": "‱"}
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_FRACTION = re.compile(
    rf"(?P<below>[三四五六七八九十])分之(?P<above>[一二两三四五六七八九])"
    rf"|\b(?P<count>a|one|two|three|four)[- ](?P<part>{'|'.join(_PARTS)})s?\b(?!-| place| \w+est\b)"
)
# 一米二
_METRES_AND_TENTHS = re.compile(r"(?<![\d.十百千])([一两12])米([一二三四五六七八九]{1,2}|\d{1,2})(?![\d.个岁人元])")
_QUANTITY = re.compile(
    rf"(?P<prefix>[百千万]分之|零下|(?:us\$|[¥$€£]|\b(?:rmb|cny|usd))\s?)?"
    rf"(?P<minus>(?<![\d%°a-z)℃度█])-|负|\bminus )?"
    rf"(?P<number>\d+亿\d{{1,4}}万|\d+万\d{{1,4}}千?(?![\d.,]\d)|{_DIGITS}|{_HAN_NUMBER}"
    rf"|{ENGLISH_NUMBER}|\bhalf(?: an?(?= hour| day))?\b|一半|半(?=个?小时|年|价))"
    rf"(?P<more>[多余来])?"
    rf"(?:[\s-]?(?P<power>[十百千万]?亿|[十百千]?万|[百千](?![米克卡瓦])|(?:hundred|thousand|million|billion|trillion|mn|bn)\b)"
    rf"|(?P<letter>[kmb])\b)?"
    rf"(?P<more_after>[多余])?"
    rf"(?:[\s-]?(?P<unit>{UNIT_PATTERN}))?"
)
_RANGE_LINK = re.compile(r"\s?(?:[-–—~到至]|to|and)\s?")


@dataclass(frozen=True)
class Quantity:
    """A number found in a text, with its unit and its precision."""

    span: Span
    value: Decimal
    # The place value of the last digit written: 100 for 702.42万.
    step: Decimal
    unit: Unit | None
    in_words: bool
    # 700多万
    or_more: bool = False


def to_integer(text: str) -> int:
    """12, 十二 or twelve."""
    if text.isdecimal():
        return int(text)
    if text.isascii():
        return sum(_ENGLISH[word] for word in re.split("[- ]", text))
    import cn2an  # Slow to load, and most commands never need it.

    return int(cn2an.cn2an(text, "smart"))


def _to_decimal(text: str) -> Decimal:
    if text.startswith("half") or text in ("一半", "半"):
        return Decimal("0.5")
    if re.fullmatch(_DIGITS, text):
        return Decimal(text.replace(",", ""))
    whole, _, fraction = text.partition("点")
    digits = "".join(str(to_integer(digit)) for digit in fraction)
    return Decimal(f"{to_integer(whole)}.{digits}")


def _quantity(match: re.Match[str], text: str) -> Quantity | None:
    try:
        value = _to_decimal(match["number"])
    except (ValueError, KeyError):
        return None
    prefix = (match["prefix"] or "").strip()
    unit = unit_named(_PARTS_PER.get(prefix) or match["unit"]) or unit_named(prefix)
    power = _POWERS.get(match["power"] or match["letter"], 0)
    if match["letter"] == "m" and not unit and text[match.end("letter") - 1] == "m":
        power, unit = 0, unit_named("m")
    in_words = not match["number"][0].isdigit()
    step = Decimal(1).scaleb(int(value.as_tuple().exponent) + power)
    if re.fullmatch(r"\d+亿\d+万", match["number"]):
        step = Decimal(10_000)
    value = value.scaleb(power, Context(prec=100))
    if match["minus"] or prefix == "零下" or text.startswith(" below zero", match.end()):
        value = -value
    if match["unit"] == "折" and value > 10:  # 八五折 is 8.5折
        value, step = value / 10, step / 10
    if match["number"] in ("half", "一半", "半") and not unit:
        value, step, unit = Decimal(50), Decimal(1), unit_named("%")
    return Quantity(match.span(), value, step, unit, in_words, bool(match["more"] or match["more_after"]))


def _fraction(match: re.Match[str]) -> Quantity:
    above = 1 if match["count"] == "a" else to_integer(match["count"] or match["above"])
    below = _PARTS[match["part"]] if match["part"] else to_integer(match["below"])
    # Nobody says "two thirds" to the percent.
    return Quantity(match.span(), round(Decimal(100 * above) / below, 1), Decimal(5), unit_named("%"), in_words=True)


def _height(match: re.Match[str]) -> Quantity:
    value = _to_decimal(f"{match[1]}点{match[2]}")
    return Quantity(match.span(), value, Decimal(1).scaleb(-len(match[2])), unit_named("m"), in_words=True)


def find_quantities(text: str) -> list[Quantity]:
    """Every number in `text`, with its unit. The first end of a range (9–16°C) takes the unit of the second."""
    folded = fold(text)
    found = [*map(_fraction, _FRACTION.finditer(folded)), *map(_height, _METRES_AND_TENTHS.finditer(folded))]
    rest = blank(folded, (quantity.span for quantity in found))
    found += [quantity for match in _QUANTITY.finditer(rest) if (quantity := _quantity(match, text))]
    found.sort(key=lambda quantity: quantity.span)
    for position, (first, second) in enumerate(pairwise(found)):
        bare = first.unit is None and folded[first.span[1] - 1].isdigit()
        if bare and _RANGE_LINK.fullmatch(folded[first.span[1] : second.span[0]]):
            found[position] = replace(first, unit=second.unit)
    return found


def format_number(value: Decimal) -> str:
    """For prose: grouped, with two decimals at most unless the number is smaller than one."""
    if value and not Decimal("1e-4") <= abs(value) < Decimal("1e21"):
        return f"{value.normalize(Context(prec=100)):e}"
    places = 2 if abs(value) >= 1 else max(2, 2 - value.adjusted())
    rounded = value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, Context(prec=100))
    return f"{rounded:,f}".rstrip("0").rstrip(".")
