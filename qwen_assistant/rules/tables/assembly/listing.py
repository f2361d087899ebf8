"""Questions that are answered with rows as they are stored."""

from qwen_assistant.rules.tables.assembly import timing
from qwen_assistant.rules.tables.assembly.doubts import doubts_of_listing, refuse
from qwen_assistant.rules.tables.assembly.scope import Scope, field_of, on_each_row
from qwen_assistant.rules.tables.grammar.clauses import Ranking
from qwen_assistant.rules.tables.plan import Aggregate, Condition, Field, NeedsMeasure, Plan, Sort, Unplannable

MAX_DETAIL_COLUMNS = 30


def lists_rows(scope: Scope) -> bool:
    """Whether the amounts are meant row by row, rather than added up."""
    said, schema = scope.said, scope.schema
    if said.wants_share or said.comparison or said.per or scope.words & {"trend", "spread"}:
        return False
    if any(aggregate.function for aggregate in scope.aggregates):
        return False
    if said.ranking and said.ranking.key is None:
        return _ranks_records(scope)
    if not scope.aggregates:
        if said.side_by_side and "against" in scope.words and not scope.nouns:
            return False
        # "Orders by month" lists no orders.
        is_of_log = any(map(schema.is_log, said.loose)) or any(n == Field() for n in scope.nouns) or said.time
        return not (said.groups and (is_of_log or any(group.grain for group in said.groups)))
    return all(_is_by_row(scope, aggregate) for aggregate in scope.aggregates)


def _ranks_records(scope: Scope) -> bool:
    """最大的一笔"""
    subject = scope.subject
    is_records = subject is not None and subject.is_rows and (not subject.table or scope.schema.is_log(subject.table))
    return is_records and scope.said.ranking is not None and not scope.said.ranking.is_most


def _is_by_row(scope: Scope, amount: Aggregate) -> bool:
    schema, said, table = scope.schema, scope.said, amount.field.table
    is_log, adds_up = schema.is_log(table), schema.entry(amount.field).measure == "sum"
    singles = [noun for noun in scope.nouns if noun.table and schema.identifies(noun)]
    if "single" in scope.words or Field() in scope.nouns or any(schema.determines(n.table, table) for n in singles):
        return True
    if any(schema.identifies(c.field) and c.field.table == table and c.test == "in" for c in said.conditions):
        return "total" not in scope.words
    if is_log:
        is_picked = not adds_up and said.ranking is not None and scope.subject is None
        is_of_records = table in said.loose and bool(said.outputs) and not said.groups and "total" not in scope.words
        is_of_groups = scope.subject is not None and said.is_chinese and not scope.subject.is_rows
        is_of_groups |= said.ranking is not None and said.ranking.is_most and scope.subject not in (None, Field(table))
        is_of_records &= not (adds_up and is_of_groups)
        return is_picked or "details" in scope.words or is_of_records
    is_most = said.ranking is not None and said.ranking.is_most and scope.subject is not None
    if not adds_up or said.groups or "total" in scope.words or (is_most and table not in said.loose):
        return not adds_up and ("total" not in scope.words or bool(scope.nouns or said.ranking))
    has_plain_number = any(schema.entry(a.field).measure != "sum" for a in scope.aggregates)
    if has_plain_number or (table in said.loose and "how many" not in scope.words):
        return True
    # "Which author has the biggest advance" may mean one advance or their sum.
    is_owners = any(noun.table != table for noun in scope.nouns)
    scope.is_debatable |= is_owners
    return is_owners and not schema.is_entity(table) and not said.side_by_side


