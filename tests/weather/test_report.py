"""What is answered from the services, and what happens when they fail."""

import json
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.answer import ToolFailure, WeatherEvidence
from qwen_assistant.diagnosis import diagnose
from qwen_assistant.errors import UsageError
from qwen_assistant.project.project import Project
from qwen_assistant.request_scope import RequestCancelled, RequestScope
from qwen_assistant.rules.weather.question import read_weather_question
from qwen_assistant.rules.weather.request import weather_request
from qwen_assistant.summary.figure_links import unlinked
from qwen_assistant.summary.plain import plain_lines
from qwen_assistant.weather.lookup import WeatherLookup
from qwen_assistant.weather.report import WeatherReporter
from qwen_assistant.weather.services import open_meteo as open_meteo_service
from qwen_assistant.weather.services.transport import MAX_REPLY_BYTES, WeatherReplyCache
from qwen_assistant.weather.settings import WeatherSettings
from tests.support.clock import StoppedClock, set_now
from tests.support.commands import wait_for, without_hanging
from tests.support.model_server import call
from tests.support.projects import TODAY
from tests.support.weather_server import WeatherServer, reading

SHANGHAI = ZoneInfo("Asia/Shanghai")
PLACE = {"names": ["上海", "Shanghai"], "latitude": 31.2, "longitude": 121.5}


class Desk:
    """A desk on the given stand-ins, without the rest of a project."""

    def __init__(self, folder, *servers, **settings):
        key = next((server.key for server in servers if isinstance(server, WeatherServer)), None)
        urls = {"openweather_url" if isinstance(s, WeatherServer) else "open_meteo_url": s.url for s in servers}
        settings = WeatherSettings(place=PLACE, averages="averages.csv", **urls, **settings)
        self._desk = WeatherReporter(settings, key, SHANGHAI, folder)

    def ask(self, question, today=TODAY):
        language, day = "en" if question.isascii() else "zh", date.fromisoformat(str(today))
        self.notices = []
        asked = read_weather_question(question, day, tuple(PLACE["names"]))
        evidence = weather_request(asked, day, language)
        if not isinstance(evidence, ToolFailure):
            evidence = self._desk.report(evidence, day, language, self.notices.append)
        lines = [unlinked(line.text)[0] for line in plain_lines(evidence, language, [])]
        self.text = "\n".join(lines + getattr(evidence, "notes", []))
        return evidence


@pytest.fixture
def reporter(shop_folder):
    return lambda *servers, **settings: Desk(shop_folder, *servers, **settings)


@pytest.fixture
def ask(shop_folder):
    def ask(question, today=TODAY):
        with QwenAssistant.open(shop_folder, model="none", today=today) as assistant:
            return assistant.ask(question)

    return ask


def days_of(evidence):
    return [(day["date"][5:], day["kind"]) for day in evidence.to_dict()["days"]]


def test_a_free_key_answers_from_the_three_hourly_forecast(ask, weather_server):
    answer = ask("4月1日到4月5日天气怎么样？")
    day = answer.evidence[0].days[0]
    assert (day.kind, day.temp_min_c, day.temp_max_c, day.location) == ("forecast", 4, 11, "上海")
    assert "2026年4月1日至4月5日上海的天气预报：最低 4°C，最高 11°C，没有降水。" in answer.text
    assert "4月5日的预报只覆盖 02:00 至 08:00" in answer.text
    assert weather_server.paths == ["/data/2.5/forecast", "/data/3.0/onecall"]
    assert ask("Will it rain on April 5?").text.startswith("No rain is forecast in the hours that are covered.")
    assert (weather_server.asked[0][1]["lang"], answer.notices) == ("zh_cn", [])


def test_rain_at_18_utc_falls_on_the_next_day_in_shanghai(reporter, weather_server):
    start = datetime.fromisoformat("2026-03-13T00:00Z")
    weather_server.slots = [reading(start + timedelta(hours=3 * n), 10) for n in range(40)]
    weather_server.slots[14] = reading(datetime.fromisoformat("2026-03-14T18:00Z"), 10, "light rain", rain=2.5)
    weather = reporter(weather_server)
    days = weather.ask("Will it rain this weekend?", today="2026-03-13").days
    assert [(day.date.day, day.rain_mm) for day in days] == [(14, 0), (15, 2.5)]
    assert weather.text.startswith("Rain is forecast on 15 March 2026.")
    days = weather.ask("Will it rain in Paris this weekend?", today="2026-03-13").days
    assert [(day.date.day, day.rain_mm) for day in days] == [(14, 2.5), (15, 0)]


