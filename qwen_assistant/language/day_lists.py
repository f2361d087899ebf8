"""Days that need not follow one another, as a reply writes them."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby

from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import join
from qwen_assistant.language.words import Language


def format_day_list(days: Iterable[date], language: Language) -> str:
    """Each run of days as one range."""
    runs = groupby(enumerate(sorted(set(days))), key=lambda item: item[1].toordinal() - item[0])
    in_runs = ([day for _, day in run] for _, run in runs)
    return join((format_days(run[0], run[-1], language) for run in in_runs), language)
