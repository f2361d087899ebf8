"""Finds dates that are stored as numbers or text, and the date of the event that a row records."""

from typing import Literal

from qwen_assistant.ingest.drafting.cues import Words, ending, key_stem, mentions, words_of
from qwen_assistant.ingest.drafting.table_draft import TableDraft

DateFormat = Literal["yyyymmdd", "epoch_s", "epoch_ms", "iso"]

_MONTH, _DAY = "(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
_ISO = rf"\d{{4}}(-{_MONTH}-|/{_MONTH}/){_DAY}([ T]\d\d:\d\d(:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?)?)?"
# A bare number is a date only under a name that says so. Epochs run from 1989 to 2096.
_NUMBERS: dict[DateFormat, str] = {
    "yyyymmdd": rf"(19|20)\d\d{_MONTH}{_DAY}|99991231",
    "epoch_s": r"([6-9]|[1-3]\d)\d{8}(\.\d+)?",
    "epoch_ms": r"([6-9]|[1-3]\d)\d{11}",
}
_UNLIKELINESS = {"record_date": 1, "later_date": 2, "personal_date": 3, "upkeep_date": 3, "deletion": 3}
_NEVER_THE_EVENT = 3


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
        return (key_stem(words) or ())[-1:] in (("date",), ("day",))
    return mentions(words, "date") or mentions(cue, "date")


def date_column_of(table: TableDraft) -> str | None:
    """Never a birthday or the time of an edit: "last month" would then give a wrong number rather than none."""
    own_words = {word for words in table.wordings for word in words}
    ranked = [
        (_unlikeliness(table, column), own_words.isdisjoint(words_of(column)[:1]), position, column)
        for position, (column, entry) in enumerate(table.entry.columns.items())
        if entry.is_date and (table.rows.examples(column) or (not table.rows.count and "[" not in entry.type))
    ]
    return next((column for rank, *_, column in sorted(ranked) if rank < _NEVER_THE_EVENT), None)


def _unlikeliness(table: TableDraft, column: str) -> int:
    # In a table of returns, the date of return is the event.
    kinds = [kind for kind in _UNLIKELINESS if not any(mentions(words, kind) for words in table.wordings)]
    ranks = [_UNLIKELINESS[kind] for kind in kinds for words in table.wordings_of(column) if mentions(words, kind)]
    return max(ranks, default=0)
