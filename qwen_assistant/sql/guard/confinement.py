"""Replaces each table of a query: with the role's view for the engine, and with a readable form for display."""

from sqlglot import exp

from qwen_assistant.errors import QueryRefused, one_line
from qwen_assistant.sql.guard.access import RoleAccess
from qwen_assistant.sql.translation.epochs import in_local_time
from qwen_assistant.sql.translation.spelling import quote_where_needed, spell_alike, stored_name

_EVERY_ROW = 2**63 - 1


def use_catalog_names(query: exp.Query, access: RoleAccess) -> None:
    """`schema.table` becomes the name that the catalog has for it."""
    for table in [table for table in query.find_all(exp.Table) if table.db and not table.catalog]:
        if name := access.table_at(table.db, table.name):
            if name.lower() != table.name.lower():
                table.set("alias", _alias_of(table))
                table.set("this", exp.to_identifier(name))
            for column in query.find_all(exp.Column):
                if column.db.lower() == table.db.lower():
                    column.set("db", None)
            table.set("db", None)


def confine_tables(query: exp.Query, access: RoleAccess, dialect: str) -> None:
    """Replace each table by the role's columns and rows of it, so that no syntax can reach the rest."""
    tables = list(query.find_all(exp.Table))
    # WITH names are replaced too: used outside its scope, one would otherwise mean a system view of that name.
    local_names: dict[str, str] = {}
    for cte in query.find_all(exp.CTE):
        if access.table_named(cte.alias):
            raise QueryRefused(f"A WITH query may not be named {cte.alias}, like a table.")
        local_name = local_names.setdefault(cte.alias.lower(), f"with query {len(local_names)}")
        cte.args["alias"].set("this", exp.to_identifier(local_name))
    columns: list[str] = []
    for table in tables:
        if not table.db and table.name.lower() in local_names:
            table.set("alias", _alias_of(table))
            table.set("this", exp.to_identifier(local_names[table.name.lower()]))
            continue
        name = None if table.db or table.catalog else access.table_named(table.name)
        if name is None:
            known = one_line(", ".join(access.catalog.tables) or "none", limit=200)
            raise QueryRefused(f"Unknown table {one_line(exp.table_name(table), limit=60)}. The tables are: {known}.")
        columns += access.catalog.tables[name].columns
        _stand_in(table, _rows_of(name, access, dialect))
    if dialect != "duckdb":
        spell_alike(query, columns)


def _rows_of(name: str, access: RoleAccess, dialect: str) -> exp.Select:
    schema, table = map(stored_name, access.locations[name])
    columns = [_column_of(name, column, access, dialect) for column in access.catalog.tables[name].columns]
    rows = exp.Select(expressions=columns, from_=exp.From(this=exp.Table(this=table, db=schema)))
    for filters in (access.standing_filters, access.row_filters):
        if name in filters:
            rows.where(filters[name].copy(), copy=False)
    for column in list(rows.find_all(exp.Column)) if dialect == "mysql" else ():
        if column.parent_select is rows and (name, column.name) in access.zoned:
            column.replace(in_local_time(column))
    if name not in access.row_filters:
        return rows
    # A fence. Without it the caller's conditions may run first, and a failed cast quotes a hidden row.
    return rows.offset(0, copy=False) if dialect in ("duckdb", "postgres") else rows.limit(_EVERY_ROW, copy=False)


def _column_of(table: str, column: str, access: RoleAccess, dialect: str) -> exp.Expr:
    if dialect == "duckdb":
        return exp.column(column, quoted=True)
    value: exp.Expr = exp.Column(this=stored_name(column))
    if (table, column) in access.casts:
        value = exp.cast(value, access.catalog.tables[table].columns[column].type, copy=False)
    return exp.Alias(this=value, alias=exp.to_identifier(column, quoted=True))


def show_tables(query: exp.Query, access: RoleAccess, dialect: str) -> None:
    """Rewrites the tables for display: with standing filters, under the names that the engine's console takes."""
    for table in list(query.find_all(exp.Table)):
        if (name := access.table_named(table.name)) in access.standing_filters:
            _add_standing_filter(table, str(name), access)
    stored: list[str] = []
    for table in query.find_all(exp.Table) if dialect != "duckdb" else ():
        if name := access.table_named(table.name):
            entry = access.catalog.tables[name]
            stored += [name, *(entry.location or []), *entry.columns]
            if entry.location:
                if entry.location[1] != name:
                    table.set("alias", _alias_of(table))
                table.set("db", exp.to_identifier(entry.location[0]))
                table.set("this", exp.to_identifier(entry.location[1]))
    if dialect != "duckdb":
        quote_where_needed(query, stored, dialect)


def _add_standing_filter(table: exp.Table, name: str, access: RoleAccess) -> None:
    condition = access.standing_filters[name]
    visible = {column.lower() for column in access.catalog.tables[name].columns}
    if not condition.find(exp.Table) and all(c.name.lower() in visible for c in condition.find_all(exp.Column)):
        select = table.parent_select
        if select and isinstance(table.parent, exp.From) and not select.args.get("joins") and not table.alias:
            select.where(condition.copy(), copy=False)
        else:
            _stand_in(table, exp.select(exp.Star()).from_(exp.table_(name)).where(condition.copy()))


def _alias_of(table: exp.Table) -> exp.TableAlias:
    alias: exp.TableAlias = table.args.get("alias") or exp.TableAlias()
    alias.set("this", alias.this or table.this.copy())
    return alias


def _stand_in(table: exp.Table, rows: exp.Select) -> None:
    carried = ("joins", "laterals", "pivots", "sample")
    if any(value for key, value in table.args.items() if key not in ("this", "db", "catalog", "alias", *carried)):
        raise QueryRefused(f"The options on the table {table.name} are not allowed.")
    table.replace(exp.Subquery(this=rows, alias=_alias_of(table), **{key: table.args.get(key) for key in carried}))
