import json
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from benchmarks.analysis import findings_of
from benchmarks.planted import Sales, last_days, project_of
from qwen_assistant.analysis.daily_baseline import DailyBaseline
from qwen_assistant.language.calendar import each_day
from qwen_assistant.language.working_days import is_public_holiday, is_working_day
from tests.analysis.conftest import LEEDS_WEB, analyse, figures, first_cell, segments


@pytest.mark.parametrize(
    ("table", "found"),
    [
        ("plain", []),
        ("weekdays", []),
        ("statuses", []),
        ("stale", []),
        ("now_and_then", []),
        ("odd_day", [("high", "2026-09-02", "2026-09-02", {})]),
        ("low_day", [("low", "2026-09-02", "2026-09-02", {})]),
        ("odd_run", [("low", "2026-09-02", "2026-09-04", {"city": "Hull"})]),
        ("gap", [("missing", "2026-09-02", "2026-09-02", {})]),
        ("city_gap", [("missing", "2026-09-02", "2026-09-02", {"city": "Hull"})]),
    ],
)
def test_it_finds_the_odd_days_and_no_others(tool, table, found):
    evidence = analyse(tool, "anomalies", f"{table}.amount")
    assert [(own["kind"], own["date"], own["end"], own["segment"]) for own in evidence["findings"]] == found
    assert evidence["is_stale"] == (table == "stale")
    for finding in evidence["findings"]:
        assert first_cell(tool, finding["sql"]) == pytest.approx(finding["value"])
        outside = [
            d["date"] for d in finding["series"] if d["value"] is None or not d["low"] <= d["value"] <= d["high"]
        ]
        assert (outside[0], outside[-1]) == (finding["date"], finding["end"])


def test_a_period_after_the_data_has_no_figure_and_says_why(tool):
    evidence = analyse(tool, "overview", "stale.amount", last_days(2))
    assert (evidence["is_stale"], evidence["derived"], evidence["findings"]) == (True, [], [])
    assert "8 September 2026" in evidence["notes"][0]


def test_monthly_figures_have_no_odd_days(tool):
    evidence = analyse(tool, "anomalies", "monthly.amount", ("2026-07-01", "2026-08-31"))
    assert (evidence["derived"], "daily" in evidence["notes"][0]) == ([], True)
    assert evidence["notes"] == analyse(tool, "overview", "monthly.amount", ("2026-08-01", "2026-08-31"))["notes"]


def test_an_overview_holds_the_totals_and_both_kinds_of_finding(tool):
    changed, odd = (analyse(tool, "overview", f"{table}.amount") for table in ("changed", "odd_day"))
    assert (segments(changed), odd["findings"][0]["date"]) == ([LEEDS_WEB], "2026-09-02")
    assert figures(changed)["total"] == figures(analyse(tool, "change", "changed.amount"))["total"]


def test_a_question_alone_gets_an_overview_of_what_it_names(tool):
    evidence = json.loads(tool.call({"question": "Why did clicks move last week in York?"}))
    assert (evidence["kind"], evidence["start"]) == ("overview", "2026-09-07")
    assert [(own["label"], list(own["where"].values())) for own in evidence["measures"]] == [
        ("clicks (York)", [["York"]])
    ]


def test_a_bad_week_widens_neither_its_own_band_nor_the_next_weeks():
    """The tutorial's rows vary by 7%, and its last week has a third of the usual deliveries in Leeds."""
    files = Path(__file__).parents[2].glob("sample_db/tutorial/sales*.csv")
    rows = pd.concat(pd.read_csv(file, parse_dates=["date"]) for file in sorted(files))
    rows = rows.rename(columns={"date": "day", "revenue": "amount"})
    week, after = (date(2026, 8, 17), date(2026, 8, 23)), (date(2026, 8, 24), date(2026, 8, 30))
    more = rows[rows["day"].between("2026-08-03", "2026-08-09")].assign(day=lambda own: own["day"] + timedelta(21))
    leeds = {"store": "Leeds", "channel": "Delivery"}
    rows = Sales(pd.concat([rows, more]), np.random.default_rng(0)).planted(leeds, (date(2026, 8, 26),) * 2, 1.35)
    with project_of({"sales": rows}) as project:
        (fall,), (rise,) = (findings_of(project, "sales", "anomalies", own) for own in (week, after))
    assert [(own.segment, own.days) for own in (fall, rise)] == [(leeds, week), (leeds, (date(2026, 8, 26),) * 2)]
    assert all(0.75 < own.low / own.expected < own.high / own.expected < 1.3 for own in (fall, rise))


@pytest.mark.parametrize("weeks_ago", [0, 3])
def test_a_bad_week_does_not_widen_a_totals_band(weeks_ago):
    values = 1_000 * np.random.default_rng(0).uniform(0.93, 1.07, 63)
    values[56 - 7 * weeks_ago :][:7] /= 2
    band = DailyBaseline(values, date(2026, 6, 29), "CN").band(np.arange(63) >= 56, 0.02)
    assert (band.high / band.expected)[56:].max() < 1.25


def crowds(seed):
    """Two and a half years of a place that is busy in summer and on days off, and four times as busy on holidays."""
    days = each_day(date(2023, 5, 1), date(2025, 10, 20))
    lift = [4 if is_public_holiday("CN", day) else 1 if is_working_day("CN", day) else 1.5 for day in days]
    season = np.exp(0.7 * np.cos([(day.timetuple().tm_yday - 210) / 58.1 for day in days]))
    return days, 1_000 * season * lift * np.random.default_rng(seed).lognormal(0, 0.06, len(days))


def test_where_the_level_wanders_a_day_is_held_against_its_neighbours():
    days = each_day(date(2024, 7, 1), date(2025, 8, 31))
    values = 1_000 * np.exp(np.random.default_rng(0).normal(0, 0.1, len(days)).cumsum())
    planted = days.index(date(2025, 8, 12))
    values[planted] /= 2
    tested = np.array([day.year == 2025 and day.month == 8 for day in days])
    band = DailyBaseline(values, days[0], "CN").band(tested, 0.03)
    assert list(np.flatnonzero(tested & (abs(band.distance) > 1))) == [planted]


def test_holidays_and_seasons_are_not_odd_though_a_halved_day_among_them_is():
    days, values = crowds(0)
    planted = days.index(date(2025, 8, 12))
    values[planted] /= 2
    tested = np.array([day > days[-1] - timedelta(365) for day in days])
    band = DailyBaseline(values, days[0], "CN").band(tested, 0.03)
    assert list(np.flatnonzero(tested & (abs(band.distance) > 1))) == [planted]
