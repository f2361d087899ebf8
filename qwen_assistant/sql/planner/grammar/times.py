"""Periods, the columns that they apply to, and comparisons between them."""

from datetime import date

from qwen_assistant.language.periods import Period
from qwen_assistant.sql.planner.grammar.clauses import Clauses, Comparison, When
from qwen_assistant.sql.planner.grammar.line import CONNECTORS, Item, Line, take
from qwen_assistant.sql.planner.plan import Unplannable

_RELATIONS = {"before": "before", "after": "after", "or more": "from", "or less": "until"}
_MOVEMENTS = ("rise", "fall", "change", "difference", "times as much")
_YEARS = range(1200, 2200)


def _period_of(item: Item) -> Period | None:
    token = item.token
    if item.used or token.period:
        return None if item.used else token.period
    digits = token.text.removesuffix("年")
    if token.quantity and digits.isdecimal() and int(digits) in _YEARS:
        return Period(date(int(digits), 1, 1), date(int(digits), 12, 31), token.text, token.span)
    return None


def _is_time_column(line: Line, item: Item | None) -> bool:
    if item is None or item.kind != "column" or item.used or line.is_asked_for(item) or line.is_grouped_by(item):
        return False
    return line.schema.entry(item.amount.field).is_date or line.schema.is_year(item.amount.field)


def read_periods(line: Line, clauses: Clauses) -> None:
    for word in line.free("weekends", "workdays"):
        if clauses.weekdays:
            raise Unplannable("weekends against workdays")
        take(word)
        clauses.weekdays = (6, 7) if word.has("weekends") else (1, 2, 3, 4, 5)
    last: Item | None = None
    for item, period in [(item, period) for item in line.items if (period := _period_of(item))]:
        take(item)
        words = [w for w in (line.previous(item), line.next(item)) if w and not w.used]
        is_prefix = bool(words) and words[0].place < item.place
        relation = next((w for w in words if w.has(*_RELATIONS) and (w.place < item.place) != (line.is_chinese or w.has("or more", "or less"))), None)
        # 1950年后
        relation = relation or next((w for w in words if w.token.text in ("前", "后") and w.place == item.place + 1 and not _ranks(line, w)), None)
        negation = words[0] if is_prefix and words[0].has("except") else None
        take(relation, negation)
        if last and (link := line.previous(relation if relation and is_prefix else item)) and link.has(*CONNECTORS):
            take(link)
        clauses.whens.append(When(period, _column_for(line, item, clauses), _relation(relation), negation is not None))
        last = item


def _ranks(line: Line, word: Item) -> bool:
    following = line.next(word)
    return following is not None and following.token.is_count


def _relation(word: Item | None) -> str:
    if word is None:
        return "within"
    return {"前": "before", "后": "after"}.get(word.token.text) or next(r for c, r in _RELATIONS.items() if word.has(c))


def _column_for(line: Line, period: Item, clauses: Clauses):  # type: ignore[no-untyped-def]
    near = [line.previous_free(period), line.next_free(period)]
    # In 今年杭州开业的 the verb is some way off.
    verbs = [n for n in line.nouns() if n.meaning and n.meaning.cost >= 1 and not line.classes & {"when", "day"}]
    noun = next((item for item in (*near, *verbs) if _is_time_column(line, item)), None)
    if noun is None:
        year = next((item for item in near if item and item.has("year") and item.place == period.place - 1), None)
        take(year)
        return clauses.whens[-1].field if clauses.whens else None
    take(noun)
    return noun.amount.field


def read_change(line: Line, clauses: Clauses) -> None:
    """同比, "growth against last month", "how much more did A sell than B"."""
    bases = list(line.free("year on year", "period on period"))
    movements = list(line.free(*_MOVEMENTS))
    than = list(line.free("than"))
    margins = list(line.free("more", "less")) if than else []
    if len({word.has("year on year") for word in bases}) > 1:
        raise Unplannable("two comparisons at once")
    against = ("year" if bases[0].has("year on year") else "previous") if bases else ""
    if not against and (movements or margins or (len(clauses.whens) == 2 and (than or "against" in line.classes))):
        is_over_time = any(item.has("trend", "for each") for item in line.items) and len(clauses.whens) < 2
        if is_over_time and all(word.has("change") for word in movements) and not than and any(n.field and n.field.grain for n in line.items):
            take(*movements)
            return
        against = "values" if clauses.side_by_side and len(clauses.whens) < 2 else "periods"
        if against == "periods" and not (movements or margins or than) and not line.is_chinese and "for each" not in line.classes:
            against = "periods"
    if not against:
        return
    take(*bases, *movements, *than, *margins, *line.free("against", "share", "or"))
    if not margins:
        take(*(word for word in line.free("more", "less") if not line.classes & {"which", "who"}))
    ways = {way for word in movements for way in ("rise", "fall") if word.has(way)}
    ways |= {"rise" if word.has("more") else "fall" for word in margins}
    is_ratio = any(word.has("times as much") for word in movements)
    clauses.comparison = Comparison(against, ways.pop() if len(ways) == 1 else "", is_ratio)
