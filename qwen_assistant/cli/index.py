"""The `index` command."""

from argparse import Namespace
from contextlib import closing
from dataclasses import asdict

from qwen_assistant.cli.display import print_json, print_notes, printable
from qwen_assistant.errors import UsageError
from qwen_assistant.knowledge.changes import IndexChanges
from qwen_assistant.project.project import Project

_MAX_LISTED = 20


def index(options: Namespace) -> int:
    with closing(Project(options.project, options.model, options.today, options.role)) as project:
        if project.library is None:
            raise UsageError("This project has no documents. Set `folder` under [documents] in assistant.toml.")
        changes = project.library.update()
    if options.json:
        print_json(asdict(changes))
    else:
        print(printable(_report(changes)))
    print_notes(changes.notices)
    return 0


def _report(changes: IndexChanges) -> str:
    lines = []
    for heading, sources in {"Added": changes.added, "Changed": changes.changed, "Removed": changes.removed}.items():
        more = [f"and {len(sources) - _MAX_LISTED:,} more"] * (len(sources) > _MAX_LISTED)
        lines += [f"{heading}:", *(f"  {line}" for line in sources[:_MAX_LISTED] + more)] * bool(sources)
    return "\n".join([*(lines or ["Nothing changed."]), changes.summary])
