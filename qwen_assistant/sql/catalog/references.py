"""Resolves a catalog's `references` (foreign keys), and finds the join path between two tables."""

from typing import NamedTuple

from qwen_assistant.sql.catalog.entries import Catalog, Column

_MAX_CHAINS = 1_000


def target_of(entry: Column, catalog: Catalog) -> tuple[str, str]:
    """The table and column that `entry` refers to, or two empty strings.

    Either name may hold a dot, as "Shop No." does, so the catalog decides where to split.
    """
    parts = (entry.references or "").split(".")
    for cut in range(1, len(parts)):
        table, column = ".".join(parts[:cut]), ".".join(parts[cut:])
        if table in catalog.tables and column in catalog.tables[table].columns:
            return table, column
    return "", ""


class ForeignKeyStep(NamedTuple):
    table: str
    column: str
    target: str
    key: str


def references_between(start: str, end: str, catalog: Catalog) -> list[ForeignKeyStep] | None:
    """The one shortest chain of references from `start` to `end`. None if there is none, or several."""
    chains: list[list[ForeignKeyStep]] = [[]]
    seen = {start}
    while chains:
        ends = [chain[-1].target if chain else start for chain in chains]
        if end in ends:
            return chains[ends.index(end)] if ends.count(end) == 1 else None
        seen.update(ends)
        chains = [
            [*chain, ForeignKeyStep(table, column, *target)]
            for chain, table in zip(chains, ends, strict=True)
            for column, entry in catalog.tables[table].columns.items()
            if (target := target_of(entry, catalog))[0] and target[0] not in seen
        ][:_MAX_CHAINS]
    return None
