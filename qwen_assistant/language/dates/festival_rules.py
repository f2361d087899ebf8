"""Festivals and dates of the Chinese calendar: 国庆节, 春节假期, "Thanksgiving", 农历八月十五, 大年初三."""

import re
from dataclasses import replace
from datetime import date, timedelta

from qwen_assistant.language.calendar import Days, containing, length_of
from qwen_assistant.language.dates.festivals import FESTIVALS, festival_days, lunar_day, lunar_month
from qwen_assistant.language.dates.mention import DateMention
from qwen_assistant.language.dates.rules import RULES
from qwen_assistant.language.dates.vocabulary import MONTH, YEAR, Match, anchor_year, month_of, number

_ONE_TO_NINE = "[一二三四五六七八九]"
_ONLY_LUNAR_DAY = rf"初(?:十|{_ONE_TO_NINE})(?![个家天周名])|廿{_ONE_TO_NINE}?|卅"
_LUNAR_DAY = rf"(?P<day>{_ONLY_LUNAR_DAY}|[二三]?十{_ONE_TO_NINE}?|\d{{1,2}}(?=[日号])|{_ONE_TO_NINE}(?=[日号]))[日号]?"
_LUNAR_YEAR = rf"(?:[农阴]历的?(?P<anchor>{YEAR})?)"
_LUNAR_MONTH = rf"(?P<leap>闰)?(?P<month>[正冬腊]|十[一二]?|{_ONE_TO_NINE}|\d{{1,2}})月"


def _festival(match: Match, holiday: str, means_days_off: bool) -> DateMention:
    def resolve(today: date) -> Days:
        return festival_days(holiday, today.year, means_days_off)

    return DateMention(match.span(), resolve, "day", "year", holiday=holiday, means_days_off=means_days_off)


def _register(holiday: str, names: str, means_days_off: bool) -> None:
    # Alternatives are sorted by script, since a pattern with Chinese in it is not tried on English text.
    alternatives = _alternatives(names)
    chinese = "|".join(name for name in alternatives if not name.isascii())
    english = "|".join(name for name in alternatives if name.isascii())
    patterns = [chinese] * bool(chinese) + [rf"\b(?:{english})(?![a-z])"] * bool(english)
    RULES.reads(*patterns)(lambda match: _festival(match, holiday, means_days_off))


def _alternatives(pattern: str) -> list[str]:
    """The top-level branches of a pattern."""
    branches, depth = [""], 0
    for piece in re.split(r"([()|])", pattern):
        depth += {"(": 1, ")": -1}.get(piece, 0)
        if piece == "|" and not depth:
            branches.append("")
        else:
            branches[-1] += piece
    return [branch for branch in branches if branch]


for _key, _entry in FESTIVALS.items():
    _register(_key, _entry.names, means_days_off=False)
    _register(_key, _entry.break_names, means_days_off=True)


@RULES.extends(
    r"\b(?:at|over|during) (?:the )?@(?! (?:holidays?|break|vacation|golden week|week|period)\b)",
    r"@(?=哪[一几]?天[^\W是放呢啊]|剩下)",
    r"@的?(?:(?:小?长假|假期|假日|黄金周|放假)(?:期间)?|期间|假(?![的如设]))",
    r"@ (?:holidays?|break|vacation|golden week|week|period)\b",
    kinds="day",
)
def _days_off(match: Match, inner: DateMention) -> DateMention | None:
    """Of the kind "holiday", it is no period unless that year's days off are known."""
    if not inner.holiday or not inner.repeats:
        return None
    return replace(_festival(match, inner.holiday, means_days_off=True), kind="holiday")


@RULES.extends(r"@(?:小?长假|假期|黄金周)?的?(?P<count>[三四五六七八九3-9])天(?:小?长假|假期)?", kinds="day")
def _counted_days_off(match: Match, inner: DateMention) -> DateMention | None:
    """国庆七天 is seven days from 1 October, even in a year with eight days off."""
    holiday, length = inner.holiday, timedelta(number(match["count"]) - 1)
    if not holiday or not inner.repeats:
        return None

    def resolve(today: date) -> Days:
        start, end = festival_days(holiday, today.year, means_days_off=True)
        if end - start != length:
            start = FESTIVALS[holiday].day_in(today.year)
        return start, start + length

    return replace(inner, resolve=resolve, kind="holiday", means_days_off=True)


@RULES.extends(r"@(?:[当那]一?天|当日|(?=是?(?:哪一?天(?![^\W是放呢啊])|几月|几号|星期几|周几)))", kinds="day")
def _the_day_itself(match: Match, inner: DateMention) -> DateMention | None:
    return _festival(match, inner.holiday, means_days_off=False) if inner.holiday and inner.repeats else None


@RULES.extends(r"\b(?P<shift>last|this|next) @", kinds="day holiday")
def _shifted_festival(match: Match, inner: DateMention) -> DateMention | None:
    def resolve(today: date) -> Days:
        start, end = inner.resolve(today)
        shift = {"last": -(end >= today), "this": 0, "next": int(start <= today)}[match["shift"]]
        return inner.resolve(today + length_of(shift, "year"))

    return replace(inner, resolve=resolve, repeats=None) if inner.holiday and inner.repeats else None


@RULES.resolves(
    rf"{_LUNAR_YEAR}{_LUNAR_MONTH}{_LUNAR_DAY}",
    rf"(?=闰|[正冬腊]月){_LUNAR_MONTH}{_LUNAR_DAY}",
    rf"{MONTH}月(?P<day>{_ONLY_LUNAR_DAY})",
    rf"(?:大年|春节|(?<![今去明前后本上\d])年)(?P<day>初(?:十|{_ONE_TO_NINE})(?![个家天周名月季])|(?<=大年)十五)",
    kind="day",
    cycle="year",
)
def _lunar_day(match: Match, today: date) -> Days:
    groups = match.groupdict()
    year, month = anchor_year(match, today), month_of(groups.get("month") or "正")
    return containing(lunar_day(year, month, number(match["day"]), bool(groups.get("leap"))), "day")


@RULES.resolves(
    rf"{_LUNAR_YEAR}{_LUNAR_MONTH}份?", rf"(?=闰|[正腊]月)(?P<anchor>){_LUNAR_MONTH}", kind="stretch", cycle="year"
)
def _lunar_month(match: Match, today: date) -> Days:
    return lunar_month(anchor_year(match, today), month_of(match["month"]), bool(match["leap"]))
