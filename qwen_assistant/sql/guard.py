"""The one gate for all SQL, whoever wrote it. Ordered passes over the parsed tree; only their output runs."""

import logging
import re
from dataclasses import dataclass
from datetime import date, datetime

import sqlglot
from sqlglot import exp

from qwen_assistant.errors import QueryRefused, WriteRefused, one_line
from qwen_assistant.sql import functions
from qwen_assistant.sql.access import Access

MAX_SQL_CHARACTERS = 50_000
MAX_NESTING = 30

# sqlglot warns about each statement that it does not know; the refusal says so already.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())

_WRITES = (exp.DML, exp.DDL, exp.Drop, exp.Alter, exp.TruncateTable, exp.Into, exp.Lock)
_NOT_QUERIES = (exp.Command, exp.Describe, exp.Summarize, exp.Show, exp.Pragma, exp.Set, exp.Use, exp.NextValueFor)
_WRITE_WORD = re.compile(r"\s*(?:insert|update|delete|merge|drop|create|alter|truncate|replace|copy|grant)\b", re.I)
_READ_ONLY = "Only reading is allowed: the statement would change data."


@dataclass(frozen=True)
class GuardedQuery:
    # What runs.
    sql: str
    # What people are shown: the query as written, with the standing filters and today's date put in.
    shown: str


def parse(sql: str, dialect: str) -> exp.Query:
    """A single query that only reads."""
    if len(sql) > MAX_SQL_CHARACTERS:
        raise QueryRefused(f"The query is longer than the limit of {MAX_SQL_CHARACTERS:,} characters.")
    statements = _statements(sql, dialect)
    if any(statement.find(*_WRITES) or _is_unparsed_write(statement) for statement in statements):
        raise WriteRefused(_READ_ONLY)
    if len(statements) != 1:
        raise QueryRefused("Give one query at a time." if statements else "The query is empty.")
    if not isinstance(statements[0], exp.Query) or statements[0].find(*_NOT_QUERIES):
        raise QueryRefused("Only SELECT queries are allowed.")
    return statements[0]


def _is_unparsed_write(statement: exp.Expr) -> bool:
    return isinstance(statement, exp.Command) and _WRITE_WORD.match(statement.name) is not None


def _statements(sql: str, dialect: str) -> list[exp.Expr]:
    too_deep = QueryRefused(f"The query is nested more than {MAX_NESTING} levels deep.")
    try:
        depth = 0
        for token in sqlglot.tokenize(sql, dialect=dialect):
            depth += {"L_PAREN": 1, "L_BRACKET": 1, "R_PAREN": -1, "R_BRACKET": -1}.get(token.token_type.name, 0)
            if depth > MAX_NESTING:
                raise too_deep
        return [s for s in sqlglot.parse(sql, dialect=dialect) if s and not isinstance(s, exp.Semicolon)]
    except RecursionError:
        raise too_deep from None
    except (sqlglot.errors.SqlglotError, ValueError, LookupError, AttributeError, TypeError) as error:
        if _WRITE_WORD.match(sql):
            raise WriteRefused(_READ_ONLY) from None
        first = error.errors[0] if isinstance(error, sqlglot.ParseError) and error.errors else None
        where = f"near '{first['highlight']}' (line {first['line']})" if first else str(error)
        raise QueryRefused(f"The query has a syntax error: {one_line(where, limit=120)}.") from None


def guard(query: exp.Query, access: Access, dialect: str, now: datetime) -> GuardedQuery:
    try:
        query = query.copy()
        _require_plain_sources(query)
        _require_allowed_functions(query)
        _pin_clock(query, now)
        shown = query.copy()
        _add_standing_filters(shown, access)
        _confine_tables(query, access)
        # Quoted, a name cannot be read by the engine as a keyword that the parser here took for a name.
        return GuardedQuery(
            query.sql(dialect, identify=True, comments=False, copy=False),
            shown.sql(dialect, pretty=True, comments=False, copy=False),
        )
    except RecursionError:
        raise QueryRefused("The query is too deeply nested.") from None
    except (sqlglot.errors.SqlglotError, ValueError, LookupError, AttributeError, TypeError) as error:
        raise QueryRefused(f"The query is not valid: {one_line(error, limit=120)}") from None


