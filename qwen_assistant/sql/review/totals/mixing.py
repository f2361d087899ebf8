"""Finds totals that mix what must be kept apart: currencies, units, money in and money out."""

from collections.abc import Iterator
from functools import partial

from sqlglot import exp

from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, is_money
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.sources import conjuncts
from qwen_assistant.sql.review.totals.lineage import ColumnLineage, value_columns
from qwen_assistant.sql.review.totals.probe import differs, only_where, stored
from qwen_assistant.sql.review.totals.scope import AggregateCall, SelectUnderReview


def mixing_findings(scope: SelectUnderReview) -> Iterator[ReviewFinding]:
    seen = set()
    for total in (total for total in scope.totals if total.kind not in ("count", "distinct")):
        for found, entry in scope.measures_in(total.argument):
            for label in entry.apart_by or []:
                case = (found.origin, label, total.condition, total.kind in ("sum", "avg"))
                if case not in seen and not _is_converted(found, label) and not _is_priced(scope, total, label):
                    seen.add(case)
                    check = _signs_mixed if label == found.column else _values_mixed
                    yield from check(scope, total, found, label, not entry.unsure)


def _is_priced(scope: SelectUnderReview, total: AggregateCall, label: str) -> bool:
    """Whether the total is a quantity times its price, which is money whatever the quantity's unit."""
    factors = [(found.column, entry) for found, entry in scope.measures_in(total.argument)]
    prices = [entry for column, entry in factors if is_money(column, entry) or has_cue([column], "price")]
    is_a_product = any(step.find(exp.Mul) for found in scope.traced(total.argument) for step in found.through)
    return is_a_product and 0 < len(prices) < len(factors) and has_cue([label], "unit")


def _is_converted(found: ColumnLineage, label: str) -> bool:
    """Whether the value is converted: by a rate, or by a CASE that treats the values of `label` differently."""
    for step in found.through:
        names = [column.name for column in step.find_all(exp.Column)]
        cases = [
            c
            for c in step.find_all(exp.Case, exp.If)
            if label.lower() in (n.name.lower() for n in c.find_all(exp.Column))
        ]
        is_scaled = step.find(exp.Mul, exp.Div, exp.Neg) is not None
        if is_scaled and (cases or any(has_cue([name], "exchange") for name in names if name != found.column)):
            return True
    return False


def _is_fixed(scope: SelectUnderReview, total: AggregateCall, found: ColumnLineage, label: str) -> bool:
    """Whether a condition fixes `label` to one value, as currency = 'USD' does."""
    tests = (test for test in (*scope.tests, *conjuncts(total.condition)) if isinstance(test, exp.EQ))
    columns = (test.left for test in tests if isinstance(test.left, exp.Column) and test.right.is_string)
    return any((own.origin, own.column) == (found.origin, label) for column in columns for own in scope.traced(column))


def _values_mixed(
    scope: SelectUnderReview, total: AggregateCall, found: ColumnLineage, label: str, is_sure: bool
) -> Iterator[ReviewFinding]:
    if scope.database.has_one_value(str(found.origin.table), label) or _is_fixed(scope, total, found, label):
        return
    select = scope.select
    parts = select.selects if total.kind == "rank" else total.keys
    is_apart = any(own.column == label for part in parts for own in scope.traced(part))
    is_apart |= total.kind == "rank" and select.is_star
    is_ranked = bool(select.args.get("order") and select.args.get("limit"))
    if is_apart and not is_ranked:
        return
    # A shop's figure in its own currency is no use without the currency's name.
    keys = total.keys if select.parent and not is_apart else []

    def is_mixed() -> bool:
        probe = scope.probe()
        return probe.finds(differs(total.where_counted(probe.carried(found.origin, stored(label)))), keys)

    advice = (
        f"This {'ranks' if is_apart else 'mixes'} {found.column} of different {label}. Filter on the {label} that was "
        f"asked about, or give a figure for each {label}."
    )
    names = {"name": scope.name_of(found.origin, found.column), "label": scope.name_of(found.origin, label)}
    yield from scope.if_shown(is_mixed, "values_mixed", is_sure and not is_apart, advice, **names)


def _signs_mixed(
    scope: SelectUnderReview, total: AggregateCall, found: ColumnLineage, column: str, is_sure: bool
) -> Iterator[ReviewFinding]:
    # Beside what came in and what went out, the net is meant.
    is_net = any(
        other.condition and value_columns(other.argument) for other in scope.totals if other.call is not total.call
    )
    if total.kind not in ("sum", "avg") or (is_net and not total.condition):
        return
    advice = (
        f"{column} is negative for what goes out, and this mixes both. Filter on its sign. "
        "For a net figure, select what came in, what went out and the net, side by side."
    )
    is_mixed = partial(_has_both_signs, scope, total, found)
    yield from scope.if_shown(is_mixed, "signs_mixed", is_sure, advice, name=scope.name_of(found.origin, column))


def _has_both_signs(scope: SelectUnderReview, total: AggregateCall, found: ColumnLineage) -> bool:
    probe = scope.probe()
    is_direct = len(found.origin.path) == 1 and not total.argument.find(exp.Greatest, exp.Least)
    value = only_where(
        total.condition, probe.carried(found.origin, stored(found.column)) if is_direct else total.argument
    )
    return probe.finds((exp.Min(this=value) < 0).and_(exp.Max(this=value.copy()) > 0), total.keys)
