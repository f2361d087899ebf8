"""Earlier turns, each collapsed to one HTML element, since the browser redraws every element for a new question."""

from collections.abc import Iterable

import streamlit as st
from markupsafe import Markup

from qwen_assistant.answer.display import markup
from qwen_assistant.web.chat.conversation import ChatPageTurn
from qwen_assistant.web.visit import VisitorSession

_BUTTON = Markup('<button class="qa-unfold" data-unfold="{}">{}</button>')
_LISTENER = """export default ({setTriggerValue}) => {
  const unfold = (event) => event.target.dataset?.unfold && setTriggerValue("turn", event.target.dataset.unfold);
  document.addEventListener("click", unfold);
  return () => document.removeEventListener("click", unfold);
};"""


def show(visit: VisitorSession, turn: ChatPageTurn) -> None:
    button = str(_BUTTON.format(turn.key, visit.say("show_evidence"))) if turn.has_evidence else ""
    st.html(f'<div class="qa-earlier">{markup.question(turn.question)}{turn.reply_html}{button}</div>')


def unfold_clicked(turns: Iterable[ChatPageTurn]) -> None:
    """One listener serves the buttons of them all."""
    clicked = st.components.v2.component("unfold", js=_LISTENER)(key="unfold", on_turn_change=lambda: None).turn
    for turn in turns:
        turn.is_unfolded |= turn.key == clicked
