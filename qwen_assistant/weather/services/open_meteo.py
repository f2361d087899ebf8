"""Open-Meteo, free or paid. Its replies declare their units, and any figure in them can be null."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from qwen_assistant.answer import WeatherDay
from qwen_assistant.errors import one_line
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.weather.services import figures
from qwen_assistant.weather.services.service import (
    PAST_LIFETIME,
    PLACE_LIFETIME,
    PRESENT_LIFETIME,
    GeocodedTown,
    WeatherLocation,
)
from qwen_assistant.weather.services.transport import (
    DeadlineHttpClient,
    NotInSubscription,
    WeatherKeyRejected,
    WeatherReplyCache,
    WeatherServiceFailure,
)

_HOSTS = {
    "forecast": "api.open-meteo.com",
    "archive": "archive-api.open-meteo.com",
    "search": "geocoding-api.open-meteo.com",
}
_CREDIT = "Weather data by Open-Meteo.com (https://open-meteo.com/), CC BY 4.0"
_FREE_TERMS = "Its free service is for non-commercial use only (https://open-meteo.com/en/terms)"
_FORECAST_DAYS = 16
# The archive runs up to five days behind, so the last week comes with the forecast.
_RECENT_DAYS = 7
_FIRST_RECORD = date(1940, 1, 1)
_MAX_ARCHIVE_DAYS = 366
_MAX_NAME = 60
_PAST = (
    "weather_code,temperature_2m_min,temperature_2m_max,precipitation_sum,wind_speed_10m_max,relative_humidity_2m_mean"
)
_DAILY = f"{_PAST},precipitation_probability_max,uv_index_max"
_CURRENT = "weather_code,temperature_2m,precipitation,wind_speed_10m,relative_humidity_2m,uv_index"
# The WMO codes that it uses, by the message for each.
_SKIES = {
    "clear": (0,),
    "mainly_clear": (1,),
    "partly_cloudy": (2,),
    "overcast": (3,),
    "fog": (45, 48),
    "drizzle": (51, 53, 55),
    "freezing_rain": (56, 57, 66, 67),
    "light_rain": (61,),
    "moderate_rain": (63,),
    "heavy_rain": (65,),
    "light_snow": (71, 77),
    "moderate_snow": (73,),
    "heavy_snow": (75,),
    "showers": (80, 81),
    "heavy_showers": (82,),
    "snow_showers": (85, 86),
    # 96 is "with slight hail" to the WMO, but Open-Meteo gives it for any likely thunderstorm.
    "thunderstorm": (95, 96),
    "hail": (99,),
}
_SKY_OF = {code: f"sky_{name}" for name, codes in _SKIES.items() for code in codes}


@dataclass(frozen=True)
class _CurrentAndForecast:
    now: WeatherDay | None
    days: list[WeatherDay]


class OpenMeteo:
    """The WeatherProvider for Open-Meteo's forecast, archive and geocoding APIs."""

    name = "Open-Meteo"
    past_note: str | None = "past_is_modelled"
    # Yesterday comes with the forecast. The archive is another host, which not every plan includes.
    trial_days_ago: tuple[int, ...] = (1, 30)

    def __init__(self, address: str | None, key: str | None, replies: WeatherReplyCache) -> None:
        """With a key it is the paid service."""
        self.credit = _CREDIT if key else f"{_CREDIT}. {_FREE_TERMS}"
        self._key = key
        self._address = address
        self._replies = replies

    def search(self, name: str, language: Language, line: DeadlineHttpClient) -> list[GeocodedTown]:
        def towns() -> list[GeocodedTown]:
            found = self._get("search", line, name=name, language=language, count=20).get("results", [])
            # Populated places and countries; not airports or hills that bear a town's name.
            return [_town(item) for item in found if item.get("feature_code", "PPL").startswith(("PPL", "PCL"))]

        return self._replies.get(line, ("search", name.casefold(), language), PLACE_LIFETIME, towns)

    def zone_of(self, town: GeocodedTown, language: Language, line: DeadlineHttpClient) -> tzinfo:
        return town.zone or UTC

    def current(self, spot: WeatherLocation, line: DeadlineHttpClient) -> WeatherDay | None:
        return self._outlook(spot, line).now

    def days(
        self, spot: WeatherLocation, wanted: list[date], today: date, line: DeadlineHttpClient
    ) -> Iterator[WeatherDay]:
        past = [day for day in wanted if _FIRST_RECORD <= day < today]
        if any(-_RECENT_DAYS <= (day - today).days < _FORECAST_DAYS for day in wanted):
            found = self._outlook(spot, line).days
            yield from found
            past = sorted(set(past) - {day.date for day in found if day.kind == "observed"})
        while past:
            together = [day for day in past if (day - past[0]).days < _MAX_ARCHIVE_DAYS]
            yield from self._archive(spot, together[0], together[-1], line)
            past = past[len(together) :]

    def _outlook(self, spot: WeatherLocation, line: DeadlineHttpClient) -> _CurrentAndForecast:
        def outlook() -> _CurrentAndForecast:
            query = {"past_days": _RECENT_DAYS, "forecast_days": _FORECAST_DAYS, "current": _CURRENT, "daily": _DAILY}
            reply = self._at(spot, "forecast", line, **query)
            return _CurrentAndForecast(_current(reply, spot), list(_days(reply, spot, is_archive=False)))

        return self._replies.get(line, ("forecast", spot), PRESENT_LIFETIME, outlook)

    def _archive(self, spot: WeatherLocation, start: date, end: date, line: DeadlineHttpClient) -> list[WeatherDay]:
        def days() -> list[WeatherDay]:
            reply = self._at(spot, "archive", line, start_date=start, end_date=end, daily=_PAST)
            return list(_days(reply, spot, is_archive=True))

        return self._replies.get(line, ("archive", spot, start, end), PAST_LIFETIME, days)

    def _at(self, spot: WeatherLocation, endpoint: str, line: DeadlineHttpClient, **query: object) -> Any:
        zone = spot.zone.key if isinstance(spot.zone, ZoneInfo) else "auto"
        reply = self._get(endpoint, line, latitude=spot.latitude, longitude=spot.longitude, timezone=zone, **query)
        if "daily" not in reply and "current" not in reply:
            raise ValueError("no weather")
        return reply

    def _get(self, endpoint: str, line: DeadlineHttpClient, **query: object) -> Any:
        address = self._address or f"https://{'customer-' if self._key else ''}{_HOSTS[endpoint]}"
        try:
            return line.get(f"{address}/v1/{endpoint}", query | ({"apikey": self._key} if self._key else {})).json()
        except WeatherServiceFailure as failure:
            raise self._explained(failure, endpoint) from None

    def _explained(self, failure: WeatherServiceFailure, endpoint: str) -> WeatherServiceFailure:
        # It answers 401 to no key, and 400 to a wrong one.
        if isinstance(failure, WeatherKeyRejected) or (failure.status == 400 and "API key" in failure.body):
            return WeatherKeyRejected("open_meteo_rejected_key", self.name)
        if failure.status == 403 and self._key and endpoint == "archive":
            return NotInSubscription("open_meteo_without_archive", self.name)
        if failure.status == 429 and not self._key:
            return WeatherServiceFailure("open_meteo_free_limit", self.name)
        return failure


