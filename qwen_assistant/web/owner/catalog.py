"""Descriptions, synonyms and metrics. Each edit is tried on the tables before it is saved."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st

from qwen_assistant.errors import UsageError
from qwen_assistant.language.messages import join
from qwen_assistant.project import catalog_saving
from qwen_assistant.sql.catalog.meanings import CATALOG_FILE, Catalog, Column, Metric, Named, Table
from qwen_assistant.web import widgets
from qwen_assistant.web.visit import Visit

_SEPARATOR = re.compile("[,，、]")
_MEASURES = {"": "measure_none", "sum": "measure_sum", "value": "measure_value"}


def show(visit: Visit) -> None:
    widgets.heading(visit.say("page_catalog"), visit.say("catalog_help"))
    widgets.show_what_was_done()
    parts = {"columns": _show_tables, "metrics": _show_metrics, "knowledge": _show_knowledge}
    *tabs, whole = st.tabs([visit.say(f"tab_{name}") for name in (*parts, "file")])
    for tab, show_part in zip(tabs, parts.values(), strict=True):
        with tab, widgets.reporting(visit.say("not_saved")):
            show_part(visit, catalog_saving.read_catalog(visit.project))
    with whole, widgets.reporting(visit.say("not_saved")):
        _show_file(visit)


def _show_tables(visit: Visit, catalog: Catalog) -> None:
    database = visit.project.database
    if not (database and database.catalog.tables):
        widgets.note(visit.say("no_tables"))
        return
    stored = database.catalog.tables
    name = st.selectbox(visit.say("table"), stored, format_func=lambda name: _called(name, stored[name], visit))
    table = catalog.tables[name]
    columns = {column: table.columns.get(column, Column()) for column in stored[name].columns}
    overview = [
        (c, join(entry.names, visit.language), entry.unit or "", entry.description) for c, entry in columns.items()
    ]
    widgets.table([visit.say(key) for key in ("column", "names", "unit", "description")], overview, visit.language)
    options = {"": visit.say("the_table")} | {
        column: _called(column, entry, visit) for column, entry in columns.items()
    }
    column = st.selectbox(visit.say("to_edit"), options, format_func=options.__getitem__, key=f"column_of_{name}")
    entry: Column | Table = columns[column] if column else table
    with st.form(f"entry_{name}_{column}"):
        changes = _named_fields(visit, entry)
        if isinstance(entry, Column):
            changes |= _column_fields(visit, entry, stored[name].columns[column].is_number)
        is_saved = _save_button(visit)

    def edit(catalog: Catalog) -> None:
        target = catalog.tables[name].columns.setdefault(column, Column()) if column else catalog.tables[name]
        for key, value in changes.items():
            setattr(target, key, _values(value, visit) if key == "values" else value)

    if is_saved:
        _save(visit, edit)


def _named_fields(visit: Visit, entry: Named) -> dict[str, Any]:
    """Only what was changed, so that a name with a comma in it outlives an edit of the description."""
    written = ", ".join(entry.names)
    names = st.text_input(visit.say("names"), written, help=visit.say("names_help"))
    description = st.text_area(visit.say("description"), entry.description, height="content")
    return {"names": entry.names if names == written else _split(names), "description": description.strip()}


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


def _show_metrics(visit: Visit, catalog: Catalog) -> None:
    if not catalog.tables:
        widgets.note(visit.say("no_tables"))
        return
    if rows := [(m.name_in(visit.language, key), m.sql, m.table) for key, m in catalog.metrics.items()]:
        widgets.table([visit.say(key) for key in ("metric", "formula", "table")], rows, visit.language)
    options = {"": visit.say("new_metric")} | {
        key: _called(key, metric, visit) for key, metric in catalog.metrics.items()
    }
    key = st.selectbox(visit.say("to_edit"), options, format_func=options.__getitem__)
    tables = list(catalog.tables)
    metric = catalog.metrics.get(key, Metric(table=tables[0], sql=""))
    with st.form(f"metric_{key}_{len(options)}"):
        fields = _named_fields(visit, metric)
        fields["table"] = st.selectbox(
            visit.say("table"), tables, tables.index(metric.table) if metric.table in tables else 0
        )
        fields["sql"] = st.text_input(visit.say("formula"), metric.sql, placeholder="sum(amount) / count(*)").strip()
        fields["unit"] = st.text_input(visit.say("unit"), metric.unit or "").strip() or None
        with st.container(horizontal=True):
            is_saved = _save_button(visit)
            is_deleted = key and st.form_submit_button(visit.say("delete"), type="tertiary")
    if is_deleted:
        _save(visit, lambda catalog: catalog.metrics.pop(key, None))
    elif is_saved:
        if not (fields["sql"] and (key or fields["names"])):
            raise UsageError(visit.say("metric_incomplete"))
        if not key and any(fields["names"][0] in (name, *other.names) for name, other in catalog.metrics.items()):
            raise UsageError(visit.say("metric_exists", name=fields["names"][0]))
        _save(
            visit, lambda catalog: catalog.metrics.update({key or fields["names"][0]: metric.model_copy(update=fields)})
        )


def _show_knowledge(visit: Visit, catalog: Catalog) -> None:
    with st.form("knowledge"):
        written = "\n".join(" ".join(fact.split()) for fact in catalog.knowledge)
        lines = st.text_area(visit.say("knowledge"), written, height=240).splitlines()
        is_saved = _save_button(visit)
    if is_saved:
        _save(visit, lambda catalog: setattr(catalog, "knowledge", list(filter(None, map(str.strip, lines)))))


def _show_file(visit: Visit) -> None:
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


def _save_button(visit: Visit) -> bool:
    return st.form_submit_button(visit.say("save"), type="primary")


def _save(visit: Visit, edit: Callable[[Catalog], object]) -> None:
    with st.spinner(visit.say("checking")):
        catalog_saving.edit_catalog(visit.project, edit)
    widgets.rerun_with(visit.say("saved"))


def _called(key: str, entry: Named, visit: Visit) -> str:
    return " · ".join(dict.fromkeys([entry.name_in(visit.language, key), key]))


def _split(names: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, _SEPARATOR.split(names)))))


def _values(lines: str, visit: Visit) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for line in filter(str.strip, lines.splitlines()):
        value, _, names = line.replace("＝", "=").rpartition("=")
        if not value.strip():
            raise UsageError(visit.say("values_line", line=line.strip()))
        values.setdefault(value.strip(), []).extend(_split(names))
    return values
