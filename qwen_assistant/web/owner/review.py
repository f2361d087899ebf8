"""Feedback and unanswered questions, and the verified queries that the owner makes of them."""

import math
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import streamlit as st

from qwen_assistant.answer.display import markup
from qwen_assistant.errors import UsageError
from qwen_assistant.language.questions import MAX_QUESTION_CHARACTERS, checked_question
from qwen_assistant.service import training
from qwen_assistant.store.feedback import Thumb
from qwen_assistant.store.unanswered import Miss
from qwen_assistant.web import widgets
from qwen_assistant.web.visit import Visit
from qwen_assistant.work import Work

T = TypeVar("T")

_PAGE = 10
_TRIAL_ROWS = 20


def show(visit: Visit) -> None:
    widgets.heading(visit.say("page_review"), visit.say("review_help"))
    widgets.show_what_was_done()
    store, names = visit.service.store, ("feedback", "unanswered", "approved")
    feedback, unanswered, approved = st.tabs([visit.say(f"tab_{name}") for name in names])
    with feedback:
        _show_list(visit, "feedback", partial(store.feedback.find, is_approved=False), _show_thumb)
    with unanswered:
        _show_list(visit, "unanswered", store.unanswered.find, _show_miss)
    with approved:
        _show_list(visit, "approved", partial(store.feedback.find, is_approved=True), _show_approved)


def _show_list(
    visit: Visit, name: str, find: Callable[..., tuple[list[T], int]], show_one: Callable[[Visit, T], None]
) -> None:
    items, total = find(limit=_PAGE, offset=0)
    if not total:
        widgets.note(visit.say(f"no_{name}"))
    if total > _PAGE:
        page = st.pagination(math.ceil(total / _PAGE), key=f"page_of_{name}")
        items, _ = find(limit=_PAGE, offset=(page - 1) * _PAGE)
    for item in items:
        show_one(visit, item)


def _show_thumb(visit: Visit, thumb: Thumb) -> None:
    def approve(question: str, sql: str) -> None:
        # What a user marked as wrong takes a second look, though it may be right after all.
        if not thumb.is_up and sql == thumb.sql and st.session_state.get("overruling") != thumb.id:
            st.session_state.overruling = thumb.id
            raise UsageError(visit.say("marked_wrong"))
        training.approve(visit.service, visit.caller, [thumb.id], training.Correction(question, sql), Work())

    icon = f":material/thumb_{'up' if thumb.is_up else 'down'}:"
    with st.expander(widgets.label(thumb.question), key=f"review_{thumb.id}", icon=icon):
        widgets.note(visit.say("asked_by", day=thumb.day, user=thumb.owner.user_id, role=thumb.owner.role))
        if not thumb.is_up:
            widgets.note(visit.say("thumb_down"), "notice")
        dismiss = partial(visit.service.store.feedback.dismiss, thumb.id)
        _show_form(visit, f"thumb_form_{thumb.id}", thumb.question, thumb.sql or "", approve, dismiss)


def _show_miss(visit: Visit, miss: Miss) -> None:
    with st.expander(widgets.label(miss.question) + f" × {miss.times}" * (miss.times > 1), key=f"miss_{miss.id}"):
        widgets.note(visit.say("asked_by", day=miss.day, user=miss.owner.user_id, role=miss.owner.role))
        widgets.note(miss.reply, "notice")
        approve = partial(training.answer_with, visit.service, visit.caller, miss)
        dismiss = partial(visit.service.store.unanswered.dismiss, miss)
        _show_form(visit, f"miss_form_{miss.id}", miss.question, "", approve, dismiss)


def _show_form(
    visit: Visit, key: str, question: str, sql: str, approve: Callable[[str, str], None], dismiss: Callable[[], None]
) -> None:
    with st.form(key, border=False, enter_to_submit=False):
        question = st.text_input(visit.say("question"), question, MAX_QUESTION_CHARACTERS, help=visit.say("slots_help"))
        sql = st.text_area("SQL", sql, height="content", key=f"sql_{key}").strip()
        with st.container(horizontal=True):
            is_approved = st.form_submit_button(visit.say("approve"), type="primary")
            is_tried = st.form_submit_button(visit.say("try_sql"))
            is_dismissed = st.form_submit_button(visit.say("dismiss"), type="tertiary")
    with widgets.reporting(visit.say("not_approved" if is_approved else "failed")):
        if (is_approved or is_tried) and not sql:
            raise UsageError(visit.say("needs_sql"))
        if is_tried:
            asked, result = training.trial(visit.service, visit.caller, checked_question(question), sql, _TRIAL_ROWS)
            widgets.table(result.columns, result.rows, visit.language)
            widgets.note(visit.say("trial_rows", question=asked, count=_TRIAL_ROWS))
        elif is_approved:
            approve(checked_question(question), sql)
            widgets.rerun_with(visit.say("approved"))
        elif is_dismissed:
            dismiss()
            widgets.rerun_with(visit.say("dismissed"))


def _show_approved(visit: Visit, thumb: Thumb) -> None:
    assert thumb.approval
    with st.container(border=True):
        widgets.note(thumb.approval.wording, "reading")
        st.html(markup.folded("SQL", thumb.approval.sql))
        if st.button(visit.say("withdraw"), key=f"withdraw_{thumb.id}"):
            training.withdraw(visit.service, visit.caller, [thumb.id])
            widgets.rerun_with(visit.say("withdrawn"))
