"""A town's time zone, for a service that gives only its present UTC offset."""

import math
import re
from datetime import datetime, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from qwen_assistant.weather.services.service import GeocodedTown

# A line of zone.tab: the country, the latitude and longitude of the zone's main city in whole degrees, and the zone.
_ZONE = re.compile(r"(?m)^([A-Z]{2})\t([+-]\d\d)\d+([+-]\d{3})\d+\t(\S+)")


def nearest_zone(town: GeocodedTown, offset: timezone, moment: datetime) -> tzinfo:
    """The nearest of its country's zones that has that offset at that moment. With none, the offset itself."""
    distances = {
        name: math.dist((town.latitude, town.longitude), (int(latitude), int(longitude)))
        for country, latitude, longitude, name in _zones()
        if country == town.country_code and moment.astimezone(ZoneInfo(name)).utcoffset() == offset.utcoffset(None)
    }
    return ZoneInfo(min(distances, key=distances.__getitem__)) if distances else offset


@cache
def _zones() -> list[tuple[str, str, str, str]]:
    return _ZONE.findall((files("tzdata") / "zoneinfo" / "zone.tab").read_text(encoding="utf-8"))
