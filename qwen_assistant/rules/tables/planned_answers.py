"""Runs a question's planned readings, and answers only if they come to one result."""

from collections.abc import Iterator
from dataclasses import replace

from qwen_assistant.answer import Choice, Failure, TableEvidence, TraceStep, choices_for, to_json_value, to_text
from qwen_assistant.errors import one_line
from qwen_assistant.language.calendar import containing, format_days
from qwen_assistant.language.messages import join, quote, say
from qwen_assistant.language.words import Language
from qwen_assistant.rules.tables.explanation import explain, title_of
from qwen_assistant.rules.tables.plan import Field, Formula, Plan, aggregates_in
from qwen_assistant.rules.tables.planner import Planned, Readings
from qwen_assistant.rules.tables.schema import Schema
from qwen_assistant.rules.tables.wording import Wording
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue
from qwen_assistant.sql.catalog.vocabulary.reading import Meaning, Reading
from qwen_assistant.sql.hints import hints_in
from qwen_assistant.sql.review.results import Dated, evidence_from

_TOOL = TableEvidence.tool
_MAX_OPTIONS = 6
MANY_TIES = 3
_MAX_TIED_NAMES = 12


def run_readings(
    readings: Readings, reading: Reading, schema: Schema, language: Language
) -> TableEvidence | Failure | None:
    """None passes the question on. Raises QueryRefused if a query does not run."""
    best, *rivals = readings.plans
    found = _run(best, reading, schema, language)
    for rival in rivals:
        if _names_in(rival) != _names_in(best) or not _agree(found, _run(rival, reading, schema, language)):
            return _which_meaning(readings.plans, reading, schema, language)
    if isinstance(found, Failure):
        return found
    # "The top ten customers", where there are only four kinds of customer.
    is_too_few = best.plan.measures and not best.plan.keys and found.total_rows < (best.plan.limit or 0) - 2
    is_loose = any(m and m.cost >= 1 and Field(m.table, m.column) in best.plan.fields for m in best.choice.meanings)
    if best.plan.expected_rows not in (None, found.total_rows) or (is_too_few and is_loose):
        return None
    return _what_decides(found, best.plan, schema, language) or found


def _what_decides(found: TableEvidence, plan: Plan, schema: Schema, language: Language) -> Failure | None:
    """Where the ties outnumber what was asked for, the measure has not ranked anything."""
    extra = found.total_rows - (plan.limit or 0)
    if not found.has_ties or extra < max(MANY_TIES, (plan.limit or 0) + 1):
        return None
    names = [one_line(to_text(row[0]), limit=60) for row in found.rows[:_MAX_TIED_NAMES]]
    listed = join([*names, *["…"] * (found.total_rows > _MAX_TIED_NAMES)], language)
    trace = [*found.trace, TraceStep("tie", {"sql": found.sql, "rows": to_json_value(found.rows[:_MAX_TIED_NAMES])})]
    others = (
        name for name in _measures_of([f.table for f in plan.fields[:1]], schema, language) if name not in found.columns
    )
    choices = tuple(Choice(name, reply=say("choose_measure", language, measure=name)) for name in others)
    reason = say("many_ties", language, names=listed)
    return Failure(_TOOL, reason, "clarify", can_be_followed=True, trace=trace, choices=choices)


def _run(planned: Planned, reading: Reading, schema: Schema, language: Language) -> TableEvidence | Failure:
    plan, wording = planned.plan, Wording(schema, language)
    found = evidence_from(
        planned.query,
        schema.database,
        hints_in(reading, schema.database),
        language,
        method="planned",
        dated=Dated(list(plan.periods), [test.field.table for test in plan.conditions if test.test == "within"]),
        title=title_of(plan, schema, wording),
        fields=planned.columns,
    )
    if isinstance(found, Failure):
        return found
    notes = [explain(plan, wording), *found.notes, *_caveats(plan, found, schema, language)]
    notes += [*_part_periods(plan, schema, language), *_before_costs(planned, reading, language)]
    return replace(found, notes=notes, selection_reason=notes[0], trace=[TraceStep("plan", {"reading": notes[0]})])


