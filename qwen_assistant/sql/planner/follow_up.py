"""A follow-up is an edit of what the question before it said."""

from dataclasses import replace

from qwen_assistant.language.periods import earlier_period
from qwen_assistant.sql.planner.grammar.clauses import Clauses, When
from qwen_assistant.sql.planner.plan import Aggregate, Condition, Field, Unplannable, aggregates_in
from qwen_assistant.sql.planner.schema import Schema
from qwen_assistant.sql.reading import Reading

# What the earlier question's words said about its own measure or grouping.
_KEPT_WORDS = frozenset(["trend", "or", "both", "single", "than", "rate", "distinct", "for each", "details"])
_COMPARING = frozenset(["than", "against", "rise", "fall", "change", "difference", "more", "less"])


def leans_on_earlier(reading: Reading) -> bool:
    """Whether its words say that it continues the question before."""
    tokens = reading.all_tokens
    if "new topic" in reading.classes or not tokens:
        return False
    return bool(reading.classes & {"follow", "instead", "only"}) or "and" in tokens[0].classes or refers_back(reading)


def refers_back(reading: Reading) -> bool:
    """In "shops and their areas" the pronoun has its noun; in "their areas" and 这个店 it has not."""
    for token in reading.all_tokens:
        if "pronoun" in token.classes:
            return True
        if token.kind in ("table", "value") or token.text == "的" or (token.kind == "column" and token.text.isascii()):
            return False
    return False


def is_fragment(said: Clauses) -> bool:
    """Whether it is too little to stand alone, as 退款额, "by month" or "top 5" are."""
    if said.words & {"new topic", "all", "total"}:
        return False
    parts = (said.measures, said.outputs, said.groups, said.conditions, said.whens, said.ranking, said.loose)
    return not said.asks_for_something or (sum(map(bool, parts)) == 1 and not said.named) or _asks_their_own(said)


def _asks_their_own(said: Clauses) -> bool:
    """分属哪些公司"""
    return "belong" in said.words and not (said.conditions or said.loose or said.whens or said.groups)


def edited(earlier: Clauses, said: Clauses, picked: Condition | None, refers: bool, schema: Schema) -> Clauses:
    """`picked` holds the names that the earlier ranking or threshold came to."""
    is_about_them = refers and not (said.words & {"of them"} and not said.asks_for_something)
    was_list = bool(earlier.outputs) and not (earlier.measures or earlier.ranking)
    if (
        (is_about_them or _asks_their_own(said))
        and (said.asks_for_something or said.groups)
        or (was_list and said.measures and earlier.outputs[0].is_rows)
    ):
        if earlier.ranking or earlier.thresholds or was_list or not earlier.groups or said.ranking is None:
            return _about_them(earlier, said, picked, schema)
    merged = replace(
        earlier,
        conditions=_conditions(earlier, said, schema),
        whens=[replace(w, field=w.field or next((e.field for e in earlier.whens), None)) for w in said.whens]
        or earlier.whens,
        time=said.time or earlier.time,
        weekdays=said.weekdays or earlier.weekdays,
        related=[*earlier.related, *said.related],
        thresholds=said.thresholds or earlier.thresholds,
        orderings=said.orderings or earlier.orderings,
        comparison=said.comparison or earlier.comparison,
        per=said.per or earlier.per,
        wants_share=said.wants_share or earlier.wants_share,
        side_by_side=said.side_by_side
        or [f for f in earlier.side_by_side if all(c.field != f for c in said.conditions)],
        named=list(dict.fromkeys([*earlier.named, *said.named])),
        expected_rows=None,
        words=said.words
        | (earlier.words & _KEPT_WORDS)
        | (earlier.words - {"total"} if not said.asks_for_something else frozenset()),
    )
    if (
        said.comparison
        and earlier.whens
        and not said.whens
        and "earlier period" in said.words
        and not said.words & _COMPARING
    ):
        # 去年同期呢
        merged.comparison = earlier.comparison
        merged.whens = [_moved_back(when, said.comparison.against) for when in earlier.whens]
    if said.comparison and len(said.whens) == 1 and said.comparison.against == "periods":
        merged.whens = [*earlier.whens[:1], *said.whens]
    if earlier.part:
        merged.part = next((c for c in merged.conditions if c.field == earlier.part.field), None)
    elif said.wants_share and not (said.groups or earlier.groups):
        merged.part = said.part or (merged.conditions[-1] if merged.conditions else None)
    _change_groups(merged, earlier, said)
    _change_measures(merged, earlier, said)
    return merged


