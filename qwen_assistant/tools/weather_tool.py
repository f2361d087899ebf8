from qwen_agent.tools.base import register_tool

from qwen_assistant.answer import Evidence
from qwen_assistant.tools.base import EvidenceTool, Fit
from qwen_assistant.tools.context import Context
from qwen_assistant.weather.question import WeatherQuestion, read_weather_question


@register_tool("weather_tool")
class WeatherTool(EvidenceTool):
    description = "Gives the weather: now, the forecast for a day, or the average for the time of year."

    def fit(self, question: str, context: Context) -> Fit:
        asked = _read(question, context)
        if asked.is_plain:
            return Fit.CERTAIN
        if not asked.mentions_weather:
            return Fit.NONE
        return Fit.WEAK if asked.is_condition else Fit.LIKELY

    def gather(self, question: str, context: Context) -> Evidence:
        project = context.project
        return project.weather.report(_read(question, context), project.today, context.language, context.notices.append)


def _read(question: str, context: Context) -> WeatherQuestion:
    return read_weather_question(question, context.project.today, context.project.own_names)
