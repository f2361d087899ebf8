"""Helpers for the commands that change a project's data: finding the project, and asking to confirm."""

import sys
from argparse import Namespace
from pathlib import Path

from qwen_assistant.cli.display import printable
from qwen_assistant.errors import UsageError
from qwen_assistant.project.changing import own_project


def named_project(options: Namespace) -> Path:
    if options.project is None:
        raise UsageError("Name the project to change with --project. The samples' data is fixed.")
    return own_project(options.project)


def can_ask(options: Namespace) -> bool:
    """Whether a person is at the terminal to confirm. False under cron, in a pipe, or with --json or --dry-run."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return not (options.json or options.dry_run) and all(stream and stream.isatty() for stream in streams)


def confirmed(question: str) -> bool:
    print(printable(question), end=" [y/N] ", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes", "是")
