"""Weeks, months and years named by the calendar: "March", 第三季度, 第12周, "the 1990s"."""

import re
from dataclasses import replace
from datetime import date

from dateutil.relativedelta import relativedelta

from qwen_assistant.language.calendar import Days, containing, months_from
from qwen_assistant.language.dates.mention import DateMention
from qwen_assistant.language.dates.rules import RULES
from qwen_assistant.language.dates.vocabulary import (
    COUNT,
    EN_COUNT,
    EN_FULL_MONTH,
    EN_LINK,
    EN_MONTH,
    EN_ORDINAL,
    EN_SHIFT,
    EN_SHORT_MONTH,
    EN_YEAR,
    EN_YEAR_IN_WORDS,
    FOUR_DIGIT_YEAR,
    LINK,
    MAY_AS_A_VERB,
    MONTH,
    SHIFTS,
    SHORT_YEAR,
    WEEK,
    WRITTEN_YEAR,
    YEAR,
    Match,
    after_any,
    anchor_year,
    is_amount,
    month_of,
    number,
    unit_of,
    year_of,
)

# A bare number is taken for a year only in this range.
_LIKELY_YEAR = r"(?<![\w.,/-])(?:199\d|20[0-3]\d)(?![\w/]|[-,.]\d)"
_A_SUM_OF = r"(?<!end)(?<!start)(?<!ing)(?<!half)(?<!ter)(?<!week)(?<!day)(?<!dle)(?<!all) (?:of|for|about) $"
_DECADES = {"twenties": 20, "thirties": 30, "forties": 40, "fifties": 50, "sixties": 60, "seventies": 70}
_DECADES |= {"eighties": 80, "nineties": 90, "noughties": 0}


def _is_an_ordinary_word(match: Match) -> bool:
    before, after = match.string[max(0, match.start() - 12) : match.start()], match.string[match.end() :][:12]
    if re.search(r"\b(?:in|of|for|from|since|during|until|through|between) $", before):
        return False
    return match["month"] in ("march", "may", "mar") and bool(
        re.search(r"\b(?:a|i|we|you|he|she|it|they|who|will|can|not|people|protest|long|wedding) $", before)
        or (match["month"] != "may" and re.match(r" (?:on|past|down|forward|along|across|into|band)\b", after))
        or (before.endswith("the ") and re.match(r" (?:is|was|starts?|begins?)\b|[.?]|$", after))
    )


@RULES.resolves(
    rf"(?:(?<![每这那哪同第])|(?=\d)){MONTH} ?月份?(?![卡票饼])",
    r"(?<![\d.])(?P<anchor>(?:19|20)\d\d)[-/](?P<month>\d\d)(?![-/\d])",
    rf"{EN_MONTH}\.? ?,? (?:of )?(?P<anchor>{EN_YEAR})",
    rf"\b(?P<month>{EN_FULL_MONTH.replace('|may', '')}|{EN_SHORT_MONTH})\b",
    rf"{after_any('in', 'of', 'to', 'for', 'from', 'during', 'since', 'until', 'through', 'between')}(?P<month>may)\b",
    r"\b(?P<month>may)(?=[:,.?)'-]| [(\d]|$|[^ -~]"
    r"| (?:and|or|was|had|saw|with|at|to|respectively|vs|versus|through|compared|sales|revenue|orders|totals?)\b)",
    kind="month",
    cycle="year",
    unless=_is_an_ordinary_word,
    in_replies=True,
)
@RULES.resolves(
    rf"{after_any('and', 'or', 'vs', 'versus', 'than', 'early', 'late', 'mid', 'about', 'before', 'after', 'by')}"
    rf"(?P<month>may)\b{MAY_AS_A_VERB}",
    rf"{MONTH}(?=(?:[、和与及](?:1[0-2]|[1-9]|十[一二]?|[一二三四五六七八九]))+月)",
    rf"(?P<anchor>{FOUR_DIGIT_YEAR}) ?[-/,]? ?{EN_MONTH}(?!\.? \d{{4}})",
    rf"{EN_MONTH}(?:[-/,]| ?(?='))(?P<anchor>{FOUR_DIGIT_YEAR}|'\d\d\b)",
    r"(?<![\d./-])(?P<anchor>(?:19|20)\d\d) ?[-/] ?(?P<month>1[0-2]|0?[1-9])(?![\d%]|[-/.]\d)",
    r"(?<![\d./])(?<!\d-)(?P<month>1[0-2]|0?[1-9]) ?[-/] ?(?P<anchor>(?:19|20)\d\d)(?![\d/]|[-.]\d\d?\b)",
    kind="month",
    cycle="year",
)
@RULES.resolves(
    r"(?<![\w.])(?P<anchor>20[0-3]\d)(?:\.|(?=\d\d))(?P<month>1[0-2]|0?[1-9])(?![\w]|\.\d)",
    kind="month",
    unless=is_amount,
)
def _calendar_month(match: Match, today: date) -> Days:
    return months_from(anchor_year(match, today), month_of(match["month"]))


