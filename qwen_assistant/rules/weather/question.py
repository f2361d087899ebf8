"""Reads a weather question: which days, where, about what, and whether that is all it asks."""

import re
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from qwen_assistant.language.questions import asks_about_a_rule
from qwen_assistant.language.words import PhraseMatch, Span, blank, fold, names_in, phrase_book, whole_words
from qwen_assistant.rules.fit import ToolFit
from qwen_assistant.rules.weather.asked_days import AskedDays, asked_days
from qwen_assistant.rules.weather.place_names import PlaceMention, PlaceName, may_hide_a_town, named_places

_VOCABULARY = ("weather", "weather_asides", "filler")
# The classes of the lexicon's weather section. The first are about nothing else; the others need company.
_SURE = frozenset(["weather", "rain", "snow", "sky", "wind", "humidity", "uv", "not_held"])
_GENERAL = frozenset(["warmth", "forecast", "gear", "extreme"])
# With more, a general word is taken to be about one of them.
_MAX_OTHER_WORDS = 2
_SIMPLIFIED = str.maketrans(
    "氣麼樣會嗎風溫熱傘預報幾雲陰帶濕線質颱現沒況這裡", "气么样会吗风温热伞预报几云阴带湿线质台现没况这里"
)
_CONDITION = re.compile(
    r"的话|如果|要是|万一|(?<!是)[雨雪风]天(?!气)|[雨雪风]的?时|[雨雪]的?[那日]"
    r"|\bif\b|\b(?:when|whenever|while|time) (?:it|the weather|there)\b"
    r"|\b(?:in case|because of|due to|despite|on (?:a )?(?:rainy|snowy|windy|wet) days?)\b"
    r"|\b(?:in|during) (?:the |a )?(?:(?:bad|wet|hot|cold|heavy|light|strong|high) )?(?:rain|snow|winds?|weather)\b"
    r"|\bfor (?:bad|wet|severe) weather\b"
)
_ENDS_ON_WEATHER = re.compile(
    r"(?:天气|气温)(?:怎么?样|如何|咋样|好吗)?\W*$|(?:[雨雪冷热伞度][吗么呢]|冷不冷|热不热|[几少]度)\W*$"
    r"|\b(?:weather|rain|snow)(?:ing|ed|y)?(?: like| be| forecast| report)*\W*$"
)
# The "it" of "will it be cold", and "what is the weather".
_ASKS_OF_THE_SKY = re.compile(
    r"\b(?:is|will|was|did|does|would|what'?s|how'?s) it\b|\bit(?:'s|'ll| is| will)\b"
    r"|\b(?:what|how)\W*(?:\w+ ){0,4}the weather\b|\bweather (?:forecast|report|update)\b"
)
# These only lead up to the question, though they read as a condition or as asking leave.
_LEAD_IN = re.compile(
    r"\b(?:know|tell me|see|check|wonder|wondering|curious|find out|idea|ask) (?:if|when)\b|\bis the next time\b"
    r"|\b(?:can|could|may) i (?:please )?(?:get|hear|check|find out)(?= (?:the|a|today's|tomorrow's) (?:\w+ )?weather)"
)
_ENDS_ON_WILL_IT = re.compile(r"(?:\bwill it (?:rain|snow)|会下[雨雪]吗)\W*$")
_HOW = re.compile(r"\b(?:how|like|look\w*)\b|怎么?样|如何")
_NEED = re.compile(r"\b(?:need|should|shall)\b|要|该|穿什么")
_TIME_OF_DAY = re.compile(
    r"[上中下]午|[今明昨早傍]晚|[今明]早|晚上|早[上晨]|夜|白天|[\d一两三四五六七八九十]点|\d ?[ap]m\b|\d:\d\d"
    r"|\b(?:morning|noon|afternoon|evening|(?:to|over|mid)?night|o'clock)\b"
)
# A number that is a temperature or an hour, and so no date.
_FIGURE = re.compile(
    r"\d+(?= ?(?:degree|°|℃|度|点|[ap]m\b|o'clock))|\d+:\d\d|(?:(?<=over )|(?<=above )|(?<=below ))\d+"
)
_IS_HAPPENING = re.compile(r"\bis it (?:still )?\w+ing\b(?! to)|[雨雪]了[吗没么]|在下")


@dataclass(frozen=True)
class WeatherQuestion:
    """A question as the rules parse it for the weather tool: its days, places and topics."""

    text: str
    days: AskedDays
    unread_dates: list[str]
    places: list[PlaceName]
    names_home: bool
    # The lexicon's classes that it touches, each with its words.
    topics: dict[str, list[str]]
    wants_now: bool
    wants_part_of_day: bool
    # Whether the weather is all of the question, its main point, only a word in it, or not asked at all.
    fit: ToolFit

    @property
    def weather_words(self) -> list[str]:
        return [word for topic, words in self.topics.items() if topic in _SURE | _GENERAL for word in words]

    @property
    def asides(self) -> list[str]:
        return [word for topic, words in self.topics.items() if topic not in _SURE | _GENERAL for word in words]


