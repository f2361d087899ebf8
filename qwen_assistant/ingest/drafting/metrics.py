"""Drafts the amount that a sheet leaves to be worked out: quantity times unit price."""

from collections.abc import Iterator

from qwen_assistant.ingest.drafting.cues import cues, listed, mentions, words_of
from qwen_assistant.ingest.drafting.identity import identifier
from qwen_assistant.ingest.drafting.table_draft import TableDraft
from qwen_assistant.sql.catalog.entries import Metric
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, is_money


def metrics_of(tables: list[TableDraft]) -> dict[str, Metric]:
    """The drafted metrics. A kind that two tables would share is left out, since either might be meant."""
    found = [pair for table in tables for pair in _product_in(table)]
    kinds = [kind for kind, _ in found]
    has_takings = any(_holds_money(table) and not _is_outgoing(table) for table in tables if table.entry.date_column)
    return {
        kind: metric for kind, metric in found if kinds.count(kind) == 1 and not (kind == "revenue" and has_takings)
    }


def _product_in(table: TableDraft) -> Iterator[tuple[str, Metric]]:
    columns = {name: entry for name, entry in table.entry.columns.items() if entry.measure and entry.is_number}
    prices = [name for name in columns if mentions(words_of(name), "unit_price")]
    counts = [name for name in columns if words_of(name) in cues("quantities")]
    if len(prices) != 1 or len(counts) != 1 or _holds_money(table):
        return
    if any(mentions(words_of(name), "price_change") for name in table.entry.columns):
        return
    is_stock = has_cue([table.name, counts[0]], "bought")
    is_sold = has_cue([table.name, counts[0], table.entry.date_column or ""], "selling")
    if table.entry.date_column and (is_sold or not table.entry.name_column):
        kind = None if is_stock or _is_outgoing(table) or has_cue(prices, "not revenue") else "revenue"
    else:
        kind = "stock_value" if is_stock else None
    if kind:
        formula = f" ({counts[0]} × {columns[prices[0]].name_in('en', prices[0])})"
        names = [name + formula * (n < 2) for n, name in enumerate(listed("products", kind))]
        sql = f"sum({identifier(counts[0])} * {identifier(prices[0])})"
        yield kind, Metric(names=names, table=table.name, sql=sql, unit=columns[prices[0]].unit)


def _holds_money(table: TableDraft) -> bool:
    return any(entry.measure == "sum" and is_money(name, entry) for name, entry in table.entry.columns.items())


def _is_outgoing(table: TableDraft) -> bool:
    return has_cue([table.name], "not revenue") or has_cue([table.name], "bought")
