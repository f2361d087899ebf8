"""Works out which rows, or which column, a figure in a sentence is about."""

import re
from dataclasses import dataclass
from itertools import pairwise

from qwen_assistant.language.words import Span
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.sentence import ParsedSentence


@dataclass(frozen=True, eq=False)
class LabelMention:
    """Words in a sentence that name some rows or columns of a grid."""

    span: Span
    # The rows, or the columns, that the words can stand for.
    targets: frozenset[int]
    # "than B": what the subject is compared with.
    is_object: bool = False


@dataclass(frozen=True)
class FigureSubject:
    """The rows or columns that a figure is said to be about. The figure must hold for each of `mentions`."""

    mentions: tuple[LabelMention, ...]
    # Named right beside the figure, not carried over from earlier words.
    is_direct: bool
    # Joined to it, as in "March's 5" and "5 in March".
    is_attached: bool = False

    @property
    def targets(self) -> frozenset[int]:
        return frozenset().union(*(mention.targets for mention in self.mentions))


def lists_of(mentions: list[LabelMention], sentence: ParsedSentence) -> list[list[LabelMention]]:
    """Runs such as "A, B and C". Two names with only a comma between them are two clauses."""
    runs = [[mention] for mention in mentions[:1]]
    for previous, mention in pairwise(mentions):
        gap = sentence.between(previous.span, mention.span)
        if cues.LIST_GAP.fullmatch(gap) and not (previous.is_object and gap.startswith(",")):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    lists = []
    for run in runs:
        is_a_list = len(run) == 1 or _closes_list(sentence.between(run[-2].span, run[-1].span), len(run))
        lists += [run] if is_a_list else [[mention] for mention in run]
    return lists


def _closes_list(gap: str, length: int) -> bool:
    return cues.LAST_LIST_GAP.search(gap) is not None and (length > 2 or not gap.startswith(","))


def figure_list(span: Span, sentence: ParsedSentence) -> list[Span]:
    """The run of figures, as in "1, 2 and 3", that this one is part of."""
    runs = [sentence.figures[:1]]
    for previous, current in pairwise(sentence.figures):
        if cues.FIGURE_LIST_GAP.fullmatch(sentence.between(previous, current)):
            runs[-1].append(current)
        else:
            runs.append([current])
    return next((run for run in runs if span in run), [span])


def _paired_with(
    span: Span, mentions: list[LabelMention], earlier: list[LabelMention], sentence: ParsedSentence
) -> LabelMention | None:
    """In "A, B and C earned 1, 2 and 3", the nth figure goes with the nth name."""
    figures = figure_list(span, sentence)
    if len(figures) < 2:
        return None
    runs = lists_of(mentions, sentence)
    before = [run for run in runs if run[-1].span[1] <= figures[0][0]]
    after = [run for run in runs if run[0].span[0] >= figures[-1][1]]
    candidates = [before[-1] if before else earlier, *after[:1]]
    # A name that comes after other figures, and has had none of its own, is the subject of all of these.
    last = max((other for other in sentence.figures if other < figures[0]), default=None)
    is_a_new_subject = (
        before
        and last
        and last < (name := before[-1][0].span)
        and not cues.LEADS_TO_NAME.fullmatch(sentence.between(last, name))
    )
    is_versus = re.search("vs|versus|对", sentence.between(figures[0], figures[1]))
    if is_versus or (cues.RESPECTIVELY.search(sentence.gaps) and not is_a_new_subject):
        candidates.append([mention for run in before for mention in run][-len(figures) :])
    if cues.RESPECTIVELY.search(sentence.gaps) or len(figures) > 2:
        # "From July to September" stands for its rows, in order.
        candidates += [
            [LabelMention(m.span, frozenset([row])) for m in run for row in sorted(m.targets)]
            for run in candidates
            if all(max(m.targets) - min(m.targets) < len(m.targets) for m in run)
        ]
    return next((run[figures.index(span)] for run in candidates if len(run) == len(figures)), None)


def _whole_range(span: Span, sentence: ParsedSentence) -> Span:
    """Both ends of "13–24°C" are said of the same thing."""
    for first, second in pairwise(sentence.figures):
        is_move = cues.FROM.search(sentence.gaps[: first[0]])
        if span in (first, second) and not is_move and cues.RANGE_LINK.fullmatch(sentence.between(first, second)):
            return first[0], second[1]
    return span


