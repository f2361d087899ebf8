"""Names for a plan's measures, conditions and result columns, in the question's language."""

import re
from collections import Counter
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from qwen_assistant.answer import ResultColumn
from qwen_assistant.language.calendar import format_day, format_days
from qwen_assistant.language.messages import join, quote, say
from qwen_assistant.language.numbers import format_number
from qwen_assistant.language.words import Language, has_han, language_of
from qwen_assistant.rules.tables.plan import Aggregate, Condition, Field, Formula, Measure, Plan, is_restricted
from qwen_assistant.rules.tables.schema import Schema
from qwen_assistant.sql.catalog.meanings import Column, Metric, Named
from qwen_assistant.sql.catalog.vocabulary.aliases import is_verb
from qwen_assistant.sql.catalog.vocabulary.reading import WEEKDAY_WORDS
from qwen_assistant.sql.catalog.vocabulary.terms import NO, YES

_MAX_QUOTED_VALUES = 6
_UNITS_OF_GRAINS = {"weekday": "weekday", "hour": "o'clock", "month_of_year": "month"}
_SHEET_ENDING = re.compile("(?<=.单)(?:明细|台账|列表)?表?$")
# They say nothing where two tables have one.
_BARE_AMOUNTS = ("金额", "amount")
_SIGNS = {">": ">", "<": "<", ">=": "≥", "<=": "≤"}


