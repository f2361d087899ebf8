"""Function calls that sqlglot does not know or reads with a loss. calls.yaml says what each one means."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path

import sqlglot
from sqlglot import exp
from sqlglot.dialects.hive import Hive
from sqlglot.dialects.mysql import MySQL
from sqlglot.time import format_time
from sqlglot.tokens import TokenType

from qwen_assistant.errors import QueryRefused
from qwen_assistant.files import read_packaged_yaml
from qwen_assistant.sql.dialects import conversions
from qwen_assistant.sql.dialects.kinds import Kind, kind_of, marked

_PREFIX = "set_aside__"
_PLACEHOLDER = re.compile(r":([a-z]+)(\d)")
_UNITS = ("year", "quarter", "month", "week", "day", "hour", "minute", "second")
_SHORT_UNITS = {"yyyy": "year", "yy": "year", "q": "quarter", "mm": "month", "mon": "month", "dd": "day"}
_WEEK_MODES = {"week": ("0", "1", "3", "5"), "yearweek": ("1", "3")}
_MAX_REPEATED_CHARACTERS = 1_000


@cache
def _meanings(family: str) -> dict[str, dict[int, tuple[Kind, str]]]:
    """By name and number of arguments: the kind of the result, and a template."""
    content = read_packaged_yaml(Path(__file__).with_name("calls.yaml"))
    meanings: dict[str, dict[int, tuple[Kind, str]]] = {}
    for section in (section for families, section in content.items() if family in families.split()):
        for kind, templates in section.items():
            for signatures, template in templates.items():
                for name, _, count in (signature.partition("/") for signature in signatures.split()):
                    meanings.setdefault(name, {})[int(count)] = (kind, template)
    for unit in _UNITS if family == "starrocks" else ():
        for ending, sign in (("add", "+"), ("sub", "-")):
            meanings[f"{unit}s_{ending}"] = {2: ("moment", f":moment1 {sign} :integer2 * INTERVAL 1 {unit}")}
        meanings[f"{unit}s_diff"] = {2: ("integer", f"DATESUB('{unit}', :moment2, :moment1)")}
    return meanings


def set_aside(sql: str, dialect: str, family: str) -> str:
    """Renames the calls that calls.yaml defines, so that sqlglot leaves their arguments as written."""
    try:
        tokens = sqlglot.tokenize(sql, dialect=dialect)
    except sqlglot.errors.TokenError:
        return sql
    for token, following in reversed(list(pairwise(tokens))):
        name = sql[token.start : token.end + 1].lower()
        if following.token_type == TokenType.L_PAREN and name in _meanings(family):
            # SUBSTRING(a FROM 1 FOR 2) has a syntax of its own.
            if name == "substring" and re.match(r"\([^(),]*\sfrom\s", sql[following.start :], re.I):
                continue
            sql = sql[: token.start] + _PREFIX + sql[token.start :]
    return sql


def as_written(sql: str) -> str:
    return sql.replace(_PREFIX, "")


def is_set_aside(node: exp.Expr) -> bool:
    return isinstance(node, exp.Anonymous) and node.name.startswith(_PREFIX)


def mark_kinds(query: exp.Query, family: str) -> None:
    for call in filter(is_set_aside, query.walk()):
        marked(call, _meaning(call, family)[0])


def _meaning(call: exp.Expr, family: str) -> tuple[Kind, str]:
    name = as_written(call.name).lower()
    forms = _meanings(family)[name]
    if len(call.expressions) not in forms:
        raise QueryRefused(f"The function {name} takes {' or '.join(map(str, sorted(forms)))} argument(s).")
    return forms[len(call.expressions)]


def rewritten(call: exp.Expr, family: str) -> exp.Expr:
    kind, template = _meaning(call, family)
    name, arguments = as_written(call.name).lower(), call.expressions
    if name == "repeat":
        return _repeated(*arguments)
    if name in _WEEK_MODES and len(arguments) == 2 and arguments[1].name not in _WEEK_MODES[name]:
        raise QueryRefused(f"Only these modes of {name}() can be tried here: {', '.join(_WEEK_MODES[name])}.")
    values = {
        f"{role}{position}": _argument(role, arguments[int(position) - 1], family)
        for role, position in _PLACEHOLDER.findall(template)
    }
    result = conversions.filled(template, kind, **values)
    if family == "mysql" and "interval2" in values and _stays_a_day(*arguments):
        return conversions.as_day(result)
    return result


def _stays_a_day(start: exp.Expr, step: exp.Expr) -> bool:
    is_day = kind_of(start) == "date" or (isinstance(start, exp.Literal) and len(start.name) <= len("2025-01-31"))
    return is_day and step.text("unit").lower() not in ("hour", "minute", "second")


def _argument(role: str, node: exp.Expr, family: str) -> exp.Expr:
    match role:
        case "any":
            return node
        case "format":
            return _time_format(node, family)
        case "unit":
            unit = _SHORT_UNITS.get(node.name.lower(), node.name.lower())
            if unit not in _UNITS:
                raise QueryRefused(f"A unit of time must be one of: {', '.join(_UNITS)}.")
            return exp.Literal.string(unit)
        case "interval":
            if isinstance(node, exp.Interval):
                return node
            return exp.Interval(this=exp.Paren(this=conversions.as_integer(node).copy()), unit=exp.var("DAY"))
    conversion: conversions.Conversion = getattr(conversions, f"as_{role}")
    return conversion(node)


def _time_format(node: exp.Expr, family: str) -> exp.Expr:
    if not node.is_string:
        raise QueryRefused("A date's format must be written out as text.")
    # StarRocks takes a few of Java's patterns too.
    is_java = family == "hive" or (family == "starrocks" and "%" not in node.name)
    mapping = Hive.TIME_MAPPING if is_java else MySQL.TIME_MAPPING | {"%v": "%V", "%x": "%G"}
    return exp.Literal.string((format_time(node.name, mapping) or "").replace("strict", ""))


def _repeated(text: exp.Expr, count: exp.Expr) -> exp.Expr:
    """Evaluates repeat() here, since the guard allows no function that makes a large value from a small one."""
    if not (
        isinstance(text, exp.Literal) and count.is_int and len(text.name) * count.to_py() <= _MAX_REPEATED_CHARACTERS
    ):
        raise QueryRefused(f"repeat() needs constant arguments, and {_MAX_REPEATED_CHARACTERS:,} characters at most.")
    return exp.Literal.string(text.name * count.to_py())
