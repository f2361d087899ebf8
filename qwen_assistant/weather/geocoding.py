"""Which of a service's search results a name means. A wrong town is worse than none."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from importlib.resources import files

from qwen_assistant.language import glossary
from qwen_assistant.language.messages import join
from qwen_assistant.language.words import Language, has_han, lexicon
from qwen_assistant.weather.request import PlaceName
from qwen_assistant.weather.services.service import GeocodedTown

Search = Callable[[str, Language], list[GeocodedTown]]

_TOWN = 20_000
_CITY = 100_000
_ENGLISH_NAME = re.compile(r"(?:^|/)(?!Mt |Mount )([A-Z][a-z']+(?: [A-Z][a-z]+)*)")


def find_town(asked: PlaceName, search: Search) -> GeocodedTown | None:
    if has_han(asked.name):
        return _by_chinese_name(asked, search)
    town = _best(search(asked.name, "en"), asked)
    name, _, last_word = asked.name.rpartition(" ")
    if town is None and name and not asked.region:
        return _best(search(name, "en"), PlaceName(name, last_word))
    return town


def full_name(town: GeocodedTown, language: Language) -> str:
    country = town.country or _countries().get(town.country_code, town.country_code)
    return join(dict.fromkeys(filter(None, (town.name, town.region, country))), language).replace("、", "，")


def _by_chinese_name(asked: PlaceName, search: Search) -> GeocodedTown | None:
    """Searched for 北京, Open-Meteo has given villages of that name and not the capital, which Beijing finds."""
    town = _best(search(asked.name, "zh"), asked)
    if town and _has_at_least(town, _CITY):
        return town
    entry = glossary.entries().get(asked.name, "")
    if english := _ENGLISH_NAME.search(entry):
        towns = [town for town in search(english[1], "en") if _has_at_least(town, _CITY)]
        # Towns that sound alike are told apart by the dictionary's "Suzhou, prefecture-level city in Anhui".
        within = [town for town in towns if town.region and town.region in entry]
        if city := _best(within or towns * (" in " not in entry), PlaceName(english[1], asked.region)):
            return city
    return (None if asked.name.endswith("市") else _best(search(f"{asked.name}市", "zh"), asked)) or town


def _best(found: list[GeocodedTown], asked: PlaceName) -> GeocodedTown | None:
    towns = [town for town in found if not town.is_country and _lies_in(town, asked.region)]
    if not towns or towns[0].population is None:
        return next(iter(towns), None)

    def is_named(town: GeocodedTown) -> bool:
        return _plain(town.name) == _plain(asked.name)

    # The search also gives names that are only alike. A city among them counts, since it may have several names.
    towns = [town for town in towns if _has_at_least(town, 1 if is_named(town) else _CITY)]
    # A Chinese name may be stored in either script, so there the size alone decides.
    named = [town for town in towns if is_named(town) and _has_at_least(town, _TOWN) and not has_han(asked.name)]
    best = max(named or towns, key=lambda town: town.population or 0, default=None)
    means_country = any(town.is_country and is_named(town) for town in found) and not asked.region
    return None if best is None or (means_country and not (is_named(best) and _has_at_least(best, _CITY))) else best


def _has_at_least(town: GeocodedTown, people: int) -> bool:
    return town.population is None or town.population >= people


def _lies_in(town: GeocodedTown, region: str) -> bool:
    own = (town.region, town.country, town.country_code, _countries().get(town.country_code, ""))
    spellings = {_plain(region), *_regions().get(_plain(region), ())}
    return not region or not spellings.isdisjoint(map(_plain, own))


def _plain(name: str) -> str:
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name.casefold()))
    return re.sub(r"(?<=..)(?:[市县省]|(?:壮族|回族|维吾尔)?自治区|区|city|province|sheng)$", "", letters)


@cache
def _regions() -> dict[str, set[str]]:
    """Each name of a region, with what a service may call that region."""
    regions: dict[str, set[str]] = {}
    for entry, _ in lexicon("region"):
        short, _, full = entry.partition("=")
        regions.setdefault(_plain(short), set()).add(_plain(full or short))
    return regions


@cache
def _countries() -> dict[str, str]:
    lines = (files("tzdata") / "zoneinfo" / "iso3166.tab").read_text(encoding="utf-8").splitlines()
    return {code: name for code, _, name in (line.partition("\t") for line in lines) if len(code) == 2}
