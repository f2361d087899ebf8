"""Finds the columns that identify a row from one export to the next, and checks that they do."""

import re
from collections.abc import Sequence

from qwen_assistant.errors import UsageError
from qwen_assistant.ingest.description import quoted
from qwen_assistant.ingest.refusals import KeyIsReused, KeyNeeded, ValuesWouldBeLost
from qwen_assistant.ingest.sources.cells.grid import shown
from qwen_assistant.ingest.updating.overlap import FileTableOverlap, folded, listed
from qwen_assistant.ingest.updating.spelling import respell_key

_MIN_ROWS_TO_SHOW_A_PATTERN = 3
# A spreadsheet shows a number of twelve digits or more with its first six.
_ROUNDED = re.compile(r"(?=\d{12})\d{6}0+(?:\.0)?|\d(?:\.\d{1,5})?[eE]\+\d\d")


def spelt_key(key: Sequence[str], columns: Sequence[str], table: str) -> list[str]:
    """The key's columns as the table spells them. A name may be in any case, or be several with commas between."""
    spellings = {column.lower(): column for column in columns}
    names = [n.strip() for given in key for n in ([given] if given.lower() in spellings else given.split(","))]
    if unknown := [name for name in names if name.lower() not in spellings]:
        raise UsageError(
            f"The key {shown(unknown[0])} is no column of both the file and {table}: {', '.join(columns)}."
        )
    return list(dict.fromkeys(spellings[name.lower()] for name in names))


def chosen_key(overlap: FileTableOverlap, named: Sequence[str], drop_missing: bool) -> list[str]:
    """The columns to match rows by; empty if there are none. A key that includes the date column need not be unique."""
    key = spelt_key(named, overlap.shared, overlap.name) or _own_key(overlap)
    if not key or overlap.dates_are_in(key):
        respell_key(overlap, key, overlap.file)
        return key
    _require_unique(overlap, key, overlap.file, "key_repeats_in_file")
    if empty := overlap.count(overlap.file, " OR ".join(f"{quoted(column)} IS NULL" for column in key)):
        raise overlap.refusal(KeyNeeded, "key_is_empty", key=", ".join(key), rows=f"{empty:,}")
    matches = _KeyMatches(overlap, key, is_named=bool(named))
    if matches.is_a_counter():
        overlap.note(f"{key[0]} starts again in each export, so it is no key. The file's days are replaced.")
        return []
    matches.require_same_rows()
    if not drop_missing:
        matches.require_values()
    return key


def _own_key(overlap: FileTableOverlap) -> list[str]:
    primary = overlap.entry.primary_key
    if primary and set(primary) <= set(overlap.shared) and not all(map(overlap.is_called_counter, primary)):
        return primary
    numbers = [c for c in overlap.labels if overlap.is_code(c) and overlap.is_named(c, "document")]
    # A list of things, such as prices, has no dates and names each thing once.
    names = [] if overlap.period_columns else [c for c in overlap.labels if overlap.columns[c].is_text][:1]
    return next(([column] for column in (*numbers, *names) if _is_unique(overlap, column)), [])


def _is_unique(overlap: FileTableOverlap, column: str) -> bool:
    test = f"SELECT count(DISTINCT {quoted(column)}) = count(*) FROM"
    return all(overlap.row(f"{test} {rows}")[0] for rows in (overlap.file, overlap.table))


def _require_unique(overlap: FileTableOverlap, key: list[str], rows: str, cause: str) -> None:
    filled = " AND ".join(f"{quoted(column)} IS NOT NULL" for column in key)
    repeats = (
        f"SELECT concat_ws(', ', {listed(key)}) FROM {rows} WHERE {filled} GROUP BY {listed(key)} HAVING count(*) > 1"
    )
    if not (found := overlap.run(f"{repeats} ORDER BY 1 LIMIT 1")):
        return
    value = found[0][0]
    if rows == overlap.file and _ROUNDED.fullmatch(value):
        raise overlap.refusal(KeyNeeded, "key_is_rounded", key=key[0], value=f"{float(value):.5E}")
    longer = ([*key, c] for c in (*overlap.labels, *overlap.period_columns) if c in overlap.shared and c not in key)
    unique = (
        each
        for each in longer
        if not overlap.run(f"SELECT 1 FROM {rows} GROUP BY {listed(each)} HAVING count(*) > 1 LIMIT 1")
    )
    raise overlap.refusal(KeyNeeded, cause, next(unique, []), key=", ".join(key), value=shown(value))


