"""Periods, the columns that they apply to, and comparisons between them."""

import re
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from qwen_assistant.language.calendar import Days, containing
from qwen_assistant.language.numbers import find_quantities
from qwen_assistant.language.periods import Period, earlier_period
from qwen_assistant.rules.tables.grammar.clauses import Clauses, Comparison, When
from qwen_assistant.rules.tables.grammar.line import CONNECTORS, Item, Line, take
from qwen_assistant.rules.tables.grammar.measures import Placed
from qwen_assistant.rules.tables.plan import Aggregate, Field, Unplannable
from qwen_assistant.sql.catalog.vocabulary.reading import WEEKDAY_WORDS

_RELATIONS = {"before": "before", "after": "after", "or more": "from", "or less": "until"}
_SHORT_RELATIONS = {"前": "before", "后": "after", "起": "from"}
_MOVEMENTS = ("rise", "fall", "change", "difference", "times as much")
_BASES = {"year on year": "year", "period on period": "previous", "week earlier": "week"}
_COMPARING = ("than", "against", "not as much", *_BASES, *_MOVEMENTS)
_LAST = re.compile(
    "(?P<year>去年|last year)|(?P<quarter>上一?个?季度|last quarter)|(?P<month>上一?个?月|last month)"
    "|(?P<week>上一?个?(?:周|星期)|last week)|(?P<day>昨天|yesterday)"
)
_JUST_BEFORE = re.compile(
    "上一?个?(?:月|周|季度)|(?:the )?(?:previous|prior|preceding) (?:day|week|month|quarter|year)"
)
_YEARS = range(1200, 2200)


def period_of(item: Item) -> Period | None:
    token = item.token
    digits = token.text.removesuffix("年")
    if token.period is None and token.quantity and digits.isdecimal() and int(digits) in _YEARS:
        return Period(date(int(digits), 1, 1), date(int(digits), 12, 31), token.text, token.span)
    return token.period


def _is_time(line: Line, item: Item | None) -> bool:
    if item is None or item.kind != "column" or item.used:
        return False
    return line.schema.entry(item.noun).is_date or line.schema.is_year(item.noun)


def read_verbs(line: Line, clauses: Clauses) -> None:
    """签收 and "opened" say which date is meant, unless that date is what is asked for."""
    verbs = [item for item in line.items if _is_time(line, item) and _is_verb(item)]
    has_figure = any(item.is_amount for item in line.items) or line.classes & {"how many", "most", "average"}
    asks_when = "when" in line.classes or any(n.noun.grain and not line.is_grouped_by(n) for n in line.nouns())
    if not verbs or line.classes & {"latest", "earliest"}:
        return
    if asks_when and not has_figure and not any(period_of(item) for item in line.items):
        take(
            *(
                noun
                for noun in line.nouns()
                if noun.noun.grain == "day" or (line.schema.is_year(verbs[0].noun) and noun.noun.grain)
            )
        )
        return
    # In 2022年开业的店今年的收入 the verb has a period of its own.
    beside = line.previous(verbs[0]) if line.is_chinese else line.next(verbs[0])
    has_several = sum(bool(period_of(item)) for item in line.items) > 1
    if beside and period_of(beside) and has_several and not line.schema.is_log(verbs[0].noun.table):
        return
    if len({verb.field for verb in verbs}) > 1:
        raise Unplannable("two different dates")
    take(*verbs)
    clauses.time = verbs[0].field


def _is_verb(item: Item) -> bool:
    is_partial = item.meaning is not None and item.meaning.cost >= 1
    is_noun = item.token.text.lower().endswith(("日期", "时间", "年份", "date", "dates", "year", "years", "time"))
    return (is_partial and not is_noun) or item.token.text.lower().endswith("ed")


def read_last_time(line: Line, clauses: Clauses) -> list[Placed]:
    """ "When did Ann last order?" asks for the latest date in the log that holds her."""
    word = next(line.free("last time", "first time"), None)
    if word is None or "when" not in line.classes or not clauses.conditions:
        return []
    logs = line.schema.logs_below([*(condition.field.table for condition in clauses.conditions), *clauses.named])
    time = clauses.time or (line.schema.time_of(logs[0]) if len(logs) == 1 else None)
    if time is None:
        raise Unplannable("the last time of what?")
    take(word, *(noun for noun in line.nouns() if noun.field in (Field(time.table), Field(grain="day"))))
    clauses.words -= {"when"}
    return [(word, Aggregate("max" if word.has("last time") else "min", time))]


