"""A relative period becomes a slot where all of the SQL follows from it. Otherwise the owner is asked."""

import random
from datetime import date, timedelta
from functools import cache

import pytest
import sqlglot

from qwen_assistant import find_periods
from qwen_assistant.errors import ProjectError
from qwen_assistant.language.calendar import containing
from qwen_assistant.language.periods import earlier_period
from qwen_assistant.language.words import language_of
from qwen_assistant.sql.approval.refusals import ApprovalRefused, PeriodUnclear
from qwen_assistant.sql.approval.wording import to_approve
from qwen_assistant.sql.catalog.entries import VerifiedQuery
from qwen_assistant.sql.catalog.verified import with_placeholders
from qwen_assistant.sql.tables import DatabaseWithVocabulary

ASKED_ON = date(2026, 3, 15)
DAY = timedelta(1)
TOTAL = "SELECT sum(amount) AS total FROM sales WHERE"
FEB = "day BETWEEN '2026-02-01' AND '2026-02-28'"
JAN = "day BETWEEN '2026-01-01' AND '2026-01-31'"
HAUL = "Haul last month"


@cache
def tables_on(project, day):
    return DatabaseWithVocabulary(project.tables.database, day)


def answer(project, approved, question, day):
    """None if the approved query does not take the question."""
    tables, (wording, sql) = tables_on(project, day), approved
    verified = tables.verifying([VerifiedQuery(questions=[wording], sql=sql)])
    match = verified.match(tables.read(question), language_of(question))
    return match and tables.database.first_rows(match.query, 1000)


def approve(project, question, sql, day=ASKED_ON, **options):
    return to_approve(question, sql, day, tables_on(project, day), **options)


def rows(project, sql):
    return project.tables.database.all_rows(sql).rows


def unit_of(start, end):
    return next((u for u in ("day", "week", "month", "quarter", "year") if containing(start, u) == (start, end)), None)


def conditions(start, end):
    """The ways to write these days."""
    after, unit = end + DAY, unit_of(start, end)
    yield f"day BETWEEN DATE '{start}' AND DATE '{end}'"
    yield f"day >= '{start}' AND shop_id > 0 AND day < '{after}'"
    yield f"'{start - DAY}' < day AND '{end}' >= day"
    yield f"ts >= TIMESTAMP '{start} 00:00:00' AND ts < TIMESTAMP '{after} 00:00:00'"
    yield f"ts BETWEEN '{start} 00:00:00' AND '{end} 23:59:59'"
    yield f"CAST(ts AS DATE) BETWEEN '{start}' AND '{end}'"
    yield f"ymd BETWEEN {start:%Y%m%d} AND {end:%Y%m%d}"
    yield f"ymd_text >= '{start:%Y%m%d}' AND ymd_text < '{after:%Y%m%d}'"
    yield f"iso >= '{start}' AND iso < '{after}'"
    yield f"strftime(ts, '%Y-%m-%d') BETWEEN '{start}' AND '{end}'"
    yield f"day >= DATE '{start}' AND day < DATE '{start}' + INTERVAL {(after - start).days} DAY"
    if unit:
        yield f"date_trunc('{unit}', ts) = '{start}'"
        yield f"date_trunc('{unit}', day) = date_trunc('{unit}', DATE '{after}') - INTERVAL 1 {unit}"
    if unit == "day":
        yield from (f"day = '{start}'", f"iso LIKE '{start}%'", f"ymd = {start:%Y%m%d}")
    if unit == "month":
        yield from (f"strftime(day, '%Y-%m') = '{start:%Y-%m}'", f"iso LIKE '{start:%Y-%m}-%'")
        yield from (f"substr(ymd_text, 1, 6) = '{start:%Y%m}'", f"left(iso, 7) = '{start:%Y-%m}'")
        yield from (f"ymd // 100 = {start:%Y%m}", f"year(day) = {start.year} AND month(day) = {start.month}")
        yield f"extract(month FROM ts) = {start.month} AND extract(year FROM ts) = {start.year}"
    if unit == "quarter":
        yield f"year(day) = {start.year} AND quarter(day) = {end.month // 3}"
        yield f"year(day) = {start.year} AND month(day) BETWEEN {start.month} AND {end.month}"
    if unit == "year":
        yield from (f"year(day) = {start.year}", f"strftime(ts, '%Y') = '{start.year}'")