class Wording:
    def __init__(self, schema: Schema, language: Language) -> None:
        self._schema = schema
        self.language = language

    def say(self, key: str, **values: object) -> str:
        return say(key, self.language, **values)

    def table(self, table: str) -> str:
        return self._schema.tables[table].name_in(self.language, table)

    def field(self, field: Field) -> str:
        if field.is_rows:
            return self.table(field.table)
        if field.since:
            start, end = (self.field(Field(field.table, column)) for column in (field.since, field.column))
            return self.say("label_days_between", start=start, end=end)
        if field.buckets or field.grain not in ("", "day"):
            return self.say(f"column_{field.grain.removesuffix('_of_year') or 'period'}")
        entry = self._schema.tables[field.table].columns.get(field.column) or self._schema.catalog.metrics[field.column]
        name = self._name_of(entry, field.column)
        others = (table for other, table in self._schema.tables.items() if other != field.table)
        if name.lower() in _BARE_AMOUNTS and any(
            self._name_of(e, c) == name for t in others for c, e in t.columns.items()
        ):
            return f"{_SHEET_ENDING.sub('', self.table(field.table))}{' ' * name.isascii()}{name}"
        return name

    def _name_of(self, entry: Column | Metric, column: str) -> str:
        # 金额 for 金额（元）, even in an English reply.
        return entry.name_in(self.language, entry.name_in(language_of(column), column) if entry.unit else column)

    def key(self, key: Measure | Field) -> str:
        return self.field(key) if isinstance(key, Field) else self.measure(key)

    def measure(self, measure: Measure) -> str:
        if isinstance(measure, Formula):
            return self._formula(measure)
        name = self._unit(measure.field) if measure.field.grain else self.field(measure.field)
        if measure.function == "count":
            name = self._count_of(name, measure.field.table)
        elif measure.function not in ("sum", "metric"):
            is_a_date = measure.function in ("min", "max") and self._schema.entry(measure.field).is_date
            name = _plural(name) if measure.function == "distinct" and self.language == "en" else name
            name = self.say(f"label_{measure.function}{'_date' * is_a_date}", name=name)
        part = join(map(self.part, measure.only), self.language)
        return self.say("label_only", name=name, part=part) if part else name

    def _count_of(self, name: str, table: str) -> str:
        """销售数量 would be read as pieces sold, so rows named by a verb are called records."""
        is_action = name == self.table(table) and self._schema.is_log(table) and is_verb(name[-2:])
        if is_action and not name.endswith("记录"):
            return self.say("label_records", name=name)
        return self.say("label_count", name=_SHEET_ENDING.sub("", name))

    def _formula(self, formula: Formula) -> str:
        left, operation = formula.left, formula.operation
        # Of one measure in two periods, or for two names.
        is_of_one = is_restricted(left) and operation not in ("ratio", "per")
        name = self.measure(_unrestricted(left) if is_of_one else left)
        other = self.measure(formula.right) if isinstance(formula.right, Aggregate | Formula) else ""
        key = {"sum": "plus", "difference": "difference" if is_of_one else "less"}.get(operation, operation)
        unit = self._unit(formula.unit) if formula.unit else formula.into
        return self.say(f"label_{key}", name=name, other=other, unit=unit)

    def _unit(self, unit: Field) -> str:
        """The "day" or "order" of an average per day or per order."""
        if unit.grain:
            return self.say(f"grain_{unit.grain}")
        if self.language == "zh":
            return self._schema.entry(unit).unit or self.field(unit).removesuffix("数")
        own = self._schema.entry(unit).unit
        name = own if own and not has_han(own) else self.field(unit)
        return name if name.endswith(("ss", "ies", "us")) else name.removesuffix("s")

    def part(self, condition: Condition) -> str:
        is_named = condition.test in ("in", "within") and not condition.negated
        names = self._values(condition) if is_named else []
        # A bare yes or no does not say to what.
        is_clear = any(name.lower() not in (*YES, *NO) for name in names)
        return join(names, self.language) if is_clear else self.condition(condition)

    def condition(self, condition: Condition) -> str:
        name = self.field(condition.field)
        if condition.field.grain == "hour" and condition.test in _SIGNS:
            moment = self.field(replace(condition.field, grain=""))
            text = self.say(
                "before_hour" if condition.test == "<" else "from_hour", name=moment, hour=condition.values[0]
            )
        elif condition.test in (*_SIGNS, "between"):
            text = self.bound(name, condition.test, condition.values)
        else:
            is_text = all(isinstance(value, str) for value in condition.values)
            values = (quote if is_text else join)(self._values(condition), self.language)
            test = "in" if condition.test == "within" else condition.test.replace(" ", "_")
            text = self.say(f"test_{'not_' * condition.negated}{test}", name=name, values=values)
        return self.say("read_or").join([text, *map(self.condition, condition.alternatives)])

    def bound(self, name: str, test: str, values: tuple[Any, ...]) -> str:
        numbers = [self.field(v) if isinstance(v, Field) else format_number(Decimal(v)) for v in sorted(values)]
        if test == "between":
            return self.say("test_between", name=name, low=numbers[0], high=numbers[1])
        return f"{name} {_SIGNS[test]} {numbers[0] if numbers else self.say('the_average')}"

    def _values(self, condition: Condition) -> list[str]:
        field, entry = condition.field, self._schema.entry(condition.field)
        if condition.test == "within":
            return [self._days(field, start, end) for start, end in condition.values]
        if field.grain == "weekday":
            return [self.say(name) for name, days in WEEKDAY_WORDS.items() if days == condition.values]
        meanings = {} if entry.is_text else entry.values
        usual = self._schema.respellings(field)
        stored = dict.fromkeys(usual.get(str(value), str(value)) for value in condition.values)
        names = [Named(names=meanings.get(value, [])).name_in(self.language, value) for value in stored]
        return names[:_MAX_QUOTED_VALUES] + ["…"] * (len(names) > _MAX_QUOTED_VALUES)

    def _days(self, field: Field, start: date | None, end: date | None) -> str:
        is_year = self._schema.is_year(field)
        if start and end:
            return (
                "–".join(dict.fromkeys([str(start.year), str(end.year)]))
                if is_year
                else format_days(start, end, self.language)
            )
        day = start or end or date.min
        return self.say(
            "from_day" if start else "until_day", day=day.year if is_year else format_day(day, self.language)
        )

    def columns(self, plan: Plan) -> list[ResultColumn]:
        if plan.counts_groups:
            field = plan.fields[0]
            name = (
                self._unit(field)
                if field.grain
                else self.field(Field(field.table) if self._schema.identifies(field) else field)
            )
            return [ResultColumn(self._count_of(name, field.table), None, True)]
        columns = [self._field_column(field, bool(plan.measures)) for field in plan.fields]
        uses = Counter(column.name.lower() for column in columns)
        for n, field in enumerate(plan.fields):
            if uses[columns[n].name.lower()] > 1:
                columns[n] = replace(columns[n], name=f"{self.table(field.table)} {columns[n].name}")
        return _numbered([*columns, *map(self._measure_column, plan.measures)])

    def _field_column(self, field: Field, is_group: bool) -> ResultColumn:
        entry = self._schema.entry(field)
        if field.grain or field.buckets:
            return ResultColumn(self.field(field), _UNITS_OF_GRAINS.get(field.grain))
        if is_group or not entry.measure:
            return ResultColumn(self.field(field), synonyms=tuple(entry.names))
        return ResultColumn(self.field(field), entry.unit, True, entry.measure == "sum", tuple(entry.names))

    def _measure_column(self, measure: Measure) -> ResultColumn:
        name = self.measure(measure)
        if isinstance(measure, Formula):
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
    return (
        replace(measure, only=())
        if isinstance(measure, Aggregate)
        else replace(measure, left=_unrestricted(measure.left))
    )


def _numbered(columns: list[ResultColumn]) -> list[ResultColumn]:
    """No two with one name."""
    seen: Counter[str] = Counter()
    for n, column in enumerate(columns):
        seen[column.name.lower()] += 1
        if seen[column.name.lower()] > 1:
            columns[n] = replace(column, name=f"{column.name} {seen[column.name.lower()]}")
    return columns
