"""Describes in one line what a query counted. For a complex query it names only the tables."""

from collections.abc import Callable
from operator import ge, gt, le, lt

from sqlglot import exp

from qwen_assistant.errors import one_line
from qwen_assistant.language.calendar import CHINESE_WEEKDAYS, WEEKDAYS, format_day, format_days
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.day_functions import day_function
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.periods import ALWAYS, DateFilter, closed_periods, date_unit
from qwen_assistant.sql.review.result_columns import unwrapped
from qwen_assistant.sql.review.sources import conjuncts, entry_of, place_of, sources_of

_MAX_LISTED = 6
_SIGNS: dict[type, str] = {exp.GT: ">", exp.GTE: "≥", exp.LT: "<", exp.LTE: "≤", exp.EQ: "=", exp.NEQ: "≠"}
_SIGNS |= {exp.Add: "+", exp.Sub: "−", exp.Mul: "×", exp.Div: "÷"}
_BOUNDS: dict[type, Callable[[int, int], bool]] = {exp.GT: gt, exp.GTE: ge, exp.LT: lt, exp.LTE: le}
_AGGREGATES = (exp.Sum, exp.Avg, exp.Min, exp.Max, exp.Median)


class _TooComplexToDescribe(Exception):
    pass


def describe_query(query: exp.Query, filters: list[DateFilter], database: Database, language: Language) -> str:
    """The query in one line of words, or "" if it is too complex. The reply itself states closed periods."""
    try:
        return _QueryDescriber(query, filters, database, language).text()
    except _TooComplexToDescribe:
        return ""


def tables_read(query: exp.Query, database: Database, language: Language) -> str:
    tables = database.catalog.tables
    return join((tables[name].name_in(language, name) for name in database.tables_in(query)), language)


