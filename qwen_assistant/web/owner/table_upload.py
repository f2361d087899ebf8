"""Spreadsheets and database files."""

from dataclasses import replace
from pathlib import Path
from typing import cast, get_args

import streamlit as st

from qwen_assistant.ingest.file_series import export_order
from qwen_assistant.ingest.modes import ImportPlan, Mode
from qwen_assistant.ingest.options import Blanks, DateOrder, DecimalMark, Layout, ReadOptionKeywords, TotalsOption
from qwen_assistant.ingest.refusals import ColumnsDiffer, ImportRefused, RowsWouldBeLost
from qwen_assistant.language.messages import join
from qwen_assistant.project.importing import (
    ImportRequest,
    ImportResult,
    ImportStep,
    TablePreview,
    import_into,
    preview_import,
    sources_in,
)
from qwen_assistant.project.rule_lines import rule_lines
from qwen_assistant.web import widgets
from qwen_assistant.web.owner.import_choices import choices_for
from qwen_assistant.web.owner.import_wording import note_lines, outcome_line
from qwen_assistant.web.owner.uploaded_files import chosen_files, finish, on_disk, previewed
from qwen_assistant.web.visit import VisitorSession

_MODES: tuple[Mode, ...] = ("update", "replace", "append")
_PREVIEW_ROWS = 10
_PROGRESS: dict[ImportStep, float] = {"read": 0.1, "describe": 0.6, "index": 0.8}
_CHOICES = {"date_order": DateOrder, "decimal": DecimalMark, "totals": TotalsOption, "blanks": Blanks, "layout": Layout}
_EXAMPLES = {
    "dmy": "dmy · 31/12/2025",
    "mdy": "mdy · 12/31/2025",
    "ymd": "ymd · 25/12/31",
    ".": "1,234.5",
    ",": "1.234,5",
}
_TYPES = {"VARCHAR": "text", "ENUM": "text", "DATE": "date", "TIMESTAMP": "moment", "TIME": "moment", "BOOLEAN": "flag"}
_TYPES |= dict.fromkeys(("BIGINT", "INTEGER", "HUGEINT", "DECIMAL", "DOUBLE", "FLOAT"), "number")


def show(visit: VisitorSession) -> None:
    files = chosen_files(visit, "tables")
    if not files:
        return
    project = visit.site.for_uploads().project
    choices = choices_for(" ".join(file.file_id for file in files))
    mode = _chosen_mode(visit, choices.upload) if project.settings.database else "update"
    repeats = mode == "append" and st.checkbox(visit.say("option_repeats"))
    with st.expander(visit.say("reading_options"), key="reading_options"):
        options = _options(visit)
    plan = ImportPlan(mode, repeats, by_table=choices.by_table(mode == "update"))
    stems = {file: choices.table_for(file) for file in choices.targets}

    def request(folder: Path) -> ImportRequest:
        sources = sources_in(sorted(folder.iterdir(), key=lambda file: export_order(file.stem)), options)
        return ImportRequest(
            [replace(s, stem=stems.get(s.path.name, "")) for s in sources], plan, can_be_followed=False
        )

    def preview() -> tuple[ImportResult, dict[str, TablePreview]]:
        with st.spinner(visit.say("step_read"), show_time=True), on_disk(files, visit) as folder:
            return preview_import(project.own_folder, request(folder), _PREVIEW_ROWS)

    outcome = st.container()
    try:
        with outcome:
            imported, previews = previewed("tables", files, (plan, stems, options, project.tables_version), preview)
            choices.learn_from_preview(imported.tables)
            _show_outcome(visit, imported)
    except ImportRefused as refusal:
        choices.learn_from_refusal(refusal)
        with outcome:
            widgets.problem(visit.say("not_imported"), f"{refusal.cause(visit.language)}\n{_remedy(visit, refusal)}")
        return
    finally:
        choices.show(visit, mode == "update")
    loses_rows = any(table.refusal for table in imported.tables)
    is_agreed = not loses_rows or st.checkbox(visit.say("agree_to_loss"), key=f"agree_{hash(choices.upload)}")
    is_clicked = st.button(
        visit.say("import"), type="primary", key="import_tables", disabled=not (is_agreed and choices.are_answered)
    )
    progress = st.empty()
    _show_rows(visit, previews)
    if is_clicked:
        bar = progress.progress(0.0)
        # Rows may have come in since the preview, and only a loss that was shown has been agreed to.
        plan = replace(plan, mode="refresh") if mode == "replace" and not loses_rows else plan
        with on_disk(files, visit) as folder:
            imported = import_into(
                project.own_folder,
                request(folder),
                lambda step: bar.progress(_PROGRESS[step], visit.say(f"step_{step}")),
            )
        finish("\n".join(outcome_line(visit, table, "done") for table in imported.tables), visit)


def _chosen_mode(visit: VisitorSession, upload: str) -> Mode:
    return st.radio(
        visit.say("mode_question"),
        _MODES,
        format_func=lambda mode: visit.say(f"mode_{mode}"),
        captions=[visit.say(f"mode_{mode}_help") for mode in _MODES],
        key=f"mode_{hash(upload)}",
    )


def _remedy(visit: VisitorSession, refusal: ImportRefused) -> str:
    if isinstance(refusal, ColumnsDiffer):
        return visit.say("remedy_match" if refusal.new else "remedy_column")
    return visit.say("remedy_rows" if isinstance(refusal, RowsWouldBeLost) else "remedy_key")


def _options(visit: VisitorSession) -> ReadOptionKeywords:
    columns, given = st.columns(2), {}
    for number, name in enumerate(ReadOptionKeywords.__annotations__):
        place, title = columns[number % 2], visit.say(f"option_{name}")
        value: object
        if name in _CHOICES:
            value = place.selectbox(
                title,
                get_args(_CHOICES[name]),
                None,
                lambda choice: _EXAMPLES.get(choice) or visit.say(f"choice_{choice}"),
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
    return cast(ReadOptionKeywords, given)


def _show_outcome(visit: VisitorSession, imported: ImportResult) -> None:
    for table in imported.tables:
        loses_rows = table.action == "replaced" or table.counts.removed
        widgets.note(outcome_line(visit, table, "will"), "notice" if loses_rows else "reading")
        if table.key:
            widgets.note(visit.say("matched_by", key=join(table.key, visit.language)))
        if table.refusal:
            widgets.problem(table.refusal.cause(visit.language), visit.say("remedy_update"))
    for found in imported.inferred_joins:
        widgets.note(visit.say("inferred_join", join=found))
    for name, condition in imported.standing_filters.items():
        widgets.note(visit.say("standing_filter", table=name, condition=condition))
    if imported.totals:
        widgets.note(visit.say("inferred_totals"), "reading")
        widgets.bullets(rule_lines(imported.totals, visit.language))
    for line in note_lines(visit, imported.notes):
        widgets.note(line, "notice")


def _show_rows(visit: VisitorSession, previews: dict[str, TablePreview]) -> None:
    with st.container(key="row_preview"):
        for table, preview in previews.items():
            if preview.rows:
                widgets.note(visit.say("first_rows", name=table))
                headings = [f"{name} · {_type_name(visit, kind)}" for name, kind in preview.columns.items()]
                widgets.table(headings, preview.rows, visit.language)


def _type_name(visit: VisitorSession, kind: str) -> str:
    known = _TYPES.get(kind.partition("(")[0].partition(" ")[0])
    return visit.say(f"type_{known}") if known else kind
