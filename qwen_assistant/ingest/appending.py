"""Appends rows to a table, by the columns' names, unless a value would change or a row be counted twice."""

import re
from collections.abc import Collection

import duckdb

from qwen_assistant.ingest.description import SourceError, TableDescription, quoted
from qwen_assistant.ingest.refusals import ColumnsDiffer
from qwen_assistant.ingest.sources.cells.grid import shown
from qwen_assistant.ingest.sources.cells.periods import split_period
from qwen_assistant.ingest.sources.destination import ImportDatabase

_WHOLE = re.compile(r"U?(?:TINY|SMALL|BIG|HUGE)?INT(?:EGER)?")


def append_rows(
    part: TableDescription,
    table: TableDescription,
    label: str,
    destination: ImportDatabase,
    allow_repeats: bool,
    called: str = "",
    new_columns: Collection[str] = (),
) -> None:
    """Moves the rows of `part` to `table`. `label` names their file, and `called` a table that has no name yet."""
    called = called or table.name
    shared = align_columns(part, table, label, destination, called, new_columns)
    if repeats := count_repeats(part, table, shared, destination):
        rows = min(destination.count_rows(part.name), destination.count_rows(table.name))
        if repeats * 2 >= rows and not allow_repeats:
            raise SourceError(
                f"{label} cannot be added to {called}: {repeats:,} of its rows are there already, and would be counted "
                "twice. Add only the new ones with --update, or all the same with --allow-repeats."
            )
        destination.notes.append(f"{label}: {repeats:,} of its rows equal rows that {called} had. Both are kept.")
    add_new_columns(part, table, label, destination, called)
    destination.run(f"INSERT INTO {quoted(table.name)} BY NAME FROM {quoted(part.name)}")
    destination.run(f"DROP TABLE {quoted(part.name)}")


def align_columns(
    part: TableDescription,
    table: TableDescription,
    label: str,
    destination: ImportDatabase,
    called: str,
    new_columns: Collection[str],
) -> list[str]:
    """Gives each shared column one spelling and one type, and lists them. `new_columns` are not renamed ones."""
    refusal = f"{label} cannot be added to {called}:"
    destination.spell_as(part, table)
    shared = [column for column in part.types if column in table.types]
    extra, absent = ([c for c in one.types if c not in shared] for one in (part, table))
    if extra and sum(split_period(column)[0] is not None for column in absent) > 1 and not _has_periods(part):
        raise SourceError(
            f"{refusal} the table has a column for each period, and the file's periods have become rows. "
            "Add it with --layout keep, or import the table anew with --replace."
        )
    if absent and (unknown := [column for column in extra if column not in new_columns]):
        names = {"new_names": shown(*unknown), "lost_names": shown(*absent)}
        raise ColumnsDiffer(called, absent, unknown, "columns_differ", file=label, **names)
    for column in shared:
        _require_same_unit(part, table, column, refusal, destination)
        _agree_on_type(part, table, column, refusal, destination)
    return shared


def add_new_columns(
    part: TableDescription, table: TableDescription, label: str, destination: ImportDatabase, called: str
) -> None:
    extra = [column for column in part.types if column not in table.types]
    absent = [column for column in table.types if column not in part.types]
    for columns, rows in ((extra, "earlier"), (absent, "new")):
        if columns:
            destination.notes.append(f"{label}: {shown(*columns)} is empty in the {rows} rows of {called}.")
    for column in extra:
        destination.run(f"ALTER TABLE {quoted(table.name)} ADD {quoted(column)} {part.types[column]}")
    table.types = destination.types_of(table.name)
    table.units = part.units | table.units
    table.misfits |= part.misfits
    table.column_comments = part.column_comments | table.column_comments


def _has_periods(table: TableDescription) -> bool:
    return any(split_period(column)[0] for column in table.types)


def _require_same_unit(
    part: TableDescription, table: TableDescription, column: str, refusal: str, destination: ImportDatabase
) -> None:
    own, theirs = part.units.get(column), table.units.get(column)
    # A bare 12 beside ¥12 is twelve yuan. A bare 0.12 beside 12% may be the same, or a hundredth of it.
    is_doubtful = own != theirs and ((own and theirs) or "%" in (own, theirs))
    if is_doubtful and not any(destination.is_empty(one.name, column) for one in (part, table)):
        raise SourceError(
            f"{refusal} '{column}' is written with {own or 'no unit'}, and the table's with {theirs or 'none'}."
        )


def _agree_on_type(
    part: TableDescription, table: TableDescription, column: str, refusal: str, destination: ImportDatabase
) -> None:
    own, theirs = part.types[column], table.types[column]
    if own == theirs:
        return
    if destination.is_empty(part.name, column):
        common: str | None = theirs
    elif destination.is_empty(table.name, column):
        common = own
    else:
        common = _wider(own, theirs, destination.connection)
    changing = [one for one in (part, table) if one.types[column] != common]
    if common is None or any(_would_change(one, column, common, destination) for one in changing):
        cause = part.misfits.get(column, "")
        raise SourceError(f"{refusal} '{column}' is {own} in the file and {theirs} in the table. {cause}".strip())
    for one in changing:
        destination.retype(one, column, common)


def _wider(first: str, second: str, connection: duckdb.DuckDBPyConnection) -> str | None:
    if "VARCHAR" in (first, second):
        # Codes, of which one file happens to hold only plain ones.
        return "VARCHAR" if _WHOLE.fullmatch(first) or _WHOLE.fullmatch(second) else None
    if "BOOLEAN" in (first, second):
        return None
    try:
        return str(connection.execute(f"SELECT typeof(coalesce(NULL::{first}, NULL::{second}))").fetchall()[0][0])
    except duckdb.BinderException:
        return None


def _would_change(table: TableDescription, column: str, data_type: str, destination: ImportDatabase) -> bool:
    name = quoted(column)
    there_and_back = f"TRY_CAST(TRY_CAST(TRY_CAST({name} AS {data_type}) AS TEXT) AS {table.types[column]})"
    return destination.holds(table.name, f"{there_and_back} IS DISTINCT FROM {name}")


def count_repeats(
    part: TableDescription, table: TableDescription, columns: list[str], destination: ImportDatabase
) -> int:
    """How many rows of `part` are in `table` already.

    Values are compared, so a renamed or resaved file is still caught.
    """
    listed = ", ".join(map(quoted, columns))
    own, theirs = (f"SELECT {listed} FROM {quoted(one.name)}" for one in (part, table))
    return int(destination.run(f"SELECT count(*) FROM ({own} INTERSECT ALL {theirs})")[0][0])
