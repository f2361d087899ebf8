"""Coarse type inference for expressions: as much as the implicit casts need."""

from typing import Literal

from sqlglot import exp
from sqlglot.dialects.duckdb import DuckDB
from sqlglot.optimizer.scope import Scope, traverse_scope

from qwen_assistant.sql.catalog.entries import Catalog

Kind = Literal["text", "integer", "number", "date", "moment", "boolean", "list"]

NUMBERS = ("integer", "number")
TIMES = ("date", "moment")
ARITHMETIC = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.IntDiv, exp.Mod)

# In order, by lower-case name.
_Columns = list[tuple[str, Kind | None]]
_KEY = "kind"
_AS_ITS_ARGUMENT = (
    *(exp.Alias, exp.Paren, exp.Window, exp.Filter, exp.IgnoreNulls, exp.Max, exp.Min, exp.AnyValue, exp.ArgMax),
    *(exp.ArgMin, exp.First, exp.Last, exp.FirstValue, exp.LastValue, exp.NthValue, exp.Lag, exp.Lead, exp.Nullif),
    *(exp.Order, exp.Subquery),
)
_FIXED: dict[Kind, tuple[type[exp.Expr], ...]] = {
    "boolean": (exp.Predicate, exp.Connector, exp.Not, exp.Boolean, exp.RegexpLike),
    "integer": (exp.Count, exp.RowNumber, exp.Rank, exp.DenseRank, exp.IntDiv, exp.Extract, exp.ArraySize),
    "number": (exp.Avg, exp.Round, exp.Floor, exp.Ceil, exp.Pow),
    "text": (exp.GroupConcat, exp.Left, exp.Right, exp.Replace, exp.Reverse, exp.Pad, exp.RegexpReplace),
    "list": (exp.Array, exp.ArrayAgg, exp.ArrayUniqueAgg, exp.Split, exp.RegexpSplit, exp.ArraySort),
}


def marked(node: exp.Expr, kind: Kind | None) -> exp.Expr:
    node.meta[_KEY] = kind
    return node


def kind_of(node: exp.Expr) -> Kind | None:
    """The expression's coarse type. None if it is not known, and then nothing is converted."""
    if _KEY in node.meta:
        return node.meta[_KEY]
    if isinstance(node, exp.Literal):
        return "text" if node.is_string else "integer" if node.is_int else "number"
    if isinstance(node, exp.Cast):
        return _of_type(node.to)
    if isinstance(node, _AS_ITS_ARGUMENT):
        return kind_of(node.this)
    if isinstance(node, exp.Select | exp.Distinct):
        return kind_of(node.expressions[0]) if len(node.expressions) == 1 else None
    if choices := alternatives(node):
        return common_kind([kind_of(choice) for choice in choices])
    for kind, classes in _FIXED.items():
        if isinstance(node, classes):
            return kind
    return _of_computation(node)


def alternatives(node: exp.Expr) -> list[exp.Expr]:
    """The values that a CASE, a COALESCE or their like chooses from."""
    if isinstance(node, exp.Case):
        choices = [*(branch.args["true"] for branch in node.args["ifs"]), node.args.get("default")]
    elif isinstance(node, exp.If) and node.arg_key != "ifs":
        choices = [node.args["true"], node.args.get("false")]
    elif isinstance(node, exp.Coalesce | exp.Greatest | exp.Least):
        choices = [node.this, *node.expressions]
    else:
        choices = []
    return [choice for choice in choices if choice]


def common_kind(kinds: list[Kind | None]) -> Kind | None:
    widest_first: tuple[Kind, ...] = ("text", "moment", "date", "number", "integer", "boolean", "list")
    return next((kind for kind in widest_first if kind in kinds), None)


def _of_computation(node: exp.Expr) -> Kind | None:
    if isinstance(node, exp.Add | exp.Sub) and node.find(exp.Interval) in (node.this, node.expression):
        return "moment"
    if isinstance(node, (*ARITHMETIC, exp.Sum, exp.Neg, exp.Abs)):
        is_whole = all(kind_of(operand) in ("integer", "boolean") for operand in node.iter_expressions())
        return "integer" if is_whole and (node.args.get("typed") or not isinstance(node, exp.Div)) else "number"
    if isinstance(node, exp.Bracket | exp.Explode | exp.Unnest):
        source = node.expressions[0] if isinstance(node, exp.Unnest) else node.this
        return "text" if isinstance(source, exp.Split | exp.RegexpSplit) else None
    returned = DuckDB.EXPRESSION_METADATA.get(type(node), {}).get("returns")
    return _of_type(exp.DataType.build(returned)) if returned else None


