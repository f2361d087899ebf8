"""Claims about order. Swapped names can mislead with every figure left out."""

import re
from collections.abc import Iterator
from decimal import Decimal

from qwen_assistant.language.numbers import to_integer
from qwen_assistant.language.words import Span
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.attribution import Mention, lists_of
from qwen_assistant.summary.check.grid_reading import GridReading

_WORDS = ("first", "second", "third", "fourth", "fifth")


def false_rank(reading: GridReading) -> str | None:
    """The words of the first claim about order that the rows do not bear out."""
    if not reading.grid.is_table or len(reading.grid.rows) < 2 or not reading.grid.measures:
        return None
    for span, place, from_top in _rank_claims(reading):
        subject = _subject(span, reading)
        if subject and not _holds_place(subject, place, from_top, span, reading):
            return reading.sentence.text[slice(*span)]
    for mention, place in _listed_places(reading):
        if not any(_holds_place(mention.targets, place, end, mention.span, reading) for end in (None, False)):
            return f"{place}. {reading.sentence.text[slice(*mention.span)]}"
    return next(_false_comparisons(reading), None)


def _listed_places(reading: GridReading) -> Iterator[tuple[Mention, int]]:
    """Names that a ranking's list number, or their order after 依次, gives a place."""
    sentence = reading.sentence
    for column in reading.grid.names:
        mentions = [mention for mention in reading.labels.get(column, []) if len(mention.targets) == 1]
        if mentions and sentence.list_number and re.fullmatch(r" *█+(?: *[-–:(].*|\W*)", sentence.gaps, re.DOTALL):
            yield mentions[0], sentence.list_number
        for run in lists_of(mentions, sentence):
            is_in_order = re.search(r"(?:依次|in order)\W?[是为:]? ?$", sentence.gaps[: run[0].span[0]])
            if is_in_order and len(run) == len(reading.grid.rows):
                yield from ((mention, place) for place, mention in enumerate(run, 1))


def _rank_claims(reading: GridReading) -> Iterator[tuple[Span, int, bool | None]]:
    """Each with its place, and whether that is counted from the top; None where either end will do."""
    for match in cues.ORDINAL.finditer(reading.wording):
        is_a_name = any(m.span[0] <= match.start() < m.span[1] for m in reading.mentions)
        if is_a_name or cues.EACH_IN_TURN.search(reading.wording, max(0, match.start() - 4), match.end() + 1):
            continue
        written = match["han"] or match["digit"] or match["nth"]
        place = to_integer(written) if written else _WORDS.index(match["word"] or "first") + 1
        from_bottom = match["bottom"] or re.search("倒数|[低少小短]$", match[0]) or cues.LOWEST.search(match[0])
        yield match.span(), 2 if match["runner_up"] else place, False if from_bottom else None
    wording = cues.ORDINAL.sub(lambda match: " " * len(match[0]), reading.wording)
    column_names = " ".join(field.name.lower() for field in reading.grid.fields)
    for pattern, from_top in ((cues.HIGHEST, True), (cues.LOWEST, False)):
        for match in pattern.finditer(wording):
            if match[0] not in column_names and not _is_of_several(reading.sentence.clause_at(match.span()), reading):
                yield match.span(), 1, from_top


def _is_of_several(clause: Span, reading: GridReading) -> bool:
    """As in "the three highest" and "one of the highest"."""
    counts = (amount.quantity for amount in reading.sentence.amounts if amount.quantity.in_words)
    return bool(cues.SOME_OF_THE_TOP.search(reading.wording[slice(*clause)])) or any(
        clause[0] <= count.span[0] < clause[1] and count.value <= len(reading.grid.rows) for count in counts
    )


def _subject(span: Span, reading: GridReading) -> frozenset[int] | None:
    """The one row that a rank is claimed for: the nearest name in its clause, else the sentence's subject so far."""
    start, end = reading.sentence.clause_at(span)
    starts_afresh = cues.PART_BREAK.search(reading.sentence.gaps[max(0, start - 1) : start])
    is_brief = end - start <= span[1] - span[0] + 12 and not starts_afresh
    for mentions in reading.labels.values():
        runs = lists_of(mentions, reading.sentence)
        here = [run for run in runs if run[-1].span[1] > start and run[0].span[0] < end]
        earlier = [run for run in runs if run[-1].span[1] <= start and not run[0].is_object]
        run = min(here, key=lambda run: _distance(run[0], span), default=earlier[-1] if earlier and is_brief else [])
        if len(run) == 1 and len(run[0].targets) == 1:
            return run[0].targets
    return None


def _distance(mention: Mention, span: Span) -> int:
    return max(span[0] - mention.span[1], mention.span[0] - span[1])


def _measures(reading: GridReading, clause: Span) -> list[dict[int, Decimal]]:
    named = {c for m in reading.columns for c in m.targets if clause[0] <= m.span[0] < clause[1]}
    return [reading.grid.values(column) for column in named or reading.grid.measures]


def _holds_place(subject: frozenset[int], place: int, from_top: bool | None, span: Span, reading: GridReading) -> bool:
    (row,) = subject
    if from_top is None and row == place - 1:
        return True
    is_last_row = row == len(reading.grid.rows) - 1
    if from_top is False and place == 1 and is_last_row and cues.ORDINAL.match(reading.sentence.gaps, span[0]):
        return True
    for values in _measures(reading, reading.sentence.clause_at(span)):
        if row in values:
            sign = -1 if from_top is False else 1
            ahead = sum(sign * value > sign * values[row] for value in values.values())
            if ahead < place <= ahead + list(values.values()).count(values[row]):
                return True
    return False


def _false_comparisons(reading: GridReading) -> Iterator[str]:
    for mentions in reading.labels.values():
        for position, other in enumerate(mentions):
            subject = next((m for m in reversed(mentions[:position]) if not m.is_object), None)
            direction = reading.direction(other.span)
            if not (other.is_object and subject and direction and len(subject.targets) == len(other.targets) == 1):
                continue
            (first,), (second,) = subject.targets, other.targets
            clause = reading.sentence.clause_at(other.span)
            gaps = [v[first] - v[second] for v in _measures(reading, clause) if first in v and second in v]
            is_of_places = re.search("领先|落后|ahead|behind", reading.sentence.gaps[slice(*clause)])
            is_by_place = is_of_places and (second - first) * direction > 0
            if gaps and not is_by_place and not any(gap * direction > 0 for gap in gaps):
                yield reading.sentence.text[subject.span[0] : clause[1]]
