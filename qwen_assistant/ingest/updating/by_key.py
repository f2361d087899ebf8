"""Adds the rows whose key is new, and corrects the others. No row is deleted."""

from collections.abc import Sequence

from qwen_assistant.ingest.description import quoted
from qwen_assistant.ingest.updating.overlap import FileTableOverlap, RowChangeCounts, listed


def update_by_key(overlap: FileTableOverlap, key: Sequence[str]) -> RowChangeCounts:
    """A column that the file lacks keeps its values."""
    same_key = _agree(key)
    old = overlap.temporary(f"FROM {overlap.table} AS o SEMI JOIN {overlap.file} AS n ON {same_key}")
    pairs = f"{old} AS o JOIN {overlap.file} AS n ON {same_key}"
    rows, matched = overlap.count(overlap.file), overlap.count(old)
    unchanged = overlap.count(pairs, _agree(overlap.compared(key)))
    overlap.run(f"DELETE FROM {overlap.file} AS n USING {old} AS o WHERE {_agree(overlap.shared)}")
    # DuckDB would write a whole column anew for an UPDATE of scattered rows; a deletion only marks them.
    overlap.run(f"DELETE FROM {overlap.table} AS o USING {overlap.file} AS n WHERE {same_key}")
    columns = ", ".join(filter(None, ("n.*", listed(overlap.absent, "o"))))
    overlap.run(
        f"INSERT INTO {overlap.table} BY NAME SELECT {columns} FROM {overlap.file} AS n "
        f"LEFT JOIN {old} AS o ON {same_key} ORDER BY n.rowid"
    )
    return RowChangeCounts(added=rows - matched, changed=matched - unchanged, unchanged=unchanged)


def _agree(columns: Sequence[str]) -> str:
    return " AND ".join(f"o.{quoted(column)} IS NOT DISTINCT FROM n.{quoted(column)}" for column in columns)
