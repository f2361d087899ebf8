"""The FROM and WHERE of a query over one table's rows. No join here repeats a row within a group."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from sqlglot import exp

from qwen_assistant.rules.tables.compiler.expressions import bare_column, condition_on, name_in, value_of
from qwen_assistant.rules.tables.joins import Path, Step
from qwen_assistant.rules.tables.plan import Condition, Field, Plan, Related, Unplannable
from qwen_assistant.rules.tables.schema import Schema


class Source:
    """Joins are added as columns are asked for. Tables with many rows to each of ours are reached in sub-queries."""

    def __init__(self, table: str, plan: Plan, schema: Schema) -> None:
        self._table = table
        self._plan = plan
        self._schema = schema
        self._joins: dict[str, exp.Join] = {}
        self._tests: list[exp.Expr] = []
        # Columns that a sub-query supplies.
        self._supplied: dict[Field, exp.Column] = {}

    def reaches(self, table: str) -> bool:
        """Whether each row has one row of `table`."""
        return all(map(self._schema.is_to_one, self._path(table)))

    def column(self, field: Field) -> exp.Expr:
        if field in self._supplied:
            return self._supplied[field].copy()
        if not self.reaches(field.table):
            raise Unplannable(f"a row of {self._table} has many of {field.table}")
        self._join(self._path(field.table))
        is_a_group = self._plan.measures or self._plan.is_distinct
        return (name_in if is_a_group else value_of)(field, self._schema)

    def test(self, condition: Condition) -> exp.Expr:
        for part in (condition, *condition.alternatives):
            self.column(part.field)
        return condition_on(condition, self._schema)

    def restrict(self, conditions: Iterable[Condition], groups: Iterable[Field]) -> None:
        below: dict[Step, list[Condition]] = defaultdict(list)
        for condition in conditions:
            if self.reaches(condition.field.table) and not self._is_lacked(condition.field.table):
                self._tests.append(self.test(condition))
            elif condition.alternatives:
                raise Unplannable("'or' across tables")
            else:
                below[self._branch(condition.field.table)].append(condition)
        grouped: dict[Step, list[Field]] = defaultdict(list)
        for field in (field for field in groups if not self.reaches(field.table)):
            grouped[self._branch(field.table)].append(field)
        wanted: dict[Step, list[Related]] = defaultdict(list)
        for related in self._plan.related:
            if related.negated or related.conditions or not self.reaches(related.table):
                wanted[self._branch(related.table)].append(related)
            else:
                self._join(self._path(related.table))
        for step in dict.fromkeys([*below, *grouped, *wanted]):
            if step in grouped:
                self._join_groups(step, grouped[step], below[step], wanted[step])
            else:
                self._require(step, below[step], wanted[step])

    def select(self, projections: list[exp.Expr]) -> exp.Select:
        where = exp.Where(this=exp.and_(*self._tests, copy=False)) if self._tests else None
        joins = list(self._joins.values()) or None
        return exp.Select(expressions=projections, from_=exp.From(this=_table(self._table)), joins=joins, where=where)

    def _path(self, table: str) -> Path:
        return self._schema.path(self._table, table, self._plan.via)

    def _is_lacked(self, table: str) -> bool:
        lacked = {self._branch(related.table) for related in self._plan.related if related.negated}
        return not lacked.isdisjoint(self._path(table))

    def _branch(self, table: str) -> Step:
        """The first join on the way to `table` that may find no row or several."""
        path = self._path(table)
        step = next((s for s in path if not self._schema.is_to_one(s)), None) or next(
            (s for s in path if not s.is_up), None
        )
        if step is None:
            raise Unplannable(f"every row of {self._table} has its {table}")
        # Two logs may refer to one table, and yet a condition on one is no filter for the other.
        is_sideways = any(earlier.is_up for earlier in path[: path.index(step)])
        is_said_of_it = step.source.table in self._plan.relating and not self._schema.is_log(table)
        if is_sideways and not (is_said_of_it or self._schema.is_a_link(step.target.table)):
            raise Unplannable(f"{table} says nothing about {self._table}")
        return step

    def _join(self, path: Path) -> None:
        for step in path:
            if step.target.table not in self._joins:
                self._joins[step.target.table] = exp.Join(this=_table(step.target.table), on=self._link(step))

    def _link(self, step: Step, target: exp.Expr | None = None) -> exp.Expr:
        sides = [bare_column(step.source), target or bare_column(step.target)]
        if self._schema.entry(step.source).is_text != self._schema.entry(step.target).is_text:
            sides = [exp.cast(side, "TEXT", copy=False) for side in sides]
        return exp.EQ(this=sides[0], expression=sides[1])

    def _beyond(self, step: Step, tables: Iterable[str], conditions: list[Condition]) -> "Source":
        """The rows on the far side of a join."""
        inner = Source(step.target.table, self._plan, self._schema)
        for table in (*tables, *(condition.field.table for condition in conditions)):
            path = self._path(table)
            self._join(path[: path.index(step)])
            inner._join(path[path.index(step) + 1 :])
        inner._tests = [condition_on(condition, self._schema) for condition in conditions]
        return inner

    def _require(self, step: Step, conditions: list[Condition], wanted: list[Related]) -> None:
        tables = [related.table for related in wanted]
        lacking = [condition for condition in conditions if condition.negated and condition.test == "in"]
        having = [condition for condition in conditions if condition not in lacking]
        each = [related for related in wanted if related.conditions]
        is_lacked = any(related.negated for related in wanted)
        tested = [condition.field for condition in having]
        is_mixed = lacking and (is_lacked or any(c.field != lacking[0].field for c in having))
        if is_mixed or len(set(tested)) < len(tested) or (is_lacked and each):
            raise Unplannable("which conditions are on the same row")
        demands = [([*related.conditions, *having], False) for related in each]
        demands += [([replace(condition, negated=False)], True) for condition in lacking]
        if not each and (having or not lacking):
            demands.append((having, is_lacked))
        for tests, is_negated in demands:
            inner = self._beyond(step, tables, tests)
            inner._tests.insert(0, self._link(step))
            exists = exp.Exists(this=inner.select([exp.Literal.number(1)]))
            self._tests.append(exp.Not(this=exists) if is_negated else exists)

    def _join_groups(self, step: Step, fields: list[Field], conditions: list[Condition], wanted: list[Related]) -> None:
        if any(related.negated or related.conditions for related in wanted) or any(c.negated for c in conditions):
            raise Unplannable("groups among rows that are left out")
        if any(s.is_up for s in self._path(step.source.table)) and not self._schema.is_a_link(step.target.table):
            raise Unplannable(f"{fields[0].table} does not divide {self._table}")
        inner = self._beyond(
            step, [field.table for field in fields] + [related.table for related in wanted], conditions
        )
        name = step.target.table
        projections: list[exp.Expr] = [exp.alias_(bare_column(step.target), "link")]
        for n, field in enumerate(dict.fromkeys(fields), 1):
            projections.append(exp.alias_(name_in(field, self._schema), f"group_{n}"))
            self._supplied[field] = exp.column(f"group_{n}", name)
        rows = inner.select(projections).distinct(copy=False).subquery(exp.to_identifier(name), copy=False)
        self._joins[name] = exp.Join(this=rows, on=self._link(step, exp.column("link", name)))


def _table(name: str) -> exp.Table:
    return exp.Table(this=exp.to_identifier(name))
