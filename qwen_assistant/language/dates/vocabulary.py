"""The words and pattern pieces that date rules share, and their values."""

import re
from datetime import date

from dateutil.relativedelta import relativedelta

from qwen_assistant.language.calendar import CHINESE_WEEKDAYS, MONTHS, WEEKDAYS, length_of
from qwen_assistant.language.numbers import CHINESE_DIGITS, ENGLISH_NUMBER, to_integer

Match = re.Match[str]

WHOLE_UNITS = "week month quarter half year"
EN_SEASON = "(?:spring|summer|autumn|fall|winter)"
SHIFTS = {"上上": -2, "上": -1, "本": 0, "这": 0, "当": 0, "下": 1, "下下": 2, "上上上": -3, "下下下": 3}
SHIFTS |= {"大前": -3, "前": -2, "去": -1, "今": 0, "明": 1, "后": 2, "大后": 3}
SHIFTS |= {"last": -1, "previous": -1, "prior": -1, "this": 0, "current": 0, "next": 1, "upcoming": 1}
_UNITS = {"天": "day", "日": "day", "周": "week", "星期": "week", "礼拜": "week", "月": "month", "年": "year"}
_UNITS |= {"季度": "quarter", "季": "quarter", "wk": "week", "yr": "year", "qtr": "quarter"}
_MULTIPLES = {"fortnight": (2, "week"), "decade": (10, "year")}
_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
_ORDINAL_WORDS += " fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
_ORDINALS = {word: n for n, word in enumerate(_ORDINAL_WORDS.split(), 1)} | {"thirtieth": 30}
_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)} | {"正": 1, "冬": 11, "腊": 12}
_WEEKDAY_NUMBERS = {name[:3].lower(): number for number, name in enumerate(WEEKDAYS)}
_DIGIT_BY_DIGIT = str.maketrans("零〇○一二三四五六七八九", "000123456789")

COUNT = rf"(?<![\d.])(?:\d{{1,4}}|(?<![二三四五六七八九十百千])[{CHINESE_DIGITS}十百千]{{1,7}})"
SHIFT = "上上上|下下下|上上|下下|上|下|本|这"
# 线上月收入, 成本月报 and 查一下周收入 hold no date.
NOT_IN_A_WORD = (
    "(?!(?<=[以之线网加马])上|(?<=[以之线一剩旗])下|(?<=[成基版样资])本"
    "|(?<=[目当以之提])前|(?<=[最以之然])后|(?<=[昆三说证])明)"
)
WEEK = "(?:周|星期|礼拜)"
UNIT = "(?P<unit>天|日|周|星期|礼拜|月|季度|年)"
WRITTEN_YEAR = (
    r"(?:(?<![\d.])[12]\d{3}|[一二][〇○零一二三四五六七八九]{3}"
    r"|[二两]千(?:零[一二三四五六七八九]|零?[一二]?十[一二三四五六七八九]?)?)"
)
SHORT_YEAR = r"(?:(?<![\d.])\d\d|(?<![〇○零一二三四五六七八九十百千])[〇○零一二九][〇○零一二三四五六七八九])"
YEAR = rf"(?:{WRITTEN_YEAR}|{SHORT_YEAR}|{NOT_IN_A_WORD}(?:大?[前后]|[去今明本上])) ?年度?"
MONTH = r"(?P<month>(?<![\d.])\d{1,2}|(?<![二三四五六七八九十])(?:十[一二]?|[一二三四五六七八九]))"
DAY = r"(?P<day>(?<![\d.])\d{1,2}|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
LINK = "(?:-{1,2}|~|到|至)"

EN_COUNT = rf"(?:(?<![\d.])\d{{1,4}}|{ENGLISH_NUMBER})"
EN_SHIFT = "last|previous|prior|this|current|next|upcoming"
EN_UNIT = "(?P<unit>day|week|month|quarter|year)"
EN_LENGTH = rf"(?:{EN_COUNT}|\ban?)[ -]?(?:day|week|fortnight|month|quarter|year|decade)s?\b"
EN_LENGTHS = rf"(?P<length>{EN_LENGTH}(?:,? (?:and )?{EN_LENGTH}){{0,3}})"
_ONES = "one|two|three|four|five|six|seven|eight|nine"
_ORDINAL_IN_WORDS = rf"(?:(?:twenty|thirty)[- ](?:{'|'.join(list(_ORDINALS)[:9])})|{'|'.join(_ORDINALS)})"
EN_ORDINAL = rf"\b(?:\d{{1,2}}(?:st|nd|rd|th)|{_ORDINAL_IN_WORDS})\b"
EN_YEAR_IN_WORDS = (
    rf"\b(?:two thousand(?: (?:and )?{ENGLISH_NUMBER})?"
    rf"|(?:nineteen|twenty) (?:(?:oh|zero) (?:{_ONES})|(?!(?:{_ONES})\b){ENGLISH_NUMBER}))\b"
)
FOUR_DIGIT_YEAR = r"(?<![\d.])(?:19|20)\d\d(?![,.]?\d)"
EN_YEAR = rf"(?:{FOUR_DIGIT_YEAR}|\b(?:{EN_SHIFT}) year\b|{EN_YEAR_IN_WORDS})"
EN_FULL_MONTH = "|".join(name.lower() for name in MONTHS)
EN_SHORT_MONTH = "jan|feb|mar|apr|jun|jul|aug|sept|sep|oct|nov|dec"
MAY_AS_A_VERB = r"(?! (?:be|have|not|also|need|i|we|you|still|get|go|come|want|apply|vary|include|change)\b)"
EN_MONTH = rf"(?<![a-z])(?P<month>{EN_FULL_MONTH.replace('may', 'may' + MAY_AS_A_VERB)}|{EN_SHORT_MONTH})(?![a-z])"
EN_DAY = r"(?<![\d,:])(?<!\d\.)(?P<day>\d{1,2})(?:st|nd|rd|th)?(?![\d%]|[.,:]\d(?!\d{3}\b)|\xb0)\b"
EN_DAY_IN_WORDS = rf"\b(?P<day>{_ORDINAL_IN_WORDS})\b"
EN_FULL_WEEKDAY = "|".join(name.lower() for name in WEEKDAYS)
EN_SHORT_WEEKDAY = "mon|tues|tue|weds|wed|thurs|thur|thu|fri|sat|sun"
EN_WEEKDAY = rf"(?P<weekday>{EN_FULL_WEEKDAY}|{EN_SHORT_WEEKDAY})\b"
EN_LINK = r"(?: ?[-~] ?| (?:to|through|thru|until|till) )"

