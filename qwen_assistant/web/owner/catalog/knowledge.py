"""What a model should know of the business."""

import streamlit as st

from qwen_assistant.sql.catalog.entries import Catalog
from qwen_assistant.web.owner.catalog.fields import save, save_button
from qwen_assistant.web.visit import VisitorSession


def show(visit: VisitorSession, catalog: Catalog) -> None:
    with st.form("knowledge"):
        written = "\n".join(" ".join(fact.split()) for fact in catalog.knowledge)
        lines = st.text_area(visit.say("knowledge"), written, height=240).splitlines()
        is_saved = save_button(visit)
    if is_saved:
        save(visit, lambda catalog: setattr(catalog, "knowledge", list(filter(None, map(str.strip, lines)))))
