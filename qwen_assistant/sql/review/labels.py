"""Names a generated query's result columns from the catalog, in the question's language."""

from sqlglot import exp

from qwen_assistant.answer import distinct_names
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.result_columns import catalog_entry

_AGGREGATES: dict[type, str] = {
    exp.Sum: "label_sum",
    exp.Avg: "label_avg",
    exp.Max: "label_max",
    exp.Min: "label_min",
}


def label_result(query: exp.Query, database: Database, language: Language) -> None:
    """Fills in missing aliases."""
    if not isinstance(query, exp.Select):
        return
    for projection in list(query.selects):
        if projection.alias or projection.is_star or projection.find(exp.Columns):
            continue
        label = _label(projection, query, database, language)
        if not (label or isinstance(projection, exp.Column)):
            label = distinct_names([*query.named_selects, say("sql_result", language)])[-1]
        if label and label not in query.named_selects:
            projection.replace(exp.alias_(projection.copy(), label, quoted=True))


def _label(node: exp.Expr, query: exp.Select, database: Database, language: Language) -> str | None:
    tables, node = database.catalog.tables, node.this if isinstance(node, exp.Round) else node
    if entry := catalog_entry(node, query, database):
        return entry.name_in(language, "")
    if isinstance(node, exp.Count):
        named = database.tables_in(query)
        is_of_rows = len(named) == 1 and isinstance(node.this, exp.Star) and not query.find(exp.Subquery, exp.CTE)
        if not is_of_rows:
            return say("label_count_alone", language)
        metrics = (m for m in database.catalog.metrics.values() if m.table == named[0] and m.sql.lower() == "count(*)")
        counted = next(metrics, None)
        name = (counted or tables[named[0]]).name_in(language, named[0])
        return name if counted and language == "zh" else say("label_count", language, name=name)
    if type(node) in _AGGREGATES and (inner := _label(node.this, query, database, language) or _name(node.this)):
        return say(_AGGREGATES[type(node)], language, name=inner)
    return None


def _name(node: exp.Expr) -> str:
    return node.name if isinstance(node, exp.Column) else ""
