"""Dates that count from today: 昨天, 上个月, 最近7天, "next Friday", "year to date"."""

import re
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta
from dateutil.rrule import DAILY, rrule

from qwen_assistant.language.calendar import Days, containing, months_from
from qwen_assistant.language.dates.mention import DateMention
from qwen_assistant.language.dates.rules import RULES
from qwen_assistant.language.dates.vocabulary import (
    COUNT,
    EN_COUNT,
    EN_FULL_MONTH,
    EN_FULL_WEEKDAY,
    EN_LENGTHS,
    EN_MONTH,
    EN_SHIFT,
    EN_SHORT_MONTH,
    EN_SHORT_WEEKDAY,
    EN_UNIT,
    EN_WEEKDAY,
    NOT_IN_A_WORD,
    SHIFT,
    SHIFTS,
    UNIT,
    WEEK,
    Match,
    length_in,
    month_of,
    number,
    unit_of,
    weekday_of,
)

_DAY_WORDS = {
    word: offset
    for offset, words in {
        -3: "大前天",
        -2: "前天 前日",
        -1: "昨天 昨日 昨儿 昨晚 昨夜",
        0: "今天 今日 今儿 今早 今晨 今晚 今夜",
        1: "明天 明日 明儿 明早 明晚",
        2: "后天 后日",
        3: "大后天",
    }.items()
    for word in words.split()
}
_EN_DAY_WORDS = {"day before yesterday": -2, "yesterday": -1, "last night": -1, "today": 0, "tonight": 0}
_EN_DAY_WORDS |= {"this morning": 0, "this afternoon": 0, "this evening": 0, "tomorrow": 1, "tmrw": 1, "tmr": 1}
_EN_DAY_WORDS |= {"day after tomorrow": 2}
_AHEAD = ("未来", "接下来", "今后", "往后", "之后", "后", "下", "next", "coming", "upcoming")
# 去年同期 and "same period last year" are comparisons, which the planner reads.
_NOT_COMPARED = "(?!度?的?同[期月])"
_EN_NOT_COMPARED = "".join(
    rf"(?<!same {noun} {link})"
    for noun in ("period", "time", "day", "week", "month", "quarter")
    for link in ("", "of ", "as ", "in the ", "of the ")
)
_SHORT_UNITS = {"w": "week", "m": "month", "q": "quarter", "y": "year"}


@RULES.resolves(
    rf"{NOT_IN_A_WORD}(?:{'|'.join(_DAY_WORDS)})(?!(?<=[前后]日)[均期]|(?<=儿)[童子女科歌])",
    rf"\b(?:{'|'.join(_EN_DAY_WORDS)})\b",
    kind="day",
    in_replies=True,
)
def _named_day(match: Match, today: date) -> Days:
    return containing(today, "day", (_DAY_WORDS | _EN_DAY_WORDS)[match[0]])


@RULES.resolves(
    rf"{NOT_IN_A_WORD}(?P<shift>{SHIFT}|当)一?个?(?P<unit>周|星期|礼拜|月|季度|季(?![节票卡]))份?{_NOT_COMPARED}",
    rf"{NOT_IN_A_WORD}(?P<shift>大?[前后]|[去今明本]|上一?|下一)(?P<unit>年){_NOT_COMPARED}(?![龄纪])度?",
    rf"{_EN_NOT_COMPARED}\b(?P<shift>{EN_SHIFT}) (?:calendar )?(?P<unit>week|month|quarter|year|wk|yr|qtr)\b",
    in_replies=True,
)
def _shifted(match: Match, today: date) -> Days:
    return containing(today, unit_of(match), SHIFTS[match["shift"].removesuffix("一")])


@RULES.resolves(r"\bthis day last year\b|\b(?:a|one) year ago today\b", kind="day", in_replies=True)
def _a_year_ago(match: Match, today: date) -> Days:
    return containing(today - relativedelta(years=1), "day")


@RULES.resolves(rf"\b{EN_UNIT} (?:(?P<back>before (?:the )?last)|after (?:the )?next)\b", in_replies=True)
def _two_away(match: Match, today: date) -> Days:
    return containing(today, unit_of(match), -2 if match["back"] else 2)


