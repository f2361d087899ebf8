"""Words that point to a day without naming it: "that day", "the busiest day last month"."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.words import PhraseMatch, blank, fold, language_of, phrase_book

_SHIFTS = {"same": 0, "day_before": -1, "day_after": 1}
_THEN = re.compile(r"到时候?|届时|当时|[那这]几天|那些天|\b(?:(?:on )?those days|then(?=\W*$))")
_ASKS_WHICH_DAY = re.compile(
    r"哪一?[天日]|哪[几些\d两三四五]天|几号|哪个(?:周末|日子)|最.{1,4}的.?(?:天|日子)|[挑选找].{0,8}(?:天|日子)|(?:什么|啥)时候去"
    r"|\b(?:which|what) (?:\w+ )?(?:of (?:those|these) )?(?:day|date|weekend)s?\b"
    r"|\b(?:\w+est|(?:most|least) \w+|worst) (?:\w+ )?days?\b"
    r"|\bdays? with the\b"
)
_DESCRIBED_IN_CHINESE = re.compile(
    r"(?P<what>[^，,。？?]*最[^，,。？?的那]{1,4})的?(?:那一?天|一天|那?日子|那?(?P<count>[\d两三四五几])天|那日)(?![是为]?[哪几][天号一])"
)
_DRY_AND = re.compile(
    r"^(?P<first>[^，,]*哪一?天[不没]会?[下有]雨)[，,]?(?:而且|并且|且|又|还)?(?P<second>[^，,那]*[少挤空])\W*$"
)
_SUPERLATIVE = r"(?:\w+est|best|worst|(?:most|least) \w+)"
_DESCRIBED_IN_ENGLISH = re.compile(
    rf"\b(?:on|for) (?P<what>(?:the|our|█+'s) (?:(?:\w+ )?{_SUPERLATIVE} (?:\w+ )?days?(?: (?:for|by) \w+)?"
    r"|day (?:with|that had|we had) the (?:\w+est|most|least) (?:\w+ )??\w+)(?: (?:of |in |during )?█+)?)"
    r"(?=\W*$| and )"
)


def asks_which_day(question: str) -> bool:
    return _ASKS_WHICH_DAY.search(fold(question)) is not None


def day_pointer(text: str) -> PhraseMatch[str] | None:
    pointers = [found for found in phrase_book("from_period").find(text) if found.meanings[0] in _SHIFTS]
    then = _THEN.search(fold(text))
    return pointers[0] if pointers else PhraseMatch(then.span(), ("same",)) if then else None


def with_day(text: str, day: str) -> str:
    """`day` in the place of "that day", or else where a date would stand."""
    if pointer := day_pointer(text):
        return text[: pointer.span[0]] + day + text[pointer.span[1] :]
    if language_of(text) == "zh":
        return f"{day} {text}"
    body = text.rstrip("?!. ")
    return f"{body} {day}{text[len(body) :]}"


def with_dates(text: str, days: Sequence[date]) -> str:
    pointer = day_pointer(text)
    written = [str(day + timedelta(_SHIFTS[pointer.meanings[0]] if pointer else 0)) for day in sorted(days)]
    if len(days) > 2 and (max(days) - min(days)).days == len(days) - 1:
        return with_day(text, f"{written[0]}~{written[-1]}")
    return with_day(text, ("和" if language_of(text) == "zh" else " and ").join(written))


def described_day(question: str, today: date) -> tuple[str, str] | None:
    """Splits a question about a day that must first be found: which day it is, and the rest about "that day"."""
    if "最" in question and (match := _DESCRIBED_IN_CHINESE.search(question)):
        rest = f"{question[: match.start()]}那天{question[match.end() :]}"
        is_more_asked = not phrase_book("filler", "query").covers(
            re.split("[，,。]", question[match.end() :].lstrip("，,"))[0]
        )
        return (f"{match['what']}的是哪{match['count'] or ''}天", rest) if is_more_asked else None
    if "哪" in question and (match := _DRY_AND.search(question)):
        return match["first"], f"那天 哪天{match['second']}"
    if " day" not in question:
        return None
    dateless = blank(fold(question), (period.span for period in find_periods(question, today)))
    if not (match := _DESCRIBED_IN_ENGLISH.search(dateless)):
        return None
    start, end = match.span("what")
    verb = "will be" if re.search(r"\bwill\b", dateless) else "was"
    return f"What {verb} {question[start:end]}?", f"{question[:start]}that day{question[end:]}"
