"""Builds follow-ups from a query's topic: each a question that stands alone, and the query that answers it."""

from collections.abc import Sequence
from functools import cached_property

from sqlglot import exp

from qwen_assistant.answer import PreparedToolCall, SuggestedFollowUp, TableEvidence
from qwen_assistant.follow_ups.topic import QueryTopic, place_in
from qwen_assistant.language.calendar import Days, format_days
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog import stored_dates
from qwen_assistant.sql.catalog.entries import Column, ColumnRef
from qwen_assistant.sql.catalog.references import references_between
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.join_mending import join_along
from qwen_assistant.sql.review.result_names import label_result
from qwen_assistant.sql.translation.spelling import quote_where_needed


class FollowUpBuilder:
    """Restates one topic by group, over time, or against another period."""

    def __init__(self, topic: QueryTopic, database: Database, language: Language, all_rows: bool = False) -> None:
        self._topic, self._database, self._language, self._all_rows = topic, database, language, all_rows

    def by_group(self, group: ColumnRef, periods: Sequence[Days]) -> SuggestedFollowUp:
        """A breakdown by `group`: of one period, of two that are compared, or of all time."""
        label = self._say("by_label", group=self._group_name(group))
        if len(periods) > 1:
            return self.compared(periods[0], periods[1], group, label)
        name = self._group_name(group)
        query = self._rows(periods).select(_named(_column(group), name), _named(self._topic.formula, self._name))
        query = query.group_by(_column(group)).order_by(self._topic.formula.desc())
        return self._call(label, self.question("by", periods, group=name), query, {self._name: self._unit})

    def over_time(self, unit: str, periods: Sequence[Days]) -> SuggestedFollowUp:
        """By day or by month."""
        place = self._dated_by
        when = stored_dates.as_day(_column(place), self._entry(place))
        when = exp.TimeToStr(this=when, format=exp.Literal.string("%Y-%m")) if unit == "month" else when
        results = _named(when, self._say(unit)), _named(self._topic.formula, self._name)
        query = self._rows(periods).select(*results).group_by("1").order_by("1")
        question = self.question(f"each_{unit}", periods)
        return self._call(self._say(f"each_{unit}_label"), question, query, {self._name: self._unit})

    def compared(self, period: Days, base: Days, group: ColumnRef | None, label: str) -> SuggestedFollowUp:
        now, before = (self._during(days) for days in (period, base))
        # Where a sum has no rows it has fallen to nothing; an average is then not known.
        is_a_sum = isinstance(self._topic.formula, exp.Sum)
        first, second = (
            exp.func("coalesce", side, "0") if is_a_sum else exp.paren(side) if isinstance(side, exp.Binary) else side
            for side in (now, before)
        )
        change = exp.case().when(
            second > 0, exp.Div(this=exp.convert(100) * (first - second), expression=second.copy())
        )
        # The reply reads these names out, and has no other place for the filters.
        parts = (join([*self._values, self._days(days)], self._language) for days in (period, base))
        names = [say("label_only", self._language, name=self._name, part=part) for part in parts]
        names += [say(key, self._language, name=self._name) for key in ("label_difference", "label_change")]
        query = self._rows([period, base])
        if group:
            query = query.select(_named(_column(group), self._group_name(group))).group_by(_column(group))
            query = query.order_by(now.desc())
        query = query.select(*map(_named, (now, before, first - second, change), names))
        key, words = ("against_by", {"group": self._group_name(group)}) if group else ("against", {})
        question = self.question(key, [period], base=self._days(base), **words)
        return self._call(label, question, query, dict(zip(names, [*[self._unit] * 3, "%"], strict=True)))

    def question(self, key: str, periods: Sequence[Days], **words: str) -> str:
        filters, values, language = self._topic.filters, self._values, self._language
        measure = self._say("of_values", measure=self._name, values=join(values, language)) if values else self._name
        period = self._say("during", days=self._days(periods[0])) if periods else ""
        text = self._say(key, measure=measure, period=period, **words) + self._say("same_conditions") * (
            filters is None
        )
        return text[0].upper() + text[1:]

    @cached_property
    def _values(self) -> list[str]:
        """What people call the values that it is filtered by."""
        return [self._value_name(place, value) for place, own in (self._topic.filters or {}).items() for value in own]

    @cached_property
    def _name(self) -> str:
        topic, language = self._topic, self._language
        if topic.metric:
            return self._database.catalog.metrics[topic.metric].name_in(language, _spaced(topic.metric))
        if isinstance(topic.formula, exp.Sum):
            place = place_in(topic.formula.this)
            return self._entry(place).name_in(language, _spaced(place[1]))
        query = exp.select(topic.formula).from_(exp.table_(topic.table))
        label_result(query, self._database, language)
        return query.named_selects[0]

    @cached_property
    def _unit(self) -> str | None:
        topic, catalog = self._topic, self._database.catalog
        if topic.metric and (unit := catalog.metrics[topic.metric].unit):
            return unit
        if isinstance(topic.formula.this, exp.Star):
            return catalog.tables[topic.table].row_unit
        has_its_unit = isinstance(topic.formula.this, exp.Column) and not isinstance(topic.formula, exp.Count)
        return self._entry(place_in(topic.formula.this)).unit if has_its_unit else None

    @property
    def _dated_by(self) -> ColumnRef:
        assert self._topic.dated_by, "only a dated topic has periods"
        return self._topic.dated_by

    def _rows(self, periods: Sequence[Days]) -> exp.Select:
        query = exp.Select().from_(exp.table_(self._topic.table)).where(*self._topic.conditions)
        return query.where(exp.or_(*map(self._within, periods))) if periods else query

    def _within(self, days: Days) -> exp.Expr:
        return stored_dates.within(_column(self._dated_by), self._entry(self._dated_by), *days)

    def _during(self, days: Days) -> exp.Expr:
        def kept(node: exp.Expr) -> exp.Expr:
            is_a_figure = isinstance(node, exp.AggFunc)
            return exp.Filter(this=node.copy(), expression=exp.Where(this=self._within(days))) if is_a_figure else node

        return self._topic.formula.transform(kept)

    def _call(self, label: str, question: str, query: exp.Select, units: dict[str, str | None]) -> SuggestedFollowUp:
        table, database = self._topic.table, self._database
        joined = {table: table}
        for other in dict.fromkeys(column.table for column in query.find_all(exp.Column)):
            join_along(query, references_between(table, other, database.catalog) or [], joined)
        for column in query.find_all(exp.Column) if len(joined) == 1 else ():
            # An alias of the same name would be taken for the column.
            if column.name not in query.named_selects:
                column.set("table", None)
        stored = (name for own in joined for name in (own, *database.catalog.tables[own].columns))
        quote_where_needed(query, stored, database.dialect)
        arguments = {"sql": database.text(query)} | ({"all_rows": True} if self._all_rows else {})
        known = {name: unit for name, unit in units.items() if unit}
        return SuggestedFollowUp(label, PreparedToolCall(TableEvidence.tool, question, arguments, "planned", known))

    def _group_name(self, place: ColumnRef) -> str:
        """People ask for "by region", not "by region name"."""
        name = self._entry(place).name_in(self._language, _spaced(place[1]))
        return name.removesuffix(" name").removesuffix("名称") or name

    def _value_name(self, place: ColumnRef, value: str) -> str:
        """A bare code would mean nothing."""
        name = self._entry(place).value_name_in(self._language, value)
        return name if any(map(str.isalpha, name)) else f"{self._group_name(place)} {name}"

    def _entry(self, place: ColumnRef) -> Column:
        return self._database.catalog.tables[place[0]].columns[place[1]]

    def _days(self, days: Days) -> str:
        return format_days(*days, self._language)

    def _say(self, key: str, **values: object) -> str:
        return say(f"next_{key}", self._language, **values)


def _column(place: ColumnRef) -> exp.Column:
    return exp.column(place[1], place[0])


def _named(result: exp.Expr, name: str) -> exp.Expr:
    return exp.alias_(result, name, quoted=True)


def _spaced(name: str) -> str:
    return name.replace("_", " ")
