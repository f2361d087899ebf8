"""Days named by the calendar: 3月5日, 2025-03-05, "the 3rd", "3 to 7 May"."""

from datetime import date

from dateutil.relativedelta import relativedelta

from qwen_assistant.language.calendar import Days, containing
from qwen_assistant.language.dates.mention import DateMention, no_days
from qwen_assistant.language.dates.rules import RULES
from qwen_assistant.language.dates.vocabulary import (
    DAY,
    EN_COUNT,
    EN_DAY,
    EN_DAY_IN_WORDS,
    EN_FULL_MONTH,
    EN_LINK,
    EN_MONTH,
    EN_ORDINAL,
    EN_SHIFT,
    EN_SHORT_MONTH,
    LINK,
    MONTH,
    SHIFT,
    SHIFTS,
    YEAR,
    Match,
    after_any,
    anchor_year,
    is_amount,
    month_of,
    number,
    year_of,
)
from qwen_assistant.language.numbers import ENGLISH_NUMBER
from qwen_assistant.language.words import has_han

_LAST_DAY = DAY.replace("<day>", "<last>")
_EN_LAST_DAY = EN_DAY.replace("<day>", "<last>")
_EN_DAYS = rf"(?:\b(?:from|between) )?(?:the )?{EN_DAY}(?:{EN_LINK}|(?P<and> and ))(?:the )?{_EN_LAST_DAY}"
_EN_DAY_AS_A_NUMBER = rf"(?P<day>{ENGLISH_NUMBER})"
_ENDS_CLAUSE = r"(?= ?(?:[.,?!](?!\d)|$))"


@RULES.resolves(
    r"(?<!\d)(?P<anchor>\d{4}) ?(?P<mark>[-/.]) ?(?P<month>\d{1,2}) ?(?P=mark) ?(?P<day>\d{1,2})(?!\d)",
    r"(?<![\d.])(?P<anchor>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)(?!\.?\d)",
    rf"{MONTH} ?月份?的? ?{DAY} ?[日号](?![均线店])",
    rf"{MONTH} ?月(?P<day>\d{{1,2}})(?![\d个名位家天人万%元单辆]|[.,]\d)",
    rf"{EN_DAY} (?:day )?(?:of )?{EN_MONTH}",
    rf"{EN_MONTH}\.? (?:the )?{EN_DAY}",
    kind="day",
    cycle="year",
    in_replies=True,
)
@RULES.resolves(
    rf"{MONTH}月(?P<day>[二三]?十[一二三四五六七八九]?)(?![个名位家天人万元单辆大佳强一二三四五六七八九])",
    rf"(?:(?P<anchor>{YEAR}) ?)?(?<![\d.])(?P<month>\d{{1,2}})[./-](?P<day>\d{{1,2}})(?<!-\d)(?<!-\d\d)[日号]",
    rf"(?P<anchor>{YEAR}) ?(?P<month>\d{{1,2}})[./](?P<day>\d{{1,2}})(?![\d%万亿元]|\.\d)",
    rf"(?<!\d)(?P<anchor>\d{{4}})[-/. ]{EN_MONTH}[-/. ](?P<day>\d{{1,2}})(?!\d)",
    rf"(?<![\d.])(?P<day>\d{{1,2}})(?P<mark>[-/.]?){EN_MONTH}(?:(?P=mark)(?P<anchor>\d{{4}}|\d\d))?\b",
    rf"{EN_MONTH}(?:[-/.,]|, )?{EN_DAY}(?:[-/](?P<anchor>\d{{4}})\b)?",
    rf"(?<![\d.,:])(?P<day>\d{{1,2}})(?:st|nd|rd|th)?[.,] ?{EN_MONTH}(?:\.(?= \d{{4}})|(?! \d\d?\b))",
    r"(?<![\d.])(?P<anchor>(?:19|20)\d\d) (?P<month>0[1-9]|1[0-2]) (?P<day>[0-3]\d)(?![\d%]|[.:]\d)",
    rf"{EN_DAY_IN_WORDS} (?:day )?(?:of {EN_MONTH})",
    rf"(?!first|second|third){EN_DAY_IN_WORDS} {EN_MONTH}",
    rf"{EN_MONTH}\.? (?:the )?{EN_DAY_IN_WORDS}(?! (?:half|quarter|week|day|place)\b)",
    rf"{EN_MONTH}\.? (?!two thousand|nineteen [a-z]+ty|twenty twenty){_EN_DAY_AS_A_NUMBER}"
    r"(?= ?(?:[.,?!]|$)| (?:to|at|and|two thousand|nineteen|twenty)\b)",
    kind="day",
    cycle="year",
)
def _calendar_day(match: Match, today: date) -> Days:
    return containing(date(anchor_year(match, today), month_of(match["month"]), number(match["day"])), "day")


