"""The planner's replies: a text in the asker's language, and the same figures as data."""

from pathlib import Path
from typing import Any

import yaml
from site_map import MAX_STOPS, Language, SiteMap

Reply = tuple[str, dict[str, Any]]

_SENTENCES = yaml.safe_load(Path(__file__).with_name("sentences.yaml").read_text(encoding="utf-8"))
_MAX_QUOTED = 60


class Unclear(Exception):
    """Its message asks the user for what is missing."""


class Replies:
    def __init__(self, site: SiteMap, language: Language) -> None:
        self._site = site
        self._language = language

    def walk(self, start: str | None, end: str) -> Reply:
        first, last = self._place(start or self._site.entrance), self._place(end)
        if first == last:
            example = next((place for place in self._site.places if place != last), last)
            key = "same_place" if start else "needs_start"
            raise Unclear(self._say(key, end=self._name(last), example=self._name(example)))
        walk = self._site.walk(first, last)
        route = list(map(self._name, walk.places))
        data = {"start": route[0], "end": route[-1], "route": route, **self._length(walk.metres)}
        return self._text([self._say("walk", **data | {"route": " → ".join(route)})], start), data

    def order(self, start: str | None, stops: list[str], end: str | None) -> Reply:
        first, last = self._place(start or self._site.entrance), self._place(end) if end else None
        places = list(dict.fromkeys(map(self._place, stops)))
        if len(places) > MAX_STOPS:
            raise Unclear(self._say("too_many", limit=MAX_STOPS))
        walks = self._site.tour(first, places, last)
        if not walks:
            raise Unclear(self._say("same_place", end=self._name(first)))
        legs = [{"start": self._name(w.places[0]), "end": self._name(w.places[-1]), "metres": w.metres} for w in walks]
        order = [self._name(walk.places[-1]) for walk in walks]
        # A stop that is also the start is no walk, but still has its place in the order.
        order = [self._name(first), *order] if first in places else order
        data = {"start": self._name(first), "order": order, "legs": legs, **self._length(sum(w.metres for w in walks))}
        lines = [self._say("order", **data, route=" → ".join(order)), *(self._say("leg", **leg) for leg in legs)]
        return self._text(lines, start), data

    def _text(self, lines: list[str], start: str | None) -> str:
        assumed = "" if start else self._say("assumed_start", start=self._name(self._site.entrance))
        remarks = ("" if self._language == "zh" else " ").join([assumed, self._site.note.get(self._language, "")])
        return "\n\n".join(["\n".join(lines), remarks.strip()]).strip()

    def _length(self, metres: int) -> dict[str, Any]:
        return {"metres": metres, "minutes": self._site.minutes(metres)}

    def _place(self, name: str) -> str:
        if place := self._site.find(name):
            return place
        if close := self._site.suggestions(name[:_MAX_QUOTED]):
            hint = self._say("suggestions", places=self._say("or").join(map(self._name, close)))
        else:
            hint = self._say("all_places", places=self._say("comma").join(map(self._name, self._site.places)))
        raise Unclear(self._say("unknown", name=name[:_MAX_QUOTED]) + hint)

    def _name(self, place: str) -> str:
        return self._site.name_in(place, self._language)

    def _say(self, key: str, **values: object) -> str:
        return str(_SENTENCES[key][self._language].format(**values))
