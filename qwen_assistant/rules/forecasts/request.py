"""Scores a question for the forecast tool, and turns it into that tool's request and series."""

from contextlib import suppress
from dataclasses import replace

from qwen_assistant.answer import ClarificationChoice, Evidence, ForecastEvidence, ToolFailure
from qwen_assistant.answer.questions_back import which_day
from qwen_assistant.forecast.series import DailySeriesQueries, history_days
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.questions import asks_about_a_rule
from qwen_assistant.language.words import Language, lexicon, phrase_book
from qwen_assistant.rules.fit import ToolFit
from qwen_assistant.rules.forecasts.question import ForecastQuestion, may_look_ahead, read_forecast_question
from qwen_assistant.rules.tables.answering import planner_for
from qwen_assistant.rules.tables.compiler.query import compile_plan
from qwen_assistant.rules.tables.missing_data import what_is_lacking
from qwen_assistant.rules.tables.plan import Aggregate, PlanField, QueryPlan, Unplannable, aggregates_in
from qwen_assistant.rules.tables.planner import PlanCandidates, PlannedQuery, QueryPlanner
from qwen_assistant.rules.tables.wording import PlanWording
from qwen_assistant.rules.weather.question import may_be_about_weather
from qwen_assistant.sql.catalog.vocabulary.tokens import TERMS
from qwen_assistant.sql.tables import DatabaseWithVocabulary
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.forecast_tool import forecast_for

_TOOL = ForecastEvidence.tool
_MAX_OPTIONS = 6


def forecast_fit(question: str, context: QuestionContext) -> ToolFit:
    tables = context.project.reachable_tables
    return _fit(question, tables, context) if tables else ToolFit.NONE


def forecast_answer(question: str, context: QuestionContext) -> Evidence:
    if (tables := context.project.tables) is None:
        return ToolFailure(_TOOL, say("no_tables", context.language))
    asked = read_forecast_question(tables.read(question), tables.today)
    if asked.unread_dates:
        return replace(
            which_day(_TOOL, asked.unread_dates[0], context.language, looks_ahead=True), can_be_followed=True
        )
    found = _series(asked, tables, context.language)
    return forecast_for(asked.request, found[0], context) if found else _no_measure(asked, tables, context.language)


def _fit(question: str, tables: DatabaseWithVocabulary, context: QuestionContext) -> ToolFit:
    reading = tables.read(question)
    if not may_look_ahead(reading, tables.today):
        return ToolFit.NONE
    asked = read_forecast_question(reading, tables.today)
    # The owner's approved query for "when is it quiet?" stands, unless it is about days that have no rows yet.
    if not asked.looks_ahead or (not reading.periods and tables.verified.match(reading, context.language)):
        return ToolFit.NONE
    found, says_so = _series(asked, tables, context.language), "predict" in asked.classes
    has_measure = any(token.meanings[0].cost < 1 for token in reading.terms)
    if found:
        # A table of bookings has rows for days to come.
        extent = tables.database.extent(found[1])
        is_on_record = extent is not None and extent[1] > tables.today and extent[1] >= asked.request.periods[0][0]
        # Tomorrow's price of something is in the price list, though 多少钱 can also be read as its sales.
        is_a_price = not has_measure and bool(phrase_book("asks_for").find(question)) and "sell" not in reading.classes
        return ToolFit.CERTAIN if says_so or not (is_a_price or is_on_record) else ToolFit.NONE
    subject = tables.read(asked.subjects[0])
    asks_how_full = asked.is_about_crowds and bool(asked.request.pick or asked.classes & {"crowd", "level"})
    is_of_the_sky = (
        not (asked.is_about_crowds or has_measure) and may_be_about_weather(question) and bool(subject.unknown_words)
    )
    if (asks_about_a_rule(question) and not asks_how_full) or is_of_the_sky:
        return ToolFit.NONE
    asks_how_many = "how many" in reading.words and not asked.classes.isdisjoint(("will", "predict"))
    names_a_figure = any(len(term.text) > 1 and tables.is_a_figure(term.meanings[0]) for term in reading.terms)
    is_a_figure = (asks_how_many or names_a_figure) and (says_so or not tables.reaches_ahead(reading))
    if asks_how_full or is_a_figure or (says_so and (asked.is_about_crowds or not subject.unknown_words)):
        return ToolFit.LIKELY if subject.unknown_words or not (reading.terms or asks_how_full) else ToolFit.STRONG
    # No table has rows for that day, so this is the tool that can say what is lacking.
    is_of_figures = "how many" in reading.words or "day" in asked.classes or asked.classes >= {"will", "aside"}
    is_a_price = bool(phrase_book("asks_for").find(question))
    return (
        ToolFit.WEAK
        if says_so or (is_of_figures and not is_a_price and not tables.reaches_ahead(reading))
        else ToolFit.NONE
    )


