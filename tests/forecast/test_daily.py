import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import date, datetime, timedelta
from decimal import Decimal

import holidays
import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from benchmarks.forecast import score
from qwen_assistant.errors import UsageError
from qwen_assistant.forecast.daily import Forecaster, TooLittleHistory, forecast_daily
from qwen_assistant.forecast.model.analogue import analogue
from qwen_assistant.forecast.model.calendar import _likely_days_off, break_on, calendar
from qwen_assistant.forecast.model.calendar_features import calendar_features
from qwen_assistant.forecast.model.ensemble import ForecastEnsemble
from qwen_assistant.forecast.model.history import read_history
from qwen_assistant.forecast.model.threads import one_blas_thread

CHINA = holidays.country_holidays("CN", years=range(2023, 2028))
# A Tuesday. Ahead lie a make-up Sunday (20 September), Mid-Autumn and National Day.
START = date(2026, 9, 1)
SATURDAY, MONDAY = date(2026, 9, 5), date(2026, 9, 7)


def ago(day):
    return (START - day).days


def after(count, start=START):
    return [start + timedelta(index) for index in range(count)]


def invent(truth, length, noise=0.05, seed=0):
    factors = 1 + noise * np.random.default_rng(seed).normal(size=length)
    days = after(length, START - timedelta(length))
    return {day: truth(day) * factor for day, factor in zip(days, factors, strict=True)}


def weekly(day):
    return 1000 * (1 if CHINA.is_working_day(day) else 2)


def crowds(day):
    season = math.exp(0.5 * math.sin(2 * math.pi * day.toordinal() / 365.25))
    return weekly(day) * season * (1.5 if day in CHINA else 1) * 1.15 ** (-ago(day) / 365)


def figures(forecasts):
    return np.array([(day.low, day.value, day.high) for day in forecasts])


def values(history, days, country="CN"):
    return [day.value for day in forecast_daily(history, days, country)]


@pytest.fixture(scope="module")
def two_years():
    history = invent(crowds, 750)
    # A slip of the keyboard a year before days that are asked for, and a fortnight that was lost.
    history[date(2025, 9, 9)] *= 50
    return Forecaster({day: value for day, value in history.items() if not 400 < ago(day) <= 414})


def test_seasons_weekdays_holidays_and_growth_are_found(two_years):
    days = after(90)
    assert [day.value for day in two_years.predict(days)] == pytest.approx([crowds(day) for day in days], rel=0.2)
    assert two_years.total(days)[0] == pytest.approx(sum(map(crowds, days)), rel=0.05)


def test_a_make_up_sunday_is_a_working_day(two_years):
    sunday, make_up, monday = two_years.predict([date(2026, 9, 13), date(2026, 9, 20), date(2026, 9, 21)])
    assert make_up.value == pytest.approx(monday.value, rel=0.15)
    assert make_up.high < sunday.low


def shop(day):
    return (0, 400, 400, 400, 400, 700, 700)[day.weekday()]


def office(day):
    return 150 if day.weekday() >= 5 else 600


def holiday(day):
    return getattr(break_on("CN", day), "name", None)


WEEKS = {
    "a shop that ignores holidays": shop,
    "an office that ignores holidays": office,
    "a loss on weekdays": lambda day: shop(day) - 550,
    "breaks lift the usual week": lambda day: shop(day) * (1.4 if holiday(day) else 1),
    "an office that follows the schedule": lambda day: 600 if CHINA.is_working_day(day) else 150,
    "breaks but no make-up days": lambda day: 150 if holiday(day) else office(day),
    "make-up days but no breaks": lambda day: 600 if CHINA.is_working_day(day) else office(day),
    "National Day alone": lambda day: 150 if holiday(day) == "National Day" else office(day),
}


@pytest.mark.parametrize("truth", WEEKS.values(), ids=WEEKS)
def test_whether_breaks_and_make_up_days_replace_the_week_is_learnt(truth):
    days = after(42)
    assert values(invent(truth, 730), days) == pytest.approx([truth(day) for day in days], rel=0.15)


def test_a_few_breaks_show_that_the_week_carries_on():
    days = after(42)
    assert values(invent(shop, 160), days) == pytest.approx([shop(day) for day in days], rel=0.15)


def test_last_years_day_is_moved_to_this_years_weekday():
    days = after(800, date(2025, 1, 1))
    truth, dates = np.array([office(day) for day in days], dtype=float), calendar_features("CN", days[0], len(days))
    found = analogue(truth[:600], dates.with_weekdays_kept(frozenset(dates.occasion)))[0][-1, 600:]
    held = ~np.isnan(found)
    assert held.mean() > 0.9 and found[held] == pytest.approx(truth[600:][held])


