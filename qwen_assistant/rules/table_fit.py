"""Scores how well a question fits the tables."""

import re

from qwen_assistant.errors import DatabaseUnreachable
from qwen_assistant.language.questions import asks_about_a_rule
from qwen_assistant.language.words import content_words, fold, phrase_book
from qwen_assistant.rules.fit import ToolFit
from qwen_assistant.rules.forecasts.question import has_cue
from qwen_assistant.rules.tables.answering import asks_to_write, is_planned_or_verified, planner_for
from qwen_assistant.sql.catalog.vocabulary.tokens import TokenizedQuestion
from qwen_assistant.sql.tables import DatabaseWithVocabulary
from qwen_assistant.tools.context import QuestionContext

# Classes of the lexicon's grammar.
_RANKING = {"highest", "lowest", "average", "share", "ranked", "trend", "year on year", "period on period"}
_TIES = {"follow", "only", "instead", "pronoun", "by", "for each"}
_WHOLE_QUESTION = re.compile(r"^(?:can|may)(?! you)\b|^where\b|在哪[儿里]?\W*$")
_HOW_LONG = re.compile(r"多长时间|多久|\bhow long (?:is|does)\b")
_ANALYTIC = {*_RANKING, "how many", "for each", "by", "spread", "rise", "fall", "change", "against", "median"}


def table_fit(question: str, context: QuestionContext) -> ToolFit:
    try:
        return _fit(question, context)
    except DatabaseUnreachable:
        # A question that nothing else claims is told why it has no answer.
        return ToolFit.WEAK


def _fit(question: str, context: QuestionContext) -> ToolFit:
    tables = context.project.tables
    if tables is None:
        return ToolFit.NONE
    reading = tables.read(question)
    if _is_for_the_documents(reading, tables, context):
        return ToolFit.WEAK
    is_ahead = bool(reading.periods) and all(period.start > tables.today for period in reading.periods)
    # With "will", April is the next one, though the planner would read the last.
    is_ahead |= any(period.repeats for period in reading.periods) and has_cue(question, "will", "predict")
    is_beyond = is_ahead and not tables.reaches_ahead(reading)
    is_for_a_reader = _asks_for_a_price_or_an_hour(reading, tables, context)
    if _is_no_edit(reading, tables, context, is_for_a_reader):
        return ToolFit.WEAK
    # Tomorrow's price and Monday's hours could be planned too, as sales.
    is_dated_price = is_for_a_reader and reading.periods
    is_understood = is_planned_or_verified(question, tables, context.language, context.asked)
    if (is_understood or asks_to_write(question, context)) and not is_dated_price:
        return ToolFit.LIKELY if is_beyond else ToolFit.CERTAIN
    return ToolFit.WEAK if is_beyond or is_for_a_reader else _fit_of_words(reading, tables)


def _fit_of_words(reading: TokenizedQuestion, tables: DatabaseWithVocabulary) -> ToolFit:
    """The fit by keywords alone, for a question that the planner cannot turn into a query."""
    words, unknown = reading.words, reading.unknown_words
    is_past_tense = has_cue(reading.question, "past")
    is_past = any(p.start < tables.today and (is_past_tense or not p.repeats) for p in reading.periods)
    is_analytic = bool(words & _ANALYTIC) or "sell" in reading.classes
    # A stored value alone is not enough: the price of a product is in the price list, not in its sales.
    # Nor is a loose word beside it, such as the 钱 of 多少钱.
    firm = [term for term in reading.terms if term.meanings[0].cost < 1]
    if not unknown and (firm or is_past or not words.isdisjoint(tables.database.catalog.phrases)):
        is_whole = not firm or reading.periods or reading.of_kind("table") or words - {"and", "not", "when", "all"}
        return ToolFit.STRONG if is_whole else ToolFit.LIKELY
    names_something = bool(reading.terms or reading.of_kind("value"))
    # 人 is a word of many a sentence that counts nobody.
    names_a_figure = any(len(term.text) > 1 and tables.is_a_figure(term.meanings[0]) for term in firm)
    is_dated = bool(reading.periods or reading.unread_dates) and (names_a_figure or "sell" in reading.classes)
    signs = [is_past or is_dated, is_analytic, names_a_figure or (is_analytic and bool(reading.of_kind("table")))]
    is_brief = sum(map(len, map(content_words, unknown))) <= max(1, len(firm))
    if sum(signs) > 1 or (is_brief and (is_past or (is_analytic and firm))) or (words & _RANKING and names_something):
        return ToolFit.LIKELY
    is_about_a_row = any(
        planner_for(tables).schema.is_entity(next(m.table for m in token.meanings if m.kind == "value"))
        for token in reading.of_kind("value")
    )
    if is_about_a_row and ("how many" in words or _HOW_LONG.search(fold(reading.question))):
        return ToolFit.LIKELY
    return ToolFit.WEAK if reading.terms or is_about_a_row or is_past else ToolFit.NONE


def _asks_for_a_price_or_an_hour(
    reading: TokenizedQuestion, tables: DatabaseWithVocabulary, context: QuestionContext
) -> bool:
    """Whether it does, in a project that has documents, with no sign that the records are meant."""
    if not (context.project.settings.documents.folder and phrase_book("asks_for").find(reading.question)):
        return False
    is_past = any(period.start < tables.today and not period.repeats for period in reading.periods)
    return not (is_past or _has_a_figure(reading, tables) or reading.words & _RANKING or "sell" in reading.classes)


def _has_a_figure(reading: TokenizedQuestion, tables: DatabaseWithVocabulary) -> bool:
    return any(term.meanings[0].cost < 1 and tables.is_a_figure(term.meanings[0]) for term in reading.terms)


def _is_no_edit(
    reading: TokenizedQuestion, tables: DatabaseWithVocabulary, context: QuestionContext, is_for_a_reader: bool
) -> bool:
    """Whether it is a new question that only looks like a follow-up, as "where is the north store?" or 几点开门 can."""
    if not (context.asked and context.project.settings.documents.folder) or reading.periods:
        return False
    question = reading.question
    asks_for_figures = (
        _has_a_figure(reading, tables) or reading.words & {*_ANALYTIC, "how many"} or reading.classes & _TIES
    )
    is_for_a_reader = is_for_a_reader and not reading.classes & _TIES
    is_whole = asks_about_a_rule(question) or _WHOLE_QUESTION.search(fold(question))
    return bool(is_for_a_reader or (is_whole and not asks_for_figures)) and not is_planned_or_verified(
        question, tables, context.language, ()
    )


def _is_for_the_documents(reading: TokenizedQuestion, tables: DatabaseWithVocabulary, context: QuestionContext) -> bool:
    """The planner passes over 可以 and 吗 as politeness, but with no figure or period they ask about a rule."""
    if not (reading.terms and asks_about_a_rule(reading.question) and context.project.settings.documents.folder):
        return False
    if context.asked and reading.classes & {"by", "for each"}:
        return False
    has_measure = any(tables.is_a_figure(term.meanings[0]) for term in reading.terms)
    asks_for_figures = has_measure or reading.periods or "how many" in reading.words
    return not (
        asks_for_figures or asks_to_write(reading.question, context) or tables.verified.match(reading, context.language)
    )
