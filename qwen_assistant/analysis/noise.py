"""How far a segment's change is from that of the other rows, in standard deviations of what chance would give."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import binary_opening
from scipy.special import stdtrit

from qwen_assistant.analysis.cubes import BOTTOM, ROWS, SQUARES, TOP, MeasureCube
from qwen_assistant.analysis.formula import MeasureFormula
from qwen_assistant.forecast.model.history import Flags, Floats, Ints

# The median of a squared standard normal.
MEDIAN_SQUARE = 0.455
# Rows that never vary would otherwise make any difference infinitely sure.
_LEAST_SPREAD = 1e-6
_FEWEST_PAIRS, _FEWEST_OWN_PAIRS = 3, 14
_FEWEST_PAST_DAYS, _DAYS_IN_A_RUN = 21, 3


@dataclass(frozen=True)
class NoiseModel:
    """Models how much a sum varies by chance.

    A sum's variance is `spread` times the sum of its rows' squares, and at least `count_spread` times the sum. The
    first is about 1 where rows come by chance, as sales do, and far less where each day has the same rows. The second
    is for rows that hold small counts.
    """

    is_ratio: bool
    spread: float = 1.0
    count_spread: float = 0.0
    # Degrees of freedom: how many independent differences the spreads were measured on.
    freedom: float = np.inf

    def variance(self, sums: Floats) -> Floats:
        return np.maximum(self.spread * abs(sums[..., SQUARES]), self.count_spread * abs(sums[..., TOP]))

    def scale(self, sums: Floats) -> Floats:
        """What the first period's top is multiplied by to be comparable: for a ratio, the growth of its bottom."""
        return divided(sums[..., 1, BOTTOM], sums[..., 0, BOTTOM]) if self.is_ratio else np.ones(sums.shape[:-2])

    def before_and_after(self, sums: Floats) -> tuple[Floats, Floats]:
        return self.scale(sums) * sums[..., 0, TOP], sums[..., 1, TOP]

    def without_mix(self, sums: Floats) -> Floats:
        """Of a ratio: each cell's first period at the size of its second, so that they add up with no shift in mix."""
        if not self.is_ratio:
            return sums
        scale, scaled = self.scale(sums)[..., None], sums.copy()
        scaled[..., 0, [TOP, BOTTOM, SQUARES]] *= np.concatenate([scale, scale, scale**2], axis=-1)
        return scaled * (scale > 0)[..., None]

    def rests(self, sums: Floats) -> Floats:
        """For each cell, all the others together."""
        cells = self.without_mix(sums)
        return np.asarray(cells.sum(0) - cells)

    def growth(self, sums: Floats) -> Floats:
        """After over before. Zero where they are of different signs, or there was nothing before."""
        before, after = self.before_and_after(sums)
        return np.maximum(divided(after, before), 0)

    def departure(self, own: Floats, rest: Floats) -> Floats:
        """The z-score of `own`'s growth against `rest`'s: above zero if it grew more.

        The last two axes of both are the period and the sums.
        """
        whole = own + rest
        growth = np.where((grown := self.growth(whole)) > 0, grown, 1)
        variances = self.variance(whole)
        widening = divided(variances[..., 1], variances[..., 0] * self.scale(whole))

        def variance(sums: Floats) -> Floats:
            # Pooled over both periods, or a segment with no rows in one would seem to have no noise there.
            scale = self.scale(sums)
            return self.variance(sums).sum(-1) * (widening + growth**2 * scale) * scale / (1 + widening * scale)

        (before, after), (others_before, others_after) = self.before_and_after(own), self.before_and_after(rest)
        against_rest = divided(
            (after * others_before - before * others_after) * np.sign(others_before),
            np.sqrt(others_before**2 * variance(own) + before**2 * variance(rest)),
        )
        # A profit that turns into a loss has no rate of growth.
        unchanged = divided(after - before, np.sqrt(variance(own)))
        is_comparable = (rest[..., ROWS].sum(-1) > 0.5) & (self.scale(own) > 0) & (self.scale(rest) > 0)
        return np.where(others_before * others_after > 0, against_rest, unchanged) * is_comparable

    def threshold(self, chance: float, tests: int) -> float:
        return threshold(chance, tests, self.freedom)


def threshold(chance: float, tests: int, freedom: float) -> float:
    """The departure that any of so many tests would pass by luck with at most that chance (Bonferroni)."""
    return float(-stdtrit(min(max(freedom, 2), 1e6), chance / 2 / max(tests, 1)))


