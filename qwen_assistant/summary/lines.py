"""A line of the plain rendering, and how that rendering formats a cell."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from qwen_assistant.answer import EvidenceLocation, ResultColumn, as_decimal, to_json_value, to_text
from qwen_assistant.errors import one_line
from qwen_assistant.language.calendar import (
    CHINESE_WEEKDAYS,
    WEEKDAYS,
    format_day,
    format_month,
    format_month_list,
    months_from,
)
from qwen_assistant.language.messages import say
from qwen_assistant.language.numbers import format_number
from qwen_assistant.language.units import spell_unit
from qwen_assistant.language.words import Language
from qwen_assistant.summary.figure_links import with_numbers_linked

# Such a column gives a month as its first day.
_NAMES_A_MONTH = re.compile(r"(?:\w+ )?month|年?月份?", re.IGNORECASE)


@dataclass(frozen=True)
class TemplateReplyLine:
    text: str
    # The row or day that it alone states, so that it can be left out if a model's draft has stated it already.
    row: int | None = None


def linked_notes(notes: list[str]) -> list[str]:
    return [with_numbers_linked(note, EvidenceLocation(note=position)) for position, note in enumerate(notes)]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def join_with_and(items: list[str], language: Language, chinese_comma: str = "、") -> str:
    if language == "zh" or len(items) == 1:
        return chinese_comma.join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def signed(value: Decimal) -> str:
    return "+" * (value > 0) + format_number(value)


def format_cell(value: Any, column: ResultColumn, language: Language) -> str:
    number = as_decimal(value)
    if number is not None and column.unit == "month" and number in range(1, 13):
        return format_month(int(number), language)
    if number is not None and column.unit == "weekday" and number in range(1, 8):
        return f"周{CHINESE_WEEKDAYS[int(number) - 1]}" if language == "zh" else WEEKDAYS[int(number) - 1]
    if number is not None and column.unit == "o'clock":
        return f"{number}:00–{number}:59"
    if number is not None and column.is_measure:
        # "Visitors: 12 people" says the same thing twice.
        is_counted = language == "en" and column.unit in ("人", "辆", "单")
        text = format_number(number)
        # 17,689.5 yuan is written 17,689.50.
        text += "0" * bool(column.unit in ("元", "yuan", "$", "€", "£", "¥") and re.search(r"\.\d$", text))
        if column.unit in ("$", "€", "£", "¥"):
            return re.sub(r"^(-?)", rf"\1{column.unit}", text)
        return text + spell_unit(None if is_counted else column.unit, language)
    if isinstance(value, date) and value.day == 1 and _NAMES_A_MONTH.fullmatch(column.name):
        return format_month_list([months_from(value.year, value.month)], language)
    if isinstance(value, datetime):
        return format_day(value.date(), language) + (f" {value:%H:%M}" if value.time() != time() else "")
    if isinstance(value, date):
        return format_day(value, language)
    shown = to_json_value(value)
    if shown is None:
        return say("no_value" if column.is_measure else "unknown_label", language)
    # Past 14 digits, a float's are noise.
    return one_line(f"{value:.14g}" if isinstance(value, float) else to_text(value), limit=200)
