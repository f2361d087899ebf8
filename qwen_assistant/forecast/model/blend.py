"""Blends the Gaussian processes of several kernel presets, and then the year-ago forecast, weighted by recent error."""

from dataclasses import dataclass

import numpy as np

from qwen_assistant.forecast.model import process
from qwen_assistant.forecast.model.analogue import analogue
from qwen_assistant.forecast.model.calendar_features import CalendarFeatures
from qwen_assistant.forecast.model.closures import SeriesKind
from qwen_assistant.forecast.model.history import YEAR, Floats
from qwen_assistant.forecast.model.kernel import MOSTLY_NOISE, PRESETS, CovarianceKernel

# In strides: about five months.
_MEMORY = 10
# How sharply weights respond to error. The mixes are much alike, so a small lead means more there.
_PRESET_KEENNESS = 1.0
_MIX_KEENNESS = 2.0
# How a member did before any season had been seen says little of it afterwards.
_FIRST_YEAR = 0.1
# The analogue's share, the part of the latest growth that it takes on, and the weight that this choice starts with.
_MIXES = np.array([(0, 0, 1), (0.25, 0.5, 1), (0.5, 0.5, 2), (0.25, 1, 0.25), (0.5, 1, 0.25)])
# On logarithms, so that no day within a fifth of its forecast is an outlier, however regular the others.
_LEAST_NOISE = 0.05**2
# An analogue this far from the processes is of a day that they set aside, or of another regime.
_UNLIKE = np.log(1.75)
_TIMES_THE_USUAL = 20


@dataclass(frozen=True)
class BlendedForecast:
    """Forecasts that assume the business is open, as arrays by origin and day."""

    value: Floats
    # A standard deviation, which is relative to the value where effects multiply.
    spread: Floats
    # What was fitted, with NaN for closed days.
    actual: Floats
    multiplies: bool


def blend(values: Floats, calendar_features: CalendarFeatures, kind: SeriesKind) -> BlendedForecast:
    if kind is SeriesKind.POSITIVE:
        return _multiplied(np.where(values > 0, values, np.nan), calendar_features)
    if kind is SeriesKind.SIGNED:
        return _added(np.where(values != 0, values, np.nan), calendar_features, least_noise=0, power=1)
    # Among many zeros every other day would pass for an outlier, and absolute errors would favour a forecast of none.
    return _added(_trimmed(values), calendar_features, least_noise=np.inf, power=2)


def _added(actual: Floats, calendar_features: CalendarFeatures, least_noise: float, power: int) -> BlendedForecast:
    base = _first(actual)
    mean, variance, _, trust = _fit((actual - base)[None], calendar_features, least_noise)
    weights = _weights(mean, actual - base, trust, _PRESET_KEENNESS, power)
    value = _weigh(weights, mean)
    return BlendedForecast(
        base + value, np.sqrt(_weigh(weights, variance + (mean - value[:, None]) ** 2)), actual, False
    )


def _multiplied(actual: Floats, calendar_features: CalendarFeatures) -> BlendedForecast:
    """On logarithms and on square roots, since peaks seldom grow in proportion to ordinary days."""
    base = _first(actual)
    ratio = actual / base
    mean, variance, noise, trust = _fit(
        np.array([np.log(ratio), 2 * np.sqrt(ratio) - 2]), calendar_features, _LEAST_NOISE
    )
    logs, roots = np.s_[:, 0::2], np.s_[:, 1::2]
    # The terms in the noise turn a median into a mean.
    mean[logs] = np.exp(np.clip(mean[logs] + np.minimum(noise[logs], 1) / 2, -300, 300))
    mean[roots] = np.maximum(mean[roots] / 2 + 1, 0) ** 2 + noise[roots] / 4
    weights = _weights(mean, ratio, trust, _PRESET_KEENNESS)
    value = _weigh(weights, mean)
    variance[roots] /= value[:, None]
    spread = np.sqrt(_weigh(weights, variance + (mean / value[:, None] - 1) ** 2))
    last_year, growth = analogue(ratio, calendar_features)
    last_year[abs(np.log(last_year / value)) > _UNLIKE] = np.nan
    pulls = [share * np.nan_to_num(last_year * growth[:, None] ** part - value) for share, part, _ in _MIXES]
    mixes = value[:, None] + np.stack(pulls, axis=1)
    weights = _weights(mixes, ratio, _MIXES[:, 2], _MIX_KEENNESS)
    return BlendedForecast(base * _weigh(weights, mixes), spread, actual, True)


