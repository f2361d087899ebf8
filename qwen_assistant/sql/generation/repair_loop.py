"""One writer's loop: write a query, run it, and repair it from errors and the review's findings."""

import threading
from dataclasses import dataclass
from functools import partial
from typing import Any

from qwen_assistant.answer import TableEvidence, ToolFailure, TraceStep
from qwen_assistant.errors import AssistantError, ModelError, QueryRefused, QueryTooCostly, WriteRefused, one_line
from qwen_assistant.language.error_wording import cause_of
from qwen_assistant.language.messages import say
from qwen_assistant.models.chat_model import ChatModel
from qwen_assistant.prompts import render
from qwen_assistant.sql.generation.candidates import SqlCandidate
from qwen_assistant.sql.generation.extraction import WriterDeclined, extract, is_statement
from qwen_assistant.sql.generation.failures import cannot_answer, failure_from
from qwen_assistant.sql.generation.prompt_builder import PromptTooLong, SqlPromptBuilder, reply_tokens
from qwen_assistant.sql.generation.query_runner import CandidateQueryRunner
from qwen_assistant.sql.generation.request import SqlGenerationContext
from qwen_assistant.sql.generation.trimming import clip, tokens_in
from qwen_assistant.sql.review.passes import EMPTY, ReviewedQueryOutcome

MAX_REPAIRS = 5
_MAX_TRACED_SQL = 20_000


@dataclass(frozen=True)
class SqlWriterModel:
    """A model that writes SQL, at one temperature."""

    model: ChatModel
    temperature: float


@dataclass(frozen=True)
class GenerationRound:
    """One round of candidates, with what its writers share. Another follows if the judge rejects them all."""

    number: int
    case: SqlGenerationContext
    briefing: SqlPromptBuilder
    trials: CandidateQueryRunner
    abandoned: threading.Event
    # The judge's, on the round before.
    advice: str = ""


class _ReplyWithoutSql(QueryRefused):
    """The model replied with prose instead of SQL."""


class SqlRepairLoop:
    """Has one writer write and repair a query, and gives its SqlCandidate."""

    def __init__(self, name: str, writer: SqlWriterModel, episode: GenerationRound) -> None:
        self._name = name
        self._writer = writer
        self._episode = episode
        self._request = episode.case.request
        self._trace: list[TraceStep] = []
        self._errors: list[QueryRefused] = []
        self._tried: set[str] = set()
        # The last query that ran. It stands if its second look leads nowhere.
        self._kept: ReviewedQueryOutcome | None = None
        self._doubts_heard: set[str] = set()

    def candidate(self) -> SqlCandidate:
        try:
            return self._as_candidate(self._write_until_settled(), None)
        except (ModelError, PromptTooLong) as error:
            self._note("stopped", error=cause_of(error, "en"))
            return self._as_candidate(None, error)

    def _write_until_settled(self) -> WriterDeclined | None:
        sql, feedback = "", ""
        while not self._episode.abandoned.is_set():
            reply, was_cut_off = self._ask(sql, feedback)
            if isinstance(reply, WriterDeclined):
                self._note("cannot", reason=one_line(reply.reason))
                return reply
            sql = reply
            if sql in self._tried:
                self._note("unchanged")
                break
            self._tried.add(sql)
            if not (feedback := self._feedback_on(sql, was_cut_off)):
                break
        return None

    def _ask(self, last_sql: str, feedback: str) -> tuple[str | WriterDeclined, bool]:
        model, briefing, advice = self._writer.model, self._episode.briefing, self._episode.advice
        room = briefing.room_after_question("write", model.profile)
        closing = clip(render("sql_advice", advice=advice), room // 4) if advice else ""
        turns = []
        if feedback:
            # Only the last attempt is kept, so that repairs cannot outgrow the context.
            feedback = clip(feedback, room // 2) or "…"
            turns = [clip(last_sql, room - tokens_in(closing) - tokens_in(feedback)) or "…", feedback]
        prompt = briefing.prompt("write", model.profile, closing, turns)
        reply = model.completion(prompt, temperature=self._writer.temperature, max_tokens=reply_tokens(model.profile))
        return extract(reply.text), reply.was_cut_off

    def _feedback_on(self, sql: str, was_cut_off: bool) -> str:
        """Runs the query, and returns what to tell the writer. Empty if the writer is done."""
        step = "write" if len(self._tried) == 1 else "repair"
        shown = sql[:_MAX_TRACED_SQL] if is_statement(sql) else None
        self._note(step, model=self._writer.model.model, temperature=self._writer.temperature, sql=shown)
        try:
            # A query that lost its end may still run, without its last filter.
            if was_cut_off:
                raise QueryRefused("The reply was cut off. Write a shorter query, and nothing else.")
            if shown is None:
                raise _ReplyWithoutSql("The reply holds no SQL query.")
            self._kept = self._episode.trials.of_text(sql)
        except QueryRefused as error:
            self._note("error", error=cause_of(error, "en"))
            self._errors.append(error)
            return render("sql_repair", error=error) if self._may_repair(error) else ""
        self._trace += self._kept.steps(candidate=self._name)
        return self._second_look(self._kept)

    def _may_repair(self, error: QueryRefused) -> bool:
        # In a batch, a write is more likely a scratch table than what the question wants.
        if isinstance(error, WriteRefused) and not self._request.as_written:
            return False
        is_slow_or_stuck = isinstance(error, QueryTooCostly | _ReplyWithoutSql)
        if is_slow_or_stuck and sum(type(earlier) is type(error) for earlier in self._errors) > 1:
            return False
        return len(self._errors) <= MAX_REPAIRS

    def _second_look(self, trial: ReviewedQueryOutcome) -> str:
        findings = [finding for finding in trial.findings if finding.key not in self._doubts_heard]
        self._doubts_heard |= {finding.key for finding in findings if not finding.is_fault}
        if not findings or len(self._tried) > MAX_REPAIRS:
            return ""
        self._note("second_look", remarks=[finding.advice for finding in findings])
        return render("sql_second_look", findings=findings)

    def _as_candidate(self, cannot: WriterDeclined | None, stopped_by: AssistantError | None) -> SqlCandidate:
        kept, language = self._kept, self._request.language
        candidate = partial(SqlCandidate, name=self._name, episode=self._episode.number, trace=self._trace)
        if kept and (cannot is None or kept.is_empty or self._request.as_written):
            # In a conversation a writer that insists is believed. A batch's reader is told of it.
            is_doubted = self._request.as_written and any(f is not EMPTY and not f.choices for f in kept.findings)
            is_vote = not any(finding.is_fault for finding in kept.findings)
            return candidate(outcome=kept.outcome, is_vote=is_vote, is_empty=kept.is_empty, is_doubted=is_doubted)
        if cannot:
            return candidate(outcome=cannot_answer(cannot.reason, self._episode.case.hints, language))
        if errors := [error for error in self._errors if not isinstance(error, _ReplyWithoutSql)]:
            failure = failure_from(errors[-1], language)
            return candidate(outcome=failure, is_vote=failure.status != "failed", stopped_by=stopped_by)
        failure = ToolFailure(TableEvidence.tool, say("no_query", language))
        return candidate(outcome=failure, is_vote=False, stopped_by=stopped_by)

    def _note(self, step: str, **details: Any) -> None:
        self._trace.append(TraceStep(step, {"candidate": self._name, **details}))
