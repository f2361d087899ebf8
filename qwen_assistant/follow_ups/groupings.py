"""The columns that a total is worth breaking down by."""

from collections.abc import Iterator

from sqlglot import exp

from qwen_assistant.follow_ups.topic import QueryTopic
from qwen_assistant.sql.catalog.entries import Catalog, ColumnRef
from qwen_assistant.sql.catalog.references import references_between, target_of
from qwen_assistant.sql.catalog.vocabulary.spelling import name_words
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.join_mending import is_to_one
from qwen_assistant.sql.review.result_columns import names_a_label

# As many as one chart shows.
_MAX_GROUPS = 20
_MAX_JOINS = 2


def groupings_for(topic: QueryTopic, database: Database) -> Iterator[ColumnRef]:
    """The nearest first, and none that the query has grouped by or held to one value."""
    catalog = database.catalog
    fixed = {_as_named(place, catalog) for place in topic.fixed}
    used = fixed | {_as_named(place, catalog) for place in topic.groups}
    if isinstance(topic.formula, exp.Count) and not catalog.tables[topic.table].date_column:
        # Each would count 1.
        used.add((topic.table, name_column(topic.table, catalog)))
    tables = [topic.table]
    for joins in range(1, _MAX_JOINS + 2):
        # With one thing picked by its name, so is all that is said of it.
        tables = [table for table in tables if (table, name_column(table, catalog)) not in fixed]
        # One of each table in turn, so that the first few differ most.
        found = [(n, place) for table in tables for n, place in enumerate(_columns_of(table, database))]
        yield from (place for _, place in sorted(found, key=lambda pair: pair[0]) if place not in used)
        targets = (target_of(entry, catalog)[0] for table in tables for entry in catalog.tables[table].columns.values())
        chains = {target: references_between(topic.table, target, catalog) for target in targets if target}
        tables = [
            name for name, chain in chains.items() if chain and len(chain) == joins and is_to_one(chain, database)
        ]


def name_column(table: str, catalog: Catalog) -> str:
    """The column that answers "which one?", or nothing. A log's rows have no names."""
    own = catalog.tables[table]
    texts = (name for name, entry in own.columns.items() if entry.is_text and not (entry.references or own.date_column))
    return own.name_column or next((name for name in texts if "#name" in name_words(name)), "")


def _columns_of(table: str, database: Database) -> Iterator[ColumnRef]:
    own, named_by = database.catalog.tables[table], name_column(table, database.catalog)
    for name in sorted(own.columns, key=lambda name: name != named_by):
        entry = own.columns[name]
        is_a_label = entry.is_text and not (entry.is_date or entry.references or entry.measure or entry.left_out)
        if not is_a_label or names_a_label(name) or name in (own.counted_by, *database.filtered_columns(table)):
            continue
        if not 1 < len(database.values.of(table, name)) <= _MAX_GROUPS or database.is_personal(table, name):
            continue
        # A code that is unique says no more than the name, and two things of one name would be added together.
        if not named_by or database.is_unique(table, name) == (name == named_by):
            yield table, name


def _as_named(place: ColumnRef, catalog: Catalog) -> ColumnRef:
    """A key, or a column that refers to one, stands for the name of its thing."""
    table = target_of(catalog.tables[place[0]].columns[place[1]], catalog)[0]
    table = table or (place[0] if [place[1]] == catalog.tables[place[0]].primary_key else "")
    return (table, name) if table and (name := name_column(table, catalog)) else place
