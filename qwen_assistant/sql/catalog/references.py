"""The table and column that a catalog's `references` names."""

from qwen_assistant.sql.catalog.meanings import Catalog, Column


def target_of(entry: Column, catalog: Catalog) -> tuple[str, str]:
    """Both empty if it refers to nothing. Either name may hold a dot, as "Shop No." does, so the catalog decides."""
    parts = (entry.references or "").split(".")
    for cut in range(1, len(parts)):
        table, column = ".".join(parts[:cut]), ".".join(parts[cut:])
        if table in catalog.tables and column in catalog.tables[table].columns:
            return table, column
    return "", ""
