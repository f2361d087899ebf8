"""Finds the labels, such as "All stores", whose rows are the totals of the rows beside them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate

from qwen_assistant.ingest.drafting.cues import cues, mentions, words_of
from qwen_assistant.ingest.drafting.sample import TableSample, is_close

# No name of a thing has this form.
_HEADED_TOTAL = re.compile(r"(?i)(?:(?:grand |sub)?total|[合总小]计) ?[:：].*|.*[合小]计")
_MAX_LABELS, _MAX_MEASURES, _MAX_VALUES, _MAX_GROUPS, _MAX_RUN = 8, 4, 1_000, 200, 40
# Parts are rounded.
_TOLERANCE = 0.005
# Under a name that says nothing, the parts must add up to it this often, or be this many.
_MIN_AGREEMENTS, _MIN_PARTS = 3, 5


def draft_total_rows(sample: TableSample) -> None:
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
            groups = list(sample.groups(context).values())[:_MAX_GROUPS]
            found |= set(_totals_within(sample, label, groups, measures[:_MAX_MEASURES], named))
            found |= set(_subtotals_within(sample, label, groups, measures[:_MAX_MEASURES]))
        if found and values - found:
            table.columns[label].total_values = sorted(found)


def _is_named_a_total(value: str) -> bool:
    words = words_of(value)
    is_all = words[:1] == ("all",) and len(words) <= 3
    return (
        is_all
        or words in cues("wholes")
        or any(cue in (words[: len(cue)], words[-len(cue) :]) for cue in cues("total_values"))
    )


def _totals_within(
    sample: TableSample, label: str, groups: list[list[int]], measures: list[str], named: set[str]
) -> Iterator[str]:
    """The values whose rows hold as much as all the others of their group."""
    cells = sample.cells[label]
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
                seen[value] += bool(figure)
                if figure and count:
                    is_equal = math.isclose(figure, rest, rel_tol=_TOLERANCE if value in named else _TOLERANCE / 10)
                    equal[value] += is_equal and (count > 1 or value in named)
                    # Above provinces and their cities, a total is half of the rest.
                    covering[value] += figure >= rest or math.isclose(2 * figure, rest, rel_tol=_TOLERANCE)
                    parts[value] = max(parts[value], count)
    for value, times in seen.items():
        is_the_sum = equal[value] >= times * 0.9 > 0
        if value in named:
            # A total may be of more parts than are listed.
            is_plainly_named = words_of(value) in cues("total_values") or _is_all_of(value, sample, label)
            # "All" may also be an audience or a size.
            is_plainly_named &= times > _MIN_AGREEMENTS or words_of(value) not in cues("everyone")
            is_the_sum &= is_plainly_named or parts[value] > 1
            if is_the_sum or (is_plainly_named and covering[value] >= times * 0.9 and parts[value] > 1):
                yield value
        elif value is not None and is_the_sum and (equal[value] >= _MIN_AGREEMENTS or parts[value] >= _MIN_PARTS):
            yield value


def _is_all_of(value: str, sample: TableSample, label: str) -> bool:
    """All stores, as against All Saints."""
    first, *rest = words_of(value)
    is_own_kind = any(set(rest) & set(words) for words in sample.wordings(label))
    return first == "all" and (not rest or is_own_kind or mentions(tuple(rest), "thing"))


def _subtotals_within(sample: TableSample, label: str, groups: list[list[int]], measures: list[str]) -> Iterator[str]:
    """The values whose rows hold the sum of the same few rows above or below, as a region's of its provinces."""
    cells, seen = sample.cells[label], Counter[str]()
    runs: dict[str, Counter[frozenset[str]]] = defaultdict(Counter)
    for numbers in map(sample.numbers, measures):
        for rows in (rows for rows in groups if 2 < len(rows) == len({cells[row] for row in rows})):
            for place, row in enumerate(rows):
                if not (figure := numbers[row]):
                    continue
                seen[cells[row]] += 1
                for side in (rows[place + 1 : place + _MAX_RUN], rows[max(0, place - _MAX_RUN) : place][::-1]):
                    sums = enumerate(accumulate(numbers[other] or 0 for other in side), 1)
                    size = next((n for n, part in sums if n > 1 and is_close(part, figure)), 0)
                    runs[cells[row]].update([frozenset(cells[other] for other in side[:size])] * bool(size))
    named = []
    for value, times in seen.items():
        parts, agreements = max(runs[value].items(), key=lambda run: run[1], default=(frozenset[str](), 0))
        if value is not None and agreements >= max(times * 0.9, _MIN_AGREEMENTS):
            yield value
        # One region may equal two others by chance, but hardly two regions their own provinces.
        elif agreements >= times * 0.9 and _names_a_region(value) and not any(map(_names_a_region, parts)):
            named.append(value)
    yield from named if len(named) > 1 else ()


def _names_a_region(value: str | None) -> bool:
    return value is not None and mentions(words_of(value)[-3:], "group_of_places")
