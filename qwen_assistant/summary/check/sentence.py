"""Picks out of one sentence everything that can be checked."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from qwen_assistant.language.calendar import months_from
from qwen_assistant.language.numbers import CHINESE_NUMBER, Quantity, find_quantities, to_integer
from qwen_assistant.language.periods import Period, find_dates
from qwen_assistant.language.units import UNIT_PATTERN
from qwen_assistant.language.words import Span, blank, fold
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.amounts import WrittenAmount
from qwen_assistant.summary.figures.grids import CLOCK

_CITATIONS = re.compile(r"(?:[\[【]\d{1,4}(?:\s?[,、]\s?\d{1,4})*[\]】] ?)+")
_MONTH_AND_DAY = re.compile(r"(?<![\d/.])(1[0-2]|0?[1-9])/([0-3]?\d)(?![\d/])")
_LIST_NUMBER = re.compile(
    r"^\s*(?:[-*•·]\s+)?(?:\d{1,2}[.、)](?!\d)|\(\d{1,2}\)|[一二三四五六七八九十][、.])|^\s*[-*•·](?!\d)"
)
_HOUR = rf"(?<![\d.])(?<!\d:)(?P<hour>\d{{1,2}}|{CHINESE_NUMBER})"
_DAY_PART = r"(?:(?P<part>上午|早上|早|凌晨|中午|下午|傍晚|晚上|晚)\s?)?"
_CLOCKS = [
    re.compile(rf"{_DAY_PART}{_HOUR}:(?P<minute>\d\d)(?::\d\d)?(?:\s?(?P<half>[ap])\.?m\b\.?)?"),
    re.compile(rf"{_HOUR}(?P<minute>)(?P<part>)\s?(?P<half>[ap])\.?m\b\.?"),
    re.compile(
        rf"{_DAY_PART}{_HOUR}\s?(?:点钟?|时)(?:(?P<minute>半|\d\d|[二三四五]?十[一二三四五六七八九]?)分?)?"
        r"(?![一二三四五六七八九零]|建议|提醒|注意|需要|值得)(?P<half>)"
    ),
]
_BARE_YEAR = re.compile(rf"(?<![\d.,¥$])\d{{4}}(?![.,]?\d|\s?(?:{UNIT_PATTERN}|[万亿]))")
_RECURRING = re.compile(r"每个?(?=周|星期|礼拜)|\bevery(?= \w+day)|(?<=[a-z]{3}day)s\b")
# Numerals that are only words.
_IDIOMS = re.compile(
    r"十分(?!钟|之)|万一|[五十六七八]一(?=假|黄|期|长|小|劳|儿|节)|一[点些起般定直下样致共律旦并同切路会]|[唯统单专之逐]一|进一步|一[个位名]?[一]"
    r"|一[年天月周](?=[有可])|\bhalf-year\b"
    r"|(?<=[元块])一(?:个月|晚|天|年|小时)|[一二三四]是|[上下前后这那哪同每另]一|[两二三][者侧边旁]|一一|零[食售钱件]|一度|一[年天日月周]中"
    r"|\b(?:one of|no one|one another|(?:this|that|the|each|every|which|any|new|quiet|good) one|one's|one-\w+|"
    r"(?:first|second|other|latter) half)\b"
)


@dataclass(frozen=True)
class ParsedSentence:
    """A sentence of a draft or a passage, with its citations, dates and amounts picked out."""

    # Folded, with list numbers and citations turned to spaces.
    text: str
    # As `text`, with each name, date and amount struck out, so that cues are found only between them.
    gaps: str
    # By the position where each run of citations starts.
    citation_runs: dict[int, list[int]]
    dates: list[Period]
    amounts: list[WrittenAmount]
    list_number: int | None

    @property
    def citations(self) -> list[int]:
        return [number for run in self.citation_runs.values() for number in run]

    @property
    def figures(self) -> list[Span]:
        """Where its amounts stand."""
        return [amount.span for amount in self.amounts]

    def citations_for(self, span: Span) -> list[int]:
        """A citation covers what stands before it."""
        return next((run for start, run in self.citation_runs.items() if start >= span[1]), [])

    def clause_at(self, span: Span) -> Span:
        breaks = [match.span() for match in cues.CLAUSE_BREAK.finditer(self.gaps)]
        start = max((end for _, end in breaks if end <= span[0]), default=0)
        return start, min((begin for begin, _ in breaks if begin >= span[1]), default=len(self.gaps))

    def between(self, first: Span, second: Span) -> str:
        return self.gaps[first[1] : second[0]]


def read_sentence(original: str, names: list[Span], today: date, years: Collection[int] = ()) -> ParsedSentence:
    """`names` are struck out first. A bare number among `years` is read as that year."""
    text = fold(original)
    citations = {run.start(): [int(n) for n in re.findall(r"\d+", run[0])] for run in _CITATIONS.finditer(text)}
    number = re.match(r"\s*(\d{1,2})[.、)](?!\d)", text)
    for pattern in (_CITATIONS, _LIST_NUMBER):
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    relative = [match.span() for pattern in (cues.PREVIOUS_ROW, cues.NEXT_ROW) for match in pattern.finditer(text)]
    # "Every Friday" is no period to query, but it is a claim to check.
    single = _RECURRING.sub(lambda match: " " * len(match[0]), blank(text, [*names, *relative]))
    dates = [period for period in find_dates(single, today) if not _is_length_of_time(period)]
    for match in _BARE_YEAR.finditer(blank(single, (period.span for period in dates))):
        if int(match[0]) in years:
            dates.append(Period(*months_from(int(match[0]), 1, 12), match[0], match.span()))
    for match in _MONTH_AND_DAY.finditer(blank(single, (period.span for period in dates))) if years else ():
        for period in find_dates(f"{match[1]}月{match[2]}日", today):
            dates.append(replace(period, text=match[0], span=match.span()))
    dates.sort(key=lambda period: period.span)
    gaps = blank(text, [*names, *(period.span for period in dates)])
    quantities = list(_clock_times(gaps))
    gaps = blank(gaps, (quantity.span for quantity in quantities))
    wording = [
        match.span()
        for pattern in (cues.ORDINAL, cues.PREVIOUS_ROW, cues.NEXT_ROW, _IDIOMS)
        for match in pattern.finditer(gaps)
    ]
    # The case of "m" tells metres from millions.
    cased = "".join(o if o == "M" else g for o, g in zip(original, blank(gaps, wording), strict=True))
    quantities += [q for q in find_quantities(cased) if _is_claim(q, gaps)]
    amounts = [WrittenAmount.read(quantity, text) for quantity in sorted(quantities, key=lambda q: q.span)]
    return ParsedSentence(
        text, blank(gaps, (q.span for q in quantities)), citations, dates, amounts, int(number[1]) if number else None
    )


def _is_length_of_time(period: Period) -> bool:
    """In a reply, "3天前" and "in 3 days" are far more often a rule's notice period than a date."""
    return re.search(r"[前后]$|^in ", period.text) is not None


