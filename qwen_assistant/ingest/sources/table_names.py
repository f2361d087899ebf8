"""Names the tables of a file, so that each gets the same name at its next import."""

import re
from pathlib import Path

from qwen_assistant.files import readable_name
from qwen_assistant.ingest.description import TableDescription, literal, quoted
from qwen_assistant.ingest.sources.cells.grid import shown
from qwen_assistant.ingest.sources.cells.periods import GRAINS
from qwen_assistant.ingest.sources.destination import ImportDatabase, final_name
from qwen_assistant.ingest.sources.period_sheets import (
    NUMBERED,
    SHEET_COLUMNS,
    SheetTable,
    SheetTableGroup,
    combined,
    groups_among,
)
from qwen_assistant.language.words import has_han

_UNNAMED = re.compile(rf"{NUMBERED.pattern}|\d.*|data|数据")
_MAX_TITLE_CHARACTERS = 60


class TableNamer:
    def __init__(self, path: Path, destination: ImportDatabase) -> None:
        self._path = path
        self._destination = destination
        self._file, self._stem = readable_name(path.name), readable_name(destination.file_stem)
        # The tables of earlier imports, by where they came from.
        self._earlier = {history.origin: table for table, history in reversed(destination.history.tables.items())}
        self._given: set[str] = set()
        # Of each part of a sheet, so that a statement keeps the name, not the summary above it.
        self._rows: dict[int, int] = {}

    def likely_name(self, sheet: str, is_only: bool) -> str:
        """The table whose remembered options a sheet is read with, before it is known what tables it holds."""
        if self._destination.options.table:
            return readable_name(self._destination.options.table)
        for start in (self._origin(sheet), self._group_origin("")):
            if found := [table for origin, table in self._earlier.items() if origin.startswith(start)]:
                return found[-1]
        return self._sheet_name(sheet, is_only)

    def give(self, parts: list[SheetTable], is_only: bool) -> list[TableDescription]:
        """Combines the parts that are one table, and names all. `is_only` says that they are of the only sheet."""
        destination = self._destination
        tables, rest = [], list(parts)
        self._rows = {id(part): destination.count_rows(part.table.name) for part in parts if part.place}
        for group in self._groups(parts):
            if whole := combined(group, self._path.name, destination):
                tables += self._name_group(group, whole, is_only or len(group.parts) == len(parts))
                rest = [part for part in rest if part not in group.parts]
        if destination.options.table and len(rest) > 1 and not all(NUMBERED.fullmatch(p.label) for p in rest):
            for part in rest:
                self._add_sheet_column(part)
        for part in rest:
            wanted, origin = self._wanted(part, parts, is_only)
            tables.append(self._name(part.table, wanted, origin))
            tables += self._name_beside(part, part.table)
        for sheet in dict.fromkeys(part.sheet for part in rest if part.place and not destination.options.table):
            names = [final_name(part.table.name) for part in rest if part.sheet == sheet]
            destination.notes.append(f"{self._origin(sheet)}: It holds separate tables: {', '.join(names)}.")
        self._note_stale({final_name(table.name) for table in tables})
        return tables

    def _note_stale(self, refreshed: set[str]) -> None:
        destination = self._destination
        if destination.appends or destination.options.sheet or destination.options.table:
            return
        own = (table for origin, table in self._earlier.items() if f"{origin} ".startswith(f"{self._file} "))
        if stale := [table for table in own if table not in refreshed]:
            destination.notes.append(
                f"{self._path.name}: It no longer gives {shown(*stale)}, which keeps the rows of the last import. "
                "Remove it if questions should not use it."
            )

    def _groups(self, parts: list[SheetTable]) -> list[SheetTableGroup]:
        destination = self._destination
        stored = destination.stored_name(destination.options.table or self._stem)
        columns = set(destination.types_of(stored)) if stored else set()
        # --table makes one table by itself, and tells its sheets apart in a column of its own.
        if destination.options.table and (not stored or not columns.isdisjoint(SHEET_COLUMNS)):
            return []
        # One more month, for a table that was made of several.
        lacked = columns.difference(*(part.table.types for part in parts))
        was_combined = any(origin.startswith(self._group_origin("")) for origin in self._earlier)
        is_next = destination.appends and (was_combined or any(map(lacked.intersection, GRAINS.values())))
        free = [p for p in parts if destination.options_for(self.likely_name(p.sheet, False)).layout != "keep"]
        groups = list(groups_among(free, least=1 if is_next else 2))
        if destination.appends and not stored:
            return [group for group in groups if not any(self._own_table(part) for part in group.parts)]
        return groups

    def _name_group(self, group: SheetTableGroup, whole: TableDescription, is_all: bool) -> list[TableDescription]:
        destination, topic = self._destination, group.topic
        wanted = self._stem if is_all or _UNNAMED.fullmatch(topic) else topic
        grain = group.periods[0].grain if group.periods else "section"
        tables = [self._name(whole, wanted, self._group_origin(f"{grain} {topic}".strip() + "]"))]
        kept = []
        for part in group.parts:
            # Questions and metrics may rely on the table that an earlier import made of it.
            if (own := self._own_table(part)) and own.lower() not in self._given and not destination.options.table:
                kept.append(self._name(part.table, own, self._origin(part.sheet, part.title)))
            else:
                destination.run(f"DROP TABLE {quoted(part.table.name)}")
            tables += self._name_beside(part, whole, f"_{part.label}")
        if kept:
            destination.notes.append(
                f"{final_name(whole.name)} holds the rows of {shown(*(final_name(table.name) for table in kept))}, "
                "which are refreshed too. Remove those to have questions use the one table."
            )
        return tables + kept

    def _wanted(self, part: SheetTable, parts: list[SheetTable], is_only: bool) -> tuple[str, str]:
        """A name for a part, and its origin. One with no title is named as its sheet would be."""
        name, origin = self._sheet_name(part.sheet, is_only), self._origin(part.sheet)
        if not part.place:
            return name, origin
        neighbours = [other for other in parts if other.sheet == part.sheet]
        # The sheet was one table at its last import, which must not stay behind with the rows of all.
        untitled = [other for other in neighbours if not other.title]
        main = max(untitled, key=lambda other: self._rows[id(other)]) if untitled else neighbours[0]
        was_whole = self._earlier.get(origin) or (not part.sheet and self._destination.stored_name(name))
        if part is main and (was_whole or not part.title):
            return name, origin
        title = part.title[:_MAX_TITLE_CHARACTERS]
        is_clear = title and not title.isdigit() and not self._is_taken(title)
        return title if is_clear else f"{name}_{title or part.place}", self._origin(
            part.sheet, title or str(part.place)
        )

    def _sheet_name(self, sheet: str, is_only: bool) -> str:
        """A file's only table is named after the file; one of several after its sheet, if that name says enough."""
        own = " ".join(sheet.split())
        is_vague = _UNNAMED.fullmatch(own) or (self._destination.is_claimed(own) and not self._destination.appends)
        return self._stem if is_only else f"{self._stem}_{own}" if is_vague else own

    def _is_taken(self, title: str) -> bool:
        """A title such as Budget must not replace another file's table."""
        destination = self._destination
        return not destination.appends and (destination.is_claimed(title) or bool(destination.stored_name(title)))

    def _name(self, table: TableDescription, wanted: str, origin: str) -> TableDescription:
        destination = self._destination
        name = base = self._earlier.get(origin, wanted)
        copies = 1
        while name.lower() in self._given:
            copies += 1
            name = f"{base}_{copies}"
        self._given.add(name.lower())
        destination.rename(table, destination.claim(name, self._path))
        if not (destination.appends and destination.stored_name(name)) and not destination.options.table:
            destination.origins[final_name(table.name)] = origin
        return table

    def _name_beside(self, part: SheetTable, main: TableDescription, label: str = "") -> list[TableDescription]:
        beside, name = part.copied.beside, final_name(main.name)
        if beside is None:
            return []
        figures = [column for column in beside.types if column not in main.types]
        suffix = label + ("_其他" if any(map(has_han, beside.types)) else "_other")
        self._destination.rename(beside, self._destination.claim(name, self._path, suffix))
        self._destination.notes.append(
            f"{name}: {shown(*figures)} would be counted once for each period, so it is in {name}{suffix}."
        )
        return [beside]

    def _add_sheet_column(self, part: SheetTable) -> None:
        """Sheets that become one table may be one for each branch or month, which no cell says."""
        table, run = part.table, self._destination.run
        column = SHEET_COLUMNS[any(map(has_han, table.types))]
        if column not in map(str.lower, table.types):
            run(f"ALTER TABLE {quoted(table.name)} ADD {quoted(column)} VARCHAR")
            run(f"UPDATE {quoted(table.name)} SET {quoted(column)} = {literal(part.label)}")
            table.types[column] = "VARCHAR"

    def _own_table(self, part: SheetTable) -> str | None:
        return self._earlier.get(self._origin(part.sheet, part.title))

    def _origin(self, sheet: str, title: str = "") -> str:
        return " ".join(filter(None, (self._file, sheet and f"[{sheet}]", title)))

    def _group_origin(self, ending: str) -> str:
        # No sheet's name holds a star.
        return f"{self._file} [* by {ending}"
