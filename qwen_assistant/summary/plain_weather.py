"""The weather in sentences."""

import math
import re
from collections import defaultdict
from datetime import date

from qwen_assistant.answer import WeatherDay, WeatherEvidence
from qwen_assistant.answer.weather import MAY_SNOW_C, Spell
from qwen_assistant.language.calendar import format_day, format_day_list
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.summary.lines import Line

# Longer spells are summed up.
_MAX_LISTED = {"average": 7, "observed": 10}
_MAX_NAMED_DAYS = 4
_RAIN = re.compile(r"雨|rain|drizzle|sleet|thunder|(?<!snow )showers", re.IGNORECASE)
_SNOW = re.compile(r"雪|snow|sleet", re.IGNORECASE)


def weather_lines(weather: WeatherEvidence, language: Language) -> list[Line]:
    lines = []
    if weather.picked:
        among = format_day_list((day.date for day in weather.days if day.kind != "average"), language)
        days = format_day_list(weather.picked, language)
        lines.append(Line(say(f"pick_{weather.pick}", language, among=among, days=days)))
    for spell in weather.spells:
        if weather.asked_if and not weather.picked:
            lines.append(Line(_yes_or_no(spell, weather, language)))
        if _is_better_summed_up(spell, language):
            lines.append(Line(_summed_up(spell, language)))
        else:
            lines += [Line(weather_sentence(day, language), n) for n, day in spell.days.items()]
    return lines


def weather_sentence(day: WeatherDay, language: Language) -> str:
    clauses = _aspects(day, language)
    if day.kind in ("forecast", "observed"):
        if day.rain_chance_pct is not None:
            clauses.insert(0, say("with_chance", language, value=day.rain_chance_pct))
        if not math.isnan(day.rain_mm):
            amount = "with_melted" if _SNOW.search(day.condition) else "with_rain"
            clauses.insert(0, say(amount, language, value=_figure(day.rain_mm)))
    figures = {"low": day.temp_min_c, "high": day.temp_max_c, "rain": day.rain_mm, "now": day.temp_now_c or 0}
    return say(
        f"weather_{day.kind}",
        language,
        day=format_day(day.date, language, weekday=True),
        location=day.location,
        condition=day.condition,
        chance=day.rain_chance_pct,
        more="".join(clauses),
        **{name: _figure(value) for name, value in figures.items()},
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


def _figure(value: float) -> str:
    return f"{value + 0:g}"


def _aspects(day: WeatherDay, language: Language) -> list[str]:
    span = "now" if day.kind == "current" else "day"
    values = {"wind": day.wind_kmh, "humidity": day.humidity_pct, "uv": day.uv_index}
    return [say(f"with_{name}_{span}", language, value=_figure(v)) for name, v in values.items() if v is not None]


def _is_better_summed_up(spell: Spell, language: Language) -> bool:
    days = spell.days.values()
    if spell.kind == "average" and len(days) > 2 and len({(day.temp_min_c, day.temp_max_c) for day in days}) <= 2:
        return True
    return len(days) > _MAX_LISTED.get(spell.kind, math.inf) and not any(_aspects(day, language) for day in days)


def _summed_up(spell: Spell, language: Language) -> str:
    days = spell.days.values()
    rain = say("with_wet_days", language, wet=spell.wet_days, count=len(days), rain=_figure(spell.rain_mm))
    chances = sorted({f"{day.rain_chance_pct}%" for day in days}, key=lambda chance: (len(chance), chance))
    return say(
        f"weather_{spell.kind}_span",
        language,
        days=format_day_list((day.date for day in days), language),
        location=spell.location,
        low=_figure(min(day.temp_min_c for day in days)),
        high=_figure(max(day.temp_max_c for day in days)),
        chance=(" to ", " 至 ")[language == "zh"].join(dict.fromkeys((chances[0], chances[-1]))),
        more="" if math.isnan(spell.rain_mm) else rain,
    )


def _yes_or_no(spell: Spell, weather: WeatherEvidence, language: Language) -> str:
    """Whether it rains or snows. An average cannot tell."""
    by_fall: dict[str, list[date]] = defaultdict(list)
    for day in spell.days.values():
        if spell.kind != "average" and (fall := _what_falls(day, weather.asked_if == "snow")):
            by_fall[fall].append(day.date)
    answer = "yes" if by_fall else "no"
    sentences = []
    for fall, days in (by_fall or {str(weather.asked_if): [day.date for day in spell.days.values()]}).items():
        scope = _scope(days, spell, weather, language)
        scope += say("scope_hours", language) * (not by_fall and any(day.hours for day in spell.days.values()))
        sentence = say(f"{answer}_{spell.kind}", language, fall=say(f"fall_{fall}", language), scope=scope)
        sentences.append(sentence[0].upper() + sentence[1:])
    return (" " * (language == "en")).join(sentences)


def _scope(days: list[date], spell: Spell, weather: WeatherEvidence, language: Language) -> str:
    """Where and when, if the evidence holds other places or days."""
    has_others = len({day.location for day in weather.days}) > 1
    place = say("scope_place", language, place=spell.location) * has_others
    if len({day.date for day in weather.days}) == 1 or spell.kind == "current":
        return place
    if _MAX_NAMED_DAYS < len(days) < len(spell.days):
        whole = format_day_list((day.date for day in spell.days.values()), language)
        return place + say("scope_some_days", language, days=whole, count=len(days))
    return place + say("scope_days", language, days=format_day_list(days, language))


def _what_falls(day: WeatherDay, asked_about_snow: bool) -> str | None:
    names_rain, names_snow = bool(_RAIN.search(day.condition)), bool(_SNOW.search(day.condition))
    # A day's condition names only its worst weather, so a cold day of rain may have had snow as well.
    is_wet = day.rain_mm > 0 or names_rain
    if names_snow:
        return "rain_or_snow" if names_rain else "snow"
    if asked_about_snow:
        return "rain_or_snow" if is_wet and day.temp_min_c <= MAY_SNOW_C else None
    return "rain" if is_wet else None
