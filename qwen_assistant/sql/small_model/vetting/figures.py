"""Whether a query counts, adds up, groups and ranks as the question says, with no row taken twice."""

from collections.abc import Iterator

from sqlglot import exp

from qwen_assistant.sql.planner.plan import Field
from qwen_assistant.sql.reading import Token
from qwen_assistant.sql.small_model.clauses import own, place_in, places_in, tables_of
from qwen_assistant.sql.small_model.demands import BY_FREQUENCY, HIGH, LOW, SORTS, places_of
from qwen_assistant.sql.small_model.joins import are_joinable, finest_table
from qwen_assistant.sql.small_model.vetting.draft import Draft


def extremes(draft: Draft) -> Iterator[str]:
    demands = draft.demands
    cuts = [s.args["order"].expressions[0] for s in draft.selects if s.args.get("limit") and s.args.get("order")]
    found = [(cut.this, bool(cut.args.get("desc"))) for cut in cuts]
    found += [(call.this, isinstance(call, exp.Max)) for call in draft.query.find_all(exp.Max, exp.Min)]
    said, limits = demands.said(HIGH | LOW), list(draft.query.find_all(exp.Limit))
    for word in said:
        subject, is_high = demands.subject_of(word), bool(word.classes & HIGH)
        if not (subject and any(_ranks(key, word, subject, draft) for key, descends in found if descends == is_high)):
            key = subject.names[0] if subject and not _is_by_count(word, subject, draft) else "COUNT(*)"
            yield f"Use ORDER BY {key} {'DESC' if is_high else 'ASC'} LIMIT."
    is_compared_with_all = not said and not limits and not own(draft.outer, exp.Max, exp.Min)
    if (len(found) > len(said) and not is_compared_with_all) or len(limits) > len(cuts):
        yield "Do not use LIMIT, MIN or MAX."
    if any(limit.find_ancestor(exp.Subquery) for limit in limits):
        # Ties are kept only at the outer query's LIMIT.
        yield "Use no sub-query."
    if cuts and "for each" in draft.words:
        yield "Use GROUP BY, with no LIMIT."
    sizes = {"1", *(f"{number.value:f}" for number in demands.numbers)}
    yield from ("Use LIMIT 1." for limit in limits if limit.expression.name not in sizes)


def _is_by_count(word: Token, subject: Token, draft: Draft) -> bool:
    return draft.demands.means_a_count(subject) or bool(word.classes & BY_FREQUENCY)


def _ranks(key: exp.Expr, word: Token, subject: Token, draft: Draft) -> bool:
    if isinstance(key, exp.Count):
        is_most_of_a_label = "most" in word.classes and not draft.links.is_amount(subject)
        return (_is_by_count(word, subject, draft) or is_most_of_a_label) and _counts_the(subject, key, draft)
    named = draft.demands.metric_places if subject.kind == "metric" else places_of(subject)
    return not _is_by_count(word, subject, draft) and bool(places_in(key) & named)


def _counts_the(noun: Token, call: exp.Expr, draft: Draft) -> bool:
    schema, select, tables = draft.schema, call.parent_select, {meaning.table for meaning in noun.meanings}
    if select is None or isinstance(call.this, exp.Distinct):
        keys = places_of(noun) or {(key.table, key.column) for table in tables for key in schema.key(table)}
        return any(are_joinable(place, key, draft.links) for place in places_in(call) for key in keys)
    finest, group = finest_table(select, draft.links), select.args.get("group")
    if finest is None or "distinct" in draft.words:
        return False
    if group and any(t == finest and schema.identifies(Field(t, column)) for t, column in places_in(group)):
        return False
    # In a group, each row of a table of links stands for one thing.
    is_linked = any(step.target.table in tables for step in schema.steps_up(finest)) and not schema.is_log(finest)
    return finest in tables or bool(group and is_linked)


