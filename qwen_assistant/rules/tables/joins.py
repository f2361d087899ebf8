"""The graph of joins between the tables, and which path between two of them is meant."""

import heapq
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from qwen_assistant.rules.tables.plan import PlanField, Unplannable
from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.catalog.vocabulary.spelling import name_words
from qwen_assistant.sql.database import Database

_MAX_JOINS = 5


@dataclass(frozen=True)
class JoinStep:
    """One join, from a column of one table to a column of the next."""

    source: PlanField
    target: PlanField
    # Whether it goes from the foreign key to the table that it refers to.
    is_up: bool


Path = tuple[JoinStep, ...]


class JoinGraph:
    """The catalog's foreign keys as a graph, with cached shortest paths."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.catalog = database.catalog
        self.tables = database.catalog.tables
        self._steps: dict[str, list[JoinStep]] = defaultdict(list)
        for name, table in self.tables.items():
            for column, entry in table.columns.items():
                target, key = target_of(entry, self.catalog)
                if target in self.tables and target != name:
                    self._steps[name].append(JoinStep(PlanField(name, column), PlanField(target, key), True))
                    self._steps[target].append(JoinStep(PlanField(target, key), PlanField(name, column), False))
        self.label = lru_cache(maxsize=None)(self._label)
        self._paths = lru_cache(maxsize=4096)(self._shortest_paths)

    def _label(self, table: str) -> PlanField | None:
        """The column that names its rows."""
        entry = self.tables[table]
        texts = (c for c, own in entry.columns.items() if own.is_text and not (own.references or entry.date_column))
        column = entry.name_column or next((name for name in texts if "#name" in name_words(name)), None)
        return PlanField(table, column) if column else None

    def is_a_link(self, table: str) -> bool:
        """Whether its rows only pair those of other tables."""
        return len(self.steps_up(table)) > 1 and not (self.label(table) or self.tables[table].date_column)

    def target_of(self, link: PlanField) -> PlanField | None:
        return next((step.target for step in self.steps_up(link.table) if step.source == link), None)

    def children(self, table: str) -> list[str]:
        return list(dict.fromkeys(step.target.table for step in self._steps[table] if not step.is_up))

    def steps_up(self, table: str) -> list[JoinStep]:
        return [step for step in self._steps[table] if step.is_up]

    def neighbours(self, table: str) -> list[str]:
        return [step.target.table for step in self._steps[table]]

    def is_to_one(self, step: JoinStep) -> bool:
        if step.is_up:
            return self.database.is_unique(step.target.table, step.target.column)
        return self.tables[step.target.table].primary_key == [step.target.column]

    def distance(self, start: str, end: str) -> int | None:
        paths = self._paths(start, end)
        return len(paths[0]) if paths else None

    def determines(self, start: str, end: str) -> bool:
        """Whether a row of `start` has at most one row of `end`."""
        return any(all(map(self.is_to_one, path)) for path in self._paths(start, end)[:1])

    def path(self, start: str, end: str) -> Path:
        """The one join path, or else Unplannable. A link table is preferred to a log that refers to both ends."""
        paths = self._paths(start, end)
        by_pairs = [path for path in paths if all(self.is_a_link(step.target.table) for step in path[:-1])]
        if len(best := by_pairs or paths) != 1:
            raise Unplannable(f"{start} and {end} join in {len(best) or 'no'} ways")
        return best[0]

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
