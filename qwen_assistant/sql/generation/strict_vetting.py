"""For a weak model's SQL: it must do all that the question says, and nothing else."""

from collections.abc import Iterator
from decimal import Decimal

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.catalog import Column
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.generation.vetting import bounds_of, periods_used
from qwen_assistant.sql.reading import Meaning, Reading
from qwen_assistant.sql.result_columns import source_column

# Each must be in the query exactly when the question has the word.
_WORD_NODES: dict[str, tuple[type[exp.Expr], ...]] = {
    "average": (exp.Avg,),
    "more than": (exp.GT,),
    "not": (exp.Not, exp.NEQ),
    "month": (exp.Month, exp.Extract, exp.TimestampTrunc, exp.DateTrunc, exp.TimeToStr),
}
_TOO_INTRICATE = (exp.Subquery, exp.CTE, exp.Window, exp.Case, exp.Or, exp.Like, exp.Is, exp.Offset, exp.Add, exp.Sub)
_TOO_INTRICATE += (exp.Mul, exp.Div, exp.Distinct)  # type: ignore[assignment]


def vet_strictly(query: exp.Query, reading: Reading, database: Database) -> None:
    if not isinstance(query, exp.Select) or query.find(*_TOO_INTRICATE):
        raise QueryRefused("Write one plain SELECT, with no sub-query, arithmetic or DISTINCT.")
    for check in (_names, _literals, _operations, _grouping, _ranking, _joins):
        for complaint in check(query, reading, database):
            raise QueryRefused(complaint)


def _places(node: exp.Expr, query: exp.Select, database: Database) -> set[tuple[str, str]]:
    return set(filter(None, (source_column(column, query, database) for column in node.find_all(exp.Column))))


def _entry(meaning: Meaning, database: Database) -> Column | None:
    return database.catalog.tables[meaning.table].columns[meaning.column] if meaning.kind == "column" else None


def _measures(reading: Reading, database: Database) -> list[Meaning]:
    return [m for token in reading.terms for m in token.meanings if (e := _entry(m, database)) and e.measure]


def _names(query: exp.Select, reading: Reading, database: Database) -> Iterator[str]:
    tables, places = database.tables_in(query), _places(query, query, database)
    for token in reading.terms:
        if not any(m.table in tables and (not m.column or (m.table, m.column) in places) for m in token.meanings):
            yield f"The query must use {token.names[0]}."
    for token in reading.of_kind("metric"):
        formula = exp.maybe_parse(database.catalog.metrics[token.names[0]].sql, dialect=database.dialect).sql()
        if formula.lower() not in query.sql().lower():
            yield f"The query must select {formula}."


def _literals(query: exp.Select, reading: Reading, database: Database) -> Iterator[str]:
    if len(reading.periods) > 1 or len(periods_used(query, reading)) != len(reading.periods):
        yield "Filter on the dates given, with BETWEEN."
    written = [literal for literal in query.find_all(exp.Literal) if not literal.find_ancestor(exp.Limit, exp.Round)]
    given = {day for period in reading.periods for day in bounds_of(period)}
    for token in reading.of_kind("value"):
        given.update(token.names)
        tests = [test for test in query.find_all(exp.EQ, exp.NEQ) if test.expression.name in token.names]
        wanted = {(meaning.table, meaning.column) for meaning in token.meanings}
        if not any(_places(test, query, database) & wanted for test in tests):
            yield f"The query must filter on {token.meanings[0].column} = '{token.names[0]}'."
    tested = [
        place for test in query.find_all(exp.EQ) if test.find(exp.Literal) for place in _places(test, query, database)
    ]
    if len(tested) != len(set(tested)):
        yield "One column cannot equal two values."
    numbers = {token.number for token in reading.of_kind("number")}
    for literal in written:
        if literal.find_ancestor(exp.Predicate) and literal.name not in given and _number(literal) not in numbers:
            yield f"Remove the condition on {literal.sql()}: the question does not ask for it."
    for number in numbers - {_number(literal) for literal in query.find_all(exp.Literal)}:
        yield f"The query must use the number {number}."


def _number(literal: exp.Literal) -> Decimal | None:
    return Decimal(literal.name) if literal.is_number else None


def _operations(query: exp.Select, reading: Reading, database: Database) -> Iterator[str]:
    for word, nodes in _WORD_NODES.items():
        if (word in reading.words) != bool(query.find(*nodes)):
            yield f"The question {'asks' if word in reading.words else 'does not ask'} for '{word}'."
    if "less than" in reading.words and not query.find(exp.LT):
        yield "The question asks for 'less than'."
    measures = _measures(reading, database)
    if measures and query.find(exp.Count):
        yield f"Do not use COUNT: {measures[0].column} is an amount."
    if not measures and "how many" in reading.words and not any(p.find(exp.Count) for p in query.selects):
        yield "Select COUNT(*)."
    named = {(meaning.table, meaning.column) for meaning in measures}
    for call in query.find_all(exp.Sum, exp.Avg, exp.Min, exp.Max):
        if not _places(call, query, database) & named:
            yield f"Remove {call.sql()}: the question does not ask for it."
    yield from _amounts(query, reading, database)


