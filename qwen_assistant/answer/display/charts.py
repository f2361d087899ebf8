"""A chart that suits a result's shape, as a Vega-Lite specification.

Users' names and cells are only ever values of the fixed fields below, never field names or expressions.
"""

import re
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Literal

from qwen_assistant.answer import as_decimal
from qwen_assistant.answer.display.sheets import Sheet, heading
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language

Spec = dict[str, Any]

MAX_BARS = 20
_MAX_FIGURES = 6
_MAX_LINES = 8
_MAX_MEASURES = 3
_MIN_POINTS = 4
_MAX_MARKED_POINTS = 40
_COLOURS = ["#2563eb", "#f59e0b", "#0d9488", "#db2777", "#7c3aed", "#65a30d", "#dc2626", "#64748b"]
_MONTH = re.compile(r"[12]\d{3}-(?:0[1-9]|1[0-2])")
_QUARTER = re.compile(r"\d{4}[- ]?[QW]\d\d?")
_TIME_NAME = re.compile(r"\b(?:year|quarter|month|week|day|hour)\b|年|季度|月|周|日|小时|时段", re.IGNORECASE)
_SHORT_NUMBERS = {
    "zh": "abs(datum.value) >= 1e8 ? format(datum.value / 1e8, '~f') + '亿' : "
    "abs(datum.value) >= 1e4 ? format(datum.value / 1e4, '~f') + '万' : format(datum.value, ',~f')",
    "en": "abs(datum.value) >= 1e9 ? format(datum.value / 1e9, '~f') + 'B' : "
    "format(datum.value, abs(datum.value) >= 1e4 ? '~s' : ',~f')",
}


@dataclass(frozen=True)
class Chart:
    kind: Literal["line", "bar", "band"]
    spec: Spec
    # Also its text for a screen reader.
    caption: str


def has_large_figures(sheet: Sheet) -> bool:
    """One row of a few figures is shown large, in the place of a chart."""
    return sheet.total_rows == 1 and 0 < len(_measures(sheet)) <= _MAX_FIGURES


def chart_for(sheet: Sheet, language: Language) -> Chart | None:
    labels = [n for n, column in enumerate(sheet.fields) if not column.is_measure]
    found = _measures(sheet)
    if len(sheet.rows) < 2 or not (labels and found):
        return None
    # One axis can hold only one unit.
    unit = sheet.fields[found[0]].unit
    measures = [n for n in found if n == found[0] or (unit and sheet.fields[n].unit == unit)][:_MAX_MEASURES]
    for time in labels if len(labels) <= 2 else ():
        series = next((n for n in labels if n != time), None)
        if _runs_in_time(sheet, time, series):
            return _line(sheet, time, series, measures if series is None else measures[:1], language)
    return _bars(sheet, labels, measures, language)


def band_for(sheet: Sheet, language: Language) -> Chart | None:
    """For a forecast's sheet: the day, the figure, and the two ends of its interval."""
    if len(sheet.rows) < 2:
        return None
    shown = zip(*(sheet.shown(n, language) for n in range(4)), strict=True)
    values = [
        {"x": _moment(row[0]), "y": row[1], "low": row[2], "high": row[3], "tip": "{}: {} ({} – {})".format(*texts)}
        for row, texts in zip(sheet.rows, shown, strict=True)
    ]
    axis = _value_axis(language)
    band = {
        "mark": {"type": "area", "opacity": 0.18},
        "encoding": {"y": axis | {"field": "low"}, "y2": {"field": "high"}},
    }
    line = {"mark": _line_mark(len(values)) | {"strokeDash": [5, 3]}, "encoding": {"y": axis}}
    layers = {"layer": [band, line], "encoding": {"x": _time_axis(sheet.cells(0)), "color": {"value": _COLOURS[0]}}}
    caption = say("chart_band", language, name=heading(sheet.fields[1], language))
    return Chart("band", _spec(values, layers, 240), caption)


def _measures(sheet: Sheet) -> list[int]:
    return [
        n
        for n, column in enumerate(sheet.fields)
        if column.is_measure and any(as_decimal(cell) is not None for cell in sheet.cells(n))
    ]


def _is_dated(cell: Any) -> bool:
    return isinstance(cell, date) or bool(isinstance(cell, str) and _MONTH.fullmatch(cell))


def _runs_in_time(sheet: Sheet, time: int, series: int | None) -> bool:
    """Days that are ranked by their figure are no trend, and a line cut short at the row limit would pass for one."""
    cells, column = sheet.cells(time), sheet.fields[time]
    is_numbered = all(isinstance(cell, int) or _QUARTER.fullmatch(str(cell)) for cell in cells)
    is_time = all(map(_is_dated, cells)) or (
        is_numbered and column.unit != "weekday" and _TIME_NAME.search(column.name)
    )
    if not is_time or len(set(cells)) < _MIN_POINTS or sheet.total_rows > len(sheet.rows):
        return False
    lines: dict[str, list[Any]] = {}
    for row in sheet.rows:
        lines.setdefault("" if series is None else repr(row[series]), []).append(row[time])
    is_in_order = all(line in (sorted(set(line)), sorted(set(line), reverse=True)) for line in lines.values())
    return is_in_order and len(lines) <= _MAX_LINES and len(cells) >= 2 * len(lines)