def may_be_about_weather(question: str) -> bool:
    """Whether it holds any weather word. It is a cheap filter, since every question goes through it."""
    return bool(phrase_book("weather").find(question.translate(_SIMPLIFIED)))


@lru_cache(maxsize=256)
def read_weather_question(question: str, today: date, own_names: tuple[str, ...]) -> WeatherQuestion:
    question = question.translate(_SIMPLIFIED)
    days = asked_days(question, today)
    rest = blank(question, [*days.spans, *(match.span() for match in _FIGURE.finditer(fold(question)))])
    home = names_in(rest, own_names)
    rest = blank(rest, (found.span for found in home))
    places = named_places(rest, _VOCABULARY)
    pieces = phrase_book(*_VOCABULARY).read(blank(rest, (named.span for named in places)))
    topics: dict[str, list[str]] = {}
    for piece in pieces:
        for meaning in piece.meanings:
            topics.setdefault(meaning, []).append(question[slice(*piece.span)])
    # With no period beside it, a stray number or "my birthday" is a date that was not understood.
    undated = [] if days.periods or days.unread else [p.span for p in pieces if _is_undated(p, rest, topics)]
    other_words = [piece.span for piece in pieces if not piece.meanings and piece.span not in undated]
    fit = _fit(question, set(topics), bool(days.spans), places, other_words)
    return WeatherQuestion(
        text=question,
        days=days,
        unread_dates=days.unread + whole_words(question, undated),
        places=list(dict.fromkeys(named.place for named in places)),
        names_home=bool(home),
        topics=topics,
        wants_now=not days.periods and ("now" in topics or bool(_IS_HAPPENING.search(fold(question)))),
        wants_part_of_day=bool(_TIME_OF_DAY.search(fold(question))),
        fit=ToolFit.NONE if may_hide_a_town(rest, pieces) else fit,
    )


def _is_undated(piece: PhraseMatch[str], text: str, topics: dict[str, list[str]]) -> bool:
    return "undated" in piece.meanings or (text[piece.span[0]].isdigit() and not _SURE.isdisjoint(topics))


def is_a_circumstance(question: str) -> bool:
    """Whether the weather is only a condition in another question ("if it rains..."), and so no answer to it."""
    text = _LEAD_IN.sub("", fold(question))
    return bool(_CONDITION.search(text)) and not _ENDS_ON_WILL_IT.search(text)


def _fit(
    question: str, topics: set[str], has_day: bool, places: list[PlaceMention], other_words: list[Span]
) -> ToolFit:
    text = _LEAD_IN.sub("", fold(question))
    if is_a_circumstance(question) or (other_words and asks_about_a_rule(text)):
        return ToolFit.NONE
    if not other_words and (topics & _SURE or _general_words_suffice(question, topics, has_day, places)):
        return ToolFit.CERTAIN
    is_framed = bool(_ASKS_OF_THE_SKY.search(text) or _ENDS_ON_WEATHER.search(text))
    if topics & (_SURE - {"not_held"}):
        has_setting = has_day or "now" in topics or any(not named.is_doubtful for named in places)
        return ToolFit.LIKELY if has_setting or is_framed else ToolFit.WEAK if "weather" in topics else ToolFit.NONE
    is_felt = "warmth" in topics and (is_framed or "outside" in topics)
    needs_gear = "gear" in topics and (is_framed or _NEED.search(text)) and not asks_about_a_rule(question)
    is_mostly_known = len(whole_words(question, other_words)) <= _MAX_OTHER_WORDS
    return ToolFit.LIKELY if (is_felt or needs_gear) and is_mostly_known else ToolFit.NONE


def _general_words_suffice(question: str, topics: set[str], has_day: bool, places: list[PlaceMention]) -> bool:
    """Words such as "forecast", "hot" and "coat" mean the weather where nothing else is there for them to be about."""
    if any(named.is_doubtful for named in places):
        return False
    text = fold(question)
    if "gear" in topics:
        return (has_day or bool(_NEED.search(text))) and not asks_about_a_rule(question)
    is_set_in_time = has_day or "now" in topics
    return bool(
        topics & _GENERAL
        or ("outside" in topics and (_ASKS_OF_THE_SKY.search(text) or _HOW.search(text)))
        or ("conditions" in topics and (places or is_set_in_time or "outside" in topics))
    )
