"""What a weak writer's prompt is made from."""

from qwen_assistant.sql.catalog import Catalog
from qwen_assistant.sql.generation.schema_text import quoted, typed
from qwen_assistant.sql.reading import Reading

__all__ = ["quoted", "tables_named", "typed"]


def tables_named(reading: Reading, catalog: Catalog) -> list[str]:
    """The fewest tables that hold what the question names."""
    wanted = [{m.table for m in token.meanings if m.table} for token in (*reading.terms, *reading.of_kind("value"))]
    dated = {name for name, table in catalog.tables.items() if table.date_column} if reading.periods else set()
    by_name = {name for token in reading.of_kind("table") for name in token.names}
    chosen: list[str] = []
    while wanted := [tables for tables in wanted if tables and tables.isdisjoint(chosen)]:
        scores = {name: (sum(name in t for t in wanted), name in dated, name in by_name) for name in catalog.tables}
        chosen.append(max(scores, key=scores.__getitem__))
    return chosen
