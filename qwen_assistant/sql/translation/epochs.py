"""Converts between epochs and local time by arithmetic, for MySQL and MariaDB.

Their own functions need time zone tables, which are seldom loaded, and give null before 1970 or after 2038.
"""

from bisect import bisect_left
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

import sqlglot
from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.templates import with_parts

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# From 1900 to 2100. The offsets at those ends hold beyond them.
_WEEKS = range(-2_208_988_800, 4_102_444_800, 7 * 86_400)
_MAX_NODES = 50_000
_OF_A_TIMESTAMP = "of a timestamp"


def in_local_time(column: exp.Expr) -> exp.Expr:
    """A TIMESTAMP column by way of its epoch, which does not depend on the session's zone. 0 is no date."""
    epoch = exp.Anonymous(this="UNIX_TIMESTAMP", expressions=[column.copy()])
    epoch.meta[_OF_A_TIMESTAMP] = True
    return exp.UnixToTime(this=exp.Nullif(this=epoch, expression=exp.convert(0)))


def work_out_epochs(query: exp.Query, time_zone: str, is_zone_unknown: bool) -> bool:
    """Replaces FROM_UNIXTIME, and UNIX_TIMESTAMP if the server does not know the zone. Returns whether it found any."""
    calls = [n for n in query.dfs() if isinstance(n, exp.UnixToTime) or (is_zone_unknown and _reads_local_time(n))]
    for select in list(query.find_all(exp.Select)) if calls else ():
        _keys_by_position(select)
    for call in calls:
        # A result is named after its text.
        result = call
        while result.parent and not isinstance(result.parent, exp.Select):
            result = result.parent
        if result.arg_key == "expressions" and not isinstance(result, exp.Alias):
            alias = exp.Alias(alias=exp.to_identifier(result.sql("mysql")[:60].strip(), quoted=True))
            result.replace(alias).set("this", result)
    for call in reversed(calls):
        worked_out = _moment(call, time_zone) if isinstance(call, exp.UnixToTime) else _epoch(call, time_zone)
        if sum(1 for _ in worked_out.walk()) > _MAX_NODES:
            raise QueryRefused("An expression is too deeply nested. Split it over WITH queries.")
        call.replace(worked_out)
    return bool(calls)


def _keys_by_position(select: exp.Select) -> None:
    """The server takes no two calls of INTERVAL() for the same, so it would not find a key among the results."""
    group, order = select.args.get("group"), select.args.get("order")
    results = [] if select.is_star else [result.unalias() for result in select.selects]
    for key in [*(group.expressions if group else ()), *(each.this for each in (order.expressions if order else ()))]:
        if key in results and any(isinstance(n, exp.UnixToTime) or _reads_local_time(n) for n in key.walk()):
            key.replace(exp.convert(results.index(key) + 1))


def _reads_local_time(call: exp.Expr) -> bool:
    is_the_call = isinstance(call, exp.Anonymous) and call.name.upper() == "UNIX_TIMESTAMP"
    return is_the_call and len(call.expressions) == 1 and not call.meta.get(_OF_A_TIMESTAMP)


def _moment(call: exp.UnixToTime, time_zone: str) -> exp.Expr:
    changes, offsets = _offset_changes(time_zone)
    template = _parsed("DATE_ADD(CAST('1970-01-01' AS DATETIME), INTERVAL ((:epoch) + :offset) SECOND)")
    moment = with_parts(template, {"epoch": call.this, "offset": _looked_up(call.this, changes, offsets)})
    form = call.args.get("format")
    return exp.Anonymous(this="DATE_FORMAT", expressions=[moment, form.copy()]) if form else moment


def _epoch(call: exp.Expr, time_zone: str) -> exp.Expr:
    changes, offsets = _offset_changes(time_zone)
    seconds = with_parts(_parsed("TIMESTAMPDIFF(SECOND, '1970-01-01', :moment)"), {"moment": call.expressions[0]})
    local_changes = [change + offset for change, offset in zip(changes, offsets, strict=False)]
    return exp.paren(seconds - _looked_up(seconds, local_changes, offsets))


def _looked_up(seconds: exp.Expr, changes: list[int], offsets: list[int]) -> exp.Expr:
    if not changes:
        return exp.convert(offsets[0])
    # INTERVAL() is a binary search.
    place = exp.Anonymous(this="INTERVAL", expressions=[seconds.copy(), *map(exp.convert, changes)])
    return exp.cast(exp.Anonymous(this="ELT", expressions=[exp.paren(place) + 1, *map(exp.convert, offsets)]), "BIGINT")


@cache
def _parsed(template: str) -> exp.Expr:
    return sqlglot.parse_one(template, dialect="mysql")


@cache
def _offset_changes(time_zone: str) -> tuple[list[int], list[int]]:
    """The epochs at which the zone's offset changes; and its offsets in seconds, from that before the first."""
    zone = ZoneInfo(time_zone)

    def offset_at(epoch: int) -> int:
        return int(((_EPOCH + timedelta(seconds=epoch)).astimezone(zone).utcoffset() or timedelta()).total_seconds())

    changes, offsets = [], [offset_at(_WEEKS[0])]
    for end in _WEEKS:
        if (offset := offset_at(end)) != offsets[-1]:
            week = range(end - _WEEKS.step, end + 1)
            changes.append(week[bisect_left(week, True, key=lambda epoch: offset_at(epoch) != offsets[-1])])
            offsets.append(offset)
    return changes, offsets
