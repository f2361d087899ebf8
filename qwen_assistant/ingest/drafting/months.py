"""Tells a column of months from one of codes, amounts or school years that are written the same way."""

import re
from collections.abc import Collection

from qwen_assistant.ingest.drafting.cues import spelled_words
from qwen_assistant.ingest.drafting.measures import kind_by_name

YEAR = r"(?:19|20)\d\d"
SIX_DIGITS = rf"{YEAR}(?:0[1-9]|1[0-2])"
TWO_YEARS = rf"(?P<first>{YEAR}) ?[-/–~] ?(?:19|20)?(?P<second>\d\d)"
MONTH_NAME = (
    "(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)

# Of a name's words, with a space between them.
_MONTH = re.compile(
    r"(?:^| )(?:\w*month|mon|mth|ym|yyyymm|yearmo|period|month year|月|月 [份度]|期 间|[账帐属计] 期)"
    r"(?: (?:id|key|code|no))?$|^(?:month|period) of"
)
# "This month" and 3月 stand above amounts.
_AMOUNT_OF_A_MONTH = re.compile(
    r"(?:^| )(?:per|by|for|in|this|last|next|prior|previous|current|fiscal) "
    r"|[\d一二三四五六七八九十本上下当每按个] 月|[本上] 期"
)
_DATE = re.compile(r"(?:date|日 期)$")
_OTHER_SPAN = re.compile(
    r"\b(?:week|wk|quarter|qtr|term|semester|season|fiscal|issue|version|batch)|[周季批版]|学 [期年]"
)


def names_a_month(name: str) -> bool:
    words = " ".join(spelled_words(name))
    return bool(_MONTH.search(words)) and not _AMOUNT_OF_A_MONTH.search(words)


def are_months(name: str, values: Collection[str]) -> bool:
    """Of a column's distinct values, each of which can be read as a month."""
    if names_a_month(name):
        return True
    words, kind = " ".join(spelled_words(name)), kind_by_name(name)
    is_something_else = kind in ("key", "sum", "value") or _OTHER_SPAN.search(words)
    if all(re.fullmatch(SIX_DIGITS, value) for value in values):
        is_unnamed = kind in (None, "time") and not is_something_else
        return bool(_DATE.search(words)) or (is_unnamed and _run_over_new_year(values))
    if all(re.fullmatch(r"\d\d?[-/]\d{4}|\d{4}[-/]\d\d?", value) for value in values):
        return not is_something_else and not all(map(spans_two_years, values))
    # 2026.03 may be a number, and Mar-26 a day.
    return kind != "key" and all(re.search(r"\d{4}", value) and not re.fullmatch(r"[\d.]+", value) for value in values)


def _run_over_new_year(values: Collection[str]) -> bool:
    """Serial numbers and postcodes do not leap from 202512 to 202601."""
    months = {int(value[:4]) * 12 + int(value[4:]) for value in values}
    return len({value[:4] for value in values}) > 1 and max(months) - min(months) + 1 == len(months) > 2


def spans_two_years(text: str) -> int | None:
    """The first year of 2025/26."""
    found = re.search(rf"{TWO_YEARS}(?![-/.]?\d)", text)
    return int(found["first"]) if found and (int(found["first"]) + 1) % 100 == int(found["second"]) else None
