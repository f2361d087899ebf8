"""The weather, day by day."""

import math
from dataclasses import asdict, dataclass, field
from datetime import date
from itertools import groupby
from typing import Any, ClassVar, Literal

from qwen_assistant.answer.cells import to_json_value

WeatherKind = Literal["current", "forecast", "observed", "average"]
# At or below this lowest temperature, what falls may be snow.
MAY_SNOW_C = 2
# The fields of a day that are given only when they are asked for.
ASPECT_FIELDS = {"wind": "wind_kmh", "humidity": "humidity_pct", "uv": "uv_index"}


@dataclass(frozen=True, kw_only=True)
class WeatherDay:
    date: date
    kind: WeatherKind
    location: str
    condition: str
    temp_min_c: float
    temp_max_c: float
    # Rain and melted snow. NaN, and so null in JSON, where the service gave none: that is not the same as 0.
    rain_mm: float
    temp_now_c: float | None = None
    rain_chance_pct: int | None = None
    # Of a whole day: the strongest wind, the mean humidity and the highest UV index.
    wind_kmh: float | None = None
    humidity_pct: int | None = None
    uv_index: float | None = None
    # The first and last local time, where a forecast covers the day only in part.
    hours: tuple[str, str] | None = None


@dataclass(frozen=True)
class WeatherSpell:
    """Consecutive days of one kind at one place, keyed by their position in the evidence."""

    location: str
    kind: WeatherKind
    days: dict[int, WeatherDay]

    @property
    def rain_mm(self) -> float:
        return round(math.fsum(day.rain_mm for day in self.days.values()), 1)

    @property
    def wet_days(self) -> int:
        return sum(day.rain_mm > 0 for day in self.days.values())


@dataclass(frozen=True)
class WeatherEvidence:
    tool: ClassVar[str] = "weather_tool"

    days: list[WeatherDay]
    credits: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # What the question wants a yes or a no about.
    asked_if: Literal["rain", "snow"] | None = None
    # A place, a day or an aspect that was asked about is missing. The notes say which.
    is_partial: bool = False
    # What "which day?" looks for, such as the warmest, and the days that are that.
    pick: str | None = None
    picked: list[date] = field(default_factory=list)

    @property
    def spells(self) -> list[WeatherSpell]:
        groups = groupby(enumerate(self.days), key=lambda item: (item[1].location, item[1].kind))
        return [WeatherSpell(location, kind, dict(days)) for (location, kind), days in groups]

    @property
    def totalled_spells(self) -> list[WeatherSpell]:
        """Those whose totals stand under `derived`, in this order."""
        recorded = (spell for spell in self.spells if spell.kind == "observed")
        return [spell for spell in recorded if len(spell.days) > 1 and not math.isnan(spell.rain_mm)]

    def to_dict(self) -> dict[str, Any]:
        days = [{key: value for key, value in asdict(day).items() if value is not None} for day in self.days]
        totals = [
            {"location": spell.location, "days": len(spell.days), "wet_days": spell.wet_days, "rain_mm": spell.rain_mm}
            for spell in self.totalled_spells
        ]
        picks = [{"kind": self.pick, "date": day.isoformat()} for day in self.picked]
        derived = {"derived": [*totals, *picks]} if totals or picks else {}
        return {"tool": self.tool, "days": to_json_value(days), **derived, "credits": self.credits, "notes": self.notes}
