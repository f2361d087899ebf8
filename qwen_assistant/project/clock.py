"""A project's time zone and its "today"."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from qwen_assistant.errors import UsageError, one_line


class ProjectClock:
    """Tells the time in the project's zone. With `today`, the date is fixed and only the time of day moves."""

    def __init__(self, time_zone: str, today: date | str | None = None) -> None:
        self.zone = ZoneInfo(time_zone)
        self.fixed_today = _as_date(today)

    def now(self) -> datetime:
        now = datetime.now(self.zone)
        return datetime.combine(self.fixed_today, now.timetz()) if self.fixed_today else now

    def day_at(self, timestamp: float) -> date:
        """What "today" was at that moment."""
        return self.fixed_today or datetime.fromtimestamp(timestamp, self.zone).date()


def _as_date(today: date | str | None) -> date | None:
    try:
        day = date.fromisoformat(today) if isinstance(today, str) else today
    except ValueError:
        raise UsageError(f"Today must be a date such as 2026-03-31, not '{one_line(today, limit=40)}'.") from None
    if day and not 1900 <= day.year <= 2999:
        raise UsageError(f"Today must lie between the years 1900 and 2999, not in {day.year}.")
    return day.date() if isinstance(day, datetime) else day
