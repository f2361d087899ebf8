"""OpenWeather through pyowm. What a free key allows comes first; One Call 3.0, which is billed, gives the rest."""

import copy
import time
from collections.abc import Iterator
from datetime import UTC, date, datetime, tzinfo
from functools import partial
from typing import Any

from pyowm.commons.http_client import HttpClient
from pyowm.config import DEFAULT_CONFIG

from qwen_assistant.answer import WeatherDay
from qwen_assistant.language.words import Language
from qwen_assistant.weather.services import openweather_replies as read
from qwen_assistant.weather.services.service import (
    PAST_LIFETIME,
    PLACE_LIFETIME,
    PRESENT_LIFETIME,
    GeocodedTown,
    WeatherLocation,
)
from qwen_assistant.weather.services.time_zones import nearest_zone
from qwen_assistant.weather.services.transport import DeadlineHttpClient, WeatherKeyRejected, WeatherReplyCache
from qwen_assistant.weather.settings import OPENWEATHER_ADDRESS

_LAST_FREE_DAY = 5
_LAST_ONE_CALL_DAY = 7
_FIRST_RECORD = date(1979, 1, 2)
# Each past day is a billed call.
_MAX_PAST_DAYS = 31
_CALLS_AT_ONCE = 8
_FORECAST_LIFETIME = 30 * 60
_REFUSAL_LIFETIME = 6 * 3600


class OpenWeather:
    name = "OpenWeather"
    credit = "Weather data provided by OpenWeather (https://openweathermap.org/)"
    past_note: str | None = None
    trial_days_ago: tuple[int, ...] = (1,)

    def __init__(self, key: str, address: str | None, replies: WeatherReplyCache) -> None:
        self._key = key
        self._address = address or OPENWEATHER_ADDRESS
        self._replies = replies
        self._no_one_call_until = float("-inf")

    def search(self, name: str, language: Language, line: DeadlineHttpClient) -> list[GeocodedTown]:
        def towns() -> list[GeocodedTown]:
            return read.towns(self._get("geo/1.0/direct", language, line, q=name, limit=5), language)

        return self._replies.get(line, ("search", name.casefold(), language), PLACE_LIFETIME, towns)

    def zone_of(self, town: GeocodedTown, language: Language, line: DeadlineHttpClient) -> tzinfo:
        """The search gives no time zone; the forecast, which is most likely wanted next, gives the offset."""
        forecast = self._three_hourly(town, language, line)
        if not forecast.slots:
            return forecast.zone
        return nearest_zone(town, forecast.zone, datetime.fromtimestamp(forecast.slots[0].time, UTC))

    def current(self, spot: WeatherLocation, line: DeadlineHttpClient) -> WeatherDay:
        def now() -> WeatherDay:
            return read.current(self._at(spot, "data/2.5/weather", spot.language, line), spot)

        return self._replies.get(line, ("current", spot), PRESENT_LIFETIME, now)

    def days(
        self, spot: WeatherLocation, wanted: list[date], today: date, line: DeadlineHttpClient
    ) -> Iterator[WeatherDay]:
        ahead = {day for day in wanted if 0 <= (day - today).days <= _LAST_ONE_CALL_DAY}
        if any((day - today).days <= _LAST_FREE_DAY for day in ahead):
            found = read.forecast_days(self._three_hourly(spot, spot.language, line), spot)
            yield from found
            ahead -= {day.date for day in found if day.hours is None}
        if time.monotonic() < self._no_one_call_until:
            return
        try:
            if ahead:
                yield from (day for day in self._daily(spot, line) if day.date in ahead)
            yield from self._past(spot, [day for day in wanted if _FIRST_RECORD <= day < today], line)
        except WeatherKeyRejected:
            self._no_one_call_until = time.monotonic() + _REFUSAL_LIFETIME

    def _three_hourly(
        self, place: WeatherLocation | GeocodedTown, language: Language, line: DeadlineHttpClient
    ) -> read.ThreeHourlyForecast:
        def slots() -> read.ThreeHourlyForecast:
            return read.three_hourly(self._at(place, "data/2.5/forecast", language, line))

        return self._replies.get(line, ("3h", place.latitude, place.longitude, language), _FORECAST_LIFETIME, slots)

    def _daily(self, spot: WeatherLocation, line: DeadlineHttpClient) -> list[WeatherDay]:
        def days() -> list[WeatherDay]:
            reply = self._at(spot, "data/3.0/onecall", spot.language, line, exclude="current,minutely,hourly,alerts")
            return read.daily(reply, spot)

        return self._replies.get(line, ("daily", spot), _FORECAST_LIFETIME, days)

    def _past(self, spot: WeatherLocation, days: list[date], line: DeadlineHttpClient) -> Iterator[WeatherDay]:
        """`timemachine` gives one moment, which cannot tell whether a day had rain; `day_summary` gives the day."""

        def summary(day: date) -> WeatherDay:
            reply = self._at(spot, "data/3.0/onecall/day_summary", spot.language, line, date=day.isoformat())
            return read.day_summary(reply, day, spot)

        # The first goes alone, in case the key is refused.
        left, count = days[-_MAX_PAST_DAYS:], 1
        while left:
            calls = [self._replies.start(line, (d, spot), PAST_LIFETIME, partial(summary, d)) for d in left[:count]]
            yield from (self._replies.wait(line, call) for call in calls)
            left, count = left[count:], _CALLS_AT_ONCE

    def _at(
        self,
        place: WeatherLocation | GeocodedTown,
        path: str,
        language: Language,
        line: DeadlineHttpClient,
        **query: object,
    ) -> Any:
        return self._get(path, language, line, lat=place.latitude, lon=place.longitude, **query)

    def _get(self, path: str, language: Language, line: DeadlineHttpClient, **query: object) -> Any:
        """pyowm's managers drop the UTC offset and the local names, and lack day_summary, so this is its client."""
        scheme, _, host = self._address.partition("://")
        # pyowm shares one configuration among all its users.
        config = copy.deepcopy(DEFAULT_CONFIG)
        config["language"] = "zh_cn" if language == "zh" else "en"
        config["connection"]["use_ssl"] = scheme == "https"
        client = HttpClient(self._key, config, host, admits_subdomains=False)
        client.http = line
        try:
            return client.get_json(path, params=query)[1]
        except WeatherKeyRejected:
            raise WeatherKeyRejected("service_rejected_key", "OpenWeather") from None
