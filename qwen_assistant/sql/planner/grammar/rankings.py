"""Sorting, and superlatives: which of them pick rows, and which are a maximum or a minimum."""

from dataclasses import replace

from qwen_assistant.sql.planner.grammar.clauses import Clauses, Ordering, Ranking
from qwen_assistant.sql.planner.grammar.line import CONNECTORS, Item, Line, take
from qwen_assistant.sql.planner.grammar.measures import is_quantity, measure_after, measure_before, noun_after
from qwen_assistant.sql.planner.plan import Aggregate, Field, Unplannable

_SUPERLATIVES = ("highest", "lowest", "commonest", "rarest", "latest", "earliest", "last few", "nth")
_LOW = ("lowest", "rarest", "earliest", "last few", "less")
_DIRECTIONS = ("ascending", "descending")
_ORDINALS = {"second": 2, "third": 3, "fourth": 4, "fifth": 5, "2nd": 2, "3rd": 3}


def claim_count(line: Line) -> tuple[int | None, bool]:
    """The 3 of "top 3", "3 lowest" or 前三名, and whether it is a place: 第二, "second highest"."""
    for word in line.free(*_SUPERLATIVES):
        for number in (line.next(word), line.previous(word)):
            if number is None or number.used:
                continue
            if word.has("highest", "lowest") and number.has("ordinal"):
                take(number)
                return _ORDINALS[number.token.text.lower()], True
            if number.token.is_count and number.token.number and not (number.place < word.place and line.is_chinese):
                take(number)
                return int(number.token.number), word.has("nth")
    return None, False


def read_orderings(line: Line, clauses: Clauses) -> None:
    words = list(line.free("ranked", *_DIRECTIONS))
    if not words:
        return
    directions = {word.has("descending") for word in words if word.has(*_DIRECTIONS)}
    # "Reverse alphabetical"
    if len(directions) > 1 and not any(word.token.text.lower().startswith(("alphabet", "字")) for word in words):
        raise Unplannable("two directions")
    is_ranked = any(word.has("ranked") and not word.has("plain sort") for word in words)
    descending = max(directions) if directions else True if is_ranked else None
    take(*words)
    if next(line.free(*_SUPERLATIVES), None) and not directions and is_ranked:
        return
    key = _sort_key(line, words)
    is_alphabetical = any(word.token.text.lower().startswith(("alphabet", "lexic", "字")) for word in words)
    if is_alphabetical and isinstance(key, Aggregate):
        raise Unplannable("numbers in alphabetical order")
    clauses.orderings.append(Ordering(key, descending))


def _sort_key(line: Line, words: list[Item]) -> Aggregate | Field | None:
    leads = [by for by in line.free("by") if line.is_chinese or by.place > words[0].place or is_quantity(line, noun_after(line, by))]
    leads += [word for word in words if not line.is_chinese and line.lights(word, 1) & {"of", "for"}]
    for lead in leads:
        noun = noun_after(line, lead)
        if found := measure_after(line, lead, may_count=False):
            take(lead)
            return found[0]
        # 按门店排名 groups by shop; "ordered by name" sorts by it.
        is_group = line.is_chinese and any(item.is_amount or item.has("how many") for item in line.items)
        if noun and not is_group and not noun.amount.field.is_rows:
            take(lead, noun)
            return noun.field
    for word in words:
        before = line.previous(word)
        is_key = word.token.is_implied or (line.is_chinese and not line.between(before or word, word) & {"and"})
        if is_key and (found := measure_before(line, word, may_count=False)):
            return found[0]
    return None


def read_superlatives(line: Line, clauses: Clauses, count: int | None, is_nth: bool) -> None:
    words = list(line.free(*_SUPERLATIVES))
    if not words and line.classes & {"which", "who"}:
        # "Which is higher?"
        words = list(line.free("more", "less"))
    is_choice = count is not None or any(not word.has("highest", "lowest") or word.has("top", "best") for word in words)
    if words and (is_choice or _picks_rows(line, words)):
        take(*words)
        clauses.ranking = _ranking(line, clauses, words, count, is_nth)


def _picks_rows(line: Line, words: list[Item]) -> bool:
    """ "The oldest singer" and "the singer with the highest age" do; "the highest age of singers" does not."""
    word = words[0]
    if len({word.has("lowest") for word in words}) > 1:
        return False
    before, after = line.previous_free(word), noun_after(line, word)
    if any(line.is_asked_for(noun) and not noun.is_amount for noun in line.nouns()) or "who" in line.classes and line.is_chinese:
        return True
    if word.token.is_implied or word.has("most") or not any(is_quantity(line, noun) for noun in (before, after)):
        return not word.token.text.endswith("值") and not word.token.text.lower().startswith(("max", "min")) or after is not None and not is_quantity(line, after)
    if line.is_chinese:
        return is_quantity(line, before) and any(not noun.is_amount for noun in line.nouns() if noun.place > word.place)
    following = line.next_free(after) if after else None
    is_described = following is not None and after is not None and following.is_free_noun and following.place == after.place + 1
    has_subject = any(noun.place < word.place and "comma" not in line.between(noun, word) for noun in line.nouns())
    return is_described or (has_subject and not (before and before.has(*CONNECTORS))) or "who" in line.classes


