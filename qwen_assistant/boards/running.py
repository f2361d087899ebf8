"""Turns a pinned call into today's, and runs it."""

from dataclasses import replace
from datetime import date

from sqlglot import exp

from qwen_assistant.answer import Answer, ForecastEvidence, PreparedToolCall, TableEvidence
from qwen_assistant.errors import ProjectError, QueryRefused
from qwen_assistant.language.calendar import Days
from qwen_assistant.language.error_wording import localized_error, owner_asks
from qwen_assistant.language.periods import Period, find_periods
from qwen_assistant.language.words import language_of
from qwen_assistant.pipeline import prepared_call_events, run_to_end
from qwen_assistant.project.project import Project
from qwen_assistant.sql.approval.refusals import refusal_of
from qwen_assistant.sql.approval.relative_period import moves
from qwen_assistant.sql.catalog.period_slots import days_of, fill_labels, slot_values
from qwen_assistant.sql.catalog.verified import with_placeholders
from qwen_assistant.sql.guard.access import CLOCK_CALL
from qwen_assistant.sql.templates import with_parts
from qwen_assistant.store.pins import PinnedCall


def answer_to(call: PreparedToolCall, project: Project) -> Answer:
    return run_to_end(prepared_call_events(project, call)).answer


def todays_answer(pinned: PinnedCall, project: Project) -> Answer:
    call = call_on(project.today, pinned, project)
    answer = answer_to(call, project)
    if answer.status in ("failed", "refused") and "sql" in call.arguments:
        _raise_if_outdated(call.arguments["sql"], project)
    drawn = [replace(own, chart=pinned.chart) if isinstance(own, TableEvidence) else own for own in answer.evidence]
    return replace(answer, evidence=drawn)


def periods_in(question: str, tool: str, day: date) -> list[Period]:
    return find_periods(question, day, "future" if tool == ForecastEvidence.tool else "past")


def fixed_days_of(pinned: PinnedCall, today: date) -> list[Days]:
    """The days that a pin is held to, which its question always spells out. Empty if it moves, or has no period."""
    if CLOCK_CALL.search(pinned.arguments.get("sql", "")) or moves(pinned.question, today):
        return []
    return [(period.start, period.end) for period in periods_in(pinned.question, pinned.tool, today)]


def call_on(day: date, pinned: PinnedCall, project: Project) -> PreparedToolCall:
    """The pinned call, with the dates that its period's words mean on `day`."""
    arguments = dict(pinned.arguments)
    if pinned.period_at is not None:
        named = periods_in(pinned.question, pinned.tool, day)
        period = next((each for each in named if each.span[0] == pinned.period_at), None)
        if period is None:
            raise localized_error(ProjectError, "pin_period_unread", plain="pin_period_unread")
        if "sql" in arguments:
            arguments["sql"] = _filled(pinned, period, project)
        else:
            arguments |= {"start": period.start.isoformat(), "end": period.end.isoformat()}
        if pinned.base_span:
            start, end = days_of(pinned.base_span, period)
            arguments |= {"base_start": start.isoformat(), "base_end": end.isoformat()}
    names = project.require_database().parse(arguments["sql"]).named_selects if pinned.units else []
    units = {name: unit for name, unit in zip(names, pinned.units, strict=False) if unit}
    return PreparedToolCall(pinned.tool, pinned.question, arguments, pinned.method, units)


def _raise_if_outdated(sql: str, project: Project) -> None:
    """The tool would say that no query could be written. Only the owner is told which name is at fault."""
    database = project.require_database()
    try:
        database.first_rows(database.parse(sql).limit(0), 1)
    except QueryRefused as refused:
        error = localized_error(QueryRefused, "pin_outdated", plain="pin_outdated")
        if owner_asks():
            error = QueryRefused((refusal := refusal_of(refused)).cause("en"))
            error.wording = refusal.cause
        raise error from None


def _filled(pinned: PinnedCall, period: Period, project: Project) -> str:
    database = project.require_database()
    slotted = with_placeholders(database.parse(pinned.arguments["sql"]))
    query = with_parts(slotted, slot_values({slot.name for slot in slotted.find_all(exp.Placeholder)}, period))
    fill_labels(query, period, language_of(pinned.question))
    return database.text(query)
