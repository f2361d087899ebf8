"""The days on which a measure, or a segment of it, was outside its band or had no data."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from typing import Literal

import numpy as np

from qwen_assistant.analysis.cubes import (
    BOTTOM,
    MAX_GROUPS,
    ROWS,
    TOP,
    MeasureCube,
    covering,
    cube_of_days,
    singles_and_pairs,
)
from qwen_assistant.analysis.daily_baseline import MIN_DAYS, DailyBaseline, PredictionBand
from qwen_assistant.analysis.dimensions import Dimension, Segment
from qwen_assistant.analysis.history import DailyTotals, values_of
from qwen_assistant.analysis.measure import FilteredMeasure
from qwen_assistant.analysis.noise import divided
from qwen_assistant.analysis.outcome import AnalysisOutcome, RankedFinding, finding_of
from qwen_assistant.analysis.rounding import as_number, estimate, exact
from qwen_assistant.analysis.segment_baselines import SegmentBaselines, is_missing, like_days, segment_days
from qwen_assistant.answer import AnalysisFinding, AnomalyBandDay
from qwen_assistant.forecast.model.calendar import country_code
from qwen_assistant.forecast.model.calendar_features import calendar_features
from qwen_assistant.forecast.model.history import YEAR, Floats
from qwen_assistant.language.calendar import Days, format_days
from qwen_assistant.language.messages import say

MAX_FINDINGS = 10
# Before the period: for the total, two of each holiday; for a segment, eight of each weekday.
HISTORY_DAYS, _SEGMENT_HISTORY_DAYS = 2 * YEAR + 42, 63
_DAYS_DRAWN_BEFORE, _DAYS_DRAWN_AFTER = 27, 7
# A pair must depart this much further than one of its dimensions alone to be named in its place.
_PAIR_HANDICAP = 0.9
# How the false-alarm chance is shared among the total, single dimensions and pairs.
_SHARE_OF_CHANCE = (0.35, 0.4, 0.25)
_STRENGTH_OF_MISSING_DATA = 3.0
_MAX_SEGMENTS_A_DAY = 3
_SEGMENTS_FOR_A_ROW = 2


@dataclass(frozen=True)
class _AnomalousDay:
    # Counted from the first day of the total's history.
    day: int
    kind: Literal["high", "low", "missing"]
    strength: float
    segment: Segment = field(default_factory=Segment)
    # Of a segment: its series, its place among them, and the departure at the band's edge.
    source: tuple[SegmentBaselines, int, float] | None = None


@dataclass
class AnomalyDetector:
    """Finds the anomalous days of one measure in a period, in its total and in its segments."""

    measure: FilteredMeasure
    dimensions: list[Dimension]
    period: Days
    # The first day of its data.
    first_day: date
    chance: float
    # Segments already reported as changed, which are not named again for each of their days.
    changes: list[AnalysisFinding] = field(default_factory=list)

    def found(self) -> AnalysisOutcome:
        start = max(self.period[0] - timedelta(HISTORY_DAYS), self.first_day)
        if (cube := cube_of_days(self.measure, [], (start, self.period[1]))) is None:
            return self._noted("analysis_no_rows", days=format_days(*self.period, self.measure.language))
        self._daily = daily = DailyTotals(self.measure, start, cube)
        if not daily.is_daily or self._is_a_ledger():
            return self._noted("analysis_not_daily")
        usual = DailyBaseline(daily.values, start, self.measure.database.country)
        if not usual.has_enough_days:
            return self._noted("analysis_too_few_days", needed=MIN_DAYS)
        self._tested = daily.flags(self.period)
        self._band = usual.band(self._tested, self.chance * _SHARE_OF_CHANCE[0])
        of_segments = list(self._odd_segment_days())
        odd = [*(own for own in self._odd_days() if not self._is_explained(own, of_segments)), *of_segments]
        odd = [own for own in odd if not any(_is_part_of(own, change) for change in self.changes)]
        runs = sorted(self._runs(odd), key=lambda run: -round(_strength_of(run), 6))
        outcome = AnalysisOutcome([RankedFinding(self._finding(run), _strength_of(run)) for run in runs[:MAX_FINDINGS]])
        if len(runs) > MAX_FINDINGS:
            outcome.notes += self._noted("analysis_more_anomalies", count=len(runs) - MAX_FINDINGS).notes
        known = exact(float(daily.sums[self._tested, TOP].sum()))
        total, sql = self.measure.figure(self.period, known=None if self.measure.is_level else known)
        outcome.add("total", total or Decimal(0), start=self.period[0], end=self.period[1], sql=sql)
        return outcome

    def _is_a_ledger(self) -> bool:
        """Whether it is a balance with rows only for the things that moved each day, so that a day's sum is useless."""
        rows = self._daily.sums[self._daily.has_rows, ROWS]
        return self.measure.is_level and bool(np.mean(np.diff(rows) != 0) > 0.3 if len(rows) > 1 else False)

    def _odd_days(self) -> Iterator[_AnomalousDay]:
        daily, band = self._daily, self._band
        for day in np.flatnonzero(self._tested & (daily.gaps | (abs(band.distance) > 1))).tolist():
            if daily.has_rows[day]:
                yield _AnomalousDay(day, "high" if band.distance[day] > 0 else "low", abs(band.distance[day]))
            else:
                yield _AnomalousDay(day, "missing", _STRENGTH_OF_MISSING_DATA)

    @cached_property
    def _offset(self) -> int:
        """Where the segments' shorter history starts in the total's."""
        return max(0, int(self._tested.argmax()) - _SEGMENT_HISTORY_DAYS)

    def _views(self) -> list[MeasureCube]:
        days = self._daily.days[self._offset], self.period[1]
        most = MAX_GROUPS // 2 // ((days[1] - days[0]).days + 1)
        # Among more segments than that, each has too few rows a day to be judged.
        rows = self._daily.sums[self._offset :, ROWS]
        thinnest = min(most, _SEGMENTS_FOR_A_ROW * float(np.median(rows[rows > 0])) if rows.any() else 0)
        # A count of different things cannot be added up from finer groups.
        alone = [(own,) for own in self.dimensions if own.size <= thinnest]
        sets = alone if self.measure.formula.counts_distinct else covering(self.dimensions, most, thinnest)
        views = singles_and_pairs([cube for own in sets if (cube := cube_of_days(self.measure, own, days))])
        return [view for view in views if 1 < len(view.codes) <= thinnest]

    def _odd_segment_days(self) -> Iterator[_AnomalousDay]:
        """For each day, those of the one dimension or pair that holds its oddest segment."""
        daily, offset = self._daily, self._offset
        tested, has_rows = self._tested[offset:], daily.has_rows[offset:]
        calendar = calendar_features(country_code(self.measure.database.country), daily.days[offset], len(tested))
        alike, is_holiday = like_days(calendar, has_rows), calendar.in_break | calendar.make_up
        series = [segment_days(view, self.measure.formula, alike, is_holiday, tested) for view in self._views()]
        tests = [
            sum(np.isfinite(s.noise[:, tested]).sum() for s in series if len(s.cube.dimensions) == n) for n in (1, 2)
        ]
        best: dict[int, tuple[float, list[_AnomalousDay]]] = {}
        for own in series:
            size = len(own.cube.dimensions)
            least = own.threshold(self.chance * _SHARE_OF_CHANCE[size], int(tests[size - 1]))
            departures = np.where(
                is_missing(own.cube, has_rows, alike, tested) & ~is_holiday,
                np.minimum(own.departures, -least),
                own.departures,
            )
            for day in np.flatnonzero(tested & (abs(departures) >= least).any(0)).tolist():
                score, odd = self._of_one_day(own, day, departures[:, day], least)
                so_far, earlier = best.get(day, (0.0, []))
                # Several odd pairs within one odd member are that member.
                is_within = len(odd) > 1 and all(earlier[0].segment.holds(o.segment) for o in odd if earlier)
                if score > so_far * (1 + 1e-6) and not (earlier and is_within):
                    best[day] = score, odd
        return (own for _, odd in best.values() for own in odd)

    def _of_one_day(
        self, series: SegmentBaselines, day: int, departures: Floats, least: float
    ) -> tuple[float, list[_AnomalousDay]]:
        sums, usual = series.cube.sums[:, day], self._band.expected[self._offset + day]
        tops, expected = sums[:, TOP], series.expected[:, day]
        # Of two members, each departs from the other alike. Put right, the one that moved leaves the whole as usual.
        whole = usual * (sums[:, BOTTOM].sum() if self.measure.formula.is_ratio else 1)
        rest_moved = abs(np.log(np.maximum(divided(tops.sum() - tops + expected, np.array(whole)), 1e-9)))
        own_moved = abs(np.log(np.maximum(divided(tops * (tops.sum() - tops + expected), expected * whole), 1e-9)))
        scores = abs(departures) * (abs(departures) >= least) * np.where(rest_moved > own_moved, 0.5, 1)
        first, *others = np.argsort(-scores.round(6), kind="stable")[:_MAX_SEGMENTS_A_DAY]
        # The others were held against a rest that the first was part of.
        rests = tops.sum() - tops
        corrected = expected * divided(rests - tops[first] + expected[first], rests)
        is_still_odd = (abs(tops - corrected) >= least * series.noise[:, day] * np.maximum(corrected, 1e-9)) | (
            sums[:, ROWS] == 0
        )
        odd = [
            _AnomalousDay(
                self._offset + day,
                "missing" if not sums[cell, ROWS] else "high" if departures[cell] > 0 else "low",
                abs(departures[cell]) / least,
                series.cube.segment(cell),
                (series, cell, least),
            )
            for cell in (first, *(cell for cell in others if scores[cell] and is_still_odd[cell] and len(tops) > 2))
        ]
        return scores[first] * (_PAIR_HANDICAP if len(series.cube.dimensions) == 2 else 1), odd

    def _is_explained(self, whole: _AnomalousDay, of_segments: list[_AnomalousDay]) -> bool:
        """Whether the day's total would be in its band but for its odd segments."""
        day, sums = whole.day - self._offset, self._daily.sums[whole.day].copy()
        sources = [own.source for own in of_segments if own.day == whole.day and own.source]
        sums[TOP] += sum(series.expected[cell, day] - series.cube.sums[cell, day, TOP] for series, cell, _ in sources)
        return bool(
            sources and self._band.low[whole.day] <= values_of(sums, self.measure) <= self._band.high[whole.day]
        )

    def _runs(self, odd: list[_AnomalousDay]) -> Iterator[list[_AnomalousDay]]:
        """Groups consecutive days of one segment and kind into one finding, where their figures add up."""

        def series(own: _AnomalousDay) -> tuple[str, str]:
            return str(own.segment.to_dict()), own.kind

        for (_, kind), days in groupby(sorted(odd, key=lambda own: (series(own), own.day)), key=series):
            adds_up = kind == "missing" or self.measure.grows_with_days
            for _, run in groupby(enumerate(days), key=lambda item: item[1].day - item[0] * adds_up):
                yield [own for _, own in run]

    def _finding(self, run: list[_AnomalousDay]) -> AnalysisFinding:
        measure, daily, first = self.measure, self._daily, run[0]
        offset, values, band = self._series_of(first)
        own = slice(first.day - offset, run[-1].day - offset + 1)
        days = daily.days[first.day], daily.days[run[-1].day]
        known = None if first.kind == "missing" else exact(float(values[own].sum()))
        value, sql = measure.figure(days, first.segment.test, known)
        size = float(np.median(abs(band.expected)))
        joined = np.sum if measure.grows_with_days else np.mean
        expected, low, high = (
            estimate(float(joined(line[own])), size) for line in (band.expected, band.low, band.high)
        )
        drawn = range(max(own.start - _DAYS_DRAWN_BEFORE, 0), min(own.stop + _DAYS_DRAWN_AFTER, len(values)))
        return finding_of(
            first.segment,
            measure.language,
            value,
            expected,
            kind=first.kind,
            sql=sql,
            days=days,
            low=as_number(low),
            high=as_number(high),
            series=[
                AnomalyBandDay(
                    daily.days[offset + n],
                    None if (figure := exact(float(values[n]))) is None else as_number(figure),
                    *(as_number(estimate(line[n], size)) for line in (band.expected, band.low, band.high)),
                )
                for n in drawn
            ],
        )

    def _series_of(self, odd: _AnomalousDay) -> tuple[int, Floats, PredictionBand]:
        """The day on which the anomaly's series starts, the series' values, and its band."""
        if odd.source is None:
            return 0, self._daily.values, self._band
        series, cell, least = odd.source
        sums = series.cube.sums[cell]
        bottoms = sums[:, BOTTOM] if self.measure.formula.is_ratio else np.ones(1)
        expected, low, high = (divided(line, bottoms) for line in (series.expected[cell], *series.band(cell, least)))
        values = np.where(sums[:, ROWS] > 0, values_of(sums, self.measure), np.nan)
        return self._offset, values, PredictionBand(expected, low, high, series.departures[cell] / least)

    def _noted(self, key: str, **values: object) -> AnalysisOutcome:
        return AnalysisOutcome(notes=[say(key, self.measure.language, name=self.measure.column.name, **values)])


def _is_part_of(odd: _AnomalousDay, change: AnalysisFinding) -> bool:
    """Whether it is of the changed segment; or of one within or around that, and off in the same direction."""
    own, changed = odd.segment.to_dict().items(), change.segment.items()
    is_nested = bool(own) and (own <= changed or changed <= own)
    return own == changed or (is_nested and odd.kind == ("high" if (change.difference or 0) > 0 else "low"))


def _strength_of(run: list[_AnomalousDay]) -> float:
    return float(np.sqrt(sum(own.strength**2 for own in run)))
