"""Forecasts from the same weekday in recent weeks."""

import numpy as np

from qwen_assistant.forecast.model.history import Floats, History, Ints


class Ensemble:
    def __init__(self, history: History, country: str) -> None:
        self._values = history.values

    def predict(self, days: Ints, origin: int | None = None) -> Floats:
        """Rows of value, low and high."""
        known = np.flatnonzero(~np.isnan(self._values[:origin]))[-56:]
        pools = [alike if len(alike := known[known % 7 == day % 7]) else known for day in days]
        return np.array([np.quantile(self._values[pool], [0.5, 0.1, 0.9]) for pool in pools]).reshape(-1, 3)

    def total(self, days: Ints) -> Floats:
        return self.predict(days).sum(axis=0)
