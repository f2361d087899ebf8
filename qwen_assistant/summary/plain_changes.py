"""Phrases that compare two figures: two columns of a row, or the rows of two periods."""

import re
from datetime import date
from decimal import Decimal

from qwen_assistant.answer import EvidenceLocation
from qwen_assistant.language.numbers import format_number
from qwen_assistant.summary.figure_links import difference, linked
from qwen_assistant.summary.lines import capitalised, format_cell, signed
from qwen_assistant.summary.result_phraser import ResultPhraser

_ROUNDING = Decimal("0.005")


def change_in(words: ResultPhraser, row: int) -> str | None:
    """ "20 more (+25%)", for the figures 100, 80, 20 and 25%."""
    figures = _figures_ending_in_a_rate(words, row, 4)
    if figures is None:
        return None
    now, before, gap, percent = figures
    if max(abs(now - before - gap), abs(100 * gap / before - percent)) > _ROUNDING:
        return None
    cells = [EvidenceLocation(row=row, column=column) for column in words.measures]
    amount = words.value(row, words.measures[2])
    if gap < 0:
        fall = format_cell(before - now, words.table.fields[words.measures[2]], words.language)
        amount = linked(fall, cells[1], cells[0], expression=difference(before, now))
    key = "figure_rose" if gap > 0 else "figure_fell" if gap else "figure_held"
    return words.say(key, amount=amount, percent=linked(f"{signed(percent)}%", cells[3]))


def share_in(words: ResultPhraser, row: int) -> str | None:
    """ "25%", for the figures 20, 80 and 25%."""
    figures = _figures_ending_in_a_rate(words, row, 3)
    if figures is None or abs(100 * figures[0] / figures[1] - figures[2]) > _ROUNDING:
        return None
    return linked(f"{format_number(figures[2])}%", EvidenceLocation(row=row, column=words.measures[2]))


def _figures_ending_in_a_rate(words: ResultPhraser, row: int, count: int) -> list[Decimal] | None:
    if len(words.measures) != count or words.table.fields[words.measures[-1]].unit != "%":
        return None
    figures = [figure for column in words.measures if (figure := words.number(row, column)) is not None]
    return figures if len(figures) == count and figures[1] > 0 else None


def changes_between_periods(words: ResultPhraser) -> list[str]:
    """For a result of two periods, a sentence for each measure that compares the later with the earlier."""
    table = words.table
    if not words.labels or len(table.rows) != 2 or table.has_ties:
        return []
    label = words.labels[0]
    whens = [row[label] for row in table.rows]
    if not all(isinstance(when, date) or re.fullmatch(r"(19|20)\d\d(-\d\d){0,2}", str(when)) for when in whens):
        return []
    # Order 2003 is not the year after order 2002.
    if str(whens[0]).isdigit() and not re.search("年|year|yr", words.name(label), re.IGNORECASE):
        return []
    if whens[0] == whens[1]:
        return []
    pair = (0, 1) if str(whens[0]) > str(whens[1]) else (1, 0)
    first, second = (words.label(row, [label]) for row in pair)
    sentences = []
    for position, figure in enumerate(table.derived):
        if figure.kind == "change" and figure.rows == pair:
            percent = words.say("no_change")
            if figure.value is not None:
                percent = linked(f"{signed(figure.value)}%", EvidenceLocation(derived=position))
            name = words.name(figure.column)
            sentences.append(capitalised(words.say("change", name=name, first=first, second=second, percent=percent)))
    return sentences
