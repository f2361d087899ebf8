"""Scores `forecast_daily`, or another forecaster: python -m benchmarks.forecast FOLDER

FOLDER holds a CSV file of `date,visitors`. Each year after its first is forecast from each month's start, and again
from the history frozen at the end of the year before. `--invented` adds seeded series with known troubles, and `--park`
the sample.

`--peer` scores Prophet or statsforecast's MSTL instead. Neither is a dependency of this project.
"""

import argparse
import csv
import logging
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import holidays
import numpy as np
import pandas as pd

from qwen_assistant import QwenAssistant
from qwen_assistant.forecast.daily import Forecaster, forecast_daily

Series = dict[date, float]
# Gives a row of value, low and high for each day.
Method = Callable[[Series, list[date]], np.ndarray]
YEAR = timedelta(364)
PARK_YEAR = 2026
TROUBLES = (
    "none",
    "growth",
    "shift",
    "closure",
    "closed last year",
    "cap",
    "outliers",
    "small counts",
    "signed",
    "setback last year",
)


def ours(history: Series, days: list[date]) -> np.ndarray:
    return np.array([(day.value, day.low, day.high) for day in forecast_daily(history, days)])


def prophet(history: Series, days: list[date], log: bool = False) -> np.ndarray:
    """With China's days off, each with the day before and after, and its make-up days."""
    from prophet import Prophet

    china = holidays.country_holidays("CN", years=range(min(history).year, max(days).year + 1), language="en_US")
    events = [(name.partition(" (")[0], day, -1, 1) for day, name in china.items()]
    events += [("make-up", day, 0, 0) for day in china.weekend_workdays]
    model = Prophet(
        yearly_seasonality=True,
        daily_seasonality=False,
        seasonality_mode="additive" if log else "multiplicative",
        holidays=pd.DataFrame(events, columns=["holiday", "ds", "lower_window", "upper_window"]),
    )
    values = np.array(list(history.values()))
    model.fit(pd.DataFrame({"ds": list(history), "y": np.log1p(values) if log else values}))
    np.random.seed(0)
    rows = model.predict(pd.DataFrame({"ds": days}))[["yhat", "yhat_lower", "yhat_upper"]].to_numpy()
    return np.maximum(np.expm1(rows) if log else rows, 0)


def mstl(history: Series, days: list[date]) -> np.ndarray:
    """On logarithms, with gaps filled by a straight line, since it takes none. It needs two years for the seasons."""
    from statsforecast.models import MSTL

    values = pd.Series(history.values(), pd.to_datetime(list(history))).asfreq("D").interpolate().to_numpy()
    ahead = np.array([(day - max(history)).days for day in days])
    model = MSTL(season_length=[7, 364] if len(values) > 2 * 364 else 7)
    found = model.forecast(np.log1p(values), h=int(ahead.max()), level=[80])
    return np.expm1(np.column_stack([found[key] for key in ("mean", "lo-80", "hi-80")])[ahead - 1])


PEERS: dict[str, dict[str, Method]] = {
    "prophet": {"Prophet": prophet, "Prophet on logarithms": partial(prophet, log=True)},
    "mstl": {"statsforecast MSTL": mstl},
}


@dataclass(frozen=True)
class Score:
    error_pct: float
    baseline_error_pct: float
    coverage_pct: float
    days: int
    seconds: float

    def __str__(self) -> str:
        return (
            f"error {self.error_pct:5.1f}%  52 weeks ago {self.baseline_error_pct:5.1f}%  "
            f"ratio {self.error_pct / self.baseline_error_pct:.3f}  in interval {self.coverage_pct:4.1f}%  "
            f"{self.days} days  {self.seconds:.2f} s a fit"
        )


def score(method: Method, series: Series, year: int, frozen: bool = False) -> Score:
    """Over the year's days that have a value 52 weeks earlier, so that both errors are of the same days."""
    folds: dict[date, list[date]] = {}
    for day in sorted(series):
        if day.year == year and day - YEAR in series:
            folds.setdefault(date(year, 1 if frozen else day.month, 1), []).append(day)
    began = time.process_time()
    found = [method({day: series[day] for day in series if day < start}, days) for start, days in folds.items()]
    seconds = (time.process_time() - began) / len(folds)
    value, low, high = np.concatenate(found).T
    actual, before = np.array([(series[day], series[day - YEAR]) for days in folds.values() for day in days]).T
    return Score(
        100 * abs(value - actual).sum() / abs(actual).sum(),
        100 * abs(before - actual).sum() / abs(actual).sum(),
        100 * np.mean((low <= actual) & (actual <= high)),
        len(actual),
        seconds,
    )