def _of_type(data_type: exp.DataType) -> Kind | None:
    groups: dict[Kind, set[exp.DType]] = {
        "text": {*exp.DataType.TEXT_TYPES, exp.DType.ENUM},
        "integer": exp.DataType.INTEGER_TYPES,
        "number": exp.DataType.REAL_TYPES,
        "date": {exp.DType.DATE},
        "moment": exp.DataType.TEMPORAL_TYPES - {exp.DType.TIME, exp.DType.TIMETZ},
        "boolean": {exp.DType.BOOLEAN},
        "list": {exp.DType.ARRAY},
    }
    return next((kind for kind, types in groups.items() if data_type.this in types), None)


def mark_columns(query: exp.Query, catalog: Catalog) -> None:
    """Note each column's kind on it, so that the kind goes along when the column is moved or copied."""
    scopes = _ColumnTypeAnnotator(catalog)
    for scope in traverse_scope(query):
        scopes.mark(scope)


class _ColumnTypeAnnotator:
    """Marks columns with their types, innermost scope first, so that a sub-query's are known where it is read."""

    def __init__(self, catalog: Catalog) -> None:
        self._tables = {name.lower(): table for name, table in catalog.tables.items()}
        # By the id of the scope's expression.
        self._outputs: dict[int, _Columns] = {}

    def mark(self, scope: Scope) -> None:
        self._mark_source_columns(scope)
        found = self._results(scope)
        _mark_result_names(scope, dict(found))
        found = found or _other_outputs(scope, self._outputs)
        names = [name.lower() for name in scope.outer_columns or scope.expression.alias_column_names]
        renamed = zip(names, (kind for _, kind in found), strict=False)
        self._outputs[id(scope.expression)] = [*renamed, *found[len(names) :]]

    def _mark_source_columns(self, scope: Scope) -> None:
        seen: dict[str, dict[str, Kind | None]] = {}
        for column in scope.find_all(exp.Column):
            if column.table not in seen:
                outer = self._in_view(scope.parent, column.table) if scope.parent and scope.can_be_correlated else []
                seen[column.table] = dict([*outer, *self._in_view(scope, column.table)])
            if column.name.lower() in seen[column.table]:
                marked(column, seen[column.table][column.name.lower()])

    def _results(self, scope: Scope) -> _Columns:
        found: _Columns = []
        for result in scope.expression.selects if isinstance(scope.expression, exp.Select) else []:
            if isinstance(result, exp.Star | exp.Column) and result.is_star:
                found += self._in_view(scope, result.text("table"))
            else:
                found.append((result.output_name.lower(), kind_of(result)))
        return found

    def _in_view(self, scope: Scope, table: str) -> _Columns:
        return [
            column
            for name, (_, source) in scope.selected_sources.items()
            if table.lower() in ("", name.lower())
            for column in self._columns_of(source)
        ]

    def _columns_of(self, source: exp.Expr | Scope) -> _Columns:
        if isinstance(source, Scope):
            return self._outputs.get(id(source.expression), [])
        table = self._tables.get(source.name.lower())
        return [
            (name.lower(), _of_type(exp.DataType.build(column.type, dialect="duckdb", udt=True)))
            for name, column in (table.columns if table else {}).items()
        ]


def _mark_result_names(scope: Scope, results: dict[str, Kind | None]) -> None:
    """HAVING and ORDER BY may name a column of the result."""
    for column in scope.find_all(exp.Column):
        if _KEY not in column.meta and not column.table and column.name.lower() in results:
            marked(column, results[column.name.lower()])


def _other_outputs(scope: Scope, outputs: dict[int, _Columns]) -> _Columns:
    node = scope.expression
    if isinstance(node, exp.SetOperation):
        left, right = (outputs.get(id(side.unnest()), []) for side in (node.this, node.expression))
        return [(name, common_kind([kind, other])) for (name, kind), (_, other) in zip(left, right, strict=False)]
    if isinstance(node, exp.Values):
        return [("", kind_of(cell)) for cell in node.expressions[0].expressions]
    if isinstance(node, exp.Lateral | exp.Unnest):
        kind = kind_of(node.this if isinstance(node, exp.Lateral) else node)
        return [(name.lower(), kind) for name in node.alias_column_names[:1] or ["unnest"]]
    return []
