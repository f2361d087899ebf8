"""The rows behind a figure, as the database's role may see them now."""

import math
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from sqlglot import exp

from qwen_assistant.answer import QueryResult, Row, as_decimal, distinct_names, to_json_value
from qwen_assistant.errors import QueryRefused, UsageError
from qwen_assistant.language.messages import InvalidInput, say
from qwen_assistant.language.words import Language
from qwen_assistant.request_scope import note_query
from qwen_assistant.sql.behind.measures import Kind, measure_of, plain_select
from qwen_assistant.sql.behind.queries import queries_for
from qwen_assistant.sql.behind.totals import figure_of, total_of
from qwen_assistant.sql.database import Database


@dataclass(frozen=True)
class RowsBehind:
    # Unless the kind is "rows", the first is what each row gives to the figure.
    columns: list[str]
    rows: list[Row]
    total_rows: int
    sql: str
    kind: Kind
    # What all the rows come to now, and whether that is still the figure.
    value: Decimal
    matches: bool

    def to_dict(self) -> dict[str, Any]:
        return dict(to_json_value(vars(self) | {"is_limited": self.total_rows > len(self.rows)}))

    def caption(self, shown: int, language: Language) -> str:
        count = "rows_shown" if shown < self.total_rows else "behind_count"
        sentences = (
            say(count, language, shown=f"{shown:,}", total=f"{self.total_rows:,}"),
            say(f"behind_{self.kind}" if self.matches else "behind_changed", language, now=f"{self.value:,f}"),
        )
        return ("" if language == "zh" else " ").join(sentences)


def rows_behind(
    database: Database, answer: dict[str, Any], figure: int | dict[str, Any], limit: int | None
) -> RowsBehind:
    """Lists a figure's rows, all of them with no `limit`. Raises InvalidInput, with the reason, if it cannot."""
    total = total_of(answer, figure_of(answer, figure))
    try:
        queries = queries_for(plain_select(total.entry["sql"], database), total)
        groups, count, value = _run(database, database.text(queries.recount), 1).rows[0]
        if queries.groups is not None and groups > queries.groups:
            raise InvalidInput("behind_ambiguous")
        found = _run(database, sql := database.text(queries.listing, pretty=True), limit)
    except QueryRefused as error:
        raise InvalidInput("behind_refused", cause=error) from None
    columns, rows = found.columns, found.rows
    if queries.value:
        columns, rows = _value_first(found, queries.value.unnest(), total.entry["columns"][total.column])
    columns, rows = _with_keys_once(columns, rows, queries.listing)
    now = as_decimal(value) or Decimal(0)
    # Floats add up differently in another order, and a derived total is rounded.
    is_close = isinstance(value, float) and math.isclose(now, total.value, rel_tol=1e-9, abs_tol=1e-6)
    matches = is_close or now == total.value
    return RowsBehind(distinct_names(columns), rows, int(count or 0), sql, queries.kind, now, matches)


def headings(found: RowsBehind, database: Database, language: Language) -> list[str]:
    """The catalog's names for the listing's columns. A name that two of the tables share stays as stored."""
    tables = [database.catalog.tables[name].columns for name in database.tables_in(database.parse(found.sql))]
    entries = ([columns[name] for columns in tables if name in columns] for name in found.columns)
    pairs = zip(found.columns, entries, strict=True)
    return [known[0].name_in(language, name) if len(known) == 1 else name for name, known in pairs]


def offers(database: Database, answer: dict[str, Any]) -> tuple[set[int], set[tuple[int, int]]]:
    """What can be drilled into: the figures' indexes, and (evidence, column) pairs. It runs no query."""
    selects, figures, columns = {}, set(), set()
    for number, entry in enumerate(answer.get("evidence", ())):
        if entry.get("rows") and "fields" in entry:
            with suppress(UsageError, QueryRefused):
                selects[entry["sql"]] = query = plain_select(entry["sql"], database)
                for column in (n for n, field in enumerate(entry["fields"]) if field["type"] == "number"):
                    with suppress(UsageError):
                        measure_of(query, column)
                        columns.add((number, column))
    for number, figure in enumerate(answer.get("figures", ())):
        with suppress(UsageError):
            total = total_of(answer, figure)
            if (figure["cells"][0]["evidence"], total.column) in columns:
                if total.rows is None or len(total.rows) > 1:
                    queries_for(selects[total.entry["sql"]], total)
                figures.add(number)
    return figures, columns


def _value_first(found: QueryResult, value: exp.Expr, name: str) -> tuple[list[str], list[Row]]:
    """Puts first what each row gives, which comes last. If that is a stored column, it is not shown twice."""
    stored = found.columns[:-1]
    named = (n for n, own in enumerate(stored) if isinstance(value, exp.Column) and own.lower() == value.name.lower())
    same = next((n for n in named if all(row[n] == row[-1] for row in found.rows)), None)
    if same is not None:
        name = stored[same]
    elif name.lower() in map(str.lower, stored):
        # Its formula tells it from the stored column of that name.
        name = value.transform(lambda own: exp.var(own.name) if isinstance(own, exp.Column) else own).sql()
    rest = [n for n in range(len(stored)) if n != same]
    return [name, *(stored[n] for n in rest)], [(row[-1], *(row[n] for n in rest)) for row in found.rows]


def _with_keys_once(columns: list[str], rows: list[Row], listing: exp.Select) -> tuple[list[str], list[Row]]:
    """A join on two columns of one name lists that key twice."""
    tests = (test for join in listing.args.get("joins") or () if not join.side for test in join.find_all(exp.EQ))
    keys = {test.left.name for test in tests if test.left.name == test.right.name}

    def is_a_repeat(position: int, name: str) -> bool:
        first = columns.index(name)
        return name in keys and first < position and all(row[first] == row[position] for row in rows)

    kept = [position for position, name in enumerate(columns) if not is_a_repeat(position, name)]
    return [columns[n] for n in kept], [tuple(row[n] for n in kept) for row in rows]


def _run(database: Database, sql: str, limit: int | None) -> QueryResult:
    note_query(sql, "failed")
    result = database.all_rows(sql) if limit is None else database.first_rows(database.parse(sql), limit)
    note_query(sql, "ran")
    return result
