"""Spreadsheets and database files."""

from typing import cast, get_args

import streamlit as st

from qwen_assistant.ingest.options import Blanks, DateOrder, DecimalMark, Layout, Options, Totals, flag
from qwen_assistant.project.importing import (
    Imported,
    ImportedTable,
    Preview,
    Step,
    import_into,
    preview_import,
    request_for,
)
from qwen_assistant.project.rule_lines import rule_lines
from qwen_assistant.web import widgets
from qwen_assistant.web.owner.uploaded_files import chosen_files, finish, on_disk, previewed
from qwen_assistant.web.visit import Visit

_PREVIEW_ROWS = 10
_PROGRESS: dict[Step, float] = {"read": 0.1, "describe": 0.6, "index": 0.8}
_CHOICES = {"date_order": DateOrder, "decimal": DecimalMark, "totals": Totals, "blanks": Blanks, "layout": Layout}
_EXAMPLES = {
    "dmy": "dmy · 31/12/2025",
    "mdy": "mdy · 12/31/2025",
    "ymd": "ymd · 25/12/31",
    ".": "1,234.5",
    ",": "1.234,5",
}
_TYPES = {"VARCHAR": "text", "ENUM": "text", "DATE": "date", "TIMESTAMP": "moment", "TIME": "moment", "BOOLEAN": "flag"}
_TYPES |= dict.fromkeys(("BIGINT", "INTEGER", "HUGEINT", "DECIMAL", "DOUBLE", "FLOAT"), "number")


def show(visit: Visit) -> None:
    files = chosen_files(visit, "tables")
    if not files:
        return
    with st.expander(visit.say("reading_options"), key="reading_options"):
        append, repeats, options = _options(visit)
    project = visit.site.for_uploads().project

    def preview() -> tuple[Imported, dict[str, Preview]]:
        with st.spinner(visit.say("step_read"), show_time=True), on_disk(files, visit) as folder:
            request = request_for(sorted(folder.iterdir()), append, repeats, options)
            return preview_import(project.own_folder, request, _PREVIEW_ROWS)

    _show_preview(visit, *previewed("tables", files, (append, repeats, options, project.tables_version), preview))
    if st.button(visit.say("import"), type="primary", key="import_tables"):
        bar = st.progress(0.0)
        with on_disk(files, visit) as folder:
            request = request_for(sorted(folder.iterdir()), append, repeats, options)
            imported = import_into(
                project.own_folder, request, lambda step: bar.progress(_PROGRESS[step], visit.say(f"step_{step}"))
            )
        finish("\n".join(_outcome(visit, table, "done") for table in imported.tables), visit)


def _options(visit: Visit) -> tuple[bool, bool, Options]:
    """Each has its flag beside its name, since a reader that is in doubt asks for the flag."""
    append = st.checkbox(visit.say("option_append"))
    repeats = append and st.checkbox(widgets.label(f"{visit.say('option_repeats')} (--allow-repeats)"))
    columns, given = st.columns(2), {}
    for number, name in enumerate(Options.__annotations__):
        place, title = columns[number % 2], widgets.label(f"{visit.say(f'option_{name}')} ({flag(name)})")
        value: object
        if name in _CHOICES:
            value = place.selectbox(
                title,
                get_args(_CHOICES[name]),
                None,
                lambda choice: _EXAMPLES.get(choice, choice),
                placeholder=visit.say("automatic"),
            )
        elif name == "header_row":
            value = place.number_input(title, min_value=0, value=None, step=1, placeholder=visit.say("automatic"))
        else:
            text = place.text_input(title, placeholder=visit.say("automatic")).strip()
            value = (
                (text.replace("，", ",").replace(", ", ",").split(",") if name == "missing" else text) if text else None
            )
        given[name] = value
    return append, repeats, cast(Options, given)


def _show_preview(visit: Visit, imported: Imported, previews: dict[str, Preview]) -> None:
    for table in imported.tables:
        preview = previews[table.name]
        widgets.note(_outcome(visit, table, "will"), "notice" if table.action == "replaced" else "reading")
        headings = [f"{name} · {_type_name(visit, kind)}" for name, kind in preview.columns.items()]
        widgets.table(headings, preview.rows, visit.language)
    for join in imported.inferred_joins:
        widgets.note(visit.say("inferred_join", join=join))
    for name, condition in imported.standing_filters.items():
        widgets.note(visit.say("standing_filter", table=name, condition=condition))
    if imported.totals:
        widgets.note(visit.say("inferred_totals"), "reading")
        widgets.bullets(rule_lines(imported.totals, visit.language))
    for line in imported.notes:
        widgets.note(line, "notice")


def _outcome(visit: Visit, table: ImportedTable, tense: str) -> str:
    return visit.say(f"{tense}_{table.action}", name=table.name, read=f"{table.rows_read:,}", rows=f"{table.rows:,}")


def _type_name(visit: Visit, kind: str) -> str:
    known = _TYPES.get(kind.partition("(")[0].partition(" ")[0])
    return visit.say(f"type_{known}") if known else kind
