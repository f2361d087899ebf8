"""The visitor's past conversations, in the sidebar."""

import streamlit as st

from qwen_assistant.web import widgets
from qwen_assistant.web.chat.conversation import Conversation, current
from qwen_assistant.web.visit import Visit

# In the address, so that reloading the page keeps the conversation.
PARAMETER = "conversation"


def show(visit: Visit) -> None:
    open_id = current(visit).id
    if st.query_params.get(PARAMETER) != open_id:
        st.query_params.from_dict({PARAMETER: open_id} if open_id else {})
    st.button(
        visit.say("new_conversation"),
        "go_new",
        icon=":material/add:",
        width="stretch",
        on_click=_open,
        args=(visit, ""),
    )
    past = visit.service.store.conversations.of(visit.owner)
    for each in past:
        _show_row(visit, each.id, each.title, each.id == open_id)
    if past:
        kept = visit.project.settings.conversation
        widgets.note(visit.say("kept", count=kept.max_per_user, turns=kept.max_length))


def _show_row(visit: Visit, conversation_id: str, title: str, is_open: bool) -> None:
    choice = (visit, conversation_id)
    with st.container(horizontal=True, wrap=False, gap=None, key=f"{'open' if is_open else 'past'}_{conversation_id}"):
        st.button(
            widgets.label(title, 60),
            f"go_{conversation_id}",
            on_click=_open,
            args=choice,
            type="tertiary",
            width="stretch",
            wrap=False,
        )
        is_doomed = st.button(
            "", f"delete_{conversation_id}", visit.say("delete"), type="tertiary", icon=":material/delete:"
        )
    if is_doomed:
        st.button(
            visit.say("really_delete"),
            f"really_{conversation_id}",
            on_click=_delete,
            args=choice,
            width="stretch",
            type="primary",
        )


def _open(visit: Visit, conversation_id: str) -> None:
    """A reply that is under way goes on, into the conversation that it was asked in."""
    if conversation_id != current(visit).id:
        visit.state["conversation"] = Conversation.stored(visit, conversation_id)


def _delete(visit: Visit, conversation_id: str) -> None:
    conversation = current(visit)
    if conversation_id == conversation.id:
        if conversation.asking:
            conversation.asking.stop()
        visit.state["conversation"] = Conversation()
    visit.service.store.conversations.delete(conversation_id, visit.owner)
