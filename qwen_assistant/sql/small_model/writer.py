"""A weak model's way to an answer: a draft, mended and vetted in code, and one more if that fails."""

from dataclasses import dataclass, replace
from typing import Any

from sqlglot import exp

from qwen_assistant.answer import Failure, TableEvidence, TraceStep
from qwen_assistant.errors import QueryRefused, QueryTooCostly, WriteRefused
from qwen_assistant.language.messages import quote, say
from qwen_assistant.models.chat_model import ChatModel
from qwen_assistant.sql.generation.attempts import trial_steps
from qwen_assistant.sql.generation.case import Case
from qwen_assistant.sql.generation.extraction import extract, is_statement
from qwen_assistant.sql.generation.failures import failure_from
from qwen_assistant.sql.generation.trial import Trial, Trials
from qwen_assistant.sql.guard import parse
from qwen_assistant.sql.planner.plan import Unplannable
from qwen_assistant.sql.planner.schema import Schema
from qwen_assistant.sql.reading import TERMS
from qwen_assistant.sql.small_model.admission import demands_of
from qwen_assistant.sql.small_model.demands import Demands
from qwen_assistant.sql.small_model.dictionary_links import GUESSED
from qwen_assistant.sql.small_model.mending import mend, without_subqueries
from qwen_assistant.sql.small_model.prompt import prompt_for
from qwen_assistant.sql.small_model.qualifying import unwrapped
from qwen_assistant.sql.small_model.unknown_words import LINKING_VERB
from qwen_assistant.sql.small_model.vetting import faults_of

MAX_DRAFTS = 2
_MAX_REPLY_TOKENS = 100
_MAX_FAULTS_TOLD = 2


def generate(case: Case, schema: Schema, model: ChatModel) -> TableEvidence | Failure:
    """Raises ModelError if the model fails."""
    try:
        demands = demands_of(case, schema)
    except Unplannable as reason:
        return _passed_on(case, [TraceStep("select_tables", {"passed_on": str(reason)})])
    return _Drafts(case, demands, model).answer()


def _passed_on(case: Case, trace: list[TraceStep]) -> Failure:
    return Failure(TableEvidence.tool, say("needs_stronger_model", case.request.language), trace=trace)


@dataclass
class _Drafts:
    case: Case
    demands: Demands
    model: ChatModel

    def __post_init__(self) -> None:
        self._trace = [TraceStep("select_tables", {"needed": self.demands.links.tables})]

    def answer(self) -> TableEvidence | Failure:
        advice = ""
        for number in range(1, MAX_DRAFTS + 1):
            try:
                trial = self._try(self._draft(str(number), advice), str(number))
            except (WriteRefused, QueryTooCostly) as error:
                return replace(failure_from(error, self.case.request.language), trace=self._trace)
            except QueryRefused as error:
                self._note("error", candidate=str(number), error=str(error))
                advice = str(error)
                continue
            return self._concluded(trial.outcome)
        return _passed_on(self.case, self._trace)

    def _draft(self, name: str, advice: str) -> str:
        """A weak model that is shown its last query repeats it, so it is asked afresh, with the advice."""
        prompt = prompt_for(self.demands, advice)
        reply = self.model.completion(prompt, temperature=0, max_tokens=_MAX_REPLY_TOKENS)
        sql = extract(reply.text)
        shown = sql if isinstance(sql, str) and is_statement(sql) else None
        step = "repair" if advice else "write"
        self._note(step, candidate=name, model=self.model.model, question=prompt[-1].content, sql=shown)
        # A query that lost its end may still run, without its last filter.
        if shown is None or reply.was_cut_off:
            raise QueryRefused("Use no sub-query.")
        return shown

    def _try(self, sql: str, name: str) -> Trial:
        """Raises QueryRefused with advice."""
        database = self.case.database
        # It is shown no dialect, and writes the plain SQL that DuckDB reads best.
        query = self._vetted(unwrapped(parse(sql, "duckdb")), name)
        _leave_out_nulls(query, self.case)
        trial = Trials(self.case).of_text(database.text(query))
        self._trace += trial_steps(name, trial)
        for complaint in trial.advice:
            raise complaint.error
        # Any wrong query can find nothing.
        if trial.is_empty or (isinstance(trial.outcome, TableEvidence) and trial.outcome.rows == [(0,)]):
            raise QueryRefused("Use IN with a sub-query for each condition.")
        return trial

    def _vetted(self, draft: exp.Query, name: str) -> exp.Query:
        plain = without_subqueries(draft)
        mends, faults = self._mended(draft)
        if faults and plain:
            other_mends, other_faults = self._mended(plain)
            if not other_faults:
                draft, mends, faults = plain, ["sub-queries dropped", *other_mends], []
        self._note("mend", candidate=name, mends=mends, sql=draft.sql("duckdb"))
        if faults:
            raise QueryRefused(" ".join(faults[:_MAX_FAULTS_TOLD]))
        return draft

    def _mended(self, draft: exp.Query) -> tuple[list[str], list[str]]:
        """What was mended, in place, and what is still wrong."""
        try:
            return mend(draft, self.demands), faults_of(draft, self.demands)
        except QueryRefused as error:
            return [], [str(error)]

    def _concluded(self, outcome: TableEvidence | Failure) -> TableEvidence | Failure:
        if isinstance(outcome, Failure):
            return replace(outcome, trace=self._trace)
        language, notes = self.case.request.language, []
        for token in self.demands.links.reading.all_tokens:
            if LINKING_VERB in token.classes:
                notes.append(say("verb_read_as_join", language, words=quote([token.text], language)))
            elif token.kind in TERMS and token.meanings[0].cost >= GUESSED and not token.is_implied:
                notes.append(say("word_read_as", language, words=quote([token.text], language), name=token.names[0]))
        notes = list(dict.fromkeys([*outcome.notes, *notes, say("weak_writer", language)]))
        return replace(outcome, notes=notes, is_uncertain=True, trace=self._trace)

    def _note(self, step: str, **details: Any) -> None:
        self._trace.append(TraceStep(step, details))


def _leave_out_nulls(query: exp.Query, case: Case) -> None:
    """One null in its sub-query makes NOT IN find nothing."""
    for test in query.find_all(exp.In):
        if isinstance(test.parent, exp.Not) and (inner := test.find(exp.Select)):
            key = inner.selects[0]
            if case.database.has_nulls(key.text("table"), key.name):
                inner.where(key.is_(exp.null()).not_(), copy=False)
