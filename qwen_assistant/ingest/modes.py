"""What an import does to a table that is there already."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

# "refresh" replaces a table unless rows of some period would be lost. "follow" is an update that deletes no row.
Mode = Literal["refresh", "replace", "append", "update", "follow"]


@dataclass(frozen=True)
class TableUpdateOptions:
    key: Sequence[str] = ()
    # A column of the file, and the table's column that it is. Blank for a new one.
    matches: Mapping[str, str] = field(default_factory=dict)
    # Whether the rows that an update would lose are meant to go.
    drop_missing: bool = False


@dataclass(frozen=True)
class ImportPlan:
    mode: Mode = "refresh"
    allow_repeats: bool = False
    choices: TableUpdateOptions = field(default_factory=TableUpdateOptions)
    # In the place of `choices`, for some tables.
    by_table: Mapping[str, TableUpdateOptions] = field(default_factory=dict)

    @property
    def is_update(self) -> bool:
        return self.mode in ("update", "follow")

    @property
    def keeps_rows(self) -> bool:
        return self.is_update or self.mode == "append"

    def choices_for(self, table: str) -> TableUpdateOptions:
        return self.by_table.get(table, self.choices)
