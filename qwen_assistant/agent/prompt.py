"""The agent's prompt. What is the same for every question comes first, so that servers can cache it."""

import json
import re
from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

from qwen_agent.llm.schema import Message

from qwen_assistant.errors import QueryRefused, one_line
from qwen_assistant.language.calendar import WEEKDAYS
from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.words import has_han
from qwen_assistant.models.chat_model import conversation
from qwen_assistant.models.profiles import ModelProfile
from qwen_assistant.prompts import render
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.generation.examples import examples_within
from qwen_assistant.sql.generation.prompt_builder import prompt_tokens
from qwen_assistant.sql.generation.request import SqlExample, SqlGenerationContext, SqlGenerationRequest
from qwen_assistant.sql.generation.schema_text import SchemaPromptRenderer, metrics_text
from qwen_assistant.sql.generation.selection import TableSelection, select_tables
from qwen_assistant.sql.generation.trimming import clip, most_relevant, terms_of, tokens_in
from qwen_assistant.sql.tables import DatabaseWithVocabulary
from qwen_assistant.store.turns import ConversationTurn
from qwen_assistant.tools.context import QuestionContext

# The schema's share of the prompt. The rest is for the instructions, tools, turns, hints and later steps.
_TABLES_SHARE = 0.6
# On a CPU, a small model reads about thirty tokens a second.
_MAX_SMALL_TABLES_TOKENS = 2_000
_MAX_EXAMPLES_TOKENS, _MAX_EARLIER_SQL_TOKENS = 400, 500
_MAX_EARLIER_REPLY, _MAX_EARLIER_ROWS = 400, 10
# No column's line is shorter.
_LEAST_COLUMN_TOKENS = 4
# A cache, by token budget, of all the role's tables as text. Empty where they do not fit.
_WHOLE: WeakKeyDictionary[Database, dict[int, str]] = WeakKeyDictionary()


def prompt_for(
    context: QuestionContext, profile: ModelProfile, tools: list[dict[str, Any]], writes_sql: bool
) -> list[Message]:
    """`tools` are those to describe in words, for a model without native tool calls."""
    project, tables = context.project, context.project.reachable_tables
    text = _tables_text(tables, context, profile) if tables else _no_tables(context)
    system = render(
        "assistant_system_small" if profile.weak else "assistant_system",
        business=project.settings.name,
        tools=tools,
        writes_sql=writes_sql and tables is not None,
        dialect=tables and tables.database.dialect,
        tables=_for_a_small_model(text) if profile.weak else text,
        is_chinese=tables is not None and has_han("".join(tables.database.catalog.tables)),
        today=project.today,
        weekday=WEEKDAYS[project.today.weekday()],
    )
    earlier = (text for turn in context.earlier for text in _earlier_turn(turn, profile))
    return conversation(system, *earlier, _question(context, tables, profile))


def earlier_queries(context: QuestionContext) -> list[SqlExample]:
    return [SqlExample(turn.question, "\n".join(map(_sql_of, turn.queries))) for turn in context.earlier]


def _for_a_small_model(text: str) -> str:
    """Drops quotes around names and the tables' date ranges.

    A small model copies the quotes, which then break its JSON, and takes the first and last days for conditions.
    """
    return re.sub(r'"(\w*[^\x00-\x7f]\w*)"|^.+ runs from \d{4}-.+\n', lambda found: found[1] or "", text, flags=re.M)


def _no_tables(context: QuestionContext) -> str:
    is_down = context.project.settings.database is not None
    return (
        "The tables cannot be listed just now: give sql_tool only the question." if is_down else "There are no tables."
    )


