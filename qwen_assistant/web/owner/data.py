"""The owner's tables and documents: how fresh they are, and taking out or taking back what is wrong."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from qwen_assistant.errors import AssistantError
from qwen_assistant.ingest.refusals import ImportRefused
from qwen_assistant.project import removal, undoing
from qwen_assistant.project.change_lines import removal_lines, undo_lines
from qwen_assistant.project.document_files import document_files
from qwen_assistant.project.following import follow_sources, source_changes
from qwen_assistant.project.project import Project
from qwen_assistant.project.table_status import TableStatus, table_statuses
from qwen_assistant.web import widgets
from qwen_assistant.web.owner.import_wording import in_page_words, note_lines, outcome_line
from qwen_assistant.web.visit import VisitorSession


def show(visit: VisitorSession) -> None:
    project = visit.project
    widgets.heading(visit.say("page_data"), visit.say("data_of_sample" if project.is_sample else "data_help"))
    widgets.show_what_was_done()
    statuses: list[TableStatus] = []
    with widgets.reporting(visit.say("failed")):
        if statuses := table_statuses(project):
            headings = [visit.say(f"data_{name}") for name in ("table", "rows", "days", "age", "imported", "file")]
            with st.container(key="table_statuses"):
                widgets.table(headings, [_cells(visit, project, status) for status in statuses], visit.language)
        else:
            widgets.note(visit.say("data_no_tables"))
    if project.is_sample:
        return
    folder, database = project.own_folder.resolve(), project.settings.database
    with widgets.reporting(visit.say("not_imported")):
        _show_sources(visit, folder)
    with widgets.reporting(visit.say("not_changed")):
        _show_removal(visit, folder, [status.name for status in statuses] if database and database.path else [])
    with widgets.reporting(visit.say("not_changed")):
        _show_undo(visit, folder)


def _cells(visit: VisitorSession, project: Project, status: TableStatus) -> tuple[object, ...]:
    days = age = None
    if status.days:
        days, behind = f"{status.days[0]} – {status.days[1]}", (project.today - status.days[1]).days
        age = visit.say("age_today" if behind <= 0 else "age_yesterday" if behind == 1 else "age_days", days=behind)
    imported = status.imported_at and f"{status.imported_at:%Y-%m-%d %H:%M}"
    return status.name, status.rows, days, age, imported, status.file or None


def _show_sources(visit: VisitorSession, folder: Path) -> None:
    if (changes := source_changes(folder)) is None:
        return
    for problem in st.session_state.pop("follow_problems", []):
        widgets.problem(visit.say("not_imported"), problem)
    for path in changes.missing:
        widgets.note(visit.say("source_missing", path=path), "notice")
    for problem in changes.unreadable:
        widgets.note(problem, "notice")
    if not changes.changed:
        widgets.note(visit.say("sources_unchanged"))
        return
    widgets.note(visit.say("sources_changed", files=", ".join(each.path.name for each in changes.changed)), "notice")
    if st.button(visit.say("take_in_changes"), type="primary"):
        with st.spinner(visit.say("step_read"), show_time=True):
            followed = follow_sources(folder)
        st.session_state.follow_problems = [_cause(visit, problem) for problem in followed.problems]
        lines = [outcome_line(visit, table, "done") for table in followed.imported.tables]
        widgets.rerun_with("\n".join([*lines, *note_lines(visit, followed.imported.notes)]))


def _cause(visit: VisitorSession, problem: AssistantError) -> str:
    if isinstance(problem, ImportRefused):
        return f"{problem.cause(visit.language)} {visit.say('upload_it_instead')}"
    return in_page_words(visit, str(problem))


def _show_removal(visit: VisitorSession, folder: Path, tables: list[str]) -> None:
    things: list[tuple[removal.RemovalKind, str]] = [("table", name) for name in tables]
    things += [("document", name) for name in document_files(folder)]
    if not things:
        return
    st.subheader(visit.say("remove_heading"), anchor=False)
    chosen = st.selectbox(
        visit.say("remove_which"),
        things,
        None,
        lambda thing: visit.say(f"kind_{thing[0]}", name=thing[1]),
        # Emptied by any change, so that a second click cannot remove another.
        key=f"remove_{hash(tuple(things))}",
        placeholder=visit.say("choose"),
    )
    if chosen:
        plan = removal.plan_removal(folder, chosen[1], chosen[0])
        _show_lines(removal_lines(plan, visit.language))
        if st.button(visit.say("remove"), type="primary", key="remove_chosen"):
            removal.remove(folder, plan)
            widgets.rerun_with(visit.say("removed", name=plan.name))


def _show_undo(visit: VisitorSession, folder: Path) -> None:
    if not (steps := undoing.undo_steps(folder)):
        return
    st.subheader(visit.say("undo_heading"), anchor=False)
    plan = undoing.plan_undo(folder)
    _show_lines(undo_lines(plan, visit.language))
    # A click that was meant for an earlier step finds no button.
    if st.button(visit.say("undo"), key=f"undo_{plan.step.number}"):
        notes = note_lines(visit, undoing.undo(folder, plan))
        widgets.rerun_with("\n".join([visit.say("undone", step=plan.step.text(visit.language, plan.zone)), *notes]))
    if len(steps) > 1:
        widgets.note(visit.say("undo_further"))
        widgets.bullets([step.text(visit.language, plan.zone) for step in steps[1:]])


def _show_lines(lines: Sequence[str]) -> None:
    widgets.note(lines[0], "reading")
    widgets.bullets(lines[1:])
