"""Replays recorded replies of the weather services over loopback: python -m benchmarks.weather_replies FOLDER

Each is asked for as a user would, and the evidence is compared with figures worked out here from the JSON alone.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, timezone, tzinfo
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit
from zoneinfo import ZoneInfo

from qwen_assistant.rules.weather.question import read_weather_question
from qwen_assistant.rules.weather.request import weather_request
from qwen_assistant.weather.report import WeatherReporter
from qwen_assistant.weather.settings import PlaceSettings, WeatherSettings
from tests.support.http import Handler, LoopbackServer

_KEY = "recorded0key"
_SOME_DAY = date(2026, 3, 31)
# The evidence has one decimal.
_TOLERANCE = 0.0501
# Days by their date and kind, each with its lowest and highest temperature and its rain.
Figures = dict[tuple[str, str], tuple[float, float, float | None]]


@dataclass
class Case:
    endpoint: str
    question: str = "weather tomorrow"
    today: date = _SOME_DAY
    zone: tzinfo = timezone(timedelta(0))
    # With neither of these, the reply must give no figure.
    figures: Figures = field(default_factory=dict)
    coordinates: tuple[float, float] | None = None


class Replay(LoopbackServer):
    """One endpoint gives the recording. The others refuse, as a plan without them does."""

    def __init__(self, endpoint: str, status: int, body: bytes) -> None:
        self._endpoint, self._status, self._body = endpoint, status, body
        self.was_read = False
        self.coordinates: tuple[float, float] | None = None

    def handle(self, request: Handler) -> None:
        url = urlsplit(request.path)
        query = {name[:3]: values[0] for name, values in parse_qs(url.query).items()}
        if "lat" in query:
            self.coordinates = float(query["lat"]), float(query["lon"])
        if url.path == self._endpoint:
            self.was_read = True
            request.send(self._status, self._body, {"Content-Type": "application/json"})
        elif url.path == "/data/2.5/forecast":
            request.send(200, {"list": [], "city": {}})
        else:
            request.send(401, {"cod": 401})


def _days_question(figures: Figures) -> str:
    return (
        f"weather from {min(figures)[0]} to {max(figures)[0]}" if len(figures) > 1 else f"weather on {min(figures)[0]}"
    )


def _from_kelvin(kind: str, days: dict[date, list[tuple[float, float, float]]]) -> Figures:
    """Nothing for a recording made in other units, which it does not declare."""
    figures: Figures = {}
    for day, readings in days.items():
        lows, highs, rains = zip(*readings, strict=True)
        figures[str(day), kind] = (min(lows) - 273.15, max(highs) - 273.15, sum(rains))
    return figures if all(low > -100 for low, _, _ in figures.values()) else {}


def openweather_case(body: Any) -> Case | None:
    def reading(item: Any, span: str) -> tuple[float, float, float]:
        rain = sum(item.get(fall, {}).get(span, 0) for fall in ("rain", "snow"))
        return item["main"]["temp_min"], item["main"]["temp_max"], rain

    if isinstance(body, list):
        return Case("/geo/1.0/direct", f"weather in {body[0]['name']}", coordinates=(body[0]["lat"], body[0]["lon"]))
    if "main" in body:
        zone: tzinfo = timezone(timedelta(seconds=body["timezone"]))
        day = datetime.fromtimestamp(body["dt"], zone).date()
        return Case(
            "/data/2.5/weather", "weather now", day, zone, _from_kelvin("current", {day: [reading(body, "1h")]})
        )
    if "temperature" in body and body["units"] == "metric":
        degrees, day = body["temperature"], date.fromisoformat(body["date"])
        figures: Figures = {(str(day), "observed"): (degrees["min"], degrees["max"], body["precipitation"]["total"])}
        return Case("/data/3.0/onecall/day_summary", f"did it rain on {day}", day + timedelta(30), figures=figures)
    days = defaultdict(list)
    if "list" in body:
        endpoint, zone = "/data/2.5/forecast", timezone(timedelta(seconds=body["city"]["timezone"]))
        for slot in body["list"]:
            days[datetime.fromtimestamp(slot["dt"], zone).date()].append(reading(slot, "3h"))
    elif "daily" in body:
        endpoint, zone = "/data/3.0/onecall", ZoneInfo(body["timezone"])
        for item in body["daily"]:
            whole_day = (item["temp"]["min"], item["temp"]["max"], item.get("rain", 0) + item.get("snow", 0))
            days[datetime.fromtimestamp(item["dt"], zone).date()].append(whole_day)
    else:
        return None
    question = f"weather from {min(days)} to {max(days) + timedelta(1)}"
    return Case(endpoint, question, min(days), zone, _from_kelvin("forecast", days))


def open_meteo_case(body: Any, url: str) -> Case | None:
    def metric(value: float | None, unit: str) -> Any:
        return value if value is None else {"°F": (value - 32) / 1.8, "inch": value * 25.4}.get(unit, value)

    endpoint = urlsplit(url).path
    if endpoint == "/v1/search":
        name = parse_qs(urlsplit(url).query)["name"][0]
        named = [town for town in body.get("results", []) if town["name"] == name]
        largest = max(named, key=lambda town: town.get("population", 0), default=None)
        where = (largest["latitude"], largest["longitude"]) if largest else None
        return Case(endpoint, f"weather in {name.rstrip('0123456789').lower()}", coordinates=where)
    zone = ZoneInfo(body["timezone"])
    if "temperature_2m" in body.get("current", {}):
        now, units = body["current"], body["current_units"]
        degrees, rain = (metric(now[name], units[name]) for name in ("temperature_2m", "precipitation"))
        day = date.fromisoformat(now["time"][:10])
        return Case(endpoint, "weather now", day, zone, {(str(day), "current"): (degrees, degrees, rain)})
    daily = body.get("daily", {})
    if "temperature_2m_max" not in daily:
        return None
    kind = "observed" if endpoint == "/v1/archive" else "forecast"
    figures: Figures = {}
    for n, when in enumerate(daily["time"]):
        low, high, rain = (
            metric(daily[name][n], body["daily_units"][name]) if name in daily else None
            for name in ("temperature_2m_min", "temperature_2m_max", "precipitation_sum")
        )
        figures[when, kind] = (low, high, rain)
    today = date.fromisoformat(daily["time"][0]) + timedelta(30 if kind == "observed" else 0)
    return Case(endpoint, _days_question(figures), today, zone, figures)


def _status_in(body: Any) -> int:
    return int(body.get("cod", 200)) if isinstance(body, dict) else 200


def case_for(entry: dict[str, Any], body: Any) -> Case | None:
    is_open_meteo = entry["file"].startswith("open-meteo")
    if (entry["status"] or _status_in(body)) != 200:
        return Case("/v1/forecast" if is_open_meteo else "/data/2.5/forecast")
    return open_meteo_case(body, entry["url"]) if is_open_meteo else openweather_case(body)


def is_read_rightly(case: Case, status: int, body: bytes) -> bool:
    with Replay(case.endpoint, status, body) as server:
        is_open_meteo = case.endpoint.startswith("/v1")
        address = {"open_meteo_url" if is_open_meteo else "openweather_url": server.url}
        settings = WeatherSettings.model_validate(
            {"place": PlaceSettings(names=["Here"], latitude=0, longitude=0), **address}
        )
        reporter = WeatherReporter(settings, None if is_open_meteo else _KEY, case.zone, Path())
        notices: list[str] = []
        request = weather_request(read_weather_question(case.question, case.today, ()), case.today, "en")
        evidence = reporter.report(request, case.today, "en", notices.append)
    given = {
        (day["date"], day["kind"]): (day["temp_min_c"], day["temp_max_c"], day["rain_mm"])
        for day in evidence.to_dict().get("days", [])
    }
    if not server.was_read or given.keys() != case.figures.keys() or _KEY in f"{evidence}{notices}":
        return False
    pairs = [pair for day in given for pair in zip(given[day], case.figures[day], strict=True)]
    is_there = "weather in" not in case.question or server.coordinates == case.coordinates
    return is_there and all(a is b if None in (a, b) else abs(a - b) <= _TOLERANCE for a, b in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds index.json and the replies that it lists")
    folder = parser.parse_args().folder
    outcomes: Counter[str] = Counter()
    days = 0
    for entry in json.loads((folder / "index.json").read_text(encoding="utf-8")):
        content = (folder / entry["file"]).read_bytes()
        body = json.loads(content)
        if (case := case_for(entry, body)) is None:
            outcome = "not replayed: we make no such request"
        elif is_read_rightly(case, entry["status"] or _status_in(body), content):
            outcome = "same figures" if case.figures else "same place" if case.coordinates else "no figure, rightly"
            days += len(case.figures)
        else:
            outcome = "WRONG"
        outcomes[outcome] += 1
        print(f"{entry['file']}: {outcome}")
    print("", *(f"{outcome}: {count}" for outcome, count in outcomes.items()), f"days compared: {days}", sep="\n")
    sys.exit(bool(outcomes["WRONG"]))


if __name__ == "__main__":
    main()
