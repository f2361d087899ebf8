"""A follow-up is an edit of what the question before it said."""

from dataclasses import replace

from qwen_assistant.rules.tables.continuation import asks_their_own
from qwen_assistant.rules.tables.grammar.clauses import Clauses, Ranking, When
from qwen_assistant.rules.tables.grammar.times import base_of, relative_to
from qwen_assistant.rules.tables.plan import Aggregate, Condition, Field, Measure, Unplannable, aggregates_in
from qwen_assistant.rules.tables.schema import Schema
from qwen_assistant.sql.catalog.vocabulary.aliases import is_money

# What the earlier question's words said about its periods and groups still holds for a new measure.
_KEPT_WORDS = frozenset(["trend", "or", "both", "single", "than", "rate", "distinct", "for each", "details"])
_COMPARING = frozenset(["than", "against", "rise", "fall", "change", "difference", "more", "less"])
_NOT_SUMS = ("avg", "median", "min", "max")


def edited(earlier: Clauses, said: Clauses, picked: Condition | None, refers: bool, schema: Schema) -> Clauses:
    """`picked` holds the names that the earlier ranking or threshold came to. Raises Unplannable."""
    if said.is_chinese and "which" not in said.words:
        # The 店 of 只要直营店的 asks for no shops.
        described = {Field(condition.field.table) for condition in said.conditions}
        said = replace(said, outputs=[noun for noun in said.outputs if noun not in described or said.ranking])
    is_counted = any(a.function in ("count", "distinct") for m in earlier.measures for a in aggregates_in(m))
    if "how much" in said.words and is_counted and not (said.measures or said.comparison):
        raise Unplannable("how much of what?")
    if listed := _which_ones(earlier, said, refers, schema):
        return listed
    if _is_about_them(earlier, said, refers):
        return _about_them(earlier, said, picked, schema)
    if earlier.ranking and not said.ranking and (said.comparison or said.conditions):
        earlier = _past_the_ranking(earlier, said, picked)
    elif said.ranking:
        earlier = _what_was_counted(earlier, said, said.ranking, schema)
    merged = _overlaid(earlier, said, schema)
    _change_periods(merged, earlier, said)
    if said.ranking:
        _change_ranking(merged, earlier, said, said.ranking)
    else:
        _change_nouns(merged, earlier, said)
    asks_for_one_total = said.is_chinese and said.measures and said.words & {"total", "follow"} == {"total"}
    if asks_for_one_total and not (said.groups or merged.ranking or merged.thresholds):
        merged.groups, merged.outputs, merged.orderings = [], [], []
    if said.measures:
        _change_measures(merged, earlier, said)
    elif said.words & {"how many", "how much"} == {"how many"} and not said.is_chinese:
        _refuse_unless_counted(merged, schema)
    return merged


def _past_the_ranking(earlier: Clauses, said: Clauses, picked: Condition | None) -> Clauses:
    """After a ranking, 同比呢 is of those that it named, and 茶今年增长多少 takes only its measure."""
    is_tied = bool(said.words & {"follow", "only", "instead", "and", "pronoun"})
    if said.conditions and not is_tied and (said.comparison or (said.whens and "how many" in said.words)):
        return Clauses(measures=_measures_of(earlier), whens=earlier.whens, is_chinese=earlier.is_chinese)
    only_moves_the_period = "earlier period" in said.words and not said.words & _COMPARING
    if not said.comparison or earlier.comparison or only_moves_the_period:
        return earlier
    if picked is None or said.conditions:
        raise Unplannable("a change in which?")
    conditions, measures = [*earlier.conditions, picked], _measures_of(earlier)
    return replace(earlier, ranking=None, outputs=[], groups=[picked.field], measures=measures, conditions=conditions)


def _what_was_counted(earlier: Clauses, said: Clauses, ranking: Ranking, schema: Schema) -> Clauses:
    """After a count of things, "which is the tallest?" is among those things."""
    counted = [m.field for m in earlier.measures if isinstance(m, Aggregate) and m.function == "count"]
    is_one_count = len(counted) == len(earlier.measures) == 1 and not (earlier.groups or earlier.ranking)
    if (
        ranking.subject
        or said.measures
        or not (is_one_count and counted[0].table and schema.is_entity(counted[0].table))
    ):
        return earlier
    unranked = Ranking(None, True, counted[0])
    return replace(earlier, measures=[], outputs=counted, ranking=unranked, words=earlier.words - {"how many"})


