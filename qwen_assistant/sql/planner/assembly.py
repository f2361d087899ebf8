"""Fills the gaps in a question's clauses: whose rows, which date, whether to add up, and by what."""

from dataclasses import replace
from functools import cached_property

from qwen_assistant.language.calendar import Days
from qwen_assistant.sql.planner import figures, timing
from qwen_assistant.sql.planner.grammar.clauses import Clauses, When
from qwen_assistant.sql.planner.plan import (
    Aggregate,
    Condition,
    Field,
    Formula,
    Measure,
    NeedsMeasure,
    Plan,
    Related,
    Sort,
    Threshold,
    Unplannable,
    aggregates_in,
)
from qwen_assistant.sql.planner.schema import Schema

_MAX_DETAIL_COLUMNS = 30


def assemble(clauses: Clauses, schema: Schema) -> Plan:
    """Raises Unplannable."""
    return _Assembly(clauses, schema).plan()


class _Assembly:
    def __init__(self, clauses: Clauses, schema: Schema) -> None:
        self.said = clauses
        self.schema = schema
        self.words = clauses.words
        self.is_debatable = False
        ranking = clauses.ranking
        self.subject = ranking.subject if ranking else None
        keys = [ranking.key if ranking else None, *(ordering.key for ordering in clauses.orderings)]
        wanted = [*clauses.measures, *(threshold.measure for threshold in clauses.thresholds), *keys]
        self.aggregates = [aggregate for measure in wanted for aggregate in aggregates_in(measure)]
        self.nouns = list(dict.fromkeys([*clauses.groups, *filter(None, [self.subject]), *clauses.outputs]))

    def plan(self) -> Plan:
        if not self.tables:
            raise Unplannable("nothing in the tables is named")
        plan = self._listing() if self._lists_rows() else self._summary()
        via = frozenset([*self.said.named, *self.tables])
        relating = frozenset(self.said.named if self.words & {"with", "that", "link", "not"} else ())
        return replace(plan, via=via, relating=relating, is_debatable=plan.is_debatable or self.is_debatable)

    @cached_property
    def tables(self) -> list[str]:
        """Those of the measures first."""
        said = self.said
        fields = [a.field for a in self.aggregates] + [w.field for w in said.whens if w.field] + self.nouns
        fields += [condition.field for condition in said.conditions]
        named = [*(field.table for field in fields), *said.named, *(related.table for related in said.related)]
        return list(dict.fromkeys(filter(None, named)))

    @cached_property
    def main_table(self) -> str:
        """What "records" or 笔 counts, and where a measure that goes unsaid is looked for."""
        schema, tables = self.schema, self.tables
        lowest = [table for table in tables if all(schema.determines(table, other) for other in tables)]
        if lowest and not schema.is_entity(lowest[0]):
            return lowest[0]
        below = dict.fromkeys(child for table in tables for child in schema.children(table))
        logs = [child for child in below if schema.is_log(child) and all(schema.determines(child, t) for t in tables)]
        if len(logs) == 1 and not (lowest and lowest[0] in self.said.loose and not self.said.whens and not self.nouns):
            return logs[0]
        if lowest and not logs:
            return lowest[0]
        if lowest and lowest[0] in self.said.loose and not self.said.whens and not self.nouns:
            return lowest[0]
        raise Unplannable("records of what?")

    def _lists_rows(self) -> bool:
        """Whether the amounts are meant row by row, rather than added up."""
        said = self.said
        if said.wants_share or said.comparison or said.per or "trend" in self.words:
            return False
        if said.ranking and said.ranking.key is None:
            return False
        if any(aggregate.function for aggregate in self.aggregates):
            return False
        return all(self._is_by_row(aggregate) for aggregate in self.aggregates)

    def _is_by_row(self, amount: Aggregate) -> bool:
        schema, table, said = self.schema, amount.field.table, self.said
        if schema.entry(amount.field).measure != "sum" or "single" in self.words:
            return True
        if any(noun == Field() or (noun.table and schema.identifies(noun) and schema.determines(noun.table, table)) for noun in self.nouns):
            return True
        if self.subject and self.subject.is_rows and self.subject.table == table:
            return True
        if schema.is_log(table):
            return "details" in self.words or (table in said.loose and bool(said.outputs) and not said.measures)
        if said.groups or "total" in self.words or (said.ranking and said.ranking.is_most and self.subject and self.subject.table != table):
            return False
        is_one_named = any(schema.identifies(c.field) and c.field.table == table for c in said.conditions)
        has_plain_number = any(schema.entry(a.field).measure != "sum" for a in self.aggregates)
        if is_one_named or has_plain_number or (table in said.loose and "how many" not in self.words):
            return True
        # "Which author has the biggest advance" may mean one advance or their sum.
        is_owners = any(noun.table != table for noun in self.nouns)
        self.is_debatable |= is_owners
        return is_owners and not schema.is_entity(table) and not said.side_by_side

    # Rows

    def _listing(self) -> Plan:
        said, schema = self.said, self.schema
        if said.thresholds and any(threshold.measure not in self.aggregates for threshold in said.thresholds):
            raise Unplannable("a threshold on a formula")
        amounts = [aggregate.field for aggregate in self.aggregates]
        asked = self._asked_fields(amounts)
        order = self._row_order(asked, amounts)
        owners = [field.table for field in (*asked, *amounts)] + [self.subject.table if self.subject else ""]
        table = self._table_for(list(filter(None, owners)))
        conditions, related, periods = self._conditions([table], [self._as_condition(t) for t in said.thresholds])
        shown = [column for field in asked for column in self._columns_of(field, table)]
        is_distinct = self._is_distinct(asked, table)
        if not is_distinct:
            shown = [*self._row_names(table, asked, conditions), *shown, *amounts, *(sort.key for sort in order if isinstance(sort.key, Field))]
        fixed = {c.field for c in conditions if c.test == "in" and not c.negated and len(c.values) == 1}
        if asked and fixed.issuperset(column for field in asked for column in self._columns_of(field, table)) and not amounts:
            raise Unplannable("it would only repeat the question")
        ranking = said.ranking
        is_partitioned = ranking is not None and bool(said.groups) and self.subject not in (None, *said.groups)
        if ranking and not is_partitioned and "for each" in self.words and not ranking.count:
            raise Unplannable("the highest for each what?")
        return Plan(
            table=table,
            fields=tuple(dict.fromkeys(shown)),
            conditions=conditions,
            related=related,
            order=order,
            limit=(ranking.count or 1) if ranking else None,
            is_nth=bool(ranking and ranking.is_nth),
            partition=tuple(key for group in said.groups for key in self._keys_of(group)) if is_partitioned else (),
            is_distinct=is_distinct,
            periods=periods,
        )

    def _asked_fields(self, amounts: list[Field]) -> list[Field]:
        said, schema = self.said, self.schema
        asked = [*said.groups, *said.outputs]
        has_date = any(schema.entry(field).is_date or (field.column and schema.is_year(field)) for field in asked)
        grains = [field for field in asked if field.grain]
        asked = [Field(self.main_table) if field == Field() else field for field in asked if not field.grain]
        if (grains or "when" in self.words) and not has_date:
            owners = [field.table for field in (*amounts, *asked)] + self.tables
            time = timing.time_field(schema, owners[:1] if said.ranking else owners)
            asked += [timing.with_grain(schema, time, field.grain) for field in grains] or [time]
        if said.ranking and not asked and not said.measures or ("who" in self.words and not asked):
            asked = [Field(self.subject.table if self.subject and self.subject.table else self.tables[0])]
        if not asked and not said.measures:
            if "details" not in self.words and not said.thresholds:
                raise Unplannable("nothing is asked for")
            asked = [Field(self.tables[0])]
        if any(schema.is_log(field.table) and field.is_rows for field in asked) and (said.groups or "how much" in self.words or "total" in self.words or ("how many" in self.words)):
            raise NeedsMeasure(self.tables)
        if said.groups and not said.outputs and not amounts and (said.whens or "spread" in self.words or "by" in self.words):
            raise NeedsMeasure(self.tables)
        return asked

    def _as_condition(self, threshold: Threshold) -> Condition:
        assert isinstance(threshold.measure, Aggregate)
        return Condition(threshold.measure.field, threshold.test, threshold.values)

    def _row_order(self, asked: list[Field], amounts: list[Field]) -> tuple[Sort, ...]:
        ranking, order = self.said.ranking, []
        if ranking and ranking.key:
            order.append(Sort(_field_of(ranking.key), ranking.descending))
        for ordering in self.said.orderings:
            columns = amounts or [column for field in asked for column in self._columns_of(field, field.table)]
            if ordering.key is None and len(columns) != 1 and not (ranking or self.schema.label(columns[0].table) == columns[0] and ordering.descending is False):
                raise Unplannable("sorted by what?")
            if ordering.key is None and not amounts and "plain sort" not in self.words and "ranked" in self.words:
                raise NeedsMeasure(self.tables)
            if ordering.key or not ranking:
                order.append(Sort(_field_of(ordering.key) if ordering.key else columns[0], bool(ordering.descending)))
        if any(isinstance(sort.key, Field) and not sort.key.column for sort in order):
            raise Unplannable("sorted by what?")
        return tuple(order)

    def _table_for(self, tables: list[str]) -> str:
        """The table of which one row gives one row of the result."""
        schema = self.schema
        between = (step.target.table for table in tables[1:] for step in schema.path(tables[0], table, self.said.named))
        for table in dict.fromkeys([*tables, *between]):
            if all(all(map(schema.is_to_one, schema.path(table, other, self.tables))) for other in tables):
                return table
        raise Unplannable("the columns do not belong to one row")

    def _columns_of(self, field: Field, table: str) -> list[Field]:
        if not field.is_rows:
            return [field]
        label = self.schema.label(field.table)
        if label and "details" not in self.words and not self.schema.is_log(field.table):
            return [label]
        if field.table != table and self.schema.key(field.table):
            return [*self.schema.key(field.table)]
        return [Field(field.table, column) for column in self.schema.tables[field.table].columns][:_MAX_DETAIL_COLUMNS]

    def _row_names(self, table: str, asked: list[Field], conditions: tuple[Condition, ...]) -> list[Field]:
        """Bare figures do not say whose they are."""
        label = self.schema.label(table)
        return [label] if label and not asked and self.schema.is_entity(table) else []

    def _is_distinct(self, asked: list[Field], table: str) -> bool:
        said = self.said
        if said.ranking or self.aggregates:
            if "distinct" in self.words and not any(self.schema.identifies(field) for field in asked):
                raise Unplannable("distinct what?")
            return False
        if any(field.is_rows and field.table == table for field in asked):
            return False
        is_own_subject = not any(self.schema.determines(named, table) and self.schema.determines(table, named) for named in said.named)
        is_unique = any(self.schema.identifies(field) and field.table == table for field in asked)
        wanted = "distinct" in self.words or "kinds" in self.words or (not is_unique and (is_own_subject or said.is_choice))
        return wanted and not (said.orderings and any(o.key and _field_of(o.key) not in asked for o in said.orderings))

    # Figures

    def _summary(self) -> Plan:
        said = self.said
        by_row = [t for t in said.thresholds if self._is_on_rows(t)]
        measures = [self._settled(measure) for measure in said.measures]
        thresholds = [replace(t, measure=self._settled(t.measure)) for t in said.thresholds if t not in by_row]
        measures, extreme = self._split_off_extreme(measures)
        ranking = None if extreme else said.ranking
        nouns = [noun for noun in self.nouns if not (extreme and noun == self.subject)]
        ranked = self._settled(ranking.key) if ranking and isinstance(ranking.key, Aggregate) else None
        sorted_by = [self._settled(o.key) for o in said.orderings if isinstance(o.key, Aggregate)]
        counted = self._counted_groups(measures, thresholds, nouns)
        if counted:
            measures, nouns = [], [counted]
        measures = list(dict.fromkeys([*measures, *filter(None, [ranked]), *sorted_by, *(t.measure for t in thresholds)]))
        measures = measures or [self._unsaid_measure()]
        sources = list(dict.fromkeys(a.field.table for measure in measures for a in aggregates_in(measure)))
        conditions, related, periods = self._conditions(sources, [*map(self._as_condition, by_row), *extreme])
        fields, keys = self._grouping(nouns, sources, bool(thresholds or ranking))
        if thresholds and not fields:
            raise Unplannable("a threshold on which groups?")
        plan = Plan(
            fields=fields,
            keys=keys,
            measures=tuple(measures),
            conditions=conditions,
            related=related,
            thresholds=tuple(thresholds),
            counts_groups=counted is not None,
            periods=periods,
            expected_rows=said.expected_rows,
        )
        self._refuse_mixed_extremes(plan)
        plan = figures.derive(plan, said, self.schema, self._per(sources))
        return self._ordered(plan, ranked, sorted_by, ranking is not None)

    def _settled(self, measure: Measure) -> Measure:
        if isinstance(measure, Formula):
            assert isinstance(measure.right, Aggregate)
            return replace(measure, left=self._settled(measure.left), right=self._settled(measure.right))
        field = measure.field
        if field.grain:
            others = [a.field.table for a in self.aggregates if a.field.table]
            field = timing.with_grain(self.schema, self._time(others or [self.main_table]), field.grain)
        elif not field.table:
            field = Field(self.main_table)
        function = measure.function or ("sum" if self.schema.entry(field).measure == "sum" else "")
        if not function and self.said.groups and self.schema.is_log(field.table):
            # 各店评分: one figure for each is wanted, and scores do not add up.
            function, self.is_debatable = "avg", True
        if not function:
            raise Unplannable(f"{field.column} does not add up")
        is_by_what = function in ("avg", "median", "min", "max") and self.schema.is_log(field.table)
        self.is_debatable |= is_by_what and self.schema.entry(field).measure == "sum" and "single" not in self.words
        return Aggregate(function, field)

    def _is_on_rows(self, threshold: Threshold) -> bool:
        """Whether "over 1,000" is said of each record, or of a total."""
        measure = threshold.measure
        if not isinstance(measure, Aggregate) or measure.function:
            return False
        table = measure.field.table
        counted = [a.field for a in self.aggregates if a.function in ("count", "distinct") and a != measure]
        is_of_records = any(field in (Field(), Field(table)) for field in (*counted, *self.nouns))
        if "single" in self.words or is_of_records or table in self.said.loose or self.schema.is_entity(table):
            return True
        self.is_debatable = True
        return not (self.nouns or counted)

    def _split_off_extreme(self, measures: list[Measure]) -> tuple[list[Measure], list[Condition]]:
        """In "the sales of the largest shop" the superlative is a condition."""
        ranking = self.said.ranking
        key = ranking.key if ranking else None
        if ranking is None or key is None or (isinstance(key, Aggregate) and key.function):
            return measures, []
        field = _field_of(key)
        is_own = self.subject is not None and self.subject.table == field.table and self.schema.identifies(self.subject)
        if not is_own and isinstance(key, Aggregate) and self.schema.entry(field).measure == "sum":
            return measures, []
        is_narrowed = any(c.field.table == field.table for c in self.said.conditions) or self.said.groups
        if not is_own or ranking.count or is_narrowed or any(when.field for when in self.said.whens):
            raise Unplannable("a ranking of rows beside a total")
        return measures, [Condition(field, "highest" if ranking.descending else "lowest")]

    def _counted_groups(self, measures: list[Measure], thresholds: list[Threshold], nouns: list[Field]) -> Field | None:
        """ "How many shops sold over a million?" """
        has_test = thresholds or (self.said.comparison and self.said.comparison.direction and len(self.said.measures) > 1)
        counts = [m for m in measures if isinstance(m, Aggregate) and m.function in ("count", "distinct")]
        if not has_test or nouns or len(counts) != 1 or len(measures) != 1:
            return None
        return counts[0].field

    def _unsaid_measure(self) -> Measure:
        ranking, schema = self.said.ranking, self.schema
        if self.said.per is None or self.said.per.is_rows:
            # "Which vet has the most dogs?"
            below = {c.field.table for c in self.said.conditions if not schema.is_log(c.field.table)}
            if ranking and ranking.is_most and self.subject and self.subject.is_rows and len(below) == 1:
                table = below.pop()
                if not schema.determines(self.subject.table, table):
                    return Aggregate("count", Field(table))
        counted = [table for table in self.said.loose if not any(n.table == table and n.is_rows for n in self.nouns)]
        if len(counted) == 1 and (self.said.wants_share or self.said.comparison or self.words & {"trend", "spread"}):
            self.is_debatable = True
            return Aggregate("count", Field(counted[0]))
        raise NeedsMeasure(self.tables)

    def _grouping(self, nouns: list[Field], sources: list[str], is_picked: bool) -> tuple[tuple[Field, ...], tuple[Field, ...]]:
        said, schema = self.said, self.schema
        if "trend" in self.words and not any(noun.grain or schema.entry(noun).is_date for noun in nouns):
            days = sum((when.period.end - when.period.start).days for when in said.whens)
            nouns = [*nouns, Field(grain="day" if 0 < days <= 62 else "month")]
            self.is_debatable = True
        if "when" in self.words:
            raise Unplannable("by day or by month?")
        nouns = [self._dated(noun, sources) for noun in nouns]
        is_summed = "total" in self.words and not self.words & {"apart", "against", "for each"} and not said.ranking
        if not is_summed and not (said.comparison and said.comparison.against == "values") and not said.part:
            nouns += [field for field in said.side_by_side if not (said.ranking and self.subject)]
        owners = [noun.table for noun in nouns if schema.identifies(noun) and noun.table]
        owners += [t for t in said.loose if is_picked and any(noun.table == t for noun in nouns) and self.subject in (None, Field(t)) and t not in sources]
        leading = [self._dated(noun, sources) for noun in (*said.groups, *filter(None, [self.subject]))]
        for noun in (noun for noun in nouns if leading and noun not in leading and noun not in said.side_by_side):
            if not any(schema.determines(owner, noun.table) for owner in owners if any(n.table == owner for n in leading)):
                if noun in said.outputs and (said.ranking or not said.is_choice):
                    raise Unplannable(f"{noun.column} differs within a group")
        if any(noun.is_rows and noun.table in sources and not schema.is_entity(noun.table) for noun in nouns):
            raise Unplannable("a total for each single record")
        asked = [noun for noun in nouns if not (noun.is_rows and noun not in (*said.outputs, *said.groups) and any(n.table == noun.table and not n.is_rows for n in nouns))]
        fields = tuple(dict.fromkeys(column for noun in asked for column in self._names_of(noun)))
        keys = [key for owner in owners for key in schema.key(owner) if key not in fields]
        return fields, tuple(dict.fromkeys(keys))

    def _dated(self, noun: Field, sources: list[str]) -> Field:
        if noun == Field():
            return Field(self.main_table)
        if noun.grain and not noun.table:
            return timing.with_grain(self.schema, self._time(sources), noun.grain)
        entry = self.schema.entry(noun)
        return replace(noun, grain="day") if entry.is_date and not noun.grain and entry.type != "DATE" else noun

    def _names_of(self, noun: Field) -> list[Field]:
        if not noun.is_rows:
            return [noun]
        names = [label] if (label := self.schema.label(noun.table)) else list(self.schema.key(noun.table))
        if not names:
            raise Unplannable(f"nothing names a row of {noun.table}")
        return names

    def _keys_of(self, noun: Field) -> list[Field]:
        return list(self.schema.key(noun.table)) or self._names_of(noun) if noun.is_rows and noun.table else [self._dated(noun, self.tables)]

    def _refuse_mixed_extremes(self, plan: Plan) -> None:
        """ "The highest price and its maker" asks for a row, not for each maker's highest price."""
        has_extreme = any(a.function in ("min", "max") for m in plan.measures for a in aggregates_in(m))
        if has_extreme and self.said.outputs and not (self.said.groups or self.said.ranking or self.said.thresholds):
            raise Unplannable("whether the extreme is of each or of all")
        if "distinct" in self.words and not plan.fields and not any(a.function in ("count", "distinct") for a in self.aggregates):
            raise Unplannable("distinct what?")

    def _per(self, sources: list[str]) -> Field | None:
        per = self.said.per
        return self._dated(per, sources) if per else None

    def _ordered(self, plan: Plan, ranked: Measure | None, sorted_by: list[Measure], is_ranked: bool) -> Plan:
        said = self.said
        # A share, a change or an average per day stands in for the measure that it is made from.
        is_derived = said.wants_share or said.comparison or said.per
        usual = plan.measures[-1] if is_derived else plan.measures[0]
        order: list[Sort] = []
        ranking = said.ranking if is_ranked else None
        if ranking:
            if not plan.fields:
                return self._without_subject(plan)
            is_fall = said.comparison is not None and said.comparison.direction == "fall"
            key = figures.change_meant(plan, said) if said.comparison else usual if is_derived else ranked or usual
            order.append(Sort(key, ranking.descending != is_fall))
        for ordering in said.orderings:
            if isinstance(ordering.key, Field):
                key = self._dated(ordering.key, self.tables)
                if key not in (*plan.fields, *plan.keys):
                    raise Unplannable("sorted by something that is not shown")
                order.append(Sort(key, bool(ordering.descending)))
            elif not plan.fields:
                raise Unplannable("nothing to sort")
            elif not ranking:
                is_descending = ordering.descending if ordering.descending is not None else said.is_chinese
                order.append(Sort(sorted_by[0] if sorted_by and not is_derived else usual, is_descending))
        times = [field for field in plan.fields if field.grain or field.buckets or self.schema.entry(field).is_date or self.schema.is_year(field)]
        if not order and plan.fields and not plan.counts_groups:
            order = [Sort(field, False) for field in plan.fields] if times else [Sort(usual, True)]
        groups = [key for group in said.groups for key in self._names_of(self._dated(group, self.tables))]
        partition = groups if ranking and self.subject not in (None, *said.groups) else []
        return replace(
            plan,
            order=tuple(order),
            limit=(ranking.count or 1) if ranking else None,
            is_nth=bool(ranking and ranking.is_nth),
            partition=tuple(partition),
        )

    def _without_subject(self, plan: Plan) -> Plan:
        raise Unplannable("a ranking of what?")

    # Conditions

    def _time(self, tables: list[str]) -> Field:
        named = next((when.field for when in self.said.whens if when.field), None)
        return named or timing.time_field(self.schema, [*tables, *self.tables])

    def _conditions(
        self, sources: list[str], more: list[Condition]
    ) -> tuple[tuple[Condition, ...], tuple[Related, ...], tuple[Days, ...]]:
        said, schema = self.said, self.schema
        conditions = [*said.conditions, *more]
        lacking = [related.table for related in said.related if related.negated]
        dated = [table for table in sources if schema.time_of(table)] if len(sources) > 1 else []
        by_field: dict[Field, list[When]] = {}
        for when in said.whens:
            times = [when.field] if when.field else [timing.time_field(schema, [t]) for t in dated]
            for time in times or [timing.time_field(schema, [*lacking, *sources, *self.tables])]:
                by_field.setdefault(time, []).append(when)
        related = list(said.related)
        for time, whens in by_field.items():
            if "both" in self.words and len(whens) > 1:
                related += [Related(time.table, (timing.within(schema, time, [timing.bounds_of(w)]),)) for w in whens]
            elif "or" in self.words or all(when.relation == "within" and not when.negated for when in whens):
                conditions.append(timing.within(schema, time, [timing.bounds_of(when) for when in whens]))
            else:
                conditions += [timing.within(schema, time, [timing.bounds_of(w)], w.negated) for w in whens]
        if said.weekdays:
            conditions.append(Condition(timing.with_grain(schema, self._time(sources), "weekday"), "in", said.weekdays))
        related += [Related(t) for t in said.loose if not all(schema.is_above(source, t) for source in sources) and t not in sources]
        self._refuse_doubtful_negation(conditions, sources)
        held = [when for time, whens in by_field.items() for when in whens if time == schema.time_of(time.table)]
        periods = dict.fromkeys((w.period.start, w.period.end) for w in held if w.relation == "within" and not w.negated)
        return tuple(conditions), tuple(related), tuple(periods)

    def _refuse_doubtful_negation(self, conditions: list[Condition], sources: list[str]) -> None:
        """ "Shops that never sold tea" leaves out shops, not the rows for tea."""
        for condition in (c for c in conditions if c.negated and c.test == "in"):
            owners = [t for t in self.said.named if t != condition.field.table and not self.schema.determines(t, condition.field.table)]
            if owners and "not" in self.words and any(self.schema.determines(s, condition.field.table) for s in sources) and not self.said.groups:
                raise Unplannable("whether rows or their owners are left out")


def _field_of(key: Aggregate | Field) -> Field:
    return key.field if isinstance(key, Aggregate) else key
