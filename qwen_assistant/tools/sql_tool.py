import logging
from typing import TYPE_CHECKING

from qwen_agent.tools.base import register_tool

from qwen_assistant.answer import Evidence, Failure
from qwen_assistant.errors import DatabaseUnreachable, ModelError, one_line
from qwen_assistant.language.messages import say
from qwen_assistant.language.questions import asks_about_a_rule
from qwen_assistant.language.words import phrase_book
from qwen_assistant.project.project import Project
from qwen_assistant.sql.crowds import with_crowds_spelt_out
from qwen_assistant.sql.reading import Reading
from qwen_assistant.sql.request import Request
from qwen_assistant.tools.base import EvidenceTool, Fit
from qwen_assistant.tools.context import Context

if TYPE_CHECKING:
    from qwen_assistant.sql.answering import TableAnswers

log = logging.getLogger(__name__)


@register_tool("sql_tool")
class SQLTool(EvidenceTool):
    description = "Answers from the business's database: counts, totals, rankings, trends and lists of records."

    def description_for(self, project: Project) -> str:
        answers = project.reachable_tables
        tables = answers.database.catalog.tables if answers else {}
        held = "; ".join(" / ".join(table.names[:2]) or name for name, table in tables.items())
        return f"{self.description} Tables: {one_line(held or 'none', limit=1500)}."

    def fit(self, question: str, context: Context) -> Fit:
        try:
            return self._fit(question, context)
        except DatabaseUnreachable:
            # A question that nothing else claims is told why it has no answer.
            return Fit.WEAK

    def _fit(self, question: str, context: Context) -> Fit:
        tables = context.project.tables
        if tables is None:
            return Fit.NONE
        reading = tables.read(question)
        if _is_for_the_documents(reading, tables, context):
            return Fit.WEAK
        is_beyond = _is_beyond_the_records(reading, tables)
        # Tomorrow's price is in the price list.
        if is_beyond and context.project.settings.documents.folder and phrase_book("asks_for").find(question):
            return Fit.NONE
        if _understood(question, tables, context):
            return Fit.CERTAIN
        if is_beyond:
            return Fit.WEAK
        is_past = any(period.start < tables.today and not period.repeats for period in reading.periods)
        # A stored value alone is not enough: the price of a product is in the price list, not in its sales.
        if not reading.terms:
            is_for_tables = is_past or not reading.words.isdisjoint(tables.database.catalog.phrases)
            return Fit.NONE if not is_for_tables else Fit.LIKELY if reading.unknown_words else Fit.STRONG
        # Nor is a loose word beside it, such as the 钱 of 多少钱.
        is_loose = all(term.meanings[0].cost >= 1 for term in reading.terms)
        if is_loose and not reading.periods and reading.words <= {"how many"}:
            return Fit.WEAK
        is_analytic = bool(reading.periods or reading.words - {"and", "not", "when", "all"})
        if not reading.unknown_words:
            return Fit.STRONG if is_analytic or reading.of_kind("table") else Fit.LIKELY
        is_mostly_known = len(reading.unknown_words) <= len(reading.terms)
        return Fit.LIKELY if is_past or (is_analytic and is_mostly_known) else Fit.WEAK

    def gather(self, question: str, context: Context) -> Evidence:
        earlier = [turn.question for turn in context.earlier]
        try:
            if (tables := context.project.tables) is None:
                return Failure(self.name, say("no_tables", context.language))
            question = _understood(question, tables, context) or question
            request = Request(question=question, language=context.language, earlier=earlier, thread=context.asked)
            return tables.answer(request, context.project.roster, context.ledger)
        except DatabaseUnreachable as error:
            return database_is_down(self.name, error, context)
        except ModelError as error:
            return Failure(self.name, say("model_failed", context.language, cause=error), "failed")


def database_is_down(tool: str, error: DatabaseUnreachable, context: Context) -> Failure:
    # The address and the account are for the owner's log, not for whoever asks.
    log.warning("%s", error)
    return Failure(tool, say("database_down", context.language), "failed")


def _understood(question: str, tables: "TableAnswers", context: Context) -> str | None:
    """The question in words that need no model."""
    if tables.understands(question, context.language, context.asked):
        return question
    spelt_out = with_crowds_spelt_out(tables.read(question), tables.planner, context.language)
    return spelt_out if spelt_out and tables.understands(spelt_out, context.language, ()) else None


def _is_beyond_the_records(reading: Reading, tables: "TableAnswers") -> bool:
    if not reading.periods or any(period.start <= tables.today for period in reading.periods):
        return False
    extents = (tables.database.extent(token.meanings[0].table) for token in reading.terms if token.meanings[0].table)
    return not any(extent and extent[1] > tables.today for extent in extents)


def _is_for_the_documents(reading: Reading, tables: "TableAnswers", context: Context) -> bool:
    """The planner passes over 可以 and 吗 as politeness, but with no figure or period they ask about a rule."""
    if not (reading.terms and asks_about_a_rule(reading.question) and context.project.settings.documents.folder):
        return False
    if context.asked and reading.classes & {"by", "for each"}:
        return False
    meanings, catalog = [term.meanings[0] for term in reading.terms], tables.database.catalog
    has_measure = any(
        m.kind == "metric" or (m.column and catalog.tables[m.table].columns[m.column].measure) for m in meanings
    )
    asks_for_figures = has_measure or reading.periods or "how many" in reading.words
    return not (
        asks_for_figures or tables.asks_to_write(reading.question) or tables.verified.match(reading, context.language)
    )
