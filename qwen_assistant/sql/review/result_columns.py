"""Works out from a query what its result's columns are: their units and whether they add up."""

import re
from dataclasses import replace

from sqlglot import exp

from qwen_assistant.answer import QueryResult, ResultColumn, as_decimal
from qwen_assistant.sql.catalog.entries import Column
from qwen_assistant.sql.database import Database

_WRAPPERS = (exp.Alias, exp.Round, exp.Paren, exp.Coalesce, exp.Nullif, exp.Cast, exp.Filter)
_KEEPS_UNIT = (exp.Sum, exp.Avg, exp.Min, exp.Max, exp.Median)
_DATE_PARTS = (exp.Year, exp.Quarter, exp.Month, exp.Week, exp.Day, exp.DayOfWeek, exp.DayOfWeekIso, exp.Hour)
_LABEL_NAME = re.compile(
    r"(?:^|[_ ])(?:year|quarter|month|week|weekday|day|hour|id|no|code|rank)$"
    r"|^(?:年|月|年份|月份|年度|季度|小时|时段|排名)$|编号$",
    re.IGNORECASE,
)
_FIGURE_NAME = re.compile(r"(?:^|[_ ])(?:per|last|this|a)[_ ]", re.IGNORECASE)


def names_a_label(name: str) -> bool:
    """Whether numbers under this name say which row it is, rather than how much."""
    return bool(_LABEL_NAME.search(name)) and not _FIGURE_NAME.search(name)


def result_columns(
    query: exp.Query, result: QueryResult, database: Database, units: dict[str, str]
) -> list[ResultColumn]:
    projections: list[exp.Expr] = list(query.selects)
    if len(projections) != len(result.columns) or not isinstance(query, exp.Select) or query.is_star:
        projections = [exp.column(name) for name in result.columns]
    described = []
    for position, (name, projection) in enumerate(zip(result.columns, projections, strict=True)):
        numeric = any(as_decimal(row[position]) is not None for row in result.rows)
        column = _describe(name, unwrapped(projection), numeric, query, database)
        described.append(replace(column, unit=units.get(name, column.unit)))
    return described


def source_column(column: exp.Column, query: exp.Expr, database: Database) -> tuple[str, str] | None:
    """The table and column that a name in the query stands for, if only one fits."""
    places = {
        (table, name)
        for node in query.find_all(exp.Table)
        if column.table.lower() in ("", node.alias_or_name.lower())
        for table in database.tables_in(node)[:1]
        for name in database.catalog.tables[table].columns
        if name.lower() == column.name.lower()
    }
    return places.pop() if len(places) == 1 else None


def unwrapped(expression: exp.Expr, keep: type | None = None) -> exp.Expr:
    """The expression without the aliases, rounding, casts and null handling around it."""
    while isinstance(expression, _WRAPPERS) and type(expression) is not keep:
        expression = expression.this
    return expression


def catalog_entry(expression: exp.Expr, query: exp.Expr, database: Database) -> Column | None:
    """What the catalog says of an expression that is just a column."""
    place = source_column(expression, query, database) if isinstance(expression, exp.Column) else None
    return database.catalog.tables[place[0]].columns[place[1]] if place else None


def _describe(name: str, core: exp.Expr, numeric: bool, query: exp.Query, database: Database) -> ResultColumn:
    if isinstance(core, exp.Month) or (isinstance(core, exp.Extract) and core.name.lower() == "month"):
        return ResultColumn(name, "month")
    entry = catalog_entry(core, query, database)
    if not numeric or isinstance(core, (exp.Extract, *_DATE_PARTS)) or (entry and not entry.measure):
        return ResultColumn(name, synonyms=tuple(entry.names) if entry else ())
    if entry:
        return ResultColumn(name, entry.unit, True, entry.measure == "sum", tuple(entry.names))
    if not core.find(exp.AggFunc) and (names_a_label(name) or (query.args.get("group") and not core.find(exp.Window))):
        return ResultColumn(name, "month" if name.lower() in ("month", "月份") else None)
    if isinstance(core, exp.Count):
        table = counted_table(core, query, database)
        unit = database.catalog.tables[table].row_unit if table else None
        return ResultColumn(name, unit, True, not core.find(exp.Distinct))
    if isinstance(core, _KEEPS_UNIT) and (entry := catalog_entry(unwrapped(core.this), query, database)):
        additive = isinstance(core, exp.Sum) and entry.measure != "value"
        return ResultColumn(name, entry.unit, True, additive, tuple(entry.names))
    return ResultColumn(name, None, True, isinstance(core, exp.Sum) and not core.find(exp.Distinct))


def counted_table(count: exp.Count, query: exp.Query, database: Database) -> str | None:
    """The table, if it is its rows that are counted."""
    tables = database.tables_in(query)
    is_of_rows = len(tables) == 1 and isinstance(count.this, exp.Star) and not query.find(exp.CTE, exp.Subquery)
    return tables[0] if is_of_rows else None
