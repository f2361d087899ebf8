"""A forecast in sentences."""

from decimal import Decimal

from qwen_assistant.answer import ExpectedDay, ExpectedTotal, ForecastEvidence, ResultColumn
from qwen_assistant.language.calendar import format_day, format_days
from qwen_assistant.language.messages import say
from qwen_assistant.language.numbers import format_number
from qwen_assistant.language.words import Language
from qwen_assistant.summary.lines import Line, format_cell

_MAX_LISTED_DAYS = 14


def forecast_lines(forecast: ForecastEvidence, language: Language) -> list[Line]:
    days = forecast.days
    rows = {day.date: row for row, day in enumerate(days)}
    span = format_days(days[0].date, days[-1].date, language)

    def line(key: str, day: ExpectedDay) -> Line:
        return Line(say(key, language, days=span, **_of_day(day, forecast.measure, language)), rows[day.date])

    if forecast.picked and forecast.totals:
        (weekend,) = forecast.totals
        which = say(f"forecast_{forecast.pick}_weekend", language, days=span)
        listed = (line("forecast_row", days[rows[day]]) for day in forecast.picked)
        return [Line(which + _total(weekend, forecast.measure, language)), *listed]
    if forecast.picked:
        first, *others = (days[rows[day]] for day in forecast.picked)
        lead = [Line(say("forecast_next", language))] * bool(others)
        return [line(f"forecast_{forecast.pick}", first), *lead, *(line("forecast_row", day) for day in others)]
    lines = [Line(_total(total, forecast.measure, language)) for total in forecast.totals]
    if len(days) == 1:
        lines.append(line("forecast_day", days[0]))
    elif len(days) <= _MAX_LISTED_DAYS:
        lines.append(Line(say("forecast_lead", language, name=forecast.measure.name)))
        lines += [line("forecast_row", day) for day in days]
    else:
        lines.append(line("forecast_highest", max(days, key=lambda day: day.value)))
        lines.append(line("forecast_lowest", min(days, key=lambda day: day.value)))
    for past in forecast.recorded:
        when, value = format_days(past.start, past.end, language), format_cell(past.value, forecast.measure, language)
        lines.append(Line(say("forecast_recorded", language, days=when, name=forecast.measure.name, value=value)))
    if (difference := forecast.difference) is not None:
        size = format_cell(abs(difference), forecast.measure, language)
        lines.append(Line(say("forecast_more" if difference >= 0 else "forecast_less", language, value=size)))
    return lines


def forecast_left_to_say(forecast: ForecastEvidence, lines: list[Line], given: set[int], text: str) -> list[Line]:
    """A day or a total counts as said only with both ends of its interval."""
    totals = [
        total
        for total in forecast.totals
        if all(f"{figure:,}" in text for figure in (total.value, total.low, total.high))
    ]
    said = [lines[forecast.totals.index(total)] for total in totals]
    left = [line for line in lines if line not in said and line.row not in given]
    has_rows = any(line.row is not None for line in left)
    return [line for line in left if has_rows or not line.text.endswith((":", "："))]


def _figures(expected: ExpectedDay | ExpectedTotal, measure: ResultColumn, language: Language) -> dict[str, str]:
    low, high = (format_number(Decimal(str(bound))) for bound in (expected.low, expected.high))
    return {"name": measure.name, "value": format_cell(expected.value, measure, language), "low": low, "high": high}


def _of_day(day: ExpectedDay, measure: ResultColumn, language: Language) -> dict[str, str]:
    written = format_day(day.date, language, weekday=True)
    if day.holiday:
        written = f"{written[:-1]}，{day.holiday}）" if language == "zh" else f"{written} ({day.holiday})"
    level = say(f"level_{day.level if day.value or day.high else 'nothing'}", language)
    return {"day": written, "level": level, **_figures(day, measure, language)}


def _total(total: ExpectedTotal, measure: ResultColumn, language: Language) -> str:
    days = format_days(total.start, total.end, language)
    if total.days <= (total.end - total.start).days:
        days = say("forecast_some_days", language, days=days, count=total.days)
    text = say("forecast_total", language, days=days, **_figures(total, measure, language))
    if total.average is not None:
        text += say("forecast_average", language, value=format_cell(total.average, measure, language))
    if total.recorded is None:
        return text
    return text + say("forecast_of_which_recorded", language, value=format_cell(total.recorded, measure, language))
