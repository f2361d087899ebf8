"""The scenarios, played in rounds so that a machine's drift falls on every contender alike."""

import statistics
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from benchmarks.peers.arena import Arena
from benchmarks.peers.entrants import Entrant


@dataclass(frozen=True)
class Scenario:
    title: str
    delay: float
    rounds: int
    per_round: int
    is_burst: bool = False
    is_verified: bool = False


SCENARIOS = {
    "instant": Scenario("Instant model", 0, rounds=5, per_round=21),
    "slow": Scenario("500 ms a call", 0.5, rounds=2, per_round=7),
    "burst": Scenario("500 ms, 20 at once", 0.5, rounds=3, per_round=20, is_burst=True),
    "verified-instant": Scenario("Verified, instant", 0, rounds=4, per_round=6, is_verified=True),
    "verified-slow": Scenario("Verified, 500 ms", 0.5, rounds=2, per_round=4, is_verified=True),
}


@dataclass
class Record:
    seconds_by_way: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    requests: list[dict[str, Any]] = field(default_factory=list)

    @property
    def questions(self) -> int:
        return sum(map(len, self.seconds_by_way.values()))

    @property
    def medians(self) -> dict[str, float]:
        return {way: statistics.median(seconds) for way, seconds in self.seconds_by_way.items()}

    @property
    def best(self) -> float:
        return min(self.medians.values())


def measure(arena: Arena, scenario: Scenario) -> dict[Entrant, Record]:
    turns = [
        (entrant, way)
        for entrant in arena.workers
        for way in (entrant.burst_ways if scenario.is_burst else ("in_turn",))
    ]
    warm_up = arena.questions.deal(scenario.per_round, scenario.is_verified)
    for entrant, way in turns:
        arena.play(entrant, way, warm_up, delay=0)
    records = {entrant: Record() for entrant in arena.workers}
    for _ in range(scenario.rounds):
        cases = arena.questions.deal(scenario.per_round, scenario.is_verified)
        for entrant, way in turns:
            seconds, requests = arena.play(entrant, way, cases, scenario.delay)
            records[entrant].seconds_by_way[way] += seconds
            records[entrant].requests += requests
        turns.append(turns.pop(0))
    return records
