"""Names that a person can read, for the columns of a result."""

import re
from contextlib import suppress
from dataclasses import replace

from sqlglot import exp

from qwen_assistant.answer import TableEvidence, distinct_names
from qwen_assistant.errors import QueryRefused
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.result_columns import catalog_entry, counted_table, unwrapped

_SAYS_TOTAL = re.compile(r"\btotal\b|^total_|_total$|合计|总计", re.IGNORECASE)
_MAY_BE_RAW = re.compile(r'[_("?]')
_CALL = re.compile(r"(?:sum|avg|min|max|median|count|count[_ ]star|round)\(", re.IGNORECASE)
# A stored value is in quotes, and stays as it is.
_UNDERSCORE = re.compile(r"(“[^”]*”)|(?<=[^\W_])_+(?=[^\W_])")
_OPERATORS: dict[type[exp.Expr], str] = {exp.Add: "+", exp.Sub: "−", exp.Mul: "×", exp.Div: "÷"}
_MAX_DEPTH = 12


def sum_named(name: str, language: Language) -> str:
    """The sum of a column called Total is not "total Total"."""
    return name if _SAYS_TOTAL.search(name) else say("label_sum", language, name=name)


def label_result(query: exp.Query, database: Database, language: Language) -> None:
    """Fills in missing aliases from the catalog, in the question's language."""
    if not isinstance(query, exp.Select):
        return
    for projection in list(query.selects):
        if projection.alias or projection.is_star or projection.find(exp.Columns):
            continue
        if isinstance(projection, exp.Column):
            entry = catalog_entry(projection, query, database)
            label = entry.name_in(language, "") if entry else ""
        else:
            name = _label(projection, query, database, language) or say("sql_result", language)
            label = distinct_names([*query.named_selects, name])[-1]
        if label and label not in query.named_selects:
            projection.replace(exp.alias_(projection.copy(), label, quoted=True))


def with_readable_names(table: TableEvidence, database: Database, language: Language) -> TableEvidence:
    """The table for display: no column is named by an expression or in snake_case. Programs keep its aliases."""
    names, labels = [_spaced(name).strip("_") or name for name in table.columns], {}
    if table.method != "planned" and any(map(_MAY_BE_RAW.search, table.columns)):
        with suppress(QueryRefused):
            labels = _labels(table.columns, database.parse(table.sql), database, language)
    for position, label in labels.items():
        # Two columns of one measure are told apart by their aliases.
        is_clear = label not in names and list(labels.values()).count(label) == 1
        if is_clear or not table.columns[position].isidentifier():
            names[position] = label
    names = [_spaced(name) for name in distinct_names(names)] if names != table.columns else names
    return replace(
        table,
        fields=[
            replace(field, name=name, alias=field.name * field.name.isidentifier())
            for field, name in zip(table.fields, names, strict=True)
        ],
        title=_spaced(table.title),
        reading=_spaced(table.reading),
        notes=list(map(_spaced, table.notes)),
    )


def _spaced(text: str) -> str:
    return _UNDERSCORE.sub(lambda found: found[1] or " ", text) if "_" in text else text


def _labels(columns: list[str], query: exp.Query, database: Database, language: Language) -> dict[int, str]:
    """By position, for the columns that the engine named, and for those that the catalog has a better name for."""
    projections, labels = _projections(query), {}
    for position, name in enumerate(columns):
        if not _MAY_BE_RAW.search(name):
            continue
        node = projections[position] if len(projections) == len(columns) else exp.column(name)
        label = _label(node, node.parent_select or query, database, language)
        is_the_engines = bool(_CALL.match(name)) or not isinstance(node, exp.Alias | exp.Column)
        if is_the_engines:
            labels[position] = label if label and not _CALL.match(label) else say("sql_result", language)
        elif label and name.isascii() and (isinstance(node, exp.Column) or not re.search("[A-Za-z]", label)):
            labels[position] = label
    return labels


def _projections(query: exp.Expr, depth: int = 0) -> list[exp.Expr]:
    """What a union's first query selects, and what `*` stands for over inner queries."""
    projections = list(query.selects) if isinstance(query, exp.Query) else []
    if [type(node) for node in projections] == [exp.Star] and depth < _MAX_DEPTH:
        inner = _inner_queries(projections[0].parent_select or query)
        return [node for source in inner for node in _projections(source, depth + 1)]
    return projections


def _inner_queries(select: exp.Expr) -> list[exp.Expr]:
    """The subqueries and common table expressions that it selects from."""
    named = {cte.alias.lower(): cte.this for cte in select.root().find_all(exp.CTE)}
    sources = [node.this for node in select.iter_expressions() if isinstance(node, exp.From | exp.Join)]
    found = (node.this if isinstance(node, exp.Subquery) else named.get(node.name.lower()) for node in sources)
    return [query for query in found if query is not None]


def _label(node: exp.Expr, query: exp.Query, database: Database, language: Language, depth: int = 0) -> str | None:
    def named(inner: exp.Expr) -> str | None:
        return _label(inner, inner.parent_select or query, database, language, depth + 1)

    node = unwrapped(node, keep=exp.Filter)
    if depth > _MAX_DEPTH:
        return None
    if isinstance(node, exp.Column):
        inner = (own for source in _inner_queries(query) for own in _projections(source))
        if origin := next((own for own in inner if own.alias_or_name.lower() == node.name.lower()), None):
            label = named(origin)
            is_better = label and (language == "zh" or not origin.alias)
            return label if is_better else _spaced(node.name)
        entry = catalog_entry(node, query, database)
        return (entry and entry.name_in(language, "")) or _spaced(node.name)
    if isinstance(node, exp.Count) and not isinstance(node.this, exp.Distinct):
        return _count_label(node, query, database, language)
    if isinstance(node, exp.Count) and (name := named(node.this.expressions[0])):
        return say("label_distinct", language, name=name)
    if isinstance(node, exp.Sum | exp.Avg | exp.Max | exp.Min | exp.Median) and (name := named(node.this)):
        return sum_named(name, language) if node.key == "sum" else say(f"label_{node.key}", language, name=name)
    if (sign := _OPERATORS.get(type(node))) and not any(side.find(*_OPERATORS) for side in node.iter_expressions()):
        left, right = named(node.this), named(node.expression)
        return f"{left} {sign} {right}" if left and right else None
    return named(node.selects[0]) if isinstance(node, exp.Subquery) and node.selects else None


def _count_label(count: exp.Count, query: exp.Query, database: Database, language: Language) -> str:
    if (table := counted_table(count, query, database)) is None:
        return say("label_count_alone", language)
    metrics = (m for m in database.catalog.metrics.values() if m.table == table and m.sql.lower() == "count(*)")
    counted = next(metrics, None)
    name = (counted or database.catalog.tables[table]).name_in(language, table)
    return name if counted and language == "zh" else say("label_count", language, name=name)
