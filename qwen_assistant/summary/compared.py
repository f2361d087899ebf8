"""Rows that hold two figures and then only how they compare."""

from decimal import Decimal

from qwen_assistant.answer import ResultColumn, Row, as_decimal
from qwen_assistant.language.messages import say
from qwen_assistant.language.numbers import format_number
from qwen_assistant.language.words import Language
from qwen_assistant.summary.cells import format_cell

_ROUNDING = Decimal("0.005")


def signed(value: Decimal) -> str:
    return "+" * (value > 0) + format_number(value)


def change_in(row: Row, fields: list[ResultColumn], language: Language) -> str | None:
    """ "20 more (+25%)", for the figures 100, 80, 20 and 25%."""
    figures = _figures_ending_in_a_rate(row, fields, 4)
    if figures is None:
        return None
    now, before, difference, percent = figures
    if max(abs(now - before - difference), abs(100 * difference / before - percent)) > _ROUNDING:
        return None
    amount = format_cell(abs(difference), [column for column in fields if column.is_measure][2], language)
    key = "figure_rose" if difference > 0 else "figure_fell" if difference else "figure_held"
    return say(key, language, amount=amount, percent=f"{signed(percent)}%")


def share_in(row: Row, fields: list[ResultColumn]) -> str | None:
    """ "25%", for the figures 20, 80 and 25%."""
    figures = _figures_ending_in_a_rate(row, fields, 3)
    is_a_share = figures is not None and abs(100 * figures[0] / figures[1] - figures[2]) <= _ROUNDING
    return f"{format_number(figures[2])}%" if figures and is_a_share else None


def _figures_ending_in_a_rate(row: Row, fields: list[ResultColumn], count: int) -> list[Decimal] | None:
    cells = [(column, as_decimal(value)) for column, value in zip(fields, row, strict=True) if column.is_measure]
    figures = [figure for _, figure in cells if figure is not None]
    return figures if len(cells) == len(figures) == count and cells[-1][0].unit == "%" and figures[1] > 0 else None
