"""Sorting, and superlatives: which of them pick rows, and which are a maximum or a minimum."""

from dataclasses import dataclass

from qwen_assistant.rules.tables.grammar.clauses import Clauses, Ordering, Ranking
from qwen_assistant.rules.tables.grammar.counts import tally_of
from qwen_assistant.rules.tables.grammar.line import CONNECTORS, Item, Line, take
from qwen_assistant.rules.tables.grammar.measures import (
    amount_of,
    is_quantity,
    measure_after,
    measure_before,
    noun_after,
)
from qwen_assistant.rules.tables.plan import Aggregate, Field, Unplannable
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, hints_in, is_money

_SUPERLATIVES = ("highest", "lowest", "commonest", "rarest", "latest", "earliest", "last few", "nth")
_LOW = ("lowest", "rarest", "earliest", "last few", "less")
_CHOOSING = ("top", "best", "by crowd")
_DIRECTIONS = ("ascending", "descending")
_ORDINALS = {"second": 2, "third": 3, "fourth": 4, "fifth": 5, "2nd": 2, "3rd": 3}

# What to rank by, and the item at which that phrase ends.
Key = tuple[Aggregate | Field, Item]


@dataclass(frozen=True)
class Place:
    count: int
    # 第二, "second highest": only that one.
    is_nth: bool = False


def claim_place(line: Line) -> Place | None:
    """The 3 of "top 3", "3 lowest" or 前三名, before another pass can take it for a condition."""
    for word in line.free(*_SUPERLATIVES):
        for number in filter(None, (line.next(word), None if line.is_chinese else line.previous(word))):
            if not number.used and word.has("highest", "lowest") and number.has("ordinal"):
                take(number)
                return Place(_ORDINALS[number.token.text.lower()], True)
            if not number.used and number.token.is_count and not number.token.period:
                # 前十大
                take(number, *(item for item in line.free("more") if item is line.touching(number, 1)))
                return Place(int(number.token.number or 1), word.has("nth"))
    return None


def read_orderings(line: Line, clauses: Clauses) -> None:
    words = list(line.free("ranked", *_DIRECTIONS))
    if not words:
        return
    directions = {word.has("descending") for word in words if word.has(*_DIRECTIONS)}
    is_alphabetical = any(word.token.text.lower().startswith(("alphabet", "lexic", "字")) for word in words)
    if len(directions) > 1 and not is_alphabetical:
        raise Unplannable("two directions")
    is_ranked = any(word.has("ranked") and not word.has("plain sort") for word in words)
    take(*words)
    if is_ranked and not directions and any(line.free(*_SUPERLATIVES)):
        return
    key = _sort_key(line, words)
    if is_alphabetical and isinstance(key, Aggregate):
        raise Unplannable("numbers in alphabetical order")
    clauses.orderings.append(Ordering(key, max(directions) if directions else is_ranked or None))


def _sort_key(line: Line, words: list[Item]) -> Aggregate | Field | None:
    leads = [by for by in line.free("by") if line.is_chinese or by.place > words[0].place]
    leads += [word for word in words if not line.is_chinese and line.lights(word, 1) & {"of", "for"}]
    # 按门类排名 groups by it; "ordered by name" sorts by it.
    has_figure = line.is_chinese and any(item.is_amount or item.has("how many") for item in line.items)
    for lead in leads:
        if found := measure_after(line, lead, may_count=False):
            take(lead)
            return found[0] if line.schema.entry(found[0].field).measure or found[0].function else found[0].field
        noun = noun_after(line, lead)
        is_time = noun is not None and (noun.noun.grain or line.schema.entry(noun.noun).is_date)
        if noun and is_time and has_figure and all(word.has("plain sort", *_DIRECTIONS) for word in words):
            # 按月份顺序
            return noun.field
        if noun and not has_figure and not noun.noun.is_rows:
            take(lead, noun)
            return noun.field
    for word in words:
        if (word.token.is_implied or line.is_chinese) and (found := measure_before(line, word, may_count=False)):
            return found[0]
    return None


def read_superlatives(line: Line, clauses: Clauses, place: Place | None) -> None:
    words = list(line.free(*_SUPERLATIVES))
    if not words and line.classes & {"which", "who", "or"}:
        # "Which is higher?"
        words = list(line.free("more", "less"))
        if words and len({noun.field for noun in line.nouns()}) > 1 and all(noun.is_amount for noun in line.nouns()):
            # Which of two amounts is higher shows when they stand side by side.
            take(*words, *line.free("or"))
            return
    is_choice = place is not None or any(word.has(*_CHOOSING) or not word.has("highest", "lowest") for word in words)
    if place is None and words and all(word.has("top", "last few", "nth") for word in words) and line.is_chinese:
        raise Unplannable("the first how many?")
    if words and (is_choice or _picks_rows(line, words)):
        take(*words)
        clauses.ranking = _ranking(line, clauses, words, place)


