"""Copies sources into a database that may hold tables already: each is added, replaced, appended to or updated."""

import logging
import time
from collections.abc import Sequence
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from qwen_assistant.errors import UsageError
from qwen_assistant.files import readable_name
from qwen_assistant.ingest.appending import add_new_columns, align_columns, append_rows
from qwen_assistant.ingest.description import SourceError, TableDescription, quoted
from qwen_assistant.ingest.drafting.draft import draft_catalog
from qwen_assistant.ingest.file_series import is_same_series, subject_of, table_of_series
from qwen_assistant.ingest.following import fingerprint, known_file, seen_file
from qwen_assistant.ingest.history import REMEMBERED, write_history
from qwen_assistant.ingest.modes import ImportPlan
from qwen_assistant.ingest.options import flag
from qwen_assistant.ingest.refusals import ImportRefused, UnrelatedFile
from qwen_assistant.ingest.replacing import keep_in_step, loss_by_replacing
from qwen_assistant.ingest.sources.copying import SourceFile
from qwen_assistant.ingest.sources.destination import ImportDatabase, final_name
from qwen_assistant.ingest.updating import update_rows
from qwen_assistant.ingest.updating.corrections import CorrectionKeeper
from qwen_assistant.ingest.updating.keys import spelt_key
from qwen_assistant.ingest.updating.overlap import FileTableOverlap, RowChangeCounts
from qwen_assistant.sql.catalog.entries import Catalog, Table

log = logging.getLogger(__name__)

Action = Literal["added", "replaced", "appended", "updated"]

_BYTES_WORTH_A_NOTICE = 20_000_000
_REMEMBERED_CONTENTS = 400


@dataclass
class LoadedTable:
    table: TableDescription
    action: Action
    # As it was, unless it is new.
    earlier: TableDescription | None = None
    rows_read: int = 0
    files: list[str] = field(default_factory=list)
    # Of an update: what it did, and the columns that it matched rows by.
    counts: RowChangeCounts = field(default_factory=RowChangeCounts)
    key: list[str] = field(default_factory=list)
    # What its files are called without their dates, where they differ in those.
    series: str = ""
    # What a replacement has lost; or why a followed file's rows were left out.
    refusal: ImportRefused | None = None


def load(
    sources: Sequence[SourceFile],
    destination: ImportDatabase,
    plan: ImportPlan | None = None,
    catalog: Catalog | None = None,
    project: Path | None = None,
) -> list[LoadedTable]:
    """Copies the sources into the database.

    Given the `project`'s folder, it records them so that they can be followed.
    """
    loader = _TableLoader(destination, plan or ImportPlan(), catalog or Catalog(), project)
    for source in sources:
        loader.add(source)
    return loader.finish()


