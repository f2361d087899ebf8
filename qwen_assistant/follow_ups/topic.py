"""What a query is about: one measure of one table, its filters, its periods and its grouping."""

from contextlib import suppress
from dataclasses import dataclass

import sqlglot
from sqlglot import exp

from qwen_assistant.language.calendar import Days
from qwen_assistant.sql.catalog.entries import ColumnRef
from qwen_assistant.sql.catalog.references import ForeignKeyStep, references_between
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.join_mending import is_to_one
from qwen_assistant.sql.review.periods import chooses_days, date_filters, date_unit, is_event_table
from qwen_assistant.sql.review.sources import conjuncts, entry_of, place_of, sources_of

_PLAIN_FIGURES = (exp.Sum, exp.Count, exp.Avg, exp.Min, exp.Max)
_WRAPPERS = (exp.Alias, exp.Round, exp.Paren, exp.Coalesce, exp.Cast)


class _TopicUnclear(Exception):
    """The query cannot be restated for certain, and a follow-up must not be about something else."""


@dataclass(frozen=True)
class QueryTopic:
    """A query reduced to its measure, filters, periods and groups. Columns are qualified by catalog table names."""

    table: str
    formula: exp.Expr
    # The catalog's name for the formula, if it has one.
    metric: str | None
    # Those that are not on dates.
    conditions: list[exp.Expr]
    dated_by: ColumnRef | None
    # The latest first. Several make it a comparison.
    periods: list[Days]
    # The stored columns that it is grouped by; and day, week, month, quarter or year, where it is grouped in time.
    groups: list[ColumnRef]
    time_unit: str

    @property
    def filters(self) -> dict[ColumnRef, list[str]] | None:
        """Its conditions as values of columns, if that is all that they are."""
        found = [_values_in(test) for test in self.conditions]
        filters = dict(filter(None, found))
        return filters if len(filters) == len(found) else None

    @property
    def fixed(self) -> set[ColumnRef]:
        """The columns that are held to one value."""
        return {place for place, values in filter(None, map(_values_in, self.conditions)) if len(values) == 1}


def as_written(sql: str, database: Database) -> exp.Query:
    """A query as it is shown, less the standing filters that the guard has written into it and will add again."""
    query = database.parse(sql)
    for table in list(query.find_all(exp.Table)):
        name, select = database.table_named(table.name), table.parent_select
        if not (name and select and database.hides_deleted_rows(name) and (where := select.args.get("where"))):
            continue
        shown = database.parse(database.guard(exp.select("1").from_(exp.table_(name, quoted=True))).shown)
        standing = {_spelling(test) for clause in shown.find_all(exp.Where) for test in _tests_in(clause.this)}
        kept = [test for test in _tests_in(where.this) if _spelling(test) not in standing]
        select.set("where", exp.Where(this=exp.and_(*kept)) if kept else None)
        stand_in = select.parent
        if isinstance(stand_in, exp.Subquery) and select == exp.select(exp.Star()).from_(table.copy()):
            table.set("alias", stand_in.args.get("alias"))
            stand_in.replace(table)
    return query


def topic_of(select: exp.Expr, database: Database) -> QueryTopic | None:
    with suppress(_TopicUnclear):
        return _topic(select, database) if isinstance(select, exp.Select) else None
    return None


def place_in(column: exp.Column) -> ColumnRef:
    """For a column of a topic's expressions."""
    return column.table, column.name


def _topic(select: exp.Select, database: Database) -> QueryTopic:
    tables = [source.table or "" for source in sources_of(select, database)]
    figure = next((result for result in select.selects if result.find(exp.AggFunc)), None)
    if figure is None or not tables or not all(tables) or len(set(tables)) < len(tables):
        raise _TopicUnclear
    formula = _without_periods(_qualified(figure, database), database)
    owners = {column.table for column in formula.find_all(exp.Column)} or {tables[0]}
    table = owners.pop()
    if owners:
        raise _TopicUnclear
    _require_catalog_joins(select, table, tables, database)
    metric = _metric_for(formula, table, database)
    if not (metric or _is_plain(formula)):
        raise _TopicUnclear

    filters = date_filters(select, database)
    places, dated = {found.place for found in filters}, [test for found in filters for test in found.tests]
    if len(places) > 1 or not all(found.is_closed for found in filters):
        raise _TopicUnclear
    if not filters and chooses_days(select, database):
        raise _TopicUnclear
    where = select.args.get("where")
    tests = [test for test in _tests_in(where and where.this) if not any(test is own.unnest() for own in dated)]
    conditions = [_qualified(test, database) for test in tests]
    if any(_has_a_date(test, database) for test in conditions):
        raise _TopicUnclear
    own_date = (table, str(database.catalog.tables[table].date_column)) if is_event_table(table, database) else None
    periods = sorted({span for found in filters for span in found.spans}, reverse=True)
    keys = [result.unalias() for result in select.selects if not result.find(exp.AggFunc, exp.Window)]
    in_time = [key for key in keys if any(_is_a_date(column, database) for column in key.find_all(exp.Column))]
    groups = [place for key in keys if key not in in_time and (place := place_of(key, database))]
    time_unit = next((date_unit(key) or "other" for key in in_time), "")
    return QueryTopic(table, formula, metric, conditions, next(iter(places), own_date), periods, groups, time_unit)


