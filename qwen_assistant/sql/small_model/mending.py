"""Repairs in code for a weak model's draft. They may guess, since the result is vetted like any draft."""

from collections.abc import Iterator

from sqlglot import exp

from qwen_assistant.sql.generation.sources import Place
from qwen_assistant.sql.planner.plan import Field
from qwen_assistant.sql.small_model.clauses import (
    column_at,
    conditions_of,
    keep_first,
    own,
    place_in,
    places_in,
    set_conditions,
    tables_of,
)
from qwen_assistant.sql.small_model.completion import complete
from qwen_assistant.sql.small_model.conditions import mend_conditions
from qwen_assistant.sql.small_model.demands import HIGH, LOW, NEGATIONS, SORTS, Demands, places_of
from qwen_assistant.sql.small_model.joins import are_joinable, finest_table, rejoin
from qwen_assistant.sql.small_model.qualifying import qualify


def mend(query: exp.Query, demands: Demands) -> list[str]:
    """Mends the query in place, and says what was done. Raises QueryRefused."""
    links = demands.links
    qualify(query, links)
    mends: list[str] = []
    for select in reversed(list(query.find_all(exp.Select))):
        mends += [*_extreme_as_order(select, demands), *_subquery_keys(select, demands)]
    for select in reversed(list(query.find_all(exp.Select))):
        mends += [*mend_conditions(select, demands), *_aggregates_out_of_where(select)]
        if not select.parent_select:
            mends += [*_outputs(select, query, demands), *_figures(select, demands), *_order(select, demands)]
        if select is query:
            mends += complete(select, demands)
        before = tables_of(select)
        rejoin(select, links, _tables_left_out(select, query, demands))
        mends += ["joins rebuilt from the catalog"] * (len(before) > 1 or before != tables_of(select))
        mends += [*_groups(select, demands), *_repeats(select, demands)]
    return list(dict.fromkeys(mends))


def without_subqueries(query: exp.Query) -> exp.Query | None:
    """Where a weak model's nesting has gone wrong, its outer query is often still sound."""
    plain = query.copy()
    if not isinstance(plain, exp.Select) or len(list(plain.find_all(exp.Select))) == 1:
        return None
    for clause in ("where", "having"):
        set_conditions(plain, [test for test in conditions_of(plain, clause) if not test.find(exp.Select)], clause)
    return plain


def _inner_select(test: exp.Expr) -> exp.Select | None:
    holder = test.args.get("query") if isinstance(test, exp.In) else test.args.get("expression")
    inner = holder.unnest() if isinstance(holder, exp.Subquery) else None
    return inner if isinstance(inner, exp.Select) and len(inner.selects) == 1 else None


def _extreme_as_order(select: exp.Select, demands: Demands) -> Iterator[str]:
    """`x = (SELECT MAX(x) ...)` is right only if both have the same filters, which a sort has by itself."""
    if own(select, exp.AggFunc) or select.args.get("group") or demands.words & {"for each", *NEGATIONS}:
        return
    for test in conditions_of(select):
        inner = _inner_select(test) if isinstance(test, exp.EQ | exp.In) else None
        if (
            inner
            and isinstance(call := inner.selects[0], exp.Max | exp.Min)
            and place_in(call.this) == place_in(test.this)
        ):
            others = [other for other in conditions_of(select) if other is not test]
            set_conditions(select, list(dict.fromkeys([*others, *conditions_of(inner)])))
            keep_first(select, call.this, isinstance(call, exp.Max))
            yield f"{call.sql()} read as a sort"
            return


