"""A reply names the months that have no rows and the parts of months, and raises no false alarm."""

import random
from contextlib import ExitStack, closing
from datetime import date

import pytest

from qwen_assistant.answer import ToolFailure
from qwen_assistant.language.calendar import MONTHS, each_day
from tests.support.dated_tables import Shop, amount_on, write_project

TOTAL = "SELECT sum(amount) FROM sales"
BY_MONTH = "SELECT strftime(day, '%Y-%m'), sum(amount) FROM sales GROUP BY 1"
VERIFIED = f"""
verified:
  - questions: ["Scorecard {{period}}"]
    sql: {TOTAL} WHERE day BETWEEN $start AND $end
  - questions: ["Scorecard by month"]
    sql: {BY_MONTH}
"""
YORK = "INSERT INTO sales SELECT day, 'York', amount, price FROM sales WHERE month(day) <> 9"
TABLES = {
    "daily": [day for day in each_day(date(2025, 1, 15), date(2026, 4, 6)) if day.month != 7],
    "weekdays": [day for day in each_day(date(2025, 3, 1), date(2026, 2, 28)) if day.weekday() < 5],
    "weekly": each_day(date(2025, 1, 6), date(2026, 2, 28))[::7],
    "sparse": [date(2024, 2, 11), date(2024, 6, 20), date(2024, 11, 3), date(2025, 1, 17), date(2025, 10, 22)],
    "monthly": [day for day in each_day(date(2025, 1, 1), date(2026, 3, 1)) if day.day == 1 and day.month != 7],
    "month ends": [date(2025, 12, 31), date(2026, 1, 31), date(2026, 2, 28), date(2026, 3, 31)],
    "quarterly": [date(2025, month, 1) for month in (1, 4, 7, 10)],
}


@pytest.fixture(scope="module")
def shops(tmp_path_factory):
    with ExitStack() as stack:
        folders = {
            kind: write_project(tmp_path_factory.mktemp("days"), days, catalog=VERIFIED, more_sql=YORK)
            for kind, days in TABLES.items()
        }
        yield {kind: stack.enter_context(closing(Shop(folder))) for kind, folder in folders.items()}


def notes_by_each_writer(shop, words, sql):
    """The rules', a verified query's and a model's, without the reading."""
    found = [shop.ask(f"{subject} {words}").evidence[0] for subject in ("Revenue", "Scorecard")]
    found.append(shop.review(f"Revenue {words}", sql).outcome)
    assert [each.method for each in found] == ["planned", "verified", "generated"]
    return [[note for note in each.notes if not note.startswith("Read as")] for each in found]


@pytest.mark.parametrize(
    ("kind", "notes"),
    [
        (
            "daily",
            [
                "The data has no rows at all for July 2025.",
                "Only part of a month: 15 to 31 January 2025, 1 to 6 April 2026.",
            ],
        ),
        ("monthly", ["The data has no rows at all for July 2025."]),
        *((kind, []) for kind in ("weekdays", "weekly", "sparse", "month ends")),
    ],
)
def test_a_result_by_month_names_its_gaps_and_parts(shops, kind, notes):
    assert notes_by_each_writer(shops[kind], "by month", BY_MONTH) == [notes] * 3


@pytest.mark.parametrize(
    ("kind", "has_a_gap"), [("daily", True), ("monthly", True), ("weekly", False), ("quarterly", False)]
)
def test_a_total_names_an_empty_month_inside_its_period(shops, kind, has_a_gap):
    sql = f"{TOTAL} WHERE day >= '2025-07-01' AND day < '2025-10-01'"
    notes = ["The data has no rows at all for July 2025."] * has_a_gap
    assert notes_by_each_writer(shops[kind], "in Q3 2025", sql) == [notes] * 3


def test_an_empty_month_is_no_zero_unless_that_is_usual(shops):
    sql = "SELECT count(*) FROM sales WHERE day BETWEEN '2025-07-01' AND '2025-07-31'"
    assert shops["daily"].review("2025年7月有几笔", sql).outcome.reason == "数据中没有2025年7月的任何记录。"
    assert shops["sparse"].review("2025年7月有几笔", sql).outcome.rows == [(0,)]