class _QueryDescriber:
    def __init__(self, query: exp.Query, filters: list[DateFilter], database: Database, language: Language) -> None:
        if not isinstance(query, exp.Select) or query.args.get("qualify") or query.args.get("offset"):
            raise _TooComplexToDescribe
        self._tables = [source.table or "" for source in sources_of(query, database)]
        if not (self._tables and all(self._tables)) or len(set(self._tables)) < len(self._tables):
            raise _TooComplexToDescribe
        self._query = query
        self._filters = filters
        self._database = database
        self._language = language

    def text(self) -> str:
        query = self._query
        figures = [self._value(result) for result in query.selects if result.find(exp.AggFunc, exp.Window)]
        parts = [self._list(figures) or self._listing()]
        if group := query.args.get("group"):
            keys = group.expressions or [result for result in query.selects if not result.find(exp.AggFunc)]
            parts.append(self._say("groups", names=self._list([self._value(self._resolved(key)) for key in keys])))
        parts += self._conditions()
        if limit := query.args.get("limit"):
            parts.append(self._cut(limit))
        return self._say("and").join(parts)

    def _listing(self) -> str:
        if self._query.is_star:
            return self._say("rows", table=self._list(list(map(self._table, self._tables))))
        return self._say("columns", names=self._list(list(map(self._value, self._query.selects))))

    def _conditions(self) -> list[str]:
        query = self._query
        clauses = [clause.this.unnest() for clause in map(query.args.get, ("where", "having")) if clause]
        tests = [test for clause in clauses for test in conjuncts(clause)]
        joined = (test for join in query.args.get("joins") or [] for test in conjuncts(join.args.get("on")))
        tests += [test for test in joined if test.find(exp.Literal)]
        is_stated = bool(closed_periods(self._filters))
        parts = [self._days(found) for found in self._filters if not (is_stated and self._is_the_tables_date(found))]
        dated = [test for found in self._filters for test in found.tests]
        for test in (test for test in tests if not any(test is other for other in dated)):
            try:
                parts.append(self._test(test))
            except _TooComplexToDescribe:
                parts.append(self._say("other_conditions"))
        return list(dict.fromkeys(parts))

    def _is_the_tables_date(self, found: DateFilter) -> bool:
        return self._database.catalog.tables[found.place[0]].date_column == found.place[1]

    def _days(self, found: DateFilter) -> str:
        name, language = self._column(*found.place), self._language
        spans = [
            self._say("until", day=format_day(end, language))
            if start == ALWAYS[0]
            else self._say("since", day=format_day(start, language))
            if end == ALWAYS[1]
            else format_days(start, end, language)
            for start, end in found.spans
        ]
        return self._say("is", name=name, values=self._list(spans))

    def _cut(self, limit: exp.Expr) -> str:
        count, order = limit.args.get("expression"), self._query.args.get("order")
        if count is None or not count.is_int:
            raise _TooComplexToDescribe
        if order is None:
            return self._say("any_rows", count=count.name)
        key = order.expressions[0]
        name = self._value(self._resolved(key.this))
        return self._say("top" if key.args.get("desc") else "bottom", count=count.name, name=name)

    def _resolved(self, key: exp.Expr) -> exp.Expr:
        """The result column that a number or an alias stands for."""
        results = self._query.selects
        if key.is_int and self._query.is_star:
            raise _TooComplexToDescribe
        if key.is_int and 0 < int(key.name) <= len(results):
            return results[int(key.name) - 1]
        is_bare = isinstance(key, exp.Column) and not key.table
        return next((result for result in results if is_bare and result.alias.lower() == key.name.lower()), key)

    def _test(self, test: exp.Expr) -> str:
        test = test.unnest()
        inner = test.this.unnest() if isinstance(test, exp.Not) else test
        is_negated = (inner is not test) != (isinstance(inner, exp.NEQ) or bool(inner.args.get("negate")))
        if isinstance(test, exp.Connector):
            return self._say("or" if isinstance(test, exp.Or) else "both").join(map(self._test, test.flatten()))
        if function := day_function(inner):
            return self._say(
                f"{'not_' * is_negated}is", name=self._value(inner.expressions[0]), values=self._say(function)
            )
        if not isinstance(inner, exp.Predicate) or inner.find(exp.Select):
            raise _TooComplexToDescribe
        if weekdays := self._weekdays(inner):
            return self._say(f"{'not_' * is_negated}is", name=self._say("weekday"), values=self._list(weekdays))
        name = self._value(inner.this if place_of(inner.this, self._database) else self._resolved(inner.this))
        values = [self._meaning(side, inner.this) for side in inner.iter_expressions() if side is not inner.this]
        kind = "is" if isinstance(inner, exp.EQ | exp.NEQ | exp.In | exp.Is) else "like"
        if kind == "is" or isinstance(inner, exp.Like | exp.ILike):
            return self._say(f"{'not_' * is_negated}{kind}", name=name, values=self._list(values))
        if isinstance(inner, exp.Between) and not is_negated:
            return self._say("between", name=name, low=values[0], high=values[1])
        if type(inner) in _SIGNS and not is_negated:
            return f"{name} {_SIGNS[type(inner)]} {values[0]}"
        raise _TooComplexToDescribe

    def _weekdays(self, test: exp.Expr) -> list[str]:
        """The names of the weekdays that a predicate keeps. Sunday is 0 to DAYOFWEEK and 7 to ISODOW."""
        term = unwrapped(test.this)
        is_iso = isinstance(term, exp.DayOfWeekIso) or (isinstance(term, exp.Extract) and term.name.lower() == "isodow")
        if not (is_iso or isinstance(term, exp.DayOfWeek)) or self._database.dialect not in ("duckdb", "postgres"):
            return []
        numbers = [int(side.name) if side.is_int else -1 for side in test.iter_expressions() if side is not test.this]
        valid = range(is_iso, 7 + is_iso)
        if isinstance(test, exp.Between):
            kept = [n for n in valid if numbers[0] <= n <= numbers[1]]
        elif type(test) in _BOUNDS:
            kept = [n for n in valid if _BOUNDS[type(test)](n, numbers[0])]
        else:
            kept = [n for n in valid if n in numbers]
        days = sorted((n - 1) % 7 for n in kept) if -1 not in numbers else []
        return [f"周{CHINESE_WEEKDAYS[day]}" if self._language == "zh" else WEEKDAYS[day] for day in days]

    def _meaning(self, value: exp.Expr, column: exp.Expr) -> str:
        """A value in words: a stored code is given by its name in the catalog."""
        entry = entry_of(column, self._database)
        if entry and isinstance(value, exp.Literal) and entry.values.get(value.name) and not entry.is_text:
            return entry.value_name_in(self._language, value.name)
        return self._value(value)

    def _value(self, node: exp.Expr, is_an_operand: bool = False) -> str:
        if isinstance(only := unwrapped(node, keep=exp.Filter), exp.Filter):
            return self._say("only", name=self._value(only.this), part=self._part(only.expression.this))
        node = unwrapped(node)
        if place := place_of(node, self._database):
            return self._column(*place)
        if isinstance(node, exp.Literal | exp.Boolean | exp.Null):
            text = self._say("empty") if isinstance(node, exp.Null) else one_line(node.name or node.sql(), limit=60)
            return f"“{text}”" if node.is_string else text
        if type(node) in _SIGNS:
            text = f"{self._value(node.this, True)} {_SIGNS[type(node)]} {self._value(node.expression, True)}"
            is_a_product = isinstance(node, exp.Mul | exp.Div) and node.arg_key == "this"
            return f"({text})" if is_an_operand and not is_a_product else text
        if isinstance(node, (exp.Count, *_AGGREGATES)):
            return self._aggregate(node)
        if isinstance(node, exp.Column):
            return node.name
        if unit := date_unit(node):
            return self._say(unit.removeprefix("nth "))
        raise _TooComplexToDescribe

    def _aggregate(self, call: exp.Expr) -> str:
        argument = call.this
        if isinstance(argument, exp.Case) and len(argument.args["ifs"]) == 1 and not argument.this:
            (branch,), default = argument.args["ifs"], argument.args.get("default")
            if default is None or (default.sql() == "0" and isinstance(call, exp.Sum)):
                kept = branch.args["true"]
                is_a_count = kept.sql() == "1" and isinstance(call, exp.Sum | exp.Count)
                name = self._count_of_rows() if is_a_count else self._say(call.key, name=self._value(kept, True))
                return self._say("only", name=name, part=self._part(branch.this))
        if isinstance(argument, exp.Distinct) and isinstance(call, exp.Count):
            return self._say("distinct", name=self._list(list(map(self._value, argument.expressions))))
        if isinstance(call, exp.Count) and not call.find(exp.Column):
            return self._count_of_rows()
        return self._say(call.key, name=self._value(argument, True))

    def _part(self, condition: exp.Expr) -> str:
        tests = conjuncts(condition.unnest())
        found = [each for each in self._filters if any(test is other for test in tests for other in each.tests)]
        others = [test for test in tests if not any(test is other for each in found for other in each.tests)]
        return self._list([*map(self._days, found), *map(self._test, others)])

    def _count_of_rows(self) -> str:
        return self._say("count_rows", table=self._list(list(map(self._table, self._tables))))

    def _table(self, table: str) -> str:
        return self._database.catalog.tables[table].name_in(self._language, table)

    def _column(self, table: str, column: str) -> str:
        """The column's display name, with its table's if another table of the query has one of that name."""
        tables = self._database.catalog.tables
        name = tables[table].columns[column].name_in(self._language, column)
        others = (pair for other in self._tables if other != table for pair in tables[other].columns.items())
        is_shared = any(entry.name_in(self._language, own) == name for own, entry in others)
        return self._say("of_table", table=self._table(table), name=name) if is_shared else name

    def _list(self, names: list[str]) -> str:
        names = list(dict.fromkeys(names))
        return join([*names[:_MAX_LISTED], *["…"] * (len(names) > _MAX_LISTED)], self._language)

    def _say(self, key: str, **values: object) -> str:
        return say(f"sql_{key}", self._language, **values)
