"""Words that look like a date, where no rule has read them."""

import re

from qwen_assistant.language.calendar import MONTHS, WEEKDAYS
from qwen_assistant.language.dates.finder import find_mentions, simplify
from qwen_assistant.language.dates.mention import Period
from qwen_assistant.language.dates.vocabulary import EN_SEASON
from qwen_assistant.language.words import blank

# Only from its first digit, or a long number would be tried again from each of them.
_N = r"(?:(?<!\d)\d+|(?<![零〇一二两三四五六七八九十])[零〇一二两三四五六七八九十]+)"
_FULL_MONTH = "|".join(name.lower() for name in MONTHS if name not in ("May", "March"))
_EN_UNIT = "(?:day|week|month|quarter|year)"
_EN_FEW = "(?:a few|few|several|a couple of|couple of|some|many)"

# The planner reads these itself, as a comparison, a grain or a question about time.
_NOT_A_DATE = re.compile(
    r"(?:[前去上今本]一?个?(?:年|月|周|季度))?度?的?同(?:期|月|一?时期|一天)|[同环]比"
    rf"|(?:每|按|各|逐|哪)一?个?(?:年|月|周|星期|季度|天|日)|24/7"
    rf"|\bsame (?:period|time|{_EN_UNIT})(?: (?:of |in |as )?(?:last|the previous|the prior) {_EN_UNIT})?"
)
_CHINESE = (
    rf"(?:{_N} ?年 ?)?(?<!个){_N} ?月份?(?: ?{_N} ?[日号])?(?![饼卡票租])",
    rf"(?<![\d.])(?:\d{{4}}|[〇零一二][〇零一二三四五六七八九]{{3}}) ?年|(?<=月){_N}[日号]|第{_N}个?季度",
    rf"(?:{_N}年?)?财年|财季|[学财]年度?|[上下本]个?学期|{_N}世纪|{_N}年代",
    r"[寒暑]假|暑[期运]|春运|[春夏秋冬][天季]|[淡旺雨]季|开学季|黄金周|小?长假|假期(?=期间|的)|节[前后]",
    r"(?<![生周])[年月季](?:度?[初末]|底|中(?=的|$)|尾)|[上中下]旬|(?:农历|阴历|[正腊]月|闰.月)[初十廿一二三四五六七八九月]*",
    r"(?:[前近这头]|最近|过去|未来)(?:几|些|数)个?(?:天|日子|周|星期|月|季度|年)|(?<!哪)几个?(?:天|周|月|年)[以之]?前",
    r"前[一]?(?:段时间|阵子?)|这段时间|[前这]两天|最近(?![的一]|[?。,]|$)|近期|近来|前不久|早些时候|往年",
    r"春节|国庆|元旦|中秋|端午|清明节|劳动节|圣诞节|双十[一二]|(?<![\d.])618(?=期间|大促|活动)",
)
_ENGLISH = (
    r"(?<![\d.])\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?![\d.])",
    r"(?<![\d./])(?:[12]?\d|3[01]|0\d)/(?:[12]?\d|3[01]|0\d)(?![\d/]| of\b)",
    rf"\b(?:\d+(?:st|nd|rd|th)? (?:of )?)?(?:{_FULL_MONTH})\b(?: \d+(?:st|nd|rd|th)?\b)?(?:,? \d{{4}}\b)?",
    r"\b(?:jan|feb|mar|march|apr|may|jun|jul|aug|sept?|oct|nov|dec)\.? \d+(?:st|nd|rd|th)?\b",
    r"\b\d+(?:st|nd|rd|th)? (?:of )?(?:jan|feb|mar|march|apr|jun|jul|aug|sept?|oct|nov|dec)\b",
    rf"\b(?:(?:early|late|mid|last|this|next|in|in the|during|during the|over the)[- ]){EN_SEASON}\b(?: \d{{4}})?",
    rf"\b{EN_SEASON} (?:of )?\d{{4}}\b|(?<![\x22'])\b(?:summer|winter|autumn)\b",
    r"\b(?:school|spring) (?:holidays?|break)\b",
    r"\b(?:fiscal|financial|academic|school) (?:year|quarter)\b(?: \d{4})?|\bfy ?(?:\d{4}|\d\d)\b",
    rf"\bthe other (?:day|week)\b|\b{_EN_FEW} {_EN_UNIT}s (?:ago|back)\b|\ba while (?:ago|back)\b",
    r"\b(?:lately|recently)\b",
    rf"\b(?:last|past|next|coming) {_EN_FEW} {_EN_UNIT}s\b|\brecent {_EN_UNIT}s\b",
    rf"\b(?:start|beginning|middle|end) of (?:the )?{_EN_UNIT}\b|\b(?:year|month|quarter)[- ]end\b",
    r"\b(?:peak|high|low|off|holiday|rainy)[- ]season\b|\bweek \d+\b|\b\d+(?:st|nd|rd|th) century\b|\bramadan\b",
    rf"\b(?:last|next|this) (?:{'|'.join(WEEKDAYS).lower()})\b",
)
_LOOKS_LIKE_A_DATE = (*_CHINESE, *_ENGLISH)


def unread_dates(text: str, periods: list[Period]) -> list[str]:
    """The pieces of `text`, outside `periods`, that look like a date or a time of year."""
    rest = blank(simplify(text), (period.span for period in periods))
    rest = blank(rest, (match.span() for match in _NOT_A_DATE.finditer(rest)))
    spans: list[list[int]] = []
    found = [match.span() for pattern in _LOOKS_LIKE_A_DATE for match in re.finditer(pattern, rest, re.ASCII)]
    for start, end in sorted([*found, *(mention.span for mention in find_mentions(rest))]):
        if spans and start <= spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], end)
        else:
            spans.append([start, end])
    return [text[start:end] for start, end in spans]
