"""A pin's buttons: its place, its title, its threshold, who else sees it, and its removal."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from qwen_assistant.answer.display.sheets import heading
from qwen_assistant.boards.board import PinBoard, PinResult
from qwen_assistant.boards.thresholds import read_limit, watched_table
from qwen_assistant.errors import AssistantError
from qwen_assistant.store.pins import MAX_PIN_TITLE, BoardPin, PinThreshold
from qwen_assistant.web import widgets
from qwen_assistant.web.board.pin_button import cause_of
from qwen_assistant.web.visit import VisitorSession

_DIRECTIONS = ("below", "above")


def change(visit: VisitorSession, *steps: Callable[[], object]) -> Callable[[], None]:
    """A button's callback. A step that fails is reported on the page, and the others are still made."""

    def make() -> None:
        visit.state["board_edited"] = True
        for step in steps:
            try:
                step()
            except AssistantError as error:
                visit.state["board_problem"] = cause_of(error, visit)

    return make


def show(visit: VisitorSession, board: PinBoard, pin: BoardPin, result: PinResult, editable: list[BoardPin]) -> None:
    for name, by, end in (("up", -1, editable[0]), ("down", 1, editable[-1])):
        st.button(
            visit.say(f"pin_{name}"),
            f"move_pin_{name}_{pin.id}",
            on_click=change(visit, partial(board.move, pin, by)),
            type="tertiary",
            icon=f":material/arrow_{name}ward:",
            disabled=pin == end,
        )
    with st.popover(visit.say("pin_edit"), type="tertiary"):
        with st.form(f"edit_{pin.id}", border=False):
            title = f"title_{pin.id}"
            st.text_input(visit.say("pin_title"), pin.title, MAX_PIN_TITLE, title, autocomplete="off")
            steps = [lambda: board.rename(pin, st.session_state[title])]
            if visit.caller.is_admin:
                steps += [*_ask_threshold(visit, board, pin, result), *_ask_roles(visit, board, pin)]
            st.form_submit_button(visit.say("pin_save"), on_click=change(visit, *steps), type="primary")
        remove = change(visit, partial(board.remove, pin))
        st.button(visit.say("pin_remove"), f"unpin_{pin.id}", on_click=remove, icon=":material/delete:")


def _ask_threshold(
    visit: VisitorSession, board: PinBoard, pin: BoardPin, result: PinResult
) -> list[Callable[[], None]]:
    table, now = watched_table(result.answers), pin.threshold
    names = {n: heading(own, visit.language) for n, own in enumerate(table.fields if table else ()) if own.is_measure}
    if not names:
        return []
    column, direction, limit = (f"{name}_{pin.id}" for name in ("column", "direction", "limit"))
    chosen = list(names).index(now.column) if now and now.column in names else 0
    st.selectbox(visit.say("threshold_column"), names, chosen, names.__getitem__, column)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        words = {own: visit.say(f"threshold_{own}") for own in _DIRECTIONS}
        st.segmented_control(
            visit.say("threshold_direction"),
            words,
            default=now.direction if now else _DIRECTIONS[0],
            format_func=words.__getitem__,
            key=direction,
            required=True,
        )
        st.text_input(visit.say("threshold_limit"), f"{now.limit:f}" if now else "", 40, limit, autocomplete="off")
    has_recipients = any(recipient.alerts for recipient in visit.project.settings.briefings.values())
    widgets.note(visit.say("threshold_help" if has_recipients else "threshold_help_unsent"))

    def save() -> None:
        state = st.session_state
        wanted = (
            PinThreshold(state[column], state[direction], read_limit(state[limit])) if state[limit].strip() else None
        )
        if wanted != now:
            board.set_threshold(pin, wanted)

    return [save]


def _ask_roles(visit: VisitorSession, board: PinBoard, pin: BoardPin) -> list[Callable[[], None]]:
    others, key = [role for role in visit.project.settings.roles if role != visit.owner.role], f"roles_{pin.id}"
    if not others:
        return []
    shared = [role for role in others if role in pin.shared_with]
    st.multiselect(visit.say("pin_roles"), others, shared, key=key, placeholder=visit.say("pin_no_roles"))
    widgets.note(visit.say("pin_roles_help"))
    return [lambda: board.share(pin, list(map(visit.service.view, st.session_state[key])))]
