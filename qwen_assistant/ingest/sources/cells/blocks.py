"""Splits a sheet into its tables: those side by side, and those one under another."""

from collections.abc import Iterator
from dataclasses import replace

from qwen_assistant.ingest.sources.cells.grid import CellGrid, tidied
from qwen_assistant.ingest.sources.cells.side_by_side import side_by_side
from qwen_assistant.ingest.sources.cells.stacked import StackedTableSplitter


def blocks_of(grid: CellGrid, header_row: int | None) -> Iterator[tuple[CellGrid, int | None]]:
    """Each table's cells, and its header's row if that was given. Read each before taking the next."""
    if grid.names is not None or header_row == 0:
        yield grid, header_row
        return
    grid = replace(grid, rows=((number, tidied(cells)) for number, cells in grid.rows), is_tidy=True)
    for strip in side_by_side(grid):
        for place, band in enumerate(StackedTableSplitter(strip, header_row)):
            for block in side_by_side(band):
                yield block, None if place else header_row
