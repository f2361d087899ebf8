"""A weak model's one candidate: written, vetted, run, and repaired from whatever went wrong."""

from dataclasses import replace

from qwen_agent.llm.schema import ASSISTANT, USER, Message
from sqlglot import exp

from qwen_assistant.answer import Failure, TableEvidence
from qwen_assistant.errors import QueryRefused, QueryTooCostly, WriteRefused
from qwen_assistant.language.messages import quote, say
from qwen_assistant.language.words import Language
from qwen_assistant.models.chat_model import ChatModel
from qwen_assistant.prompts import render
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.generation.attempts import MAX_REPAIRS
from qwen_assistant.sql.generation.extraction import Cannot, extract
from qwen_assistant.sql.generation.failures import cannot_answer
from qwen_assistant.sql.generation.labels import label_result
from qwen_assistant.sql.generation.strict_vetting import vet_strictly
from qwen_assistant.sql.generation.vetting import (
    mend_dates,
    mend_values,
    periods_used,
    refuse_double_counting,
)
from qwen_assistant.sql.reading import Reading
from qwen_assistant.sql.results import evidence_from

_TOOL = TableEvidence.tool


def generate(
    model: ChatModel, prompt: list[Message], reading: Reading, database: Database, language: Language
) -> TableEvidence | Failure:
    """Raises ModelError if the model fails."""
    tried: list[str] = []
    repair: list[Message] = []
    for _ in range(1 + MAX_REPAIRS):
        sql = extract(model.complete(prompt + repair, temperature=0, max_tokens=160))
        if isinstance(sql, Cannot):
            return cannot_answer(sql, language)
        if sql in tried:
            break
        tried.append(sql)
        try:
            # A query that lost its end may still run, without its last filter.
            if model.was_cut_off:
                raise QueryRefused("The reply was cut off. Write a shorter query, and nothing else.")
            return _try(database.parse(sql), reading, database, language)
        except WriteRefused:
            return Failure(_TOOL, say("read_only", language), "refused")
        except QueryTooCostly as error:
            return Failure(_TOOL, say("query_failed", language, cause=error), "failed")
        except QueryRefused as error:
            # Only the last attempt is kept, so that repairs cannot outgrow the context.
            repair = [Message(ASSISTANT, sql[:4000] or "…"), Message(USER, render("sql_repair", error=error))]
    return Failure(_TOOL, say("needs_stronger_model", language))


def _try(query: exp.Query, reading: Reading, database: Database, language: Language) -> TableEvidence | Failure:
    database.guard(query)
    tables = [database.catalog.tables[name] for name in database.tables_in(query)]
    if not tables or not any(projection.find(exp.Column, exp.Star, exp.AggFunc) for projection in query.selects):
        raise QueryRefused("The query selects nothing from a table. Every figure must come from the tables.")
    refuse_double_counting(query, database)
    mend_values(query, database)
    mend_dates(query, database)
    vet_strictly(query, reading, database)
    label_result(query, database, language, overrule=True)
    periods = periods_used(query, reading) if any(table.date_column for table in tables) else []
    found = evidence_from(query, database, reading, language, method="generated", periods=periods)
    return _with_reading(found, reading, language) if isinstance(found, TableEvidence) else found


def _with_reading(table: TableEvidence, reading: Reading, language: Language) -> TableEvidence:
    """Vetting has shown that the query does what these words say, so the reply can say so."""
    conditions = [token.text for token in reading.of_kind("value")]
    key = "left_out" if "not" in reading.words else "only"
    notes = [say(key, language, values=quote(conditions, language))] * bool(conditions)
    extreme = next(iter(reading.words & {"highest", "lowest"}), None) if len(table.fields) > 1 else None
    title = say(f"title_{extreme}", language) if extreme else ""
    return replace(table, title=title, notes=[*table.notes, *notes, say("weak_writer", language)])
