"""Gives the strptime format of a date or month as people write it: 2025年1月2日, 2-Jan-25 8:30 PM, Mar 2026."""

import re

from qwen_assistant.ingest.drafting.months import MONTH_NAME, SIX_DIGITS, YEAR
from qwen_assistant.ingest.options import DateOrder
from qwen_assistant.ingest.sources.cells.grid import STORED

# From UTC: its sign, hours and minutes.
OFFSET = r"([-+])(0?\d|1[0-4])(?::?([0-5]\d))?(?: UTC)?"
# Its first group is the local time, to the microsecond.
ZONED = rf"^(.*?\d:\d\d(?::\d\d(?:\.\d{{1,6}})?)?(?: ?[AaPp][Mm])?)\d{{0,3}} ?(?:Z|UTC|GMT|(?:UTC|GMT)?{OFFSET})$"
_match_zoned = re.compile(ZONED, re.ASCII).match
# Days as a spreadsheet counts them, from 1954 to 2119.
SERIAL = re.compile(rf"[2-7]\d{{4}}(\.\d+{STORED}?)?", re.ASCII)
_MONTH = "(?P<month>(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6})"
_YEAR = r"(?P<year>\d{4}|\d\d)"
# Each way to write a day, and its format. A, B and C stand for parts whose order the text does not give.
_DAYS = {
    r"\d{4}(?P<a>[-/.．／])\d\d?(?P=a)\d\d?": "%Y{a}%m{a}%d",
    rf"{_YEAR}(?P<a> ?年 ?)\d\d?(?P<b> ?月 ?)\d\d?(?P<c> ?[日号])": "{Y}{a}%m{b}%d{c}",
    rf"\d\d?(?P<a>(?:st|nd|rd|th)?[-/ ]?){_MONTH}(?P<b>[-/ ]?|[.,] ){_YEAR}": "%d{a}{M}{b}{Y}",
    rf"{_MONTH}(?P<a>[- ]|\. )\d\d?(?P<b>(?:st|nd|rd|th)?(?:[- ]|, ?)){_YEAR}": "{M}{a}%d{b}{Y}",
    rf"\d\d?(?P<a>[-/.])\d\d?(?P=a){_YEAR}": "{A}{a}{B}{a}{C}",
}
_REST = (
    r"(?P<weekday> ?\(?(?:星期|周)[一二三四五六日天]\)?)?"
    r"(?:(?P<gap>,? +|T|(?<=日))(?P<noon>[上下]午 ?)?"
    r"\d\d?(?P<h>[:：时点])\d\d?(?:(?P<m>[:：分])\d\d(?P<fraction>\.\d{1,6})?)?"
    r"(?P<end>[分秒])?(?P<half> ?[ap]m)?)?"
)
_FORMS = {re.compile(day + _REST, re.IGNORECASE | re.ASCII): template for day, template in _DAYS.items()}
_NUMBER = "(?:0?[1-9]|1[0-2])"
_MONTH_FORMS = {
    re.compile(month, re.ASCII): template
    for month, template in {
        rf"{SIX_DIGITS}(?P<a>\.0)?": "%Y%m{a}",
        rf"{YEAR}(?P<a>[-/／M]){_NUMBER}": "%Y{a}%m",
        # With one digit, it may be an October that a spreadsheet took for a number.
        rf"{YEAR}\.(?:0[1-9]|1[0-2])": "%Y.%m",
        rf"{YEAR}(?P<a> ?年 ?){_NUMBER}(?P<b> ?月份?)": "%Y{a}%m{b}",
        rf"{_NUMBER}(?P<a>[-/]){YEAR}": "%m{a}%Y",
        rf"(?P<month>{MONTH_NAME})(?P<a>[-/ ]?|[.,] )(?P<year>{YEAR}|\d\d)": "{M}{a}{Y}",
        rf"{YEAR}(?P<a>[-/ ])(?P<month>{MONTH_NAME})": "%Y{a}{M}",
    }.items()
}


def format_of(text: str, order: DateOrder) -> str | None:
    for pattern, template in _FORMS.items():
        if match := pattern.fullmatch(text):
            parts = match.groupdict("")
            day = _day_format(template, parts, order)
            return day and day + parts["weekday"] + _clock_format(parts)
    return None


def month_format_of(text: str) -> str | None:
    for pattern, template in _MONTH_FORMS.items():
        if match := pattern.fullmatch(text):
            parts = match.groupdict("")
            return template.format(**parts, Y=_year_format(parts), M=_month_name_format(parts))
    return None


def _day_format(template: str, parts: dict[str, str], order: DateOrder) -> str | None:
    year = _year_format(parts)
    if order == "ymd" and year == "%Y" and "{A}" in template:
        return None
    first, second, third = ({"d": "%d", "m": "%m", "y": year}[letter] for letter in order)
    return template.format(**parts, Y=year, M=_month_name_format(parts), A=first, B=second, C=third)


def _year_format(parts: dict[str, str]) -> str:
    return "%y" if len(parts.get("year", "")) == 2 else "%Y"


def _month_name_format(parts: dict[str, str]) -> str:
    name = parts.get("month", "").lower()
    return "%bt" if name == "sept" else "%B" if len(name) > 3 else "%b"


def _clock_format(parts: dict[str, str]) -> str:
    if not parts["h"]:
        return ""
    seconds = f"{parts['m']}%S{'.%f' if parts['fraction'] else ''}" if parts["m"] else ""
    hour, half = ("%I", parts["half"][:-2] + "%p") if parts["half"] else ("%H", "")
    hour = f"%p{parts['noon'][2:]}%I" if parts["noon"] else hour
    return f"{parts['gap']}{hour}{parts['h']}%M{seconds}{parts['end']}{half}"


def is_date(text: str) -> bool:
    zoned = _match_zoned(text)
    return bool(format_of(zoned[1] if zoned else text, "dmy"))
