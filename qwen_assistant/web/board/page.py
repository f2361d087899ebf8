"""The pins, run afresh whenever the page is opened."""

from collections.abc import Callable
from functools import partial
from typing import get_args

import streamlit as st
from markupsafe import Markup

from qwen_assistant.answer import Answer
from qwen_assistant.answer.display import markup
from qwen_assistant.answer.display.charts import Chart
from qwen_assistant.boards.board import PinBoard, PinResult
from qwen_assistant.boards.layout import shown_and_folded
from qwen_assistant.boards.thresholds import threshold_in_words, watched_table
from qwen_assistant.briefing.contents import briefing_for, last_period
from qwen_assistant.delivery.settings import BriefingPeriod
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import language_of
from qwen_assistant.store.pins import BoardPin
from qwen_assistant.web import widgets
from qwen_assistant.web.board import editing
from qwen_assistant.web.board.pin_button import board_of
from qwen_assistant.web.chat import charts
from qwen_assistant.web.visit import VisitorSession


def show(visit: VisitorSession) -> None:
    board = board_of(visit)
    widgets.heading(visit.say("page_board"), visit.say("board_help_owner" if visit.caller.is_admin else "board_help"))
    _show_briefings(visit, board)
    with st.container():
        if problem := visit.state.pop("board_problem", None):
            widgets.problem(visit.say("board_unchanged"), problem)
    # An edit draws the page again, which need not run every query again.
    if not visit.state.pop("board_edited", False):
        visit.state["pin_results"] = {}
    results: dict[object, PinResult | None] = visit.state.setdefault("pin_results", {})
    pins, is_empty = board.pins(), True
    editable = [pin for pin in pins if board.may_edit(pin)]
    for pin in pins:
        if (key := (pin.id, pin.threshold)) not in results:
            results[key] = board.run(pin)
        if result := results[key]:
            is_empty = False
            # Named like a turn, in which a figure lights its cell.
            with st.container(border=True, key=f"board_pin_{pin.id}"), st.container(key=f"turn_pin_{pin.id}"):
                _show_pin(visit, board, pin, result, editable)
    if is_empty:
        _show_starters(visit, board)


def _show_pin(
    visit: VisitorSession, board: PinBoard, pin: BoardPin, result: PinResult, editable: list[BoardPin]
) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(Markup('<div class="qa qa-pin-title"><h2>{}</h2></div>').format(pin.title), width="stretch")
        if pin in editable:
            editing.show(visit, board, pin, result, editable)
    if result.fixed_days:
        widgets.note(result.fixed_days, "notice")
    for problem in result.problems:
        widgets.problem(visit.say("pin_no_figures"), problem)
    if result.crossing:
        widgets.note(result.crossing.summary, "notice")
    elif pin.threshold and result.answers:
        words = threshold_in_words(pin.threshold, watched_table(result.answers), visit.language)
        widgets.note(visit.say("threshold_set", threshold=words))
    for number, answer in enumerate(result.answers):
        _show_answer(visit, answer, pin.title, f"pin{pin.id}-{number}")


def _show_answer(visit: VisitorSession, answer: Answer, title: str, name: str) -> None:
    content, language = answer.to_dict(), language_of(answer.question)
    st.html(markup.answer(content, name, language))
    shown, folded = shown_and_folded(content, language)
    for number, block in enumerate(shown):
        if isinstance(block, Chart):
            charts.show(block, title, f"{visit.project.today}-{name}-{number}", visit.language)
        else:
            st.html(block)
    if folded:
        with st.expander(say("pin_evidence", visit.language), type="compact"):
            for part in folded:
                st.html(part)


def _show_starters(visit: VisitorSession, board: PinBoard) -> None:
    starters = board.starters()
    widgets.note(visit.say("board_empty_starters" if starters else "board_empty"), "reading")

    def pinning(*questions: str) -> Callable[[], None]:
        return editing.change(visit, *(partial(board.pin_starter, question) for question in questions))

    with st.container(horizontal=True, key="suggestions"):
        for question in starters:
            st.button(widgets.label(question), icon=":material/push_pin:", on_click=pinning(question))
    if len(starters) > 1:
        st.button(visit.say("pin_all"), type="primary", on_click=pinning(*starters))


def _show_briefings(visit: VisitorSession, board: PinBoard) -> None:
    def page(period: BriefingPeriod) -> str:
        from qwen_assistant.briefing.html_page import as_html

        # No run of the page comes before a download.
        visit.confirm()
        return as_html(briefing_for(board, period))

    with st.container(horizontal=True):
        for period in get_args(BriefingPeriod):
            st.download_button(
                visit.say(f"briefing_{period}"),
                partial(page, period),
                f"briefing-{period}-{last_period(period, visit.project.today)[0]}.html",
                "text/html",
                on_click="ignore",
                icon=":material/download:",
                size="small",
            )
