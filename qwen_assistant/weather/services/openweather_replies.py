"""Reads OpenWeather's replies. Asked for no units, it answers in kelvin and metres a second."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone
from statistics import fmean
from typing import Any
from zoneinfo import ZoneInfo

from pyowm.weatherapi30.weather import Weather

from qwen_assistant.answer import WeatherDay
from qwen_assistant.errors import one_line
from qwen_assistant.language.words import Language
from qwen_assistant.weather.services import figures
from qwen_assistant.weather.services.service import GeocodedTown, WeatherLocation

_SLOTS_IN_A_DAY = 8
_MAX_NAME = 60
# Temperature and wind, under the name that a day's summary declares.
_UNITS = {"standard": ("K", "m/s"), "metric": ("°C", "m/s"), "imperial": ("°F", "mph")}


@dataclass(frozen=True)
class _WeatherSample:
    """The weather of one moment, three hours or one day."""

    time: int
    condition: str
    now: float | None
    low: float
    high: float
    # Not rounded, since a day adds eight of them.
    rain: float
    chance: int | None
    wind: float | None
    humidity: int | None
    uv: float | None


@dataclass(frozen=True)
class ThreeHourlyForecast:
    slots: list[_WeatherSample]
    zone: timezone


def towns(reply: Any, language: Language) -> list[GeocodedTown]:
    if not isinstance(reply, list):
        raise ValueError("not a list of places")
    return [
        GeocodedTown(
            name=one_line((item.get("local_names") or {}).get(language) or item["name"], limit=_MAX_NAME),
            latitude=float(item["lat"]),
            longitude=float(item["lon"]),
            region=one_line(item.get("state") or "", limit=_MAX_NAME),
            country_code=one_line(item.get("country") or "", limit=_MAX_NAME),
        )
        for item in reply
    ]


def current(reply: Any, spot: WeatherLocation) -> WeatherDay:
    now = _reading(reply, "1h")
    return WeatherDay(
        date=datetime.fromtimestamp(now.time, spot.zone).date(),
        kind="current",
        location=spot.name,
        condition=now.condition,
        temp_min_c=now.low,
        temp_max_c=now.high,
        temp_now_c=now.now,
        rain_mm=round(now.rain, 1),
        wind_kmh=now.wind,
        humidity_pct=now.humidity,
    )


def three_hourly(reply: Any) -> ThreeHourlyForecast:
    offset = timedelta(seconds=reply["city"].get("timezone", 0))
    return ThreeHourlyForecast([_reading(slot, "3h") for slot in reply["list"]], timezone(offset))


def forecast_days(forecast: ThreeHourlyForecast, spot: WeatherLocation) -> list[WeatherDay]:
    """Groups the three-hour slots into days, in the place's own time zone."""
    by_day: dict[date, list[_WeatherSample]] = defaultdict(list)
    for slot in forecast.slots:
        by_day[datetime.fromtimestamp(slot.time, spot.zone).date()].append(slot)
    days = []
    for day, slots in by_day.items():
        times = sorted(f"{datetime.fromtimestamp(slot.time, spot.zone):%H:%M}" for slot in slots)
        days.append(_forecast(day, slots, spot, (times[0], times[-1]) if len(slots) < _SLOTS_IN_A_DAY else None))
    return days


def daily(reply: Any, spot: WeatherLocation) -> list[WeatherDay]:
    zone = ZoneInfo(reply["timezone"])
    readings = [_reading(day, "all") for day in reply["daily"]]
    return [_forecast(datetime.fromtimestamp(day.time, zone).date(), [day], spot, None) for day in readings]


def day_summary(reply: Any, day: date, spot: WeatherLocation) -> WeatherDay:
    if reply["date"] != day.isoformat():
        raise ValueError("another day")
    degrees, speed = _UNITS[reply.get("units", "standard")]
    low, high = (figures.celsius(reply["temperature"][end], degrees) for end in ("min", "max"))
    rain = figures.millimetres(float(reply["precipitation"]["total"]), "mm")
    return WeatherDay(
        date=day,
        kind="observed",
        location=spot.name,
        condition=figures.condition_by_amount(rain, low, spot.language),
        temp_min_c=low,
        temp_max_c=high,
        rain_mm=rain,
        wind_kmh=figures.kmh(reply.get("wind", {}).get("max", {}).get("speed"), speed),
    )


def _reading(item: Any, span: str) -> _WeatherSample:
    """`span` is pyowm's key for the rain that belongs to such a reading."""
    weather = Weather.from_dict(item)
    degrees = {name.removeprefix("temp_"): value for name, value in weather.temp.items()}
    rain = float(weather.rain.get(span, 0) + weather.snow.get(span, 0))
    chance = weather.precipitation_probability
    if not weather.detailed_status or not 0 <= rain <= figures.MAX_RAIN_MM:
        raise ValueError("not a reading")
    return _WeatherSample(
        time=int(weather.reference_time("date").timestamp()),
        condition=one_line(weather.detailed_status, limit=_MAX_NAME),
        now=figures.celsius(degrees["temp"], "K") if "temp" in degrees else None,
        low=figures.celsius(degrees["min"], "K"),
        high=figures.celsius(degrees["max"], "K"),
        rain=rain,
        chance=figures.percent(None if chance is None else 100 * chance),
        wind=figures.kmh(weather.wnd.get("speed"), "m/s"),
        # pyowm puts 0 for none.
        humidity=figures.percent(weather.humidity or None),
        uv=figures.uv_index(weather.uvi),
    )


def _forecast(
    day: date, slots: list[_WeatherSample], spot: WeatherLocation, hours: tuple[str, str] | None
) -> WeatherDay:
    wettest = max(slots, key=lambda slot: slot.rain)
    commonest = Counter(slot.condition for slot in slots).most_common(1)[0][0]
    humidities = [slot.humidity for slot in slots if slot.humidity is not None]
    return WeatherDay(
        date=day,
        kind="forecast",
        location=spot.name,
        condition=wettest.condition if wettest.rain else commonest,
        temp_min_c=min(slot.low for slot in slots),
        temp_max_c=max(slot.high for slot in slots),
        rain_mm=round(sum(slot.rain for slot in slots), 1),
        rain_chance_pct=max((slot.chance for slot in slots if slot.chance is not None), default=None),
        wind_kmh=max((slot.wind for slot in slots if slot.wind is not None), default=None),
        humidity_pct=round(fmean(humidities)) if humidities else None,
        uv_index=max((slot.uv for slot in slots if slot.uv is not None), default=None),
        hours=hours,
    )
