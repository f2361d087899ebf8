"""A forecast request: which days, and whether to pick among them, total them or average them."""

from dataclasses import dataclass
from datetime import date

from qwen_assistant.answer import Pick
from qwen_assistant.language.calendar import Days, each_day


@dataclass(frozen=True, kw_only=True)
class ForecastRequest:
    periods: list[Days]
    # Monday is 0.
    weekdays: frozenset[int] = frozenset(range(7))
    pick: Pick | None = None
    count: int = 1
    # The pick is of a whole weekend, rather than of one of its days.
    picks_a_weekend: bool = False
    # One total over all the periods, rather than one for each.
    is_one_total: bool = False
    wants_average: bool = False
    wants_now: bool = False

    @property
    def days(self) -> list[date]:
        return sorted({day for days in self.periods for day in each_day(*days) if day.weekday() in self.weekdays})
