"""Feedback, and the administrator's part: turning it into verified queries."""

from dataclasses import dataclass

from qwen_assistant.agent.readers import is_elliptical
from qwen_assistant.answer import QueryResult
from qwen_assistant.errors import NotAllowed, NotFound, UsageError
from qwen_assistant.language.words import language_of
from qwen_assistant.service.identity import Caller
from qwen_assistant.service.service import Service
from qwen_assistant.sql.approval import wording_to_approve
from qwen_assistant.sql.catalog.meanings import VerifiedQuery
from qwen_assistant.sql.catalog.verified import SLOT
from qwen_assistant.store.feedback import Approval, Thumb
from qwen_assistant.store.owner import Owner
from qwen_assistant.store.unanswered import Miss
from qwen_assistant.work import Work, note_query


@dataclass(frozen=True)
class Correction:
    """What an administrator puts in the place of the feedback's own."""

    question: str | None = None
    sql: str | None = None


def approve(
    service: Service, caller: Caller, numbers: list[int], correction: Correction, work: Work
) -> dict[int, Approval]:
    """All of them or none. Each query is run first, in the role of whoever gave the feedback."""
    _require_admin(caller)
    if len(set(numbers)) > 1 and correction != Correction():
        raise UsageError("A `question` or `sql` can be given for only one feedback at a time.")
    approvals = {}
    with work.as_current():
        try:
            for number in dict.fromkeys(numbers):
                if (thumb := service.store.feedback.get(number)) is None:
                    raise NotFound(f"There is no feedback {number}.")
                try:
                    approvals[number] = _approval(service, thumb, correction)
                except UsageError as error:
                    raise UsageError(f"Feedback {number}: {error}") from None
        finally:
            service.store.audit.add(caller.owner, f"Approval of feedback {', '.join(map(str, numbers))}", work)
    service.store.feedback.approve(approvals, by=caller.owner.user_id)
    return approvals


def answer_with(service: Service, caller: Caller, miss: Miss, question: str, sql: str) -> None:
    """Gives an unanswered question a verified query, and takes it off the list."""
    _require_admin(caller)
    feedback = service.store.feedback
    number = feedback.add(Owner(caller.owner.user_id, miss.owner.role), miss.day, question, sql, is_up=True)
    try:
        approve(service, caller, [number], Correction(), Work())
    except UsageError as error:
        raise UsageError(str(error).removeprefix(f"Feedback {number}: ")) from None
    finally:
        feedback.dismiss(number)
    service.store.unanswered.dismiss(miss)


def trial(service: Service, caller: Caller, question: str, sql: str, rows: int) -> tuple[str, QueryResult]:
    """The first rows of a query in the caller's own role, with the question as its slots were filled for that."""
    _require_admin(caller)
    tables = service.view(caller.owner.role).tables
    if tables and SLOT.search(question):
        verified, language = tables.verifying([VerifiedQuery(questions=[question], sql=sql)]), language_of(question)
        question = next(iter(verified.examples(language)), question)
        if (match := verified.match(tables.read(question), language)) is None:
            raise UsageError("Only {period} and {n} are filled for a trial. Approving it checks the rest.")
        sql = tables.database.text(match.query)
    return question, service.run(caller.owner, sql, f"Trial for: {question}", rows)


def withdraw(service: Service, caller: Caller, numbers: list[int]) -> list[int]:
    _require_admin(caller)
    return service.store.feedback.withdraw(numbers)


def _require_admin(caller: Caller) -> None:
    if not caller.is_admin:
        raise NotAllowed("Only an administrator may do this. `qwen-assistant keys add USER --admin` makes one a key.")


def _approval(service: Service, thumb: Thumb, correction: Correction) -> Approval:
    question, sql = correction.question or thumb.question, correction.sql or thumb.sql
    if not sql or not (thumb.is_up or correction.sql):
        raise UsageError(f"It {'has no SQL' if thumb.is_up else 'is a thumb down'}. Send the right `sql` with it.")
    if is_elliptical(question):
        raise UsageError("The question leans on an earlier one. Send a `question` that stands alone.")
    tables = service.view(thumb.owner.role).tables
    if tables is None:
        raise UsageError("This project has no database.")
    note_query(sql, "failed")
    wording = wording_to_approve(question, sql, thumb.day, tables)
    note_query(sql, "ran")
    return Approval(wording, sql)
