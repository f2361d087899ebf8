"""The `import` command, and what it shares with `init`."""

from argparse import Namespace
from dataclasses import asdict
from typing import cast

from qwen_assistant.cli.display import print_json, print_notes, printable
from qwen_assistant.errors import UsageError
from qwen_assistant.ingest.options import Options
from qwen_assistant.project.importing import ImportedTable, import_files


def import_tables(options: Namespace) -> int:
    if options.project is None:
        raise UsageError("Name the project to import into with --project. The samples take no imports.")
    imported = import_files(
        options.project, options.files, append=options.append, allow_repeats=options.allow_repeats, **reading(options)
    )
    if options.json:
        print_json(asdict(imported))
    else:
        tables = {"Tables": list(map(_line, imported.tables))}
        print(printable(listed(tables | guesses(imported.inferred_joins, imported.standing_filters))))
    print_notes(imported.notes)
    return 0


def _line(table: ImportedTable) -> str:
    if table.action == "appended":
        return f"{table.name}: appended {rows(table.rows_read)}, making {table.rows:,}"
    return f"{table.name}: {table.action}, {rows(table.rows)}"


def reading(options: Namespace) -> Options:
    return cast(Options, {name: getattr(options, name) for name in Options.__annotations__})


def rows(count: int) -> str:
    return f"{count:,} row{'' if count == 1 else 's'}"


def guesses(joins: list[str], filters: dict[str, str]) -> dict[str, list[str]]:
    return {
        "Joins inferred from names and values": joins,
        "Deleted rows are left out of every answer, by these standing filters": [
            f"{name}: {condition}" for name, condition in filters.items()
        ],
    }


def listed(sections: dict[str, list[str]]) -> str:
    return "\n\n".join("\n  ".join([f"{heading}:", *items]) for heading, items in sections.items() if items)
