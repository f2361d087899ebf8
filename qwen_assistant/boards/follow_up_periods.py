"""A suggested follow-up spells out its days. Its pin takes the period of the question that it followed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from qwen_assistant.language.calendar import Days
from qwen_assistant.language.messages import say
from qwen_assistant.language.periods import Period, find_periods
from qwen_assistant.language.words import language_of
from qwen_assistant.sql.approval.relative_period import moves
from qwen_assistant.sql.catalog.period_slots import LAST_YEAR, PREVIOUS, days_of


@dataclass(frozen=True)
class FollowedQuestion:
    """The question that someone typed, from which one or more suggested follow-ups led to an answer."""

    question: str
    asked_on: date

    @property
    def names_fixed_days(self) -> bool:
        return bool(find_periods(self.question, self.asked_on)) and not moves(self.question, self.asked_on)

    def restated(self, follow_up: str) -> str | None:
        """The follow-up's question, with this one's relative words for its days. None if they are other days."""
        own, *bases = find_periods(follow_up, self.asked_on)
        relative = (each for each in find_periods(self.question, self.asked_on) if moves(each.text, self.asked_on))
        if (period := next((each for each in relative if _days(each) == _days(own)), None)) is None:
            return None
        spans = {days_of(span, period): span for span in (LAST_YEAR, PREVIOUS)}
        if not all(_days(base) in spans for base in bases):
            return None
        language = language_of(follow_up)
        words = [period.text, *(say(f"pin_{spans[_days(base)]}period", language) for base in bases)]
        for named, text in reversed(list(zip((own, *bases), words, strict=True))):
            follow_up = follow_up[: named.span[0]] + text + follow_up[named.span[1] :]
        return follow_up


def followed_by(answer: dict[str, Any], earlier: Sequence[tuple[dict[str, Any], date]]) -> FollowedQuestion | None:
    """None unless the answer is to a suggested follow-up. `earlier` has each answer before it, with its day."""
    found, question = None, answer["question"]
    for before, day in reversed(earlier):
        if not any(offer["question"] == question for offer in before.get("follow_ups", ())):
            break
        # A declined question only repeats the offer of the turn before it.
        if before["status"] == "answered":
            found, question = FollowedQuestion(before["question"], day), before["question"]
    return found


def _days(period: Period) -> Days:
    return period.start, period.end
