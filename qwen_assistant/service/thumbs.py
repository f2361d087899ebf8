"""Thumbs up and down: one for each answer, which the user may change or take back."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from qwen_assistant.answer import TableEvidence
from qwen_assistant.service.identity import Caller
from qwen_assistant.service.service import AssistantService
from qwen_assistant.sql.guard.access import Role
from qwen_assistant.sql.guard.passes import MAX_SQL_CHARACTERS
from qwen_assistant.store.connections import UNSTORABLE
from qwen_assistant.store.feedback import MAX_REPLY_CHARACTERS, ThumbRating
from qwen_assistant.store.owner import UserInRole

_LATEST = 500


@dataclass(frozen=True)
class RatedAnswer:
    """An answer that a thumb is given to, with what identifies it in the store."""

    owner: UserInRole
    # The day that it was asked on, which its "last month" counts from.
    day: date
    question: str
    sql: str | None
    reply: str | None = None
    # Every query that ran, for the owner to see what went wrong.
    all_sql: str | None = None

    @classmethod
    def of(cls, owner: UserInRole, day: date, question: str, answer: dict[str, Any]) -> "RatedAnswer":
        """`sql` is set only where one query was the whole answer, since once approved it must answer alone."""
        used = [entry for entry in answer["evidence"] if "reason" not in entry]
        is_one_query = [entry["tool"] for entry in used] == [TableEvidence.tool] and answer["status"] == "answered"
        sql, queries = used[0]["sql"] if is_one_query else None, [entry["sql"] for entry in used if entry.get("sql")]
        reply, all_sql = _cut(answer["text"], MAX_REPLY_CHARACTERS), _cut(";\n\n".join(queries), MAX_SQL_CHARACTERS)
        return cls(owner, day, answer.get("question", question), sql, reply, all_sql)

    def sql_for(self, is_up: bool) -> str | None:
        return self.sql if is_up else self.sql or self.all_sql


def given(service: AssistantService, rated: RatedAnswer) -> bool | None:
    return next((thumb.is_up for thumb in _thumbs_on(service, rated)), None)


def give(service: AssistantService, rated: RatedAnswer, is_up: bool | None) -> None:
    feedback = service.store.feedback
    for thumb in _thumbs_on(service, rated):
        feedback.dismiss(thumb.id)
    if is_up is not None:
        feedback.add(rated.owner, rated.day, rated.question, rated.sql_for(is_up), is_up, rated.reply)


def comment_on(service: AssistantService, rated: RatedAnswer, comment: str) -> None:
    """Adds it to the thumb down. If the owner has dealt with that meanwhile, it comes with a new one."""
    feedback = service.store.feedback
    if thumb := next((own for own in _thumbs_on(service, rated) if not (own.is_up or own.approval)), None):
        feedback.set_comment(thumb.id, comment)
    else:
        feedback.add(rated.owner, rated.day, rated.question, rated.sql_for(False), False, rated.reply, comment)


def may_read_replies(service: AssistantService, caller: Caller, role: str) -> bool:
    """Whether `caller` may read replies given in `role`. Being an administrator does not widen one's own role."""
    return caller.owner.role == role or service.project.settings.roles.get(caller.owner.role) == Role()


def _thumbs_on(service: AssistantService, rated: RatedAnswer) -> list[ThumbRating]:
    own, _ = service.store.feedback.find(user_id=rated.owner.user_id, role=rated.owner.role, limit=_LATEST)
    alike = (thumb for thumb in own if (thumb.day, thumb.question) == (rated.day, rated.question))
    return [thumb for thumb in alike if _is_on(thumb, rated)]


def _is_on(thumb: ThumbRating, rated: RatedAnswer) -> bool:
    if thumb.reply is None:
        return thumb.sql == rated.sql
    return (thumb.reply, thumb.sql) == (rated.reply, rated.sql_for(thumb.is_up))


def _cut(text: str, limit: int) -> str | None:
    # The store would change these characters, and the reply could not be found again.
    text = UNSTORABLE.sub(" ", text).strip()
    return (text if len(text) <= limit else text[: limit - 1] + "…") or None
