"""One sentence, read against one grid: which rows and columns it speaks of, and where."""

from itertools import combinations, pairwise

from qwen_assistant.language.words import Found, Span, blank
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.attribution import Mention, Owner, figure_list, lists_of, row_owner
from qwen_assistant.summary.check.grids import Grid
from qwen_assistant.summary.check.labels import Topic, label_mentions
from qwen_assistant.summary.check.sentence import Sentence

# For each thing that some words are said of, the rows that it can be.
Subjects = list[frozenset[int]]
_BESIDE = 14


class GridReading:
    def __init__(self, grid: Grid, found_names: list[Found[tuple[int, str]]], sentence: Sentence, topic: Topic) -> None:
        self.grid = grid
        self.sentence = sentence
        self.topic = topic
        names = [(found.span, *meaning) for found in found_names for meaning in found.meanings]
        self.labels = label_mentions(grid, sentence, names, topic)
        self.mentions = [mention for mentions in self.labels.values() for mention in mentions]
        self.columns = [Mention(f.span, frozenset(f.meanings)) for f in grid.column_names.find(sentence.gaps)]
        # A column called "highest bid" claims no rank and no rise.
        self.wording = blank(sentence.gaps, (mention.span for mention in self.columns))

    def next_topic(self) -> Topic:
        topic = dict(self.topic)
        for column, mentions in self.labels.items():
            subjects = [run for run in lists_of(mentions, self.sentence) if not run[0].is_object]
            topic[column] = subjects[-1] if subjects else topic.get(column, [])
        return topic

    def mismatched_labels(self) -> bool:
        """Two labels side by side, such as a shop and its city, that share no row."""
        return any(
            first.targets.isdisjoint(second.targets)
            for firsts, seconds in combinations(self.labels.values(), 2)
            if len(firsts) == len(seconds)
            for first, second in zip(firsts, seconds, strict=True)
        )

    def mentions_in_clause(self, span: Span) -> list[Mention]:
        start, end = self.sentence.clause_at(span)
        return [mention for mention in self.mentions if start <= mention.span[0] < end]

    def direction(self, span: Span) -> int:
        """1 or -1 for the nearest word of rising or falling in the clause, else 0."""
        words = [
            (max(span[0] - match.end(), match.start() - span[1]), sign)
            for pattern, sign in ((cues.UP, 1), (cues.DOWN, -1))
            for match in pattern.finditer(self.wording, *self.sentence.clause_at(span))
        ]
        return min(words)[1] if words else 0

    def has_direct_owner(self, span: Span) -> bool:
        return any(owner.is_direct for owner in self._owners(span))

    def subjects(self, span: Span) -> Subjects | None:
        """Whose figure the one at `span` is; None if nothing says."""
        named = self._named_subjects(span)
        has_name_beside = any(0 <= mention.span[0] - span[1] <= _BESIDE for mention in self.mentions)
        if not self.grid.is_table or has_name_beside:
            return named
        return self._end_of_move(span) or (self._other_rows(span, named[0]) if named else None) or named

    def _owners(self, span: Span) -> list[Owner]:
        """One for each label column that says whose figure it is, the surest first."""
        columns = [*self.labels, *(column for column in self.topic if column not in self.labels)]
        found = (row_owner(span, self.labels.get(c, []), self.topic.get(c, []), self.sentence) for c in columns)
        return sorted(filter(None, found), key=lambda owner: not owner.is_direct)

    def _named_subjects(self, span: Span) -> Subjects | None:
        figures = figure_list(span, self.sentence)
        is_one_each = len(figures) == len(self.grid.rows) > 1 and cues.RESPECTIVELY.search(self.sentence.gaps)
        if is_one_each and not self.mentions_in_clause(span) and not self.has_direct_owner(span):
            return [frozenset([figures.index(span)])]
        owners = self._owners(span)
        if not owners:
            return None
        subjects = [mention.targets for mention in owners[0].mentions]
        for owner in owners[1:]:
            others = frozenset().union(*(mention.targets for mention in owner.mentions))
            # An earlier row's label must not narrow this one to nothing.
            subjects = [rows & others or rows for rows in subjects]
        return subjects

    def _end_of_move(self, span: Span) -> Subjects | None:
        """In "from 100 to 120", the earlier row and the later."""
        gaps, in_time = self.sentence.gaps, self.grid.rows_in_time
        named = [mention.targets for mention in self.mentions if mention.span[0] < span[0]]
        ends = [frozenset([row]) for row in in_time] if len(in_time) == 2 else named
        if len(ends) != 2 or cues.EXPLICIT_RANGE.search(gaps):
            return None
        for first, second in pairwise(self.sentence.figures):
            link = gaps[first[1] : second[0]]
            is_move = cues.FROM_TO.fullmatch(link) and (cues.FROM.search(gaps[: first[0]]) or "→" in link)
            if is_move and span in (first, second):
                return [ends[span == second]]
        return None

    def _other_rows(self, span: Span, subject: frozenset[int]) -> Subjects | None:
        """In "up from 100" and "then fell to 90", the figure is not the subject's own."""
        before, in_time = self.sentence.gaps[: span[0]], self.grid.rows_in_time
        if len(subject) != 1 or len(figure_list(span, self.sentence)) == len(self.mentions) > 1:
            return None
        if cues.OF_ANOTHER_ROW.search(before):
            return [self.grid.all_rows - subject or subject]
        moves_on = cues.THEN.search(before, self.sentence.clause_at(span)[0])
        if len(in_time) == 2 and not self.mentions and self.direction(span) and cues.MOVES_TO.search(before):
            return [frozenset(in_time[1:])]
        if in_time and moves_on and subject <= set(in_time) and not self.mentions_in_clause(span):
            return [frozenset(in_time[in_time.index(min(subject)) :])]
        return None
