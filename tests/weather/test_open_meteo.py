"""Open-Meteo's paid service, and its codes."""

import json
import logging
import time
from contextlib import closing
from datetime import date
from zoneinfo import ZoneInfo

import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.diagnosis import diagnose
from qwen_assistant.project.project import Project
from qwen_assistant.project.service_choices import WeatherChoice
from qwen_assistant.project.service_saving import remove_key, save_choice
from qwen_assistant.project.service_variables import OPEN_METEO_KEY
from qwen_assistant.weather.services.open_meteo import OpenMeteo
from qwen_assistant.weather.services.service import WeatherLocation
from qwen_assistant.weather.services.transport import DeadlineHttpClient, WeatherReplyCache
from qwen_assistant.weather.settings import WeatherSettings
from tests.support.projects import TODAY

KEY = "paid0123key4567"


@pytest.fixture
def paid(open_meteo, monkeypatch):
    open_meteo.key = KEY
    monkeypatch.setenv("OPEN_METEO_API_KEY", KEY)
    return open_meteo


def ask(folder, question):
    with QwenAssistant.open(folder, "none", TODAY) as assistant:
        return assistant.ask(question)


def weather_finding(folder):
    with closing(Project(folder, "none", TODAY)) as project:
        return next(finding for finding in diagnose(project) if finding.part == "weather")


@pytest.mark.parametrize(("code", "condition"), [(96, "thunderstorm"), (99, "thunderstorm with hail")])
def test_hail_is_told_only_where_it_is_forecast(shop_folder, open_meteo, code, condition):
    open_meteo.wet_code = code
    assert ask(shop_folder, "What is the weather tomorrow?").evidence[0].days[0].condition == condition


@pytest.mark.parametrize(("key", "prefix"), [(KEY, "customer-"), (None, "")])
def test_a_key_goes_to_the_paid_hosts_and_only_there(open_meteo, key, prefix):
    hosts = []

    class ToStandIn(DeadlineHttpClient):
        def get(self, url, params, **_):
            host, _, path = url.removeprefix("https://").partition("/")
            hosts.append(host)
            return super().get(f"{open_meteo.url}/{path}", params)

    service, line = OpenMeteo(None, key, WeatherReplyCache()), ToStandIn("Open-Meteo", time.monotonic() + 60)
    today = date(2026, 3, 31)
    service.search("Paris", "en", line)
    list(service.days(WeatherLocation("Here", 1, 1, ZoneInfo("UTC"), "en"), [today, date(2020, 1, 1)], today, line))
    assert hosts == [f"{prefix}{name}.open-meteo.com" for name in ("geocoding-api", "api", "archive-api")]
    assert [query.get("apikey") for _, query in open_meteo.asked] == [key] * 3
    assert ("non-commercial" in service.credit) == (key is None) and "CC BY 4.0" in service.credit


def test_a_key_alone_switches_it_on():
    assert WeatherSettings().services(has_key=False, has_open_meteo_key=True) == ["open-meteo"]


@pytest.mark.parametrize("failure", [{}, {"status": 500}, {"status": 400}, {"key": "another"}])
def test_the_key_is_in_no_answer_or_log(shop_folder, paid, caplog, capfd, failure):
    vars(paid).update(failure)
    caplog.set_level(logging.DEBUG)
    answer = ask(shop_folder, "What is the weather today?")
    assert bool(failure) == bool(answer.notices) and "apikey=***" in caplog.text
    assert KEY not in json.dumps([answer.to_dict(), answer.notices, caplog.text, *capfd.readouterr()])
    with closing(Project(shop_folder)) as project:
        assert KEY in project.secrets


@pytest.mark.parametrize(
    ("server", "state", "words"),
    [
        ({"has_archive": True}, "ok", "with past days"),
        ({}, "limited", "Professional plan"),
        ({"key": "another"}, "failed", "Check OPEN_METEO_API_KEY"),
    ],
)
def test_doctor_names_a_wrong_key_and_a_plan_with_no_archive(shop_folder, paid, server, state, words):
    vars(paid).update(server)
    finding = weather_finding(shop_folder)
    assert finding.state == state and words in finding.detail


def test_doctor_names_the_free_limit(shop_folder, open_meteo):
    open_meteo.status = 429
    assert "set OPEN_METEO_API_KEY" in weather_finding(shop_folder).detail


def test_a_saved_key_applies_at_once_and_its_removal_does_not_fall_back_to_the_free_service(new_shop, open_meteo):
    open_meteo.key = KEY
    with closing(Project(new_shop, "none", TODAY)) as project:
        save_choice(project.service_variables, WeatherChoice("open-meteo", KEY))
        assert "non-commercial" not in project.weather.services[0].credit
        assert ask(new_shop, "What is the weather tomorrow?").evidence[0].days[0].kind == "forecast"
        assert remove_key(project.service_variables, OPEN_METEO_KEY)
        assert project.weather.services == []
