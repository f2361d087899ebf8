"""A contender's process."""

from contextlib import ExitStack, closing
from dataclasses import asdict
from importlib import import_module
from typing import Any

from benchmarks.peers.child import obey
from benchmarks.peers.contenders.base import Setup


class Worker(ExitStack):
    def start(self, module: str, setup: dict[str, Any]) -> None:
        player = import_module(f"benchmarks.peers.contenders.{module}").Player(Setup(**setup))
        self._player = self.enter_context(closing(player))

    def ask(self, way: str, questions: list[str]) -> list[dict[str, Any]]:
        return [asdict(outcome) for outcome in getattr(self._player, way)(questions)]


if __name__ == "__main__":
    with Worker() as worker:
        obey(worker)
