"""How far a segment's change is from that of the other rows, in standard deviations of what chance would give."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtrit

from qwen_assistant.analysis.cubes import BOTTOM, ROWS, SQUARES, TOP, MeasureCube
from qwen_assistant.analysis.formula import MeasureFormula
from qwen_assistant.forecast.model.history import Flags, Floats

# The median of a squared standard normal.
MEDIAN_SQUARE = 0.455
# Rows that never vary would otherwise make any difference infinitely sure.
_LEAST_SPREAD = 1e-6
_FEWEST_PAIRS = 3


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


def noise_of(days: MeasureCube, formula: MeasureFormula, in_period: Flags, lags: list[int]) -> NoiseModel:
    """Estimates the noise from how one dimension's members move against each other between pairs of days.

    It uses the first of `lags` that gives enough pairs. No pair straddles the period's edge, where the change that is
    to be explained lies.
    """
    plain = NoiseModel(formula.is_ratio)
    held = np.flatnonzero(days.sums[..., ROWS].any(0))
    by_lag = [(first := held[np.isin(held + lag, held)], first + lag) for lag in lags]
    for first, second in [*by_lag, (held[:-1], held[1:])]:
        kept = in_period[first] == in_period[second]
        if kept.sum() < _FEWEST_PAIRS or len(days.codes) < 2:
            continue
        own = np.stack([days.sums[:, first[kept]], days.sums[:, second[kept]]], axis=2)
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
