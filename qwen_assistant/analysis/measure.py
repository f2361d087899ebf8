"""A measure with its filters, checked against the catalog, and the queries that read it through the SQL guard."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from sqlglot import exp

from qwen_assistant.analysis.formula import MeasureFormula, formula_of
from qwen_assistant.analysis.rounding import exact
from qwen_assistant.answer import ResultColumn, Row
from qwen_assistant.errors import UsageError
from qwen_assistant.forecast.measures import add_filters, column_named, dated_rows, join_to, measure_named
from qwen_assistant.forecast.series import UnsoundSeries
from qwen_assistant.language.calendar import Days
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.request_scope import note_query
from qwen_assistant.sql.catalog import stored_dates
from qwen_assistant.sql.catalog.entries import Column, ColumnRef
from qwen_assistant.sql.catalog.running_levels import is_last_of_its_day
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.sources import conjuncts, place_of
from qwen_assistant.sql.review.totals import checked_totals

MAX_CURRENCIES = 6
_PERIOD = "is_the_period"
# Faults of the plain formula that `FilteredMeasure.select` mends, by taking one row for each thing or id.
_MENDED_BY_PICKING = ("level_summed", "repeated_on_lines")


def column_at(place: ColumnRef) -> exp.Column:
    return exp.column(place[1], place[0], quoted=True)


@dataclass(frozen=True)
class FilteredMeasure:
    """The measure that an analysis is of, with its filters and its date column. It builds and runs its own queries."""

    database: Database
    language: Language
    # As the call gave them.
    name: str
    where: dict[str, list[str]]
    column: ResultColumn
    table: str
    formula: MeasureFormula
    dated_by: ColumnRef
    # A query with no results yet: FROM, and the WHERE of the filters and of the rows that the catalog leaves out.
    rows: exp.Select

    def entry(self, place: ColumnRef) -> Column:
        return self.database.catalog.tables[place[0]].columns[place[1]]

    @property
    def table_name(self) -> str:
        return self.database.catalog.tables[self.table].name_in(self.language, self.table)

    @property
    def amounts(self) -> list[ColumnRef]:
        """The measure columns in its formula."""
        query = self.rows.select(self.formula.whole.copy())
        places = (place_of(column, self.database) for column in query.selects[0].find_all(exp.Column))
        return [place for place in dict.fromkeys(places) if place and self.entry(place).measure]

    @property
    def is_level(self) -> bool:
        amounts = self.amounts
        return not self.formula.is_ratio and bool(amounts) and all(self.entry(place).level for place in amounts)

    @property
    def once_per(self) -> str | None:
        """The id whose lines all repeat its amounts."""
        keys = {self.entry(place).once_per for place in self.amounts}
        return keys.pop() if len(keys) == 1 and not self.formula.whole.find(exp.Star) else None

    @property
    def grows_with_days(self) -> bool:
        """True of sales and of orders; not of stock, of a mean, or of a count of different customers."""
        table = self.database.catalog.tables[self.table]
        distinct = (column.name for node in self.formula.whole.find_all(exp.Distinct) for column in node.expressions)
        return not (self.formula.is_ratio or self.is_level) and set(distinct) <= {table.counted_by, *table.primary_key}

    @property
    def day(self) -> exp.Expr:
        return stored_dates.as_day(column_at(self.dated_by), self.entry(self.dated_by))

    def within(self, *periods: Days) -> exp.Expr:
        column, entry = column_at(self.dated_by), self.entry(self.dated_by)
        return exp.or_(*(stored_dates.within(column, entry, *days) for days in periods))

    def select(
        self,
        results: Sequence[exp.Expr],
        periods: Sequence[Days],
        keys: Sequence[exp.Expr] = (),
        where: exp.Expr | None = None,
    ) -> exp.Select:
        """A query of `results` grouped by `keys`, which come first. The first key must tell periods or days apart."""
        rows = self.rows.where(self.within(*periods))
        parts = [part.copy() for part in (*keys, *results)]
        where = where.copy() if where else None
        for column in (own for part in (*parts, where) if part for own in part.find_all(exp.Column)):
            if column.table in self.database.catalog.tables:
                join_to(rows, self.table, column.table, self.database)
        if self.is_level or self.once_per:
            rows = self._one_row_each(rows, keys[:1])
            parts = [_read_from(rows, part) for part in parts]
            where = where and _read_from(rows, where)
            rows = exp.Select().from_(rows.subquery("counted")).where(exp.column("place").eq(1))
        named = [exp.alias_(part, f"part_{n}" if len(parts) > 1 else "value") for n, part in enumerate(parts)]
        query = rows.select(*named, copy=False).where(where, copy=False)
        return query.group_by(*map(exp.Literal.number, range(1, len(keys) + 1)), copy=False) if keys else query

    def fetch(self, query: exp.Query, limit: int) -> list[Row]:
        return self.database.first_rows(query, limit).rows

    def figure(
        self, days: Days, where: exp.Expr | None = None, known: Decimal | None = None
    ) -> tuple[Decimal | None, str]:
        """Its value and the SQL that gives it. `known`, added up from groups, spares a scan where that is exact."""
        whole = self.formula.whole
        is_zero = known == 0 and not self.formula.is_ratio
        query = self.select([exp.func("coalesce", whole, "0") if is_zero else whole], [days], where=where)
        sql = self.database.guard(query).shown
        note_query(sql, "ran")
        if self.formula.is_ratio and not self.formula.is_rounded:
            # Each engine divides to its own number of digits.
            top, bottom = self.fetch(self.select(self.formula.sums()[:2], [days], where=where), 1)[0]
            return exact(float(top) / float(bottom)) if bottom else None, sql
        if known is None or not self.formula.is_plain_sum:
            return exact(self.fetch(query, 1)[0][0]), sql
        return known, sql

    def checked(self, *periods: Days) -> tuple["FilteredMeasure", list[str]]:
        """Reviews it for these periods. Returns it without the rows that totals leave out, and notes that say so.

        Raises UnsoundSeries where the review finds that its total would be wrong.
        """
        test = exp.paren(self.within(*periods))
        test.meta[_PERIOD] = True
        totals = checked_totals(self.rows.select(self.formula.whole.copy()).where(test), self.database, self.language)
        is_picked = self.is_level or self.once_per
        findings = [own for own in totals.findings if not (is_picked and own.key.startswith(_MENDED_BY_PICKING))]
        for fault in (finding for finding in findings if finding.is_fault):
            raise UnsoundSeries(fault.remark)
        rows = totals.query
        assert isinstance(rows, exp.Select)
        next(node for node in rows.find_all(exp.Paren) if node.meta.get(_PERIOD)).replace(exp.true())
        tests = [own for own in conjuncts(rows.args["where"].this) if own.unnest() != exp.true()]
        rows.set("where", exp.Where(this=exp.and_(*tests)) if tests else None)
        formula = formula_of(rows.selects[0].copy(), self.name)
        rows.set("expressions", [])
        # A table that is joined later may have columns of the same names.
        for column in (own for own in rows.find_all(exp.Column) if not own.table and own.parent_select is rows):
            column.set("table", exp.to_identifier(self.table, quoted=True))
        notes = [*totals.notes, *(finding.remark for finding in findings), *self._how_it_is_counted()]
        return replace(self, rows=rows, formula=formula), notes

    def narrowed(self, test: exp.Expr, part: str) -> "FilteredMeasure":
        name = say("sql_only", self.language, name=self.column.name, part=part)
        return replace(self, rows=self.rows.where(test), column=replace(self.column, name=name))

    def _one_row_each(self, rows: exp.Select, bucket: Sequence[exp.Expr]) -> exp.Select:
        """Numbers the rows from each thing's last, or from any of an id's."""
        owner, amount = self.amounts[0]
        table = self.database.catalog.tables[owner]
        things = table.levels_of if self.is_level else [str(self.once_per)]
        order = [*table.sequence, *table.primary_key] if self.is_level else [amount]
        place = exp.Window(
            this=exp.RowNumber(),
            partition_by=[*(key.copy() for key in bucket), *(column_at((owner, name)) for name in things)],
            order=exp.Order(expressions=[column_at((owner, name)).desc() for name in order or [amount]]),
        )
        is_filled = column_at((owner, amount)).is_(exp.null()).not_()
        return rows.select(place.as_("place")).where(is_filled, is_last_of_its_day(owner, table, amount))

    def _how_it_is_counted(self) -> Iterator[str]:
        table, language = self.database.catalog.tables[self.table], self.language
        if self.is_level:
            things = join((table.columns[name].name_in(language, name) for name in table.levels_of), language)
            yield say("last_values" if things else "last_value", language, name=self.column.name, things=things)
        elif key := self.once_per:
            yield say("counted_once", language, name=self.column.name, key=table.columns[key].name_in(language, key))


def _read_from(rows: exp.Select, part: exp.Expr) -> exp.Expr:
    """`part` on the sub-query `rows`, which gains the columns that it needs."""

    def passed_up(node: exp.Expr) -> exp.Expr:
        if not isinstance(node, exp.Column):
            return node
        if (name := next((own.alias for own in rows.selects if own.this == node), None)) is None:
            name = f"{node.name}_{len(rows.selects)}"
            rows.select(exp.alias_(node.copy(), name, quoted=True), copy=False)
        return exp.column(name, quoted=True)

    return part.transform(passed_up)


def measure_for(name: str, where: dict[str, list[str]], database: Database, language: Language) -> FilteredMeasure:
    """Raises UsageError, with what would settle it."""
    table, whole, column = measure_named(name, database, language)
    if whole == exp.Count(this=exp.Star()) and name.lower() == table.lower():
        # A row of such a table is a line, and what people count is the orders.
        key = database.catalog.tables[table].counted_by
        whole = exp.Count(this=exp.Distinct(expressions=[column_at((table, key))])) if key else whole
    rows, dated_by = dated_rows(table, database)
    for other in {own.table for own in whole.find_all(exp.Column)} & set(database.catalog.tables):
        join_to(rows, table, other, database)
    if parts := add_filters(rows, table, where, database, language):
        column = replace(column, name=say("sql_only", language, name=column.name, part=join(parts, language)))
    measure = FilteredMeasure(database, language, name, where, column, table, formula_of(whole, name), dated_by, rows)
    for place in (column_named(key, database) for key in where if measure.once_per):
        if place and not is_of_whole_ids(measure, place):
            raise UsageError(f"{name} is of a whole {measure.once_per}, and cannot be kept to one {place[1]}.")
    return measure


def is_of_whole_ids(measure: FilteredMeasure, place: ColumnRef) -> bool:
    """Whether a column is the same on all the lines of the id that the measure is counted once for."""
    key = measure.once_per
    if key is None:
        return True
    rows = exp.Select().from_(exp.table_(measure.table))
    join_to(rows, measure.table, place[0], measure.database)
    name = rows.args["joins"][0].args["on"].this.name if rows.args.get("joins") else place[1]
    is_declared = name == key or measure.entry((measure.table, name)).once_per == key
    return is_declared or not measure.database.may_differ(measure.table, name, [key])


def kept_apart(measure: FilteredMeasure, periods: Sequence[Days]) -> list[FilteredMeasure]:
    """One measure for each currency or unit in these periods, and for money in and out, where the catalog says so."""
    labels = (
        (table, label, name) for table, name in measure.amounts for label in measure.entry((table, name)).apart_by or []
    )
    parts = [measure]
    for table, label, is_sign in dict.fromkeys((table, label, label == name) for table, label, name in labels):
        parts = [own for part in parts for own in _split(part, (table, label), is_sign, periods)]
    if len(parts) > MAX_CURRENCIES:
        raise UsageError(f"{measure.name} is in more than {MAX_CURRENCIES} currencies or units. Name one in `where`.")
    return parts


def _split(measure: FilteredMeasure, place: ColumnRef, is_sign: bool, periods: Sequence[Days]) -> list[FilteredMeasure]:
    column, entry = column_at(place), measure.entry(place)
    key = exp.func("sign", column) if is_sign else column
    query = measure.rows.select(key, "count(*)").where(measure.within(*periods)).group_by(key)
    found = sorted(measure.fetch(query, MAX_CURRENCIES + 1), key=lambda row: (-row[1], str(row[0])))
    values = [value for value, _ in found if value or not is_sign]
    if len(values) < 2:
        return [measure]
    if is_sign:
        tests = {"analysis_money_in": column > 0, "analysis_money_out": column < 0}
        return [measure.narrowed(test, say(key, measure.language)) for key, test in tests.items()]
    return [
        measure.narrowed(column.is_(exp.null()), say("unknown_label", measure.language))
        if value is None
        else replace(
            measure.narrowed(column.eq(exp.convert(value)), entry.value_name_in(measure.language, str(value))),
            where=measure.where | {".".join(place): [str(value)]},
        )
        for value in values
    ]
