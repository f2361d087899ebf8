"""Words that blur a date: 3月底, "early March", 今年夏天, "fiscal 2025".

They take the date's words with them, so that 3月底 is asked about and not read as all of March.
"""

from dataclasses import replace
from datetime import date

from qwen_assistant.language.calendar import Days, containing
from qwen_assistant.language.dates.mention import DateMention, Repeats, no_days
from qwen_assistant.language.dates.rules import RULES
from qwen_assistant.language.dates.vocabulary import (
    EN_SEASON,
    EN_YEAR,
    FOUR_DIGIT_YEAR,
    SHORT_YEAR,
    WHOLE_UNITS,
    Match,
    unit_of,
)

_CYCLES: dict[str, Repeats] = {"week": "week", "month": "month", "year": "year"}


@RULES.extends(
    r"@的?(?:年|月|季度?)?(?P<edge>初(?![级中步始次])|底(?![薪价部层])|末(?![位尾名])|尾(?![款号]))",
    r"\b(?P<edge>start|beginning|end) of (?:the )?@",
    kinds=WHOLE_UNITS,
)
def _edge(match: Match, inner: DateMention) -> DateMention | None:
    """It resolves to the first or the last day, which is what it means at the end of a range."""
    if inner.kind == "week" and match["edge"] == "末":
        return None
    is_start = match["edge"] in ("初", "start", "beginning")

    def resolve(today: date) -> Days:
        return containing(inner.resolve(today)[0 if is_start else 1], "day")

    unit = inner.kind if is_start and inner.kind != "half" else None
    return DateMention(inner.span, resolve, "edge", inner.repeats, unit, is_vague=True)


@RULES.reads(
    r"(?<![每生周各个按])(?P<unit>年|月|季度|季)(?P<edge>初(?![级中步始次])|底(?![薪价部层])|末(?![位尾名]))",
    r"\b(?P<edge>start|beginning|end) of (?:the )?(?P<unit>week|month|quarter|year)\b",
    r"\b(?P<unit>month|quarter|year)[- ](?P<edge>end)\b",
)
def _edge_of_current(match: Match) -> DateMention | None:
    unit = unit_of(match)
    return _edge(match, DateMention(match.span(), lambda today: containing(today, unit), unit, _CYCLES.get(unit)))


@RULES.extends(
    "(?:(?<=截[至止])|(?<=截[至止]到))@", r"(?:(?<=\bas of )|(?<=\bas of the )|(?<=\bas at the ))@", kinds="edge"
)
def _as_of_edge(match: Match, inner: DateMention) -> DateMention:
    return replace(inner, is_vague=False, kind="day", unit=None)


@RULES.extends(
    r"\b(?:early|late|mid|middle of|earlier|later)(?: in)?[- ](?:the )?@",
    r"@的?(?:(?:年|月)中(?![的,有最哪每各])|中(?=$|[,?。到至])|[早晚]些时候|上中旬|中下旬|[早中晚]期)",
    # In "why did sales fall last week", it is a verb.
    rf"\b(?:{EN_SEASON} of|(?!fall (?!\d)){EN_SEASON}|(?<=in )fall|(?<=the )fall) @"
    rf"|@(?:'s)? {EN_SEASON}\b(?! festival)",
    r"@的?(?:[春夏秋冬][天季]|[寒暑]假|暑[期运]|春运|[淡旺]季)",
    r"\b(?:fiscal|financial|academic|school)(?: year)? @|@ (?:fiscal|financial|academic|school) year\b",
    rf"@,? (?:of )?(?:fy|fiscal(?: year)?) ?(?:{EN_YEAR}|'?\d\d\b)|\bfy ?(?:\d\d){{1,2}}[ -]?@",
    rf"(?:{FOUR_DIGIT_YEAR}|{SHORT_YEAR})? ?[财学]年的?@|@ ?[财学]年",
    kinds=f"{WHOLE_UNITS} stretch",
)
@RULES.extends(
    r"@(?:前后|左右|前夕|[前后][二两三四五六七八九十\d几]+天|[前后]一周)",
    r"@ (?:weekend|season)\b|\baround @",
    kinds="day holiday",
)
@RULES.extends(r"(?:[农阴]历|\blunar )@", r"(?:康熙|雍正|乾隆|嘉庆|道光|咸丰|同治|光绪|民国).{1,4}年@|(?:民国|公元前)@")
def _blurred(match: Match, inner: DateMention) -> DateMention:
    return DateMention(inner.span, no_days, "stretch", inner.repeats, is_vague=True)


@RULES.extends(r"@[前后](?![一二两三四五六七八九十\d])", kinds="day holiday")
def _around_festival(match: Match, inner: DateMention) -> DateMention | None:
    """春节前 is the run-up to it, however long that is."""
    return _blurred(match, inner) if inner.holiday else None


@RULES.extends("(?:每一?|历|各|往)年的?@", r"\b(?:every|each) @|@ (?:of )?(?:every|each) year\b")
def _every_year(match: Match, inner: DateMention) -> DateMention | None:
    return _blurred(match, inner) if inner.repeats == "year" else None
