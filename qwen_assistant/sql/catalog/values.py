"""Links the words of a question to the text values that a role's tables hold."""

import json
import re
import sqlite3
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from qwen_assistant.language.names import sound_of
from qwen_assistant.language.words import Span, fold, has_han
from qwen_assistant.sql.catalog.entries import ColumnRef
from qwen_assistant.sql.catalog.index_folder import IndexCacheFolder
from qwen_assistant.sql.catalog.value_keys import ValueKeyToken, key_of, one_slip_away, pieces_of, singulars, words_of
from qwen_assistant.sql.catalog.value_scan import MAX_NAME_CHARACTERS, ColumnValueScanner
from qwen_assistant.sql.catalog.value_tables import EXACT, PINYIN, SHORT, SPELLINGS, write_tables

MAX_NEAR_HITS = 8
_MAX_REMEMBERED = 4_096
_AFTER_EVERY_CHARACTER = "\U0010ffff"
_CLAUSE_BREAK = re.compile(r"[，。、；？！;?!\n]|,(?!\d)")
_SPACED_LETTERS = re.compile(r"[a-z]\s+[a-z]")
_BRACKETS = {")": "(", "]": "[", "》": "《", "】": "【", "」": "「"}

Nearness = Literal["prefix", "part", "misspelt"]


@dataclass(frozen=True)
class StoredValueMatch:
    span: Span
    table: str
    column: str
    value: str
    how: Literal["exact", "short", "pinyin"]


@dataclass(frozen=True)
class FuzzyValueMatch:
    table: str
    column: str
    value: str
    how: Nearness