def listing(scope: Scope) -> Plan:
    said, schema, ranking = scope.said, scope.schema, scope.said.ranking
    amounts = [aggregate.field for aggregate in scope.aggregates]
    asked = _asked(scope, amounts)
    order = _order(scope, asked, amounts)
    subject = [scope.placed(scope.subject, scope.tables)] if scope.subject else []
    table = _table_for(scope, [field.table for field in (*asked, *amounts, *subject)])
    extreme = _extreme_of_another(scope, table, order)
    if extreme:
        ranking, order = None, order[1:]
    kept = scope.restrictions([table], [*map(on_each_row, said.thresholds), *extreme])
    shown = [column for field in asked for column in _columns_of(scope, field, table)]
    refuse(doubts_of_listing(scope, table, asked, shown if not (amounts or ranking) else []))
    is_distinct = _is_distinct(scope, asked, table)
    if not is_distinct:
        shown = [*_with_whole_names(scope, table, asked, shown), *amounts, *_compared_columns(scope)]
        shown += [sort.key for sort in order if isinstance(sort.key, Field)]
    partition = _partition(scope, ranking, order)
    if not order and (is_distinct or schema.is_entity(table)):
        order = tuple(Sort(field, False) for field in (shown if is_distinct else schema.key(table)))
    return Plan(
        table=table,
        fields=tuple(dict.fromkeys(shown)),
        conditions=kept.conditions,
        related=kept.related,
        order=order,
        limit=(ranking.count or 1) if ranking else None,
        is_nth=bool(ranking and ranking.is_nth),
        partition=partition,
        is_distinct=is_distinct,
        periods=kept.periods,
    )


def _partition(scope: Scope, ranking: Ranking | None, order: tuple[Sort, ...]) -> tuple[Field, ...]:
    said = scope.said
    is_partitioned = ranking is not None and bool(said.groups) and scope.subject not in (None, *said.groups)
    if ranking and not is_partitioned and "for each" in scope.words and not ranking.count:
        raise Unplannable("the highest for each what?")
    groups = (
        [scope.placed(group, scope.tables) for group in said.groups if group != order[0].key] if is_partitioned else []
    )
    return tuple(key for group in groups for key in scope.names_of(group))


def _with_whole_names(scope: Scope, table: str, asked: list[Field], shown: list[Field]) -> list[Field]:
    schema = scope.schema
    label = schema.label(table) if not asked and schema.is_entity(table) else None
    return [part for field in filter(None, [label, *shown]) for part in (field, schema.surname(field)) if part]


def _compared_columns(scope: Scope) -> list[Field]:
    pairs = ((c.field, value) for c in scope.said.conditions for value in c.values if isinstance(value, Field))
    return [field for pair in pairs for field in pair]


def _extreme_of_another(scope: Scope, table: str, order: tuple[Sort, ...]) -> list[Condition]:
    """In "the staff of the largest shop" every row of that shop is wanted."""
    said, ranking, subject = scope.said, scope.said.ranking, scope.subject
    key = order[0].key if ranking else None
    if ranking is None or subject is None or not isinstance(key, Field) or not subject.table:
        return []
    if scope.schema.determines(subject.table, table) or key.table != subject.table:
        return []
    if ranking.count or said.groups or said.conditions or said.thresholds or said.whens:
        raise Unplannable("a ranking of one table beside rows of another")
    return [Condition(key, "highest" if ranking.descending else "lowest")]


def _asked(scope: Scope, amounts: list[Field]) -> list[Field]:
    said, schema = scope.said, scope.schema
    nouns = [*said.groups, *said.outputs]
    asked = [scope.placed(noun, []) if noun == Field() else noun for noun in nouns if not noun.grain]
    grains = [noun.grain for noun in nouns if noun.grain]
    if (grains or "when" in scope.words) and not any(schema.entry(f).is_date or schema.is_year(f) for f in asked):
        owners = [field.table for field in (*amounts, *asked)] + scope.tables
        time = said.time or timing.time_field(schema, owners[:1] if said.ranking else owners)
        asked += [time if grain == "day" else timing.with_grain(schema, time, grain) for grain in grains or ["day"]]
    if not asked and (said.ranking or "who" in scope.words or (not said.measures and "details" in scope.words)):
        asked = [scope.placed(scope.subject, []) if scope.subject else Field(scope.tables[0])]
    if not asked and not said.measures and "which" in scope.words and not said.is_chinese:
        # "What expires this week?"
        asked = [Field(table) for table in scope.tables[:1] if said.time or _compared_columns(scope)]
    if not asked and not said.measures:
        raise Unplannable("nothing is asked for")
    if _lacks_a_measure(scope, asked, amounts):
        raise NeedsMeasure(scope.tables)
    return asked


