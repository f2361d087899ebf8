"""Replaces the days that a file has rows for; or, under a key with the date in it, each day of each shop."""

from collections.abc import Sequence
from dataclasses import dataclass

from qwen_assistant.ingest.description import literal, quoted
from qwen_assistant.ingest.refusals import KeyNeeded, RowsWouldBeLost
from qwen_assistant.ingest.sources.cells.grid import shown
from qwen_assistant.ingest.updating.by_key import update_by_key
from qwen_assistant.ingest.updating.groups import lacked_group
from qwen_assistant.ingest.updating.overlap import FileTableOverlap, RowChangeCounts, listed

# Fewer lost rows than this are taken for corrections, where the file has the rows around them.
_MIN_LOST_ROWS = 3


@dataclass(frozen=True)
class _SliceCounts:
    """One day, or one value of the key, with its rows in the table, in the file, and in both."""

    name: str
    old: int
    new: int
    same: int

    @property
    def counts(self) -> RowChangeCounts:
        kept = min(self.old, self.new)
        return RowChangeCounts(self.new - kept, kept - self.same, self.same, self.old - kept)


def update_by_day(
    overlap: FileTableOverlap, key: Sequence[str], drop_missing: bool, is_unattended: bool
) -> RowChangeCounts:
    if missing := [column for column in overlap.period_columns if column not in overlap.shared]:
        raise overlap.refusal(KeyNeeded, "no_date_column", column=missing[0])
    if not overlap.period_columns:
        _require_all_rows(overlap)
    parts = [quoted(column) for column in key] or [overlap.period()]
    # A struct, in which two nulls are equal.
    slice_of = f"struct_pack({', '.join(f'p{n} := {part}' for n, part in enumerate(parts))})"
    undated = f"{overlap.period()} IS NULL"
    covered = f"NOT {undated} AND {slice_of} IN (SELECT {slice_of} FROM {overlap.file})"
    if not key and overlap.has_times and not drop_missing:
        covered += _outside_the_files_hours(overlap)
    old = overlap.temporary(f"FROM {overlap.table} WHERE {covered}")
    slices = _slices(overlap, old, slice_of, parts)
    if is_unattended:
        if not any(each.same for each in slices):
            _require_groups(overlap, old, slices, key)
        slices = _without_deletions(overlap, old, slice_of, slices)
    if key and not set(key) <= set(overlap.period_columns) and _are_single_rows(overlap, slices):
        return update_by_key(overlap, key)
    if not drop_missing:
        _require_groups(overlap, old, slices, key)
        _require_same_days(overlap, old, slices, parts)
        _require_columns(overlap, old)
    counts = sum((each.counts for each in slices), _add_undated(overlap, undated))
    overlap.run(f"DELETE FROM {overlap.table} WHERE {covered}")
    overlap.run(f"INSERT INTO {overlap.table} BY NAME FROM {overlap.file} WHERE NOT {undated}")
    return counts


def _require_all_rows(overlap: FileTableOverlap) -> None:
    """With neither key nor dates, a row that the file lacks may be an earlier one or a corrected one."""
    columns = listed(overlap.compared())
    lacked = f"(SELECT {columns} FROM {overlap.table} EXCEPT ALL SELECT {columns} FROM {overlap.file})"
    if rows := overlap.count(lacked):
        raise overlap.refusal(KeyNeeded, "no_key_or_dates", rows=f"{rows:,}")


def _outside_the_files_hours(overlap: FileTableOverlap) -> str:
    """An export that starts at noon does not cover that morning. Gives a further condition on the rows to replace."""
    moment, day, conditions = overlap.moment(), overlap.period(), ""
    for end, side, word in (("min", "<", "before"), ("max", ">", "after")):
        at, on = overlap.row(f"SELECT {end}({moment})::TEXT, {end}({day})::TEXT FROM {overlap.file}")
        that_day = overlap.temporary(f"FROM {overlap.table} WHERE {day} = {literal(on)}")
        beyond = f"{day} = {literal(on)} AND {moment} {side} {literal(at)}"
        if (rows := overlap.count(that_day, beyond)) and not _is_exported_again(overlap, that_day, beyond):
            overlap.note(f"The file has no rows {word} {at}, so that day's {rows:,} rows {word} then are kept.")
            conditions += f" AND NOT ({beyond})"
    return conditions


