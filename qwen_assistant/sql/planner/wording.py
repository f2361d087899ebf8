"""A plan in words: the names of its result's columns, and the sentence that says how the question was read."""

from collections import Counter
from dataclasses import replace

from qwen_assistant.answer import ResultColumn
from qwen_assistant.language.calendar import format_day, format_days
from qwen_assistant.language.messages import join, quote, say
from qwen_assistant.language.numbers import format_number
from qwen_assistant.language.words import Language
from qwen_assistant.sql.planner.plan import Aggregate, Condition, Field, Formula, Measure, Plan, Threshold
from qwen_assistant.sql.planner.schema import Schema

_MAX_QUOTED_VALUES = 6


class Wording:
    def __init__(self, plan: Plan, schema: Schema, language: Language) -> None:
        self._plan = plan
        self._schema = schema
        self._language = language

    def columns(self) -> list[ResultColumn]:
        plan = self._plan
        if plan.counts_groups:
            return [ResultColumn(self._say("label_count", name=self._subject()), None, True)]
        columns = [*map(self._field_column, plan.fields), *map(self._measure_column, plan.measures)]
        owners = [field.table for field in plan.fields] + [""] * len(plan.measures)
        uses = Counter(column.name.lower() for column in columns)
        taken: Counter[str] = Counter()
        for n, (column, owner) in enumerate(zip(columns, owners, strict=True)):
            name = f"{self._table(owner)} {column.name}" if owner and uses[column.name.lower()] > 1 else column.name
            taken[name.lower()] += 1
            columns[n] = replace(column, name=name + (f" {taken[name.lower()]}" if taken[name.lower()] > 1 else ""))
        return columns

    def title(self) -> str:
        plan = self._plan
        if not plan.limit or plan.partition or plan.is_nth:
            return ""
        key = plan.order[0].key
        is_date = isinstance(key, Field) and self._schema.entry(key).is_date
        way = ("latest", "earliest") if is_date else ("highest", "lowest")
        return self._say(f"title_{way[not plan.order[0].descending]}", name=self._key(key))

    def reading(self) -> str:
        """The period is left to the reply, which always states it."""
        plan = self._plan
        last = [measure for measure in plan.measures if not any(_is_part_of(measure, m) for m in plan.measures)]
        parts = [join(map(self._measure_reading, last or plan.measures), self._language)] if plan.measures else []
        parts = parts or [self._say("read_list", table=self._table(plan.table))]
        if plan.measures and plan.fields:
            parts.append(self._say("read_groups", names=join(map(self._field, plan.fields), self._language)))
        stated = [c for c in plan.conditions if not (c.test == "within" and set(c.values) <= set(plan.periods))]
        parts += [*map(self._condition, stated), *map(self._threshold, plan.thresholds)]
        for related in (related for related in plan.related if related.negated or related.conditions):
            parts += map(self._condition, related.conditions)
            parts += [self._say("read_without", table=self._table(related.table))] * related.negated
        if plan.limit:
            key = f"read_{'nth' if plan.is_nth else 'top'}_{'highest' if plan.order[0].descending else 'lowest'}"
            parts.append(self._say(key, count=plan.limit, name=self._key(plan.order[0].key)))
        return self._say("read_as", reading=("；" if self._language == "zh" else "; ").join(parts))

    def name_of(self, field: Field) -> str:
        return self._table(field.table) if field.is_rows else self._field(field)

    def _say(self, key: str, **values: object) -> str:
        return say(key, self._language, **values)

    def _table(self, table: str) -> str:
        return self._schema.tables[table].name_in(self._language, table)

    def _field(self, field: Field) -> str:
        if field.buckets or (field.grain and field.grain != "day"):
            return self._say(f"grain_{field.grain or 'period'}")
        entry = self._schema.catalog.metrics.get(field.column) if not self._schema.entry(field).type else None
        return (entry or self._schema.entry(field)).name_in(self._language, field.column)

    def _subject(self) -> str:
        field = self._plan.fields[0]
        if field.grain:
            return self._say(f"grain_{field.grain}")
        return self._table(field.table) if self._schema.identifies(field) else self._field(field)

    def _key(self, key: Measure | Field) -> str:
        return self._field(key) if isinstance(key, Field) else self._measure(key)

    def _field_column(self, field: Field) -> ResultColumn:
        entry = self._schema.entry(field)
        if field.grain == "weekday":
            return ResultColumn(self._field(field), "weekday")
        is_figure = entry.measure is not None and not self._plan.measures
        synonyms = () if field.grain else tuple(entry.names)
        return ResultColumn(
            self._field(field),
            entry.unit if is_figure else None,
            is_figure,
            is_figure and entry.measure == "sum",
            synonyms,
        )

    def _measure_column(self, measure: Measure) -> ResultColumn:
        name = self._measure(measure)
        if isinstance(measure, Formula):
            is_percent = measure.operation in ("change", "percent", "share")
            unit = (
                "%" if is_percent else None if measure.operation == "ratio" else self._measure_column(measure.left).unit
            )
            return ResultColumn(name, unit, True)
        entry, table = self._schema.entry(measure.field), self._schema.tables[measure.field.table]
        if measure.function == "metric":
            metric = self._schema.catalog.metrics[measure.field.column]
            is_count = metric.sql.lower().replace(" ", "") == "count(*)"
            return ResultColumn(name, table.row_unit if is_count else None, True, is_count, tuple(metric.names))
        if measure.function in ("count", "distinct"):
            is_count = measure.function == "count"
            return ResultColumn(name, table.row_unit if is_count else None, True, is_count)
        is_figure = entry.measure is not None or measure.function not in ("min", "max")
        return ResultColumn(name, entry.unit, is_figure, measure.function == "sum", tuple(entry.names))

    def _measure(self, measure: Measure) -> str:
        if isinstance(measure, Formula):
            is_of_one = isinstance(measure.left, Aggregate) and measure.left.only
            right = self._measure(measure.right) if isinstance(measure.right, Aggregate | Formula) else ""
            key = (
                "label_plus"
                if measure.operation == "sum"
                else "label_less"
                if measure.operation == "difference" and not is_of_one
                else f"label_{measure.operation}"
            )
            left = (
                replace(measure.left, only=())
                if isinstance(measure.left, Aggregate) and measure.operation != "ratio"
                else measure.left
            )
            return self._say(key, name=self._measure(left), other=right, unit=self._unit(measure.unit))
        name = self.name_of(measure.field)
        if measure.field.grain:
            name = self._say(f"grain_{measure.field.grain}")
        if measure.function not in ("sum", "metric"):
            name = self._say(f"label_{measure.function}", name=name)
        return (
            self._say("label_only", name=name, part=join(map(self._part, measure.only), self._language))
            if measure.only
            else name
        )

    def _unit(self, unit: Field | None) -> str:
        return "" if unit is None else self._say(f"grain_{unit.grain}") if unit.grain else self.name_of(unit)

    def _part(self, condition: Condition) -> str:
        if condition.test == "within":
            return self._spans(condition)
        is_named = condition.test == "in" and not condition.negated
        return join(self._values(condition), self._language) if is_named else self._condition(condition)

    def _measure_reading(self, measure: Measure) -> str:
        name = self._measure(measure)
        if isinstance(measure, Formula) and measure.operation == "per":
            divisor = measure.right if isinstance(measure.right, int) else self._measure(measure.right or measure)
            return self._say("read_divided", name=name, total=self._measure(measure.left), divisor=divisor)
        if (
            isinstance(measure, Formula)
            and measure.operation == "percent"
            and not isinstance(measure.right, int | None)
        ):
            return self._say("read_percent", part=self._measure(measure.left), whole=self._measure(measure.right))
        if isinstance(measure, Aggregate) and measure.function == "sum":
            return self._say("label_sum", name=name)
        if isinstance(measure, Aggregate) and measure.function in ("avg", "median", "min", "max"):
            return self._say("read_by_row", name=name, table=self._table(measure.field.table))
        return name

    def _values(self, condition: Condition) -> list[str]:
        entry = self._schema.entry(condition.field)
        if condition.field.grain == "weekday":
            return [self._say("weekends" if 7 in condition.values else "workdays")]
        coded = (
            {}
            if entry.is_text
            else {
                value: replace_names(entry, names).name_in(self._language, value)
                for value, names in entry.values.items()
            }
        )
        names = [
            coded.get(value, value) if isinstance(value, str) else format_number(value) for value in condition.values
        ]
        return names[:_MAX_QUOTED_VALUES] + ["…"] * (len(names) > _MAX_QUOTED_VALUES)

    def _spans(self, condition: Condition) -> str:
        def span(start, end) -> str:  # type: ignore[no-untyped-def]
            if self._schema.is_year(condition.field):
                years = "–".join(dict.fromkeys(str(day.year) for day in (start, end) if day))
                return years if start and end else self._say("from_day" if start else "until_day", day=years)
            if start and end:
                return format_days(start, end, self._language)
            return self._say("from_day" if start else "until_day", day=format_day(start or end, self._language))

        return join((span(start, end) for start, end in condition.values), self._language)

    def _condition(self, condition: Condition) -> str:
        name = self._field(condition.field)
        if condition.test == "within":
            text = self._say(
                "test_not_in" if condition.negated else "test_in", name=name, values=self._spans(condition)
            )
        elif condition.test in ("in", "contains", "starts with", "ends with", "blank", "highest", "lowest"):
            values = self._values(condition)
            is_text = all(isinstance(value, str) for value in condition.values)
            listed = quote(values, self._language) if is_text else join(values, self._language)
            key = f"test_{'not_' * condition.negated}{condition.test.replace(' ', '_')}"
            text = self._say(key, name=name, values=listed)
        else:
            text = self._bound(name, condition.test, condition.values)
        return self._say("read_or").join([text, *map(self._condition, condition.alternatives)])

    def _threshold(self, threshold: Threshold) -> str:
        return self._bound(self._measure_reading(threshold.measure), threshold.test, threshold.values)

    def _bound(self, name: str, test: str, values: tuple[object, ...]) -> str:
        numbers = [format_number(value + 0) if not isinstance(value, int) else f"{value:,}" for value in sorted(values)]  # type: ignore
        if test == "between":
            return self._say("test_between", name=name, low=numbers[0], high=numbers[1])
        return (
            f"{name} {test.replace('>=', '≥').replace('<=', '≤')} {numbers[0] if numbers else self._say('the_average')}"
        )


def replace_names(entry, names):  # type: ignore[no-untyped-def]
    return entry.model_copy(update={"names": names})


def _is_part_of(measure: Measure, other: Measure) -> bool:
    return isinstance(other, Formula) and measure in (other.left, other.right)
