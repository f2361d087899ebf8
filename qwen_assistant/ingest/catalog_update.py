"""Works out what an import changes in a catalog, and refuses one that would break it or make it untrue."""

from dataclasses import dataclass, field
from typing import get_args

from qwen_assistant.ingest.dependents import DependentFinder, names_column
from qwen_assistant.ingest.description import SourceError, TableDescription, literal, quoted
from qwen_assistant.ingest.drafting.draft import draft_catalog
from qwen_assistant.ingest.drafting.joins import DraftedJoin
from qwen_assistant.ingest.drafting.totals.adopting import adopt_totals, forget_columns
from qwen_assistant.ingest.loading import LoadedTable
from qwen_assistant.ingest.refusals import ColumnsDiffer
from qwen_assistant.ingest.sources.cells.conversions import KEPT_AS_TEXT
from qwen_assistant.ingest.sources.destination import ImportDatabase
from qwen_assistant.language.messages import join
from qwen_assistant.language.units import unit_named
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.entries import Catalog, Column, Table


@dataclass
class CatalogUpdate:
    catalog: Catalog
    joins: list[DraftedJoin] = field(default_factory=list)
    # Whether anything that its owner may have written is gone.
    has_removals: bool = False


def updated_catalog(
    uses: DependentFinder, loaded: list[LoadedTable], destination: ImportDatabase, allow_repeats: bool
) -> CatalogUpdate:
    catalog = uses.catalog
    update = CatalogUpdate(catalog.model_copy(deep=True))
    for entry in loaded:
        if entry.earlier and entry.table.name not in catalog.tables:
            destination.notes.append(f"{entry.table.name} is not in catalog.yaml, so it cannot be asked about.")
    loaded = [entry for entry in loaded if not entry.earlier or entry.table.name in catalog.tables]
    changed = {entry.table.name: entry.table for entry in loaded}
    for entry in (entry for entry in loaded if entry.action == "updated"):
        # Spares the draft a search for it through all the rows.
        entry.table.primary_key = catalog.tables[entry.table.name].primary_key
    others = [name for name in catalog.tables if name not in changed and destination.stored_name(name)]
    descriptions = [*changed.values(), *(_described(name, catalog.tables[name], destination) for name in others)]
    draft = draft_catalog(descriptions, destination.run)
    new_columns = set()
    for entry in loaded:
        name, drafted = entry.table.name, draft.catalog.tables[entry.table.name]
        if entry.earlier is None:
            update.catalog.tables.setdefault(name, drafted)
            new_columns |= {(name, column) for column in drafted.columns}
        else:
            _require_unused(entry.earlier, entry.table, uses)
            new_columns |= _TableEntryRefresher(entry, entry.earlier, drafted, update, destination).apply(allow_repeats)
        # The table is named after its first month's file.
        if entry.series and entry.series.lower() != name.lower() and not update.catalog.tables[name].names:
            update.catalog.tables[name].names = [entry.series]
    # A join between columns that were both there before is one that the owner has seen, and perhaps removed.
    for found in draft.inferred_joins:
        if {(found.table, found.column), (found.target_table, found.target_column)} & new_columns:
            _add_join(found, update)
    return update


def _described(name: str, table: Table, destination: ImportDatabase) -> TableDescription:
    types = destination.types_of(name)
    return TableDescription(name, types, primary_key=[column for column in table.primary_key if column in types])


def _add_join(found: DraftedJoin, update: CatalogUpdate) -> None:
    target = f"{found.target_table}.{found.target_column}"
    column = update.catalog.tables[found.table].columns.setdefault(found.column, Column())
    if column.references in (None, target):
        column.references = target
        update.joins.append(found)


def _require_unused(earlier: TableDescription, table: TableDescription, uses: DependentFinder) -> None:
    lost, new = ([c for c in one.types if c not in other.types] for one, other in ((earlier, table), (table, earlier)))
    for column in lost:
        if dependents := uses.of(table.name, column):
            users = {
                f"users_{code}": join((each.text(code) for each in dependents), code) for code in get_args(Language)
            }
            raise ColumnsDiffer(table.name, lost, new, "column_in_use", column=column, **users)


