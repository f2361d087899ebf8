"""The text that previews a removal or an undo: a first line, and then its details."""

from qwen_assistant.ingest.dependents import TableDependent
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.project.removal import RemovalPlan
from qwen_assistant.project.undo_log import TableChange
from qwen_assistant.project.undoing import UndoPlan


def removal_lines(removal: RemovalPlan, language: Language) -> list[str]:
    if removal.kind == "table":
        first = say("remove_table", language, name=removal.name, rows=f"{removal.rows:,}")
        return [first, *(_fates(removal.dependents, language) or [say("remove_nothing_depends", language)])]
    first = say("remove_own_document" if removal.keeps_file else "remove_document", language, name=removal.name)
    return [first, *(say("remove_from_role", language, dependent=each.text(language)) for each in removal.dependents)]


def undo_lines(undo: UndoPlan, language: Language) -> list[str]:
    lines = [say("undo_heading", language, step=undo.step.text(language, undo.zone))]
    for name, (now, then) in undo.rows.items():
        key = "undo_table_goes" if then is None else "undo_table_returns" if now is None else "undo_table_changes"
        lines.append(say(key, language, name=name, now=f"{now or 0:,}", then=f"{then or 0:,}"))
        if key == "undo_table_changes" and (change := undo.step.changes.get(name)):
            lines += _row_fates(name, change, language)
    lines += [say("undo_column_goes", language, name=name, column=column) for name, column in undo.lost if column]
    for document in undo.step.documents:
        is_new = document.digest and (document.was_removed or not document.has_copy)
        lines.append(say("undo_document_goes" if is_new else "undo_document_returns", language, name=document.name))
    return lines + _fates(undo.dependents, language)


def _row_fates(name: str, change: TableChange, language: Language) -> list[str]:
    if change.was_replaced:
        return [say("undo_rows_replaced", language, name=name)]
    counts = {"added": change.added, "changed": change.changed, "removed": change.removed}
    lines = [say(f"undo_rows_{kind}", language, name=name, rows=f"{rows:,}") for kind, rows in counts.items() if rows]
    return lines or [say("undo_rows_same", language, name=name)]


def _fates(dependents: list[TableDependent], language: Language) -> list[str]:
    keys = {"role": "remove_blocked_by", "approved": "remove_suspends"}
    return [say(keys.get(each.kind, "remove_takes"), language, dependent=each.text(language)) for each in dependents]