def _is_about_them(earlier: Clauses, said: Clauses, refers: bool) -> bool:
    listed_things = any(noun.is_rows for noun in earlier.outputs[:1]) and not (earlier.measures or earlier.ranking)
    is_new_question = said.asks_for_something or bool(refers and said.groups and "of them" not in said.words)
    is_new_question |= refers and bool(said.whens and earlier.ranking) and not (said.ranking or said.comparison)
    # 其中哪个最高 ranks the earlier groups.
    ranks_groups = said.ranking is not None and bool(earlier.groups) and not (earlier.ranking or earlier.thresholds)
    # 有多少户 after 哪个最早 is about that one; 订单数呢 ranks again.
    was_ranked = earlier.ranking is not None and earlier.ranking.key is not None
    refers |= was_ranked and not said.ranking and not said.words & {"follow", "instead", "and", "by"}
    is_of_them = (refers or asks_their_own(said)) and is_new_question and not ranks_groups
    return bool(listed_things and said.measures) or is_of_them


def _overlaid(earlier: Clauses, said: Clauses, schema: Schema) -> Clauses:
    conditions = _conditions(earlier, said, schema)
    return replace(
        earlier,
        conditions=conditions,
        time=said.time or earlier.time,
        hours=said.hours or earlier.hours,
        weekdays=said.weekdays or earlier.weekdays,
        other_weekdays=(said if said.weekdays else earlier).other_weekdays,
        related=[*earlier.related, *said.related],
        thresholds=said.thresholds or earlier.thresholds,
        orderings=said.orderings or earlier.orderings,
        per=said.per or earlier.per,
        wants_share=said.wants_share or earlier.wants_share,
        is_share_of_amount=(said if said.wants_share else earlier).is_share_of_amount,
        part=_part(earlier, said, conditions),
        side_by_side=said.side_by_side
        or [f for f in earlier.side_by_side if all(c.field != f for c in said.conditions)],
        named=_both(earlier.named, said.named),
        expected_rows=None,
        words=said.words | (earlier.words & _KEPT_WORDS if said.asks_for_something else earlier.words - {"total"}),
    )


def _refuse_unless_counted(merged: Clauses, schema: Schema) -> None:
    """ "How many" does not ask again for an average or for money."""
    for aggregate in (a for measure in _measures_of(merged) for a in aggregates_in(measure)):
        if aggregate.function in _NOT_SUMS or is_money(aggregate.field.column, schema.entry(aggregate.field)):
            raise Unplannable("a count of what?")


def _which_ones(earlier: Clauses, said: Clauses, refers: bool, schema: Schema) -> Clauses | None:
    """After a count, 是哪些 and "list them" ask for what was counted."""
    counted = [m.field for m in earlier.measures if isinstance(m, Aggregate) and m.function in ("count", "distinct")]
    edits = (
        said.conditions,
        said.whens or said.hours,
        said.groups,
        said.ranking,
        said.comparison,
        said.orderings,
        said.loose,
    )
    asks_for_names = said.outputs == [schema.label(field.table) for field in counted if field.is_rows and field.table]
    is_bare = not said.asks_for_something or (asks_for_names and not said.measures)
    is_asked = (refers or "which" in said.words) and is_bare and not (any(edits) or said.wants_share or said.per)
    if not is_asked or not counted or earlier.groups or earlier.measures[1:]:
        return None
    words = earlier.words - {"how many", "total"} | ({"distinct"} if counted[0].column else {"rows"})
    return replace(earlier, measures=[], outputs=counted, words=words)


def _both(first: list[str], second: list[str]) -> list[str]:
    return list(dict.fromkeys([*first, *second]))


def _measures_of(clauses: Clauses) -> list[Measure]:
    key = clauses.ranking.key if clauses.ranking else None
    keys = [key, *(ordering.key for ordering in clauses.orderings)]
    ranked: list[Measure] = [key for key in keys if isinstance(key, Aggregate)]
    return clauses.measures or ranked[:1]


def _fields_of(clauses: Clauses) -> set[Field]:
    return {aggregate.field for measure in _measures_of(clauses) for aggregate in aggregates_in(measure)}


