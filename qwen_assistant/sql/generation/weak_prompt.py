"""What a weak SQL writer is told: only the columns that the question can need, and the question in their names."""

import re

from qwen_agent.llm.schema import Message
from sqlglot import exp

from qwen_assistant.language.words import language_of
from qwen_assistant.models.chat_model import conversation
from qwen_assistant.prompts import render
from qwen_assistant.sql.catalog import Catalog, Column
from qwen_assistant.sql.generation.prompt import quoted, tables_named, typed
from qwen_assistant.sql.reading import Reading, Token


def weak_writer_prompt(reading: Reading, catalog: Catalog) -> list[Message]:
    tables = tables_named(reading, catalog)
    schema = [_definition(name, tables, reading, catalog) for name in tables]
    question = render("sql_weak_question", question=_gloss(reading, tables, catalog), schema=schema)
    return conversation(render("sql_weak_system"), question)


def _definition(name: str, tables: list[str], reading: Reading, catalog: Catalog) -> str:
    """A weak model uses whatever it is shown."""
    table, others = catalog.tables[name], set(tables) - {name}
    needed = {meaning.column for token in reading.tokens for meaning in token.meanings if meaning.table == name}
    needed.update(*(re.findall(r"\w+", catalog.metrics[t.names[0]].sql) for t in reading.of_kind("metric")))
    if table.date_column and (reading.periods or "day" in reading.words):
        needed.add(table.date_column)
    if any(name in token.names for token in reading.of_kind("table")):
        needed.add(table.label_column)
    referred = {column.references for other in others for column in catalog.tables[other].columns.values()}
    links = {column for column, entry in table.columns.items() if (entry.references or "").split(".")[0] in others}
    columns = [
        typed(column, entry if column in links else Column(type=entry.type))
        for column, entry in table.columns.items()
        if column in needed | links or f"{name}.{column}" in referred
    ]
    return f"CREATE TABLE {quoted(name)} ({', '.join(columns) or table.label_column});"


def _gloss(reading: Reading, tables: list[str], catalog: Catalog) -> str:
    """A Chinese question is rebuilt in English, word by word, with its conditions last."""
    if language_of(reading.question) == "zh":
        in_order = sorted(reading.tokens, key=lambda token: token.kind in ("period", "value"))
        return " ".join(_in_schema_words(token, tables, catalog) for token in in_order)
    text = reading.question
    for token in reversed(reading.tokens):
        if token.kind != "word":
            text = text[: token.span[0]] + _in_schema_words(token, tables, catalog) + text[token.span[1] :]
    return text


def _in_schema_words(token: Token, tables: list[str], catalog: Catalog) -> str:
    if token.period:
        column = next(filter(None, (catalog.tables[name].date_column for name in tables)), "date")
        return f"(where {column} BETWEEN '{token.period.start}' AND '{token.period.end}')"
    if token.number is not None:
        return f"{token.number:f}"
    meaning = next((meaning for meaning in token.meanings if meaning.table in tables), None)
    if meaning is None:
        return token.names[0]
    if meaning.kind == "metric":
        return catalog.metrics[meaning.name].sql
    entry = catalog.tables[meaning.table].columns.get(meaning.column, Column())
    if meaning.kind == "value":
        return f"(where {meaning.column} = {exp.Literal.string(meaning.name).sql() if entry.is_text else meaning.name})"
    return f"SUM({meaning.name})" if entry.measure == "sum" else meaning.name
