"""Takes a measure's formula apart into sums and counts, which can be added up from segment to segment."""

from dataclasses import dataclass
from decimal import Decimal

from sqlglot import exp

from qwen_assistant.errors import UsageError

# Aggregates, each with the number that it is multiplied by.
Terms = tuple[tuple[Decimal, exp.Expr], ...]


@dataclass(frozen=True)
class MeasureFormula:
    """A measure's SQL expression, split into an additive numerator (`top`) and denominator (`bottom`)."""

    whole: exp.Expr
    top: Terms
    # Empty unless it is a ratio.
    bottom: Terms

    @property
    def is_ratio(self) -> bool:
        return bool(self.bottom)

    @property
    def counts_distinct(self) -> bool:
        return self.whole.find(exp.Distinct) is not None

    @property
    def is_rounded(self) -> bool:
        return any(node.find(exp.AggFunc) for node in self.whole.find_all(exp.Round, exp.Cast))

    @property
    def is_plain_sum(self) -> bool:
        """Whether its segments' figures add up to it exactly."""
        return not (self.is_ratio or self.counts_distinct or self.is_rounded)

    @property
    def step(self) -> float:
        """What one more of the things that it counts would add to its top."""
        return float(max(abs(factor) for factor, _ in self.top))

    def sums(self) -> list[exp.Expr]:
        """Its top, its bottom, and the sum of the squares of what the rows add to its top."""
        squares = tuple((factor**2, _squared(call)) for factor, call in self.top)
        return [_added(self.top), _added(self.bottom) if self.bottom else exp.convert(0), _added(squares)]


def formula_of(whole: exp.Expr, name: str) -> MeasureFormula:
    """Raises UsageError for a median, a maximum or the like."""
    parts = None if whole.find(exp.Select, exp.Window) else _parts(whole)
    if parts is None:
        raise UsageError(f"'{name}' is no sum, count, mean or ratio of those, so it cannot be split into segments.")
    return MeasureFormula(whole, *parts)


def _parts(node: exp.Expr) -> tuple[Terms, Terms] | None:
    call = node.this if isinstance(node, exp.Filter) else node
    if isinstance(call, exp.Sum | exp.Count | exp.CountIf):
        return ((Decimal(1), node),), ()
    if isinstance(call, exp.Avg):
        top, bottom = (_in_place_of(node, kind(this=call.this.copy())) for kind in (exp.Sum, exp.Count))
        return ((Decimal(1), top),), ((Decimal(1), bottom),)
    if isinstance(node, exp.Paren | exp.Cast | exp.Round | exp.Nullif | exp.Coalesce):
        return _parts(node.this)
    if isinstance(node, exp.Neg):
        return _scaled(_parts(node.this), Decimal(-1))
    if not isinstance(node, exp.Add | exp.Sub | exp.Mul | exp.Div):
        return None
    left, right = _parts(node.left), _parts(node.right)
    first, second = _constant(node.left), _constant(node.right)
    if isinstance(node, exp.Mul):
        return _scaled(left, second) or _scaled(right, first)
    if isinstance(node, exp.Div):
        if left and right and not (left[1] or right[1]):
            return left[0], right[0]
        return _scaled(left, 1 / second) if second else None
    sign = Decimal(-1 if isinstance(node, exp.Sub) else 1)
    right = _scaled(right, sign)
    if left and right:
        return None if left[1] or right[1] else (left[0] + right[0], ())
    # 1 - a / b is (b - a) / b.
    ratio, constant = (left, second and sign * second) if left else (right, first)
    if ratio and ratio[1] and constant is not None:
        return ratio[0] + tuple((constant * factor, call) for factor, call in ratio[1]), ratio[1]
    return None


def _constant(node: exp.Expr) -> Decimal | None:
    node = node.unnest()
    return Decimal(node.to_py()) if node.is_number else None


def _scaled(parts: tuple[Terms, Terms] | None, by: Decimal | None) -> tuple[Terms, Terms] | None:
    return (tuple((by * factor, call) for factor, call in parts[0]), parts[1]) if parts and by else None


def _in_place_of(node: exp.Expr, call: exp.Expr) -> exp.Expr:
    """Under the same FILTER, if it has one."""
    return exp.Filter(this=call, expression=node.expression.copy()) if isinstance(node, exp.Filter) else call


def _squared(node: exp.Expr) -> exp.Expr:
    call = node.this if isinstance(node, exp.Filter) else node
    if not isinstance(call, exp.Sum) or call.find(exp.Distinct):
        return node
    value = exp.cast(call.this, "DOUBLE")
    return _in_place_of(node, exp.Sum(this=value * value))


def _added(terms: Terms) -> exp.Expr:
    total: exp.Expr | None = None
    for factor, call in terms:
        term: exp.Expr = exp.Coalesce(this=call.copy(), expressions=[exp.convert(0)])
        # A sixtieth written out as a decimal would overflow the product's type.
        number = f"{factor:f}" if factor == round(factor, 4) else f"{float(factor):.17e}"
        term = term if factor == 1 else term * exp.paren(exp.Literal.number(number))
        total = term if total is None else total + term
    assert total is not None
    return total
