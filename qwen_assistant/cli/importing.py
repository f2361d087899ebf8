"""The commands that read files into tables: init and import."""

import shlex
from argparse import Namespace
from dataclasses import asdict
from typing import cast

from qwen_assistant.cli.display import print_json, print_notes, printable
from qwen_assistant.errors import UsageError
from qwen_assistant.ingest.options import Options
from qwen_assistant.project.creation import NewProject, create_project
from qwen_assistant.project.importing import ImportedTable, import_files


def init(options: Namespace) -> int:
    project = create_project(options.folder, options.db, options.docs, time_zone=options.time_zone, **_reading(options))
    if options.json:
        documents = project.documents and str(project.documents)
        print_json(asdict(project) | {"folder": str(project.folder), "documents": documents})
    else:
        print(printable(_init_report(project)))
    print_notes(project.notes)
    return 0


def _init_report(project: NewProject) -> str:
    sections = {
        "Tables": [f"{name}: {_rows(count)}" for name, count in project.tables.items()],
        **_guesses(project.inferred_joins, project.standing_filters),
        "Documents, read where they are": [str(project.documents)] if project.documents else [],
        "Days and today are those of (time_zone in assistant.toml)": [project.time_zone],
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
    if options.json:
        print_json(asdict(imported))
    else:
        tables = {"Tables": list(map(_line, imported.tables))}
        print(printable(_listed(tables | _guesses(imported.inferred_joins, imported.standing_filters))))
    print_notes(imported.notes)
    return 0


def _line(table: ImportedTable) -> str:
    if table.action == "appended":
        return f"{table.name}: appended {_rows(table.rows_read)}, making {table.rows:,}"
    return f"{table.name}: {table.action}, {_rows(table.rows)}"


def _reading(options: Namespace) -> Options:
    return cast(Options, {name: getattr(options, name) for name in Options.__annotations__})


def _rows(count: int) -> str:
    return f"{count:,} row{'' if count == 1 else 's'}"


def _guesses(joins: list[str], filters: dict[str, str]) -> dict[str, list[str]]:
    return {
        "Joins inferred from names and values": joins,
        "Deleted rows are left out of every answer, by these standing filters": [
            f"{name}: {condition}" for name, condition in filters.items()
        ],
    }


def _listed(sections: dict[str, list[str]]) -> str:
    return "\n\n".join("\n  ".join([f"{heading}:", *items]) for heading, items in sections.items() if items)
