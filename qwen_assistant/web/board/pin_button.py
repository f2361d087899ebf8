"""Under an answer: pins it, or says why its period cannot move and offers to keep its days."""

from itertools import takewhile

import streamlit as st

from qwen_assistant.boards.board import PinBoard
from qwen_assistant.boards.pinning import pinnable
from qwen_assistant.errors import AssistantError
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import join
from qwen_assistant.sql.approval.refusals import ApprovalRefused, PeriodUnclear
from qwen_assistant.web import widgets
from qwen_assistant.web.chat.conversation import ChatPageTurn, current
from qwen_assistant.web.visit import VisitorSession


def board_of(visit: VisitorSession) -> PinBoard:
    return PinBoard(visit.project, visit.owner.user_id, visit.caller.is_admin, visit.language)


def cause_of(error: AssistantError, visit: VisitorSession) -> str:
    """A refusal quotes only the SQL that the visitor has just been shown."""
    return error.cause(visit.language) if isinstance(error, ApprovalRefused) else visit.cause_of(error)


def show(visit: VisitorSession, turn: ChatPageTurn) -> None:
    if not pinnable(turn.answer):
        return
    key = turn.key
    # For each answer whose button has just been pressed: None if it was pinned, or else why not.
    outcomes: dict[str, AssistantError | None] = visit.state.setdefault("pinning", {})

    def pin(keeps_days: bool) -> None:
        # Each result keeps the chart that it has been switched to.
        entries = enumerate(turn.answer["evidence"])
        evidence = [entry | {"chart": turn.charts.get(f"{key}_{n}") or entry.get("chart")} for n, entry in entries]
        before = takewhile(lambda own: own is not turn, current(visit).turns)
        earlier = [(own.answer, own.day) for own in before if own.answer]
        try:
            board_of(visit).pin(turn.answer | {"evidence": evidence}, turn.day, keeps_days, earlier)
            outcomes[key] = None
        except AssistantError as error:
            outcomes[key] = error

    with st.container(gap="xsmall"):
        label, icon = visit.say("pin"), ":material/push_pin:"
        st.button(label, f"pin_{key}", on_click=pin, args=(False,), type="tertiary", icon=icon)
        if key not in outcomes:
            return
        if (error := outcomes.pop(key)) is None:
            widgets.success(visit.say("pinned"))
            return
        widgets.problem(visit.say("not_pinned"), cause_of(error, visit))
        if isinstance(error, PeriodUnclear) and error.fixed_days:
            days = join((format_days(*own, visit.language) for own in error.fixed_days), visit.language)
            st.button(
                widgets.label(visit.say("pin_for_days", days=days)), f"pin_days_{key}", on_click=pin, args=(True,)
            )