def _is_exported_again(overlap: FileTableOverlap, day: str, beyond: str) -> bool:
    """Whether the file has a day's rows, but for their times and a deletion or two."""
    minute = overlap.minute()
    # A table without times has whole days.
    if not overlap.destination.holds(overlap.name, f"{minute} <> {overlap.period()}"):
        return True
    cells = listed(c for c in overlap.compared() if c not in overlap.period_columns) or "1"
    hours = f"{minute} BETWEEN (SELECT min({minute}) FROM {day}) AND (SELECT max({minute}) FROM {day})"
    if _longest_pause(overlap, day) > 2 * _longest_pause(overlap, f"(FROM {overlap.file} WHERE {hours})"):
        return False
    same = overlap.count(f"(SELECT {cells} FROM {day} INTERSECT ALL SELECT {cells} FROM {overlap.file} WHERE {hours})")
    rows = overlap.count(day)
    return same == rows or (same * 2 > rows and overlap.count(day, beyond) < _MIN_LOST_ROWS)


def _longest_pause(overlap: FileTableOverlap, rows: str) -> float:
    """The longest gap between rows, in seconds.

    One much longer than the file's marks rows that the file does not cover.
    """
    pauses = f"SELECT epoch({overlap.minute()}) AS t, t - lag(t) OVER (ORDER BY t) AS pause FROM {rows}"
    return float(overlap.row(f"SELECT coalesce(max(pause), 0) FROM ({pauses})")[0])


def _slices(overlap: FileTableOverlap, old: str, slice_of: str, parts: list[str]) -> list[_SliceCounts]:
    """Those that the table has rows for, and then all the others as one."""
    cells = f"{slice_of} AS slice, concat_ws(', ', {', '.join(parts)}) AS name"
    cells += f", struct_pack({listed(overlap.compared())}) AS cells"
    found = overlap.run(f"""
        SELECT if(sum(o) > 0, name, ''), sum(o), sum(n), sum(least(o, n)) FROM (
            SELECT slice, name, sum(o) AS o, sum(1 - o) AS n FROM (
                SELECT {cells}, 1 AS o FROM {old}
                UNION ALL SELECT {cells}, 0 FROM {overlap.file} WHERE {overlap.period()} IS NOT NULL)
            GROUP BY slice, name, cells)
        GROUP BY slice, name ORDER BY name""")
    return [
        *(_SliceCounts(*row) for row in found if row[1]),
        _SliceCounts("", 0, sum(row[2] for row in found if not row[1]), 0),
    ]


def _are_single_rows(overlap: FileTableOverlap, slices: list[_SliceCounts]) -> bool:
    """Then the key identifies the rows that are corrected, and a column that the file lacks can keep its values."""
    is_dated = not overlap.count(overlap.file, f"{overlap.period()} IS NULL")
    return is_dated and all(each.old == each.new == 1 for each in slices[:-1])


def _without_deletions(
    overlap: FileTableOverlap, old: str, slice_of: str, slices: list[_SliceCounts]
) -> list[_SliceCounts]:
    shrinking = [each for each in slices if each.new < each.old]
    if not shrinking:
        return slices
    counted = f"SELECT {slice_of} AS slice, 1 AS more FROM {old} UNION ALL SELECT {slice_of}, -1 FROM {overlap.file}"
    held = overlap.temporary(f"SELECT slice FROM ({counted}) GROUP BY slice HAVING sum(more) > 0")
    for rows in (overlap.file, old):
        overlap.run(f"DELETE FROM {rows} WHERE {slice_of} IN (FROM {held})")
    overlap.note(
        f"The file has fewer rows than the table for {shown(*(each.name for each in shrinking))}, which stay as they "
        f"were. To take those in too, import the file by name with --update --table {quoted(overlap.name)}."
    )
    return [each for each in slices if each.new >= each.old]