def test_beyond_the_forecast_is_an_average_called_an_average(ask, weather_server):
    answer = ask("下周日会下雨吗？")
    assert (days_of(answer.evidence[0]), weather_server.asked) == ([("04-12", "average")], [])
    assert answer.text.startswith("是否有雨还无法确定。")
    assert "历史平均值，不是预报" in answer.text


@pytest.mark.parametrize(
    ("question", "status", "words"),
    [
        ("明天北京天气怎么样", "no_evidence", "没有北京的天气数据"),
        ("烟台明天冷吗", "no_evidence", "没有烟台的天气数据"),
        ("what's the weather in new york", "no_evidence", "no weather data for new york"),
        ("Will it rain in Paris tomorrow?", "no_evidence", "no weather data for Paris"),
        ("昨天下雨了吗", "no_evidence", "没有2026年3月30日的实际天气记录"),
        ("Is it windy tomorrow?", "no_evidence", "no data on the wind"),
        ("明天空气质量怎么样", "no_evidence", "没有关于空气质量的数据"),
        ("下个月底天气怎么样", "clarify", "没有看懂"),
        ("2月30日天气", "clarify", "没有看懂"),
        ("Weather at Easter?", "clarify", "Which day"),
        ("Will it rain on my birthday?", "clarify", "Which day"),
        ("明年天气", "clarify", "最多查询 92 天"),
    ],
)
def test_what_it_cannot_know_offline_is_said_with_no_figure(owner, question, status, words):
    answer = owner.ask(question)
    assert answer.status == status
    assert words in answer.text
    assert not any(isinstance(item, WeatherEvidence) for item in answer.evidence)


def test_with_nothing_set_up_a_notice_says_how_to_get_live_weather(owner):
    assert owner.ask("明天天气怎么样").notices[0].startswith("要查实时天气")
    (notice,) = owner.ask("Weather tomorrow?").notices
    assert "OPENWEATHER_API_KEY" in notice and "open-meteo" in notice


def test_offline_makes_no_request(ask, weather_server, open_meteo, monkeypatch):
    monkeypatch.setenv("QWEN_ASSISTANT_WEATHER", "offline")
    answer = ask("Weather today in Shanghai and Paris?")
    assert (days_of(answer.evidence[0]), answer.notices) == ([("03-31", "average")], [])
    assert "no weather data for Paris" in answer.text
    assert weather_server.asked == open_meteo.asked == []


def test_that_day_is_the_one_asked_about_before(owner):
    first = owner.ask("下周六天气怎么样")
    assert days_of(owner.ask("那天冷吗", first.conversation_id).evidence[0]) == [("04-11", "average")]
    assert days_of(owner.ask("后天呢", first.conversation_id).evidence[0]) == [("04-02", "average")]


def test_now_is_the_current_weather(reporter, weather_server):
    weather = reporter(weather_server)
    assert days_of(weather.ask("What's the weather like right now?")) == [("03-31", "current")]
    assert weather.text == "Current weather in Shanghai, Tuesday 31 March 2026: mist, 11°C."
    assert days_of(weather.ask("Is it raining?", today="2026-05-01")) == [("05-01", "average")]


def test_a_refusal_of_one_call_is_remembered(reporter, weather_server):
    weather = reporter(weather_server)
    assert weather.ask("Did it rain last week?").status == "no_evidence"
    assert days_of(weather.ask("Weather on April 7")) == [("04-07", "average")]
    assert weather_server.paths == ["/data/3.0/onecall/day_summary"]


