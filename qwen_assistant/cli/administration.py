"""The keys and audit commands, for whoever runs the service."""

import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import asdict
from datetime import datetime
from typing import Any

from qwen_assistant.cli.display import print_json, print_table, printable
from qwen_assistant.errors import NotFound, UsageError, one_line
from qwen_assistant.project.project import Project
from qwen_assistant.store.api_keys import ApiKey
from qwen_assistant.store.audit import AuditRecord
from qwen_assistant.store.owner import GUEST, checked_user_id

_MAX_RECORDS = 1_000_000


def keys(options: Namespace) -> int:
    if (options.action == "list") != (options.name is None) or (options.admin and options.action != "add"):
        raise UsageError("Use `keys add USER [--role R] [--admin]`, `keys list` or `keys revoke ID`.")
    with closing(Project(options.project, role=options.role)) as project:
        {"add": _add, "list": _list, "revoke": _revoke}[options.action](project, options)
    return 0


def audit(options: Namespace) -> int:
    if not 1 <= options.limit <= _MAX_RECORDS:
        raise UsageError(f"--limit must be from 1 to {_MAX_RECORDS:,}.")
    with closing(Project(options.project)) as project:
        records = [_shown(item, project) for item in project.storage.open().audit.latest(options.limit, options.user)]
    if options.json:
        print_json({"records": records})
        return 0
    for record in records:
        heading = "-- {created_at} {user_id} ({role}) {outcome}, request {request_id}".format(**record)
        print(printable(f"{heading}\n-- {one_line(record['question'])}\n{record['sql']}".rstrip()), end="\n\n")
    if not records:
        print("No query has been run through `serve`, `web` or `mcp`.", file=sys.stderr)
    return 0


def _add(project: Project, options: Namespace) -> None:
    if checked_user_id(options.name).strip() in (GUEST, ""):
        raise UsageError(f"A key needs a user id other than {GUEST}, which is shared by all who have none.")
    role = options.role or project.settings.default_role
    entry, key = project.storage.open().api_keys.add(options.name, role, options.admin)
    print_json(_shown(entry, project) | {"key": key}) if options.json else print(key)
    rank = ", an administrator" * entry.is_admin
    print(f"Key {entry.id}, for {entry.user_id} in the role {role}{rank}. It is not shown again.", file=sys.stderr)


def _list(project: Project, options: Namespace) -> None:
    entries = [_shown(entry, project) for entry in project.storage.open().api_keys.all()]
    if options.json:
        print_json({"keys": entries})
    elif entries:
        print_table(list(entries[0]), [tuple(entry.values()) for entry in entries])
    else:
        print("There are no keys.", file=sys.stderr)


def _revoke(project: Project, options: Namespace) -> None:
    if not project.storage.open().api_keys.revoke(options.name):
        raise NotFound("No key has that id. `keys list` shows them.")
    print_json({"revoked": options.name}) if options.json else print(f"Key {options.name} is revoked.")


def _shown(item: ApiKey | AuditRecord, project: Project) -> dict[str, Any]:
    return asdict(item) | {
        "created_at": datetime.fromtimestamp(item.created_at, project.clock.zone).isoformat("T", "seconds")
    }
