"""Tables and documents from the owner's files. Each is shown as it would be read before anything changes."""

import streamlit as st

from qwen_assistant.web import widgets
from qwen_assistant.web.owner import document_upload, region, table_upload
from qwen_assistant.web.visit import VisitorSession


def show(visit: VisitorSession) -> None:
    widgets.heading(
        visit.say("page_upload"), visit.say("upload_beside_sample" if visit.site.uploads_folder else "upload_help")
    )
    with st.container():
        if message := st.session_state.pop("done", None):
            widgets.success(message)
            st.page_link(st.session_state.chat_page, label=visit.say("ask_about_it"), icon=":material/arrow_forward:")
    if visit.site.uploads_folder and not visit.site.has_uploads:
        with widgets.reporting(visit.say("not_saved")):
            region.show_for_new_project(visit)
    tables, documents = st.tabs([visit.say("tab_tables"), visit.say("tab_documents")])
    with tables, widgets.reporting(visit.say("not_imported")):
        table_upload.show(visit)
    with documents, widgets.reporting(visit.say("not_imported")):
        document_upload.show(visit)
