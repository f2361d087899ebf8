"""How the tables join, and which way between two of them is meant."""

import heapq
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from qwen_assistant.rules.tables.plan import Field, Unplannable
from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.catalog.vocabulary.spelling import name_words
from qwen_assistant.sql.database import Database

_MAX_JOINS = 5


@dataclass(frozen=True)
class Step:
    """One join."""

    source: Field
    target: Field
    # Along a reference, rather than against it.
    is_up: bool


Path = tuple[Step, ...]


class Joins(ABC):
    def __init__(self, database: Database) -> None:
        self.database = database
        self.catalog = database.catalog
        self.tables = database.catalog.tables
        self._steps: dict[str, list[Step]] = defaultdict(list)
        for name, table in self.tables.items():
            for column, entry in table.columns.items():
                target, key = target_of(entry, self.catalog)
                if target in self.tables and target != name:
                    self._steps[name].append(Step(Field(name, column), Field(target, key), True))
                    self._steps[target].append(Step(Field(target, key), Field(name, column), False))
        self._paths = lru_cache(maxsize=4096)(self._shortest_paths)

    @abstractmethod
    def is_a_link(self, table: str) -> bool:
        """Whether its rows only pair those of other tables."""

    def target_of(self, link: Field) -> Field | None:
        return next((step.target for step in self.steps_up(link.table) if step.source == link), None)

    def has_twin_links(self, table: str) -> bool:
        targets = [step.target.table for step in self.steps_up(table)]
        return len(set(targets)) < len(targets)

    def children(self, table: str) -> list[str]:
        return list(dict.fromkeys(step.target.table for step in self._steps[table] if not step.is_up))

    def steps_up(self, table: str) -> list[Step]:
        return [step for step in self._steps[table] if step.is_up]

    def neighbours(self, table: str) -> list[str]:
        return [step.target.table for step in self._steps[table]]

    def is_above(self, start: str, end: str) -> bool:
        """Whether `start` refers to `end`, directly or not."""
        return any(all(step.is_up for step in path) for path in self._paths(start, end)[:1])

    def is_to_one(self, step: Step) -> bool:
        if step.is_up:
            return self.database.is_unique(step.target.table, step.target.column)
        return self.tables[step.target.table].primary_key == [step.target.column]

    def distance(self, start: str, end: str) -> int | None:
        paths = self._paths(start, end)
        return len(paths[0]) if paths else None

    def determines(self, start: str, end: str) -> bool:
        """Whether a row of `start` has at most one row of `end`."""
        return any(all(map(self.is_to_one, path)) for path in self._paths(start, end)[:1])

    def path(self, start: str, end: str, via: Iterable[str] = ()) -> Path:
        """Raises Unplannable unless one way is clearly meant."""
        named = {*via, start, end}
        paths = self._through(start, end, named) or self._paths(start, end)

        def doubt(path: Path) -> tuple[int, int, bool]:
            """Named tables first; then a table of pairs, which says more than a log that happens to hold both."""
            unnamed = [step.target.table for step in path if step.target.table not in named]
            is_reversed = any(
                self.has_twin_links(_link_of(step).table) and _is_named_like_its_table(step) for step in path
            )
            return len(unnamed), sum(not self.is_a_link(table) for table in unnamed), is_reversed

        least = min(map(doubt, paths), default=None) if len(paths) > 1 else None
        best = [path for path in paths if least is None or doubt(path) == least]
        if len(best) != 1:
            raise Unplannable(f"{start} and {end} join in {len(best) or 'no'} ways")
        return best[0]

    def _through(self, start: str, end: str, named: set[str]) -> tuple[Path, ...]:
        """A table that the question names may lie on a longer way than the shortest."""
        paths = self._paths(start, end)
        if not paths or len(paths[0]) < 2 or self.determines(start, end):
            return ()
        for middle in sorted(named - {start, end} - {step.target.table for path in paths for step in path}):
            longer = [a + b for a in self._paths(start, middle)[:1] for b in self._paths(middle, end)[:1]]
            if (
                longer
                and not self.determines(start, middle)
                and len({s.source.table for s in longer[0]} | {end}) > len(longer[0])
            ):
                return (longer[0],)
        return ()

    def _shortest_paths(self, start: str, end: str) -> tuple[Path, ...]:
        """A reference is cheaper to follow than to go against, and dearest to go against after following one."""
        found: list[Path] = []
        reached: dict[tuple[str, bool], int] = {}
        queue: list[tuple[int, int, Path]] = [(0, 0, ())]
        serial = limit = 0
        while queue and (not found or queue[0][0] <= limit):
            cost, _, path = heapq.heappop(queue)
            table, went_up = (path[-1].target.table, path[-1].is_up) if path else (start, False)
            if table == end:
                found.append(path)
                limit = cost
            elif reached.setdefault((table, went_up), cost) == cost and len(path) < _MAX_JOINS:
                seen = {start, *(step.target.table for step in path)}
                for step in (step for step in self._steps[table] if step.target.table not in seen):
                    serial += 1
                    is_single = step.is_up or self.is_to_one(step)
                    heapq.heappush(queue, (cost + (2 if is_single else 6 if went_up else 3), serial, (*path, step)))
        return tuple(found)


def _link_of(step: Step) -> Field:
    return step.source if step.is_up else step.target


def _is_named_like_its_table(step: Step) -> bool:
    """In `follower(user_id, follower_id)`, a user's followers are found through the other column."""
    link = _link_of(step)
    return name_words(link.table)[-1] in name_words(link.column)
