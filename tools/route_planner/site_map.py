"""A map of places and footpaths: shortest walks, and the shortest order for several stops."""

import math
import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path
from typing import Literal

import networkx
import yaml
from pydantic import BaseModel, ConfigDict, PositiveInt

Language = Literal["zh", "en"]

# The search is exact, and its time more than doubles with each stop.
MAX_STOPS = 12
_MAX_SUGGESTIONS = 3
_HAN = re.compile("[\u3400-\u9fff]")


class MapFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1]
    # Ends every reply.
    note: dict[Language, str] = {}
    # Where a walk begins if nobody says.
    entrance: str
    metres_per_minute: PositiveInt
    # Each place and its other names. Replies use the first in their language.
    places: dict[str, list[str]]
    # Two places and the metres between them, either way.
    paths: list[tuple[str, str, PositiveInt]]


@dataclass(frozen=True)
class Walk:
    places: list[str]
    metres: int


class SiteMap:
    def __init__(self, file: Path) -> None:
        content = MapFile.model_validate(yaml.safe_load(file.read_text(encoding="utf-8")))
        self.note = content.note
        self.entrance = content.entrance
        self._pace = content.metres_per_minute
        self._names = {place: [place, *others] for place, others in content.places.items()}
        self._places = {_key(name): place for place, names in self._names.items() for name in names}
        graph = networkx.Graph()
        graph.add_nodes_from([*content.places, content.entrance])
        graph.add_weighted_edges_from(content.paths)
        if unknown := set(graph) - set(content.places):
            raise ValueError(f"{min(unknown)} is not among the places")
        if cut_off := set(graph) - networkx.node_connected_component(graph, content.entrance):
            raise ValueError(f"No path leads to {min(cut_off)}")
        self._walks = {
            (start, end): Walk(ways[end], lengths[end])
            for start, (lengths, ways) in networkx.all_pairs_dijkstra(graph)
            for end in graph
        }

    @property
    def places(self) -> list[str]:
        return list(self._names)

    def find(self, name: str) -> str | None:
        return self._places.get(_key(name))

    def suggestions(self, name: str) -> list[str]:
        wanted = _key(name)
        # Any two English names share letters, but a shared character means something.
        least = 0.5 if _HAN.search(wanted) else 0.7

        def likeness(key: str) -> float:
            is_part = len(wanted) > 1 and (wanted in key or key in wanted)
            return max(SequenceMatcher(None, wanted, key).ratio(), least if is_part else 0)

        close = sorted((key for key in self._places if likeness(key) >= least), key=likeness, reverse=True)
        return list(dict.fromkeys(self._places[key] for key in close))[:_MAX_SUGGESTIONS]

    def name_in(self, place: str, language: Language) -> str:
        return next((name for name in self._names[place] if bool(_HAN.search(name)) == (language == "zh")), place)

    def minutes(self, metres: int) -> int:
        return math.ceil(metres / self._pace)

    def walk(self, start: str, end: str) -> Walk:
        return self._walks[start, end]

    def tour(self, start: str, stops: list[str], end: str | None = None) -> list[Walk]:
        """The legs of the shortest walk through all the stops, by Held and Karp's method."""
        # For each set of stops and the last of them: the fewest metres, and the order that takes them.
        best: dict[tuple[frozenset[str], str], tuple[int, list[str]]] = {(frozenset(), start): (0, [start])}
        for _ in stops:
            shorter, best = best, {}
            for (visited, last), (metres, order) in shorter.items():
                for stop in stops:
                    if stop not in visited:
                        key, total = (visited | {stop}, stop), metres + self._walks[last, stop].metres
                        if key not in best or total < best[key][0]:
                            best[key] = (total, [*order, stop])
        _, order = min(best.values(), key=lambda way: way[0] + (self._walks[way[1][-1], end].metres if end else 0))
        return [self._walks[leg] for leg in pairwise([*order, end] if end else order) if leg[0] != leg[1]]


def _key(name: str) -> str:
    return re.sub(r"^the\s+|\W", "", unicodedata.normalize("NFKC", name).strip().lower())
