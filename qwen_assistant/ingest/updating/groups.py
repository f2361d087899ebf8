"""Finds a shop or other group whose rows would be replaced by a file that has none of them."""

from collections.abc import Sequence

from qwen_assistant.ingest.description import quoted
from qwen_assistant.ingest.sources.cells.grid import shown
from qwen_assistant.ingest.updating.overlap import FileTableOverlap, folded

_SAMPLE_ROWS = 10_000
_MAX_VALUES = 50
# A value of fewer rows than this may be a slip that the file corrects.
_MIN_ROWS = 3
_LARGE_SHARE = 0.2


def lacked_group(
    overlap: FileTableOverlap, old: str, new: str, shrinks: bool, ignoring: Sequence[str] = ()
) -> dict[str, str] | None:
    """`new` are the rows that would take the place of `old`, and `shrinks` says that they are fewer on some day."""
    if not overlap.count(old):
        return None
    for column in sorted(overlap.labels, key=lambda column: not overlap.is_named(column, "outlet")):
        if column not in ignoring and (lacked := _lacked_values(overlap, column, old, new, shrinks)):
            return {"column": column, "values": shown(*lacked), "rows": f"{sum(lacked.values()):,}"}
    return None


def _lacked_values(overlap: FileTableOverlap, column: str, old: str, new: str, shrinks: bool) -> dict[str, int]:
    name, is_shop = quoted(column), overlap.is_named(column, "outlet")
    if not is_shop and not _repeats(overlap, name):
        return {}

    def values_of(rows: str) -> str:
        return f"(SELECT {name} FROM {rows} WHERE {name} IS NOT NULL)"

    lacked = overlap.temporary(
        f"SELECT {name} AS value, count(*) AS lost FROM {old} "
        f"WHERE {name} IS NOT NULL AND {name} NOT IN {values_of(new)} "
        f"GROUP BY 1 HAVING count(*) >= {_MIN_ROWS} OR {name} NOT IN {values_of(overlap.file)} "
        f"ORDER BY 2 DESC, 1 LIMIT {_MAX_VALUES}"
    )
    if overlap.count(lacked):
        respelt = f"SELECT {folded(name)} FROM (SELECT DISTINCT * FROM {values_of(new)})"
        overlap.run(f"DELETE FROM {lacked} WHERE {folded('value')} IN ({respelt})")
    if not overlap.count(lacked):
        return {}
    is_wholesale = not overlap.count(old, f"{name} IN {values_of(new)}")
    has_others = bool(overlap.count(new, f"{name} NOT IN {values_of(old)}"))
    (all_days,) = overlap.row(f"SELECT count(DISTINCT {overlap.period()}) FROM {overlap.table}")
    replaced = overlap.count(old)

    def is_a_group(lost: int, rows: int, days: int) -> bool:
        if is_shop:
            return shrinks or is_wholesale or rows >= _MIN_ROWS
        # Where no row goes and no value is new, rows have only moved from one value to another.
        are_rows_lost = shrinks or (has_others and (lost >= _MIN_ROWS or (is_wholesale and lost > 1)))
        is_regular = days * 2 >= all_days and (lost > 1 or days >= _MIN_ROWS)
        return are_rows_lost and (is_regular or lost >= max(_MIN_ROWS, _LARGE_SHARE * replaced))

    found = overlap.run(
        f"SELECT l.value::TEXT, l.lost, count(*), count(DISTINCT {overlap.period('t')}) FROM {overlap.table} AS t "
        f"JOIN {lacked} AS l ON t.{name} = l.value GROUP BY l.value, l.lost ORDER BY 2 DESC, 1"
    )
    return {value: lost for value, lost, rows, days in found if is_a_group(lost, rows, days)}


def _repeats(overlap: FileTableOverlap, name: str) -> bool:
    sample = f"(SELECT {name} FROM {overlap.table} LIMIT {_SAMPLE_ROWS})"
    return bool(overlap.row(f"SELECT count(DISTINCT {name}) * 2 <= count({name}) FROM {sample}")[0])
