"""Other ways to split a change: by the calendar, into volume and price, into mix and rate, by who came and went."""

from decimal import Decimal
from typing import Any

import numpy as np
from sqlglot import exp

from qwen_assistant.analysis.cubes import BOTTOM, ROWS, TOP, MeasureCube
from qwen_assistant.analysis.daily_baseline import DailyBaseline
from qwen_assistant.analysis.dimensions import Dimension
from qwen_assistant.analysis.history import DailyTotals
from qwen_assistant.analysis.measure import FilteredMeasure, column_at
from qwen_assistant.analysis.noise import MEDIAN_SQUARE, divided, pairs_of_days
from qwen_assistant.forecast.measures import row_count_label
from qwen_assistant.language.calendar import Days
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, is_money

# Where more than this share of each period is of members that the other lacks, the column names a time, not a thing.
_MOST_TURNOVER = 0.9
# The variance of a day's number of rows over its mean. It is 1 or more where rows come by chance.
_LEAST_DISPERSION = 0.25
_ROWS_TO_SEE_TWINS = 20_000


def calendar_growth(daily: DailyTotals, base: Days, period: Days) -> tuple[float, float, float]:
    """The growth that the number of days would give; that with their weekdays; and that with their holidays too."""
    is_held = ~np.isnan(daily.values)
    before, after = daily.flags(base) & is_held, daily.flags(period) & is_held
    if not (daily.is_daily and daily.measure.grows_with_days and before.any() and after.any()):
        return 1, 1, 1
    growths = [float(after.sum() / before.sum())]
    for weights in DailyBaseline(daily.values, daily.start, daily.measure.database.country).weights():
        is_open = weights[before].sum() > 0.01 * before.sum()
        growths.append(float(weights[after].sum() / weights[before].sum()) if is_open else growths[-1])
    return growths[0], growths[1], growths[2]


def volume_of(
    measure: FilteredMeasure, dimensions: list[Dimension], daily: DailyTotals | None
) -> tuple[exp.Expr, str] | None:
    """What a sum of money is the price of, with its name: the pieces or the like, else the rows if they are events."""
    entries = [(name, measure.entry((table, name))) for table, name in measure.amounts]
    is_priced = any(is_money(name, entry) or has_cue([name, *entry.names], "price") for name, entry in entries)
    if not (is_priced and measure.formula.is_plain_sum) or measure.is_level:
        return None
    table, language = measure.database.catalog.tables[measure.table], measure.language
    counts = {
        name: entry
        for name, entry in table.columns.items()
        if entry.measure == "sum" and not (is_money(name, entry) or entry.level or entry.ratio or entry.apart_by)
        if entry.once_per == measure.once_per
    }
    pieces = [name for name, entry in counts.items() if has_cue([name, *entry.names], "pieces")]
    for name in (pieces or list(counts) * (len(counts) == 1))[:1]:
        return exp.Sum(this=column_at((measure.table, name))), counts[name].name_in(language, name)
    label = row_count_label(measure.table, measure.database, language)
    return (exp.Count(this=exp.Star()), label) if daily and _rows_are_events(daily, dimensions) else None


def _rows_are_events(daily: DailyTotals, dimensions: list[Dimension]) -> bool:
    """Whether a row is a sale or the like, and not a total, of which there are as many however much is sold.

    The number of events varies from day to day, and some are alike in their day and all their dimensions.
    """
    measure, rows = daily.measure, daily.sums[:, ROWS]
    if measure.database.catalog.tables[measure.table].counted_by:
        return True
    pairs = next(pairs_of_days(daily.has_rows, np.zeros(len(rows), dtype=bool), [7]), None)
    if pairs is None:
        return False
    first, second = (rows[own] for own in pairs)
    # The median, so that a branch that opens or a day half loaded does not count.
    if np.median((second - first) ** 2 / (second + first)) < _LEAST_DISPERSION * MEDIAN_SQUARE:
        return False
    start = max(0, int((np.cumsum(rows[::-1]) >= _ROWS_TO_SEE_TWINS).sum()) - 1)
    keys, count = [measure.day, *(column_at(own.place) for own in dimensions)], exp.Count(this=exp.Star())
    twins = measure.select([count], [(daily.days[start], daily.days[-1])], keys).having(count > 1)
    return bool(measure.fetch(twins.limit(1), 1))


def volume_part(before: Decimal, volumes: tuple[Decimal, Decimal]) -> Decimal | None:
    """The change in volume, at the earlier price."""
    return before * (volumes[1] / volumes[0] - 1) if min(volumes) > 0 else None


def mix_part(singles: list[MeasureCube]) -> tuple[float, Dimension] | None:
    """What shifting shares alone would do to a ratio, by the dimension in which they do the most."""
    parts = []
    for cube in singles:
        tops, bottoms = cube.sums[..., TOP], cube.sums[..., BOTTOM]
        rates = divided(tops, bottoms)
        # A new member has no earlier rate, so all that it brings is mix.
        earlier = np.where(bottoms[:, 0] != 0, rates[:, 0], rates[:, 1])
        shares = divided(bottoms, bottoms.sum(0))
        parts.append((float(earlier @ (shares[:, 1] - shares[:, 0])), cube.dimensions[0]))
    return max(parts, key=lambda part: float(f"{abs(part[0]):.9g}"), default=None)


def turnover(cube: MeasureCube) -> tuple[list[Any], list[Any], float, float]:
    """Of one dimension: its new members and its lost ones, and their shares of their periods' rows."""
    rows = cube.sums[..., ROWS]
    is_new, is_lost = rows[:, 0] == 0, rows[:, 1] == 0
    new, lost = ([cube.values[0][code] for code in cube.codes[own, 0]] for own in (is_new, is_lost))
    return (
        new,
        lost,
        rows[is_new, 1].sum() / max(rows[:, 1].sum(), 1),
        rows[is_lost, 0].sum() / max(rows[:, 0].sum(), 1),
    )


def names_a_time(cube: MeasureCube) -> bool:
    return min(turnover(cube)[2:]) > _MOST_TURNOVER
