"""Reads numbers as people write them: 1,234.50, 1.234,5, ¥12, (12), 12元, 1.2万, 12%."""

import re
from dataclasses import dataclass
from decimal import Decimal

from qwen_assistant.ingest.description import literal
from qwen_assistant.ingest.options import DecimalMark
from qwen_assistant.ingest.sources.cells.grid import STORED
from qwen_assistant.language.units import CURRENCIES, Unit, unit_named

_WIDE_SIGNS, _SIGNS = "．，－−–＋％（）￥＄’", ".,---+%()¥$'"
_NARROW = str.maketrans(_WIDE_SIGNS, _SIGNS)
_SWAP_MARKS = str.maketrans(".,", ",.")
_POWERS = {"万亿": 12, "百万": 6, "千万": 7, "万": 4, "亿": 8}
_NUMBER = re.compile(
    rf"""(?P<open>\()?(?P<sign>[-+])?(?:(?P<before>[¥$€£]|US\$|[A-Z]{{3}})\ *)?(?P<late_sign>[-+(])?
    (?P<whole>0|[1-9]\d*|[1-9]\d{{0,2}}(?P<gap>[,\ '])\d{{3}}(?:(?P=gap)\d{{3}})*|[1-9]\d?(?:,\d\d)+,\d{{3}}|(?=\.))
    (?P<fraction>\.\d+)?(?P<exponent>(?:[eE][-+]|(?<=\.\d)[eE]|(?<=\.\d\d)[eE])\d{{1,3}})?(?<=\d){STORED}?
    \ *(?P<power>{"|".join(_POWERS)})?(?P<after>[^\d\s().,'+-]+)?(?P<close>[)-])?""",
    re.VERBOSE | re.ASCII,
)
# Longer runs of digits are card and identity numbers, and those with a plus are telephone numbers.
_CODE = re.compile(r"-?\d{16,}|\+\d{8,}")
PLAIN_WHOLE = r"-?(?:0|[1-9]\d{0,14})"
_PLAIN = re.compile(rf"{PLAIN_WHOLE}(?:\.\d+{STORED}?)?", re.ASCII)
# More places than this come from floating point, not from money.
MAX_PLACES = 8


@dataclass(frozen=True)
class ParsedNumber:
    value: Decimal
    unit: Unit | None
    # Written with 万 or 亿.
    is_scaled: bool
    # Only digits, a sign and a point.
    is_plain: bool

    @property
    def places(self) -> int:
        return max(0, -int(self.value.as_tuple().exponent))

    @property
    def digits(self) -> int:
        return max(1, self.value.adjusted() + 1)


def read_number(text: str, mark: DecimalMark) -> ParsedNumber | None:
    spelled = text.translate(_NARROW)
    if mark == "," and STORED not in text:
        spelled = spelled.translate(_SWAP_MARKS)
    parts = _NUMBER.fullmatch(spelled)
    if not parts or is_code(spelled):
        return None
    signs = "".join(parts[name] or "" for name in ("open", "sign", "late_sign", "close"))
    unit = unit_named(parts["before"] or parts["after"])
    if signs not in ("", "+", "-", "()") or not _is_one_unit(unit, parts["before"], parts["after"]):
        return None
    if parts["power"] and parts["exponent"]:
        return None
    exponent = f"e{_POWERS[parts['power']]}" if parts["power"] else parts["exponent"] or ""
    digits = re.sub(r"\D", "", parts["whole"]) + (parts["fraction"] or "")
    value = Decimal(("-" if signs in ("-", "()") else "") + digits + exponent)
    return ParsedNumber(value, unit, bool(parts["power"]), spelled == text and bool(_PLAIN.fullmatch(text)))


def _is_one_unit(unit: Unit | None, before: str | None, after: str | None) -> bool:
    if before:
        return unit is not None and unit.dimension in CURRENCIES and (not after or unit_named(after) == unit)
    # 12m is twelve million as often as twelve metres.
    return not after or (unit is not None and not re.fullmatch("[A-Za-z]", after))


def is_code(text: str) -> bool:
    return bool(_CODE.fullmatch(text))


def read_either_way(text: str) -> ParsedNumber | None:
    return read_number(text, ".") or read_number(text, ",")


def is_number(text: str) -> bool:
    return read_either_way(text) is not None


def type_for(numbers: list[ParsedNumber]) -> str:
    digits, places = max(number.digits for number in numbers), max(number.places for number in numbers)
    # Programs that hold every number as a float write 12 as 12.0.
    if digits <= 18 and all(not n.places or (n.places == 1 and n.is_plain and not n.value % 1) for n in numbers):
        return "BIGINT"
    if digits + places > 38 or (places > MAX_PLACES and digits <= 15):
        return "DOUBLE"
    return f"DECIMAL({18 if digits + places <= 18 else 38}, {places})"


def number_sql(cell: str, numbers: list[ParsedNumber], mark: DecimalMark) -> str:
    """What `read_number` does, as text that DuckDB casts exactly, for cells that are written as `numbers` are."""
    if all(number.is_plain for number in numbers):
        return f"rtrim({cell}, {literal(STORED)})"
    text = f"translate({cell}, {literal(_WIDE_SIGNS)}, {literal(_SIGNS)})"
    sign = f"CASE WHEN regexp_matches({text}, '^[^0-9]*[-(]|-$') THEN '-' ELSE '' END"
    written = f"regexp_extract({text}, '[0-9.,][0-9., '']*')"
    digits = f"translate({written}, '., ''', '.')"
    if mark == ",":
        digits = f"if(contains({cell}, {literal(STORED)}), {digits}, translate({written}, ',. ''', '.'))"
    powers = " ".join(f"WHEN contains({cell}, '{word}') THEN 'e{power}'" for word, power in _POWERS.items())
    return f"{sign} || {digits} || CASE {powers} ELSE regexp_extract({text}, '[eE][-+]?[0-9]+') END"
