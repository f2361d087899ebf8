"""A turn's charts, with the switch that redraws a result and the button that saves a picture. Neither needs a model."""

from functools import partial

import streamlit as st

from qwen_assistant.answer import TableEvidence
from qwen_assistant.answer.display import pictures
from qwen_assistant.answer.display.blocks import DisplayBlock, blocks_of
from qwen_assistant.answer.display.charts import Chart
from qwen_assistant.answer.display.requested import kinds_to_offer
from qwen_assistant.answer.display.sheets import Entry, sheet_of
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language, language_of
from qwen_assistant.web import widgets
from qwen_assistant.web.chat.conversation import ChatPageTurn
from qwen_assistant.web.visit import VisitorSession


def show_entry(
    visit: VisitorSession, turn: ChatPageTurn, entry: Entry, key: str, listable: set[tuple[int, int]]
) -> None:
    """Every block of one entry of the evidence. A result's switch stands above its chart."""
    language = language_of(turn.question)
    blocks = list(blocks_of(entry, turn.answer, language, listable, turn.charts.get(key)))
    if entry["tool"] == TableEvidence.tool and "rows" in entry:
        st.html(blocks.pop(0))
        _show_switch(visit, turn, entry, key, blocks, language)
    # In a container of their own, so that what follows keeps its place when their number changes.
    with st.container():
        for number, block in enumerate(blocks):
            if isinstance(block, Chart):
                show(block, turn.answer.get("question", turn.question), f"{turn.day}-{key}-{number}", visit.language)
            else:
                st.html(block)


def show(chart: Chart, title: str, key: str, language: Language) -> None:
    """`title` heads its picture, and `key` is in that file's name."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        widgets.note(chart.caption)
        kind, media_type = ("png", "image/png") if pictures.fits_png(chart, title) else ("svg", "image/svg+xml")
        st.download_button(
            say("chart_save", language),
            partial(pictures.as_png if kind == "png" else pictures.as_svg, chart, title),
            f"chart-{key}.{kind}",
            media_type,
            key=f"picture_{key}",
            on_click="ignore",
            type="tertiary",
            icon=":material/image:",
            size="small",
        )
    st.vega_lite_chart(spec=chart.spec, width="stretch", alt=chart.caption)


def _show_switch(
    visit: VisitorSession, turn: ChatPageTurn, entry: Entry, key: str, blocks: list[DisplayBlock], language: Language
) -> None:
    sheet = sheet_of(entry, language)
    if not (sheet and (kinds := kinds_to_offer(sheet))):
        return
    drawn = next((block.kind for block in blocks if isinstance(block, Chart)), None)
    # A declined kind stays pressed, beside its reason.
    chosen, name = turn.charts.get(key), f"chart_{key}_{visit.language}"
    st.session_state[name] = chosen or (drawn if drawn in kinds else None)
    st.segmented_control(
        say("chart_switch", visit.language),
        kinds,
        format_func=lambda kind: say(f"chart_kind_{kind}", visit.language),
        key=name,
        on_change=lambda: turn.charts.update({key: st.session_state[name]}),
        label_visibility="collapsed",
        size="small",
    )
