"""Tries the likeliest meanings of a question's words, and keeps the plans that account for every word."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from sqlglot import exp

from qwen_assistant.answer import EarlierTableQuestion, ResultColumn
from qwen_assistant.language.words import Language, language_of
from qwen_assistant.rules.tables import follow_up
from qwen_assistant.rules.tables.assembly import assemble
from qwen_assistant.rules.tables.choices import TokenMeanings, choices_for
from qwen_assistant.rules.tables.compiler.query import compile_plan
from qwen_assistant.rules.tables.continuation import is_assent, is_tied, is_whole, refers_back
from qwen_assistant.rules.tables.grammar.clauses import QuestionClauses
from qwen_assistant.rules.tables.grammar.parser import parse
from qwen_assistant.rules.tables.grammar.token_sequence import TokenSequence
from qwen_assistant.rules.tables.plan import NeedsMeasure, PlanField, QueryPlan, RowCondition, Unplannable
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.rules.tables.wording import PlanWording
from qwen_assistant.sql.catalog.vocabulary.tokenizer import QuestionTokenizer
from qwen_assistant.sql.catalog.vocabulary.tokens import TokenizedQuestion

MAX_TOKENS = 80
# A choice that costs at most this much more than the best plan's is a rival to it.
_RIVALRY = 0.45
# Where the likeliest meanings make no plan, far-fetched ones would make a wrong one.
_REACH = 1.3
_MAX_TRIES = 60
_MAX_RIVALS = 4


@dataclass(frozen=True)
class PlannedQuery:
    """One way to read a question: its tokens' meanings, its clauses, its plan and the compiled SQL."""

    plan: QueryPlan
    clauses: QuestionClauses
    choice: TokenMeanings
    query: exp.Select
    columns: list[ResultColumn]


@dataclass
class PlanCandidates:
    """The best plan for a question and its close rivals, or the reason why there is none."""

    plans: list[PlannedQuery] = field(default_factory=list)
    reason: str = ""
    # Understood but for the measure, which the next question may supply.
    open_clauses: QuestionClauses | None = None
    open_tables: list[str] = field(default_factory=list)
    is_follow_up: bool = False
    # What its words say, where that is too little for a plan.
    fragment: QuestionClauses | None = None

    @property
    def clauses(self) -> QuestionClauses | None:
        return self.plans[0].clauses if self.plans else self.open_clauses


