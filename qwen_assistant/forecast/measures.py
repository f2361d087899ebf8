"""Turns a tool call's `measure` and `where` into SQL queries for the daily series."""

import sqlglot
from sqlglot import exp

from qwen_assistant.answer import ResultColumn
from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.forecast.series import DailySeriesQueries, history_days
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog import stored_dates
from qwen_assistant.sql.catalog.entries import ColumnRef
from qwen_assistant.sql.catalog.references import references_between
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.join_mending import is_to_one, join_along
from qwen_assistant.sql.review.periods import is_event_table
from qwen_assistant.sql.review.stored_values import mend_values, value_doubts
from qwen_assistant.sql.review.type_mending import mend_types

_ROWS = exp.Count(this=exp.Star())


def series_for(measure: str, where: dict[str, list[str]], database: Database, language: Language) -> DailySeriesQueries:
    """The daily queries for a measure and its filters. Raises UsageError, whose message says how to fix the call."""
    table, formula, column = measure_named(measure, database, language)
    query, counting = (_by_day(table, figure, database) for figure in (formula, _ROWS.copy()))
    names = add_filters(query, table, where, database, language)
    name = say("sql_only", language, name=column.name, part=join(names, language)) if names else column.name
    return DailySeriesQueries(
        ResultColumn(name, column.unit, True, column.additive, column.synonyms), query, counting, bool(where)
    )


def add_filters(
    query: exp.Select, table: str, where: dict[str, list[str]], database: Database, language: Language
) -> list[str]:
    """Adds the filters to a query on `table`, with their joins. Returns what people call their values."""
    names = []
    for name, values in where.items():
        place = column_named(name, database)
        if place is None or not values or not join_to(query, table, place[0], database):
            raise UsageError(
                f"`where` needs table.column of {table} or a table that it refers to, with values: {name}."
            )
        test = exp.column(place[1], place[0], quoted=True).isin(*map(exp.Literal.string, values))
        query.where(test, copy=False)
        mend_types(query, database)
        list(mend_values(query, database))
        entry = database.catalog.tables[place[0]].columns[place[1]]
        names += [entry.value_name_in(language, value.name) for value in test.expressions]
    for doubt in value_doubts(query, database, language):
        raise UsageError(doubt.remark)
    return names


def row_count_label(table: str, database: Database, language: Language) -> str:
    name = database.catalog.tables[table].name_in(language, table)
    return say("label_records", language, name=name.removesuffix(" records").removesuffix("记录"))


def measure_named(name: str, database: Database, language: Language) -> tuple[str, exp.Expr, ResultColumn]:
    """Resolves a metric, table or table.column to its table, its aggregate, and its result column."""
    catalog = database.catalog
    for key, metric in catalog.metrics.items():
        if name.lower() in map(str.lower, (key, *metric.names)):
            formula = _formula(metric.sql, metric.table, database)
            is_additive = isinstance(formula, exp.Sum | exp.Count) and not formula.find(exp.Distinct)
            unit = metric.unit or (catalog.tables[metric.table].row_unit if formula == _ROWS else None)
            own = ResultColumn(metric.name_in(language, key), unit, True, is_additive, tuple(metric.names))
            return metric.table, formula, own
    for key, table in catalog.tables.items():
        if name.lower().removesuffix(".*") == key.lower():
            return key, _ROWS.copy(), ResultColumn(row_count_label(key, database, language), table.row_unit, True, True)
    place = column_named(name, database)
    if place is None or not (entry := catalog.tables[place[0]].columns[place[1]]).is_number:
        raise UsageError(f"'{one_line(name, limit=60)}' is no metric, table, or table.column that holds numbers.")
    # A day's figure of what does not add up, such as a temperature, is its mean.
    call = (exp.Avg if entry.measure == "value" else exp.Sum)(this=exp.column(place[1], place[0], quoted=True))
    is_additive = entry.measure != "value" and not (entry.level or entry.ratio)
    own = ResultColumn(entry.name_in(language, place[1]), entry.unit, True, is_additive, tuple(entry.names))
    return place[0], _formula(entry.ratio, place[0], database) if entry.ratio else call, own


def _formula(sql: str, table: str, database: Database) -> exp.Expr:
    formula = sqlglot.parse_one(sql, dialect=database.dialect)
    for column in (own for own in formula.find_all(exp.Column) if not (own.table or own.parent_select)):
        column.set("table", exp.to_identifier(table, quoted=True))
    return formula


def column_named(name: str, database: Database) -> ColumnRef | None:
    """Resolves "table.column" or a bare column name. None unless exactly one column fits."""
    places = [(table, column) for table, entry in database.catalog.tables.items() for column in entry.columns]
    fitting = [
        place for place in places if name.lower().replace('"', "") in (".".join(place).lower(), place[1].lower())
    ]
    return fitting[0] if len(fitting) == 1 else None


def dated_rows(table: str, database: Database) -> tuple[exp.Select, ColumnRef]:
    """A query's FROM for a table's rows, and the column that dates them. An order's lines take their day from it."""
    tables, query = database.catalog.tables, exp.Select().from_(exp.table_(table, quoted=True))
    logs = (name for name in tables if is_event_table(name, database))
    dated = table if tables[table].date_column else next((n for n in logs if join_to(query, table, n, database)), None)
    if dated is None:
        raise UsageError(f"{table} has no date, so it has no daily figure.")
    return query, (dated, str(tables[dated].date_column))


def _by_day(table: str, figure: exp.Expr, database: Database) -> exp.Select:
    query, (dated, name) = dated_rows(table, database)
    column, entry = exp.column(name, dated, quoted=True), database.catalog.tables[dated].columns[name]
    day = stored_dates.as_day(column, entry)
    query = query.where(stored_dates.within(column, entry, *history_days(database.today)))
    return query.select(exp.alias_(day, "day"), exp.alias_(figure, "value")).group_by(day.copy())


def join_to(query: exp.Select, table: str, other: str, database: Database) -> bool:
    """Joins `other` to the query. Returns False, with nothing joined, if that could fan out the rows of `table`."""
    chain = references_between(table, other, database.catalog)
    if chain is None or not is_to_one(chain, database):
        return False
    join_along(query, chain, {name: name for name in database.tables_in(query)})
    return True
