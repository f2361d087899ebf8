"""OpenWeather through pyowm, using only what a free key allows: current weather and the 3-hourly forecast."""

import copy
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from typing import Any

from pyowm import OWM
from pyowm.commons import exceptions
from pyowm.config import DEFAULT_CONFIG

from qwen_assistant.answer import WeatherDay
from qwen_assistant.errors import WeatherError
from qwen_assistant.language.words import Language
from qwen_assistant.weather.settings import Place, WeatherSettings

CREDIT = "Weather data: OpenWeather (openweathermap.org)"
_SLOTS_IN_A_FULL_DAY = 7


@dataclass(frozen=True)
class ForecastDay:
    weather: WeatherDay
    # For a day that the forecast covers only in part: its first and last time.
    hours: tuple[datetime, datetime] | None


class OpenWeather:
    def __init__(self, key: str, settings: WeatherSettings, place: Place, zone: tzinfo, language: Language) -> None:
        # pyowm shares one configuration among all its users.
        config = copy.deepcopy(DEFAULT_CONFIG)
        config["language"] = "zh_cn" if language == "zh" else "en"
        config["connection"]["timeout_secs"] = settings.timeout_seconds
        self._manager = OWM(key, config).weather_manager()
        if settings.openweather_url:
            scheme, _, host = settings.openweather_url.partition("://")
            config["connection"]["use_ssl"] = scheme == "https"
            self._manager.http_client.root_uri = f"{host}/data/2.5"
            self._manager.http_client.admits_subdomains = False
        self._place = place
        self._zone = zone
        self._location = place.name_in(language)

    def current(self) -> WeatherDay:
        with _errors_without_the_key():
            now = self._manager.weather_at_coords(self._place.latitude, self._place.longitude).weather
            temperature = _celsius(now)
            return WeatherDay(
                date=self._time_of(now).date(),
                kind="current",
                location=self._location,
                condition=now.detailed_status,
                temp_min_c=round(temperature["temp_min"], 1),
                temp_max_c=round(temperature["temp_max"], 1),
                temp_now_c=round(temperature["temp"], 1),
                rain_mm=round(_precipitation(now, "1h"), 1),
            )

    def forecast(self) -> dict[date, ForecastDay]:
        """By the place's own days, not UTC's."""
        with _errors_without_the_key():
            forecaster = self._manager.forecast_at_coords(self._place.latitude, self._place.longitude, "3h")
            slots: dict[date, list[Any]] = defaultdict(list)
            for slot in forecaster.forecast.weathers:
                slots[self._time_of(slot).date()].append(slot)
            return {day: self._summed_up(day, day_slots) for day, day_slots in slots.items()}

    def _time_of(self, weather: Any) -> datetime:
        return datetime.fromtimestamp(weather.reference_time(), self._zone)

    def _summed_up(self, day: date, slots: list[Any]) -> ForecastDay:
        temperatures = [_celsius(slot) for slot in slots]
        wettest = max(slots, key=lambda slot: _precipitation(slot, "3h"))
        commonest = Counter(slot.detailed_status for slot in slots).most_common(1)[0][0]
        weather = WeatherDay(
            date=day,
            kind="forecast",
            location=self._location,
            condition=wettest.detailed_status if _precipitation(wettest, "3h") else commonest,
            temp_min_c=round(min(temperature["temp_min"] for temperature in temperatures), 1),
            temp_max_c=round(max(temperature["temp_max"] for temperature in temperatures), 1),
            rain_mm=round(sum(_precipitation(slot, "3h") for slot in slots), 1),
        )
        times = [self._time_of(slot) for slot in slots]
        return ForecastDay(weather, (min(times), max(times)) if len(slots) < _SLOTS_IN_A_FULL_DAY else None)


def _celsius(weather: Any) -> dict[str, float]:
    """Asked for no unit, the service answers in kelvin. A proxy that adds one would give nonsense."""
    temperature: dict[str, float] = weather.temperature("celsius")
    if not -100 < temperature["temp"] < 70:
        raise ValueError("not in kelvin")
    return temperature


def _precipitation(weather: Any, span: str) -> float:
    return float(weather.rain.get(span, 0) + weather.snow.get(span, 0))


@contextmanager
def _errors_without_the_key() -> Iterator[None]:
    """pyowm's messages can quote the whole address, key included, so none of them is passed on."""
    try:
        yield
    except exceptions.UnauthorizedError:
        raise WeatherError("OpenWeather rejected the API key (401). Check OPENWEATHER_API_KEY.") from None
    except exceptions.TimeoutError:
        raise WeatherError("OpenWeather did not answer in time.") from None
    except exceptions.InvalidSSLCertificateError:  # pyowm's name for any failure to connect
        raise WeatherError("OpenWeather cannot be reached.") from None
    except Exception:
        raise WeatherError("OpenWeather answered with an error, or with something unreadable.") from None