class _TableLoader:
    def __init__(self, destination: ImportDatabase, plan: ImportPlan, catalog: Catalog, project: Path | None) -> None:
        self._destination, self._plan, self._catalog, self._project = destination, plan, catalog, project
        self._history = destination.history
        self._loaded: dict[str, LoadedTable] = {}
        self._matched: set[str] = set()
        # The tables for which the file being read holds rows that another has corrected.
        self._outdated: set[str] = set()

    def add(self, source: SourceFile) -> None:
        if (size := source.path.stat().st_size) > _BYTES_WORTH_A_NOTICE:
            log.info("Reading %s (%s MB)...", source.path.name, f"{size / 1e6:,.0f}")
        # Before the reading, so that a file which changes meanwhile is read again next time.
        content = fingerprint(source.path)
        series = self._series_of(source)
        names, is_awaited, self._outdated = [], False, set()
        for part in replace(source, stem=series or source.stem).copy_to(self._destination):
            name = final_name(part.name)
            # A header alone makes no table unattended. Its file is read again next time.
            is_bare = self._plan.mode == "follow" and part.name == name and not self._destination.count_rows(name)
            is_awaited |= is_bare
            if is_bare or name in source.skipped:
                self._destination.run(f"DROP TABLE {quoted(part.name)}")
            else:
                self._take(name, part, source, content, is_guessed=name == series)
                names.append(name)
        if self._project and (names or not is_awaited):
            seen = seen_file(self._history, source, self._project)
            seen.tables = list(dict.fromkeys([*seen.tables, *names]))
            seen.dropped = [name for name in seen.dropped if name not in names]
            seen.fingerprint = "" if any(self._loaded[name].refusal for name in names) else content
            current = (name for name in names if name not in self._outdated and not self._loaded[name].refusal)
            seen.known_corrections |= {name: len(self._history.of(name).corrections) for name in current}

    def finish(self) -> list[LoadedTable]:
        if unused := [column for column in self._plan.choices.matches if column not in self._matched]:
            raise UsageError(f"--match names '{unused[0]}', which is no column of a file for a table that is there.")
        for name, entry in self._loaded.items():
            if entry.earlier and entry.action == "replaced":
                described = self._entry_of(entry.earlier)
                entry.refusal = loss_by_replacing(entry.table, entry.earlier, described, self._destination)
                self._destination.run(f"DROP TABLE {quoted(name)}")
                self._destination.rename(entry.table, name)
        write_history(self._destination.connection, self._history)
        return list(self._loaded.values())

    def _series_of(self, source: SourceFile) -> str | None:
        stem = readable_name(source.path.stem)
        is_placed = source.stem or source.options.table or self._destination.stored_name(stem)
        if is_placed or not self._plan.is_update:
            return None
        added = {name: self._entry_of(entry.table) for name, entry in self._loaded.items() if not entry.earlier}
        return table_of_series(source.path, self._catalog.tables | added, self._history)

    def _take(self, name: str, part: TableDescription, source: SourceFile, content: str, is_guessed: bool) -> None:
        destination, file = self._destination, readable_name(source.path.name)
        rows = destination.count_rows(part.name)
        mark = f"{content} {rows} {source.options.sheet or ''}".strip()
        part.foreign_keys = [replace(key, target_table=final_name(key.target_table)) for key in part.foreign_keys]
        new_columns = self._match_columns(name, part) if part.name != name else []
        entry = self._loaded[name] = self._loaded.get(name) or self._begin(name, part)
        if part is not entry.table and self._plan.is_update:
            self._update(entry, part, source, mark, new_columns, is_guessed)
        elif part is not entry.table:
            keeper = None
            if entry.action == "appended":
                align_columns(part, entry.table, file, destination, name, new_columns)
                overlap = FileTableOverlap(part, entry.table, self._entry_of(entry.table), destination)
                keeper = self._correction_keeper(overlap, source)
            with keeper.recording([], only_adds=True) if keeper else nullcontext():
                append_rows(part, entry.table, file, destination, self._plan.allow_repeats, name, new_columns)
        entry.rows_read += rows
        entry.files.append(file)
        if is_guessed:
            entry.series = subject_of(source.path.stem)
        if not entry.refusal:
            self._remember(name, entry, part, mark)

    def _begin(self, name: str, part: TableDescription) -> LoadedTable:
        if part.name == name:
            return LoadedTable(part, "added")
        earlier = TableDescription(name, self._destination.types_of(name), units=self._history.of(name).units)
        if self._plan.keeps_rows:
            return LoadedTable(deepcopy(earlier), "updated" if self._plan.is_update else "appended", earlier)
        keep_in_step(part, earlier, self._destination)
        self._history.stop_following(name)
        return LoadedTable(part, "replaced", earlier)

    def _match_columns(self, name: str, part: TableDescription) -> list[str]:
        """Renames the file's columns to the table's, so that no query need change. Returns those declared new."""
        stored = {column.lower(): column for column in self._destination.types_of(name)}
        own = {column.lower(): column for column in part.types}
        history = self._history.tables.setdefault(name, self._history.of(name))
        given = {c: theirs for c, theirs in self._plan.choices_for(name).matches.items() if c.lower() in own}
        self._matched.update(given)
        for column, theirs in given.items():
            if theirs and (theirs.lower() not in stored or theirs.lower() in own or column.lower() in stored):
                raise UsageError(
                    f"'{column}' can be matched only if it is new, to a column of {name} that the file lacks."
                )
        names = {own[c.lower()]: stored[theirs.lower()] for c, theirs in given.items() if theirs}
        if len(set(names.values())) < len(names):
            raise UsageError(f"Two of the file's columns are matched to the same column of {name}.")
        history.matches |= names
        for column, theirs in history.matches.items():
            is_free = theirs.lower() in stored and theirs.lower() not in own and theirs not in names.values()
            if is_free and column.lower() in own and column.lower() not in (*stored, *map(str.lower, given)):
                names[own[column.lower()]] = theirs
        self._destination.rename_columns(part, names)
        self._destination.notes += [f"{name}: '{column}' is read as '{theirs}'." for column, theirs in names.items()]
        return [own[column.lower()] for column, theirs in given.items() if not theirs]

    def _update(
        self,
        entry: LoadedTable,
        part: TableDescription,
        source: SourceFile,
        mark: str,
        new_columns: list[str],
        is_guessed: bool,
    ) -> None:
        destination, name, file = self._destination, entry.table.name, readable_name(source.path.name)
        is_unattended, choices, history = (
            self._plan.mode == "follow",
            self._plan.choices_for(name),
            self._history.of(name),
        )
        if not choices.key and set(history.key) <= part.types.keys() & entry.table.types.keys():
            choices = replace(choices, key=history.key)
        try:
            align_columns(part, entry.table, file, destination, name, new_columns)
            add_new_columns(part, entry.table, file, destination, name)
            overlap = FileTableOverlap(part, entry.table, self._entry_of(entry.table), destination)
            if mark in history.contents[:-1] and not choices.drop_missing and overlap.ends_before_the_table():
                counts = RowChangeCounts()
                self._outdated.add(name)
                overlap.note(
                    f"{file} was taken in before, and later exports since. It would undo their corrections, so the "
                    "table is left as it is."
                )
            else:
                keeper = self._correction_keeper(overlap, source)
                counts, entry.key = update_rows(overlap, choices, is_unattended, keeper)
                if keeper and keeper.is_behind:
                    self._outdated.add(name)
        except ImportRefused as refusal:
            if not is_unattended:
                raise
            refusal.name_followed_file(file)
            # The other tables of a workbook or a database are still taken in.
            counts, entry.refusal = RowChangeCounts(), refusal
        destination.run(f"DROP TABLE {quoted(part.name)}")
        entry.counts += counts
        # Nobody sees a preview, and another shop's export or another month's payroll may look like corrections.
        is_stranger = not is_same_series(Path(file).stem, Path(history.last_file or file).stem)
        shares_nothing = is_stranger and not counts.unchanged and entry.key and overlap.dates_are_in(entry.key)
        if is_unattended and counts.changed and (shares_nothing or (is_guessed and counts.changed > counts.added)):
            raise UnrelatedFile(name, [], "another_file", file=file, rows=f"{counts.changed:,}")

    def _correction_keeper(self, overlap: FileTableOverlap, source: SourceFile) -> CorrectionKeeper | None:
        """None where the table has no corrections, and no other followed file that could undo one."""
        name, corrections = overlap.name, self._history.of(overlap.name).corrections
        seen = known_file(self._history, source, self._project) if self._project else None
        if not corrections and all(file is seen for file in self._history.files_of(name)):
            return None
        # A new file, or one that its owner names, has the last word.
        known = seen.known_corrections.get(name, 0) if seen and self._plan.mode == "follow" else len(corrections)
        return CorrectionKeeper(overlap, readable_name(str(source.path.absolute())), corrections, known)

    def _entry_of(self, table: TableDescription) -> Table:
        known = self._catalog.tables.get(table.name)
        return known or draft_catalog([table], self._destination.run).catalog.tables[table.name]

    def _remember(self, name: str, entry: LoadedTable, part: TableDescription, mark: str) -> None:
        destination, history = self._destination, self._history.tables.setdefault(name, self._history.of(name))
        used = {key: value for key in REMEMBERED if (value := getattr(destination.options_for(name), key)) is not None}
        if len(entry.files) == 1 and (inherited := [key for key in used if getattr(destination.options, key) is None]):
            if "header_row" in inherited and entry.earlier and entry.earlier.types.keys().isdisjoint(entry.table.types):
                raise SourceError(f"Row {used['header_row']} no longer names the columns of {name}. Give --header-row.")
            destination.notes.append(f"{name}: Used {', '.join(map(flag, inherited))} as in its last import.")
        earlier_origin = history.origin.removesuffix(" []")
        history.origin = destination.origins.get(name, earlier_origin)
        if earlier_origin and history.origin != earlier_origin and entry.action == "replaced":
            destination.notes.append(f"{name}: It held {earlier_origin}, and now holds {history.origin}.")
        if key := self._plan.choices_for(name).key:
            history.key = spelt_key(key, list(entry.table.types), name)
        # A part that is the table itself has no earlier rows beside it.
        history.date_orders = sorted(part.date_orders.union([] if part is entry.table else history.date_orders))
        if entry.action == "replaced" and len(entry.files) == 1:
            history.contents, history.corrections = [], []
        history.contents = list(dict.fromkeys([*history.contents, mark]))[-_REMEMBERED_CONTENTS:]
        history.options, history.units = used, entry.table.units
        history.last_file, history.imported_at = entry.files[-1], time.time()
