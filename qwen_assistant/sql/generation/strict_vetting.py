"""For a weak model's SQL: it must do all that the question says, and nothing else."""

from collections.abc import Iterator
from decimal import Decimal

import sqlglot
from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.catalog import Column
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.generation.vetting import bounds_of, periods_used
from qwen_assistant.sql.reading import TERMS, Reading
from qwen_assistant.sql.result_columns import source_column

Place = tuple[str, str]

# Each must be in the query exactly when the question has the word.
_WORD_NODES: dict[str, type[exp.Expr]] = {"average": exp.Avg, "more than": exp.GT, "less than": exp.LT, "not": exp.NEQ}
_ASKS_FOR_GROUPS = frozenset(["for each", "ranked", "highest", "lowest", "more than", "less than"])
_VETTED_WORDS = frozenset([*_WORD_NODES, *_ASKS_FOR_GROUPS, "how many", "and", "all", "name", "day"])
_PLAIN_NODES: tuple[type[exp.Expr], ...] = (
    *(exp.Select, exp.From, exp.Join, exp.Where, exp.Group, exp.Having, exp.Order, exp.Ordered, exp.Limit),
    *(exp.Table, exp.TableAlias, exp.Column, exp.Identifier, exp.Alias, exp.Literal, exp.Star, exp.Paren),
    *(exp.And, exp.EQ, exp.Between, exp.Count, exp.Sum, exp.Min, exp.Max, exp.Avg, exp.GT, exp.LT, exp.NEQ),
)


def can_be_vetted(reading: Reading) -> bool:
    """Whether the checks here would notice a wrong query for this question."""
    return (
        reading.words <= _VETTED_WORDS
        and not {"highest", "lowest"} <= reading.words
        # With several values, nothing here says which of them is negated.
        and ("not" not in reading.words or len(reading.of_kind("value")) <= 1)
        and len(reading.periods) <= 1
        and all(token.is_count for token in reading.of_kind("number"))
        and all(len(token.names) == 1 for token in reading.of_kind("value"))
    )


def vet_strictly(query: exp.Query, reading: Reading, database: Database) -> None:
    """Raises QueryRefused with the first complaint."""
    if not isinstance(query, exp.Select) or query.is_star or not all(isinstance(n, _PLAIN_NODES) for n in query.walk()):
        raise QueryRefused("Write one plain SELECT that names its columns, with no sub-query or arithmetic.")
    for complaint in _Vetting(query, reading, database).complaints():
        raise QueryRefused(complaint)


