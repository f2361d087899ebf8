"""Collects the days found for a weather question, and notes on what is lacking, into its evidence."""

from dataclasses import replace
from datetime import date
from typing import Any

from qwen_assistant.answer import ToolFailure, WeatherDay, WeatherEvidence
from qwen_assistant.answer.weather import ASPECT_FIELDS
from qwen_assistant.language.calendar import format_day, format_day_list
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.weather.averages import ClimateAverages
from qwen_assistant.weather.lookup import WeatherLookup
from qwen_assistant.weather.request import WeatherRequest


class WeatherEvidenceBuilder:
    def __init__(self, asked: WeatherRequest, language: Language) -> None:
        self.asked = asked
        self.language = language
        self.days: list[WeatherDay] = []
        self._notes: list[str] = []
        self._lacks: list[str] = []
        self._why_average = ""

    def note(self, message: str, **values: object) -> None:
        self._notes.append(say(message, self.language, **values))

    def lack(self, message: str, **values: object) -> None:
        self._lacks.append(say(message, self.language, **values))

    def lack_days(self, message: str, place: str, days: list[date]) -> None:
        if days:
            names = {"place": place, "period": format_day_list(days, self.language)}
            self.lack(f"{message}_there" if self.asked.places else message, **names)

    def add_averages(self, averages: ClimateAverages, place: str, days: list[date], why: str) -> None:
        found = {day: averages.on(day, place, self.language) for day in days}
        self.days += filter(None, found.values())
        self._why_average = why
        self.lack_days("no_weather", place, [day for day in days if not found[day]])

    def as_evidence(self, lookup: WeatherLookup, averages_credit: str | None) -> WeatherEvidence | ToolFailure:
        held = [a for a in self.asked.aspects if any(getattr(day, ASPECT_FIELDS[a]) is not None for day in self.days)]
        absent = [say(f"aspect_{a}", self.language) for a in self.asked.aspects if a not in held and self.days]
        if absent := absent + self.asked.not_held:
            self.lack("aspect_not_held", aspect=join(dict.fromkeys(absent), self.language))
        if not self.days or not (held or self.asked.wants_the_usual):
            reasons = [*self._notes, *self._lacks, *[say("service_failed", self.language)] * bool(lookup.failures)]
            reason = (" " * (self.language == "en")).join(reasons)
            return ToolFailure(WeatherEvidence.tool, reason, "failed" if lookup.failures else "no_evidence")
        unasked: dict[str, Any] = {name: None for aspect, name in ASPECT_FIELDS.items() if aspect not in held}
        places = list(dict.fromkeys(day.location for day in self.days))
        days = sorted((replace(day, **unasked) for day in self.days), key=lambda d: (places.index(d.location), d.date))
        averages = [day.date for day in days if day.kind == "average"]
        self._note_sources(lookup, averages)
        self._note_hours()
        credits = [service.credit for service in lookup.sources.values()]
        return WeatherEvidence(
            days=days,
            credits=[*credits, averages_credit] if averages and averages_credit else credits,
            notes=list(dict.fromkeys(self._notes + self._lacks)),
            asked_if=self.asked.asked_if,
            is_partial=bool(self._lacks),
        )

    def _note_sources(self, lookup: WeatherLookup, averages: list[date]) -> None:
        language = self.language
        if stand_ins := [name for name in lookup.sources if lookup.failures and name not in lookup.failures]:
            self.note("fell_back", failed=join(lookup.failures, language), used=join(stand_ins, language))
        elif lookup.failures and not averages:
            self.note("service_failed")
        if len(averages) == len(self.days):
            self.note("is_average", why=say(self._why_average, language))
        elif averages:
            self.note("are_averages", why=say(self._why_average, language), days=format_day_list(averages, language))
        for message in lookup.notes_on_the_past:
            self.note(message)

    def _note_hours(self) -> None:
        for day in self.days:
            if day.hours:
                message = "forecast_covers_hours" + "_there" * bool(self.asked.places)
                when = format_day(day.date, self.language)
                self.note(message, place=day.location, day=when, start=day.hours[0], end=day.hours[1])
        if self.asked.wants_part_of_day and any(d.kind in ("forecast", "observed") and not d.hours for d in self.days):
            self.note("whole_days")
