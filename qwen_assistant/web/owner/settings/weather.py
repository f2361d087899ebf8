"""Which service gives the weather, and for which place."""

from dataclasses import dataclass
from typing import get_args

import streamlit as st

from qwen_assistant.diagnosis import DiagnosticOutcome
from qwen_assistant.project.name_edits import split_names
from qwen_assistant.project.service_choices import WeatherChoice, WeatherService, chosen_weather
from qwen_assistant.project.service_variables import WEATHER
from qwen_assistant.project.weather_place import place_for, save_place
from qwen_assistant.service.trials import try_weather_choice, weather_reporter_for
from qwen_assistant.weather.settings import PlaceSettings
from qwen_assistant.web import widgets
from qwen_assistant.web.owner.settings import fields
from qwen_assistant.web.visit import VisitorSession


@dataclass(frozen=True)
class _TypedPlace:
    names: list[str]
    latitude: float | None
    longitude: float | None

    def checked(self, visit: VisitorSession, choice: WeatherChoice) -> tuple[PlaceSettings | None, str]:
        """With a sentence on which town was taken, if it had to be looked up."""
        reporter = weather_reporter_for(visit.project, choice)
        place, found = place_for(self.names, self.latitude, self.longitude, reporter, visit.language)
        return place, found and visit.say("place_found", name=found)


def show(visit: VisitorSession) -> None:
    project, services = visit.project, get_args(WeatherService)
    fields.note_override(
        visit, "weather", WEATHER, value=visit.say(f"service_{project.settings.weather.service or 'offline'}")
    )
    service: WeatherService = st.selectbox(
        visit.say("part_weather"),
        services,
        services.index(chosen_weather(project.service_variables).service),
        lambda service: visit.say(f"service_{service}"),
        key=fields.list_key(visit, "weather"),
    )
    widgets.note(visit.say(f"about_service_{service}"))
    slot, title = WeatherChoice(service).slot, "weather_key" if service == "openweather" else "open_meteo_key"
    key = fields.key_field(visit, slot, visit.say(title)) if slot else ""
    choice, typed = WeatherChoice(service, key), _place_fields(visit)

    def test() -> DiagnosticOutcome:
        place, found = typed.checked(visit, choice)
        if found:
            widgets.note(found.strip())
        return try_weather_choice(project, choice, place)

    with fields.buttons(visit, "weather", can_test=service != "offline") as (is_tested, is_saved):
        if is_tested:
            fields.show_test(visit, test, visit.say("testing"))
        if is_saved:
            place, found = typed.checked(visit, choice)
            done = fields.save(visit, choice)
            has_moved = save_place(visit.site.for_uploads().project.own_folder, place)
            fields.finish(done + found + visit.say("averages_switched_off") * has_moved)


def _place_fields(visit: VisitorSession) -> _TypedPlace:
    """Of the owner's own project. A sample keeps its own."""
    settings = visit.site.own_settings()
    place = settings.weather.place if settings else None
    if visit.project.is_sample:
        widgets.note(visit.say("place_of_sample"))
    written = ", ".join(place.names) if place else ""
    typed = st.text_input(visit.say("place"), written, key=fields.field_key("place"), help=visit.say("place_help"))
    names = place.names if place and typed == written else split_names(typed)
    # Another town must not take over the coordinates of the last.
    same = place if place and names[:1] and names[0] in place.names else None
    latitude, longitude = (
        column.number_input(
            visit.say(name),
            value=getattr(same, name, None),
            step=0.01,
            format="%g",
            key=fields.field_key(f"{name}_{same is not None}"),
            placeholder=visit.say("looked_up"),
        )
        for column, name in zip(st.columns(2), ("latitude", "longitude"), strict=True)
    )
    return _TypedPlace(names, latitude, longitude)