def _picks_rows(line: Line, words: list[Item]) -> bool:
    """ "The oldest author" and "the author with the highest age" do; "the highest age of authors" does not."""
    word = words[0]
    if len({word.has("lowest") for word in words}) > 1:
        return False
    nouns = line.nouns()
    if "who" in line.classes or any(line.is_asked_for(noun) and not noun.is_amount for noun in nouns):
        return True
    if any(noun.noun.grain for noun in nouns):
        return True
    before, after = line.previous_free(word), noun_after(line, word)
    is_function = word.token.text.lower().startswith(("max", "min")) or word.token.text.endswith("值")
    if word.token.is_implied or word.has("most") or not (is_quantity(line, before) or is_quantity(line, after)):
        return not is_function or (after is not None and not is_quantity(line, after))
    if line.is_chinese:
        return is_quantity(line, before) and any(not noun.is_amount for noun in nouns if noun.place > word.place)
    described = line.touching(after, 1) if after else None
    has_subject = any(noun.place < word.place and "comma" not in line.between(noun, word) for noun in nouns)
    return (described is not None and described.is_free_noun) or (
        has_subject and not (before and before.has(*CONNECTORS))
    )


def _ranking(line: Line, clauses: Clauses, words: list[Item], place: Place | None) -> Ranking:
    if len({word.has(*_LOW) for word in words if not word.has("top", "nth")}) > 1:
        raise Unplannable("both ends of a ranking")
    descending = not any(word.has(*_LOW) for word in words)
    is_most = any(word.has("most", "commonest", "rarest") or word.token.text[-1] in "多少" for word in words)
    key, end = _key(line, words, is_most) or (None, None)
    subject = _subject(line, words[0], end, key)
    number = line.previous(subject) if subject and not place else None
    if number and not number.used and number.token.is_count:
        take(number)
        place = Place(int(number.token.number or 1))
    field = (
        subject.field if subject else Field() if any(map(line.counts_rows_after, _numbers_and(line, words))) else None
    )
    if key is None and len(clauses.orderings) == 1:
        ordering = clauses.orderings.pop()
        key, descending = ordering.key, descending == (ordering.descending is not False)
    _refuse_what_cannot_rank(line, words[0], key, field)
    key = key or _implied_key(line, words[0], field)
    return Ranking(key, descending, field, place.count if place else None, bool(place and place.is_nth), is_most)


def _refuse_what_cannot_rank(line: Line, word: Item, key: Aggregate | Field | None, subject: Field | None) -> None:
    schema = line.schema
    is_a_trait = word.token.is_implied and isinstance(key, Aggregate) and schema.entry(key.field).measure == "value"
    owner = subject.table if subject and subject.is_rows else ""
    if is_a_trait and isinstance(key, Aggregate) and owner and not schema.determines(owner, key.field.table):
        raise Unplannable(f"{owner} has no {key.field.column}")
    if (
        word.has("by crowd")
        and "by" not in line.classes
        and any(item.is_amount for item in line.items)
        and not _names_the_crowd(line)
    ):
        raise Unplannable("the busiest is not the one with most of just anything")
    # 哪辆车 asks for one of what is only counted; the 赚 of 哪个赚得多 is a verb.
    asked = (item for item in line.items if item.is_amount and line.is_asked_for(item) and line.is_chinese)
    if any(schema.entry(item.noun).measure == "sum" and not _is_a_verb(line, item) for item in asked):
        raise Unplannable("the data only counts those")


def _names_the_crowd(line: Line) -> bool:
    crowd = line.schema.crowd_of([])
    return crowd is not None and all(item.field == crowd.field for item in line.items if item.is_amount)


def _is_a_verb(line: Line, item: Item) -> bool:
    after = line.touching(item, 1)
    return after is not None and after.token.text == "得"


def _numbers_and(line: Line, words: list[Item]) -> list[Item]:
    """Where 一笔 or 哪笔 may stand."""
    return [
        item for item in line.items if item.token.is_count or (item.has("which") and words[0].has("highest", "lowest"))
    ]


def _price_of(line: Line, subject: Field | None) -> Aggregate | None:
    """最贵的"""
    columns = line.schema.tables[subject.table].columns if subject and subject.table else {}
    prices = [name for name, entry in columns.items() if entry.measure == "value" and is_money(name, entry)]
    return Aggregate("", Field(subject.table, prices[0])) if subject and len(prices) == 1 else None


def _names_buyers(line: Line, subject: Field) -> bool:
    """A table of them, or a log's column that holds their names."""
    if subject.is_rows:
        return has_cue([subject.table], "buyers")
    return bool(subject.column) and line.schema.is_log(subject.table) and has_cue([subject.column], "buyers")