def _conditions(earlier: Clauses, said: Clauses, schema: Schema) -> list[Condition]:
    if "all" in said.words and not (said.conditions or said.whens or said.asks_for_something or said.groups):
        return []
    only = "only" in said.words
    excluded = {condition.field for condition in earlier.conditions if condition.negated}
    if said.words & {"and", "follow"} == {"and"} and all(new.field in excluded for new in said.conditions):
        # "Excluding refunds", "and cancellations"
        return [*earlier.conditions, *(replace(new, negated=True) for new in said.conditions)]
    kept = [old for old in earlier.conditions if not any(_replaces(new, old, only, schema) for new in said.conditions)]
    return [*kept, *said.conditions]


def _replaces(new: Condition, old: Condition, is_narrowing: bool, schema: Schema) -> bool:
    """那北京呢 after one shop, or after a region, takes its place; 只看 narrows."""
    if new.negated or old.field == new.field:
        return not new.negated
    first, second = old.field.table, new.field.table
    if is_narrowing or {old.test, new.test} != {"in"} or not (schema.is_entity(first) and schema.is_entity(second)):
        return False
    if schema.identifies(old.field) or schema.identifies(new.field):
        return schema.determines(first, second) or schema.determines(second, first)
    return first == second and schema.is_nested(old.field, new.field)


def _part(earlier: Clauses, said: Clauses, conditions: list[Condition]) -> Condition | None:
    if earlier.part:
        return next((condition for condition in conditions if condition.field == earlier.part.field), None)
    is_of_all = said.wants_share and not (said.groups or earlier.groups)
    return said.part or (conditions[-1] if is_of_all and conditions else None)


def _change_periods(merged: Clauses, earlier: Clauses, said: Clauses) -> None:
    field = next((when.field for when in earlier.whens), None)
    whens = [replace(when, field=when.field or field) for when in said.whens]
    if said.comparison and not whens and "earlier period" in said.words and not said.words & _COMPARING:
        # 去年同期呢
        if not earlier.whens:
            raise Unplannable("the same period as which?")
        merged.whens = [_moved_back(when, said.comparison.against) for when in earlier.whens]
        return
    is_against_earlier = said.comparison is not None and said.comparison.against == "periods" and len(whens) == 1
    if is_against_earlier and earlier.whens:
        whens = [relative_to(earlier.whens[0], whens[0])]
    merged.whens = [*earlier.whens[:1], *whens] if is_against_earlier else whens or earlier.whens
    merged.comparison = said.comparison or earlier.comparison
    compares_amounts = len(said.measures) > 1 and "which" in said.words
    if (said.wants_share or compares_amounts) and earlier.comparison and not said.comparison:
        if earlier.comparison.names_only_the_base and len(earlier.whens) == 1 and not whens:
            raise Unplannable("in which of the two periods?")
        merged.whens, merged.comparison = whens or earlier.whens[:1], None


def _moved_back(when: When, against: str) -> When:
    start, end = base_of(when.period, against)[1]
    return replace(when, period=replace(when.period, start=start, end=end))


def _change_ranking(merged: Clauses, earlier: Clauses, said: Clauses, new: Ranking) -> None:
    old = earlier.ranking or Ranking(None, True, next(iter(earlier.groups), None))
    key = new.key or old.key or next((m for m in _measures_of(earlier) if isinstance(m, Aggregate)), None)
    subject = new.subject or old.subject
    count = new.count or (None if old.is_nth else old.count)
    merged.ranking = replace(new, subject=subject, key=key, count=count, is_most=new.is_most or old.is_most)
    merged.groups = [group for group in earlier.groups if group != subject and (earlier.ranking or not new.subject)]
    merged.outputs = said.outputs or earlier.outputs or ([subject] if subject else [])
    merged.orderings = []


def _change_nouns(merged: Clauses, earlier: Clauses, said: Clauses) -> None:
    ranking = earlier.ranking
    nouns = said.groups or (said.outputs if earlier.measures or ranking else [])
    names_one = ranking is not None and any(c.field == ranking.subject and not c.negated for c in said.conditions)
    if ranking and (said.groups or names_one):
        merged.ranking, merged.measures, merged.groups, merged.outputs = None, _measures_of(earlier), said.groups, []
    elif ranking and nouns:
        merged.ranking, merged.outputs = replace(ranking, subject=nouns[0]), nouns
    elif nouns:
        is_added = "further" in said.words and "instead" not in said.words
        merged.groups = list(dict.fromkeys([*(earlier.groups if is_added else []), *nouns]))
        merged.outputs = [] if earlier.measures else earlier.outputs
        merged.words -= {"trend"}
    elif said.outputs:
        merged.outputs = said.outputs
        merged.loose = _both(earlier.loose, [noun.table for noun in earlier.outputs if noun.is_rows and noun.table])
    elif said.loose and not (said.measures or said.conditions):
        raise Unplannable("what about that table?")