_BEFORE_AN_AMOUNT = re.compile(
    r"(?:\b(?:than|over|above|below|under|least|most|exceed\w*|top|first|last|id|no|number|code|room|order|equals?)\.?"
    r"|[#$¥€£<>=№]|超过?|大于|小于|高于|低于|多于|少于|等于|达到?|不到|不足|至少|最多|满|第|前"
    r"|[编单工型代]号[为是]?|[价额量数分][格为是在]?[为是在]?) ?$",
    re.ASCII,
)
_AFTER_AN_AMOUNT = re.compile(
    r" ?(?:[%+万亿千元块个人名位家单笔件次辆台条张份米号分款斤克吨户多余]|以[上下内]|左右|公[里斤]|k\b|m\b|km\b|kg\b"
    r"|(?:or (?:more|less|fewer|above|below)|yuan|rmb|usd|dollars|euros|people|orders|units|items|rows"
    r"|visitors|customers|points|metres|meters|miles|pounds|times|cars|vehicles|tickets"
    r"|students|employees|seats)\b)",
    re.ASCII,
)


def is_amount(match: Match) -> bool:
    """Whether the words around a number such as 2000 make it a quantity or a code."""
    before = match.string[max(0, match.start() - 12) : match.start()]
    return bool(_BEFORE_AN_AMOUNT.search(before) or _AFTER_AN_AMOUNT.match(match.string, match.end()))


def number(text: str) -> int:
    """12, 12th, 十二, 廿一, twelve, twelfth or twenty-first."""
    if text[0].isdigit():
        return int(text.rstrip("stndrh"))
    if text.isascii():
        return sum(
            _ORDINALS.get(word) or (1 if word in ("a", "an") else to_integer(word)) for word in re.split("[- ]", text)
        )
    return to_integer(text.removeprefix("初").replace("廿", "二十").replace("卅", "三十"))


def year_of(words: str, today: date) -> int:
    """去年, 25年, 二〇二五年, 2025, '25, "last year" or "twenty twenty". Two digits reach at most 20 years ahead."""
    words = re.sub(r"(?: ?年度?| year)$|^'", "", words).translate({} if "千" in words else _DIGIT_BY_DIGIT)
    if words in SHIFTS:
        return today.year + SHIFTS[words]
    if words.startswith("two thousand"):
        return 2000 + sum(map(to_integer, re.findall(ENGLISH_NUMBER, words)[1:]))
    if words.startswith(("nineteen", "twenty")):
        century, rest = words.replace("oh ", "").split(" ", 1)
        return 100 * to_integer(century) + to_integer(rest)
    year = to_integer(words)
    latest = today.year + 20
    return year if year >= 100 else latest - (latest - year) % 100


def month_of(words: str) -> int:
    return _MONTH_NUMBERS.get(words[:3]) or number(words)


def weekday_of(words: str) -> int:
    if words.isdigit():
        return int(words) - 1
    return _WEEKDAY_NUMBERS[words[:3]] if words.isascii() else CHINESE_WEEKDAYS.index(words.replace("天", "日"))


def unit_of(match: Match) -> str:
    return _UNITS.get(match["unit"], match["unit"])


def length_in(match: Match) -> relativedelta:
    """From the group `length` ("2 years and 3 days"), or from `count`, `unit` and `half` (一年半, 半个月)."""
    groups = match.groupdict()
    if groups.get("length"):
        parts = re.findall(
            r"(?:and )?([\w-]+?(?: [a-z]+?)??)[ -]?(day|week|fortnight|month|quarter|year|decade)s?", match["length"]
        )
        return sum(
            (length_of(*_MULTIPLES.get(unit, (1, unit))) * number(count) for count, unit in parts), relativedelta()
        )
    whole = length_of(number(groups["count"]) if groups["count"] else int(not groups.get("half")), unit_of(match))
    if not groups.get("half"):
        return whole
    if unit_of(match) not in ("month", "year"):
        raise ValueError("half of a day or a week")
    return whole + (length_of(6, "month") if unit_of(match) == "year" else length_of(15, "day"))


def after_any(*words: str) -> str:
    """A look-behind for any of these English words."""
    return "(?:" + "|".join(rf"(?<=\b{word} )" for word in words) + ")"


def anchor_year(match: Match, today: date) -> int:
    anchor = match.groupdict().get("anchor")
    return year_of(anchor, today) if anchor else today.year
