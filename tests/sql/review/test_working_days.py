"""工作日 and "working days" follow the country's holidays and make-up days, whoever writes the SQL."""

import json
import random
from contextlib import closing
from datetime import date, timedelta

import duckdb
import holidays
import pytest

from qwen_assistant import QueryRefused, QwenAssistant
from qwen_assistant.batch.inputs import BatchItem
from qwen_assistant.batch.workspace import BatchOptions, BatchWorkspace
from qwen_assistant.language.calendar import each_day
from tests.support.dated_tables import TODAY, Shop, amount_on, write_project
from tests.support.model_server import sql_call

DAYS = each_day(date(2024, 9, 1), date(2026, 4, 6))
OCTOBER = "SELECT sum(amount) FROM sales WHERE day BETWEEN '2025-10-01' AND '2025-10-31'"
WORKED = [9, 10, 11, 13, 14, 15, 16, 17, 20, 21, 22, 23, 24, 27, 28, 29, 30, 31]
WEEKDAYS = [1, 2, 3, 6, 7, 8, 9, 10, 13, 14, 15, 16, 17, 20, 21, 22, 23, 24, 27, 28, 29, 30, 31]
VERIFIED = """
verified:
  - questions: ["{period}工作日的业绩"]
    sql: SELECT sum(amount) FROM sales WHERE day BETWEEN $start AND $end AND is_working_day(day)
  - questions: ["{period}工作日的账"]
    sql: SELECT sum(amount) FROM sales WHERE day BETWEEN $start AND $end AND isodow(day) < 6
"""


def october(numbers):
    return [(sum(amount_on(date(2025, 10, number)) for number in numbers),)]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    with closing(Shop(write_project(tmp_path_factory.mktemp("days"), DAYS, catalog=VERIFIED))) as opened:
        yield opened


@pytest.mark.parametrize(
    ("question", "numbers", "words"),
    [
        ("2025年10月工作日的收入", WORKED, "含调休上班的2025年10月11日"),
        ("Revenue on working days in October 2025", WORKED, "without 1 to 3 October 2025, 6 to 8 October 2025"),
        ("2025年10月周一到周五的收入", WEEKDAYS, "周一至周五"),
        ("Revenue on weekdays in October 2025", WEEKDAYS, "Monday to Friday"),
        ("2025年10月工作日的业绩", WORKED, "含调休上班的2025年10月11日"),
        ("2025年10月工作日的账", WEEKDAYS, "没有考虑节假日"),
    ],
)
def test_the_rules_and_verified_queries_count_the_days_that_they_name(shop, question, numbers, words):
    answer = shop.ask(question)
    assert answer.evidence[0].rows == october(numbers)
    assert words in answer.text


@pytest.mark.parametrize("question", ["2025年10月工作日的日均收入", "2025年10月工作日的平均收入"])
def test_an_average_is_over_the_working_days(shop, question):
    assert shop.ask(question).evidence[0].rows == [(pytest.approx(october(WORKED)[0][0] / 18),)]


def test_the_sql_shown_runs_by_itself_and_lists_only_the_periods_holidays(shop, tmp_path):
    sql = shop.ask("2025年10月工作日的收入").evidence[0].sql
    with duckdb.connect(write_project(tmp_path, DAYS) / "data.duckdb") as connection:
        assert connection.execute(sql).fetchall() == october(WORKED)
    assert "2025-05-01" not in sql


@pytest.mark.parametrize(
    "test",
    [
        "is_working_day(day)",
        "isodow(day) <= 5",
        "dayofweek(day) NOT IN (0, 6)",
        "dayofweek(day) <> 0 AND price > 0 AND dayofweek(day) <> 6",
        "extract(dow FROM day) BETWEEN 1 AND 5",
        "strftime(day, '%w') NOT IN ('0', '6')",
        "NOT (dayname(day) = 'Saturday' OR dayname(day) = 'Sunday')",
    ],
)
def test_a_models_monday_to_friday_is_mended_only_for_working_days(shop, test):
    reviewed = shop.review("2025年10月工作日的收入", f"{OCTOBER} AND {test}")
    assert (reviewed.outcome.rows, reviewed.findings) == (october(WORKED), [])
    for question in ("2025年10月工作日（周一至周五）的收入", "Revenue on weekdays in October 2025"):
        reviewed = shop.review(question, f"{OCTOBER} AND {test}")
        assert (reviewed.outcome.rows, reviewed.findings) == (october(WORKED if "is_" in test else WEEKDAYS), [])


