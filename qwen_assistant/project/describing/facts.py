"""The ranges and sample values of columns that a model may be shown. A personal column gives none."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any

from sqlglot import exp

from qwen_assistant.answer import to_text
from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.catalog.personal import looks_personal
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.guard.access import Role

_MAX_LISTED, _EXAMPLES, _VALUES_SAMPLED, _ROWS_SAMPLED = 20, 3, 200, 10_000


class ColumnFacts:
    def __init__(self, database: Database, roles: Iterable[Role]) -> None:
        self.database = database
        self.catalog = database.catalog
        self._roles = list(roles)
        self.ranges = cache(self._ranges)
        self.values = cache(self._values)

    def is_private(self, table: str, column: str) -> bool:
        """Whether its values must stay out of a description, which every role that sees the table reads."""
        return self.database.is_personal(table, column) or any(
            table in role.row_filters or f"{table}.{column}" in role.hidden_columns for role in self._roles
        )

    def _ranges(self, table: str) -> dict[str, tuple[Any, Any]]:
        """The least and the greatest of each measure. None are known of a table that is too large to scan in time."""
        entries = self.catalog.tables[table].columns.items()
        columns = [c for c, entry in entries if entry.measure and entry.is_number and not entry.personal]
        ends = [end(this=exp.column(column, quoted=True)) for column in columns for end in (exp.Min, exp.Max)]
        with suppress(QueryRefused):
            row = self.database.first_rows(exp.select(*ends).from_(_table(table)), 1).rows[0] if ends else ()
            return {c: (row[2 * n], row[2 * n + 1]) for n, c in enumerate(columns) if row[2 * n] is not None}
        return {}

    def _values(self, table: str, column: str) -> tuple[list[str], bool]:
        """Some of a label's values, and whether they are all of them."""
        entry = self.catalog.tables[table].columns[column]
        if entry.measure or entry.references or self.database.is_personal(table, column):
            return [], False
        if entry.is_text:
            shareable = list(islice(self.database.shareable_values(table, column), _VALUES_SAMPLED))
            if len(shareable) > _MAX_LISTED:
                return shareable[:: len(shareable) // _EXAMPLES][:_EXAMPLES], False
            return shareable, len(shareable) == len(self.database.values.of(table, column))
        if not (entry.is_number or entry.type == "BOOLEAN"):
            return [], False
        cell = exp.column(column, quoted=True)
        head = exp.select(cell).from_(_table(table)).limit(_ROWS_SAMPLED).subquery("head")
        with suppress(QueryRefused):
            rows = self.database.first_rows(exp.select(cell.copy()).from_(head).distinct(), _MAX_LISTED + 1).rows
            codes = [to_text(code) for code in sorted(code for (code,) in rows if code is not None)]
            # Numbers of many kinds are ids, which explain nothing and may be someone's.
            if len(rows) <= _MAX_LISTED and not any(map(looks_personal, codes)):
                return codes, False
        return [], False


def _table(name: str) -> exp.Table:
    return exp.table_(name, quoted=True)
