"""Tells a question that leans on the one before from one that stands alone."""

import re

from qwen_assistant.language.words import fold
from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.plan import Aggregate, Field, aggregates_in
from qwen_assistant.sql.catalog.vocabulary.reading import Reading

_ASSENT = re.compile(r"(?:是的?|对的?|没错|yes|yeah|yep|correct)\W*")
_OPENING = re.compile(r"\W*(?:what|which|who|how|is|are)\b(?!.*\b(?:that|if)\b)")


def is_assent(question: str) -> bool:
    return _ASSENT.fullmatch(fold(question).strip()) is not None


def refers_back(reading: Reading) -> bool:
    """In "shops and their areas" the pronoun has its noun; in "their areas" and 这个店 it has not."""
    tokens = reading.all_tokens
    for place, token in enumerate(tokens):
        before = tokens[place - 1] if place else token
        is_that_one = (
            token.text.lower() == "that"
            and before.kind == "light"
            and [t.kind for t in tokens[place + 1 : place + 2]] == ["table"]
        )
        if "pronoun" in token.classes or is_that_one:
            return True
        # What is counted is not what "it" means: "How many orders does it have?"
        is_noun = token.kind in ("table", "value") or (token.kind == "column" and token.text.isascii())
        if token.text == "的" or (is_noun and "how many" not in before.classes):
            return False
    return False


def _continues(reading: Reading, said: Clauses | None) -> bool:
    """Whether it leans on the question before: by a word such as 那 or "only", or by saying too little."""
    if "new topic" in reading.classes or not reading.all_tokens:
        return False
    asks_about_them = reading.question.startswith(("都是", "分别是")) and not reading.periods
    if asks_about_them or refers_back(reading) or reading.classes & {"only", "instead"}:
        return True
    # 那去年各城市的收入呢 leaves nothing to inherit.
    has_period = said is not None and said.asks_for_something and (said.whens or "all" in said.words)
    if said and has_period and (said.conditions or said.groups or said.ranking):
        return False
    if "follow" in reading.classes or "and" in reading.all_tokens[0].classes:
        return True
    # "What expires this week?" and "are returns growing?" say too little for a plan, and yet are whole.
    if said and is_a_sentence(reading) and (said.time or said.conditions) and not said.ranking:
        return "how much" in said.words and not said.asks_for_something
    return said is not None and (_only_hints(reading, said) or _is_fragment(said))


def is_tied(reading: Reading) -> bool:
    """Whether a word ties it to the question before."""
    starts_with_and = "and" in reading.all_tokens[0].classes if reading.all_tokens else False
    return bool(reading.classes & {"follow", "only", "instead"}) or starts_with_and or refers_back(reading)


def is_a_sentence(reading: Reading) -> bool:
    return _OPENING.match(fold(reading.question)) is not None and not is_tied(reading)


def follows(reading: Reading, said: Clauses | None, earlier: Clauses | None, was_planned: bool) -> bool:
    """`earlier` is what the question before said, which was either planned or left open for want of a measure."""
    if earlier and (_ranks_the_groups if was_planned else _completes)(earlier, said):
        return True
    # An average per order is of the period before, but not of one order, nor of whatever was last counted.
    is_a_usual_figure = said is not None and said.per is not None and bool(said.measures) and not is_tied(reading)
    if earlier and is_a_usual_figure and (earlier.ranking or not earlier.whens):
        return False
    return _continues(reading, said)


def _completes(earlier: Clauses, said: Clauses | None) -> bool:
    """Whether it is the measure that the question before was asked for, rather than a question of its own."""
    if said is None or said.outputs:
        return False
    return not (said.comparison or said.per or said.conditions or (said.whens and (earlier.whens or said.groups)))


def _ranks_the_groups(earlier: Clauses, said: Clauses | None) -> bool:
    """After revenue by channel, "which channel is highest?" needs no measure of its own."""
    ranking = said.ranking if said else None
    return ranking is not None and ranking.key is None and ranking.subject in earlier.groups


def _only_hints(reading: Reading, said: Clauses) -> bool:
    """一共赔了多少 names nothing by its name."""
    is_placed = reading.periods or said.conditions or said.groups or said.ranking or "all" in said.words
    is_loose = all(term.meanings[0].cost >= 1 for term in reading.terms)
    return said.is_chinese and bool(said.measures) and is_loose and not is_placed


def _is_fragment(said: Clauses) -> bool:
    """退款额, "by month", "top 5" """
    names_no_part = not (said.conditions or said.groups or said.is_share_of_amount or said.measures[1:])
    if said.wants_share and names_no_part:
        return True
    if said.words & {"all", "total"} or (said.whens and said.side_by_side and "against" in said.words):
        return False
    if "when" in said.words and not (said.conditions or said.named):
        return True
    # 各几次 does not say of what.
    if Aggregate("count", Field()) in said.measures and not (said.named or said.whens or said.conditions):
        return True
    # 停机停了多少分钟 names the table only as the measure's.
    own = {a.field.table for m in said.measures for a in aggregates_in(m) if a.field.column and said.is_chinese}
    parts = (
        said.measures,
        said.outputs,
        said.groups,
        said.conditions,
        said.whens or said.weekdays or said.hours,
        said.ranking,
    )
    is_one_part = sum(map(bool, parts)) == 1 and own.issuperset(said.named)
    return not said.asks_for_something or is_one_part or asks_their_own(said)


def asks_their_own(said: Clauses) -> bool:
    """分属哪些公司"""
    return "belong" in said.words and not (said.conditions or said.loose or said.whens or said.groups)
