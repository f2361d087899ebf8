"""Finds the columns that tell a table's rows apart, name them, and mark them as deleted."""

import re

from sqlglot import exp

from qwen_assistant.ingest.description import quoted
from qwen_assistant.ingest.drafting.cues import NameWords, cues, key_stem, words_of
from qwen_assistant.ingest.drafting.table_draft import TableDraft

_FLAG_SPELLINGS = (("0", "1"), ("N", "Y"), ("n", "y"), ("F", "T"), ("false", "true"), ("否", "是"))
_MIN_ABBREVIATION = 3


def closeness(stem: NameWords, table: TableDraft) -> int:
    """3 if `stem` is the table's name, 2 if it shortens it (cust, or c), 1 if it is its last words; else 0."""
    return max(_closeness(stem, name) for name in table.wordings) if stem else 0


def _closeness(stem: NameWords, name: NameWords) -> int:
    if "".join(stem) == "".join(name):
        return 3
    end = name[-len(stem) :]
    if len(end) < len(stem) or stem[:-1] != end[:-1] or not end[-1].startswith(stem[-1]):
        return 0
    return 2 if end == name else int(stem == end or len(stem[-1]) >= _MIN_ABBREVIATION)


def primary_key_of(table: TableDraft) -> list[str]:
    if table.source.primary_key:
        return table.source.primary_key
    declared_links = {column.lower() for key in table.source.foreign_keys for column in key.columns}
    ranked = []
    for position, (column, entry) in enumerate(table.entry.columns.items()):
        stems = [stem for words in table.wordings_of(column) if (stem := key_stem(words)) is not None]
        is_own = any(not stem or closeness(stem, table) for stem in stems)
        if stems and not entry.is_date and (is_own or (position == 0 and column.lower() not in declared_links)):
            ranked.append((not is_own, words_of(column)[-1:] != ("id",), position, column))
    return next(([column] for *_, column in sorted(ranked) if table.rows.is_key(column)), [])


def name_column_of(table: TableDraft) -> str | None:
    ranked = [
        (rank, position, column)
        for position, (column, entry) in enumerate(table.entry.columns.items())
        if entry.is_text and not (entry.is_date or entry.measure or entry.references)
        for words in table.wordings_of(column)
        if (rank := _rank_as_name(table, column, words)) is not None
    ]
    return min(ranked)[2] if ranked else None


def _rank_as_name(table: TableDraft, column: str, words: NameWords) -> int | None:
    stem = name_stem(words)
    if stem is None:
        is_like_table = any("".join(words) == "".join(name) or name[-len(words) :] == words for name in table.wordings)
        return 2 if is_like_table and not table.rows.all_match(column, r"\d+") else None
    qualifiers = cues("name_qualifiers")
    if not stem or (closeness(stem, table) and stem not in qualifiers):
        return 0
    if stem[-1:] in qualifiers and (len(stem) == 1 or closeness(stem[:-1], table)):
        return 3 + qualifiers.index(stem[-1:])
    # Another thing's name repeats; the row's own does not.
    return 3 + len(qualifiers) if table.rows.is_unique(column) else None


def name_stem(words: NameWords) -> NameWords | None:
    for cue in cues("name"):
        if words[-len(cue) :] == cue:
            return words[: -len(cue)]
        if words and cue[0].isascii() and words[-1].endswith(cue[0]):
            return (*words[:-1], words[-1].removesuffix(cue[0]))
    return None


def soft_delete_filter(table: TableDraft) -> str | None:
    """The filter that hides soft-deleted rows, only where both a column's name and its values leave no doubt."""
    for column in table.entry.columns:
        words = words_of(column)
        is_moment, is_flag = words in cues("soft_delete", "moment"), words in cues("soft_delete", "flag")
        if condition := (is_moment and _undated(table, column)) or (is_flag and _unflagged(table, column)):
            # A table with nothing but deleted rows is an archive of them.
            return condition if not table.rows.count or table.rows.any_meet(condition) else None
    return None


def _undated(table: TableDraft, column: str) -> str | None:
    entry, rows, name = table.entry.columns[column], table.rows, identifier(column)
    # Some schemas write 0, or a date at the edge of the calendar, for "never".
    if entry.is_number and rows.all_match(column, r"0|\d{8,13}"):
        return f"coalesce({name}, 0) = 0"
    if rows.examples(column) and not (entry.is_date and rows.all_match(column, r"(199|20).*|1\d{9}(\d{3})?")):
        return None
    return f"coalesce({name}, '') = ''" if entry.is_text and rows.any_meet(f"{name} = ''") else f"{name} IS NULL"


def _unflagged(table: TableDraft, column: str) -> str | None:
    entry, rows, name = table.entry.columns[column], table.rows, identifier(column)
    if entry.type == "BOOLEAN":
        return f"{name} IS NOT TRUE"
    if entry.is_date:
        return _undated(table, column)
    kept_by_comment = [code for code, (meaning,) in entry.values.items() if not _means_deleted(meaning)]
    for kept, deleted in (*_FLAG_SPELLINGS, ("0", "2")):
        # 2 for deleted is a convention of some admin frameworks, trusted only where the comment says so.
        if (entry.values and kept_by_comment != [kept]) or (deleted == "2" and "2" not in entry.values):
            continue
        if rows.all_match(column, f"{kept}|{deleted}") or (not rows.count and entry.is_number):
            return f"{name} IS DISTINCT FROM {deleted if entry.is_number else repr(deleted)}"
    return None


def _means_deleted(meaning: str) -> bool:
    return bool(re.search(r"(?i)^(?:是|yes|true)$|^(?!.*(?:未|不|没|否|\bnot\b|\bun|\bnon)).*(?:删|delet)", meaning))


def identifier(column: str) -> str:
    return column if exp.SAFE_IDENTIFIER_RE.match(column) else quoted(column)
