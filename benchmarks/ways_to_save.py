"""Saves a table as people, Windows and spreadsheets do. A table is its names, then rows of text, numbers and dates."""

import csv
import html
import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import openpyxl
import pyarrow.parquet
import xlwt
from openpyxl.utils.datetime import CALENDAR_MAC_1904

Table = list[list[Any]]

_WIDE = str.maketrans("0123456789.-", "０１２３４５６７８９．－")
_CONTINENTAL = str.maketrans(".,", ",.")
NUMBERS: dict[str, Callable[[Any], str]] = {
    "plain": str,
    "grouped": lambda n: f"{n:,}",
    "yuan sign": lambda n: f"{'-' if n < 0 else ''}¥{abs(n):,}",
    "yuan word": lambda n: f"{n}元",
    "accounting": lambda n: f"({-n:,})" if n < 0 else f"{n:,} ",
    "ten thousands": lambda n: f"{Decimal(n).scaleb(-4):f}万" if abs(n) >= 1000 else str(n),
    "full width": lambda n: str(n).translate(_WIDE),
    "exponent": lambda n: f"{Decimal(n):E}",
    "decimal comma": lambda n: f"{n:,}".translate(_CONTINENTAL),
    "spaced": lambda n: f"{n:,}".replace(",", "\u202f").replace(".", ","),
}
DATES: dict[str, Callable[[date], str]] = {
    "iso": str,
    "chinese": lambda d: f"{d.year}年{d.month}月{d.day}日",
    "slashes": lambda d: f"{d.year}/{d.month}/{d.day}",
    "midnight": lambda d: f"{d.year}/{d.month}/{d.day} 0:00",
    "month name": lambda d: f"{d.day}-{d:%b-%y}",
    "day first": lambda d: f"{d:%d.%m.%Y}",
    "month first": lambda d: f"{d.month}/{d.day}/{d.year}",
    "serial": lambda d: str((d - date(1899, 12, 30)).days),
}
EXTRAS = ("title", "group row", "blank rows", "blank columns", "repeated header", "subtotals", "total", "footnote")


@dataclass(frozen=True)
class Way:
    # csv, xlsx, xlsx 1904, xls, csv as xls, html as xls, json, wrapped json, jsonl or parquet
    kind: str = "csv"
    encoding: str = "utf-8"
    delimiter: str = ","
    newline: str = "\n"
    names_delimiter: bool = False
    quotes_all: bool = False
    padding: str = ""
    # None leaves them as the kind of file stores them.
    numbers: str | None = None
    dates: str | None = None
    # Of EXTRAS, for the kinds that are grids.
    extras: tuple[str, ...] = ()


def save(table: Table, way: Way, folder: Path, name: str) -> Path:
    is_grid = "json" not in way.kind and way.kind != "parquet"
    rows = [[_written(cell, way) for cell in row] for row in (_laid_out(table, way.extras) if is_grid else table)]
    suffix, write = _WRITERS[way.kind]
    write(rows, way, path := folder / f"{name}.{suffix}")
    return path


def _laid_out(table: Table, extras: tuple[str, ...]) -> Table:
    names, *rows = table
    width, half = len(names), len(rows) // 2

    def line(*cells: str) -> list[Any]:
        return [*cells, *[None] * (width - len(cells))]

    def total(label: str, part: Table) -> list[Any]:
        columns = list(zip(*part, strict=True))[1:]
        return [
            label,
            *(sum(filter(None, c)) if any(isinstance(v, int | Decimal) for v in c) else None for c in columns),
        ]

    pieces = [
        ("title", [line("Yearly report"), line("Exported: 2026-01-05"), line()]),
        ("group row", [["Details", *[None] * (width - 3), "Other", None]]),
        (None, [names, *rows[:half]]),
        ("subtotals", [total("小计", rows[:half])]),
        ("blank rows", [line(), line()]),
        ("repeated header", [names]),
        (None, rows[half:]),
        ("subtotals", [total("小计", rows[half:])]),
        ("total", [total("合计" if len(rows) % 2 else "Total", rows)]),
        ("footnote", [line(), line("Note: figures include tax")]),
    ]
    grid = [row for extra, piece in pieces if extra in (None, *extras) for row in piece]
    return [[None, *row, None] for row in grid] if "blank columns" in extras else grid


def _written(cell: Any, way: Way) -> Any:
    if isinstance(cell, date) and way.dates:
        cell = DATES[way.dates](cell)
    elif isinstance(cell, Decimal) and way.numbers:
        cell = NUMBERS[way.numbers](cell)
    return f"{way.padding}{cell}{way.padding}" if isinstance(cell, str) else cell


def _csv(rows: Table, way: Way, path: Path) -> None:
    with path.open("w", encoding=way.encoding, newline="") as file:
        file.write(f"sep={way.delimiter}{way.newline}" if way.names_delimiter else "")
        quoting = csv.QUOTE_ALL if way.quotes_all else csv.QUOTE_MINIMAL
        csv.writer(file, delimiter=way.delimiter, lineterminator=way.newline, quoting=quoting).writerows(rows)


def _xlsx(rows: Table, way: Way, path: Path) -> None:
    book = openpyxl.Workbook()
    if "1904" in way.kind:
        book.epoch = CALENDAR_MAC_1904
    for row in rows:
        # By way of arithmetic, as a formula's result is.
        book.active.append([float(cell * 10) * 0.1 if isinstance(cell, Decimal) else cell for cell in row])
    for cell in (cell for row in book.active.iter_rows() for cell in row if isinstance(cell.value, float)):
        cell.number_format = "#,##0"
    book.create_sheet("Sheet2")
    book.save(path)


def _xls(rows: Table, way: Way, path: Path) -> None:
    book = xlwt.Workbook()
    sheet, as_date = book.add_sheet("Sheet1"), xlwt.easyxf(num_format_str="yyyy/m/d")
    for number, row in enumerate(rows):
        for position, cell in enumerate(row):
            sheet.write(number, position, cell, as_date if isinstance(cell, date) else xlwt.Style.default_style)
    book.save(path)


def _html(rows: Table, way: Way, path: Path) -> None:
    lines = ("".join(f"<td>{html.escape('' if cell is None else str(cell))}</td>" for cell in row) for row in rows)
    path.write_text(f"<html><table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table></html>", way.encoding)


def _json(rows: Table, way: Way, path: Path) -> None:
    def text(content: object, indent: int | None = None) -> str:
        return json.dumps(
            content, ensure_ascii=False, indent=indent, default=lambda v: float(v) if isinstance(v, Decimal) else str(v)
        )

    records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    whole = {"code": 0, "data": {"items": records}} if "wrapped" in way.kind else records
    lines = "\n".join(map(text, records)) if way.kind == "jsonl" else text(whole, indent=1)
    path.write_text(lines, way.encoding, newline=way.newline)


def _parquet(rows: Table, way: Way, path: Path) -> None:
    pyarrow.parquet.write_table(pyarrow.table(list(map(list, zip(*rows[1:], strict=True))), names=rows[0]), path)


_WRITERS: dict[str, tuple[str, Callable[[Table, Way, Path], None]]] = {
    "csv": ("csv", _csv),
    "csv as xls": ("xls", _csv),
    "xlsx": ("xlsx", _xlsx),
    "xlsx 1904": ("xlsx", _xlsx),
    "xls": ("xls", _xls),
    "html as xls": ("xls", _html),
    "json": ("json", _json),
    "wrapped json": ("json", _json),
    "jsonl": ("jsonl", _json),
    "parquet": ("parquet", _parquet),
}
KINDS = tuple(_WRITERS)
