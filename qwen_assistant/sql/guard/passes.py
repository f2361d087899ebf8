"""The one gate for all SQL, whoever wrote it. Ordered passes over the parsed tree; only their output runs."""

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

import sqlglot
from sqlglot import exp

from qwen_assistant.errors import QueryRefused, WriteRefused, one_line
from qwen_assistant.sql.engines.engine import DatabaseEngine
from qwen_assistant.sql.guard import functions
from qwen_assistant.sql.guard.access import CLOCK_CALL, RoleAccess
from qwen_assistant.sql.guard.confinement import confine_tables, show_tables
from qwen_assistant.sql.templates import date_literal
from qwen_assistant.sql.translation import translate
from qwen_assistant.sql.translation.epochs import work_out_epochs

MAX_SQL_CHARACTERS = 50_000
MAX_NESTING = 30
# sqlglot fails on odd input with more than its own errors.
UNREADABLE_SQL = (sqlglot.errors.SqlglotError, ValueError, LookupError, AttributeError, TypeError, RecursionError)

# sqlglot warns about each statement that it does not know; the refusal says so already.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())

_WRITES = (exp.DML, exp.DDL, exp.Drop, exp.Alter, exp.TruncateTable, exp.Into, exp.Lock)
_NOT_QUERIES = (exp.Command, exp.Describe, exp.Summarize, exp.Show, exp.Pragma, exp.Set, exp.Use, exp.NextValueFor)
_PARAMETERS = (exp.Placeholder, exp.Parameter, exp.SessionParameter)
_WRITE_WORD = re.compile(r"\s*(?:insert|update|delete|merge|drop|create|alter|truncate|replace|copy|grant)\b", re.I)
_READ_ONLY = "Only reading is allowed: the statement would change data."


@dataclass(frozen=True)
class GuardedQuery:
    # What runs.
    sql: str
    # What people are shown: the query as written, with the standing filters and today's date put in.
    shown: str
    # Whether the same rows may give another result later in the day.
    reads_the_clock: bool


def parse(sql: str, dialect: str) -> exp.Query:
    """Parses one read-only query. Raises QueryRefused for anything else."""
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
        reader = sqlglot.Dialect.get_or_raise(dialect)
        tokens, depth = reader.tokenize(sql), 0
        for token in tokens:
            depth += {"L_PAREN": 1, "L_BRACKET": 1, "R_PAREN": -1, "R_BRACKET": -1}.get(token.token_type.name, 0)
            if depth > MAX_NESTING:
                raise too_deep
        return [s for s in reader.parser().parse(tokens, sql) if s and not isinstance(s, exp.Semicolon)]
    except RecursionError:
        raise too_deep from None
    except UNREADABLE_SQL as error:
        if _WRITE_WORD.match(sql):
            raise WriteRefused(_READ_ONLY) from None
        first = error.errors[0] if isinstance(error, sqlglot.ParseError) and error.errors else None
        where = f"near '{first['highlight']}' (line {first['line']})" if first else str(error)
        raise QueryRefused(f"The query has a syntax error: {one_line(where, limit=120)}.") from None


def guard(query: exp.Query, access: RoleAccess, engine: DatabaseEngine, now: datetime, is_shown: bool) -> GuardedQuery:
    """Checks a query and confines it to the role's view. Raises QueryRefused."""
    dialect = engine.dialect
    try:
        query = query.copy()
        nodes = list(query.walk())
        _require_plain_sources(nodes)
        _require_allowed_functions(nodes, dialect)
        if dialect != "duckdb":
            _require_no_hidden_calls(query)
        pinned_the_time = _pin_clock(nodes, now)
        query = translate(query, access.catalog, dialect, engine.time_zone)
        shown = _as_shown(query.copy(), access, dialect) if is_shown else ""
        _name_subqueries(query, dialect)
        confine_tables(query, access, dialect)
        # Quoted, a name cannot be read by the engine as a keyword that the parser here took for a name.
        sql = query.sql(dialect, identify=True, comments=False, copy=engine.is_live)
        if engine.is_live:
            _require_same_reach(query, sql, dialect)
        # Last, since sqlglot cannot read back what this writes. It adds only numbers and calls of its own.
        if dialect == "mysql" and work_out_epochs(query, engine.time_zone, engine.is_zone_unknown):
            sql = query.sql(dialect, identify=True, comments=False)
        reads_the_clock = pinned_the_time or CLOCK_CALL.search(sql) is not None
        return GuardedQuery(sql, shown, reads_the_clock)
    except RecursionError:
        raise QueryRefused("The query is too deeply nested.") from None
    except UNREADABLE_SQL as error:
        raise QueryRefused(f"The query is not valid: {one_line(error, limit=120)}") from None


