"""What the SQL writer is told: the relevant tables, and what code has already worked out."""

from datetime import date

from qwen_agent.llm.schema import Message
from qwen_agent.utils.tokenization_qwen import count_tokens
from sqlglot import exp

from qwen_assistant.language.words import Language, has_han
from qwen_assistant.models.chat_model import conversation
from qwen_assistant.models.profiles import Profile
from qwen_assistant.prompts import render
from qwen_assistant.sql.catalog import Catalog, Column
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.reading import Reading, Token

_MAX_LISTED_VALUES = 8


def writer_prompt(
    reading: Reading,
    database: Database,
    examples: list[tuple[str, str]],
    earlier: list[str],
    profile: Profile,
    language: Language,
    today: date,
) -> list[Message]:
    catalog = database.catalog
    named = tables_named(reading, catalog)
    if profile.weak:
        schema = [_bare_definition(name, reading, catalog) for name in named]
        metrics = [catalog.metrics[name].sql for token in reading.of_kind("metric") for name in token.names]
        question = render("sql_weak_question", question=_gloss(reading, named, catalog), schema=schema, metrics=metrics)
        return conversation(render("sql_weak_system"), question)
    definitions = _within_budget(
        [_definition(name, database) for name in dict.fromkeys([*named, *catalog.tables])], profile.context_tokens // 2
    )
    # What is stable comes first, so that a server's prefix cache holds.
    system = render("sql_system", dialect=database.dialect, tables=sorted(definitions), catalog=catalog)
    values = [(t.text, m) for t in reading.of_kind("value") for m in t.meanings if m.kind == "value"]
    return conversation(
        system,
        render(
            "sql_question",
            question=reading.question,
            today=today,
            periods=reading.periods,
            values=values[:20],
            examples=examples,
            earlier=earlier,
            language=language,
        ),
    )


def tables_named(reading: Reading, catalog: Catalog) -> list[str]:
    """The fewest tables that hold what the question names."""
    wanted = [{m.table for m in token.meanings if m.table} for token in (*reading.terms, *reading.of_kind("value"))]
    dated = {name for name, table in catalog.tables.items() if table.date_column} if reading.periods else set()
    chosen: list[str] = []
    while wanted := [tables for tables in wanted if tables and tables.isdisjoint(chosen)]:
        chosen.append(max(catalog.tables, key=lambda name: (sum(name in tables for tables in wanted), name in dated)))
    return chosen


def _within_budget(parts: list[str], tokens: int) -> list[str]:
    kept = []
    for part in parts:
        if (cost := count_tokens(part)) <= tokens:
            kept.append(part)
            tokens -= cost
    return kept


def _quoted(name: str) -> str:
    return exp.to_identifier(name).sql("duckdb")


def _definition(name: str, database: Database) -> str:
    table = database.catalog.tables[name]
    lines = [f"CREATE TABLE {_quoted(name)} ( -- {' / '.join(table.names[:3])}. {table.description}".rstrip()]
    for column, entry in table.columns.items():
        remarks = _remarks(entry, database.stored_values.get((name, column), []))
        lines.append(f"  {_typed(column, entry)}," + (f" -- {remarks}" if remarks else ""))
    return "\n".join([*lines, ");"])


def _typed(column: str, entry: Column) -> str:
    reference = " REFERENCES {}({})".format(*entry.references.split(".", 1)) if entry.references else ""
    return f"{_quoted(column)} {entry.type}{reference}"


def _remarks(entry: Column, stored: list[str]) -> str:
    remarks = [" / ".join(entry.names[:3]), entry.description, f"in {entry.unit}" if entry.unit else ""]
    if entry.values and not entry.is_text:
        remarks.append(", ".join(f"{code} = {' / '.join(names[:2])}" for code, names in entry.values.items()))
    elif stored:
        listed = stored if len(stored) <= _MAX_LISTED_VALUES else stored[:2]
        remarks.append(("one of " if listed == stored else "such as ") + ", ".join(repr(v[:40]) for v in listed))
    return "; ".join(filter(None, remarks))


def _bare_definition(name: str, reading: Reading, catalog: Catalog) -> str:
    """Only the columns that the question can need: a weak model uses whatever it is shown."""
    table, others = catalog.tables[name], set(tables_named(reading, catalog)) - {name}
    named = {m.column for token in reading.tokens for m in token.meanings if m.table == name}
    metrics = " ".join(catalog.metrics[n].sql for token in reading.of_kind("metric") for n in token.names)
    referred = {c.references for other in others for c in catalog.tables[other].columns.values()}
    about_time = bool(reading.periods or reading.words & {"day", "month", "year", "when"})
    label = label_column(name, catalog) if any(name in token.names for token in reading.of_kind("table")) else None
    columns = [
        _typed(column, entry if (entry.references or "").split(".")[0] in others else Column(type=entry.type))
        for column, entry in table.columns.items()
        if column in named
        or column in metrics
        or column == label
        or (column == table.date_column and about_time)
        or f"{name}.{column}" in referred
        or (entry.references or "").split(".")[0] in others
    ]
    return f"CREATE TABLE {_quoted(name)} ({', '.join(columns or [_typed(*next(iter(table.columns.items())))])});"


def label_column(table: str, catalog: Catalog) -> str | None:
    return next((name for name, column in catalog.tables[table].columns.items() if column.is_text), None)


def _gloss(reading: Reading, tables: list[str], catalog: Catalog) -> str:
    """The question with the schema's own names put in. A Chinese one is rebuilt in English, word by word."""
    if has_han(reading.question) and not any(token.text.isascii() for token in reading.of_kind("word", "column")):
        return " ".join(_in_schema_words(token, tables, catalog) for token in reading.tokens)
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
    meaning = next((m for m in token.meanings if m.table in tables), None)
    if meaning is None:
        return token.names[0]
    if meaning.kind == "value":
        is_text = catalog.tables[meaning.table].columns[meaning.column].is_text
        return f"(where {meaning.column} = {exp.Literal.string(meaning.name).sql() if is_text else meaning.name})"
    return meaning.name
