"""Named formulas."""

import streamlit as st

from qwen_assistant.errors import UsageError
from qwen_assistant.project.name_edits import rename
from qwen_assistant.sql.catalog.entries import Catalog, Metric
from qwen_assistant.web import widgets
from qwen_assistant.web.owner.catalog.fields import called, marked, named_fields, save, save_button
from qwen_assistant.web.visit import VisitorSession


def show(visit: VisitorSession, catalog: Catalog) -> None:
    if not catalog.tables:
        widgets.note(visit.say("no_tables"))
        return
    rows = [(marked(m.name_in(visit.language, key), m, visit), m.sql, m.table) for key, m in catalog.metrics.items()]
    if rows:
        widgets.table([visit.say(key) for key in ("metric", "formula", "table")], rows, visit.language)
    options = {"": visit.say("new_metric")} | {
        key: called(key, metric, visit) for key, metric in catalog.metrics.items()
    }
    key = st.selectbox(visit.say("to_edit"), options, format_func=options.__getitem__)
    tables = list(catalog.tables)
    metric = catalog.metrics.get(key, Metric(table=tables[0], sql=""))
    with st.form(f"metric_{key}_{len(options)}"):
        naming, fields = named_fields(visit, metric, key)
        fields["table"] = st.selectbox(
            visit.say("table"), tables, tables.index(metric.table) if metric.table in tables else 0
        )
        fields["sql"] = st.text_input(visit.say("formula"), metric.sql, placeholder="sum(amount) / count(*)").strip()
        fields["unit"] = st.text_input(visit.say("unit"), metric.unit or "").strip() or None
        with st.container(horizontal=True):
            is_saved = save_button(visit)
            is_deleted = key and st.form_submit_button(visit.say("delete"), type="tertiary")

    def edit(catalog: Catalog) -> None:
        edited = metric.model_copy(update=fields)
        others = {other: entry for other, entry in catalog.metrics.items() if other != key}
        rename(edited, naming, {**catalog.tables[edited.table].columns, **others})
        catalog.metrics[key or naming.english or naming.chinese] = edited

    if is_deleted:
        save(visit, lambda catalog: catalog.metrics.pop(key, None))
    elif is_saved:
        if not (key or naming.chinese or naming.english):
            raise UsageError(visit.say("metric_needs_name"))
        if not fields["sql"]:
            raise UsageError(visit.say("metric_needs_formula"))
        save(visit, edit)
