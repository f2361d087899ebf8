import json
from contextlib import closing
from decimal import Decimal

import numpy as np
import pytest

from benchmarks.analysis import findings_of
from benchmarks.planted import TODAY, last_days, project_of, seeded_sales
from qwen_assistant import AnalysisTool
from qwen_assistant.analysis import change
from tests.analysis.conftest import BASE, LEEDS_WEB, PERIOD, analyse, figures, first_cell, segments

IN_PERIOD = f"day BETWEEN '{PERIOD[0]}' AND '{PERIOD[1]}'"


@pytest.mark.parametrize(
    ("measure", "found"),
    [
        ("plain.amount", []),
        ("all_down.amount", []),
        ("changed.amount", [LEEDS_WEB]),
        ("overlapping.amount", [{"product": "tea"}, LEEDS_WEB]),
        ("opened.amount", [{"city": "Truro"}]),
        ("closed.amount", [{"city": "Truro"}]),
        ("closed", [{"city": "Truro"}]),
        ("linked.amount", [{"region": "south"}]),
        ("statuses.amount", []),
        ("gap.amount", []),
        ("lines.amount", [LEEDS_WEB]),
        ("per_order", [LEEDS_WEB]),
        ("worse.rate", [{"city": "York"}]),
    ],
)
def test_it_finds_what_was_planted_with_figures_that_their_sql_gives_and_parts_that_add_up(tool, measure, found):
    evidence = analyse(tool, "change", measure)
    assert segments(evidence) == found
    for own in (*evidence["findings"], *evidence["derived"][:2]):
        assert float(first_cell(tool, own["sql"])) == pytest.approx(float(own["value"]))
    base, *parts, total = (Decimal(str(bar["value"])) for bar in evidence["measures"][0]["waterfall"])
    assert (base + sum(parts), total - base) == (total, figures(evidence)["difference"])


@pytest.mark.parametrize("cells_for_one_scan", [0, 1_000])
def test_the_result_is_the_same_however_the_groups_are_fetched(tool, monkeypatch, cells_for_one_scan):
    whole = analyse(tool, "change", "overlapping.amount")
    monkeypatch.setattr(change, "MAX_CELLS", 40)
    monkeypatch.setattr(change, "CELLS_FOR_ONE_SCAN", cells_for_one_scan)
    in_parts = analyse(tool, "change", "overlapping.amount")
    assert (in_parts["findings"], in_parts["derived"]) == (whole["findings"], whole["derived"])


def test_a_halved_segment_is_half_of_what_was_expected(tool):
    (finding,) = analyse(tool, "change", "changed.amount")["findings"]
    assert finding["value"] / finding["expected"] == pytest.approx(0.5, abs=0.04)


def test_members_that_come_and_go_are_called_so(tool):
    kinds = [analyse(tool, "change", f"{table}.amount")["findings"][0]["kind"] for table in ("opened", "closed")]
    assert kinds == ["new", "lost"]


def test_a_longer_period_with_more_weekends_is_put_down_to_the_calendar(tool):
    start, end = last_days(28, 30)
    evidence = analyse(tool, "change", "plain.amount", last_days(30), base_start=str(start), base_end=str(end))
    parts = figures(evidence)
    assert (segments(evidence), parts["calendar"]) == ([], parts["days"] + parts["weekdays"])
    assert abs(parts["remainder"]) < parts["calendar"] / 10


def test_a_day_without_data_is_named_and_is_no_fall(tool):
    evidence = analyse(tool, "change", "gap.amount")
    assert "2 September 2026" in evidence["notes"][0]
    assert abs(figures(evidence)["remainder"]) < abs(figures(evidence)["calendar"]) / 3


@pytest.mark.parametrize("table", ["all_down", "opened", "gap", "monthly", "hourly", "totals"])
def test_the_number_of_rows_of_totals_is_no_volume(tool, table):
    parts = figures(analyse(tool, "change", f"{table}.amount", ("2026-08-01", "2026-08-31")))
    assert {"difference", "volume", "price"} & set(parts) == {"difference"}


@pytest.mark.parametrize("table", ["events", "counted"])
def test_half_as_many_sales_are_a_fall_in_volume(tool, table):
    parts = figures(analyse(tool, "change", f"{table}.amount"))
    before, after = (
        first_cell(tool, f"SELECT count(*) FROM events WHERE day BETWEEN '{start}' AND '{end}'")
        for start, end in (BASE, PERIOD)
    )
    assert float(parts["volume"]) == pytest.approx(float(parts["base"]) * (after / before - 1), rel=1e-3)
    assert parts["volume"] + parts["price"] == parts["difference"]


