"""A long run of days or months, told by its peak, its low and its end. Its first rows would say little."""

from datetime import date, datetime
from decimal import Decimal
from itertools import pairwise

from qwen_assistant.answer import TableEvidence, as_decimal
from qwen_assistant.answer.display.timeline import is_dated
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.summary.lines import Line, format_cell

_MAX_TIED = 3


def series_lines(table: TableEvidence, name: str, period: str, language: Language) -> list[Line]:
    """Nothing, unless the table is one measure over all of its days or months, in their order."""
    grain = _grain(table)
    if grain is None:
        return []
    when, measure = table.fields
    figures: list[Decimal] = [as_decimal(row[1]) or Decimal(0) for row in table.rows]

    def line(key: str, rows: list[int]) -> Line:
        whens = [format_cell(table.rows[row][0], when, language) for row in rows[:_MAX_TIED]]
        whens += ["…"] * (len(rows) > _MAX_TIED)
        value = format_cell(table.rows[rows[0]][1], measure, language)
        named = f"{when.name} " * (grain == "periods") + join(whens, language)
        return Line(say(key, language, when=named, value=value))

    subject = say("series_in", language, name=name, period=period) if period else name
    lead = say(f"series_of_{grain}", language, name=subject[0].upper() + subject[1:], count=f"{table.total_rows:,}")
    highest, lowest = max(figures), min(figures)
    totals = (format_cell(figure.value, measure, language) for figure in table.derived if figure.kind == "total")
    return [
        Line(lead),
        *(Line(say("series_total", language, value=total)) for total in totals),
        line("series_highest", [row for row, figure in enumerate(figures) if figure == highest]),
        line("series_lowest", [row for row, figure in enumerate(figures) if figure == lowest]),
        line("series_last", [len(figures) - 1]),
    ]


def _grain(table: TableEvidence) -> str | None:
    if table.title or table.is_limited or [column.is_measure for column in table.fields] != [False, True]:
        return None
    whens = [row[0] for row in table.rows]
    are_days = all(isinstance(when, date) and not isinstance(when, datetime) for when in whens)
    if not (are_days or all(isinstance(when, str) and is_dated(when) for when in whens)):
        return None
    if whens != sorted(set(whens)) or any(as_decimal(row[1]) is None for row in table.rows):
        return None
    # A week, a quarter or a month may be given as its first day.
    is_daily = are_days and min((later - earlier).days for earlier, later in pairwise(whens)) == 1
    return "days" if is_daily else "periods" if are_days else "months"
