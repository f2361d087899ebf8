"""Tells a question that leans on the one before from one that stands alone."""

import re
from collections.abc import Sequence

from qwen_assistant.language.words import fold
from qwen_assistant.rules.tables.grammar.clauses import QuestionClauses
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.sql.catalog.vocabulary.tokens import TokenizedQuestion

_ASSENT = re.compile(r"(?:是的?|对的?|没错|yes|yeah|yep|correct)\W*")
_GROUPING = frozenset(["for each", "by", "highest", "lowest", "nth", "ranked"])
_MAY_HAVE_A_NOUN = ("their", "its", "his", "her", "其", "那些", "那天", "当天")
# These say something of each, without saying of what.
_NO_SUBJECT = re.compile(r"\W*那?(?:都|分别|分属)(?!有)")


def is_assent(question: str) -> bool:
    return _ASSENT.fullmatch(fold(question).strip()) is not None


def refers_back(reading: TokenizedQuestion) -> bool:
    """In "shops and their areas" the pronoun has its noun; in "their areas" and 这个店 it has not."""
    tokens = reading.all_tokens
    for place, token in enumerate(tokens):
        has_its_noun = any(earlier.kind in ("table", "value", "period") for earlier in tokens[:place])
        is_that = token.text.lower() == "that" and not has_its_noun
        if is_that or ("pronoun" in token.classes and not (token.text.lower() in _MAY_HAVE_A_NOUN and has_its_noun)):
            return True
    return _NO_SUBJECT.match(reading.question) is not None and not reading.of_kind("value", "period")


def is_tied(reading: TokenizedQuestion) -> bool:
    """Whether a word ties it to the question before. The 呢 of 杭州有几家店呢 is only polite."""
    is_polite = reading.classes & {"how many", "which"} and reading.terms and reading.of_kind("value", "period")
    ties = (t for t in reading.all_tokens if t.classes & {"follow", "instead"} and not (t.text == "呢" and is_polite))
    return any(ties) or any("and" in token.classes for token in reading.all_tokens[:1])


def is_of_a_log(said: QuestionClauses, schema: PlannerSchema) -> bool:
    """Whether its figures may change with the period."""
    fields = [*(a.field for a in said.aggregates), *said.outputs, *(c.field for c in said.conditions)]
    has_unsaid_key = said.ranking is not None and said.ranking.key is None
    return has_unsaid_key or bool(said.lacking) or any(not f.table or schema.is_log(f.table) for f in fields)


def is_whole(
    reading: TokenizedQuestion,
    said: QuestionClauses,
    before: Sequence[TokenizedQuestion],
    earlier: QuestionClauses | None,
    schema: PlannerSchema,
) -> bool:
    """Whether nothing of the questions `before` could be meant to carry over. `earlier` is what they came to."""
    parts, is_dated = said.parts, is_of_a_log(said, schema)
    if "new topic" in reading.classes:
        return True
    if refers_back(reading) or reading.classes & {"only", "instead"} or not parts & {"measure", "thing", "threshold"}:
        return False
    had_names = any(question.of_kind("value") for question in before) or bool(earlier and earlier.conditions)
    had_groups = any(question.words & _GROUPING for question in before) or bool(earlier and earlier.thresholds)
    if is_tied(reading):
        has_own_names, has_own_groups = said.conditions or not had_names, parts & {"group", "cut"} or not had_groups
        return bool(has_own_names and (said.periods and has_own_groups if is_dated else parts & {"name", "cut"}))
    if is_dated and (said.periods or "all" in said.words):
        return "measure" in parts or not said.ranking or not (earlier and earlier.measures)
    if is_dated:
        was_dated = earlier is None or is_of_a_log(earlier, schema)
        could_inherit = any(question.periods for question in before) or (had_names and not said.conditions)
        is_bare = parts == {"measure"} and (was_dated or "total" not in said.words)
        ranks_the_groups = said.ranking and "measure" not in parts and had_groups
        return not (is_bare or ranks_the_groups or (could_inherit and was_dated))
    things = [field for field in (*said.outputs, *said.groups, *(a.field for a in said.aggregates)) if field.is_rows]
    # 有几家店 may be of the city before; "how many shops are there?" is not.
    is_terse = said.is_chinese and (had_names or earlier is None) and not said.words & {"total", "all"}
    return bool(said.conditions or said.periods or ((things or said.owners) and (said.ranking or not is_terse)))
