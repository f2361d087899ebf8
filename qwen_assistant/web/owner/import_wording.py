"""What an import does, in the page's words."""

import re
from collections.abc import Iterable
from dataclasses import asdict

from qwen_assistant.ingest.options import ReadOptionKeywords, flag
from qwen_assistant.project.importing import ImportedTable
from qwen_assistant.web.owner.import_notes import plain_note
from qwen_assistant.web.visit import VisitorSession

# Each flag that a reader's message may name, and the key of the choice that stands for it on the page.
_CHOICES = {flag(name): f"option_{name}" for name in ReadOptionKeywords.__annotations__} | {
    "--update": "mode_update",
    "--replace": "mode_replace",
    "--append": "mode_append",
    "--allow-repeats": "option_repeats",
}
_FLAG = re.compile(rf"(?<![\w-])(?:{'|'.join(_CHOICES)})(?![\w-])")


def in_page_words(visit: VisitorSession, message: str) -> str:
    return _FLAG.sub(lambda found: f"“{visit.say(_CHOICES[found[0]])}”", message)


def note_lines(visit: VisitorSession, notes: Iterable[str]) -> list[str]:
    return [in_page_words(visit, plain) for note in notes if (plain := plain_note(note, visit.language))]


def outcome_line(visit: VisitorSession, table: ImportedTable, tense: str) -> str:
    figures = asdict(table.counts) | {"read": table.rows_read, "rows": table.rows}
    key = f"{tense}_{table.action}" + "_with_removals" * (table.action == "updated" and table.counts.removed > 0)
    return visit.say(key, name=table.name, **{name: f"{count:,}" for name, count in figures.items()})
