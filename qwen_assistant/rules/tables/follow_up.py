"""A follow-up changes one thing in what the question before it said, or asks about what that one found."""

from dataclasses import replace

from qwen_assistant.rules.tables.continuation import is_of_a_log
from qwen_assistant.rules.tables.grammar.clauses import QuestionClauses, SortClause
from qwen_assistant.rules.tables.plan import PlanField, RowCondition, Unplannable
from qwen_assistant.rules.tables.schema import PlannerSchema

# What these said of the earlier question does not hold for the next.
_SPENT_WORDS = frozenset(["how many", "how much", "counts", "what is", "sell"])
_NOT_TOTALS = frozenset(["avg", "median", "min", "max"])


def edited(
    earlier: QuestionClauses, said: QuestionClauses, picked: RowCondition | None, refers: bool, schema: PlannerSchema
) -> QuestionClauses:
    """`picked` holds the names that the earlier ranking or threshold came to. Raises Unplannable."""
    parts, is_cut, counted = said.parts, bool(earlier.ranking or earlier.thresholds), _counted(earlier)
    merged = replace(earlier, words=(earlier.words - _SPENT_WORDS) | said.words)
    if "how much" in said.words and not said.measures:
        raise Unplannable("how much of what?")
    asks_which = not parts and (refers or "which" in said.words) and not said.words & {"how many", "link", "sell"}
    if counted and (asks_which or parts == {"cut"}):
        # "Which ones?", "which is the longest?"
        words = merged.words - {"total", "which of them"} | {"choice"}
        return replace(merged, measures=[], outputs=[counted], ranking=said.ranking, words=words)
    if refers and parts & {"measure", "thing"} and not said.sort:
        return _about_them(earlier, said, picked, schema)
    if is_cut and (said.comparison or (refers and parts == {"period"})):
        merged, is_cut = _of_those(merged, picked), False
    if parts and parts <= {"period", "comparison"}:
        return _with_period(merged, said)
    if said.ranking and parts <= {"cut", "thing"} and not (refers and is_cut):
        return _with_cut(merged, said, said.ranking)
    if parts - {"share", "comparison"} == {"name"} and earlier.parts - {"period"} == {"measure"} and not earlier.per:
        # 现金占多少 and 杭州比南京多多少, after a plain figure
        named = replace(merged, conditions=said.conditions, side_by_side=said.side_by_side, comparison=said.comparison)
        return replace(named, wants_share=said.wants_share, part=said.part)
    if parts == {"name"} and len(said.conditions) == 1 and not (refers and is_cut):
        return _with_name(merged, said, said.conditions[0], schema)
    if parts == {"measure"}:
        return _with_measure(merged, said)
    if parts == {"group"} and earlier.measures and not (is_cut or (earlier.groups and "further" in said.words)):
        return replace(merged, groups=said.groups, outputs=[], sort=None, words=merged.words - {"apart"})
    if parts == {"sort"} and not earlier.ranking:
        return replace(merged, sort=said.sort)
    raise Unplannable("it is neither a whole question nor one change to the last")


def _counted(earlier: QuestionClauses) -> PlanField | None:
    """What it counted, where that was all that it asked."""
    counts = [aggregate.field for aggregate in earlier.aggregates if aggregate.function in ("count", "distinct")]
    is_plain = earlier.parts <= {"measure", "name", "period"} and not earlier.per
    return counts[0] if is_plain and len(counts) == len(earlier.aggregates) == 1 else None


def _of_those(earlier: QuestionClauses, picked: RowCondition | None) -> QuestionClauses:
    """The same figure with no ranking or threshold, for each of those that are named."""
    if picked is None or len(earlier.aggregates) != 1 or (earlier.groups and earlier.outputs):
        raise Unplannable("which ones?")
    conditions = [*(condition for condition in earlier.conditions if condition.field != picked.field), picked]
    uncut = replace(earlier, ranking=None, thresholds=[], outputs=[], words=earlier.words - {"choice", "total"})
    return replace(uncut, measures=[*earlier.aggregates], conditions=conditions, groups=[picked.field])


def _about_them(
    earlier: QuestionClauses, said: QuestionClauses, picked: RowCondition | None, schema: PlannerSchema
) -> QuestionClauses:
    """ "They" are what a ranking or a threshold came to, or else the things that were listed, counted or named."""
    listed = [field for field in (*earlier.outputs[:1], *earlier.groups[:1], _counted(earlier)) if field]
    named = [condition.field for condition in earlier.conditions if schema.names_a_row(condition)]
    things = [field for field in listed if field.is_rows or schema.identifies(field)]
    # After "which company makes X?", "it" may be either.
    things = [picked.field] if picked else things + named if "singular" in said.words else things or named
    things = [thing for thing in things if said.referent in (None, thing, PlanField(thing.table))]
    was_of_a_period = said.periods and earlier.periods and listed
    is_unclear = not picked and (earlier.parts & {"cut", "threshold"} or earlier.lacking or was_of_a_period)
    if len(things) != 1 or is_unclear or earlier.weekdays or earlier.hour:
        raise Unplannable("what it refers to")
    them, is_dated = things[0], is_of_a_log(said, schema)
    if picked and is_dated and not all(schema.determines(them.table, c.field.table) for c in earlier.conditions):
        raise Unplannable("whether the earlier conditions still hold")
    conditions = [*([picked] if picked else earlier.conditions), *said.conditions]
    asked = replace(said, conditions=conditions, periods=said.periods or earlier.periods * (is_dated or not picked))
    subject = PlanField(them.table) if schema.identifies(them) else them
    is_several = len(picked.values) > 1 if picked else them.is_rows and not schema.is_log(them.table)
    # "Which cities are they in?" names each city once; 它们在哪个城市 asks it of each.
    is_of_each = said.is_chinese and any(output.column for output in said.outputs) and "belong" not in said.words
    is_together = said.groups or "total" in said.words or ("choice" in said.words and not is_of_each)
    is_together = is_together or any(a.function in _NOT_TOTALS or a.field == subject for a in said.aggregates)
    if (is_several and not is_together) or (said.ranking and not said.outputs):
        return replace(asked, outputs=list(dict.fromkeys([subject, *said.outputs])), words=said.words | {"apart"})
    return asked


