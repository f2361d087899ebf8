"""Every row behind an answer, as a file."""

from typing import Literal

from qwen_assistant.answer.display.exports import as_csv, as_excel
from qwen_assistant.answer.display.sheets import Entry, Sheet, heading
from qwen_assistant.language.words import Language
from qwen_assistant.service.service import Service
from qwen_assistant.store.owner import Owner

FileKind = Literal["csv", "xlsx"]


def file_of(service: Service, owner: Owner, entry: Entry, sheet: Sheet, kind: FileKind, language: Language) -> bytes:
    """An answer holds only the first rows of a long result. For the rest its query is run again, and audited."""
    rows = sheet.rows
    if sheet.total_rows > len(rows):
        rows = service.run(owner, entry["sql"], f"Download of {sheet.total_rows:,} rows").rows
    return (as_csv if kind == "csv" else as_excel)([heading(column, language) for column in sheet.fields], rows)
