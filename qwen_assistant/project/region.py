"""A project's country and time zone: the choices, this machine's own, and saving a change."""

import os
import re
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import cache
from importlib.resources import files
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import tzlocal
from holidays.registry import COUNTRIES
from pydantic import ValidationError

from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.files import exclusively, first_problem, replacing_together
from qwen_assistant.project.settings import ProjectSettings, load_settings, stage_settings

# Each ISO code of a country whose holidays are known, of two letters or three, and its code of two.
_CODES = {code: codes[0] for _, *codes in COUNTRIES.values() for code in codes}


@dataclass(frozen=True)
class ProjectRegion:
    country: str
    time_zone: str


DEFAULT_REGION = ProjectRegion(
    ProjectSettings.model_fields["country"].default, ProjectSettings.model_fields["time_zone"].default
)


def region_for(country: str | None = None, time_zone: str | None = None) -> ProjectRegion:
    """Infers a missing country or time zone from the other, or else from the machine. Raises UsageError."""
    if country is None:
        own = _machine_region()
        zone = own.time_zone if time_zone is None else _checked_zone(time_zone)
        return ProjectRegion(_country_of(zone) or own.country, zone)
    code = _checked_country(country)
    return ProjectRegion(code, _zone_in(code, _machine_zone()) if time_zone is None else _checked_zone(time_zone))


def save_region(folder: Path, region: ProjectRegion) -> None:
    """Saves the region in assistant.toml, keeping its comments. Raises UsageError."""
    checked = ProjectRegion(_checked_country(region.country), _checked_zone(region.time_zone))
    try:
        with exclusively(folder), replacing_together(folder) as staged:
            load_settings(folder, {})
            stage_settings(folder, staged, asdict(checked))
    except OSError as error:
        raise UsageError(f"The settings cannot be saved in {folder}: {error.strerror or error}.") from None


def zone_names() -> list[str]:
    return ["UTC", *sorted(_countries_by_zone())]


def _machine_region() -> ProjectRegion:
    """The machine's region. Its time zone wins over its locale, since many machines outside America use en_US."""
    zone = _machine_zone()
    country = _country_of(zone) or _country_of_locale()
    return ProjectRegion(country, _zone_in(country, zone)) if country else DEFAULT_REGION


def _machine_zone() -> str:
    with suppress(ZoneInfoNotFoundError, UsageError):
        return _checked_zone(tzlocal.get_localzone_name() or "UTC")
    return "UTC"


def _country_of_locale() -> str | None:
    # The locale module reads C.UTF-8 as en_US, and knows only the locales that are installed.
    name = os.environ.get("LC_ALL") or os.environ.get("LC_TIME") or os.environ.get("LANG") or ""
    named = re.match(r"[a-z]{2,3}[_-]([A-Z]{2})\b", name)
    return _CODES.get(named[1]) if named else None


def _country_of(zone: str) -> str | None:
    """The time zone's country. None for a zone that names no place, such as UTC or EST."""
    if re.fullmatch("[A-Z]{2}T", zone):
        return None
    countries = _countries_by_zone()
    # Machines still use old names, such as Asia/Calcutta and PRC.
    link = re.search(rf"(?m)^L (\S+) {re.escape(zone)}$", _tzdata("tzdata.zi"))
    return _CODES.get(countries.get(zone) or countries.get(link[1] if link else "", ""))


def _zone_in(country: str, machine_zone: str) -> str:
    """A time zone for the country: the machine's, unless that lies elsewhere and the whole country keeps one time."""
    if _country_of(machine_zone) == country:
        return machine_zone
    if country == DEFAULT_REGION.country:
        return DEFAULT_REGION.time_zone
    zones = [zone for zone, code in _countries_by_zone().items() if code == country]
    return zones[0] if len({datetime.now(ZoneInfo(zone)).utcoffset() for zone in zones}) == 1 else machine_zone


def _checked_country(name: str) -> str:
    code = _CODES.get(name.strip().upper())
    if code is None:
        raise UsageError(f"Unknown country '{one_line(name, limit=40)}'. Give an ISO code, such as CN, US or GB.")
    return code


def _checked_zone(name: str) -> str:
    try:
        return ProjectSettings(name="", time_zone=name).time_zone
    except ValidationError as error:
        raise UsageError(first_problem(error)) from None


@cache
def _countries_by_zone() -> dict[str, str]:
    return {zone: code for code, zone in re.findall(r"(?m)^([A-Z]{2})\t\S+\t(\S+)", _tzdata("zone.tab"))}


def _tzdata(file: str) -> str:
    return (files("tzdata") / "zoneinfo" / file).read_text(encoding="utf-8")
