"""What the catalog's forms share."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st

from qwen_assistant.project import catalog_saving
from qwen_assistant.sql.catalog.meanings import Catalog, Named
from qwen_assistant.web import widgets
from qwen_assistant.web.visit import Visit

_SEPARATOR = re.compile("[,，、]")


def chosen_table(visit: Visit, key: str) -> str | None:
    database = visit.project.database
    if not (database and database.catalog.tables):
        widgets.note(visit.say("no_tables"))
        return None
    tables = database.catalog.tables
    return st.selectbox(visit.say("table"), tables, format_func=lambda name: called(name, tables[name], visit), key=key)


def named_fields(visit: Visit, entry: Named) -> dict[str, Any]:
    """Only what was changed, so that a name with a comma in it outlives an edit of the description."""
    if entry.drafted:
        widgets.note(visit.say("drafted_help"), "notice")
    written = ", ".join(entry.names)
    names = st.text_input(visit.say("names"), written, help=visit.say("names_help"))
    description = st.text_area(visit.say("description"), entry.description, height="content")
    return {
        "names": entry.names if names == written else split_names(names),
        "description": description.strip(),
        "drafted": False,
    }


def save_button(visit: Visit) -> bool:
    return st.form_submit_button(visit.say("save"), type="primary")


def save(visit: Visit, edit: Callable[[Catalog], object]) -> None:
    with st.spinner(visit.say("checking")):
        catalog_saving.edit_catalog(visit.project, edit)
    widgets.rerun_with(visit.say("saved"))


def called(key: str, entry: Named, visit: Visit) -> str:
    return " · ".join(dict.fromkeys([entry.name_in(visit.language, key), key]))


def split_names(names: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, _SEPARATOR.split(names)))))


def marked(name: str, entry: Named, visit: Visit) -> str:
    return visit.say("marked_as_drafted", name=name) if entry.drafted else name
