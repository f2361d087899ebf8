"""The `init` command."""

import shlex
from argparse import Namespace
from dataclasses import asdict

from qwen_assistant.cli.display import print_json, print_notes, printable
from qwen_assistant.cli.importing import guesses, listed, reading, rows
from qwen_assistant.project.creation import NewProject, create_project


def init(options: Namespace) -> int:
    project = create_project(options.folder, options.db, options.docs, time_zone=options.time_zone, **reading(options))
    if options.json:
        documents = project.documents and str(project.documents)
        print_json(asdict(project) | {"folder": str(project.folder), "documents": documents})
    else:
        print(printable(_report(project)))
    print_notes(project.notes)
    return 0


def _report(project: NewProject) -> str:
    sections = {
        "Tables": [f"{name}: {rows(count)}" for name, count in project.tables.items()],
        **guesses(project.inferred_joins, project.standing_filters),
        "Documents, read where they are": [str(project.documents)] if project.documents else [],
        "Days and today are those of (time_zone in assistant.toml)": [project.time_zone],
    }
    lead = "Check catalog.yaml, which is a draft. Then ask:" if project.tables else "Ask:"
    command = f'qwen-assistant ask --project {shlex.quote(str(project.folder))} "..."'
    return f"Made the project {project.folder}\n\n{listed(sections)}\n\n{lead}\n  {command}"
