"""Sorts the columns beside a series of periods: labels of the row, totals of the periods, and other figures."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from qwen_assistant.ingest.drafting.cues import mentions, words_of
from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.sources.cells.column import ColumnConversion, ColumnHeading
from qwen_assistant.ingest.sources.cells.numbers import read_either_way
from qwen_assistant.ingest.sources.cells.period_columns import PeriodColumns
from qwen_assistant.ingest.sources.cells.periods import split_period

_TOTAL = re.compile(
    r"(?i)(?:全年|本年|年度?)?(?:[合总小累共]计|汇总)|全年|(?:grand |sub|year )?totals?|sum|ytd|full year"
)
_AVERAGE = re.compile(r"(?i)月?平均值?|[月日年]均值?|(?:monthly )?(?:average|avg\.?|mean)")
_PLACE = re.compile(r"(?i)排名|名次|行次|rank(?:ing)?|#")
# A row of rates in a report does not add up to its total.
_MOST = 0.6


@dataclass
class SideColumns:
    # True of the row in each of its periods.
    labels: list[ColumnHeading] = field(default_factory=list)
    # Worked out from the periods. The widest total comes first.
    totals: list[ColumnHeading] = field(default_factory=list)
    averages: list[ColumnHeading] = field(default_factory=list)
    # Named as totals, though they are not the sum of the periods.
    unmatched: list[ColumnHeading] = field(default_factory=list)
    # Such as a year's target, which would be counted once for each period.
    figures: list[ColumnHeading] = field(default_factory=list)


def sort_columns(
    headings: list[ColumnHeading], readings: list[ColumnConversion], series: PeriodColumns, sample: list[list[str]]
) -> SideColumns:
    """`sample` holds the table's first rows."""
    side, periods = SideColumns(), series.positions
    widths: dict[ColumnHeading, int] = {}
    for heading in (heading for heading in headings if heading.position not in periods):
        name = re.sub(r"[(（].*[)）]", "", heading.name).strip()
        # Among rows of different measures, a column mixes amounts and percentages.
        is_number = readings[heading.position].is_number or bool(readings[heading.position].warning)
        is_label = _is_label(name) and not _TOTAL.fullmatch(name)
        if is_number and not (is_label and heading.position < min(periods)):
            widths[heading] = max(_adds_up(heading.position, run, sample) for run in _runs(heading.position, series))
        if widths.get(heading):
            side.totals.append(heading)
        elif _TOTAL.fullmatch(name):
            side.unmatched.append(heading)
        elif _AVERAGE.fullmatch(name):
            side.averages.append(heading)
        elif is_label or not is_number:
            side.labels.append(heading)
        else:
            side.figures.append(heading)
    # Something names the rows.
    if not side.labels and side.figures and side.figures[0].position < min(periods):
        side.labels.append(side.figures.pop(0))
    side.totals.sort(key=lambda heading: -widths[heading])
    return side


def _is_label(name: str) -> bool:
    is_fixed = (
        kind_by_name(name) in ("key", "label") or _PLACE.fullmatch(name) or mentions(words_of(name), "unit_price")
    )
    return bool(is_fixed) and not split_period(name)[0] and not re.search("[半全去上]年|(?i:(?:last|prior) year)", name)


def _runs(position: int, series: PeriodColumns) -> list[list[int]]:
    """The columns that one in this position may be the total of: all, a year's, a half's or a quarter's."""
    runs = [sorted(series.positions)]
    for columns in series.columns.values():
        before, after = [n for n in columns.values() if n < position], [n for n in columns.values() if n > position]
        runs += [before + after, before, before[-3:], before[-4:], before[-6:], before[-12:], after[:3]]
        runs += [[n for p, n in columns.items() if p.year == year] for year in {period.year for period in columns}]
        runs += [(before + after)[start : start + size] for size in (3, 6) for start in range(0, 12, size)]
    return runs


def _adds_up(position: int, run: list[int], sample: list[list[str]]) -> int:
    """The length of the run, if the column is its sum in most rows."""
    outcomes = []
    for cells in sample:
        if (total := read_either_way(cells[position])) and total.value:
            parts = [number.value for n in run if (number := read_either_way(cells[n]))]
            # Each part may have been rounded as it was saved.
            slack = Decimal(len(parts)).sqrt().scaleb(-total.places) / 2 if total.places else Decimal("0.5")
            outcomes.append(abs(total.value - sum(parts)) <= max(slack, min(abs(total.value) / 1000, Decimal(2))))
            if len(outcomes) > 9 and not any(outcomes):
                break
    return len(run) if any(outcomes) and sum(outcomes) >= _MOST * len(outcomes) else 0
