"""The SQLite tables of the value index, and what goes into them."""

import sqlite3
from collections.abc import Iterator
from typing import Final

from qwen_assistant.language.names import sound_of, sure_short_names
from qwen_assistant.sql.catalog.entries import ColumnRef
from qwen_assistant.sql.catalog.value_keys import is_number_or_date, key_of, words_of
from qwen_assistant.sql.catalog.value_scan import MAX_NAME_CHARACTERS

# The ways in which a key may spell a value, the closest first.
SPELLINGS: Final = ("exact", "short", "pinyin")
EXACT, SHORT, PINYIN = range(3)

_TABLES = """
CREATE TABLE places (
    id INTEGER PRIMARY KEY, table_name TEXT, column_name TEXT, first_value INTEGER, last_value INTEGER,
    UNIQUE (table_name, column_name)
);
CREATE TABLE stored (id INTEGER PRIMARY KEY, place INTEGER, value TEXT);
CREATE TABLE spellings (key TEXT, how INTEGER, id INTEGER, PRIMARY KEY (key, how, id)) WITHOUT ROWID;
CREATE VIRTUAL TABLE words USING fts5(spaced, content='', columnsize=0, tokenize=ascii);
CREATE VIEW named AS
    SELECT stored.id, place, table_name, column_name, value FROM stored CROSS JOIN places ON places.id = place;
"""


def write_tables(connection: sqlite3.Connection, columns: dict[ColumnRef, list[str]]) -> None:
    connection.executescript(_TABLES)
    first = 0
    for place, ((table, column), values) in enumerate(columns.items()):
        last = first + len(values) - 1
        connection.execute("INSERT INTO places VALUES (?, ?, ?, ?, ?)", (place, table, column, first, last))
        numbered = list(enumerate(values, first))
        connection.executemany("INSERT INTO stored VALUES (?, ?, ?)", ((n, place, value) for n, value in numbered))
        names = {n: value.strip() for n, value in numbered if _is_name(value.strip())}
        words = {n: words_of(name) for n, name in names.items()}
        connection.executemany(
            "INSERT INTO words (rowid, spaced) VALUES (?, ?)", ((n, " ".join(found)) for n, found in words.items())
        )
        connection.executemany("INSERT INTO spellings VALUES (?, ?, ?)", _spellings(names, words))
        first = last + 1
    connection.execute("CREATE INDEX stored_by_value ON stored (value, place)")


def _is_name(value: str) -> bool:
    return len(value) <= MAX_NAME_CHARACTERS and not is_number_or_date(value)


def _spellings(names: dict[int, str], words: dict[int, list[str]]) -> Iterator[tuple[str, int, int]]:
    stems = sure_short_names(names.values())
    for number, name in names.items():
        stem = stems.get(name, "")
        stem = "" if is_number_or_date(stem) else stem
        sounds = [key_of(sound) for form in (name, stem) if (sound := sound_of(form))]
        # ü is typed as v, and printed as u.
        keys = {key: PINYIN for sound in sounds for key in (sound, sound.replace("lv", "lu").replace("nv", "nu"))}
        keys |= {key_of(stem): SHORT, "".join(words[number]): EXACT}
        yield from ((key, how, number) for key, how in keys.items() if any(map(str.isalnum, key)))