def test_one_call_gives_only_what_the_free_forecast_lacks(reporter, weather_server):
    weather_server.has_one_call = True
    weather = reporter(weather_server)
    assert weather.ask("Weather tomorrow").days[0].temp_max_c == 11
    assert weather_server.paths == ["/data/2.5/forecast"]
    days = weather.ask("Weather from 2026-03-28 to 2026-04-08").days
    assert [day.kind for day in days] == ["observed"] * 3 + ["forecast"] * 8 + ["average"]
    assert [day.temp_max_c for day in days[:11]] == [28, 29, 30, 20, 11, 11, 11, 11, 25, 26, 27]
    assert [day.rain_mm for day in days[:4]] == [0, 6.4, 0, 7.5]
    assert "what is given for 8 April 2026 is a historical average" in weather.text


@pytest.mark.parametrize("is_imperial", [False, True])
def test_open_meteo_is_read_in_the_units_that_it_declares(reporter, open_meteo, is_imperial):
    open_meteo.is_imperial = is_imperial
    evidence = reporter(open_meteo).ask("Weather and wind from 2026-03-20 to 2026-04-16")
    assert [day.kind for day in evidence.days] == ["observed"] * 11 + ["forecast"] * 16 + ["average"]
    for day in evidence.days[:-1]:
        expected = (-5, day.date.day, 2.5 if day.date.day % 2 else 0, 16.1, None)
        assert (day.temp_min_c, day.temp_max_c, day.rain_mm, day.wind_kmh, day.uv_index) == expected
    assert open_meteo.paths == ["/v1/forecast", "/v1/archive"]
    assert {query["timezone"] for _, query in open_meteo.asked} == {"Asia/Shanghai"}
    assert all(words in evidence.credits[0] for words in ("https://open-meteo.com/", "CC BY 4.0", "non-commercial"))


def test_a_null_is_never_a_zero(reporter, open_meteo):
    open_meteo.nulls = {"2026-04-01": ["precipitation_sum"], "2026-04-02": ["temperature_2m_max"]}
    weather = reporter(open_meteo)
    first, second = weather.ask("Will it rain from April 1 to April 2?").to_dict()["days"]
    assert (first["kind"], first["rain_mm"], second["kind"]) == ("forecast", None, "average")
    assert "Rain is forecast on 1 April 2026.\n" in weather.text
    assert "light rain, -5°C to 1°C, chance of precipitation 70%." in weather.text


@pytest.mark.parametrize(
    ("question", "first_line"),
    [
        ("明天会下雨吗", "预计有雨。"),
        ("后天要带伞吗", "预计没有雨。"),
        ("下雨了吗", "正在下雨。"),
        ("2025-11-14下雨了吗", "没有下雨。"),
        ("2025-11-14、2025-11-21下雨了吗", "2025年11月21日下了雨。"),
        ("did it rain on 2025-11-13", "There was rain."),
        ("Did it rain last month?", "There was rain on 14 of the days (1 to 28 February 2026)."),
        ("Will it snow on Thursday?", "No snow is forecast."),
        ("Will it snow tomorrow?", "Rain or snow is forecast."),
    ],
)
def test_a_yes_or_no_comes_first(reporter, open_meteo, question, first_line):
    weather = reporter(open_meteo)
    weather.ask(question)
    assert weather.text.splitlines()[0] == first_line


def test_the_total_of_past_days_is_in_the_evidence(reporter, open_meteo):
    weather = reporter(open_meteo)
    assert weather.ask("上个月下了多少雨").to_dict()["derived"] == [
        {"location": "上海", "days": 28, "wet_days": 14, "rain_mm": 35}
    ]
    assert "28 天中有 14 天有降水，共 35 毫米" in weather.text


@pytest.mark.parametrize(
    ("question", "latitudes", "words"),
    [
        ("北京明天天气", [2], "按“Beijing，China”查询"),
        ("宿州明天冷吗", [8], "Anhui"),
        ("上海和杭州明天会下雨吗", [31.2, 3], "预计杭州有雨"),
        ("new york and paris weather tomorrow", [6, 4], "to be Paris, Île-de-France, France"),
        ("weather in paris, tx tomorrow", [5], "to be Paris, Texas, United States"),
        ("Weather in Paris Texas tomorrow", [5], "to be Paris, Texas"),
        ("weather in france", [], "no weather data for france"),
        ("Weather in Paris, Ontario", [], "no weather data for Paris, Ontario"),
        ("江苏天气", [], "没有江苏的天气数据"),
        ("Weather in Paris on June 1", [], "no forecast for Paris for 1 June 2026"),
    ],
)
def test_the_place_meant_is_taken_and_named(reporter, open_meteo, question, latitudes, words):
    weather = reporter(open_meteo)
    evidence = weather.ask(question)
    assert [float(query["latitude"]) for path, query in open_meteo.asked if path != "/v1/search"] == latitudes
    assert len(getattr(evidence, "days", [])) == len(latitudes)
    assert words in weather.text


