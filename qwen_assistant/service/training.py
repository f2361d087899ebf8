"""An administrator's review of feedback, which turns it into verified queries."""

import re
from dataclasses import dataclass

from qwen_assistant.agent.readers import is_elliptical
from qwen_assistant.answer import QueryResult
from qwen_assistant.errors import NotAllowed, NotFound, QueryRefused, UsageError
from qwen_assistant.language.words import language_of
from qwen_assistant.request_scope import RequestScope, note_query
from qwen_assistant.service.identity import Caller
from qwen_assistant.service.service import AssistantService
from qwen_assistant.sql.approval.refusals import ApprovalRefused, refusal_of
from qwen_assistant.sql.approval.wording import to_approve, verified_query
from qwen_assistant.sql.catalog.period_slots import PERIOD_SLOTS
from qwen_assistant.sql.catalog.verified import SLOT
from qwen_assistant.store.feedback import QueryApproval, ThumbRating
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.store.unanswered import UnansweredQuestion

_PERIOD_SLOT = re.compile(rf"\$(?:{'|'.join(sorted(PERIOD_SLOTS))})\b")


@dataclass(frozen=True)
class FeedbackCorrection:
    """An administrator's replacement for the feedback's question or SQL."""

    question: str | None = None
    sql: str | None = None
    # Whether a period such as "last month" is kept as the days that it meant, rather than made a slot.
    keeps_days: bool = False


def approve(
    service: AssistantService, caller: Caller, numbers: list[int], correction: FeedbackCorrection, scope: RequestScope
) -> dict[int, QueryApproval]:
    """All of them or none. Each query is run first, in the role of whoever gave the feedback."""
    _require_admin(caller)
    if len(set(numbers)) > 1 and (correction.question or correction.sql):
        raise UsageError("A `question` or `sql` can be given for only one feedback at a time.")
    approvals = {}
    with scope.as_current():
        try:
            for number in dict.fromkeys(numbers):
                if (thumb := service.store.feedback.get(number)) is None:
                    raise NotFound(f"There is no feedback {number}.")
                try:
                    approvals[number] = _approval(service, thumb, correction)
                except ApprovalRefused as error:
                    error.number = number
                    raise
        finally:
            service.store.audit.add(caller.owner, f"Approval of feedback {', '.join(map(str, numbers))}", scope)
    service.store.feedback.approve(approvals, by=caller.owner.user_id)
    return approvals


def answer_with(
    service: AssistantService,
    caller: Caller,
    miss: UnansweredQuestion,
    question: str,
    sql: str,
    keeps_days: bool = False,
) -> QueryApproval:
    """Gives an unanswered question a verified query, and takes it off the list."""
    _require_admin(caller)
    feedback = service.store.feedback
    number = feedback.add(UserInRole(caller.owner.user_id, miss.owner.role), miss.day, question, sql, is_up=True)
    try:
        approvals = approve(service, caller, [number], FeedbackCorrection(keeps_days=keeps_days), RequestScope())
    finally:
        feedback.dismiss(number)
    service.store.unanswered.dismiss(miss)
    return approvals[number]


def trial(service: AssistantService, caller: Caller, question: str, sql: str, rows: int) -> tuple[str, QueryResult]:
    """The first rows of a query in the caller's own role, with the question as its slots were filled for that."""
    _require_admin(caller)
    tables = service.view(caller.owner.role).tables
    if tables is None:
        raise ApprovalRefused("no_database")
    try:
        if SLOT.search(question) or _PERIOD_SLOT.search(sql):
            verified, language = verified_query(question, sql, tables), language_of(question)
            question = next(iter(verified.examples(language)), question)
            if (match := verified.match(tables.read(question), language)) is None:
                raise ApprovalRefused("trial_slots")
            sql = tables.database.text(match.query)
        return question, service.run(caller.owner, sql, f"Trial for: {question}", rows)
    except QueryRefused as error:
        raise refusal_of(error) from None


def withdraw(service: AssistantService, caller: Caller, numbers: list[int]) -> list[int]:
    _require_admin(caller)
    return service.store.feedback.withdraw(numbers)


def _require_admin(caller: Caller) -> None:
    if not caller.is_admin:
        raise NotAllowed("Only an administrator may do this. `qwen-assistant keys add USER --admin` makes one a key.")


def _approval(service: AssistantService, thumb: ThumbRating, correction: FeedbackCorrection) -> QueryApproval:
    question, sql = correction.question or thumb.question, correction.sql or thumb.sql
    if not sql or not (thumb.is_up or correction.sql):
        raise ApprovalRefused("no_sql" if thumb.is_up else "thumb_down")
    if is_elliptical(question):
        raise ApprovalRefused("leans")
    tables = service.view(thumb.owner.role).tables
    if tables is None:
        raise ApprovalRefused("no_database")
    note_query(sql, "failed")
    approval = QueryApproval(*to_approve(question, sql, thumb.day, tables, correction.keeps_days))
    note_query(sql, "ran")
    return approval
