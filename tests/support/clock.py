"""Clocks that a test sets, so that no result depends on the machine's speed or date."""

import inspect
import time
from datetime import datetime


class StoppedClock:
    """Stands in for the `time` module where each of `users`, a class or a module, is defined. Only `sleep` moves it."""

    def __init__(self, monkeypatch, *users):
        self.elapsed = 0
        self._monotonic, self._time = int(time.monotonic()), int(time.time())
        for user in users:
            monkeypatch.setattr(inspect.getmodule(user), "time", self)

    def monotonic(self):
        return self._monotonic + self.elapsed

    def time(self):
        return self._time + self.elapsed

    def sleep(self, seconds):
        self.elapsed += seconds


def set_now(monkeypatch, user, moment):
    """Makes `datetime.now` give `moment` in the module that defines `user`."""

    class Fixed(datetime):
        @classmethod
        def now(cls, tz=None):
            return moment.astimezone(tz)

    monkeypatch.setattr(inspect.getmodule(user), "datetime", Fixed)
