"""The turns so far, the reply under way, and the box to ask in."""

from concurrent.futures import wait
from contextlib import suppress
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from qwen_assistant.agent.readers import suggested_questions
from qwen_assistant.answer import PreparedToolCall
from qwen_assistant.answer.display import markup
from qwen_assistant.errors import StoreError
from qwen_assistant.language.messages import say
from qwen_assistant.language.questions import MAX_QUESTION_CHARACTERS
from qwen_assistant.project.settings import RoutingMode
from qwen_assistant.service.service import QuestionRequest
from qwen_assistant.web import widgets
from qwen_assistant.web.chat import behind, folded, history, turns
from qwen_assistant.web.chat.conversation import ChatPageConversation, ChatPageTurn, RunningQuestion, current
from qwen_assistant.web.visit import VisitorSession

_SUGGESTIONS = 6
_OPEN_TURNS = 2
_REFRESH_SECONDS = 0.05
_OWN_STEPS = (
    "pick_tools",
    "sql_tool",
    "forecast_tool",
    "analysis_tool",
    "weather_tool",
    "rag_tool",
    "chat_tool",
    "write_reply",
)


def show(visit: VisitorSession) -> None:
    if "conversation" not in visit.state:
        with history.reporting(visit, "history_unreadable"):
            visit.state["conversation"] = ChatPageConversation.resumed(
                visit, st.query_params.get(history.PARAMETER, "")
            )
        visit.state.setdefault("conversation", ChatPageConversation())
    conversation = current(visit)
    asking = conversation.next_asking(visit)
    with st.bottom:
        queue = st.empty()
        _show_waiting(visit, conversation, queue)
        _show_box(visit)
    listing = st.sidebar.container(key="conversations")
    folded.unfold_clicked(conversation.turns)
    behind.open_clicked(visit, conversation.turns)
    with st.container(key="turns"):
        if not (conversation.turns or asking):
            _show_welcome(visit)
        if conversation.has_earlier:
            st.button(visit.say("history_earlier"), "earlier", on_click=_show_earlier, args=(visit,), width="stretch")
        _show_turns(visit, conversation, asking, queue)
    with listing:
        history.show(visit)


def _show_turns(
    visit: VisitorSession, conversation: ChatPageConversation, asking: RunningQuestion | None, queue: DeltaGenerator
) -> None:
    past, ask = conversation.shown, partial(_ask, visit)
    for position, turn in enumerate(past, 1):
        later = len(past) + bool(asking) - position
        if later >= _OPEN_TURNS and not turn.is_unfolded:
            folded.show(visit, turn)
            continue
        with turns.frame(turn, is_last=not (later or conversation.is_looking_back)) as place:
            _show_turn(visit, turn, place, ask=None if later else ask)
    while asking:
        with turns.frame(asking.turn, is_last=True) as place:
            _follow(visit, asking, place)
            conversation.finish(asking)
            _show_turn(visit, asking.turn, place, ask=None if conversation.waiting else ask)
        asking = conversation.next_asking(visit)
        _show_waiting(visit, conversation, queue)


def _show_waiting(visit: VisitorSession, conversation: ChatPageConversation, queue: DeltaGenerator) -> None:
    """Above the box, which is in view however long the reply under way has grown."""
    notes = [markup.note(visit.say("waiting", question=each.question), "waiting") for each in conversation.waiting]
    if notes:
        queue.html(f'<div class="qa-queue">{"".join(notes)}</div>')
    else:
        queue.empty()


def _show_turn(visit: VisitorSession, turn: ChatPageTurn, place: DeltaGenerator, ask: turns.Ask | None) -> None:
    # Only the thumbs need the store, and they come last. The sidebar says what is wrong with it.
    with suppress(StoreError):
        turns.show(visit, turn, place, ask)


def _show_earlier(visit: VisitorSession) -> None:
    with history.reporting(visit, "history_unreadable"):
        current(visit).show_earlier(visit)


def _ask(visit: VisitorSession, question: str, is_careful: bool = False, call: PreparedToolCall | None = None) -> None:
    question_request = QuestionRequest(
        visit.owner, question, _mode(visit), is_careful=is_careful, by_admin=visit.caller.is_admin, call=call
    )
    current(visit).waiting.append(question_request)


def _mode(visit: VisitorSession) -> RoutingMode:
    mode: RoutingMode = visit.state.setdefault("mode", visit.project.settings.routing_mode)
    return mode


def _show_box(visit: VisitorSession) -> None:
    automatic = "llm_only" if visit.project.settings.routing_mode == "llm_only" else "hybrid"
    modes = {automatic: "mode_auto", "database_direct": "mode_data", "chat_direct": "mode_chat"}
    key = f"mode_{visit.language}"
    st.session_state[key] = _mode(visit)
    st.segmented_control(
        visit.say("mode"),
        modes,
        format_func=lambda mode: visit.say(modes[mode]),
        key=key,
        required=True,
        on_change=lambda: visit.state.update(mode=st.session_state[key]),
        label_visibility="collapsed",
        size="small",
    )

    def submit() -> None:
        if question := st.session_state.question.strip():
            _ask(visit, question)

    st.chat_input(visit.say("placeholder"), key="question", max_chars=MAX_QUESTION_CHARACTERS, on_submit=submit)


def _show_welcome(visit: VisitorSession) -> None:
    project = visit.project
    widgets.heading(visit.title, visit.say("promise") + visit.say("invented") * project.is_sample)
    tables = project.reachable_tables
    with st.container(horizontal=True, key="suggestions"):
        for question in suggested_questions(tables, visit.language, _SUGGESTIONS) if tables else ():
            st.button(widgets.label(question), on_click=_ask, args=(visit, question))


def _follow(visit: VisitorSession, asking: RunningQuestion, place: DeltaGenerator) -> None:
    """Shows the step and the text so far, until the reply is whole."""
    with place.container():
        progress, tables, shown, tables_shown = st.empty(), st.container(), "", 0
        icon = ":material/stop_circle:"
        st.button(visit.say("stop"), f"stop_{asking.turn.key}", on_click=asking.stop, type="tertiary", icon=icon)
    while not wait([asking.finished], _REFRESH_SECONDS).done:
        # Reading the session's state is where Streamlit may end this run for a click. The next run takes over.
        st.session_state.get("language")
        page = markup.reply(asking.text) * bool(asking.text) + markup.note(_step(visit, asking), "step")
        if page != shown:
            progress.html(shown := page)
        for entry in asking.tables[tables_shown:]:
            tables_shown += 1
            tables.html(turns.table_html(entry, asking.turn))


def _step(visit: VisitorSession, asking: RunningQuestion) -> str:
    step = say(f"step_{asking.step if asking.step in _OWN_STEPS else 'other_tool'}", visit.language, tool=asking.step)
    return step + visit.say("model_starting") * any(
        backend.is_starting for backend in visit.project.models_by_job.backends
    )
