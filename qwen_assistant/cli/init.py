"""The `init` command."""

import shlex
import sys
from argparse import Namespace
from dataclasses import asdict

from qwen_assistant.cli.display import print_json, printable
from qwen_assistant.project.creation import NewProject, create_project


def init(options: Namespace) -> int:
    project = create_project(options.folder, options.db, options.docs)
    if options.json:
        documents = project.documents and str(project.documents)
        print_json(asdict(project) | {"folder": str(project.folder), "documents": documents})
    else:
        print(printable(_report(project)))
    for note in project.notes:
        print(printable(note), file=sys.stderr)
    return 0


def _report(project: NewProject) -> str:
    sections = {
        "Tables": [f"{name}: {count:,} row{'' if count == 1 else 's'}" for name, count in project.tables.items()],
        "Joins inferred from names and values": project.inferred_joins,
        "Deleted rows are left out of every answer, by these standing filters": [
            f"{name}: {condition}" for name, condition in project.standing_filters.items()
        ],
        "Documents, read where they are": [str(project.documents)] if project.documents else [],
    }
    lines = [f"Made the project {project.folder}"]
    for heading, items in sections.items():
        lines += ["", f"{heading}:", *(f"  {item}" for item in items)] if items else []
    lead = "Check catalog.yaml, which is a draft. Then ask:" if project.tables else "Ask:"
    return "\n".join([*lines, "", lead, f'  qwen-assistant ask --project {shlex.quote(str(project.folder))} "..."'])
