"""A service's figures in our units. Each function raises ValueError or KeyError for what cannot be such a figure."""

import math

from qwen_assistant.answer.weather import MAY_SNOW_C
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language

MAX_RAIN_MM = 2_500

# The zero and the size of a degree.
_TEMPERATURE = {"°C": (0, 1), "°F": (32, 5 / 9), "K": (273.15, 1)}
_MILLIMETRES = {"mm": 1, "inch": 25.4}
_KMH = {"km/h": 1, "m/s": 3.6, "mph": 1.609344, "mp/h": 1.609344, "kn": 1.852}


def celsius(value: float, unit: str) -> float:
    """The range also catches a proxy that changes the unit without saying so."""
    zero, size = _TEMPERATURE[unit]
    return _within((value - zero) * size, -100, 70)


def millimetres(value: float | None, unit: str) -> float:
    return math.nan if value is None else _within(value * _MILLIMETRES[unit], 0, MAX_RAIN_MM)


def kmh(value: float | None, unit: str) -> float | None:
    return None if value is None else _within(value * _KMH[unit], 0, 500)


def percent(value: float | None) -> int | None:
    if value is None:
        return None
    _within(value, 0, 100)
    return round(value)


def uv_index(value: float | None) -> float | None:
    return None if value is None else _within(value, 0, 50)


def condition_by_amount(rain_mm: float, temp_min_c: float, language: Language) -> str:
    """For a day that comes with no word for its weather."""
    return say("sky_dry" if not rain_mm else "sky_rain" if temp_min_c > MAY_SNOW_C else "sky_rain_or_snow", language)


def _within(value: float, lowest: float, highest: float) -> float:
    if not lowest <= value <= highest:
        raise ValueError("out of range")
    return round(value, 1) + 0.0
