"""Tells zeros that mean "closed" from zeros that are merely small, and says how likely a day is to be closed."""

from enum import Enum, auto

import numpy as np

from qwen_assistant.forecast.model.calendar_features import CalendarFeatures
from qwen_assistant.forecast.model.history import Flags, Floats, Ints

# Where zeros are rare, this many in a row are a closure.
_RARE = 0.05
_IN_A_ROW = 4
# Elsewhere they must be this unlikely by chance. The bar is high since their share is judged on the best days.
_BY_CHANCE = 1e-10
# A shorter closure may be for a holiday.
_LONG_SPELL = 21
_STRAY_SHARE = 0.02


class SeriesKind(Enum):
    # Zeros are closures, and effects on open days multiply.
    POSITIVE = auto()
    # Zeros are closures, but open days may be below zero.
    SIGNED = auto()
    # Zeros are values like any other.
    SPARSE = auto()


class ClosureModel:
    def __init__(self, values: Floats, calendar_features: CalendarFeatures) -> None:
        self._values, self._calendar_features = values, calendar_features
        self._known = known = np.flatnonzero(~np.isnan(values))
        self._zero = values == 0
        self._spell, self._long_spell, weekly = np.zeros((3, len(values)), dtype=bool)
        share = _share_of_zeros(values)
        rare = share < _RARE
        needed = _IN_A_ROW if rare else int(np.ceil(np.log(_BY_CHANCE) / np.log(share)))
        self._spell[known] = _in_run(self._zero[known], needed)
        self._long_spell[known] = _in_run(self._spell[known], _LONG_SPELL)
        usual = known[~(calendar_features.in_break | calendar_features.make_up)[known] & ~self._spell[known]]
        self._rest_days = []
        for weekday in range(7):
            days = usual[usual % 7 == weekday]
            # A short history may not hold enough weeks to rule out chance.
            shortest = min(needed, max(len(days), 3)) if rare else needed
            weekly[days] = _in_run(self._zero[days], shortest)
            self._rest_days.append(bool(weekly[days[-1:]].any()))
        positive, negative = (values > 0).sum(), (values < 0).sum()
        if not positive + negative or (self._zero & ~weekly)[usual].sum() > _STRAY_SHARE * (positive + negative) + rare:
            self.kind = SeriesKind.SPARSE
        else:
            self.kind = SeriesKind.SIGNED if negative > _STRAY_SHARE * positive else SeriesKind.POSITIVE

    def open_days(self) -> Floats:
        closed = self._spell if self.kind is SeriesKind.SPARSE else self._zero
        return self._values[self._known[~closed[self._known]]]

    def chance(self, days: Ints) -> Floats:
        if not self._zero.any():
            return np.zeros(len(days))
        return np.array([max(self._by_calendar(day), self._by_spell(day)) for day in days])

    def _by_calendar(self, day: int) -> float:
        """The chance of a closure, from the latest days of the same kind: break, make-up day or rest day."""
        calendar_features, rest_day = self._calendar_features, self._rest_days[day % 7]
        telling = self._known[~self._long_spell[self._known]]
        in_break, on_rest_day = calendar_features.in_break[telling], np.array(self._rest_days)[telling % 7]
        if calendar_features.in_break[day]:
            same = calendar_features.feast_day[telling] == calendar_features.feast_day[day]
            likenesses = [like & (on_rest_day == rest_day) for like in (same, in_break)]
        else:
            likenesses = (
                [calendar_features.make_up[telling] & on_rest_day]
                if calendar_features.make_up[day] and rest_day
                else []
            )
        for like in likenesses:
            if self.kind is not SeriesKind.SPARSE and like.any():
                return float(self._zero[telling[like][-3:]].mean())
        return float(rest_day)

    def _by_spell(self, day: int) -> float:
        known, last = self._known, self._known[-1]
        if day <= last:
            after = np.searchsorted(known, day)
            return float(self._spell[known[max(after - 1, 0) : after + 1]].mean())
        earlier = day - np.round(365.25 * np.arange(1, 7)).astype(int)
        closed = self._long_spell[earlier[np.isin(earlier, known)]].tolist()
        # Only a closure that was seen twice is taken for a closed season.
        seasonal = 1.0 if closed[:2] == [True, True] else 0.3 if closed == [True] else 0.0
        if not self._spell[last]:
            return seasonal
        opened = known[~self._spell[known]].max(initial=-1)
        # A closure that began when last year's did is likely to end when that did.
        was_open = opened - 365 - _LONG_SPELL
        if closed and was_open >= 0 and self._long_spell[last - 365] and not self._long_spell[was_open]:
            doubt = 0.2 if len(closed) == 1 and day - last <= last - opened else 0
            return max(seasonal, 0.8 if closed[0] else doubt)
        # With nothing else to go by, a closure is as likely as not to last as long again.
        return max(seasonal, float((last - opened) / (day - opened)))


def _share_of_zeros(values: Floats) -> float:
    """The share of open days that are zero, judged by the weekday with the fewest, in weeks that had any business."""
    weeks = values[len(values) % 7 :].reshape(-1, 7)
    weeks = weeks[np.nan_to_num(weeks).any(axis=1)]
    held, zeros = (~np.isnan(weeks)).sum(axis=0), (weeks == 0).sum(axis=0)
    # Weekdays without a zero count as one, or a short history could never show that zeros are rare.
    clean = held[zeros == 0].sum()
    return float(min(0.5 / (clean + 1) if clean else 1, ((zeros + 0.5) / (held + 1))[held > 0].min(initial=0.99)))


def _in_run(flags: Flags, shortest: int) -> Flags:
    run = np.cumsum(~flags)
    return flags & (np.bincount(run, weights=flags)[run] >= shortest)
