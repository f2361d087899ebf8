"""The charts that suit a result's shape."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from qwen_assistant.answer.cells import as_decimal
from qwen_assistant.answer.display import timeline, vega
from qwen_assistant.answer.display.characters import drawable
from qwen_assistant.answer.display.sheets import DisplayTable, heading
from qwen_assistant.answer.display.vega import Point, Spec
from qwen_assistant.answer.tables import ChartKind
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.units import spell_unit
from qwen_assistant.language.words import Language

_MAX_BARS = 20
_MAX_FIGURES = 6
_MAX_CHARTS = 2
_MAX_MEASURES = 3
_MIN_POINTS = 4
_QUARTER = re.compile(r"\d{4}[- ]?[QW]\d\d?")
_TIME_NAME = re.compile(r"\b(?:year|quarter|month|week|day|hour)\b|年|季度|月|周|日|小时|时段", re.IGNORECASE)


@dataclass(frozen=True)
class Chart:
    kind: ChartKind | Literal["band", "waterfall"]
    spec: Spec
    # Also its text for a screen reader.
    caption: str


def has_large_figures(sheet: DisplayTable) -> bool:
    """One row of a few figures is shown large, in the place of a chart."""
    return sheet.total_rows == 1 and 0 < len(measures_in(sheet)) <= _MAX_FIGURES


def charts_for(sheet: DisplayTable, language: Language) -> list[Chart]:
    """One for each unit, since an axis can hold only one."""
    labels = [n for n, column in enumerate(sheet.fields) if not column.is_measure]
    if len(sheet.rows) < 2 or not labels or (sheet.lists_records and not _is_a_stored_series(sheet, labels)):
        return []
    by_unit: dict[object, list[int]] = {}
    for n in measures_in(sheet):
        by_unit.setdefault(sheet.fields[n].unit or n, []).append(n)
    charts = (
        _chart(sheet, labels, less_difference(sheet, each[:_MAX_MEASURES]), language)
        for each in list(by_unit.values())[:_MAX_CHARTS]
    )
    return list(filter(None, charts))


def band_for(sheet: DisplayTable, language: Language) -> Chart | None:
    """For a forecast's sheet: the day, the figure, and the two ends of its interval."""
    if len(sheet.rows) < 2:
        return None
    shown = zip(*(sheet.shown(n, language) for n in range(4)), strict=True)
    points = [
        {
            "x": timeline.moment(row[0]),
            "y": row[1],
            "low": row[2],
            "high": row[3],
            "tip": "{}: {} ({} – {})".format(*texts),
        }
        for row, texts in zip(sheet.rows, shown, strict=True)
    ]
    caption = say("chart_band", language, name=heading(sheet.fields[1], language))
    return Chart("band", vega.band(points, language), drawable(caption))


def measures_in(sheet: DisplayTable) -> list[int]:
    return [
        n
        for n, column in enumerate(sheet.fields)
        if column.is_measure and any(as_decimal(cell) is not None for cell in sheet.cells(n))
    ]


def _is_a_stored_series(sheet: DisplayTable, labels: list[int]) -> bool:
    """A table that is kept by day or month needs no grouping for a trend: each thing has one row for each period."""
    for time in labels if len(labels) <= 2 else ():
        lines = _lines_in_time(sheet, time, next((n for n in labels if n != time), None))
        if lines and all(line == lines[0] for line in lines) and not isinstance(lines[0][0], datetime):
            return True
    return False


def less_difference(sheet: DisplayTable, measures: list[int]) -> list[int]:
    """Drops a third measure that is the difference of the first two, which the chart shows anyway."""
    rows = [[as_decimal(row[n]) or 0 for n in measures] for row in sheet.rows]
    return measures[:2] if len(measures) == 3 and all(a - b == apart for a, b, apart in rows) else measures


def _chart(sheet: DisplayTable, labels: list[int], measures: list[int], language: Language) -> Chart | None:
    for time in labels if len(labels) <= 2 else ():
        series = next((n for n in labels if n != time), None)
        if lines := _lines_in_time(sheet, time, series):
            # Part of a trend would pass for the whole, and its first bars say nothing.
            if len(lines) <= vega.MAX_SERIES and sheet.total_rows == len(sheet.rows):
                return line_chart(sheet, time, series, measures if series is None else measures[:1], language)
            return None
    return bar_chart(sheet, labels, measures, language)


def holds_periods(sheet: DisplayTable, position: int) -> bool:
    """Days, months and the like, by date or by number."""
    cells, column = sheet.cells(position), sheet.fields[position]
    is_numbered = all(type(cell) is int for cell in cells) or all(_QUARTER.fullmatch(str(cell)) for cell in cells)
    is_named = column.unit != "weekday" and bool(_TIME_NAME.search(column.name))
    return (all(map(timeline.is_dated, cells)) or (is_numbered and is_named)) and len(set(cells)) > 1