class _Vetting:
    def __init__(self, query: exp.Select, reading: Reading, database: Database) -> None:
        self._query = query
        self._reading = reading
        self._database = database
        self._words = reading.words
        self._tables = database.tables_in(query)
        self._named = {(m.table, m.column) for token in reading.terms for m in token.meanings if m.kind in TERMS}
        self._measures = {place for place in self._named if place[1] and self._entry(place).measure}

    def complaints(self) -> Iterator[str]:
        for check in (self._names, self._filters, self._operations, self._amounts, self._grouping, self._ranking):
            yield from check()
        yield from self._joins()

    def _entry(self, place: Place) -> Column:
        return self._database.catalog.tables[place[0]].columns[place[1]]

    def _places(self, node: exp.Expr) -> set[Place]:
        return set(filter(None, (source_column(c, self._query, self._database) for c in node.find_all(exp.Column))))

    def _names(self) -> Iterator[str]:
        used = self._places(self._query) | {(table, "") for table in self._tables}
        for token in self._reading.terms:
            if used.isdisjoint((meaning.table, meaning.column) for meaning in token.meanings):
                yield f"The query must use {token.names[0]}."
        for token in self._reading.of_kind("metric"):
            formula = sqlglot.parse_one(self._database.catalog.metrics[token.names[0]].sql, dialect="duckdb").sql()
            if not any(formula.lower() == projection.unalias().sql().lower() for projection in self._query.selects):
                yield f"The query must select {formula}."

    def _filters(self) -> Iterator[str]:
        query, reading = self._query, self._reading
        dates = {(table, self._database.catalog.tables[table].date_column or "") for table in self._tables}
        wanted = [(set(bounds_of(period)[:2]), dates) for period in reading.periods]
        wanted += [(set(t.names), {(m.table, m.column) for m in t.meanings}) for t in reading.of_kind("value")]
        if self._words & {"more than", "less than"}:
            wanted += [({f"{token.number:f}"}, self._measures) for token in reading.of_kind("number")]
        tested: set[Place] = set()
        for test in (test for test in query.find_all(exp.Predicate) if not test.find_ancestor(exp.Join)):
            literals, places = {literal.name for literal in test.find_all(exp.Literal)}, self._places(test)
            match = next((w for w in wanted if w[0] == literals and (places & w[1] or test.find(exp.Count))), None)
            if match is None or places & tested:
                yield f"Remove the condition {test.sql()}: the question does not ask for it."
            else:
                wanted.remove(match)
                tested |= places
        for literals, _ in wanted:
            yield f"The query must filter on {' to '.join(sorted(literals))}."
        if len(periods_used(query, reading)) != len(reading.periods):
            yield "Filter on the dates given, with BETWEEN."

    def _operations(self) -> Iterator[str]:
        for word, node in _WORD_NODES.items():
            if (word in self._words) != bool(self._query.find(node)):
                yield f"The question {'asks' if word in self._words else 'does not ask'} for '{word}'."
        counts = any(projection.find(exp.Count) for projection in self._query.selects)
        filtered = {place for test in self._query.find_all(exp.GT, exp.LT) for place in self._places(test)}
        if self._measures - filtered and self._query.find(exp.Count):
            yield f"Do not use COUNT: {min(self._measures)[1]} is an amount."
        if not self._measures - filtered and "how many" in self._words and not counts:
            yield "Select COUNT(*)."
        if counts and self._query.args.get("having") and "how many" in self._words:
            yield "Do not use HAVING."
        for call in self._query.find_all(exp.Sum, exp.Avg, exp.Min, exp.Max):
            if not self._places(call) & self._measures:
                yield f"Remove {call.sql()}: the question does not ask for it."

    def _amounts(self) -> Iterator[str]:
        """An amount asked for by name is its total. Its mean or extreme per row is rarely what was meant."""
        for column in self._query.find_all(exp.Column):
            for place in self._places(column) & self._measures:
                if (self._entry(place).measure == "sum") != isinstance(column.parent, exp.Sum):
                    yield f"Use SUM({place[1]})." if self._entry(place).measure == "sum" else "Do not use SUM."
        shown = {place for projection in self._query.selects for place in self._places(projection)}
        if not self._query.find(exp.Count):
            yield from (f"Select {p[1]} too." for p in self._measures & self._places(self._query) - shown)

    def _grouping(self) -> Iterator[str]:
        query, group = self._query, self._query.args.get("group")
        keys = {place for p in query.selects if not p.find(exp.AggFunc) for place in self._places(p)}
        asks_for_groups = bool(self._words & _ASKS_FOR_GROUPS)
        if "for each" in self._words and (len(query.selects) < 2 or not keys):
            yield "Select what each row stands for, too."
        filters_rows = query.args.get("where") and query.args["where"].find(exp.GT, exp.LT)
        if query.find(exp.Sum, exp.Count, exp.Avg) and bool(group) != asks_for_groups and not filters_rows:
            yield "Add GROUP BY." if asks_for_groups else "Remove GROUP BY: the question asks for one figure."
        if group and (len(keys) != 1 or len(group.expressions) > 1):
            yield "Group by one thing, and select it."
        catalog = self._database.catalog.tables
        meant = self._named | {(table, catalog[table].label_column) for table, column in self._named if not column}
        days = {(table, catalog[table].date_column or "") for table in self._tables if "day" in self._words}
        yield from (f"Do not select {column}." for _, column in keys - meant - days)
        if days and not keys & days:
            yield "Group by the day."
        if (
            not query.find(exp.AggFunc)
            and any((table, "") not in self._named for table, _ in keys)
            and not self._measures
        ):
            yield "That would list the same thing many times."

    def _ranking(self) -> Iterator[str]:
        query, order, limit = self._query, self._query.args.get("order"), self._query.args.get("limit")
        highest = "highest" in self._words
        counts = [int(token.number or 1) for token in self._reading.of_kind("number")]
        if not self._words & {"highest", "lowest"}:
            if limit or query.find(exp.Min, exp.Max) or (counts and not self._words & {"more than", "less than"}):
                yield "Remove LIMIT, MIN and MAX: the question asks for no extreme."
        elif query.find(exp.Min, exp.Max):
            if query.find(exp.Min if highest else exp.Max) or limit or counts or len(self._reading.terms) > 1:
                yield "Use ORDER BY and LIMIT, not MIN or MAX."
        elif not order or not limit or bool(order.expressions[0].args.get("desc")) != highest:
            yield f"End with ORDER BY the figure {'DESC' if highest else 'ASC'} LIMIT {(counts or [1])[0]}."
        elif [Decimal(limit.expression.name)] != (counts or [1]):
            yield f"Use LIMIT {(counts or [1])[0]}."
        else:
            key = order.expressions[0].this
            figure = next((p for p in query.selects if p.unalias() == key or (p.alias and p.alias == key.name)), None)
            if figure is None or not (figure.find(exp.AggFunc) or self._places(figure) & self._measures):
                yield f"Order by the figure, and select it too: {key.sql()}."

    def _joins(self) -> Iterator[str]:
        """Only along the catalog's references, with every figure taken from the one table that nothing repeats."""
        repeated = set()
        for join in self._query.args.get("joins") or []:
            on = join.args.get("on")
            places = self._places(on) if isinstance(on, exp.EQ) and not join.side else set()
            targets = {b for a in places for b in places if self._entry(a).references == ".".join(b)}
            if not targets:
                yield "Use an inner join on a REFERENCES column, or no join."
            repeated |= {table for table, _ in targets}
        base = set(self._tables) - repeated
        mentioned = {meaning.table for token in self._reading.tokens for meaning in token.meanings}
        if len(base) != 1 or not mentioned.issuperset(self._tables):
            yield "Use fewer tables."
        for call in self._query.find_all(exp.Sum, exp.Avg):
            if any(table in repeated for table, _ in self._places(call)):
                yield f"{call.sql()} would count rows twice."
        if self._query.find(exp.Count) and self._named.isdisjoint((table, "") for table in base):
            yield "Count the rows of the table that the question names."