def _first(actual: Floats) -> float:
    """The series' baseline, from its first week alone, so that later days cannot leak into earlier forecasts."""
    return float(np.quantile(actual[~np.isnan(actual)][:7], 0.5, method="lower"))


def _trimmed(values: Floats) -> Floats:
    """Clips each value to a multiple of the median size of those before it."""
    found = values.copy()
    days = np.flatnonzero(np.nan_to_num(values))
    for start in range(process.STRIDE, len(days), process.STRIDE):
        most = _TIMES_THE_USUAL * np.median(abs(values[days[:start][-YEAR:]]))
        these = days[start : start + process.STRIDE]
        found[these] = np.clip(values[these], -most, most)
    return found


def _fit(
    scales: Floats, calendar_features: CalendarFeatures, least_noise: float
) -> tuple[Floats, Floats, Floats, Floats]:
    """Mean, variance and noise by origin, member and day; and prior weights. A member is one preset on one scale."""
    fits = [process.fit(CovarianceKernel(calendar_features, preset), scales, least_noise) for preset in PRESETS]
    return (
        np.concatenate([fit.mean for fit in fits], axis=1),
        np.concatenate([fit.variance[:, None] * fit.noise[..., None] for fit in fits], axis=1),
        np.concatenate([fit.noise[..., None] for fit in fits], axis=1),
        np.repeat(_trust(fits), len(scales), axis=1),
    )


def _trust(fits: list[process.GaussianProcessFit]) -> Floats:
    """Prior weights by origin and preset.

    Where a series is mostly noise, errors hardly tell presets apart, but likelihood does. Among the other presets
    likelihood is no guide, since it judges only the next day.
    """
    evidence = np.column_stack([fit.evidence for fit in fits])
    noisy = PRESETS.index(MOSTLY_NOISE)
    lead = evidence[:, noisy] - np.delete(evidence, noisy, axis=1).max(axis=1)
    trust = np.tile([preset.trust for preset in PRESETS], (len(lead), 1))
    trust[:, noisy] *= np.exp(np.clip(lead, -50, 50))
    return trust


def _weigh(weights: Floats, members: Floats) -> Floats:
    # As departures from one member, so that members who agree give their value exactly.
    found: Floats = members[:, 0] + np.einsum("om,omd->od", weights, members - members[:, :1])
    return found


def _weights(members: Floats, actual: Floats, trust: Floats, keenness: float, power: int = 1) -> Floats:
    """Weights by origin and member, from the errors known by then of forecasts up to four weeks ahead."""
    ends = process.origins(len(actual))
    losses = np.zeros(members.shape[:2])
    for step in range(2, len(ends)):
        days = slice(ends[step - 1], ends[step])
        errors = np.nansum(abs(members[step - 2 : step, :, days] - actual[days]) ** power, axis=(0, 2))
        if errors.any():
            losses[step] = np.log(errors / errors.mean() + 0.05)
    age = np.arange(len(ends))[:, None] - np.arange(len(ends))
    counts = np.where(age >= 0, np.exp(-abs(age) / _MEMORY), 0)
    counts[np.ix_(ends >= YEAR, ends < YEAR + process.STRIDE)] *= _FIRST_YEAR
    scores: Floats = trust * np.exp(-keenness * counts @ losses)
    return scores / scores.sum(axis=1, keepdims=True)