@RULES.reads(
    r"(?<![\d./])(?<!\d-(?=\d+-))(?P<a>\d{1,2}) ?(?P<mark>[-/.]) ?(?P<b>\d{1,2}) ?(?P=mark) ?"
    r"(?P<anchor>\d{4}|\d\d?)(?![\d/]|\.\d)",
    r"(?<![\d./])(?P<a>\d{1,2})/(?P<b>\d{1,2})(?:, ?(?P<anchor>(?:19|20)\d\d))?(?![\d/%]|\.\d| of\b)",
    rf"{after_any('on')}(?P<a>\d{{1,2}})[-.](?P<b>\d{{1,2}})(?P<anchor>)(?![\d%]|[-.]\d)(?! [a-z]+s\b)",
)
def _day_in_figures(match: Match) -> DateMention | None:
    first, second, year = int(match["a"]), int(match["b"]), match["anchor"]
    is_chinese = has_han(match.string)
    if year and len(year) <= 2 == len(match["a"]) and second <= 12 and is_chinese:
        year, month, day = match["a"], second, int(year)
    elif year and len(year) == 1:
        return None  # a version number
    elif not year and (min(first, second) not in range(1, 13) or max(first, second) > 31 or match[0] == "24/7"):
        return None
    elif (day_first := _is_day_first(match, is_chinese)) is None:
        return DateMention(match.span(), no_days, "day")
    else:
        month, day = (second, first) if day_first else (first, second)

    def resolve(today: date) -> Days:
        return containing(date(year_of(year, today) if year else today.year, month, day), "day")

    return DateMention(match.span(), resolve, "day", None if year else "year")


def _is_day_first(match: Match, is_chinese: bool) -> bool | None:
    """None where it cannot be told: 3/4/2025 is two different days, and 3/4 may be a fraction."""
    first, second, year = int(match["a"]), int(match["b"]), match["anchor"] or ""
    if len(year) == 2 == len(match["a"]) and second <= 12 and "." in match[0]:
        return None  # 25.1.24 is in 2025 to a Chinese reader, and in 2024 to a European.
    if max(first, second) > 12:
        return first > 12
    # Another date of the same text may show the order: 10/1/2025 to 10/27/2025.
    orders = {int(m["a"]) > 12 for m in match.re.finditer(match.string) if (int(m["a"]) > 12) != (int(m["b"]) > 12)}
    if len(orders) == 1:
        return orders.pop()
    is_no_fraction = first >= second or "0" in (match["a"][0], match["b"][0])
    return (
        False if (first == second and (year or first >= 10)) or (is_chinese and not year and is_no_fraction) else None
    )


def _is_no_range(match: Match) -> bool:
    """As "3 and 7 May" is two days."""
    gap = number(match["last"]) - number(match["day"])
    return gap < 0 or bool(match.groupdict().get("and") and "between" not in match[0] and gap > 1)


@RULES.resolves(
    rf"{_EN_DAYS},? (?:of )?{EN_MONTH}",
    rf"(?:\bbetween )?{EN_MONTH}\.? {EN_DAY}(?:{EN_LINK}|(?P<and> and ))(?:the )?{_EN_LAST_DAY}"
    rf"(?! (?:of )?(?:{EN_FULL_MONTH}|{EN_SHORT_MONTH})\b|[-/]\d)",
    rf"{MONTH} ?月份? ?{DAY} ?{LINK} ?{_LAST_DAY}[日号]",
    kind="stretch",
    cycle="year",
    unless=_is_no_range,
    in_replies=True,
)
@RULES.resolves(
    rf"{EN_MONTH},? (?=from|between){_EN_DAYS}(?! (?:{EN_FULL_MONTH})\b)",
    rf"\b(?:from|between) {EN_DAY}(?:{EN_LINK}|(?P<and> and )){EN_MONTH}\.? {_EN_LAST_DAY}",
    rf"{_EN_DAYS} in {EN_MONTH}",
    rf"{MONTH}月份?从{DAY}[日号]?{LINK}{_LAST_DAY}[日号]",
    kind="stretch",
    cycle="year",
    unless=_is_no_range,
)
def _days_of_month(match: Match, today: date) -> Days:
    first = date(today.year, month_of(match["month"]), number(match["day"]))
    return first, first.replace(day=number(match["last"]))


