"""What is mended in a model's query, what is held against it, and how it is described."""

import random
from contextlib import closing
from datetime import date, timedelta

import duckdb
import pytest

from qwen_assistant import create_project
from qwen_assistant.answer import ToolFailure
from qwen_assistant.errors import QueryRefused
from qwen_assistant.project.project import Project
from qwen_assistant.sql.hints import QuestionHints, hints_in
from qwen_assistant.sql.review.passes import ReviewingQueryRunner
from tests.support.projects import TODAY

TOTAL = "SELECT sum(amount) FROM sales"


@pytest.fixture(scope="module")
def review(shop_folder):
    project = Project(shop_folder, model="none", today=TODAY)

    def review(sql, question="How much?", language="en", mends_more=False):
        hints = hints_in(project.tables.read(question), project.database)
        return ReviewingQueryRunner(project.database, hints, language, mends_more).of(sql)

    yield review
    project.close()


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT 5000000 AS revenue",
        "SELECT 5000000 AS revenue FROM sales LIMIT 1",
        "SELECT '5,000,000 yuan' AS revenue, count(*) FROM sales",
        "SELECT sum(amount) + 5000000 FROM sales",
        "SELECT sum(amount) * 0 FROM sales",
        "SELECT max(5000000) FROM sales",
        "SELECT 5000 * 1000 AS revenue, count(*) FROM sales",
        "SELECT coalesce(sum(amount), 5000000) FROM sales WHERE false",
        "SELECT CASE WHEN count(*) > 0 THEN 5000000 END FROM sales",
        "WITH t AS (SELECT 5000000 AS n) SELECT n FROM t, sales LIMIT 1",
        "SELECT n FROM (VALUES (5000000)) t(n), sales LIMIT 1",
        f"{TOTAL} UNION ALL SELECT 5000000",
    ],
)
def test_a_figure_that_no_column_gave_is_a_fault(review, sql):
    reviewed = review(sql)
    assert isinstance(reviewed.outcome, ToolFailure)
    assert [finding.key for finding in reviewed.findings if finding.is_fault] == ["constant"]


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT sum(amount) / 10000, 100.0 * count(*) FROM sales",
        "SELECT 2025 AS year, 'all stores' AS scope, sum(amount) FROM sales",
        "SELECT CASE WHEN amount < 500 THEN 'under 500' ELSE '500 or more' END, count(*) FROM sales GROUP BY 1",
        "SELECT sum(CASE WHEN amount > 500 THEN 1 ELSE 0 END) FROM sales",
        "SELECT 8000 AS target, 8000 - sum(amount) AS gap FROM sales",
    ],
)
def test_factors_labels_and_the_users_own_numbers_are_no_fault(review, sql):
    assert review(sql, "How far are we from 8,000?").outcome.rows


def test_the_period_stated_is_the_one_that_the_query_keeps(review):
    chance = random.Random(16)
    for _ in range(40):
        start = date(2026, 1, 10) - timedelta(chance.randrange(40))
        end, day = date(2026, 1, 10) + timedelta(chance.randrange(70)), timedelta(1)
        lows = [f"day >= '{start}'", f"day > DATE '{start - day}'", f"'{start}' <= day"]
        lows += [f"day >= DATE '{start + 7 * day}' - INTERVAL 7 DAY"]
        highs = [f"day <= '{end}'", f"day < '{end + day}'", f"CAST(day AS TIMESTAMP) <= '{end} 23:59:59'"]
        tests = [f"{chance.choice(lows)} AND {chance.choice(highs)}"] * 3 + [f"day BETWEEN '{start}' AND '{end}'"]
        sql = f"{TOTAL} WHERE {chance.choice(tests)}"
        assert review(sql, "What did we take on 14 March?").outcome.periods == [(start, end)], sql


