"""The tables that a question is about, and the conditions on their rows."""

from dataclasses import dataclass, replace
from functools import cached_property

from qwen_assistant.language.calendar import Days
from qwen_assistant.rules.tables.assembly import timing
from qwen_assistant.rules.tables.grammar.clauses import Clauses, When
from qwen_assistant.rules.tables.plan import (
    Aggregate,
    Condition,
    Field,
    Measure,
    Related,
    Threshold,
    Unplannable,
    aggregates_in,
)
from qwen_assistant.rules.tables.schema import Schema


@dataclass(frozen=True)
class Restrictions:
    conditions: tuple[Condition, ...]
    related: tuple[Related, ...]
    periods: tuple[Days, ...]


def field_of(key: Aggregate | Field) -> Field:
    return key.field if isinstance(key, Aggregate) else key


def on_each_row(threshold: Threshold) -> Condition:
    if not isinstance(threshold.measure, Aggregate):
        raise Unplannable("a threshold on a formula")
    return Condition(threshold.measure.field, threshold.test, threshold.values)


class Scope:
    def __init__(self, said: Clauses, schema: Schema) -> None:
        self.said = said
        self.schema = schema
        self.words = said.words
        self.is_debatable = False
        self.subject = said.ranking.subject if said.ranking else None
        keys = [said.ranking.key if said.ranking else None, *(ordering.key for ordering in said.orderings)]
        wanted = [*said.measures, *(threshold.measure for threshold in said.thresholds), *keys]
        self.aggregates = [aggregate for measure in wanted for aggregate in aggregates_in(measure)]
        self.nouns = list(dict.fromkeys([*said.groups, *filter(None, [self.subject]), *said.outputs]))
        fields = [*(a.field for a in self.aggregates), said.time, *(when.field for when in said.whens), *self.nouns]
        fields += [condition.field for condition in said.conditions]
        named = [*(field.table for field in fields if field), *said.named, *(r.table for r in said.related)]
        # Those of the measures first.
        self.tables = list(dict.fromkeys(filter(None, named)))
        if not self.tables and len(schema.logs) == 1 and Field() in fields:
            self.tables = [*schema.logs]
        if not self.tables:
            raise Unplannable("nothing in the tables is named")

    @cached_property
    def main_table(self) -> str:
        """What "records" or 笔 counts."""
        schema, tables = self.schema, self.tables
        lowest = [table for table in tables if all(schema.determines(table, other) for other in tables)]
        below = dict.fromkeys(child for table in tables for child in schema.children(table))
        logs = [child for child in below if schema.is_log(child) and all(schema.determines(child, t) for t in tables)]
        is_named = bool(lowest) and lowest[0] in self.said.loose and not self.said.whens and not self.nouns
        if lowest and (is_named or not logs or not schema.is_entity(lowest[0])):
            table = lowest[0]
        elif len(logs) == 1:
            table = logs[0]
        else:
            raise Unplannable("records of what?")
        if not self.words & {"rows"} and not schema.holds_events(table) and "row word" not in self.words:
            raise Unplannable(f"a row of {table} is not one event")
        return table

    def time(self, tables: list[str]) -> Field:
        named = next((when.field for when in self.said.whens if when.field), self.said.time)
        return named or timing.time_field(self.schema, [*tables, *self.tables])

    def placed(self, noun: Field, tables: list[str]) -> Field:
        """With its table, where that was left open; a timestamp stands for its day."""
        if noun == Field():
            return Field(self.main_table)
        if noun.grain and not noun.table:
            time = self.time(tables)
            is_by_hour = noun.grain == "hour" and bool(self.aggregates)
            return timing.with_grain(
                self.schema, timing.moment_of(self.schema, time) if is_by_hour else time, noun.grain
            )
        entry = self.schema.entry(noun)
        return replace(noun, grain="day") if entry.is_date and not noun.grain and entry.type != "DATE" else noun

    def names_of(self, noun: Field) -> list[Field]:
        """The columns that show which one it is."""
        if not noun.is_rows:
            return [noun]
        label = self.schema.label(noun.table)
        names = [label, *filter(None, [self.schema.surname(label)])] if label else list(self.schema.key(noun.table))
        if not names:
            raise Unplannable(f"nothing names a row of {noun.table}")
        return names

    def restrictions(self, sources: list[str], more: list[Condition]) -> Restrictions:
        said, schema = self.said, self.schema
        conditions, related = [*said.conditions, *more], [*said.related]
        by_time = self._periods_by_time(sources)
        for time, whens in by_time.items():
            each = [timing.within(schema, time, [timing.bounds_of(when)], when.negated) for when in whens]
            if "both" in self.words and len(whens) > 1:
                related += [Related(time.table, (condition,)) for condition in each]
            elif "or" in self.words or all(when.relation == "within" and not when.negated for when in whens):
                conditions.append(timing.within(schema, time, list(dict.fromkeys(map(timing.bounds_of, whens)))))
            else:
                conditions += each
        if said.weekdays and not said.other_weekdays:
            conditions.append(Condition(timing.with_grain(schema, self.time(sources), "weekday"), "in", said.weekdays))
        conditions += self._hours(sources)
        is_lacked = said.time is not None and any(r.negated and r.table == said.time.table for r in related)
        if said.time and said.time not in by_time and not is_lacked:
            if schema.database.has_nulls(said.time.table, said.time.column):
                conditions.append(Condition(said.time, "blank", negated=True))
            related.append(Related(said.time.table))
        related += map(Related, said.loose)
        related = [r for r in related if r.negated or r.conditions or not self._goes_without_saying(r.table, sources)]
        self._refuse_doubtful(conditions, sources)
        stated = [when for time, whens in by_time.items() for when in whens if time == schema.time_of(time.table)]
        periods = ((w.period.start, w.period.end) for w in stated if w.relation == "within" and not w.negated)
        return Restrictions(tuple(conditions), tuple(related), tuple(dict.fromkeys(periods)))

    def _hours(self, sources: list[str]) -> list[Condition]:
        said = self.said
        if not said.hours:
            return []
        if len(sources) > 1 or said.comparison or said.wants_share or len(said.hours) > 1:
            raise Unplannable("which figure the time of day is of")
        hour = timing.with_grain(self.schema, timing.moment_of(self.schema, self.time(sources)), "hour")
        return [Condition(hour, test, (value,)) for test, value in said.hours]

    def _goes_without_saying(self, table: str, sources: list[str]) -> bool:
        return table in sources or all(self.schema.is_above(source, table) for source in sources)

    def _periods_by_time(self, sources: list[str]) -> dict[Field, list[When]]:
        lacking = [related.table for related in self.said.related if related.negated]
        each = list(filter(None, map(self.schema.time_of, sources))) if len(sources) > 1 else []
        by_time: dict[Field, list[When]] = {}
        for when in self.said.whens:
            named = when.field or self.said.time
            for time in (
                [named] if named else each or [timing.time_field(self.schema, [*lacking, *sources, *self.tables])]
            ):
                by_time.setdefault(time, []).append(when)
        return by_time

    def _refuse_doubtful(self, conditions: list[Condition], sources: list[str]) -> None:
        schema, said = self.schema, self.said
        for field in (c.field for c in conditions if not c.negated and c.test != "within"):
            if schema.is_filtered_on(field):
                raise Unplannable(f"the catalog leaves rows out by {field.column}")
        for condition in (c for c in conditions if c.test == "in"):
            table = condition.field.table
            is_own = any(schema.determines(source, table) for source in sources)
            is_opposed = any(c.field == condition.field and c.negated != condition.negated for c in conditions)
            # "Shops that never sold tea" leaves out shops, not the rows for tea.
            is_of_owner = any(not schema.determines(t, table) for t in said.named) and not said.groups
            is_of_owner |= (
                said.is_choice
                and table not in said.named
                and any(n.column and n.table == table for n in said.outputs)
                and not self.aggregates
            )
            if condition.negated and (is_own and (is_opposed or (is_of_owner and "not" in self.words))):
                raise Unplannable("whether rows or their owners are left out")
            if condition.negated and not is_own and "not" not in self.words:
                raise Unplannable("whether those that also have it are left out")
            is_spread = not is_own or (
                any(n.table != table and schema.determines(table, n.table) for n in self.nouns if n.table)
                and not (self.aggregates or said.is_chinese)
            )
            if condition.field in said.side_by_side and is_spread and not self.words & {"apart", "against"}:
                raise Unplannable("whether both are wanted, or either")


def is_a_count(measure: Measure) -> bool:
    return isinstance(measure, Aggregate) and measure.function in ("count", "distinct")
