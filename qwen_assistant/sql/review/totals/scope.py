"""One SELECT under review: its totals, and what has been done to it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.entries import Column, Table
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.sources import FromClauseSource, conjuncts, sources_of
from qwen_assistant.sql.review.totals import lineage
from qwen_assistant.sql.review.totals.lineage import ColumnLineage, FromSourcePath
from qwen_assistant.sql.review.totals.probe import Build, RowProbe, comes_twice, only_where, read_through

# Marks a column or a value that the review has added, which says nothing of what the writer meant.
ADDED = "is_added"
_KINDS: dict[type, str] = {exp.Sum: "sum", exp.Avg: "avg", exp.Median: "avg", exp.Count: "count", exp.CountIf: "count"}
_KINDS |= {exp.Min: "extreme", exp.Max: "extreme"}


@dataclass(frozen=True)
class AggregateCall:
    """An aggregate of a SELECT, with its argument and its grouping keys."""

    # sum, avg, count, distinct, extreme; or rank, where a LIMIT picks rows by it.
    kind: str
    call: exp.Expr
    argument: exp.Expr
    # What parts the rows into its groups.
    keys: list[exp.Expr]

    @property
    def condition(self) -> exp.Expr | None:
        """Which rows count, where a FILTER or a CASE says so."""
        whole = lineage.with_filter(self.call)
        tests = [whole.expression.this] if whole is not self.call else []
        if isinstance(self.call, exp.CountIf):
            tests.append(self.argument)
        elif self.argument.find(exp.If):
            value = exp.paren(self.argument)
            tests.append(value.neq(0) if self.kind == "sum" else value.is_(exp.null()).not_())
        return exp.and_(*tests) if tests else None

    def where_counted(self, value: exp.Expr) -> exp.Expr:
        """`value`, but null in rows that add nothing to the total, as an order's later lines do in some exports."""
        filled = None if self.kind == "count" else exp.paren(self.argument).is_(exp.null()).not_()
        return only_where(filled, only_where(self.condition, value))

    @property
    def divisor(self) -> exp.Expr | None:
        division = self.call.find_ancestor(exp.Div, exp.Select)
        is_above = isinstance(division, exp.Div) and any(node is self.call for node in division.left.walk())
        return division.expression if division and is_above else None


