"""Builds the FROM and WHERE of a query over one table's rows, with no join that fans out."""

from collections import defaultdict
from collections.abc import Iterable

from sqlglot import exp

from qwen_assistant.rules.tables.compiler.expressions import bare_column, condition_on, name_in, value_of
from qwen_assistant.rules.tables.compiler.rows import rows_for
from qwen_assistant.rules.tables.joins import JoinStep, Path
from qwen_assistant.rules.tables.plan import PlanField, QueryPlan, RowCondition, Unplannable
from qwen_assistant.rules.tables.schema import PlannerSchema


class FromClauseBuilder:
    """Builds FROM and WHERE for one table, adding joins as columns are asked for.

    A table with many rows to each of this one's is reached through EXISTS, so that no row is repeated.
    """

    def __init__(self, table: str, plan: QueryPlan, schema: PlannerSchema, is_a_filter: bool = False) -> None:
        self._is_a_filter = is_a_filter
        self._table = table
        self._plan = plan
        self._schema = schema
        self._joins: dict[str, exp.Join] = {}
        self._tests: list[exp.Expr] = []

    def reaches(self, table: str) -> bool:
        """Whether each row has one row of `table`."""
        return all(map(self._schema.is_to_one, self._path(table)))

    def column(self, field: PlanField) -> exp.Expr:
        if not self.reaches(field.table):
            raise Unplannable(f"a row of {self._table} has many of {field.table}")
        self._join(self._path(field.table))
        is_a_group = self._plan.measures or self._plan.is_distinct
        return (name_in if is_a_group else value_of)(field, self._schema)

    def test(self, condition: RowCondition) -> exp.Expr:
        self.column(condition.field)
        return condition_on(condition, self._schema)

    def restrict(self, conditions: Iterable[RowCondition]) -> None:
        below: dict[JoinStep, list[RowCondition]] = defaultdict(list)
        for condition in conditions:
            if self.reaches(condition.field.table):
                self._tests.append(self.test(condition))
            else:
                below[self._branch(condition.field.table)].append(condition)
        self._tests += [self._exists(step, [], tests) for step, tests in below.items()]
        if lacking := self._plan.lacking:
            self._tests.append(exp.Not(this=self._exists(self._branch(lacking), [lacking], list(self._plan.lacked))))

    def select(self, projections: list[exp.Expr]) -> exp.Select:
        where = exp.Where(this=exp.and_(*self._tests, copy=False)) if self._tests else None
        joins = list(self._joins.values()) or None
        rows = _table(self._table) if self._is_a_filter else rows_for(self._table, self._plan, self._schema)
        return exp.Select(expressions=projections, from_=exp.From(this=rows), joins=joins, where=where)

    def _path(self, table: str) -> Path:
        return self._schema.path(self._table, table)

    def _branch(self, table: str) -> JoinStep:
        """The first join on the way to `table` that may find several rows."""
        path = self._path(table)
        step = next((step for step in path if not self._schema.is_to_one(step)), None)
        # Two logs may refer to one table, and yet a condition on one is no filter for the other.
        is_sideways = step is not None and any(earlier.is_up for earlier in path[: path.index(step)])
        if step is None or (is_sideways and not self._schema.is_a_link(step.target.table)):
            raise Unplannable(f"{table} says nothing about {self._table}")
        return step

    def _join(self, path: Path) -> None:
        for step in path:
            if step.target.table not in self._joins:
                self._joins[step.target.table] = exp.Join(this=_table(step.target.table), on=self._link(step))

    def _link(self, step: JoinStep) -> exp.Expr:
        sides: list[exp.Expr] = [bare_column(step.source), bare_column(step.target)]
        if self._schema.entry(step.source).is_text != self._schema.entry(step.target).is_text:
            sides = [exp.cast(side, "TEXT", copy=False) for side in sides]
        return exp.EQ(this=sides[0], expression=sides[1])

    def _exists(self, step: JoinStep, tables: list[str], conditions: list[RowCondition]) -> exp.Expr:
        """Whether there are such rows on the far side of a join."""
        inner = FromClauseBuilder(step.target.table, self._plan, self._schema, is_a_filter=True)
        for table in (*tables, *(condition.field.table for condition in conditions)):
            path = self._path(table)
            self._join(path[: path.index(step)])
            inner._join(path[path.index(step) + 1 :])
        inner._tests = [self._link(step), *(condition_on(condition, self._schema) for condition in conditions)]
        return exp.Exists(this=inner.select([exp.Literal.number(1)]))


def _table(name: str) -> exp.Table:
    return exp.Table(this=exp.to_identifier(name))
