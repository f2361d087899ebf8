"""Expiry of cached facts about a server's rows, since a server does not say when they change."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from qwen_assistant.permissions import make_private_file, make_private_folder

_SHORTEST_SECONDS, _LONGEST_SECONDS = 2, 86_400
# Times the square of the seconds spent: 0.2 s of reading lasts 2 s, 1 s lasts 40 s, and 10 s over an hour.
_PATIENCE = 40


class CacheLease:
    """The time to live of a server's cached values, which is longer the more they cost to read.

    It is kept in a file, so that one command after another need not read the server afresh.
    """

    def __init__(self, folder: Path | None, seconds: float | None) -> None:
        self._file = folder / "lease" if folder else None
        self._seconds = seconds
        self.began = self._spent = 0.0
        with suppress(OSError, ValueError, TypeError):
            if self._file:
                self.began, self._spent = map(float, json.loads(self._file.read_bytes()))
        self.is_new = self.has_ended
        if self.is_new:
            self.began, self._spent = time.time(), 0.0

    @property
    def has_ended(self) -> bool:
        earned = min(max(_PATIENCE * self._spent**2, _SHORTEST_SECONDS), _LONGEST_SECONDS)
        return not 0 <= time.time() - self.began <= self._spent + (self._seconds or earned)

    @contextmanager
    def reading(self) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            self._spent += time.monotonic() - started
            # A torn file reads as an ended lease.
            with suppress(OSError):
                if self._file:
                    make_private_folder(self._file.parent)
                    make_private_file(self._file)
                    self._file.write_text(json.dumps([self.began, self._spent]))


class ShortLivedFactCache:
    """Caches facts about a server's rows in memory, for about as long as one question takes."""

    def __init__(self) -> None:
        self._facts: dict[tuple[str, ...], tuple[float, Any]] = {}

    def fact(self, name: tuple[str, ...], find_out: Callable[[], Any]) -> Any:
        good_until, fact = self._facts.get(name, (0, None))
        if (started := time.monotonic()) >= good_until:
            fact = find_out()
            ended = time.monotonic()
            self._facts[name] = (ended + max(_SHORTEST_SECONDS, 3 * (ended - started)), fact)
        return fact