def _caveats(plan: Plan, found: TableEvidence, schema: Schema, language: Language) -> list[str]:
    notes = []
    rates = [
        n for n, m in enumerate(plan.measures, len(plan.fields)) if isinstance(m, Formula) and m.operation == "change"
    ]
    if not plan.counts_groups and any(row[n] is None for row in found.rows for n in rates):
        notes.append(say("no_rate", language))
    seeks_least = (plan.limit and not plan.order[0].descending) or any(t.test in ("<", "<=") for t in plan.thresholds)
    tables = [aggregate.field.table for measure in plan.measures for aggregate in aggregates_in(measure)]
    if seeks_least and tables and any(field.table != tables[0] for field in plan.fields):
        notes.append(say("only_with_records", language, table=schema.tables[tables[0]].name_in(language, tables[0])))
    return notes


def _part_periods(plan: Plan, schema: Schema, language: Language) -> Iterator[str]:
    """A month that is cut short would look like a bad one."""
    field = next((field for field in plan.fields if field.grain in ("week", "month", "quarter", "year")), None)
    if field and plan.left_out:
        days = join((format_days(*part, language) for part in plan.left_out), language)
        yield say("parts_left_out", language, days=days, grain=say(f"grain_{field.grain}", language))
    extent = schema.database.extent(field.table) if field and plan.measures else None
    is_of_dates = all(c.test != "within" or set(c.values) <= set(plan.periods) for c in plan.conditions)
    if not (field and extent and is_of_dates) or len(plan.periods) > 1 or (plan.limit and plan.order[0].descending):
        return
    asked = plan.periods[0] if plan.periods else extent
    start, end = max(asked[0], extent[0]), min(asked[1], extent[1])
    first, last = containing(start, field.grain), containing(end, field.grain)
    # Where the data ends before the period does, the reply says so already.
    cut = [(start, min(first[1], end))] * (asked[0] > first[0]) + [(max(last[0], start), end)] * (asked[1] < last[1])
    if cut:
        days = join(dict.fromkeys(format_days(*part, language) for part in cut), language)
        yield say("part_periods", language, days=days, grain=say(f"grain_{field.grain}", language))


def _before_costs(planned: Planned, reading: Reading, language: Language) -> list[str]:
    """赚 may mean takings or profit."""
    pairs = zip(reading.all_tokens, planned.choice.meanings, strict=False)
    is_loose = any(
        token.text.strip("最钱") in ("赚", "挣") and meaning and not has_cue([meaning.column], "not revenue")
        for token, meaning in pairs
    )
    return [say("before_costs", language)] * is_loose


def _names_in(planned: Planned) -> set[str]:
    """Two names with the same figure are still two answers."""
    return {m.name.strip().lower() for m in planned.choice.meanings if m and m.kind == "value" and m.cost}


def _agree(first: TableEvidence | Failure, second: TableEvidence | Failure) -> bool:
    if isinstance(first, Failure) or isinstance(second, Failure):
        return isinstance(first, Failure) and isinstance(second, Failure)
    return first.total_rows == second.total_rows and sorted(map(str, first.rows)) == sorted(map(str, second.rows))


def _which_meaning(plans: list[Planned], reading: Reading, schema: Schema, language: Language) -> Failure | None:
    wording = Wording(schema, language)
    for place, token in enumerate(reading.all_tokens):
        meanings = [m for m in dict.fromkeys(planned.choice.meanings[place] for planned in plans) if m]
        if len(meanings) > 1:
            options = _told_apart(meanings, wording)
            reason = say("which_name", language, name=token.text, candidates=quote(options, language))
            return Failure(_TOOL, reason, "clarify", can_be_followed=True, choices=choices_for(token.text, options))
    return None


def _told_apart(meanings: list[Meaning], wording: Wording) -> list[str]:
    columns = [wording.field(Field(m.table, m.name if m.kind == "metric" else m.column)) for m in meanings]
    names = [m.name if m.kind == "value" else column for m, column in zip(meanings, columns, strict=True)]
    if len(set(names)) == len(names):
        return names
    places = columns if len(set(columns)) == len(columns) else [wording.field(Field(m.table)) for m in meanings]
    return [f"{place} {name}" for place, name in zip(places, names, strict=True)]


def which_measure(tables: list[str], schema: Schema, language: Language) -> Failure | None:
    """For "which shop is best?": the amounts that it could be judged by."""
    options = _measures_of(tables, schema, language)
    reason = say("which_measure", language, options=join(options, language))
    choices = tuple(map(Choice, options))
    return Failure(_TOOL, reason, "clarify", can_be_followed=True, choices=choices) if options else None


def _measures_of(tables: list[str], schema: Schema, language: Language) -> list[str]:
    return list(dict.fromkeys(map(Wording(schema, language).field, schema.amounts_for(tables))))[:_MAX_OPTIONS]
