"""What calamine does not tell of an .ods sheet: its percentages and merged cells. Positions count from 0."""

import zipfile
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"

Position = tuple[int, int]


def is_ods(content: bytes) -> bool:
    """The format puts its media type first in the archive, uncompressed."""
    return b"application/vnd.oasis.opendocument.spreadsheet" in content[:200]


def ods_percentages(content: bytes, sheet: str, height: int, width: int) -> Iterator[Position]:
    return (position for position, cell in _cells(content, sheet, height, width) if cell.get(_TYPE) == "percentage")


def ods_merges(content: bytes, sheet: str, height: int, width: int) -> Iterator[tuple[Position, Position]]:
    """The first and the last cell of each."""
    for (top, left), cell in _cells(content, sheet, height, width):
        rows, columns = (int(cell.get(f"{_TABLE}number-{axis}-spanned", 1)) for axis in ("rows", "columns"))
        if rows * columns > 1:
            yield (top, left), (top + rows - 1, left + columns - 1)


def _cells(content: bytes, sheet: str, height: int, width: int) -> Iterator[tuple[Position, Element]]:
    with zipfile.ZipFile(BytesIO(content)) as archive:
        tables = fromstring(archive.read("content.xml")).iter(f"{_TABLE}table")
    table = next(table for table in tables if table.get(f"{_TABLE}name") == sheet)
    for rows, row in _repeated(table.iter(f"{_TABLE}table-row"), "rows", height):
        for columns, cell in _repeated(iter(row), "columns", width):
            yield from (((r, c), cell) for r in rows for c in columns)


def _repeated(elements: Iterator[Element], axis: str, limit: int) -> Iterator[tuple[range, Element]]:
    """A run of equal rows or cells is written once. Gives the positions that each element stands for."""
    end = 0
    for element in elements:
        start, end = end, end + int(element.get(f"{_TABLE}number-{axis}-repeated", 1))
        yield range(start, min(end, limit)), element
