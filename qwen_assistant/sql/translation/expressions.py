"""Expressions that a server lacks, or would compute otherwise than DuckDB."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import sqlglot
from sqlglot import exp

from qwen_assistant.files import read_packaged_yaml
from qwen_assistant.sql.templates import with_parts
from qwen_assistant.sql.translation.typed_columns import entry_of

# On an AVG that must keep its fraction. Trino's, for one, has only as many places as its argument.
FLOATING = "floating"
MYSQL_FAMILY = ("mysql", "starrocks")
_DATE_PARTS = {exp.Hour: "hour", exp.Quarter: "quarter", exp.DayOfWeekIso: "iso weekday"}


@cache
def _templates(dialect: str) -> dict[str, exp.Expr]:
    sections = read_packaged_yaml(Path(__file__).with_name("templates.yaml"))
    return {
        name: sqlglot.parse_one(f"SELECT {template}", dialect=dialect).expressions[0].pop()
        for dialects, section in sections.items()
        if dialect in dialects.split()
        for name, template in section.items()
    }


@dataclass(frozen=True)
class TargetDialect:
    dialect: str
    time_zone: str

    def filled(self, name: str, argument: exp.Expr) -> exp.Expr | None:
        """The dialect's template called `name`, applied to `argument`. None if the dialect needs none."""
        if (template := _templates(self.dialect).get(name)) is None:
            return None
        values = {"x": argument, "text": argument if entry_of(argument).is_text else exp.cast(argument, "TEXT")}
        result = with_parts(template, values)
        return exp.Paren(this=result) if isinstance(result, exp.Binary) else result


def rewritten(node: exp.Expr, dialect: str, time_zone: str) -> exp.Expr | None:
    """The node's replacement for a dialect, or None if it may stay. Its arguments are already rewritten."""
    rule = _RULES.get(type(node))
    return rule(node, TargetDialect(dialect, time_zone)) if rule else None


def _date_part(part: exp.Expr, target: TargetDialect) -> exp.Expr | None:
    return target.filled(_DATE_PARTS[type(part)], part.this)  # type: ignore[index]


def _start_of_period(call: exp.Expr, target: TargetDialect) -> exp.Expr | None:
    unit = call.text("unit").lower()
    name = "quarter start" if unit == "quarter" else unit
    return target.filled(name, call.this) if target.dialect == "mysql" else None


def _try_cast(cast: exp.TryCast, target: TargetDialect) -> exp.Expr | None:
    value = cast.this
    if cast.to.is_type(*exp.DataType.NUMERIC_TYPES):
        number = value.copy() if entry_of(value).is_number else target.filled("number or null", value)
        return exp.Cast(this=number, to=cast.to.copy()) if number else None
    if not cast.to.is_type(*exp.DataType.TEMPORAL_TYPES) or (target.dialect == "trino" and not entry_of(value).is_text):
        return None
    if cast.to.is_type("timestamptz") and (moment := target.filled("moment with an offset", value)):
        return moment
    return _as_moment(target.filled("moment or null", value) or value, cast.to, target)


def _as_moment(text: exp.Expr, kind: exp.DataType, target: TargetDialect) -> exp.Expr:
    if target.dialect != "trino":
        # MySQL's cast gives null for what is no date.
        is_local = target.dialect in MYSQL_FAMILY and not kind.is_type("date")
        return exp.Cast(this=text, to=exp.DataType.build("DATETIME" if is_local else kind))
    moment = exp.TryCast(this=text, to=kind.copy())
    zone = exp.Literal.string(target.time_zone)
    return exp.AtTimeZone(this=moment, zone=zone) if kind.is_type("timestamptz") else moment