def test_tomorrow_is_the_places_own(reporter, open_meteo, monkeypatch):
    # It is still 30 March in the one place, and already 1 April in the other.
    open_meteo.now = now = datetime(2026, 3, 31, 18, 30, tzinfo=SHANGHAI)
    set_now(monkeypatch, WeatherReporter, now)
    days = reporter(open_meteo).ask("Weather tomorrow in Pago Pago and Kiritimati", today=now.date()).days
    assert [day.date for day in days] == [date(2026, 3, 31), date(2026, 4, 2)]


@pytest.fixture
def clock(monkeypatch, weather_server, open_meteo):
    """Moves only while a service that hangs is waited for, and skips all but the last moment of that wait."""
    clock, wait, moment = StoppedClock(monkeypatch, WeatherLookup, WeatherReplyCache), WeatherReplyCache.wait, 1 / 16

    def skipping(replies, line, future):
        server = {"OpenWeather": weather_server, "Open-Meteo": open_meteo}[line.service]
        if not (server.hangs or server.drips):
            return wait(replies, line, future)
        wait_for(lambda: server.asked)
        clock.sleep(line.seconds_left - moment)
        try:
            return without_hanging(lambda: wait(replies, line, future))
        finally:
            clock.sleep(moment)

    monkeypatch.setattr(WeatherReplyCache, "wait", skipping)
    return clock


def test_another_towns_days_follow_its_clocks_when_they_change(reporter, weather_server):
    # Helsinki goes from UTC+2 to UTC+3 on 29 March, so 21:00 UTC that day is already the 30th.
    weather_server.now = start = datetime.fromisoformat("2026-03-27T00:00Z")
    times = [start + timedelta(hours=3 * n) for n in range(40)]
    weather_server.slots = [reading(at, 5, rain=4 * ((at.day, at.hour) == (29, 21))) for at in times]
    days = reporter(weather_server).ask("Weather in Helsinki from 29 to 30 March", today="2026-03-27").days
    assert [(day.date.day, day.rain_mm) for day in days] == [(29, 0), (30, 4)]


FAILURES = [
    {"status": 500},
    {"status": 429},
    {"key": "another"},
    {"hangs": True},
    {"slots": [{}]},
    {"slots": [reading(datetime.fromisoformat("2026-04-01T02:00Z"), 20 - 273.15)]},
    {"body": b"<html>"},
    {"body": b'{"city": {}, "list": []}' + b" " * MAX_REPLY_BYTES},
]


@pytest.mark.parametrize("failure", FAILURES, ids=lambda failure: next(iter(failure)))
def test_a_failed_service_gives_way_to_the_next(reporter, weather_server, open_meteo, clock, failure):
    weather = reporter(weather_server, open_meteo, timeout_seconds=100)
    vars(weather_server).update(failure)
    evidence = weather.ask("Weather tomorrow?")
    assert (days_of(evidence), evidence.days[0].temp_min_c) == ([("04-01", "forecast")], -5)
    assert "OpenWeather failed, so Open-Meteo was used instead." in weather.text
    assert (len(evidence.credits), weather.notices[0].split()[0]) == (1, "OpenWeather")


def test_one_deadline_covers_every_service_and_place(reporter, weather_server, open_meteo, clock):
    weather_server.drips = open_meteo.hangs = True
    weather = reporter(weather_server, open_meteo, timeout_seconds=100)
    evidence = weather.ask("Weather today in Shanghai, Paris and Hangzhou")
    assert clock.elapsed == 100
    assert (days_of(evidence), len(weather_server.asked + open_meteo.asked)) == ([("03-31", "average")], 2)
    assert "service failed, so this is a historical average" in weather.text
    assert weather.notices == ["OpenWeather did not answer in time.", "Open-Meteo did not answer in time."]


