"""Describes a long time series by its peak, its low and its last value. Its first rows would say little."""

from datetime import date, datetime
from decimal import Decimal
from itertools import pairwise

from qwen_assistant.answer.display.timeline import is_dated
from qwen_assistant.language.calendar import format_day
from qwen_assistant.language.messages import join
from qwen_assistant.summary.result_phraser import ResultPhraser

_MAX_TIED = 3


def series_sentences(words: ResultPhraser) -> list[str]:
    """Nothing, unless the table is one measure over all of its days or months, in their order."""
    grain = _grain(words)
    if grain is None:
        return []
    figures = [words.number(row, 1) or Decimal(0) for row in range(len(words.table.rows))]
    highest, lowest = max(figures), min(figures)
    if highest == lowest:
        return []

    def point(rows: list[int]) -> str:
        whens = [*(words.value(row, 0) for row in rows[:_MAX_TIED]), *["…"] * (len(rows) > _MAX_TIED)]
        is_a_first_day = grain == "periods" and whens[0] == format_day(words.table.rows[rows[0]][0], words.language)
        named = f"{words.name(0)} " * is_a_first_day + join(whens, words.language)
        return words.with_details(words.value(rows[0], 1), [named])

    peaks, lows = ([row for row, figure in enumerate(figures) if figure == end] for end in (highest, lowest))
    last, total = len(figures) - 1, words.total(1)
    span = words.say(f"series_of_{grain}", count=words.count)
    lead = words.say("series_total", span=span, total=total) if total else span
    ends = words.say("series_ends", highest=point(peaks), lowest=point(lows))
    ends += "" if [last] in (peaks, lows) else words.say("series_last", last=point([last]))
    return [words.headed(words.table.title or words.name(1), lead) + words.say("sentence", words=ends)]


def _grain(words: ResultPhraser) -> str | None:
    table = words.table
    if (words.labels, words.measures) != ([0], [1]) or not words.is_ranked(1):
        return None
    whens = [row[0] for row in table.rows]
    are_days = all(isinstance(when, date) and not isinstance(when, datetime) for when in whens)
    if not (are_days or all(isinstance(when, str) and is_dated(when) for when in whens)):
        return None
    if whens != sorted(set(whens)) or any(words.number(row, 1) is None for row in range(len(whens))):
        return None
    # A week, a quarter or a month may be given as its first day.
    is_daily = are_days and min((later - earlier).days for earlier, later in pairwise(whens)) == 1
    return "days" if is_daily else "periods" if are_days else "months"
