"""Calls the weather services for one question."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial

from qwen_assistant.answer import WeatherDay
from qwen_assistant.language.words import Language, has_han
from qwen_assistant.weather.geocoding import find_town, full_name
from qwen_assistant.weather.request import PlaceName, is_region
from qwen_assistant.weather.services.service import WeatherLocation, WeatherProvider
from qwen_assistant.weather.services.transport import DeadlineHttpClient, WeatherServiceFailure


class WeatherLookup:
    """Tries each service in turn, under one deadline. One that has failed is not called again for this question."""

    def __init__(self, services: list[WeatherProvider], seconds: float, language: Language) -> None:
        self._services = services
        self._deadline = time.monotonic() + seconds
        self._language = language
        # By the service's name, what went wrong.
        self.failures: dict[str, str] = {}
        self.errors: list[WeatherServiceFailure] = []
        # Those whose replies were used.
        self.sources: dict[str, WeatherProvider] = {}
        self.notes_on_the_past: list[str] = []

    def locate(self, asked: PlaceName) -> tuple[WeatherLocation, str] | None:
        """The place, and its name with its region and country."""
        for service, line in () if is_region(asked.name) else self._turns():
            with self._noting_failure(service):
                if town := find_town(asked, partial(service.search, line=line)):
                    zone = service.zone_of(town, self._language, line)
                    name = asked.name if has_han(asked.name) else town.name
                    self.sources[service.name] = service
                    spot = WeatherLocation(name, town.latitude, town.longitude, zone, self._language)
                    return spot, full_name(town, self._language)
        return None

    def current(self, spot: WeatherLocation, today: date, leeway_days: int = 0) -> WeatherDay | None:
        for service, line in self._turns():
            with self._noting_failure(service):
                # With --today set to another day, the service's present is not the day that was asked about.
                if (now := service.current(spot, line)) and abs((now.date - today).days) <= leeway_days:
                    self.sources[service.name] = service
                    return now
        return None

    def days(self, spot: WeatherLocation, wanted: list[date], today: date) -> dict[date, WeatherDay]:
        """The weather for the `wanted` days. A later service is asked for those that the earlier ones lack."""
        found: dict[date, WeatherDay] = {}
        for service, line in self._turns():
            missing = [day for day in wanted if day not in found]
            with self._noting_failure(service):
                for day in service.days(spot, missing, today, line) if missing else ():
                    # What was once forecast for a past day is not what happened.
                    if day.date in missing and (day.date >= today or day.kind == "observed"):
                        found[day.date] = day
                        self.sources[service.name] = service
                        if day.kind == "observed" and service.past_note:
                            self.notes_on_the_past = [service.past_note]
        return found

    def _turns(self) -> Iterator[tuple[WeatherProvider, DeadlineHttpClient]]:
        """Yields each working service with an equal share of the time left, so that a hang leaves some for the next."""
        working = [service for service in self._services if service.name not in self.failures]
        for position, service in enumerate(working):
            now = time.monotonic()
            yield service, DeadlineHttpClient(service.name, now + (self._deadline - now) / (len(working) - position))

    @contextmanager
    def _noting_failure(self, service: WeatherProvider) -> Iterator[None]:
        try:
            yield
        except WeatherServiceFailure as error:
            self.failures[service.name] = error.told_in(self._language)
            self.errors.append(error)