def _subquery_keys(select: exp.Select, demands: Demands) -> Iterator[str]:
    for test in own(select, exp.In, exp.EQ):
        inner, outer_key = _inner_select(test), place_in(test.this)
        if inner is None or outer_key is None or (inner_key := place_in(inner.selects[0])) is None:
            continue
        if isinstance(test.parent, exp.Not) and (kind := _kind_shown(select, demands)):
            outer_key = kind
            test.set("this", column_at(kind))
        if not are_joinable(outer_key, inner_key, demands.links):
            for column in own(inner, exp.Column):
                if place_in(column) == inner_key and column.find_ancestor(exp.Where, exp.Select) is inner:
                    column.replace(column_at(outer_key))
            yield f"{outer_key[1]} compared with itself, through a join"
        if isinstance(test, exp.EQ):
            test.replace(exp.In(this=test.this, query=test.expression))


def _kind_shown(select: exp.Select, demands: Demands) -> Place | None:
    """ "Colors that no order uses" is about colors, not about the rows that have them."""
    place = place_in(select.selects[0]) if len(select.selects) == 1 else None
    if place and place[0] not in demands.links.named_tables and not demands.links.schema.identifies(Field(*place)):
        return place
    return None


def _aggregates_out_of_where(select: exp.Select) -> Iterator[str]:
    for test in conditions_of(select):
        if not any(call.parent_select is select for call in test.find_all(exp.AggFunc)):
            continue
        if isinstance(call := test.args.get("expression"), exp.AggFunc) and (place := place_in(call.this)):
            call.replace(exp.select(call.copy()).from_(exp.table_(place[0])).subquery())
        else:
            set_conditions(select, [other for other in conditions_of(select) if other is not test])
            set_conditions(select, [*conditions_of(select, "having"), test], "having")
        yield "an aggregate moved out of WHERE"


def _figures(select: exp.Select, demands: Demands) -> Iterator[str]:
    """An amount is added up, never counted; and MAX beside a plain column means that column's row."""
    amounts = {place for token in demands.totalled for place in places_of(token)}
    for call in own(select, exp.Count) if len(amounts) == 1 and not demands.counted else ():
        call.replace(exp.Sum(this=column_at(min(amounts))))
        yield f"COUNT read as the sum of {min(amounts)[1]}"
    for projection in [p for p in select.selects if place_in(p) in amounts]:
        projection.replace(exp.Sum(this=projection.copy()))
        yield f"{projection.name} added up"
    calls = [p for p in select.selects if p.find(exp.AggFunc)]
    if (
        len(calls) == 1 < len(select.selects)
        and isinstance(calls[0], exp.Max | exp.Min)
        and "for each" not in demands.words
    ):
        keep_first(select, calls[0].this, isinstance(calls[0], exp.Max))
        select.set("group", None)
        yield f"{calls[0].sql()} read as a sort"
        calls[0].replace(calls[0].this)


def _order(select: exp.Select, demands: Demands) -> Iterator[str]:
    extremes = demands.said(HIGH | LOW)
    if not extremes and select.args.get("limit"):
        select.set("limit", None)
        yield "LIMIT dropped"
    order = select.args.get("order")
    if order and not extremes and not demands.words & SORTS:
        select.set("order", None)
    elif order:
        descends = bool(extremes[0].classes & HIGH) if extremes else "descending" in demands.words
        is_said = len(extremes) == 1 or (not extremes and demands.words & {"ascending", "descending"})
        if is_said and bool(order.expressions[0].args.get("desc")) != descends:
            order.expressions[0].set("desc", descends)
            yield "the sort turned round"


def _outputs(select: exp.Select, query: exp.Query, demands: Demands) -> Iterator[str]:
    """Shows each column that is named and has no other part in the query, and none that is not named."""
    links = demands.links
    if select is not query or select.is_star:
        return
    asked = [p for p in select.selects if place_in(p) in (None, *links.places, *links.labels)]
    is_one_figure = not select.args.get("group") and all(p.find(exp.AggFunc) for p in select.selects)
    has_no_row = len(select.selects) > 1 or not isinstance(select.selects[0], exp.Max | exp.Min)
    stands_alone = is_one_figure and has_no_row and "for each" not in demands.words
    wanted = [] if stands_alone else list(_columns_to_add(select, asked, demands))
    if not is_one_figure and not wanted and not any(map(place_in, asked)):
        wanted = [place for place in links.labels if place[0] == links.named_tables[0]]
    mended = list(dict.fromkeys([*asked, *map(column_at, wanted)]))
    if mended and mended != select.selects:
        select.set("expressions", mended)
        yield "the columns set to those that the question names"


