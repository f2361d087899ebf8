import random
import re
from datetime import UTC, date, datetime, timedelta

import pytest

from qwen_assistant import QwenAssistant, find_periods
from qwen_assistant.language.dates.rules import RULES
from qwen_assistant.language.dates.triggers import DatePatternPrefilter
from qwen_assistant.language.periods import earlier_period, find_dates, unread_dates
from qwen_assistant.project import clock
from tests.support.clock import set_now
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
        ("上周一单都没有", "2026-03-23 2026-03-29"),
        ("上周三个店的收入", "2026-03-23 2026-03-29"),
        ("上周一单量", "2026-03-23 2026-03-23"),
        ("1月15到2月15", "2026-01-15 2026-02-15"),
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
        ("YTD收入", "2026-01-01 2026-03-31"),
        ("本月到目前为止", "2026-03-01 2026-03-31"),
        ("今年截至3月15日", "2026-01-01 2026-03-15"),
        ("去年10月以来", "2025-10-01 2026-03-31"),
        ("去年全年", "2025-01-01 2025-12-31"),
        ("2025.1.24-2025.2.6", "2025-01-24 2025-02-06"),
        ("2024.10.22-10.27", "2024-10-22 2024-10-27"),
        ("10.1-10.7的收入", "2025-10-01 2025-10-07"),
        ("3月1日到昨天", "2026-03-01 2026-03-30"),
        ("去年3月初到5月底", "2025-03-01 2025-05-31"),
        ("截至上月底", "2026-02-28 2026-02-28"),
        ("from 2014 to 2018", "2014-01-01 2018-12-31"),
        ("10/1/2025 to 10/27/2025", "2025-10-01 2025-10-27"),
        ("27/10/2025", "2025-10-27 2025-10-27"),
        ("25年下半年", "2025-07-01 2025-12-31"),
        ("24年收入", "2024-01-01 2024-12-31"),
        ("二〇二五年第三季度", "2025-07-01 2025-09-30"),
        ("去年前三季度", "2025-01-01 2025-09-30"),
        ("去年2月下旬", "2025-02-21 2025-02-28"),
        ("近半年", "2025-09-30 2026-03-30"),
        ("三个月前", "2025-12-01 2025-12-31"),
        ("2025年第1周", "2024-12-30 2025-01-05"),
        ("上個禮拜三", "2026-03-25 2026-03-25"),
        ("上周日均收入", "2026-03-23 2026-03-29"),
        ("下周六天气", "2026-04-11 2026-04-11"),
        ("the first Monday of  March 2025", "2025-03-03 2025-03-03"),
        ("Friday the 13th", "2026-03-13 2026-03-13"),
        ("May revenue", "2025-05-01 2025-05-31"),
        ("农历八月十五", "2025-10-06 2025-10-06"),
        ("去年腊月初八", "2026-01-26 2026-01-26"),
        ("中秋节", "2025-10-06 2025-10-06"),
        ("去年国庆节", "2025-10-01 2025-10-01"),
        ("去年国庆", "2025-10-01 2025-10-08"),
        ("2024年国庆节期间", "2024-10-01 2024-10-07"),
        ("去年春节", "2025-01-28 2025-02-04"),
        ("去年春节当天", "2025-01-29 2025-01-29"),
        ("2024年元旦假期", "2023-12-30 2024-01-01"),
        ("双十一", "2025-11-11 2025-11-11"),
        ("Thanksgiving 2024", "2024-11-28 2024-11-28"),
        ("this Easter", "2026-04-05 2026-04-05"),
    ],
)
def test_one_period(text, expected):
    assert days(text) == [expected]


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("前年11月、12月", ["2024-11-01", "2024-12-01"]),
        ("前年12月和1月", ["2024-12-01", "2025-01-01"]),
        ("去年2、3月", ["2025-02-01", "2025-03-01"]),
        ("February and March 2024", ["2024-02-01", "2024-03-01"]),
        ("March vs March last year", ["2026-03-01", "2025-03-01"]),
        ("in 1979 or 1980", ["1979-01-01", "1980-01-01"]),
        ("上周一和周二", ["2026-03-23", "2026-03-24"]),
        ("今年春节和去年比", ["2026-02-15", "2025-01-28"]),
    ],
)
def test_a_list_says_its_year_once(text, starts):
    assert [str(period.start) for period in find_periods(text, TODAY)] == starts


