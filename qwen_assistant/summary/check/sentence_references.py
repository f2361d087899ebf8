"""Finds which rows and columns of one grid a sentence refers to, and where."""

from decimal import Decimal
from itertools import combinations, pairwise

from qwen_assistant.language.words import PhraseMatch, Span, blank
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.attribution import FigureSubject, LabelMention, figure_list, lists_of, owner_of
from qwen_assistant.summary.check.labels import PERIODS, Topic, label_mentions
from qwen_assistant.summary.check.sentence import ParsedSentence
from qwen_assistant.summary.figures.facts import NumericFact, Place
from qwen_assistant.summary.figures.grids import EvidenceGrid


class SentenceReferences:
    """What one sentence refers to in one EvidenceGrid, and the facts that its numbers have been matched to."""

    def __init__(
        self,
        grid: EvidenceGrid,
        found_names: list[PhraseMatch[tuple[int, str]]],
        sentence: ParsedSentence,
        topic: Topic,
        earlier: set[Place],
    ) -> None:
        """`topic` is what the last sentences were about, and `earlier` the places that they stated."""
        self.earlier = earlier
        self.grid = grid
        self.sentence = sentence
        self.topic = topic
        self.carried = [mention for mentions in topic.values() for mention in mentions]
        names = [(found.span, *meaning) for found in found_names for meaning in found.meanings]
        self.labels = label_mentions(grid, sentence, names, topic)
        # The dates that name columns.
        self.periods = self.labels.pop(PERIODS, [])
        self.mentions = [mention for mentions in self.labels.values() for mention in mentions]
        self.columns = [
            LabelMention(
                found.span, frozenset(found.meanings), bool(cues.COMPARED_WITH.search(sentence.gaps[: found.span[0]]))
            )
            for found in grid.column_names.find(sentence.gaps)
        ]
        # A column called "highest bid" claims no rank and no rise.
        self.wording = blank(sentence.gaps, (m.span for m in self.columns if not any(map(grid.is_a_change, m.targets))))
        # What each of the sentence's numbers has been found to be, so far.
        self.stated: dict[Span, list[NumericFact]] = {}

    @property
    def tells_rows_apart(self) -> bool:
        """Whether the sentence answers something just by naming rows, even with no figure."""
        return bool(self.mentions) and (len(self.grid.rows) > 1 or not self.grid.measures)

    def places_given(self) -> set[Place]:
        """The cells that the sentence has stated. A row that ties, or has no figures, is stated by its name."""
        grid, places = self.grid, {f.places[0] for facts in self.stated.values() for f in facts if f.kind == "cell"}
        named = [
            row for mention in self.mentions for row in mention.targets if grid.table.has_ties or not grid.measures
        ]
        return places | {(row, column) for row in named for column in grid.measures or [0]}

    def next_topic(self) -> Topic:
        topic = dict(self.topic)
        for column, mentions in self.labels.items():
            subjects = [run for run in lists_of(mentions, self.sentence) if not run[0].is_object]
            topic[column] = subjects[-1] if subjects else topic.get(column, [])
        return topic

    def mismatched_labels(self) -> bool:
        """Whether two labels stand side by side, such as a shop and its city, and share no row."""
        return any(
            first.targets.isdisjoint(second.targets)
            and max(first.span[0] - second.span[1], second.span[0] - first.span[1]) <= 4
            for firsts, seconds in combinations(self.labels.values(), 2)
            if len(firsts) == len(seconds)
            for first, second in zip(firsts, seconds, strict=True)
        )

    def repeats_a_name(self) -> bool:
        """Whether a list or a comparison has one name twice: "A, B and A", or "A is above A"."""
        for mentions in (self.labels.get(column, []) for column in self.grid.names):
            groups = [*lists_of(mentions, self.sentence)]
            groups += [[a, b] for a, b in pairwise(mentions) if b.is_object and b.span[0] - a.span[1] <= 2]
            if any(len({self.sentence.text[slice(*m.span)] for m in group}) < len(group) for group in groups):
                return True
        return False

    def in_clause(self, mentions: list[LabelMention], span: Span) -> list[LabelMention]:
        start, end = self.sentence.clause_at(span)
        return [mention for mention in mentions if start <= mention.span[0] < end]

    def direction(self, span: Span) -> int:
        """1 or -1 for the nearest word of rising or falling in the clause, else 0."""
        words = [
            (max(span[0] - match.end(), match.start() - span[1]), sign)
            for pattern, sign in ((cues.UP, 1), (cues.DOWN, -1))
            for match in pattern.finditer(self.wording, *self.sentence.clause_at(span))
        ]
        return min(words)[1] if words else 0

    def misdirects(self, span: Span, gap: Decimal) -> bool:
        """Whether a gap to a target is told in the wrong direction. "5 more would reach it" compares nothing."""
        return self.direction(span) * gap < 0 and bool(cues.GAP.search(self.wording, *self.sentence.clause_at(span)))

    def owners(self, span: Span, is_timeless: bool = False) -> list[FigureSubject]:
        """The figure's subject according to each label column, with those named right beside it first."""
        columns = dict.fromkeys([*self.labels, *self.topic])
        # "Next week", beside one of its days, only sets the scene.
        named = {c: [m for m in own if m.targets != self.grid.all_rows] or own for c, own in self.labels.items()}
        found = {c: owner_of(span, named.get(c, []), self.topic.get(c, []), self.sentence) for c in columns}
        kept = (o for c, o in found.items() if o and not (is_timeless and c in self.grid.dates and not o.is_attached))
        return sorted(kept, key=lambda owner: not owner.is_direct)

    def subjects(self, span: Span, owners: list[FigureSubject]) -> list[frozenset[int]]:
        """For each thing that the figure is said of, the rows that it can be."""
        figures = figure_list(span, self.sentence)
        is_one_each = len(figures) == len(self.grid.rows) > 1 and cues.RESPECTIVELY.search(self.sentence.gaps)
        if is_one_each and not self.in_clause(self.mentions, span) and not any(owner.is_direct for owner in owners):
            return [frozenset([figures.index(span)])]
        subjects = [mention.targets for owner in owners[:1] for mention in owner.mentions]
        for owner in owners[1:]:
            # An earlier row's label must not narrow this one to nothing.
            subjects = [rows & owner.targets or rows for rows in subjects]
        return subjects