def _columns_to_add(select: exp.Select, asked: list[exp.Expr], demands: Demands) -> Iterator[Place]:
    shown = {place for projection in asked for place in places_in(projection)}
    used = {place_in(c) for c in select.find_all(exp.Column) if c.find_ancestor(exp.Predicate, exp.Order)}
    for places in map(places_of, demands.outputs):
        mentions = sum(places_of(other) == places for other in demands.links.reading.of_kind("column"))
        if not places & shown and (mentions > 1 or not places & used):
            yield from sorted(places)[:1]
        # A "name" may be two columns of one table.
        if len({table for table, _ in places}) == 1 < len(places) and not own(select, exp.AggFunc):
            yield from sorted(places)


def _tables_left_out(select: exp.Select, query: exp.Query, demands: Demands) -> list[str]:
    is_alone = select is query and len(list(query.find_all(exp.Select))) == 1
    return demands.links.named_tables if is_alone and not demands.words & NEGATIONS else []


def _groups(select: exp.Select, demands: Demands) -> Iterator[str]:
    """SQLite lets a grouped query show any column. Two things of one name are still two groups."""
    schema, group = demands.links.schema, select.args.get("group")
    if not own(select, exp.AggFunc):
        if group:
            select.set("group", None)
            select.distinct(copy=False)
        return
    shown = [p for p in select.selects if place_in(p)]
    keys = [*shown]
    for table in dict.fromkeys(p.text("table") for p in shown):
        is_each_row = table in demands.links.named_tables and any(
            schema.identifies(Field(table, p.name)) for p in shown
        )
        keys += [column_at((table, key.column)) for key in schema.key(table) if is_each_row]
    keys = list(dict.fromkeys(keys))
    if keys and (not group or set(group.expressions) != set(keys)):
        select.set("group", exp.Group(expressions=[key.copy() for key in keys]))
        yield "grouped by the columns shown"


def _repeats(select: exp.Select, demands: Demands) -> Iterator[str]:
    """A join repeats a row for each of its matches, which is neither to be counted nor listed."""
    return _counted_once(select, demands) if own(select, exp.AggFunc) else _listed_once(select, demands)


def _listed_once(select: exp.Select, demands: Demands) -> Iterator[str]:
    schema, finest = demands.links.schema, finest_table(select, demands.links)
    shown = {place[0] for projection in select.selects for place in places_in(projection)}
    is_repeated = shown and not any(t == finest or (finest and schema.determines(t, finest)) for t in shown)
    is_listed = not select.parent_select and not select.args.get("order") and not select.args.get("distinct")
    is_a_set = _kind_shown(select, demands) or any(select.selects == [test.this] for test in own(select, exp.In))
    if is_listed and (is_repeated or (is_a_set and select.find(exp.Subquery)) or "distinct" in demands.words):
        select.distinct(copy=False)
        yield "DISTINCT added"


def _counted_once(select: exp.Select, demands: Demands) -> Iterator[str]:
    if len(demands.counted) != 1 or len(select.selects) != 1 or not isinstance(call := select.selects[0], exp.Count):
        return
    meaning, finest = demands.counted[0].meanings[0], finest_table(select, demands.links)
    keys = [meaning.column] if meaning.column else [key.column for key in demands.links.schema.key(meaning.table)]
    if meaning.table in tables_of(select) and len(keys) == 1 and (meaning.column or meaning.table != finest):
        call.set("this", exp.Distinct(expressions=[column_at((meaning.table, keys[0]))]))
        yield f"each {keys[0]} counted once"
