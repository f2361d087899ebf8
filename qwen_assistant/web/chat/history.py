"""The visitor's past conversations, in the sidebar: to search, open, rename and delete."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from qwen_assistant.errors import StoreError, UsageError
from qwen_assistant.store.conversations import MAX_TITLE_CHARACTERS, Conversation
from qwen_assistant.store.search import MAX_SEARCH_CHARACTERS
from qwen_assistant.web import widgets
from qwen_assistant.web.chat.conversation import ChatPageConversation, current
from qwen_assistant.web.visit import VisitorSession

# In the address, so that reloading the page keeps the conversation.
PARAMETER = "conversation"
_PAGE = 20


def show(visit: VisitorSession) -> None:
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
    search, listed = st.session_state.get("history_search") or "", visit.state.get("listed", _PAGE)
    past = None
    with reporting(visit, "history_unreadable"):
        past = visit.service.store.conversations.of(visit.owner, listed + 1, search)
    with st.container():
        if problem := visit.state.pop("history_problem", None):
            widgets.problem(*problem)
    if past or search:
        _show_search(visit)
    for each in (past or [])[:listed]:
        _show_row(visit, each, each.id == open_id)
    if past and len(past) > listed:
        st.button(
            visit.say("history_more"), "history_more", on_click=_list, args=(visit, listed + _PAGE), width="stretch"
        )
    if past:
        days = visit.project.settings.conversation.expiry_days
        widgets.note(visit.say("history_expires", days=f"{days:g}") if days else visit.say("history_stays"))
    elif search and past is not None:
        widgets.note(visit.say("history_no_match"))


@contextmanager
def reporting(visit: VisitorSession, title: str) -> Iterator[None]:
    """A failure of the store is shown above the list, and the visitor can go on asking."""
    try:
        yield
    except StoreError as error:
        visit.state["history_problem"] = (visit.say(title), visit.cause_of(error))


def _show_search(visit: VisitorSession) -> None:
    st.text_input(
        visit.say("history_search"),
        key="history_search",
        max_chars=MAX_SEARCH_CHARACTERS,
        placeholder=visit.say("history_search"),
        icon=":material/search:",
        label_visibility="collapsed",
        on_change=_list,
        args=(visit, _PAGE),
    )


def _show_row(visit: VisitorSession, listed: Conversation, is_open: bool) -> None:
    if visit.state.get("renaming") == listed.id:
        _show_renaming(visit, listed)
        return
    choice = (visit, listed.id)
    with st.container(horizontal=True, wrap=False, gap=None, key=f"{'open' if is_open else 'past'}_{listed.id}"):
        st.button(
            widgets.label(listed.title, 60),
            f"go_{listed.id}",
            on_click=_open,
            args=choice,
            type="tertiary",
            width="stretch",
            wrap=False,
        )
        rename, delete = visit.say("history_rename"), visit.say("delete")
        st.button("", f"rename_{listed.id}", rename, _edit, choice, type="tertiary", icon=":material/edit:")
        is_doomed = st.button("", f"delete_{listed.id}", delete, type="tertiary", icon=":material/delete:")
    if listed.excerpt:
        widgets.note(listed.excerpt)
    if is_doomed:
        st.button(
            visit.say("really_delete"),
            f"really_{listed.id}",
            on_click=_delete,
            args=choice,
            width="stretch",
            type="primary",
        )


def _show_renaming(visit: VisitorSession, listed: Conversation) -> None:
    with st.form(f"renaming_{listed.id}", border=False):
        st.text_input(
            visit.say("history_title"),
            listed.title,
            MAX_TITLE_CHARACTERS,
            f"title_{listed.id}",
            label_visibility="collapsed",
        )
        with st.container(horizontal=True):
            st.form_submit_button(visit.say("history_save"), type="primary", on_click=_rename, args=(visit, listed.id))
            st.form_submit_button(visit.say("history_cancel"), on_click=_edit, args=(visit, None))


def _list(visit: VisitorSession, count: int) -> None:
    visit.state["listed"] = count


def _edit(visit: VisitorSession, conversation_id: str | None) -> None:
    visit.state["renaming"] = conversation_id


def _open(visit: VisitorSession, conversation_id: str) -> None:
    """A reply that is under way goes on, into the conversation that it was asked in."""
    if conversation_id != current(visit).id:
        with reporting(visit, "history_unreadable"):
            visit.state["conversation"] = ChatPageConversation.stored(visit, conversation_id)


def _rename(visit: VisitorSession, conversation_id: str) -> None:
    title = st.session_state[f"title_{conversation_id}"]
    try:
        with reporting(visit, "history_unchanged"):
            visit.service.store.conversations.rename(conversation_id, visit.owner, title)
            _edit(visit, None)
    except UsageError:
        visit.state["history_problem"] = (visit.say("history_unchanged"), visit.say("history_no_title"))


def _delete(visit: VisitorSession, conversation_id: str) -> None:
    conversation = current(visit)
    if conversation_id == conversation.id and conversation.asking:
        conversation.asking.stop()
    with reporting(visit, "history_unchanged"):
        visit.service.store.conversations.delete(conversation_id, visit.owner)
        visit.project.storage.unkept.forget(conversation_id, visit.owner)
        if conversation_id == conversation.id:
            visit.state["conversation"] = ChatPageConversation()