def _days(period):
    return (period.end - period.start).days + 1


def _between(days):
    return f"day BETWEEN '{days[0]}' AND '{days[1]}'"


def _compared(how):
    def written(period, test):
        before = _between(earlier_period(period, how)[1])
        return f"SELECT sum(amount) FILTER ({test}) AS a, sum(amount) FILTER ({before}) AS earlier FROM sales"

    return written


# Each writes its query for a period, given a condition that keeps the period's days.
SHAPES = {
    "total": lambda p, test: f"{TOTAL} {test}",
    "a day": lambda p, test: f"SELECT sum(amount) / {_days(p)} AS per_day FROM sales WHERE {test}",
    "an hour": lambda p, test: f"SELECT sum(amount) / {_days(p) * 24} AS rate FROM sales WHERE {test}",
    "a week": lambda p, test: f"SELECT sum(amount) / ({_days(p)} / 7) AS rate FROM sales WHERE {test}",
    "each day": lambda p, test: f"SELECT DISTINCT day FROM sales WHERE {test} ORDER BY 1 LIMIT {_days(p)}",
    "top 30": lambda p, test: f"SELECT amount FROM sales WHERE {test} ORDER BY 1 DESC LIMIT 30",
    "all days": lambda p, test: f"{TOTAL} {test} HAVING count(DISTINCT day) = {_days(p)}",
    "a size": lambda p, test: f"{TOTAL} {test} AND size = 2",
    "an opening": lambda p, test: f"{TOTAL} {test} AND shop_id IN (SELECT id FROM shops WHERE opened >= '2026-02-01')",
    "a launch": lambda p, test: f"{TOTAL} {test} AND day >= '2026-02-01'",
    "before": _compared("previous"),
    "a year before": _compared("year"),
}
WORDS = ("last month", "上个月", "last week", "上季度", "last year", "last 7 days", "最近30天", "yesterday", "本月至今")


def test_a_slotted_query_equals_the_one_written_for_another_period(project):
    chance, compared = random.Random(18), 0
    days = [date(2026, 3, 1), ASKED_ON, date(2026, 1, 1), date(2026, 5, 31), date(2027, 2, 8)]
    for _ in range(60):
        words, asked_on, shape = chance.choice(WORDS), chance.choice(days[:4]), chance.choice(list(SHAPES))
        (period,) = find_periods(words, asked_on)
        sql = SHAPES[shape](period, chance.choice(list(conditions(period.start, period.end))))
        try:
            approved = approve(project, f"Haul {words}", sql, asked_on)
        except PeriodUnclear:
            assert shape != "total", sql
            continue
        for other in (words, chance.choice(WORDS)):
            day = chance.choice([day for day in days if day != asked_on])
            found, (period,) = answer(project, approved, f"Haul {other}", day), find_periods(other, day)
            assert found or other != words, (sql, approved)
            if found:
                direct = SHAPES[shape](period, _between((period.start, period.end)))
                assert found.rows == rows(project, direct), (sql, approved, other, day)
                compared += 1
    assert compared > 30


def test_each_way_to_write_a_month_holds_for_a_week_or_passes_it_on(project):
    for test in conditions(date(2026, 2, 1), date(2026, 2, 28)):
        approved = approve(project, HAUL, f"{TOTAL} {test}")
        week = answer(project, approved, "Haul last week", ASKED_ON)
        if approved[0] == "Haul {period}":
            assert week.rows == rows(project, f"{TOTAL} day BETWEEN '2026-03-02' AND '2026-03-08'"), approved
        else:
            assert (approved[0], week) == ("Haul {period:month}", None) and ("//" in test or "1, 6" in test), test
            assert answer(project, approved, "Haul in January", ASKED_ON).rows == rows(project, f"{TOTAL} {JAN}")


