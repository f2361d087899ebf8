"""Types the columns of a file that was read as text. A type is given only if every row keeps its value in it."""

import re

import duckdb

from qwen_assistant.ingest.description import literal

_DAY = r"\d{4}(-\d\d?-\d\d?|/\d\d?/\d\d?|年\d\d?月\d\d?日)"
_CLOCK = r"\d\d?:\d\d(:\d\d(\.\d{1,6})?)?"
# No leading zero or plus, which mark a code.
_WHOLE = r"-?(0|[1-9]\d*)"
# The first that fits a value is its shape.
_SHAPES = {
    # Longer runs of digits are card and identity numbers.
    "integer": r"-?(0|[1-9]\d{0,14})",
    "decimal": rf"({_WHOLE}|-?)\.\d+",
    "grouped": r"-?[1-9]\d{0,2}(,\d{3})+\.\d+",
    "date": _DAY,
    "timestamp": rf"{_DAY}[ T]{_CLOCK}",
    "zoned": rf"{_DAY}[ T]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d(:?\d\d)?)",
    "scientific": r"-?\d(\.\d+[eE][+-]?|[eE][+-])\d\d?",
    "boolean": "(?i)true|false",
    "missing": r"NULL|null|NA|N/A|n/a|#N/A|NaN|nan|None|\\N|-",
}
_SHAPE = "CASE {} END".format(
    " ".join(f"WHEN regexp_full_match(v, {literal(pattern)}) THEN '{name}'" for name, pattern in _SHAPES.items())
)
_TYPES = {
    "BIGINT": {"integer"},
    "DECIMAL": {"integer", "decimal", "grouped"},
    "DOUBLE": {"integer", "decimal", "scientific"},
    "DATE": {"date"},
    "TIMESTAMP": {"date", "timestamp"},
    "TIMESTAMPTZ": {"zoned"},
    "BOOLEAN": {"boolean"},
}
# More places than this come from floating point, not from money.
_MAX_SCALE = 8
_MAX_DIGITS = 38


# Numbers and dates in notations that are not read.
_DRESSED = re.compile(
    r"[(（¥￥$€£−-]?\s*[0-9０-９][0-9０-９.,， \u00a0\u202f．]*(\s*[^\d\s]{1,3})?"
    r"|\d{1,4}[-/. ]\w{1,9}[-/. ,]+\d{1,4}( .*)?|[A-Z][a-z]{2,8}\.? \d\d?,? \d{4}|#[A-Z/0]+[!?]"
)
_WITH_DASHES = "replace(replace(replace({0}, '年', '-'), '月', '-'), '日', '')"
_EXAMPLES = 1_000


class TextColumn:
    """A column of a table of cells."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, table: str, column: str) -> None:
        self._connection = connection
        self._column = column
        self._values = f"(SELECT {column} AS v FROM {table} WHERE {column} IS NOT NULL)"

    def typed(self) -> str | None:
        """The expression that gives its values their type; None for text."""
        first_values = f"(FROM {self._values} LIMIT {_EXAMPLES})"
        if self._connection.execute(f"FROM {first_values} WHERE {_SHAPE} IS NULL LIMIT 1").fetchall():
            return None
        found = self._connection.execute(
            f"SELECT {_SHAPE} AS shape, max(length(split_part(v, '.', 1))), max(length(split_part(v, '.', 2))) "
            f"FROM (SELECT DISTINCT v FROM {self._values}) GROUP BY shape HAVING shape IS DISTINCT FROM 'missing'"
        ).fetchall()
        shapes = {row[0] for row in found}
        data_type = next((name for name, allowed in _TYPES.items() if shapes and shapes <= allowed), None)
        if data_type == "DECIMAL":
            data_type = _decimal_type(max(row[1] for row in found), max(row[2] for row in found))
        if data_type is None:
            return None
        cast = f"TRY_CAST({_plain(data_type, shapes)} AS {data_type})"
        # Such as 30 February.
        if shapes & {"date", "timestamp", "zoned"} and self._first(
            f"{cast.format('v')} IS NULL AND {_SHAPE} <> 'missing'"
        ):
            return None
        return cast.format(self._column)

    def unread_value(self) -> str | None:
        """Of a column left as text although it looks like numbers or dates, a value that was the cause."""
        values = [v for (v,) in self._connection.execute(f"FROM {self._values} LIMIT {_EXAMPLES}").fetchall()]
        if 2 * sum(bool(_DRESSED.fullmatch(value)) for value in values) <= len(values):
            return None
        odd = self._first(f"{_SHAPE} IS NULL") or values[0]
        return None if re.fullmatch(r"\+?[0-9]+", odd) else odd  # a code

    def ambiguous_number(self) -> str | None:
        """A value such as 1.200, where no other tells whether the point sets off thousands."""
        either = r"regexp_full_match(v, '-?[1-9]\d{0,2}\.\d{3}')"
        return None if self._first(f"contains(v, '.') AND NOT {either}") else self._first(either)

    def _first(self, condition: str) -> str | None:
        row = self._connection.execute(f"FROM {self._values} WHERE {condition} LIMIT 1").fetchone()
        return row[0] if row else None


def _plain(data_type: str, shapes: set[str]) -> str:
    """A template for a value as a cast reads it."""
    if "grouped" in shapes:
        return "replace({0}, ',', '')"
    if data_type == "DOUBLE":
        return "nullif(lower({0}), 'nan')"
    return _WITH_DASHES if data_type.startswith(("DATE", "TIME")) else "{0}"


def _decimal_type(whole_digits: int, scale: int) -> str:
    if scale > _MAX_SCALE or whole_digits + scale > _MAX_DIGITS:
        return "DOUBLE"
    return f"DECIMAL({18 if whole_digits + scale <= 18 else _MAX_DIGITS}, {scale})"
