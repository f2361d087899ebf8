"""Matches keys whose spelling an export has changed: 101 for the table's 000101, or NORTH for North."""

from collections.abc import Sequence

from qwen_assistant.ingest.description import quoted
from qwen_assistant.ingest.updating.overlap import FileTableOverlap, folded, listed


def respell_key(overlap: FileTableOverlap, key: Sequence[str], unmatched: str) -> bool:
    """Gives the file's keys the table's spelling, and says if any had another. `unmatched` are rows of the file."""
    columns = [column for column in key if column not in overlap.period_columns]
    if not any(overlap.columns[column].is_text for column in columns):
        return False
    is_dated = overlap.period_columns and set(overlap.period_columns) <= set(overlap.shared)
    # A likeness on the same day shows that the spelling has changed. Only then are other days looked at.
    if not (same_day := _respelling(overlap, columns, overlap.period() if is_dated else "0", unmatched)):
        return False
    any_day = _respelling(overlap, columns, "0", overlap.file)
    rows = sum(overlap.row(update)[0] for update in (same_day, any_day) if update)
    overlap.note(
        f"In {rows:,} rows, {', '.join(columns)} differs from the table's only in leading zeros, case or spaces. "
        "The table's spelling is kept."
    )
    return True


def _respelling(overlap: FileTableOverlap, columns: list[str], day: str, rows: str) -> str | None:
    """The statement that does it. Two spellings within the file or the table may be two things, and are left."""
    if not overlap.count(rows):
        return None
    first = folded(quoted(columns[0]))
    spelling = f"struct_pack({listed(columns)})"
    likeness = f"[{', '.join(folded(quoted(column)) for column in columns)}, {day}::TEXT]"

    def spellings(source: str) -> str:
        found = f"SELECT {likeness} AS likeness, {spelling} AS spelling FROM {source}"
        found += f" WHERE {day} IN (SELECT {day} FROM {rows}) AND {first} IN (SELECT {first} FROM {rows})"
        single = "GROUP BY 1 HAVING min(spelling) = max(spelling)"
        return f"(SELECT likeness, min(spelling) AS spelling FROM ({found}) {single})"

    alike, theirs = quoted("\talike"), quoted("\ttheirs")
    changes = overlap.temporary(
        f"SELECT likeness AS {alike}, o.spelling AS {theirs} FROM {spellings(overlap.table)} AS o "
        f"JOIN {spellings(overlap.file)} AS n USING (likeness) WHERE o.spelling <> n.spelling"
    )
    if not overlap.count(changes):
        return None
    cells = ", ".join(f"{quoted(column)} = {theirs}.{quoted(column)}" for column in columns)
    return f"UPDATE {overlap.file} SET {cells} FROM {changes} WHERE {likeness} = {alike} AND {spelling} <> {theirs}"
