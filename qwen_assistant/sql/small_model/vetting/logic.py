"""Whether a query negates, compares, combines and sorts as the question says."""

from collections.abc import Iterator

from sqlglot import exp

from qwen_assistant.sql.reading import Token
from qwen_assistant.sql.small_model.clauses import place_in, places_in, tables_of
from qwen_assistant.sql.small_model.conditions import ORDERINGS
from qwen_assistant.sql.small_model.demands import LESS, MORE, NEGATIONS, SORTS, places_of
from qwen_assistant.sql.small_model.joins import are_joinable, finest_table
from qwen_assistant.sql.small_model.vetting.draft import Draft


def negation(draft: Draft) -> Iterator[str]:
    said = draft.demands.said(NEGATIONS)
    nodes = [n for n in draft.query.find_all(exp.Not, exp.NEQ, exp.Except, exp.Is) if not isinstance(n.parent, exp.Not)]
    if len(nodes) > len(said):
        yield "Do not use NOT."
    elif said and not (len(said) == len(nodes) == 1 and _denies(nodes[0], draft.demands.denied_by(said[0]), draft)):
        yield "Use NOT IN with a sub-query."


def _denies(node: exp.Expr, denied: Token | None, draft: Draft) -> bool:
    scope = node.expression if isinstance(node, exp.Except) else node
    inner, outer_tables = scope.find(exp.Select), tables_of(draft.outer)
    if denied is None or scope.find(exp.Is):
        return False
    if denied.kind == "table":
        is_inside = inner and any(table.name in denied.names for table in inner.find_all(exp.Table))
        # "No X that is red" denies the condition too.
        conditions = (test for test in draft.query.find_all(exp.Predicate) if test.this.text("table") in denied.names)
        is_whole = all(test.parent_select is not draft.outer or test.find(exp.Select) for test in conditions)
        return bool(is_inside) and is_whole
    if inner and "except" in draft.words and not set(tables_of(inner)) <= set(outer_tables):
        # "With a tag other than X" is not "with no tag X".
        return False
    # A thing that has one row unlike X may have another that is X.
    is_of_its_own_row = len(outer_tables) == 1 or finest_table(draft.outer, draft.links) in {t for t, _ in draft.shown}
    return bool(places_of(denied) & places_in(scope) and (inner or is_of_its_own_row))


def comparisons(draft: Draft) -> Iterator[str]:
    """With a sub-query, as in "more than the average". Those with a number are conditions."""
    tests = [test for test in draft.query.find_all(*ORDERINGS, exp.EQ, exp.NEQ) if not test.find_ancestor(exp.Join)]
    tests = [test for test in tests if not isinstance(test.expression, exp.Literal)]
    has_number = any(number.comparison for number in draft.demands.numbers)
    if draft.words & {*MORE, *LESS, "than"} and not has_number and not any(isinstance(t, ORDERINGS) for t in tests):
        yield "Compare with a sub-query."
    for test in tests:
        inner = test.expression.find(exp.Select)
        words = MORE if isinstance(test, exp.GT) else LESS if isinstance(test, exp.LT) else frozenset()
        if not (inner and places_in(inner.selects[0]) == places_in(test.this) and draft.words & words):
            yield "Compare a column only with the same column."
        elif isinstance(call := inner.selects[0], exp.Max | exp.Min) and not _is_asked_for(call, test, draft):
            yield "Do not use MIN or MAX."


def _is_asked_for(extreme: exp.Expr, test: exp.Expr, draft: Draft) -> bool:
    """ "More than every X" is more than the highest. "More than any X" may mean either end."""
    is_beyond_all = isinstance(extreme, exp.Max) == isinstance(test, exp.GT)
    says_all = bool(draft.links.reading.classes & {"all", "for each"})
    return bool(draft.words & {"highest", "lowest"}) or (is_beyond_all and says_all)


def memberships(draft: Draft) -> Iterator[str]:
    for test in draft.query.find_all(exp.In):
        inner, key = test.find(exp.Select), place_in(test.this)
        other = place_in(inner.selects[0]) if inner else key
        if not (key and other and are_joinable(key, other, draft.links)):
            yield "Use ORDER BY or a join, not a sub-query."


def alternatives(draft: Draft) -> Iterator[str]:
    query = draft.query
    has_either = any(len(test.expressions) > 1 for test in query.find_all(exp.In)) or query.find(exp.Or, exp.Union)
    if bool(has_either) != draft.demands.has_alternatives:
        yield "Use INTERSECT." if has_either else "Use OR."
    if "both" in draft.words and len(draft.selects) < 2:
        yield "Use INTERSECT."
    if any(isinstance(node.parent, exp.Or) for node in query.find_all(exp.And)):
        yield "Put the OR in brackets."
    if isinstance(query, exp.SetOperation):
        sides = [[place_in(p) for p in select.selects] for select in draft.selects if not select.parent_select]
        if None in sides[0] or any(side != sides[0] for side in sides):
            yield "Select the same columns on both sides."


def sorting(draft: Draft) -> Iterator[str]:
    if not draft.words & SORTS:
        return
    if (order := draft.query.args.get("order")) is None:
        yield "Use ORDER BY."
        return
    key = order.expressions[0].this
    for subject in filter(None, map(draft.demands.subject_of, draft.demands.said(["by"]))):
        is_by_count = draft.demands.means_a_count(subject)
        if not (key.find(exp.Count) if is_by_count else places_of(subject) & places_in(key)):
            yield f"Use ORDER BY {'COUNT(*)' if is_by_count else subject.names[0]}."