def test_spring_festival_moves_with_the_moon(two_years):
    last_years_date, this_years = date(2027, 2, 17), date(2027, 2, 8)
    ordinary, festival = two_years.predict([last_years_date, this_years])
    assert (ordinary.holiday, festival.holiday, festival.local_holiday) == (None, "Spring Festival", "春节")
    assert [ordinary.value, festival.value] == pytest.approx([crowds(last_years_date), crowds(this_years)], rel=0.2)


def test_levels_follow_the_history():
    forecaster = Forecaster(invent(lambda day: 500 + 250 * day.weekday(), 56))
    assert [day.level for day in forecaster.predict(after(7, MONDAY))[::3]] == ["quiet", "normal", "busy"]
    assert [forecaster.quiet_below, forecaster.busy_above] == pytest.approx([750, 1750], rel=0.1)


def test_a_total_is_surer_than_its_days_but_less_than_if_they_were_independent(two_years):
    low, value, high = figures(two_years.predict(after(30))).T
    total, total_low, total_high = two_years.total(after(30) * 2)
    assert total == pytest.approx(value.sum())
    assert 1.3 * np.linalg.norm(high - low) < total_high - total_low < 0.9 * (high - low).sum()
    assert two_years.total([START]) == pytest.approx((value[0], low[0], high[0]))
    assert two_years.total([]) == (0, 0, 0)


def test_the_backtest_beats_last_year_and_its_intervals_hold():
    backtest = Forecaster(invent(crowds, 728, noise=0.1)).backtest
    assert (backtest.days, backtest.start, backtest.end) == (364, date(2025, 9, 2), date(2026, 8, 31))
    # The noise alone is 8%, so any less would have been peeking.
    assert 7.5 < backtest.error_pct < 0.8 * backtest.baseline_error_pct
    assert 70 <= backtest.coverage_pct <= 90


def test_the_backtest_is_what_would_have_been_forecast():
    history = invent(weekly, 84, noise=0.2)
    days, actual = list(history), np.array(list(history.values()))
    folds = [forecast_daily({day: history[day] for day in days[:end]}, days[end : end + 28]) for end in (28, 56)]
    low, value, high = figures(folds[0] + folds[1]).T
    backtest = Forecaster(history).backtest
    assert backtest.error_pct == pytest.approx(100 * abs(value - actual[28:]).sum() / actual[28:].sum())
    assert backtest.coverage_pct == pytest.approx(100 * np.mean((low <= actual[28:]) & (actual[28:] <= high)))
    assert (backtest.baseline_error_pct, backtest.days) == (None, 56)
    assert Forecaster(invent(weekly, 50)).backtest is None


@pytest.mark.parametrize("change", [lambda value: 9 * value, lambda value: -value], ids=["risen", "negative"])
def test_no_forecast_sees_past_its_origin(change):
    history = invent(crowds, 420)
    later = {day: change(value) if ago(day) <= 28 else value for day, value in history.items()}
    days = np.arange(392, 420)
    first, second = (ForecastEnsemble(read_history(each), "CN").predict(days, 392) for each in (history, later))
    assert first == pytest.approx(second, rel=1e-6)


def untidy(seed):
    random = np.random.default_rng(seed)
    length = int(random.integers(50, 80))
    found = [
        random.poisson(0.3, length),
        random.lognormal(5, 2, length),
        random.normal(0, 1, length),
        random.choice([0, 1e-9, 1e9], length),
        np.arange(length)[::-1],
    ][seed % 5].astype(float)
    found[random.integers(length - 15) :][:15] = random.choice([0, np.nan])
    return dict(zip(after(length, START - timedelta(length)), found, strict=True))


@pytest.mark.parametrize("seed", range(10))
def test_bounds_are_in_order_and_units_do_not_matter(seed):
    history, days = untidy(seed), after(30)
    forecaster = Forecaster(history)
    found = figures(forecaster.predict(days))
    value, low, high = forecaster.total(days)
    assert np.isfinite(found).all() and (np.diff(found) >= 0).all() and low <= value <= high
    assert min(found.min(), low) >= 0 or np.nanmin(list(history.values())) < 0
    scaled = forecast_daily({day: 1000 * value for day, value in history.items()}, days)
    assert figures(scaled) / 1000 == pytest.approx(found, rel=1e-4, abs=1e-6 * abs(found).max())


def test_the_same_history_gives_the_same_forecast_in_any_order_and_thread():
    history, days = invent(weekly, 60), [MONDAY, START, MONDAY]
    expected = forecast_daily(history, days)
    assert [day.date for day in expected] == days
    shared = Forecaster(dict(reversed(history.items())))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shared.predict, [days] * 4)) == [expected] * 4


