"""Fits a Gaussian process two weeks at a time, keeping what it forecast after each.

A Cholesky factor built in order of time is a filter: its first columns give the forecast from the first days alone.
So one fit yields a forecast from every origin, and none of them has seen a later day.
"""

from dataclasses import dataclass

import numpy as np

from qwen_assistant.forecast.model.history import Floats, Ints
from qwen_assistant.forecast.model.kernel import CovarianceKernel
from qwen_assistant.forecast.model.shocks import ShockDetector

STRIDE = 14
_NOISE_MEMORY = 180


@dataclass(frozen=True)
class GaussianProcessFit:
    # By origin, scale and day.
    mean: Floats
    # By origin and day, as a multiple of the noise's.
    variance: Floats
    # The variance of a day's own noise, by origin and scale.
    noise: Floats
    # The log-likelihood of the latest days on the first scale, by origin.
    evidence: Floats


def origins(length: int) -> Ints:
    """The forecast origins, as counts of known days, one stride apart. The last is the whole history."""
    return np.arange(length, 0, -STRIDE)[::-1]


def fit(kernel: CovarianceKernel, scales: Floats, least_noise: float) -> GaussianProcessFit:
    """`scales` has the history in a row for each scale, NaN in gaps.

    Surprises are judged on the first, against a noise of at least `least_noise`.
    """
    known = np.flatnonzero(~np.isnan(scales[0]))
    ends, span = origins(scales.shape[1]), len(kernel.variance)
    factor = np.empty((len(known), span))
    mean, variance = np.zeros((len(scales), span)), kernel.variance.copy()
    squares = np.zeros((len(scales), len(known)))
    shocks = ShockDetector(kernel.calendar_features)
    noise, fading = np.zeros(len(scales)), np.exp(np.arange(-len(known), 0) / _NOISE_MEMORY)
    log_widths, evidence = np.zeros(len(known)), 0.0
    found = GaussianProcessFit(
        *(np.empty((len(ends), *shape)) for shape in (mean.shape, variance.shape, noise.shape, ()))
    )
    for step, end in enumerate(ends):
        first = max(end - STRIDE, 0)
        done, stop = np.searchsorted(known, [first, end])
        if len(days := known[done:stop]):
            rows = kernel.between(days, first) - factor[:done, days].T @ factor[:done, first:]
            rows += shocks.rows[:, days].T @ shocks.rows[:, first:]
            errors = scales[:, days] - mean[:, days]
            if least_noise < np.inf:
                usual = max(noise[0] if done >= STRIDE else _first_noise(errors[0]), least_noise)
                new = shocks.find(days, errors[0], rows[:, days - first], usual)
                rows += new[:, days].T @ new[:, first:]
                variance += (new**2).sum(axis=0)
            whiten = np.linalg.inv(np.linalg.cholesky(rows[:, days - first]))
            factor[done:stop, first:] = columns = whiten @ rows
            news = errors @ whiten.T
            mean[:, first:] += news @ columns
            variance[first:] -= (columns**2).sum(axis=0)
            squares[:, done:stop] = news**2
            noise = squares[:, :stop] @ fading[-stop:] / fading[-stop:].sum()
            log_widths[done:stop] = -np.log(whiten.diagonal())
            evidence = -(log_widths[:stop] + np.log(noise[0] or 1) / 2) @ fading[-stop:]
        found.mean[step], found.variance[step] = mean, np.maximum(variance, 1)
        found.noise[step], found.evidence[step] = noise, evidence
    return found


def _first_noise(errors: Floats) -> float:
    """A rough noise variance for the first days, before the process has its own estimate."""
    return float(np.quantile(np.diff(errors) ** 2, 0.8)) if len(errors) > 4 else np.inf
