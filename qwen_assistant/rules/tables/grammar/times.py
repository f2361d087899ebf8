"""Periods, days of the week, hours, and comparisons between them."""

from qwen_assistant.language.clock import hours_in
from qwen_assistant.language.periods import Period
from qwen_assistant.rules.tables.grammar.clauses import QuestionClauses
from qwen_assistant.rules.tables.grammar.token_sequence import NOTHING, TaggedToken, TokenSequence, take
from qwen_assistant.rules.tables.plan import PlanField, Unplannable
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue
from qwen_assistant.sql.catalog.vocabulary.tokens import COMPARISON_WORDS, MOVEMENT_WORDS, WEEKDAY_WORDS


def read_hour(line: TokenSequence, clauses: QuestionClauses) -> None:
    for found in line.find("clock before|after" if line.is_chinese else "before|after clock"):
        clock, sign = found if line.is_chinese else reversed(found)
        # Where a record has a beginning and an end, it may ask who was there.
        columns = (line.schema.tables[table].columns.values() for table in line.tables)
        has_both = any(sum(entry.type.startswith("TIMESTAMP") for entry in own) > 1 for own in columns)
        if clauses.hour or (has_both and not any(has_cue([item.text], "arriving") for item in line.items)):
            raise Unplannable("which time of day is meant")
        clauses.hour = "<" if sign.has("before") else ">=", min(hours_in(clock.token.text).values())
        take(clock, sign, as_a="condition")


def read_dates_asked(line: TokenSequence) -> None:
    """When something was opened, when it last happened, and the days that it takes."""
    schema, verbs = line.schema, line.all("verb")
    for average, _, days, verb in line.find("average how_many? day verb"):
        # From the record's own date, which is also the one that a period is of.
        start = schema.time_of(verb.noun.table)
        if start is None or start == verb.noun or not schema.is_never_earlier(verb.noun, start):
            raise Unplannable("days since when?")
        average.measures("avg", PlanField(start.table, verb.noun.column, since=start.column))
        take(days, verb)
    asking = line.all("when") or [day for day in line.all("day") if day.has("asked") and verbs]
    if asking and (word := next(iter(line.all("last time", "first time")), NOTHING)):
        logs = schema.logs_below(line.tables)
        time = verbs[0].noun if verbs else schema.time_of(logs[0]) if len(logs) == 1 else None
        if time is None:
            raise Unplannable("the last time of what?")
        word.measures("max" if word.has("last time") else "min", time)
        take(*asking, *verbs[:1])
    elif asking and len(verbs) == 1 and not schema.is_log(verbs[0].noun.table):
        verbs[0].tags.remove("verb")
        take(*asking)


def read_periods(line: TokenSequence, clauses: QuestionClauses) -> None:
    for word in line.all(*WEEKDAY_WORDS):
        clauses.weekdays.append(next(days for name, days in WEEKDAY_WORDS.items() if word.has(name)))
        take(word, as_a="condition")
    clauses.periods = [_period_of(line, item, item.token.period) for item in line.all("period") if item.token.period]
    take(*line.all("period"), as_a="dated")
    for verb in line.all("verb") if line.is_chinese or clauses.periods else ():
        # The 下单 of 上个月有多少客户下单 only names the log.
        if line.schema.is_log(verb.noun.table) and verb.noun == line.schema.time_of(verb.noun.table):
            clauses.owners.append(verb.noun.table)
            take(verb)


def _period_of(line: TokenSequence, item: TaggedToken, period: Period) -> Period:
    """Returns the period. Raises Unplannable if it lacks an end, or may be on another date than its tables' own."""
    before = line.beside(item, -1)
    is_an_end = before.text in ("to", "从") and not line.beside(before, -1).has("against")
    if is_an_end or (before.text == "from" and period.start == period.end):
        raise Unplannable(f"{item.token.text} is only one end of a period")
    own_dates = set(filter(None, map(line.schema.time_of, line.tables)))
    if any(own_dates != {date.noun} for date in line.all("date")):
        raise Unplannable(f"which date {item.token.text} is of")
    return period


def read_comparison(line: TokenSequence, clauses: QuestionClauses) -> None:
    """同比, 3月比2月, "up on last year", 杭州比南京多多少, "weekends vs weekdays"."""
    bases, signs, movements = line.all(*COMPARISON_WORDS), line.all("than", "against"), line.all(*MOVEMENT_WORDS)
    kinds = {kind for word in bases for name, kind in COMPARISON_WORDS.items() if word.has(name)}
    if (signs or movements) and len(clauses.weekdays) == 2:
        kinds.add("weekdays")
    elif signs and len(clauses.periods) == 2:
        kinds.add("periods")
    elif signs and clauses.side_by_side and not (bases or line.all("rise", "fall", "change")):
        # With no word for the margin, they only stand side by side.
        kinds.update(["values"] * bool(movements))
        take(*signs)
    elif not bases and (any(line.find("than|against dated")) or any(line.find("and dated than|against"))):
        kinds.add("base")
    if len(kinds) > 1 or len(clauses.weekdays) > 1 + ("weekdays" in kinds):
        raise Unplannable("what is compared")
    if kinds:
        clauses.comparison = kinds.pop()
        links = [link for link, _ in line.find("and dated|condition|year_on_year|period_on_period|week_earlier")]
        take(*bases, *signs, *movements, *links, *line.all("share"))