def totals_held(series: Series, year: int) -> list[bool]:
    """Whether the interval of each month's total, made at the month's start, held it."""
    held = []
    for month in range(1, 13):
        if days := [day for day in series if (day.year, day.month) == (year, month)]:
            _, low, high = Forecaster({day: series[day] for day in series if day < min(days)}).total(days)
            held.append(low <= sum(series[day] for day in days) <= high)
    return held


def invent(trouble: str, seed: int) -> Series:
    """2023 to 2025, with seasons, weekends, holidays and spells of good and bad days, each of a random strength."""
    random = np.random.default_rng([seed, TROUBLES.index(trouble)])
    days = [date(2023, 1, 1) + timedelta(index) for index in range(1096)]
    china = holidays.country_holidays("CN", years=range(2023, 2026))
    years = np.arange(len(days)) / 365.25
    logs = sum(
        random.normal(0, 0.4 / wave) * np.sin(2 * np.pi * (wave * years + random.random())) for wave in (1, 2, 5)
    )
    logs += random.uniform(0.1, 0.6) * np.array([not china.is_working_day(day) for day in days])
    logs += random.uniform(0.2, 0.6) * np.array([day in china for day in days])
    spell = np.exp(-np.arange(120) / random.uniform(3, 20))
    logs += np.convolve(random.normal(0, random.uniform(0.01, 0.06), len(days) + 119), spell, "valid")
    values = 3000 * np.exp(logs + random.normal(0, random.uniform(0.05, 0.15), len(days)))
    start = int(random.integers(740, 900)) - 365 * trouble.endswith("last year")
    if trouble == "growth":
        values *= 1.4**years
    elif trouble == "shift":
        values[start:] *= random.choice([0.5, 1.8])
    elif trouble in ("closure", "closed last year"):
        values[start:] *= random.choice([0.5, 1.5])
        values[start : start + int(random.integers(60, 120))] = 0
    elif trouble == "setback last year":
        values[start : start + 45] *= 0.35
    elif trouble == "cap":
        values = np.minimum(values, np.quantile(values, 0.85))
    elif trouble == "outliers":
        values *= np.where(random.random(len(days)) < 0.02, random.choice([0.05, 8], len(days)), 1)
    elif trouble == "small counts":
        values = random.poisson(values / 4000)
    elif trouble == "signed":
        values -= 3500
    return dict(zip(days, values.round().tolist(), strict=True))


def read_series(folder: Path) -> Series:
    with next(folder.glob("*.csv")).open(encoding="utf-8") as file:
        return {date.fromisoformat(row["date"]): float(row["visitors"]) for row in csv.DictReader(file)}


def park_series() -> Series:
    with QwenAssistant.open("park", model="none", today=date(PARK_YEAR + 1, 1, 1)) as assistant:
        rows = assistant.sql("SELECT visit_date, count(*) FROM visit_flow GROUP BY 1 ORDER BY 1").rows
    return {day: float(count) for day, count in rows}


def report(name: str, series: Series, years: list[int], methods: dict[str, Method]) -> None:
    for year in years:
        for frozen in False, True:
            print(f"{name}, {year}, {'frozen at the start of the year' if frozen else 'from the start of each month'}")
            for label, method in methods.items():
                print(f"  {label:22} {score(method, series, year, frozen)}")
        if ours in methods.values():
            held = totals_held(series, year)
            print(f"  the interval for a month's total held {sum(held)} of {len(held)}")


def report_invented(seeds: int) -> None:
    print(f"Invented series, 2025 from the start of each month, means of {seeds} seeds")
    for trouble in TROUBLES:
        invented = [invent(trouble, seed) for seed in range(seeds)]
        scores = [list(vars(score(ours, series, 2025)).values()) for series in invented]
        error, baseline, coverage, days, seconds = np.mean(scores, axis=0)
        held = np.mean([totals_held(series, 2025) for series in invented])
        print(f"  {trouble:17} {Score(error, baseline, coverage, int(days), seconds)}  totals held {held:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--park", action="store_true", help=f"also {PARK_YEAR} of the park sample")
    parser.add_argument("--peer", choices=PEERS)
    parser.add_argument("--invented", type=int, default=0, metavar="SEEDS", help="also this many of each invented kind")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore")
    methods = PEERS[options.peer] if options.peer else {"forecast_daily": ours}
    series = read_series(options.folder)
    report(options.folder.name, series, sorted({day.year for day in series})[1:], methods)
    if options.park:
        report("park", park_series(), [PARK_YEAR], methods)
    if options.invented:
        report_invented(options.invented)


if __name__ == "__main__":
    main()