def test_a_failure_is_not_kept_and_gives_no_average_for_a_past_day(reporter, open_meteo):
    open_meteo.status = 503
    weather = reporter(open_meteo)
    assert weather.ask("昨天下雨了吗").status == "failed"
    open_meteo.status = 200
    assert days_of(weather.ask("昨天下雨了吗")) == [("03-30", "observed")]


def test_replies_are_shared_until_they_are_old(reporter, open_meteo, monkeypatch):
    weather = reporter(open_meteo)
    with ThreadPoolExecutor(6) as pool:
        assert {days_of(e)[0][1] for e in pool.map(weather.ask, ["明天天气", "后天冷吗", "周五下雨吗"] * 2)} == {
            "forecast"
        }
    assert len(open_meteo.asked) == 1
    monkeypatch.setattr(open_meteo_service, "PRESENT_LIFETIME", 0)
    weather.ask("Weather tomorrow")
    weather.ask("Weather tomorrow")
    assert len(open_meteo.asked) == 3


def test_cancelling_ends_the_wait(reporter, open_meteo):
    open_meteo.hangs = True
    scope = RequestScope()

    def ask():
        with scope.as_current():
            reporter(open_meteo, timeout_seconds=100).ask("Weather tomorrow")

    threading.Thread(target=lambda: wait_for(lambda: open_meteo.asked) and scope.cancel()).start()
    with pytest.raises(RequestCancelled):
        without_hanging(ask)


@pytest.mark.parametrize(
    ("settings", "has_key", "order"),
    [
        ({}, False, []),
        ({}, True, ["openweather"]),
        ({"fallback": "open-meteo"}, True, ["openweather", "open-meteo"]),
        ({"fallback": "open-meteo"}, False, ["open-meteo"]),
        ({"service": "open-meteo"}, True, ["open-meteo", "openweather"]),
        ({"service": "open-meteo", "fallback": "none"}, True, ["open-meteo"]),
        ({"service": "offline", "fallback": "open-meteo"}, True, []),
    ],
)
def test_the_order_of_services(settings, has_key, order):
    assert WeatherSettings(**settings).services(has_key) == order


def test_openweather_without_a_key_names_the_variable():
    with pytest.raises(UsageError, match="OPENWEATHER_API_KEY"):
        WeatherSettings(service="openweather").services(has_key=False)


@pytest.mark.parametrize("failure", [{}, {"status": 500}, {"key": "another"}, {"is_down": True}])
def test_the_key_is_in_no_answer_log_or_prompt(shop, server, weather_server, monkeypatch, caplog, capfd, failure):
    key = weather_server.key
    vars(weather_server).update(failure)
    if "is_down" in failure:
        with WeatherServer() as closed:
            monkeypatch.setenv("OPENWEATHER_BASE_URL", closed.url)
    caplog.set_level(logging.DEBUG)
    server.script(call("weather_tool"), "Here is the weather.", "Here is the weather.")
    answer = shop().ask("What is the weather today?")
    assert bool(failure) == ("service failed" in answer.text) == bool(answer.notices)
    assert server.prompts
    assert ("APPID=***" in caplog.text) != ("is_down" in failure)
    assert key not in json.dumps([answer.to_dict(), server.requests, caplog.text, *capfd.readouterr()])


def test_a_model_cannot_fill_in_a_missing_figure(shop, server, open_meteo):
    open_meteo.nulls = {"2026-04-01": ["precipitation_sum"]}
    server.script(call("weather_tool"), *["Tomorrow brings 0 mm of rain."] * 2)
    answer = shop().ask("What is the weather tomorrow?")
    assert (len(server.prompts), answer.written_by) == (3, "plain")
    assert "mm" not in answer.text


def test_doctor_tries_each_service(shop_folder, weather_server, open_meteo):
    weather_server.key = "another"
    with closing(Project(shop_folder, "none", TODAY, None)) as project:
        finding = next(finding for finding in diagnose(project) if finding.part == "weather")
    assert finding.state == "limited"
    assert finding.detail.endswith("Check OPENWEATHER_API_KEY. Open-Meteo answers, with past days.")
