"""Tells amounts that add up from other numbers, and both from numbers that only label a row."""

from typing import Literal

from qwen_assistant.ingest.drafting.cues import Words, ending, mentions, singular, spelled_words, words_of
from qwen_assistant.ingest.drafting.table_draft import TableDraft
from qwen_assistant.language.units import unit_named

_PLAIN_NUMBER = r"-?(0|[1-9]\d{0,14})(\.\d+)?"
_YEAR = r"(1[89]|20)\d\d"
_COUNTING_WORDS = (("number", "of"), ("no", "of"), ("num",), ("n",), ("count",), ("cnt",))
_PREPOSITIONS = ("of", "in", "by", "for", "to", "from", "on", "at")
_ADDITIVE_DIMENSIONS = ("yuan", "dollar", "euro", "pound", "yen", "hk_dollar", "people", "vehicles", "orders", "count")
_SPANS = ("years", "months", "weeks", "days", "hours", "minutes", "seconds")


def measure_of(table: TableDraft, column: str) -> Literal["sum", "value"] | None:
    entry = table.entry.columns[column]
    is_key = entry.references or table.entry.primary_key == [column]
    if is_key or entry.values or entry.is_date or not (entry.is_number or entry.is_text):
        return None
    kind = next(filter(None, map(_kind_by_name, (*entry.names, column))), None)
    if kind in ("key", "label") and entry.unit and entry.is_number:  # a time in minutes
        kind = None if kind == "key" or not table.rows.all_match(column, _YEAR) else kind
    if kind in ("key", "label") or (entry.is_text and not table.rows.all_match(column, _PLAIN_NUMBER)):
        return None
    if kind:
        return "sum" if kind == "sum" else "value"
    return _measure_without_cue(table, column)


def _measure_without_cue(table: TableDraft, column: str) -> Literal["sum", "value"] | None:
    entry, rows = table.entry.columns[column], table.rows
    if unit := unit_named(entry.unit):
        return "sum" if unit.dimension in _ADDITIVE_DIMENSIONS else "value"
    last = (spelled_words(column) or ("",))[-1]
    if singular(last) != last and entry.is_number:  # a plural counts things
        return "sum"
    if column in table.entry.primary_key or rows.all_match(column, "[01]") or rows.all_match(column, _YEAR):
        return None
    # Whole numbers kept as text are most often codes.
    return None if entry.is_text and rows.all_match(column, r"\d+") else "value"


def _kind_by_name(name: str) -> str | None:
    words, spelled = words_of(name), spelled_words(name)
    if not words:
        return None
    if mentions(words[:2] if not words[0].isascii() else words[:1], "flag") or mentions(words[-2:], "flag"):
        return "label"
    head = _head_kind(words, spelled)
    return "value" if mentions(words, "not_additive") and (head != "key" or "number" in words) else head


def _head_kind(words: Words, spelled: Words) -> str | None:
    if any(words[: len(start)] == start and len(words) > len(start) for start in _COUNTING_WORDS):
        return "sum"
    # In "year of sale" the head comes first.
    end = next((n for n, word in enumerate(words) if n and word in _PREPOSITIONS and n < len(words) - 1), len(words))
    if spelled[:end][-1] in _SPANS:
        return "sum" if spelled[:end][-1] != "years" else "value"
    if words[0] == "number" and len(words) > 1:
        return "sum"
    kind = ending(words[:end])[1]
    if kind in ("label", "value") and words[0] == "total" and words[-1] in ("price", "time", "weight", "score"):
        return "sum"
    # Further from the head, a cue is trusted only to say that the column is a measure.
    earlier = (ending(words[:stop])[1] for stop in range(end - 1, 0, -1) if words[0].isascii())
    return kind or next((found for found in earlier if found in ("sum", "value")), None)
