"""catalog.yaml as text."""

import streamlit as st

from qwen_assistant.project import catalog_saving
from qwen_assistant.sql.catalog.entries import CATALOG_FILE
from qwen_assistant.web import widgets
from qwen_assistant.web.visit import VisitorSession


def show(visit: VisitorSession) -> None:
    """A draft is held with the text that it began from, so that it outlives other clicks and overwrites no edit."""
    on_disk = catalog_saving.read_catalog_text(visit.project)
    base, text = visit.state.get("draft", (on_disk, on_disk))
    key = f"catalog_text_{hash((base, visit.state.get('discarded')))}"

    def keep() -> None:
        visit.state["draft"] = (base, st.session_state[key])

    def discard() -> None:
        visit.state.pop("draft", None)
        visit.state["discarded"] = key

    title = widgets.label(str(visit.project.own_folder / CATALOG_FILE), 300)
    st.text_area(title, text, height=460, key=key, on_change=keep)
    with st.container(horizontal=True):
        is_saved = st.button(visit.say("save"), "save_file", type="primary")
        st.button(visit.say("reload"), type="tertiary", on_click=discard)
    if is_saved:
        with st.spinner(visit.say("checking")):
            catalog_saving.save_catalog_text(visit.project, text, based_on=base)
        discard()
        widgets.rerun_with(visit.say("saved"))
