"""Says what a question names that the tables do not hold."""

import re
from difflib import get_close_matches

from qwen_assistant.answer import EarlierTableQuestion, TableEvidence, ToolFailure, choices_for
from qwen_assistant.answer.questions_back import which_day
from qwen_assistant.language.messages import join, quote, say
from qwen_assistant.language.words import Language, Span, fold, phrase_book
from qwen_assistant.rules.tables.plan import PlanField
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.rules.tables.wording import PlanWording
from qwen_assistant.sql.catalog.vocabulary.tokens import TokenizedQuestion

_TOOL = TableEvidence.tool
_MAX_LISTED_FIELDS = 12
_MAX_SUGGESTIONS = 5
_CAPITALISED = re.compile(r"(?<!^)\b[A-Z]\w*(?: [A-Z]\w*)*")
_ASKS_WHY = re.compile(r"^\W*why\b|为什么|为啥|为何")
_MAX_COMPARED_NAMES = 5_000


def what_is_lacking(reading: TokenizedQuestion, schema: PlannerSchema, language: Language) -> ToolFailure | None:
    """None if the catalog accounts for all that the question is about."""
    if reading.unread_dates:
        return which_day(_TOOL, reading.unread_dates[0], language)
    if _ASKS_WHY.search(fold(reading.question)):
        return ToolFailure(_TOOL, say("no_reasons", language))
    general = phrase_book("analysis", "stop", "vague_time", "filler", "query")
    spans = [span for span in reading.unknown_spans if not general.covers(reading.question[slice(*span)])]
    if not spans and (reading.terms or reading.of_kind("value")):
        return None
    if failure := next(filter(None, (_unknown_name(reading, span, schema, language) for span in spans)), None):
        return failure
    lacking = quote(list(dict.fromkeys(reading.question[slice(*span)] for span in spans))[:4], language)
    reason = say("data_lacks_words", language, words=lacking) if spans else say("data_lacks_subject", language)
    names = join(_held(reading, schema, language)[:_MAX_LISTED_FIELDS], language)
    return ToolFailure(_TOOL, reason + (say("data_holds", language, fields=names) if names else ""))


def _unknown_name(
    reading: TokenizedQuestion, span: Span, schema: PlannerSchema, language: Language
) -> ToolFailure | None:
    """An unknown word that runs into a table's name is a name of that kind: 黄山店, "the Elm Street store"."""
    question, values = reading.question, schema.database.values
    kind = next((t for t in reading.all_tokens if span[0] < t.span[0] <= span[1] + 1 and t.kind == "table"), None)
    label = schema.label(next(m.table for m in kind.meanings if m.kind == "table")) if kind else None
    written = question[span[0] : max(span[1], kind.span[1] if kind else 0)]
    if written.islower():
        return None
    if kind and label:
        stored = values.of(label.table, label.column)[:_MAX_COMPARED_NAMES]
        is_such_a_name = not kind.text.isascii() and any(name.endswith(kind.text) for name in stored)
        cutoff = 0 if is_such_a_name or written[0].isupper() else 0.5
        nearest = get_close_matches(written, stored, _MAX_SUGGESTIONS, cutoff)
    else:
        # "Maple Yard" is near to other names that start with Maple.
        written = next(filter(lambda name: written in name, _CAPITALISED.findall(question)), written)
        hits = (values.near(written) or values.near(written.split()[0])) if len(written) > 1 else []
        nearest = [hit.value for hit in hits][:_MAX_SUGGESTIONS]
    reason = say("name_not_stored", language, name=written, candidates=quote(nearest, language))
    if not nearest:
        return None
    # "Yes", or one of the names, then follows the question as it would have been.
    mended = EarlierTableQuestion(question.replace(written, nearest[0], 1), ())
    return ToolFailure(_TOOL, reason, can_be_followed=True, thread=(mended,), choices=choices_for(written, nearest))


def _held(reading: TokenizedQuestion, schema: PlannerSchema, language: Language) -> list[str]:
    """The columns of the tables that it names, or else the tables."""
    named = dict.fromkeys(token.meanings[0].table for token in reading.terms if token.meanings[0].table)
    metrics = schema.catalog.metrics.items()
    fields = [PlanField(metric.table, name) for name, metric in metrics if metric.table in named or not named]
    for name in named:
        columns = schema.tables[name].columns
        # Where the owner has named some columns, the rest are the database's own.
        has_names = any(own not in column for column, entry in columns.items() for own in entry.names)
        shown = (c for c, entry in columns.items() if entry.names or not has_names or not c.isascii())
        fields += [PlanField(name, column) for column in shown if not columns[column].references]
    fields += [] if named else map(PlanField, list(schema.tables)[:_MAX_LISTED_FIELDS])
    return list(dict.fromkeys(map(PlanWording(schema, language).field, fields)))