def _clock_times(text: str) -> Iterator[Quantity]:
    for pattern in _CLOCKS:
        for match in pattern.finditer(text):
            if match["hour"] in ("一", "两", "三") and not (match["part"] or match["minute"]):
                continue
            try:
                hour, minute = to_integer(match["hour"]), to_integer((match["minute"] or "0").replace("半", "30"))
            except ValueError:
                continue
            is_late = match["half"] == "p" or match["part"] in ("下午", "傍晚", "晚上", "晚")
            hour += 12 * (is_late and hour < 12) - 12 * (match["half"] == "a" and hour == 12)
            text = blank(text, [match.span()])
            yield Quantity(match.span(), Decimal(hour * 60 + minute), Decimal(0), CLOCK, in_words=False)


def _is_claim(quantity: Quantity, text: str) -> bool:
    before, written, after = text[: quantity.span[0]], text[slice(*quantity.span)], text[quantity.span[1] :]
    is_counter = quantity.unit is None or quantity.unit.dimension == "count"
    if is_counter and quantity.value < 10 and cues.NOT_DATA.match(after):
        return False
    if not quantity.in_words:
        return True
    if quantity.value == 1 and (is_counter or re.search("[天周人]$|day|week", written)):
        return cues.INSISTS_ON_ONE.search(before) is not None
    # One Chinese numeral with no unit is part of a word.
    return quantity.unit is not None or len(written) > 1