def _cast(cast: exp.Cast, target: TargetDialect) -> exp.Expr | None:
    """Rewrites the guard's "now" as local time. MySQL has no type with a zone, and the session's is the project's."""
    if target.dialect in MYSQL_FAMILY and (moment := _constant_moment(cast, target)):
        local = moment.astimezone(ZoneInfo(target.time_zone)).replace(tzinfo=None)
        return exp.cast(exp.Literal.string(local.isoformat(" ")), "DATETIME")
    return None


def _constant_moment(node: exp.Expr, target: TargetDialect) -> datetime | None:
    if not (isinstance(node, exp.Cast) and node.this.is_string and node.to.is_type("timestamptz", "datetime")):
        return None
    try:
        moment = datetime.fromisoformat(node.this.name)
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(target.time_zone))


def _epoch(call: exp.Expr, target: TargetDialect) -> exp.Expr | None:
    """The bound of a period, worked out here: a plain number lets the server use an index."""
    moment = _constant_moment(call.this, target)
    if moment is None:
        return None
    return exp.convert(round(moment.timestamp() * (1000 if isinstance(call, exp.UnixToTime) else 1)))


def _day_of_digits(call: exp.Anonymous, target: TargetDialect) -> exp.Expr | None:
    if call.name.lower() != "try_strptime" or [argument.name for argument in call.expressions[1:]] != ["%Y%m%d"]:
        return None
    day = target.filled("day of digits or null", call.expressions[0])
    return day if day is None or target.dialect == "trino" else _as_moment(day, exp.DataType.build("DATE"), target)


def _division(division: exp.Div, target: TargetDialect) -> exp.Expr | None:
    # MySQL's own division, which the parser marks as safe, keeps a fixed number of places.
    if target.dialect == "mysql" and not division.args.get("safe"):
        return exp.Div(this=exp.cast(division.this, "DOUBLE"), expression=division.expression.copy(), safe=True)
    return None


def _average(call: exp.Avg, target: TargetDialect) -> exp.Expr | None:
    return exp.Avg(this=exp.cast(call.this, "DOUBLE")) if call.meta.get(FLOATING) else None


def _median(call: exp.Median, target: TargetDialect) -> exp.Expr | None:
    return target.filled("median", call.this)


def _text_test(test: exp.Expr, target: TargetDialect) -> exp.Expr:
    text, part = test.this.copy(), test.expression.copy()
    if isinstance(test, exp.EndsWith):
        text, part = exp.Reverse(this=text), exp.Reverse(this=part)
    position = exp.StrPosition(this=text, substr=part)
    return exp.Paren(this=position > 0 if isinstance(test, exp.Contains) else position.eq(1))


def _pattern_test(test: exp.RegexpLike, target: TargetDialect) -> exp.Expr | None:
    """sqlglot would write REGEXP as REGEXP_LIKE, which MariaDB lacks."""
    if target.dialect != "mysql" or test.args.get("flag"):
        return None
    return exp.Paren(this=exp.RegexpInstr(this=test.this.copy(), expression=test.expression.copy()) > 0)


def _estimate(call: exp.ApproxDistinct, target: TargetDialect) -> exp.Expr | None:
    is_lacked = target.dialect in ("postgres", "mysql")
    return exp.Count(this=exp.Distinct(expressions=[call.this.copy()])) if is_lacked else None


_RULES: dict[type[exp.Expr], Callable[[Any, TargetDialect], exp.Expr | None]] = {
    **dict.fromkeys(_DATE_PARTS, _date_part),
    **dict.fromkeys((exp.TimestampTrunc, exp.DateTrunc), _start_of_period),
    **dict.fromkeys((exp.TimeToUnix, exp.UnixToTime), _epoch),
    **dict.fromkeys((exp.Contains, exp.StartsWith, exp.EndsWith), _text_test),
    exp.TryCast: _try_cast,
    exp.Cast: _cast,
    exp.Anonymous: _day_of_digits,
    exp.Div: _division,
    exp.Avg: _average,
    exp.Median: _median,
    exp.RegexpLike: _pattern_test,
    exp.ApproxDistinct: _estimate,
}