def divided(top: Floats, bottom: Floats) -> Floats:
    """Divides element by element, and gives zero where the denominator is zero."""
    top, bottom = np.broadcast_arrays(top, bottom)
    return np.divide(top, bottom, out=np.zeros(top.shape), where=bottom != 0)


def mean_square(values: Floats) -> float:
    """The mean square, winsorized at three deviations, so that an outlier does not hide itself."""
    squares = values**2
    if not squares.any():
        return 0.0
    estimate = float(np.median(squares) / MEDIAN_SQUARE or squares.mean())
    for _ in range(6):
        estimate = float(np.minimum(squares, 9 * estimate).mean())
    return estimate


def days_of_noise(errors: Floats, measured: Flags, tested: Flags) -> Flags:
    """Of the `measured` days, those that show the usual noise, so that an odd week does not widen its own band.

    They are those before the tested ones, if there are enough, and none of a run far out on one side.
    The last axis is the day.
    """
    earlier = measured & ~tested
    counts = earlier.sum(-1, keepdims=True)
    days = np.where(counts >= np.maximum(_FEWEST_PAST_DAYS, tested.sum()), earlier, measured)
    squares = np.ma.filled(np.ma.median(np.ma.masked_array(errors**2, ~days), axis=-1, keepdims=True), 0)
    limit = np.where(squares > 0, 3 * np.sqrt(squares / MEDIAN_SQUARE), np.inf)
    run = np.ones((1,) * (errors.ndim - 1) + (_DAYS_IN_A_RUN,), dtype=bool)
    return np.asarray(days & ~binary_opening(errors > limit, run) & ~binary_opening(errors < -limit, run))


def noise_of(days: MeasureCube, formula: MeasureFormula, in_period: Flags, lags: list[int]) -> NoiseModel:
    """Estimates the noise from how one dimension's members move against each other between pairs of days."""
    plain = NoiseModel(formula.is_ratio)
    for first, second in pairs_of_days(days.sums[..., ROWS].sum(0) > 0, in_period, lags):
        own = np.stack([days.sums[:, first], days.sums[:, second]], axis=2)
        rest = own.sum(0) - own
        is_filled = own[..., ROWS].any(-1) & rest[..., ROWS].all(-1)
        if not is_filled.any():
            continue
        spread, count_spread = (
            mean_square(unit.departure(own, rest)[is_filled]) for unit in (plain, NoiseModel(formula.is_ratio, 0, 1))
        )
        freedom = 0.6 * is_filled.sum() * (1 - 1 / len(days.codes))
        return NoiseModel(formula.is_ratio, max(spread, _LEAST_SPREAD), min(count_spread, formula.step), freedom)
    return replace(plain, freedom=0)


def unsteadiness(noise: NoiseModel, own: Floats, whole: Floats, in_period: Flags, lags: list[int]) -> float:
    """How many times further than `noise` predicts a segment strays from day to day. At least 1.

    Small segments of a table of totals do: a row of few sales varies more for its size than a row of many.
    `own` and `whole` are the daily sums of the segment and of all the rows.
    """
    for first, second in pairs_of_days(whole[:, ROWS] > 0, in_period, lags):
        part, rest = (np.stack([sums[first], sums[second]], axis=1) for sums in (own, whole - own))
        departures = noise.departure(part, rest)
        is_filled = np.asarray(part[..., ROWS].any(-1) & rest[..., ROWS].all(-1))
        days = days_of_noise(departures, is_filled, in_period[first])
        if days.sum() >= _FEWEST_OWN_PAIRS:
            return float(max(1, mean_square(departures[days]) ** 0.5))
    return 1


def pairs_of_days(has_rows: Flags, in_period: Flags, lags: list[int]) -> Iterator[tuple[Ints, Ints]]:
    """The earlier and the later days, for each of `lags` that gives enough pairs, and last for neighbours.

    No pair straddles the period's edge, where the change that is to be explained lies.
    """
    held = np.flatnonzero(has_rows)
    by_lag = [(first := held[np.isin(held + lag, held)], first + lag) for lag in lags]
    for first, second in [*by_lag, (held[:-1], held[1:])]:
        if (kept := in_period[first] == in_period[second]).sum() >= _FEWEST_PAIRS:
            yield first[kept], second[kept]
