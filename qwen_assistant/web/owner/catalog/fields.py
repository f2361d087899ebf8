"""What the catalog's forms share."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from qwen_assistant.project import catalog_saving
from qwen_assistant.project.name_edits import DisplayNames, split_names
from qwen_assistant.sql.catalog.entries import Catalog, CatalogEntry
from qwen_assistant.web import widgets
from qwen_assistant.web.visit import VisitorSession


def chosen_table(visit: VisitorSession, key: str) -> str | None:
    database = visit.project.database
    if not (database and database.catalog.tables):
        widgets.note(visit.say("no_tables"))
        return None
    tables = database.catalog.tables
    return st.selectbox(visit.say("table"), tables, format_func=lambda name: called(name, tables[name], visit), key=key)


def named_fields(visit: VisitorSession, entry: CatalogEntry, stored_name: str) -> tuple[DisplayNames, dict[str, Any]]:
    if entry.drafted:
        widgets.note(visit.say("drafted_help"), "notice")
    current, (left, right) = DisplayNames.of(entry.names, entry.synonyms), st.columns(2)
    chinese = left.text_input(visit.say("name_zh"), current.chinese, placeholder=stored_name)
    english = right.text_input(visit.say("name_en"), current.english, placeholder=stored_name)
    written = ", ".join(current.synonyms)
    typed = st.text_input(visit.say("synonyms"), written, help=visit.say("synonyms_help"))
    # A synonym with a comma in it outlives an edit of the other fields.
    synonyms = current.synonyms if typed == written else split_names(typed)
    description = st.text_area(visit.say("description"), entry.description, height="content")
    return DisplayNames(chinese.strip(), english.strip(), synonyms), {
        "description": description.strip(),
        "drafted": False,
    }


def save_button(visit: VisitorSession) -> bool:
    return st.form_submit_button(visit.say("save"), type="primary")


def save(visit: VisitorSession, edit: Callable[[Catalog], object]) -> None:
    with st.spinner(visit.say("checking")):
        catalog_saving.edit_catalog(visit.project, edit)
    widgets.rerun_with(visit.say("saved"))


def called(key: str, entry: CatalogEntry, visit: VisitorSession) -> str:
    return " · ".join(dict.fromkeys([entry.name_in(visit.language, key), key]))


def marked(name: str, entry: CatalogEntry, visit: VisitorSession) -> str:
    return visit.say("marked_as_drafted", name=name) if entry.drafted else name
