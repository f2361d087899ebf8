"""Where a measure changed between two periods: its findings, and the parts that add up to the difference."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from itertools import combinations
from math import prod

import numpy as np
from sqlglot import exp

from qwen_assistant.analysis import splits
from qwen_assistant.analysis.cubes import (
    BOTTOM,
    ROWS,
    TOP,
    MeasureCube,
    covering,
    cube_of_days,
    cube_of_periods,
    cubes_in_one_scan,
    days_of_segments,
)
from qwen_assistant.analysis.dimensions import Dimension
from qwen_assistant.analysis.history import DailyTotals
from qwen_assistant.analysis.measure import FilteredMeasure
from qwen_assistant.analysis.noise import NoiseModel, noise_of, unsteadiness
from qwen_assistant.analysis.outcome import AnalysisOutcome, RankedFinding, finding_of
from qwen_assistant.analysis.overlaps import SegmentOverlaps
from qwen_assistant.analysis.rounding import as_number, estimate, percent_of
from qwen_assistant.analysis.search import SegmentCandidate, SegmentSearch
from qwen_assistant.answer.analysis import DerivedKind
from qwen_assistant.forecast.model.history import Flags
from qwen_assistant.language.calendar import Days, format_day_list, format_days
from qwen_assistant.language.messages import join, say

MAX_FINDINGS = 5
MAX_CELLS = 40_000
# Up to so many combinations of all the dimensions, the engine can hold them all at little cost.
CELLS_FOR_ONE_SCAN = 600_000
# Before the periods, to learn the weekdays and the noise from.
HISTORY_DAYS = 84
_MAX_NOISE_MEMBERS = 30
_MAX_GAPS_NAMED = 10


@dataclass
class ChangeAnalysis:
    """Explains one measure's change from a base period: by segment, calendar, volume and price, mix and rate."""

    measure: FilteredMeasure
    dimensions: list[Dimension]
    base: Days
    period: Days
    # The first day of its data.
    first_day: date
    chance: float

    def explained(self) -> AnalysisOutcome:
        """The totals, findings and parts. With no rows in one period, there is only the other's total and a note."""
        measure, outcome = self.measure, AnalysisOutcome()
        totals = {}
        sides: list[tuple[int, DerivedKind, Days]] = [(1, "total", self.period), (0, "base", self.base)]
        for n, kind, days in sides:
            if self._overlaps.sums(self._overlaps.everything)[n, ROWS]:
                totals[n], sql = measure.figure(days, known=self._overlaps.tops(self._overlaps.everything)[n])
            if (value := totals.get(n)) is None:
                outcome.notes.append(self._say("analysis_no_rows", days=format_days(*days, measure.language)))
            else:
                outcome.add(kind, value, start=days[0], end=days[1], sql=sql)
        before, after = totals.get(0), totals.get(1)
        if before is not None and after is not None:
            outcome.add("difference", after - before, percent=percent_of(after - before, before))
            self._add_parts(outcome, before, after)
            self._add_splits(outcome, before, after)
            self._add_notes(outcome)
        return outcome

    @cached_property
    def _daily(self) -> DailyTotals | None:
        """The daily figures split by one dimension, whose members' moves from day to day show the noise."""
        start = max(min(self.base[0], self.period[0]) - timedelta(HISTORY_DAYS), self.first_day)
        by_size = sorted(self.dimensions, key=lambda own: own.size)
        chosen = [own for own in by_size if own.size <= _MAX_NOISE_MEMBERS][-1:] or by_size[:1]
        cube = cube_of_days(self.measure, chosen, (start, max(self.base[1], self.period[1])))
        return DailyTotals(self.measure, start, cube) if cube else None

    @cached_property
    def _growths(self) -> tuple[float, float, float]:
        return splits.calendar_growth(self._daily, self.base, self.period) if self._daily else (1, 1, 1)

    @cached_property
    def _cubes(self) -> list[MeasureCube]:
        dimensions, rows = self.dimensions, np.inf
        if daily := self._daily:
            rows = daily.sums[daily.flags(self.base) | daily.flags(self.period), ROWS].sum()
        cells = prod(own.size for own in dimensions)
        if min(rows, cells) <= MAX_CELLS:
            cubes = [cube_of_periods(self.measure, dimensions, self.base, self.period)] if dimensions else []
        elif cells <= CELLS_FOR_ONE_SCAN:
            # Adding up groups is cheap, so the sets may be small, which makes fewer rows to fetch.
            pairs = (first.size * second.size for first, second in combinations(dimensions, 2))
            sets = covering(dimensions, min(max([MAX_CELLS // 10, *pairs]), MAX_CELLS))
            cubes = cubes_in_one_scan(self.measure, dimensions, sets, self.base, self.period)
        else:
            sets = covering(dimensions, MAX_CELLS)
            cubes = [cube_of_periods(self.measure, own, self.base, self.period) for own in sets]
        kept = ((cube, [d for d in cube.dimensions if not splits.names_a_time(cube.by(d))]) for cube in cubes if cube)
        return [cube if len(own) == len(cube.dimensions) else cube.by(*own) for cube, own in kept if own]

    @cached_property
    def _singles(self) -> list[MeasureCube]:
        return list({own.key: cube.by(own) for cube in self._cubes for own in cube.dimensions}.values())

    @cached_property
    def _lags(self) -> list[int]:
        """How far apart the days are whose differences show the noise, the best first."""
        lengths = [(end - start).days + 1 for start, end in (self.base, self.period)]
        apart = abs(self.period[1] - self.base[1]).days
        # Where the periods hold different weekdays, the members' own weekly patterns are noise too.
        has_like_weekdays = min(lengths) >= 14 or not (lengths[0] % 7 or lengths[1] % 7)
        has_like_weekdays |= lengths[0] == lengths[1] and not apart % 7
        return [apart, 7] if self.measure.is_level else [7] * has_like_weekdays

    @cached_property
    def _search(self) -> SegmentSearch:
        daily, formula, lags = self._daily, self.measure.formula, self._lags
        noise = noise_of(daily.cube, formula, daily.flags(self.period), lags) if daily else NoiseModel(formula.is_ratio)
        return SegmentSearch(noise, max(self._growths[2], 1e-3), self.chance)

    @cached_property
    def _candidates(self) -> list[SegmentCandidate]:
        """Each with its threshold raised as far as its own days stray more than the search assumed."""
        found, daily = self._search.candidates(self._cubes), self._daily
        if not (found and daily and self._search.noise.freedom):
            return found
        tests = [*filter(None, (own.segment.test for own in found))]
        widenings = (
            unsteadiness(self._search.noise, sums, daily.sums, daily.flags(self.period), self._lags)
            for sums in days_of_segments(self.measure, tests, (daily.start, daily.days[-1]))
        )
        return [replace(own, threshold=own.threshold * by) for own, by in zip(found, widenings, strict=True)]

    @cached_property
    def _volume(self) -> tuple[exp.Expr, str] | None:
        return splits.volume_of(self.measure, self.dimensions, self._daily)

    @cached_property
    def _turnover(self) -> tuple[Dimension | None, dict[DerivedKind, exp.Expr]]:
        """The dimension in which most came and went, things before traits; and tests for its new and lost members."""
        found = [(cube.dimensions[0], *splits.turnover(cube)) for cube in self._singles]
        if not found or self.measure.formula.is_ratio or not self.measure.formula.is_plain_sum:
            return None, {}
        dimension, new, lost, *_ = max(found, key=lambda own: round(own[3] + own[4], 9) * (1 + own[0].names_things))
        members: dict[DerivedKind, list[object]] = {"new": new, "lost": lost}
        return dimension, {kind: dimension.holds(*values) for kind, values in members.items() if values}

    @cached_property
    def _overlaps(self) -> SegmentOverlaps:
        tests = [*filter(None, (own.segment.test for own in self._candidates)), *self._turnover[1].values()]
        return SegmentOverlaps(self.measure, tests, self.base, self.period, self._volume and self._volume[0])

    def _add_parts(self, outcome: AnalysisOutcome, before: Decimal, after: Decimal) -> None:
        overlaps, noise = self._overlaps, self._search.noise
        rest = overlaps.everything
        kept: list[tuple[int, Flags, float]] = []
        # The search only estimated the overlaps. What an earlier finding explains is no finding.
        for position, candidate in enumerate(self._candidates):
            own = rest & overlaps.passing(position)
            sums, others = overlaps.sums(own), overlaps.sums(rest & ~own)
            if noise.is_ratio and candidate.rest_growth:
                # Added up, the other rows' ratio moves with their mix too. The search saw past that.
                others[0, TOP] *= noise.growth(others) / candidate.rest_growth
            strength = abs(float(noise.departure(sums, others))) / candidate.threshold
            if strength >= 1 and self._search.is_large(sums, others) and len(kept) < MAX_FINDINGS:
                kept.append((position, own, strength))
                rest = rest & ~own
        turnover = {}
        for position, kind in enumerate(self._turnover[1], len(self._candidates)):
            turnover[kind] = rest & overlaps.passing(position)
            rest = rest & ~turnover[kind]
        growth = float(noise.growth(overlaps.sums(rest))) or self._growths[2]
        size = max(abs(before), abs(after))
        outcome.findings = [self._finding(position, own, strength, growth) for position, own, strength in kept]
        left = after - before - sum(found.part for found in outcome.findings)
        steps = [estimate(float(before) * (own - 1), size) for own in self._growths]
        if any(steps):
            outcome.add("calendar", steps[2])
            parts: dict[DerivedKind, Decimal] = {
                "days": steps[0],
                "weekdays": steps[1] - steps[0],
                "holidays": steps[2] - steps[1],
            }
            for kind, part in (item for item in parts.items() if item[1]):
                outcome.add(kind, part)
        for kind, own in (item for item in turnover.items() if item[1].any()):
            earlier, later = overlaps.tops(own)
            part = later - earlier
            outcome.add(kind, part, by=self._turnover[0] and self._turnover[0].name_in(self.measure.language))
            left -= part
        outcome.add("remainder", left - steps[2])

    def _finding(self, position: int, own: Flags, strength: float, growth: float) -> RankedFinding:
        """A segment's expected figure has its `own` rows, those in no earlier finding, grow as the rest did."""
        measure, overlaps, segment = self.measure, self._overlaps, self._candidates[position].segment
        sums, tops = overlaps.sums(overlaps.passing(position)), overlaps.tops(overlaps.passing(position))
        (earlier, _), (later, sql) = (
            measure.figure(days, segment.test, known)
            for days, known in zip((self.base, self.period), tops, strict=True)
        )
        value = later or Decimal(0)
        before, after = self._search.noise.before_and_after(overlaps.sums(own))
        growth = (self._candidates[position].rest_growth or 1) if measure.formula.is_ratio else growth
        excess = float(after - growth * before)
        if measure.formula.is_ratio:
            expected = float(value) - excess / sums[1, BOTTOM]
            part = estimate(excess / overlaps.sums(overlaps.everything)[1, BOTTOM], value / 100)
        else:
            # A count of different things is less than the sum of its groups' counts.
            expected = (float(tops[1]) - excess) * (float(value / tops[1]) if tops[1] else 1)
        rounded = estimate(expected, max(abs(float(value)), abs(expected)))
        finding = finding_of(
            segment,
            measure.language,
            value,
            rounded,
            kind="new" if not sums[0, ROWS] else "changed" if sums[1, ROWS] else "lost",
            base=as_number(earlier or Decimal(0)),
            sql=sql,
        )
        return RankedFinding(finding, strength, part if measure.formula.is_ratio else value - rounded)

    def _add_splits(self, outcome: AnalysisOutcome, before: Decimal, after: Decimal) -> None:
        measure, size = self.measure, max(abs(before), abs(after))
        if measure.formula.is_ratio and (mix := splits.mix_part(self._singles)):
            part, by = estimate(mix[0], size / 100), mix[1].name_in(measure.language)
            outcome.add("mix", part, by=by)
            outcome.add("rate", after - before - part, by=by)
        elif (volume := self._volume) and (own := splits.volume_part(before, self._overlaps.volumes())) is not None:
            outcome.add("volume", part := estimate(own, size), by=volume[1])
            outcome.add("price", after - before - part, by=volume[1])

    def _add_notes(self, outcome: AnalysisOutcome) -> None:
        language, daily = self.measure.language, self._daily
        if daily and len(gaps := np.flatnonzero(daily.gaps & (daily.flags(self.base) | daily.flags(self.period)))):
            days = format_day_list((daily.days[n] for n in gaps[:_MAX_GAPS_NAMED]), language)
            outcome.notes.append(
                say(
                    "analysis_gaps",
                    language,
                    name=self.measure.table_name,
                    days=days + "…" * (len(gaps) > _MAX_GAPS_NAMED),
                )
            )
        names = join(dict.fromkeys(cube.dimensions[0].name_in(language) for cube in self._singles), language)
        outcome.method_notes.append(self._say("analysis_searched" if names else "analysis_no_dimensions", names=names))

    def _say(self, key: str, **values: object) -> str:
        return say(key, self.measure.language, name=self.measure.column.name, **values)
