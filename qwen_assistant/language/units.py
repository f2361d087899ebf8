"""Units, and which of them measure the same thing."""

import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from qwen_assistant.files import read_packaged_yaml
from qwen_assistant.language.words import Language, fold, has_han

# Families of the dimensions in units.yaml.
CURRENCIES = ("yuan", "dollar", "euro", "pound", "yen", "hk_dollar")
COUNTED_THINGS = ("people", "vehicles", "orders")
COUNTABLE = ("count", *COUNTED_THINGS)


@dataclass(frozen=True)
class Unit:
    dimension: str
    # How many of the dimension's base unit this one is.
    size: Decimal
    spellings: tuple[str, ...]


_UNITS = {
    fold(spelling): Unit(dimension, Decimal(str(size)), tuple(spellings.split(", ")))
    for dimension, sizes in read_packaged_yaml(Path(__file__).with_name("units.yaml")).items()
    for size, spellings in sizes.items()
    for spelling in spellings.split(", ")
}
UNIT_PATTERN = "|".join(
    re.escape(spelling) + ("(?![a-z])" if re.search("[a-z]$", spelling) else "")
    for spelling in sorted(_UNITS, key=len, reverse=True)
)


def unit_named(spelling: str | None) -> Unit | None:
    return _UNITS.get(fold(spelling or ""))


def spell_unit(spelling: str | None, language: Language) -> str:
    """The unit as it follows a number in that language: " 元", " yuan", "%"."""
    if not spelling:
        return ""
    unit = unit_named(spelling)
    if unit and unit.dimension == "ratio":
        return spelling
    if unit and has_han(spelling) != (language == "zh"):
        spelling = next((other for other in unit.spellings if has_han(other) == (language == "zh")), "")
    return f" {spelling}" if spelling else ""
