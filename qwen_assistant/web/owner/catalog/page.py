"""What the tables mean. Each edit is tried on them before it is saved."""

import streamlit as st

from qwen_assistant.project import catalog_saving
from qwen_assistant.project.describing import describe_tables
from qwen_assistant.web import widgets
from qwen_assistant.web.owner.catalog import knowledge, metrics, tables, totals, whole_file
from qwen_assistant.web.visit import VisitorSession

_PARTS = {"columns": tables.show, "totals": totals.show, "metrics": metrics.show, "knowledge": knowledge.show}


def show(visit: VisitorSession) -> None:
    widgets.heading(visit.say("page_catalog"), visit.say("catalog_help"))
    widgets.show_what_was_done()
    with st.container(), widgets.reporting(visit.say("not_described")):
        _offer_drafting(visit)
    *tabs, whole = st.tabs([visit.say(f"tab_{name}") for name in (*_PARTS, "file")])
    for tab, show_part in zip(tabs, _PARTS.values(), strict=True):
        with tab, widgets.reporting(visit.say("not_saved")):
            show_part(visit, catalog_saving.read_catalog(visit.project))
    with whole, widgets.reporting(visit.say("not_saved")):
        whole_file.show(visit)


def _offer_drafting(visit: VisitorSession) -> None:
    if visit.project.settings.database is None:
        return
    if st.button(visit.say("describe"), icon=":material/edit_note:", help=visit.say("describe_help")):
        with st.empty():
            bar = st.progress(0.0, visit.say("describing"))
            try:
                described = describe_tables(visit.project, lambda share: bar.progress(share, visit.say("describing")))
            finally:
                bar.empty()
        counts, *details = described.lines(visit.language)
        widgets.success(counts)
        widgets.bullets(details)
