from typing import TYPE_CHECKING

from qwen_agent.tools.base import register_tool

from qwen_assistant.answer import Evidence, Failure
from qwen_assistant.errors import DatabaseUnreachable
from qwen_assistant.language.messages import say
from qwen_assistant.language.questions import asks_about_a_rule
from qwen_assistant.language.words import phrase_book
from qwen_assistant.rules.forecasts.question import may_look_ahead, read_forecast_question
from qwen_assistant.rules.weather.question import may_be_about_weather
from qwen_assistant.tools.base import EvidenceTool, Fit
from qwen_assistant.tools.context import Context
from qwen_assistant.tools.sql_tool import database_is_down

if TYPE_CHECKING:
    from qwen_assistant.forecast.report import ForecastReport
    from qwen_assistant.rules.tables.answering import TableAnswers


@register_tool("forecast_tool")
class ForecastTool(EvidenceTool):
    description = (
        "Forecasts a daily figure of the business, such as crowds or revenue, for days to come: "
        "how busy a day will be, or which will be the quietest."
    )

    def fit(self, question: str, context: Context) -> Fit:
        try:
            tables = context.project.tables
            return _fit(question, tables, context) if tables else Fit.NONE
        except DatabaseUnreachable:
            return Fit.NONE

    def gather(self, question: str, context: Context) -> Evidence:
        try:
            if (tables := context.project.tables) is None:
                return Failure(self.name, say("no_tables", context.language))
            return _report(question, tables, context).evidence(context.project.settings.country)
        except DatabaseUnreachable as error:
            return database_is_down(self.name, error, context)


def _fit(question: str, tables: "TableAnswers", context: Context) -> Fit:
    reading = tables.read(question)
    if not may_look_ahead(reading, tables.today):
        return Fit.NONE
    asked = read_forecast_question(reading, tables.today)
    # The owner's approved query for "when is it quiet?" stands, unless it is about days that have no rows yet.
    if not asked.looks_ahead or (not reading.periods and tables.verified.match(reading, context.language)):
        return Fit.NONE
    report, says_so = _report(question, tables, context), "predict" in asked.classes
    has_measure = any(token.meanings[0].cost < 1 for token in reading.terms)
    if report.series:
        # Tomorrow's price of something is in the price list, though 多少钱 can also be read as its sales.
        is_a_price = not has_measure and bool(phrase_book("asks_for").find(question)) and "sell" not in reading.classes
        return Fit.CERTAIN if says_so or not (is_a_price or report.is_on_record) else Fit.NONE
    subject = tables.read(asked.subjects[0])
    asks_how_full = asked.is_about_crowds and bool(asked.pick or asked.classes & {"crowd", "level"})
    is_of_the_sky = (
        not (asked.is_about_crowds or has_measure) and may_be_about_weather(question) and bool(subject.unknown_words)
    )
    if (asks_about_a_rule(question) and not asks_how_full) or is_of_the_sky:
        return Fit.NONE
    asks_how_many = "how many" in reading.words and not asked.classes.isdisjoint(("will", "predict"))
    names_a_figure = any(len(term.text) > 1 and tables.is_a_figure(term.meanings[0]) for term in reading.terms)
    is_a_figure = (asks_how_many or names_a_figure) and (says_so or not tables.reaches_ahead(reading))
    if asks_how_full or is_a_figure or (says_so and (asked.is_about_crowds or not subject.unknown_words)):
        return Fit.LIKELY if subject.unknown_words or not (reading.terms or asks_how_full) else Fit.STRONG
    # No table has rows for that day, so this is the tool that can say what is lacking.
    is_of_figures = "how many" in reading.words or "day" in asked.classes or asked.classes >= {"will", "aside"}
    is_a_price = bool(phrase_book("asks_for").find(question))
    return Fit.WEAK if says_so or (is_of_figures and not is_a_price and not tables.reaches_ahead(reading)) else Fit.NONE


def _report(question: str, tables: "TableAnswers", context: Context) -> "ForecastReport":
    # Only a question that looks ahead waits for the statistics to be imported.
    from qwen_assistant.forecast.report import ForecastReport

    return ForecastReport(read_forecast_question(tables.read(question), tables.today), tables, context.language)