def _implied_key(line: Line, word: Item, subject: Field | None) -> Aggregate | Field | None:
    if word.has("by price"):
        return _price_of(line, subject)
    if subject and (word.has("by crowd") or not any(item.is_amount for item in line.items)):
        named = [item.meaning.table for item in line.items if item.meaning]
        if word.has("by crowd"):
            return line.schema.crowd_of(named)
        is_a_time = word.has("best") and subject.grain and "table" not in {item.kind for item in line.items}
        is_a_buyer = _names_buyers(line, subject) and not word.has("most", "by length")
        if is_a_time or (is_a_buyer and word.has("highest") and len(set(named)) == 1):
            revenue = line.schema.revenue_of(line.schema.logs_below(named))
            return Aggregate("sum", revenue) if revenue else None
    if word.has("commonest", "rarest"):
        if subject is None or subject.is_rows:
            raise Unplannable("common among what?")
        return Aggregate("count", Field(subject.table))
    if word.has("by length") and subject and subject.is_rows and subject.table:
        hints = hints_in(subject.table, line.schema.tables[subject.table])
        lengths = {column for hint, column, _ in hints if hint in ("#duration", "#length")}
        if len(lengths) != 1:
            raise Unplannable("longest by which column?")
        return Aggregate("", Field(subject.table, lengths.pop()))
    if word.has("latest", "earliest"):
        time = line.schema.start_of(subject.table) if subject and subject.table else None
        if time is None:
            raise Unplannable("latest by which date?")
        return time
    return None


def _key(line: Line, words: list[Item], is_most: bool) -> Key | None:
    word = words[0]
    if word.has("latest", "earliest"):
        return _date_key(line, words)
    if word.has("commonest", "rarest"):
        tables = [noun for noun in line.nouns() if noun.kind == "table" and noun.place > word.place]
        if not tables or line.is_chinese or line.nouns()[0].place > word.place:
            return None
        take(tables[-1])
        return Aggregate("count", tables[-1].noun), tables[-1]
    for by in line.free("by"):
        if found := measure_after(line, by, may_count=not line.is_chinese and word.has("top", "best")):
            take(by)
            rival = line.previous_free(word)
            if line.is_chinese and rival and rival.is_amount and rival.field != found[0].field:
                raise Unplannable("ranked by which of two measures?")
            return found
    if beside := next(filter(None, (_measure_beside(line, word, is_most) for word in words)), None):
        return beside
    if is_most and (value := line.next(word)) and value.kind == "value" and (tally := tally_of(line, value)):
        return tally, value
    if is_most and any(line.counts_rows_after(w) or ((b := line.touching(w, -1)) and b.is_row_word) for w in words):
        return Aggregate("count", Field()), word
    amounts = [noun for noun in line.nouns() if noun.is_amount and not line.is_asked_for(noun)]
    amounts += [noun for noun in line.nouns() if noun.is_amount and noun not in amounts and _is_a_verb(line, noun)]
    is_earned = is_most and any("earning" in noun.token.classes for noun in amounts)
    if len({noun.field for noun in amounts}) == 1 and (line.is_chinese or is_earned or word.has("top", "best")):
        take(amounts[0])
        return amount_of(line, amounts[0]), amounts[0]
    return None


def _date_key(line: Line, words: list[Item]) -> Key | None:
    for noun in (line.previous_free(words[0]), line.next_free(words[-1]), *line.nouns()):
        if noun and noun.is_free_noun and (line.schema.entry(noun.noun).is_date or line.schema.is_year(noun.noun)):
            take(noun)
            return noun.noun, noun
    return None


def _measure_beside(line: Line, word: Item, is_most: bool) -> Key | None:
    if word.token.is_implied:
        return measure_after(line, word, may_count=False)
    if line.is_chinese:
        # 最多的店 ranks shops; it does not count them.
        counts_next = is_most and "of" not in line.lights(word, 1)
        return measure_before(line, word, is_most) or measure_after(line, word, counts_next)
    noun = noun_after(line, word)
    # "The most horsepower" is no count of its different values.
    may_count = is_most and (noun is None or noun.noun.is_rows or noun.token.text.endswith("s"))
    before = line.previous_free(word)
    is_stated = is_quantity(line, before) and before is not None and "is" in line.between(before, word)
    return measure_after(line, word, may_count) or (measure_before(line, word, False) if is_stated else None)


def _subject(line: Line, word: Item, end: Item | None, key: Aggregate | Field | None) -> Item | None:
    """The noun that is ranked. It stays free, since it is also what is asked for."""
    is_counted = isinstance(key, Aggregate) and bool(key.function)
    nouns = [noun for noun in line.nouns() if not (noun.is_amount or noun.is_participle)]
    nouns = nouns or [n for n in line.nouns() if is_counted and line.schema.entry(n.noun).measure == "value"]
    later = [noun for noun in nouns if noun.place > word.place]
    earlier = [noun for noun in nouns if noun.place < word.place][::-1]
    asked = [noun for noun in nouns if line.is_asked_for(noun)]
    anchor = end if end and end.place > word.place else word
    if line.is_chinese:
        described = [noun for noun in later[:1] if "comma" not in line.between(word, noun)]
    else:
        is_next = bool(later) and line.next_free(anchor) is later[0]
        described = later[:1] if is_next and not line.between(anchor, later[0]) & {"within", "for", "of"} else []
    if asked and not line.is_chinese and (owned := line.touching(asked[0], 1)) and owned.token.text == "'s":
        raise Unplannable("whether the owner is ranked, or what it owns")
    return next(iter([*described, *asked, *earlier, *later]), None)
