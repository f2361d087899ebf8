"""Makes a verified query of a question and the SQL that answered it on one day, so that it holds on every day."""

import re
from datetime import date

from sqlglot import exp

from qwen_assistant.errors import DatabaseUnreachable, ProjectError, QueryRefused, UsageError
from qwen_assistant.language.periods import Period, find_periods
from qwen_assistant.language.words import language_of
from qwen_assistant.sql.catalog.meanings import VerifiedQuery
from qwen_assistant.sql.catalog.verified import SLOT
from qwen_assistant.sql.guard.access import CLOCK_CALL
from qwen_assistant.sql.tables import Tables

_DAY = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)(?:[ T].*)?")
_USE_SLOTS = "Send a `question` with {period}, and `sql` with $start and $end or current_date."


def wording_to_approve(question: str, sql: str, asked_on: date, tables: Tables) -> str:
    """The wording to keep beside `sql`. Raises UsageError if the two cannot be relied on."""
    try:
        query = tables.database.parse(sql)
        if not tables.database.tables_in(query):
            raise UsageError("The SQL reads no table that the role may see. Every figure must come from one.")
        wording = question if CLOCK_CALL.search(sql) else _with_fixed_days(question, query, asked_on)
        verified = tables.verifying([VerifiedQuery(questions=[wording], sql=sql)])
        verified.try_all(tables.database.first_rows)
    except DatabaseUnreachable:
        raise
    except (QueryRefused, ProjectError) as error:
        raise UsageError(str(error)) from None
    if not SLOT.search(wording):
        reading = tables.read(wording)
        has_a_subject = any(token.kind not in ("period", "number", "word") for token in reading.tokens)
        if not (has_a_subject and verified.match(reading, language_of(wording))):
            raise UsageError("The question leans on an earlier one. Send a `question` that stands alone.")
    return wording


def _with_fixed_days(question: str, query: exp.Query, asked_on: date) -> str:
    """The SQL's dates are fixed, so "last month" must go on meaning the month that it meant.

    A period is not made a slot here: the SQL may depend on it in other ways, as by dividing by its 28 days.
    """
    found = (_DAY.fullmatch(literal.name) for literal in query.find_all(exp.Literal))
    days = ["-".join(day.groups()) for day in found if day]
    periods = find_periods(question, asked_on)
    if not periods and asked_on.isoformat() in days:
        raise UsageError(f"The SQL holds the day that it was asked on, and would grow stale. {_USE_SLOTS}")
    if days and periods and max(days) < (end := max(period.end for period in periods)).isoformat() and end > asked_on:
        raise UsageError(f"The SQL stops before the question's period ends, and would grow stale. {_USE_SLOTS}")
    for period in reversed(periods):
        question = question[: period.span[0]] + _written(period) + question[period.span[1] :]
    return re.sub(r" (?=[?？,，.。])", "", " ".join(question.split()))


def _written(period: Period) -> str:
    return f" {period.start} " if period.start == period.end else f" {period.start}~{period.end} "
