"""Fits a Gaussian process two weeks at a time, keeping what it forecast after each.

A Cholesky factor built in order of time is a filter: its first columns give the forecast from the first days alone.
So one fit yields a forecast from every origin, and none of them has seen a later day.
"""

from dataclasses import dataclass

import numpy as np

from qwen_assistant.forecast.model.history import Flags, Floats, Ints
from qwen_assistant.forecast.model.kernel import SOLAR_YEAR, Kernel

STRIDE = 14
# In standard deviations, beyond which a day is an outlier, or a run of days a shift of level.
_OUTLIER = 4.0
_SHIFT = 5.0
_SHORTEST_SHIFT = 3
# The share of a surprise that is taken to come back each year. A fall is more often an accident than a rise is.
_RISE_RECURS = 0.3
_FALL_RECURS = 0.03
# After a gap of this many days the level is learnt afresh.
_LONG_GAP = 21
_NOISE_MEMORY = 180


@dataclass(frozen=True)
class Fit:
    # By origin, scale and day.
    mean: Floats
    # By origin and day, as a multiple of the noise's.
    variance: Floats
    # The variance of a day's own noise, by origin and scale.
    noise: Floats


def origins(length: int) -> Ints:
    """The numbers of days after which a forecast is made. The last is the whole history."""
    return np.arange(length, 0, -STRIDE)[::-1]


def fit(kernel: Kernel, scales: Floats, least_noise: float) -> Fit:
    """`scales` has the history in a row for each scale, NaN in gaps.

    Surprises are judged on the first, against a noise of at least `least_noise`.
    """
    known = np.flatnonzero(~np.isnan(scales[0]))
    ends, span = origins(scales.shape[1]), len(kernel.variance)
    factor = np.empty((len(known), span))
    mean, variance = np.zeros((len(scales), span)), kernel.variance.copy()
    squares = np.zeros((len(scales), len(known)))
    shocks = np.empty((0, span))
    noise, fading = np.zeros(len(scales)), np.exp(np.arange(-len(known), 0) / _NOISE_MEMORY)
    found = Fit(np.empty((len(ends), *mean.shape)), np.empty((len(ends), span)), np.empty((len(ends), len(scales))))
    for step, end in enumerate(ends):
        first = max(end - STRIDE, 0)
        done, stop = np.searchsorted(known, [first, end])
        if len(days := known[done:stop]):
            rows = kernel.between(days, first) - factor[:done, days].T @ factor[:done, first:]
            rows += shocks[:, days].T @ shocks[:, first:]
            errors = scales[:, days] - mean[:, days]
            if least_noise < np.inf:
                reopened = np.diff(days, prepend=known[max(done - 1, 0)]) > _LONG_GAP
                usual = max(noise[0] if done >= STRIDE else _first_noise(errors[0]), least_noise)
                new = _shocks(rows[:, days - first], errors[0], usual, days, reopened, span)
                rows += new[:, days].T @ new[:, first:]
                variance += (new**2).sum(axis=0)
                shocks = np.concatenate([shocks, new])
            whiten = np.linalg.inv(np.linalg.cholesky(rows[:, days - first]))
            factor[done:stop, first:] = columns = whiten @ rows
            news = errors @ whiten.T
            mean[:, first:] += news @ columns
            variance[first:] -= (columns**2).sum(axis=0)
            squares[:, done:stop] = news**2
            noise = squares[:, :stop] @ fading[-stop:] / fading[-stop:].sum()
        found.mean[step], found.variance[step], found.noise[step] = mean, np.maximum(variance, 1), noise
    return found


def _first_noise(errors: Floats) -> float:
    """Before the process has a measure of its own."""
    return float(np.quantile(np.diff(errors) ** 2, 0.8)) if len(errors) > 4 else np.inf


def _shocks(covariance: Floats, errors: Floats, noise: float, days: Ints, reopened: Flags, span: int) -> Floats:
    """Outliers and shifts of level, as further causes for the process: a row each, with its size on every day."""
    count = len(days)
    # What might have happened: one day alone was off, or all from one day on.
    shapes = np.concatenate([np.eye(count), np.triu(np.ones((count, count)))])
    limits = np.repeat([_OUTLIER, _SHIFT], count) ** 2
    limits[count:][1 - _SHORTEST_SHIFT :] = np.inf
    limits[count:][reopened] = 1
    noise = max(noise, 1e-6 * np.mean(errors**2), np.finfo(float).tiny)
    sizes = np.zeros(2 * count)
    rows = []
    for _ in range(count):
        solved = np.linalg.solve(covariance + (shapes.T * sizes) @ shapes, shapes.T)
        precision, pull = (shapes.T * solved).sum(axis=0), errors @ solved
        scores = pull**2 / precision / noise
        gains = np.where(sizes > 0, 0, scores - limits)
        best = gains.argmax()
        if gains[best] <= 0:
            break
        # The further past its limit, the more fully it is set aside.
        sizes[best] = size = min(gains[best] * scores[best] / limits[best] / precision[best], 1e7)
        since = np.arange(span) - days[best % count]
        yearly = np.where(since >= 0, np.floor((since + 0.5) % SOLAR_YEAR), np.inf)
        once, again = (since == 0, yearly == 0) if best < count else (since >= 0, np.exp(-yearly / 60))
        recurs = 0 if reopened[best % count] else _RISE_RECURS if pull[best] > 0 else _FALL_RECURS
        rows += [np.sqrt(size * (1 - recurs)) * once, np.sqrt(size * recurs) * again]
    return np.array(rows).reshape(-1, span)
