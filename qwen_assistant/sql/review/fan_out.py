"""Finds sums that a join inflates. The rows decide: the query's shape alone cannot tell one-to-one from many."""

from collections.abc import Iterator

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.meanings import Place
from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.findings import Finding
from qwen_assistant.sql.review.sources import Source, conjuncts, entry_of, place_of, source_of, sources_of

_ROW = "row of the source"


def fan_out_findings(query: exp.Query, database: Database, language: Language) -> Iterator[Finding]:
    for position, select in enumerate(query.find_all(exp.Select)):
        sources = sources_of(select, database)
        summed = _summed(select, database) if len(sources) > 1 else []
        for source in (source for source in sources if source.alias in summed):
            if not _joins_to_one(select, source, sources, database) and _repeats(query, position, source, database):
                name = source.table or source.alias
                problem = f"The joins repeat rows of {name}, so its sum counts them many times."
                advice = " Aggregate each table first and then join, or filter with EXISTS."
                # An amount that others refer to, such as a fee, may be meant once for each of them.
                is_fault = len(summed) > 1 or not _is_referred_to(source, sources, database)
                shown = database.catalog.tables[name].name_in(language, name) if source.table else name
                remark = say("fault_fan_out" if is_fault else "doubt_fan_out", language, table=shown)
                yield Finding(f"fan-out of {name}", is_fault, problem + advice, remark)


def _summed(select: exp.Select, database: Database) -> list[str]:
    """The aliases of the sources whose amounts are added up."""
    aliases = []
    for call in select.find_all(exp.Sum):
        if call.parent_select is not select or isinstance(call.parent, exp.Filter) or call.find(exp.Distinct):
            continue
        columns = list(call.find_all(exp.Column))
        holders = [source_of(column, database) for column in columns]
        if len({holder and holder.alias for holder in holders}) == 1 and (holder := holders[0]):
            entries = filter(None, (entry_of(column, database) for column in columns))
            if holder.table is None or any(entry.measure == "sum" for entry in entries):
                aliases.append(holder.alias)
    return list(dict.fromkeys(aliases))


def _joins_to_one(select: exp.Select, start: Source, sources: list[Source], database: Database) -> bool:
    """Whether unique keys show that each row of `start` meets at most one of every other source."""
    steps = []
    for join in select.args.get("joins") or []:
        for test in conjuncts(join.args.get("on")):
            sides = [test.this, test.expression] if isinstance(test, exp.EQ) else []
            for near, far in zip(sides, reversed(sides), strict=True):
                place = place_of(far, database)
                if place and place[0] != start.table and isinstance(near, exp.Column) and _is_a_key(place, database):
                    steps.append((source_of(near, database), source_of(far, database)))
    reached = {start.alias}
    for _ in sources:
        reached |= {far.alias for near, far in steps if near and far and near.alias in reached}
    return len(reached) == len(sources)


def _is_a_key(place: Place, database: Database) -> bool:
    """A server's column that was unique may repeat after the next insert, so there only a declared key counts."""
    table, column = place
    if database.engine.is_live:
        return database.catalog.tables[table].primary_key == [column]
    return database.is_unique(table, column)


def _is_referred_to(source: Source, sources: list[Source], database: Database) -> bool:
    tables = (database.catalog.tables[other.table] for other in sources if other.table)
    targets = {target_of(entry, database.catalog)[0] for table in tables for entry in table.columns.values()}
    return source.table is None or source.table in targets


def _repeats(query: exp.Query, position: int, source: Source, database: Database) -> bool:
    """Numbers the source's rows, and looks for a group of the SELECT in which a number comes twice."""
    query = query.copy()
    select = list(query.find_all(exp.Select))[position]
    node = next(other.node for other in sources_of(select, database) if other.alias == source.alias)
    number = exp.alias_(exp.Window(this=exp.RowNumber()), _ROW, quoted=True)
    node.replace(exp.select("*", number).from_(node.copy()).subquery(exp.to_identifier(source.alias, quoted=True)))
    row = exp.column(_ROW, table=source.alias, quoted=True)
    extra = exp.Count(this=row) - exp.Count(this=exp.Distinct(expressions=[row.copy()]))
    probe = select.select(exp.alias_(extra, "extra rows", quoted=True))
    for clause in ("order", "limit", "offset", "distinct", "qualify"):
        probe.set(clause, None)
    outer = exp.select("1").from_(probe.subquery("groups")).where('"extra rows" > 0').limit(1)
    if select is not query and query.args.get("with_"):
        outer.set("with_", query.args["with_"].copy())
    try:
        return bool(database.first_rows(outer, 1).rows)
    except QueryRefused:
        # A correlated SELECT cannot run on its own.
        return False