@RULES.resolves(
    rf"(?<!每)(?<!每个)(?:{NOT_IN_A_WORD}(?P<anchor>{SHIFT})一?个?)?{WEEK}(?P<weekday>[一二三四五六日天1-7])"
    r"(?![共次]|(?<=\d)[\d,.天日个家名]|(?<=天)[气数]|(?<=日)[均活]"
    r"|(?<=[一二三四五六])(?:家|天(?![气会])|[个单笔件](?![量数价人])))",
    rf"(?<!every )(?<!each )\b(?:(?P<anchor>{EN_SHIFT}) )?(?P<weekday>{EN_FULL_WEEKDAY})\b",
    rf"\b(?P<anchor>last|this|next) (?P<weekday>{EN_SHORT_WEEKDAY})\b",
    rf"\b(?P<weekday>{EN_SHORT_WEEKDAY})\b(?=[:,.]? \d|:|-\w{{3}}\b|,? (?:{EN_SHORT_MONTH}|may))(?P<anchor>)",
    rf"\b{EN_WEEKDAY},? (?:of )?(?:the )?(?P<anchor>{EN_SHIFT}) week\b",
    rf"\b(?P<anchor>{EN_SHIFT}) week(?:'s|,)? (?:on |from )?{EN_WEEKDAY}",
    kind="day",
    cycle="week",
    in_replies=True,
)
# "Sat" and "sun" are ordinary words too.
@RULES.resolves(
    rf"(?:(?<=\bon )|(?<=\bfrom )|(?<=\buntil )|(?<=\btill )|(?<=\bto )|(?<=-))(?!sun\b){EN_WEEKDAY}(?P<anchor>)",
    rf"\b{EN_WEEKDAY}(?= (?:to|through|until) | the \d)(?P<anchor>)",
    r"\b(?P<weekday>tues?|weds|thurs?|fri)\b(?P<anchor>)",
    rf"(?P<anchor>{SHIFT})一?个?{WEEK}[的从]?{WEEK}(?P<weekday>[一二三四五六日天])",
    kind="day",
    cycle="week",
)
def _weekday(match: Match, today: date) -> Days:
    monday = containing(today, "week", SHIFTS.get(match["anchor"], 0))[0]
    return containing(monday, "day", weekday_of(match["weekday"]))


@RULES.resolves(
    rf"\b(?P<shift>{EN_SHIFT}) week,? between {EN_WEEKDAY} and (?P<last>{EN_FULL_WEEKDAY}|{EN_SHORT_WEEKDAY})\b",
    kind="stretch",
)
def _days_of_week(match: Match, today: date) -> Days:
    monday = containing(today, "week", SHIFTS[match["shift"]])[0]
    return monday + timedelta(weekday_of(match["weekday"])), monday + timedelta(weekday_of(match["last"]))


@RULES.resolves(rf"\b(?:this )?(?P<way>past|coming|upcoming) {EN_WEEKDAY}", kind="day")
def _nearest_weekday(match: Match, today: date) -> Days:
    ahead = weekday_of(match["weekday"]) - today.weekday()
    return containing(today, "day", -(-ahead % 7 or 7) if match["way"] == "past" else ahead % 7 or 7)


@RULES.resolves(
    rf"(?<!每)(?<!每个)(?:{NOT_IN_A_WORD}(?P<anchor>{SHIFT})一?个?(?:周的?)?)?周末",
    rf"(?<!every )\b(?:(?P<anchor>{EN_SHIFT}) |(?<=the ))weekend\b",
    kind="weekend",
    cycle="week",
    in_replies=True,
)
def _weekend(match: Match, today: date) -> Days:
    sunday = containing(today, "week", SHIFTS.get(match["anchor"], 0))[1]
    return sunday - timedelta(1), sunday


@RULES.resolves(
    r"\bweekend (?P<way>before|after) (?:the )?(?:last|next)\b", r"\b(?P<way>past|coming) weekend\b", kind="weekend"
)
def _other_weekend(match: Match, today: date) -> Days:
    sunday = containing(today, "week", {"before": -2, "past": -1, "coming": 0, "after": 2}[match["way"]])[1]
    return sunday - timedelta(1), sunday


