"""forecast_tool: forecasts a daily measure."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from qwen_assistant.answer import Evidence, ForecastEvidence, Pick, ToolFailure
from qwen_assistant.errors import UsageError
from qwen_assistant.forecast.measures import series_for
from qwen_assistant.forecast.request import ForecastRequest
from qwen_assistant.forecast.series import DailySeriesQueries
from qwen_assistant.language.messages import say
from qwen_assistant.tools.base import DatedArguments, Tool, arguments_of
from qwen_assistant.tools.calls import ToolCall, ToolResult
from qwen_assistant.tools.context import QuestionContext


def _as_a_list(values: Any) -> Any:
    return values if isinstance(values, list) else [values]


class MeasureArguments(DatedArguments):
    measure: str = Field("", description="A metric's name, table.column, or a table's name for a count of its rows.")
    where: dict[str, Annotated[list[str], BeforeValidator(_as_a_list)]] = Field(
        default_factory=dict, description="Maps table.column to the stored values to keep."
    )


class ForecastArguments(MeasureArguments):
    weekdays: list[Annotated[int, Field(ge=1, le=7)]] = Field(
        default_factory=list, description="Only these days of the week; Monday is 1."
    )
    pick: Pick | None = Field(None, description="If it asks which of the days is that.")
    count: int = Field(1, ge=1, le=10, description="How many days to pick.")


class BuiltInForecastTool(Tool):
    name = ForecastEvidence.tool
    suits_small_models = True
    description = (
        "Forecasts one daily figure of the business, such as crowds or revenue, for days to come: each day, "
        "how busy it will be, the period's total with its days so far, or which day will be the quietest."
    )
    arguments = ForecastArguments

    def run(self, call: ToolCall, context: QuestionContext) -> ToolResult | None:
        given = arguments_of(call, ForecastArguments)
        if (database := context.project.database) is None:
            return ToolResult(call, ToolFailure(self.name, say("no_tables", context.language)))
        if not given.measure:
            return None
        if not (given.start or given.end):
            raise UsageError("A forecast needs `start` and `end`.")
        request = ForecastRequest(
            periods=[given.days(database.today)],
            weekdays=frozenset(day - 1 for day in given.weekdays or range(1, 8)),
            pick=given.pick,
            count=given.count,
        )
        series = series_for(given.measure, given.where, database, context.language)
        return ToolResult(call, forecast_for(request, series, context))


def forecast_for(request: ForecastRequest, series: DailySeriesQueries, context: QuestionContext) -> Evidence:
    # Only a question that looks ahead waits for the statistics to be imported.
    from qwen_assistant.forecast.report import forecast_report

    project = context.project
    return forecast_report(request, series, project.require_database(), project.settings.country, context.language)
