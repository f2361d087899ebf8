"""Evaluates marks: the cell references that a model puts after its figures, as in `170{B2}` or `25%{(B2-B1)/B1}`.

Columns are lettered within each grid. Rows are numbered from 1, and run on from one grid to the next.
"""

import ast
import operator
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from qwen_assistant.answer import EvidenceLocation
from qwen_assistant.language.words import fold
from qwen_assistant.summary.figures.facts import TOTAL, DraftRejected, NumericFact, Place, in_digits
from qwen_assistant.summary.figures.grids import EvidenceGrid

# Also matches a mark left unclosed because the draft was cut off.
MARK = re.compile(r" ?[{｛]+([^{}｛｝\n]*)(?:[}｝]+|$)", re.MULTILINE)
_MAX_LENGTH = 300
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
# Numbers that a mark may hold though the evidence lacks them: the first only move the decimal point.
_SCALES = (1, 100, 1_000, 10_000, 1_000_000, 100_000_000)
_FACTORS = (*range(13), 24, 60, 3_600)


class _UnusableMark(Exception):
    """The mark points to a label, or cannot be parsed. The number is then looked up by value."""


@dataclass(frozen=True)
class ResolvedMark:
    """The fact that a mark evaluates to, and the grid that its cells are in."""

    # None where it spans several grids, or none.
    grid: EvidenceGrid | None
    fact: NumericFact


def without_marks(text: str, is_data: Callable[[str], bool]) -> tuple[str, list[tuple[int, str]]]:
    """The text as it is shown, and each mark with the position where it stood."""
    shown, marks, end = "", [], 0
    for match in MARK.finditer(text):
        if not is_data(match[0].strip()):
            shown, end = shown + text[end : match.start()], match.end()
            marks += [(len(shown), mark) for mark in re.split(r"[,，;](?![^()]*\))(?=\s*[A-Za-z])", match[1])]
    return shown + text[end:], marks


def resolve(
    mark: str, grids: Sequence[EvidenceGrid], constant: Callable[[Decimal], Sequence[EvidenceLocation] | None]
) -> ResolvedMark | None:
    """Evaluates a mark. None if it is unusable, and DraftRejected if it is wrong.

    `constant` gives the source of a literal number in it: no cells for one from the question, and None for no source.
    """
    source = fold(mark).strip("= ").replace("×", "*").replace("÷", "/").replace("%", "/100")
    source = re.sub(r"([a-z]\d+):([a-z]\d+)", r"\1_\2", re.sub(r"(?<=\d),(?=\d{3}\b)", "", source))
    working = _MarkEvaluator(grids, constant)
    try:
        if len(source) > _MAX_LENGTH:
            raise _UnusableMark
        tree = ast.parse(source, mode="eval").body
        value, expression = working.of(tree)
    except (_UnusableMark, SyntaxError, ValueError):
        return None
    except ArithmeticError as error:
        raise DraftRejected(f"{{{mark}}} cannot be computed.") from error
    if not working.cells:
        return None
    owners = {grid for grid, _ in working.used}
    grid = owners.pop() if len(owners) == 1 else None
    facts = [fact for _, fact in working.used]
    if len(facts) == 1 and any(value in (facts[0].value * scale, facts[0].value / scale) for scale in _SCALES):
        return ResolvedMark(grid, replace(facts[0], hint=facts[0].hint + " %" * (abs(value) > abs(facts[0].value))))
    # Dividing by a cell makes a new unit, unless that cell counts something.
    units = {fact.unit for fact in facts}
    unit = (
        facts[0].unit
        if facts
        and not (working.divides and len(units) == 1)
        and not working.counts
        and not re.search(r"[*/] (?:24|60|3600)\b", expression)
        else None
    )
    places = tuple(dict.fromkeys(place for fact in facts for place in fact.places))
    hint = f"{facts[0].hint if facts else ''}{' ratio' * working.divides}."
    fact = NumericFact(
        value, unit, "computed", places, hint, cells=tuple(dict.fromkeys(working.cells)), expression=expression
    )
    return ResolvedMark(grid, replace(fact, kind="count") if working.counts and not working.divides else fact)