@RULES.resolves(rf"\b(?P<shift>last|this|next) (?!may\b(?! ?[.,?]|$)){EN_MONTH}", kind="month", in_replies=True)
@RULES.resolves(rf"\b(?P<shift>last|next) (?P<month>{EN_FULL_MONTH})\b", kind="month", in_replies=True)
def _shifted_month(match: Match, today: date) -> Days:
    month = month_of(match["month"])
    shift = {"last": -(month >= today.month), "this": 0, "next": int(month <= today.month)}[match["shift"]]
    return months_from(today.year + shift, month)


def _is_a_ranking_or_vague(match: Match) -> bool:
    """收入最高的前3天 ranks days, 入职后3天 counts from another day, and 前两天 is "the other day"."""
    starts_clause = re.search(r"(?:^|[ ,.。?;:在于比和与跟看查算问下是们我你他她])$", match.string[: match.start()])
    return (
        not starts_clause
        or match[0] in ("前两天", "这两天", "前一天", "后一天", "前一周", "前一个月", "前一月", "前一年")
        or bool(re.search("最[高低多少好差大小]|排[名行]", match.string) and match["way"] == "前" and match.start())
    )


@RULES.resolves(
    rf"(?P<way>最近|过去|(?<![将接附])近|未来|接下来|今后|往后)的?这? ?(?=[\d半一二两三四五六七八九十])"
    rf"(?P<count>{COUNT})? ?个?(?P<half>半)?个?{UNIT}(?:以?[来内](?!的?[了过客访]))?",
    rf"(?P<way>最近|过去|近|未来)的?(?P<count>{COUNT})(?P<unit>年)(?P<half>半)",
    rf"\b(?P<way>last|past|previous|prior|trailing|recent|next|coming|upcoming) (?!an? ){EN_LENGTHS}",
    rf"\b(?P<way>past|coming) (?P<count>){EN_UNIT}\b",
    kind="run",
    in_replies=True,
)
@RULES.resolves(
    rf"(?P<way>之前|之后|[前后上下这])的?(?!一)(?P<count>{COUNT})?(?P<half>(?<=[前这])半)?(?<![前后上下这的])个?"
    r"(?P<unit>天|周|星期|礼拜|(?<=个)月|(?<=个)季度|(?<!\d\d)年)(?<!前半年)(?![前后])(?:以?[来内])?",
    kind="run",
    unless=_is_a_ranking_or_vague,
)
@RULES.resolves(
    rf"(?P<way>)(?<!第)(?P<count>{COUNT})个?(?P<unit>天|周|(?<=个)月|(?<!\d\d)年)以?来(?![的了过])", kind="run"
)
def _run_of(match: Match, today: date) -> Days:
    """Today is not over, so it belongs to neither the last nor the next N days."""
    length = length_in(match)
    if match["way"] in _AHEAD:
        return today + timedelta(1), today + length
    return today - length, today - timedelta(1)


@RULES.resolves(r"\b(?P<way>last|past|next|coming) (?:(?P<half>half[- ](?:a )?year)|fortnight)\b", kind="run")
def _named_run(match: Match, today: date) -> Days:
    length = relativedelta(months=6) if match["half"] else relativedelta(days=14)
    return (today + timedelta(1), today + length) if match["way"] in _AHEAD else (today - length, today - timedelta(1))


def _is_not_about_the_future(match: Match) -> bool:
    """Without a future tense, "shipped within 5 days" is a length of time."""
    return not match["next"] and not re.search(r"\bwill\b|'ll\b", match.string[: match.start()])


@RULES.resolves(
    rf"\bwithin (?P<next>(?:the )?(?:next|coming|upcoming) )?{EN_LENGTHS}(?! (?:of|after|before|from)\b)",
    rf"\b(?:within|less than) {EN_LENGTHS} (?P<next>from now)\b",
    kind="run",
    unless=_is_not_about_the_future,
)
def _within(match: Match, today: date) -> Days:
    return today, today + length_in(match)


