"""Where a sentence names rows: by a stored name, a date, or a number such as an hour."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from qwen_assistant.language.periods import Period
from qwen_assistant.language.words import Span
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.attribution import LabelMention
from qwen_assistant.summary.check.sentence import ParsedSentence
from qwen_assistant.summary.figures.dates import covers
from qwen_assistant.summary.figures.grids import CLOCK, EvidenceGrid

# By label column, what the sentences so far were last about.
Topic = dict[int, list[LabelMention]]
# In place of a label column: the dates in the names of the measures, whose targets are columns.
PERIODS = -1
_Places = dict[Span, frozenset[int]]


def label_mentions(
    grid: EvidenceGrid, sentence: ParsedSentence, names: list[tuple[Span, int, str]], topic: Topic
) -> dict[int, list[LabelMention]]:
    found: dict[int, _Places] = defaultdict(dict)
    for span, column, name in names:
        found[column][span] = found[column].get(span, frozenset()) | grid.names[column][name]
    for column, labels in (*grid.dates.items(), (PERIODS, grid.column_dates)):
        found[column] |= _by_date(labels, sentence, topic.get(column, []), column == PERIODS)
    for column in grid.numbers:
        found[column] |= _by_number(grid, column, sentence)
    return {column: _joined(places, sentence) for column, places in found.items() if places}


def _by_date(
    labels: list[tuple[Period, int]], sentence: ParsedSentence, earlier: list[LabelMention], is_of_columns: bool
) -> _Places:
    places = {}
    for written in sentence.dates:
        if rows := frozenset(
            row
            for period, row in labels
            if covers(written, period)
            or (is_of_columns and covers(period, written))
            or covers(written, replace(period, end=period.start))
        ):
            places[written.span] = rows
    in_time = [row for _, row in sorted(labels, key=lambda label: label[0].start)]
    for first, last in pairwise(sorted(places)):
        link = r"\)? ?(?:[到至~–—-]|to|through) ?" + "| and " * sentence.text.endswith("between ", 0, first[0])
        if first in places and re.fullmatch(link, sentence.text[first[1] : last[0]]):
            start, end = min(map(in_time.index, places[first])), max(map(in_time.index, places[last]))
            del places[first], places[last]
            places[first[0], last[1]] = frozenset(in_time[min(start, end) : max(start, end) + 1])
    for pattern, step in ((cues.NEXT_ROW, 1), (cues.PREVIOUS_ROW, -1)) if labels else ():
        for match in pattern.finditer(sentence.text):
            if re.search("年|year", match[0]) and len({period.start.year for period, _ in labels}) == 1:
                continue
            before = [m.targets for m in earlier] + [places[span] for span in sorted(places) if span[0] < match.start()]
            # With no row named yet, "the next day" is the second and "the day before" the last but one.
            here = max(map(in_time.index, before[-1]), default=0) if before else 0 if step > 0 else len(in_time) - 1
            if rows := frozenset(in_time[max(here + step, 0) : here + step + 1]):
                places[match.span()] = rows
    return places


def _by_number(grid: EvidenceGrid, column: int, sentence: ParsedSentence) -> _Places:
    places = {}
    for amount in sentence.amounts:
        quantity = amount.quantity
        value = quantity.value / 60 if quantity.unit == CLOCK else quantity.value
        if value in grid.numbers[column] and not any(
            fact.kind == "cell" and fact.places[0][1] != column and amount.equals(fact) for fact in grid.facts
        ):
            places[quantity.span] = frozenset(grid.numbers[column][value])
    return places


def _joined(places: _Places, sentence: ParsedSentence) -> list[LabelMention]:
    """Both "Sunday, 5 April" and "4月5日（周日）" are one mention."""
    mentions: list[LabelMention] = []
    for span, rows in sorted(places.items()):
        gap = sentence.text[mentions[-1].span[1] : span[0]] if mentions else ""
        if mentions and re.fullmatch(r"[ (,]{0,2}", gap) and mentions[-1].targets & rows:
            end = span[1] + ("(" in gap and sentence.text.startswith(")", span[1]))
            mentions[-1] = replace(mentions[-1], span=(mentions[-1].span[0], end), targets=mentions[-1].targets & rows)
        else:
            mentions.append(
                LabelMention(span, rows, is_object=bool(cues.COMPARED_WITH.search(sentence.gaps[: span[0]])))
            )
    return mentions