def _moved_back(when: When, against: str) -> When:
    start, end = earlier_period(when.period, "year" if against == "year" else "previous")[1]
    return replace(when, period=replace(when.period, start=start, end=end))


def _conditions(earlier: Clauses, said: Clauses, schema: Schema) -> list[Condition]:
    """那北京呢 after one shop takes the shop's place; 只看 narrows."""

    def is_replaced(old: Condition, new: Condition) -> bool:
        if new.negated or old.test != "in" or new.test != "in":
            return old.field == new.field and not new.negated
        tables = (old.field.table, new.field.table)
        is_same_thing = all(map(schema.is_entity, tables)) and (
            schema.determines(*tables) or schema.determines(*tables[::-1])
        )
        names_one = schema.identifies(old.field) or schema.identifies(new.field)
        return old.field == new.field or (
            is_same_thing and "only" not in said.words and (names_one or _exclude_each_other(old, new, schema))
        )

    kept = [old for old in earlier.conditions if not any(is_replaced(old, new) for new in said.conditions)]
    if "all" in said.words and not (said.conditions or said.whens or said.asks_for_something or said.groups):
        return []
    return [*kept, *said.conditions]


def _exclude_each_other(old: Condition, new: Condition, schema: Schema) -> bool:
    """A city and a region are two ways to say where."""
    return old.field.table == new.field.table and schema.is_nested(old.field, new.field)


def _change_groups(merged: Clauses, earlier: Clauses, said: Clauses) -> None:
    asked = [noun for noun in said.outputs if not (said.ranking and noun == said.ranking.subject)]
    nouns = said.groups or (asked if earlier.measures or earlier.ranking else [])
    if said.ranking:
        old = earlier.ranking
        subject = said.ranking.subject or (old.subject if old else next(iter(earlier.groups), None))
        key = said.ranking.key or (
            old.key if old else next((m for m in earlier.measures if isinstance(m, Aggregate)), None)
        )
        is_most = said.ranking.is_most or bool(old and old.is_most)
        key = key or next((o.key for o in earlier.orderings if o.key), None)
        count = said.ranking.count or (old.count if old and not old.is_nth else None)
        merged.ranking = replace(said.ranking, subject=subject, key=key, count=count, is_most=is_most)
        merged.groups = [group for group in earlier.groups if group != subject and (old or not said.ranking.subject)]
        merged.outputs = said.outputs or earlier.outputs or ([subject] if subject else [])
        merged.orderings = []
    elif nouns and earlier.ranking:
        if said.groups:
            merged.ranking, merged.outputs, merged.groups = None, [], nouns
            merged.measures = earlier.measures or [k for k in [earlier.ranking.key] if isinstance(k, Aggregate)]
        else:
            merged.ranking, merged.outputs = replace(earlier.ranking, subject=nouns[0]), nouns
    elif nouns:
        adds = said.words & {"further"} and not said.words & {"instead"}
        merged.groups = list(dict.fromkeys([*(earlier.groups if adds else []), *nouns]))
        merged.outputs = [] if earlier.measures else earlier.outputs
        merged.words -= {"trend"}
    elif said.outputs:
        merged.outputs = said.outputs
        merged.loose = list(dict.fromkeys([*earlier.loose, *(noun.table for noun in earlier.outputs if noun.is_rows)]))
    elif said.loose and not said.measures and not said.conditions:
        raise Unplannable("what about that table?")
    narrowed = {
        condition.field.table for condition in said.conditions if condition.test == "in" and not condition.negated
    }
    if (
        merged.ranking
        and merged.ranking.subject
        and not said.ranking
        and any(c.field == merged.ranking.subject for c in said.conditions if not c.negated)
        and narrowed
    ):
        merged.measures = merged.measures or [k for k in [merged.ranking.key] if isinstance(k, Aggregate)]
        merged.ranking = None


