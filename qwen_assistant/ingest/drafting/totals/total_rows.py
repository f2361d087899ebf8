"""Finds the labels, such as "All stores", whose rows are the totals of the rows beside them."""

import math
import re
from collections import Counter
from collections.abc import Iterator

from qwen_assistant.ingest.drafting.cues import cues, words_of
from qwen_assistant.ingest.drafting.sample import Sample

# No name of a thing has this form.
_HEADED_TOTAL = re.compile(r"(?i)(?:(?:grand |sub)?total|[合总小]计) ?[:：].*|.*[合小]计")
_MAX_LABELS, _MAX_MEASURES, _MAX_VALUES = 8, 4, 1_000
# Parts are rounded.
_TOLERANCE = 0.005
# Under a name that says nothing, the parts must add up to it this often, or be this many.
_MIN_AGREEMENTS, _MIN_PARTS = 3, 5


def draft_total_rows(sample: Sample) -> None:
    table = sample.table
    measures = [c for c in sample.measures if table.columns[c].measure == "sum" or table.columns[c].level]
    time = [column for column in table.sequence if column in sample.cells]
    labels = [c for c in sample.labels if table.columns[c].is_text and sample.variety([c]) <= _MAX_VALUES][:_MAX_LABELS]
    for label in labels if measures else ():
        values = set(sample.cells[label]) - {None}
        named = {value for value in values if _is_named_a_total(value)}
        others = [c for c in sample.labels if c != label and sample.variety([c]) < sample.count][:_MAX_LABELS]
        # A column that follows from this one, as a region's code does, would part each total from its parts.
        beside = [c for c in others if sample.variety([label, c]) > sample.variety([label])]
        found = {value for value in values if _HEADED_TOTAL.fullmatch(value)}
        for context in dict.fromkeys([(*time, *beside), tuple(time)]):
            found |= set(_totals_within(sample, label, context, measures[:_MAX_MEASURES], named))
        if found and values - found:
            table.columns[label].total_values = sorted(found)


def _is_named_a_total(value: str) -> bool:
    words = words_of(value)
    is_all = words[:1] == ("all",) and len(words) <= 3
    return is_all or any(cue in (words[: len(cue)], words[-len(cue) :]) for cue in cues("total_values"))


def _totals_within(
    sample: Sample, label: str, context: tuple[str, ...], measures: list[str], named: set[str]
) -> Iterator[str]:
    """The values whose rows hold as much as all the others that share their `context`."""
    cells = sample.cells[label]
    groups = [rows for rows in sample.groups(context).values() if len(rows) > 1][:200]
    seen, equal, covering, parts = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
    for numbers in map(sample.numbers, measures):
        for rows in groups:
            sums: dict[str, float] = {}
            for row in rows:
                sums[cells[row]] = sums.get(cells[row], 0) + (numbers[row] or 0)
            plain = {value: figure for value, figure in sums.items() if value not in named and figure}
            whole = sum(plain.values())
            for value, figure in sums.items():
                rest, count = whole - plain.get(value, 0), len(plain) - (value in plain)
                if figure and count:
                    seen[value] += 1
                    is_equal = math.isclose(figure, rest, rel_tol=_TOLERANCE if value in named else _TOLERANCE / 10)
                    equal[value] += is_equal and (count > 1 or value in named)
                    # Above provinces and their cities, a total is half of the rest.
                    covering[value] += figure >= rest or math.isclose(2 * figure, rest, rel_tol=_TOLERANCE)
                    parts[value] = max(parts[value], count)
    for value, times in seen.items():
        is_the_sum = equal[value] >= times * 0.9
        if value in named:
            # A total may be of more parts than are listed.
            is_plainly_named = words_of(value) in cues("total_values") or words_of(value)[0] == "all"
            # "All" may also be an audience or a size.
            is_plainly_named &= times > _MIN_AGREEMENTS or words_of(value) not in cues("everyone")
            if is_the_sum or (is_plainly_named and covering[value] >= times * 0.9 and parts[value] > 1):
                yield value
        elif value is not None and is_the_sum and (equal[value] >= _MIN_AGREEMENTS or parts[value] >= _MIN_PARTS):
            yield value
