"""A forecast in sentences."""

from decimal import Decimal

from qwen_assistant.answer import EvidenceLocation, ForecastEvidence, ForecastEvidenceDay, ForecastTotal
from qwen_assistant.language.calendar import format_day, format_days
from qwen_assistant.language.messages import say
from qwen_assistant.language.numbers import format_number
from qwen_assistant.language.words import Language
from qwen_assistant.summary.figure_links import difference, linked
from qwen_assistant.summary.lines import TemplateReplyLine, format_cell, linked_notes

# Of a longer forecast, only the highest and the lowest day are given.
_MAX_LISTED_DAYS = 3


def forecast_lines(forecast: ForecastEvidence, language: Language) -> list[TemplateReplyLine]:
    days = forecast.days
    rows = {day.date: row for row, day in enumerate(days)}
    picked = [rows[day] for day in forecast.picked]

    def line(key: str, row: int) -> TemplateReplyLine:
        return TemplateReplyLine(forecast_sentence(forecast, row, language, key), row)

    if picked and forecast.totals:
        span = format_days(days[0].date, days[-1].date, language)
        which = say(f"forecast_{forecast.pick}_weekend", language, days=span)
        return [
            TemplateReplyLine(which + _total(forecast, 0, language)),
            *(line("forecast_part", row) for row in picked),
        ]
    if picked:
        return [line(f"forecast_{forecast.pick}", picked[0]), *(line("forecast_next", row) for row in picked[1:])]
    lines = [TemplateReplyLine(_total(forecast, n, language)) for n in range(len(forecast.totals))]
    if len(days) <= _MAX_LISTED_DAYS:
        lines += [line("forecast_part" if lines or row else "forecast_day", row) for row in range(len(days))]
    else:
        highest, lowest = (pick(rows.values(), key=lambda row: days[row].value) for pick in (max, min))
        lines.append(line("forecast_peak" if len(lines) == 1 else "forecast_highest", highest))
        lines += [line("forecast_low", lowest)] * (lowest != highest)
    for n, past in enumerate(forecast.recorded, len(forecast.totals)):
        cell = EvidenceLocation(derived=_derived(forecast, n), field="value")
        value = linked(format_cell(past.value, forecast.measure, language), cell)
        when = format_days(past.start, past.end, language)
        lines.append(
            TemplateReplyLine(say("forecast_recorded", language, days=when, name=forecast.measure.name, value=value))
        )
    return lines + _difference(forecast, language)


def forecast_sentence(forecast: ForecastEvidence, row: int, language: Language, key: str) -> str:
    day = forecast.days[row]
    written = format_day(day.date, language, weekday=True)
    if day.holiday:
        written = f"{written[:-1]}，{day.holiday}）" if language == "zh" else f"{written} ({day.holiday})"
    return say(
        key,
        language,
        days=format_days(forecast.days[0].date, forecast.days[-1].date, language),
        day=written,
        level=say(f"level_{day.level if day.value or day.high else 'nothing'}", language),
        **_figures(forecast, day, language, day=row),
    )


def forecast_caveats(forecast: ForecastEvidence) -> list[str]:
    return linked_notes(forecast.notes)


def forecast_left_to_say(
    forecast: ForecastEvidence, lines: list[TemplateReplyLine], given: set[int], text: str
) -> list[TemplateReplyLine]:
    """The lines that a draft has not covered. A day or a total counts only with both ends of its interval."""
    said = [
        lines[n]
        for n, total in enumerate(forecast.totals)
        if all(f"{figure:,}" in text for figure in (total.value, total.low, total.high))
    ]
    return [line for line in lines if line not in said and line.row not in given]


def _derived(forecast: ForecastEvidence, position: int) -> int:
    """Where a total stands under `derived`, which starts with the difference."""
    return position + (forecast.difference is not None)


def _figures(
    forecast: ForecastEvidence,
    expected: ForecastEvidenceDay | ForecastTotal,
    language: Language,
    day: int | None = None,
    derived: int | None = None,
) -> dict[str, str]:
    written = {
        "value": format_cell(expected.value, forecast.measure, language),
        "low": format_number(Decimal(str(expected.low))),
        "high": format_number(Decimal(str(expected.high))),
    }
    figures = {
        field: linked(text, EvidenceLocation(day=day, derived=derived, field=field)) for field, text in written.items()
    }
    return {"name": forecast.measure.name, **figures}


def _total(forecast: ForecastEvidence, position: int, language: Language) -> str:
    total, derived = forecast.totals[position], _derived(forecast, position)
    days = format_days(total.start, total.end, language)
    if total.days <= (total.end - total.start).days:
        count = linked(str(total.days), EvidenceLocation(derived=derived, field="days"))
        days = say("forecast_some_days", language, days=days, count=count)
    text = say("forecast_total", language, days=days, **_figures(forecast, total, language, derived=derived))
    for key, field in (("forecast_average", "average"), ("forecast_of_which_recorded", "recorded")):
        if (figure := getattr(total, field)) is not None:
            value = linked(
                format_cell(figure, forecast.measure, language), EvidenceLocation(derived=derived, field=field)
            )
            text += say(key, language, value=value)
    return text


def _difference(forecast: ForecastEvidence, language: Language) -> list[TemplateReplyLine]:
    if (gap := forecast.difference) is None:
        return []
    sums = [*(total.value for total in forecast.totals), *(past.value for past in forecast.recorded)]
    figures = [(Decimal(str(value)), EvidenceLocation(derived=n, field="value")) for n, value in enumerate(sums, 1)]
    figures += [(Decimal(str(forecast.days[0].value)), EvidenceLocation(day=0, field="value"))] * (len(figures) == 1)
    (less, lesser), (more, greater) = sorted(figures, key=lambda figure: figure[0])
    size = format_cell(abs(gap), forecast.measure, language)
    value = linked(size, greater, lesser, expression=difference(more, less))
    return [TemplateReplyLine(say("forecast_more" if gap >= 0 else "forecast_less", language, value=value))]