class _TableEntryRefresher:
    """Updates an existing table's catalog entry to fit its newly imported rows."""

    def __init__(
        self,
        loaded: LoadedTable,
        earlier: TableDescription,
        drafted: Table,
        update: CatalogUpdate,
        destination: ImportDatabase,
    ) -> None:
        self._loaded = loaded
        self._table = loaded.table
        self._earlier = earlier
        self._drafted = drafted
        self._update = update
        self._entry = update.catalog.tables[loaded.table.name]
        self._destination = destination

    def apply(self, allow_repeats: bool) -> set[tuple[str, str]]:
        """Gives the new columns."""
        new = [column for column in self._table.types if column not in self._earlier.types]
        for column in self._table.types:
            if column in new:
                self._entry.columns.setdefault(column, self._drafted.columns[column])
            else:
                self._refresh_column(column, self._entry.columns.get(column))
        if new:
            self._note(f"Drafted entries for the new columns {', '.join(new)}.")
        self._forget_lost_columns()
        adopt_totals(self._entry, self._drafted)
        self._check_key(allow_repeats)
        # Unless the owner could have had it, and chose not to.
        dated = self._drafted.date_column
        if dated in new or (dated and self._earlier.types[dated] == "VARCHAR" != self._table.types[dated]):
            self._entry.date_column = self._entry.date_column or dated
        wanted = self._drafted.standing_filter
        if wanted and not self._entry.standing_filter and any(names_column(wanted, column) for column in new):
            self._entry.standing_filter = wanted
            self._note(f"Deleted rows are left out of every answer, by the standing filter {wanted}.")
        return {(self._table.name, column) for column in new}

    def _refresh_column(self, name: str, entry: Column | None) -> None:
        if self._destination.is_empty(self._table.name, name):
            return
        before, now = Column(type=self._earlier.types[name]), self._drafted.columns[name]
        if held := self._lost_meaning(name, entry or Column(), before, now):
            cause = self._table.misfits.get(name, "")
            raise SourceError(f"{self._table.name}: '{name}' held {held}, and would now be {now.type}. {cause}".strip())
        if entry is None:
            return
        self._check_unit(name, entry)
        if entry.date_format and now.is_date:
            entry.date_format = now.date_format
        if before.is_text and not now.is_text:
            entry.measure = entry.measure or now.measure
            entry.description = now.description if f"({KEPT_AS_TEXT}" in entry.description else entry.description

    def _lost_meaning(self, name: str, entry: Column, before: Column, now: Column) -> str | None:
        """What the catalog takes the column to hold, if it no longer does."""
        is_misfit = name in self._table.misfits
        is_dated = name == self._entry.date_column or entry.date_format
        if is_dated and not now.is_date and (before.type != now.type or is_misfit):
            return "dates"
        if entry.measure and now.is_text and (not before.is_text or is_misfit):
            return "numbers"
        standing = self._entry.standing_filter or ""
        if (
            before.is_text != now.is_text
            and standing
            and names_column(standing, name)
            and not standing.endswith(" NULL")
        ):
            return f"{before.type} for its standing filter"
        return None

    def _check_unit(self, name: str, entry: Column) -> None:
        before, now = self._earlier.units.get(name), self._table.units.get(name)
        if now and not before and not entry.unit:
            entry.unit = now
            self._note(f"'{name}' now has the unit {now}.")
        elif entry.unit and (unit_named(now) != unit_named(entry.unit) if now else before == entry.unit == "%"):
            raise SourceError(
                f"{self._table.name}: '{name}' is now written with {now or 'no unit'}, but catalog.yaml gives it "
                f"the unit {entry.unit}. Correct the file or the catalog."
            )

    def _forget_lost_columns(self) -> None:
        lost = [column for column in self._earlier.types if column not in self._table.types]
        if not lost:
            return
        entry = self._entry
        entry.columns = {name: column for name, column in entry.columns.items() if name not in lost}
        forget_columns(entry, set(lost))
        for key in ("date_column", "name_column"):
            if getattr(entry, key) in lost:
                setattr(entry, key, getattr(self._drafted, key))
                self._note(f"{key} is now {getattr(entry, key) or 'not set'}.")
        if set(entry.primary_key) & set(lost):
            entry.primary_key = self._drafted.primary_key
        self._update.has_removals = True
        self._note(f"It no longer has the columns {', '.join(lost)}.")

    def _check_key(self, allow_repeats: bool) -> None:
        """Refuses or drops a primary key that now repeats, since joins trust it and would fan out."""
        key = self._entry.primary_key
        is_kept_unique = self._loaded.key == key and len(self._loaded.files) == 1 and self._entry.date_column not in key
        if not key or is_kept_unique or not set(key) <= set(self._table.types) or not self._key_repeats(key):
            return
        if self._loaded.action == "appended" and not allow_repeats:
            raise SourceError(
                f"{self._table.name} would hold the same {', '.join(key)} twice, though that is its primary key. "
                "Correct those rows with --update, or add them all the same with --allow-repeats."
            )
        self._entry.primary_key = []
        self._update.has_removals = True
        self._note(f"{', '.join(key)} now repeats, so it is no longer the primary key.")

    def _key_repeats(self, key: list[str]) -> bool:
        columns = ", ".join(map(quoted, key))
        rows = f"FROM {quoted(self._table.name)} WHERE COLUMNS([{', '.join(map(literal, key))}]) IS NOT NULL"
        return bool(self._destination.run(f"SELECT 1 {rows} GROUP BY {columns} HAVING count(*) > 1 LIMIT 1"))

    def _note(self, text: str) -> None:
        self._destination.notes.append(f"{self._table.name}: {text}")