class QueryPlanner:
    """Turns a question into SQL by rule. `plan` caches its results."""

    def __init__(self, schema: PlannerSchema, reader: QuestionTokenizer) -> None:
        self.schema = schema
        self._reader = reader
        self.plan = lru_cache(maxsize=256)(self._plan)

    def _plan(self, question: str, language: Language, thread: tuple[EarlierTableQuestion, ...] = ()) -> PlanCandidates:
        """`thread` is the questions that this one may follow, oldest first."""
        if thread and is_assent(question):
            return replace(self.plan(thread[-1].question, language, thread[:-1]), is_follow_up=True)
        added = question.removeprefix(f"{thread[-1].question} ") if thread else question
        if added != question and (followed := self.plan(added, language, thread)).is_follow_up and not followed.plans:
            # A follow-up that was passed on is no clearer for being joined to the question before.
            return followed
        reading = self._reader.read_plainly(question)
        if reason := _why_unreadable(reading):
            return PlanCandidates(reason=reason, is_follow_up=bool(thread) and is_tied(reading))
        alone = self._search(reading, language, None, None)
        if not thread:
            is_dangling = refers_back(reading) or (is_tied(reading) and not reading.periods)
            return PlanCandidates(reason="it refers to something earlier") if is_dangling else alone
        earlier = self.plan(thread[-1].question, language_of(thread[-1].question), thread[:-1])
        said = alone.clauses or alone.fragment
        before = [self._reader.read_plainly(asked.question) for asked in thread]
        is_leaning = is_tied(reading) or refers_back(reading)
        # Passed on and asked again, it is meant as it stands.
        is_repeated = question == thread[-1].question and earlier.clauses is None and not is_leaning
        if said is None or is_repeated or is_whole(reading, said, before, earlier.clauses, self.schema):
            return alone if said else replace(alone, is_follow_up=is_tied(reading))
        if earlier.clauses is None:
            followed = PlanCandidates(reason="it follows a question that was not planned")
        else:
            followed = self._search(reading, language, earlier.clauses, _picked(earlier, thread[-1], self.schema))
        # One that only may lean on the last can still match a verified query.
        return replace(followed, is_follow_up=bool(followed.clauses or not alone.plans or is_leaning))

    def _search(
        self,
        reading: TokenizedQuestion,
        language: Language,
        earlier: QuestionClauses | None,
        picked: RowCondition | None,
    ) -> PlanCandidates:
        found = PlanCandidates()
        choices = choices_for(reading.all_tokens, self.schema, _tables_of(earlier) if earlier else ())
        for choice in choices[:_MAX_TRIES]:
            most = min([choices[0].cost + _REACH, *(best.choice.cost + _RIVALRY for best in found.plans[:1])])
            if choice.cost > most or len(found.plans) == _MAX_RIVALS:
                break
            try:
                clauses = parse(TokenSequence(reading.all_tokens, choice.meanings, self.schema, language))
                found.fragment = found.fragment or clauses
                if earlier:
                    clauses = follow_up.edited(earlier, clauses, picked, refers_back(reading), self.schema)
                plan = assemble(clauses, self.schema)
                columns = PlanWording(self.schema, language).columns(plan)
                query = compile_plan(plan, self.schema, [column.name for column in columns])
            except NeedsMeasure as lack:
                found.open_clauses, found.open_tables = found.open_clauses or clauses, found.open_tables or lack.tables
            except Unplannable as refusal:
                found.reason = found.reason or str(refusal)
            else:
                if all(query != other.query and _is_a_rival(choice, other.choice) for other in found.plans):
                    found.plans.append(PlannedQuery(plan, clauses, choice, query, columns))
        return found


def _is_a_rival(choice: TokenMeanings, better: TokenMeanings) -> bool:
    """False if `choice` strains a word that `better` matches by its exact name, or needs no meaning for."""
    pairs = zip(choice.meanings, better.meanings, strict=True)
    return all(own == known or (own and known and (known.cost or own.cost <= 0.25)) for own, known in pairs)


def _why_unreadable(reading: TokenizedQuestion) -> str:
    if reading.unknown_words:
        return f"unknown words: {', '.join(reading.unknown_words)}"
    if not reading.question.isupper() and any(t.text in ("US", "IT") and t.kind == "light" for t in reading.all_tokens):
        return "an abbreviation is not understood"
    for asking, name in pairwise(reading.all_tokens):
        begun = [m for m in name.meanings if m.kind == "value" and m.cost and m.name.startswith(name.text)]
        if "how many" in asking.classes and 0 < len(begun) == len(name.meanings):
            return "what is counted only begins like a stored name"
    if len(reading.all_tokens) > MAX_TOKENS:
        return f"more than {MAX_TOKENS} words"
    return "a date is not understood" if reading.unread_dates else ""


def _tables_of(clauses: QuestionClauses) -> list[str]:
    fields = [aggregate.field for aggregate in clauses.aggregates] or clauses.outputs
    return [field.table for field in fields if field.table][:1]


def subject_of(plan: QueryPlan) -> PlanField | None:
    """The column of a result that a later "it" or 这几家 can refer to."""
    is_picked = plan.limit is not None or bool(plan.thresholds)
    return plan.fields[0] if is_picked and plan.fields and not plan.partition else None


def _picked(earlier: PlanCandidates, asked: EarlierTableQuestion, schema: PlannerSchema) -> RowCondition | None:
    subject = subject_of(earlier.plans[0].plan) if earlier.plans else None
    if subject is None or subject.grain or schema.entry(subject).is_date or not asked.names:
        return None
    # The first column of a single record need not say which record it is.
    is_named = earlier.plans[0].plan.measures or schema.identifies(subject)
    return RowCondition(subject, "in", asked.names) if is_named else None
