"""The weather in sentences."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from datetime import date

from qwen_assistant.answer import EvidenceLocation, WeatherDay, WeatherEvidence
from qwen_assistant.answer.weather import ASPECT_FIELDS, MAY_SNOW_C, WeatherSpell
from qwen_assistant.language.calendar import format_day, format_day_list
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.summary.figure_links import linked
from qwen_assistant.summary.lines import TemplateReplyLine, capitalised, linked_notes

# Longer spells are summed up.
_MAX_LISTED = 4
_MAX_NAMED_DAYS = 4
_RAIN = re.compile(r"雨|rain|drizzle|sleet|thunder|(?<!snow )showers", re.IGNORECASE)
_SNOW = re.compile(r"雪|snow|sleet", re.IGNORECASE)


def weather_lines(weather: WeatherEvidence, language: Language) -> list[TemplateReplyLine]:
    lines = []
    if weather.picked:
        among = format_day_list((day.date for day in weather.days if day.kind != "average"), language)
        days = format_day_list(weather.picked, language)
        lines.append(TemplateReplyLine(say(f"pick_{weather.pick}", language, among=among, days=days)))
    for spell in weather.spells:
        if weather.asked_if and not weather.picked:
            lines.append(TemplateReplyLine(_yes_or_no(spell, weather, language)))
        listed = spell.days
        if _is_better_summed_up(spell):
            lines.append(TemplateReplyLine(_summed_up(spell, weather, language)))
            picked = weather.picked if len(weather.picked) <= _MAX_LISTED else []
            listed = {n: day for n, day in listed.items() if day.date in picked}
        lines += [TemplateReplyLine(weather_sentence(day, language, n), n) for n, day in listed.items()]
    return lines


def weather_sentence(day: WeatherDay, language: Language, position: int) -> str:
    """`position` is the day's index in the evidence, to which its figures are linked."""

    def figure(field: str) -> str:
        return _figure(day, position, field)

    clauses = []
    if day.kind in ("forecast", "observed"):
        if not math.isnan(day.rain_mm):
            amount = "with_melted" if _SNOW.search(day.condition) else "with_rain"
            clauses.append(say(amount, language, value=figure("rain_mm")))
        if day.rain_chance_pct is not None:
            clauses.append(say("with_chance", language, value=figure("rain_chance_pct")))
    span = "now" if day.kind == "current" else "day"
    clauses += [say(f"with_{name}_{span}", language, value=figure(field)) for name, field in _aspects(day).items()]
    return say(
        f"weather_{day.kind}",
        language,
        day=format_day(day.date, language, weekday=True),
        location=day.location,
        condition=day.condition,
        chance=figure("rain_chance_pct"),
        low=figure("temp_min_c"),
        high=figure("temp_max_c"),
        rain=figure("rain_mm"),
        now=figure("temp_now_c"),
        more="".join(clauses),
    )


def weather_caveats(item: WeatherEvidence, text: str, language: Language) -> list[str]:
    """The notes to add after `text`, and whether it is a forecast or the current weather, if it does not say."""
    notes = []
    kinds = {day.kind for day in item.days}
    if "forecast" in kinds and not re.search("forecast|预报", text, re.IGNORECASE):
        notes.append(say("is_forecast", language))
    if "current" in kinds and not re.search("current|right now|现在|当前|目前|实况", text, re.IGNORECASE):
        notes.append(say("is_current", language))
    return notes + linked_notes(item.notes)


def _figure(day: WeatherDay, position: int, field: str) -> str:
    text = f"{(getattr(day, field) or 0):g}" + "%" * field.endswith("_pct")
    return linked(text, EvidenceLocation(day=position, field=field))


def _aspects(day: WeatherDay) -> dict[str, str]:
    return {name: field for name, field in ASPECT_FIELDS.items() if getattr(day, field) is not None}


def _is_better_summed_up(spell: WeatherSpell) -> bool:
    days = spell.days.values()
    if spell.kind == "average" and len(days) > 2 and len({(day.temp_min_c, day.temp_max_c) for day in days}) <= 2:
        return True
    return len(days) > _MAX_LISTED and not any(map(_aspects, days))


def _summed_up(spell: WeatherSpell, weather: WeatherEvidence, language: Language) -> str:
    def extreme(pick: Callable[..., int], field: str) -> str:
        position = pick(spell.days, key=lambda n: getattr(spell.days[n], field) or 0)
        return _figure(spell.days[position], position, field)

    chances = dict.fromkeys(extreme(pick, "rain_chance_pct") for pick in (min, max))
    return say(
        f"weather_{spell.kind}_span",
        language,
        days=format_day_list((day.date for day in spell.days.values()), language),
        location=spell.location,
        low=extreme(min, "temp_min_c"),
        high=extreme(max, "temp_max_c"),
        chance=(" to ", " 至 ")[language == "zh"].join(chances),
        more="" if spell.kind == "average" else _precipitation(spell, weather, language),
    )


def _precipitation(spell: WeatherSpell, weather: WeatherEvidence, language: Language) -> str:
    """The clause about rain: past days are counted, and forecast days are named."""
    if spell in weather.totalled_spells:
        position = weather.totalled_spells.index(spell)
        figures = {"wet_days": spell.wet_days, "days": len(spell.days), "rain_mm": spell.rain_mm}
        wet, count, rain = (
            linked(f"{n:g}", EvidenceLocation(derived=position, field=field)) for field, n in figures.items()
        )
        return say("with_wet_days", language, wet=wet, count=count, rain=rain)
    wet_days = [day.date for day in spell.days.values() if _what_falls(day, asked_about_snow=False)]
    if not wet_days:
        return "" if math.isnan(spell.rain_mm) else say("with_no_wet_day", language)
    text = say("with_wet_dates", language, days=format_day_list(wet_days, language))
    if spell.rain_mm > 0:
        amounts = {
            EvidenceLocation(day=n, field="rain_mm"): f"{day.rain_mm:g}" for n, day in spell.days.items() if day.rain_mm
        }
        total = linked(f"{spell.rain_mm:g}", *amounts, expression=" + ".join(amounts.values()) * (len(amounts) > 1))
        text += say("with_rain_in_all", language, rain=total)
    return text


def _yes_or_no(spell: WeatherSpell, weather: WeatherEvidence, language: Language) -> str:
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
        sentences.append(capitalised(sentence))
    return (" " * (language == "en")).join(sentences)


def _scope(days: list[date], spell: WeatherSpell, weather: WeatherEvidence, language: Language) -> str:
    """Where and when, if the evidence holds other places or days."""
    has_others = len({day.location for day in weather.days}) > 1
    place = say("scope_place", language, place=spell.location) * has_others
    if len({day.date for day in weather.days}) == 1 or spell.kind == "current":
        return place
    if _MAX_NAMED_DAYS < len(days) < len(spell.days):
        whole = format_day_list((day.date for day in spell.days.values()), language)
        cells = [EvidenceLocation(day=n, field="condition") for n, day in spell.days.items() if day.date in days]
        count = linked(str(len(days)), *cells, expression=" + ".join("1" * len(days)))
        return place + say("scope_some_days", language, days=whole, count=count)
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
