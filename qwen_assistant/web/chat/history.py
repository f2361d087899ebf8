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
        st.query_params.update({PARAMETER: open_id}) if open_id else st.query_params.pop(PARAMETER)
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
        with st.container(
            horizontal=True, wrap=False, gap=None, key=f"{'open' if each.id == open_id else 'past'}_{each.id}"
        ):
            st.button(
                widgets.label(each.title, 60),
                f"go_{each.id}",
                width="stretch",
                wrap=False,
                on_click=_open,
                type="tertiary",
                args=(visit, each.id),
            )
            st.button(
                "",
                f"delete_{each.id}",
                visit.say("delete"),
                icon=":material/delete:",
                on_click=_delete,
                type="tertiary",
                args=(visit, each.id),
            )
    if past:
        kept = visit.project.settings.conversation
        widgets.note(visit.say("kept", count=kept.max_per_user, turns=kept.max_length))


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
