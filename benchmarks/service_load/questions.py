"""Questions on the park's figures, and their right answers, read from its file with none of the product's code."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random

import duckdb

from tests.support.projects import TODAY

_WORDINGS = {
    "visitors": ("How many visitors came from {} to {}?", "{}到{}有多少游客？"),
    "gates": ("Visitors by gate from {} to {}", "{}到{}各入口的游客人数"),
    "revenue": ("What was the ticket revenue from {} to {}?", "{}到{}的门票收入是多少？"),
    "channels": ("Ticket revenue by channel from {} to {}", "{}到{}各渠道的门票收入"),
}
_FOLLOW_UPS = ("And from {} to {}?", "那{}到{}呢？")
_BY_DAY = {
    "visitors": "SELECT visit_date, '', count(*) FROM visit_flow GROUP BY ALL",
    "gates": "SELECT visit_date, gate, count(*) FROM visit_flow GROUP BY ALL",
    "revenue": "SELECT sale_date, '', sum(amount) FROM ticket_sales GROUP BY ALL",
    "channels": "SELECT sale_date, channel, sum(amount) FROM ticket_sales GROUP BY ALL",
}


@dataclass(frozen=True)
class Question:
    topic: str
    is_chinese: bool
    start: date
    end: date
    is_follow_up: bool = False

    @property
    def text(self) -> str:
        wordings = _FOLLOW_UPS if self.is_follow_up else _WORDINGS[self.topic]
        return wordings[self.is_chinese].format(self.start, self.end)

    @property
    def is_about_money(self) -> bool:
        return self.topic in ("revenue", "channels")

    def followed_up(self, draw: Random) -> "Question":
        # Half name a popular period, so that the same words reach the cache from conversations on different topics.
        period = draw.choice(SHARED) if draw.random() < 0.5 else any_question(draw)
        return replace(self, start=period.start, end=period.end, is_follow_up=True)


def any_question(draw: Random, topic: str | None = None) -> Question:
    end = TODAY - timedelta(draw.randint(1, 900))
    topic = topic or draw.choices(list(_WORDINGS), weights=(4, 2, 2, 1))[0]
    return Question(topic, draw.random() < 0.5, end - timedelta(draw.randint(3, 120)), end)


SHARED = [
    Question(topic, is_chinese, date(2025, month, 3), date(2025, month, 24))
    for topic in _WORDINGS
    for is_chinese, month in ((False, 5), (True, 10))
]


class Truth:
    def __init__(self, file: Path) -> None:
        self._days: dict[tuple[str, date], dict[str, Decimal]] = {}
        with duckdb.connect(file, read_only=True) as connection:
            for topic, sql in _BY_DAY.items():
                for day, label, figure in connection.execute(sql).fetchall():
                    self._days.setdefault((topic, day), {})[label] = Decimal(figure)

    def figures(self, question: Question) -> dict[str, Decimal]:
        """By the name of the group; a total has the empty name."""
        totals: dict[str, Decimal] = {}
        for offset in range((question.end - question.start).days + 1):
            for label, figure in self._days.get((question.topic, question.start + timedelta(offset)), {}).items():
                totals[label] = totals.get(label, 0) + figure
        return totals
