"""Vega-Lite specifications of the charts that are only drawn on request. As in `vega`, users' text is only data."""

from qwen_assistant.answer.display import vega
from qwen_assistant.answer.display.characters import drawable
from qwen_assistant.answer.display.vega import COLOURS, Point, Spec
from qwen_assistant.language.words import Language

# Of the whole. A thinner slice has no room for its percentage, which its legend gives all the same.
_LEAST_LABELLED_SHARE = 0.04
# In Latin letters, what fits side by side on a phone.
_MAX_LEVEL_LETTERS = 40


def pie(points: list[Point]) -> Spec:
    """Each has its `share`, from 0 to 1, and that as `percent`."""
    points = [
        point | {"order": n, "text": point["percent"] * (point["share"] >= _LEAST_LABELLED_SHARE)}
        for n, point in enumerate(points)
    ]
    encoding = {"theta": {"field": "y", "type": "quantitative", "stack": True}, "order": {"field": "order"}}
    spec = vega.coloured(points, {"type": "arc", "outerRadius": 90, "stroke": "white"}, encoding, 290)
    text = {"mark": {"type": "text", "radius": 110, "fontWeight": 600}, "encoding": {"text": {"field": "text"}}}
    spec["layer"] = [{"mark": spec.pop("mark")}, text]
    return spec


def columns(points: list[Point], is_in_time: bool, is_stacked: bool, language: Language) -> Spec:
    """In the order of the points."""
    series = list(dict.fromkeys(point["series"] for point in points))
    encoding = {"x": _labels(points, is_in_time), "y": vega.value_axis(points, language) | {"stack": is_stacked}}
    if is_stacked:
        points = [point | {"order": series.index(point["series"])} for point in points]
        encoding["order"] = {"field": "order"}
    elif len(series) > 1:
        encoding["xOffset"] = {"field": "series", "sort": None}
    return vega.coloured(points, {"type": "bar"}, encoding | _paleness(points), 300)


def two_axes(points: list[Point], is_in_time: bool, language: Language) -> Spec:
    """Columns on the left axis for the first of two series; on the right, a line in time, or else dots."""
    names = list(dict.fromkeys(point["series"] for point in points))
    points = [point | {"side": names.index(point["series"])} for point in points]
    sides = [[point for point in points if point["side"] == side] for side in (0, 1)]
    second = vega.line_mark(points) if is_in_time else {"type": "point", "filled": True, "size": 90, "opacity": 1}
    spec = vega.coloured(points, {}, {"x": _labels(points, is_in_time)} | _paleness(points), 300)
    layers = []
    for side, (mark, domain) in enumerate(zip(({"type": "bar"}, second), _domains(sides), strict=True)):
        axis = vega.value_axis(sides[side], language) | {"scale": {"domain": domain, "nice": False}}
        axis["axis"] |= {"orient": ("left", "right")[side], "labelColor": COLOURS[side], "grid": not side}
        layers.append({"mark": mark, "encoding": {"y": axis}, "transform": [{"filter": f"datum.side == {side}"}]})
    del spec["mark"]
    return spec | {"layer": layers, "resolve": {"scale": {"y": "independent"}}}


def _domains(sides: list[list[Point]]) -> list[list[float]]:
    """With 0 at one height on both axes, or a fall on one could be drawn above a rise on the other."""
    figures = [[0, *(point["y"] or 0 for point in side)] for side in sides]
    sizes = [1.05 * max(map(abs, own)) or 1 for own in figures]
    below = min(min(own) * 1.05 / size for own, size in zip(figures, sizes, strict=True))
    above = max(max(own) * 1.05 / size for own, size in zip(figures, sizes, strict=True))
    return [[below * size, (above or (not below)) * size] for size in sizes]


def _labels(points: list[Point], is_in_time: bool) -> Spec:
    """A period's label may be skipped, since its neighbours tell it. A name's is slanted instead."""
    labels = list(dict.fromkeys(drawable(point["x"]) for point in points))
    is_level = is_in_time or max(map(vega.width_of, labels)) * len(labels) <= _MAX_LEVEL_LETTERS
    axis = {"labelAngle": 0 if is_level else -45, "labelOverlap": is_in_time, "labelSeparation": 8, "labelLimit": 200}
    # Listed, or a period with no figure would lose its place.
    return {"field": "x", "type": "nominal", "title": None, "axis": axis, "scale": {"domain": labels}}


def _paleness(points: list[Point]) -> Spec:
    pale = {"opacity": {"condition": {"test": "datum.partial", "value": 0.4}, "value": 1}}
    return pale if any("partial" in point for point in points) else {}
