"""Mentions that depend on their neighbours: a weekday beside its date, ranges, and lists that share a year."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date

from qwen_assistant.language.calendar import Days, containing, length_of, months_from
from qwen_assistant.language.dates.festivals import festival_days
from qwen_assistant.language.dates.mention import DateMention, Preference, no_days
from qwen_assistant.language.dates.vocabulary import FOUR_DIGIT_YEAR, YEAR, is_amount, number
from qwen_assistant.language.numbers import CHINESE_NUMBER

_LINK = r" ?(?:起?(?:一直|直)?[到至]|截[至止]到?|-{1,2}|~|\b(?:up )?(?:to|through|thru|until|till|til)\b) ?(?:the )?"
_AND = r" ?(?:\band|和|与) ?(?:the )?"
_CONJUNCTION = r"\b(?:and|or|vs\.?|versus|compared (?:to|with))|和|与|跟|以?及|或者?|还是|对?比"
_LIST = rf" ?(?:[,、/&]|,? ?(?:{_CONJUNCTION}))(?: ?in\b)? ?(?:the )?"
_COMPARED = r"[^.?!。;]{1,30}(?:比|较|\b(?:vs\.?|versus|compared (?:to|with)|than)(?: in)? )"
_EN_AND = r",? ?(?:(?:and|or|&) )?(?:the )?"
_BARE_YEAR = rf"{YEAR}|\d{{4}}|(?:last|this|next) year"
_RANGE_OPENER = re.compile(r"(?:自?从|\bfrom |\bbetween )(?:the )?$")
_RANGE_CLOSER = re.compile("之间|期间|间|为止|止")
_CYCLE_ORDER = ("week", "month", "year", None)
_NOT_COUNTED = r"(?![\d%个名位家天人万元单辆月年点时:]|\.\d)"
_SHORT_DAY = re.compile(
    rf"{_LINK}(?:(?P<month>\d{{1,2}})[-./])?(?P<day>\d{{1,2}}|{CHINESE_NUMBER})"
    rf"(?:[日号]|(?<=\d)(?:st|nd|rd|th)?(?![a-z]| [a-z]+s\b){_NOT_COUNTED})"
)
_LISTED_YEAR = re.compile(rf"{_LIST}(?P<year>{FOUR_DIGIT_YEAR})")


def join(mentions: list[DateMention], text: str, today: date, prefer: Preference) -> list[DateMention]:
    mentions = _with_short_forms(mentions, text)
    mentions = _merged(mentions, lambda first, second: _dated_weekday(first, second, text, today, prefer))
    mentions = _merged(mentions, lambda first, second: _range(first, second, text, today, prefer))
    return _sharing_anchors(mentions, text, today, prefer)


def _merged(
    mentions: list[DateMention], merge: Callable[[DateMention, DateMention], DateMention | None]
) -> list[DateMention]:
    merged: list[DateMention] = []
    for mention in mentions:
        both = merge(merged[-1], mention) if merged else None
        if both and (len(merged) < 2 or merged[-2].span[1] <= both.span[0]):
            merged[-1] = both
        else:
            merged.append(mention)
    return merged


def _with_short_forms(mentions: list[DateMention], text: str) -> list[DateMention]:
    """Adds what is a date only beside one: the end of 2024.10.22-10.27, or the 1980 of "1979 or 1980"."""
    found = list(mentions)
    # The list grows as it is walked, so that each year of a list leads to the next.
    for mention in found:
        for short in _short_forms(mention, text):
            if not any(other.span[0] < short.span[1] and short.span[0] < other.span[1] for other in found):
                found.append(short)
    return sorted(found, key=lambda mention: mention.span)


def _short_forms(mention: DateMention, text: str) -> Iterator[DateMention]:
    end = mention.span[1]
    if mention.kind == "day" and mention.repeats != "week" and (closing := _SHORT_DAY.match(text, end)):
        yield _short_day(closing)
    if mention.kind == "year" and (listed := _LISTED_YEAR.match(text, end)) and not is_amount(listed):
        year = int(listed["year"])
        yield DateMention(listed.span("year"), lambda today: months_from(year, 1, 12), "year")


def _short_day(match: re.Match[str]) -> DateMention:
    def resolve(today: date) -> Days:
        return containing(date(today.year, int(match["month"] or today.month), number(match["day"])), "day")

    start = match.start("month" if match["month"] else "day")
    # Vague, since it is no date unless it closes a range.
    return DateMention((start, match.end()), resolve, "edge", "year" if match["month"] else "month", is_vague=True)


def _fixed(mention: DateMention, days: Days) -> DateMention:
    return replace(mention, resolve=lambda today: days, repeats=None)


def _dated_weekday(
    first: DateMention, second: DateMention, text: str, today: date, prefer: Preference
) -> DateMention | None:
    """ "Friday the 15th" is the nearest 15th that is a Friday. Where none is near, the date decides."""
    weekday, day = (first, second) if first.repeats == "week" else (second, first)
    gap = text[first.span[1] : second.span[0]]
    if not (first.kind == second.kind == "day" and weekday.repeats == "week" != day.repeats):
        return None
    if not re.fullmatch(r"[ ,.(]{0,2}(?:the )?", gap):
        return None
    both = replace(day, span=(first.span[0], second.span[1] + ("(" in gap and text.startswith(")", second.span[1]))))
    wanted = weekday.resolve(today)[0].weekday()
    ways: tuple[Preference, ...] = ("past", "future") if prefer == "past" else ("future", "past")
    for way in ways if day.repeats else ():
        with suppress(ValueError, OverflowError):
            days = day.days(today, way)
            if days[0].weekday() == wanted:
                return _fixed(both, days)
    return both


def _range(first: DateMention, last: DateMention, text: str, today: date, prefer: Preference) -> DateMention | None:
    opener = _RANGE_OPENER.search(text, max(0, first.span[0] - 16), first.span[0])
    closer = _RANGE_CLOSER.match(text, last.span[1])
    link = text[first.span[1] : last.span[0]]
    is_between = (opener and "between" in opener[0]) or (closer and closer[0] in ("之间", "间"))
    if not (re.fullmatch(_LINK, link) or (is_between and re.fullmatch(_AND, link))):
        return None
    span = (opener.start() if opener else first.span[0], closer.end() if closer else last.span[1])
    # One end that names no days spoils the other: "from March to the summer of 2025" is not March.
    unread = DateMention(span, no_days, "stretch", is_vague=True)
    if any(end.is_vague and end.kind != "edge" for end in (first, last)):
        return unread
    try:
        start, end = _ends(first, last, today, prefer)
    except (ValueError, OverflowError):
        return unread
    unit = "week" if last.repeats == "week" and (end - start).days < 7 and first.kind == "day" else None
    return DateMention(span, lambda today: (start, end), "stretch", unit=unit) if start <= end else None


def _ends(first: DateMention, last: DateMention, today: date, prefer: Preference) -> Days:
    """The end that says more is settled first, and the other is taken as near to it as it can be."""
    if _CYCLE_ORDER.index(first.repeats) < _CYCLE_ORDER.index(last.repeats):
        end = last.days(today, prefer)[1]
        return first.days(end, "past")[0], end
    start = first.days(today, prefer)[0]
    if not last.repeats:
        return start, last.resolve(today)[1]
    if first.repeats and prefer == "future":
        # A range that is under way is not yet over.
        begun = first.days(today, "past")[0]
        start = begun if last.days(begun, "future")[1] >= today else start
    end = last.days(start, "future")[1]
    if last.repeats == "month" and end.day > start.day and end.month != start.month:
        raise ValueError("the month is shorter than that")
    return start, end


def _sharing_anchors(mentions: list[DateMention], text: str, today: date, prefer: Preference) -> list[DateMention]:
    """In 去年11月、12月 and "March and April 2025" the year is said once. So is the month or the week."""
    shared = list(mentions)
    pairs = [(n, n + 1) for n in range(len(shared) - 1)]
    for source, target in [*pairs, *((second, first) for first, second in reversed(pairs))]:
        left, right = shared[min(source, target)], shared[max(source, target)]
        link = text[left.span[1] : right.span[0]]
        # 去年3月的收入比2月
        is_compared = target > source and left.kind == right.kind and re.fullmatch(_COMPARED, link)
        if not (is_compared or re.fullmatch(_LIST, link)):
            continue
        with suppress(ValueError, OverflowError):
            if re.fullmatch(_BARE_YEAR, text[slice(*shared[target].span)]):
                shared[target] = _same_part(shared[target], shared[source], target > source, today, prefer)
            # Only a written year reaches back: 3月和去年4月 and "March vs April last year" may be in two years.
            elif target > source or re.fullmatch(_EN_AND, link) or re.search(r" \d{4}$", text[slice(*right.span)]):
                shared[target] = _beside(shared[target], shared[source], target > source, today, prefer)
    return shared


def _same_part(year: DateMention, part: DateMention, follows: bool, today: date, prefer: Preference) -> DateMention:
    """The 去年 of 今年国庆和去年比 is last year's holiday, and the 今年 of 今年和去年3月 is this March."""
    if year.kind != "year" or part.is_vague or not (part.holiday or part.kind in ("month", "quarter", "half")):
        return year
    start, end = part.days(today, prefer)
    wanted = year.resolve(today)[0].year
    # 2024年及2025年一季度 is a year and the quarter after it.
    if wanted == end.year or (wanted < end.year and not follows and not part.holiday):
        return year
    if part.holiday:
        days = festival_days(part.holiday, wanted, part.means_days_off)
    else:
        days = months_from(wanted, start.month, end.month - start.month + 1)
    return _fixed(replace(part, span=year.span), days)


def _beside(open_one: DateMention, anchor: DateMention, follows: bool, today: date, prefer: Preference) -> DateMention:
    cycle = open_one.repeats
    if not cycle or anchor.is_vague or _CYCLE_ORDER.index(anchor.repeats) <= _CYCLE_ORDER.index(cycle):
        return open_one
    start, end = anchor.days(today, prefer)
    if anchor.kind != open_one.kind and "stretch" not in (anchor.kind, open_one.kind):
        return open_one
    days = open_one.resolve(end if anchor.holiday else start)
    # 12月、1月 runs over the turn of the year.
    earlier, later = (start, days[0]) if follows else (days[0], start)
    if cycle == "year" and earlier.month >= 11 and later.month <= 2 and not anchor.holiday:
        days = open_one.resolve(start + length_of(1 if follows else -1, "year"))
    return open_one if days == (start, end) else _fixed(open_one, days)