NOT_DATES = (
    "|目前|11号线|一号店|十一家店|前三名|超过2000元|3个月的卡|四个季度|每周六|每月|按周|哪一年|同比"
    "|环比|去年同期|上月同期|昆明天气|线上月收入|7日留存|五一路店|工龄超过25年|收入最高的前3天"
    "|may I come?|they march on|top 5 may be wrong|more than 2000 orders|id 2015|a capacity of 2000"
    "|per month|which year|3 years old|same period last year|open 24/7"
)


@pytest.mark.parametrize("text", NOT_DATES.split("|"))
def test_not_a_date(text):
    assert days(text) == []
    assert unread_dates(text, []) == []


INDEFINITE = (
    "2月30日|13月|3月底|暑假|今年夏天|2025财年|最近几天|双11期间|2090年国庆假期|春节前|3/4|3/4/2025"
    "|early spring|early March|summer 2024|Q1 FY25|the other day|at Christmas"
)


@pytest.mark.parametrize("words", INDEFINITE.split("|"))
def test_an_indefinite_date_is_reported(words):
    text = f"昨天 ; {words} ; 多少"
    periods = find_periods(text, TODAY)
    assert [period.text for period in periods] == ["昨天"]
    assert unread_dates(text, periods) == [words]


@pytest.mark.parametrize(
    ("text", "how", "until", "expected"),
    [
        ("本月", "year", "2026-03-15", "2026-03-01 2026-03-15 2025-03-01 2025-03-15"),
        ("本月", "previous", "2026-03-15", "2026-03-01 2026-03-15 2026-02-01 2026-02-15"),
        ("2月", "previous", None, "2026-02-01 2026-02-28 2026-01-01 2026-01-31"),
        ("去年2月", "year", None, "2025-02-01 2025-02-28 2024-02-01 2024-02-29"),
        ("本季度", "previous", "2026-02-10", "2026-01-01 2026-02-10 2025-10-01 2025-11-10"),
        ("本周", "previous", "2026-03-30", "2026-03-30 2026-03-30 2026-03-23 2026-03-23"),
        ("上周末", "previous", None, "2026-03-28 2026-03-29 2026-03-21 2026-03-22"),
        ("MTD", "previous", "2026-03-20", "2026-03-01 2026-03-20 2026-02-01 2026-02-20"),
        ("最近30天", "previous", "2026-03-30", "2026-03-01 2026-03-30 2026-01-30 2026-02-28"),
        ("今年春节", "year", None, "2026-02-15 2026-02-23 2025-01-28 2025-02-04"),
        ("今年春节", "year", "2026-02-17", "2026-02-15 2026-02-17 2025-01-28 2025-01-30"),
        ("去年中秋节", "year", None, "2025-10-06 2025-10-06 2024-09-17 2024-09-17"),
        ("2024年元旦假期", "year", None, "2023-12-30 2024-01-01 2022-12-31 2023-01-02"),
    ],
)
def test_the_period_to_compare_with(text, how, until, expected):
    (period,) = find_periods(text, TODAY)
    this, earlier = earlier_period(period, how, until and date.fromisoformat(until))
    assert " ".join(map(str, (*this, *earlier))) == expected


def test_compared_periods_are_alike_and_in_order():
    generator = random.Random(3)
    texts = [
        "本月",
        "上个月",
        "本季度",
        "今年",
        "本周",
        "昨天",
        "最近10天",
        "MTD",
        "YTD",
        "上半年",
        "国庆",
        "春节",
        "腊八节",
    ]
    for _ in range(500):
        today = date(2001, 1, 1) + timedelta(generator.randrange(11_000))
        (period,) = find_periods(generator.choice(texts), today)
        how, until = generator.choice(["year", "previous"]), today - timedelta(generator.randrange(5))
        this, earlier = earlier_period(period, how, until)
        assert period.start == this[0] <= this[1] <= period.end
        assert earlier[0] <= earlier[1] < this[0]
        assert this[1] <= until or until < period.start
        assert abs((this[1] - this[0]) - (earlier[1] - earlier[0])).days <= (7 if period.holiday else 3)
        assert how == "previous" or 330 < (this[0] - earlier[0]).days < 400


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


