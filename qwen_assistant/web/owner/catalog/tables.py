"""The names, descriptions and units of tables and columns."""

from typing import Any

import streamlit as st

from qwen_assistant.errors import UsageError
from qwen_assistant.language.messages import join
from qwen_assistant.sql.catalog.meanings import Catalog, Column, Table
from qwen_assistant.web import widgets
from qwen_assistant.web.owner.catalog.fields import (
    called,
    chosen_table,
    marked,
    named_fields,
    save,
    save_button,
    split_names,
)
from qwen_assistant.web.visit import Visit

_MEASURES = {"": "measure_none", "sum": "measure_sum", "value": "measure_value"}


def show(visit: Visit, catalog: Catalog) -> None:
    if (name := chosen_table(visit, "table_to_name")) is None:
        return
    database = visit.project.require_database()
    table, stored = catalog.tables[name], database.catalog.tables[name].columns
    columns = {column: table.columns.get(column, Column()) for column in stored}
    overview = [
        (marked(c, entry, visit), join(entry.names, visit.language), entry.unit or "", entry.description)
        for c, entry in columns.items()
    ]
    widgets.table([visit.say(key) for key in ("column", "names", "unit", "description")], overview, visit.language)
    options = {"": visit.say("the_table")} | {column: called(column, entry, visit) for column, entry in columns.items()}
    column = st.selectbox(visit.say("to_edit"), options, format_func=options.__getitem__, key=f"column_of_{name}")
    entry: Column | Table = columns[column] if column else table
    with st.form(f"entry_{name}_{column}_{entry.drafted}"):
        changes = named_fields(visit, entry)
        if isinstance(entry, Column):
            changes |= _column_fields(visit, entry, stored[column].is_number)
            changes |= _personal_field(visit, database.is_personal(name, column))
        is_saved = save_button(visit)

    def edit(catalog: Catalog) -> None:
        target = catalog.tables[name].columns.setdefault(column, Column()) if column else catalog.tables[name]
        for key, value in changes.items():
            setattr(target, key, _values(value, visit) if key == "values" else value)

    if is_saved:
        save(visit, edit)


def _column_fields(visit: Visit, entry: Column, is_number: bool) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if is_number or entry.measure:
        left, right = st.columns(2)
        fields["unit"] = left.text_input(visit.say("unit"), entry.unit or "").strip() or None
        kinds = list(_MEASURES)
        chosen = right.selectbox(
            visit.say("measure"), kinds, kinds.index(entry.measure or ""), lambda kind: visit.say(_MEASURES[kind])
        )
        fields["measure"] = chosen or None
    if not entry.measure:
        written = "\n".join(f"{value} = {', '.join(names)}" for value, names in entry.values.items())
        lines = st.text_area(visit.say("values"), written, height="content", placeholder=visit.say("values_example"))
        fields |= {"values": lines} if lines != written else {}
    return fields


def _personal_field(visit: Visit, is_personal: bool) -> dict[str, bool]:
    """Only a change is written: without the key, a column is judged afresh as its values change."""
    chosen = st.checkbox(visit.say("personal"), is_personal, help=visit.say("personal_help"))
    return {} if chosen == is_personal else {"personal": chosen}


def _values(lines: str, visit: Visit) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for line in filter(str.strip, lines.splitlines()):
        value, _, names = line.replace("＝", "=").rpartition("=")
        if not value.strip():
            raise UsageError(visit.say("values_line", line=line.strip()))
        values.setdefault(value.strip(), []).extend(split_names(names))
    return values