def _require_plain_sources(query: exp.Query) -> None:
    """Table functions can reach any table by name, so none may stand where a table can."""
    for table in query.find_all(exp.Table):
        if not isinstance(table.this, exp.Identifier):
            raise QueryRefused("Table functions are not allowed.")
    for lateral in query.find_all(exp.Lateral):
        if not isinstance(lateral.this, exp.Subquery | exp.Unnest):
            raise QueryRefused("Table functions are not allowed.")
    if query.find(exp.Placeholder, exp.Parameter, exp.SessionParameter):
        raise QueryRefused("Parameters are not allowed: write the value into the query.")


def _require_allowed_functions(query: exp.Query) -> None:
    for call in query.find_all(exp.Func):
        if not functions.is_allowed(call):
            name = call.name if isinstance(call, exp.Anonymous) else call.sql_name()
            raise QueryRefused(f"The function {one_line(name.lower(), limit=60)} is not allowed.")


def date_literal(day: date) -> exp.Cast:
    return exp.cast(exp.Literal.string(day.isoformat()), "DATE")


def _pin_clock(query: exp.Query, now: datetime) -> None:
    """ "Today" is the project's, not the engine's."""
    for call in list(query.find_all(exp.CurrentDate, exp.CurrentTimestamp, exp.Anonymous)):
        if isinstance(call, exp.CurrentDate):
            call.replace(date_literal(now.date()))
        elif isinstance(call, exp.CurrentTimestamp) or call.name.lower() == "now":
            call.replace(exp.cast(exp.Literal.string(now.isoformat(" ", "seconds")), "TIMESTAMPTZ"))


def _confine_tables(query: exp.Query, access: Access) -> None:
    """Replace each table by the role's columns and rows of it, so that no syntax can reach the rest."""
    tables = list(query.find_all(exp.Table))
    # WITH names are replaced too: used outside its scope, one would otherwise mean a system view of that name.
    local_names: dict[str, str] = {}
    for cte in query.find_all(exp.CTE):
        if access.table_named(cte.alias):
            raise QueryRefused(f"A WITH query may not be named {cte.alias}, like a table.")
        local_name = local_names.setdefault(cte.alias.lower(), f"with query {len(local_names)}")
        cte.args["alias"].set("this", exp.to_identifier(local_name))
    for table in tables:
        if not table.db and table.name.lower() in local_names:
            table.set("alias", _alias_of(table))
            table.set("this", exp.to_identifier(local_names[table.name.lower()]))
            continue
        name = access.table_named(table.name) if table.db.lower() in ("", "main") and not table.catalog else None
        if name is None:
            known = one_line(", ".join(access.catalog.tables) or "none", limit=200)
            raise QueryRefused(f"Unknown table {one_line(exp.table_name(table), limit=60)}. The tables are: {known}.")
        columns = [exp.column(column, quoted=True) for column in access.catalog.tables[name].columns]
        rows = exp.Select(expressions=columns, from_=exp.From(this=exp.table_(name, db="main", quoted=True)))
        for filters in (access.standing_filters, access.row_filters):
            rows = rows.where(filters[name].copy(), copy=False) if name in filters else rows
        if name in access.row_filters:
            # A fence. Without it the caller's conditions may run first, and a failed cast quotes a hidden row.
            rows = rows.offset(0)
        _stand_in(table, rows)


def _add_standing_filters(query: exp.Query, access: Access) -> None:
    for table in list(query.find_all(exp.Table)):
        name = access.table_named(table.name)
        if name in access.standing_filters:
            condition = access.standing_filters[name]
            visible = {column.lower() for column in access.catalog.tables[name].columns}
            if not condition.find(exp.Table) and all(c.name.lower() in visible for c in condition.find_all(exp.Column)):
                select = table.parent_select
                if select and isinstance(table.parent, exp.From) and not select.args.get("joins") and not table.alias:
                    select.where(condition.copy(), copy=False)
                else:
                    _stand_in(table, exp.select("*").from_(exp.table_(name)).where(condition.copy()))


def _alias_of(table: exp.Table) -> exp.TableAlias:
    alias: exp.TableAlias = table.args.get("alias") or exp.TableAlias()
    alias.set("this", alias.this or table.this.copy())
    return alias


def _stand_in(table: exp.Table, rows: exp.Select) -> None:
    carried = ("joins", "laterals", "pivots", "sample")
    if any(value for key, value in table.args.items() if key not in ("this", "db", "catalog", "alias", *carried)):
        raise QueryRefused(f"The options on the table {table.name} are not allowed.")
    table.replace(exp.Subquery(this=rows, alias=_alias_of(table), **{key: table.args.get(key) for key in carried}))