CHINESE_PIECES = "9999 2025 去年 最近 季度 国庆 假期 农历 闰 以来 年代 世纪 中旬 天 千"
ENGLISH_PIECES = "last next first third twenty two a may march friday week days year ago to of in the since from"
ENGLISH_PIECES += " between and after easter q4 2025 9999 0th century"


@pytest.mark.parametrize(
    "pieces",
    [
        [*"0123456789年月日号周到上下个前后十两一半第初底、和的-/. ", *CHINESE_PIECES.split()],
        [*"0123456789-/., ", *(f"{word} " for word in ENGLISH_PIECES.split())],
    ],
    ids=["zh", "en"],
)
def test_scrambled_date_words_give_sound_periods(pieces):
    generator = random.Random(2)
    for _ in range(600):
        text = "".join(generator.choices(pieces, k=generator.randint(1, 9)))
        prefer = generator.choice(["past", "future"])
        for periods in (find_periods(text, TODAY, prefer), find_dates(text, TODAY, prefer)):
            edges = [0, *(edge for period in periods for edge in period.span), len(text)]
            assert edges == sorted(edges), text
            assert all(p.start <= p.end and p.text == text[slice(*p.span)] != "" for p in periods), text
            assert all(piece in text for piece in unread_dates(text, periods)), text


def test_today_is_the_projects_own(shop_folder, monkeypatch):
    set_now(monkeypatch, clock, datetime(2026, 3, 31, 18, tzinfo=UTC))
    with QwenAssistant.open(shop_folder, model="none") as assistant:
        assert assistant.sql("SELECT current_date").rows == [(date(2026, 4, 1),)]


def test_no_rule_that_could_match_is_passed_over():
    patterns = [rule[0].source for rule in (*RULES._readers, *RULES._extenders)]
    index, chance = DatePatternPrefilter(patterns), random.Random(3)
    compiled = [re.compile(pattern, re.ASCII) for pattern in patterns]
    matched = set()
    for pattern in patterns:
        words = [*re.findall(r"[a-z]{2,}|[^\x00-\x7f]+|@", pattern), "3", "12", "2025", "-", "月", "年"]
        for _ in range(15):
            text = chance.choice(["", " "]).join(chance.choices(words, k=5))
            found = {position for position, each in enumerate(compiled) if each.search(text)}
            assert found <= set(index.candidates(text)), text
            matched |= found
    assert len(matched) > len(patterns) / 3 and len(index.candidates("上个月的收入")) < len(patterns) / 10


def test_the_prefilter_passes_whatever_a_random_pattern_matches():
    chance = random.Random(4)
    characters = [*"aab年1 .", r"\d", r"\.", r"\x61", r"\(", "[ab]", "[^a]", "[a-c]", "[-(|]", r"[\]a]", "[]a]"]

    def pattern(depth):
        def item():
            if depth and chance.random() < 0.3:
                return chance.choice(["(", "(?:", "(?=", "(?!", "(?i:"]) + pattern(depth - 1) + ")"
            return chance.choice(characters)

        quantifiers = [*[""] * 12, "?", "*", "+", "+?", "{2}", "{0,2}", "{,2}"]
        lengths = chance.choices(range(4), [1, 4, 4, 4], k=chance.randint(1, 2))
        return "|".join("".join(item() + chance.choice(quantifiers) for _ in range(n)) for n in lengths)

    patterns = [*(pattern(2) for _ in range(300)), "(?i)ab", r"(?P<x>a)(?P=x)b"]
    index, compiled = DatePatternPrefilter(patterns), [re.compile(each, re.ASCII) for each in patterns]
    for _ in range(200):
        text = "".join(chance.choices("aabbcAB年1 .(]-", k=chance.randint(0, 6)))
        passed = index.candidates(text)
        assert [each.pattern for n, each in enumerate(compiled) if each.search(text) and n not in passed] == [], text
    assert len(index.candidates("")) < len(patterns) * 0.7


def test_a_spoken_day_is_read_unless_it_runs_into_another_word():
    today = date(2026, 3, 31)
    assert [period.start for period in find_periods("明儿有雨没", today)] == [date(2026, 4, 1)]
    assert find_periods("请说明儿童票的规定", today) == find_periods("如今儿童多少", today) == []