@RULES.resolves(
    rf"(?<!第)(?P<count>{COUNT}) ?个(?P<unit>月|季度)[以之]?前",
    r"(?<!第)(?P<count>(?<![\d.])\d|(?<![〇零一二三四五六七八九十])[一二两三四五六七八九十])(?P<unit>年)[以之]?前",
    rf"(?P<count>{EN_COUNT}|\ba) (?P<unit>month|quarter|year)s? ago\b",
    in_replies=True,
)
def _units_ago(match: Match, today: date) -> Days:
    """Sales "three months ago" are those of a month, not of one day. It comes before `_days_away` to win a tie."""
    return containing(today - length_in(match), unit_of(match))


@RULES.resolves(
    rf"(?<!第)(?P<count>{COUNT}) ?个?(?P<unit>天|周|星期|礼拜)[以之]?(?P<way>[前后])",
    rf"(?<!第)(?P<count>{COUNT}) ?个(?P<unit>月)[以之]?(?P<way>后)",
    rf"{EN_LENGTHS} (?P<way>ago|from now|hence|in the future)\b",
    rf"\b(?P<way>in) {EN_LENGTHS}(?! old\b)",
    kind="day",
    unless=lambda match: re.fullmatch(r"in an? (?:quarter|year)", match[0]),
    in_replies=True,
)
@RULES.resolves(
    r"(?<!第)(?P<count>(?<![\d.])\d|(?<![〇零一二三四五六七八九十])[一二两三四五六七八九十])(?P<unit>年)(?P<half>半)?[以之]?(?P<way>后)",
    r"(?P<count>)(?<![个上下])(?P<half>半)个?(?P<unit>月|年)[以之]?(?P<way>[前后])",
    kind="day",
)
@RULES.resolves(rf"{EN_LENGTHS} (?P<way>later)\b(?P<next>)", kind="day", unless=_is_not_about_the_future)
def _days_away(match: Match, today: date) -> Days:
    length = length_in(match)
    return containing(today - length if match["way"] in ("前", "ago") else today + length, "day")


@RULES.reads(
    r"\b(?P<unit>week|month|quarter|year)[- ]to[- ]date\b",
    r"\bso far this (?P<unit>week|month|quarter|year)\b",
    r"\b(?P<unit>[wmqy])td\b",
    in_replies=True,
)
def _to_date(match: Match) -> DateMention:
    unit = _SHORT_UNITS.get(match["unit"], match["unit"])
    return DateMention(match.span(), lambda today: (containing(today, unit)[0], today), "stretch", unit=unit)


@RULES.resolves(
    r"\b(?:rest|remainder|remaining) (?:of )?(?:the |this |my |(?:the )?current )?(?P<unit>week|month|quarter|year)\b",
    r"\blater (?:this|in the) (?P<unit>week|month|quarter|year)\b",
    r"[本这今]个?(?P<unit>周|月|季度|年)(?:剩[下余]|余下)的?(?:时间|日子|几天)",
    kind="stretch",
)
def _rest_of(match: Match, today: date) -> Days:
    return today, containing(today, unit_of(match))[1]


@RULES.resolves(r"\bearlier (?:this|in the) (?P<unit>week|month|quarter|year)\b", kind="stretch")
def _earlier_in(match: Match, today: date) -> Days:
    return containing(today, unit_of(match))[0], today - timedelta(1)


@RULES.resolves(rf"\bin (?P<count>{EN_COUNT}) (?:business|working) days\b", kind="day")
def _weekdays_away(match: Match, today: date) -> Days:
    weekdays = rrule(DAILY, today + timedelta(1), byweekday=range(5))
    return containing(weekdays[max(0, number(match["count"]) - 1)].date(), "day")


@RULES.resolves(rf"(?P<count>{EN_COUNT}) (?P<weekday>{EN_FULL_WEEKDAY})s? (?P<way>ago|later|from now)\b", kind="day")
def _counted_weekday(match: Match, today: date) -> Days:
    way = -1 if match["way"] == "ago" else 1
    nearest = (way * (weekday_of(match["weekday"]) - today.weekday())) % 7 or 7
    return containing(today, "day", way * (nearest + 7 * (number(match["count"]) - 1)))


@RULES.resolves(r"\b(?P<shift>last|this|next) decade\b", kind="stretch")
def _shifted_decade(match: Match, today: date) -> Days:
    return months_from(today.year // 10 * 10 + 10 * SHIFTS[match["shift"]], 1, 120)
