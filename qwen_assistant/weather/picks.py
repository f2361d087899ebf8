"""Which of several days is the warmest, the coldest, dry or wet."""

import math
from collections.abc import Callable
from dataclasses import replace

from qwen_assistant.answer import WeatherDay, WeatherEvidence

# The days with the highest score are picked. One that scores nothing never is.
_SCORES: dict[str, Callable[[WeatherDay], float | None]] = {
    "warmest": lambda day: day.temp_max_c,
    "coldest": lambda day: -day.temp_min_c,
    "wettest": lambda day: day.rain_mm or None,
    "dry": lambda day: 1 if day.rain_mm == 0 else None,
    "wet": lambda day: 1 if day.rain_mm > 0 else None,
}


def with_pick(weather: WeatherEvidence, wanted: str | None) -> WeatherEvidence:
    """Marks the day that is `wanted`, such as the warmest. Averages cannot tell days apart, so they are left out."""
    if wanted is None or len({day.location for day in weather.days}) > 1:
        return weather
    scores = {day.date: _SCORES[wanted](day) for day in weather.days if day.kind in ("forecast", "observed")}
    known = {day: score for day, score in scores.items() if score is not None and not math.isnan(score)}
    picked = [day for day, score in known.items() if score == max(known.values())]
    is_a_tie_of_all = wanted.endswith("est") and len(picked) == len(scores) > 1
    return replace(weather, pick=wanted, picked=[] if is_a_tie_of_all else picked)