def test_blas_has_its_threads_back_when_the_last_of_two_fits_ends():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    first, second = ExitStack(), ExitStack()
    with threadpool_limits(2, user_api="blas"):
        before = threads()
        first.enter_context(one_blas_thread())
        second.enter_context(one_blas_thread())
        first.close()
        assert threads() == {1}
        second.close()
        assert threads() == before != {1}


@pytest.mark.parametrize("constant", [0, 7, 0.1, -3])
def test_a_constant_stays_as_it_is(constant):
    assert (figures(forecast_daily(invent(lambda _: constant, 40, noise=0), after(31))) == constant).all()


def test_negative_amounts():
    history = invent(lambda day: weekly(day) - 1500, 90) | {START - timedelta(5): 1e6}
    assert values(history, [START, SATURDAY]) == pytest.approx([-500, 500], rel=0.15)


def test_small_counts_add_up_to_their_rate():
    days = after(100, START - timedelta(100))
    counts = np.random.default_rng(0).poisson(0.4, (5, 100))
    forecasters = [Forecaster(dict(zip(days, each, strict=True))) for each in counts]
    value, low, high = np.mean([each.total(after(20)) for each in forecasters], axis=0)
    assert 0 < low < 8 < high and value == pytest.approx(8, rel=0.25)
    assert np.median([day.low for day in forecasters[0].predict(after(20))]) == 0


@pytest.mark.parametrize("when", [28, 10, 1])
def test_one_wild_day_changes_little(when):
    history = invent(weekly, 28) | {START - timedelta(when): 1e7}
    assert values(history, [START, SATURDAY]) == pytest.approx([1000, 2000], rel=0.2)


def test_a_shift_of_level_is_followed_within_days():
    history = invent(lambda day: weekly(day) * (3 if ago(day) <= 6 else 1), 120)
    assert values(history, [START, SATURDAY]) == pytest.approx([3000, 6000], rel=0.15)


@pytest.mark.parametrize("closed", [0, math.nan])
def test_reopening_at_another_level(closed):
    history = invent(lambda day: weekly(day) * (0.4 if ago(day) <= 10 else closed if ago(day) < 100 else 1), 200)
    forecaster = Forecaster(history)
    assert [day.value for day in forecaster.predict([START, SATURDAY])] == pytest.approx([400, 800], rel=0.15)
    assert forecaster.quiet_below > 300
    assert forecaster.backtest.days == (168 if closed == 0 else 79)


def test_a_closure_is_less_sure_the_further_ahead():
    history = invent(lambda day: weekly(day) * (ago(day) > 40), 120)
    soon, later, far = forecast_daily(history, [START, date(2026, 9, 22), date(2026, 11, 17)])
    assert (soon.high, later.value, far.low) == (0, 0, 0)
    assert later.high > 900 and far.value == pytest.approx(1000, rel=0.15)


def test_a_closed_weekday_that_opens_for_holidays():
    history = invent(lambda day: weekly(day) * (day.weekday() > 0 or day in CHINA), 160)
    monday, tuesday, holiday = forecast_daily(history, [MONDAY, START, date(2026, 10, 5)])
    assert (monday.low, monday.value, monday.high) == (0, 0, 0)
    assert [tuesday.value, holiday.value] == pytest.approx([1000, 2000], rel=0.2)


def test_an_office_closes_on_holidays_and_opens_on_make_up_days():
    history = invent(lambda day: 500 * CHINA.is_working_day(day), 160)
    assert values(history, [SATURDAY, date(2026, 9, 20), date(2026, 10, 1)]) == pytest.approx([0, 500, 0], rel=0.15)


def test_a_closed_season_is_believed_once_seen_twice():
    history = invent(lambda day: weekly(day) * (day.month not in (10, 11)), 730)
    assert forecast_daily(history, [date(2026, 10, 20)])[0].high == 0
    (once,) = forecast_daily({day: history[day] for day in history if ago(day) < 400}, [date(2026, 10, 20)])
    assert once.low == 0 and once.value > 700


def test_no_forecast_passes_a_cap():
    history = {day: min(value, 1900) for day, value in invent(weekly, 130, noise=0.15).items()}
    assert figures(forecast_daily(history, after(40))).max() == 1900
    newly = history | dict.fromkeys(after(30, START - timedelta(30)), 300)
    assert values(newly, after(7)) == [300] * 7


def test_another_countrys_holidays():
    states = holidays.country_holidays("US", years=2026)
    history = invent(lambda day: 400 if day in states else 1000, 240)
    labor_day, tuesday = forecast_daily(history, after(2, MONDAY), "usa")
    assert (labor_day.holiday, tuesday.holiday) == ("Labor Day", None)
    assert labor_day.high < 700 < tuesday.low