def _ranking(line: Line, clauses: Clauses, words: list[Item], count: int | None, is_nth: bool) -> Ranking:
    if len({word.has(*_LOW) for word in words if not word.has("top", "nth")}) > 1:
        raise Unplannable("both ends of a ranking")
    descending = not any(word.has(*_LOW) for word in words)
    is_most = any(word.has("most", "commonest", "rarest") or word.token.text in ("多", "少", "更多", "更少") for word in words)
    key, end = _key(line, words, is_most)
    subject = _subject(line, words[0], end)
    if subject and count is None:
        number = line.previous(subject)
        if number and not number.used and number.token.is_count and number.token.number:
            take(number)
            count = int(number.token.number)
    field = subject.field if subject else None
    if any(word.has("commonest", "rarest") for word in words) and key is None:
        if field is None or field.is_rows:
            raise Unplannable("common among what?")
        key = Aggregate("count", Field(field.table))
    if key is None and len(clauses.orderings) == 1:
        ordering = clauses.orderings.pop()
        key, descending = ordering.key, descending if ordering.descending is None else ordering.descending == descending
    if any(word.has("latest", "earliest") for word in words) and key is None:
        time = line.schema.time_of(field.table) if field and field.table else None
        if time is None:
            raise Unplannable("latest by which date?")
        key = time
    return Ranking(key, descending, field, count, is_nth, is_most)


def _key(line: Line, words: list[Item], is_most: bool) -> tuple[Aggregate | Field | None, Item | None]:
    """What to rank by, and where that phrase ends."""
    if words[0].has("latest", "earliest"):
        near = (line.previous_free(words[0]), line.next_free(words[-1]))
        for noun in (n for n in near if n and n.kind == "column" and not n.used):
            if line.schema.entry(noun.amount.field).is_date or line.schema.is_year(noun.amount.field):
                take(noun)
                return noun.field, noun
        return None, None
    if words[0].has("commonest", "rarest"):
        tables = [noun for noun in line.nouns() if noun.kind == "table" and noun.place > words[0].place]
        has_other = any(noun.place < words[0].place for noun in line.nouns())
        if tables and has_other and not line.is_chinese:
            take(tables[-1])
            return Aggregate("count", tables[-1].amount.field), tables[-1]
        return None, None
    for by in line.free("by"):
        if found := measure_after(line, by, may_count=not line.is_chinese):
            take(by)
            return found
    for word in words[::-1] if any(word.token.is_implied for word in words) else words:
        sides = (measure_before, measure_after) if line.is_chinese and not word.token.is_implied else (measure_after, measure_before)
        for side in sides:
            # 最多的店 ranks shops; it does not count them.
            counts = is_most and (side is measure_before) == line.is_chinese
            counts = counts or (is_most and line.is_chinese and "of" not in line.lights(word, 1))
            if (side is sides[0] or line.is_chinese or is_quantity(line, line.previous_free(word))) and (found := side(line, word, counts)):
                return found
    if is_most and any(line.lights(word, step) & {"row word"} for word in words for step in (-1, 1)):
        return Aggregate("count", Field()), None
    amounts = [noun for noun in line.nouns() if noun.is_amount]
    if len({noun.field for noun in amounts}) == 1:
        return measure_after(line, line.items[amounts[0].place - 1], False) if amounts[0].place else (amounts[0].amount, amounts[0]) or (None, None)
    return None, None


def _subject(line: Line, word: Item, end: Item | None) -> Item | None:
    """The noun that is ranked. It stays free, since it is also what is asked for."""
    nouns = [noun for noun in line.nouns() if not noun.is_amount]
    later = [noun for noun in nouns if noun.place > word.place]
    earlier = [noun for noun in nouns if noun.place < word.place][::-1]
    asked = [noun for noun in nouns if line.is_asked_for(noun)]
    anchor = end if end and end.place > word.place else word
    described = [n for n in later[:1] if line.next_free(anchor) is n and not line.between(anchor, n) & {"within", "for", "of"}]
    if line.is_chinese:
        ordered = [*(noun for noun in later[:1] if "comma" not in line.between(word, noun)), *asked, *earlier, *later]
    else:
        owners = [noun for noun in earlier[:1] if noun.kind == "table" and not line.between(noun, word) & {"comma"}]
        ordered = [*described, *asked, *owners, *earlier, *later]
    return next(iter(ordered), None)


def with_count(ranking: Ranking, count: int) -> Ranking:
    return replace(ranking, count=count)
