"""The commands that read files into tables: init and import."""

import shlex
from argparse import Namespace
from dataclasses import asdict
from typing import Any, cast

from qwen_assistant.cli.display import print_json, print_notes, printable
from qwen_assistant.errors import AssistantError, UsageError
from qwen_assistant.ingest.options import Options
from qwen_assistant.project.creation import Location, NewProject, create_project
from qwen_assistant.project.importing import Imported, ImportedTable, import_files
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
    if options.project is None:
        raise UsageError("Name the project to import into with --project. The samples take no imports.")
    imported = import_files(
        options.project, options.files, append=options.append, allow_repeats=options.allow_repeats, **_reading(options)
    )
    if not options.json:
        print(printable(_listed({"Tables": list(map(_line, imported.tables)), **_guesses(imported)})))
    print_notes(imported.notes)
    return _finish(options, options.project, _as_json(imported), "The tables are imported")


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


def _as_json(outcome: NewProject | Imported) -> dict[str, Any]:
    return asdict(outcome) | {"totals": [asdict(rule) | {"text": rule.text()} for rule in outcome.totals]}


def _line(table: ImportedTable) -> str:
    if table.action == "appended":
        return f"{table.name}: appended {_rows(table.rows_read)}, making {table.rows:,}"
    return f"{table.name}: {table.action}, {_rows(table.rows)}"


def _reading(options: Namespace) -> Options:
    return cast(Options, {name: getattr(options, name) for name in Options.__annotations__})


def _rows(count: int) -> str:
    return f"{count:,} row{'' if count == 1 else 's'}"


def _guesses(outcome: NewProject | Imported) -> Sections:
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
