"""Compares an imported file's rows with its table's: the columns' roles, and the SQL that both kinds of update use."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Any

from sqlglot import exp

from qwen_assistant.ingest.description import TableDescription, quoted
from qwen_assistant.ingest.drafting.cues import NameWords, cues, key_stem, mentions, words_of
from qwen_assistant.ingest.refusals import ImportRefused
from qwen_assistant.ingest.sources.destination import ImportDatabase
from qwen_assistant.sql.catalog.entries import Column, Table
from qwen_assistant.sql.catalog.stored_dates import as_day, as_moment


@dataclass(frozen=True)
class RowChangeCounts:
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0

    def __add__(self, other: "RowChangeCounts") -> "RowChangeCounts":
        return RowChangeCounts(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def differs(self) -> bool:
        return bool(self.added or self.changed or self.removed)


def listed(columns: Iterable[str], alias: str = "") -> str:
    return ", ".join(f"{alias}{'.' * bool(alias)}{quoted(column)}" for column in columns)


def folded(text: str) -> str:
    """SQL for a value without what saving it again may change: its case, spaces and leading zeros."""
    plain = f"lower({text}::TEXT)"
    # Several times as fast as a regular expression.
    for space in " \t\xa0\u3000":
        plain = f"replace({plain}, '{space}', '')"
    return f"ltrim({plain}, '0')"


class FileTableOverlap:
    def __init__(
        self, part: TableDescription, table: TableDescription, entry: Table, destination: ImportDatabase
    ) -> None:
        self.name = table.name
        self.entry = entry
        self.destination = destination
        self.run = destination.run
        # Each as SQL names it.
        self.file, self.table = quoted(part.name), quoted(table.name)
        self.shared = [column for column in table.types if column in part.types]
        self.absent = [column for column in table.types if column not in part.types]
        self.columns = {
            name: entry.columns.get(name, Column()).model_copy(update={"type": kind})
            for name, kind in table.types.items()
        }

    def refusal(
        self, kind: type[ImportRefused], cause: str, likely_key: Sequence[str] = (), /, **values: object
    ) -> ImportRefused:
        return kind(self.name, self.shared, cause, likely_key, **values)

    def note(self, text: str) -> None:
        self.destination.notes.append(f"{self.name}: {text}")

    def row(self, query: str) -> tuple[Any, ...]:
        return self.run(query)[0]

    def count(self, rows: str, where: str = "true") -> int:
        return int(self.row(f"SELECT count(*) FROM {rows} WHERE {where}")[0])

    def temporary(self, query: str) -> str:
        name = quoted(self.destination.temporary_name("overlap"))
        self.run(f"CREATE OR REPLACE TEMP TABLE {name} AS {query}")
        return name

    @cached_property
    def period_columns(self) -> list[str]:
        """The date column, or else those that name a year or a month."""
        if self.entry.date_column in self.columns:
            return [str(self.entry.date_column)]
        return [c for c in self.columns if any(words in cues("periods") for words in self._wordings(c))]

    @property
    def has_days(self) -> bool:
        return self.period_columns == [self.entry.date_column] and self.columns[self.period_columns[0]].is_date

    def dates_are_in(self, key: Sequence[str]) -> bool:
        return not set(self.period_columns).isdisjoint(key)

    def period(self, alias: str = "") -> str:
        """SQL for a row's day, or for the label of its year or month. Null where it has none."""
        if self.has_days:
            name = self.period_columns[0]
            return as_day(exp.column(name, alias or None, quoted=True), self.columns[name]).sql("duckdb")
        return f"nullif(concat_ws(' ', {listed(self.period_columns, alias) or 'NULL'}), '')"

    def moment(self, alias: str = "") -> str:
        name = self.period_columns[0]
        return as_moment(exp.column(name, alias or None, quoted=True), self.columns[name]).sql("duckdb")

    def minute(self, alias: str = "") -> str:
        """A spreadsheet drops the seconds."""
        return f"date_trunc('minute', {self.moment(alias)}::TIMESTAMP)"

    @cached_property
    def has_times(self) -> bool:
        """Whether the file gives times of day."""
        is_dated = self.has_days and self.period_columns[0] in self.shared
        return is_dated and bool(self.count(self.file, f"{self.minute()} <> {self.period()}"))

    def ends_before_the_table(self) -> bool:
        if not self.has_days or self.period_columns[0] not in self.shared:
            return False
        last = f"SELECT max({self.period()}) FROM"
        return bool(self.row(f"SELECT ({last} {self.file}) < ({last} {self.table})")[0])

    def is_named(self, column: str, kind: str) -> bool:
        return any(mentions(words, kind) for words in self._wordings(column))

    def is_code(self, column: str) -> bool:
        return any(key_stem(words) is not None for words in self._wordings(column))

    def is_called_counter(self, column: str) -> bool:
        words = words_of(column)
        return (words in cues("row_counters") or not words) and self.columns[column].is_number

    def is_bare_id(self, column: str) -> bool:
        return key_stem(words_of(column)) == ()

    def counts_rows(self, column: str) -> bool:
        """Whether the file numbers its rows in it, from 0 or 1."""
        name = quoted(column)
        test = f"min({name}) IN (0, 1) AND max({name}) - min({name}) + 1 = count(*)"
        test += f" AND count(DISTINCT {name}) = count(*)"
        return self.columns[column].is_number and bool(self.row(f"SELECT {test} FROM {self.file}")[0])

    def compared(self, key: Sequence[str] = ()) -> list[str]:
        """The columns in which a difference is a change. A row's number in its export is none."""
        counters = {
            column
            for column in self.shared
            if self.is_called_counter(column) or (self.is_bare_id(column) and self.counts_rows(column))
        }
        return [column for column in self.shared if column in key or column not in counters] or self.shared

    @property
    def labels(self) -> list[str]:
        """The columns whose values may be shops or other groups. A status is none, since rows move between them."""
        return [
            column
            for column in self.shared
            if (entry := self.columns[column]).is_text or entry.is_number
            if not (entry.measure or entry.is_date or entry.left_out or column in self.period_columns)
            if not (self.is_called_counter(column) or self.is_bare_id(column))
            if not any(self.is_named(column, kind) for kind in ("status", "aside_from_status", "flag", "deletion"))
        ]

    @property
    def measures(self) -> list[str]:
        return [column for column in self.shared if self.columns[column].measure]

    def _wordings(self, column: str) -> list[NameWords]:
        return [words_of(name) for name in (*self.columns[column].names[:1], column)]
