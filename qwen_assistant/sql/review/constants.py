"""Finds figures that a query states, rather than reads: `SELECT 5000000 AS revenue`."""

from collections.abc import Iterator
from decimal import Decimal

from sqlglot import exp

from qwen_assistant.language.messages import say
from qwen_assistant.language.numbers import find_quantities
from qwen_assistant.language.words import Language
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.hints import QuestionHints
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.periods import days_written
from qwen_assistant.sql.review.result_columns import names_a_label
from qwen_assistant.sql.review.sources import FromClauseSource, source_of, sources_of

# Flags, scores, weights, bands and the parts of a date are written into honest queries.
_SMALL = 100
_YEARS = range(1900, 2100)
# What these give is not made of their arguments' values.
_COUNTS = (exp.Count, exp.CountIf, exp.Predicate, exp.Connector, exp.Not, exp.Ntile, exp.Length)
# These give their first argument's value; the rest says how.
_WRAPPERS = (exp.Alias, exp.Paren, exp.Cast, exp.Round, exp.Filter, exp.Window, exp.Order, exp.Nullif, exp.Neg)
_CHOICES = (exp.Add, exp.Sub, exp.Coalesce, exp.Greatest, exp.Least, exp.Concat, exp.ConcatWs, exp.DPipe)


def constant_faults(
    query: exp.Query, database: Database, hints: QuestionHints, language: Language
) -> Iterator[ReviewFinding]:
    walk = _ConstantTracer(database)
    results = [result for branch in _branches(query) for result in branch.selects]
    if not database.tables_in(query) or not any(map(walk.reads_rows, results)):
        advice = "The query selects nothing from a table. Every figure must come from the tables' columns."
        yield ReviewFinding("constant", True, advice, say("fault_constant", language))
        return
    limits = (literal for test in query.find_all(exp.Predicate) for literal in test.find_all(exp.Literal))
    bounds = {number for literal in limits for number in _numbers_in(literal)}
    for result in results:
        is_label = names_a_label(result.alias_or_name)
        is_bare = not walk.reads_rows(result)
        for literal in walk.stated(result):
            is_text = literal.is_string and not literal.name.replace(",", "").replace(".", "").strip().isdecimal()
            # A band is named after its bounds: CASE WHEN price < 500 THEN 'under 500'.
            known = hints.numbers | bounds if is_text else hints.numbers
            most = 1 if is_bare and not (is_label or is_text) else _SMALL
            if any(n > most and n not in known and not _is_a_year(n) for n in _numbers_in(literal)):
                advice = (
                    f"The value {literal.name[:40]} in the result comes from no column and is not in the question. "
                    "Every figure must come from the tables' columns; leave this one out."
                )
                yield ReviewFinding("constant", True, advice, say("fault_constant", language))
                return


def _numbers_in(literal: exp.Literal) -> list[Decimal]:
    if literal.is_number:
        return [abs(Decimal(literal.name))]
    return [] if days_written(literal.name) else [abs(q.value) for q in find_quantities(literal.name) if not q.in_words]


def _is_a_year(number: Decimal) -> bool:
    return number == number.to_integral_value() and _YEARS.start <= number < _YEARS.stop


def _branches(query: exp.Expr) -> Iterator[exp.Select]:
    query = query.unnest()
    if isinstance(query, exp.SetOperation):
        yield from (*_branches(query.left), *_branches(query.right))
    elif isinstance(query, exp.Select):
        yield query


class _ConstantTracer:
    """Follows a result's value back through aliases, sub-queries and WITH queries."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._open: list[exp.Expr] = []

    def reads_rows(self, node: exp.Expr) -> bool:
        if isinstance(node, exp.Column | exp.Star | exp.Query) and (origins := self._origins(node)) is not None:
            return any(self.reads_rows(origin) for origin in self._entering(node, origins))
        if isinstance(node, exp.Mul) and any(side.is_number and not Decimal(side.name or 1) for side in node.flatten()):
            return False
        if isinstance(node, (exp.Column, exp.Star, *_COUNTS[:2], exp.Sum, exp.Window, exp.Exists)):
            return True
        return any(map(self.reads_rows, node.iter_expressions()))

    def stated(self, node: exp.Expr) -> Iterator[exp.Literal]:
        """The literals that can reach the result as they are, or added to it. A factor or a format cannot."""
        if isinstance(node, exp.Literal):
            yield node
            return
        origins = self._origins(node) if isinstance(node, exp.Column | exp.Star | exp.Query) else self._parts(node)
        for part in self._entering(node, origins or []):
            yield from self.stated(part)

    def _parts(self, node: exp.Expr) -> list[exp.Expr]:
        if isinstance(node, exp.Case | exp.If):
            keys = ("default", "true", "false")
            return [*node.args.get("ifs", []), *filter(None, map(node.args.get, keys))]
        if isinstance(node, _COUNTS):
            return []
        if isinstance(node, _WRAPPERS) or (isinstance(node, exp.AggFunc) and node.this):
            return [node.this]
        return list(node.iter_expressions()) if isinstance(node, _CHOICES) or not self.reads_rows(node) else []

    def _entering(self, node: exp.Expr, parts: list[exp.Expr]) -> Iterator[exp.Expr]:
        """Yields `parts` unless `node` is already being visited, as in a recursive WITH query."""
        if not any(node is other for other in self._open):
            self._open.append(node)
            try:
                yield from parts
            finally:
                self._open = [other for other in self._open if other is not node]

    def _origins(self, node: exp.Expr) -> list[exp.Expr] | None:
        """The expressions that it stands for. None for a table's own column."""
        if isinstance(node, exp.Query):
            return [result for branch in _branches(node) for result in branch.selects]
        select = node.parent_select
        if select is None:
            return None
        if node.is_star:
            sources = sources_of(select, self._database)
            parts = [part for source in sources if not source.table for part in _results(source, None)]
            return [*parts, exp.Count()] if any(source.table for source in sources) else parts
        source = source_of(node, self._database) if isinstance(node, exp.Column) else None
        if source is None:
            return [result for result in select.selects if result.alias.lower() == node.name.lower()] or None
        return None if source.table else _results(source, node.name.lower()) or None


def _results(source: FromClauseSource, name: str | None) -> list[exp.Expr]:
    """What a sub-query, a WITH query or a VALUES list gives under a name, or under any."""
    body = source.body.unnest()
    values = body if isinstance(body, exp.Values) else None
    rows = [row.expressions for row in values.expressions] if values else [branch.selects for branch in _branches(body)]
    if not rows:
        return list(body.find_all(exp.Literal))
    names = [own.lower() for own in source.renamed or (result.alias_or_name for result in rows[0])]
    if name in names:
        return [row[names.index(name)] for row in rows if len(row) > names.index(name)]
    return [result for row in rows for result in row if name is None or result.is_star]
