"""Groups, sorting and rankings."""

from qwen_assistant.rules.tables.grammar.clauses import QuestionClauses, SortClause
from qwen_assistant.rules.tables.grammar.token_sequence import NOTHING, TaggedToken, TokenSequence, take
from qwen_assistant.rules.tables.plan import Unplannable

_SUPERLATIVES = ("highest", "lowest", "latest", "earliest", "nth")
_ANY = "|".join(_SUPERLATIVES)
_ORDINALS = {"second": 2, "third": 3, "fourth": 4, "fifth": 5, "2nd": 2, "3rd": 3}


def read_groups(line: TokenSequence, clauses: QuestionClauses) -> None:
    # The number in 两家店分别 only describes.
    described = line.find("count noun") if "apart" in line.classes else ()
    for word, noun in (*line.find("for_each|by noun"), *described):
        take(word)
        while noun.has("noun"):
            clauses.groups.append(noun.noun)
            listed = (found for found in line.find("noun and|list_mark for_each|by? noun") if found[0] is noun)
            _, link, again, following = next(listed, [NOTHING] * 4)
            take(noun, link, again, as_a="group")
            noun = following
    # 按城市分
    take(*(word for word in line.all("for each") if word.text == "分" and clauses.groups))
    if any(group.grain for group in clauses.groups):
        # 每月销售额趋势 and 逐月变化 ask only for each month's figure.
        take(*(word for word in line.all("trend", "change") if word.has("trend") or word.text == "变化"))


def read_sort(line: TokenSequence, clauses: QuestionClauses) -> None:
    words = line.all("ranked", "ascending", "descending")
    directions = {word.has("descending") for word in words if word.has("ascending", "descending")}
    if len(directions) + bool(line.all(*_SUPERLATIVES)) > 1:
        raise Unplannable("two directions")
    if words and not line.all(*_SUPERLATIVES):
        by, key = next(line.find("by measure"), (NOTHING, NOTHING))
        if not (directions or line.is_chinese) and all(word.has("plain sort") for word in words):
            raise Unplannable("sorted which way?")
        clauses.sort = SortClause(key.measure if key else None, directions != {False})
        take(by, key, as_a="key")
    take(*words)


def read_ranking(line: TokenSequence, clauses: QuestionClauses) -> None:
    if not (words := line.all(*_SUPERLATIVES)):
        return
    ways = {word.has("lowest", "earliest") for word in words if word.has("lowest") or not word.has("top", "nth")}
    if len(ways) > 1 or line.between(words[0], words[-1]) & {"and", "list mark", "comma"}:
        raise Unplannable("both ends of a ranking")
    count, is_nth = _place(line)
    is_plural = line.is_chinese or any(noun.text.endswith("s") for noun in line.all("noun"))
    if count is None and is_plural and all(word.has("top", "nth") for word in words):
        raise Unplannable("the first how many?")
    for unit in line.all("row word", "event word", "rows"):
        if line.beside(unit, -1).has("place", "which"):
            # 最大的一笔
            unit.tags = {"noun", "table", "asked"}
    key = _key(line, words[0])
    if key.has("amount") and not (key.function or count or _picks_a_row(line, words[0], key)):
        # "The highest price" asks for that price, and not for what has it.
        key.function = "min" if ways == {True} else "max"
    else:
        named = key.measure if key.has("measure") else key.noun
        clauses.ranking = SortClause(named if key else None, ways != {True}, count or 1, is_nth)
        take(key, as_a="key")
    take(*words)


def _picks_a_row(line: TokenSequence, word: TaggedToken, key: TaggedToken) -> bool:
    """ "The shop with the highest rent" and "the oldest author" do; "the highest rent of the shops" does not."""
    is_owner = [line.between(key, table) & {"of", "within"} and not line.is_chinese for table in line.all("table")]
    asks_which = any(not which.text.startswith("what") for which in line.all("which", "who", "top", "best", "follow"))
    return not all(is_owner) or word.token.is_implied or asks_which or bool(line.all("label", "grain", "asked"))


def _place(line: TokenSequence) -> tuple[int | None, bool]:
    """The 3 of "top 3", 哪三家 or 第三, and whether only the third is meant."""
    for ordinal, _ in line.find("ordinal highest|lowest"):
        take(ordinal)
        return _ORDINALS[ordinal.text], True
    found = [*line.find("nth count"), *line.find(f"{_ANY} count"), *(f[::-1] for f in line.find(f"count {_ANY}|noun"))]
    for word, number in found[:1]:
        take(number, as_a="place")
        return int(number.token.number or 1), word.has("nth")
    return None, False


def _key(line: TokenSequence, word: TaggedToken) -> TaggedToken:
    """What stands after "by", or right beside the superlative."""
    if word.has("latest", "earliest"):
        return next(iter(line.all("date")), NOTHING)
    found = [*line.find("by measure" if line.is_chinese else "by measure|table")]
    found += [pair[::-1] for pair in line.find("measure|table highest|lowest|nth") if line.is_chinese]
    found += line.find("highest|lowest measure" if line.is_chinese else "highest|lowest measure|table")
    for sign, key in found:
        # 订单最多 counts them; 仓库最大 does not.
        if key.has("table") and sign.has("most", "by") and not key.has("asked", "summed"):
            key.measures("count")
        if key.has("measure"):
            take(sign if sign.has("by") else NOTHING)
            return key
    return NOTHING
