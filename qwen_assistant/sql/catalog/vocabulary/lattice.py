"""A word lattice: all that each stretch of a question may mean, and the cheapest segmentation of it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import itemgetter

from qwen_assistant.language.numbers import Quantity
from qwen_assistant.language.periods import Period
from qwen_assistant.language.words import Span, has_han
from qwen_assistant.sql.catalog.vocabulary.spelling import units_in
from qwen_assistant.sql.catalog.vocabulary.tokens import TERMS, TokenMeaning

# The first and one past the last of some units.
Stretch = tuple[int, int]

_PIECE, _UNKNOWN = 1.5, 100


@dataclass
class LatticeEdge:
    # Each meaning, and the cheapest way to it.
    meanings: dict[TokenMeaning, TokenMeaning] = field(default_factory=dict)
    period: Period | None = None
    quantity: Quantity | None = None
    # The longer phrase that it is shorthand for.
    stands_for: str = ""

    def add(self, meaning: TokenMeaning) -> None:
        if meaning.cost < self.meanings.setdefault(meaning, meaning).cost:
            self.meanings[meaning] = meaning

    def names(self, *kinds: str) -> bool:
        """Whether the stretch is the exact name of a table, a column, a metric or another of `kinds`."""
        return any(meaning.cost <= 0.3 and meaning.kind in (*TERMS, *kinds) for meaning in self.meanings.values())

    @property
    def is_empty(self) -> bool:
        return not (self.meanings or self.period or self.quantity or self.stands_for)

    @property
    def cost(self) -> float:
        """However loose its meaning, one piece costs less than two."""
        is_sure = self.period or self.quantity or self.stands_for
        return _PIECE + min([0.1 if is_sure else 1.4, *(meaning.cost for meaning in self.meanings.values())])


class WordLattice:
    def __init__(self, question: str) -> None:
        self.question = question
        units = units_in(question)
        self._spans, self.written = list(units), tuple(units.values())
        self.edges: dict[Stretch, LatticeEdge] = defaultdict(LatticeEdge)

    def span_of(self, stretch: Stretch) -> Span:
        return self._spans[stretch[0]][0], self._spans[stretch[1] - 1][1]

    def stretch_of(self, span: Span) -> Stretch | None:
        first = bisect_left(self._spans, span[0], key=itemgetter(0))
        end = bisect_right(self._spans, span[1], key=itemgetter(1))
        return (first, end) if first < end else None

    def at(self, span: Span) -> LatticeEdge:
        stretch = self.stretch_of(span)
        return self.edges[stretch] if stretch else LatticeEdge()

    def place(self, found: Iterable[tuple[Span, TokenMeaning]]) -> None:
        for span, meaning in list(found):
            self.at(span).add(meaning)

    def share_characters(self) -> None:
        """In 冷水流量 the stored 冷水 and the column 水流量 have a character in common, which neither may lose."""
        names = (stretch for stretch, edge in self.edges.items() if any(m.kind == "value" for m in edge.meanings))
        ends = {end for start, end in names if end - start > 1}
        for (start, end), edge in list(self.edges.items()):
            if start + 1 in ends and end - start > 2 and has_han(self.written[start]):
                for meaning in (m for m in edge.meanings.values() if m.kind in TERMS and not m.cost):
                    self.edges[start + 1, end].add(meaning)

    def prefer_columns(self) -> None:
        """In a table called "shop revenue" whose columns are shop and revenue, those words mean the columns."""
        for (start, end), edge in self.edges.items():
            for table in [meaning for meaning in edge.meanings if meaning.kind == "table"]:
                halves = (((start, cut), (cut, end)) for cut in range(start + 1, end))
                if any(self._is_a_column(half, table.table) for pair in halves for half in pair):
                    del edge.meanings[table]

    def _is_a_column(self, stretch: Stretch, table: str) -> bool:
        meanings = self.edges[stretch].meanings.values() if stretch in self.edges else ()
        return any(meaning.kind == "column" and meaning.table == table and not meaning.cost for meaning in meanings)

    def best_path(self) -> Iterator[tuple[Span, LatticeEdge]]:
        """The segmentation that leaves the fewest words unknown, and then has the fewest pieces."""
        ends: dict[int, list[int]] = defaultdict(list)
        for (start, end), edge in self.edges.items():
            if not edge.is_empty:
                ends[start].append(end)
        best: dict[int, tuple[float, int]] = {len(self.written): (0, 0)}
        for start in reversed(range(len(self.written))):
            options = [(best[end][0] + self.edges[start, end].cost, -end) for end in ends[start]]
            best[start] = min([(best[start + 1][0] + _UNKNOWN, -start - 1), *options])
        start = 0
        while start < len(self.written):
            end = -best[start][1]
            yield self.span_of((start, end)), self.edges[start, end] if end in ends[start] else LatticeEdge()
            start = end
