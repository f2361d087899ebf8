"""weather_tool: the weather now, on past or coming days, or on average."""

import logging

from pydantic import Field

from qwen_assistant.answer import Evidence, WeatherEvidence
from qwen_assistant.language.error_wording import owner_asks
from qwen_assistant.language.words import fold
from qwen_assistant.tools.base import DatedArguments, Tool, arguments_of
from qwen_assistant.tools.calls import ToolCall, ToolResult
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.weather.request import Aspect, DayWanted, PlaceName, WeatherRequest

log = logging.getLogger(__name__)


class WeatherArguments(DatedArguments):
    place: str = Field("", max_length=80, description="'Town' or 'Town, Country'. Leave out for the business's own.")
    also: list[Aspect] = Field(default_factory=list, description="Only if asked for.")
    pick: DayWanted | None = Field(None, description="If it asks which of the days is that.")
    now: bool = Field(False, description="True for this very moment.")
    typical: bool = Field(False, description="True for the averages for the time of year.")


class BuiltInWeatherTool(Tool):
    name = WeatherEvidence.tool
    suits_small_models = True
    description = (
        "Gives the weather, here or in a named town: now, the forecast for a day or several, "
        "what it was on a past day, or the average for the time of year."
    )
    arguments = WeatherArguments

    def run(self, call: ToolCall, context: QuestionContext) -> ToolResult | None:
        given, project = arguments_of(call, WeatherArguments), context.project
        if not call.arguments:
            return None
        name, _, region = map(str.strip, given.place.replace("，", ",").partition(","))
        is_home = not name or fold(name).removesuffix("市") in map(fold, project.own_names)
        request = WeatherRequest(
            periods=[given.days(project.today)],
            is_relative=given.now or not given.start,
            wants_home=is_home,
            places=[] if is_home else [PlaceName(name, region)],
            aspects=given.also,
            wants_now=given.now,
            wants_averages=given.typical,
            pick=given.pick,
        )
        return ToolResult(call, weather_for(request, context))


def weather_for(request: WeatherRequest, context: QuestionContext) -> Evidence:
    project = context.project
    # The reply says that a service failed or that there is none. How, and the remedy, are for the owner.
    notify = context.notices.append if owner_asks() else log.warning
    return project.weather.report(request, project.today, context.language, notify)
