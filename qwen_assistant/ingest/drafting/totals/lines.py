"""Detects a table of order lines: the id that groups its rows, and the order-level columns that each line repeats."""

import re
from itertools import combinations

from qwen_assistant.ingest.drafting.cues import key_stem, mentions
from qwen_assistant.ingest.drafting.identity import name_stem
from qwen_assistant.ingest.drafting.sample import TableSample, is_close
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue

_CODE = re.compile(r"[#A-Za-z_-]{0,8}\d[\w-]*", re.ASCII)
# It takes this many orders of several lines for the rows alone to show anything.
_MIN_ORDERS = 3
_MIN_SHARE = 0.95
_MAX_PARTS = 12


def draft_lines(sample: TableSample) -> None:
    table = sample.table
    # An order's id comes before a shipment's or a payment's.
    candidates = sorted(sample.labels, key=lambda column: not sample.is_named(column, "order"))
    key, orders = next(((c, orders) for c in candidates if (orders := _orders_by(sample, c))), ("", []))
    if not orders:
        return
    shared = [column for column in sample.cells if column != key and _is_shared(sample, column, orders)]
    amounts = [c for c in sample.measures if c in sample.amounts or _is_on_one_line(sample, c, orders)]
    varying = [column for column in sample.measures if column not in shared]
    doubts = {c: _is_unsure(sample, c, orders, varying) for c in amounts if c in shared}
    if not table.columns[key].references:
        table.counted_by = key
    for column, is_unsure in doubts.items():
        if is_unsure is not None:
            table.columns[column].once_per, table.columns[column].unsure = key, is_unsure
    for column in shared:
        if column not in sample.measures and _is_on_one_line(sample, column, orders):
            table.columns[column].once_per = key


def draft_agreed_amounts(sample: TableSample) -> None:
    """Finds amounts, such as a contract's or a project's, that are repeated on rows of several days."""
    for key in sample.labels[:_MAX_PARTS]:
        stem = set(key_stem(words := sample.wordings(key)[-1]) or name_stem(words) or words)
        groups = [rows for (value,), rows in sample.groups([key]).items() if value is not None and len(rows) > 1]
        for column in sample.amounts if len(groups) > 1 else ():
            entry, is_agreed = sample.table.columns[column], sample.is_named(column, "agreed")
            is_its_own = stem and stem <= set(sample.wordings(column)[-1]) and not has_cue([column], "price")
            if entry.once_per is not None or not (is_its_own or is_agreed) or not _is_shared(sample, column, groups):
                continue
            is_varied = len({sample.cells[column][rows[0]] for rows in groups}) > 1
            if is_varied and any(not _is_shared(sample, other, groups) for other in sample.amounts):
                # A shop's target may be that of each day, and a product's weight that of each sale.
                is_a_thing = sample.is_named(key, "thing") or sample.is_named(key, "party")
                entry.once_per, entry.unsure = key, not is_its_own or (is_a_thing and not is_agreed)


def _orders_by(sample: TableSample, column: str) -> list[list[int]]:
    """The rows of each order that has several, if `column` is an order's id."""
    cells, day = sample.cells[column], sample.table.date_column
    stems = [stem for words in sample.wordings(column) if (stem := key_stem(words)) is not None]
    is_a_code = all(_CODE.fullmatch(cell) for cell in cells if isinstance(cell, str)) and any(
        isinstance(cell, str) for cell in cells
    )
    is_whole_name = sample.is_called(column, "anywhere", "document")
    is_named = sample.is_named(column, "document") and (bool(stems) or is_a_code or is_whole_name)
    if sample.is_named(column, "thing") or sample.is_named(column, "party") or not (stems or is_a_code or is_named):
        return []
    if any(mentions(words, "line") for words in sample.wordings(column)):
        return []
    groups = [rows for (value,), rows in sample.groups([column]).items() if value is not None]
    orders = [rows for rows in groups if len(rows) > 1]
    if len(groups) < 2 or sum(map(len, groups)) < sample.count * _MIN_SHARE:
        return []
    if day in sample.cells and not _is_shared(sample, str(day), orders):
        return []
    # With no name to go by, the lines must share a date, and stand together.
    is_together = all(rows[-1] - rows[0] == len(rows) - 1 for rows in orders)
    is_plain = day in sample.cells and is_together and sample.variety([str(day)]) > 1
    return orders if is_named or (is_plain and not sample.table.columns[column].references) else []


def _is_shared(sample: TableSample, column: str, orders: list[list[int]]) -> bool:
    cells = sample.cells[column]
    values = [own for rows in orders if (own := {cells[row] for row in rows} - {None})]
    return bool(values) and sum(len(own) == 1 for own in values) >= len(values) * _MIN_SHARE


def _is_on_one_line(sample: TableSample, column: str, orders: list[list[int]]) -> bool:
    """Whether only each order's first line fills the column, as some exports do for order-level values."""
    cells = sample.cells[column]
    return all(cells[row] is None for rows in orders for row in rows[1:])


def _is_unsure(sample: TableSample, column: str, orders: list[list[int]], varying: list[str]) -> bool | None:
    """Whether it is only a guess that the amount is order-level.

    None if the lines agree by chance, as two seats at one price do.
    """
    values = sample.numbers(column)
    own = [next((values[row] for row in rows if values[row] is not None), None) for rows in orders]
    filled = [(rows, value) for rows, value in zip(orders, own, strict=True) if value]
    if filled and _is_the_sum_of_lines(sample, column, filled):
        return False
    if sample.is_named(column, "line"):
        return None
    if _is_on_one_line(sample, column, orders) or sample.is_named(column, "of_an_order"):
        return False
    # A room's charge is the same each night, and is still due for each.
    is_a_total = bool(filled and varying) and sample.is_named(column, "total")
    if _is_each_lines_product(sample, column, filled):
        return None
    if is_a_total:
        return len({value for _, value in filled}) < 2
    return True if len({value for _, value in filled}) >= _MIN_ORDERS else None


def _is_each_lines_product(sample: TableSample, column: str, totals: list[tuple[list[int], float]]) -> bool:
    parts = [sample.numbers(other) for other in sample.measures if other != column][:_MAX_PARTS]
    lines = [(row, total) for rows, total in totals[:20] for row in rows]
    return any(
        all(is_close((a[row] or 0) * (b[row] or 0), own) for row, own in lines) for a, b in combinations(parts, 2)
    )


def _is_the_sum_of_lines(sample: TableSample, column: str, totals: list[tuple[list[int], float]]) -> bool:
    parts = [sample.numbers(other) for other in sample.measures if other != column][:_MAX_PARTS]
    ones: list[float | None] = [1.0] * sample.count
    factors = [(first, second) for n, first in enumerate(parts) for second in (ones, *parts[:n])]
    totals = totals[:20]
    return any(
        sum(is_close(sum((a[row] or 0) * (b[row] or 0) for row in rows), total) for rows, total in totals)
        > len(totals) * 0.7
        for a, b in factors
    )
