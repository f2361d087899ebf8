"""Gives a result the column names and order that the question fixes."""

from sqlglot import exp

from qwen_assistant.language.words import fold


def sure_positions(actual: list[str], wanted: list[str]) -> list[int] | None:
    """Where each wanted column is in the result, if names leave no doubt of it."""
    unused = dict(enumerate("".join(fold(name).split()) for name in actual))
    positions: list[int | None] = []
    for name in wanted:
        position = next((n for n, other in unused.items() if other == "".join(fold(name).split())), None)
        unused.pop(-1 if position is None else position, None)
        positions.append(position)
    if positions.count(None) == 1 == len(unused):
        positions[positions.index(None)] = next(iter(unused))
    return None if None in positions else [position for position in positions if position is not None]


def with_columns(query: exp.Query, actual: list[str], positions: list[int], names: list[str]) -> exp.Query:
    """The query, giving the columns at `positions` under `names`."""
    if isinstance(query, exp.Select) and _can_be_edited(query, actual, positions):
        edited = query.copy()
        expressions = [projection.unalias() for projection in edited.selects]
        for key, position in _keys_on_results(edited):
            moved = positions.index(position) + 1 if position in positions else None
            key.replace(exp.Literal.number(moved) if moved else expressions[position].copy())
        edited.set("expressions", [_named(expressions[p], name) for p, name in zip(positions, names, strict=True)])
        if not _uses_old_aliases(edited, query):
            return edited
    return _wrapped(query.copy(), actual, positions, names)


def _named(expression: exp.Expr, name: str) -> exp.Expr:
    return exp.Alias(this=expression.copy(), alias=exp.to_identifier(name, quoted=True))


def _can_be_edited(query: exp.Select, actual: list[str], positions: list[int]) -> bool:
    # With a column fewer, DISTINCT or GROUP BY ALL would keep other rows.
    changes_rows = len(positions) < len(actual) and (query.args.get("distinct") or query.args.get("group"))
    return not query.is_star and len(query.selects) == len(actual) and not changes_rows


def _keys_on_results(query: exp.Query) -> list[tuple[exp.Expr, int]]:
    """Each GROUP BY or ORDER BY key that is a result column's number or alias, with that column's position."""
    aliases = {p.alias.lower(): position for position, p in enumerate(query.selects) if p.alias}
    group, order = query.args.get("group"), query.args.get("order")
    sort_keys = [key.this for key in order.expressions] if order else []
    numbered = [(key, int(key.name) - 1) for key in (*sort_keys, *(group.expressions if group else [])) if key.is_int]
    named = [key for key in sort_keys if isinstance(key, exp.Column) and not key.table and key.name.lower() in aliases]
    return [*numbered, *((key, aliases[key.name.lower()]) for key in named)]


def _uses_old_aliases(edited: exp.Select, original: exp.Select) -> bool:
    """Whether the edited query still uses a changed alias. Only the engine can tell that from a stored column."""
    old = {p.alias.lower(): p.this for p in original.selects if p.alias}
    new = {p.alias.lower(): p.this for p in edited.selects}
    changed = {alias for alias, expression in old.items() if new.get(alias) != expression}
    changed -= {alias for alias in changed if any(c.name.lower() == alias for c in old[alias].find_all(exp.Column))}
    columns = (column for column in edited.find_all(exp.Column) if column.parent_select is edited)
    return any(not column.table and column.name.lower() in changed for column in columns)


def _wrapped(query: exp.Query, actual: list[str], positions: list[int], names: list[str]) -> exp.Query:
    inner = [exp.to_identifier(name, quoted=True) for name in actual]
    alias = exp.TableAlias(this=exp.to_identifier("result"))
    if len({name.lower() for name in actual}) < len(actual) or not set(actual) <= set(query.named_selects):
        inner = [exp.to_identifier(f"c{position}") for position in range(len(actual))]
        alias.set("columns", inner)
    outer = exp.select(*(_named(exp.column(inner[p]), name) for p, name in zip(positions, names, strict=True)))
    # Not every engine keeps a sub-query's order.
    for key in query.args["order"].expressions if query.args.get("order") else []:
        sorted_by = int(key.this.name) - 1 if key.this.is_int else _position_of(key.this, query, actual)
        if sorted_by is None:
            outer.set("order", None)
            break
        repeated = key.copy()
        repeated.set("this", exp.column(inner[sorted_by], table="result"))
        outer = outer.order_by(repeated)
    return outer.from_(exp.Subquery(this=query, alias=alias))


def _position_of(key: exp.Expr, query: exp.Query, actual: list[str]) -> int | None:
    if isinstance(key, exp.Column) and not key.table and key.name in actual:
        return actual.index(key.name)
    expressions = [] if query.is_star else [projection.unalias() for projection in query.selects]
    return expressions.index(key) if key in expressions else None
