"""Finds dates that are stored as numbers or text, and the date of the event that a row records."""

from collections.abc import Iterable
from typing import Literal

from qwen_assistant.ingest.drafting.cues import NameWords, ending, key_stem, mentions, words_of
from qwen_assistant.ingest.drafting.months import MONTH_NAME, SIX_DIGITS, YEAR, are_months, names_a_month
from qwen_assistant.ingest.drafting.table_draft import TableDraft

DateFormat = Literal["yyyymmdd", "epoch_s", "epoch_ms", "iso", "yyyymm", "yyyy-mm", "mon yyyy"]

_MONTH, _DAY = "(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
_ISO = rf"\d{{4}}(-{_MONTH}-|/{_MONTH}/){_DAY}([ T]\d\d:\d\d(:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?)?)?"
# A bare number is a date only under a name that says so. Epochs run from 1989 to 2096.
_NUMBERS: dict[DateFormat, str] = {
    "yyyymmdd": rf"(19|20)\d\d{_MONTH}{_DAY}|99991231",
    "epoch_s": r"([6-9]|[1-3]\d)\d{8}(\.\d+)?",
    "epoch_ms": r"([6-9]|[1-3]\d)\d{11}",
}
_MONTHS: dict[DateFormat, str] = {
    "yyyymm": SIX_DIGITS,
    "yyyy-mm": rf"{YEAR}([-/](0?[1-9]|1[0-2])|年(0?[1-9]|1[0-2])月份?|\.{_MONTH})",
    "mon yyyy": rf"{MONTH_NAME}([-/ ]?|[.,] ){YEAR}",
}
_UNLIKELINESS = {"record_date": 1, "later_date": 2, "personal_date": 3, "upkeep_date": 3, "deletion": 3}
_NEVER_THE_EVENT = 3


def date_format_of(table: TableDraft, column: str) -> DateFormat | None:
    entry = table.entry.columns[column]
    if entry.is_text and table.rows.all_match(column, _ISO):
        return "iso"
    if month := _month_format_of(table, column):
        return month
    if not (entry.is_text or entry.is_number) or not any(map(_names_a_date, table.wordings_of(column))):
        return None
    if not table.rows.examples(column):
        return "yyyymmdd" if "yyyymmdd" in entry.description.lower() else None
    return next((name for name, pattern in _NUMBERS.items() if table.rows.all_match(column, pattern)), None)


def _month_format_of(table: TableDraft, column: str) -> DateFormat | None:
    entry, rows = table.entry.columns[column], table.rows
    forms: Iterable[DateFormat] = _MONTHS if entry.is_text else ["yyyymm"] if entry.is_number else []
    form = next((form for form in forms if rows.all_match(column, _MONTHS[form])), None)
    names = (*entry.names, column)
    is_sure = form and (any(map(names_a_month, names)) or all(are_months(n, {*rows.examples(column)}) for n in names))
    return form if is_sure else None


def _names_a_date(words: NameWords) -> bool:
    cue, kind = ending(words)
    if kind in ("sum", "value"):
        return False
    if kind == "key":
        return (key_stem(words) or ())[-1:] in (("date",), ("day",))
    return mentions(words, "date") or mentions(cue, "date")


def date_column_of(table: TableDraft) -> str | None:
    """The column that dates each row's event.

    Never a birthday or the time of an edit: "last month" would then give a wrong number rather than none.
    """
    own_words = {word for words in table.wordings for word in words}
    ranked = [
        (
            _unlikeliness(table, column),
            _is_monthly(table, column),
            own_words.isdisjoint(words_of(column)[:1]),
            n,
            column,
        )
        for n, (column, entry) in enumerate(table.entry.columns.items())
        if entry.is_date and (table.rows.examples(column) or (not table.rows.count and "[" not in entry.type))
    ]
    return next((column for rank, *_, column in sorted(ranked) if rank < _NEVER_THE_EVENT), None)


def _is_monthly(table: TableDraft, column: str) -> bool:
    """Whether the column holds only months. A column of days is preferred, since it can answer for a day or a week."""
    entry = table.entry.columns[column]
    return entry.date_format in _MONTHS or (entry.type == "DATE" and table.rows.all_match(column, ".*-01"))


def _unlikeliness(table: TableDraft, column: str) -> int:
    # In a table of returns, the date of return is the event.
    kinds = [kind for kind in _UNLIKELINESS if not any(mentions(words, kind) for words in table.wordings)]
    ranks = [_UNLIKELINESS[kind] for kind in kinds for words in table.wordings_of(column) if mentions(words, kind)]
    return max(ranks, default=0)
