"""A comparison takes the same days of both periods, and each year's own holiday."""

from contextlib import closing
from datetime import date

import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.language.calendar import each_day
from tests.support.dated_tables import TODAY, Shop, amount_on, write_project
from tests.support.model_server import sql_call

APRIL = "2026-04-01 2026-04-06"
# The question; the like spans; the spans that a careless writer takes.
CASES = [
    ("本月收入同比", f"{APRIL} 2025-04-01 2025-04-06", "2026-04-01 2026-04-30 2025-04-01 2025-04-30"),
    ("本月收入环比", f"{APRIL} 2026-03-01 2026-03-06", "2026-04-01 2026-04-10 2026-03-01 2026-03-10"),
    ("Revenue this month against last month", f"{APRIL} 2026-03-01 2026-03-06", f"{APRIL} 2026-03-01 2026-03-31"),
    ("上月和本月收入对比", f"{APRIL} 2026-03-01 2026-03-06", "2026-04-01 2026-04-30 2026-03-01 2026-03-31"),
    ("Revenue vs last month", f"{APRIL} 2026-03-01 2026-03-06", "2026-04-01 2026-04-30 2026-03-01 2026-03-31"),
    ("4月和1月的收入对比", f"{APRIL} 2026-01-01 2026-01-06", "2026-04-01 2026-04-30 2026-01-01 2026-01-31"),
    (
        "去年和今年的收入对比",
        "2026-01-01 2026-04-06 2025-01-01 2025-04-06",
        "2026-01-01 2026-12-31 2025-01-01 2025-12-31",
    ),
    (
        "今年春节的收入和去年比",
        "2026-02-15 2026-02-23 2025-01-28 2025-02-04",
        "2026-02-15 2026-02-23 2025-02-15 2025-02-23",
    ),
    (
        "去年国庆收入同比",
        "2025-10-01 2025-10-08 2024-10-01 2024-10-07",
        "2025-10-01 2025-10-08 2024-10-01 2024-10-08",
    ),
]


def spans_of(text):
    a, b, c, d = map(date.fromisoformat, text.split())
    return (a, b), (c, d)


def comparing(text):
    sums = (f"sum(amount) FILTER (day BETWEEN '{start}' AND '{end}')" for start, end in spans_of(text))
    return f"SELECT {', '.join(sums)} FROM sales"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    days = each_day(date(2024, 9, 1), date(2026, 4, 6))
    with closing(Shop(write_project(tmp_path_factory.mktemp("days"), days))) as opened:
        yield opened


@pytest.mark.parametrize(("question", "like", "unlike"), CASES)
def test_the_hints_the_rules_and_the_review_agree(shop, question, like, unlike):
    assert shop.hints(question).like_spans == spans_of(like)
    totals = tuple(sum(map(amount_on, each_day(*days))) for days in spans_of(like))
    assert shop.ask(question).evidence[0].rows[0][:2] == totals
    assert shop.review(question, comparing(like)).findings == []
    reviewed = shop.review(question, comparing(unlike))
    (doubt,) = [finding for finding in reviewed.findings if finding.key == "like spans"]
    assert not doubt.is_fault
    assert doubt.remark in reviewed.outcome.notes
    assert all(day in doubt.advice for day in like.split())


@pytest.mark.parametrize("question", ["上个月收入同比", "本月和上月的收入", "Compare last month's revenue by store"])
def test_nothing_is_suggested_where_nothing_is_unlike(shop, question):
    assert shop.hints(question).like_spans is None


def test_a_follow_up_compares_the_period_before_it(shop):
    assert shop.hints("同比呢", ["本月收入"]).like_spans == spans_of(CASES[0][1])
    assert shop.hints("和去年比呢", ["今年春节的收入"]).like_spans == spans_of(CASES[-2][1])


def test_one_range_over_both_months_is_doubted_unless_a_case_picks_the_days(shop):
    rows = "sum(amount) FROM sales WHERE day BETWEEN '2026-03-01' AND '2026-04-30' GROUP BY 1"
    picked = "CASE WHEN day BETWEEN '2026-03-01' AND '2026-03-06' THEN 'then' WHEN day >= '2026-04-01' THEN 'now' END"
    for key, is_doubted in (("month(day)", True), (picked, False)):
        findings = shop.review("本月收入环比", f"SELECT {key}, {rows}").findings
        assert ("like spans" in [finding.key for finding in findings]) == is_doubted


def test_a_month_that_ends_on_a_closed_weekend_is_whole(tmp_path):
    days = [day for day in each_day(date(2025, 11, 1), date(2026, 2, 28)) if day.weekday() < 5]
    with closing(Shop(write_project(tmp_path, days))) as closed:
        assert closed.review("2月收入环比", comparing("2026-02-01 2026-02-28 2026-01-01 2026-01-31")).findings == []


def test_a_model_is_told_and_one_that_insists_has_it_said_in_the_reply(shop, server):
    server.on("other", "Hm.", tool_choice=None)
    server.script(*[sql_call(comparing(CASES[0][2]))] * 2)
    with QwenAssistant.open(shop.folder, today=TODAY) as assistant:
        text = assistant.ask("本月收入同比").text
    assert "2025-04-01 to 2025-04-06" in server.requests[0]["messages"][-1]["content"]
    assert "对比的两段时间不对等" in text
