"""Pieces of a page. Streamlit reads most strings as Markdown, so users' text goes through these and stays text."""

import re
import string
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import streamlit as st
from markupsafe import Markup

from qwen_assistant.answer import ResultColumn, Row
from qwen_assistant.answer.display import markup
from qwen_assistant.answer.display.sheets import DisplayTable
from qwen_assistant.errors import AssistantError, one_line
from qwen_assistant.language.words import Language

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
# Streamlit makes links, emoji and arrows even of escaped text, unless a word joiner stands in the way.
_JOINTS = re.compile(r"(?<=:)(?=\S)|(?<=www)(?=\.)|(?<=@)|(?<=[-<>~])(?=[->=])", re.IGNORECASE)


def label(text: str, limit: int = 120) -> str:
    """Escapes text for the label of a button or an expander."""
    return _PUNCTUATION.sub(r"\\\g<0>", _JOINTS.sub("\u2060", one_line(text, limit=limit)))


def heading(title: str, line: str = "") -> None:
    st.html(Markup('<div class="qa qa-heading"><h1>{}</h1><p>{}</p></div>').format(title, line))


def note(text: str, kind: str = "note") -> None:
    st.html(markup.note(text, kind))


def bullets(lines: Sequence[str]) -> None:
    items = Markup().join(map(Markup("<li>{}</li>").format, lines))
    st.html(Markup('<div class="qa qa-bullets"><ul>{}</ul></div>').format(items))


def problem(title: str, cause: str) -> None:
    st.html(Markup('<div class="qa qa-problem" role="alert"><b>{}</b><p>{}</p></div>').format(title, cause))


def success(text: str) -> None:
    st.html(Markup('<div class="qa qa-success" role="status"><p>{}</p></div>').format(text))


def table(columns: Sequence[str], rows: Sequence[Row], language: Language) -> None:
    st.html(markup.table(DisplayTable(list(map(ResultColumn, columns)), list(rows), len(rows)), language))


@contextmanager
def reporting(title: str) -> Iterator[None]:
    """Shows an error from the block with its cause, and lets the rest of the page go on."""
    try:
        yield
    except AssistantError as error:
        problem(title, error.in_plain_words(st.session_state.get("language", "en")))


def rerun_with(message: str) -> None:
    """Draws the page afresh after a change, and then says what was done."""
    st.session_state.done = message
    st.rerun()


def show_what_was_done() -> None:
    with st.container():
        if message := st.session_state.pop("done", None):
            success(message)
