"""Types the columns of a file that was read as text. A type is given only if every row keeps its value in it."""

from dataclasses import dataclass

import duckdb

from qwen_assistant.ingest.description import literal

_DAY = r"(\d{4}-\d\d?-\d\d?|\d{4}/\d\d?/\d\d?)"
_CLOCK = r"\d\d?:\d\d(:\d\d(\.\d{1,6})?)?"
# No leading zero or plus, which mark a code.
_WHOLE = r"-?(0|[1-9]\d*)"
# The first that fits a value is its shape.
_SHAPES = {
    # Longer runs of digits are card and identity numbers.
    "integer": r"-?(0|[1-9]\d{0,14})",
    "decimal": rf"({_WHOLE}|-?)\.\d+",
    "date": _DAY,
    "timestamp": rf"{_DAY}[ T]{_CLOCK}",
    "zoned": rf"{_DAY}[ T]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d(:?\d\d)?)",
    "scientific": r"-?\d(\.\d+[eE][+-]?|[eE][+-])\d\d?",
    "boolean": "(?i)true|false",
    "missing": r"NULL|null|NA|N/A|n/a|#N/A|NaN|nan|None|\\N|-",
}
_TYPES = {
    "BIGINT": {"integer"},
    "DECIMAL": {"integer", "decimal"},
    "DOUBLE": {"integer", "decimal", "scientific"},
    "DATE": {"date"},
    "TIMESTAMP": {"date", "timestamp"},
    "TIMESTAMPTZ": {"zoned"},
    "BOOLEAN": {"boolean"},
}
# More places than this come from floating point, not from money.
_MAX_SCALE = 8
_MAX_DIGITS = 38


@dataclass(frozen=True)
class TypedColumn:
    type: str
    # Over the column as it was read.
    expression: str


def type_columns(connection: duckdb.DuckDBPyConnection, table: str, columns: list[str]) -> list[TypedColumn]:
    return [_typed(connection, table, column) for column in columns]


def _typed(connection: duckdb.DuckDBPyConnection, table: str, column: str) -> TypedColumn:
    shape = " ".join(f"WHEN regexp_full_match(v, {literal(p)}) THEN '{name}'" for name, p in _SHAPES.items())
    values = f"(SELECT {column} AS v FROM {table} WHERE v IS NOT NULL)"
    as_text = TypedColumn("VARCHAR", column)
    if connection.execute(f"FROM {values} WHERE CASE {shape} END IS NULL LIMIT 1").fetchall():
        return as_text
    found = connection.execute(
        f"SELECT CASE {shape} END AS shape, max(length(split_part(v, '.', 1))), max(length(split_part(v, '.', 2))) "
        f"FROM {values} GROUP BY shape HAVING shape <> 'missing'"
    ).fetchall()
    shapes = {row[0] for row in found}
    data_type = next((name for name, allowed in _TYPES.items() if shapes and shapes <= allowed), None)
    if data_type == "DECIMAL":
        data_type = _decimal_type(max(row[1] for row in found), max(row[2] for row in found))
    if data_type is None:
        return as_text
    is_lost = f"TRY_CAST(v AS {data_type}) IS NULL AND NOT regexp_full_match(v, {literal(_SHAPES['missing'])})"
    if connection.execute(f"FROM {values} WHERE {is_lost} LIMIT 1").fetchall():
        return as_text
    present = f"CASE WHEN lower({column}) <> 'nan' THEN {column} END" if data_type == "DOUBLE" else column
    return TypedColumn(data_type, f"TRY_CAST({present} AS {data_type})")


def _decimal_type(whole_digits: int, scale: int) -> str:
    if scale > _MAX_SCALE or whole_digits + scale > _MAX_DIGITS:
        return "DOUBLE"
    return f"DECIMAL({18 if whole_digits + scale <= 18 else _MAX_DIGITS}, {scale})"
