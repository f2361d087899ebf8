"""Names of places in a text."""

import re

import rjieba

from qwen_assistant.language.words import has_han, phrase_book

_LATIN_PLACE = re.compile(
    r"\b(?:in|at|for|near|around|about) (?P<after>[a-z][\w'-]+(?: (?-i:[A-Z])[\w'-]+)*)"
    r"|(?P<before>[a-z][\w-]+)(?:'s)? (?:weather|forecast|temperature)\b",
    re.IGNORECASE,
)
_SUBJECT = re.compile(r"^\W*([A-Z][a-z]+)(?:'s| has| is| will| should| looks| sees| stays| usually| typically)\b")
_ORDINARY = ("filler", "stop", "weather", "weather_asides", "vague_time", "query", "sky")
_MISTAGGED = ("雨", "晴", "太阳", "阴", "云", "雪", "风")


def subject_place(text: str) -> list[str]:
    """For a sentence about the weather: the Porto of "Porto is cloudy"."""
    return [name for name in _SUBJECT.findall(text) if not phrase_book(*_ORDINARY).find(name)]


def chinese_places(text: str) -> list[str]:
    tagged = [word for word, tag in rjieba.tag(text) if tag == "ns" and has_han(word) and not word.endswith(_MISTAGGED)]
    return tagged + [text[slice(*found.span)] for found in phrase_book("city").find(text)]


def find_places(text: str) -> list[str]:
    """In English, any unknown, capitalised word that stands where a place would."""
    places = chinese_places(text)
    ordinary = phrase_book(*_ORDINARY)
    for match in _LATIN_PLACE.finditer(text):
        name = (match["after"] or match["before"]).removesuffix("'s")
        is_proper = name[0].isupper() and (bool(match["after"]) or match.start() > 0)
        if is_proper and not ordinary.read(name)[0].meanings:
            places.append(name)
    return list(dict.fromkeys(places))
