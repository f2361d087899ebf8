"""Asks a model about a few columns at a time, and reads what it proposes."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from qwen_assistant.answer import to_text
from qwen_assistant.errors import one_line
from qwen_assistant.language.words import has_han
from qwen_assistant.models.backend import ModelFailure
from qwen_assistant.models.chat_model import ChatModel, conversation
from qwen_assistant.models.models_by_job import ModelsByJob
from qwen_assistant.models.usage_tracker import QuestionUsageTracker
from qwen_assistant.project.describing.facts import ColumnFacts
from qwen_assistant.project.describing.outcome import DescribeResult
from qwen_assistant.prompts import render
from qwen_assistant.request_scope import in_background
from qwen_assistant.sql.catalog.entries import Catalog, CatalogEntry, Column, ColumnRef, Metric, Table
from qwen_assistant.sql.generation.extraction import object_in
from qwen_assistant.sql.generation.prompt_builder import reply_tokens

# Tables and columns in one call. A hosted model must finish its reply within its timeout.
_ENTRIES_PER_CALL, _ENTRIES_PER_SMALL_CALL = 18, 8
_CALLS_AT_ONCE = 4
_MAX_CONTEXT_NAMES = 60
_MAX_NAMES, _MAX_METRICS_PER_TABLE = 8, 5
_PERSON = re.compile(
    r"(?i)name$|^(?:customer|client|buyer|member|contact)$|姓名|昵称|[系货件办责]人|^(?:客户|顾客|会员|员工)$"
)

# The columns of each table that one call is about. "" stands for the table itself.
Batch = dict[str, list[str]]


@dataclass
class CatalogProposals:
    """The names, descriptions and metrics that the model proposed, not yet checked."""

    # A table's own entry has "" for its column.
    entries: dict[ColumnRef, CatalogEntry] = field(default_factory=dict)
    metrics: list[Metric] = field(default_factory=list)


def ask_for_proposals(
    models_by_job: ModelsByJob, facts: ColumnFacts, outcome: DescribeResult, on_progress: Callable[[float], object]
) -> CatalogProposals:
    """Raises ModelError if a call fails, or if no reply can be read."""
    size = _ENTRIES_PER_SMALL_CALL if _model(models_by_job).profile.weak else _ENTRIES_PER_CALL
    batches, proposals = list(_batches(facts.catalog, size)), CatalogProposals()
    system, is_any_read = render("describe_system", dialect=facts.database.dialect), False
    for start in range(0, len(batches), _CALLS_AT_ONCE):
        wave = batches[start : start + _CALLS_AT_ONCE]
        replies = [in_background(partial(_reply, models_by_job, system, _request(batch, facts))) for batch in wave]
        for batch, reply in zip(wave, replies, strict=True):
            if isinstance(tables := object_in(reply.result(), "tables").get("tables"), dict):
                is_any_read = True
                _read(tables, batch, proposals)
            else:
                outcome.reject(", ".join(batch), "", "unreadable")
        on_progress((start + len(wave)) / len(batches))
    if batches and not is_any_read:
        raise ModelFailure("The model's reply was cut short, or was not the JSON that it was asked for.", "unreadable")
    return proposals


def _model(models_by_job: ModelsByJob) -> ChatModel:
    """The SQL writer's model, with its own usage tracker, since one question's limits do not fit a whole catalog."""
    usage_tracker = QuestionUsageTracker()
    if model := models_by_job.model("sql_writer", usage_tracker):
        return model
    missing = "Drafting needs a model, and none is set. Name one with --model or models.default."
    raise usage_tracker.last_failure or ModelFailure(missing, "none_set")


def _reply(models_by_job: ModelsByJob, system: str, request: str) -> str:
    model = _model(models_by_job)
    return model.completion(conversation(system, request), temperature=0, max_tokens=reply_tokens(model.profile)).text


def _batches(catalog: Catalog, size: int) -> Iterator[Batch]:
    """Splits the columns into model calls. Small tables share a call, and a wide one takes several."""
    batch: Batch = {}
    for name, table in catalog.tables.items():
        entries: dict[str, CatalogEntry] = {"": table, **table.columns}
        wanted = [column for column, entry in entries.items() if _is_wanting(column or name, entry)]
        for start in range(0, len(wanted), size):
            part = wanted[start : start + size]
            if sum(map(len, batch.values())) + len(part) > size:
                yield batch
                batch = {}
            batch[name] = part
    if batch:
        yield batch


def _is_wanting(own: str, entry: CatalogEntry) -> bool:
    is_complete = entry.description and {has_han(name) for name in (own, *entry.names)} == {True, False}
    return not (entry.drafted or is_complete)


def _request(batch: Batch, facts: ColumnFacts) -> str:
    others = [name for name in facts.catalog.tables if name not in batch][:_MAX_CONTEXT_NAMES]
    tables = {name: _table_facts(name, columns, facts) for name, columns in batch.items()}
    return json.dumps(_filled({"tables": tables, "other_tables": others}), ensure_ascii=False)


def _table_facts(name: str, columns: list[str], facts: ColumnFacts) -> dict[str, Any]:
    table = facts.catalog.tables[name]
    # A metric may take its parts from anywhere in the table, so measures come first.
    others = sorted((c for c in table.columns if c not in columns), key=lambda c: not table.columns[c].measure)
    own = {"names", "description", "primary_key", "date_column", "counted_by"}
    return _filled(
        table.model_dump(include=own)
        | {
            "columns": {column: _column_facts(name, column, facts) for column in columns if column},
            "other_columns": {column: _totals(table.columns[column]) for column in others[:_MAX_CONTEXT_NAMES]},
            "metrics": {key: metric.sql for key, metric in facts.catalog.metrics.items() if metric.table == name},
        }
    )


def _column_facts(table: str, column: str, facts: ColumnFacts) -> dict[str, Any]:
    entry = facts.catalog.tables[table].columns[column]
    known = entry.model_dump(include={"type", "names", "description", "references", "date_format"}) | _totals(entry)
    if facts.database.is_personal(table, column):
        return _filled(known | {"personal": True})
    if _tells_rows_apart(facts.catalog.tables[table], column):
        return _filled(known)
    values, is_whole = facts.values(table, column)
    return _filled(
        known
        | {
            "values" if is_whole else "examples": [one_line(value, limit=60) for value in values],
            "meanings": {value: entry.values[value] for value in values if value in entry.values},
            "left_out": [value for value in values if value in (entry.left_out or [])],
            "range": list(map(to_text, facts.ranges(table).get(column, ()))),
        }
    )


def _tells_rows_apart(table: Table, column: str) -> bool:
    """Whether the column holds ids or names. Those are not sent: they explain nothing, and may be personal."""
    is_a_name = any(_PERSON.search(name) for name in (column, *table.columns[column].names))
    return is_a_name or column == table.name_column or table.primary_key == [column]


def _totals(entry: Column) -> dict[str, Any]:
    return _filled(entry.model_dump(include={"measure", "unit", "once_per", "level", "ratio", "apart_by"}))


def _filled(content: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in content.items() if value}


def _read(tables: dict[str, Any], batch: Batch, proposals: CatalogProposals) -> None:
    """Adds a reply's content to `proposals`, ignoring whatever was not asked for or has the wrong shape."""
    given = _by_lower_name(tables)
    for name, wanted in batch.items():
        table = given[name.lower()]
        columns = _by_lower_name(table.get("columns"))
        for column in wanted:
            proposals.entries[name, column] = _named(columns[column.lower()] if column else table)
        metrics = table.get("metrics")
        for metric in metrics[:_MAX_METRICS_PER_TABLE] if isinstance(metrics, list) else ():
            if isinstance(metric, dict) and (sql := _text(metric.get("sql"))):
                unit = _text(metric.get("unit")) or None
                proposals.metrics.append(Metric(**dict(_named(metric)), table=name, sql=sql, unit=unit))


def _by_lower_name(content: object) -> defaultdict[str, dict[str, Any]]:
    items = content.items() if isinstance(content, dict) else ()
    return defaultdict(dict, {name.lower(): item for name, item in items if isinstance(item, dict)})


def _named(content: dict[str, Any]) -> CatalogEntry:
    names = content.get("names")
    texts = filter(None, map(_text, names if isinstance(names, list) else [names]))
    return CatalogEntry(names=list(dict.fromkeys(texts))[:_MAX_NAMES], description=_text(content.get("description")))


def _text(value: object) -> str:
    return "".join(filter(str.isprintable, " ".join(value.split()))) if isinstance(value, str) else ""
