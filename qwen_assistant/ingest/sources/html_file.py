"""Reads the tables of a web page, which is what many programs' "export to Excel" writes."""

import re
from functools import partial
from pathlib import Path

import lxml.html

from qwen_assistant.ingest.description import SourceError, TableDescription
from qwen_assistant.ingest.sources.cells.grid import CellGrid, MergedRange, hidden_notes
from qwen_assistant.ingest.sources.destination import ImportDatabase
from qwen_assistant.ingest.sources.limits import MAX_COLUMNS, MAX_HTML_BYTES, require_within
from qwen_assistant.ingest.sources.sheets import SourceSheet, copy_sheets
from qwen_assistant.ingest.sources.text_file import TextFile


def copy_html(path: Path, destination: ImportDatabase) -> list[TableDescription]:
    require_within(path.stat().st_size, MAX_HTML_BYTES, "bytes", path, "Save it as CSV.")
    with TextFile.find(path, destination, destination.file_stem).opened() as file:
        text = file.read()
    if "urn:schemas-microsoft-com:office:spreadsheet" in text and re.search("<(?:ss:)?Workbook", text):
        raise SourceError(f"{path} is an Excel 2003 XML file, which is not read. Save it as xlsx.")
    # The parser would make a table of half of one.
    if len(re.findall(r"(?i)<table\b", text)) > len(re.findall(r"(?i)</table\b", text)):
        raise SourceError(f"{path} is cut short: a table in it is not closed.")
    page = lxml.html.document_fromstring(text.encode() + b"<p>", lxml.html.HTMLParser(encoding="utf-8", huge_tree=True))
    for line_break in page.iter("br"):
        line_break.tail = " " + (line_break.tail or "")
    # One that holds another is there for the layout.
    tables = [table for table in page.iter("table") if table.find(".//table") is None]
    return copy_sheets(
        path, [SourceSheet(str(n), partial(_grid, table)) for n, table in enumerate(tables, 1)], destination
    )


def _grid(table: lxml.html.HtmlElement, label: str) -> CellGrid:
    rows: list[list[str]] = []
    merges: list[MergedRange] = []
    # The last row that each column is covered to, by a cell that began above.
    covered: dict[int, int] = {}
    hidden_columns: set[int] = set()
    for number, row in enumerate(table.iter("tr"), 1):
        cells: list[str] = []
        for cell in row.iterchildren("td", "th"):
            while covered.get(len(cells), 0) >= number:
                cells.append("")
            height, width = (_span(cell, name) for name in ("rowspan", "colspan"))
            require_within(len(cells) + width, MAX_COLUMNS, "columns", label)
            if height * width > 1:
                merges.append(MergedRange(number, len(cells), number + height - 1, len(cells) + width - 1))
                covered |= dict.fromkeys(range(len(cells), len(cells) + width), number + height - 1)
            if _is_hidden(cell):
                hidden_columns.add(len(cells))
            cells += [_text(cell), *[""] * (width - 1)]
        rows.append(cells)
    width = max(map(len, rows), default=0)
    padded = ((number, cells + [""] * (width - len(cells))) for number, cells in enumerate(rows, 1))
    hidden_rows = [
        number for number, row in enumerate(table.iter("tr"), 1) if _is_hidden(row) and any(rows[number - 1])
    ]
    return CellGrid(label, padded, merges, notes=hidden_notes(hidden_rows, sorted(hidden_columns)))


def _is_hidden(element: lxml.html.HtmlElement) -> bool:
    return element.get("hidden") is not None or bool(re.search(r"display: *none", element.get("style", "")))


def _span(cell: lxml.html.HtmlElement, name: str) -> int:
    written = cell.get(name, "").strip()
    return max(1, int(written)) if re.fullmatch("[0-9]{1,7}", written) else 1


def _text(cell: lxml.html.HtmlElement) -> str:
    text = " ".join(cell.text_content().split())
    # Excel's own pages give the stored number beside the rounded one.
    return str(cell.get("x:num") or text) if re.fullmatch(r"-?[1-9][\d,]*(\.\d+)?|-?0(\.\d+)?", text) else text
