"""A measure day by day, telling days on which nothing happened from gaps in the records."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property

import numpy as np
from sqlglot import exp

from qwen_assistant.analysis.cubes import BOTTOM, ROWS, TOP, MeasureCube
from qwen_assistant.analysis.measure import FilteredMeasure
from qwen_assistant.forecast.measures import dated_rows
from qwen_assistant.forecast.model.history import Flags, Floats
from qwen_assistant.forecast.series import figures_by_day, zero_days
from qwen_assistant.language.calendar import Days, each_day
from qwen_assistant.language.working_days import is_public_holiday

_FEW_PAUSES, _DAYS_FOR_A_PAUSE = 3, 25


@dataclass(frozen=True)
class DailyTotals:
    measure: FilteredMeasure
    start: date
    cube: MeasureCube

    @cached_property
    def days(self) -> list[date]:
        return each_day(self.start, self.start + timedelta(self.cube.sums.shape[1] - 1))

    def flags(self, period: Days) -> Flags:
        return np.array([period[0] <= day <= period[1] for day in self.days])

    @cached_property
    def sums(self) -> Floats:
        return np.asarray(self.cube.sums.sum(0))

    @property
    def has_rows(self) -> Flags:
        return self.sums[:, ROWS] > 0

    @cached_property
    def is_daily(self) -> bool:
        """False for weekly or monthly figures, each stored under one day."""
        steps = np.diff(np.flatnonzero(self.has_rows))
        unit = self.measure.database.days.unit(self.measure.dated_by[0])
        return unit == "day" and not (len(steps) > 2 and not (steps % 7).any() and not self.measure.where)

    @cached_property
    def values(self) -> Floats:
        """NaN where there is no figure: in a gap, and for a ratio or a level on a day without rows."""
        values = values_of(self.sums, self.measure)
        is_zero = self.measure.grows_with_days or self.measure.formula.counts_distinct
        is_held = self.has_rows | (~self.gaps & is_zero & (not self.measure.formula.is_ratio))
        return np.where(is_held & (np.cumsum(self.has_rows) > 0), values, np.nan)

    @cached_property
    def gaps(self) -> Flags:
        """The days, after its first, for which its table should have rows and has none."""
        lacking = [self.days[n] for n in np.flatnonzero(~self.has_rows & (np.cumsum(self.has_rows) > 0))]
        missing = set(self._missing(lacking)) if lacking and self.is_daily else set()
        return np.array([day in missing for day in self.days])

    def is_overdue(self, until: date) -> bool:
        """Whether rows should have come between its last day and that one."""
        waited = each_day(self.days[-1] + timedelta(1), min(until, self.days[-1] + timedelta(60)))
        held = [day.toordinal() for day in self._table_rows]
        return bool(waited and (len(waited) >= np.diff(held).max(initial=1) or self._missing(waited)))

    def _missing(self, days: list[date]) -> list[date]:
        rows, country = self._table_rows, self.measure.database.country
        holidays = [day in rows for day in self.days if is_public_holiday(country, day)]
        may_close = sum(holidays) < max(3, 0.9 * len(holidays) - 1)

        def unexplained(own: list[date]) -> list[date]:
            usual = set(zero_days(own, rows))
            return [day for day in own if day not in usual and not (may_close and is_public_holiday(country, day))]

        # Where days without rows keep coming, as between a few large orders, nothing happened on them.
        lacking = set(unexplained([day for day in self.days if day not in rows and day > min(rows, default=day)]))
        pauses = sum(day - timedelta(1) not in lacking for day in lacking)
        return [] if pauses > _FEW_PAUSES + len(self.days) / _DAYS_FOR_A_PAUSE else unexplained(days)

    @cached_property
    def _table_rows(self) -> dict[date, Decimal]:
        """The table's number of rows on each day, ignoring the measure's filters."""
        measure = self.measure
        if not measure.rows.args.get("where"):
            return {self.days[n]: Decimal(self.sums[n, ROWS]) for n in np.flatnonzero(self.has_rows)}
        rows, _ = dated_rows(measure.table, measure.database)
        query = rows.select(measure.day, exp.Count(this=exp.Star())).where(measure.within((self.start, self.days[-1])))
        return dict(sorted(figures_by_day(query.group_by(measure.day), measure.database, len(self.days)).items()))


def values_of(sums: Floats, measure: FilteredMeasure) -> Floats:
    """The measure's figures. A ratio with nothing under it is NaN."""
    if not measure.formula.is_ratio:
        return sums[..., TOP]
    return sums[..., TOP] / np.where(sums[..., BOTTOM] != 0, sums[..., BOTTOM], np.nan)
