"""Documents for search."""

import streamlit as st

from qwen_assistant.answer.display import markup
from qwen_assistant.project.document_adding import DocumentPreview, add_documents, preview_documents
from qwen_assistant.web import widgets
from qwen_assistant.web.owner.uploaded_files import chosen_files, finish, on_disk, previewed
from qwen_assistant.web.visit import VisitorSession

_PREVIEW_PASSAGES = 3


def show(visit: VisitorSession) -> None:
    files = chosen_files(visit, "documents")
    if not files:
        return
    project = visit.site.for_uploads().project

    def preview() -> list[DocumentPreview]:
        with st.spinner(visit.say("step_read"), show_time=True), on_disk(files, visit) as folder:
            return preview_documents(project, folder)

    previews = previewed("documents", files, None, preview)
    for each in previews:
        _show_preview(visit, each)
    if len(project.settings.roles) > 1:
        widgets.note(visit.say("documents_and_roles"))
    names = [each.name for each in previews if each.passages]
    if st.button(visit.say("import"), type="primary", key="import_documents", disabled=not names):
        with st.spinner(visit.say("step_index_documents"), show_time=True), on_disk(files, visit) as folder:
            changes = add_documents(project, [folder / name for name in names])
        done = visit.say("documents_added", count=len(names), documents=changes.documents, passages=changes.passages)
        finish("\n".join([done, *changes.notices]), visit)


def _show_preview(visit: VisitorSession, preview: DocumentPreview) -> None:
    if not preview.passages:
        widgets.problem(visit.say("document_skipped", name=preview.name), preview.problem or "")
        return
    key = "document_replaces" if preview.replaces else "document_new"
    widgets.note(
        visit.say(key, name=preview.name, count=len(preview.passages)), "notice" if preview.replaces else "reading"
    )
    if preview.problem:
        widgets.note(preview.problem, "notice")
    first = preview.passages[:_PREVIEW_PASSAGES]
    st.html(markup.passage_list(first, first))