def _change_measures(merged: Clauses, earlier: Clauses, said: Clauses) -> None:
    if not said.measures:
        return
    if earlier.ranking and not said.ranking and merged.ranking:
        if len(said.measures) != 1 or not isinstance(said.measures[0], Aggregate):
            raise Unplannable("ranked by which measure?")
        merged.ranking, merged.measures = replace(merged.ranking, key=said.measures[0]), []
        return
    # After an average, 订单数呢 is an average too.
    old = [aggregate.function for measure in earlier.measures for aggregate in aggregates_in(measure)]
    carried = old[0] if len(old) == 1 and old[0] in ("avg", "median", "min", "max") else ""
    merged.measures = [
        replace(m, function=m.function or carried) if isinstance(m, Aggregate) else m for m in said.measures
    ]
    if "and" in said.words and "further" in said.words:
        merged.measures = [*earlier.measures, *merged.measures]
    if any(
        aggregate.function not in ("", "sum", "count", "metric")
        for m in said.measures
        for aggregate in aggregates_in(m)
    ):
        merged.per = said.per
    merged.loose = said.loose
    merged.thresholds = said.thresholds
    merged.orderings = said.orderings or [replace(ordering, key=None) for ordering in earlier.orderings]


def _about_them(earlier: Clauses, said: Clauses, picked: Condition | None, schema: Schema) -> Clauses:
    """它是什么时候开业的, "their revenue last week": the earlier answer's subject, and a new question about it."""
    is_picked = bool(earlier.ranking or earlier.thresholds)
    if is_picked and picked is None:
        raise Unplannable("which ones?")
    subjects = [noun.table for noun in (*earlier.outputs, *earlier.groups) if noun.table]
    tables = [
        a.field.table
        for measure in (*said.measures, said.ranking.key if said.ranking else None)
        for a in aggregates_in(measure)
    ]
    is_same_log = any(not table or schema.is_log(table) for table in tables)
    conditions = [c for c in _conditions(earlier, said, schema) if c in said.conditions or not is_picked]
    # The period of a ranking still holds for another figure from the logs, but not for an opening date.
    whens = said.whens or (earlier.whens if is_same_log or not is_picked else [])
    whens = [
        *whens,
        *(
            when
            for when in earlier.whens
            if when.field and when not in whens and not is_picked and not schema.is_log(when.field.table)
        ),
    ]
    outputs = [noun for noun in said.outputs if not (noun.is_rows and noun.table in subjects and len(said.outputs) > 1)]
    groups = said.groups or ([Field(subjects[0])] if "apart" in said.words and subjects and not said.outputs else [])
    ranking = said.ranking
    if ranking and ranking.subject is None and earlier.outputs:
        ranking, outputs = replace(ranking, subject=earlier.outputs[0]), outputs or earlier.outputs[:1]
    if not is_picked and not earlier.outputs and not said.measures and not said.outputs:
        return replace(earlier, groups=groups, conditions=conditions, whens=whens)
    return replace(
        said,
        outputs=outputs,
        groups=groups,
        ranking=ranking,
        measures=said.measures
        or (
            earlier.measures
            or [k for k in [earlier.ranking.key if earlier.ranking else None] if isinstance(k, Aggregate)]
            if not said.asks_for_something
            else []
        ),
        conditions=[*conditions, *filter(None, [picked if is_picked else None])],
        whens=whens,
        related=[*said.related, *([] if is_picked else earlier.related)],
        named=list(dict.fromkeys([*said.named, *([] if is_picked else earlier.named)])),
        loose=list(dict.fromkeys([*said.loose, *([] if is_picked else earlier.loose)])),
        words=said.words | ({"distinct"} if _asks_their_own(said) else set()),
    )
