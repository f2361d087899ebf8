"""Adds a join, a grouping or a date column that a refused query left out."""

from collections.abc import Iterator

from sqlglot import exp

from qwen_assistant.sql.catalog.day_functions import day_function
from qwen_assistant.sql.catalog.references import ForeignKeyStep, references_between
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.name_mending import may_resolve
from qwen_assistant.sql.review.periods import days_written
from qwen_assistant.sql.review.sources import compared_with, place_of, sources_of, visible_from


def mend_joins(query: exp.Query, database: Database) -> Iterator[str]:
    """Joins the one referenced table that has a missing column, where no row is then lost or repeated."""
    for column in list(query.find_all(exp.Column)):
        levels, select = visible_from(column, database), column.parent_select
        if not (select and levels and isinstance(column.this, exp.Identifier)) or may_resolve(column, levels):
            continue
        aliases = {source.table: source.alias for source in levels[0] if source.table}
        chains = [
            chain
            for name, table in database.catalog.tables.items()
            if name not in aliases and column.name.lower() in map(str.lower, table.columns)
            for start in aliases
            if (chain := references_between(start, name, database.catalog))
            and not any(step.target in aliases for step in chain)
        ]
        if len(chains) == 1 and is_to_one(chains[0], database):
            _qualify(select, database)
            join_along(select, chains[0], aliases)
            column.set("table", exp.to_identifier(chains[0][-1].target))
            yield f"{chains[0][-1].target} joined for {column.name}"


def is_to_one(chain: list[ForeignKeyStep], database: Database) -> bool:
    return all(database.is_unique(step.target, step.key) for step in chain)


def join_along(select: exp.Select, chain: list[ForeignKeyStep], aliases: dict[str, str]) -> None:
    """Adds a LEFT JOIN for each step of `chain`. `aliases` has the tables already there, and gains the new ones."""
    for step in (step for step in chain if step.target not in aliases):
        aliases[step.target] = step.target
        on = exp.column(step.column, aliases[step.table]).eq(exp.column(step.key, step.target))
        select.join(exp.table_(step.target), on=on, join_type="left", copy=False)


def _qualify(select: exp.Select, database: Database) -> None:
    """Qualifies bare column names, since the table about to be joined may have the same ones."""
    aliases = {source.table: source.alias for source in sources_of(select, database)}
    for column in select.find_all(exp.Column):
        if not column.table and column.parent_select is select and (place := place_of(column, database)):
            is_a_result = column.find_ancestor(exp.Order) and column.name in [own.alias for own in select.selects]
            if place[0] in aliases and not is_a_result:
                column.set("table", exp.to_identifier(aliases[place[0]]))


def mend_groups(query: exp.Query, database: Database) -> Iterator[str]:
    """Adds to GROUP BY the columns that are selected but not grouped, which SQLite would allow."""
    for select in query.find_all(exp.Select):
        if group := select.args.get("group"):
            grouped = {place_of(key, database) for key in group.expressions}
            shown = (result.unalias() for result in select.selects)
            for column in [own for own in shown if (place := place_of(own, database)) and place not in grouped]:
                group.append("expressions", column.copy())
                yield f"grouped by {column.name} too"


def mend_date_columns(query: exp.Query, database: Database) -> Iterator[str]:
    """An unknown column that is compared with a date is the date column of the table after FROM."""
    for column in list(query.find_all(exp.Column)):
        levels = visible_from(column, database)
        is_dated = any(side.is_string and days_written(side.name) for side in compared_with(column))
        is_dated |= bool(column.parent and day_function(column.parent))
        if not (is_dated and levels and levels[0]) or may_resolve(column, levels):
            continue
        if (first := levels[0][0]).table and (name := database.catalog.tables[first.table].date_column):
            column.replace(exp.column(name, table=first.alias))
            yield f"{column.name} read as {name}"