@pytest.mark.parametrize(
    ("question", "sql", "wording"),
    [
        ("上个月的彩头", f"{TOTAL} {FEB} AND shop_id = 2 AND amount > 28", "{period}的彩头"),
        ("Top 28 hauls last month", f"{TOTAL} {FEB} GROUP BY day ORDER BY 1 DESC LIMIT 28", "Top 28 hauls {period}"),
        ("Haul in February", f"{TOTAL} {FEB} AND isodow(day) IN (2, 6)", "Haul in {period}"),
        ("Haul in February 2026", f"{TOTAL} {FEB}", "Haul in 2026-02-01~2026-02-28"),
        ("Haul this month", f"{TOTAL} day BETWEEN '2026-03-01' AND '2026-03-31'", "Haul {period}"),
        (HAUL, f"{TOTAL} day >= '2026-02-01' AND day < date_trunc('month', current_date)", "Haul {period}"),
        (HAUL, f"{TOTAL} date_trunc('month', day + INTERVAL 1 MONTH) = date_trunc('month', current_date)", HAUL),
        (HAUL, f"SELECT sum(amount) - 5000 AS over_budget FROM sales WHERE {FEB}", "Haul {period:month}"),
        (HAUL, f"SELECT sum(amount) - (SELECT sum(rent) FROM shops) FROM sales WHERE {FEB}", "Haul {period:month}"),
        (HAUL, f"SELECT sum(amount) AS monthly FROM sales WHERE {FEB}", "Haul {period:month}"),
        (HAUL, f"SELECT day FROM sales WHERE {FEB} LIMIT 100", "Haul {period:month}"),
        (HAUL, "SELECT target FROM targets WHERE first_day = '2026-02-01'", "Haul {period:month}"),
        (HAUL, f"SELECT target FROM targets WHERE first_{FEB}", "Haul {period:month}"),
        (HAUL, "SELECT target FROM targets WHERE ym = 202602", "Haul {period:month}"),
        (HAUL, "SELECT target FROM targets WHERE label = '2026年2月'", "Haul {period:month}"),
        ("Haul yesterday", f"{TOTAL} day = '2026-03-14'", "Haul {period:day}"),
        ("Haul last 7 days", f"{TOTAL} day BETWEEN '2026-03-08' AND '2026-03-14' LIMIT 7", "Haul last 7 days"),
    ],
)
def test_it_holds_for_the_periods_that_it_is_sure_of(project, question, sql, wording):
    approved = approve(project, question, sql)
    assert approved[0] == wording
    if "current_date" not in sql:
        assert sorted(answer(project, approved, question, ASKED_ON).rows) == sorted(rows(project, sql))


@pytest.mark.parametrize(
    ("question", "sql", "cause"),
    [
        (HAUL, f"{TOTAL} {FEB} AND day <> '2026-02-14'", "date 2026-02-14"),
        (HAUL, f"{TOTAL} {FEB} AND day <> '2026-02-01'", "date 2026-02-01"),
        (HAUL, f"SELECT sum(amount) FROM sales, shops WHERE {FEB} AND opened >= '2026-02-01'", "date 2026-02-01"),
        (HAUL, f"SELECT sum(amount) / 28 AS total FROM sales WHERE {FEB}", "number 28"),
        (HAUL, f"SELECT sum(amount) / 30 AS per_day FROM sales WHERE {FEB}", "number 30"),
        (HAUL, f"SELECT sum(amount) / 4 AS weekly FROM sales WHERE {FEB}", "number 4"),
        (HAUL, f"SELECT day FROM sales WHERE {FEB} LIMIT 30", "number 30"),
        (HAUL, f"{TOTAL} month(day) = 2", "number 2"),
        (HAUL, f"{TOTAL} year = 2026 AND month = 2", "number 2"),
        (HAUL, f"{TOTAL} {FEB} AND size = 2", "number 2"),
        (HAUL, f"SELECT 2026 AS y, sum(amount) FROM sales WHERE {FEB}", "number 2026"),
        (HAUL, f"{TOTAL} {FEB} AND monthname(day) = 'February'", "February"),
        (HAUL, f"SELECT sum(amount) AS total_2026 FROM sales WHERE {FEB}", "total_2026"),
        (HAUL, f"{TOTAL} day >= '2026-02-01'", "no last day"),
        (HAUL, "WITH p AS (SELECT DATE '2026-02-01' AS s) SELECT 1 FROM sales, p WHERE day >= s", "no last day"),
        (HAUL, f"{TOTAL} {JAN}", "no dates"),
        (HAUL, f"{TOTAL} {FEB} AND day >= '2026-02-01'", "date 2026-02-01"),
        (HAUL, f"SELECT sum(amount) - ({TOTAL} {JAN}) AS over_baseline FROM sales WHERE {FEB}", "earlier days"),
        (HAUL, f"{TOTAL} amount > 0", "no dates"),
        ("上个月工作日的彩头", f"{TOTAL} {FEB} AND isodow(day) < 6", "is_working_day"),
        ("Haul last month vs January 2026", f"{TOTAL} {FEB} OR {JAN}", "several periods"),
        ("Haul this month", f"{TOTAL} day >= '2026-03-01'", "no last day"),
        (
            "Daily haul this month",
            "SELECT sum(amount) / 10 FROM sales WHERE day BETWEEN '2026-03-01' AND '2026-03-31'",
            "number 10",
        ),
    ],
)
def test_the_owner_is_asked_where_it_is_not_sure(project, question, sql, cause):
    with pytest.raises(PeriodUnclear, match=cause) as asked:
        approve(project, question, sql)
    assert asked.value.cause("zh") != asked.value.cause("en")
    assert bool(asked.value.fixed_days) == (cause not in ("no last day", "number 10"))


