"""A chart as a picture that stands alone: with its caption, and with no script and no network."""

import textwrap
from functools import cache
from pathlib import Path
from typing import Any, get_args

import vl_convert

from qwen_assistant.answer.display import vega
from qwen_assistant.answer.display.blocks import blocks_of
from qwen_assistant.answer.display.characters import drawable
from qwen_assistant.answer.display.charts import Chart
from qwen_assistant.answer.display.requested import requested_chart
from qwen_assistant.answer.display.sheets import sheet_of
from qwen_assistant.answer.tables import ChartKind
from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language, has_han

_PAGE_WIDTH, _PICTURE_WIDTH = 380, 720
# In letters, for a title as wide as the picture.
_TITLE_LINE = {False: 90, True: 45}


def save_chart(answer: dict[str, Any], path: Path, kind: ChartKind | None, language: Language) -> None:
    """The answer's first chart; or its last query's rows as `kind`. Raises UsageError, also for a declined chart."""
    suffix, kinds = path.suffix.lower(), [own for own in get_args(ChartKind) if own != "other"]
    if suffix not in (".png", ".svg"):
        raise UsageError("A picture's name must end in .png or .svg.")
    if kind is not None and kind not in kinds:
        raise UsageError(f"There is no chart '{one_line(kind, limit=30)}'. The kinds are: {', '.join(kinds)}.")
    if kind:
        sheets = (sheet_of(entry, language) for entry in reversed(answer["evidence"]) if "rows" in entry)
        charts = (requested_chart(sheet, kind, language) for sheet in sheets if sheet)
    else:
        blocks = (block for entry in answer["evidence"] for block in blocks_of(entry, answer, language))
        charts = (block for block in blocks if isinstance(block, Chart))
    if (chart := next(charts, None)) is None:
        raise UsageError(say("chart_none", language))
    if suffix == ".png" and not fits_png(chart, answer["question"]):
        raise UsageError(say("chart_no_font", language))
    try:
        path.write_bytes((as_png if suffix == ".png" else as_svg)(chart, answer["question"]))
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}.") from None


def inline_svg(chart: Chart) -> str:
    """For a page, which gives the caption itself. It is drawn narrow, so that its letters can be read on a phone."""
    spec = _sized(chart, _PAGE_WIDTH)
    spec["config"] |= {"axis": {"labelFontSize": 12}, "legend": {"labelFontSize": 12}}
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def as_svg(chart: Chart, title: str) -> bytes:
    return vl_convert.vegalite_to_svg(_titled(chart, title), allowed_base_urls=[]).encode()


def as_png(chart: Chart, title: str) -> bytes:
    """Its letters are drawn with this machine's fonts: see `fits_png`."""
    return vl_convert.vegalite_to_png(_titled(chart, title), scale=2, allowed_base_urls=[])


def fits_png(chart: Chart, title: str) -> bool:
    """False where its Chinese would come out as boxes. An SVG is drawn with the fonts of whoever opens it."""
    return not has_han(f"{title}{chart.caption}{chart.spec['data']}") or _has_a_chinese_font()


@cache
def _has_a_chinese_font() -> bool:
    """Without one, any two characters are drawn alike."""
    text = '<text y="16" font-family="sans-serif">{}</text>'
    page = f'<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">{text}</svg>'
    return len({vl_convert.svg_to_png(page.format(character)) for character in "图表"}) > 1


def _sized(chart: Chart, width: int) -> vega.Spec:
    spec: vega.Spec = vega.with_whole_labels(chart.spec)
    return spec | {"width": width, "config": {"view": {"stroke": None}}}


def _titled(chart: Chart, title: str) -> vega.Spec:
    text, subtitle = (
        textwrap.wrap(drawable(own), _TITLE_LINE[has_han(own)], max_lines=4) for own in (title, chart.caption)
    )
    heading = {
        "text": text,
        "subtitle": subtitle,
        "anchor": "start",
        "fontSize": 15,
        "subtitlePadding": 6,
        "offset": 14,
    }
    return _sized(chart, _PICTURE_WIDTH) | {"title": heading, "padding": 20}
