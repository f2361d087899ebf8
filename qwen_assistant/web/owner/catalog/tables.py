"""The names, descriptions and units of tables and columns."""

from typing import Any

import streamlit as st

from qwen_assistant.language.messages import join
from qwen_assistant.project.name_edits import DisplayNames, rename, rename_values, value_lines
from qwen_assistant.sql.catalog.entries import Catalog, CatalogEntry, Column, Table
from qwen_assistant.web import widgets
from qwen_assistant.web.owner.catalog.fields import called, chosen_table, marked, named_fields, save, save_button
from qwen_assistant.web.visit import VisitorSession

_MEASURES = {"": "measure_none", "sum": "measure_sum", "value": "measure_value"}


def show(visit: VisitorSession, catalog: Catalog) -> None:
    if (name := chosen_table(visit, "table_to_name")) is None:
        return
    database = visit.project.require_database()
    table, stored = catalog.tables[name], database.catalog.tables[name].columns
    columns = {column: table.columns.get(column, Column()) for column in stored}
    overview = [_overview(visit, column, entry) for column, entry in columns.items()]
    headings = [visit.say(key) for key in ("column", "name_in_replies", "synonyms", "unit", "description")]
    widgets.table(headings, overview, visit.language)
    options = {"": visit.say("the_table")} | {column: called(column, entry, visit) for column, entry in columns.items()}
    column = st.selectbox(visit.say("to_edit"), options, format_func=options.__getitem__, key=f"column_of_{name}")
    entry: Column | Table = columns[column] if column else table
    with st.form(f"entry_{name}_{column}_{entry.drafted}"):
        naming, changes = named_fields(visit, entry, column or name)
        values = None
        if isinstance(entry, Column):
            changes |= _column_fields(visit, entry, stored[column].is_number)
            values = None if entry.measure else _value_fields(visit, entry, stored[column].is_text)
            changes |= _personal_field(visit, database.is_personal(name, column))
        is_saved = save_button(visit)

    def edit(catalog: Catalog) -> None:
        target = catalog.tables[name].columns.setdefault(column, Column()) if column else catalog.tables[name]
        metrics = {key: metric for key, metric in catalog.metrics.items() if metric.table == name}
        siblings: dict[str, CatalogEntry] = {**metrics, **columns} if column else {**catalog.tables}
        rename(target, naming, {key: other for key, other in siblings.items() if key != (column or name)})
        if values and isinstance(target, Column):
            rename_values(target, *values)
        for key, value in changes.items():
            setattr(target, key, value)

    if is_saved:
        save(visit, edit)


def _overview(visit: VisitorSession, column: str, entry: Column) -> tuple[str, ...]:
    naming = DisplayNames.of(entry.names, entry.synonyms)
    words = (join(filter(None, part), visit.language) for part in ([naming.chinese, naming.english], naming.synonyms))
    return marked(column, entry, visit), *words, entry.unit or "", entry.description


def _column_fields(visit: VisitorSession, entry: Column, is_number: bool) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if is_number or entry.measure:
        left, right = st.columns(2)
        fields["unit"] = left.text_input(visit.say("unit"), entry.unit or "").strip() or None
        kinds = list(_MEASURES)
        chosen = right.selectbox(
            visit.say("measure"), kinds, kinds.index(entry.measure or ""), lambda kind: visit.say(_MEASURES[kind])
        )
        fields["measure"] = chosen or None
    return fields


def _value_fields(visit: VisitorSession, entry: Column, is_text: bool) -> tuple[str, str] | None:
    """The lines of names and of synonyms, if they were changed. Replies give stored text as it is."""
    written = names, synonyms = value_lines(entry, is_text)
    if not is_text:
        names = st.text_area(visit.say("value_names"), names, height="content", placeholder=visit.say("values_example"))
    synonyms = st.text_area(visit.say("values"), synonyms, height="content", placeholder=visit.say("values_example"))
    return None if (names, synonyms) == written else (names, synonyms)


def _personal_field(visit: VisitorSession, is_personal: bool) -> dict[str, bool]:
    """Only a change is written: without the key, a column is judged afresh as its values change."""
    chosen = st.checkbox(visit.say("personal"), is_personal, help=visit.say("personal_help"))
    return {} if chosen == is_personal else {"personal": chosen}
