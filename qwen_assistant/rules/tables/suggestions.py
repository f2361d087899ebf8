"""Questions to try, drawn from the catalog. Only those that need no model are offered."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import chain, islice, zip_longest

from qwen_assistant.language.calendar import containing, format_month
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language, language_of
from qwen_assistant.rules.tables.answering import planner_for
from qwen_assistant.rules.tables.plan import PlanField
from qwen_assistant.rules.tables.wording import PlanWording
from qwen_assistant.sql.tables import DatabaseWithVocabulary

_MAX_TABLES = 4
_MAX_TRIES = 12
_MAX_GROUPS = 12
_TOP = 5


def suggested_questions(tables: DatabaseWithVocabulary, language: Language, count: int) -> list[str]:
    """Questions drawn in turn from the verified queries and each table, so that the first few differ most."""
    schema = planner_for(tables).schema
    names = schema.logs[:_MAX_TABLES] or list(schema.tables)[:_MAX_TABLES]
    drawn = (_about(name, tables, language, position) for position, name in enumerate(names))
    return list(dict.fromkeys(islice(_in_turn(tables.verified.examples(language), *drawn), count)))


def _about(table: str, tables: DatabaseWithVocabulary, language: Language, position: int) -> Iterator[str]:
    schema = planner_for(tables).schema
    own = (amount for amount in schema.amounts_for([table]) if amount.table == table)
    amount = schema.revenue_of([table]) or next((each for each in own if schema.entry(each).measure != "value"), None)
    # Where the tables have names in one language only, a question in the other would be a mixture.
    language = language_of(PlanWording(schema, language).field(amount or PlanField(table)))
    wording = PlanWording(schema, language)
    name = wording.field(amount) if amount else say("suggest_count", language, table=wording.table(table))
    period = _latest_month(table, tables, language) if table in schema.logs else ""
    words = {"measure": name, "period": period, "top": _TOP}
    grouped = [
        say("suggest_by" if is_few else "suggest_top", language, group=wording.field(field), **words)
        for field, is_few in _groups(table, tables)
    ]
    dated = [say(f"suggest_{shape}", language, **words) for shape in ("daily", "monthly") if period]
    # Each table starts with another shape of question.
    questions = [*_in_turn(*((grouped, dated) if position % 2 else (dated, grouped)))]
    for question in map(_tidied, [*questions[:_MAX_TRIES], say("suggest_total", language, **words)]):
        if len(planner_for(tables).plan(question, language, ()).plans) == 1:
            yield question


def _in_turn(*sources: Iterable[str]) -> Iterator[str]:
    return filter(None, chain.from_iterable(zip_longest(*sources)))


def _groups(table: str, tables: DatabaseWithVocabulary) -> Iterator[tuple[PlanField, bool]]:
    """What its rows can be grouped by, each with whether all the groups fit one chart."""
    schema, values = planner_for(tables).schema, tables.database.values
    own = (
        PlanField(table, name)
        for name, entry in schema.tables[table].columns.items()
        if entry.is_text and not entry.references
    )
    above = filter(None, (schema.label(step.target.table) for step in schema.steps_up(table)))
    for field in chain(above, own):
        size = len(values.of(field.table, field.column))
        if size > 1 and (field,) != schema.key(table):
            yield (field, size <= _MAX_GROUPS) if field.table == table else (PlanField(field.table), size <= _TOP)


def _latest_month(table: str, tables: DatabaseWithVocabulary, language: Language) -> str:
    """Last month, unless the table has none of it."""
    extent = tables.database.extent(table)
    if extent is None:
        return ""
    start, end = containing(tables.today, "month", -1)
    if extent[0] <= end and extent[1] >= start + timedelta(days=14):
        return say("suggest_last_month", language)
    last = min(extent[1], max(tables.today, extent[0]))
    return say("suggest_month", language, year=last.year, month=format_month(last.month, language))


def _tidied(question: str) -> str:
    text = " ".join(question.split()).replace(" ?", "?").removeprefix("的")
    return text[0].upper() + text[1:]
