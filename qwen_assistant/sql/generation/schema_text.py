"""The selected tables as CREATE TABLE statements, with as many of their columns as there is room for."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice

from sqlglot import exp

from qwen_assistant.errors import one_line
from qwen_assistant.sql.catalog.entries import Catalog, Column, ColumnRef, Table
from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.catalog.running_levels import is_last_of_its_day
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.engines.stored_types import SKETCH_READERS
from qwen_assistant.sql.generation.selection import TableSelection, column_scores
from qwen_assistant.sql.generation.trimming import terms_of, tokens_in

_MAX_LISTED_VALUES, _MAX_LISTED_CODES = 12, 20
_MAX_DESCRIPTION = 300
_VALUES_SAMPLED = 200
_COLUMNS_ALWAYS_SHOWN = 3
_DATE_FORMATS = {
    "yyyymmdd": "a date, stored like 20250131",
    "epoch_s": "a time, stored as Unix seconds",
    "epoch_ms": "a time, stored as Unix milliseconds",
    "iso": "a date, stored as text like '2025-01-31', perhaps with a time",
    "yyyymm": "a month, stored like 202501",
    "yyyy-mm": "a month, stored as text with the year first: spell it as its values are",
    "mon yyyy": "a month, stored as text with its English name first, which does not sort by time",
}


def metrics_text(catalog: Catalog, tables: Collection[str]) -> str:
    return "\n".join(
        f"- {' / '.join([name, *metric.names[:3]])}: {metric.sql} over {metric.table}. {metric.description}".strip()
        for name, metric in catalog.metrics.items()
        if metric.table in tables
    )


def _how_it_adds_up(column: str, entry: Column, table: Table, as_written: bool) -> Iterator[str]:
    perhaps = "perhaps " * entry.unsure
    if reader := SKETCH_READERS.get(entry.type):
        yield f"a set of ids: {reader}({column}) counts the distinct ones of any rows; never add such counts"
    if column == table.counted_by:
        yield "repeats, since a row is one line of it: count it DISTINCT"
    if entry.once_per and entry.measure:
        yield f"{perhaps}of a whole {entry.once_per}: take it once for each, and never by a line's own columns"
    elif entry.once_per and as_written:
        yield f"written on one line of each {entry.once_per}"
    if entry.level:
        things = f" of each {', '.join(table.levels_of)}" * bool(table.levels_of)
        yield f"{perhaps}a level, not to be summed over time: take the last row{things} by {', '.join(table.sequence)}"
    if entry.ratio:
        yield f"{perhaps}a ratio, which for several rows is {entry.ratio}"
    for label in entry.apart_by or []:
        yield "negative for what goes out: keep the signs apart" if label == column else f"never added across {label}"
    if entry.left_out and not as_written:
        yield f"rows with {', '.join(entry.left_out)} are left out of totals for you, unless you name this column"
    if entry.total_values:
        mended = ", left out for you unless you name them" * (not as_written and not entry.unsure)
        yield f"rows for {', '.join(entry.total_values)} are {perhaps}totals of the others{mended}"


class SchemaPromptRenderer:
    def __init__(
        self,
        database: Database,
        selection: TableSelection,
        dialect: str,
        has_test_rows: bool = False,
        as_written: bool = False,
    ) -> None:
        """`as_written`: the query will not be mended."""
        self._as_written = as_written
        self._database = database
        self._dialect = dialect
        self._has_test_rows = has_test_rows
        self._selection = selection
        self._tables = {name: database.catalog.tables[name] for name in selection.tables}
        self._lines: dict[ColumnRef, str] = {}

    @cached_property
    def least_tokens(self) -> int:
        return tokens_in(self.within(0))

    def within(self, more_tokens: int) -> str:
        """The needed tables with their first few columns, and whatever else `more_tokens` can pay for."""
        shown: dict[str, set[str]] = {name: set() for name in self._selection.needed}
        for table, column in self._ranked:
            if table in self._selection.needed and len(shown[table]) < _COLUMNS_ALWAYS_SHOWN:
                shown[table].add(column)
        for table, column in self._ranked:
            if more_tokens <= 0:
                break
            if column not in shown.get(table, ()):
                cost = tokens_in(self._line(table, column)) + 1
                cost += 0 if table in shown else tokens_in(self._definition(table, set())) + 1
                if cost <= more_tokens:
                    shown.setdefault(table, set()).add(column)
                    more_tokens -= cost
        return "\n".join(self._definition(name, shown[name]) for name in sorted(shown))

    @cached_property
    def _ranked(self) -> list[ColumnRef]:
        """Every column, in the order in which it earns a place."""
        selection = self._selection
        keys = {(name, c) for name, t in self._tables.items() for c in (*t.primary_key, t.date_column, t.name_column)}
        for name, table in self._tables.items():
            for column, entry in table.columns.items():
                target, key = target_of(entry, self._database.catalog)
                keys |= {(name, column), (target, key)} if target in self._tables else set()
        ranks = {}
        for order, (name, table) in enumerate(self._tables.items()):
            scores = column_scores(table.columns, selection.terms)
            is_optional = name not in selection.needed
            for position, column in enumerate(table.columns):
                is_named = (name, column) in selection.named_columns
                tier = 0 if is_named else 1 if (name, column) in keys else 2 if scores[column] > 0 else 3
                # A needed table's unmatched columns may still be meant, as may an optional table's matching ones.
                ranks[name, column] = (tier == 3, is_optional, tier, -scores[column], position, order)
        return sorted(ranks, key=ranks.__getitem__)

    def _definition(self, name: str, columns: set[str]) -> str:
        table = self._tables[name]
        about = ". ".join(filter(None, [" / ".join(table.names[:3]), table.description]))
        head = f"CREATE TABLE {exp.to_identifier(name).sql(self._dialect)} ("
        lines = [head + (f" -- {one_line(about, limit=_MAX_DESCRIPTION)}" if about else "")]
        lines += [self._line(name, column) for column in table.columns if column in columns]
        if len(columns) < len(table.columns):
            lines.append(f"  -- {len(table.columns) - len(columns)} more columns are not shown")
        return "\n".join([*lines, ");"])

    def _line(self, table: str, column: str) -> str:
        if (table, column) not in self._lines:
            entry = self._tables[table].columns[column]
            key = " PRIMARY KEY" if self._tables[table].primary_key == [column] else ""
            remarks = [
                " / ".join(entry.names[:3]),
                one_line(entry.description, limit=_MAX_DESCRIPTION),
                f"in {entry.unit}" if entry.unit else "",
                _DATE_FORMATS[entry.date_format] if entry.date_format else "",
                *_how_it_adds_up(column, entry, self._tables[table], self._as_written),
                self._last_row(table, column),
                "personal, so no values are shown"
                if self._database.is_personal(table, column)
                else self._codes(table, column, entry) or self._examples(table, column),
            ]
            comment = one_line("; ".join(dict.fromkeys(filter(None, remarks))), limit=3 * _MAX_DESCRIPTION)
            target, target_key = target_of(entry, self._database.catalog)
            reference = f" REFERENCES {target}({target_key})" if target else ""
            line = f"  {exp.to_identifier(column).sql(self._dialect)} {entry.type}{reference}{key},"
            self._lines[table, column] = f"{line} -- {comment}" if comment else line
        return self._lines[table, column]

    def _last_row(self, table: str, column: str) -> str:
        test = is_last_of_its_day(table, self._tables[table], column)
        return f"the last of one day's rows is the one WHERE {test.sql(self._dialect)}" if test else ""

    def _codes(self, table: str, column: str, entry: Column) -> str:
        codes = {code: " / ".join(names[:2]) for code, names in entry.values.items() if names}
        if entry.is_text and codes:
            # A listed value may occur only in rows that this role cannot see.
            stored = self._database.values.of(table, column)
            codes = {repr(code): codes[code] for code in stored if code in codes}
        listed = sorted(codes, key=lambda code: not terms_of(codes[code]) & self._selection.terms)
        kept = set(listed[:_MAX_LISTED_CODES])
        meanings = ", ".join(f"{code} = {meaning}" for code, meaning in codes.items() if code in kept)
        is_partial = entry.is_text and codes and len(codes) < len(stored)
        return f"{meanings}; {self._examples(table, column)}" if is_partial else meanings

    def _examples(self, table: str, column: str) -> str:
        stored = list(islice(self._database.shareable_values(table, column), _VALUES_SAMPLED))
        is_short = len(stored) <= _MAX_LISTED_VALUES or sum(len(value) + 4 for value in stored) <= _MAX_DESCRIPTION
        # Test rows hold only some of the values that the real table does.
        is_complete = is_short and not self._has_test_rows
        is_complete = is_complete and len(stored) == len(self._database.values.of(table, column))
        # Neighbours are too alike to show a form: 01/01/2022 and 01/02/2022.
        shown = stored if is_complete else stored[:: max(1, (len(stored) - 1) // 2)][:3]
        listed = ", ".join(repr(value if len(value) <= 60 else f"{value[:40]}…") for value in shown)
        return listed and ("one of " if is_complete else "such as ") + listed