def _lines_in_time(sheet: DisplayTable, time: int, series: int | None) -> list[list[Any]]:
    """Each line's times, if they run in order. Days that are ranked by their figure are no trend."""
    cells = sheet.cells(time)
    if not holds_periods(sheet, time) or len(set(cells)) < _MIN_POINTS:
        return []
    lines: dict[str, list[Any]] = {}
    for row in sheet.rows:
        lines.setdefault("" if series is None else repr(row[series]), []).append(row[time])
    is_in_order = all(line in (sorted(set(line)), sorted(set(line), reverse=True)) for line in lines.values())
    return list(lines.values()) if is_in_order and len(cells) >= 2 * len(lines) else []


def points_of(sheet: DisplayTable, measures: list[int], labels: dict[int, str], language: Language) -> list[Point]:
    """One for each measure and labelled row. A missing figure is never drawn as 0."""
    points, partial = [], {row for part in sheet.part_periods for row in part.rows}
    for position in measures:
        name, texts = sheet.fields[position].name, sheet.shown(position, language)
        for row, label in labels.items():
            number = as_decimal(sheet.rows[row][position])
            tip = " · ".join([label, *[name] * (len(measures) > 1)]) + f": {texts[row]}"
            point = {"row": row, "y": None if number is None else float(number), "series": name, "tip": tip}
            marks = {"partial": True, "tip": say("chart_partial", language, label=tip)} if row in partial else {}
            points.append(point | marks)
    return points


def line_chart(sheet: DisplayTable, time: int, series: int | None, measures: list[int], language: Language) -> Chart:
    cells, whens = sheet.cells(time), sheet.shown(time, language)
    names = [] if series is None else sheet.shown(series, language)
    labels = [f"{when} · {name}" for when, name in zip(whens, names, strict=True)] if names else whens
    points = points_of(sheet, measures, dict(enumerate(labels)), language)
    for point in points:
        point |= {"at": cells[point["row"]], **({"series": names[point["row"]]} if names else {})}
    is_dated, called = timeline.is_dated(cells[0]), dict(zip(cells, whens, strict=True))
    points += timeline.gaps_in(points)
    for point in points:
        at = point.pop("at")
        point |= {"x": timeline.moment(at)} if is_dated else {"x": called.get(at, str(at)), "order": at}
    caption = with_partial_periods(caption_of(sheet, measures, language), "line", sheet, range(len(cells)), language)
    return Chart("line", vega.lines(points, is_dated, language), caption)


def bar_chart(sheet: DisplayTable, labels: list[int], measures: list[int], language: Language) -> Chart:
    names = [" · ".join(parts) for parts in zip(*(sheet.shown(n, language) for n in labels[:2]), strict=True)]
    rows, caption = list(range(len(names))), caption_of(sheet, measures, language)
    if sheet.total_rows > min(len(rows), _MAX_BARS):
        sizes = [as_decimal(cell) or 0 for cell in sheet.cells(measures[0])]
        is_ranked = sizes in (sorted(sizes), sorted(sizes, reverse=True))
        takes_first = is_ranked or sheet.total_rows > len(rows)
        rows = (rows if takes_first else sorted(rows, key=lambda row: -sizes[row]))[:_MAX_BARS]
        caption = say(
            "chart_first_rows" if takes_first else "chart_largest", language, caption=caption, count=len(rows)
        )
    points = points_of(sheet, measures, {row: names[row] for row in rows}, language)
    partial = {point["row"] for point in points if "partial" in point}
    called = [say("chart_partial", language, label=names[row]) if row in partial else names[row] for row in rows]
    short = dict(zip(rows, vega.told_apart(called, vega.BAR_LABEL_WIDTH), strict=True))
    caption = with_partial_periods(caption, "bar", sheet, rows, language)
    return Chart("bar", vega.bars([point | {"x": short[point["row"]]} for point in points], language), caption)


def with_partial_periods(caption: str, kind: str, sheet: DisplayTable, rows: Sequence[int], language: Language) -> str:
    """Names the days of each period that is drawn though it is not whole."""
    days = [format_days(part.start, part.end, language) for part in sheet.part_periods if set(part.rows) & set(rows)]
    return say(f"chart_partial_{kind}", language, caption=caption, days=join(days, language)) if days else caption


def caption_of(sheet: DisplayTable, measures: list[int], language: Language) -> str:
    """Several measures have a legend, and one unit."""
    names = " · ".join(heading(sheet.fields[n], language) for n in measures)
    unit = spell_unit(sheet.fields[measures[0]].unit, language).strip()
    return drawable(say("chart_unit", language, unit=unit) if len(measures) > 1 and unit else names)