def _points(sheet: Sheet, measures: list[int], labels: list[str], language: Language) -> list[dict[str, Any]]:
    """One for each label and measure. A missing figure breaks a line, and is never drawn as 0."""
    points = []
    for position in measures:
        name, cells = sheet.fields[position].name, sheet.cells(position)
        for row, (label, cell, text) in enumerate(zip(labels, cells, sheet.shown(position, language), strict=False)):
            number = as_decimal(cell)
            tip = " · ".join([label, *[name] * (len(measures) > 1)]) + f": {text}"
            points.append({"row": row, "y": None if number is None else float(number), "series": name, "tip": tip})
    return points


def _line(sheet: Sheet, time: int, series: int | None, measures: list[int], language: Language) -> Chart:
    cells, whens = sheet.cells(time), sheet.shown(time, language)
    names = [] if series is None else sheet.shown(series, language)
    labels = [f"{when} · {name}" for when, name in zip(whens, names, strict=True)] if names else whens
    is_dated = _is_dated(cells[0])
    values = _points(sheet, measures, labels, language)
    for point in values:
        row = point["row"]
        point |= {"x": _moment(cells[row]) if is_dated else whens[row], "order": None if is_dated else cells[row]}
        point |= {"series": names[row]} if names else {}
    in_order = {"field": "x", "type": "ordinal", "title": None, "sort": {"field": "order", "op": "min"}}
    across = _time_axis(cells) if is_dated else in_order | {"axis": {"labelAngle": 0, "labelOverlap": True}}
    encoding = {"x": across, "y": _value_axis(language), "color": _colours(values)}
    spec = _spec(values, {"mark": _line_mark(len(set(cells))), "encoding": encoding}, 260)
    return Chart("line", spec, _caption(sheet, measures, language))


def _bars(sheet: Sheet, labels: list[int], measures: list[int], language: Language) -> Chart:
    names = [" · ".join(parts) for parts in zip(*(sheet.shown(n, language) for n in labels[:2]), strict=True)][
        :MAX_BARS
    ]
    values = _points(sheet, measures, names, language)
    # Two rows of one name would otherwise be drawn as one bar.
    is_distinct = len(set(names)) == len(names)
    for point in values:
        point["x"] = names[point["row"]] if is_distinct else f"{point['row'] + 1}. {names[point['row']]}"
    encoding = {
        "y": {"field": "x", "type": "nominal", "sort": None, "title": None, "axis": {"labelLimit": 150}},
        "x": _value_axis(language) | {"stack": None},
        "color": _colours(values),
    } | ({"yOffset": {"field": "series", "sort": None}} if len(measures) > 1 else {})
    height = 50 + len(names) * (12 + 14 * len(measures)) + 30 * (len(measures) > 1)
    caption = _caption(sheet, measures, language)
    if len(names) < sheet.total_rows:
        caption = say("chart_first_rows", language, caption=caption, count=len(names))
    bars = {"mark": {"type": "bar", "cornerRadiusEnd": 3}, "encoding": encoding}
    return Chart("bar", _spec(values, bars, height), caption)


def _caption(sheet: Sheet, measures: list[int], language: Language) -> str:
    return " · ".join(heading(sheet.fields[n], language) for n in measures)


def _spec(values: list[dict[str, Any]], view: Spec, height: int) -> Spec:
    encoding = view["encoding"] | {"tooltip": {"field": "tip"}}
    return view | {"data": {"values": values}, "encoding": encoding, "height": height}


def _line_mark(points: int) -> Spec:
    # Unseen points still carry their tooltips.
    return {"type": "line", "point": True if points <= _MAX_MARKED_POINTS else "transparent"}


def _value_axis(language: Language) -> Spec:
    axis = {"labelExpr": _SHORT_NUMBERS[language], "tickCount": 5}
    return {"field": "y", "type": "quantitative", "title": None, "axis": axis}


def _colours(values: list[dict[str, Any]]) -> Spec:
    if len({point["series"] for point in values}) == 1:
        return {"value": _COLOURS[0]}
    legend = {"orient": "bottom", "title": None, "columns": 3}
    return {"field": "series", "type": "nominal", "sort": None, "scale": {"range": _COLOURS}, "legend": legend}


def _moment(cell: date | str) -> str:
    """The local time, passed off as UTC so that no browser's own zone moves it."""
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%dT%H:%M:%S}Z"
    return f"{cell}{'-01' * isinstance(cell, str)}T00:00:00Z"


def _time_axis(cells: list[Any]) -> Spec:
    moments = sorted(set(map(_moment, cells)))
    if all(moment[8:] == "01T00:00:00Z" for moment in moments):
        pattern = "%Y-%m"
    elif all(moment[11:] == "00:00:00Z" for moment in moments):
        pattern = "%m-%d" if len({moment[:4] for moment in moments}) == 1 or len(moments) < 60 else "%Y-%m-%d"
    else:
        pattern = "%m-%d %H:%M"
    ticks = moments[:: -(-len(moments) // 8)]
    axis = {
        "labelExpr": f"utcFormat(datum.value, '{pattern}')",
        "values": ticks,
        "labelOverlap": True,
        "labelSeparation": 8,
    }
    return {"field": "x", "type": "temporal", "title": None, "scale": {"type": "utc"}, "axis": axis | {"grid": False}}