@RULES.resolves(
    rf"(?:^|(?<=[从,]))(?P<month>1[0-2]|[1-9])\.(?P<day>[0-3]?\d) ?{LINK} ?(?P<to>1[0-2]|[1-9])\.(?P<last>[0-3]?\d)"
    r"(?:[日号]|(?![\d.倍星折岁版小之]))",
    kind="stretch",
    cycle="year",
    unless=lambda match: is_amount(match) or not has_han(match.string[match.end() :]),
)
def _dotted_days(match: Match, today: date) -> Days:
    """10.1-10.7的收入. Elsewhere in a sentence such figures are more often decimals."""
    first = date(today.year, int(match["month"]), int(match["day"]))
    return first, date(today.year + (int(match["to"]) < first.month), int(match["to"]), int(match["last"]))


@RULES.resolves(
    rf"{_EN_DAYS} (?:of |in )?(?P<anchor>{EN_SHIFT}) month\b",
    rf"\b(?P<anchor>{EN_SHIFT}) month,? (?=from|between){_EN_DAYS}",
    rf"(?P<anchor>{SHIFT})个?月的?{DAY} ?{LINK} ?{_LAST_DAY}[日号]",
    rf"(?<![月第近]){DAY} ?{LINK} ?{_LAST_DAY}号(?P<anchor>)(?![线门楼口馆店厅仓])",
    kind="stretch",
    cycle="month",
    unless=_is_no_range,
)
def _days_of_shifted_month(match: Match, today: date) -> Days:
    start = containing(today, "month", SHIFTS.get(match["anchor"], 0))[0]
    return start.replace(day=number(match["day"])), start.replace(day=number(match["last"]))


@RULES.resolves(
    rf"(?P<anchor>{SHIFT})个?月份?[的从]?{DAY}(?:号(?![线门楼口馆店厅仓])|日(?![内游均]))",
    rf"(?<![月第近十]){DAY}(?P<anchor>)"
    r"(?:号(?![线门楼口馆店厅仓码桌柜窗机车房位厂库床]|[分餐]|员工|服务|产品|[档铺摊])"
    r"|(?:(?<=\d)|(?<=十.)|(?<=十))日(?![内游均留活回流]))",
    r"\bthe (?P<day>\d{1,2})(?:st|nd|rd|th)\b"
    r"(?: of (?P<anchor>last|this|next) month"
    r"|(?! [a-z]+est\b| (?:most|best|worst|place|floor|row|order|time|grade)\b))",
    rf"(?<=day ){EN_DAY}(?= (?:to|and|through) \w+day)(?P<anchor>)",
    kind="day",
    cycle="month",
    in_replies=True,
)
@RULES.resolves(
    rf"(?P<day>{EN_ORDINAL}|(?<![\d.])\d{{1,2}}) (?:day )?of (?:the )?(?P<anchor>{EN_SHIFT}) month\b",
    rf"(?P<day>{EN_ORDINAL}) (?P<anchor>{EN_SHIFT}) month\b",
    rf"\b(?P<anchor>{EN_SHIFT}) month,? (?:on )?(?:the )?(?P<day>{EN_ORDINAL})",
    rf"{after_any('on', 'for', 'by', 'until')}the (?!first|second|third)"
    rf"(?P<day>\d{{1,2}}|{EN_ORDINAL}){_ENDS_CLAUSE}(?P<anchor>)",
    rf"{after_any('on')}(?:the )?(?P<day>{EN_ORDINAL}){_ENDS_CLAUSE}(?P<anchor>)",
    rf"(?<=day )(?:the )?(?P<day>{EN_ORDINAL})(?P<anchor>)",
    rf"(?<=day )the (?P<day>{EN_COUNT}){_ENDS_CLAUSE}(?P<anchor>)",
    kind="day",
    cycle="month",
)
def _day_of_month(match: Match, today: date) -> Days:
    month_start = containing(today, "month", SHIFTS.get(match["anchor"], 0))[0]
    return containing(month_start.replace(day=number(match["day"])), "day")


@RULES.resolves(rf"(?P<anchor>{YEAR})的?(?:今[天日]|(?:本|这个?)月{DAY}[日号])", kind="day", in_replies=True)
def _this_day_in_year(match: Match, today: date) -> Days:
    day = today + relativedelta(year=anchor_year(match, today))
    return containing(day.replace(day=number(match["day"])) if match["day"] else day, "day")