def _readings(asked: ForecastQuestion, planner: QueryPlanner, language: Language) -> list[PlanCandidates]:
    # "We are bringing the children, will it be busy?" is about everyone.
    subjects = dict.fromkeys(asked.subjects if asked.is_about_crowds else asked.subjects[:2])
    return [_plans_for(subject, asked.is_about_crowds, planner, language) for subject in subjects]


def _plans_for(subject: str, is_about_crowds: bool, planner: QueryPlanner, language: Language) -> PlanCandidates:
    """Plans the subject as if it were asked about yesterday, which gives the query for one day's figure."""
    yesterday = "昨天" if language == "zh" else "yesterday"
    readings = planner.plan(f"{yesterday} {subject}", language)
    if is_about_crowds and not (readings.plans and readings.plans[0].plan.measures):
        word = _headcount(planner)
        return planner.plan(f"{yesterday} {subject} {word}", language) if word else readings
    fields = readings.plans[0].plan.fields if readings.plans and not readings.plans[0].plan.measures else ()
    if fields and planner.schema.entry(fields[-1]).measure == "value":
        # A day's figure of what does not add up, such as a temperature, is its mean.
        return planner.plan(f"{yesterday} {'平均' if language == 'zh' else 'average'} {subject}", language)
    return readings


def _headcount(planner: QueryPlanner) -> str | None:
    """A word for the daily count of those who come."""
    for word, _ in lexicon("headcount"):
        plans = planner.plan(f"yesterday {word}", "en").plans
        # 人次 can also be read as the rows of any table, which need not be people.
        if plans and any(meaning and meaning.kind in TERMS for meaning in plans[0].choice.meanings):
            return word
    return None


def _series(
    asked: ForecastQuestion, tables: DatabaseWithVocabulary, language: Language
) -> tuple[DailySeriesQueries, str] | None:
    """The daily series to forecast, and the table whose dates it goes by."""
    planner = planner_for(tables)
    for readings in _readings(asked, planner, language):
        with suppress(Unplannable):
            if len(readings.plans) == 1:
                return _daily(readings.plans[0], tables, language)
    return None


def _daily(planned: PlannedQuery, tables: DatabaseWithVocabulary, language: Language) -> tuple[DailySeriesQueries, str]:
    plan, column, schema = planned.plan, planned.columns[0], planner_for(tables).schema
    dates = [condition for condition in plan.conditions if condition.test == "within"]
    sources = {aggregate.field.table for measure in plan.measures for aggregate in aggregates_in(measure)}
    is_one_figure = len(plan.measures) == 1 and not (plan.fields or plan.limit or plan.thresholds)
    if not is_one_figure or len(dates) != 1 or len(sources) != 1 or not schema.entry(dates[0].field).is_date:
        raise Unplannable("it does not come to one figure a day")
    filters, wording = (
        [condition for condition in plan.conditions if condition != dates[0]],
        PlanWording(schema, language),
    )
    if only := [*filters, *plan.lacked]:
        name = wording.say("label_only", name=column.name, part=join(map(wording.part, only), language))
        column = replace(column, name=name)
    if any(schema.entry(aggregate.field).level for aggregate in aggregates_in(plan.measures[0])):
        column = replace(column, additive=False)
    within = replace(dates[0], values=(history_days(tables.today),))
    by_day = replace(plan, fields=(replace(within.field, grain="day"),), conditions=(*filters, within))
    counting = QueryPlan(
        fields=by_day.fields, measures=(Aggregate("count", PlanField(sources.pop())),), conditions=(within,)
    )
    figures, rows = (compile_plan(each, schema, ["day", "value"]) for each in (by_day, counting))
    return DailySeriesQueries(column, figures, rows, bool(filters)), within.field.table


def _no_measure(asked: ForecastQuestion, tables: DatabaseWithVocabulary, language: Language) -> ToolFailure:
    planner = planner_for(tables)
    schema, reading = planner.schema, tables.read(asked.subjects[2 if asked.is_about_crowds else 1])
    if reading.unknown_words and (lack := what_is_lacking(reading, schema, language)):
        return ToolFailure(_TOOL, lack.reason, lack.status)
    amounts = (amount for table in schema.logs for amount in schema.amounts_for([table]))
    options = list(dict.fromkeys(map(PlanWording(schema, language).field, amounts)))[:_MAX_OPTIONS]
    if any(planned.plan.measures for readings in _readings(asked, planner, language) for planned in readings.plans):
        reason = say("forecast_one_measure", language)
    elif options:
        reason = say("forecast_which_measure", language, options=join(options, language))
    else:
        return ToolFailure(_TOOL, say("forecast_nothing_daily", language), can_be_followed=True)
    days = join((format_days(*period, language) for period in asked.request.periods), language)
    choices = (
        ClarificationChoice(name, reply=say("choose_forecast", language, days=days, measure=name)) for name in options
    )
    return ToolFailure(_TOOL, reason, "clarify", can_be_followed=True, choices=tuple(choices))
