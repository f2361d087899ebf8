"""How a SELECT's sources are joined, and whether keys alone show that a join repeats no row."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.sources import FromClauseSource, conjuncts, sources_of
from qwen_assistant.sql.review.totals.lineage import (
    group_keys,
    inner_select,
    is_grouped,
    own_nodes,
    position_of,
    traced,
)


@dataclass(frozen=True)
class JoinEquality:
    """An equi-join of two columns, by their sources' positions. Each is listed in both directions."""

    near: int
    near_column: str
    far: int
    far_column: str
    # None for USING.
    test: exp.Expr | None


def links_of(select: exp.Select, database: Database) -> list[JoinEquality]:
    joins, where = select.args.get("joins") or [], select.args.get("where")
    tests = conjuncts(where and where.this.unnest())
    tests += [test for join in joins if (on := join.args.get("on")) for test in conjuncts(on.unnest())]
    found: list[tuple[list[tuple[int | None, str]], exp.Expr | None]] = []
    for test in tests:
        sides = [side.this if isinstance(side, exp.Cast) else side for side in test.iter_expressions()]
        columns = [side for side in sides if isinstance(side, exp.Column)]
        if isinstance(test, exp.EQ) and len(columns) == 2:
            found.append(([(position_of(column, select, database), column.name) for column in columns], test))
    for position, join in enumerate(joins, 1):
        for name in (identifier.name for identifier in join.args.get("using") or []):
            found.append(([(position_of(exp.column(name), select, database), name), (position, name)], None))
    pairs = ((pair, test) for sides, test in found for pair in (sides, sides[::-1]))
    return [
        JoinEquality(a, x, b, y, test) for ((a, x), (b, y)), test in pairs if a is not None and b is not None and a != b
    ]


def spell_out_using(select: exp.Select, database: Database) -> None:
    """Rewrites USING as ON, in an inner or a LEFT join. The bare column is then the first source's."""
    sources, joins = sources_of(select, database), select.args.get("joins") or []
    for position, source in enumerate(sources if joins else ()):
        if not source.alias:
            source.node.set("alias", exp.TableAlias(this=exp.to_identifier(f"source_{position}")))
    for link in [link for link in links_of(select, database) if link.test is None and link.near < link.far]:
        join, near, far = joins[link.far - 1], sources[link.near].alias, sources[link.far].alias
        if join.side in ("", "LEFT") and not any(isinstance(result, exp.Star) for result in select.selects):
            bare = [node for node in own_nodes(select) if isinstance(node, exp.Column) and not node.table]
            for column in (column for column in bare if column.name.lower() == link.near_column.lower()):
                column.set("table", exp.to_identifier(near))
            join.set("using", None)
            join.on(exp.column(link.near_column, near).eq(exp.column(link.far_column, far)), copy=False)


def is_a_link(test: exp.Expr | None, select: exp.Select, database: Database) -> bool:
    return test is not None and any(link.test is test for link in links_of(select, database))


def conditions_of(select: exp.Select, database: Database) -> list[exp.Expr]:
    """The conditions of WHERE and of the inner joins, without the join equalities."""
    where = select.args.get("where")
    clauses = [where and where.this, *(join.args.get("on") for join in select.args["joins"] if not join.side)]
    tests = (test for clause in clauses if clause for test in conjuncts(clause.unnest()))
    return [test for test in tests if not is_a_link(test, select, database)]


def reached_once(select: exp.Select, start: int, database: Database) -> set[int]:
    """The sources that are to-one from `start`: each of its rows surely meets at most one of theirs."""
    sources, links, reached = sources_of(select, database), links_of(select, database), {start}
    for _ in sources:
        fixed = defaultdict(set)
        for link in (link for link in links if link.near in reached):
            fixed[link.far].add(link.far_column.lower())
        reached |= {n for n, own in enumerate(sources) if n not in reached and is_a_key(fixed[n], own, database)}
    return reached


def is_a_key(columns: set[str], source: FromClauseSource, database: Database) -> bool:
    """Whether `columns`, in lower case, are a unique key of the source."""
    if source.table and source.columns:
        declared = {column.lower() for column in database.catalog.tables[source.table].primary_key}
        if declared and declared <= columns:
            return True
        # A server's column that was unique may repeat after the next insert.
        names = (source.columns[column] for column in columns if column in source.columns)
        return not database.engine.is_live and any(database.is_unique(source.table, name) for name in names)
    return any(key <= columns for key in _keys_of(source, database))


def _keys_of(source: FromClauseSource, database: Database) -> Iterator[set[str]]:
    if (inner := inner_select(source)) is None:
        return
    names = {result.unalias(): result.alias_or_name.lower() for result in inner.selects}
    limit, sources = inner.args.get("limit"), sources_of(inner, database)
    if limit and limit.text("expression") == "1":
        yield set()
    elif is_grouped(inner):
        keys = group_keys(inner, database)
        if all(key in names for key in keys) and (keys or not inner.args.get("group")):
            yield {names[key] for key in keys}
    elif inner.args.get("distinct") and not inner.is_star:
        yield set(names.values())
    elif len(sources) == 1 and (table := sources[0].table):
        key = database.catalog.tables[table].primary_key
        own = {t.column: n for r, n in names.items() if isinstance(r, exp.Column) for t in traced(r, inner, database)}
        if key and (inner.is_star or all(column in own for column in key)):
            yield {own.get(column, column.lower()) for column in key}
