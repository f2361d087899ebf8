"""What the SQL writer is told: the relevant tables, and what code has already worked out."""

from datetime import date

from qwen_agent.llm.schema import Message
from qwen_agent.utils.tokenization_qwen import count_tokens
from sqlglot import exp

from qwen_assistant.language.words import Language
from qwen_assistant.models.chat_model import conversation
from qwen_assistant.models.profiles import Profile
from qwen_assistant.prompts import render
from qwen_assistant.sql.catalog import Catalog, Column
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.reading import Reading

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
    by_name = {name for token in reading.of_kind("table") for name in token.names}
    chosen: list[str] = []
    while wanted := [tables for tables in wanted if tables and tables.isdisjoint(chosen)]:
        scores = {name: (sum(name in t for t in wanted), name in dated, name in by_name) for name in catalog.tables}
        chosen.append(max(scores, key=scores.__getitem__))
    return chosen


def _within_budget(parts: list[str], tokens: int) -> list[str]:
    kept = []
    for part in parts:
        if (cost := count_tokens(part)) <= tokens:
            kept.append(part)
            tokens -= cost
    return kept


def quoted(name: str) -> str:
    return exp.to_identifier(name).sql("duckdb")


def _definition(name: str, database: Database) -> str:
    table = database.catalog.tables[name]
    lines = [f"CREATE TABLE {quoted(name)} ( -- {' / '.join(table.names[:3])}. {table.description}".rstrip()]
    for column, entry in table.columns.items():
        remarks = _remarks(entry, database.stored_values.get((name, column), []))
        lines.append(f"  {typed(column, entry)}," + (f" -- {remarks}" if remarks else ""))
    return "\n".join([*lines, ");"])


def typed(column: str, entry: Column) -> str:
    reference = " REFERENCES {}({})".format(*entry.references.split(".", 1)) if entry.references else ""
    return f"{quoted(column)} {entry.type}{reference}"


def _remarks(entry: Column, stored: list[str]) -> str:
    remarks = [" / ".join(entry.names[:3]), entry.description, f"in {entry.unit}" if entry.unit else ""]
    if entry.values and not entry.is_text:
        remarks.append(", ".join(f"{code} = {' / '.join(names[:2])}" for code, names in entry.values.items()))
    elif stored:
        listed = stored if len(stored) <= _MAX_LISTED_VALUES else stored[:2]
        remarks.append(("one of " if listed == stored else "such as ") + ", ".join(repr(v[:40]) for v in listed))
    return "; ".join(filter(None, remarks))