def _with_period(merged: QuestionClauses, said: QuestionClauses) -> QuestionClauses:
    """那上周呢, 同比呢, "vs August"."""
    # After a month's figure, 周末呢 may mean its weekends or the last one.
    is_weekly = any(period.repeats == "week" for period in said.periods)
    is_long = any((period.end - period.start).days > 2 for period in merged.periods)
    is_within = is_weekly and (merged.weekdays or is_long)
    if merged.periods[1:] or merged.comparison in ("base", "values", "weekdays") or is_within:
        raise Unplannable("which period is changed, and how")
    if said.comparison == "base" and merged.periods:
        both = [*merged.periods, *said.periods]
        return replace(merged, periods=both, comparison="periods", words=merged.words | {"than"})
    dated = replace(merged, periods=said.periods or merged.periods, comparison=said.comparison or merged.comparison)
    return replace(dated, weekdays=said.weekdays or merged.weekdays, hour=said.hour or merged.hour)


def _with_name(
    merged: QuestionClauses, said: QuestionClauses, new: RowCondition, schema: PlannerSchema
) -> QuestionClauses:
    """北京呢 takes the place of another city, or of one shop; 只看 and 除了 narrow."""
    subject = next(iter(merged.outputs or merged.groups), None)
    is_ranked = subject == new.field or (subject == PlanField(new.field.table) and schema.identifies(new.field))
    if merged.parts & {"cut", "threshold"} and is_ranked and not new.negated:
        return _of_those(merged, new)
    rivals = [old for old in merged.conditions if old.field == new.field and not new.negated]
    if not (rivals or said.words & {"only", "of them", "except", "left out"}):
        rivals = merged.conditions
        is_a_place = all(old.field.table == new.field.table for old in rivals) and len(rivals) == 1
        if rivals and not (is_a_place and any(map(schema.names_a_row, (*rivals, new)))):
            raise Unplannable("instead of the earlier name, or as well?")
    is_a_part = merged.wants_share and not (rivals and merged.part in (None, new.field))
    if any(old.negated for old in rivals) or merged.side_by_side or is_a_part:
        raise Unplannable("what the name takes the place of")
    conditions = [*(old for old in merged.conditions if old not in rivals), new]
    return replace(merged, conditions=conditions, side_by_side=said.side_by_side)


def _with_measure(merged: QuestionClauses, said: QuestionClauses) -> QuestionClauses:
    """After a ranking, 订单数呢 may ask for those ones' orders, or for a new ranking; 按订单数 is a new one."""
    if merged.ranking and (merged.ranking.key is None or said.words & {"by", "instead"}) and not said.per:
        return replace(merged, ranking=replace(merged.ranking, key=said.aggregates[0]), measures=said.measures[1:])
    if not merged.aggregates and merged.parts & {"share", "comparison", "sort"}:
        return replace(merged, measures=said.measures, per=said.per)
    is_a_total = not (merged.per or {aggregate.function for aggregate in merged.aggregates} & _NOT_TOTALS)
    # 一共多少 after a figure for some may ask for the whole.
    is_of_all = "total" in said.words and not said.words & {"follow", "and"} and (merged.groups or merged.conditions)
    if merged.parts & {"cut", "threshold", "thing", "share"} or not is_a_total or is_of_all or "further" in said.words:
        raise Unplannable("which figure, and of what?")
    return replace(merged, measures=said.measures, per=said.per, asked_unit=said.asked_unit, sort=None)


def _with_cut(merged: QuestionClauses, said: QuestionClauses, new: SortClause) -> QuestionClauses:
    """ "Top 5", 最低的呢, and "which shop is highest?" after a figure for each."""
    old = merged.ranking
    subjects = merged.outputs if old else merged.groups or said.outputs
    # After a bottom 3, the third may be counted from either end.
    is_reversed = new.is_nth and old is not None and new.descending and not old.descending
    is_another_key = said.words & {"by crowd", "by length", "latest", "earliest"} or merged.aggregates[1:]
    is_another_subject = said.outputs not in ([], subjects[:1]) or not subjects or (subjects[1:] and not old)
    if is_another_subject or is_another_key or is_reversed or merged.thresholds:
        raise Unplannable("a ranking of what, by what?")
    ranking = replace(new, key=old.key if old else next(iter(merged.aggregates), None))
    ranked = replace(merged, ranking=ranking, outputs=subjects, groups=merged.groups * bool(old), sort=None)
    return replace(ranked, measures=[], words=merged.words - {"which of them"})
