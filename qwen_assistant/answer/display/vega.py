"""Points as Vega-Lite specifications.

Users' names and cells are only ever values of a point's fixed fields, never field names or expressions.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any
from unicodedata import east_asian_width

from qwen_assistant.answer.display.characters import drawable
from qwen_assistant.language.words import Language

Spec = dict[str, Any]
# "x", "y", "tip" and "series"; in a band, "low" and "high"; where "x" is no date, a line's has "order".
# One for a period that is not whole has "partial".
Point = dict[str, Any]

COLOURS = [
    "#2563eb",
    "#f59e0b",
    "#0d9488",
    "#db2777",
    "#7c3aed",
    "#65a30d",
    "#dc2626",
    "#64748b",
    "#06b6d4",
    "#92400e",
]
MAX_SERIES = len(COLOURS)
# In Latin letters, to fit a phone: a label above its bar, one beside it, and a legend's.
BAR_LABEL_WIDTH, _SIDE_LABEL_WIDTH, _LEGEND_WIDTH = 48, 18, 44
_LABEL_HEIGHT = 24
_MAX_MARKED_POINTS = 40
_MAX_TICKS = 8
_SCALES = {"zh": [(1e8, "亿"), (1e4, "万")], "en": [(1e9, "B"), (1e6, "M"), (1e3, "k")]}
_LEAST_SCALED = 20_000


def lines(points: list[Point], is_dated: bool, language: Language) -> Spec:
    in_order = {"field": "x", "type": "ordinal", "title": None, "sort": {"field": "order", "op": "min"}}
    across = time_axis(points) if is_dated else in_order | {"axis": {"labelAngle": 0, "labelOverlap": True}}
    encoding = {"x": across, "y": value_axis(points, language)}
    spec = coloured(points, line_mark(points), encoding, 260)
    if any("partial" in point for point in points):
        # The solid line leaves those points out, and so bares the dashed one beneath it.
        whole = [{"calculate": "datum.partial ? null : datum.y", "as": "y"}]
        hollow = {"type": "point", "filled": False, "fill": "white", "size": 50, "opacity": 1}
        spec["layer"] = [
            {"mark": {"type": "line", "strokeDash": [4, 4], "strokeWidth": 1.5}},
            {"mark": spec.pop("mark"), "transform": whole},
            {"mark": hollow, "transform": [{"filter": "datum.partial"}]},
        ]
    return spec


def bars(points: list[Point], language: Language) -> Spec:
    count, series = (len({point[key] for point in points}) for key in ("x", "series"))
    names: Spec = {"field": "x", "type": "nominal", "sort": None, "title": None, "axis": {"labelLimit": 200}}
    step = 12 + 14 * series
    # Beside its bar, a long label would leave a phone no room for the bar.
    if any(point["x"] != _shortened(point["x"], _SIDE_LABEL_WIDTH) for point in points):
        step = _LABEL_HEIGHT + 14 * series
        names = labels_above(step, _LABEL_HEIGHT)
    encoding = {"y": names, "x": value_axis(points, language) | {"stack": None}}
    if series > 1:
        encoding["yOffset"] = {"field": "series", "sort": None}
    if any("partial" in point for point in points):
        encoding["opacity"] = {"condition": {"test": "datum.partial", "value": 0.4}, "value": 1}
    return coloured(points, {"type": "bar", "cornerRadiusEnd": 3}, encoding, 50 + count * step)


def labels_above(step: int, label_height: int) -> Spec:
    """The axis of bars that each take `step` pixels, of which their labels have `label_height`."""
    # A picture's bars are thicker than the app's, whose height includes the axis.
    above = {"labelAlign": "left", "labelBaseline": "bottom", "labelOffset": {"expr": "-3 - bandwidth('y') / 2"}}
    axis = above | {"labelPadding": 0, "labelLimit": 0, "ticks": False, "domain": False, "zindex": 1}
    scale = {"paddingInner": label_height / step, "paddingOuter": label_height / step / 2, "align": 1}
    return {"field": "x", "type": "nominal", "sort": None, "title": None, "axis": axis, "scale": scale}


def band(points: list[Point], language: Language) -> Spec:
    axis = value_axis(points, language)
    area = {
        "mark": {"type": "area", "opacity": 0.18},
        "encoding": {"y": axis | {"field": "low"}, "y2": {"field": "high"}},
    }
    line = {"mark": line_mark(points) | {"strokeDash": [5, 3]}, "encoding": {"y": axis}}
    encoding = {"x": time_axis(points), "color": {"value": COLOURS[0]}, "tooltip": {"field": "tip"}}
    return {"layer": [area, line], "encoding": encoding, "data": data_of(points), "height": 240}


def with_whole_labels(part: Any) -> Any:
    """A specification that lets Vega cut no label. It may cut an emoji in half, which only a browser can draw."""
    if not isinstance(part, dict):
        return part
    return {key: 0 if key == "labelLimit" else with_whole_labels(value) for key, value in part.items()}


def told_apart(names: Sequence[str], width: int) -> list[str]:
    """Short, distinct labels. Long names lose their middle, since they often differ at the end.

    Any that are still alike would be drawn as one, so then all are numbered.
    """
    names = list(map(drawable, names))
    short = [_shortened(name, width) for name in names]
    return (
        short
        if len(set(short)) == len(short)
        else [f"{n}. {_shortened(name, width - 3)}" for n, name in enumerate(names, 1)]
    )


def width_of(text: str) -> int:
    """In Latin letters."""
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def _shortened(name: str, width: int) -> str:
    def fitting(text: str, room: int) -> int:
        return sum(used <= room for used in accumulate(map(width_of, text)))

    if fitting(name, width) == len(name):
        return name
    return f"{name[: fitting(name, width // 3)]}…{name[-fitting(name[::-1], width * 2 // 3) :]}"


def coloured(points: list[Point], mark: Spec, encoding: Spec, height: int) -> Spec:
    names = list(dict.fromkeys(point["series"] for point in points))
    short = dict(zip(names, told_apart(names, _LEGEND_WIDTH), strict=True))
    colour: Spec = {"value": COLOURS[0]}
    if len(names) > 1:
        columns = 3 if all(name == _shortened(name, 12) for name in names) else 1
        legend = {"orient": "bottom", "direction": "horizontal", "title": None, "columns": columns, "labelLimit": 320}
        colour = {"field": "series", "type": "nominal", "sort": None, "scale": {"range": COLOURS}, "legend": legend}
        height += 30 + 28 * -(-len(names) // columns)
    return {
        "mark": mark,
        "encoding": encoding | {"color": colour, "tooltip": {"field": "tip"}},
        "data": data_of([point | {"series": short[point["series"]]} for point in points]),
        "height": height,
    }


def data_of(points: list[Point]) -> Spec:
    return {"values": [{key: drawable(v) if isinstance(v, str) else v for key, v in p.items()} for p in points]}


def line_mark(points: list[Point]) -> Spec:
    # A figure between two gaps is only its point.
    is_sparse = len({point["x"] for point in points}) <= _MAX_MARKED_POINTS
    has_gaps = any(point["y"] is None for point in points)
    # Unseen points still carry their tooltips.
    return {"type": "line", "point": True if is_sparse else {"size": 10} if has_gaps else "transparent"}


def value_axis(points: list[Point], language: Language) -> Spec:
    largest = max(abs(point["y"] or 0) for point in points)
    size, word = next((scale for scale in _SCALES[language] if largest >= max(scale[0], _LEAST_SCALED)), (1, ""))
    label = f"datum.value ? format(datum.value / {size}, ',~f') + '{word}' : '0'"
    return {"field": "y", "type": "quantitative", "title": None, "axis": {"labelExpr": label, "tickCount": 5}}


def time_axis(points: list[Point]) -> Spec:
    moments = sorted({point["x"] for point in points})
    if all(moment[8:] == "01T00:00:00Z" for moment in moments):
        pattern = "%Y-%m"
    elif all(moment[11:] == "00:00:00Z" for moment in moments):
        pattern = "%m-%d" if len({moment[:4] for moment in moments}) == 1 or len(moments) < 60 else "%Y-%m-%d"
    else:
        pattern = "%m-%d %H:%M"
    ticks = moments[:: -(-len(moments) // _MAX_TICKS)]
    axis = {
        "labelExpr": f"utcFormat(datum.value, '{pattern}')",
        "values": ticks,
        "labelOverlap": True,
        "labelSeparation": 8,
    }
    return {"field": "x", "type": "temporal", "title": None, "scale": {"type": "utc"}, "axis": axis | {"grid": False}}
