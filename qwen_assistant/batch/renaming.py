"""Gives a query that was not written to an output list that list's columns."""

from collections.abc import Callable

from sqlglot import exp

from qwen_assistant.answer import ResultColumn


def positions_of(labels: list[str], fields: list[ResultColumn], is_known: Callable[[str], bool]) -> list[int] | None:
    """The result's column for each label, if that is beyond doubt. `is_known` says whether the catalog has a word."""
    names = [{name.lower() for name in (field.name, *field.synonyms)} for field in fields]
    found: dict[str, int] = {}
    for label in labels:
        wanted = label.lower()
        exact = [n for n, own in enumerate(names) if wanted in own]
        partial = [n for n, own in enumerate(names) if any(name in wanted or wanted in name for name in own)]
        if len(exact or partial) == 1:
            found[label] = (exact or partial)[0]
    left_over = [label for label in labels if label not in found]
    free = [n for n in range(len(fields)) if n not in found.values()]
    if len(left_over) == len(free) == 1 and not is_known(left_over[0]):
        found[left_over[0]] = free[0]
    return [found[label] for label in labels] if len(set(found.values())) == len(labels) else None


def with_columns(query: exp.Query, labels: list[str], positions: list[int], width: int) -> exp.Query:
    """Around the query and not in it, so that nothing which names its columns can change its meaning."""
    inner = [exp.to_identifier(f"column_{n + 1}") for n in range(width)]
    source = exp.Subquery(this=query.copy(), alias=exp.TableAlias(this=exp.to_identifier("result"), columns=inner))
    chosen = [exp.alias_(exp.column(inner[n]), label, quoted=True) for label, n in zip(labels, positions, strict=True)]
    outer = exp.select(*chosen).from_(source)
    # Not every engine keeps a sub-query's order.
    results = [(result.output_name, result.unalias()) for result in query.selects]
    for key in query.args["order"].expressions if query.args.get("order") and not query.is_star else []:
        named = key.this.name if isinstance(key.this, exp.Column) and not key.this.table else None
        matches = [n for n, (name, value) in enumerate(results) if name == named or value == key.this]
        if key.this.is_int:
            matches = [int(key.this.name) - 1]
        if not matches:
            return exp.select(*chosen).from_(source)
        again = key.copy()
        again.set("this", exp.column(inner[matches[0]]))
        outer = outer.order_by(again)
    return outer
