"""The chart that was asked for, in words or by a switch, or the reason why it would mislead."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any, ClassVar

from qwen_assistant.answer.cells import as_decimal
from qwen_assistant.answer.display import charts, timeline, vega, vega_shapes
from qwen_assistant.answer.display.characters import drawable
from qwen_assistant.answer.display.charts import Chart
from qwen_assistant.answer.display.sheets import DisplayTable, heading
from qwen_assistant.answer.display.vega import Point
from qwen_assistant.answer.tables import ChartKind, ResultColumn
from qwen_assistant.errors import UsageError
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language

_MAX_NAMED_COLUMNS, _MAX_DATED_COLUMNS = 20, 400
_COLUMN_LABEL_WIDTH = 24
# How far rounded percentages may add up from 100.
_ROUNDING = Decimal("0.5")


class ChartDeclined(UsageError):
    """The requested chart would mislead. The message is a sentence for the user, in their language."""


def requested_chart(sheet: DisplayTable, kind: ChartKind, language: Language) -> Chart:
    """Raises ChartDeclined."""
    return _RequestedChartBuilder(sheet, kind, language).chart()


def kinds_to_offer(sheet: DisplayTable) -> list[ChartKind]:
    """The kinds for the app's chart switch. Empty for rows that no chart can be made of."""
    measures, labels = charts.measures_in(sheet), [column for column in sheet.fields if not column.is_measure]
    if not (measures and labels and len(sheet.rows) > 1):
        return []
    is_in_time = _RequestedChartBuilder(sheet, "line", "en").is_a_trend
    return [kind for kind in _RequestedChartBuilder.WAYS if not (is_in_time and kind == "bar")]


