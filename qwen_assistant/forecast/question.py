"""Reads a question about days to come: which days, what is asked of them, and the words that name the measure."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from qwen_assistant.answer import Pick
from qwen_assistant.language.calendar import Days, each_day
from qwen_assistant.language.numbers import CHINESE_NUMBER, ENGLISH_NUMBER, to_integer
from qwen_assistant.language.periods import Period, find_periods, unread_dates
from qwen_assistant.language.questions import split_questions
from qwen_assistant.language.words import Span, blank, fold, phrase_book
from qwen_assistant.sql.reading import Reading

_MAX_PICKED = 10
# How far a question with no date looks ahead.
_DAYS_TO_SHOW, _DAYS_TO_CHOOSE_FROM = 7, 30
_COUNT = re.compile(
    rf"(?:top )?(?P<count>\d{{1,2}}|{CHINESE_NUMBER}|{ENGLISH_NUMBER})"
    r"(?=天|个(?:周末|工作日|日子)| (?:\w+ ){0,2}\w*days\b)"
)
_SEVERAL_DAYS = re.compile(r"哪几天|哪些天|哪些日子|(?:which|what|\w+est|crowded|busy) \w*days\b")
_AHEAD = frozenset(["predict", "will", "visit"])
_CROWDS = frozenset(["crowd", "quietest", "busiest"])


@dataclass(frozen=True)
class ForecastQuestion:
    periods: list[Days]
    # Monday is 0.
    weekdays: frozenset[int]
    pick: Pick | None
    count: int
    # The question without its dates and its words about forecasting, and then its last clause alone.
    subjects: list[str]
    classes: frozenset[str]
    unread_dates: list[str]
    # Whether it must be about days that have not ended.
    looks_ahead: bool

    @property
    def is_about_crowds(self) -> bool:
        return bool(self.classes & {*_CROWDS, "people"}) or self.classes >= {"visit", "best", "day"}

    @property
    def days(self) -> list[date]:
        return sorted({day for days in self.periods for day in each_day(*days) if day.weekday() in self.weekdays})


def may_look_ahead(reading: Reading, today: date) -> bool:
    """A quick test, since every question is put to it."""
    periods = reading.periods
    if periods and all(period.end < today and not period.repeats for period in periods):
        return False
    if any(period.start > today for period in periods):
        return True
    found = phrase_book("forecast").find(reading.question)
    return any({*_AHEAD, *_CROWDS, "level", "less", "more"}.intersection(piece.meanings) for piece in found)


def read_forecast_question(reading: Reading, today: date) -> ForecastQuestion:
    question = reading.question
    named = [token.span for token in (*reading.terms, *reading.of_kind("value")) if token.meanings[0].cost < 1]
    # A name in the catalog stays a name, be it "expected revenue" or Will Smith.
    named = [span for span in named if not _is_only_a_cue(question[slice(*span)])]
    periods = find_periods(question, today, "future")
    dateless = blank(question, (period.span for period in periods))
    count = _COUNT.search(fold(blank(dateless, named)))
    spans = [*(period.span for period in periods), *([count.span()] if count else [])]
    cues = [piece for piece in phrase_book("forecast").find(blank(question, [*named, *spans])) if piece.meanings]
    cues = [piece for piece in cues if piece.meanings != ("kept",)]
    classes = frozenset(meaning for piece in cues for meaning in piece.meanings)
    pick = _pick(classes, len(periods))
    weekdays, periods = _weekdays(classes, periods)
    return ForecastQuestion(
        periods=[(period.start, period.end) for period in periods] or [_when_unsaid(classes, pick, today)],
        weekdays=weekdays,
        pick=pick,
        count=min(
            _MAX_PICKED, to_integer(count["count"]) if count else 3 if _SEVERAL_DAYS.search(fold(question)) else 1
        )
        or 1,
        subjects=_subjects(question, [*spans, *(piece.span for piece in cues)]),
        classes=classes,
        unread_dates=unread_dates(blank(dateless, [*named, *spans, *(piece.span for piece in cues)]), []),
        looks_ahead=_looks_ahead(classes, periods, pick, today),
    )


def _is_only_a_cue(name: str) -> bool:
    pieces = phrase_book("forecast").read(name)
    is_a_cue = len(pieces) == 1 and bool({"weekends", "workdays", "day", "crowd"}.intersection(pieces[0].meanings))
    return is_a_cue or fold(name) == "visit"


def _pick(classes: frozenset[str], periods: int) -> Pick | None:
    if "day" not in classes and periods < 2 and classes.isdisjoint(("weekends", "workdays")):
        return None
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
    if any(period.start > today for period in fixed):
        return True
    if periods and all(period.end < today for period in periods):
        return False
    if "predict" in classes:
        return True
    asks_how_full = not pick and bool(classes & {"crowd", "level"})
    if "past" in classes or not periods:
        is_open_pick = bool(pick and classes & _AHEAD)
        return "past" not in classes and (
            is_open_pick or (asks_how_full and bool(classes & {"crowd", "people", "now"}))
        )
    # "Is Saturday busy?" is about the next one, but "was this month busy?" is not about its last days.
    is_still_to_come = all(period.start >= today or (period.end - period.start).days < 2 for period in periods)
    compares_days = len(periods) > 1 and all(period.repeats == "week" for period in periods) and bool(pick)
    is_plan = "visit" in classes and bool(pick or asks_how_full)
    return "will" in classes or is_plan or (is_still_to_come and (asks_how_full or compares_days))


def _subjects(question: str, struck: list[Span]) -> list[str]:
    rest = re.sub("█+", " ", blank(question, struck))
    clauses = [clause for clause in re.split(r"[，,。.；;！!？?](?!\d)", rest) if clause]
    last = clauses[-1:] if len(split_questions(question)) == 1 else []
    return list(dict.fromkeys(" ".join(text.split()) for text in (" ".join(clauses), *last)))
