"""Runs a question's candidate plans, and answers only if they all give the same result."""

from collections.abc import Iterator
from dataclasses import replace

from qwen_assistant.answer import ClarificationChoice, TableEvidence, ToolFailure, TraceStep, choices_for
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import join, quote, say
from qwen_assistant.language.words import Language
from qwen_assistant.rules.tables.compiler.rows import takes_last_values
from qwen_assistant.rules.tables.explanation import explain, title_of
from qwen_assistant.rules.tables.plan import DerivedMeasure, PlanField, QueryPlan, aggregates_in
from qwen_assistant.rules.tables.planner import PlanCandidates, PlannedQuery
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.rules.tables.wording import PlanWording
from qwen_assistant.sql.catalog.aggregation_rules import ratio_parts
from qwen_assistant.sql.catalog.vocabulary.tokens import TokenizedQuestion
from qwen_assistant.sql.hints import hints_in
from qwen_assistant.sql.review.coverage import QueryPeriods
from qwen_assistant.sql.review.results import evidence_from
from qwen_assistant.sql.review.totals import checked_totals

_TOOL = TableEvidence.tool
_MAX_OPTIONS = 6


def run_readings(
    readings: PlanCandidates, reading: TokenizedQuestion, schema: PlannerSchema, language: Language
) -> TableEvidence | ToolFailure | None:
    """The result, or a question back if the plans disagree.

    None if the rules cannot answer. Raises QueryRefused if a query does not run.
    """
    best, *rivals = readings.plans
    if (found := _run(best, reading, schema, language)) is None:
        return None
    for rival in rivals:
        if _names_in(rival) != _names_in(best) or _rows_of(found) != _rows_of(_run(rival, reading, schema, language)):
            return _which_meaning(readings.plans, reading, schema, language)
    return None if isinstance(found, TableEvidence) and _ranks_nothing(best.plan, found) else found


def _ranks_nothing(plan: QueryPlan, found: TableEvidence) -> bool:
    """The ties outnumber the places asked for, or a place goes to the rows that name nobody."""
    if not plan.limit:
        return False
    is_unnamed = bool(plan.measures) and any(None in row[: len(plan.fields)] for row in found.rows)
    return is_unnamed or (found.has_ties and found.total_rows > max(2 * plan.limit, plan.limit + 2))


def _run(
    planned: PlannedQuery, reading: TokenizedQuestion, schema: PlannerSchema, language: Language
) -> TableEvidence | ToolFailure | None:
    """None if the review finds anything against its totals: the rules cannot answer a doubt."""
    plan, wording = planned.plan, PlanWording(schema, language)
    totals = checked_totals(planned.query, schema.database, language)
    if totals.findings:
        return None
    found = evidence_from(
        totals.query,
        schema.database,
        hints_in(reading, schema.database),
        language,
        method="planned",
        dated=QueryPeriods(list(plan.periods), [test.field.table for test in plan.conditions if test.test == "within"]),
        title=title_of(plan, schema, wording),
        fields=planned.columns,
    )
    if isinstance(found, ToolFailure):
        return found
    notes = [explain(plan, wording), *totals.notes, *found.notes, *_caveats(plan, found, schema, language)]
    found = replace(found, sql_as_meant=schema.database.guard(planned.query).shown) if totals.mends else found
    return replace(found, notes=notes, selection_reason=notes[0], trace=[TraceStep("plan", {"reading": notes[0]})])


def _caveats(plan: QueryPlan, found: TableEvidence, schema: PlannerSchema, language: Language) -> list[str]:
    notes = list(_how_they_add_up(plan, schema, language))
    rates = [n for n, m in enumerate(plan.measures) if isinstance(m, DerivedMeasure) and m.operation == "change"]
    if any(row[len(plan.fields) + n] is None for row in found.rows for n in rates):
        notes.append(say("no_rate", language))
    seeks_least = (plan.limit and not plan.order[0].descending) or any(t.test in ("<", "<=") for t in plan.thresholds)
    tables = [aggregate.field.table for measure in plan.measures for aggregate in aggregates_in(measure)]
    if seeks_least and tables and any(field.table != tables[0] for field in plan.fields):
        notes.append(say("only_with_records", language, table=schema.tables[tables[0]].name_in(language, tables[0])))
    if plan.cut_short:
        days = join((format_days(*part, language) for part in plan.cut_short), language)
        grain = say(f"grain_{next(field.grain for field in plan.fields if field.grain)}", language)
        notes.append(say("parts_left_out", language, days=days, grain=grain))
    return notes


def _how_they_add_up(plan: QueryPlan, schema: PlannerSchema, language: Language) -> Iterator[str]:
    name_of = PlanWording(schema, language).field
    for aggregate in dict.fromkeys(replace(a, only=()) for measure in plan.measures for a in aggregates_in(measure)):
        field, entry = aggregate.field, schema.entry(aggregate.field)
        if takes_last_values(plan, schema):
            things = join((name_of(PlanField(field.table, c)) for c in schema.tables[field.table].levels_of), language)
            yield say("last_values" if things else "last_value", language, name=name_of(field), things=things)
        elif entry.ratio and aggregate.function == "avg":
            parts = dict.fromkeys(
                name_of(PlanField(field.table, c)) for c in ratio_parts(entry.ratio, schema.database.dialect)
            )
            yield say("ratio_of_sums", language, name=name_of(field), parts=join(parts, language))
        elif entry.once_per and aggregate.function in ("sum", "avg"):
            yield say(
                "counted_once", language, name=name_of(field), key=name_of(PlanField(field.table, entry.once_per))
            )


def why_unsound(readings: PlanCandidates, schema: PlannerSchema, language: Language) -> ToolFailure | None:
    """What is wrong with the total that the rules would give."""
    findings = checked_totals(readings.plans[0].query, schema.database, language).findings if readings.plans else []
    return next((ToolFailure(_TOOL, finding.remark) for finding in findings if finding.is_fault), None)


def _names_in(planned: PlannedQuery) -> set[str]:
    """The stored names that the plan matched loosely. Two names with the same figure are still two answers."""
    return {m.name.strip().lower() for m in planned.choice.meanings if m and m.kind == "value" and m.cost}


def _rows_of(found: TableEvidence | ToolFailure | None) -> tuple[int, list[str]] | None:
    return (found.total_rows, sorted(map(str, found.rows))) if isinstance(found, TableEvidence) else None


def _which_meaning(
    plans: list[PlannedQuery], reading: TokenizedQuestion, schema: PlannerSchema, language: Language
) -> ToolFailure | None:
    name_of = PlanWording(schema, language).field
    for place, token in enumerate(reading.all_tokens):
        meanings = {meaning for planned in plans if (meaning := planned.choice.meanings[place])}
        names = (m.name if m.kind in ("value", "metric") else name_of(PlanField(m.table, m.column)) for m in meanings)
        options = sorted(set(names))
        if len(options) == len(meanings) > 1:
            reason = say("which_name", language, name=token.text, candidates=quote(options, language))
            return ToolFailure(_TOOL, reason, "clarify", can_be_followed=True, choices=choices_for(token.text, options))
    return None


def which_measure(tables: list[str], schema: PlannerSchema, language: Language) -> ToolFailure | None:
    """For "which shop is best?": the amounts that it could be judged by."""
    options = list(dict.fromkeys(map(PlanWording(schema, language).field, schema.amounts_for(tables))))[:_MAX_OPTIONS]
    reason = say("which_measure", language, options=join(options, language))
    choices = tuple(map(ClarificationChoice, options))
    return ToolFailure(_TOOL, reason, "clarify", can_be_followed=True, choices=choices) if options else None