def _as_shown(query: exp.Query, access: RoleAccess, dialect: str) -> str:
    show_tables(query, access, dialect)
    return query.sql(dialect, pretty=True, comments=False, copy=False)


def _require_plain_sources(nodes: list[exp.Expr]) -> None:
    """Table functions can reach any table by name, so none may stand where a table can."""
    for node in nodes:
        if (isinstance(node, exp.Table) and not isinstance(node.this, exp.Identifier)) or (
            isinstance(node, exp.Lateral) and not isinstance(node.this, exp.Subquery | exp.Unnest)
        ):
            raise QueryRefused("Table functions are not allowed.")
    if any(isinstance(node, _PARAMETERS) for node in nodes):
        raise QueryRefused("Parameters are not allowed: write the value into the query.")


def _require_allowed_functions(nodes: list[exp.Expr], dialect: str) -> None:
    if names := _forbidden_calls(nodes, dialect):
        raise QueryRefused(f"The function {one_line(names[0], limit=60)} is not allowed.")


def _forbidden_calls(nodes: Iterable[exp.Expr], dialect: str) -> list[str]:
    calls = (node for node in nodes if isinstance(node, exp.Func) and not functions.is_allowed(node, dialect))
    return [(call.name if isinstance(call, exp.Anonymous) else call.sql_name()).lower() for call in calls]


def _require_no_hidden_calls(query: exp.Query) -> None:
    """PostgreSQL reads `(x).f` as `f(x)`, and looks names up in a cast. A MySQL hint can lift the deadline."""
    if query.find(exp.Dot, exp.Operator, exp.Hint, exp.QueryOption):
        raise QueryRefused("Hints, fields of a value, and functions or operators with a schema are not allowed.")
    for kind in query.find_all(exp.DataType):
        if isinstance(kind, exp.ObjectIdentifier | exp.PseudoType) or kind.this == exp.DType.USERDEFINED:
            raise QueryRefused("A cast may be to a built-in type of data only.")
    lists = [
        source.parent if isinstance(source.parent, exp.Lateral) else source for source in query.find_all(exp.Unnest)
    ]
    for source in filter(None, lists):
        own = {name.lower() for name in source.alias_column_names}
        for column in query.find_all(exp.Column):
            if column.table.lower() == (source.alias.lower() or "unnest") and column.name.lower() not in own:
                raise QueryRefused("Name the columns of an UNNEST, as in AS items(item), and use those names.")


def _require_same_reach(query: exp.Query, sql: str, dialect: str) -> None:
    """Re-parses the final text, to check that no literal has become SQL. A server is less locked down than DuckDB."""
    try:
        (again,) = sqlglot.parse(sql, dialect=dialect)
    except (sqlglot.errors.SqlglotError, ValueError):
        again = None
    if (
        again is None
        or sorted(t.name for t in again.find_all(exp.Table)) != sorted(t.name for t in query.find_all(exp.Table))
        or not set(_forbidden_calls(again.walk(), dialect)) <= set(_forbidden_calls(query.walk(), dialect))
    ):
        raise QueryRefused(f"The query cannot be written safely in the {dialect} dialect. Try a simpler form.")


def _name_subqueries(query: exp.Query, dialect: str) -> None:
    """Aliases sub-query columns, or an engine may name one after its text and so show the role's filters."""
    for select in list(query.find_all(exp.Select)):
        for result in list(select.selects):
            if not isinstance(result, exp.Alias | exp.Aliases | exp.Column | exp.Star) and result.find(exp.Table):
                result.replace(exp.alias_(result.copy(), result.sql(dialect, comments=False), quoted=True))


def _pin_clock(nodes: list[exp.Expr], now: datetime) -> bool:
    """Replaces today and now with the project's, not the engine's. Returns whether the time of day was put in."""
    pinned_the_time = False
    for call in nodes:
        if isinstance(call, exp.CurrentDate):
            call.replace(date_literal(now.date()))
        elif isinstance(call, exp.CurrentTimestamp) or (isinstance(call, exp.Anonymous) and call.name.lower() == "now"):
            call.replace(exp.cast(exp.Literal.string(now.isoformat(" ", "seconds")), "TIMESTAMPTZ"))
            pinned_the_time = True
    return pinned_the_time
