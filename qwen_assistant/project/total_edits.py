"""An owner's changes to how measures add up, written so that the next import does not undo them."""

from typing import Any

from sqlglot import exp

from qwen_assistant.answer import as_decimal, to_text
from qwen_assistant.sql.catalog.aggregation_rules import AggregationRule
from qwen_assistant.sql.catalog.entries import Catalog, Column, Table
from qwen_assistant.sql.database import Database

MAX_CHOICES = 1_000
_ROWS_TRIED = 200
# A stored rate is rounded, and a few may have been corrected by hand.
_TOLERANCE, _MIN_SHARE = 0.1, 0.8


def set_keys(entry: Column | Table, changes: dict[str, Any]) -> None:
    """Sets catalog keys.

    An empty value switches one off; one that was never on stays absent, so an import may draft it.
    """
    for key, value in changes.items():
        before = getattr(entry, key)
        if isinstance(entry, Column) and key == "left_out":
            entry.kept = [stored for stored in dict.fromkeys([*entry.kept, *(before or [])]) if stored not in value]
        if value or before:
            setattr(entry, key, value or type(before)())


def switch_off(catalog: Catalog, rule: AggregationRule) -> None:
    table = catalog.tables[rule.table]
    if rule.key == "counted_by":
        set_keys(table, {"counted_by": ""})
        return
    for entry in (table.columns[column] for column in rule.columns):
        set_keys(entry, {rule.key: []} | ({"measure": "sum"} if rule.key == "level" else {}))


def stored_values(database: Database, table: str, column: str) -> list[str]:
    """Up to `MAX_CHOICES` of a column's distinct values, as `left_out` and `total_values` spell them."""
    if indexed := database.values.of(table, column):
        return indexed[:MAX_CHOICES]
    query = exp.select(exp.column(column, quoted=True)).from_(exp.table_(table, quoted=True)).distinct()
    rows = database.first_rows(query.limit(MAX_CHOICES), MAX_CHOICES).rows
    return list(map(to_text, sorted(value for (value,) in rows if value is not None)))


def ratio_formula(database: Database, table: str, column: str, top: str, less: str | None, bottom: str) -> str | None:
    """SQL for (`top` - `less`) / `bottom`, scaled like the rates in `column`. None if it does not reproduce them."""
    cells = [exp.column(name, quoted=True) for name in (column, top, bottom, *filter(None, [less]))]
    query = exp.select(*cells).from_(exp.table_(table, quoted=True)).where(cells[0].neq(0).and_(cells[2].neq(0)))
    rows = database.first_rows(query.limit(_ROWS_TRIED), _ROWS_TRIED).rows
    numbers = [[float(as_decimal(cell) or 0) for cell in row] for row in rows]
    quotients = [(above - sum(minus)) / below / rate for rate, above, below, *minus in numbers if rate and below]
    sums = [exp.Sum(this=cell).sql(database.dialect) for cell in cells]
    for scale in (1, 100, 1000):
        if sum(abs(scale * quotient - 1) <= _TOLERANCE for quotient in quotients) >= _MIN_SHARE * len(quotients) > 0:
            return f"{scale}.0 * {f'({sums[1]} - {sums[3]})' if less else sums[1]} / nullif({sums[2]}, 0)"
    return None
