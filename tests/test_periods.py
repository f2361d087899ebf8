import random
from datetime import date, timedelta

import pytest

from qwen_assistant import QwenAssistant, find_periods
from tests.support.projects import TODAY  # a Tuesday


def days(text, today=TODAY, prefer="past"):
    return [f"{period.start} {period.end}" for period in find_periods(text, today, prefer)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("昨天", "2026-03-30 2026-03-30"),
        ("大前天", "2026-03-28 2026-03-28"),
        ("the day before yesterday", "2026-03-29 2026-03-29"),
        ("上个月", "2026-02-01 2026-02-28"),
        ("上上个月", "2026-01-01 2026-01-31"),
        ("last month", "2026-02-01 2026-02-28"),
        ("上周", "2026-03-23 2026-03-29"),
        ("下周日", "2026-04-12 2026-04-12"),
        ("下周天气怎么样", "2026-04-06 2026-04-12"),
        ("上周一共多少人", "2026-03-23 2026-03-29"),
        ("上周一的客流", "2026-03-23 2026-03-23"),
        ("next Saturday", "2026-04-11 2026-04-11"),
        ("this weekend", "2026-04-04 2026-04-05"),
        ("上季度", "2025-10-01 2025-12-31"),
        ("去年第三季度", "2025-07-01 2025-09-30"),
        ("Q2 2025", "2025-04-01 2025-06-30"),
        ("2025年下半年", "2025-07-01 2025-12-31"),
        ("去年十月", "2025-10-01 2025-10-31"),
        ("in 2024", "2024-01-01 2024-12-31"),
        ("２０２５年１月２日", "2025-01-02 2025-01-02"),
        ("2025/1/2", "2025-01-02 2025-01-02"),
        ("May 3rd, 2025", "2025-05-03 2025-05-03"),
        ("上个月15号", "2026-02-15 2026-02-15"),
        ("2月29日", "2024-02-29 2024-02-29"),
        ("最近7天", "2026-03-24 2026-03-30"),
        ("三天前", "2026-03-28 2026-03-28"),
        ("10月1日到7日", "2025-10-01 2025-10-07"),
        ("从去年11月到2月", "2025-11-01 2026-02-28"),
        ("from January to June 2025", "2025-01-01 2025-06-30"),
        ("between 2026-01-05 and 2026-01-09", "2026-01-05 2026-01-09"),
        ("year to date", "2026-01-01 2026-03-31"),
    ],
)
def test_one_period(text, expected):
    assert days(text) == [expected]


@pytest.mark.parametrize("text", ["may I come?", "11号线", "3个月的卡", "超过2000元", "每周六", "2月30日", "目前", ""])
def test_not_a_period(text):
    assert days(text) == []


def test_preference_settles_open_words():
    assert days("周六") == ["2026-03-28 2026-03-28"]
    assert days("周六", prefer="future") == ["2026-04-04 2026-04-04"]
    assert days("January", prefer="future") == ["2027-01-01 2027-01-31"]
    with pytest.raises(ValueError, match="prefer"):
        days("周六", prefer="soon")


def test_relative_periods_hold_on_any_day():
    generator = random.Random(1)
    for _ in range(200):
        today = date(2000, 1, 1) + timedelta(generator.randrange(20_000))
        (month,), (sunday,) = find_periods("上个月", today), find_periods("下周日", today)
        assert month.start.day == 1
        assert month.end + timedelta(1) == today.replace(day=1)
        assert sunday.start.weekday() == 6
        assert 7 <= (sunday.start - today).days <= 13


def test_scrambled_date_words_never_raise():
    generator = random.Random(2)
    pieces = [*"0123456789年月日号周到上下个前后十两-/ ", "9999", "last ", "may ", "to ", "days ", "ago", "最近", "q4"]
    for _ in range(2000):
        text = "".join(generator.choices(pieces, k=generator.randint(1, 9)))
        assert all(period.start <= period.end for period in find_periods(text, TODAY)), text


def test_today_is_the_projects_own(shop_folder, monkeypatch):
    from datetime import UTC, datetime

    class LateInLondon(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(2026, 3, 31, 18, tzinfo=UTC).astimezone(tz)

    monkeypatch.setattr("qwen_assistant.project.project.datetime", LateInLondon)
    with QwenAssistant.open(shop_folder, model="none") as assistant:
        assert assistant.sql("SELECT current_date").rows == [(date(2026, 4, 1),)]
