"""Reads a batch's files. An unreadable file raises UsageError; a bad item is only that item's error."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.language.questions import checked_question

MAX_FILE_BYTES = 50_000_000
MAX_ITEMS = 10_000
MAX_KNOWLEDGE_CHARACTERS = 20_000
_MAX_ID_CHARACTERS = 200


@dataclass(frozen=True, kw_only=True)
class BatchItem:
    # From 1.
    position: int
    sql_id: str | int | None
    question: str = ""
    table_list: list[str] = field(default_factory=list)
    knowledge: str = ""
    golden_sql: str | None = None
    # Why it cannot be asked.
    problem: str | None = None


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise UsageError(f"{path} is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
        return content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeError:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise UsageError(f"{one_line(path)} cannot be read: {error.strerror}.") from None


def parse_list(text: str, path: Path) -> list[Any]:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not valid JSON: {one_line(error)}") from None
    if not isinstance(content, list):
        raise UsageError(f"{path} must hold a JSON list.")
    return content


def read_list(path: Path) -> list[Any]:
    return parse_list(read_text(path), path)


def items_from(entries: list[Any], path: Path) -> list[BatchItem]:
    if len(entries) > MAX_ITEMS:
        raise UsageError(f"{path} has {len(entries):,} items; the limit is {MAX_ITEMS:,}. Split the file.")
    positions: dict[str, int] = {}
    items = []
    for position, entry in enumerate(entries, 1):
        sql_id = id_of(entry)
        try:
            if sql_id is None:
                raise UsageError("It needs a sql_id." if isinstance(entry, dict) else "It is not a JSON object.")
            if (first := positions.setdefault(str(sql_id), position)) != position:
                raise UsageError(f"Its sql_id is that of item {first}.")
            items.append(_item(position, sql_id, entry))
        except UsageError as error:
            items.append(BatchItem(position=position, sql_id=sql_id, problem=f"Item {position}: {error}"))
    return items


def id_of(entry: object) -> str | int | None:
    sql_id = entry.get("sql_id") if isinstance(entry, dict) else None
    if isinstance(sql_id, bool) or not isinstance(sql_id, str | int):
        return None
    return sql_id if 0 < len(str(sql_id)) <= _MAX_ID_CHARACTERS else None


def _item(position: int, sql_id: str | int, entry: dict[str, Any]) -> BatchItem:
    if entry.get("question") is None:
        raise UsageError("It has no question.")
    knowledge = "\n".join(_texts(entry, "knowledge"))
    if len(knowledge) > MAX_KNOWLEDGE_CHARACTERS:
        raise UsageError(f"Its knowledge is longer than the limit of {MAX_KNOWLEDGE_CHARACTERS:,} characters.")
    tables = [name.strip() for text in _texts(entry, "table_list") for name in re.split("[,，、]", text)]
    sql = entry.get("sql")
    return BatchItem(
        position=position,
        sql_id=sql_id,
        question=checked_question(entry["question"]),
        table_list=list(dict.fromkeys(filter(None, tables))),
        knowledge=knowledge.strip(),
        golden_sql=sql if entry.get("golden_sql") is True and isinstance(sql, str) and sql.strip() else None,
    )


def _texts(entry: dict[str, Any], key: str) -> list[str]:
    value = entry.get(key) or []
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise UsageError(f"Its {key} must be text, or a list of texts.")
    return texts
