"""Writes in what a draft left out, where the question leaves one way to do so."""

from collections.abc import Iterator

from sqlglot import exp

from qwen_assistant.sql.planner.plan import Field
from qwen_assistant.sql.small_model.clauses import (
    column_at,
    conditions_of,
    equal_to,
    keep_first,
    own,
    places_in,
    set_conditions,
)
from qwen_assistant.sql.small_model.demands import COMPARISONS, HIGH, LOW, NEGATIONS, Demands, places_of
from qwen_assistant.sql.small_model.joins import rejoin


def complete(select: exp.Select, demands: Demands) -> list[str]:
    if select.find(exp.Subquery):
        return []
    steps = (_values, _threshold, _count, _extreme, _absence, _head_noun, _ranking_figure)
    return [mend for step in steps for mend in step(select, demands)]


def _values(select: exp.Select, demands: Demands) -> Iterator[str]:
    if demands.words & {"or", "both", "than", *NEGATIONS} or demands.patterns:
        return
    for token in demands.links.reading.of_kind("value"):
        tested = {place for test in conditions_of(select) for place in places_in(test)}
        if len(token.meanings) == 1 and not places_of(token) & tested:
            select.where(equal_to(token.meanings[0], demands.links), copy=False)
            yield f"the filter on {token.meanings[0].name!r} added"


def _threshold(select: exp.Select, demands: Demands) -> Iterator[str]:
    """Only on a count: one on a column may be meant for each row or for their total."""
    if len(demands.numbers) != 1 or select.args.get("having") or demands.words & {"or", "both", *NEGATIONS}:
        return
    (number,) = demands.numbers
    is_written = any(literal.name == f"{number.value:f}" for literal in select.find_all(exp.Literal))
    is_of_rows = {token.kind for token in number.neighbours} == {"table"} and len(demands.links.named_tables) > 1
    if number.comparison and number.is_count and is_of_rows and not is_written:
        test = number.comparison(this=exp.Count(this=exp.Star()), expression=exp.Literal.number(number.value))
        select.having(test, copy=False)
        yield f"{test.sql()} added"


def _count(select: exp.Select, demands: Demands) -> Iterator[str]:
    is_asked = len(demands.counted) == 1 and not demands.words & {*HIGH, *LOW, *COMPARISONS}
    if is_asked and "for each" in demands.words and not any(p.find(exp.AggFunc) for p in select.selects):
        select.select(exp.Count(this=exp.Star()), copy=False)
        yield "COUNT(*) added"


def _extreme(select: exp.Select, demands: Demands) -> Iterator[str]:
    said = demands.said(HIGH | LOW)
    if len(said) != 1 or select.args.get("limit") or own(select, exp.Max, exp.Min, exp.Avg):
        return
    subject = demands.subject_of(said[0])
    if subject is None or demands.words & {"for each", "average", *COMPARISONS, *NEGATIONS}:
        return
    if demands.means_a_count(subject):
        key: exp.Expr = exp.Count(this=exp.Star())
    elif len(places := places_of(subject)) == 1 and demands.links.schema.is_numeric(Field(*min(places))):
        key = exp.Sum(this=column_at(min(places))) if own(select, exp.Sum) else column_at(min(places))
    else:
        return
    keep_first(select, key, bool(said[0].classes & HIGH))
    yield f"sorted by {key.sql()}"


def _head_noun(select: exp.Select, demands: Demands) -> Iterator[str]:
    """What a Chinese question names after its last 的 is what it asks for."""
    tokens = demands.links.reading.all_tokens
    last = max((n for n, token in enumerate(tokens) if token.text == "的"), default=len(tokens))
    asked = [token for token in tokens[last:] if token.kind != "light"]
    if [token.kind for token in asked] == ["table"] and not own(select, exp.AggFunc) and not select.is_star:
        for label in (column_at(place) for place in demands.links.labels if place[0] == asked[0].names[0]):
            if label not in select.selects:
                select.select(label, copy=False)
                yield f"{label.sql()} shown too"


def _ranking_figure(select: exp.Select, demands: Demands) -> Iterator[str]:
    """A reply can only state a figure that is in its evidence."""
    order = select.args.get("order") if select.args.get("limit") else None
    if order and (key := order.expressions[0].this) not in select.selects and not select.is_star:
        select.select(key.copy(), copy=False)
        yield f"{key.sql()} shown too"


def _absence(select: exp.Select, demands: Demands) -> Iterator[str]:
    """ "With no X", which a draft often writes as `x IS NULL`, or not at all."""
    links, said = demands.links, demands.said(NEGATIONS)
    denied = demands.denied_by(said[0]) if len(said) == 1 else None
    if denied is None or denied.kind != "table" or demands.numbers or links.reading.of_kind("value"):
        return
    shown = dict.fromkeys(table for projection in select.selects for table, _ in places_in(projection))
    subjects = [table for table in shown or links.named_tables if table not in denied.names]
    if len(subjects) == 1 and len(keys := links.schema.key(subjects[0])) == 1:
        key = column_at((subjects[0], keys[0].column))
        having_one = exp.select(key.copy()).from_(exp.table_(subjects[0]))
        # A table that is named before the "no" is outside it.
        others = [token for token in links.reading.of_kind("table") if token.span > denied.span]
        rejoin(having_one, links, [token.names[0] for token in (denied, *others)])
        set_conditions(select, [key.isin(query=having_one).not_()])
        select.set("joins", None)
        select.from_(exp.table_(subjects[0]), copy=False)
        yield f"no {denied.names[0]} written as NOT IN"
