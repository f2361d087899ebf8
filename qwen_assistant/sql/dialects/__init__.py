"""SQL in a warehouse's dialect, tried on the engine at hand.

sqlglot translates the syntax. MySQL, Hive and their kin also convert between text, numbers and dates unasked, and
give some function names other meanings; the modules here make up for both.
"""

import sqlglot
from sqlglot import exp

from qwen_assistant.errors import QueryRefused, UsageError, one_line
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.dialects import calls, implicit_casts, kinds, wording
from qwen_assistant.sql.guard.passes import UNREADABLE_SQL, parse
from qwen_assistant.sql.templates import has_grown_too_large

DIALECTS = (
    *("bigquery", "clickhouse", "databricks", "doris", "duckdb", "hive", "mysql", "oracle", "postgres", "presto"),
    *("redshift", "snowflake", "spark", "sqlite", "starrocks", "trino", "tsql"),
)
_OTHER_NAMES = {"postgresql": "postgres", "mariadb": "mysql", "sqlserver": "tsql"}
# The dialects that convert unasked, each under the one whose functions it has.
_FAMILIES = {
    "mysql": "mysql",
    "starrocks": "starrocks",
    "doris": "starrocks",
    "hive": "hive",
    "spark": "hive",
    "databricks": "hive",
}


def dialect_named(name: str) -> str:
    dialect = _OTHER_NAMES.get(name.lower(), name.lower())
    if dialect not in DIALECTS:
        raise UsageError(f"Unknown dialect '{one_line(name, limit=40)}'. The dialects are: {', '.join(DIALECTS)}.")
    return dialect


def to_engine(sql: str, dialect: str, database: Database) -> exp.Query:
    """The query as the engine must be given it. It has still to pass the guard. Raises QueryRefused."""
    if dialect == database.dialect:
        return database.parse(sql)
    family = _FAMILIES.get(dialect)
    try:
        query = parse(calls.set_aside(sql, dialect, family) if family else sql, dialect)
        _name_results(query, dialect)
        if family:
            calls.mark_kinds(query, family)
        kinds.mark_columns(query, database.catalog)
        places = wording.places_in(query, dialect)
        for node in reversed(list(query.dfs())):
            _rewrite(node, family)
        # What sqlglot cannot translate it would otherwise leave out.
        translated = database.parse(database.text(query, comments=False, unsupported_level=sqlglot.ErrorLevel.RAISE))
        wording.remember(places, dialect, translated)
        return translated
    except UNREADABLE_SQL as error:
        raise QueryRefused(f"The query cannot be translated from {dialect}: {one_line(error, limit=120)}") from None


def from_engine(query: exp.Query, dialect: str) -> str:
    """Translates a query back to `dialect`. What `to_engine` made gets its original text; sqlglot does the rest."""
    restored = wording.restored(query, dialect)
    for call in reversed(list(restored.find_all(exp.Anonymous))):
        if call.name.lower() == "try_strptime" and len(call.expressions) == 2:
            call.replace(exp.StrToTime(this=call.expressions[0], format=call.expressions[1], safe=True))
    return restored.sql(dialect, pretty=True, comments=False)


def _name_results(query: exp.Query, dialect: str) -> None:
    """Aliases computed columns with their original text, or the engine would name them after the translation."""
    for result in query.selects:
        if not isinstance(result, exp.Alias | exp.Aliases | exp.Column | exp.Star):
            result.replace(exp.alias_(result.copy(), wording.text_of(result, dialect), quoted=True))


def _rewrite(node: exp.Expr, family: str | None) -> None:
    if family is None:
        rewritten = implicit_casts.whole_division(node)
    elif calls.is_set_aside(node):
        rewritten = calls.rewritten(node, family)
    else:
        rewritten = implicit_casts.made_explicit(node, family)
    if rewritten is not None:
        if has_grown_too_large(rewritten):
            raise QueryRefused("An expression is too deeply nested to translate. Split it over WITH queries.")
        node.replace(rewritten)