def _tests_in(condition: exp.Expr | None) -> list[exp.Expr]:
    return [test.unnest() for test in conjuncts(condition.unnest() if condition else None)]


def _spelling(node: exp.Expr) -> str:
    """The same however its names are quoted or qualified."""
    return node.transform(lambda own: exp.column(own.name.lower()) if isinstance(own, exp.Column) else own).sql()


def _qualified(node: exp.Expr, database: Database) -> exp.Expr:
    """A copy that no longer needs its query's aliases."""
    places = [place_of(column, database) for column in node.find_all(exp.Column)]
    if node.find(exp.Select, exp.Window):
        raise _TopicUnclear
    copy = exp.paren(node)
    for column, place in zip(list(copy.find_all(exp.Column)), places, strict=True):
        if place is None:
            raise _TopicUnclear
        column.replace(exp.column(place[1], place[0]))
    qualified: exp.Expr = copy.this.pop()
    return qualified


def _is_a_date(column: exp.Column, database: Database) -> bool:
    return bool((entry := entry_of(column, database)) and entry.is_date)


def _has_a_date(node: exp.Expr, database: Database) -> bool:
    tables = database.catalog.tables
    return any(tables[column.table].columns[column.name].is_date for column in node.find_all(exp.Column))


def _without_periods(figure: exp.Expr, database: Database) -> exp.Expr:
    """One side of a comparison, as the measure that it is of."""

    def is_a_period(test: exp.Expr) -> bool:
        return all(_has_a_date(column, database) for column in test.find_all(exp.Column))

    def plain(node: exp.Expr) -> exp.Expr:
        if isinstance(node, exp.Filter) and is_a_period(node.expression):
            return exp.maybe_parse(node.this)
        if isinstance(node, exp.CountIf) and is_a_period(node.this):
            return exp.Count(this=exp.Star())
        case = node.this if isinstance(node, exp.Sum | exp.Count) else None
        if isinstance(case, exp.Case) and len(case.args["ifs"]) == 1 and is_a_period(case.args["ifs"][0].this):
            value, otherwise = case.args["ifs"][0].args["true"], case.args.get("default")
            if otherwise in (None, exp.null()) or (isinstance(node, exp.Sum) and otherwise == exp.convert(0)):
                return exp.Count(this=exp.Star()) if value == exp.convert(1) else type(node)(this=value)
        return node

    while isinstance(figure, _WRAPPERS):
        figure = figure.this
    return figure.transform(plain)


def _is_plain(formula: exp.Expr) -> bool:
    argument = formula.this
    if isinstance(formula, exp.Count) and isinstance(argument, exp.Distinct):
        return [type(own) for own in argument.expressions] == [exp.Column]
    return isinstance(formula, _PLAIN_FIGURES) and isinstance(argument, exp.Column | exp.Star)


def _metric_for(formula: exp.Expr, table: str, database: Database) -> str | None:
    def bare(node: exp.Expr) -> str:
        """Without the guards against a division by zero, or of whole numbers, that a query may add."""
        while guard := node.find(exp.Nullif, exp.Cast, exp.Paren):
            node = guard.this if guard is node else node.transform(lambda own: own.this if own == guard else own)
        for division in node.find_all(exp.Div):
            division.set("typed", False)
            division.set("safe", False)
        return _spelling(node)

    spelt, metrics = bare(formula.copy()), database.catalog.metrics.items()
    own = (
        (key, sqlglot.parse_one(metric.sql, dialect=database.dialect))
        for key, metric in metrics
        if metric.table == table
    )
    return next((key for key, other in own if bare(other) == spelt), None)


def _require_catalog_joins(select: exp.Select, table: str, tables: list[str], database: Database) -> None:
    """A follow-up joins by the catalog, so the query must have done so too, and have repeated no row."""
    chains = [references_between(table, other, database.catalog) for other in tables]
    steps: list[ForeignKeyStep] = [step for chain in chains for step in chain or ()]
    if None in chains or not is_to_one(steps, database):
        raise _TopicUnclear
    known = [{(step.table, step.column), (step.target, step.key)} for step in steps]
    for join in select.args.get("joins") or []:
        on = join.args.get("on")
        if not isinstance(on, exp.EQ) or {place_of(side, database) for side in (on.left, on.right)} not in known:
            raise _TopicUnclear


def _values_in(test: exp.Expr) -> tuple[ColumnRef, list[str]] | None:
    if not (isinstance(test, exp.EQ | exp.In) and isinstance(test.this, exp.Column)):
        return None
    values = test.expressions or [test.expression]
    is_listed = all(isinstance(value, exp.Literal) for value in values)
    return (place_in(test.this), [value.name for value in values]) if is_listed else None
