"""Finds the segments whose change departs most from that of the other rows, each as simple as will explain it."""

from dataclasses import dataclass, replace

import numpy as np

from qwen_assistant.analysis.cubes import ROWS, TOP, MeasureCube, singles_and_pairs
from qwen_assistant.analysis.dimensions import Segment
from qwen_assistant.analysis.noise import MEDIAN_SQUARE, NoiseModel, divided
from qwen_assistant.forecast.model.history import Floats

_MAX_CANDIDATES = 8
# With this many members, a dimension shows how much its members usually differ.
_FEWEST_PEERS = 6
# A smaller departure is not worth a reader's time, however sure: of a sum, and of a ratio.
_LEAST_DEPARTURE = {False: 0.05, True: 0.01}
# What a second dimension must add, as a squared departure: to be kept, and to be brought in.
_COST_TO_KEEP, _COST_TO_ADD = 4, 9


@dataclass(frozen=True)
class SegmentCandidate:
    """A segment that stood out in the search, before its overlap with the others is taken out."""

    segment: Segment
    sums: Floats
    # The least departure at which it stands out.
    threshold: float
    # The growth of the rows that it was compared with.
    rest_growth: float


@dataclass(frozen=True)
class SegmentSearch:
    """A greedy search of single dimensions and pairs for the segments that explain a change."""

    noise: NoiseModel
    # The growth that the calendar alone would give.
    usual_growth: float
    # The false-alarm chance: of a finding where nothing has happened.
    chance: float

    def candidates(self, cubes: list[MeasureCube]) -> list[SegmentCandidate]:
        """The segments that stand out, strongest first. Each is taken out of the cubes before the next is sought."""
        found: list[SegmentCandidate] = []
        views = singles_and_pairs(cubes)
        tests = {size: sum(len(view.codes) for view in views if len(view.dimensions) == size) for size in (1, 2)}
        while len(found) < _MAX_CANDIDATES and (best := self._strongest(views, tests)):
            if any(best.segment == earlier.segment for earlier in found):
                break
            found.append(best)
            cubes = [_without(cube, best) for cube in cubes]
            views = singles_and_pairs(cubes)
        return found

    def is_large(self, own: Floats, rest: Floats) -> Floats:
        before, after = self.noise.before_and_after(own)
        expected = before * np.where((growth := self.noise.growth(rest)) > 0, growth, 1)
        return np.asarray(abs(after - expected) >= _LEAST_DEPARTURE[self.noise.is_ratio] * abs(expected), dtype=float)

    def _strongest(self, views: list[MeasureCube], tests: dict[int, int]) -> SegmentCandidate | None:
        best, best_score = None, 0.0
        for view in views:
            rest = self.noise.rests(view.sums)
            departures = abs(self.noise.departure(view.sums, rest)) * self.is_large(view.sums, rest)
            # Of two members, each departs from the other alike. The one that moved is the finding.
            scores = departures * np.where(self._moved(rest) > self._moved(view.sums), 0.7, 1)
            cell = int(scores.round(6).argmax())
            if scores[cell] > best_score * (1 + 1e-6):
                least = self._threshold(view, cell, tests[len(view.dimensions)])
                if departures[cell] >= least:
                    best, best_score = self._candidate(view, cell, least), scores[cell]
        return best and self._simplest(best, views)

    def _moved(self, sums: Floats) -> Floats:
        return abs(np.log(np.maximum(self.noise.growth(sums), 1e-9) / self.usual_growth))

    def _threshold(self, view: MeasureCube, cell: int, tests: int) -> float:
        """Higher where the other members differ among themselves by more than their days do."""
        others = np.delete(view.sums, cell, 0)
        others = others[(others[..., ROWS] > 0.5).all(-1)]
        noise, widening = self.noise, 1.0
        if len(others) >= _FEWEST_PEERS:
            widening = float(np.median(noise.departure(others, noise.rests(others)) ** 2)) / MEDIAN_SQUARE
            # With no days to measure the noise on, the members alone must show it.
            if not noise.freedom:
                return (
                    replace(noise, freedom=len(others) / 3).threshold(self.chance / 2, tests)
                    * max(widening, 1e-6) ** 0.5
                )
            widening = max(1, widening / (1 + 2 / np.sqrt(len(others))))
        return replace(noise, freedom=noise.freedom or np.inf).threshold(self.chance / 2, tests) * widening**0.5

    def _candidate(self, view: MeasureCube, cell: int, least: float) -> SegmentCandidate:
        growth = float(self.noise.growth(self.noise.rests(view.sums)[cell]))
        return SegmentCandidate(view.segment(cell), view.sums[cell], least, growth)

    def _simplest(self, found: SegmentCandidate, views: list[MeasureCube]) -> SegmentCandidate:
        """Widens a pair to one of its dimensions if the rest of that moved too, or narrows a single one to a pair."""
        members = found.segment.members
        by_keys = {tuple(own.key for own in view.dimensions): view for view in views}
        if len(members) == 2:
            pairs = by_keys[tuple(own.key for own, _ in members)]
            sums, parents = self.noise.without_mix(pairs.sums), [Segment((member,)) for member in members]
            part = sums[pairs.cells_of(found.segment)[0]]
            gains = [float(self._gain(part, sums[pairs.cells_of(own)].sum(0), sums.sum(0))) for own in parents]
            parent = parents[int(np.round(gains, 6).argmin())]
            view = by_keys[(parent.members[0][0].key,)]
            is_enough = min(gains) < _COST_TO_KEEP
            return self._candidate(view, view.cells_of(parent)[0], found.threshold) if is_enough else found
        best, best_gain = found, float(_COST_TO_ADD)
        for view in (own for keys, own in by_keys.items() if len(keys) == 2 and members[0][0].key in keys):
            cells, sums = view.cells_of(found.segment), self.noise.without_mix(view.sums)
            parts = sums[cells]
            child_gains = self._gain(parts, parts.sum(0), sums.sum(0)) * self.is_large(parts, parts.sum(0) - parts)
            if child_gains.max(initial=0) > best_gain * (1 + 1e-6):
                best_gain = child_gains.max()
                best = self._candidate(view, cells[child_gains.argmax()], found.threshold)
        return best

    def _gain(self, part: Floats, parent: Floats, whole: Floats) -> Floats:
        """How much better the rest of `parent` goes with the rows outside it than with `part`."""
        siblings = parent - part
        return self.noise.departure(part, siblings) ** 2 - self.noise.departure(siblings, whole - parent) ** 2


def _without(cube: MeasureCube, found: SegmentCandidate) -> MeasureCube:
    """A cube that lacks one of the segment's dimensions loses it in proportion to its cells' earlier size."""
    cells, sums = cube.cells_of(found.segment), cube.sums.copy()
    if all(dimension in cube.dimensions for dimension, _ in found.segment.members):
        sums[cells] = 0
    else:
        sizes = abs(sums[cells, 0, TOP]) if sums[cells, 0, TOP].any() else abs(sums[cells, 1, TOP])
        sums[cells] -= divided(sizes, sizes.sum())[:, None, None] * found.sums
    return replace(cube, sums=sums)
