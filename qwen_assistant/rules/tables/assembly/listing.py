"""Questions that are answered with rows as they are stored."""

from qwen_assistant.rules.tables.assembly.scope import QuestionScope
from qwen_assistant.rules.tables.grammar.clauses import SortClause
from qwen_assistant.rules.tables.plan import Aggregate, NeedsMeasure, PlanField, QueryPlan, SortKey, Unplannable

MAX_DETAIL_COLUMNS = 30


def lists_rows(scope: QuestionScope) -> bool:
    """Whether the amounts are meant row by row, rather than added up."""
    said = scope.said
    if said.wants_share or said.comparison or said.per or any(aggregate.function for aggregate in scope.aggregates):
        return False
    if not scope.aggregates:
        is_of_things = all(group.is_rows and scope.schema.is_entity(group.table) for group in said.groups)
        return bool(said.outputs) and is_of_things and not (said.groups and said.outputs[0].is_rows)
    return all(_is_by_row(scope, aggregate.field) for aggregate in scope.aggregates)


def _is_by_row(scope: QuestionScope, amount: PlanField) -> bool:
    schema, said = scope.schema, scope.said
    things = [scope.placed(noun).table for noun in scope.nouns if schema.identifies(noun)]
    things += scope.named_rows * ("total" not in scope.words)
    entry = schema.entry(amount)
    is_only_a_number = entry.measure == "value" and not (entry.ratio or said.groups or said.ranking)
    return any(schema.determines(t, amount.table) for t in things) or (is_only_a_number and "total" not in scope.words)


def listing(scope: QuestionScope) -> QueryPlan:
    said, schema, ranking = scope.said, scope.schema, scope.said.ranking
    amounts = list(dict.fromkeys(aggregate.field for aggregate in scope.aggregates))
    asked = [scope.placed(noun) if noun == PlanField() else noun for noun in (*said.outputs, *said.groups)]
    tables = [field.table for field in (*asked, *amounts)]
    # The table of which one row gives one row of the result.
    table = next((one for one in tables if all(other and schema.determines(one, other) for other in tables)), "")
    if not table or (asked and asked[0].is_rows and asked[0].table != table) or schema.is_a_link(table):
        raise Unplannable("the columns do not belong to one row")
    # "Which cities" names each once; "the cities of the shops" has one for each shop.
    compared = [f for c in said.conditions for v in c.values if isinstance(v, PlanField) for f in (c.field, v)]
    is_of_rows = amounts or compared or ranking or table in scope.named_rows or any(map(schema.identifies, asked[:1]))
    is_distinct = not is_of_rows and bool(scope.words & {"distinct", "choice"} or table not in said.owners)
    order = [_sort(scope, order, table, amounts) for order in (ranking, said.sort) if order]
    shown = [column for field in asked for column in _columns_of(scope, field, table)]
    _refuse_doubtful(scope, table, asked, shown + amounts)
    if not is_distinct:
        # A figure or a column says little without the name of its row.
        label = [name for name in [schema.label(table)] if name and schema.is_entity(table)]
        shown = [*label, *shown, *amounts, *compared, *(sort.key for sort in order if isinstance(sort.key, PlanField))]
    if not order and (is_distinct or schema.is_entity(table)):
        order = [SortKey(field, False) for field in (shown if is_distinct else schema.key(table))]
    plan = QueryPlan(table=table, fields=tuple(dict.fromkeys(shown)), order=tuple(order), is_distinct=is_distinct)
    return scope.restricted(scope.cut(plan), [table], [threshold.on_each_row for threshold in said.thresholds])


def _sort(scope: QuestionScope, order: SortClause, table: str, amounts: list[PlanField]) -> SortKey:
    key = order.key.field if isinstance(order.key, Aggregate) else order.key
    if "by date" in scope.words:
        key = key or scope.schema.start_of(table)
    elif len(amounts) == 1:
        key = key or amounts[0]
    if key is None:
        raise NeedsMeasure(scope.tables)
    return SortKey(key, order.descending)


def _columns_of(scope: QuestionScope, field: PlanField, table: str) -> list[PlanField]:
    schema = scope.schema
    is_whole = field == PlanField(table) and not any(output.column for output in scope.said.outputs)
    if is_whole and ("details" in scope.words or schema.is_log(table) or not schema.label(table)):
        return [PlanField(table, column) for column in schema.tables[table].columns][:MAX_DETAIL_COLUMNS]
    return [] if field == PlanField(table) and not schema.label(table) else scope.names_of(field)


def _refuse_doubtful(scope: QuestionScope, table: str, asked: list[PlanField], shown: list[PlanField]) -> None:
    said, schema, words = scope.said, scope.schema, scope.words
    if {c.field for c in said.conditions if c.test == "in" and not c.negated}.issuperset(shown):
        raise Unplannable("it would only repeat the question")
    if (said.sort and table in scope.named_rows) or ("distinct" in words and PlanField(table) in asked and asked[1:]):
        raise Unplannable("what is sorted, or distinct")
    if said.side_by_side and not schema.identifies(said.side_by_side):
        raise Unplannable("whether both are wanted, or either")
    is_unnamed = schema.is_log(table) and PlanField(table) in asked and len(schema.key(table)) != 1
    if said.ranking and is_unnamed and "which" in words and not words & {"single", "row word"}:
        raise Unplannable("which record, or which kind?")
    # "Orders last month" is more likely to ask how many, and 上个月的评分 for an average.
    is_picked = said.ranking or words & {"choice", "details", "distinct"} or table in scope.named_rows
    is_one_day = any(period.start == period.end for period in said.periods) and not asked
    if schema.is_log(table) and not (is_picked or (is_one_day and not words & {"how many", "what is"})):
        raise Unplannable(f"the rows of {table}, or a figure?")
    is_of_all = said.owners or words & {"all", "distinct", "plural"} or any(map(schema.identifies, asked))
    if not (is_of_all or said.conditions or said.periods or said.ranking):
        raise Unplannable("of which rows?")