def test_a_small_segment_of_daily_totals_is_held_to_its_own_noise():
    """A row is a price times a number of sales that come by chance, so small rows vary more for their size."""
    sales = seeded_sales(3, dimensions=3, days=140)
    rows, small = sales.rows, {"channel": "phone", "product": "tea"}
    rates = rows["channel"].map({"web": 10, "phone": 1, "counter": 5}) * np.where(rows["product"] == "tea", 1, 8)
    rows["amount"] = 250.0 * sales.random.poisson(3 * rates)
    weeks = [last_days(7, 7 * n) for n in range(8)]
    with project_of({"plain": rows, "halved": sales.planted(small, weeks[0], 0.4)}) as project:
        assert [own for week in weeks for own in findings_of(project, "plain", "change", week)] == []
        assert [own.segment for own in findings_of(project, "halved", "change", weeks[0])][:1] == [small]


def test_a_ratio_that_falls_though_no_rate_does_is_all_mix(tool):
    evidence = analyse(tool, "change", "mixed.rate")
    parts = figures(evidence)
    assert float(parts["total"]) == pytest.approx(
        first_cell(tool, f"SELECT 100 * sum(bought) / sum(clicks) FROM mixed WHERE {IN_PERIOD}")
    )
    assert (segments(evidence), evidence["derived"][-1]["by"]) == ([], "channel")
    assert parts["mix"] + parts["rate"] == parts["difference"] < -1
    assert abs(parts["rate"]) < Decimal("0.1")


@pytest.mark.parametrize(
    ("measure", "truth"),
    [
        ("statuses.amount", f"SELECT sum(amount) FROM plain WHERE {IN_PERIOD}"),
        ("lines.amount", f"SELECT sum(amount) FROM changed WHERE {IN_PERIOD}"),
        ("lines", f"SELECT count(*) FROM changed WHERE {IN_PERIOD}"),
        ("stock.amount", f"SELECT sum(amount) FROM changed WHERE day = '{PERIOD[1]}'"),
    ],
)
def test_totals_follow_the_catalog(tool, measure, truth):
    assert float(figures(analyse(tool, "change", measure))["total"]) == pytest.approx(first_cell(tool, truth))


def test_cancelled_rows_are_counted_in_a_note(tool):
    assert "420" in analyse(tool, "change", "statuses.amount")["notes"][0]


def test_each_currency_is_a_measure_of_its_own(tool):
    evidence = analyse(tool, "change", "currencies.amount")
    assert [own["where"] for own in evidence["measures"]] == [{"currencies.currency": [c]} for c in ("CNY", "JPY")]
    assert [(own["measure"], own["segment"]) for own in evidence["findings"]] == [(0, LEEDS_WEB)]
    assert figures(evidence, 1)["total"] == figures(analyse(tool, "change", "plain.amount"))["total"]


def test_a_filter_narrows_the_search(tool):
    assert segments(analyse(tool, "change", "changed.amount", where={"changed.city": "Leeds"})) == [{"channel": "web"}]


def test_a_monthly_table_is_compared_by_its_months(tool):
    base = analyse(tool, "change", "monthly.amount", ("2026-08-01", "2026-08-31"))["derived"][1]
    assert (base["start"], base["end"]) == ("2026-07-01", "2026-07-31")


def test_stale_data_is_compared_over_like_days(tool):
    evidence = analyse(tool, "change", "stale.amount", base_start=str(BASE[0]), base_end=str(BASE[1]))
    assert (evidence["is_stale"], evidence["last_day"], segments(evidence)) == (True, "2026-09-08", [])
    assert [own["end"] for own in evidence["derived"][:2]] == ["2026-09-08", "2026-08-11"]
    assert abs(evidence["derived"][2]["percent"]) < 2


def test_a_personal_column_is_not_searched(tool):
    assert "Leeds" not in json.dumps(analyse(tool, "change", "private.amount"))


@pytest.mark.parametrize(("role", "hidden"), [("clerk", "web"), ("york", "Leeds"), ("outsider", "revenue")])
def test_nothing_hidden_from_a_role_appears(planted_folder, tool, role, hidden):
    assert hidden in json.dumps(analyse(tool, "change", "changed.amount"))
    with closing(AnalysisTool(project=planted_folder, model="none", today=TODAY, role=role)) as own:
        assert hidden not in json.dumps(analyse(own, "overview", "changed.amount"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"measure": "middle"}, "cannot be split"),
        ({"measure": "plain.city"}, "holds numbers"),
        ({"where": {"plain.city": ["Paris"]}}, "Paris"),
        ({"measure": "lines.amount", "where": {"item": ["cup"]}}, "whole order_id"),
        ({"base_start": "2026-09-01", "base_end": "2026-09-05"}, "overlaps"),
        ({"base_start": "2026-08-01"}, "both"),
        ({"start": "2027-01-01", "end": "2027-01-31"}, "not over"),
        ({"start": "0001-01-01"}, "years"),
        ({"kind": "guess"}, "kind"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(tool, arguments, words):
    call = {"kind": "change", "measure": "plain.amount", "start": str(PERIOD[0]), "end": str(PERIOD[1])}
    evidence = json.loads(tool.call(call | arguments))
    assert words in evidence["reason"]
    assert "findings" not in evidence
