"""Periods made from another: a part of it (3月上旬), an offset from it, or the time since it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from qwen_assistant.language.calendar import Days, containing, each_day, length_of
from qwen_assistant.language.dates.mention import DateMention
from qwen_assistant.language.dates.rules import RULES
from qwen_assistant.language.dates.vocabulary import (
    COUNT,
    EN_COUNT,
    EN_LENGTHS,
    EN_ORDINAL,
    EN_UNIT,
    EN_WEEKDAY,
    UNIT,
    WEEK,
    WHOLE_UNITS,
    Match,
    length_in,
    number,
    unit_of,
    weekday_of,
)

_NTH = rf"(?:第(?P<nth>{COUNT})|最后一|首)"
_EN_NTH = rf"(?:(?P<nth>{EN_ORDINAL})|\blast|\bfinal)"
_EN_OF = "(?:of|in) (?:the )?"
_THURSDAY, _SATURDAY = 3, 5


def _derived(inner: DateMention, kind: str, derive: Callable[[date, date], Days]) -> DateMention:
    return DateMention(
        inner.span, lambda today: derive(*inner.resolve(today)), kind, inner.repeats, is_vague=inner.is_vague
    )


def _pick(match: Match, options: list[date]) -> date:
    """The nth, the first or the last of them."""
    nth = number(match["nth"]) if match["nth"] else 1 if "首" in match[0] else len(options)
    if not 1 <= nth <= len(options):
        raise ValueError("there are not so many")
    return options[nth - 1]


def _each(weekday: int, start: date, end: date) -> list[date]:
    return [day for day in each_day(start, end) if day.weekday() == weekday]


@RULES.extends(
    "@的?(?:全年|整年|一整年|全月|整月|整个月|一整个月|全周|整周)|整个@",
    r"\b(?:all of|the whole of|full[- ]year|(?:the )?(?:month|year) of) @",
    kinds=WHOLE_UNITS,
)
def _all_of(match: Match, inner: DateMention) -> DateMention:
    return inner


@RULES.extends("@的?(?:(?P<third>[上中下])旬|(?P<half>[上下前后])半个?月)", kinds="month")
@RULES.extends(r"\b(?P<half>first|second|1st|2nd|last|latter) half of @(?P<third>)", kinds="month")
def _part_of_month(match: Match, inner: DateMention) -> DateMention:
    first, last = {"上": (1, 10), "中": (11, 20), "下": (21, None)}.get(match["third"]) or (
        (1, 15) if match["half"] in ("上", "前", "first", "1st") else (16, None)
    )
    return _derived(inner, "stretch", lambda start, end: (start.replace(day=first), end.replace(day=last or end.day)))


@RULES.reads("(?P<third>[上中下])旬(?P<half>)", "(?P<third>)(?P<half>[上下])半个?月")
def _part_of_any_month(match: Match) -> DateMention | None:
    return _part_of_month(match, DateMention(match.span(), lambda today: containing(today, "month"), "month", "month"))


@RULES.extends(
    rf"@的?{_NTH}个?{WEEK}(?P<weekday>[一二三四五六日天])(?![共均])",
    rf"{_EN_NTH} {EN_WEEKDAY} {_EN_OF}@",
    kinds="month quarter year",
)
def _nth_weekday(match: Match, inner: DateMention) -> DateMention:
    return _derived(
        inner, "day", lambda *days: containing(_pick(match, _each(weekday_of(match["weekday"]), *days)), "day")
    )


@RULES.reads(rf"\b(?P<nth>first|second|third|fourth|fifth) {EN_WEEKDAY}(?! (?:after|before|of|in)\b)")
def _nth_weekday_of_this_month(match: Match) -> DateMention | None:
    return _nth_weekday(match, DateMention(match.span(), lambda today: containing(today, "month"), "month"))


@RULES.extends(rf"@的?{_NTH}个?周末", rf"{_EN_NTH} weekend {_EN_OF}@", kinds="month quarter year")
def _nth_weekend(match: Match, inner: DateMention) -> DateMention:
    def weekend(start: date, end: date) -> Days:
        saturday = _pick(match, _each(_SATURDAY, start, end))
        return saturday, saturday + timedelta(1)

    return replace(_derived(inner, "weekend", weekend), unit="week")


@RULES.extends(rf"@的?{_NTH}个?{WEEK}", rf"{_EN_NTH} week (?:{_EN_OF})?@", kinds="month quarter half year")
def _nth_week(match: Match, inner: DateMention) -> DateMention | None:
    """As in ISO 8601, a week belongs to the period that holds its Thursday."""
    if match[0].startswith("last week \0"):
        return None
    return _derived(inner, "week", lambda *days: containing(_pick(match, _each(_THURSDAY, *days)), "week"))


@RULES.extends(
    rf"@的?{_NTH}个?(?P<unit>天|日|月|季度)",
    rf"{_EN_NTH} (?P<unit>day|month|quarter) of (?:the )?@",
    kinds=f"{WHOLE_UNITS} holiday day",
)
def _nth_unit(match: Match, inner: DateMention) -> DateMention | None:
    if inner.kind == "day" and not inner.means_days_off:
        return None
    unit = unit_of(match)

    def part(start: date, end: date) -> Days:
        starts = [day for day in each_day(start, end) if containing(day, unit)[0] == day]
        return containing(_pick(match, starts), unit)

    return _derived(inner, unit, part)


@RULES.extends(
    rf"@的?(?P<side>[前头后]|最后)(?P<count>{COUNT})个?(?P<unit>天|周|(?<=个)月|季度)",
    rf"\b(?P<side>first|last|final) (?P<count>{EN_COUNT}) {EN_UNIT}s {_EN_OF}@",
    kinds=f"{WHOLE_UNITS} holiday",
)
def _first_or_last(match: Match, inner: DateMention) -> DateMention:
    def part(start: date, end: date) -> Days:
        if match["side"] in ("前", "头", "first"):
            return start, min(end, start + length_in(match) - timedelta(1))
        return max(start, end + timedelta(1) - length_in(match)), end

    return _derived(inner, "stretch", part)


@RULES.extends(
    r"@(?:所在的?|那一?|当)(?P<unit>周)", r"(?<!last )(?<!first )\b(?P<unit>week|weekend) of (?:the )?@", kinds="day"
)
def _week_around(match: Match, inner: DateMention) -> DateMention:
    def week(start: date, end: date) -> Days:
        monday, sunday = containing(start, "week")
        return (sunday - timedelta(1) if match["unit"] == "weekend" else monday), sunday

    return replace(_derived(inner, "week", week), unit="week")


@RULES.extends(
    rf"(?:{EN_LENGTHS}|\b(?P<count>){EN_UNIT}) (?P<way>starting|beginning|commencing|ending|ended)(?: on| from)? @",
    r"\b(?P<count>)(?P<unit>w)(?P<way>/c) @",
    rf"\bfor {EN_LENGTHS},? (?P<way>from) @",
    rf"从?@(?P<way>起|开始)的?(?P<count>{COUNT})个?{UNIT}内?",
    kinds="day",
)
def _run_from(match: Match, inner: DateMention) -> DateMention:
    def run(start: date, end: date) -> Days:
        length = length_of(1, "week") if match["way"] == "/c" else length_in(match)
        if match["way"].startswith("end"):
            return end + timedelta(1) - length, end
        return start, start + length - timedelta(1)

    return replace(_derived(inner, "run", run), unit="day")


@RULES.extends(
    rf"(?:\b(?P<limit>within|less than|more than) )?(?:{EN_LENGTHS}|\bthe (?P<count>)(?P<unit>day))"
    r" (?P<way>before|after|from) @",
    r"@的?(?P<way>[前后])(?P<count>一)(?P<unit>天)(?P<limit>)",
    kinds="day",
)
def _offset(match: Match, inner: DateMention) -> DateMention | None:
    # "The 7 days before Friday" is a run of days, and "3 days from Monday to Wednesday" no offset.
    is_run = match["limit"] in ("within", "less than") or match.string[: match.start()].endswith("the ")
    if match["way"] == "from" and match.string[match.end() :].startswith((" to ", " until ", " through ")):
        return None

    def moved(start: date, end: date) -> Days:
        gap = timedelta(0 if match["limit"] else 1)
        if match["way"] in ("before", "前"):
            day = start - length_in(match)
            return day, (start - gap if is_run else day)
        day = end + length_in(match)
        return (end + gap if is_run else day), day

    outer = _derived(inner, "run" if is_run else "day", moved)
    return replace(outer, is_vague=outer.is_vague or match["limit"] == "more than")


@RULES.extends(
    r"(?:自从?|从)?@(?:起|开始)?(?:以来|至今|迄今|到(?:现在|目前|如今|今)(?![天日年])|至(?:现在|目前)|截[至止]到?(?:目前|现在))(?:为止)?",
    r"(?:自从?|从)?@(?:起|开始)?到?(?:目前|迄今|现在)为止",
    r"\bsince (?:the )?@",
    r"(?:\bfrom (?:the )?)?@ (?:(?:up )?(?:to|until|till|through) (?:now|date|(?:the )?present)|so far)\b",
    r"\b(?:from|between) (?:the )?@ and now\b",
)
def _up_to_today(match: Match, inner: DateMention) -> DateMention | None:
    if inner.is_vague and inner.kind != "edge":
        return None
    is_so_far = not any(word in match[0] for word in ("since", "from", "从", "自", "以来", "至今", "到"))

    def resolve(today: date) -> Days:
        start, end = inner.days(today, "past")
        # "Last year to date" may mean last year's same days.
        if is_so_far and end < today and inner.kind in WHOLE_UNITS.split():
            raise ValueError("not the current period")
        return start, today

    if inner.kind in ("week", "month", "quarter", "year"):
        return DateMention(inner.span, resolve, "stretch", unit=inner.kind)
    return DateMention(inner.span, resolve, "stretch", unit=inner.unit if inner.kind == "edge" else None)


@RULES.extends(r"\b(?:between now and|(?:from )?now (?:to|until|till|through)) (?:the )?@", "从?现在起?[到至]@")
def _from_today(match: Match, inner: DateMention) -> DateMention:
    is_vague = inner.is_vague and inner.kind != "edge"
    return DateMention(inner.span, lambda today: (today, inner.days(today, "future")[1]), "stretch", is_vague=is_vague)