class _RequestedChartBuilder:
    def __init__(self, sheet: DisplayTable, kind: ChartKind, language: Language) -> None:
        self._kind, self._language = kind, language
        self._is_one_row = sheet.total_rows == 1
        self._sheet = sheet = _turned(sheet, language) if self._is_one_row else sheet
        self._measures = charts.measures_in(sheet)
        labels = [n for n, column in enumerate(sheet.fields) if not column.is_measure]
        self._time = next((n for n in labels if charts.holds_periods(sheet, n)), None)
        # What runs along the axis comes first. A column that repeats another, as an id does a name, splits nothing.
        labels.sort(key=lambda n: n != self._time)
        self._labels = labels[:1] if labels and _is_unique(sheet, labels[:1]) else labels
        self._names = labels
        # Periods that are picked by their figure, as the five best days are, have no order in time worth drawing.
        self.is_a_trend = self._time is not None and not (sheet.is_excerpt and not self._is_in_order(self._time))

    def chart(self) -> Chart:
        if self._kind not in self.WAYS:
            raise self._declined("unknown")
        if not (self._measures and self._labels and len(self._sheet.rows) > 1):
            raise self._declined("one_figure" if self._is_one_row and self._measures else "no_figures")
        return self.WAYS[self._kind](self)

    def _line(self) -> Chart:
        if self._time is None:
            raise self._declined("not_in_time")
        if not self.is_a_trend:
            raise self._declined("picked_periods")
        series = self._series()
        measures = self._of_one_unit() if series is None else self._measures[:1]
        return charts.line_chart(self._sheet, self._time, series, measures, self._language)

    def _bar(self) -> Chart:
        if self.is_a_trend:
            return self._column()
        return charts.bar_chart(self._sheet, self._names, self._of_one_unit(), self._language)

    def _column(self) -> Chart:
        series = self._series()
        return self._columns(self._of_one_unit() if series is None else self._measures[:1], series, False)

    def _stacked(self) -> Chart:
        sheet, series = self._sheet, self._series()
        measures = self._adding_up()
        if series is not None:
            return self._columns(self._not_negative(measures[:1]), series, True)
        measures = _less_total(sheet, [n for n in measures if sheet.fields[n].unit == sheet.fields[measures[0]].unit])
        if len(measures) < 2:
            raise self._declined("nothing_to_stack")
        if sheet.compares_periods:
            raise self._declined("periods_apart")
        chart = self._columns(self._not_negative(measures[: vega.MAX_SERIES]), None, True)
        return replace(chart, caption=self._say("chart_as_parts", caption=chart.caption))

    def _pie(self) -> Chart:
        sheet = self._sheet
        (measure,) = self._not_negative(self._adding_up()[:1])
        if sheet.is_excerpt or sheet.total_rows > len(sheet.rows):
            raise self._declined("not_the_whole")
        if self._is_one_row and sheet.compares_periods:
            raise self._declined("periods_apart")
        sizes = {row: size for row, cell in enumerate(sheet.cells(measure)) if (size := as_decimal(cell))}
        if not 1 < len(sizes) <= vega.MAX_SERIES:
            raise self._declined(
                "too_many_slices" if len(sizes) > 1 else "one_figure", count=len(sizes), limit=vega.MAX_SERIES
            )
        names, whole = self._row_names(self._names[:2]), sum(sizes.values())
        points = charts.points_of(sheet, [measure], {row: names[row] for row in sizes}, self._language)
        for point, name in zip(points, vega.told_apart([names[row] for row in sizes], 34), strict=True):
            share = sizes[point["row"]] / whole
            percent = f"{100 * share:.1f}%"
            name = self._say("chart_partial", label=name) if "partial" in point else name
            point |= {"share": float(share), "percent": percent, "series": f"{name} {percent}"}
            point["tip"] += f" ({percent})"
        caption = self._say("chart_shares", name=heading(sheet.fields[measure], self._language))
        caption = self._say("chart_as_parts", caption=caption) if self._is_one_row else caption
        return Chart("pie", vega_shapes.pie(points), drawable(caption))

    def _two_axes(self) -> Chart:
        fields, (first, *others) = self._sheet.fields, self._measures
        if not others or self._series() is not None:
            raise self._declined("needs_two_measures")
        second = next((n for n in others if fields[n].unit is None or fields[n].unit != fields[first].unit), None)
        if second is None:
            raise self._declined("one_unit")
        left, right = (heading(fields[n], self._language) for n in (first, second))
        points = self._across([first, second], None)
        caption = self._with_parts(drawable(self._say("chart_axes", left=left, right=right)))
        return Chart("two_axes", vega_shapes.two_axes(points, self.is_a_trend, self._language), caption)

    def _columns(self, measures: list[int], series: int | None, is_stacked: bool) -> Chart:
        if is_stacked and series is not None and self._sheet.is_excerpt:
            raise self._declined("not_the_whole")
        spec = vega_shapes.columns(self._across(measures, series), self.is_a_trend, is_stacked, self._language)
        caption = self._with_parts(charts.caption_of(self._sheet, measures, self._language))
        return Chart("stacked" if is_stacked else "column", spec, caption)

    def _across(self, measures: list[int], series: int | None) -> list[Point]:
        """Points for columns, with the periods in order, and a blank wherever one is skipped."""
        sheet, along = self._sheet, self._labels[0]
        cells, texts = sheet.cells(along), sheet.shown(along, self._language)
        keys = cells if self.is_a_trend else list(map(repr, cells))
        called = dict(zip(keys, texts, strict=True))
        limit = _MAX_DATED_COLUMNS if self.is_a_trend else _MAX_NAMED_COLUMNS
        if len(called) > limit:
            raise self._declined("too_many_columns", count=len(called), limit=limit)
        points = charts.points_of(sheet, measures, dict(enumerate(self._row_names(self._labels))), self._language)
        names = [] if series is None else sheet.shown(series, self._language)
        for point in points:
            point |= {"at": keys[point["row"]], **({"series": names[point["row"]]} if names else {})}
        if self.is_a_trend:
            points = sorted(points + timeline.gaps_in(points), key=lambda point: _in_time(point["at"]))
        else:
            called = dict(zip(called, vega.told_apart(list(called.values()), _COLUMN_LABEL_WIDTH), strict=True))
        for point in points:
            at = point.pop("at")
            point["x"] = (
                called[at] if at in called else str(at)[: len(str(cells[0])) if timeline.is_dated(at) else None]
            )
        return points

    def _series(self) -> int | None:
        """The label that tells apart the rows of one period, or of one name."""
        sheet = self._sheet
        if sheet.total_rows > len(sheet.rows):
            raise self._declined("cut")
        if not _is_unique(sheet, self._labels[:2]):
            raise self._declined("rows_overlap")
        series = self._labels[1] if len(self._labels) > 1 else None
        if series is not None and (count := len(set(map(repr, sheet.cells(series))))) > vega.MAX_SERIES:
            raise self._declined("too_many_series", count=count, limit=vega.MAX_SERIES)
        return series

    def _of_one_unit(self) -> list[int]:
        first, *others = self._measures
        unit = self._sheet.fields[first].unit
        alike = [first, *(n for n in others if unit and self._sheet.fields[n].unit == unit)]
        return charts.less_difference(self._sheet, alike[: vega.MAX_SERIES])

    def _adding_up(self) -> list[int]:
        sheet = self._sheet
        found = [n for n in self._measures if sheet.fields[n].additive or _are_shares(sheet, n, self._labels[0])]
        if not found:
            raise self._declined("does_not_add_up", name=sheet.fields[self._measures[0]].name)
        return found

    def _not_negative(self, measures: list[int]) -> list[int]:
        if any((as_decimal(cell) or 0) < 0 for n in measures for cell in self._sheet.cells(n)):
            raise self._declined("negative")
        return measures

    def _is_in_order(self, time: int) -> bool:
        times = list(dict.fromkeys(self._sheet.cells(time)))
        return times in (sorted(times), sorted(times, reverse=True))

    def _row_names(self, labels: list[int]) -> list[str]:
        return [
            " · ".join(parts) for parts in zip(*(self._sheet.shown(n, self._language) for n in labels), strict=True)
        ]

    def _with_parts(self, caption: str) -> str:
        return charts.with_partial_periods(caption, "bar", self._sheet, range(len(self._sheet.rows)), self._language)

    def _say(self, key: str, **values: object) -> str:
        return say(key, self._language, **values)

    def _declined(self, why: str, **values: object) -> ChartDeclined:
        reason = self._say(f"chart_why_{why}", **values)
        return ChartDeclined(self._say("chart_declined", chart=self._say(f"chart_a_{self._kind}"), reason=reason))

    WAYS: ClassVar[dict[ChartKind, Callable[["_RequestedChartBuilder"], Chart]]] = {
        "line": _line,
        "column": _column,
        "bar": _bar,
        "pie": _pie,
        "stacked": _stacked,
        "two_axes": _two_axes,
    }


