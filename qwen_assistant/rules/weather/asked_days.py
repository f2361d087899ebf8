"""The days that a weather question is about."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from qwen_assistant.language.calendar import Days
from qwen_assistant.language.numbers import find_quantities
from qwen_assistant.language.periods import find_periods, unread_dates
from qwen_assistant.language.words import Span, blank, fold
from qwen_assistant.rules.weather.place_names import is_chinese_town

_FUTURE = re.compile(r"\b(?:will|going to|gonna|forecast|expected)\b|'ll\b|会|预报")
_PAST = re.compile(r"\b(?:was|were|did|rained|snowed)\b|[了过][吗没么]|下[了过]")
# What only a question about the weather means by these words: the first and last day, counted from today.
_AHEAD = {
    re.compile(pattern): days
    for pattern, days in {
        "今明后三?天": (0, 2),
        "今明两?天": (0, 1),
        "明后两?天": (1, 2),
        "[这近]两天": (0, 1),
        r"(?:这|最近|近|未来|接下来)几天|最近(?![的\d一两二三四五六七八九十半])|近期": (0, 2),
        r"\b(?:next|coming) (?:few|couple(?: of)?|several) days\b|\b(?:coming days|days ahead)\b": (0, 2),
        r"\b(?:(?:for|of) the week(?! of)|weekly|week ahead|(?:extended|long.range)(?= forecast| weather))\b": (0, 6),
    }.items()
}
_COUNTED = re.compile(
    r"(?:\b\w+[ -]days?(?= (?:weather|forecast|outlook))|[\d一两三四五六七八九十]+[天周](?=的?[天预]))"
)
# 福清明天 holds no 清明, nor 宜春天气 a 春天.
_RUNS_INTO_A_DATE = re.compile(".清(?=明[天日早晚])|.春(?=天气)")
_WHEN_NEXT = re.compile(r"^\W*when\b|\b(?:which|what) day\b|什么时候|哪一?天|啥时候")
_DAYS_TO_LOOK_AHEAD = 7


@dataclass(frozen=True)
class AskedDays:
    periods: list[Days]
    spans: list[Span]
    # Words that look like a date, and were not understood.
    unread: list[str]


def asked_days(question: str, today: date) -> AskedDays:
    question = blank(question, (m.span() for m in _RUNS_INTO_A_DATE.finditer(question) if is_chinese_town(m[0])))
    text = fold(question)
    is_future = bool(_FUTURE.search(text))
    is_past = not is_future and bool(_PAST.search(text))
    ahead = {} if is_past else _days_ahead(text)
    periods = find_periods(blank(question, ahead), today, "past" if is_past else "future")
    # 最近三天的天气 and "the next 3 day forecast" are read as they stand; 三天天气预报 is not.
    if not periods and not ahead and (counted := _COUNTED.search(text)) and (count := _count_of(counted[0])):
        ahead = {counted.span(): (0, count - 1)}
    unread = unread_dates(blank(question, ahead), periods)
    days = [(today + timedelta(first), today + timedelta(last)) for first, last in ahead.values()]
    for period in periods:
        # "Will it rain this week?" does not ask about its days that are over, nor "did it" about those to come.
        is_under_way = period.start <= today <= period.end
        last_over = max(period.start, today - timedelta(1))
        start = today if is_under_way and is_future else period.start
        days.append((start, last_over if is_under_way and is_past else period.end))
    if not days and not is_past and _WHEN_NEXT.search(text):
        days = [(today, today + timedelta(_DAYS_TO_LOOK_AHEAD - 1))]
    spans = [*ahead, *(period.span for period in periods)]
    spans += [match.span() for words in unread for match in re.finditer(re.escape(words), question)]
    return AskedDays(days, spans, unread)


def _days_ahead(text: str) -> dict[Span, tuple[int, int]]:
    found: dict[Span, tuple[int, int]] = {}
    for pattern, days in _AHEAD.items():
        found |= {match.span(): days for match in pattern.finditer(blank(text, found))}
    return found


def _count_of(words: str) -> int:
    quantities = find_quantities(words.replace("-", " "))
    return min(int(quantities[0].value), 1_000) * (7 if words.endswith("周") else 1) if quantities else 0
