"""What the planner knows of the tables: what each table and column is for."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from sqlglot import exp, parse_one

from qwen_assistant.language.words import lexicon
from qwen_assistant.rules.tables.joins import Joins
from qwen_assistant.rules.tables.plan import Aggregate, Field
from qwen_assistant.sql.catalog import stored_dates
from qwen_assistant.sql.catalog.meanings import Column, Named
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, hints_in, is_money
from qwen_assistant.sql.catalog.vocabulary.spelling import name_words
from qwen_assistant.sql.database import Database

_NO_COLUMN = Column()
_DAYS_SAMPLED = 30
_MAX_RESPELLINGS = 200
# Not a grade or a code, in which case may matter.
_NAME = re.compile(r"\s*(?:\D{3,}|[^\x00-\x7f]+)\s*")
_MAX_PAIRS = 10_000
_COUNT_NAME = re.compile("[单次笔人车]数|单量|[人车台]次|count|orders|visits", re.IGNORECASE)
_SUMMARY_NAME = re.compile("[日周月]报|汇总|统计|daily|monthly|summary|_day_", re.IGNORECASE)
_YEAR_NAME = re.compile("^(?:year|年|年份|年度)$")


class Schema(Joins):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self.label = lru_cache(maxsize=None)(self._label)
        self.respellings = lru_cache(maxsize=None)(self._respellings)
        self.logs = [name for name, table in self.tables.items() if table.date_column and self._may_be_log(name)]

    def entry(self, field: Field) -> Column:
        return self.tables[field.table].columns.get(field.column, _NO_COLUMN) if field.table else _NO_COLUMN

    def _label(self, table: str) -> Field | None:
        column = self.tables[table].name_column
        if column is None:
            texts = (
                name for name, entry in self.tables[table].columns.items() if entry.is_text and not entry.references
            )
            named = [name for name in texts if "#name" in name_words(name)]
            column = named[0] if named and not self.tables[table].date_column else None
        return Field(table, column) if column else None

    def surname(self, label: Field) -> Field | None:
        """What completes a name that is only a first name."""
        if label != self.label(label.table) or "first" not in name_words(label.column):
            return None
        columns = self.tables[label.table].columns
        return next((Field(label.table, name) for name in columns if name_words(name)[-2:] == ("last", "#name")), None)

    def key(self, table: str) -> tuple[Field, ...]:
        referred = sorted({step.source.column for step in self._steps[table] if not step.is_up})
        own = self.tables[table].primary_key or [c for c in referred if self.database.is_unique(table, c)][:1]
        return tuple(Field(table, column) for column in own)

    def is_entity(self, table: str) -> bool:
        """Whether its rows are things with names, such as shops, rather than events or daily figures."""
        label = self.label(table)
        if any(not step.is_up for step in self._steps[table]):
            return label is not None or not self.tables[table].date_column
        return label is not None and (
            not self.tables[table].date_column or self.database.is_unique(table, label.column)
        )

    def _may_be_log(self, table: str) -> bool:
        return self.label(table) is None or all(step.is_up for step in self._steps[table])

    def is_log(self, table: str) -> bool:
        """Whether it records events or days, whose amounts people mean to add up."""
        return self.tables[table].date_column is not None and not self.is_entity(table)

    def identifies(self, field: Field) -> bool:
        """Whether it stands for one row of its table."""
        if field.is_rows or field.grain:
            return field.is_rows
        return (field,) == self.key(field.table) or (field == self.label(field.table) and self.is_entity(field.table))

    def is_filtered_on(self, field: Field) -> bool:
        """Whether a standing filter tests this flag, so that a count of the rows that it hides would be a false 0."""
        is_tested = field.column in self.database.filtered_columns(field.table)
        return is_tested and not (self.entry(field).is_text or self.entry(field).measure)

    def is_year(self, field: Field) -> bool:
        entry = self.entry(field)
        names = (field.column, *entry.names)
        return (
            bool(field.column)
            and not entry.is_date
            and entry.measure != "sum"
            and any(_names_a_year(name) for name in names)
        )

    def is_numeric(self, field: Field) -> bool:
        entry = self.entry(field)
        return entry.is_number or entry.measure is not None or self.is_year(field)

    def time_of(self, table: str) -> Field | None:
        """The column that a period applies to when the question names none. An opening date is not such a column."""
        entry = self.tables[table]
        years = [column for column in entry.columns if self.is_year(Field(table, column))]
        column = entry.date_column or (years[0] if len(years) == 1 else None)
        if column is None:
            return None
        own = set(name_words(table)) | {"#date", "year", "年", "年份", "年度"}
        return Field(table, column) if not self.is_entity(table) or own.issuperset(name_words(column)) else None

    def start_of(self, table: str) -> Field | None:
        """The date by which one of its rows is older than another."""
        fields = (Field(table, column) for column in self.tables[table].columns)
        dates = [field for field in fields if self.entry(field).is_date or self.is_year(field)]
        return self.time_of(table) or (dates[0] if len(dates) == 1 else None)

    def revenue_of(self, tables: list[str]) -> Field | None:
        """The one amount that "money" means in these tables, if one stands out."""
        costs = sorted(
            (cost, table, column)
            for table in dict.fromkeys(tables)
            for hint, column, cost in hints_in(table, self.tables[table])
            if hint == "#revenue"
        )
        is_clear = len(costs) == 1 or (len(costs) > 1 and costs[0][0] < costs[1][0])
        return Field(*costs[0][1:]) if is_clear else None

    def holds_events(self, table: str) -> bool:
        """Whether a row is one order or visit, rather than a day's figures."""
        entry = self.tables[table]
        counts = any(c.measure == "sum" and _COUNT_NAME.search(name) for name, c in entry.columns.items())
        return not _SUMMARY_NAME.search(table) and (len(entry.primary_key) == 1 or not counts)

    def logs_below(self, tables: list[str]) -> list[str]:
        """The logs of which each row has one row of all these tables."""
        return [log for log in self.logs if all(self.determines(log, table) for table in tables if table)]

    def tally_of(self, log: str) -> Aggregate | None:
        """How many things a log's rows stand for: their pieces or people, or else the rows themselves."""
        entry = self.tables[log]
        counts = {column for hint, column, cost in hints_in(log, entry) if hint in ("#pieces", "#people") and cost == 1}
        if not self.holds_events(log) and not counts:
            counts = {name for name, own in entry.columns.items() if own.measure == "sum" and not is_money(name, own)}
        if counts or not self.holds_events(log):
            return Aggregate("sum", Field(log, counts.pop())) if len(counts) == 1 else None
        return Aggregate("count", Field(log))

    def crowd_of(self, tables: list[str]) -> Aggregate | None:
        """What "busy" is measured by: the likeliest count of those who come, or else the rows of the one log."""
        logs = self.logs_below(tables)
        named: list[tuple[Named, Aggregate]] = [
            (metric, Aggregate("metric", Field(metric.table, name))) for name, metric in self.catalog.metrics.items()
        ]
        named += [
            (entry, Aggregate("sum", Field(log, name)))
            for log in logs
            for name, entry in self.tables[log].columns.items()
            if entry.measure == "sum"
        ]
        for word, _ in lexicon("headcount"):
            for entry, count in named:
                if count.field.table in logs and word in map(str.lower, (count.field.column, *entry.names)):
                    return count
        logs = [log for log in logs if not has_cue([log], "not revenue") and self.holds_events(log)]
        return Aggregate("count", Field(logs[0])) if len(logs) == 1 else None

    def is_nested(self, first: Field, second: Field) -> bool:
        """Whether one of two columns of a table fixes the other, as a city fixes its region."""
        columns = [exp.column(field.column, quoted=True) for field in (first, second)]
        pairs = exp.select(*columns).distinct().from_(exp.table_(first.table, quoted=True))
        rows = self.database.first_rows(pairs, _MAX_PAIRS).rows
        return any(len({row[side] for row in rows}) == len(rows) for side in (0, 1))

    def is_daily(self, table: str) -> bool:
        """Whether its dates are days, rather than each standing for a week or a month."""
        column = self.tables[table].date_column or ""
        day = stored_dates.as_day(exp.column(column, quoted=True), self.entry(Field(table, column)))
        days = exp.select(day).distinct().from_(exp.table_(table, quoted=True)).where(day.is_(exp.null()).not_())
        rows = self.database.first_rows(days.order_by(day.desc()), _DAYS_SAMPLED).rows
        return any((later - earlier).days < 7 for (later,), (earlier,) in pairwise(rows))

    def is_never_earlier(self, end: Field, start: Field) -> bool:
        """Whether no row has the first of these dates before the second."""
        later, earlier = (stored_dates.as_day(exp.column(f.column, quoted=True), self.entry(f)) for f in (end, start))
        rows = exp.select("1").from_(exp.table_(end.table, quoted=True)).where(later < earlier)
        return not self.database.first_rows(rows, 1).rows

    def _respellings(self, field: Field) -> dict[str, str]:
        """'Paris' for 'paris ', where one column of names holds both."""
        entry = self.entry(field)
        if not entry.is_text or entry.references or field in self.key(field.table):
            return {}
        spellings = defaultdict(list)
        for value in self.database.values.of(field.table, field.column):
            if _NAME.fullmatch(value):
                spellings[value.strip().lower()].append(value)
        usual = {value: min(same, key=_untidiness) for same in spellings.values() for value in same}
        found = {value: name for value, name in usual.items() if value != name}
        return found if len(found) <= _MAX_RESPELLINGS else {}

    def amounts_for(self, tables: list[str]) -> list[Field]:
        """The metrics and amounts that rows of all these tables can be judged by."""
        below = dict.fromkeys([*(child for table in tables for child in self.children(table)), *tables])
        fitting = [table for table in below if all(self.determines(table, other) for other in tables)]
        metrics = [
            Field(metric.table, name) for name, metric in self.catalog.metrics.items() if metric.table in fitting
        ]
        amounts = [
            Field(t, column) for t in fitting for column, entry in self.tables[t].columns.items() if entry.measure
        ]
        return [*metrics, *(amount for amount in amounts if not self._is_part_of_another(amount))]

    def is_a_link(self, table: str) -> bool:
        return len(self.steps_up(table)) > 1 and not (self.label(table) or self.tables[table].date_column)

    def whole_of(self, amount: Field) -> Field | None:
        """The revenue, for cash revenue."""
        whole = self.revenue_of([amount.table])
        return whole if whole != amount and self._is_part_of_another(amount) else None

    def computes(self, metric: Field, function: str) -> bool:
        """Whether a metric is that average or median already, so that to ask for one adds nothing."""
        formula = self.formula_of(metric.column)
        if function == "median":
            return formula.find(exp.Median) is not None
        # sum(cents) / 100 is still a total.
        is_ratio = any(division.right.find(exp.AggFunc) for division in formula.find_all(exp.Div))
        return is_ratio or formula.find(exp.Avg) is not None

    def formula_of(self, metric: str) -> exp.Expr:
        return parse_one(self.catalog.metrics[metric].sql, dialect=self.database.dialect)

    def _is_part_of_another(self, amount: Field) -> bool:
        """Whether a fellow column is described as a sum that holds it."""
        descriptions = (entry.description for entry in self.tables[amount.table].columns.values())
        return any(amount.column in re.split(r"\s*\+\s*", text) for text in descriptions if "+" in text)


def _untidiness(name: str) -> tuple[bool, bool, bool, str]:
    return name != name.strip(), name.islower(), name.isupper(), name


@lru_cache(maxsize=16384)
def _names_a_year(name: str) -> bool:
    words = name_words(name)
    return "years" not in name.lower() and (any(map(_YEAR_NAME.match, words)) or name.endswith(("年份", "年度")))
