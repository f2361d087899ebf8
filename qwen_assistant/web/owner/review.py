"""Feedback and unanswered questions, and the verified queries that the owner makes of them."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

import streamlit as st
from markupsafe import Markup

from qwen_assistant.answer.display import markup
from qwen_assistant.errors import NotFound, UsageError
from qwen_assistant.language.calendar import Days, format_days
from qwen_assistant.language.messages import join
from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.questions import MAX_QUESTION_CHARACTERS, checked_question
from qwen_assistant.request_scope import RequestScope
from qwen_assistant.service import training
from qwen_assistant.service.thumbs import may_read_replies
from qwen_assistant.sql.approval.refusals import ApprovalRefused, PeriodUnclear
from qwen_assistant.sql.approval.relative_period import moves
from qwen_assistant.sql.catalog.period_slots import PERIOD_SLOTS
from qwen_assistant.sql.catalog.verified import SLOT, unit_of
from qwen_assistant.store.feedback import QueryApproval, ThumbRating
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.store.unanswered import UnansweredQuestion
from qwen_assistant.web import widgets
from qwen_assistant.web.visit import VisitorSession

T = TypeVar("T")
# Takes the question, the SQL, and whether to keep it for fixed days.
Approve = Callable[[str, str, bool], QueryApproval]

_PAGE = 10
_TRIAL_ROWS = 20
_QUOTE = Markup('<div class="qa qa-quote"><b>{}</b><p>{}</p></div>')


def show(visit: VisitorSession) -> None:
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
    visit: VisitorSession,
    name: str,
    find: Callable[..., tuple[list[T], int]],
    show_one: Callable[[VisitorSession, T], None],
) -> None:
    items, total = find(limit=_PAGE, offset=0)
    if not total:
        widgets.note(visit.say(f"no_{name}"))
    if total > _PAGE:
        page = st.pagination(math.ceil(total / _PAGE), key=f"page_of_{name}")
        items, _ = find(limit=_PAGE, offset=(page - 1) * _PAGE)
    for item in items:
        show_one(visit, item)


def _show_thumb(visit: VisitorSession, thumb: ThumbRating) -> None:
    def approve(question: str, sql: str, keeps_days: bool) -> QueryApproval:
        # What a user marked as wrong takes a second look, though it may be right after all.
        if not thumb.is_up and sql == thumb.sql and st.session_state.get("overruling") != thumb.id:
            st.session_state.overruling = thumb.id
            raise UsageError(visit.say("marked_wrong"))
        correction = training.FeedbackCorrection(question, sql, keeps_days)
        return training.approve(visit.service, visit.caller, [thumb.id], correction, RequestScope())[thumb.id]

    icon = f":material/thumb_{'up' if thumb.is_up else 'down'}:"
    with st.expander(widgets.label(thumb.question), key=f"review_{thumb.id}", icon=icon):
        widgets.note(visit.say("asked_by", day=thumb.day, user=thumb.owner.user_id, role=thumb.owner.role))
        if not thumb.is_up:
            widgets.note(visit.say("thumb_down"), "notice")
        if (thumb.reply or thumb.comment) and _may_read(visit, thumb.owner):
            _show_quote(visit.say("their_reply"), thumb.reply)
            _show_quote(visit.say("their_comment"), thumb.comment)
        dismiss = partial(visit.service.store.feedback.dismiss, thumb.id)
        _show_form(visit, f"thumb_form_{thumb.id}", thumb.question, thumb.sql or "", approve, dismiss)


def _show_miss(visit: VisitorSession, miss: UnansweredQuestion) -> None:
    with st.expander(widgets.label(miss.question) + f" × {miss.times}" * (miss.times > 1), key=f"miss_{miss.id}"):
        widgets.note(visit.say("asked_by", day=miss.day, user=miss.owner.user_id, role=miss.owner.role))
        if _may_read(visit, miss.owner):
            widgets.note(miss.reply, "notice")
        approve = partial(training.answer_with, visit.service, visit.caller, miss)
        dismiss = partial(visit.service.store.unanswered.dismiss, miss)
        _show_form(visit, f"miss_form_{miss.id}", miss.question, "", approve, dismiss)


def _may_read(visit: VisitorSession, asker: UserInRole) -> bool:
    """Says so where the visitor may not."""
    if not (may := may_read_replies(visit.service, visit.caller, asker.role)):
        widgets.note(visit.say("reply_hidden"))
    return may


def _show_quote(title: str, text: str | None) -> None:
    if text:
        st.html(_QUOTE.format(title, text))


def _show_form(
    visit: VisitorSession, key: str, question: str, sql: str, approve: Approve, dismiss: Callable[[], None]
) -> None:
    with st.form(key, border=False, enter_to_submit=False):
        question = st.text_input(visit.say("question"), question, MAX_QUESTION_CHARACTERS, help=visit.say("slots_help"))
        sql = st.text_area("SQL", sql, height="content", key=f"sql_{key}").strip()
        with st.container(horizontal=True):
            is_approved = st.form_submit_button(visit.say("approve"), type="primary")
            is_tried = st.form_submit_button(visit.say("try_sql"))
            is_dismissed = st.form_submit_button(visit.say("dismiss"), type="tertiary")
        # Within the form, so that what has been edited since is what is kept.
        choice = st.container()
        keeps_days = bool(st.session_state.get(f"keep_{key}"))
    is_approved |= keeps_days
    with _reporting(visit, visit.say("not_approved" if is_approved else "failed")):
        if (is_approved or is_tried) and not sql:
            raise UsageError(visit.say("needs_sql"))
        if is_tried:
            asked, result = training.trial(visit.service, visit.caller, _checked(question), sql, _TRIAL_ROWS)
            widgets.table(result.columns, result.rows, visit.language)
            widgets.note(visit.say("trial_rows", question=asked, count=_TRIAL_ROWS))
        elif is_approved:
            try:
                approval = approve(_checked(question), sql, keeps_days)
            except PeriodUnclear as unclear:
                with choice:
                    _ask_about_period(visit, unclear, f"keep_{key}")
            else:
                widgets.rerun_with(f"{visit.say('approved')} {_scope_of(visit, approval)}".strip())
        elif is_dismissed:
            dismiss()
            widgets.rerun_with(visit.say("dismissed"))


def _checked(question: str) -> str:
    try:
        return checked_question(question)
    except UsageError:
        raise ApprovalRefused("no_question") from None


@contextmanager
def _reporting(visit: VisitorSession, title: str) -> Iterator[None]:
    with widgets.reporting(title):
        try:
            yield
        except ApprovalRefused as error:
            widgets.problem(title, error.cause(visit.language))
        except NotFound:
            widgets.problem(title, ApprovalRefused("no_feedback").cause(visit.language))


def _ask_about_period(visit: VisitorSession, unclear: PeriodUnclear, key: str) -> None:
    choices = visit.say("keep_or_edit" if unclear.fixed_days else "edit_only")
    widgets.problem(visit.say("period_unclear"), f"{unclear.cause(visit.language)} {choices}")
    widgets.note(visit.say("how_to_slot"))
    if unclear.fixed_days:
        st.form_submit_button(visit.say("keep_days", days=_written(visit, unclear.fixed_days)), key=key)


def _show_approved(visit: VisitorSession, thumb: ThumbRating) -> None:
    assert thumb.approval
    with st.container(border=True):
        widgets.note(thumb.approval.wording, "reading")
        if scope := _scope_of(visit, thumb.approval):
            widgets.note(scope)
        st.html(markup.folded("SQL", thumb.approval.sql))
        if st.button(visit.say("withdraw"), key=f"withdraw_{thumb.id}"):
            training.withdraw(visit.service, visit.caller, [thumb.id])
            widgets.rerun_with(visit.say("withdrawn"))


def _scope_of(visit: VisitorSession, approval: QueryApproval) -> str:
    """Which periods it holds for. Nothing, if its question names none."""
    wording, today = approval.wording, visit.project.today
    if slot := next((slot for slot in SLOT.finditer(wording) if slot[1] == "period"), None):
        is_for_the_past = any(f"${name}" in approval.sql for name in PERIOD_SLOTS - {"start", "end"})
        return visit.say(f"holds_for_{unit_of(slot) or ('any_past' if is_for_the_past else 'any')}")
    if not (periods := find_periods(wording, today)):
        return ""
    if moves(wording, today):
        return visit.say("holds_for_words", words=join((period.text for period in periods), visit.language))
    return visit.say("holds_for_days", days=_written(visit, [(period.start, period.end) for period in periods]))


def _written(visit: VisitorSession, spans: Sequence[Days]) -> str:
    return join((format_days(*days, visit.language) for days in spans), visit.language)
