"""A change as a waterfall, and an anomaly on its band. As in `vega`, users' text is only data."""

from collections.abc import Iterator
from datetime import date
from itertools import accumulate

from qwen_assistant.answer.display import timeline, vega
from qwen_assistant.answer.display.analysis_tables import AnalysisView
from qwen_assistant.answer.display.characters import drawable
from qwen_assistant.answer.display.charts import Chart
from qwen_assistant.answer.display.sheets import Entry
from qwen_assistant.answer.display.vega import Point, Spec
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language

_MAX_BANDS = 3
_COLOURS = {"level": "#64748b", "rise": "#2563eb", "fall": "#ea580c"}
_ODD = "#dc2626"
# With steps smaller than this part of the totals, bars from 0 would leave them too thin to see.
_LEAST_SPREAD = 0.3
_STEP, _LABEL_HEIGHT, _LABEL_WIDTH = 40, 22, 34


def waterfalls(view: AnalysisView) -> Iterator[Chart]:
    for measure, own in enumerate(view.entry["measures"]):
        if own["waterfall"]:
            yield _waterfall(view, measure, own["waterfall"])


def bands(view: AnalysisView) -> list[Chart]:
    """Of the strongest anomalies. Those of one series share a chart where its days hold them."""
    drawn: list[Entry] = []
    for finding in (own for own in view.entry["findings"] if own.get("series")):
        if not any(_is_within(finding, other) for other in drawn):
            drawn.append(finding)
    return [_band(view, finding) for finding in drawn[:_MAX_BANDS]]


def _waterfall(view: AnalysisView, measure: int, bars: list[Entry]) -> Chart:
    levels = [*accumulate(float(bar["value"]) for bar in bars[:-1]), float(bars[-1]["value"])]
    is_from_zero = max(levels) - min(levels) >= _LEAST_SPREAD * max(map(abs, levels))
    points = []
    for n, (bar, name) in enumerate(
        zip(bars, vega.told_apart([bar["label"] for bar in bars], _LABEL_WIDTH), strict=True)
    ):
        is_level = bar["kind"] in ("base", "total")
        figure = view.number(bar["value"], measure, is_signed=not is_level)
        points.append(
            {
                "x": say("source_value", view.language, place=name, value=figure),
                "from": (0 if is_from_zero else levels[n]) if is_level else levels[n - 1],
                "y": levels[n],
                "role": "level" if is_level else "fall" if float(bar["value"]) < 0 else "rise",
                "strong": is_level or bar["kind"] == "finding",
                "tip": f"{bar['label']}: {figure}",
            }
        )
    caption = say(
        "shown_waterfall" if is_from_zero else "shown_waterfall_cut", view.language, name=view.measure_name(measure)
    )
    return Chart("waterfall", _waterfall_spec(points, is_from_zero, view.language), drawable(caption))


def _waterfall_spec(points: list[Point], is_from_zero: bool, language: Language) -> Spec:
    """Where the axis does not start at 0, a total is a mark and not a bar, whose length would mislead."""
    across = vega.value_axis(points, language) | {"scale": {"zero": is_from_zero}}
    across["axis"] |= {"grid": False}
    colour: Spec = {"field": "role", "type": "nominal", "legend": None}
    colour["scale"] = {"domain": list(_COLOURS), "range": list(_COLOURS.values())}
    strength = {"condition": {"test": "datum.strong", "value": 1}, "value": 0.45}
    steps = {"mark": "bar", "encoding": {"x": across, "x2": {"field": "from"}, "opacity": strength}}
    ends = {"type": "tick", "size": _STEP - _LABEL_HEIGHT, "thickness": {"expr": "datum.role == 'level' ? 8 : 1.5"}}
    # No line joins the bars, since it would run through the label between them.
    return {
        "layer": [steps, {"mark": ends | {"opacity": 1}, "encoding": {"x": across}}],
        "encoding": {"y": vega.labels_above(_STEP, _LABEL_HEIGHT), "color": colour, "tooltip": {"field": "tip"}},
        "data": vega.data_of(points),
        "height": 50 + _STEP * len(points),
    }


def _band(view: AnalysisView, finding: Entry) -> Chart:
    language, points = view.language, []
    odd = [(own["date"], own["end"]) for own in view.entry["findings"] if "date" in own and _is_within(own, finding)]
    for day in finding["series"]:
        figures = {key: day[key] for key in ("value", "expected", "low", "high")}
        texts = {key: view.number(figure, finding["measure"]) for key, figure in figures.items()}
        point: Point = {key: None if figure is None else float(figure) for key, figure in figures.items()}
        point |= {"y": point.pop("value"), "x": timeline.moment(date.fromisoformat(day["date"]))}
        point["odd"] = any(start <= day["date"] <= end for start, end in odd)
        points.append(point | {"tip": say("shown_band_tip", language, day=day["date"], **texts)})
    name = " · ".join([view.measure_name(finding["measure"]), *[finding["label"]] * bool(finding["segment"])])
    return Chart("band", _band_spec(points, language), drawable(say("shown_band", language, name=name)))


def _band_spec(points: list[Point], language: Language) -> Spec:
    axis, blue = vega.value_axis([*points, *({"y": point["high"]} for point in points)], language), vega.COLOURS[0]
    ring = {"type": "point", "color": _ODD, "size": 130, "strokeWidth": 2.5, "opacity": 1}
    layers = [
        {
            "mark": {"type": "area", "opacity": 0.15, "color": blue},
            "encoding": {"y": axis | {"field": "low"}, "y2": {"field": "high"}},
        },
        {
            "mark": {"type": "line", "strokeDash": [4, 4], "strokeWidth": 1, "color": blue},
            "encoding": {"y": axis | {"field": "expected"}},
        },
        {"mark": vega.line_mark(points), "encoding": {"y": axis, "color": {"value": blue}}},
        {"mark": ring, "encoding": {"y": axis}, "transform": [{"filter": "datum.odd"}]},
        # A day with no data has no point to ring.
        {
            "mark": {"type": "rule", "color": _ODD, "strokeDash": [2, 3]},
            "transform": [{"filter": "datum.odd && !isValid(datum.y)"}],
        },
    ]
    encoding = {"x": vega.time_axis(points), "tooltip": {"field": "tip"}}
    return {"layer": layers, "encoding": encoding, "data": vega.data_of(points), "height": 220}


def _is_within(finding: Entry, other: Entry) -> bool:
    """Whether the other's chart shows this one's days."""
    is_of_one_series = all(finding[key] == other[key] for key in ("measure", "segment"))
    return (
        is_of_one_series
        and other["series"][0]["date"] <= finding["date"] <= finding["end"] <= other["series"][-1]["date"]
    )