def owner_of(
    span: Span, mentions: list[LabelMention], earlier: list[LabelMention], sentence: ParsedSentence
) -> FigureSubject | None:
    """The subject of the figure at `span`. `earlier` is what the previous sentence was about."""
    if paired := _paired_with(span, mentions, earlier, sentence):
        return FigureSubject((paired,), is_direct=True)
    span = _whole_range(span, sentence)
    start, end = sentence.clause_at(span)
    runs = lists_of(mentions, sentence)
    before = [run for run in runs if run[-1].span[1] <= span[0]]
    following = next((run for run in runs if run[0].span[0] >= span[1]), None)
    gap = sentence.between(span, following[0].span) if following else ""
    if following and not any(span < other < following[0].span for other in sentence.figures):
        gap = re.sub("█+ (?:/|on|in|at) $", "", gap)  # a row's other label
    gap_before = sentence.between(before[-1][-1].span, span) if before else ""
    if before and not any(before[-1][-1].span < other.span < span for other in sentence.amounts):
        gap_before = re.sub("^ ?█+", "", gap_before)  # a row's other label
    if before and (cues.POSSESSIVE.fullmatch(gap_before) or re.fullmatch(r" ?\([^)]*", gap_before)):
        return FigureSubject(tuple(before[-1]) if not before[-1][0].is_object else (before[-1][-1],), True, True)
    if following and not following[0].is_object and cues.LEADS_TO_NAME.fullmatch(gap):
        # In "5 on Saturday and Sunday had 3", only Saturday.
        is_split = any(a.span[0] > following[-1].span[0] for a in sentence.amounts)
        return FigureSubject(tuple(following[:1] if is_split else following), True, True)
    subjects = [run for run in before if not run[0].is_object]
    if subjects and subjects[-1][-1].span[0] >= start:
        return FigureSubject(tuple(subjects[-1]), is_direct=True)
    if following and not following[0].is_object and following[0].span[0] < end and not re.search("[█:]", gap):
        return FigureSubject(tuple(following), is_direct=True)
    return _carried_over(span, subjects, following, earlier, sentence)


def _carried_over(
    span: Span,
    subjects: list[list[LabelMention]],
    following: list[LabelMention] | None,
    earlier: list[LabelMention],
    sentence: ParsedSentence,
) -> FigureSubject | None:
    starts_afresh = not subjects or cues.PART_BREAK.search(sentence.between(subjects[-1][-1].span, span))
    if starts_afresh and following and not following[0].is_object:
        # "With 7 million, A leads."
        opens_next_clause = sentence.gaps[sentence.clause_at(following[0].span)[0] : following[0].span[0]].strip()
        gap = sentence.between(span, following[0].span)
        has_own_figure = any(a.span[0] > following[0].span[0] for a in sentence.amounts)
        if not (earlier or subjects) or (opens_next_clause in ("", "the") and "█" not in gap and not has_own_figure):
            return FigureSubject(tuple(following), is_direct=False)
    carried = subjects[-1] if subjects else earlier
    return FigureSubject(tuple(carried), is_direct=False) if carried else None


def column_owner(span: Span, mentions: list[LabelMention], sentence: ParsedSentence) -> LabelMention | None:
    if paired := _paired_with(span, mentions, [], sentence):
        return paired
    for mention in mentions:
        if mention.span[0] >= span[1] and cues.LEADS_TO_COLUMN.fullmatch(sentence.between(span, mention.span)):
            return mention
    # In "A had 1 in the morning and 2 in the afternoon, B 3 and 4", the columns keep their order.
    figures = figure_list(span, sentence)
    named = list({mention.targets: mention for mention in mentions if mention.span < figures[0]}.values())
    is_bare = not any(figures[0] < mention.span < figures[-1] for mention in mentions)
    last_named = max((mention.span for mention in mentions if mention.span < figures[0]), default=span)
    if is_bare and len(named) == len(figures) > 1 and "█" in sentence.between(last_named, figures[0]):
        return named[figures.index(span)]
    start = sentence.clause_at(span)[0]
    before = [mention for mention in mentions if start <= mention.span[0] and mention.span[1] <= span[0]]
    taken = before and any(
        before[-1].span[1] <= other[0] < span[0]
        or (start < other[1] <= before[-1].span[0] <= other[1] + 1 and sentence.text[other[0]].isdigit())
        for other in sentence.figures
    )
    return before[-1] if before and not taken else None
