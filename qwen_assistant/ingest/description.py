"""A source table's metadata: types, comments, keys and units. Also SQL quoting for the importers."""

from dataclasses import dataclass, field

from qwen_assistant.errors import AssistantError
from qwen_assistant.ingest.options import DateOrder


class SourceError(AssistantError):
    """A database or a table's file cannot be read faithfully."""


@dataclass(frozen=True)
class ForeignKey:
    """A foreign key as it was declared: in any case, and perhaps with no target columns."""

    columns: tuple[str, ...]
    target_table: str
    target_columns: tuple[str, ...] = ()


@dataclass
class TableDescription:
    name: str
    # Each column's type, by DuckDB's name for it.
    types: dict[str, str]
    comment: str = ""
    column_comments: dict[str, str] = field(default_factory=dict)
    primary_key: list[str] = field(default_factory=list)
    foreign_keys: list[ForeignKey] = field(default_factory=list)
    # Those that a column's cells were written with, such as ¥ or %.
    units: dict[str, str] = field(default_factory=dict)
    # Of each column that is mostly numbers or dates but is kept as text, the cause.
    misfits: dict[str, str] = field(default_factory=dict)
    # The orders of day and month that its values prove.
    date_orders: set[DateOrder] = field(default_factory=set)


def quoted(*names: str) -> str:
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