def read_periods(line: Line, clauses: Clauses) -> None:
    for word in line.free(*WEEKDAY_WORDS):
        days = next(days for name, days in WEEKDAY_WORDS.items() if word.has(name))
        if clauses.other_weekdays or (clauses.weekdays != days and set(clauses.weekdays) & set(days)):
            raise Unplannable("which days of the week are compared")
        take(word)
        if clauses.weekdays in ((), days):
            clauses.weekdays = days
        else:
            clauses.other_weekdays = days
    last: Item | None = None
    for item, period in [(item, period) for item in line.items if not item.used and (period := period_of(item))]:
        take(item)
        sign, relation = relation_of(line, item)
        before = line.previous(sign if sign and sign.place < item.place else item)
        negation = before if before and not before.used and before.has("except") else None
        is_listed = last is not None and before is not None and before.has(*CONNECTORS)
        is_during = before is not None and before.token.text.lower() == "over" and item.token.period is not None
        take(sign, negation, before if is_listed or is_during else None)
        when = When(period, _column_for(line, item), relation, negation is not None)
        clauses.whens.append(_after(line, clauses.whens[-1], when, line.between(last, item)) if last else when)
        last = item
    if len(clauses.whens) > 1:
        take(*line.free("both"))


def take_lengths(line: Line) -> None:
    """The 两天 of 上周末两天."""
    for item, after in pairwise(line.items):
        period, text = item.token.period, after.token.text
        if period and after.token.quantity and text.endswith("天") and not line.lights(after, 1) & {"within"}:
            counts = [quantity.value for quantity in find_quantities(text.removesuffix("天"))]
            take(after if counts == [(period.end - period.start).days + 1] else None)


def _after(line: Line, earlier: When, when: When, links: frozenset[str]) -> When:
    """A second period is listed with the first, compared with it, or said of another date."""
    is_joined = bool(links & {*CONNECTORS, *_COMPARING}) or when.relation != "within" or when.negated
    is_elsewhere = when.field != earlier.field and not is_joined
    is_related = is_joined or is_elsewhere or "comma" in links or line.classes & set(_COMPARING)
    if not (is_related or _is_same(when.period, earlier.period)):
        raise Unplannable("how the periods relate")
    if when.period.repeats == "week" and earlier.period.repeats != "week" and not links & set(CONNECTORS):
        raise Unplannable("one such day, or each of them?")
    if links & {"than", "against"}:
        when = relative_to(earlier, when)
    return when if is_elsewhere else replace(when, field=when.field or earlier.field)


def relative_to(first: When, second: When) -> When:
    """5月较上月 is against April, and so is "May compared to the previous month"."""
    start, end = earlier_period(first.period, "previous")[1]
    is_as_long = abs((end - start) - (second.period.end - second.period.start)).days <= 3
    is_relative = is_as_long and _JUST_BEFORE.fullmatch(second.period.text.lower())
    return replace(second, period=replace(second.period, start=start, end=end)) if is_relative else second


def base_of(period: Period, against: str, until: date | None = None) -> tuple[Days, Days]:
    """The days of a period up to `until`, and the like days that they are compared with."""
    if against != "week":
        return earlier_period(period, "year" if against == "year" else "previous", until)
    if (period.end - period.start).days > 6:
        raise Unplannable("a week earlier than so long a period")
    (start, end), _ = earlier_period(period, "previous", until)
    return (start, end), (start - timedelta(7), end - timedelta(7))


def present_after(last: Period) -> Period:
    """This year, for "last year"."""
    match = _LAST.fullmatch(last.text.lower())
    if match is None:
        raise Unplannable("which periods are compared?")
    start, end = containing(last.start, str(match.lastgroup), 1)
    return replace(last, start=start, end=end, unit=match.lastgroup)


def _is_same(period: Period, other: Period) -> bool:
    """最近7天（6月10日至16日）says one period twice."""
    return (period.start, period.end) == (other.start, other.end)


