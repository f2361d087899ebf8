"""Profiles a table's columns for the draft. The first rows settle most tests; a "yes" is then checked on all rows."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property
from typing import Any

from qwen_assistant.ingest.description import TableDescription, literal, quoted
from qwen_assistant.ingest.drafting.sample import MAX_KINDS, TableSample, sample_size, sampled_columns
from qwen_assistant.sql.catalog.entries import Table

# Runs a query in DuckDB's dialect.
RunQuery = Callable[[str], Sequence[Sequence[Any]]]

_FIRST_ROWS = 200
_MAX_TEXT_LENGTH = 200
_NOT_SCALAR = re.compile(r"BLOB|STRUCT|MAP|UNION|.*\]$")


class TableProfiler:
    def __init__(self, table: TableDescription, run: RunQuery) -> None:
        self._run = cache(run)
        self._fetch = run
        self._name = table.name
        self._table = quoted(table.name)
        self._types = {column: kind for column, kind in table.types.items() if not _NOT_SCALAR.match(kind)}

    @cached_property
    def count(self) -> int:
        return int(self._run(f"SELECT count(*) FROM {self._table}")[0][0])

    def examples(self, column: str) -> list[str]:
        """Some values as text, none of them empty."""
        if column not in self._types:
            return []
        if not self._first[column] and not self._all_are_read:
            self._first[column] = [v for (v,) in self._run(f"{self._values(column)} LIMIT {_FIRST_ROWS}")]
        return self._first[column]

    def sample(self, entry: Table) -> TableSample:
        columns = ", ".join(map(quoted, sampled_columns(entry))) or "1"
        rows = self._fetch(f"SELECT {columns} FROM {self._table} LIMIT {sample_size(entry)}")
        return TableSample(self._name, entry, rows, self._distinct)

    def _distinct(self, column: str) -> list[Any]:
        return [v for (v,) in self._run(f"SELECT DISTINCT {quoted(column)} FROM {self._table} LIMIT {MAX_KINDS + 1}")]

    def all_match(self, column: str, pattern: str) -> bool:
        """Whether the column has values, and each that is not empty fits."""
        examples = self.examples(column)
        if not examples or not all(map(re.compile(pattern, re.ASCII).fullmatch, examples)):
            return False
        misfits = f"SELECT 1 FROM ({self._values(column)}) AS t WHERE NOT regexp_full_match(v, {literal(pattern)})"
        return self._all_are_read or not self._run(f"{misfits} LIMIT 1")

    def any_meet(self, condition: str) -> bool:
        return bool(self._run(f"SELECT 1 FROM {self._table} WHERE {condition} LIMIT 1"))

    def holds_any(self, column: str, values: Collection[str]) -> bool:
        is_one = f"{self._as_text(column)} IN ({', '.join(map(literal, values))})"
        return any(value in values for value in self.examples(column)) or self.any_meet(is_one)

    def is_unique(self, column: str) -> bool:
        """Whether the column has values, and none twice."""
        examples, name = self.examples(column), quoted(column)
        if not 0 < len(examples) == len(set(examples)):
            return False
        return (
            self._all_are_read or self._run(f"SELECT count({name}) = count(DISTINCT {name}) FROM {self._table}")[0][0]
        )

    def is_key(self, column: str) -> bool:
        if not self.is_unique(column):
            return False
        if self._all_are_read:
            return len(self.examples(column)) == self.count
        return not self.any_meet(f"{quoted(column)} IS NULL")

    def share_found_in(self, column: str, other: "TableProfiler", other_column: str) -> float:
        """The share of the rows with a value whose value the other column holds too."""
        if self._all_are_read and other._all_are_read:
            own, theirs = self.examples(column), set(other.examples(other_column))
            return sum(value in theirs for value in own) / len(own) if own else 0
        name = quoted(column)
        counted = f"SELECT {name}, count(*) AS n FROM {self._table} GROUP BY 1"
        if self._types[column] == other._types[other_column] and not self._types[column].startswith("VARCHAR"):
            own_value, theirs_query = name, f"SELECT {quoted(other_column)} FROM {other._table}"
        else:
            own_value, theirs_query = self._as_text(column), other._values(other_column)
        share = self._run(
            f"SELECT sum(CASE WHEN v IN ({theirs_query}) THEN n ELSE 0 END) / sum(n) "
            f"FROM (SELECT {own_value} AS v, n FROM ({counted}) AS c({name}, n)) AS t WHERE v IS NOT NULL"
        )[0][0]
        return float(share or 0)

    @property
    def _all_are_read(self) -> bool:
        return self.count <= _FIRST_ROWS

    @cached_property
    def _first(self) -> dict[str, list[str]]:
        texts = ", ".join(f"left({self._as_text(column)}, {_MAX_TEXT_LENGTH})" for column in self._types)
        rows = self._run(f"SELECT {texts} FROM {self._table} LIMIT {_FIRST_ROWS}")
        return {column: [row[n] for row in rows if row[n] is not None] for n, column in enumerate(self._types)}

    def _values(self, column: str) -> str:
        return f"SELECT {self._as_text(column)} AS v FROM {self._table} WHERE {self._as_text(column)} IS NOT NULL"

    def _as_text(self, column: str) -> str:
        text = f"CAST({quoted(column)} AS TEXT)"
        # So that 7.0 reads as the 7 of an integer column.
        if self._types[column].startswith(("DOUBLE", "FLOAT", "DECIMAL")):
            return rf"regexp_replace({text}, '\.0+$', '')"
        return f"nullif({text}, '')"