def counts(draft: Draft) -> Iterator[str]:
    demands, outer, calls = draft.demands, draft.outer, list(draft.query.find_all(exp.Count))
    for noun in demands.counted:
        if not any(_counts_the(noun, call, draft) for call in calls):
            yield f"Use COUNT(*) of {noun.names[0]}."
    thresholds = [token for number in demands.numbers if number.comparison for token in number.neighbours]
    is_for_a_choice = bool(demands.said(HIGH | LOW | SORTS) or thresholds)
    is_wanted = demands.asks_how_many or (demands.counted and not is_for_a_choice)
    if is_wanted and not any(projection.find(exp.Count) for projection in outer.selects):
        yield "Select COUNT(*)."
    for call in [] if demands.counted or draft.links.reading.of_kind("metric") else calls:
        is_one_figure = call.parent is outer and not outer.args.get("group")
        is_unasked_test = call.find_ancestor(exp.Having) and not any(_counts_the(t, call, draft) for t in thresholds)
        if is_one_figure or is_unasked_test or not is_for_a_choice:
            yield "Do not use COUNT."


def sums(draft: Draft) -> Iterator[str]:
    demands = draft.demands
    summed, averaged = (
        {p for call in draft.query.find_all(kind) for p in places_in(call)} for kind in (exp.Sum, exp.Avg)
    )
    for word in demands.said(["average"]):
        if not places_of(demands.subject_of(word)) & (averaged | demands.metric_places):
            yield "Use AVG."
    if averaged - demands.metric_places and "average" not in draft.words:
        yield "Do not use AVG."
    yield from (f"Use SUM({token.names[0]})." for token in demands.totalled if not places_of(token) & summed)
    for place in summed - {place for token in demands.totalled for place in places_of(token)}:
        if draft.schema.entry(Field(*place)).measure != "sum":
            yield "Do not use SUM."
    for column in own(draft.outer, exp.Column):
        if not isinstance(column.parent, exp.Sum | exp.Avg) and _means_its_total(column, draft):
            yield f"Use SUM({column.name})."


def _means_its_total(column: exp.Expr, draft: Draft) -> bool:
    """An amount does, unless the question is about its own rows."""
    schema, table = draft.schema, column.text("table")
    if schema.entry(Field(table, column.name)).measure != "sum" or table in draft.links.named_tables:
        return False
    if column.find_ancestor(exp.Where):
        return schema.is_log(table)
    is_for_a_group = "for each" in draft.words and not column.find_ancestor(exp.AggFunc)
    is_for_a_parent = any(t != table and not schema.determines(t, table) for t, _ in draft.shown)
    return schema.is_log(table) or is_for_a_group or (is_for_a_parent and not schema.is_entity(table))


def repeats(draft: Draft) -> Iterator[str]:
    for call in draft.query.find_all(exp.Sum, exp.Avg):
        place, select = place_in(call.this), call.parent_select
        # Numbers may be stored as text. The engine refuses any other text.
        if (
            not place
            or not select
            or not (draft.schema.is_numeric(Field(*place)) or draft.schema.entry(Field(*place)).is_text)
        ):
            yield f"Do not use {call.key.upper()} like that."
        elif not all(table == place[0] or draft.schema.determines(place[0], table) for table in tables_of(select)):
            yield f"The join repeats {place[1]}. Use IN with a sub-query."


def groups(draft: Draft) -> Iterator[str]:
    outer, is_grouped = draft.outer, bool(draft.outer.args.get("group"))
    keys = {place for projection in outer.selects if (place := place_in(projection))}
    has_purpose = outer.args.get("having") or outer.args.get("order") or draft.words & {"for each", "by", "distinct"}
    if is_grouped and not (keys and (has_purpose or draft.demands.counted)):
        yield "Do not use GROUP BY."
    for word in draft.demands.said(["for each"]) if own(outer, exp.AggFunc) else ():
        subject = draft.demands.subject_of(word, of_a_table=True)
        # In "how many X does each have", "each" is whatever else is named.
        is_elided = subject is None or subject in draft.demands.counted
        tables = draft.links.named_tables if is_elided or not subject else subject.names
        is_by_row = any(table in tables and draft.schema.identifies(Field(table, column)) for table, column in keys)
        is_by_column = any(are_joinable(key, place, draft.links) for key in keys for place in places_of(subject))
        if not (is_grouped and (is_by_row or is_by_column)):
            yield f"Use GROUP BY {subject.names[0]}." if subject else "Use GROUP BY."
