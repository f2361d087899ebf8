"""What to group by, and what to divide by."""

from qwen_assistant.language.units import unit_named
from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.grammar.filters import field_of
from qwen_assistant.rules.tables.grammar.line import Item, Line, take
from qwen_assistant.rules.tables.plan import Field, Unplannable
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue

_EACH_ONE = ("每家", "每个", "每位")


def read_per(line: Line, clauses: Clauses) -> None:
    """平均每天, "average revenue per shop", "revenue per vehicle": a divisor, not a group."""
    for average in line.free("average"):
        if line.is_chinese and (found := _unit_beside(line, average)):
            for item in filter(None, found[1:]):
                _refuse_other_unit(line, item)
            take(average, *found[1:])
            clauses.per = found[0]
        elif unit := _a_day(line):
            take(average, unit)
            clauses.per = unit.field
    for word in line.free("for each"):
        if word.has("per") or word.token.text.startswith("每"):
            _read_divisor(line, clauses, word)
    if clauses.weekdays and not (clauses.per or line.classes & {"highest", "lowest"}):
        _read_usual_day(line, clauses)


def _a_day(line: Line) -> Item | None:
    """In "how many a day on average" the "a" is "per"."""
    units = (noun for noun in line.nouns() if noun.noun.grain in ("day", "week", "month"))
    return next((n for n in units if (before := line.touching(n, -1)) and before.token.text.lower() == "a"), None)


def _read_usual_day(line: Line, clauses: Clauses) -> None:
    """周六一般多少人 is of one Saturday, not of them all."""
    average = next(line.free("average"), None)
    is_a_span = any(item.is_amount and has_cue([item.noun.column], "averaged") for item in line.items)
    if "how many" in line.classes and not is_a_span and (average or "usually" in line.classes):
        take(average)
        clauses.per = Field(grain="day")
    elif "usually" in line.classes and not average:
        raise Unplannable("usual for a day, or for a record?")


def _unit_beside(line: Line, average: Item) -> tuple[Field, Item | None, Item | None] | None:
    """平均一天, 平均一单, 票均"""
    before, after = line.touching(average, -1), line.next(average)
    if average.token.text == "均" and before and not before.used and (before.field or before.is_row_word):
        return before.field or Field(), before, None
    if after and after.is_free_noun and after.noun.grain and after.token.text.startswith("一"):
        return after.noun, after, None
    one = next((item for item in line.items if not item.used and item.token.number == 1), None)
    beside = line.items[one.place + 1 : one.place + 3] if one else []
    unit = next((item for item in beside if item.field or item.is_row_word), None)
    if one and unit and not unit.used and (unit.field or unit.is_row_word):
        entry = line.schema.entry(unit.noun)
        is_a_kind = entry.is_text and not entry.references and unit.noun.column.endswith(("次", "类型", "类别", "种类"))
        if is_a_kind and len(unit.token.text) == 1:
            raise Unplannable(f"per {unit.token.text}, or per kind of {unit.token.text}?")
        return unit.field or Field(), one, unit
    return None


def _read_divisor(line: Line, clauses: Clauses, word: Item) -> None:
    average = next(line.free("average"), None)
    noun = line.next_free(word)
    is_rows = noun is not None and noun.is_free_noun and noun.noun.is_rows
    amounts = [item for item in line.items if item.is_amount and item is not noun]
    if line.counts_rows_after(word) and not is_rows:
        take(word, average)
        clauses.per = Field()
    elif average and line.previous(word) is average and word.token.text in _EACH_ONE and (owner := _owner(line, word)):
        take(word, owner, average)
        clauses.per = owner.field
    elif noun is None or not noun.is_free_noun:
        return
    elif noun.is_amount:
        is_dividing = any(other.field != noun.field for other in amounts)
        if is_dividing:
            _refuse_other_unit(line, noun)
        if is_dividing and line.schema.entry(noun.noun).measure != "value":
            take(word, noun, average)
            clauses.per = noun.field
    elif is_rows and any(noun.noun.table in ("", other.noun.table) for other in amounts):
        if average or not noun.noun.table or line.schema.is_log(noun.noun.table):
            take(word, noun, average)
            clauses.per = noun.field
    elif average and _is_divisor(line, word, noun, average):
        take(word, noun, average)
        clauses.per = noun.field


def _owner(line: Line, word: Item) -> Item | None:
    """The 每家 of 平均每家卖多少 stands for a noun that has gone before."""
    following = line.next(word)
    tables = [noun for noun in line.nouns() if noun.kind == "table" and noun.place < word.place]
    return tables[-1] if tables and (following is None or following.is_amount or not following.field) else None


