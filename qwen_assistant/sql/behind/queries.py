"""Rewrites the query that gave a total into one that lists its rows, and one that recomputes it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlglot import exp

from qwen_assistant.language.messages import InvalidInput
from qwen_assistant.sql.behind.measures import Kind, measure_of
from qwen_assistant.sql.behind.totals import DrillDownTarget

# Names that no table is likely to have.
_VALUE, _COUNT = "value behind", "rows behind"
_CUTS = ("having", "qualify", "limit", "offset")
_MAX_NAMED_GROUPS = 200


@dataclass(frozen=True)
class DrillDownQueries:
    kind: Kind
    # Every column of the sources, and last, unless the kind is "rows", what each row gives.
    listing: exp.Select
    # One row: how many groups the listing reaches, how many rows it has, and what the groups' figures add up to.
    recount: exp.Select
    # More than these means that the listing has another group's rows. None where it is meant to have every group's.
    groups: int | None
    # What each row gives, unless the kind is "rows".
    value: exp.Expr | None


def queries_for(query: exp.Select, total: DrillDownTarget) -> DrillDownQueries:
    """The drill-down queries for a total. `query` must come from `plain_select`."""
    measure, rows = measure_of(query, total.column), _rows_to_name(query, total)
    if (rows is None or len(rows) > 1) and measure.kind not in ("sum", "rows"):
        raise InvalidInput("behind_not_a_total")
    groups = query.copy()
    for clause in (*_CUTS, "order"):
        groups.set(clause, None)
    if rows and (keys := _keys(query)):
        groups = groups.where(exp.or_(*(_is_in_group(keys, row, total.entry["fields"]) for row in rows)))

    listing = groups.select(exp.Star(), append=False).where(*measure.conditions)
    listing.set("group", None)
    listing.set("windows", None)
    if measure.value:
        order = exp.Ordered(this=_named(_VALUE), desc=measure.kind not in ("least", "distinct"))
        listing = listing.select(exp.alias_(measure.value, _VALUE, quoted=True)).order_by(order)

    counted = exp.case().when(exp.and_(*measure.conditions), "1") if measure.conditions else exp.Star()
    groups = groups.select(
        exp.alias_(exp.Count(this=counted), _COUNT, quoted=True),
        exp.alias_(query.selects[total.column].unalias(), _VALUE, quoted=True),
    )
    sums = (exp.Sum(this=_named(name)) for name in (_COUNT, _VALUE))
    recount = exp.select("count(*)", *sums).from_(groups.subquery("groups_behind"))
    return DrillDownQueries(measure.kind, listing, recount, len(rows) if rows else None, measure.value)


def _rows_to_name(query: exp.Select, total: DrillDownTarget) -> list[list[Any]] | None:
    """The result's rows that make up the total. None where every group of the query does."""
    held: list[list[Any]] = total.entry["rows"]
    is_whole = total.rows is None or (len(total.rows) == total.entry["total_rows"] > 1)
    if is_whole and not any(query.args.get(clause) for clause in _CUTS):
        return None
    rows = held if total.rows is None else [held[row] for row in total.rows]
    if len(rows) > _MAX_NAMED_GROUPS or len(query.selects) != len(total.entry["fields"]):
        raise InvalidInput("behind_too_involved")
    return rows


def _keys(query: exp.Select) -> dict[int, exp.Expr]:
    """The columns that are the same for every row of a group, however GROUP BY spells them."""
    shown = (projection.unalias() for projection in query.selects)
    return {n: key for n, key in enumerate(shown) if not key.find(exp.AggFunc, exp.Window) and key.find(exp.Column)}


def _is_in_group(keys: dict[int, exp.Expr], row: list[Any], fields: list[dict[str, Any]]) -> exp.Expr:
    tests = (
        exp.paren(key).is_(exp.null()) if row[n] is None else exp.paren(key).eq(_literal(row[n], fields[n]["type"]))
        for n, key in keys.items()
    )
    return exp.and_(*tests)


def _literal(cell: Any, kind: str) -> exp.Expr:
    if isinstance(cell, list | dict):
        raise InvalidInput("behind_too_involved")
    if isinstance(cell, bool):
        return exp.Boolean(this=cell)
    if isinstance(cell, float):
        # Read as a decimal first, its last digit could change.
        return exp.cast(exp.Literal.string(repr(cell)), "DOUBLE")
    if kind == "number":
        return exp.Literal.number(cell)
    if kind == "datetime":
        moment = datetime.fromisoformat(cell)
        return exp.cast(exp.Literal.string(moment.isoformat(" ")), "TIMESTAMPTZ" if moment.tzinfo else "TIMESTAMP")
    return exp.cast(exp.Literal.string(cell), "DATE") if kind == "date" else exp.Literal.string(cell)


def _named(name: str) -> exp.Column:
    return exp.column(name, quoted=True)
