"""Writes small sheets from text, and reads them as an import does. Rows are parted by | and cells by commas."""

import re
from datetime import date

import duckdb
import openpyxl

from qwen_assistant.ingest.description import quoted
from qwen_assistant.ingest.loading import load
from qwen_assistant.ingest.modes import ImportPlan
from qwen_assistant.ingest.options import ReadOptions
from qwen_assistant.ingest.sources.copying import find_sources
from qwen_assistant.ingest.sources.destination import ImportDatabase


def _stored(cell):
    if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
        return date.fromisoformat(cell)
    return float(cell) if re.fullmatch(r"-?\d+(\.\d+)?", cell) else cell or None


def workbook(sheets, merges=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.split("|"):
            sheet.append(list(map(_stored, line.split(","))))
    for cells in merges:
        book.worksheets[0].merge_cells(cells)
    return book


class Importer:
    """Imports into one database, and gives each table that it read in the notation above."""

    def __init__(self, folder):
        self.folder = folder
        self.connection = duckdb.connect()

    def csv(self, text, **options):
        (self.folder / "a.csv").write_text(text.replace("|", "\n") + "\n", encoding="utf-8")
        return self.file("a.csv", **options)

    def xlsx(self, sheets, merges=(), **options):
        workbook(sheets if isinstance(sheets, dict) else {"Sheet1": sheets}, merges).save(self.folder / "a.xlsx")
        return self.file("a.xlsx", **options)

    def file(self, name, append=False, **given):
        options = ReadOptions(**given)
        destination = ImportDatabase(self.connection, self.folder / "scratch", options, append)
        plan = ImportPlan("append" if append else "replace")
        loaded = load(find_sources([self.folder / name], options), destination, plan)
        self.tables = {entry.table.name: entry.table for entry in loaded}
        self.notes = " ".join(destination.notes)
        assert not destination.run("FROM duckdb_tables() WHERE contains(table_name, chr(9)) AND NOT temporary")
        return {name: self._text(name) for name in self.tables}

    def _text(self, name):
        rows = self.connection.execute(f"SELECT coalesce(COLUMNS(*)::VARCHAR, '') FROM {quoted(name)}").fetchall()
        return "|".join(map(",".join, [self.tables[name].types, *rows]))
