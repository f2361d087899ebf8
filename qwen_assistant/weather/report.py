"""Gives each asked day the best weather there is, and says which kind it is."""

from collections.abc import Callable
from datetime import date, tzinfo
from pathlib import Path

from qwen_assistant.answer import Failure, WeatherDay, WeatherEvidence
from qwen_assistant.errors import UsageError, WeatherError
from qwen_assistant.language.calendar import each_day, format_day, format_days
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.weather.averages import Averages
from qwen_assistant.weather.openweather import CREDIT, OpenWeather
from qwen_assistant.weather.question import WeatherQuestion
from qwen_assistant.weather.settings import Place, WeatherSettings

MAX_DAYS = 92
_FORECAST_DAYS = 5
_TOOL = WeatherEvidence.tool


class WeatherDesk:
    def __init__(self, settings: WeatherSettings, key: str | None, zone: tzinfo, folder: Path) -> None:
        if settings.service == "openweather" and not key:
            raise UsageError("The weather service openweather needs a key: set OPENWEATHER_API_KEY.")
        self._settings = settings
        self._key = None if settings.service == "offline" else key
        self._zone = zone
        self._averages = Averages(folder / settings.averages) if settings.averages else None

    def report(
        self, asked: WeatherQuestion, today: date, language: Language, notify: Callable[[str], None]
    ) -> WeatherEvidence | Failure:
        place = self._settings.place
        if place is None:
            return Failure(_TOOL, say("no_place", language))
        if refusal := _cannot_answer(asked, place, today, language):
            return refusal
        periods = asked.periods or [(today, today)]
        wanted = sorted({day for start, end in periods for day in each_day(max(start, today), end)})
        days: list[WeatherDay] = []
        notes = [say("no_past_weather", language, period=format_days(*p, language)) for p in periods if p[1] < today]
        why_average = "average_too_far" if self._key else "average_no_service"
        if self._key and (wanted[0] - today).days <= _FORECAST_DAYS:
            service = OpenWeather(self._key, self._settings, place, self._zone, language)
            try:
                self._add_live(service, wanted, today, asked.wants_now and not asked.periods, language, days, notes)
            except WeatherError as error:
                notify(str(error))
                why_average = "average_service_failed"
        credits = [CREDIT] if days else []
        missing = [day for day in wanted if day not in {known.date for known in days}]
        averages = [self._averages.on(day, place.name_in(language), language) for day in missing if self._averages]
        if found := list(filter(None, averages)):
            days += found
            notes.append(say(why_average, language))
            credits += filter(None, [self._settings.averages_credit])
        if not days:
            reason = say("no_weather", language, period=format_days(wanted[0], wanted[-1], language))
            return Failure(_TOOL, reason, "failed" if why_average == "average_service_failed" else "no_evidence")
        if len(found) < len(missing):
            notes.append(say("days_left_out", language, count=len(missing) - len(found)))
        return WeatherEvidence(sorted(days, key=lambda day: day.date), credits, notes)

    def _add_live(
        self,
        service: OpenWeather,
        wanted: list[date],
        today: date,
        only_now: bool,
        language: Language,
        days: list[WeatherDay],
        notes: list[str],
    ) -> None:
        # With --today set to another day, the service's present is not the day that was asked about.
        if today in wanted and (current := service.current()).date == today:
            days.append(current)
            if only_now:
                return
        for day, forecast in service.forecast().items():
            if day in wanted:
                days.append(forecast.weather)
                if forecast.hours:
                    start, end = (f"{time:%H:%M}" for time in forecast.hours)
                    notes.append(
                        say("forecast_covers_hours", language, day=format_day(day, language), start=start, end=end)
                    )


def _cannot_answer(asked: WeatherQuestion, place: Place, today: date, language: Language) -> Failure | None:
    if asked.unread_dates:
        return Failure(_TOOL, say("which_day", language, words=" ".join(asked.unread_dates)), "clarify")
    if asked.other_places:
        places = join(asked.other_places, language)
        return Failure(_TOOL, say("other_place", language, place=places, home=place.name_in(language)))
    if asked.periods and all(end < today for _, end in asked.periods):
        return Failure(_TOOL, say("no_past_weather", language, period=format_days(*asked.periods[0], language)))
    if sum(max(0, (end - max(start, today)).days + 1) for start, end in asked.periods) > MAX_DAYS:
        return Failure(_TOOL, say("too_many_days", language, limit=MAX_DAYS), "clarify")
    return None
