"""The chat page. Text from users, tables and models goes through st.text, so none of it is read as Markdown."""

import argparse
import sys
from contextlib import closing

import streamlit as st

from qwen_assistant.answer import Answer
from qwen_assistant.assistant import QwenAssistant
from qwen_assistant.errors import AssistantError
from qwen_assistant.language.messages import say
from qwen_assistant.language.questions import MAX_QUESTION_CHARACTERS
from qwen_assistant.language.words import language_of
from qwen_assistant.web.evidence import show_evidence


@st.cache_resource(show_spinner=False, on_release=QwenAssistant.close)
def _shared_assistant(project: str | None, model: str | None, today: str | None, role: str | None) -> QwenAssistant:
    return QwenAssistant.open(project, model=model, today=today, role=role)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for flag in ("--project", "--model", "--today", "--role", "--routing-mode"):
        parser.add_argument(flag)
    return parser.parse_known_args(sys.argv[1:])[0]


_OWN_STEPS = ("pick_tools", "sql_tool", "forecast_tool", "weather_tool", "rag_tool", "chat_tool", "write_reply")


def main() -> None:
    st.set_page_config(page_title="Qwen Assistant", page_icon="💬")
    st.title("Qwen Assistant")
    st.caption("每个数字都可以追溯到依据 · Every figure can be traced to its evidence")
    options = _options()
    turns: list[tuple[str, Answer]] = st.session_state.setdefault("turns", [])
    st.button("新对话 · New conversation", on_click=turns.clear)
    for question, answer in turns:
        st.chat_message("user").text(question)
        with st.chat_message("assistant"):
            st.text(answer.text)
            show_evidence(answer, language_of(question))
    try:
        assistant = _shared_assistant(options.project, options.model, options.today, options.role)
        if asked := st.chat_input("用中文或英文提问 · Ask in Chinese or English", max_chars=MAX_QUESTION_CHARACTERS):
            st.chat_message("user").text(asked)
            with st.chat_message("assistant"):
                conversation_id = turns[-1][1].conversation_id if turns else None
                turns.append((asked, _stream_reply(assistant, asked, conversation_id, options.routing_mode)))
    except AssistantError as error:
        st.error("出错了 · Something went wrong")
        st.text(str(error))


def _stream_reply(assistant: QwenAssistant, question: str, conversation_id: str | None, mode: str | None) -> Answer:
    language, reply, text = language_of(question), st.empty(), ""
    with closing(assistant.stream(question, conversation_id, mode)) as events:
        for event in events:
            if event.type == "step":
                is_added = event.name not in _OWN_STEPS
                reply.text(say(f"step_{'other_tool' if is_added else event.name}", language, tool=event.name))
            elif event.type == "text":
                text += event.text
                reply.text(text)
            elif event.type == "done":
                answer = event.answer
    show_evidence(answer, language)
    return answer
