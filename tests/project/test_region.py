"""Which country and time zone a project gets, and changing them."""

import json
import tomllib
from contextlib import closing
from datetime import timedelta

import pytest

from qwen_assistant.cli.main import run
from qwen_assistant.errors import UsageError
from qwen_assistant.project.project import Project
from qwen_assistant.project.region import ProjectRegion, region_for, save_region
from tests.support.projects import edit


@pytest.fixture
def machine(monkeypatch):
    def machine(locale, zone):
        monkeypatch.setenv("LC_ALL", locale)
        monkeypatch.setattr("tzlocal.get_localzone_name", lambda: zone)

    return machine


@pytest.mark.parametrize(
    ("locale", "zone", "given", "taken"),
    [
        ("C.UTF-8", "Etc/UTC", {}, "CN Asia/Shanghai"),
        ("POSIX", None, {}, "CN Asia/Shanghai"),
        ("C", "Etc/GMT+5", {}, "CN Asia/Shanghai"),
        ("C", "EST", {}, "CN Asia/Shanghai"),
        ("C", "No/Where", {}, "CN Asia/Shanghai"),
        ("C", "Europe/Berlin", {}, "DE Europe/Berlin"),
        ("en_US.UTF-8", "Asia/Shanghai", {}, "CN Asia/Shanghai"),
        ("en_US.UTF-8", "PRC", {}, "CN PRC"),
        ("en_US.UTF-8", "Asia/Calcutta", {}, "IN Asia/Calcutta"),
        ("en_US.UTF-8", "America/Denver", {}, "US America/Denver"),
        ("en_US.UTF-8", "UTC", {}, "US UTC"),
        ("en_GB.UTF-8", "UTC", {}, "GB Europe/London"),
        ("zh_CN.GBK", "UTC", {}, "CN Asia/Shanghai"),
        ("C", "UTC", {"country": "uk"}, "GB Europe/London"),
        ("zh_CN", "Asia/Shanghai", {"country": "JPN"}, "JP Asia/Tokyo"),
        ("C", "America/Denver", {"country": "US"}, "US America/Denver"),
        ("zh_CN", "Asia/Shanghai", {"time_zone": "America/Toronto"}, "CA America/Toronto"),
        ("de_DE", "Europe/Berlin", {"time_zone": "UTC"}, "DE UTC"),
        ("C", "UTC", {"country": "US", "time_zone": "Asia/Shanghai"}, "US Asia/Shanghai"),
    ],
)
def test_what_is_not_given_follows_from_the_rest_and_the_machine(machine, locale, zone, given, taken):
    machine(locale, zone)
    assert region_for(**given) == ProjectRegion(*taken.split())


def test_init_writes_down_and_reports_what_it_took(machine, tmp_path, capsys):
    machine("en_GB.UTF-8", "Europe/London")
    (tmp_path / "a.csv").write_text("n\n1\n")

    def init(name, *flags):
        return run(["init", str(tmp_path / name), "--db", str(tmp_path / "a.csv"), *flags]), capsys.readouterr()

    assert "country: GB" in init("own")[1].out
    written = tomllib.loads((tmp_path / "own" / "assistant.toml").read_text())
    assert (written["country"], written["time_zone"]) == ("GB", "Europe/London")
    report = json.loads(init("given", "--country=us", "--time-zone=America/Chicago", "--json")[1].out)
    assert (report["country"], report["time_zone"]) == ("US", "America/Chicago")
    code, printed = init("wrong", "--country=Narnia")
    assert code == 2 and "Unknown country 'Narnia'" in printed.err and not (tmp_path / "wrong").exists()


def test_with_no_key_it_is_china_and_an_open_project_follows_a_change(machine, new_shop):
    machine("en_GB.UTF-8", "Europe/London")
    edit(new_shop / "assistant.toml", "[roles.owner]", "# Ours.\n[roles.owner]")
    hour = "SELECT hour(TIMESTAMPTZ '2026-01-01 00:00:00+00') FROM sales LIMIT 1"
    with closing(Project(new_shop, "none")) as project, closing(project.for_role("clerk")) as clerk:
        assert (project.settings.country, clerk.database.all_rows(hour).rows) == ("CN", [(8,)])
        save_region(new_shop, ProjectRegion("jp", "Asia/Tokyo"))
        for view in (project, clerk):
            assert view.database.all_rows(hour).rows == [(9,)]
            assert (view.settings.country, view.clock.now().utcoffset()) == ("JP", timedelta(hours=9))
        saved = (new_shop / "assistant.toml").read_text(encoding="utf-8")
        for wrong in (ProjectRegion("XX", "UTC"), ProjectRegion("CN", "Mars")):
            with pytest.raises(UsageError, match=r"country|time zone"):
                save_region(new_shop, wrong)
        assert (new_shop / "assistant.toml").read_text(encoding="utf-8") == saved and "# Ours.\n" in saved
        edit(new_shop / "assistant.toml", "Asia/Tokyo", "Asia/Toky")
        assert project.database.all_rows(hour).rows == [(9,)]
