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
_MISTAGGED = ("下雨", "晴", "太阳", "雨", "阴", "云", "雪", "风")


def find_places(text: str, proper_only: bool = False) -> list[str]:
    """In English, any unknown word that stands where a place would; with `proper_only`, only a capitalised one."""
    places = [w for w, tag in rjieba.tag(text) if tag == "ns" and has_han(w) and not w.endswith(_MISTAGGED)]
    ordinary = phrase_book("filler", "stop", "weather", "vague_time", "query", "sky")
    places += [name for name in _SUBJECT.findall(text) if proper_only and not ordinary.find(name)]
    for match in _LATIN_PLACE.finditer(text):
        name = (match["after"] or match["before"]).removesuffix("'s")
        is_proper = name[0].isupper() and (bool(match["after"]) or match.start() > 0)
        if (is_proper or not proper_only) and not ordinary.read(name)[0].meanings:
            places.append(name)
    return list(dict.fromkeys(places))
