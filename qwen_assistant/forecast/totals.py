"""Totals for the requested periods: recorded days plus forecast days."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from qwen_assistant.answer import ForecastEvidenceDay, ForecastTotal, RecordedTotal
from qwen_assistant.forecast.daily import Forecaster
from qwen_assistant.forecast.request import ForecastRequest
from qwen_assistant.forecast.series import MeasureHistory
from qwen_assistant.language.calendar import each_day

Rounding = Callable[[float], int | float]


@dataclass(frozen=True)
class ForecastTotals:
    history: MeasureHistory
    forecaster: Forecaster
    listed: list[ForecastEvidenceDay]
    rounded: Rounding
    today: date

    def expected(self, asked: ForecastRequest, picked: list[date]) -> list[ForecastTotal]:
        days = asked.days
        groups = [[day for day in days if start <= day <= end] for start, end in asked.periods]
        groups = [picked] if picked else [days] if asked.is_one_total else groups
        first = min(self.history.values)
        return [
            self._total(own, asked.wants_average)
            for own in groups
            if len(own) > 1 and own[-1] >= self.today and own[0] >= first
        ]

    def recorded(self, asked: ForecastRequest) -> list[RecordedTotal]:
        values = self.history.values
        return [
            RecordedTotal(start, end, sum((values[day] for day in each_day(start, end)), Decimal(0)))
            for start, end in asked.periods
            if end < self.today and all(day in values for day in each_day(start, end))
        ]

    def _total(self, days: list[date], wants_average: bool) -> ForecastTotal:
        values, rounded = self.history.values, self.rounded
        _, low, high = self.forecaster.total(days)
        on_record = [values[day] for day in days if day in values]
        # Days between the last record and today are forecast too, though they are not listed.
        unlisted = self.forecaster.predict(day for day in days if day < self.today and day not in values)
        so_far = float(sum(on_record))
        value = so_far + sum(day.value for day in unlisted) + sum(day.value for day in self.listed if day.date in days)
        return ForecastTotal(
            start=days[0],
            end=days[-1],
            value=rounded(value),
            low=rounded(min(low, value)),
            high=rounded(max(high, value)),
            recorded=(int(so_far) if so_far.is_integer() else so_far) if on_record else None,
            days=len(days),
            average=rounded(value / len(days)) if wants_average else None,
        )
