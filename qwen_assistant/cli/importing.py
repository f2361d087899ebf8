"""The commands that read files into tables: init and import."""

import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, cast

from qwen_assistant.cli.changes import can_ask, confirmed, named_project
from qwen_assistant.cli.display import print_json, print_notes, printable
from qwen_assistant.errors import AssistantError, UsageError, one_line
from qwen_assistant.ingest.modes import ImportPlan, Mode, TableUpdateOptions
from qwen_assistant.ingest.options import ReadOptionKeywords
from qwen_assistant.ingest.refusals import PeriodsWouldBeLost
from qwen_assistant.project.creation import Location, NewProject, create_project
from qwen_assistant.project.following import follow_sources
from qwen_assistant.project.importing import (
    ImportedTable,
    ImportRequest,
    ImportResult,
    import_into,
    preview_import,
    sources_in,
)
from qwen_assistant.project.rule_lines import rule_lines

Sections = dict[str, list[str]]


def init(options: Namespace) -> int:
    region = {"country": options.country, "time_zone": options.time_zone}
    project = create_project(options.folder, options.db, options.docs, **region, **_reading(options))
    if not options.json:
        print(printable(_init_report(project)))
    print_notes(project.notes)
    paths = {"folder": str(project.folder), "documents": project.documents and str(project.documents)}
    return _finish(options, project, _as_json(project) | paths, "The project is made")


def _init_report(project: NewProject) -> str:
    sections = {
        "Tables": [f"{name}: {_rows(count)}" for name, count in project.tables.items()],
        **_guesses(project),
        "Documents, read where they are": [str(project.documents)] if project.documents else [],
        "The calendar (change it in assistant.toml or the app)": [
            f"country: {project.country}, for holidays and working days",
            f"time_zone: {project.time_zone}, for when days begin and end",
        ],
    }
    lead = "Check catalog.yaml, which is a draft. Then ask:" if project.tables else "Ask:"
    command = f'qwen-assistant ask --project {shlex.quote(str(project.folder))} "..."'
    return f"Made the project {project.folder}\n\n{_listed(sections)}\n\n{lead}\n  {command}"


def import_tables(options: Namespace) -> int:
    folder = named_project(options)
    if not options.files:
        return _follow(options, folder)
    try:
        imported = _import(options, folder, options.mode or "refresh")
    except PeriodsWouldBeLost as loss:
        if not (can_ask(options) and confirmed(f"{loss.cause('en')}\nAdd the file's rows to the table instead?")):
            raise
        imported = _import(options, folder, "update")
    return _report(options, folder, imported, {})


def _import(options: Namespace, folder: Path, mode: Mode) -> ImportResult:
    if mode != "update" and (options.key or options.drop_missing):
        raise UsageError("--key and --drop-missing go with --update.")
    if unclear := [text for text in options.match if "=" not in text]:
        raise UsageError(f"--match takes FILE_COLUMN=TABLE_COLUMN, not '{one_line(unclear[0], limit=60)}'.")
    matches = {new.strip(): old.strip() for new, _, old in (text.partition("=") for text in options.match)}
    plan = ImportPlan(mode, options.allow_repeats, TableUpdateOptions(options.key, matches, options.drop_missing))
    request = ImportRequest(sources_in(options.files, _reading(options)), plan)
    return preview_import(folder, request, 0)[0] if options.dry_run else import_into(folder, request)


def _follow(options: Namespace, folder: Path) -> int:
    given = [options.key, options.match, options.drop_missing, options.allow_repeats, *_reading(options).values()]
    if options.mode in ("replace", "append") or any(value not in (None, False, []) for value in given):
        raise UsageError("Give a file. Without one, `import` reads its earlier files as it did, and deletes no row.")
    followed = follow_sources(folder, options.dry_run)
    if not (options.json or followed.imported.tables or followed.problems):
        print("No file of a table has changed.")
    print_notes([f"{path} is gone. Its rows stay." for path in followed.missing])
    for problem in followed.problems:
        print(printable(f"Error: {problem}"), file=sys.stderr)
    more = {"missing": list(map(str, followed.missing)), "problems": list(map(str, followed.problems))}
    return _report(options, folder, followed.imported, more) or int(bool(followed.problems))


def _report(options: Namespace, folder: Path, imported: ImportResult, more: dict[str, Any]) -> int:
    notes = [*imported.notes, *(note for table in imported.tables for note in _notes_on(table))]
    if not options.json and imported.tables:
        print(printable(_listed({"Tables": list(map(_line, imported.tables)), **_guesses(imported)})))
    print_notes(notes + ["This was a dry run: nothing was changed."] * options.dry_run)
    tables = [table.to_dict() for table in imported.tables]
    options.describe &= not options.dry_run
    report = _as_json(replace(imported, tables=[], notes=notes)) | {"tables": tables} | more
    return _finish(options, folder, report, "The tables are imported")


def _notes_on(table: ImportedTable) -> Iterator[str]:
    if table.action == "replaced" and table.refusal:
        yield f"{table.refusal.cause('en')} That was asked for with --replace, and `undo` takes it back."
    if table.alike:
        yield (
            f"{table.name} is a table of its own, though it has the columns of {table.alike[0]}. To add its rows to "
            f"that instead, `undo`, and import it with --update --table {shlex.quote(table.alike[0])}. "
            "A folder that is imported once with --table sends all its later files there too."
        )


def _finish(options: Namespace, project: Location, report: dict[str, Any], done: str) -> int:
    """Has a model describe the tables, if that was asked. What is `done` is reported even if the model fails."""
    try:
        if options.describe:
            # Here, since qwen-agent takes a second to import.
            from qwen_assistant.project.describing import describe_project

            described = describe_project(project, options.model)
            report["described"] = described.to_dict()
            if not options.json:
                print("", printable("\n  ".join(described.lines("en"))), sep="\n")
    except AssistantError as error:
        raise AssistantError(f"{done}, but nothing was drafted. {error}") from None
    finally:
        if options.json:
            print_json(report)
    return 0


def _as_json(outcome: NewProject | ImportResult) -> dict[str, Any]:
    return asdict(outcome) | {"totals": [asdict(rule) | {"text": rule.text()} for rule in outcome.totals]}


def _line(table: ImportedTable) -> str:
    if table.action == "updated":
        counts = [f"{count:,} {kind}" for kind, count in asdict(table.counts).items() if count or kind != "removed"]
        key = f" by {', '.join(table.key)}" if table.key else ""
        return f"{table.name}: updated{key}: {', '.join(counts)}, making {_rows(table.rows)}"
    if table.action == "appended":
        return f"{table.name}: appended {_rows(table.rows_read)}, making {table.rows:,}"
    return f"{table.name}: {table.action}, {_rows(table.rows)}"


def _reading(options: Namespace) -> ReadOptionKeywords:
    return cast(ReadOptionKeywords, {name: getattr(options, name) for name in ReadOptionKeywords.__annotations__})


def _rows(count: int) -> str:
    return f"{count:,} row{'' if count == 1 else 's'}"


def _guesses(outcome: NewProject | ImportResult) -> Sections:
    return {
        "Joins inferred from names and values": outcome.inferred_joins,
        "Deleted rows are left out of every answer, by these standing filters": [
            f"{name}: {condition}" for name, condition in outcome.standing_filters.items()
        ],
        "How totals are made (change each in the app's catalog page, or in catalog.yaml)": rule_lines(
            outcome.totals, "en"
        ),
    }


def _listed(sections: Sections) -> str:
    return "\n\n".join("\n  ".join([f"{heading}:", *items]) for heading, items in sections.items() if items)
