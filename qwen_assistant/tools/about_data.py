"""Describes what the data holds, or how the last answer was counted, from the role's catalog and the stored query."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from sqlglot import exp

from qwen_assistant.answer import ChatEvidence, ToolOutputEvidence
from qwen_assistant.errors import QueryRefused, one_line
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.entries import Column, Metric
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.result_columns import source_column
from qwen_assistant.sql.review.sources import place_of
from qwen_assistant.tools.context import QuestionContext

_MAX_TABLES, _MAX_COLUMNS, _MAX_LINES, _MAX_ROWS = 20, 15, 10, 5


def about_the_data(context: QuestionContext) -> ToolOutputEvidence:
    project, language = context.project, context.language
    tables, place = project.reachable_tables, project.settings.weather.place
    lines = []
    if tables:
        database, catalog = tables.database, tables.database.catalog
        named = [meaning for term in tables.read(context.question).terms for meaning in term.meanings[:2]]
        first = sorted(catalog.tables, key=lambda name: all(meaning.table != name for meaning in named))
        lines += [_table(name, database, language) for name in first[:_MAX_TABLES]]
        lines += [say("about_more_tables", language, count=len(first) - _MAX_TABLES)] * (len(first) > _MAX_TABLES)
        lines += [_meaning(m.column, catalog.tables[m.table].columns[m.column], language) for m in named if m.column]
        lines += [_meaning(name, metric, language) for name, metric in catalog.metrics.items()][:_MAX_LINES]
        lines += catalog.knowledge[:_MAX_LINES]
    if project.library:
        lines.append(
            say("about_documents", language, titles=one_line(join(project.library.titles, language), limit=600))
        )
    if place:
        lines.append(say("about_weather", language, place=place.name_in(language)))
    return _evidence("data", lines or [say("no_tables", language)], {})


def about_the_last_answer(context: QuestionContext) -> ToolOutputEvidence | None:
    turn, database, language = context.thread, context.project.database, context.language
    queries = turn.queries if turn else []
    if not (turn and queries and database):
        return None
    lines = [say("about_question", language, question=turn.question)]
    for entry in queries:
        lines += _query(entry, database, language)
    return _evidence("last_answer", lines, {"sql": [entry["sql"] for entry in queries]})


def _evidence(topic: str, lines: list[str], more: dict[str, Any]) -> ToolOutputEvidence:
    lines = list(dict.fromkeys(filter(None, lines)))
    return ToolOutputEvidence(ChatEvidence.tool, {"topic": topic, "facts": lines, **more}, "\n".join(lines))


def _table(name: str, database: Database, language: Language) -> str:
    table, extent = database.catalog.tables[name], database.extent(name)
    # Keys and a standing filter's own columns are nothing to ask about.
    inner = {"id", *database.filtered_columns(name)} - {table.date_column}
    own = {c: entry for c, entry in table.columns.items() if not (entry.references or c in inner)}
    if not own:
        return ""
    shown = [entry.name_in(language, column) for column, entry in own.items()]
    columns = join([*shown[:_MAX_COLUMNS], *["…"] * (len(shown) > _MAX_COLUMNS)], language)
    held = say("about_days", language, days=format_days(*extent, language)) if extent else ""
    return say("about_table", language, name=table.name_in(language, name), days=held, columns=columns)


def _meaning(name: str, entry: Column | Metric, language: Language) -> str:
    facts = [entry.sql if isinstance(entry, Metric) else "", entry.description]
    facts += [say("about_unit", language, unit=entry.unit)] * bool(entry.unit)
    text = say("sql_and", language).join(filter(None, facts))
    return text and say("about_meaning", language, name=entry.name_in(language, name), meaning=one_line(text))


def _query(entry: dict[str, Any], database: Database, language: Language) -> Iterator[str]:
    """`entry` is evidence as it was stored."""
    for row in entry.get("rows", [])[:_MAX_ROWS] if entry.get("total_rows", 0) <= _MAX_ROWS else ():
        shown = (round(cell, 2) if isinstance(cell, float) and abs(cell) >= 1 else cell for cell in row)
        cells = (f"{column} {cell}" for column, cell in zip(entry["columns"], shown, strict=True))
        yield say("about_result", language, cells=one_line(join(cells, language)))
    if entry.get("reading"):
        yield say("sql_read_as", language, reading=entry["reading"])
    yield from entry.get("notes", [])
    for period in entry.get("periods", []):
        days = format_days(date.fromisoformat(period["start"]), date.fromisoformat(period["end"]), language)
        yield say("period_note", language, periods=days)
    try:
        query = database.parse(entry["sql"])
    except QueryRefused:
        return
    catalog = database.catalog
    for name in database.tables_in(query):
        table = catalog.tables[name]
        yield say("about_source", language, name=table.name_in(language, name), description=table.description).strip()
        yield say("about_left_out", language, name=table.name_in(language, name)) * bool(
            database.filtered_columns(name)
        )
    columns = query.find_all(exp.Column)
    for table_name, column in filter(
        None, (place_of(c, database) or source_column(c, query, database) for c in columns)
    ):
        yield _meaning(column, catalog.tables[table_name].columns[column], language)
    yield from catalog.knowledge[:_MAX_LINES]
