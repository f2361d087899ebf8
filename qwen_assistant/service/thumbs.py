"""One thumb for each answer, which its giver may change or take back."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from qwen_assistant.answer import TableEvidence
from qwen_assistant.service.service import Service
from qwen_assistant.store.feedback import Thumb
from qwen_assistant.store.owner import Owner

_LATEST = 500


@dataclass(frozen=True)
class Rated:
    owner: Owner
    # The day that it was asked on, which its "last month" counts from.
    day: date
    question: str
    sql: str | None

    @classmethod
    def of(cls, owner: Owner, day: date, question: str, answer: dict[str, Any]) -> "Rated":
        """It has SQL only where one query was the whole answer: approved, that query would answer it alone."""
        used = [entry for entry in answer["evidence"] if "reason" not in entry]
        is_one_query = [entry["tool"] for entry in used] == [TableEvidence.tool] and answer["status"] == "answered"
        return cls(owner, day, answer.get("question", question), used[0]["sql"] if is_one_query else None)


def given(service: Service, rated: Rated) -> bool | None:
    return next((thumb.is_up for thumb in _thumbs_on(service, rated)), None)


def give(service: Service, rated: Rated, is_up: bool | None) -> None:
    for thumb in _thumbs_on(service, rated):
        service.store.feedback.dismiss(thumb.id)
    if is_up is not None:
        service.store.feedback.add(rated.owner, rated.day, rated.question, rated.sql, is_up)


def _thumbs_on(service: Service, rated: Rated) -> list[Thumb]:
    own, _ = service.store.feedback.find(user_id=rated.owner.user_id, role=rated.owner.role, limit=_LATEST)
    return [thumb for thumb in own if Rated(thumb.owner, thumb.day, thumb.question, thumb.sql) == rated]