@dataclass
class SelectUnderReview:
    """One SELECT as the checks on totals see it. It collects their mends, notes and findings."""

    select: exp.Select
    database: Database
    language: Language
    mends: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    findings: list[ReviewFinding] = field(default_factory=list)
    # The columns whose total rows a mend has left out.
    without_total_rows: set[str] = field(default_factory=set)

    @property
    def sources(self) -> list[FromClauseSource]:
        return sources_of(self.select, self.database)

    @property
    def keys(self) -> list[exp.Expr]:
        return lineage.group_keys(self.select, self.database)

    @property
    def tests(self) -> list[exp.Expr]:
        where = self.select.args.get("where")
        return conjuncts(where and where.this.unnest())

    @property
    def totals(self) -> list[AggregateCall]:
        select, found = self.select, []
        clauses = [*select.selects, *filter(None, map(select.args.get, ("having", "order", "qualify")))]
        for call in (node for clause in clauses for node in lineage.own_nodes(clause) if type(node) in _KINDS):
            window, argument = lineage.with_filter(call).parent, call.this or exp.Star()
            if lineage.aggregates_of(argument):
                continue
            kind, keys = _KINDS[type(call)], self.keys
            if isinstance(argument, exp.Distinct):
                kind, argument = "distinct", argument.expressions[0]
            elif kind == "sum" and not lineage.value_columns(argument):
                kind = "count"
            if kind != "extreme" or self.measures_in(argument):
                found.append(
                    AggregateCall(
                        kind,
                        call,
                        argument,
                        window.args.get("partition_by") or [] if isinstance(window, exp.Window) else keys,
                    )
                )
        order = select.args.get("order")
        if order and select.args.get("limit") and not lineage.is_grouped(select):
            key = lineage.resolved(order.expressions[0].this, select, self.database)
            found += [AggregateCall("rank", key, key, [])] * bool(self.measures_in(key))
        return found

    def traced(self, expression: exp.Expr, through_sums: bool = True) -> list[ColumnLineage]:
        return lineage.traced(expression, self.select, self.database, through_sums)

    def measures_in(self, expression: exp.Expr) -> list[tuple[ColumnLineage, Column]]:
        return [(found, found.entry) for found in self.traced(expression) if found.entry and found.entry.measure]

    def tested(self, test: exp.Expr) -> list[ColumnLineage]:
        """Every column of a condition or a key, not only those that give its value."""
        columns = (node for node in lineage.own_nodes(test) if isinstance(node, exp.Column))
        return [found for column in columns for found in self.traced(column)]

    def steps_to(self, origin: FromSourcePath) -> list[tuple[exp.Select, FromClauseSource]]:
        return lineage.steps_to(origin, self.select, self.database)

    def tables_under(self) -> Iterator[tuple[FromSourcePath, str, Table]]:
        for origin in lineage.tables_under(self.select, self.database):
            yield origin, str(origin.table), self.table(origin)

    def table(self, origin: FromSourcePath) -> Table:
        return self.database.catalog.tables[origin.table] if origin.table else Table()

    def probe(self) -> RowProbe:
        return RowProbe(self.select, self.database)

    def name_of(self, origin: FromSourcePath, column: str = "") -> str:
        """The display name of a table, or of one of its columns."""
        table = self.table(origin)
        if column:
            return table.columns.get(column, Column()).name_in(self.language, column)
        return table.name_in(self.language, origin.table or self.steps_to(origin)[-1][1].alias)

    def label_of(self, found: ColumnLineage) -> str:
        return self.name_of(found.origin, found.column)

    def comes_twice(self, total: AggregateCall, origin: FromSourcePath, key: Build, keys: list[exp.Expr]) -> bool:
        """Whether two rows of one group, both counted in `total`, agree in `key`."""
        probe = self.probe()
        return probe.finds(comes_twice(total.where_counted(probe.carried(origin, key))), keys)

    def if_shown(
        self, is_shown: Callable[[], bool], key: str, is_fault: bool, advice: str, /, **names: str
    ) -> Iterator[ReviewFinding]:
        """Yields a finding if `is_shown` confirms it, or a doubt if that probe fails.

        `key` names its messages, and `names` fill them in.
        """
        try:
            if is_shown():
                cause = say(key, self.language, **names)
                remark = say("no_figure" if is_fault else "mind_that", self.language, cause=cause)
                yield ReviewFinding(f"{key} {' '.join(names.values())}", is_fault, advice, remark)
        except QueryRefused:
            remark = say("not_checked", self.language, cause=say(key, self.language, **names))
            yield ReviewFinding(
                f"{key} unchecked", False, f"Perhaps, though the rows could not be asked: {advice}", remark
            )

    def restrict(self, origin: FromSourcePath, build: Callable[[str], exp.Expr]) -> None:
        """Keeps only those rows of a table that meet a condition."""
        select, source = self.steps_to(origin)[-1]
        joins = select.args.get("joins") or []
        join = source.node.parent if isinstance(source.node.parent, exp.Join) else None
        test = build(source.alias if joins or source.node.alias else "")
        for node in test.find_all(exp.Column, exp.Literal):
            node.meta[ADDED] = True
        if join and join.side == "LEFT" and join.args.get("on"):
            join.on(test, copy=False)
        elif (join and join.side == "LEFT") or any(other.side in ("RIGHT", "FULL") for other in joins):
            read_through(source, exp.select("*").where(test), exp.to_identifier(source.alias))
        else:
            select.where(test, copy=False)


def column_of(alias: str, column: str) -> exp.Column:
    """A column reference, quoted only where it must be, since people will read it."""
    return exp.Column(this=exp.to_identifier(column), table=exp.to_identifier(alias) if alias else None)


def literal_for(value: str, entry: Column) -> exp.Expr:
    if entry.type == "BOOLEAN":
        return exp.convert(value.lower() in ("true", "1"))
    return exp.Literal(this=value, is_string=not (entry.is_number and value.lstrip("-").isdecimal()))


def is_none_of(column: exp.Expr, values: list[exp.Expr]) -> exp.Expr:
    test = column.neq(values[0]) if len(values) == 1 else column.isin(*values).not_()
    return exp.paren(exp.or_(test, column.is_(exp.null())))