def test_a_result_by_month_names_a_month_that_its_own_filter_leaves_empty(shops):
    assert "No rows match in September 2025." in shops["daily"].ask("Revenue by month for York").text
    assert "No rows match" not in shops["daily"].ask("Revenue by month for Leeds").text


def test_a_part_is_found_through_a_sub_query(shops):
    sql = BY_MONTH.replace("FROM sales", "FROM (SELECT * FROM sales WHERE store = 'Leeds') AS leeds")
    assert "1 to 6 April 2026" in shops["daily"].review("Revenue by month", sql).outcome.notes[-1]


@pytest.mark.parametrize(("order", "is_said"), [("ASC", True), ("DESC", False)])
def test_a_ranking_names_a_part_only_if_it_is_among_the_rows(shops, order, is_said):
    notes = shops["daily"].review("Which month?", f"{BY_MONTH} ORDER BY 2 {order} LIMIT 1").outcome.notes
    assert any("Only part of a month" in note for note in notes) == is_said


@pytest.mark.parametrize(("kind", "dated"), [("monthly", date(2026, 3, 1)), ("month ends", date(2026, 3, 31))])
def test_a_monthly_table_has_whole_months_and_no_days(shops, kind, dated):
    shop, sql = shops[kind], f"{TOTAL} WHERE day = '{dated}'"
    assert notes_by_each_writer(shop, "last month", sql) == [[]] * 3
    reviewed = shop.review("Revenue last month", sql)
    assert (reviewed.outcome.rows, reviewed.findings) == ([(2 * amount_on(dated),)], [])
    assert reviewed.outcome.periods == [(date(2026, 3, 1), date(2026, 3, 31))]
    for days in (f"on {dated}", "from 1 March to 15 March", "from 16 March to 31 March"):
        for subject in ("Revenue", "Scorecard"):
            assert "kept by month" in shop.ask(f"{subject} {days}").evidence[0].reason
    assert isinstance(shop.review(f"Revenue on {dated}", sql).outcome, ToolFailure)
    assert shop.review(f"The price on {dated}", f"SELECT max(price) FROM sales WHERE day = '{dated}'").outcome.rows
    assert "no figures for single days" in shop.ask("Daily revenue last month").text
    assert shop.review("Revenue by month", "SELECT day, sum(amount) FROM sales GROUP BY 1").outcome.rows
    per_day = shop.ask("Average revenue per day last month").evidence[0].rows
    assert per_day == [(pytest.approx(2 * amount_on(dated) / 31),)]


def test_a_quarterly_table_has_no_figure_for_a_month(shops):
    assert "kept by quarter" in shops["quarterly"].ask("Revenue in April 2025").text


def test_a_table_of_people_has_no_gaps(tmp_path):
    people = "CREATE TABLE staff AS SELECT 'P' || day AS name, day AS hired FROM sales"
    catalog = "  staff: {date_column: hired, name_column: name}"
    with closing(Shop(write_project(tmp_path, TABLES["daily"], catalog=catalog, more_sql=people))) as shop:
        found = shop.review("Hires", "SELECT date_trunc('month', hired), count(*) FROM staff GROUP BY 1").outcome
    assert found.notes[1:] == []


def test_the_gaps_are_those_of_the_roles_own_rows(tmp_path):
    role = "[roles.user]\nrow_filters = { sales = \"store = 'York'\" }"
    with closing(Shop(write_project(tmp_path, TABLES["weekdays"], role, more_sql=YORK))) as shop:
        assert "no rows at all for September 2025." in shop.ask("Revenue in 2025").text


@pytest.mark.parametrize("seed", range(3))
def test_exactly_the_months_that_were_taken_out_are_named(tmp_path, seed):
    chance = random.Random(seed)
    gone = chance.sample([2, 4, 6, 8, 10], chance.randrange(1, 4))
    days = [day for day in each_day(date(2025, 1, 1), date(2025, 12, 31)) if day.month not in gone]
    with closing(Shop(write_project(tmp_path, days))) as shop:
        for _ in range(8):
            start, end = sorted(chance.sample(days, 2))
            notes = shop.review("Revenue", f"{TOTAL} WHERE day BETWEEN '{start}' AND '{end}'").outcome.notes
            named = [number for number, name in enumerate(MONTHS, 1) if name in "".join(notes)]
            assert named == sorted(month for month in gone if start.month < month < end.month)