@dataclass
class _MarkEvaluator:
    """Evaluates one mark's expression, and records the cells that it uses."""

    grids: Sequence[EvidenceGrid]
    constant: Callable[[Decimal], Sequence[EvidenceLocation] | None]
    used: list[tuple[EvidenceGrid, NumericFact]] = field(default_factory=list)
    cells: list[EvidenceLocation] = field(default_factory=list)
    divides: bool = False
    counts: bool = False

    def of(self, node: ast.expr) -> tuple[Decimal, str]:
        """The node's value, and its expression with the cells' values written in."""
        match node:
            case ast.Name(id=name) if len(places := self._places(name)) == 1:
                return self._use(*places[0])
            case ast.Constant(value=int() | float() as number):
                return self._number(Decimal(str(number)))
            case ast.UnaryOp(op=ast.USub(), operand=inner) | ast.Call(func=ast.Name(id="abs"), args=[inner]):
                value, text = self.of(inner)
                if value >= 0 and isinstance(node, ast.Call):
                    return value, text
                return -value, f"-{text}" if re.fullmatch(r"\([^()]*\)", text) else f"-({text})"
            case ast.BinOp(left=left, op=op, right=right) if sign := _SIGNS.get(type(op)):
                start, (a, first) = len(self.used), self._term(left, sign in "*/")
                middle, (b, second) = len(self.used), self._term(right, sign != "+")
                self.divides |= sign == "/" and len(self.used) > middle
                if sign == "+":
                    self._check_sum(self.used[start:])
                return _OPERATIONS[sign](a, b), f"{first} {sign} {second}"
            case ast.Call(func=ast.Name(id=name), args=[_, *_] as args) if all(isinstance(a, ast.Name) for a in args):
                return self._function(name, [place for arg in args for place in self._places(ast.unparse(arg))])
        raise _UnusableMark

    def _term(self, node: ast.expr, is_bracketed: bool) -> tuple[Decimal, str]:
        value, text = self.of(node)
        return value, f"({text})" if is_bracketed and re.search(" [-+/] ", text) else text

    def _places(self, name: str) -> list[tuple[EvidenceGrid, Place]]:
        """The cells of a reference: b2, the range b2_b5, or the whole column b."""
        match = re.fullmatch(r"([a-z])(?:(\d+)(?:_\1(\d+))?)?", name)
        if not match or not self.grids:
            raise _UnusableMark
        if not match[2] and len(self.grids) > 1:
            raise _UnusableMark
        first = int(match[2] or 1)
        last = int(match[3] or match[2] or self.grids[0].total_rows)
        column = ord(match[1]) - ord("a")
        for grid in self.grids:
            rows = range(first - grid.first_row, last + 1 - grid.first_row)
            if column < len(grid.fields) and rows and rows[0] >= 0 and rows[-1] < grid.total_rows:
                if len(rows) == grid.total_rows > len(grid.rows):
                    return [(grid, (TOTAL, column))]
                if rows[-1] < len(grid.rows):
                    return [(grid, (row, column)) for row in rows]
        raise DraftRejected(f"there is no cell {name.upper().replace('_', ':')}.")

    def _use(self, grid: EvidenceGrid, place: Place) -> tuple[Decimal, str]:
        fact = grid.numbers_at.get(place)
        if fact is None:
            raise _UnusableMark
        others = (other for own, other in self.used if own is grid and other.places[0][1] == place[1])
        if grid.fields[place[1]].in_several_units and any(other.places != fact.places for other in others):
            raise DraftRejected(f"the rows of {grid.fields[place[1]].name} are in different units.")
        self.used.append((grid, fact))
        self.cells += grid.cells_of(fact)
        return fact.value, in_digits(fact.value)

    def _number(self, value: Decimal) -> tuple[Decimal, str]:
        cells = self.constant(value)
        if (
            cells is None
            and value not in (*_SCALES, *_FACTORS)
            and not any(grid.may_count(value) for grid in self.grids)
        ):
            raise DraftRejected(f"{value} in a mark is not in the evidence.")
        self.cells += cells or ()
        return value, in_digits(value)

    def _function(self, name: str, places: list[tuple[EvidenceGrid, Place]]) -> tuple[Decimal, str]:
        grid, (row, column) = places[0]
        is_whole = row == TOTAL or (len(places) == grid.total_rows and all(p[1] == column for _, p in places))
        if name == "count":
            self.counts = True
            self.cells += (
                [EvidenceLocation(grid.position, field="total_rows")]
                if row == TOTAL
                else [g.cell(p) for g, p in places]
            )
            return (count := Decimal(grid.total_rows if is_whole else len(places))), str(count)
        if name == "sum" and is_whole and (TOTAL, column) in grid.numbers_at:
            return self._use(grid, (TOTAL, column))
        places = [(own, place) for own, place in places if place in own.numbers_at]
        if not places or row == TOTAL or name not in ("sum", "avg", "average", "mean", "max", "min"):
            raise _UnusableMark
        if name in ("max", "min"):
            return self._use(*(max if name == "max" else min)(places, key=lambda p: p[0].numbers_at[p[1]].value))
        values, terms = zip(*(self._use(*place) for place in places), strict=True)
        if name == "sum":
            self._check_sum(self.used[-len(places) :])
            return sum(values, Decimal(0)), " + ".join(terms)
        return sum(values, Decimal(0)) / len(values), f"({' + '.join(terms)}) / {len(values)}"

    def _check_sum(self, terms: list[tuple[EvidenceGrid, NumericFact]]) -> None:
        columns = Counter((grid, fact.places[0][1]) for grid, fact in dict.fromkeys(terms))
        for (grid, column), count in columns.items():
            if count > 1 and not (grid.fields[column].additive or _are_shares(grid, column)):
                raise DraftRejected(f"the rows of {grid.fields[column].name} must not be added up.")


def _are_shares(grid: EvidenceGrid, column: int) -> bool:
    return abs(sum(grid.values(column).values(), Decimal(0)) - 100) < Decimal("0.5")
