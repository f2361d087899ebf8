"""Maps a server's column types to DuckDB's names, which the catalog and the planner use."""

from functools import cache

import sqlglot
from sqlglot import exp

T = exp.DType
# Stands for whatever holds no name, number or date, such as a geometry. It can still be selected.
OPAQUE = "BLOB"
# StarRocks' sets of ids. Selected bare they are null, and count() counts their rows: only these functions read them.
SKETCH_READERS = {"BITMAP": "bitmap_union_count", "HLL": "hll_union_agg"}
_NAMES = {
    "BOOLEAN": {T.BOOLEAN},
    "HUGEINT": {T.INT128, T.UBIGINT},
    "BIGINT": {*exp.DataType.INTEGER_TYPES - {T.BIT}, T.YEAR},
    "FLOAT": {T.FLOAT},
    "DOUBLE": {T.DOUBLE, T.UDOUBLE},
    # An ENUM's own name would have to list its values.
    "VARCHAR": {*exp.DataType.TEXT_TYPES, T.BPCHAR, T.TINYTEXT, T.MEDIUMTEXT, T.LONGTEXT, T.SET, T.ENUM},
    "DATE": {T.DATE},
    "TIMESTAMP": {T.TIMESTAMP, T.DATETIME, T.TIMESTAMPNTZ},
    "TIMESTAMP WITH TIME ZONE": {T.TIMESTAMPTZ, T.TIMESTAMPLTZ},
    "TIME": {T.TIME, T.TIMETZ},
    "INTERVAL": {T.INTERVAL},
    "UUID": {T.UUID},
    "JSON": {T.JSON, T.JSONB},
}
_DECIMALS = {T.DECIMAL, T.UDECIMAL, T.DECIMAL32, T.DECIMAL64, T.DECIMAL128}
_MAX_DIGITS = 38


@cache
def portable_type(native: str, dialect: str) -> str:
    try:
        found = exp.DataType.build(native.replace(" zerofill", ""), dialect=dialect)
    except (sqlglot.errors.SqlglotError, ValueError):
        return OPAQUE
    if found.this in _DECIMALS:
        digits, places = [*(int(size.name) for size in found.expressions), 0, 0][:2]
        return f"DECIMAL({digits},{places})" if 0 <= places <= digits <= _MAX_DIGITS and digits else "DECIMAL(38,10)"
    return next((name for name, members in _NAMES.items() if found.this in members), OPAQUE)