def _amounts(query: exp.Select, reading: Reading, database: Database) -> Iterator[str]:
    """An amount asked for by name is its total. Its mean or extreme per row is rarely what was meant."""
    for meaning in _measures(reading, database):
        entry = _entry(meaning, database)
        uses = [
            c
            for c in query.find_all(exp.Column)
            if source_column(c, query, database) == (meaning.table, meaning.column)
        ]
        if entry and entry.measure == "sum" and not all(isinstance(use.parent, exp.Sum) for use in uses):
            yield f"Use SUM({meaning.column})."
        if entry and entry.measure == "value" and any(isinstance(use.parent, exp.Sum) for use in uses):
            yield f"Do not add up {meaning.column}."
        if uses and not any(use.find_ancestor(exp.Where, exp.Having, exp.Order) is None for use in uses):
            yield f"Select {meaning.column} too."


def _grouping(query: exp.Select, reading: Reading, database: Database) -> Iterator[str]:
    group = query.args.get("group")
    by_time = reading.words & {"day", "month", "year", "when"}
    asks_groups = reading.words & {"for each", "ranked", "highest", "lowest", "more than", "less than"}
    if query.find(exp.AggFunc) and not query.find(exp.Min, exp.Max) and bool(group) != bool(asks_groups):
        yield "Add GROUP BY." if asks_groups else "Remove GROUP BY: the question asks for one figure."
    if "for each" in reading.words and len(query.selects) < 2:
        yield "Select what each row stands for, too."
    meant = {(m.table, m.column) for token in reading.terms for m in token.meanings}
    keys = [p.unalias() for p in query.selects if not p.find(exp.AggFunc)] if group else []
    for key in keys:
        for table, column in _places(key, query, database):
            entry = database.catalog.tables[table].columns[column]
            if not (
                (table, column) in meant or (entry.is_temporal and by_time) or ((table, "") in meant and entry.is_text)
            ):
                yield f"Do not group by {column}."
    if group and (not keys or len(group.expressions) > len(keys) + 1 or len(keys) > 1):
        yield "Group by one thing, and select it."
    if by_time and not any(
        database.catalog.tables[t].columns[c].is_temporal for k in keys for t, c in _places(k, query, database)
    ):
        yield f"Group by the {min(by_time)}."


def _ranking(query: exp.Select, reading: Reading, database: Database) -> Iterator[str]:
    order, limit = query.args.get("order"), query.args.get("limit")
    directions = reading.words & {"highest", "lowest"}
    if len(directions) > 1:
        yield "Ask for the highest or the lowest, not both."
    if not directions:
        if limit or query.find(exp.Min, exp.Max):
            yield "Remove LIMIT, MIN and MAX: the question asks for no extreme."
        return
    highest = "highest" in directions
    if query.find(exp.Min, exp.Max):
        if query.find(exp.Min if highest else exp.Max) or limit:
            yield f"Use {'MAX' if highest else 'MIN'} alone."
        return
    count = next((int(token.number or 1) for token in reading.tokens if token.is_count), 1)
    key = order.expressions[0] if order else None
    if not key or not limit or bool(key.args.get("desc")) != highest or limit.expression.name != str(count):
        yield f"End with ORDER BY the figure {'DESC' if highest else 'ASC'} LIMIT {count}."
        return
    figure = next((p for p in query.selects if p.alias and p.alias == key.this.name), key.this)
    named = {(meaning.table, meaning.column) for meaning in _measures(reading, database)}
    if not (figure.find(exp.AggFunc) or _places(figure, query, database) & named):
        yield "Order by the figure."
    if not any(p is figure or p.unalias() == figure for p in query.selects):
        yield f"Select {figure.sql()} too."


def _joins(query: exp.Select, reading: Reading, database: Database) -> Iterator[str]:
    """Only along the catalog's references, with every figure taken from the one table that nothing repeats."""
    tables, repeated = database.catalog.tables, set()
    for join in query.args.get("joins") or []:
        on = join.args.get("on")
        places = sorted(_places(on, query, database)) if isinstance(on, exp.EQ) and not join.side else []
        links = (
            [b for a, b in (places, places[::-1]) if tables[a[0]].columns[a[1]].references == ".".join(b)]
            if len(places) == 2
            else []
        )
        if not links:
            yield "Use an inner join on a REFERENCES column, or no join."
        repeated.update(table for table, _ in links)
    if len(set(database.tables_in(query)) - repeated) != 1:
        yield "Use fewer tables."
    for call in query.find_all(exp.Sum, exp.Avg):
        if any(table in repeated for table, _ in _places(call, query, database)):
            yield f"{call.sql()} would count rows twice."
    asked = {m.table for token in (*reading.terms, *reading.of_kind("value")) for m in token.meanings}
    for table in set(database.tables_in(query)) - asked:
        yield f"Do not use {table}."
    if query.find(exp.Count) and not any(
        t not in repeated
        for token in reading.of_kind("table", "metric")
        for t in (m.table for m in token.meanings)
        if t in database.tables_in(query)
    ):
        yield "Count the rows of the table that the question names."