def _lacks_a_measure(scope: Scope, asked: list[Field], amounts: list[Field]) -> bool:
    said = scope.said
    has_figure = bool(amounts or said.ranking)
    is_of_log = any(field.is_rows and scope.schema.is_log(field.table) for field in asked) and not said.ranking
    is_of_things = bool(said.outputs) and all(f.is_rows for f in asked) and not (has_figure or said.is_chinese)
    is_unanswered = "how many" in scope.words and not (has_figure or any(f.column for f in said.outputs))
    is_only_groups = bool(said.groups) and not (said.outputs or amounts) and bool(said.whens or "by" in scope.words)
    return is_unanswered or is_only_groups or ("total" in scope.words and (is_of_log or is_of_things))


def _order(scope: Scope, asked: list[Field], amounts: list[Field]) -> tuple[Sort, ...]:
    ranking, order = scope.said.ranking, []
    if ranking:
        table = scope.placed(scope.subject or Field(), []).table if ranking.key is None else ""
        key = field_of(ranking.key) if ranking.key else scope.schema.revenue_of([table])
        if key is None:
            raise NeedsMeasure(scope.tables)
        order.append(Sort(key, ranking.descending))
    for ordering in scope.said.orderings:
        columns = amounts or [column for field in asked for column in _columns_of(scope, field, field.table)]
        if ordering.key is None and not amounts and "ranked" in scope.words and "plain sort" not in scope.words:
            raise NeedsMeasure(scope.tables)
        if ordering.key is None and len(set(columns)) != 1 and not ranking:
            raise Unplannable("sorted by what?")
        if ordering.key or not ranking:
            order.append(Sort(field_of(ordering.key or columns[0]), bool(ordering.descending)))
    if any(isinstance(sort.key, Field) and not sort.key.column for sort in order):
        raise Unplannable("sorted by what?")
    return tuple(order)


def _table_for(scope: Scope, tables: list[str]) -> str:
    """The table of which one row gives one row of the result."""
    schema = scope.schema
    between = (step.target.table for table in tables[1:] for step in schema.path(tables[0], table, scope.tables))
    for table in dict.fromkeys([*tables, *between]):
        if all(all(map(schema.is_to_one, schema.path(table, other, scope.tables))) for other in tables):
            return table
    raise Unplannable("the columns do not belong to one row")


def _columns_of(scope: Scope, field: Field, table: str) -> list[Field]:
    schema = scope.schema
    if not field.is_rows:
        return [field]
    if schema.label(field.table) and "details" not in scope.words and not schema.is_log(field.table):
        return scope.names_of(field)
    if field.table != table and "details" not in scope.words:
        return scope.names_of(field)
    return [Field(field.table, column) for column in schema.tables[field.table].columns][:MAX_DETAIL_COLUMNS]


def _is_distinct(scope: Scope, asked: list[Field], table: str) -> bool:
    """ "Which cities" names each once; "the cities of the shops" has one for each shop."""
    said, schema = scope.said, scope.schema
    is_each_once = any(schema.identifies(field) and field.table == table for field in asked)
    if said.ranking or said.measures or any(o.key and field_of(o.key) not in asked for o in said.orderings):
        if "distinct" in scope.words and not is_each_once:
            raise Unplannable("distinct what?")
        return False
    if any(field.is_rows and field.table == table for field in asked) or _compared_columns(scope):
        return False
    is_named = any(schema.determines(named, table) and schema.determines(table, named) for named in said.named)
    is_of_values = not is_named and (schema.is_log(table) or not said.conditions or said.is_chinese)
    return bool(scope.words & {"distinct", "kinds"}) or (not is_each_once and (said.is_choice or is_of_values))
