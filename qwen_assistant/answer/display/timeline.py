"""Days, months and years along a chart's axis."""

import re
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import Any

from dateutil.relativedelta import relativedelta

_MONTH = re.compile(r"[12]\d{3}-(?:0[1-9]|1[0-2])")


def is_dated(cell: Any) -> bool:
    return isinstance(cell, date) or bool(isinstance(cell, str) and _MONTH.fullmatch(cell))


def moment(cell: date | str) -> str:
    """The local time, passed off as UTC so that no browser's own zone moves it."""
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%dT%H:%M:%S}Z"
    return f"{cell}{'-01' * isinstance(cell, str)}T00:00:00Z"


def gaps_in(points: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A point with no figure wherever a series skips a period, so that its line breaks there."""
    times = sorted({point["at"] for point in points})
    following = _following(times)
    held = {(point["series"], point["at"]) for point in points}
    return [
        {"series": series, "at": following[at], "y": None, "tip": ""}
        for series, at in sorted(held)
        if at in following and (series, following[at]) not in held
    ]


def _following(times: list[Any]) -> dict[Any, Any]:
    """The period after each but the last, going by the shortest step among them."""
    if is_dated(times[0]):
        moments = [datetime.fromisoformat(moment(time)) for time in times]
        step: Any = min(later - earlier for earlier, later in pairwise(moments))
        if all(each.day == 1 for each in moments):
            step = relativedelta(months=round(step / timedelta(days=30.4)))
        # Times of day seldom keep a step.
        if not any(each.hour or each.minute or each.second for each in moments):
            known = dict(zip(moments, times, strict=True))
            return {known[each]: known.get(each + step, (each + step).date()) for each in moments[:-1]}
    elif isinstance(times[0], int):
        # After 202512 comes 202601.
        return {time: time + 1 if later < 10_000 else later for time, later in pairwise(times)}
    return dict(pairwise(times))
