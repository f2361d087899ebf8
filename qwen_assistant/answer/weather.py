"""The weather, day by day."""

from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any, ClassVar, Literal

from qwen_assistant.answer.cells import to_json_value


@dataclass(frozen=True, kw_only=True)
class WeatherDay:
    date: date
    kind: Literal["current", "forecast", "observed", "average"]
    location: str
    condition: str
    temp_min_c: float
    temp_max_c: float
    rain_mm: float
    temp_now_c: float | None = None
    rain_chance_pct: int | None = None


@dataclass(frozen=True)
class WeatherEvidence:
    tool: ClassVar[str] = "weather_tool"

    days: list[WeatherDay]
    credits: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        days = [{key: value for key, value in asdict(day).items() if value is not None} for day in self.days]
        return {"tool": self.tool, "days": to_json_value(days), "credits": self.credits, "notes": self.notes}
