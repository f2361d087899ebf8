"""The understanding agent: a structured analysis of the question, checked against the catalog."""

import re
from dataclasses import dataclass

from qwen_assistant.errors import one_line
from qwen_assistant.models.chat_model import ChatModel
from qwen_assistant.sql.catalog.entries import Catalog, ColumnRef
from qwen_assistant.sql.generation.extraction import as_text, object_in
from qwen_assistant.sql.generation.prompt_builder import SqlPromptBuilder, reply_tokens

_PARTS = ("tables", "fields", "joins", "filters", "periods", "output_columns", "steps")
_MAX_ITEMS = 40
_MAX_REPLY_TOKENS = 1_500
_QUALIFIED_NAME = re.compile(r"([^\W\d]\w*)\.([^\W\d]\w*)")


@dataclass(frozen=True)
class QuestionBreakdown:
    """A model's breakdown of a question into tables, fields, joins, filters and steps."""

    parts: dict[str, list[str]]
    columns: list[ColumnRef]
    # How many items were left out, for naming what the catalog lacks.
    dropped: int

    @property
    def tables(self) -> list[str]:
        return self.parts["tables"]

    @property
    def text(self) -> str:
        return "\n".join(f"{part}: {'; '.join(items)}" for part, items in self.parts.items() if items)


def understand(
    model: ChatModel, briefing: SqlPromptBuilder, catalog: Catalog, allowed: list[str]
) -> QuestionBreakdown | None:
    """Asks a model to break the question down. None if its reply names no table among `allowed`.

    Raises ModelError and PromptTooLong.
    """
    max_tokens = min(_MAX_REPLY_TOKENS, reply_tokens(model.profile))
    prompt = briefing.prompt("understand", model.profile)
    content = object_in(model.completion(prompt, is_optional=True, temperature=0, max_tokens=max_tokens).text, *_PARTS)
    return _checked({part: _items(content.get(part)) for part in _PARTS}, catalog, allowed)


def _checked(given: dict[str, list[str]], catalog: Catalog, allowed: list[str]) -> QuestionBreakdown | None:
    """The breakdown, without the items that name a table or a column outside `allowed`."""
    tables = {name.lower(): name for name in allowed}
    places = {(name.lower(), c.lower()): (name, c) for name in allowed for c in catalog.tables[name].columns}

    def names_in(item: str) -> list[ColumnRef | None]:
        return [places.get((t, c)) for t, c in _QUALIFIED_NAME.findall(re.sub("'[^']*'|[`\"]", "", item.lower()))]

    parts = {part: [item for item in items if all(names_in(item))] for part, items in given.items()}
    named = [tables[name] for item in given["tables"] if (name := item.lower().strip('`"')) in tables]
    bare = {c: (name, column) for (_, c), (name, column) in places.items() if name in named}
    parts["tables"] = named
    parts["fields"] = [item for item in parts["fields"] if names_in(item) or item.lower() in bare]
    parts["joins"] = [item for item in parts["joins"] if len(names_in(item)) > 1]
    dropped = sum(len(given[part]) - len(parts[part]) for part in _PARTS)
    columns = [place for items in parts.values() for item in items for place in names_in(item) if place]
    columns += [bare[item.lower()] for item in parts["fields"] if item.lower() in bare]
    parts["tables"] = list(dict.fromkeys([*named, *(table for table, _ in columns)]))
    return QuestionBreakdown(parts, columns, dropped) if parts["tables"] else None


def _items(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return list(filter(None, (one_line(as_text(item)) for item in items[:_MAX_ITEMS])))
