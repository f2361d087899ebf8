"""The interface of a weather service."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, tzinfo
from typing import Protocol

from qwen_assistant.answer import WeatherDay
from qwen_assistant.language.words import Language
from qwen_assistant.weather.services.transport import DeadlineHttpClient

# How long a reply is cached, in seconds.
PRESENT_LIFETIME = 10 * 60
PAST_LIFETIME = 6 * 3600
PLACE_LIFETIME = 24 * 3600


@dataclass(frozen=True)
class WeatherLocation:
    """Where the weather is wanted, and under which name and in which language to report it."""

    name: str
    latitude: float
    longitude: float
    zone: tzinfo
    language: Language


@dataclass(frozen=True)
class GeocodedTown:
    """One result of a geocoding search by name."""

    name: str
    latitude: float
    longitude: float
    region: str = ""
    country: str = ""
    country_code: str = ""
    # None where the service does not count people, and its own order is all there is to go by.
    population: int | None = None
    zone: tzinfo | None = None
    is_country: bool = False


class WeatherProvider(Protocol):
    """What each weather service implements. Each method may raise WeatherError."""

    name: str
    credit: str
    # A message that goes with its observed days, if they need one.
    past_note: str | None
    # The past days that `doctor` asks for.
    trial_days_ago: tuple[int, ...]

    def search(self, name: str, language: Language, line: DeadlineHttpClient) -> list[GeocodedTown]: ...

    def zone_of(self, town: GeocodedTown, language: Language, line: DeadlineHttpClient) -> tzinfo: ...

    def current(self, spot: WeatherLocation, line: DeadlineHttpClient) -> WeatherDay | None: ...

    def days(
        self, spot: WeatherLocation, wanted: list[date], today: date, line: DeadlineHttpClient
    ) -> Iterator[WeatherDay]:
        """The wanted days that it has, and maybe others. A day that comes again replaces the earlier one."""