def _town(item: Any) -> GeocodedTown:
    def text(key: str) -> str:
        return one_line(item.get(key) or "", limit=_MAX_NAME)

    return GeocodedTown(
        name=text("name"),
        latitude=float(item["latitude"]),
        longitude=float(item["longitude"]),
        region=text("admin1"),
        country=text("country"),
        country_code=text("country_code"),
        population=int(item.get("population") or 0),
        zone=ZoneInfo(item["timezone"]) if item.get("timezone") else None,
        is_country=text("feature_code").startswith("PCL"),
    )


def _current(reply: Any, spot: WeatherLocation) -> WeatherDay | None:
    now, units = reply.get("current", {}), reply.get("current_units", {})
    if now.get("temperature_2m") is None or now.get("weather_code") not in _SKY_OF:
        return None
    degrees = figures.celsius(now["temperature_2m"], units["temperature_2m"])
    return WeatherDay(
        date=datetime.fromisoformat(now["time"]).date(),
        kind="current",
        location=spot.name,
        condition=say(_SKY_OF[now["weather_code"]], spot.language),
        temp_min_c=degrees,
        temp_max_c=degrees,
        temp_now_c=degrees,
        rain_mm=figures.millimetres(now.get("precipitation"), units.get("precipitation")),
        wind_kmh=figures.kmh(now.get("wind_speed_10m"), units.get("wind_speed_10m")),
        humidity_pct=figures.percent(now.get("relative_humidity_2m")),
        uv_index=figures.uv_index(now.get("uv_index")),
    )


def _days(reply: Any, spot: WeatherLocation, is_archive: bool) -> Iterator[WeatherDay]:
    """A day is left out unless it has both temperatures, and either its weather or its rain."""
    columns, units = reply.get("daily", {}), reply.get("daily_units", {})
    # The service's own clock says which days are over.
    present = reply.get("current", {}).get("time", "")[:10]
    for cells in zip(*columns.values(), strict=True):
        day = dict(zip(columns, cells, strict=True))
        rain = figures.millimetres(day.get("precipitation_sum"), units.get("precipitation_sum"))
        sky = _SKY_OF.get(day.get("weather_code", -1))
        ends = ("temperature_2m_min", "temperature_2m_max")
        if any(day.get(end) is None for end in ends) or (sky is None and math.isnan(rain)):
            continue
        low, high = (figures.celsius(day[end], units[end]) for end in ends)
        is_over = is_archive or day["time"] < present
        yield WeatherDay(
            date=date.fromisoformat(day["time"]),
            kind="observed" if is_over else "forecast",
            location=spot.name,
            condition=say(sky, spot.language) if sky else figures.condition_by_amount(rain, low, spot.language),
            temp_min_c=low,
            temp_max_c=high,
            rain_mm=rain,
            rain_chance_pct=None if is_over else figures.percent(day.get("precipitation_probability_max")),
            wind_kmh=figures.kmh(day.get("wind_speed_10m_max"), units.get("wind_speed_10m_max")),
            humidity_pct=figures.percent(day.get("relative_humidity_2m_mean")),
            uv_index=figures.uv_index(day.get("uv_index_max")),
        )
