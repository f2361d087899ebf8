"""Finds dates that are stored as numbers or text, and the date of the event that a row records."""

from typing import Literal

from qwen_assistant.ingest.drafting.cues import Words, ending, key_stem, mentions
from qwen_assistant.ingest.drafting.table_draft import TableDraft

DateFormat = Literal["yyyymmdd", "epoch_s", "epoch_ms", "iso"]

_MONTH, _DAY = "(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
_ISO = rf"\d{{4}}-{_MONTH}-{_DAY}([ T]\d\d:\d\d(:\d\d(\.\d+)?)?)?"
# A bare number is a date only under a name that says so. Epochs run from 1989 to 2096.
_NUMBERS: dict[DateFormat, str] = {
    "yyyymmdd": rf"(19|20)\d\d{_MONTH}{_DAY}|99991231",
    "epoch_s": r"([6-9]|[1-3]\d)\d{8}(\.\d+)?",
    "epoch_ms": r"([6-9]|[1-3]\d)\d{11}",
}
_UNLIKELY = ("record_date", "later_date", "personal_date", "upkeep_date")


def date_format_of(table: TableDraft, column: str) -> DateFormat | None:
    entry = table.entry.columns[column]
    if entry.is_text and table.rows.all_match(column, _ISO):
        return "iso"
    if not (entry.is_text or entry.is_number) or not any(map(_names_a_date, table.wordings_of(column))):
        return None
    if not table.rows.examples(column):
        return "yyyymmdd" if "yyyymmdd" in entry.description.lower() else None
    return next((name for name, pattern in _NUMBERS.items() if table.rows.all_match(column, pattern)), None)


def _names_a_date(words: Words) -> bool:
    cue, kind = ending(words)
    if kind in ("sum", "value"):
        return False
    if kind == "key":
        return key_stem(words) in (("date",), ("day",)) or words[-2:] == ("date", "key")
    return mentions(words, "date") or mentions(cue, "date")


def date_column_of(table: TableDraft) -> str | None:
    def unlikeliness(column: str) -> tuple[int, bool]:
        wordings = table.wordings_of(column)
        ranks = [n for n, kind in enumerate(_UNLIKELY, 1) for words in wordings if mentions(words, kind)]
        own_words = {word for words in table.wordings for word in words}
        is_own_event = any(words and words[0] in own_words for words in wordings)
        # The date of payment is the event, in a table of payments.
        rank = max(ranks, default=0)
        return 0 if is_own_event and rank <= _UNLIKELY.index("later_date") + 1 and not rank else rank, not is_own_event

    dates = [
        column
        for column, entry in table.entry.columns.items()
        if entry.is_date
        and not entry.type.endswith("]")
        and not any(mentions(words, "deletion") for words in table.wordings_of(column))
        and (table.rows.examples(column) or not table.rows.count)
    ]
    return min(dates, key=unlikeliness, default=None)
