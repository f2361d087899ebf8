"""Gives each asked place and day the best weather there is, and says which kind it is."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, timedelta, tzinfo
from pathlib import Path

from qwen_assistant.answer import ToolFailure, WeatherEvidence
from qwen_assistant.language.calendar import each_day
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.weather.averages import ClimateAverages
from qwen_assistant.weather.evidence_builder import WeatherEvidenceBuilder
from qwen_assistant.weather.lookup import WeatherLookup
from qwen_assistant.weather.picks import with_pick
from qwen_assistant.weather.request import PlaceName, WeatherRequest
from qwen_assistant.weather.services.open_meteo import OpenMeteo
from qwen_assistant.weather.services.service import WeatherLocation, WeatherProvider
from qwen_assistant.weather.services.transport import WeatherReplyCache
from qwen_assistant.weather.settings import PlaceSettings, ServiceName, WeatherSettings

MAX_DAYS = 92
MAX_PLACES = 5
HOW_TO_GO_LIVE = say("how_to_go_live", "en")
# No service's forecast is shorter.
_SHORTEST_FORECAST_DAYS = 5
_TOOL = WeatherEvidence.tool


class WeatherReporter:
    """Answers a project's weather requests from its services, with its averages as fallback. Thread-safe."""

    def __init__(
        self, settings: WeatherSettings, key: str | None, zone: tzinfo, folder: Path, open_meteo_key: str | None = None
    ) -> None:
        """`key` is OpenWeather's."""
        self._settings = settings
        self._zone = zone
        self._averages = ClimateAverages(folder / settings.averages) if settings.averages else None
        replies = WeatherReplyCache()
        keys: dict[ServiceName, str | None] = {"openweather": key, "open-meteo": open_meteo_key}
        names = settings.services(bool(key), bool(open_meteo_key))
        self.services = [_service(name, settings, keys[name], replies) for name in names]

    def report(
        self, asked: WeatherRequest, today: date, language: Language, notify: Callable[[str], None]
    ) -> WeatherEvidence | ToolFailure:
        place = self._settings.place
        if place is None and not (asked.places and self.services):
            return ToolFailure(_TOOL, say("no_place", language))
        if sum((end - start).days + 1 for start, end in asked.periods) > MAX_DAYS:
            return ToolFailure(_TOOL, say("too_many_days", language, limit=MAX_DAYS), "clarify")
        if len(asked.places) > MAX_PLACES:
            return ToolFailure(_TOOL, say("too_many_places", language, limit=MAX_PLACES), "clarify")
        findings = WeatherEvidenceBuilder(asked, language)
        lookup = WeatherLookup(self.services, self._settings.timeout_seconds, language)
        # No service is asked about nothing but air quality, say.
        if asked.wants_the_usual or asked.aspects:
            if place and asked.wants_home:
                self._add_place(self.spot_of(place, language), True, today, timedelta(0), lookup, findings)
            self._add_others(asked.places, today, lookup, findings)
        for problem in lookup.failures.values():
            notify(problem)
        if not self.services and not self._settings.service:
            notify(say("how_to_go_live", language))
        found = findings.as_evidence(lookup, self._settings.averages_credit)
        return with_pick(found, asked.pick) if isinstance(found, WeatherEvidence) else found

    def spot_of(self, place: PlaceSettings, language: Language) -> WeatherLocation:
        return WeatherLocation(place.name_in(language), place.latitude, place.longitude, self._zone, language)

    def _add_others(
        self, names: list[PlaceName], today: date, lookup: WeatherLookup, findings: WeatherEvidenceBuilder
    ) -> None:
        language, home = findings.language, self._settings.place
        if names and home and not self.services:
            findings.lack("other_place", place=join(map(str, names), language), home=home.name_in(language))
            return
        # A day that was set, as by --today, is today everywhere.
        follows_clock = today == datetime.now(self._zone).date()
        for name in names:
            if (located := lookup.locate(name)) is None:
                has_failed = len(lookup.failures) == len(self.services)
                findings.lack("place_failed" if has_failed else "place_not_found", place=name)
                continue
            spot, full_name = located
            if any(day.location == spot.name for day in findings.days):
                spot = replace(spot, name=full_name)
            findings.note("place_taken", asked=name, place=full_name)
            there = datetime.now(spot.zone).date() if follows_clock else today
            self._add_place(spot, False, there, (there - today) * findings.asked.is_relative, lookup, findings)

    def _add_place(
        self,
        spot: WeatherLocation,
        is_home: bool,
        today: date,
        shift: timedelta,
        lookup: WeatherLookup,
        findings: WeatherEvidenceBuilder,
    ) -> None:
        asked, averages = findings.asked, self._averages if is_home else None
        wanted = sorted({day + shift for period in asked.periods for day in each_day(*period)})
        if asked.wants_averages:
            if averages:
                findings.add_averages(averages, spot.name, wanted, "average_asked_for")
                return
            findings.lack("no_averages", place=spot.name)
        # Elsewhere, the present may be on another date.
        leeway_days = int(asked.wants_now and not is_home)
        now = lookup.current(spot, today, leeway_days) if wanted == [today] else None
        findings.days += [now] if now else []
        if now and asked.wants_now:
            return
        live = lookup.days(spot, wanted, today)
        findings.days += [live[day] for day in wanted if day in live]
        missing = [day for day in wanted if day not in live and not now]
        # An average says nothing of what happened on a day.
        findings.lack_days("no_past_weather", spot.name, [day for day in missing if day < today])
        if ahead := [day for day in missing if day >= today]:
            if averages:
                findings.add_averages(averages, spot.name, ahead, self._why_no_forecast(ahead[0], today, lookup))
            else:
                findings.lack_days("no_weather", spot.name, ahead)

    def _why_no_forecast(self, day: date, today: date, lookup: WeatherLookup) -> str:
        if not self.services:
            return "average_no_service"
        if lookup.failures:
            return "average_service_failed"
        return "average_too_far" if (day - today).days >= _SHORTEST_FORECAST_DAYS else "average_not_given"


def _service(
    name: ServiceName, settings: WeatherSettings, key: str | None, replies: WeatherReplyCache
) -> WeatherProvider:
    if name == "open-meteo" or key is None:
        return OpenMeteo(settings.open_meteo_url, key, replies)
    # pyowm is slow to import.
    from qwen_assistant.weather.services.openweather import OpenWeather

    return OpenWeather(key, settings.openweather_url, replies)
