"""Probes: small queries that test the rows of one SELECT. They go through the guard, in the caller's role."""

from collections.abc import Callable, Sequence

from sqlglot import exp

from qwen_assistant.answer import Row
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.sources import FromClauseSource, conjuncts
from qwen_assistant.sql.review.totals.lineage import FromSourcePath, is_grouped, own_nodes, position_of, steps_to

# Makes an expression of a source's columns, given the source's alias.
Build = Callable[[str], exp.Expr]

_MAX_ROWS = 100


class RowProbe:
    """Builds and runs a probe from one SELECT's FROM and WHERE. It works on a copy of the query."""

    def __init__(self, select: exp.Select, database: Database) -> None:
        root = select.root()
        position = next(n for n, other in enumerate(root.find_all(exp.Select)) if other is select)
        self._select = list(root.copy().find_all(exp.Select))[position]
        self._database = database
        self._carried = 0

    def carried(self, origin: FromSourcePath, build: Build) -> exp.Expr:
        """An expression on the rows of `origin`, passed up through the sub-queries above it."""
        steps = steps_to(origin, self._select, self._database)
        value = build(steps[-1][1].alias)
        for inner, _ in reversed(steps[1:]):
            self._carried += 1
            name = f"carried {self._carried}"
            inner.select(exp.alias_(exp.Min(this=value) if is_grouped(inner) else value, name, quoted=True), copy=False)
            value = exp.column(name, quoted=True)
        # A WITH query that is read twice gives the column twice.
        if steps[1:] and steps[0][1].alias:
            value.set("table", exp.to_identifier(steps[0][1].alias, quoted=True))
        return value

    def row_id(self, origin: FromSourcePath) -> exp.Expr:
        key = self._database.catalog.tables[origin.table].primary_key if origin.table else []
        if len(key) == 1:
            return self.carried(origin, lambda alias: exp.column(key[0], alias, quoted=True))
        _, source = steps_to(origin, self._select, self._database)[-1]
        alias, name = source.alias or "numbered", "row of the source"
        number = exp.alias_(exp.Window(this=exp.RowNumber(), over="OVER"), name, quoted=True)
        read_through(source, exp.select("*", number), exp.to_identifier(alias, quoted=True))
        return self.carried(origin, lambda _: exp.column(name, alias, quoted=True))

    def finds(self, having: exp.Expr, keys: Sequence[exp.Expr] = ()) -> bool:
        """Whether a group of its rows meets a condition. Raises QueryRefused."""
        return bool(self.rows([exp.Count(this=exp.Star())], keys, having=having, limit=1))

    def has_several(self, origin: FromSourcePath, column: str, differing: str = "") -> bool:
        """Whether one of its rows shares an id with another of the whole table: one unlike it in `differing`."""
        key = exp.column(column, quoted=True)
        is_shared = differs(exp.cast(exp.column(differing, quoted=True), "TEXT")) if differing else "count(*) > 1"
        shared = exp.select(key).from_(exp.table_(str(origin.table), quoted=True)).group_by(key).having(is_shared)
        return bool(self.rows([exp.convert(1)], where=self.carried(origin, stored(column)).isin(query=shared), limit=1))

    def rows(
        self,
        results: Sequence[exp.Expr],
        keys: Sequence[exp.Expr] = (),
        where: exp.Expr | None = None,
        having: exp.Expr | None = None,
        limit: int = _MAX_ROWS,
    ) -> list[Row] | None:
        """Selects `results` from the SELECT's rows. None if it cannot run by itself. Raises QueryRefused."""
        select = self._select
        if (apart := self._uncorrelated()) is None:
            return None
        tests, own_keys = apart
        query = exp.Select(
            expressions=[exp.alias_(result, f"probe {n}", quoted=True) for n, result in enumerate(results)]
        )
        for clause in ("from_", "joins", "laterals"):
            query.set(clause, select.args.get(clause))
        query = query.where(*tests, where).having(having).limit(limit)
        if groups := [key for key in (*keys, *(own_keys if having else ())) if key.find(exp.Column)]:
            query = query.group_by(*groups)
        node: exp.Expr | None = select
        ctes: list[exp.Expr] = []
        while node:
            # A WITH query sees only those before it.
            visible = node.parent.expressions[: node.index] if isinstance(node, exp.CTE) and node.parent else []
            is_inside = node is not select and any(a is node.args.get("with_") for a in _ancestors(select))
            ctes = [*([] if is_inside else getattr(node, "ctes", [])), *visible, *ctes]
            node = node.parent
        if ctes:
            is_recursive = any(cte.parent and cte.parent.args.get("recursive") for cte in ctes)
            query.set("with_", exp.With(expressions=[cte.copy() for cte in ctes], recursive=is_recursive or None))
        return self._database.first_rows(query, limit).rows

    def _uncorrelated(self) -> tuple[list[exp.Expr], list[exp.Expr]] | None:
        """The SELECT's own conditions, and its columns that are correlated with an outer query, to group by."""
        select, where = self._select, self._select.args.get("where")
        tests: list[exp.Expr] = []
        keys: list[exp.Expr] = []
        for test in conjuncts(where and where.this.unnest()):
            columns = [node for node in own_nodes(test) if isinstance(node, exp.Column)]
            outer = [column for column in columns if position_of(column, select, self._database) is None]
            aliases = {result.alias.lower(): result.this for result in select.selects if result.alias}
            if outer and all(not column.table and column.name.lower() in aliases for column in outer):
                test = exp.paren(test)
                for column in (node for node in list(own_nodes(test)) if node in outer):
                    column.replace(aliases[column.name.lower()].copy())
            elif outer and select.find_ancestor(exp.Select) and not select.find_ancestor(exp.CTE, exp.From):
                if not isinstance(test, exp.EQ) or test.find(exp.Select):
                    return None
                keys += [
                    side for side in test.iter_expressions() if not any(c in outer for c in side.find_all(exp.Column))
                ]
                continue
            tests.append(test)
        return tests, keys


def _ancestors(node: exp.Expr) -> list[exp.Expr]:
    return [node.parent, *_ancestors(node.parent)] if node.parent else []


def read_through(source: FromClauseSource, rows: exp.Select, alias: exp.Identifier) -> None:
    """Puts `rows`, selected from the source, in its place."""
    source.node.replace(rows.from_(source.node.copy()).subquery(exp.TableAlias(this=alias)))


def only_where(condition: exp.Expr | None, value: exp.Expr) -> exp.Expr:
    return exp.case().when(condition.copy(), value.copy()) if condition else value.copy()


def comes_twice(value: exp.Expr) -> exp.Expr:
    return exp.Count(this=value.copy()) > exp.Count(this=exp.Distinct(expressions=[value.copy()]))


def differs(value: exp.Expr) -> exp.Expr:
    return exp.Min(this=value.copy()).neq(exp.Max(this=value.copy()))


def stored(column: str) -> Build:
    return lambda alias: exp.column(column, alias, quoted=True)
