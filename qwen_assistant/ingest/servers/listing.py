"""A server's tables, with their comments and keys, under the names that the catalog will use."""

from collections import Counter, defaultdict

from qwen_assistant.answer import Row
from qwen_assistant.ingest.description import ForeignKey, TableDescription
from qwen_assistant.ingest.servers.folded_names import spelt_out
from qwen_assistant.sql.engines.engine import TableLocation
from qwen_assistant.sql.engines.server import DatabaseServerEngine
from qwen_assistant.sql.engines.stored_types import OPAQUE, SKETCH_READERS


def describe_tables(engine: DatabaseServerEngine, notes: list[str]) -> dict[TableLocation, TableDescription]:
    driver = engine.driver
    listed = engine.listing(driver.columns_query())
    names = _names(list(dict.fromkeys(row[:2] for row in listed)), engine.default_schema, notes)
    tables = {location: TableDescription(name, {}) for location, name in names.items()}
    for schema, name, column, native_type, comment in listed:
        if table := tables.get((schema, name)):
            kind = driver.column_of(native_type).type
            table.types[column] = OPAQUE if kind in SKETCH_READERS else kind
            table.column_comments[column] = comment or spelt_out(column)
    for location, table in list(tables.items()):
        if len(set(map(str.lower, table.types))) < len(table.types):
            notes.append(f"Skipped {tables.pop(location).name}: two of its columns differ only in case.")
    for schema, name, comment in engine.listing(driver.table_comments_query()):
        if (schema, name) in tables:
            tables[schema, name].comment = comment or ""
    if keys_query := driver.keys_query():
        _add_keys(tables, engine.listing(keys_query))
    return tables


def _names(locations: list[TableLocation], default_schema: str, notes: list[str]) -> dict[TableLocation, str]:
    uses = Counter(name.lower() for _, name in locations)
    names: dict[TableLocation, str] = {}
    taken = set()
    for schema, stored in sorted(locations, key=lambda location: location[0] != default_schema):
        name = stored if schema == default_schema or uses[stored.lower()] == 1 else f"{schema}_{stored}"
        if name.lower() in taken:
            notes.append(f"Skipped {schema}.{stored}: another table goes by the name {name}.")
        else:
            names[schema, stored] = name
            taken.add(name.lower())
    return names


def _add_keys(tables: dict[TableLocation, TableDescription], listed: list[Row]) -> None:
    keys = defaultdict(list)
    for schema, name, key, column, target_schema, target, target_column in listed:
        keys[(schema, name), key, target and (target_schema, target)].append((column, target_column))
    for (location, _, target), pairs in keys.items():
        columns, target_columns = zip(*pairs, strict=True)
        table = tables.get(location)
        if table and set(columns) <= set(table.types):
            if target is None:
                table.primary_key = list(columns)
            elif target in tables:
                table.foreign_keys.append(ForeignKey(columns, tables[target].name, target_columns))