def _require_groups(overlap: FileTableOverlap, old: str, slices: list[_SliceCounts], key: Sequence[str]) -> None:
    same_days = f"(FROM {overlap.file} WHERE {overlap.period()} IN (SELECT {overlap.period()} FROM {old}))"
    shrinks = any(each.new < each.old for each in slices)
    if group := lacked_group(overlap, old, same_days, shrinks, ignoring=key):
        likely = [*(key or overlap.period_columns), group["column"]]
        raise overlap.refusal(RowsWouldBeLost, "days_hold_group", likely, **group)


def _require_same_days(overlap: FileTableOverlap, old: str, slices: list[_SliceCounts], parts: list[str]) -> None:
    """Refuses to replace a day with a file that holds only part of it, such as a late row or one corrected order."""
    *days, new_days = slices
    unchanged = [number for number, each in enumerate(days) if each.same]
    is_one_days_orders = (
        len(days) == 1 and not new_days.new and any(overlap.is_named(c, "document") for c in overlap.labels)
    )
    related = _related_slices(overlap, old, days, parts) if len(unchanged) < len(days) else set()
    for number, each in enumerate(days):
        is_amid_the_export = bool(unchanged) and unchanged[0] < number < unchanged[-1]
        lost, figures = each.old - each.new, {"day": each.name, "old": f"{each.old:,}", "new": f"{each.new:,}"}
        if is_amid_the_export and lost < _MIN_LOST_ROWS:
            continue
        if lost > each.new or (is_one_days_orders and lost == each.new):
            raise overlap.refusal(RowsWouldBeLost, "day_shrinks", **figures)
        if not each.same and each.name not in related:
            raise overlap.refusal(RowsWouldBeLost, "day_shares_nothing", **figures)


def _related_slices(overlap: FileTableOverlap, old: str, slices: list[_SliceCounts], parts: list[str]) -> set[str]:
    """Those in which some row may be a corrected one: it keeps its labels and time, or else its amounts."""
    labels = [*map(quoted, overlap.labels), *([overlap.minute()] if overlap.has_times else [])]
    if not labels:
        return {each.name for each in slices if each.old == each.new}
    name, related = f"concat_ws(', ', {', '.join(parts)})", set[str]()
    for cells in filter(None, (", ".join(labels), listed(overlap.measures))):
        rows = f"SELECT {name}, {cells} FROM"
        related |= {
            n for (n,) in overlap.run(f"SELECT DISTINCT #1 FROM ({rows} {old} INTERSECT {rows} {overlap.file})")
        }
    return related


def _require_columns(overlap: FileTableOverlap, old: str) -> None:
    for column in overlap.absent:
        if rows := overlap.count(old, f"{quoted(column)} IS NOT NULL"):
            raise overlap.refusal(RowsWouldBeLost, "days_hold_column", column=column, rows=f"{rows:,}")


def _add_undated(overlap: FileTableOverlap, undated: str) -> RowChangeCounts:
    """Adds the rows with no date, unless the table has them. They belong to no day, so they replace nothing."""
    if not (rows := overlap.count(overlap.file, undated)):
        return RowChangeCounts()
    cells, mark = f"struct_pack({listed(overlap.compared())})", quoted("\tcopy")
    copy = f"struct_pack(cells := {cells}, n := row_number() OVER (PARTITION BY {cells})) AS {mark}"
    ((added,),) = overlap.run(f"""
        INSERT INTO {overlap.table} BY NAME SELECT * EXCLUDE ({mark})
        FROM (SELECT *, {copy} FROM {overlap.file} WHERE {undated})
        ANTI JOIN (SELECT {copy} FROM {overlap.table} WHERE {undated}) USING ({mark})""")
    if added and overlap.period_columns:
        overlap.note(f"{added:,} new rows have no {overlap.period_columns[0]}, so they are added and correct nothing.")
    return RowChangeCounts(added=added, unchanged=rows - added)