def test_kept_for_fixed_days_it_answers_for_no_others(project):
    april = date(2026, 4, 2)
    clock = f"{TOTAL} day >= '2026-02-01' AND day < date_trunc('month', current_date)"
    for sql in (f"{TOTAL} {FEB}", clock):
        approved = approve(project, HAUL, sql, keeps_days=True)
        assert answer(project, approved, HAUL, april) is None and "current_date" not in approved[1].lower()
        assert answer(project, approved, "Haul in February", april).rows == rows(project, f"{TOTAL} {FEB}")
    with pytest.raises(ApprovalRefused, match="no last day"):
        approve(project, HAUL, f"{TOTAL} day >= '2026-02-01'", keeps_days=True)


def test_names_and_labels_follow_the_period(project):
    sql = f"""SELECT 'February' AS name, '2026-02' AS code, sum(amount) FILTER ({FEB}) AS feb_haul,
        sum(amount) FILTER ({JAN}) AS "1月收入" FROM sales ORDER BY feb_haul"""
    question = "Haul last month vs the month before"
    found = answer(project, approve(project, question, sql), question, date(2026, 5, 2))
    assert found.columns == ["name", "code", "haul (1 to 30 April 2026)", "收入（1 to 31 March 2026）"]
    assert found.rows[0][:2] == ("1 to 30 April 2026", "2026-04")


def test_a_count_of_days_is_not_given_for_a_period_still_running(project):
    approved = approve(project, "Daily haul last month", f"SELECT sum(amount) / 28.0 FROM sales WHERE {FEB}")
    assert approved[0] == "Daily haul {period}"
    assert answer(project, approved, "Daily haul this month", ASKED_ON) is None


def test_this_month_so_far_is_this_month_where_no_row_is_dated_ahead(project):
    day = date(2027, 6, 1) + DAY * 4
    for test in ("day BETWEEN '2027-06-01' AND '2027-06-05'", "day >= '2027-06-01'"):
        approved = approve(project, "Haul this month", f"{TOTAL} {test}", day)
        assert answer(project, approved, "Haul this month", date(2027, 5, 9)).rows == rows(
            project, f"{TOTAL} day >= '2027-05-01'"
        )


def test_a_slot_of_an_unknown_unit_is_refused(project):
    with pytest.raises(ProjectError, match="slots"):
        answer(project, ("Haul {period:decade}", f"{TOTAL} day BETWEEN $start AND $end"), HAUL, ASKED_ON)


@pytest.mark.parametrize("dialect", ["postgres", "mysql", "starrocks", "trino"])
def test_every_dialect_reads_the_slots(dialect):
    sql = "SELECT 1 / $day_count FROM t WHERE d >= $previous_start AND d < CAST($end + INTERVAL '1' DAY AS DATE)"
    slots = with_placeholders(sqlglot.parse_one(sql, dialect=dialect)).find_all(sqlglot.exp.Placeholder)
    assert {slot.name for slot in slots} == {"day_count", "previous_start", "end"}