@pytest.mark.parametrize(
    ("question", "test", "numbers"),
    [
        ("2025年10月休息日的收入", "isodow(day) > 5", set(range(1, 32)) - set(WORKED)),
        ("2025年10月节假日的收入", "is_public_holiday(day)", range(1, 9)),
        ("2025年10月周末的收入", "isodow(day) > 5", set(range(1, 32)) - set(WEEKDAYS)),
    ],
)
def test_days_off_holidays_and_weekends_differ(shop, question, test, numbers):
    assert shop.review(question, f"{OCTOBER} AND {test}").outcome.rows == october(numbers)


@pytest.mark.parametrize(("month", "is_doubted"), [("2025-10", True), ("2025-11", False)])
def test_what_cannot_be_mended_is_doubted_if_the_period_has_a_holiday(shop, month, is_doubted):
    kind = "CASE WHEN isodow(day) > 5 THEN '周末' ELSE '工作日' END"
    sql = f"SELECT {kind}, sum(amount) FROM sales WHERE strftime(day, '%Y-%m') = '{month}' GROUP BY 1"
    reviewed = shop.review("工作日和周末的收入", sql)
    assert [finding.key for finding in reviewed.findings] == ["working days"] * is_doubted
    assert ("没有考虑节假日" in "".join(reviewed.outcome.notes)) == is_doubted


def test_a_follow_up_keeps_the_working_days_until_it_names_other_days(shop):
    sql, earlier = f"{OCTOBER} AND isodow(day) < 6", ["9月工作日的收入"]
    assert shop.review("那10月呢", sql, earlier).outcome.rows == october(WORKED)
    assert shop.review("10月周一到周五呢", sql, earlier).outcome.rows == october(WEEKDAYS)


def test_the_owners_own_working_week_stands(tmp_path):
    folder = write_project(tmp_path, DAYS, catalog="knowledge: [工作日指周一到周五]")
    with closing(Shop(folder)) as own:
        assert own.review("10月工作日的收入", f"{OCTOBER} AND isodow(day) < 6").outcome.rows == october(WEEKDAYS)


def test_the_model_is_told_only_when_the_question_needs_it(shop, server):
    server.on("other", "Hm.", tool_choice=None)
    with QwenAssistant.open(shop.folder, today=TODAY) as assistant:
        for question in ("工作日赚了多少", "周一到周五赚了多少"):
            server.script(sql_call("SELECT sum(amount) FROM sales WHERE isodow(day) < 6"))
            assistant.ask(question)
    prompts = [str(request["messages"]) for request in server.requests if "tools" in request]
    assert ["is_working_day(" in prompt for prompt in prompts] == [True, False]


def test_a_year_with_no_schedule_is_said_to_have_none(tmp_path):
    folder = write_project(tmp_path, each_day(date(2060, 9, 20), date(2060, 10, 20)))
    with closing(Shop(folder, date(2060, 10, 21))) as later:
        assert "of 2060 are not published" in later.ask("Revenue on working days").text


def test_a_call_without_a_date_is_refused(shop):
    with pytest.raises(QueryRefused, match="takes one argument"):
        shop.review("工作日的收入", f"{OCTOBER} AND is_working_day()")


@pytest.mark.parametrize("country", ["CN", "us", "SA"])
def test_any_period_of_any_country_agrees_with_its_calendar(tmp_path, country):
    chance, calendar = random.Random(country), holidays.country_holidays(country.upper(), years=range(2024, 2027))
    with closing(Shop(write_project(tmp_path, DAYS, f'country = "{country}"'))) as own:
        for _ in range(8):
            start = chance.choice(DAYS[:-200])
            end = start + timedelta(chance.randrange(14, 200))
            rows = f"sales WHERE day BETWEEN '{start}' AND '{end}'"
            source = chance.choice([f"{rows} AND", f"(SELECT * FROM {rows}) WHERE"])
            found = own.review("working days", f"SELECT sum(amount) FROM {source} is_working_day(day)").outcome
            assert found.rows == [(sum(amount_on(d) for d in each_day(start, end) if calendar.is_working_day(d)),)]


def test_a_tried_catalog_and_a_batchs_test_rows_follow_the_projects_country(tmp_path):
    folder = write_project(tmp_path / "shop", DAYS, 'country = "US"')
    rows = tmp_path / "rows.json"
    # A working day in China, and a holiday in the United States.
    rows.write_text(json.dumps([{"sql_id": "a", "insert_sql": "INSERT INTO sales (day) VALUES ('2025-07-04')"}]))
    sql = "SELECT count(*) FROM sales WHERE day = DATE '2025-07-04' AND is_public_holiday(day)"
    with BatchWorkspace(BatchOptions(project=str(folder), model="none", inserts=rows)) as workspace:
        with workspace.bench(BatchItem(position=1, sql_id="a")) as bench:
            assert bench.tables.database.all_rows(sql).rows == [(1,)]
        project = workspace.project
        with project.trying(project.database.catalog, project.role) as database:
            assert database.all_rows(sql).rows == [(1,)]