@RULES.resolves(
    rf"(?<!月){MONTH} ?{LINK} ?{MONTH.replace('<month>', '<last>')}月份?(?! ?[\d一二三四五六七八九十]+[日号])",
    kind="stretch",
    cycle="year",
    in_replies=True,
)
def _months_of_year(match: Match, today: date) -> Days:
    first, last = number(match["month"]), number(match["last"])
    if last > 12:
        raise ValueError("no such month")
    return months_from(today.year, first, (last - first) % 12 + 1)


@RULES.resolves(
    r"(?<![上下这每哪近同前])第?(?:(?<=第)(?=.个季度)|(?=.季度))(?P<nth>[一二三四1-4])个?季度",
    r"(?<![a-z])q(?P<nth>[1-4])(?!\d)",
    r"\b(?P<nth>first|second|third|fourth|1st|2nd|3rd|4th)[- ]quarter\b",
    kind="quarter",
    cycle="year",
    in_replies=True,
)
@RULES.resolves(
    r"\b(?P<anchor>(?:20)?[12]\d)q(?P<nth>[1-4])\b",
    r"\b(?P<nth>[1-4])q ?(?P<anchor>(?:20)?\d\d)\b",
    r"\bq(?P<nth>[1-4]) ?'?(?P<anchor>20\d\d|(?<=')\d\d)\b",
    r"\bquarter (?P<nth>[1-4]|one|two|three|four)\b",
    r"第(?P<nth>[一二三四1-4])季(?!度)",
    r"(?<![\d周期])第?(?P<nth>[一二三1-3])(?=(?:[、和与及]第?[二三四2-4])+季度)",
    kind="quarter",
    cycle="year",
)
def _quarter(match: Match, today: date) -> Days:
    return months_from(anchor_year(match, today), 3 * number(match["nth"]) - 2, 3)


@RULES.resolves(
    r"前(?P<last>[二两三23])季度(?P<nth>)",
    rf"第?(?P<nth>[一二三1-3]){LINK}第?(?P<last>[二三四2-4])季度",
    kind="stretch",
    cycle="year",
)
def _quarters(match: Match, today: date) -> Days:
    first = number(match["nth"] or "1")
    return months_from(today.year, 3 * first - 2, 3 * (number(match["last"]) - first + 1))


@RULES.resolves(
    r"(?P<half>[上下])半年",
    r"(?:(?<=年)|(?<=年的))(?P<half>[前后])半年",
    rf"\b(?P<half>first|second|1st|2nd|last|latter) half(?: of the year\b|(?=,? (?:of )?{EN_YEAR}))",
    rf"\b(?P<half>h[12])[ -]?(?:of )?(?P<anchor>{EN_YEAR})",
    r"(?<![\d.])(?P<anchor>20\d\d)[ -]?(?P<half>h[12])\b",
    r"(?<=年)(?P<half>h[12])\b",
    rf"{after_any('in', 'for', 'during')}(?P<half>h[12])\b",
    kind="half",
    cycle="year",
    in_replies=True,
)
def _half_year(match: Match, today: date) -> Days:
    return months_from(anchor_year(match, today), 1 if match["half"] in ("上", "前", "first", "1st", "h1") else 7, 6)


@RULES.resolves(
    rf"(?<![后的前册职业线])第 ?(?P<nth>{COUNT}) ?个?{WEEK}(?![一二三四五六日天末年岁期])",
    rf"\bweek (?:number |no\.? |#)?(?P<nth>{EN_COUNT})\b(?![%:]|[.,]\d| ?[ap]\.?m\b)",
    r"\b(?P<anchor>20\d\d)-?w(?P<nth>\d\d?)\b",
    kind="week",
    cycle="year",
    unless=lambda match: re.search(rf"\b(?:{EN_SHIFT}|per|a|each) $", match.string[: match.start()][-10:]),
)
def _week_of_year(match: Match, today: date) -> Days:
    return containing(date.fromisocalendar(anchor_year(match, today), number(match["nth"]), 1), "week")


def _is_a_number_of_years(match: Match) -> bool:
    """25年 is a year, but not in 超过25年 or 25年工龄. 10 to 20 are too often a length."""
    digits = f"{year_of(match['anchor'], date(2000, 1, 1)) % 100:02}"
    is_length = re.search(
        r"(?:[近满了达过前第约共续]|[大小多少高低]于|至少|未来|过去|[龄期限史][为是]?)$",
        match.string[: match.start()][-3:],
    )
    is_length = is_length or re.match(
        r"以[上下内]|[内前后来间多期]|左右|的?(?:工龄|经验|历史|老)", match.string[match.end() :][:4]
    )
    is_spelled = not match["anchor"][0].isdigit()
    return bool(is_length) or not (digits[0] in "09" or "21" <= digits <= "29" or (is_spelled and digits != "12"))


