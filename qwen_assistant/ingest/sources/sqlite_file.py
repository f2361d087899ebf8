"""Copies a SQLite file. Its declared types bind nothing, so each column is typed by the values that it stores."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path

import pyarrow

from qwen_assistant.errors import one_line
from qwen_assistant.files import sqlite_uri
from qwen_assistant.ingest.description import ForeignKey, TableDescription, quoted
from qwen_assistant.ingest.sources.destination import ImportDatabase
from qwen_assistant.ingest.sources.sqlite_comments import comments_in

_CELLS_PER_BATCH = 500_000
_BYTES_PER_BATCH = 64_000_000
_FIRST_BATCH_ROWS = 100
_INTEGER, _LONG_INTEGER, _REAL, _TEXT, _BLOB = 1, 2, 4, 8, 16
# The sum of the distinct flags is the set of them. A long integer is one that a double would round.
_KINDS_STORED = f"""sum(DISTINCT CASE typeof({{0}})
    WHEN 'integer' THEN CASE WHEN {{0}} BETWEEN -{2**53} AND {2**53} THEN {_INTEGER} ELSE {_LONG_INTEGER} END
    WHEN 'real' THEN {_REAL} WHEN 'text' THEN {_TEXT} WHEN 'blob' THEN {_BLOB} END)"""
_ARROW_TYPES = {"BIGINT": "int64", "DOUBLE": "double", "VARCHAR": "large_string", "BLOB": "large_binary"}
_FULL_TEXT_PARTS = "data|idx|content|docsize|config|segments|segdir|stat|node|parent|rowid"


def copy_sqlite(path: Path, destination: ImportDatabase) -> list[TableDescription]:
    tables = []
    with closing(_open_unchanged(path)) as source:
        # One snapshot, even if a program is writing to the file.
        source.execute("BEGIN")
        for name, definition, is_computed in _relations(source):
            try:
                kinds = _kinds_stored(source, name)
            except sqlite3.OperationalError as error:
                if not is_computed:
                    raise
                destination.notes.append(f"Skipped {name} of {path.name}: {one_line(error, limit=120)}")
                continue
            table = _describe(source, name, "" if is_computed else definition, kinds)
            table.name = destination.claim(name, path)
            _copy_table(source, name, table, destination)
            tables.append(table)
    return tables


def _open_unchanged(path: Path) -> sqlite3.Connection:
    path = path.resolve()
    with path.open("rb") as file:
        uses_log = file.read(19)[18:] == b"\2"
    # Even a read-only connection would leave -wal and -shm files beside a database that has none.
    is_at_rest = uses_log and not Path(f"{path}-wal").exists()
    connection = sqlite3.connect(f"{sqlite_uri(path)}?mode=ro&immutable={int(is_at_rest)}", uri=True)
    connection.text_factory = _lenient_text
    return connection


def _lenient_text(stored: bytes) -> str:
    return stored.decode("utf-8", "replace")


def _relations(source: sqlite3.Connection) -> list[tuple[str, str, bool]]:
    """Each table and view, less SQLite's own and the inner tables of its search indexes."""
    listed = source.execute(
        "SELECT name, sql, type = 'view' OR sql LIKE 'CREATE VIRTUAL%' FROM sqlite_master "
        "WHERE type IN ('table', 'view') AND substr(name, 1, 7) <> 'sqlite_'"
    ).fetchall()
    virtual = "|".join(re.escape(name) for name, sql, _ in listed if sql.upper().startswith("CREATE VIRTUAL"))
    return [row for row in listed if not (virtual and re.fullmatch(f"(?:{virtual})_(?:{_FULL_TEXT_PARTS})", row[0]))]


def _kinds_stored(source: sqlite3.Connection, table: str) -> dict[str, int]:
    columns = [column[0] for column in source.execute(f"SELECT * FROM {quoted(table)} LIMIT 0").description]
    sums = ", ".join(_KINDS_STORED.format(quoted(column)) for column in columns)
    kinds = source.execute(f"SELECT {sums} FROM {quoted(table)}").fetchone()
    return {column: stored or 0 for column, stored in zip(columns, kinds, strict=True)}


def _type_for(kinds: int, declared: str) -> str:
    if not kinds:
        return (
            "BIGINT" if "INT" in declared else "DOUBLE" if re.search("REAL|FLOA|DOUB|NUM|DEC", declared) else "VARCHAR"
        )
    if not kinds & ~(_INTEGER | _LONG_INTEGER):
        return "BIGINT"
    if not kinds & ~(_INTEGER | _REAL):
        return "DOUBLE"
    return "BLOB" if kinds == _BLOB else "VARCHAR"


def _describe(source: sqlite3.Connection, name: str, definition: str, kinds: dict[str, int]) -> TableDescription:
    columns = source.execute("SELECT name, upper(type), pk FROM pragma_table_xinfo(?) ORDER BY pk", [name]).fetchall()
    declared = {column: declared_type for column, declared_type, _ in columns}
    types = {column: _type_for(stored, declared.get(column, "")) for column, stored in kinds.items()}
    table = TableDescription(name, types, *comments_in(definition, types))
    table.primary_key = [column for column, _, place in columns if place]
    parts = source.execute('SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id, seq', [name])
    for (_, target), group in groupby(parts, key=lambda part: part[:2]):
        _, _, own, theirs = zip(*group, strict=True)
        table.foreign_keys.append(ForeignKey(own, target, tuple(filter(None, theirs))))
    return table


def _copy_table(source: sqlite3.Connection, name: str, table: TableDescription, destination: ImportDatabase) -> None:
    columns = ", ".join(f"{quoted(column)} {data_type}" for column, data_type in table.types.items())
    create = f"CREATE OR REPLACE TABLE {quoted(table.name)} ({columns})"
    destination.connection.execute(create)
    # Decoding in C is much faster, and nearly always enough.
    source.text_factory = str
    try:
        _copy_rows(source, name, table, destination)
    except sqlite3.OperationalError as error:
        if "decode" not in str(error):
            raise
        source.text_factory = _lenient_text
        destination.connection.execute(create)
        _copy_rows(source, name, table, destination)
        destination.notes.append(f"{name} holds text that is not UTF-8. Those bytes are shown as \ufffd.")
    source.text_factory = _lenient_text


def _copy_rows(source: sqlite3.Connection, name: str, table: TableDescription, destination: ImportDatabase) -> None:
    cursor = source.execute(f"SELECT * FROM {quoted(name)}")
    size = _FIRST_BATCH_ROWS
    while rows := cursor.fetchmany(size):
        arrays = list(map(_as_array, zip(*rows, strict=True), table.types.values()))
        batch = pyarrow.table(arrays, names=[f"c{position}" for position in range(len(arrays))])
        destination.connection.register("rows being copied", batch)
        destination.connection.execute(f'INSERT INTO {quoted(table.name)} FROM "rows being copied"')
        destination.connection.unregister("rows being copied")
        size = 1 + min(_CELLS_PER_BATCH // len(arrays), _BYTES_PER_BATCH * len(rows) // (batch.nbytes + 1))


def _as_array(values: Sequence[object], data_type: str) -> pyarrow.Array:
    try:
        return pyarrow.array(values, _ARROW_TYPES[data_type])
    except (pyarrow.ArrowTypeError, pyarrow.ArrowInvalid):  # text mixed with numbers or bytes
        texts = [v if v is None else _lenient_text(v) if isinstance(v, bytes) else str(v) for v in values]
        return pyarrow.array(texts, _ARROW_TYPES[data_type])