class _KeyMatches:
    """The table's rows whose key the file has too. Are they the same rows, or others that happen to share it?"""

    def __init__(self, overlap: FileTableOverlap, key: list[str], is_named: bool) -> None:
        self._overlap, self._key, self._is_named = overlap, key, is_named
        matched = f"FROM {overlap.table} SEMI JOIN {overlap.file} USING ({listed(key)})"
        self._old = overlap.temporary(matched)
        if respell_key(overlap, key, f"(FROM {overlap.file} ANTI JOIN {self._old} USING ({listed(key)}))"):
            self._old = overlap.temporary(matched)
        self._pairs = f"{self._old} AS o JOIN {overlap.file} AS n USING ({listed(key)})"
        self._count = overlap.count(self._old)
        self._counts_rows = len(key) == 1 and overlap.counts_rows(key[0])
        self._others = [column for column in overlap.compared() if column not in (*key, *overlap.period_columns)]
        before, after = overlap.period("o"), overlap.period("n")
        has_periods = set(overlap.period_columns) <= set(overlap.shared)
        self._is_redated = self._is_another_day = f"{before} <> {after}" if has_periods else "false"
        if overlap.has_times:
            then, now = overlap.minute("o"), overlap.minute("n")
            self._is_redated = f"({self._is_another_day} OR {then} NOT IN ({now}, {before}))"
        self._redated = overlap.count(self._pairs, self._is_redated)

    def is_a_counter(self) -> bool:
        """Whether the key is surely a row number that restarts in each export.

        A wrong "yes" would double redated rows.
        """
        overlap = self._overlap
        if self._is_named or not (
            self._counts_rows and overlap.is_bare_id(self._key[0]) and self._is_most(self._redated)
        ):
            return False
        name = overlap.entry.name_column
        keeps_name = name in self._others and self._is_most(overlap.count(self._pairs, self._agree([str(name)])))
        return not (keeps_name or self._only_dates_differ())

    def require_same_rows(self) -> None:
        overlap, key = self._overlap, ", ".join(self._key)
        group = next(filter(self._is_swapped, (c for c in overlap.labels if c in self._others)), None)
        dates = overlap.period_columns
        in_group = [*(dates if self._counts_rows else self._key), group] if group else []
        if self._count == 1:
            self._require_corrections()
        if self._is_most(self._redated) and not self._are_dates_corrected():
            if not group and self._are_snapshots():
                raise overlap.refusal(KeyNeeded, "key_has_snapshots", [*dates, *self._key], key=key)
            figures = {"rows": f"{self._redated:,}", "matched": f"{self._count:,}"}
            raise overlap.refusal(KeyNeeded, "key_changes_dates", in_group or dates, key=key, **figures)
        _require_unique(overlap, self._key, self._old, "key_repeats_in_table")
        if group:
            raise overlap.refusal(KeyNeeded, "key_changes_group", in_group, key=key, column=group)
        if self._counts_rows and self._is_renumbered():
            raise overlap.refusal(KeyNeeded, "key_is_renumbered", dates, key=key)
        self._require_corrections()

    def require_values(self) -> None:
        """One emptied cell is a correction. An amount or a shop that is empty throughout is a faulty export."""
        overlap = self._overlap
        for column in self._others:
            if column in overlap.measures or overlap.is_named(column, "outlet"):
                name = quoted(column)
                stored, given = overlap.row(f"SELECT count(o.{name}), count(n.{name}) FROM {self._pairs}")
                if stored >= _MIN_ROWS_TO_SHOW_A_PATTERN and not given:
                    raise overlap.refusal(ValuesWouldBeLost, "column_is_blank", column=column, rows=f"{stored:,}")

    def _require_corrections(self) -> None:
        """A row with another day, and half of its other values or an amount's sign changed, is another row."""
        overlap = self._overlap
        columns = [quoted(c) for c in self._others if c in (*overlap.labels, *overlap.measures)]
        if self._is_named or not self._redated or not columns:
            return
        changes = " + ".join(f"coalesce(o.{name} <> n.{name}, false)::INT" for name in columns)
        amounts = [quoted(c) for c in overlap.measures if overlap.columns[c].is_number]
        signs = [f"({changes}) * 2 >= {len(columns)}", *(f"sign(o.{name}) * sign(n.{name}) < 0" for name in amounts)]
        if found := overlap.run(
            f"SELECT concat_ws(', ', {listed(self._key, 'n')}) FROM {self._pairs} "
            f"WHERE {self._is_another_day} AND ({' OR '.join(signs)}) ORDER BY 1 LIMIT 1"
        ):
            likely, key = [*self._key, *overlap.period_columns], ", ".join(self._key)
            raise overlap.refusal(KeyIsReused, "key_is_reused", likely, key=key, value=shown(found[0][0]))

    def _are_snapshots(self) -> bool:
        """Each export lists things, such as stock, on one date."""
        overlap = self._overlap
        if self._counts_rows or any(overlap.is_named(column, "document") for column in self._key):
            return False
        dates = f"SELECT count(DISTINCT ({listed(overlap.period_columns)})) FROM"
        return all(overlap.row(f"{dates} {rows}")[0] == 1 for rows in (self._old, overlap.file))

    def _is_most(self, rows: int) -> bool:
        return rows * 2 > self._count

    def _agree(self, columns: Sequence[str]) -> str:
        return " AND ".join(["true", *(f"o.{quoted(c)} IS NOT DISTINCT FROM n.{quoted(c)}" for c in columns)])

    def _only_dates_differ(self) -> bool:
        return (
            self._overlap.count(self._pairs, f"{self._is_redated} AND {self._agree(self._others)}") * 2 > self._redated
        )

    def _are_dates_corrected(self) -> bool:
        signs = (self._is_named, self._redated == 1, self._only_dates_differ())
        return not self._counts_rows and sum(signs) >= 2

    def _is_swapped(self, column: str) -> bool:
        """Another shop's export, numbered as this one's: most matched rows have a value that the file lacks."""
        overlap, name = self._overlap, quoted(column)
        is_shop = overlap.is_named(column, "outlet")
        if self._counts_rows:
            is_telling = self._count > 1 and (is_shop or (not self._is_named and column == overlap.entry.name_column))
        else:
            is_telling = is_shop and not self._is_named and self._count >= _MIN_ROWS_TO_SHOW_A_PATTERN
        if self._count < 2 or (self._is_named and not is_telling):
            return False
        values = f"SELECT {folded(name)} FROM (SELECT DISTINCT {name} FROM {overlap.file} WHERE {name} IS NOT NULL)"
        moved = f"SELECT o.{name} AS value, count(*) AS n FROM {self._pairs} WHERE o.{name} <> n.{name} GROUP BY 1"
        rows, groups = overlap.row(
            f"SELECT coalesce(sum(n), 0), count(*) FROM ({moved}) WHERE {folded('value')} NOT IN ({values})"
        )
        if is_telling:
            return self._is_most(rows)
        # Under any other name it takes every row, and other amounts too: else a label was only renamed.
        are_groups = rows == self._count and groups * 2 <= rows
        return are_groups and self._is_most(overlap.count(self._pairs, f"NOT ({self._agree(overlap.measures)})"))

    def _is_renumbered(self) -> bool:
        """A row was deleted and the rest moved up, so the table's last row would stay beside its own copy."""
        overlap = self._overlap
        columns = [column for column in overlap.compared() if column not in self._key]
        if not columns:
            return False
        changed = f"(SELECT n.* FROM {self._pairs} WHERE NOT ({self._agree(columns)})) AS n"
        unmatched = f"(FROM {overlap.table} ANTI JOIN {overlap.file} USING ({listed(self._key)})) AS o"
        moved = overlap.count(f"{changed} SEMI JOIN {overlap.table} AS o ON {self._agree(columns)}")
        return moved * 2 > overlap.count(changed) and bool(
            overlap.count(f"{changed} SEMI JOIN {unmatched} ON {self._agree(columns)}")
        )
