"""80% prediction intervals: the model's own spread, scaled by the errors of its earlier forecasts."""

import numpy as np

from qwen_assistant.forecast.model.blend import BlendedForecast
from qwen_assistant.forecast.model.history import Flags, Floats, Ints
from qwen_assistant.forecast.model.process import STRIDE, origins

_COVERAGE = 0.8
_NORMAL = 1.2816
# Errors of a positive measure are about even on both sides of this power of it.
_POWER = 1 / 3
# Bands of days ahead: where each ends, and the days of errors that count as much as the band before it.
_BANDS = ((14, 30), (42, 90), (120, 240), (800, 720))
_BREAK_DAYS_TO_TRUST = 30
_MEMORY = 240
_USUAL_CORRELATION = 0.4
# In half-widths of an interval. No one error counts for more.
_WILD = 10


class PredictionIntervals:
    """Intervals for the forecasts from one origin, calibrated only on errors that were known by then."""

    def __init__(self, blend: BlendedForecast, step: int, in_break: Flags) -> None:
        ends = origins(len(blend.actual))
        self._blend, self._step, self._end, self._in_break = blend, step, ends[step], in_break
        # The first two origins have too little behind them to tell of any other.
        earlier = slice(max(2, step - 52), max(2, step))
        value, spread = blend.value[earlier, : self._end], blend.spread[earlier, : self._end]
        actual = blend.actual[: self._end]
        self._ends = ends[earlier]
        self._ahead = np.arange(1, self._end + 1) - self._ends[:, None]
        errors = ((actual / value) ** _POWER - 1) / _POWER if blend.multiplies else actual - value
        self._scores = np.divide(errors, spread, out=np.full_like(errors, np.nan), where=spread > 0)

    def of_days(self, days: Ints) -> Floats:
        """Rows of value, low and high."""
        bands = np.searchsorted([end for end, _ in _BANDS], days - self._end + 1)
        reach = self._reaches(bands.max(initial=0) + 1)[bands, self._in_break[days].astype(int)]
        value, width = self._blend.value[self._step, days], reach * self._blend.spread[self._step, days]
        sides = width[:, None] * [0, -1, 1]
        if self._blend.multiplies:
            return value[:, None] * np.maximum(1 + _POWER * sides, 0) ** (1 / _POWER)
        return value[:, None] + sides

    def of_total(self, days: Ints, widths: Floats) -> Floats:
        """How far the interval of the days' sum reaches below and above it, given each day's `widths`."""
        shared = self._correlation(days)
        # A rare, large error lies outside a day's interval, but a sum of many days is likely to hold one.
        own = (1 - shared) * (1 + (self._tails() ** 2 - 1) * (1 - 1 / len(days)))
        found: Floats = np.sqrt(own * (widths**2).sum(axis=0) + shared * widths.sum(axis=0) ** 2)
        return found

    def _tails(self) -> float:
        """How heavy the errors' tails are, relative to a normal distribution with the same 80% interval."""
        sizes = abs(self._scores[(self._ahead > 0) & (self._ahead <= STRIDE) & ~np.isnan(self._scores)])
        if not len(sizes) or not (reach := np.quantile(sizes, _COVERAGE)):
            return 1.0
        return max(_NORMAL * float(np.sqrt(np.mean(np.minimum(sizes / reach, _WILD) ** 2))), 1.0)

    def _correlation(self, days: Ints) -> float:
        """The correlation between any two of the days' errors, estimated at the same horizon from earlier origins."""
        then = days - self._end + self._ends[:, None]
        held = (then >= 0) & (then < self._end)
        scores = np.take_along_axis(self._scores, np.where(held, then, 0), axis=1)
        held &= ~np.isnan(scores)
        scores = np.where(held, np.clip(scores, -4, 4), 0)
        squares = (scores**2).sum(axis=1)
        most = ((held.sum(axis=1) - 1) * squares).sum()
        if not most:
            return _USUAL_CORRELATION
        seen = max((scores.sum(axis=1) ** 2 - squares).sum() / most, 0)
        trials = held.mean(axis=1).sum() / max((days.max() - self._end) / STRIDE, 1)
        return float((trials * seen + _USUAL_CORRELATION) / (trials + 1))

    def _reaches(self, bands: int) -> Floats:
        """Half an interval's width in spreads, by band, for ordinary days and for those of a break."""
        found, start, reach = [], 0, _NORMAL
        in_break = self._in_break[: self._end]
        for end, days_to_trust in _BANDS[:bands]:
            within = (self._ahead > start) & (self._ahead <= end) & ~np.isnan(self._scores)
            reach = self._towards(reach, within & ~in_break, days_to_trust)
            found.append((reach, self._towards(reach, within & in_break, _BREAK_DAYS_TO_TRUST)))
            start = end
        return np.array(found)

    def _towards(self, prior: float, chosen: Flags, days_to_trust: int) -> float:
        days = np.nonzero(chosen)[1]
        if not len(days):
            return prior
        sizes = abs(self._scores[chosen])
        order = sizes.argsort()
        weight = np.exp((days[order] - self._end) / _MEMORY).cumsum()
        seen = sizes[order[np.searchsorted(weight, _COVERAGE * weight[-1])]]
        held = chosen.any(axis=0).sum()
        return float((held * seen + days_to_trust * prior) / (held + days_to_trust))
