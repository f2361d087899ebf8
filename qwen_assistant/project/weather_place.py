"""The place whose weather a project gives: checking what the owner typed, and saving it."""

import math
import shutil
from pathlib import Path

import tomlkit

from qwen_assistant.files import exclusively, replacing_together
from qwen_assistant.language.messages import InvalidInput
from qwen_assistant.language.words import Language
from qwen_assistant.project.name_edits import MAX_NAME_CHARACTERS
from qwen_assistant.project.settings import SETTINGS_FILE, load_settings
from qwen_assistant.weather.lookup import WeatherLookup
from qwen_assistant.weather.report import WeatherReporter
from qwen_assistant.weather.request import PlaceName
from qwen_assistant.weather.settings import PlaceSettings

# About 50 km. Further away, the averages of the earlier place say little.
_SAME_CLIMATE_DEGREES = 0.5
_LOOKUP_SECONDS = 8


def place_for(
    names: list[str], latitude: float | None, longitude: float | None, reporter: WeatherReporter, language: Language
) -> tuple[PlaceSettings | None, str]:
    """Validates a typed place. With no coordinates it is geocoded, and the name found is returned too.

    Raises AssistantError.
    """
    if not names:
        if latitude is None and longitude is None:
            return None, ""
        raise InvalidInput("settings_place_needs_name")
    if not all(len(name) <= MAX_NAME_CHARACTERS and name.isprintable() for name in names):
        raise InvalidInput("settings_bad_text", limit=MAX_NAME_CHARACTERS)
    if latitude is None and longitude is None:
        return _found(names, reporter, language)
    if latitude is None or longitude is None or not (abs(latitude) <= 90 and abs(longitude) <= 180):
        raise InvalidInput("settings_bad_coordinates")
    return PlaceSettings(names=names, latitude=latitude, longitude=longitude), ""


def save_place(folder: Path, place: PlaceSettings | None) -> bool:
    """Saves the place in assistant.toml. Returns whether the earlier place's averages were switched off."""
    try:
        with exclusively(folder), replacing_together(folder) as staged:
            earlier, file = load_settings(folder, {}).weather, folder / SETTINGS_FILE
            if place == earlier.place:
                return False
            settings = tomlkit.parse(file.read_bytes().decode("utf-8-sig"))
            weather = settings.setdefault("weather", tomlkit.table())
            if place is None:
                del weather["place"]
            elif earlier.place:
                weather["place"].update(place.model_dump())
            else:
                weather["place"] = place.model_dump()
            if has_moved := bool(earlier.averages and earlier.place and not _is_near(earlier.place, place)):
                del weather["averages"]
                weather.pop("averages_credit", None)
            (staged / SETTINGS_FILE).write_bytes(tomlkit.dumps(settings).encode())
            shutil.copymode(file, staged / SETTINGS_FILE)
    except OSError as error:
        raise InvalidInput("cannot_save_in", folder=folder, cause=error.strerror or error) from None
    return has_moved


def _found(names: list[str], reporter: WeatherReporter, language: Language) -> tuple[PlaceSettings, str]:
    if not reporter.services:
        raise InvalidInput("settings_place_needs_service")
    lookup = WeatherLookup(reporter.services[:1], _LOOKUP_SECONDS, language)
    # "Paris, Texas" is one town. Names in two scripts are two names for it.
    is_in_region = len(names) > 1 and names[0].isascii() == names[1].isascii()
    located = lookup.locate(PlaceName(*names[: 1 + is_in_region]))
    if lookup.errors:
        raise lookup.errors[0]
    if located is None:
        raise InvalidInput("settings_place_not_found", name=", ".join(names[: 1 + is_in_region]))
    spot, full_name = located
    own = [names[0], *names[1 + is_in_region :]]
    return PlaceSettings(names=own, latitude=spot.latitude, longitude=spot.longitude), full_name


def _is_near(one: PlaceSettings, other: PlaceSettings | None) -> bool:
    apart = math.hypot(one.latitude - other.latitude, one.longitude - other.longitude) if other else math.inf
    return apart <= _SAME_CLIMATE_DEGREES