def _in_time(period: Any) -> Any:
    return timeline.moment(period) if timeline.is_dated(period) else period


def _is_unique(sheet: DisplayTable, labels: list[int]) -> bool:
    return len({repr([row[n] for n in labels]) for row in sheet.rows}) == len(sheet.rows)


def _are_shares(sheet: DisplayTable, measure: int, along: int) -> bool:
    """Percentages that come to 100, over all the rows or for each label."""
    column = sheet.fields[measure]
    sums: dict[str, Any] = {}
    for row in sheet.rows if column.unit == "%" or "%" in column.name else ():
        sums[repr(row[along])] = sums.get(repr(row[along]), 0) + (as_decimal(row[measure]) or 0)
    return bool(sums) and any(
        all(abs(s - 100) <= _ROUNDING for s in own) for own in (sums.values(), [sum(sums.values())])
    )


def _less_total(sheet: DisplayTable, measures: list[int]) -> list[int]:
    """Drops a measure that is the total of the others: stacked on its parts, it would count them twice."""
    rows = [{n: as_decimal(row[n]) or Decimal(0) for n in measures} for row in sheet.rows]
    is_total = (all(abs(2 * row[n] - sum(row.values())) <= abs(row[n]) / 10**9 for row in rows) for n in measures)
    total = next((n for n, it_is in zip(measures, is_total, strict=True) if it_is), None)
    return [n for n in measures if n != total or len(measures) < 3]


def _turned(sheet: DisplayTable, language: Language) -> DisplayTable:
    """Transposes a single row: each of its figures of one unit becomes a row."""
    measures = charts.measures_in(sheet)
    if not measures:
        return sheet
    unit = sheet.fields[measures[0]].unit
    alike = [n for n in measures if sheet.fields[n].unit == unit and (unit or sheet.fields[n].additive)] or measures[:1]
    alike = charts.less_difference(sheet, alike) if sheet.compares_periods else _less_total(sheet, alike)
    figure = ResultColumn(say("chart_figures", language), unit, True, all(sheet.fields[n].additive for n in alike))
    rows = [(sheet.fields[n].name, sheet.rows[0][n]) for n in alike]
    return DisplayTable([ResultColumn(""), figure], rows, len(rows), compares_periods=sheet.compares_periods)