def relation_of(line: Line, period: Item) -> tuple[Item | None, str]:
    before, after = line.previous(period), line.next(period)
    short = line.touching(period, 1)
    count = line.next(short) if short else None
    if short and not short.used and short.token.text in _SHORT_RELATIONS and not (count and count.token.is_count):
        return short, _SHORT_RELATIONS[short.token.text]
    for word, is_postfix in ((before, False), (after, True)):
        for word_class, relation in _RELATIONS.items():
            follows = word_class.startswith("or") or (
                line.is_chinese and word is not None and "于" not in word.token.text
            )
            if word and not word.used and word.has(word_class) and follows == is_postfix:
                return word, relation
    return None, "within"


def _column_for(line: Line, period: Item) -> Field | None:
    near = [n for n in (line.previous_free(period), line.next_free(period)) if n and not line.is_asked_for(n)]
    noun = next((n for n in near if _is_time(line, n) and not line.is_grouped_by(n)), None)
    take(
        noun or next((n for n in near if n.has("year") and n.place < period.place and not line.is_grouped_by(n)), None)
    )
    # 去年一年
    whole = line.touching(period, 1)
    take(
        whole
        if whole and whole.noun.grain and whole.token.text.startswith("一") and "average" not in line.classes
        else None
    )
    return noun.field if noun else None


def read_change(line: Line, clauses: Clauses) -> None:
    """同比, "growth against last month", "how much more did A sell than B"."""
    bases = list(line.free(*_BASES))
    movements = list(line.free(*_MOVEMENTS))
    than = list(line.free("than", "not as much"))
    margins = list(line.free("more", "less", "not as much"))
    if clauses.other_weekdays:
        if bases or not (than or margins or movements or line.classes & {"against", "apart"}):
            raise Unplannable("whether those days are compared or added up")
        take(*movements, *than, *margins, *line.free("or"))
        clauses.comparison, clauses.words = Comparison("weekdays"), clauses.words - {"which"}
        return
    if line.is_chinese and not (bases or movements) and line.classes & {"which", "who"} and clauses.side_by_side:
        # A和B比，谁更高
        take(*than)
        return
    if not bases and not than and len(clauses.whens) < 2 and _is_a_series(line, movements):
        take(*movements)
        return
    is_pair = len(clauses.whens) == 2 and (than or "against" in line.classes) and not line.classes & {"which", "who"}
    is_pair |= "against" in line.classes and len(clauses.whens) == 1 and not (line.nouns() or clauses.conditions)
    names_only_the_base = not bases and len(clauses.whens) == 1 and _names_a_base(line)
    is_pair |= names_only_the_base
    if not (bases or movements or (than and (margins or len(clauses.whens) == 1)) or is_pair):
        return
    against = _compared_with(line, clauses, bases, movements)
    take(*bases, *movements, *than, *margins, *line.free("against", "share", "or"))
    margins = [word for word in margins if not (word.has("difference") and "how many" in line.classes)]
    ways = {way for word in movements for way in ("rise", "fall") if word.has(way)}
    ways |= {"rise" if word.has("more") else "fall" for word in margins}
    is_ratio = any(word.has("times as much") for word in movements)
    clauses.comparison = Comparison(against, ways.pop() if len(ways) == 1 else "", is_ratio, names_only_the_base)


def _names_a_base(line: Line) -> bool:
    """ "Than last month", 比去年, 和上周比"""
    for item in (item for item in line.items if item.token.period and _LAST.fullmatch(item.token.period.text.lower())):
        before, after = line.touching(item, -1), line.touching(item, 1)
        if before and (before.has("than", "against") or (before.has("and") and after and after.has("than", "against"))):
            return True
    return False


def _compared_with(line: Line, clauses: Clauses, bases: list[Item], movements: list[Item]) -> str:
    kinds = {kind for word in bases for name, kind in _BASES.items() if word.has(name)}
    if len(kinds) > 1:
        raise Unplannable("two comparisons at once")
    if kinds or not clauses.side_by_side or len(clauses.whens) > 1:
        return kinds.pop() if kinds else "periods"
    if not (line.is_chinese or movements or line.classes & {"how many", "against"}):
        raise Unplannable("whether rows or totals are compared")
    if not all(word.has("difference", "times as much", "by a margin") for word in movements):
        raise Unplannable("growth since when?")
    return "values"


def _is_a_series(line: Line, movements: list[Item]) -> bool:
    """逐月变化 asks for each month's figure."""
    is_over_time = "trend" in line.classes or any(noun.noun.grain and line.is_grouped_by(noun) for noun in line.nouns())
    return is_over_time and all(word.has("change") and not word.has("rate") for word in movements)
