from qwen_agent.tools.base import register_tool

from qwen_assistant.answer import Evidence, WeatherEvidence
from qwen_assistant.rules.weather.question import WeatherQuestion, may_be_about_weather, read_weather_question
from qwen_assistant.tools.base import EvidenceTool, Fit
from qwen_assistant.tools.context import Context
from qwen_assistant.weather.picks import day_wanted, with_pick

_FITS = {"whole": Fit.CERTAIN, "main": Fit.LIKELY, "mention": Fit.WEAK, "none": Fit.NONE}


@register_tool("weather_tool")
class WeatherTool(EvidenceTool):
    description = (
        "Gives the weather, here or in a named city: now, the forecast for a day or several, "
        "what it was on a past day, or the average for the time of year."
    )

    def fit(self, question: str, context: Context) -> Fit:
        if not may_be_about_weather(question):
            return Fit.NONE
        asked = _read(question, context)
        fit = max(_FITS[asked.claim], Fit.LIKELY if day_wanted(question) in ("warmest", "coldest") else Fit.NONE)
        return Fit.NONE if fit and _is_for_the_tables(asked, context) else fit

    def gather(self, question: str, context: Context) -> Evidence:
        project = context.project
        found = project.weather.report(
            _read(question, context), project.today, context.language, context.notices.append
        )
        return with_pick(found, question) if isinstance(found, WeatherEvidence) else found


def _read(question: str, context: Context) -> WeatherQuestion:
    return read_weather_question(question, context.project.today, tuple(context.project.own_names))


def _is_for_the_tables(asked: WeatherQuestion, context: Context) -> bool:
    """A column named temperature, or the footfall of "footfall forecast", which would pass for a town.

    So is a bare "forecast", where there is no place to have weather.
    """
    tables = None if asked.claim == "whole" and "weather" in asked.topics else context.project.reachable_tables
    if tables is None:
        return False
    has_place = asked.places or context.project.settings.weather.place
    if asked.weather_words == asked.topics.get("forecast") and not has_place and tables.planner.schema.logs:
        return True
    is_ahead = any(end > context.project.today for _, end in asked.days.periods)
    # No table holds tomorrow's temperature.
    harmless = [*asked.asides, *(asked.weather_words if is_ahead else ())]
    return any(
        term.meanings[0].kind != "value" and term.meanings[0].cost < 1 and not any(term.text in w for w in harmless)
        for term in tables.read(asked.text).terms
    )