def _earlier_turn(turn: ConversationTurn, profile: ModelProfile) -> Iterator[str]:
    yield f"Question: {turn.question}"
    if profile.weak:
        # It copies the form of what it sees.
        calls = [{"tool": entry["tool"], "sql": _sql_of(entry)} for entry in turn.queries if "rows" in entry]
        yield json.dumps(calls[-1] if calls else {"tool": turn.answered_by or "chat_tool"}, ensure_ascii=False)
        return
    lines = []
    for entry in turn.queries:
        lines.append(f"{entry['tool']} ran: {_sql_of(entry)}")
        if rows := entry.get("rows"):
            shown = one_line(json.dumps(rows[:_MAX_EARLIER_ROWS], ensure_ascii=False), limit=600)
            lines.append(f"It gave {entry['total_rows']} rows, starting: {shown}")
    yield "\n".join(
        [*lines, f"The reply was: {turn.reply[:_MAX_EARLIER_REPLY]}{'…' * (len(turn.reply) > _MAX_EARLIER_REPLY)}"]
    )


def _sql_of(entry: dict[str, Any]) -> str:
    return clip(" ".join(map(str.strip, entry["sql"].splitlines())), _MAX_EARLIER_SQL_TOKENS)


def _question(context: QuestionContext, tables: DatabaseWithVocabulary | None, profile: ModelProfile) -> str:
    hints = context.hints
    if profile.weak:
        return render("assistant_question_small", question=context.question, hints=hints)
    coming = {period.span: period for period in find_periods(context.question, context.project.today, "future")}
    others = [coming.get(period.span) for period in hints.periods]
    similar = tables.verified.similar(tables.read(context.question), 2) if tables else []
    return render(
        "assistant_question",
        examples=examples_within([SqlExample(*pair) for pair in similar], _MAX_EXAMPLES_TOKENS),
        periods=[
            (p, other if other and other.start != p.start else None)
            for p, other in zip(hints.periods, others, strict=True)
        ],
        names=hints.names,
        hints=hints,
        question=context.question,
    )


def _tables_text(tables: DatabaseWithVocabulary, context: QuestionContext, profile: ModelProfile) -> str:
    database = tables.database
    budget = int(prompt_tokens(profile) * _TABLES_SHARE)
    budget = min(budget, _MAX_SMALL_TABLES_TOKENS) if profile.weak else budget
    known = _WHOLE.setdefault(database, {})
    if budget not in known:
        known[budget] = _whole(database, budget)
    if known[budget]:
        return known[budget]
    request = SqlGenerationRequest(
        question=context.question, language=context.language, earlier=earlier_queries(context)
    )
    selection = select_tables(SqlGenerationContext(request, tables.read(context.question), database))
    schema = SchemaPromptRenderer(database, selection, database.dialect)
    others = [name for name in database.catalog.tables if name not in selection.tables]
    metrics = metrics_text(database.catalog, selection.tables).splitlines()
    return render(
        "assistant_tables",
        schema=schema.within(budget * 7 // 10 - schema.least_tokens),
        others=clip(", ".join(others), budget // 10),
        extents=_extents(database, selection.needed),
        metrics=most_relevant(metrics, terms_of(context.question), budget // 10),
        knowledge=most_relevant((f"- {line}" for line in database.catalog.knowledge), selection.terms, budget // 10),
    )


def _whole(database: Database, budget: int) -> str:
    catalog, names = database.catalog, list(database.catalog.tables)
    if sum(len(table.columns) for table in catalog.tables.values()) * _LEAST_COLUMN_TOKENS > budget:
        return ""
    everything = TableSelection(names, [], True, frozenset(), frozenset())
    text = render(
        "assistant_tables",
        schema=SchemaPromptRenderer(database, everything, database.dialect).within(10 * budget),
        others="",
        extents=_extents(database, names),
        metrics=metrics_text(catalog, names),
        knowledge="\n".join(f"- {line}" for line in catalog.knowledge),
    )
    return text if tokens_in(text) <= budget else ""


def _extents(database: Database, tables: list[str]) -> dict[str, Any]:
    """Each table's first and last day. Not on a server: each would cost a scan, and change with every insert."""
    try:
        found = ((name, database.extent(name)) for name in tables if not database.engine.is_live)
        return {f"{name}.{database.catalog.tables[name].date_column}": days for name, days in found if days}
    except QueryRefused:
        return {}
