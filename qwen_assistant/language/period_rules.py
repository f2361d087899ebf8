"""The ways to write a date or a period. Each rule turns a match, and the day it is said on, into days."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta

from qwen_assistant.language.calendar import CHINESE_WEEKDAYS, MONTHS, WEEKDAYS, Days, containing, months_from
from qwen_assistant.language.numbers import CHINESE_NUMBER, ENGLISH_NUMBER, to_integer

Repeats = Literal["week", "month", "year"] | None
Match = re.Match[str]
Resolver = Callable[[Match, date], Days]


@dataclass(frozen=True)
class Rule:
    pattern: re.Pattern[str]
    resolve: Resolver
    # The cycle in which the words recur, unless the group `anchor` pins them down.
    cycle: Repeats

    def repeats(self, match: Match) -> Repeats:
        return None if match.groupdict().get("anchor") else self.cycle


class NotThisRule(Exception):
    """The words matched, but are for other rules to read: "3 and 7 May" is two days, not a range."""


RULES: list[Rule] = []


def _rule(*patterns: str, cycle: Repeats = None) -> Callable[[Resolver], Resolver]:
    def register(resolve: Resolver) -> Resolver:
        RULES.extend(Rule(re.compile(pattern), resolve, cycle) for pattern in patterns)
        return resolve

    return register


_DAY_WORDS = {"大前天": -3, "前天": -2, "昨天": -1, "昨日": -1, "昨晚": -1, "今天": 0, "今日": 0, "今晚": 0, "明天": 1}
_DAY_WORDS |= {"明日": 1, "明早": 1, "明晚": 1, "后天": 2, "大后天": 3, "yesterday": -1, "today": 0, "tonight": 0}
_DAY_WORDS |= {"tomorrow": 1, "day before yesterday": -2, "day after tomorrow": 2}
_SHIFTS = {"上上": -2, "上": -1, "本": 0, "这": 0, "当": 0, "下": 1, "下下": 2, "前": -2, "去": -1, "今": 0, "明": 1}
_SHIFTS |= {"后": 2, "last": -1, "previous": -1, "this": 0, "current": 0, "next": 1}
_UNITS = {"天": "day", "日": "day", "周": "week", "星期": "week", "礼拜": "week", "月": "month", "季度": "quarter"}
_UNITS |= {"年": "year"}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_WEEKDAY_NUMBERS = {name[:3].lower(): number for number, name in enumerate(WEEKDAYS)}

_N = rf"(?<![\d.])(?:\d{{1,4}}|{CHINESE_NUMBER}|{ENGLISH_NUMBER})"
_SHIFT = "上上|下下|上|下|本|这"
_WEEK = "(?:周|星期|礼拜)"
_YEAR = r"(?:(?<!\d)\d{4}|[一二][〇零九][〇零一二三四五六七八九]{2}|(?<!\d)[12]\d(?= ?年 ?\d)|[前去今明后]) ?年"
_MONTH = r"(?P<month>(?<![\d.])\d{1,2}|十[一二]?|[一二三四五六七八九]) ?月份?"
_DAY = r"(?P<day>(?<![\d.])\d{1,2}|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
_EN_SHIFT = "last|previous|this|current|next"
_EN_UNIT = "(?P<unit>day|week|month|quarter|year)"
_EN_YEAR = r"(?:(?:19|20)\d\d(?![\d,.]?\d)|(?:last|this|next) year)"
_EN_FULL_MONTH = "|".join(name.lower() for name in MONTHS)
_EN_MONTH = rf"\b(?P<month>{_EN_FULL_MONTH}|sept|{'|'.join(_MONTH_NUMBERS)})\b\.?"
_EN_DAY = r"(?<![\d.,:])(?P<day>\d{1,2})(?:st|nd|rd|th)?(?![\d%°]|[.,:]\d)\b"
_EN_LAST_DAY = _EN_DAY.replace("<day>", "<last>")
_EN_OF_YEAR = rf"(?:,? (?:of )?(?P<anchor>{_EN_YEAR}))?"
_EN_WEEKDAY = rf"(?P<weekday>{'|'.join(name.lower() for name in WEEKDAYS)})\b"
_EN_LINK = r"(?: ?[-–—] ?| to | through )"


def _year(match: Match, today: date) -> int:
    text = (match["anchor"] or "").removesuffix("年").removesuffix("year").strip()
    if not text or text in _SHIFTS:
        return today.year + _SHIFTS.get(text, 0)
    year = to_integer(text)
    return year + 2000 if year < 100 else year


def _month(match: Match) -> int:
    return _MONTH_NUMBERS.get(match["month"][:3]) or to_integer(match["month"])


def _unit(match: Match) -> str:
    return _UNITS.get(match["unit"], match["unit"])


def _length(count: int, unit: str) -> relativedelta:
    days, months = {"day": (1, 0), "week": (7, 0), "month": (0, 1), "quarter": (0, 3), "year": (0, 12)}[unit]
    return relativedelta(days=days * count, months=months * count)


@_rule("|".join(rf"\b{word}\b" if word.isascii() else word for word in sorted(_DAY_WORDS, key=len, reverse=True)))
def _named_day(match: Match, today: date) -> Days:
    return containing(today, "day", _DAY_WORDS[match[0]])


@_rule(
    rf"(?<![以之])(?P<shift>{_SHIFT}|当)一?个?(?P<unit>周|星期|礼拜|月|季度)份?",
    r"(?<![以之目])(?P<shift>[前去今明后本上])(?P<unit>年)度?(?!的?同[期月])",
    rf"(?<!same period )(?<!same month )(?<!same time )(?<!same day )"
    rf"\b(?P<shift>{_EN_SHIFT}) (?P<unit>week|month|quarter|year)\b",
)
def _shifted(match: Match, today: date) -> Days:
    return containing(today, _unit(match), _SHIFTS[match["shift"]])


@_rule(r"去年的?今[天日]|\bthis day last year\b|\ba year ago today\b")
def _a_year_ago(match: Match, today: date) -> Days:
    return containing(today - relativedelta(years=1), "day")


@_rule(rf"\b{_EN_UNIT} before last\b")
def _before_last(match: Match, today: date) -> Days:
    return containing(today, _unit(match), -2)


@_rule(
    rf"(?<!每)(?<!每个)(?:(?P<anchor>{_SHIFT})个?)?{_WEEK}(?P<weekday>[一二三四五六日天1-7])"
    rf"(?!共|(?<=\d)[\d,.天日个家名]|(?<=天)气)",
    rf"(?<!every )\b(?:(?P<anchor>{_EN_SHIFT}) )?{_EN_WEEKDAY}",
    rf"\b(?P<weekday>{'|'.join(_WEEKDAY_NUMBERS)})\b"
    rf"(?=[:,.]? \d|:|[–-]\w{{3}}\b|,? (?:{'|'.join(_MONTH_NUMBERS)}))(?P<anchor>)",
    rf"\b{_EN_WEEKDAY},? (?:of )?(?P<anchor>{_EN_SHIFT}) week\b",
    rf"\b(?P<anchor>{_EN_SHIFT}) week,? (?:on )?{_EN_WEEKDAY}",
    cycle="week",
)
def _weekday(match: Match, today: date) -> Days:
    name = match["weekday"].replace("天", "日")
    if name.isdigit():
        index = int(name) - 1
    else:
        index = _WEEKDAY_NUMBERS[name[:3]] if name.isascii() else CHINESE_WEEKDAYS.index(name)
    return containing(containing(today, "week", _SHIFTS.get(match["anchor"], 0))[0], "day", index)


@_rule(
    rf"(?<!每)(?<!每个)(?:(?P<anchor>{_SHIFT})个?)?周末",
    rf"(?<!every )\b(?:(?P<anchor>{_EN_SHIFT}) |(?<=the ))weekend\b",
    cycle="week",
)
def _weekend(match: Match, today: date) -> Days:
    sunday = containing(today, "week", _SHIFTS.get(match["anchor"], 0))[1]
    return sunday - timedelta(1), sunday


@_rule(
    rf"(?P<way>最近|过去|近|未来|接下来|今后)的? ?(?P<count>{_N}) ?个?(?P<unit>天|日|周|星期|月|季度|年)",
    rf"\b(?P<way>last|past|previous|next|coming) (?P<count>{_N}) {_EN_UNIT}s?\b",
    rf"\b(?P<way>past|coming) (?P<count>){_EN_UNIT}\b",
)
def _run_of(match: Match, today: date) -> Days:
    """Today is not over, so it belongs to neither the last nor the next N days."""
    length = _length(to_integer(match["count"] or "1"), _unit(match))
    if not length:
        raise ValueError("an empty period")
    if match["way"] in ("未来", "接下来", "今后", "next", "coming"):
        return today + timedelta(1), today + length
    return today - length, today - timedelta(1)


@_rule(
    rf"(?P<count>{_N}) ?个?(?P<unit>天|周|星期|(?<=个)月)[以之]?(?P<way>[前后])",
    rf"(?P<count>{_N}|\ba) (?P<unit>day|week|month)s? (?P<way>ago|from now|from today)\b",
    rf"\b(?P<way>in) (?P<count>{_N}|a) (?P<unit>day|week|month)s?\b",
)
def _days_away(match: Match, today: date) -> Days:
    count = 1 if match["count"] == "a" else to_integer(match["count"])
    count = -count if match["way"] in ("前", "ago") else count
    if _unit(match) == "month":
        return containing(today, "month", count)
    return containing(today + _length(count, _unit(match)), "day")


@_rule(
    r"(?<!\d)(?P<anchor>\d{4})(?P<mark>[-/.])(?P<month>\d{1,2})(?P=mark)(?P<day>\d{1,2})(?!\d)",
    r"(?<![\d.])(?P<anchor>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)(?![\d.])",
    rf"(?:(?P<anchor>{_YEAR})的? ?)?{_MONTH} ?{_DAY} ?[日号]",
    rf"(?:(?P<anchor>{_YEAR})的? ?)?{_MONTH}(?P<day>\d{{1,2}})(?![\d.,个名位家天人万%元单辆])",
    rf"{_EN_DAY} (?:of )?{_EN_MONTH}{_EN_OF_YEAR}",
    rf"{_EN_MONTH} (?:the )?{_EN_DAY}{_EN_OF_YEAR}",
    cycle="year",
)
def _calendar_day(match: Match, today: date) -> Days:
    return containing(date(_year(match, today), _month(match), to_integer(match["day"])), "day")


@_rule(
    rf"(?:\b(?:from|between) )?{_EN_DAY}(?:{_EN_LINK}|(?P<and> and )){_EN_LAST_DAY} {_EN_MONTH}{_EN_OF_YEAR}",
    rf"{_EN_MONTH} {_EN_DAY}(?:{_EN_LINK}|(?P<and> and )){_EN_LAST_DAY}(?! (?:{_EN_FULL_MONTH})){_EN_OF_YEAR}",
    rf"(?:(?P<anchor>{_YEAR}) ?)?{_MONTH} ?{_DAY}[-–—~到至](?P<last>\d{{1,2}})[日号]",
    cycle="year",
)
def _days_of_month(match: Match, today: date) -> Days:
    first, last = (date(_year(match, today), _month(match), to_integer(match[key])) for key in ("day", "last"))
    two_days_apart = match.groupdict().get("and") and not match[0].startswith("between") and (last - first).days > 1
    if first > last or two_days_apart:
        raise NotThisRule
    return first, last


@_rule(
    rf"(?:(?P<anchor>{_SHIFT})个?月的?|(?<![月第近])){_DAY}(?:号(?![线门楼口馆店厅仓])|(?<=\d)日(?![内游均]))",
    r"\bthe (?P<day>\d{1,2})(?:st|nd|rd|th)\b(?: of (?P<anchor>last|this|next) month|(?! [a-z]+est\b| most| place))",
    rf"(?<=day ){_EN_DAY}(?= (?:to|and|through) \w+day)(?P<anchor>)",
    cycle="month",
)
def _day_of_month(match: Match, today: date) -> Days:
    month_start = containing(today, "month", _SHIFTS.get(match["anchor"], 0))[0]
    return containing(month_start.replace(day=to_integer(match["day"])), "day")


@_rule(
    rf"(?:(?P<anchor>{_YEAR})的? ?)?(?:(?<![每这那哪])|(?=\d)){_MONTH}",
    r"(?<![\d.])(?P<anchor>(?:19|20)\d\d)[-/](?P<month>\d\d)(?![-/\d])",
    rf"{_EN_MONTH},? (?:of )?(?P<anchor>{_EN_YEAR})",
    rf"\b(?P<month>{_EN_FULL_MONTH.replace('|may', '')}|jan|feb|mar|apr|ju[nl]|aug|sept?|oct|nov|dec)\b(?P<anchor>)",
    r"(?:(?<=\bin )|(?<=\bof )|(?<=\bto )|(?<=\bfor )|(?<=\bfrom )|(?<=\bduring ))(?P<month>may)\b(?P<anchor>)",
    r"\b(?P<month>may)(?=[:,.?)']| [(\d]|$| (?:and|was|had|saw|with|at|to|respectively)\b)(?P<anchor>)",
    cycle="year",
)
def _calendar_month(match: Match, today: date) -> Days:
    return months_from(_year(match, today), _month(match))


@_rule(
    rf"(?:(?P<anchor>{_YEAR}) ?)?(?P<month>(?<![\d.])\d{{1,2}})[-–—~到至](?P<last>\d{{1,2}})月份?",
    cycle="year",
)
def _months_of_year(match: Match, today: date) -> Days:
    return months_from(_year(match, today), _month(match), (int(match["last"]) - _month(match)) % 12 + 1)


@_rule(rf"\b(?P<shift>last|this|next) (?P<month>{_EN_FULL_MONTH})\b")
def _shifted_month(match: Match, today: date) -> Days:
    month = _month(match)
    shift = {"last": -(month >= today.month), "this": 0, "next": int(month <= today.month)}[match["shift"]]
    return months_from(today.year + shift, month)


@_rule(
    rf"(?:(?P<anchor>{_YEAR})的? ?)?(?<![上下这每])第?(?P<nth>[一二三四1-4])季度",
    rf"(?:(?P<anchor>{_YEAR}|\b20\d\d)[ -]?)?(?<![a-z])q(?P<nth>[1-4])(?!\d)",
    rf"\bq(?P<nth>[1-4]){_EN_OF_YEAR}",
    rf"\b(?P<nth>first|second|third|fourth) quarter{_EN_OF_YEAR}",
    cycle="year",
)
def _quarter(match: Match, today: date) -> Days:
    nth = _ORDINALS.get(match["nth"]) or to_integer(match["nth"])
    return months_from(_year(match, today), 3 * nth - 2, 3)


@_rule(
    rf"(?:(?P<anchor>{_YEAR})的? ?)?(?P<half>[上下])半年",
    rf"\b(?P<half>first|second) half of (?P<anchor>{_EN_YEAR})",
    rf"\b(?P<half>h[12]) (?P<anchor>{_EN_YEAR})",
    cycle="year",
)
def _half_year(match: Match, today: date) -> Days:
    return months_from(_year(match, today), 1 if match["half"] in ("上", "first", "h1") else 7, 6)


@_rule(
    rf"(?P<anchor>{_YEAR})(?:全年|度)?(?<![前后]年)(?!度?的?同[期月])",
    r"(?:(?<=\bin )|(?<=\bof )|(?<=\bfor )|(?<=\bduring )|(?<=\byear )|(?<=\bsince )|(?<=\babout ))"
    r"(?P<anchor>(?:19|20)\d\d)(?![\d,.]?\d)\b(?! (?:yuan|people|orders|metres|meters))",
)
def _calendar_year(match: Match, today: date) -> Days:
    return months_from(_year(match, today), 1, 12)


@_rule(
    r"(?P<unit>年)初(?:至今|以来)|(?:今|本)(?P<also>年|月)(?:以来|至今)",
    r"\b(?P<unit>week|month|quarter|year)[- ]to[- ]date\b|\bso far this (?P<also>week|month|quarter|year)\b",
)
def _to_date(match: Match, today: date) -> Days:
    unit = match["unit"] or match["also"]
    return containing(today, _UNITS.get(unit, unit))[0], today
