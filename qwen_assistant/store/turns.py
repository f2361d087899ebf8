"""What a later question needs to know of an earlier one, and its stored form."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from functools import cached_property
from typing import Any

from qwen_assistant.answer import EarlierTableQuestion

MAX_FOLLOW_UPS = 30
# For LIKE, on the stored form of a turn that no tool answered. No text can imitate it, since its quotes are escaped.
UNANSWERED_PATTERN = '%"answered_by": null%'
# A name goes back into a query, so it keeps its type. Any other type would be compared as text.
_READERS: dict[str, Callable[[str], object]] = {
    "Decimal": Decimal,
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "time": time.fromisoformat,
}


@dataclass(frozen=True)
class ConversationTurn:
    """One question and its reply, with what a follow-up may refer to."""

    # The question, rewritten to stand alone.
    question: str
    reply: str
    # The one tool that found the answer, if one did. Small talk and misses leave the thread where it was.
    answered_by: str | None = None
    thread: tuple[EarlierTableQuestion, ...] = ()
    # The days in the reply, which a later "that day" refers to.
    days: tuple[date, ...] = ()
    # A call that waits for the user's "yes": its tool, its question and its arguments.
    offer: tuple[str, ...] = ()
    # These are stored beside the rest: the question as it was typed, `Answer.to_json()`, and when it was asked.
    words: str = field(default="", compare=False)
    answer_json: str = field(default="{}", compare=False, repr=False)
    created_at: float = field(default=0, compare=False, repr=False)
    # Later turns have higher ones.
    id: int = field(default=0, compare=False, repr=False)

    @cached_property
    def answer(self) -> dict[str, Any]:
        return dict(json.loads(self.answer_json))

    @property
    def queries(self) -> list[dict[str, Any]]:
        """The evidence of each query that ran."""
        return [entry for entry in self.answer.get("evidence", []) if "sql" in entry]

    def to_json(self) -> str:
        content = {key: getattr(self, key) for key in ("question", "reply", "answered_by", "offer")}
        content["thread"] = [[asked.question, asked.names] for asked in self.thread]
        content["days"] = [day.isoformat() for day in self.days]
        return json.dumps(content, ensure_ascii=False, default=lambda name: [type(name).__name__, str(name)])

    @classmethod
    def from_json(cls, text: str, words: str, answer_json: str, created_at: float, turn_id: int) -> "ConversationTurn":
        content = json.loads(text)
        thread = tuple(
            EarlierTableQuestion(question, tuple(map(_name, names))) for question, names in content["thread"]
        )
        days, offer = tuple(map(date.fromisoformat, content.get("days", []))), tuple(content.get("offer", []))
        question, reply, answered_by = content["question"], content["reply"], content["answered_by"]
        turn = cls(question, reply, answered_by, thread, days, offer, words, answer_json, created_at, turn_id)
        turn.answer  # noqa: B018 - damage shows here, and not half way through a reply
        return turn


def reply_in(stored: str) -> str:
    return str(json.loads(stored)["reply"])


def _name(stored: Any) -> object:
    match stored:
        case [str(kind), str(text)]:
            return _READERS.get(kind, str)(text)
        case list() | dict():
            return str(stored)
    return stored
