"""Rows of text as a file holds them, and the tidying that every cell gets."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from xlrd import colname

from qwen_assistant.errors import one_line

# A row's number in its file, from 1, and its cells.
NumberedRow = tuple[int, list[str]]

# A marker after a fraction that its file stored as a number, so that its decimal mark is never in doubt.
STORED = "\ufdd0"
# Stands for a formula whose result was never saved.
UNSAVED = "#UNSAVED!"

_INVISIBLE = "\0\x1a\u200b\u200e\u200f\u202a\u202c\u202d\ufeff"
_WIDE = "".join(filter(str.isalnum, map(chr, range(0xFF10, 0xFF5B))))
_PLAIN = str.maketrans(_WIDE + "\xa0\u202f\u2007\u2009", unicodedata.normalize("NFKC", _WIDE) + "    ", _INVISIBLE)
# The characters that `tidied` may change, as the inside of a class that Python and RE2 both read.
UNTIDY = (
    r"\x00\x0d\x1a"
    f"{_INVISIBLE[2:]}\xa0\u0300-\u036f\u1160-\u11ff\u2000-\u200a\u202f\u3000\u3099\u309a０-９Ａ-Ｚａ-ｚ"
)
_is_untidy = re.compile(f"[{UNTIDY}=]").search
_MAX_SHOWN_ROWS = 5


class MergedRange(NamedTuple):
    """A range of merged cells. Rows count from 1 and columns from 0; both ends are included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class CellGrid:
    # How messages name it.
    label: str
    rows: Iterable[NumberedRow]
    merges: list[MergedRange] = field(default_factory=list)
    # Of a text file.
    delimiter: str | None = None
    # The day that serial dates count from.
    epoch: date = date(1899, 12, 30)
    # Given where the file names its columns apart from its rows.
    names: list[str] | None = None
    # Of its sheet.
    name: str = ""
    # The titles over its sheet's first table, where this is a later one.
    titles: list[str] = field(default_factory=list)
    # Whether its cells have been tidied already.
    is_tidy: bool = False
    # For the user: what the file shows otherwise than it is read.
    notes: list[str] = field(default_factory=list)


def count_filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def tidied(cells: list[str]) -> list[str]:
    if _is_untidy("".join(cells)):
        return list(map(_tidied_cell, cells))
    return list(map(str.strip, cells))


def _tidied_cell(cell: str) -> str:
    text = unicodedata.normalize("NFC", cell.translate(_PLAIN)).replace("\r\n", "\n").replace("\r", "\n").strip()
    # How exports keep a spreadsheet from dropping leading zeros.
    wrapped = re.fullmatch(r'="([^"]*)"', text)
    return wrapped[1].strip() if wrapped else text


def stored_number(number: Decimal) -> str:
    text = f"{number:f}" if -20 < number.adjusted() < 20 else f"{number:e}"
    return text + STORED if "." in text else text


def shown(*cells: str) -> str:
    return "'" + one_line(", ".join(filter(None, cells)).replace(STORED, ""), limit=50) + "'"


def hidden_notes(rows: list[int], columns: list[int]) -> list[str]:
    """Rows count from 1 and columns from 0."""
    listed = [rows_named(rows)] if rows else []
    if columns:
        listed.append(f"column{'s' if len(columns) > 1 else ''} {shown(*map(colname, columns))}")
    note = f"Hidden in the file, but imported: {' and '.join(listed)}. Totals may differ from those that it shows."
    return [note] if listed else []


def rows_named(numbers: list[int]) -> str:
    more = len(numbers) - _MAX_SHOWN_ROWS
    listed = ", ".join(map(str, numbers[:_MAX_SHOWN_ROWS])) + (f" and {more:,} more" if more > 0 else "")
    return f"row{'s' if len(numbers) > 1 else ''} {listed}"
