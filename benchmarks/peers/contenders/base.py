"""What every contender is given and gives back, and how it is timed."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Setup:
    model_url: str
    today: str
    # The rest is for the peers: ours opens the sample by name.
    database: str
    system_prompt: str
    vanna_streams: bool


@dataclass
class Outcome:
    text: str
    # The rows that its tool returned, in any form that JSON can hold.
    result: Any
    written_by: str = "model"
    from_cache: bool = False
    seconds: float = 0.0


Ask = Callable[[str], Outcome]


class Contender(ABC):
    @abstractmethod
    def askers(self, count: int) -> list[Ask]:
        """One for each thread, made before the clock starts."""

    @abstractmethod
    def close(self) -> None: ...

    def in_turn(self, questions: list[str]) -> list[Outcome]:
        (ask,) = self.askers(1)
        return [_timed(ask, question, time.perf_counter()) for question in questions]

    def in_threads(self, questions: list[str]) -> list[Outcome]:
        starts: list[float] = []
        gate = threading.Barrier(len(questions), action=lambda: starts.append(time.perf_counter()))

        def run(ask: Ask, question: str) -> Outcome:
            gate.wait()
            return _timed(ask, question, starts[0])

        with ThreadPoolExecutor(len(questions)) as pool:
            return list(pool.map(run, self.askers(len(questions)), questions))


def _timed(ask: Ask, question: str, started: float) -> Outcome:
    outcome = ask(question)
    outcome.seconds = time.perf_counter() - started
    return outcome
