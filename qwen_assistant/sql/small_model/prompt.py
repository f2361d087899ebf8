"""What a weak writer is told. It uses whatever it is shown, so it is shown only what the question can need."""

import re
from functools import cache

from qwen_agent.llm.schema import Message

from qwen_assistant.models.chat_model import conversation
from qwen_assistant.prompts import render
from qwen_assistant.sql.generation.schema_text import quoted
from qwen_assistant.sql.planner.plan import Field
from qwen_assistant.sql.small_model.demands import Demands
from qwen_assistant.sql.small_model.gloss import gloss

_MAX_SPARE_COLUMNS = 6


@cache
def _examples() -> list[str]:
    return re.split(r"\n-{3}\n", render("sql_weak_examples"))


def prompt_for(demands: Demands, advice: str = "") -> list[Message]:
    """The examples come first and never change, so that the server's prefix cache holds them."""
    links = demands.links
    tables = [f"{quoted(name)}({', '.join(map(quoted, _columns(name, demands)))})" for name in links.tables]
    question = render("sql_weak_question", tables=tables, question=gloss(demands), advice=advice)
    return conversation(render("sql_weak_system"), *_examples(), question)


def _columns(table: str, demands: Demands) -> list[str]:
    links, schema = demands.links, demands.links.schema
    columns = schema.tables[table].columns
    needed = {column for owner, column in demands.named_places | links.join_keys if owner == table}
    if demands.periods:
        needed.add(demands.date_column or "")
    for number in demands.numbers:
        if not any(token.kind == "column" for token in number.neighbours):
            is_fit = schema.is_year if number.is_year else lambda field: bool(schema.entry(field).measure)
            needed.update([column for column in columns if is_fit(Field(table, column))][:_MAX_SPARE_COLUMNS])
    return [column for column in columns if column in needed] or list(columns)[:1]
