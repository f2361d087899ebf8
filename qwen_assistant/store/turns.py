"""What a later question needs to know of an earlier one, and its stored form."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from qwen_assistant.answer import Asked

# A name goes back into a query, so it keeps its type. Any other type would be compared as text.
_READERS: dict[str, Callable[[str], object]] = {
    "Decimal": Decimal,
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "time": time.fromisoformat,
}


@dataclass(frozen=True)
class Turn:
    # Made to stand alone.
    question: str
    reply: str
    # The one tool that found the answer, if one did. Small talk and misses leave the thread where it was.
    answered_by: str | None = None
    thread: tuple[Asked, ...] = ()
    # The days that the reply came to, for "that day" to mean.
    days: tuple[date, ...] = ()

    def to_json(self) -> str:
        thread = [[asked.question, asked.names] for asked in self.thread]
        content = vars(self) | {"thread": thread, "days": [day.isoformat() for day in self.days]}
        return json.dumps(content, ensure_ascii=False, default=lambda name: [type(name).__name__, str(name)])

    @classmethod
    def from_json(cls, text: str) -> "Turn":
        content = json.loads(text)
        thread = tuple(Asked(question, tuple(map(_name, names))) for question, names in content["thread"])
        days = tuple(map(date.fromisoformat, content.get("days", [])))
        return cls(content["question"], content["reply"], content["answered_by"], thread, days)


def _name(stored: Any) -> object:
    match stored:
        case [str(kind), str(text)]:
            return _READERS.get(kind, str)(text)
        case list() | dict():
            return str(stored)
    return stored
