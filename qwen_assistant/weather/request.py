"""The weather tool's request: which places, days and aspects are wanted."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from qwen_assistant.language.calendar import Days
from qwen_assistant.language.words import has_han, lexicon

Aspect = Literal["wind", "humidity", "uv"]
DayWanted = Literal["warmest", "coldest", "wettest", "dry", "wet"]


@dataclass(frozen=True)
class PlaceName:
    name: str
    # The state, province or country that it is said to be in.
    region: str = ""

    def __str__(self) -> str:
        if has_han(self.name):
            return self.region + self.name
        return ", ".join(filter(None, (self.name, self.region)))


@dataclass(frozen=True, kw_only=True)
class WeatherRequest:
    periods: list[Days]
    # Whether they count from today, which in another town may be another date.
    is_relative: bool = False
    wants_home: bool = True
    places: list[PlaceName] = field(default_factory=list)
    # Temperature, rain and the sky.
    wants_the_usual: bool = True
    aspects: list[Aspect] = field(default_factory=list)
    # The user's words for what no service gives, such as air quality.
    not_held: list[str] = field(default_factory=list)
    wants_now: bool = False
    wants_part_of_day: bool = False
    wants_averages: bool = False
    asked_if: Literal["rain", "snow"] | None = None
    pick: DayWanted | None = None


def is_region(name: str) -> bool:
    """A Chinese province or a country, which has no one weather."""
    return name.removesuffix("省") in _chinese_regions()


@cache
def _chinese_regions() -> frozenset[str]:
    return frozenset(entry.partition("=")[0] for entry, kind in lexicon("region") if kind == "chinese")
