"""Reads a question about days to come: which days, what is asked of them, and the words that name the measure."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise

from qwen_assistant.answer import Pick
from qwen_assistant.forecast.request import ForecastRequest
from qwen_assistant.language.calendar import Days, each_day
from qwen_assistant.language.numbers import CHINESE_NUMBER, ENGLISH_NUMBER, to_integer
from qwen_assistant.language.periods import Period, find_periods, unread_dates
from qwen_assistant.language.questions import asks_something, split_questions
from qwen_assistant.language.words import Span, blank, fold, has_han, phrase_book
from qwen_assistant.rules.day_references import day_pointer
from qwen_assistant.rules.weather.question import may_be_about_weather
from qwen_assistant.sql.catalog.vocabulary.tokens import TokenizedQuestion

_MAX_PICKED = 10
_NEAR_DAYS = 45
# How far a question with no date looks ahead.
_DAYS_TO_SHOW, _DAYS_TO_CHOOSE_FROM = 7, 30
_COUNT = re.compile(
    rf"(?:top )?(?P<count>\d{{1,2}}|{CHINESE_NUMBER}|{ENGLISH_NUMBER})"
    r"(?=天|个(?:周末|工作日|日子)| (?:\w+ ){0,2}\w*days\b)"
)
# "Will it pass 5,000?" is answered by the figure and its interval.
_TARGET = re.compile(
    r"(?:超过|破|过|上|到|\b(?:top|exceed|pass|hit|reach|break|over|more than)) ?(?:\d[\d,.]{2,}[万千]?|\w?[万千])"
)
_SEVERAL_DAYS = re.compile(r"哪几天|哪些天|哪些日子|(?:which|what|\w+est|crowded|busy) \w*days\b")
_CLAUSE = re.compile(r"(?:[^，,。.；;！!？? ]|[,.](?=\d)| (?!我|好[安准提]|因为))+[，,。.；;！!？? ]*")
_NARROWS = re.compile(r"不算|不含|除了|排除|只[看算要]|\b(?:only|except|excluding|without)\b", re.IGNORECASE)
_AHEAD = frozenset(["predict", "will", "visit", "choose"])
_CROWDS = frozenset(["crowd", "quietest", "busiest"])


@dataclass(frozen=True)
class ForecastQuestion:
    """A question as the rules parse it for the forecast tool, before its measure is known."""

    request: ForecastRequest
    # The question without its dates and its words about forecasting: three ways, each with fewer clauses.
    subjects: list[str]
    classes: frozenset[str]
    unread_dates: list[str]
    # Whether it must be about days that have not ended.
    looks_ahead: bool

    @property
    def is_about_crowds(self) -> bool:
        seeks_a_day = self.classes >= {"visit", "best", "day"} or self.classes >= {"choose", "day"}
        return seeks_a_day or bool(self.classes & {*_CROWDS, "people"})


def may_look_ahead(reading: TokenizedQuestion, today: date) -> bool:
    """Whether the question could be about the future. It is a cheap filter, since every question goes through it."""
    periods = reading.periods
    if periods and all(period.end < today and not period.repeats for period in periods):
        # "4 to 8 January" leaves its year open, though it is not marked so.
        may_be_open = any(period.start < period.end and re.search(r"\d", period.text) for period in periods)
        if not (may_be_open and any(p.end >= today for p in find_periods(reading.question, today, "future"))):
            return False
    if any(period.start >= today < period.end for period in periods):
        return True
    found = phrase_book("forecast").find(reading.question)
    return any(
        {*_AHEAD, *_CROWDS, "level", "less", "more", "lowest", "highest"}.intersection(piece.meanings)
        for piece in found
    )


def has_cue(question: str, *kinds: str) -> bool:
    """`kinds` are classes of the lexicon's `forecast`."""
    return any(not set(kinds).isdisjoint(cue.meanings) for cue in phrase_book("forecast").find(question))


def read_forecast_question(reading: TokenizedQuestion, today: date) -> ForecastQuestion:
    question = reading.question
    named = [token.span for token in (*reading.terms, *reading.of_kind("value")) if token.meanings[0].cost < 1]
    # A name in the catalog stays a name, be it "expected revenue" or Will Smith.
    named = [span for span in named if not _is_only_a_cue(question[slice(*span)])]
    # Half of 不算 would be struck out as filler, and leave the opposite.
    named += [token.span for token in reading.tokens if token.classes & {"except", "left out"}]
    named += [t.span for t, after in pairwise(reading.tokens) if "not" in t.classes and after.kind == "value"]
    earlier = {period.span: period.start for period in reading.periods}
    periods = [
        replace(p, repeats="year") if not p.repeats and earlier.get(p.span, p.start) < p.start else p
        for p in find_periods(question, today, "future")
    ]
    dateless = blank(question, (period.span for period in periods))
    count = _COUNT.search(fold(blank(dateless, named)))
    spans = [*(period.span for period in periods), *(m.span() for m in (count, _TARGET.search(fold(dateless))) if m)]
    cues = [piece for piece in phrase_book("forecast").find(blank(question, [*named, *spans])) if piece.meanings]
    cues = [piece for piece in cues if piece.meanings != ("kept",)]
    classes = frozenset(meaning for piece in cues for meaning in piece.meanings)
    asking = [piece.span for piece in cues if not {"aside", "visit", "past", "day"}.issuperset(piece.meanings)]
    # "Pick the warmest day" does not ask for the quietest.
    classes -= {"choose"} if may_be_about_weather(question) else set()
    pick = _pick(classes, sum(period.start == period.end for period in periods))
    periods = [_whole_break(period, today) for period in periods] if pick and len(periods) == 1 else periods
    pointer = None if periods else day_pointer(question)
    dangling = [question[slice(*pointer.span)]] if pointer else []
    weekdays, periods = _weekdays(classes, periods)
    subjects = _subjects(question, [*spans, *(piece.span for piece in cues)], [*named, *asking])
    wanted = to_integer(count["count"]) if count else 3 if _SEVERAL_DAYS.search(fold(question)) else 1
    request = ForecastRequest(
        periods=[(period.start, period.end) for period in periods] or [_when_unsaid(classes, pick, today)],
        weekdays=weekdays,
        pick=pick,
        count=min(wanted, _MAX_PICKED) or 1,
        picks_a_weekend=bool(pick) and weekdays == {5, 6} and "day" not in classes,
        is_one_total="together" in classes,
        wants_average="average" in classes,
        wants_now="now" in classes,
    )
    return ForecastQuestion(
        request=request,
        subjects=subjects,
        classes=classes,
        # Beside a date that was read, one in the background is of no account.
        unread_dates=unread_dates(subjects[1 if periods else 0], []) or dangling,
        looks_ahead=_looks_ahead(classes, periods, pick, today),
    )


