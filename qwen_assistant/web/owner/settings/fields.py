"""What the tabs of the Settings page share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from qwen_assistant.diagnosis import DiagnosticOutcome
from qwen_assistant.project.service_choices import ServiceChoice
from qwen_assistant.project.service_saving import remove_key, save_choice
from qwen_assistant.project.service_variables import ApiKeyVariables
from qwen_assistant.web import widgets
from qwen_assistant.web.visit import VisitorSession


def field_key(name: str) -> str:
    """A widget key that changes with each save, which resets the field and takes a typed API key off the page."""
    return f"{name}_{st.session_state.get('settings_saved', 0)}"


def list_key(visit: VisitorSession, name: str) -> str:
    """A select box's widget key. It holds the language, or the box would keep its choice in the earlier one."""
    return field_key(f"{name}_{visit.language}")


def key_field(visit: VisitorSession, slot: ApiKeyVariables, title: str) -> str:
    """A password field for an API key; returns what was typed. A saved key never reaches the browser."""
    variables = visit.project.service_variables
    is_saved = slot.variable in variables.saved()
    is_given = slot.variable in variables.configuration().variables
    hint = visit.say("key_saved" if is_saved else "key_given" if is_given else "key_none")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(
            title, type="password", key=field_key(slot.variable), placeholder=hint, autocomplete="off"
        )
        is_removed = is_saved and st.button(visit.say("remove_key"), f"remove_{slot.variable}")
    note_override(visit, "key", slot.variable)
    if is_removed:
        finish(visit.say("key_removed_and_off" if remove_key(variables, slot) else "key_removed"))
    return typed


def note_override(visit: VisitorSession, field: str, *names: str, value: str = "") -> None:
    if overrider := next(filter(None, map(visit.project.service_variables.overrider, names)), None):
        by = visit.say(f"overridden_by_{overrider}")
        widgets.note(visit.say(f"overridden_{field}", by=by, value=value), "notice")


@contextmanager
def buttons(visit: VisitorSession, name: str, can_test: bool) -> Iterator[tuple[bool, bool]]:
    """Whether Test was pressed, and whether Save was. What comes of either stands above them, where it is in view."""
    above = st.container()
    with st.container(horizontal=True):
        is_tested = st.button(visit.say("test_setting"), f"test_{name}", disabled=not can_test)
        is_saved = st.button(visit.say("save_setting"), f"save_{name}", type="primary")
    with above, widgets.reporting(visit.say("not_saved")):
        yield is_tested, is_saved


def show_test(visit: VisitorSession, test: Callable[[], DiagnosticOutcome], waiting: str) -> None:
    with widgets.reporting(visit.say("test_failed")):
        with st.spinner(waiting, show_time=True):
            outcome = test()
        words = outcome.in_plain_words(visit.language)
        if outcome.state == "failed":
            widgets.problem(visit.say("test_failed"), words)
        elif outcome.state == "limited":
            widgets.note(words, "notice")
        else:
            widgets.success(visit.say("test_passed", outcome=words))


def save(visit: VisitorSession, choice: ServiceChoice) -> str:
    """Gives what to tell the owner."""
    # What is saved on a sample is kept in the owner's own project, which this makes.
    visit.site.for_uploads()
    is_in_use = save_choice(visit.project.service_variables, choice)
    return visit.say("setting_saved" if is_in_use else "saved_but_overridden")


def finish(message: str) -> None:
    st.session_state.settings_saved = st.session_state.get("settings_saved", 0) + 1
    widgets.rerun_with(message)
