"""What a report's own words say of its figures: their name, and whether its rows are different measures."""

import re
from collections.abc import Iterable

import rjieba

from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.sources.cells.periods import split_period
from qwen_assistant.language.words import has_han

# Rows of one kind may add up, as rent and wages do. Rows of two kinds never do. The first that fits decides.
_KINDS = {
    "rate": r"[率%]|占比|[同环]比|单价|均|\b(?:rate|ratio|average|avg|price|growth)\b",
    "result": r"利润|毛利|净[利额]|盈亏|结余|差[额异]|\b(?:profit|margin|ebit|surplus|variance|net (?:income|cash))",
    "level": r"余额|库存|结存|资产$|负债|\b(?:balance|inventory|stock|assets|liabilities|headcount)\b",
    "plan": r"预算|目标|计划|预测|\b(?:budget|target|plan|forecast)",
    "actual": r"实际|完成|\bactuals?\b",
    "income": r"^(?!costs? of).*(?:收入|营收|流入|销售额|营业额|\b(?:revenues?|sales|income|turnover))(?:合计)?$",
    "cost": r"成本|费|支出|流出|工资|租|税|\b(?:costs?|expen\w+|cogs|rent|wages|salaries|payroll|tax|spend\w*|outflow)",
    "amount": r"金额|\bamount\b",
    "count": r"[数量]$|人次|客流|\b(?:count|units|orders|customers|visits|visitors|quantity|qty|number of)\b",
}
_PATTERNS = {kind: re.compile(pattern, re.IGNORECASE) for kind, pattern in _KINDS.items()}
_OVER_MEASURES = re.compile(r"(?i).{0,4}指标(?:名称)?|(?:metric|measure|kpi|indicator)s?(?: name)?")
_OVER_ANYTHING = re.compile(
    r"(?i)column_\d+|项目|科目(?:名称)?|(?:line ?)?items?|lines?|accounts?|description|.*[\d$£€¥].*"
)
_PROFIT = re.compile(r"(?i)利润|毛利|\b(?:profit|net income|ebitda)\b")
# Shares of the labels that must name a measure.
_MANY, _MOST = 0.3, 0.6
_BRACKETED = re.compile(r"[(（].*?[)）]")
# Taken out of a title in this order.
_BESIDE_THE_NAME = (
    _BRACKETED,
    re.compile(r"(?i)\b(?:by|per|for|in)\b.*|(?:\bfy ?|\bq)?\d[\d/.-]*(?:[财学]?年度?|月份?|季度)?"),
    re.compile(r"^.*各.{2}(?=..)|[各每分]月|[月季年]度|(?:求和|计数)项[:：]"),
    re.compile(r"(?:统计|汇总|明细|情况|一览|分析|数据|[日月年]?报|表)+ *$"),
    re.compile(r"(?i)\b(?:monthly|quarterly|yearly|annual|daily|report|summary|table|data|sum of|total)\b"),
)
_STATED = re.compile(r"(?i)(?:指标(?:名称)?|indicator|metric|measure) *[:：] *(.{1,40})")
_MAX_CHARACTERS, _MAX_WORDS = 6, 3


def _kind_of(label: str) -> str | None:
    plain = _BRACKETED.sub("", label).strip()
    return next((kind for kind, words in _PATTERNS.items() if words.search(plain)), "rate" if "%" in label else None)


def is_planned(title: str) -> bool:
    return bool(_PATTERNS["plan"].search(title))


def are_measures(heading: str, labels: list[str]) -> bool:
    """Whether a column's distinct labels name different measures, such as revenue, cost and profit."""
    named = list(filter(None, map(_kind_of, labels)))
    if _OVER_MEASURES.fullmatch(heading):
        return True
    has_profit = any(map(_PROFIT.search, labels))
    least = (0 if has_profit else _MANY) if _OVER_ANYTHING.fullmatch(heading) else _MOST
    # Sales and Tax are departments too.
    return len(set(named)) > 1 and len(named) >= least * len(labels)


def measure_in(titles: Iterable[str]) -> str | None:
    """销售额 from 2026年各店销售额统计表, or "Units sold" from "Units sold by month"."""
    for title in titles:
        if stated := _STATED.fullmatch(_BRACKETED.sub("", title).strip()):
            return stated[1]
        phrase = split_period(title)[1]
        for words_beside in _BESIDE_THE_NAME:
            phrase = words_beside.sub(" ", phrase)
        phrase = " ".join(phrase.split()).strip("-–_,:： ")
        is_chinese = has_han(phrase)
        words = rjieba.cut(phrase) if is_chinese else phrase.split()
        measure = next((word for word in reversed(words) if len(word) > 1 and _is_measure(word)), None)
        is_short = len(phrase) <= _MAX_CHARACTERS and " " not in phrase if is_chinese else len(words) <= _MAX_WORDS
        planned = _PATTERNS["plan"].search(phrase)
        if is_short and (planned or (measure and _is_measure(phrase))):
            return phrase
        if measure and planned and not is_planned(measure):
            return ("" if is_chinese else " ").join((planned[0], measure))
        if measure:
            return measure
    return None


def _is_measure(name: str) -> bool:
    return kind_by_name(name) in ("sum", "value") or name.lower() in ("headcount", "visitors", "orders", "units")