@pytest.mark.parametrize(
    ("condition", "periods"),
    [
        ("year(day) = 2026 AND month(day) = 2", [(date(2026, 2, 1), date(2026, 2, 28))]),
        ("strftime(day, '%Y-%m') = '2026-02'", [(date(2026, 2, 1), date(2026, 2, 28))]),
        ("day >= '2026-02-01'", []),
        ("month(day) = 2", []),
        ("day = '2026-02-01' OR amount > 99", []),
        ("day = (SELECT max(day) FROM sales)", []),
    ],
)
def test_no_period_is_stated_that_is_not_sure(review, condition, periods):
    assert review(f"{TOTAL} WHERE {condition}", "How much last month?").outcome.periods == periods


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        (f"{TOTAL} WHERE amount > 60", ["sum of revenue", "revenue > 60"]),
        ("SELECT count(*) FROM stores WHERE state = 2", ["closed"]),
        ("SELECT count(*) FROM stores JOIN scans ON scans.id = stores.id WHERE scans.id < 3", ["scans id < 3"]),
        ("SELECT name, avg(amount) a FROM sales GROUP BY 1 ORDER BY a LIMIT 2", ["average", "by store name", "2"]),
    ],
)
def test_the_reading_comes_from_the_query(review, sql, words):
    reading = review(sql, "What is the highest pay?").outcome.reading
    assert [word for word in words if word not in reading] == []


def test_a_column_that_two_tables_share_is_not_read_as_a_day(review):
    reading = review("SELECT count(DISTINCT id) FROM stores JOIN scans USING (id)").outcome.reading
    assert "distinct" in reading and "id" in reading and "day" not in reading


def test_an_order_by_position_after_a_star_is_not_put_in_words(review):
    assert review("SELECT *, amount FROM sales ORDER BY 2 DESC LIMIT 1").outcome.reading == ""


def test_of_an_involved_query_only_the_tables_are_named(review):
    table = review("SELECT max(t) FROM (SELECT sum(amount) AS t FROM sales GROUP BY store_id)").outcome
    assert (table.rows, table.reading, "sales records" in table.notes[0]) == ([(170,)], "", True)


def test_a_join_that_the_catalog_knows_is_added(review):
    reviewed = review(f"{TOTAL} WHERE name = '青岛店'")
    assert (reviewed.outcome.rows, reviewed.mends) == ([(170,)], ["stores joined for name"])


def test_only_a_small_models_unknown_date_column_is_guessed(review):
    sql = f"{TOTAL} WHERE sold_on = '2026-02-01'"
    assert review(sql, mends_more=True).outcome.rows == [(70,)]
    assert review("SELECT sum(amount) AS收入 FROM sales", mends_more=True).outcome.columns == ["收入"]
    with pytest.raises(QueryRefused, match="sold_on"):
        review(sql)


@pytest.mark.parametrize(
    ("days", "doubts"),
    [("'2026-02-01' AND '2026-02-28'", 0), ("'2025-02-01' AND '2025-02-28'", 0), ("'2026-03-01' AND '2026-03-31'", 1)],
)
def test_a_month_may_be_any_years_but_no_other_month(review, days, doubts):
    findings = review(f"{TOTAL} WHERE day BETWEEN {days}", "How much in February?").findings
    assert [finding.key for finding in findings].count("period") == doubts


@pytest.mark.parametrize("figure", ["count(*)", "avg(fee)"])
def test_a_column_that_was_never_filled_in_gives_no_figure(tmp_path, figure):
    with duckdb.connect(tmp_path / "t.duckdb") as connection:
        connection.execute("CREATE TABLE pupils AS SELECT 40 AS fee, NULL::TEXT AS came_from")
    with closing(Project(create_project(tmp_path / "school", tmp_path / "t.duckdb").folder, "none")) as project:
        review = ReviewingQueryRunner(project.database, QuestionHints(), "en")
        assert "came_from" in review.of(f"SELECT {figure} FROM pupils WHERE came_from = 'Leeds'").outcome.reason
        assert review.of("SELECT count(*) FROM pupils WHERE came_from IS NOT NULL").outcome.rows == [(0,)]


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("isodow(day) NOT IN (6, 7)", "the day is not Saturday, Sunday"),
        ("dayofweek(day) IN (0, 6)", "the day is Saturday, Sunday"),
        ("extract(isodow FROM day) > 5", "the day is Saturday, Sunday"),
        ("dayofweek(day) BETWEEN 1 AND 2", "the day is Monday, Tuesday"),
        ("dayofweek(day) <> 0", "the day is not Sunday"),
    ],
)
def test_days_of_the_week_are_named(review, condition, words):
    assert review(f"{TOTAL} WHERE {condition}").outcome.reading.endswith(words)


def test_a_name_that_only_its_own_table_stores_is_not_called_unknown():
    closed = "SELECT count(*) FROM bss_business_day_data WHERE service_name IN ('庐山服务区', '新余服务区')"
    with closing(Project("highway", model="none", today=TODAY)) as project:
        assert list(ReviewingQueryRunner(project.database, QuestionHints(), "zh").of(closed).findings) == []
