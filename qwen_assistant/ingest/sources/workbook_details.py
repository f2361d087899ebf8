"""What calamine does not tell of a workbook: number formats, errors, unsaved formulas and over-long integers."""

import io
import posixpath
import re
import struct
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring, iterparse

import xlrd
from python_calamine import CalamineError, PasswordError

from qwen_assistant.ingest.description import SourceError
from qwen_assistant.ingest.sources.cells.grid import UNSAVED
from qwen_assistant.ingest.sources.limits import MAX_COLUMNS, MAX_SHEET_CELLS, MAX_UNZIPPED_BYTES, require_within

DATE_FORMAT = "date"
# By number: percentages, and the dates of East Asian editions. Built-in currencies depend on who opens the file.
_BUILT_IN = {9: "0%", 10: "0.00%"} | dict.fromkeys((*range(27, 32), 36, *range(50, 55), 57, 58), DATE_FORMAT)
_SAYS_MORE = re.compile(r"[%¥￥€£元]|(?<!\[)\$|^00+$")
_EPOCHS = {False: date(1899, 12, 30), True: date(1904, 1, 1)}
_TRUE = ("1", "true")
_CSV_INSTEAD = "Save it as CSV."


@dataclass
class SheetDetails:
    """A sheet's number formats, replacement texts and hidden parts. Cells are keyed by row and then column, from 0."""

    formats: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    # Cells to be read as this text instead.
    texts: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    height: int = 0
    width: int = 0
    # Only those that hold something. These rows count from 1.
    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: list[int] = field(default_factory=list)


def _format_that_matters(number: int, code: str | None) -> str | None:
    return code if code and _SAYS_MORE.search(code) else _BUILT_IN.get(number)


class XlsDetailsReader:
    def __init__(self, path: Path) -> None:
        content = path.read_bytes()
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise PasswordError
        try:
            self._book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
        except (xlrd.XLRDError, xlrd.compdoc.CompDocError, struct.error, LookupError, AssertionError) as error:
            raise (PasswordError if "encrypted" in str(error) else CalamineError(error)) from None
        self.epoch = _EPOCHS[bool(self._book.datemode)]
        # xlrd fills in American formats for the built-in currencies.
        own = {key: entry.format_str for key, entry in self._book.format_map.items() if key >= 164}
        self._formats = [
            _format_that_matters(style.format_key, own.get(style.format_key)) for style in self._book.xf_list
        ]

    def of_sheet(self, name: str) -> SheetDetails:
        sheet = self._book.sheet_by_name(name)
        details = SheetDetails()
        for index in range(sheet.nrows):
            for position, cell in enumerate(sheet.row(index)):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    details.texts[index][position] = xlrd.error_text_from_code.get(cell.value, "#N/A")
                elif cell.ctype in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                    continue
                elif code := self._formats[cell.xf_index]:
                    details.formats[index][position] = code
                details.height, details.width = index + 1, max(details.width, position + 1)
        rows, columns = sorted(sheet.rowinfo_map.items()), sorted(sheet.colinfo_map.items())
        details.hidden_rows = [n + 1 for n, row in rows if row.hidden and n < sheet.nrows and any(sheet.row_values(n))]
        details.hidden_columns = [n for n, c in columns if c.hidden and n < sheet.ncols and any(sheet.col_values(n))]
        return details


class XlsxDetailsReader:
    def __init__(self, path: Path) -> None:
        self._path = path
        with zipfile.ZipFile(path) as archive:
            size = sum(entry.file_size for entry in archive.infolist())
            require_within(size, MAX_UNZIPPED_BYTES, "bytes when unzipped", path, _CSV_INSTEAD)
            self._parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
            if "xl/workbook.xml" not in self._parts:
                raise SourceError(f"{path} is an archive, or a workbook of a kind that is not read. Save it as xlsx.")
            book, links, styles = (
                fromstring(archive.read(self._parts[name])) if name in self._parts else Element("none")
                for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml")
            )
        self.epoch = _EPOCHS[_is_set(book, "workbookPr", "date1904")]
        self._awaits_calculation = _is_set(book, "calcPr", "fullCalcOnLoad")
        targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
        self._sheet_parts = {
            sheet.get("name"): posixpath.normpath(targets.get(link, "")).lstrip("/").lower()
            for sheet in book.iterfind(".//{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id")
        }
        own = {entry.get("numFmtId"): entry.get("formatCode") for entry in styles.iterfind("{*}numFmts/{*}numFmt")}
        numbers = (style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/{*}xf"))
        self._formats = {str(n): _format_that_matters(int(number), own.get(number)) for n, number in enumerate(numbers)}

    def of_sheet(self, name: str) -> SheetDetails:
        details = SheetDetails()
        # Some libraries save 0 as every formula's result, and ask the spreadsheet to work them out.
        zeros, has_results = [], False
        for index, position, cell in self._filled_cells(name, details):
            details.height, details.width = max(details.height, index + 1), max(details.width, position + 1)
            parts = {child.tag.rpartition("}")[2]: child.text for child in cell}
            value, kind = parts.get("v"), cell.get("t", "n")
            if "f" in parts and value is None and (kind != "str" or "v" not in parts):
                details.texts[index][position] = UNSAVED
            elif value and (kind == "e" or (kind == "n" and len(value) > 15 and value.isdigit())):
                details.texts[index][position] = value
            elif code := self._formats.get(cell.get("s", "0")):
                details.formats[index][position] = code
            if "f" in parts and self._awaits_calculation:
                zeros.append((index, position))
                has_results |= value != "0"
        for index, position in () if has_results else zeros:
            details.texts[index][position] = UNSAVED
        label = f"{self._path} [{name}]"
        require_within(details.width, MAX_COLUMNS, "columns", label)
        require_within(details.height * details.width, MAX_SHEET_CELLS, "cells", label, _CSV_INSTEAD)
        return details

    def _filled_cells(self, name: str, details: SheetDetails) -> Iterator[tuple[int, int, Element]]:
        """Also notes in `details` what is hidden."""
        part = self._parts.get(self._sheet_parts.get(name, ""))
        if part is None:
            raise CalamineError(f"the sheet {name} is missing")
        index, hidden, used = -1, list[range](), set[int]()
        with zipfile.ZipFile(self._path) as archive, archive.open(part) as file:
            for _, row in iterparse(file):
                if row.tag.endswith("}row"):
                    index, position = int(row.get("r", index + 2)) - 1, -1
                    for cell in row:
                        position = _column_of(place.rstrip("0123456789")) if (place := cell.get("r")) else position + 1
                        if len(cell):
                            used.add(position)
                            yield index, position, cell
                    if row.get("hidden") in _TRUE and any(map(len, row)):
                        details.hidden_rows.append(index + 1)
                    row.clear()
                elif index < 0 and row.tag.endswith("}col") and row.get("hidden") in _TRUE:
                    hidden.append(range(int(row.get("min", 1)) - 1, int(row.get("max", 0))))
        details.hidden_columns = sorted(position for position in used if any(position in span for span in hidden))


def _is_set(book: Element, tag: str, attribute: str) -> bool:
    return any(element.get(attribute) in _TRUE for element in book.iterfind(f"{{*}}{tag}"))


@cache
def _column_of(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters.upper()))) - 1
