"""The weather in sentences."""

import re
from itertools import groupby

from qwen_assistant.answer import WeatherDay, WeatherEvidence
from qwen_assistant.language.calendar import format_day, format_days
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.summary.lines import Line

_MAX_LISTED_AVERAGES = 7


def weather_lines(weather: WeatherEvidence, language: Language) -> list[Line]:
    lines = []
    for kind, group in groupby(enumerate(weather.days), key=lambda item: item[1].kind):
        days = dict(group)
        if kind == "average" and len(days) > _MAX_LISTED_AVERAGES:
            first, last = days[min(days)], days[max(days)]
            low, high = min(d.temp_min_c for d in days.values()), max(d.temp_max_c for d in days.values())
            span = {"days": format_days(first.date, last.date, language), "location": first.location}
            lines.append(Line(say("weather_average_span", language, **span, low=f"{low:g}", high=f"{high:g}")))
        else:
            lines += [Line(weather_sentence(day, language), n) for n, day in days.items()]
    return lines


def weather_sentence(day: WeatherDay, language: Language) -> str:
    figures = {"low": day.temp_min_c, "high": day.temp_max_c, "rain": day.rain_mm, "now": day.temp_now_c or 0}
    return say(
        f"weather_{day.kind}",
        language,
        day=format_day(day.date, language, weekday=True),
        location=day.location,
        condition=day.condition,
        chance=day.rain_chance_pct,
        **{name: f"{value + 0:g}" for name, value in figures.items()},
    )


def weather_caveats(item: WeatherEvidence, text: str, language: Language) -> list[str]:
    """What `text` must still be told about the kinds of day in it."""
    notes = []
    kinds = {day.kind for day in item.days}
    if "forecast" in kinds and not re.search("forecast|预报", text, re.IGNORECASE):
        notes.append(say("is_forecast", language))
    if "current" in kinds and not re.search("current|right now|现在|当前|目前|实况", text, re.IGNORECASE):
        notes.append(say("is_current", language))
    return notes + item.notes
