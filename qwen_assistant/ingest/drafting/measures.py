"""Tells amounts that add up from other numbers, and both from numbers that only label a row."""

import re
from typing import Literal

from qwen_assistant.ingest.drafting.cues import NameWords, cues, ending, mentions, singular, spelled_words, words_of
from qwen_assistant.ingest.drafting.identity import name_column_of
from qwen_assistant.ingest.drafting.table_draft import TableDraft
from qwen_assistant.language.units import COUNTABLE, CURRENCIES, unit_named
from qwen_assistant.language.words import has_han
from qwen_assistant.sql.catalog.entries import Column

MeasureKind = Literal["sum", "value"]

_MIN_SERIALS = 20
_SHORT_NUMBER = r"-?\d{1,7}(\.\d+)?"
_PLAIN_NUMBER = r"-?(0|[1-9]\d{0,14})(\.\d+)?"
# Flags, years, months such as 202501, and runs of digits as long as a phone number.
_LABELS = ("[01]", r"(1[89]|20)\d\d", r"(19|20)\d\d(0[1-9]|1[0-2])(\d\d)?", r"\d{10,}")
_COUNTING_WORDS = (("number", "of"), ("no", "of"), ("num",), ("n",), ("count",), ("cnt",))
_PREPOSITIONS = ("of", "in", "by", "for", "to", "from", "on", "at")
_ADDITIVE_DIMENSIONS = (*CURRENCIES, *COUNTABLE)
_SPANS = ("years", "months", "weeks", "days", "hours", "minutes", "seconds", "times")


def measure_of(table: TableDraft, column: str) -> MeasureKind | None:
    entry = table.entry.columns[column]
    is_key = entry.references or table.entry.primary_key == [column]
    if is_key or entry.values or entry.is_date or not (entry.is_number or entry.is_text):
        return None
    kind = _kind_of(column, entry)
    # Paying accounts are a count, though an account is a label.
    last = (spelled_words(column) or ("",))[-1]
    kind = None if kind == "label" and entry.is_number and singular(last) != last else kind
    if kind in ("key", "label") or (entry.is_text and not table.rows.all_match(column, _PLAIN_NUMBER)):
        return None
    if entry.unit == "%":
        return "value"
    if kind == "time":
        is_short = table.rows.all_match(column, _SHORT_NUMBER)
        return "value" if is_short and not table.rows.all_match(column, _LABELS[1]) else None
    if kind == "sum":
        return None if _is_serial_number(table, column) else "value" if _is_level(table, column) else "sum"
    if kind == "value" and words_of(column)[:1] == ("weight",) and _is_a_log(table):
        return "sum"
    if kind == "value" and spelled_words(column)[-1:] == ("discounts",):
        return "sum"
    return "value" if kind else _measure_without_cue(table, column)


def measure_by_name(column: str, entry: Column) -> MeasureKind | None:
    kind = _kind_of(column, entry)
    return "sum" if kind == "sum" else "value" if kind == "value" else None


def _kind_of(column: str, entry: Column) -> str | None:
    return next(filter(None, map(kind_by_name, (*entry.names, column))), None)


def _is_a_log(table: TableDraft) -> bool:
    return table.entry.date_column is not None and not table.entry.name_column


def _lists_things(table: TableDraft) -> bool:
    name = name_column_of(table)
    return table.rows.is_unique(name) if name else bool(table.entry.primary_key and not table.entry.date_column)


def _is_serial_number(table: TableDraft, column: str) -> bool:
    """Whether "num" means an identifier, as in invoice_num, and not a count, as in item_num."""
    words, rows = words_of(column), table.rows
    if words[-1:] != ("num",):
        return False
    is_ever_different = rows.count >= _MIN_SERIALS and rows.is_unique(column) and rows.all_match(column, r"\d+")
    return is_ever_different or ending(words[:-1])[1] in ("key", "label")


def _is_level(table: TableDraft, column: str) -> bool:
    """A bare "quantity" in a dated table of stock."""
    is_snapshot = any(name[-len(cue) :] == cue for name in table.wordings for cue in cues("snapshot"))
    is_bare = any(words in cues("bare_amounts") for words in table.wordings_of(column))
    return is_snapshot and is_bare and table.entry.date_column is not None


def _measure_without_cue(table: TableDraft, column: str) -> MeasureKind | None:
    entry, rows = table.entry.columns[column], table.rows
    if unit := unit_named(entry.unit):
        is_yield = unit.dimension in ("weight", "volume") and _is_a_log(table)
        return "sum" if unit.dimension in _ADDITIVE_DIMENSIONS or is_yield else "value"
    last = (spelled_words(column) or ("",))[-1]
    if singular(last) != last and entry.is_number:  # a plural counts things
        return "sum"
    # A store or an invoice goes by its number.
    is_a_thing = any(words_of(column) in cues("anywhere", kind) for kind in ("thing", "party", "document"))
    if is_a_thing or column in table.entry.primary_key or any(rows.all_match(column, label) for label in _LABELS):
        return None
    # Most whole numbers that nothing else explains are counts, or days with their halves. In a list of things they
    # are as often sizes, which are never 0.
    is_of_things = _lists_things(table) and not has_han(column) and "0" not in rows.examples(column)
    if entry.is_number and not is_of_things and rows.all_match(column, r"\d+(\.50*)?"):
        return "sum"
    # Whole numbers kept as text are most often codes.
    return None if entry.is_text and rows.all_match(column, r"\d+") else "value"


def kind_by_name(name: str) -> str | None:
    # The year of sales_2024 says nothing of its kind.
    name = re.sub(r"[\W_]*(?:(?<=[\W_])[qQhH])?\d+$", "", name)
    words, spelled = words_of(name), spelled_words(name)
    if not words:
        return None
    if mentions(words[:2] if not words[0].isascii() else words[:1], "flag") or mentions(words[-2:], "flag"):
        return "label"
    head = _head_kind(words, spelled)
    return "value" if mentions(words, "not_additive") and (head != "key" or "number" in words) else head


def _head_kind(words: NameWords, spelled: NameWords) -> str | None:
    if any(words[: len(start)] == start and len(words) > len(start) for start in _COUNTING_WORDS):
        return "sum"
    # In "year of sale" the head comes first.
    end = next((n for n, word in enumerate(words) if n and word in _PREPOSITIONS and n < len(words) - 1), len(words))
    if spelled[:end][-1] in _SPANS:
        return "sum" if spelled[:end][-1] != "years" else "value"
    if words[0] == "number" and len(words) > 1:
        return "sum"
    kind = ending(words[:end])[1]
    if kind in ("time", "value") and words[0] == "total" and words[-1] in ("price", "time", "weight", "score"):
        return "sum"
    return kind or ("sum" if mentions(words, "additive") else None)
