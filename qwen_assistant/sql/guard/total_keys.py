"""Restricts the catalog's aggregation rules to the columns that a role may see."""

from qwen_assistant.errors import ProjectError
from qwen_assistant.sql.catalog.aggregation_rules import COLUMN_KEYS, columns_needed
from qwen_assistant.sql.catalog.entries import Table


def fit_total_keys(name: str, whole: Table, shown: Table, dialect: str) -> set[str]:
    """Drops from `shown` the rules that need a hidden column.

    Returns the measures that can no longer be checked, and "" if a status column is hidden.
    """
    known, visible = ({column.lower() for column in table.columns} for table in (whole, shown))
    unchecked = {"" for c, entry in whole.columns.items() if entry.left_out and c not in shown.columns}
    for column, entry in shown.columns.items():
        for key in COLUMN_KEYS:
            needed = columns_needed(key, entry, whole, dialect)
            # SQL ignores case; the other keys do not.
            if unknown := [c for c in needed if (c.lower() not in known if key == "ratio" else c not in whole.columns)]:
                raise ProjectError(f"The {key} of {name}.{column} names '{unknown[0]}', which is no column of {name}.")
            if not visible.issuperset(map(str.lower, needed)):
                shown.columns[column] = shown.columns[column].model_copy(update={key: None})
                unchecked.add(column)
        if shown.columns[column].level:
            # Over things it does add up.
            moved_by = entry.moved_by if shown.columns.keys() >= set(entry.moved_by or ()) else None
            shown.columns[column] = shown.columns[column].model_copy(update={"measure": "sum", "moved_by": moved_by})
    if shown.counted_by not in shown.columns:
        shown.counted_by = None
    if not set(shown.columns).issuperset([*shown.levels_of, *shown.ordered_by]):
        shown.levels_of, shown.ordered_by = [], []
    return unchecked