def test_a_recorded_day_comes_back_as_recorded_and_a_gap_is_estimated():
    history, recorded, gap = invent(weekly, 60), date(2026, 8, 20), date(2026, 8, 15)
    forecaster = Forecaster(history | {gap: None})
    found, estimated = forecaster.predict([recorded, gap])
    assert found.low == found.value == found.high == history[recorded]
    assert estimated.low < 2000 < estimated.high
    assert forecaster.total([recorded, gap])[1] == pytest.approx(history[recorded] + estimated.low)


def test_numbers_and_days_of_every_usual_type():
    history = {day: round(value) for day, value in invent(weekly, 35).items()}
    gap = START - timedelta(9)
    expected = forecast_daily({day: value for day, value in history.items() if day != gap}, [START])
    series = pd.Series(history.values(), pd.to_datetime(list(history)), dtype="Int64")
    series[pd.Timestamp(gap)] = pd.NA
    for alike in (
        series,
        {day: Decimal(value) for day, value in history.items()} | {gap: Decimal("NaN")},
        {np.datetime64(day, "ns"): np.int32(value) for day, value in history.items() if day != gap},
    ):
        assert forecast_daily(alike, iter([datetime(2026, 9, 1, 15)])) == expected


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"history": [1, 2]}, "map dates to numbers"),
        ({"history": {"2026-08-01": 1}}, "'2026-08-01', which is not a date"),
        ({"history": {pd.NaT: 1}}, "not a date"),
        ({"history": {START: "5"}}, "2026-09-01 is a str"),
        ({"history": {START: True}}, "is a bool"),
        ({"history": {START: math.inf}}, "infinite"),
        ({"history": {START: 10**400}}, "infinite"),
        ({"history": {START: 1, datetime(2026, 9, 1, 8): 2}}, "2026-09-01 twice"),
        ({"history": {date.max: 1}}, "only 1952 to 2095"),
        ({"days": START}, "list of dates"),
        ({"days": [None]}, "not a date"),
        ({"days": iter(lambda: START, None)}, "At most 2,000"),
        ({"days": [date.max]}, "too far ahead"),
        ({"days": [date(2020, 1, 1)]}, "before 2026-07-23"),
        ({"country": "XX"}, "Unknown country 'XX'"),
        ({"country": None}, "Unknown country"),
    ],
)
def test_bad_input_is_refused_with_its_cause(wrong, cause):
    with pytest.raises(UsageError, match=cause):
        forecast_daily(**{"history": invent(weekly, 40), "days": [START]} | wrong)


@pytest.mark.parametrize(("held", "ahead", "needed"), [(0, 1, 28), (27, 1, 28), (40, 60, 57), (300, 93, 350)])
def test_too_little_history_says_how_much_is_needed(held, ahead, needed):
    with pytest.raises(TooLittleHistory, match=f"{held} days are held") as caught:
        forecast_daily(invent(weekly, held), [START + timedelta(ahead - 1)])
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, ValueError) and (error.held, error.needed) == (held, needed)


def test_a_time_of_year_that_was_never_recorded_is_refused():
    forecaster = Forecaster({day: value for day, value in invent(weekly, 400).items() if day.month > 4})
    assert forecaster.knows_seasons and not Forecaster(invent(weekly, 340)).knows_seasons
    with pytest.raises(UsageError, match="time of year of 2027-03-01"):
        forecaster.predict([date(2027, 3, 1)])


def test_a_year_without_an_official_schedule(two_years):
    assert two_years.unscheduled_years([date(2061, 1, 1), START, date(2060, 5, 1)]) == [2060, 2061]
    found = break_on("CN", date(2060, 10, 7))
    assert (found.name, found.first) == ("National Day", date(2060, 10, 1))


@pytest.mark.parametrize("year", [2025, 2026])
def test_the_estimated_days_off_were_all_official(year):
    estimated = set(_likely_days_off(year))
    assert len(estimated) > 22 and estimated <= calendar("CN", year).days_off


def test_the_benchmark_scores_a_method_on_the_past_alone():
    def latest(history, days):
        return np.tile(history[max(history)] + np.array([0, 0, 10]), (len(days), 1))

    series = {day: 1000 + index for index, day in enumerate(after(365 + 31, date(2025, 1, 1)))}
    found, total = score(latest, series, 2026), sum(range(1365, 1396))
    assert (found.error_pct, found.baseline_error_pct) == pytest.approx((49600 / total, 36400 * 31 / total))
    assert (found.days, found.coverage_pct) == (31, pytest.approx(1000 / 31))
