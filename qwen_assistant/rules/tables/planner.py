"""Tries the likeliest meanings of a question's words, and keeps the readings that account for them all."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

from sqlglot import exp

from qwen_assistant.answer import Asked, ResultColumn
from qwen_assistant.language.words import Language, has_han, language_of
from qwen_assistant.rules.tables import follow_up
from qwen_assistant.rules.tables.assembly import assemble
from qwen_assistant.rules.tables.choices import Choice, choices_for
from qwen_assistant.rules.tables.compiler.query import compile_plan
from qwen_assistant.rules.tables.continuation import follows, is_a_sentence, is_assent, is_tied, refers_back
from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.grammar.line import Line
from qwen_assistant.rules.tables.grammar.parser import parse
from qwen_assistant.rules.tables.plan import Condition, Field, NeedsMeasure, Plan, Unplannable, aggregates_in
from qwen_assistant.rules.tables.schema import Schema
from qwen_assistant.rules.tables.wording import Wording
from qwen_assistant.sql.catalog.vocabulary.mentions import GUESS, TRANSLATION
from qwen_assistant.sql.catalog.vocabulary.reader import Reader
from qwen_assistant.sql.catalog.vocabulary.reading import Meaning, Reading

MAX_TOKENS = 80
# A reading this much dearer than the best is a rival to it.
_RIVALRY = 0.45
# Where the likeliest meanings make no plan, far-fetched ones would make a wrong one.
_REACH = 2.2
_MAX_TRIES = 60
_MAX_RIVALS = 4


@dataclass(frozen=True)
class Planned:
    plan: Plan
    clauses: Clauses
    choice: Choice
    query: exp.Select
    columns: list[ResultColumn]


@dataclass
class Readings:
    """The best reading and its rivals; or why there is none."""

    plans: list[Planned] = field(default_factory=list)
    reason: str = ""
    # Understood but for the measure, which the next question may supply.
    open_clauses: Clauses | None = None
    open_tables: list[str] = field(default_factory=list)
    is_follow_up: bool = False

    @property
    def clauses(self) -> Clauses | None:
        return self.plans[0].clauses if self.plans else self.open_clauses


class Planner:
    def __init__(self, schema: Schema, reader: Reader) -> None:
        self.schema = schema
        self._reader = reader
        self.plan = lru_cache(maxsize=256)(self._plan)

    def _plan(self, question: str, language: Language, thread: tuple[Asked, ...] = ()) -> Readings:
        """`thread` is the questions that this one may follow, oldest first."""
        if thread and is_assent(question):
            return replace(self.plan(thread[-1].question, language, thread[:-1]), is_follow_up=True)
        reading = self._reader.read_plainly(question)
        if reason := _why_unreadable(reading):
            return Readings(reason=reason)
        alone = self._search(reading, language, None, None)
        if not thread:
            is_dangling = refers_back(reading) and not reading.of_kind("value")
            return Readings(reason="it refers to something earlier") if is_dangling else alone
        earlier = self.plan(thread[-1].question, language_of(thread[-1].question), thread[:-1])
        said = alone.clauses or self._fragment(reading, language)
        if not follows(reading, said, earlier.clauses, bool(earlier.plans)):
            return alone
        if earlier.clauses is None:
            return Readings(reason="it follows a question that was not planned", is_follow_up=True)
        followed = self._search(reading, language, earlier.clauses, _picked(earlier, thread[-1]))
        is_whole = is_a_sentence(reading) or (said and said.groups and said.wants_share and not is_tied(reading))
        is_a_new_topic = followed.clauses is None and alone.plans and is_whole
        return (
            alone
            if is_a_new_topic or _only_repeats(reading, followed, earlier)
            else replace(followed, is_follow_up=True)
        )

    def _lines(self, reading: Reading, language: Language, anchors: Sequence[str]) -> Iterator[tuple[Choice, Line]]:
        choices = choices_for(reading.all_tokens, self.schema, language == "zh", anchors)
        for choice in choices[:_MAX_TRIES]:
            if choice.cost <= choices[0].cost + _REACH:
                yield choice, Line(reading.all_tokens, choice.meanings, self.schema, language)

    def _fragment(self, reading: Reading, language: Language) -> Clauses | None:
        for _, line in self._lines(reading, language, ()):
            with suppress(Unplannable):
                return parse(line)
        return None

    def _search(
        self, reading: Reading, language: Language, earlier: Clauses | None, picked: Condition | None
    ) -> Readings:
        found = Readings()
        for choice, line in self._lines(reading, language, _tables_of(earlier) if earlier else ()):
            if found.plans and (choice.cost > found.plans[0].choice.cost + _RIVALRY or len(found.plans) == _MAX_RIVALS):
                break
            try:
                clauses = parse(line)
                if earlier:
                    clauses = follow_up.edited(earlier, clauses, picked, refers_back(reading), self.schema)
                planned = self._planned(assemble(clauses, self.schema), clauses, choice, language)
            except NeedsMeasure as lack:
                found.open_clauses, found.open_tables = found.open_clauses or clauses, found.open_tables or lack.tables
            except Unplannable as refusal:
                found.reason = found.reason or str(refusal)
            else:
                if all(_is_a_rival(planned, other, line) for other in found.plans):
                    found.plans.append(planned)
        return found

    def _planned(self, plan: Plan, clauses: Clauses, choice: Choice, language: Language) -> Planned:
        plan = replace(plan, is_debatable=plan.is_debatable or self._rests_on_a_guess(choice, language))
        columns = Wording(self.schema, language).columns(plan)
        query = compile_plan(plan, self.schema, [column.name for column in columns])
        return Planned(plan, clauses, choice, query, columns)

    def _rests_on_a_guess(self, choice: Choice, language: Language) -> bool:
        """Whether something is named only by a far-off word, or through the dictionary."""
        for meaning in filter(None, choice.meanings):
            cost = min(other.cost for other in choice.meanings if other and other == meaning)
            table = self.schema.tables[meaning.table]
            entry = table.columns.get(meaning.column, table)
            own = meaning.name if meaning.kind == "value" else entry.name_in(language, meaning.name)
            if cost >= (GUESS if has_han(own) == (language == "zh") else TRANSLATION):
                return True
        return False


def _only_repeats(reading: Reading, followed: Readings, earlier: Readings) -> bool:
    """有吃的吗 has no word that the tables know, and would only get the last answer again."""
    adds_nothing = not (reading.terms or reading.of_kind("value", "period", "number") or is_tied(reading))
    return adds_nothing and bool(followed.plans and earlier.plans) and followed.plans[0].plan == earlier.plans[0].plan


def _is_a_rival(planned: Planned, better: Planned, line: Line) -> bool:
    """Not if it only passes over a word that the better reading accounts for, or strains one that needs no meaning."""
    for item, known in zip(line.items, better.choice.meanings, strict=True):
        if item.meaning is None and known and (item.is_light or item.field):
            return False
        is_another_column = item.kind == "column" and known is not None and known.kind == "column"
        if item.meaning and known and not known.cost and item.meaning.cost > (0.25 if is_another_column else 1):
            return False
        if item.meaning and known is None and item.meaning.cost > _RIVALRY:
            return False
    pairs = [
        (own, known) for own, known in zip(planned.choice.meanings, better.choice.meanings, strict=True) if own != known
    ]
    is_tested = any(known and known.kind == "value" for known in better.choice.meanings)
    if is_tested and all(own and known and _is_one_link(own, known, line.schema) for own, known in pairs):
        return False
    return planned.query != better.query


def _is_one_link(first: Meaning, second: Meaning, schema: Schema) -> bool:
    """The two ends of a join agree on a stored name, though not on how many there are."""
    one, other = Field(first.table, first.column), Field(second.table, second.column)
    is_same_value = first.kind != "value" or first.name == second.name
    return is_same_value and (schema.target_of(one) == other or schema.target_of(other) == one)


def _why_unreadable(reading: Reading) -> str:
    unknown = [token for token in reading.of_kind("unknown") if not token.is_quoted]
    if unknown:
        return f"unknown words: {', '.join(reading.unknown_words)}"
    if len(reading.all_tokens) > MAX_TOKENS:
        return f"more than {MAX_TOKENS} words"
    return "a date is not understood" if reading.unread_dates else ""


def _tables_of(clauses: Clauses) -> list[str]:
    measures = [*clauses.measures, clauses.ranking.key if clauses.ranking else None]
    fields = [aggregate.field for measure in measures for aggregate in aggregates_in(measure)] or clauses.outputs
    return [field.table for field in fields if field.table][:1]


def subject_of(plan: Plan) -> Field | None:
    """The column of a result that a later "it" or 这几家 can refer to."""
    is_picked = plan.limit is not None or bool(plan.thresholds)
    return plan.fields[0] if is_picked and plan.fields and not plan.partition and not plan.counts_groups else None


def _picked(earlier: Readings, asked: Asked) -> Condition | None:
    subject = subject_of(earlier.plans[0].plan) if earlier.plans else None
    return Condition(subject, "in", asked.names) if subject and asked.names and not subject.grain else None