class ValueIndex:
    """A SQLite index of a role's stored text values. It is opened, or built, on first use. Thread-safe."""

    def __init__(self, folder: IndexCacheFolder, new_scan: Callable[[], ColumnValueScanner]) -> None:
        self._folder = folder
        self._new_scan = new_scan
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()
        # Every word of every question is looked up, and most have been before.
        self._spelt = lru_cache(_MAX_REMEMBERED)(self._look_up_spelling)
        self._some_key_starts_with = lru_cache(_MAX_REMEMBERED)(self._look_up_start)

    def find(self, text: str) -> list[StoredValueMatch]:
        """Every stretch of `text` that spells a stored value, overlapping ones too, from left to right."""
        pieces = pieces_of(text)
        hits = []
        for first in (place for place, piece in enumerate(pieces) if piece.may_begin):
            before = ""
            for last in range(first, len(pieces)):
                word = pieces[last].key
                goes_on = self._some_key_starts_with(before + word)
                if last + 1 == len(pieces) or pieces[last + 1].may_end_before:
                    keys = [before + word] if goes_on else []
                    singular_keys = [before + singular for singular in sorted(singulars(word))]
                    hits += self._hits(text, pieces[first], pieces[last], keys, singular_keys)
                if not goes_on:
                    break
                before += word
        return hits

    def near(self, word: str) -> list[FuzzyValueMatch]:
        """Values that `word` may have been meant for, the likeliest first."""
        key = key_of(word)
        if not any(map(str.isalnum, key)) or len(key) > MAX_NAME_CHARACTERS:
            return []
        hits: dict[tuple[str, str, str], FuzzyValueMatch] = {}
        for how, rows in self._candidates(word, key):
            for table, column, value in rows:
                position = key_of(value).find(key)
                # The search by words is blind to signs: it takes C for C++.
                if position >= 0 or how == "misspelt":
                    hit = FuzzyValueMatch(table, column, value, how if position else "prefix")
                    hits.setdefault((table, column, value), hit)
        return list(hits.values())[:MAX_NEAR_HITS]

    def of(self, table: str, column: str) -> list[str]:
        """All of a column's values, sorted; none if it is not indexed."""
        sql = (
            "SELECT value FROM places CROSS JOIN stored ON stored.id BETWEEN first_value AND last_value "
            "WHERE table_name = ? AND column_name = ? ORDER BY stored.id"
        )
        return [value for (value,) in self._rows(sql, table, column)]

    def columns(self) -> list[ColumnRef]:
        return self._rows("SELECT table_name, column_name FROM places ORDER BY id")

    def columns_holding(self, values: Iterable[str]) -> list[ColumnRef]:
        """The columns that hold any of `values`, exactly as given."""
        return self._rows(
            "SELECT table_name, column_name FROM places WHERE id IN "
            "(SELECT place FROM stored WHERE value IN (SELECT value FROM json_each(?))) ORDER BY id",
            json.dumps(list(values)),
        )

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _candidates(self, word: str, key: str) -> list[tuple[Nearness, list[Any]]]:
        """The rows that each kind of search finds, the surest kind first."""

        def shortest(ids: str, *parameters: object) -> list[Any]:
            sql = f"SELECT table_name, column_name, value FROM named WHERE id IN ({ids}) ORDER BY length(value), id"
            return self._rows(f"{sql} LIMIT {MAX_NEAR_HITS}", *parameters)

        words = words_of(word)
        phrase = '"' + " ".join(words) + '"'
        by_words = "SELECT rowid FROM words WHERE words MATCH ?"
        by_keys = "SELECT id FROM spellings WHERE key IN (SELECT value FROM json_each(?)) AND how BETWEEN ? AND ?"
        by_start = f"SELECT id FROM spellings WHERE key >= ? AND key < ? AND how = {EXACT}"
        if has_han(word):
            slips = shortest(by_keys, json.dumps([sound_of(key)]), PINYIN, PINYIN)
        else:
            slips = shortest(by_keys, json.dumps(list(one_slip_away(words))), EXACT, PINYIN)
        return [
            ("prefix", shortest(by_keys, json.dumps([key]), EXACT, SHORT)),
            ("prefix", shortest(by_words, f"^{phrase}")),
            ("part", shortest(by_words, phrase)),
            ("misspelt", slips),
            # Last, a start that stops inside a word.
            ("prefix", shortest(by_start, key, key + _AFTER_EVERY_CHARACTER)),
        ]

    def _hits(
        self, text: str, first: ValueKeyToken, last: ValueKeyToken, keys: list[str], singular_keys: list[str]
    ) -> list[StoredValueMatch]:
        written = text[first.start : last.end]
        rows = [row for key in keys for row in self._spelt(key)]
        # Where Williams is stored, it is not the plural of William.
        taken = {row[:2] for row in rows if row[3] == EXACT}
        rows += [row for key in singular_keys for row in self._spelt(key) if row[3] == EXACT and row[:2] not in taken]
        rows = _closest(written, [row for row in rows if not _is_split_by_chance(written, row[2], row[3])])
        return [
            StoredValueMatch(_with_brackets(text, first.start, last.end), table, column, value, SPELLINGS[how])
            for table, column, value, how in rows
        ]

    def _look_up_spelling(self, key: str) -> list[Any]:
        return self._rows(
            "SELECT table_name, column_name, value, how FROM spellings CROSS JOIN named USING (id) WHERE key = ?", key
        )

    def _look_up_start(self, start: str) -> bool:
        following = self._rows("SELECT key FROM spellings WHERE key >= ? ORDER BY key LIMIT 1", start)
        return any(key.startswith(start) for (key,) in following)

    def _rows(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock:
            self._connection = self._connection or self._folder.values(self._fill)
            try:
                return self._connection.execute(sql, parameters).fetchall()
            except sqlite3.DatabaseError:
                # Damage shows only when its page is read.
                damaged, self._connection = self._connection, None
                damaged.close()
                self._connection = self._folder.values(self._fill, is_damaged=True)
                return self._connection.execute(sql, parameters).fetchall()

    def _fill(self, connection: sqlite3.Connection) -> bool:
        scan = self._new_scan()
        write_tables(connection, scan.run())
        return scan.is_repeatable


def _is_split_by_chance(written: str, value: str, how: int) -> bool:
    """Whether a match spans a break by chance: "show us a list" is not the USA, nor 上海、南京 海南."""
    value = value.strip()
    if _CLAUSE_BREAK.search(written) and value.isalnum():
        return True
    is_short_word = how == EXACT and len(value) < 5 and value.isalpha()
    return is_short_word and _SPACED_LETTERS.search(fold(written)) is not None


def _closest(written: str, rows: list[Any]) -> list[Any]:
    """Where a column has both AB-1 and A-B1, the one that was written is the one that is meant."""
    if len(rows) < 2 or not any(map(str.isdigit, written)):
        return rows
    words = words_of(written)
    same = {row for row in rows if row[3] == EXACT and words_of(row[2]) == words}
    settled = {row[:2] for row in same}
    return [row for row in rows if row in same or row[3] != EXACT or row[:2] not in settled]


def _with_brackets(text: str, start: int, end: int) -> Span:
    """Takes in the bracket that closes one opened within the stretch."""
    opening = _BRACKETS.get(fold(text[end : end + 1]))
    return (start, end + 1) if opening and opening in fold(text[start:end]) else (start, end)
