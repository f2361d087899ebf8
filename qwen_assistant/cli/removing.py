"""The commands remove and undo. Each says first what it will do."""

from argparse import Namespace
from dataclasses import asdict
from datetime import datetime

from qwen_assistant.cli.changes import can_ask, confirmed, named_project
from qwen_assistant.cli.display import print_json, print_notes, printable
from qwen_assistant.errors import AssistantError
from qwen_assistant.project import removal, undoing
from qwen_assistant.project.change_lines import removal_lines, undo_lines


def remove(options: Namespace) -> int:
    folder = named_project(options)
    plan = removal.plan_removal(folder, options.name)
    if _goes_ahead(options, removal_lines(plan, "en"), "Remove it?"):
        removal.remove(folder, plan)
    return _finish(options, asdict(plan), f"Removed {plan.name}. `undo` brings it back.")


def undo(options: Namespace) -> int:
    folder = named_project(options)
    plan = undoing.plan_undo(folder)
    if _goes_ahead(options, undo_lines(plan, "en"), "Take it back?"):
        print_notes(undoing.undo(folder, plan))
    report: dict[str, object] = {
        "action": plan.step.action,
        "at": datetime.fromtimestamp(plan.step.at, plan.zone).isoformat(timespec="seconds"),
        "files": plan.step.files,
        "tables": [{"name": name, "rows_before": now, "rows": then} for name, (now, then) in plan.rows.items()],
        "documents": [document.name for document in plan.step.documents],
        "dependents": list(map(asdict, plan.dependents)),
    }
    return _finish(options, report, f"Took back {plan.step.text('en', plan.zone)}.")


def _goes_ahead(options: Namespace, lines: list[str], question: str) -> bool:
    if not options.json:
        print(printable("\n  ".join(lines)), flush=True)
    if can_ask(options) and not options.yes and not confirmed(question):
        raise AssistantError("Nothing was changed.")
    return not options.dry_run


def _finish(options: Namespace, report: dict[str, object], done: str) -> int:
    if options.dry_run:
        print_notes(["This was a dry run: nothing was changed."])
    if options.json:
        print_json(report)
    elif not options.dry_run:
        print(printable(done))
    return 0
