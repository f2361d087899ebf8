"""Names for a plan's measures, conditions and result columns, in the question's language."""

import re
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from typing import Any

from qwen_assistant.answer import ResultColumn
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import join, quote, say
from qwen_assistant.language.numbers import format_number
from qwen_assistant.language.words import Language, has_han, language_of
from qwen_assistant.rules.tables.plan import (
    Aggregate,
    DerivedMeasure,
    Measure,
    PlanField,
    QueryPlan,
    RowCondition,
    is_restricted,
)
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.sql.catalog.entries import Column, Metric
from qwen_assistant.sql.catalog.vocabulary.aliases import is_verb
from qwen_assistant.sql.catalog.vocabulary.terms import NO, YES
from qwen_assistant.sql.catalog.vocabulary.tokens import WEEKDAY_WORDS, WORKING_DAYS

_MAX_QUOTED_VALUES = 6
_UNITS_OF_GRAINS = {"weekday": "weekday", "hour": "o'clock", "month_of_year": "month"}
# They say nothing where two tables have one.
_BARE_AMOUNTS = ("金额", "amount")
_SIGNS = {">": ">", "<": "<", ">=": "≥", "<=": "≤"}


class PlanWording:
    def __init__(self, schema: PlannerSchema, language: Language) -> None:
        self._schema = schema
        self.language = language

    def say(self, key: str, **values: object) -> str:
        return say(key, self.language, **values)

    def table(self, table: str) -> str:
        return self._schema.tables[table].name_in(self.language, table)

    def field(self, field: PlanField) -> str:
        if field.is_rows:
            return self.table(field.table)
        if field.since:
            start, end = (self.field(PlanField(field.table, column)) for column in (field.since, field.column))
            return self.say("label_days_between", start=start, end=end)
        if field.grain not in ("", "day"):
            return self.say(f"column_{field.grain.removesuffix('_of_year')}")
        entry = self._schema.tables[field.table].columns.get(field.column) or self._schema.catalog.metrics[field.column]
        name = self._name_of(entry, field.column)
        others = (t.columns.items() for other, t in self._schema.tables.items() if other != field.table)
        is_shared = name.lower() in _BARE_AMOUNTS and any(self._name_of(e, c) == name for own in others for c, e in own)
        return f"{self.table(field.table)}{' ' * name.isascii()}{name}" if is_shared else name

    def _name_of(self, entry: Column | Metric, column: str) -> str:
        # 金额 for 金额（元）, even in an English reply.
        return entry.name_in(self.language, entry.name_in(language_of(column), column) if entry.unit else column)

    def key(self, key: Measure | PlanField) -> str:
        return self.field(key) if isinstance(key, PlanField) else self.measure(key)

    def measure(self, measure: Measure) -> str:
        if isinstance(measure, DerivedMeasure):
            return self._formula(measure)
        name = self._unit(measure.field) if measure.field.grain else self.field(measure.field)
        if measure.function == "count":
            # 销售数量 would be read as pieces sold, so rows named by a verb are called records.
            is_action = self._schema.is_log(measure.field.table) and is_verb(name[-2:]) and not name.endswith("记录")
            name = self.say("label_records" if is_action else "label_count", name=name)
        elif measure.function not in ("sum", "metric"):
            is_a_date = measure.function in ("min", "max") and self._schema.entry(measure.field).is_date
            name = _plural(name) if measure.function == "distinct" and self.language == "en" else name
            name = self.say(f"label_{measure.function}{'_date' * is_a_date}", name=name)
        part = join(map(self.part, measure.only), self.language)
        return self.say("label_only", name=name, part=part) if part else name

    def _formula(self, formula: DerivedMeasure) -> str:
        left, operation = formula.left, formula.operation
        # Of one measure in two periods, or for two names.
        is_of_one = is_restricted(left) and operation not in ("ratio", "per")
        name = self.measure(_unrestricted(left) if is_of_one else left)
        other = self.measure(formula.right) if isinstance(formula.right, Aggregate | DerivedMeasure) else ""
        unit = self._unit(formula.unit) if formula.unit else formula.into
        return self.say(f"label_{operation}", name=name, other=other, unit=unit)

    def _unit(self, unit: PlanField) -> str:
        """The "day" or "order" of an average per day or per order."""
        if unit.grain:
            return self.say(f"grain_{unit.grain}")
        if self.language == "zh":
            return self._schema.entry(unit).unit or self.field(unit).removesuffix("数")
        own = self._schema.entry(unit).unit
        name = own if own and not has_han(own) else self.field(unit)
        return name if name.endswith(("ss", "ies", "us")) else name.removesuffix("s")

    def is_a_ratio(self, measure: Aggregate) -> bool:
        return measure.function == "avg" and bool(self._schema.entry(measure.field).ratio)

    def part(self, condition: RowCondition) -> str:
        is_named = condition.test in ("in", "within") and not condition.negated
        names = self._values(condition) if is_named else []
        # A bare yes or no does not say to what.
        is_clear = any(name.lower() not in (*YES, *NO) for name in names)
        return join(names, self.language) if is_clear else self.condition(condition)

    def condition(self, condition: RowCondition) -> str:
        name = self.field(condition.field)
        if condition.field.grain == "hour":
            key = "before_hour" if condition.test == "<" else "from_hour"
            return self.say(key, name=self.field(replace(condition.field, grain="")), hour=condition.values[0])
        if condition.field.grain == "weekday" and condition.values == WORKING_DAYS:
            name = self.field(replace(condition.field, grain=""))
        if condition.test in _SIGNS:
            return self.bound(name, condition.test, condition.values)
        is_text = all(isinstance(value, str) for value in condition.values)
        values = (quote if is_text else join)(self._values(condition), self.language)
        return self.say("test_not_in" if condition.negated else "test_in", name=name, values=values)

    def bound(self, name: str, test: str, values: tuple[Any, ...]) -> str:
        numbers = [self.field(v) if isinstance(v, PlanField) else format_number(Decimal(v)) for v in sorted(values)]
        return f"{name} {_SIGNS[test]} {numbers[0] if numbers else self.say('the_average')}"

    def _values(self, condition: RowCondition) -> list[str]:
        field, entry = condition.field, self._schema.entry(condition.field)
        if condition.test == "within":
            return [format_days(start, end, self.language) for start, end in condition.values]
        if field.grain == "weekday":
            return [self.say(name) for name, days in WEEKDAY_WORDS.items() if days == condition.values]
        usual = self._schema.respellings(field)
        stored = dict.fromkeys(usual.get(str(value), str(value)) for value in condition.values)
        names = [value if entry.is_text else entry.value_name_in(self.language, value) for value in stored]
        return names[:_MAX_QUOTED_VALUES] + ["…"] * (len(names) > _MAX_QUOTED_VALUES)

    def columns(self, plan: QueryPlan) -> list[ResultColumn]:
        columns = [self._field_column(field, bool(plan.measures)) for field in plan.fields]
        uses = Counter(column.name.lower() for column in columns)
        for n, field in enumerate(plan.fields):
            if uses[columns[n].name.lower()] > 1:
                columns[n] = replace(columns[n], name=f"{self.table(field.table)} {columns[n].name}")
        return _numbered([*columns, *map(self._measure_column, plan.measures)])

    def _field_column(self, field: PlanField, is_group: bool) -> ResultColumn:
        entry = self._schema.entry(field)
        if field.grain:
            return ResultColumn(self.field(field), _UNITS_OF_GRAINS.get(field.grain))
        if is_group or not entry.measure:
            return ResultColumn(self.field(field), synonyms=tuple(entry.names))
        return ResultColumn(self.field(field), entry.unit, True, entry.measure == "sum", tuple(entry.names))

    def _measure_column(self, measure: Measure) -> ResultColumn:
        name = self.measure(measure)
        if isinstance(measure, DerivedMeasure):
            units = {"change": "%", "percent": "%", "share": "%", "ratio": None, "converted": measure.into}
            return ResultColumn(name, units.get(measure.operation, self._measure_column(measure.left).unit), True)
        entry, table = self._schema.entry(measure.field), self._schema.tables[measure.field.table]
        metric = self._schema.catalog.metrics[measure.field.column] if measure.function == "metric" else None
        if metric or measure.function in ("count", "distinct"):
            counts_rows = metric.sql.lower().replace(" ", "") == "count(*)" if metric else measure.function == "count"
            unit = (metric.unit if metric else None) or (table.row_unit if counts_rows else None)
            return ResultColumn(name, unit, True, counts_rows, tuple(metric.names if metric else ()))
        if measure.field.since:
            return ResultColumn(name, None, True)
        is_figure = entry.measure is not None or entry.is_date or measure.function not in ("min", "max")
        return ResultColumn(name, entry.unit, is_figure, measure.function == "sum", tuple(entry.names))


def _plural(name: str) -> str:
    if not re.search("[a-z]{2}$", name) or name.endswith(("s", "x", "ch", "sh", "ed", "ment", "staff", "people")):
        return name
    return re.sub("(?<=[^aeou])y$", "ie", name) + "s"


def _unrestricted(measure: Measure) -> Measure:
    if isinstance(measure, Aggregate):
        return replace(measure, only=())
    return replace(measure, left=_unrestricted(measure.left))


def _numbered(columns: list[ResultColumn]) -> list[ResultColumn]:
    """Numbers any repeated column names, so that no two are the same."""
    seen: Counter[str] = Counter()
    for n, column in enumerate(columns):
        seen[column.name.lower()] += 1
        if seen[column.name.lower()] > 1:
            columns[n] = replace(column, name=f"{column.name} {seen[column.name.lower()]}")
    return columns