def _change_measures(merged: Clauses, earlier: Clauses, said: Clauses) -> None:
    if merged.ranking and not said.ranking:
        if len(said.measures) != 1 or not isinstance(said.measures[0], Aggregate):
            raise Unplannable("ranked by which measure?")
        merged.ranking, merged.measures = replace(merged.ranking, key=said.measures[0]), []
        return
    # After an average, 订单数呢 is an average too.
    functions = [aggregate.function for measure in earlier.measures for aggregate in aggregates_in(measure)]
    carried = functions[0] if len(functions) == 1 and functions[0] in _NOT_SUMS else ""
    new = [replace(m, function=m.function or carried) if isinstance(m, Aggregate) else m for m in said.measures]
    is_added = said.words >= {"and", "further"} or _is_the_whole(earlier, said)
    merged.measures = [*earlier.measures, *new] if is_added else new
    if any(a.function in (*_NOT_SUMS, "distinct") for measure in said.measures for a in aggregates_in(measure)):
        merged.per = said.per
    merged.loose = said.loose
    merged.orderings = said.orderings or [replace(ordering, key=None) for ordering in earlier.orderings]


def _is_the_whole(earlier: Clauses, said: Clauses) -> bool:
    """After the cash, 占总收入多少 is the cash's share."""
    is_bare = said.wants_share and not (said.is_share_of_amount or said.conditions or said.groups)
    return is_bare and len(said.measures) == len(earlier.measures) == 1 and _fields_of(said) != _fields_of(earlier)


def _about_them(earlier: Clauses, said: Clauses, picked: Condition | None, schema: Schema) -> Clauses:
    """它是什么时候开业的, "their revenue last week": a new question about the earlier answer's subject."""
    subjects = [noun.table for noun in (*earlier.outputs, *earlier.groups) if noun.table]
    is_each = "apart" in said.words and subjects and not said.outputs
    asked = replace(
        said,
        outputs=[n for n in said.outputs if not (n.is_rows and n.table in subjects and len(said.outputs) > 1)],
        groups=said.groups or ([Field(subjects[0])] if is_each else []),
        measures=said.measures if said.asks_for_something else _measures_of(earlier),
        words=said.words | {"distinct"} if asks_their_own(said) else said.words,
    )
    if said.ranking and said.ranking.subject is None and earlier.outputs:
        asked.ranking = replace(said.ranking, subject=earlier.outputs[0])
        asked.outputs = asked.outputs or earlier.outputs[:1]
    # The period of one figure holds for another from the logs, but not for an opening date.
    is_of_a_log = any(not field.table or schema.is_log(field.table) for field in _fields_of(asked))
    if earlier.ranking or earlier.thresholds:
        if picked is None:
            raise Unplannable("which ones?")
        is_same_figure = not said.whens and _fields_of(asked) == _fields_of(earlier)
        conditions = [*(_conditions(earlier, said, schema) if is_same_figure else said.conditions), picked]
        if len(picked.values) > 1 and asked.measures and not (asked.groups or asked.ranking or "total" in said.words):
            asked.groups = [picked.field]
        return replace(asked, conditions=conditions, whens=said.whens or earlier.whens * is_of_a_log)
    # "The shops opened in 2023" stay those shops, whatever the new period.
    describing = [w for w in earlier.whens if (t := w.field or earlier.time) and not schema.is_log(t.table)]
    kept = [replace(when, field=when.field or earlier.time) for when in describing]
    return replace(
        asked,
        conditions=_conditions(earlier, said, schema),
        hours=said.hours or earlier.hours,
        whens=[*(said.whens or [when for when in earlier.whens if when not in describing]), *kept],
        related=[*said.related, *earlier.related],
        named=_both(said.named, earlier.named),
        loose=_both(said.loose, earlier.loose),
    )
