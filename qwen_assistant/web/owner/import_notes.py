"""Rewords the importer's common notes, which are in English and for a terminal, for an owner in the app."""

import re

from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language

_ROWS = r"rows? (?P<rows>\d+(?:, \d+)*)(?: and (?P<more>[\d,]+) more)?"
# By the key of its message: how a note reads after the file, the table or the column that it is about.
_NOTES = {
    "titles": rf"Skipped {_ROWS} above the header: (?P<text>.*)\.",
    "totals": rf"Skipped {_ROWS}(?: as totals(?:: .*)?|, which adds? up other rows| as subtotals: .*)\.",
    "total_differs": rf"The total in {_ROWS} is not the sum of the rows\. .*",
    "footnotes": rf"Skipped {_ROWS} as notes: (?P<text>.*)\.",
    "header_rows": rf"Read {_ROWS} as one header\.",
    "header_again": rf"Skipped the header where it is repeated, in {_ROWS}\.",
    "empty_rows": r"Skipped (?P<count>[\d,]+) empty rows?\.",
    "empty_sheet": r"Skipped, since it is empty\.",
    "hidden_sheet": r"Skipped, since it is hidden\. .*",
    "notes_sheet": r"Skipped, since it holds notes, not a table\. .*",
    "sheets_joined": r"(?P<names>'.*') are now one table\. .*",
    "unnamed": r"Gave columns that had no name these: (?P<names>.*)\.",
    "encoding": r"Read as (?!gb18030 )(?P<name>\S+) text\. .*",
    "no_value": r"(?P<text>'.*') is read as no value, in (?P<count>[\d,]+) of its cells\.",
    "text": r"It is kept as text and cannot be computed with, because of (?P<text>'.*')\. Correct .*",
    "day_first": r"Its dates are read day first, as in the table's earlier files\.",
    "month_first": r"Its dates are read month first, as in the table's earlier files\.",
    "unit": r"The title gives the unit (?P<unit>\S+)\. .*",
    "matched": r"(?P<new>'.*') is read as (?P<old>'.*')\.",
    "new_columns": r"Drafted entries for the new columns (?P<names>.*)\.",
    "lost_columns": r"It no longer has the columns (?P<names>.*)\.",
    "empty_earlier": r"(?P<names>'.*') is empty in the earlier rows of .*",
    "empty_new": r"(?P<names>'.*') is empty in the new rows of .*",
    "repeats_kept": r"(?P<count>[\d,]+) of its rows equal rows that .* had\. Both are kept\.",
    "counter": r"(?P<name>.*) starts again in each export, so it is no key\. The file's days are replaced\.",
    "kept_before": r"The file has no rows before (?P<at>.*), so that day's (?P<count>[\d,]+) rows before then are .*",
    "kept_after": r"The file has no rows after (?P<at>.*), so that day's (?P<count>[\d,]+) rows after then are .*",
    "respelt": r"In (?P<count>[\d,]+) rows, (?P<names>.*) differs from the table's only in leading zeros, .*",
    "older": r"(?P<name>.*) was taken in before, and later exports since\. .*",
    "other_file": r"It held (?P<old>.*), and now holds (?P<new>.*)\.",
    "options": r"Used --.* as in its last import\.",
}
# Undo stands in for the catalog's copy, the preview says how rows are matched, and Chinese Excel writes gb18030.
_NO_USE = re.compile(
    r"The catalog as it was is kept in .*"
    r"|.* now repeats, so it is no longer the primary key\."
    r"|.*: Read as gb18030 text\. .*"
)


def plain_note(note: str, language: Language) -> str | None:
    """None for one that is of no use in the app. One that is not known stays as it is."""
    if _NO_USE.fullmatch(note):
        return None
    for key, pattern in _NOTES.items():
        if found := re.fullmatch(rf"(?P<place>.+?): (?:'(?P<column>[^']+)': )?{pattern}", note):
            values = found.groupdict("")
            if values.get("more"):
                values["rows"] += "…"
            place = say("web_note_column", language, **values) if values["column"] else values["place"]
            return say("web_note", language, place=place, text=say(f"web_note_{key}", language, **values))
    return note
