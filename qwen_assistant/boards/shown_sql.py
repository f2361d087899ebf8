"""Recovers the query that was asked for from the SQL that an answer shows."""

from sqlglot import exp

from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.sources import conjuncts


def without_standing_filters(sql: str, database: Database) -> str:
    """Removes the filters that the guard adds each time. Left in, they would hide the query's period."""
    query = database.parse(sql)
    for table in list(query.find_all(exp.Table)):
        name, select = database.table_named(table.name), table.parent_select
        standing = database.standing_filter(name) if name else None
        if standing is None or select is None or select.args.get("joins") or table.alias:
            continue
        tests = conjuncts(select.args["where"].this) if select.args.get("where") else []
        added = list(map(_spelling, conjuncts(standing)))
        if list(map(_spelling, tests[-len(added) :])) != added:
            continue
        kept = tests[: -len(added)]
        select.set("where", exp.Where(this=exp.and_(*kept)) if kept else None)
        wrapper = select.parent
        if isinstance(wrapper, exp.Subquery) and wrapper.alias and select == exp.select("*").from_(table.copy()):
            is_renamed = wrapper.alias != table.name or wrapper.alias_column_names
            table.set("alias", wrapper.args["alias"] if is_renamed else None)
            for key in ("joins", "laterals", "pivots", "sample"):
                table.set(key, wrapper.args.get(key))
            wrapper.replace(table)
    return database.text(query, pretty=True)


def _spelling(test: exp.Expr) -> str:
    return test.unnest().sql(identify=True)
