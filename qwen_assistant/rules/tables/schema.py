"""What the planner knows of the tables: what each table and column is for."""

import re
from collections import defaultdict
from functools import lru_cache

from sqlglot import exp, parse_one

from qwen_assistant.language.words import lexicon
from qwen_assistant.rules.tables.joins import JoinGraph
from qwen_assistant.rules.tables.plan import Aggregate, PlanField, RowCondition
from qwen_assistant.sql.catalog import stored_dates
from qwen_assistant.sql.catalog.entries import Column
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, is_money, revenue_in
from qwen_assistant.sql.catalog.vocabulary.spelling import name_words
from qwen_assistant.sql.catalog.vocabulary.terms import NO, YES
from qwen_assistant.sql.database import Database

_NO_COLUMN = Column()
_MAX_RESPELLINGS = 200
# Not a grade or a code, in which case may matter.
_NAME = re.compile(r"\s*(?:\D{3,}|[^\x00-\x7f]+)\s*")
_COUNT_NAME = re.compile("[单次笔人车]数|单量|[人车台]次|count|orders|visits", re.IGNORECASE)
_SUMMARY_NAME = re.compile("[日周月]报|汇总|统计|daily|monthly|summary|_day_", re.IGNORECASE)


class PlannerSchema(JoinGraph):
    """The join graph, plus the role of each table and column: entity or log, key, date, revenue."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self.respellings = lru_cache(maxsize=None)(self._respellings)
        self.logs = list(filter(self.is_log, self.tables))

    def entry(self, field: PlanField) -> Column:
        return self.tables[field.table].columns.get(field.column, _NO_COLUMN) if field.table else _NO_COLUMN

    def key(self, table: str) -> tuple[PlanField, ...]:
        referred = sorted({step.source.column for step in self._steps[table] if not step.is_up})
        own = self.tables[table].primary_key or [c for c in referred if self.database.is_unique(table, c)][:1]
        return tuple(PlanField(table, column) for column in own)

    def is_entity(self, table: str) -> bool:
        """Whether its rows are things with names, such as shops, rather than events or daily figures."""
        entry, label = self.tables[table], self.label(table)
        if entry.counted_by or any(column.level for column in entry.columns.values()):
            return False
        if any(not step.is_up for step in self._steps[table]):
            return label is not None or not entry.date_column
        has_keys = bool(entry.primary_key) and not entry.date_column
        return label is not None and (has_keys or self.database.is_unique(table, label.column))

    def is_log(self, table: str) -> bool:
        """Whether it records events or days, whose amounts people mean to add up."""
        return bool(table and self.tables[table].date_column) and not self.is_entity(table)

    def identifies(self, field: PlanField) -> bool:
        """Whether it stands for one row of its table."""
        if field.is_rows or field.grain:
            return field.is_rows
        return (field,) == self.key(field.table) or (field == self.label(field.table) and self.is_entity(field.table))

    def names_a_row(self, condition: RowCondition) -> bool:
        return condition.test == "in" and not condition.negated and self.identifies(condition.field)

    def names_things(self, field: PlanField) -> bool:
        """Whether its values are the names or ids of things, as a log's customers are."""
        return name_words(field.column)[-1] in ("#id", "#name", "#code") or has_cue([field.column], "clients")

    def is_filtered_on(self, field: PlanField) -> bool:
        """Whether a standing filter tests this flag, so that a count of the rows that it hides would be a false 0."""
        is_tested = field.column in self.database.filtered_columns(field.table)
        return is_tested and not (self.entry(field).is_text or self.entry(field).measure)

    def time_of(self, table: str) -> PlanField | None:
        """The column that a period applies to when the question names none. An opening date is not such a column."""
        time = PlanField(table, self.tables[table].date_column or "")
        is_its_own = not self.is_entity(table) or {*name_words(table), "#date"}.issuperset(name_words(time.column))
        return time if self.entry(time).is_date and is_its_own else None

    def start_of(self, table: str) -> PlanField | None:
        """The date by which one of its rows is older than another."""
        dates = [PlanField(table, column) for column, entry in self.tables[table].columns.items() if entry.is_date]
        return self.time_of(table) or (dates[0] if len(dates) == 1 else None)

    def revenue_of(self, tables: list[str]) -> PlanField | None:
        """The one amount that "money" means in these tables, if one stands out."""
        found = {(*revenue_in(table, self.tables[table]), table) for table in tables}
        best = min((cost for cost, column, _ in found if column), default=0)
        fields = [PlanField(table, column) for cost, column, table in found if column and cost == best]
        return fields[0] if len(fields) == 1 else None

    def holds_events(self, table: str) -> bool:
        """Whether a row is one order or visit, rather than a day's figures."""
        entry = self.tables[table]
        amounts = [name for name, column in entry.columns.items() if column.measure == "sum"]
        counts = has_cue(amounts, "pieces") or any(map(_COUNT_NAME.search, amounts))
        return not _SUMMARY_NAME.search(table) and (len(entry.primary_key) == 1 or not counts)

    def logs_below(self, tables: list[str]) -> list[str]:
        """The logs of which each row has one row of all these tables."""
        return [log for log in self.logs if all(self.determines(log, table) for table in tables if table)]

    def holds_amounts(self, table: str) -> bool:
        return self.is_log(table) and any(entry.measure == "sum" for entry in self.tables[table].columns.values())

    def is_a_closing_level(self, field: PlanField) -> bool:
        """Whether its figure for a period is surely its last value."""
        entry = self.entry(field)
        return bool(entry.level) and not entry.unsure and not has_cue([field.column, *entry.names], "opening")

    def units_of(self, amount: PlanField) -> list[PlanField]:
        """The columns that name its currency or its unit, where they hold several."""
        labels = (label for label in self.entry(amount).apart_by or [] if has_cue([label], "currency"))
        return [
            PlanField(amount.table, label) for label in labels if not self.database.has_one_value(amount.table, label)
        ]

    def order_id_of(self, table: str) -> PlanField | None:
        """For a table that is named for orders, and holds their lines."""
        entry = self.tables[table]
        own = {word for name in (table, *entry.names) for word in name_words(name)}
        key = {word for word in name_words(entry.counted_by or "") if not word.startswith("#")}
        is_named = bool(own & key) or (not key and has_cue([table], "records"))
        return (
            PlanField(table, entry.counted_by)
            if entry.counted_by and is_named and not has_cue([table], "lines")
            else None
        )

    def is_money(self, field: PlanField) -> bool:
        metric = self.catalog.metrics.get(field.column)
        return is_money(field.column, Column(unit=metric.unit, measure="sum") if metric else self.entry(field))

    def is_a_state(self, condition: RowCondition) -> bool:
        """Whether it says how a record turned out, as a status or a yes-or-no column does."""
        is_a_flag = all(str(value).lower() in (*YES, *NO) for value in condition.values)
        names = [condition.field.column, *self.entry(condition.field).names]
        return condition.test == "in" and (is_a_flag or has_cue(names, "state"))

    def crowd_of(self, tables: list[str]) -> Aggregate | None:
        """What "busy" is measured by: the likeliest count of those who come, or else the rows of the one log."""
        logs = self.logs_below(tables)
        for word, _ in lexicon("headcount"):
            for amount in (amount for log in logs for amount in self.amounts_for([log]) if amount.table == log):
                metric = self.catalog.metrics.get(amount.column)
                if word in map(str.lower, (amount.column, *(metric or self.entry(amount)).names)):
                    return Aggregate("metric" if metric else "", amount)
        logs = [log for log in logs if not has_cue([log], "not revenue") and self.holds_events(log)]
        return Aggregate("count", PlanField(logs[0])) if len(logs) == 1 else None

    def is_never_earlier(self, end: PlanField, start: PlanField) -> bool:
        """Whether no row has the first of these dates before the second."""
        later, earlier = (stored_dates.as_day(exp.column(f.column, quoted=True), self.entry(f)) for f in (end, start))
        rows = exp.select("1").from_(exp.table_(end.table, quoted=True)).where(later < earlier)
        return not self.database.first_rows(rows, 1).rows

    def _respellings(self, field: PlanField) -> dict[str, str]:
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

    def amounts_for(self, tables: list[str]) -> list[PlanField]:
        """The metrics and amounts that rows of all these tables can be judged by."""
        below = dict.fromkeys([*(child for table in tables for child in self.children(table)), *tables])
        fitting = [table for table in below if all(self.determines(table, other) for other in tables)]
        metrics = [PlanField(m.table, name) for name, m in self.catalog.metrics.items() if m.table in fitting]
        amounts = [
            PlanField(t, name) for t in fitting for name, entry in self.tables[t].columns.items() if entry.measure
        ]
        return [*metrics, *(amount for amount in amounts if not self._is_part_of_another(amount))]

    def whole_of(self, amount: PlanField) -> PlanField | None:
        """The revenue, for cash revenue."""
        whole = self.revenue_of([amount.table])
        return whole if whole != amount and self._is_part_of_another(amount) else None

    def is_an_average(self, metric: PlanField) -> bool:
        """sum(cents) / 100 is still a total."""
        formula = self.formula_of(metric.column)
        is_ratio = any(division.right.find(exp.AggFunc) for division in formula.find_all(exp.Div))
        return is_ratio or formula.find(exp.Avg, exp.Median) is not None

    def formula_of(self, metric: str) -> exp.Expr:
        return parse_one(self.catalog.metrics[metric].sql, dialect=self.database.dialect)

    def _is_part_of_another(self, amount: PlanField) -> bool:
        """Whether a fellow column is described as a sum that holds it."""
        descriptions = (entry.description for entry in self.tables[amount.table].columns.values())
        return any(amount.column in re.split(r"\s*\+\s*", text) for text in descriptions if "+" in text)


def _untidiness(name: str) -> tuple[bool, bool, bool, str]:
    return name != name.strip(), name.islower(), name.isupper(), name
