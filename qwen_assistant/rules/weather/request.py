"""Scores a question for the weather tool, and turns it into that tool's request."""

import re
from datetime import date, timedelta
from typing import get_args

from qwen_assistant.answer import Evidence, ToolFailure, WeatherEvidence
from qwen_assistant.answer.questions_back import which_day
from qwen_assistant.language.words import Language, fold
from qwen_assistant.rules.day_references import asks_which_day
from qwen_assistant.rules.fit import ToolFit
from qwen_assistant.rules.weather.asked_days import asked_days
from qwen_assistant.rules.weather.question import WeatherQuestion, may_be_about_weather, read_weather_question
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.weather_tool import weather_for
from qwen_assistant.weather.request import Aspect, DayWanted, WeatherRequest

_ALWAYS_HELD = ("rain", "snow", "sky", "warmth", "gear")
_WANTED: dict[DayWanted, str] = {
    "warmest": r"最(?:暖|热)|[气温]度?最高|\b(?:warmest|hottest)\b",
    "coldest": r"最(?:冷|凉)|[气温]度?最低|\b(?:coldest|coolest)\b",
    "wettest": r"雨量?最[大多]|\b(?:wettest|rainiest|most rain)\b",
    "dry": r"[不没]会?有?下?雨|无雨|天气[最比较]*好"
    r"|\b(?:dry|driest|no rain|not rain|without rain|best weather|nicest)\b",
    "wet": r"雨|\b(?:rain\w*|wet)\b",
}


def weather_fit(question: str, context: QuestionContext) -> ToolFit:
    if not may_be_about_weather(question):
        return ToolFit.NONE
    asked = _read(question, context)
    fit = max(asked.fit, ToolFit.LIKELY if _day_wanted(question) in ("warmest", "coldest") else ToolFit.NONE)
    return ToolFit.NONE if fit and _is_for_the_tables(asked, context) else fit


def weather_answer(question: str, context: QuestionContext) -> Evidence:
    request = weather_request(_read(question, context), context.project.today, context.language)
    return request if isinstance(request, ToolFailure) else weather_for(request, context)


def weather_request(asked: WeatherQuestion, today: date, language: Language) -> WeatherRequest | ToolFailure:
    if asked.unread_dates:
        return which_day(WeatherEvidence.tool, " ".join(asked.unread_dates), language, looks_ahead=True)
    periods, topics, day = asked.days.periods, asked.topics, timedelta(1)
    aspects = [aspect for aspect in get_args(Aspect) if aspect in topics]
    return WeatherRequest(
        periods=periods or [(today, today)],
        is_relative=asked_days(asked.text, today + day).periods == [(start + day, end + day) for start, end in periods],
        wants_home=asked.names_home or not asked.places,
        places=asked.places,
        wants_the_usual=any(topic in topics for topic in _ALWAYS_HELD) or not (aspects or "not_held" in topics),
        aspects=aspects,
        not_held=topics.get("not_held", []),
        wants_now=asked.wants_now,
        wants_part_of_day=asked.wants_part_of_day,
        wants_averages="typical" in topics,
        asked_if=None if "typical" in topics else "rain" if "rain" in topics else "snow" if "snow" in topics else None,
        pick=_day_wanted(asked.text),
    )


def _day_wanted(question: str) -> DayWanted | None:
    wanted = (name for name, words in _WANTED.items() if re.search(words, fold(question)))
    return next(wanted, None) if asks_which_day(question) else None


def _read(question: str, context: QuestionContext) -> WeatherQuestion:
    return read_weather_question(question, context.project.today, tuple(context.project.own_names))


def _is_for_the_tables(asked: WeatherQuestion, context: QuestionContext) -> bool:
    """Whether a question with weather words is about the tables after all.

    It may name a column called temperature, or a measure that would pass for a town ("footfall forecast"), or be a bare
    "forecast" in a project with no place.
    """
    tables = None if asked.fit == ToolFit.CERTAIN and "weather" in asked.topics else context.project.reachable_tables
    if tables is None:
        return False
    has_place = asked.places or context.project.settings.weather.place
    if asked.weather_words == asked.topics.get("forecast") and not has_place and tables.logs:
        return True
    is_ahead = any(end > context.project.today for _, end in asked.days.periods)
    # No table holds tomorrow's temperature.
    harmless = [*asked.asides, *(asked.weather_words if is_ahead else ())]
    return any(
        term.meanings[0].kind != "value" and term.meanings[0].cost < 1 and not any(term.text in w for w in harmless)
        for term in tables.read(asked.text).terms
    )