@RULES.resolves(
    rf"(?P<anchor>{WRITTEN_YEAR}) ?年(?!度?的?同[期月])度?",
    rf"{after_any('in', 'of', 'for', 'during', 'year', 'since', 'about')}(?P<anchor>{FOUR_DIGIT_YEAR})\b"
    r"(?! (?:yuan|people|metres|meters|orders|dollars|units|or (?:more|less|fewer))\b)",
    kind="year",
    unless=lambda match: match[0] == "2000" and re.search(_A_SUM_OF, match.string[: match.start()][-20:]),
    in_replies=True,
)
@RULES.resolves(rf"(?P<anchor>{SHORT_YEAR}) ?年(?!度?的?同[期月])度?", kind="year", unless=_is_a_number_of_years)
@RULES.resolves(
    rf"(?!2000)(?P<anchor>{_LIKELY_YEAR})",
    rf"{after_any('before', 'after', 'until', 'till', 'through', 'prior to')}(?P<anchor>{FOUR_DIGIT_YEAR})\b",
    rf"{after_any('in', 'of', 'year', 'since', 'during', 'until')}(?P<anchor>{EN_YEAR_IN_WORDS})",
    r"\b(?:cy|calendar year) ?(?P<anchor>20\d\d|\d\d)\b",
    kind="year",
    unless=lambda match: is_amount(match) or re.match("年?度?的?同[期月]", match.string[match.end() :][:6]),
)
def _calendar_year(match: Match, today: date) -> Days:
    return months_from(anchor_year(match, today), 1, 12)


def _is_no_span_of_years(match: Match) -> bool:
    is_round = int(match["first"]) % 50 == 0 == int(match["last"]) % 50 and not match[0].endswith("年")
    return match["first"] >= match["last"] or int(match["last"]) > 2040 or is_round or is_amount(match)


@RULES.resolves(
    rf"(?:\bfrom )?(?P<first>{FOUR_DIGIT_YEAR}){EN_LINK}(?P<last>{FOUR_DIGIT_YEAR})(?![-/]\d)",
    rf"\bbetween (?P<first>{FOUR_DIGIT_YEAR})(?: and |{EN_LINK})(?P<last>{FOUR_DIGIT_YEAR})(?![-/]\d)",
    rf"从?(?P<first>{FOUR_DIGIT_YEAR}) ?{LINK} ?(?P<last>{FOUR_DIGIT_YEAR})(?![-/]\d| ?年 ?\d+月)年?",
    kind="stretch",
    unless=_is_no_span_of_years,
)
def _years(match: Match, today: date) -> Days:
    return date(int(match["first"]), 1, 1), date(int(match["last"]), 12, 31)


@RULES.resolves(
    rf"(?:(?P<century>{COUNT}|[上本])个?世纪的?)?(?P<decade>(?<!\d)(?:19|20)?\d0|[二三四五六七八九]十)年代",
    r"\b(?P<century>)(?P<decade>(?:19|20)\d0)'?s\b",
    r"(?<=\bthe )'?(?P<century>)(?P<decade>\d0)'?s\b",
    rf"(?<=\bthe )(?P<century>nineteen )?(?P<decade>{'|'.join(_DECADES)})\b",
    kind="stretch",
)
def _decade(match: Match, today: date) -> Days:
    year = _DECADES[match["decade"]] if match["decade"] in _DECADES else number(match["decade"])
    century = match["century"]
    if year < 100 and century in ("上", "本"):
        year += 100 * (today.year // 100 + SHIFTS[century])
    elif year < 100 and century:
        year += 1900 if century.isascii() and not century.isdigit() else 100 * (number(century) - 1)
    elif year < 100:
        year = today.year - (today.year - year) % 100
    return months_from(year, 1, 120)


@RULES.resolves(
    rf"(?:(?<=\bin )|(?<=\bthe ))(?P<nth>{EN_ORDINAL}) century\b(?! fox)", rf"(?P<nth>{COUNT})世纪", kind="stretch"
)
def _century(match: Match, today: date) -> Days:
    return months_from(100 * (number(match["nth"]) - 1), 1, 1200)


@RULES.extends(
    rf"(?P<year>{YEAR})[的从]? ?@",
    rf"(?P<year>{FOUR_DIGIT_YEAR})(?:[ -]?|, | the |,? from )@(?!,? (?:of )?{FOUR_DIGIT_YEAR})",
    rf"@(?: ?, ?| | ?-)(?:of |in )?(?:the year )?(?P<year>{EN_YEAR}|'\d\d\b)"
    r"(?![-/.]\d\d?\b)(?! (?:yuan|people|units)\b)",
    rf"\b(?P<year>(?:{EN_SHIFT}) year)(?:'s| in| on| from)? @",
    in_replies=True,
)
def _in_year(match: Match, inner: DateMention) -> DateMention | None:
    if inner.repeats != "year":
        return None
    return replace(
        inner,
        repeats=None,
        resolve=lambda today: inner.resolve(today + relativedelta(year=year_of(match["year"], today))),
    )


@RULES.resolves(
    rf"(?P<anchor>{YEAR})的?(?:本|这个?)(?P<unit>月|季度)", r"\bthis (?P<unit>month|quarter) (?P<anchor>last year)\b"
)
def _this_month_in_year(match: Match, today: date) -> Days:
    return containing(today + relativedelta(year=anchor_year(match, today)), unit_of(match))
