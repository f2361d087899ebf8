"""Reads a weather question: which days, where, and whether that is all it asks."""

import re
from dataclasses import dataclass
from datetime import date

from qwen_assistant.language.calendar import Days
from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.places import find_places
from qwen_assistant.language.words import PhraseBook, blank, fold, lexicon, whole_words

_CONDITION = re.compile(r"的话|如果|要是|万一|雨天|\b(?:if|when|in case)\b")
_ENDS_ON_WEATHER = re.compile(r"天气|气温|[雨雪冷热伞度][吗么呢]?\W*$|weather|temperature|\b(?:rain|snow)\w*\W*$")
_PAST_TENSE = re.compile(r"\b(?:was|were|did)\b|了[吗没]")


@dataclass(frozen=True)
class WeatherQuestion:
    periods: list[Days]
    wants_now: bool
    other_places: list[str]
    unread_dates: list[str]
    mentions_weather: bool
    # Words that are about neither weather, time nor place: 退票 in 下雨能退票吗.
    other_words: list[str]
    # The weather is only the circumstance of another question: "if it rains, ...".
    is_condition: bool

    @property
    def is_plain(self) -> bool:
        return self.mentions_weather and not self.other_words


def read_weather_question(question: str, today: date, own_names: list[str]) -> WeatherQuestion:
    periods = find_periods(question, today, "past" if _PAST_TENSE.search(fold(question)) else "future")
    phrases = PhraseBook(
        [*lexicon("weather"), *lexicon("vague_time"), *lexicon("filler"), *((name, "own") for name in own_names)]
    )
    rest = blank(question, (period.span for period in periods))
    rest = blank(rest, (found.span for found in phrases.find(rest) if "own" in found.meanings))
    places = find_places(rest)
    rest = blank(rest, (match.span() for place in places for match in re.finditer(re.escape(place), rest)))
    pieces = phrases.read(rest)
    # Whatever is unknown in "X的天气" is a place.
    owners = [match.end() - 1 for match in re.finditer(r"\w(?=的?(?:天气|气温))", rest)]
    places += whole_words(question, (p.span for p in pieces if not p.meanings and p.span[0] in owners))
    classes = {meaning for piece in pieces for meaning in piece.meanings}
    # A stray number with no period beside it is a date that was not understood, as in 3/4 or 2月30日.
    unread = [p.span for p in pieces if "vague" in p.meanings or (not periods and rest[p.span[0]].isdigit())]
    return WeatherQuestion(
        periods=[(period.start, period.end) for period in periods],
        is_condition=bool(_CONDITION.search(fold(question)))
        or not (periods or _ENDS_ON_WEATHER.search(fold(question))),
        wants_now="now" in classes,
        other_places=places,
        unread_dates=whole_words(question, unread),
        mentions_weather="weather" in classes,
        other_words=whole_words(question, (p.span for p in pieces if not p.meanings and p.span not in unread)),
    )
