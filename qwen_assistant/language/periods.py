"""Dates and periods in a question, resolved in code."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime

from dateutil.relativedelta import relativedelta

from qwen_assistant.errors import UsageError
from qwen_assistant.language.calendar import Days
from qwen_assistant.language.dates.comparison import earlier_period
from qwen_assistant.language.dates.period import Period, Preference
from qwen_assistant.language.dates.unread import unread_dates
from qwen_assistant.language.numbers import CHINESE_NUMBER, to_integer
from qwen_assistant.language.period_rules import RULES, NotThisRule, Repeats, Rule
from qwen_assistant.language.words import Span, fold

__all__ = ["Period", "Preference", "earlier_period", "find_dates", "find_periods", "unread_dates"]

_LINK = r"\s?(?:到|至|[-–—~]|to|through|until)\s?"
_DAY_AFTER_LINK = re.compile(rf"{_LINK}(\d{{1,2}}|{CHINESE_NUMBER})[日号]")
_SINCE = re.compile("以来|至今|到现在")
_OPENER = re.compile(r"(?:从|\bfrom |\bbetween )$")
_CYCLES = {"week": relativedelta(weeks=1), "month": relativedelta(months=1), "year": relativedelta(years=1)}


def find_periods(text: str, today: date, prefer: Preference = "past") -> list[Period]:
    """The periods that `text` names, in order. `prefer` settles words such as "Friday" or "3月"."""
    if prefer not in ("past", "future"):
        raise UsageError(f"prefer must be 'past' or 'future', not {prefer!r}.")
    if isinstance(today, datetime):
        today = today.date()
    periods: list[Period] = []
    for period in find_dates(text, today, prefer):
        joined = _as_range(text, periods[-1], period) if periods else None
        if joined:
            periods[-1] = joined
        else:
            periods.append(_up_to_today(text, _with_closing_day(text, period), today))
    return [period for n, period in enumerate(periods) if not n or period.span[0] >= periods[n - 1].span[1]]


def find_dates(text: str, today: date, prefer: Preference = "past") -> list[Period]:
    """As `find_periods`, but with the two ends of a range apart."""
    taken: set[int] = set()
    found = []
    for span, days, repeats in sorted(_matches(fold(text), today, prefer), key=lambda m: (m[0][0] - m[0][1], m[0][0])):
        if taken.isdisjoint(range(*span)):
            taken.update(range(*span))
            # A day that does not exist still takes its words, or 2月30日 would be read as February.
            if days:
                found.append(Period(*days, text[span[0] : span[1]], span, repeats))
    return sorted(found, key=lambda period: period.span)


def _matches(text: str, today: date, prefer: Preference) -> Iterator[tuple[Span, Days | None, Repeats]]:
    for rule in RULES:
        for match in rule.pattern.finditer(text):
            with suppress(NotThisRule):
                yield match.span(), _resolved(rule, match, today, prefer), rule.repeats(match)


def _resolved(rule: Rule, match: re.Match[str], today: date, prefer: Preference) -> Days | None:
    repeats = rule.repeats(match)
    direction = -1 if prefer == "past" else 1
    # Eight years always hold a 29 February.
    for shift in range(9 if repeats else 1):
        with suppress(ValueError, OverflowError):
            days = rule.resolve(match, today + _CYCLES[repeats or "year"] * (direction * shift))
            if not repeats or (days[0] <= today if prefer == "past" else days[1] >= today):
                return days
    return None


def _as_range(text: str, first: Period, last: Period) -> Period | None:
    opener = _OPENER.search(fold(text[: first.span[0]]))
    link = fold(text[first.span[1] : last.span[0]])
    if not re.fullmatch(_LINK, link) and not (link == " and " and opener and opener[0] == "between "):
        return None
    start, end = first.start, last.end
    if last.repeats:
        end = _nearest(last.end, last.repeats, first.start, after=True)
    elif first.repeats:
        start = _nearest(first.start, first.repeats, last.end, after=False)
    span = (opener.start() if opener else first.span[0], last.span[1])
    return Period(start, end, text[span[0] : span[1]], span) if start <= end else None


def _nearest(day: date, repeats: str, anchor: date, after: bool) -> date:
    """The recurrence of `day` that is closest to `anchor` on one side of it."""
    if repeats == "week":
        return anchor + relativedelta(days=(day - anchor).days % 7 if after else -((anchor - day).days % 7))
    ends_february = repeats == "year" and (day + relativedelta(days=1)).timetuple()[1:3] == (3, 1)
    moved = relativedelta(day=31 if ends_february else day.day, month=day.month if repeats == "year" else None)
    options = [anchor + _CYCLES[repeats] * shift + moved for shift in (-1, 0, 1)]
    return min(d for d in options if d >= anchor) if after else max(d for d in options if d <= anchor)


def _up_to_today(text: str, period: Period, today: date) -> Period:
    """10月以来, "since October"."""
    before, after = re.search(r"\bsince $", fold(text[: period.span[0]])), _SINCE.match(text, period.span[1])
    if not (before or after) or period.start > today:
        return period
    span = (before.start() if before else period.span[0], after.end() if after else period.span[1])
    return Period(period.start, today, text[span[0] : span[1]], span)


def _with_closing_day(text: str, period: Period) -> Period:
    """10月1日到7日"""
    match = _DAY_AFTER_LINK.match(fold(text), period.span[1])
    if not match or period.start != period.end:
        return period
    try:
        end = period.start.replace(day=to_integer(match[1]))
    except ValueError:
        return period
    span = (period.span[0], match.end())
    return replace(period, end=end, span=span, text=text[span[0] : span[1]]) if end >= period.start else period