def _is_only_a_cue(name: str) -> bool:
    pieces = phrase_book("forecast").read(name)
    is_a_cue = len(pieces) == 1 and bool({"weekends", "workdays", "day", "crowd"}.intersection(pieces[0].meanings))
    return is_a_cue or fold(name) == "visit"


def _whole_break(period: Period, today: date) -> Period:
    """Widens a festival to all its days off, among which "the busiest day of" it is to be found."""
    whole = find_periods(period.text + ("假期" if has_han(period.text) else " holiday"), today, "future")
    return replace(period, start=whole[0].start, end=whole[0].end) if period.holiday and whole else period


def _pick(classes: frozenset[str], single_days: int) -> Pick | None:
    if classes >= {"choose", "day"} and classes.isdisjoint(("busiest", "highest", "more")):
        return "lowest"
    if "day" not in classes and single_days < 2 and classes.isdisjoint(("weekends", "workdays")):
        return None
    if classes >= {"crowd", "most"}:
        return "highest"
    if classes & {"quietest", "lowest"} or classes >= {"less", "day"} or classes >= {"best", "visit"}:
        return "lowest"
    return "highest" if classes & {"busiest", "highest"} or ("day" in classes and classes & {"more", "best"}) else None


def _weekdays(classes: frozenset[str], periods: list[Period]) -> tuple[frozenset[int], list[Period]]:
    """In "Saturdays next month", one period only says which days of the other count."""
    long = [period for period in periods if (period.end - period.start).days >= 6]
    named = [period for period in periods if period.repeats == "week"] if long else []
    weekdays = {day.weekday() for period in named for day in each_day(period.start, period.end)}
    weekdays |= {5, 6} if "weekends" in classes else set(range(5)) if "workdays" in classes else set()
    return frozenset(weekdays or range(7)), [period for period in periods if period not in named]


def _when_unsaid(classes: frozenset[str], pick: Pick | None, today: date) -> Days:
    if pick:
        return today + timedelta(1), today + timedelta(_DAYS_TO_CHOOSE_FROM)
    is_open = classes & {"predict", "weekends", "workdays"} and "now" not in classes
    return (today, today + timedelta(_DAYS_TO_SHOW - 1)) if is_open else (today, today)


def _looks_ahead(classes: frozenset[str], periods: list[Period], pick: Pick | None, today: date) -> bool:
    fixed = [period for period in periods if not period.repeats]
    if any(period.start >= today < period.end for period in fixed):
        return True
    if periods and all(period.end < today for period in periods):
        return False
    if "predict" in classes:
        return True
    asks_how_full = not pick and bool(classes & {"crowd", "level"})
    if ("past" in classes and "will" not in classes) or not periods:
        is_open_pick = bool(pick and classes & _AHEAD)
        return "past" not in classes and (
            is_open_pick or (asks_how_full and bool(classes & {"crowd", "people", "now"}))
        )
    # "Is Saturday busy?" is about the next one, but "was this month busy?" is not about its last days.
    is_still_to_come = all(period.start >= today or (period.end - period.start).days < 2 for period in periods)
    compares_days = len(periods) > 1 and all(period.repeats == "week" for period in periods) and bool(pick)
    is_plan = "visit" in classes and bool(pick or asks_how_full)
    # In December, "which day in January is quietest?" is about the one to come.
    is_near = (
        bool(pick and classes & {*_CROWDS, "people", "less"}) and 0 < (periods[0].start - today).days <= _NEAR_DAYS
    )
    return "will" in classes or is_plan or is_near or (is_still_to_come and (asks_how_full or compares_days))


def _subjects(question: str, struck: list[Span], telling: list[Span]) -> list[str]:
    """The question without the `struck` words, three ways: whole, without background clauses, and its asking clause."""
    rest = re.sub("█", " ", blank(question, struck))
    clauses = [match.span() for match in _CLAUSE.finditer(question)]
    kept = [(a, b) for a, b in clauses if any(a <= start < b for start, _ in telling) or _NARROWS.search(rest[a:b])]
    asking = [span for span in kept if asks_something(question[slice(*span)])][-1:]
    choices = (clauses, kept, asking or kept[-1:]) if len(split_questions(question)) == 1 else (clauses,) * 3
    return [" ".join(" ".join(rest[a:b].rstrip("，,。.；;！!？? ") for a, b in spans).split()) for spans in choices]