def _refuse_other_unit(line: Line, divisor: Item) -> None:
    """每吨 and "per km" never group, and need a total that is stored in that very unit."""
    asked = unit_named(divisor.token.text)
    if not divisor.is_amount or not asked or asked.dimension not in ("weight", "length", "volume", "duration"):
        return
    entry = line.schema.entry(divisor.noun)
    is_stored_so = unit_named(entry.unit) == asked if entry.unit else divisor.token.text in divisor.noun.column
    if entry.measure == "value" or not is_stored_so:
        raise Unplannable(f"no total in {divisor.token.text} to divide by")


def _is_divisor(line: Line, word: Item, noun: Item, average: Item) -> bool:
    if any(item.is_amount and line.schema.entry(item.noun).measure == "value" for item in line.items):
        return line.previous(word) is average and bool(noun.noun.grain) and line.is_chinese
    if word.has("per"):
        return word.token.is_implied or noun.kind != "column"
    return line.previous(word) is average or (bool(noun.noun.grain) and line.next(noun) is average)


def read_groups(line: Line, clauses: Clauses) -> None:
    for trend in line.free("trend"):
        # 月产量走势
        grain = next((noun for noun in line.nouns() if noun.noun.grain and not line.is_grouped_by(noun)), None)
        take(trend, grain)
        clauses.groups += [grain.noun] if grain else []
    for word in line.free("for each", "by", "spread"):
        noun = _first_grouped(line, word)
        while noun and _can_group(line, noun, word):
            take(word, noun)
            clauses.groups.append(noun.noun)
            noun = _next_in_list(line, noun)
        following = line.next(word)
        # "..., and the number of books for each"
        if word.has("spread") or (word.has("for each") and not line.is_chinese and not (following and following.field)):
            take(word)


def _first_grouped(line: Line, word: Item) -> Item | None:
    if word.has("spread"):
        before = line.previous_free(word)
        if before and _can_group(line, before, word):
            return before
        return line.next_free(word) if "of" in line.lights(word, 1) else None
    if word.token.text == "by" and _names_who_did_it(line, word):
        return None
    noun = line.next_free(word)
    if noun and noun.has("distinct"):
        take(noun)
        return line.next_free(noun)
    return noun


def _names_who_did_it(line: Line, by: Item) -> bool:
    """ "Owned by students", "a work by a pupil", "ordered most by clients from Leeds" """
    before, after, noun = line.touching(by, -1), line.touching(by, 1), line.next_free(by)
    verb = before.token.text if before and (before.has("link") or before.token.text.endswith("paid")) else ""
    if verb.endswith(("ed", "n", "lt", "de", "paid")) or (after and after.token.text in ("a", "an")):
        return True
    if noun is None or noun.kind != "table" or not noun.token.text.endswith("s"):
        return False
    name = line.next(noun)
    return name is not None and name.kind == "value" and field_of(name).table == noun.noun.table


def _can_group(line: Line, noun: Item, word: Item) -> bool:
    """ "For each age" groups by a number; 各销售额 and "by revenue" do not."""
    if not noun.is_free_noun or noun.is_loosely_named:
        return False
    following = line.touching(noun, 1)
    if word.has("by") and following and following.has("how many"):
        return False
    is_category = line.schema.entry(noun.noun).measure == "value" and line.next(word) is noun
    return not noun.is_amount or (is_category and (word.has("for each", "spread") or "how many" in line.classes))


def _next_in_list(line: Line, noun: Item) -> Item | None:
    link = line.next(noun)
    following = line.next(link) if link and link.has("and", "list mark") else None
    if line.is_chinese and link and link is line.touching(noun, 1) and link.kind == noun.kind == "column":
        following = link
    if line.is_chinese and link and link.has("distinct") and (kind := line.next(link)) and kind.kind == "column":
        # 各城市不同车型
        take(link)
        following = kind
    if following is None or following.is_amount or not following.is_free_noun or line.is_asked_for(following):
        return None
    after = line.next(following)
    return None if after and after.has("how many", "highest", "lowest") else following


def read_described_counts(line: Line, clauses: Clauses) -> None:
    """The numbers in 两家店分别, 四个季度 and 几个部门各做了多少 only describe."""
    is_apart = "apart" in line.classes
    vague = list(line.free("how many"))[:-1][:1] if is_apart else []
    for number in (*vague, *(item for item in line.items if not item.used and item.token.is_count)):
        noun, beside = line.next(number), line.touching(number, 1)
        thing = noun if noun and noun.field and not noun.is_amount else None
        count = int(number.token.number or 0)
        if clauses.ranking:
            # 是哪三天, 最大的一笔
            is_again = count and "which" in line.lights(number, -1)
            take(number if is_again or (count == 1 and line.counts_rows_after(number)) else None)
        elif (is_apart or (clauses.orderings and line.is_chinese and not clauses.groups)) and thing and not thing.used:
            take(number, thing)
            clauses.groups.append(thing.noun)
            clauses.expected_rows = count or None
        elif count > 1 and beside and (beside is thing or beside.has("measure word")):
            is_known = (
                clauses.groups or clauses.side_by_side if is_apart else clauses.conditions or "pronoun" in line.classes
            )
            take(number if is_known else None)
