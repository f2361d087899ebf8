import json
from datetime import datetime, timedelta

import pytest

from qwen_assistant import QwenAssistant
from tests.support.projects import TODAY
from tests.support.weather_server import reading


@pytest.fixture
def ask(shop_folder):
    def ask(question, today=TODAY):
        with QwenAssistant.open(shop_folder, model="none", today=today) as assistant:
            return assistant.ask(question)

    return ask


def days_of(answer):
    return [(day["date"], day["kind"]) for day in answer.to_dict()["evidence"][0]["days"]]


def test_a_free_key_gives_the_forecast(ask, weather_server):
    answer = ask("明天天气怎么样？")
    (day,) = answer.evidence[0].days
    assert (day.kind, day.temp_min_c, day.temp_max_c, day.location) == ("forecast", 4, 11, "上海")
    assert "2026年4月1日（周三）上海的天气预报" in answer.text
    assert [(path, query["lang"]) for path, query in weather_server.asked] == [("/data/2.5/forecast", "zh_cn")]


def test_now_is_the_current_weather(ask, weather_server):
    answer = ask("What's the weather like right now?")
    assert days_of(answer) == [("2026-03-31", "current")]
    assert answer.text == "Current weather in Shanghai, Tuesday 31 March 2026: mist, 11°C."


def test_days_are_the_places_own(ask, weather_server):
    start = datetime.fromisoformat("2026-03-13T00:00Z")
    weather_server.slots = [reading(start + timedelta(hours=3 * n), 10) for n in range(40)]
    weather_server.slots[14] = reading(datetime.fromisoformat("2026-03-14T18:00Z"), 10, "light rain", rain=2.5)
    days = ask("Will it rain this weekend?", today="2026-03-13").evidence[0].days
    assert [(day.date.day, day.rain_mm, day.condition) for day in days] == [
        (14, 0, "clear sky"),
        (15, 2.5, "light rain"),
    ]


def test_beyond_the_forecast_is_an_average_called_an_average(ask, weather_server):
    answer = ask("下周日天气怎么样？")
    assert (days_of(answer), weather_server.asked) == ([("2026-04-12", "average")], [])
    assert "历史平均值，不是预报" in answer.text


def test_a_range_mixes_kinds_and_a_part_day_says_so(ask, weather_server):
    answer = ask("Weather from April 4 to April 6")
    assert days_of(answer) == [("2026-04-04", "forecast"), ("2026-04-05", "forecast"), ("2026-04-06", "average")]
    assert "5 April 2026 covers only 02:00 to 08:00" in answer.text


@pytest.mark.parametrize(
    "failure", [{"status": 500}, {"status": 429}, {"key": "another"}, {"hangs": True}, {"slots": [{}]}]
)
def test_a_failed_service_gives_averages_and_never_the_key(ask, weather_server, failure):
    key = weather_server.key
    vars(weather_server).update(failure)
    answer = ask("Weather tomorrow?")
    assert days_of(answer) == [("2026-04-01", "average")]
    assert "service failed" in answer.text
    assert "OpenWeather" in answer.notices[0]
    assert key not in json.dumps(answer.to_dict())


def test_offline_makes_no_request(ask, weather_server, monkeypatch):
    monkeypatch.setenv("QWEN_ASSISTANT_WEATHER", "offline")
    assert (days_of(ask("Weather today?")), weather_server.asked) == ([("2026-03-31", "average")], [])


@pytest.mark.parametrize(
    ("question", "status", "words"),
    [
        ("明天北京天气怎么样", "no_evidence", "没有北京的天气数据"),
        ("烟台明天冷吗", "no_evidence", "没有烟台的天气数据"),
        ("what's the weather in new york", "no_evidence", "no weather data for"),
        ("Will it rain in Paris tomorrow?", "no_evidence", "no weather data for Paris"),
        ("昨天下雨了吗", "no_evidence", "没有2026年3月30日的实际天气记录"),
        ("下个月底天气怎么样", "clarify", "没有看懂"),
        ("2月30日天气", "clarify", "没有看懂"),
        ("Weather at Easter?", "clarify", "Which day"),
        ("明年天气", "clarify", "最多查询 92 天"),
    ],
)
def test_what_it_cannot_know_is_said(owner, question, status, words):
    answer = owner.ask(question)
    assert answer.status == status
    assert words in answer.text


def test_that_day_is_the_one_asked_about_before(owner):
    first = owner.ask("下周六天气怎么样")
    assert days_of(owner.ask("那天冷吗", first.conversation_id)) == [("2026-04-11", "average")]
    assert days_of(owner.ask("后天呢", first.conversation_id)) == [("2026-04-02", "average")]
