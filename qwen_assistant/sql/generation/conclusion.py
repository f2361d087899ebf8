"""Turns the chosen group into evidence that says how sure it is."""

from dataclasses import replace

from qwen_assistant.answer import TableEvidence, ToolFailure, TraceStep
from qwen_assistant.errors import ModelError
from qwen_assistant.language.error_wording import cause_of
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.models.usage_tracker import SpendingLimitReached
from qwen_assistant.sql.generation.candidates import SqlCandidate, SqlCandidateGroup
from qwen_assistant.sql.generation.judge import JudgeDecision
from qwen_assistant.sql.generation.prompt_builder import PromptTooLong


def conclude(
    ruling: JudgeDecision, groups: list[SqlCandidateGroup], language: Language, trace: list[TraceStep]
) -> TableEvidence | ToolFailure:
    chosen = ruling.winner.best
    reason, doubt = _reason(ruling, groups, language), _doubt(ruling, groups)
    trace = [*trace, TraceStep("choose", {"candidate": chosen.name, "reason": reason, "is_uncertain": bool(doubt)})]
    if isinstance(chosen.outcome, ToolFailure):
        return replace(chosen.outcome, trace=trace)
    notes = chosen.outcome.notes + ([say(doubt, language)] if doubt else [])
    return replace(chosen.outcome, notes=notes, is_uncertain=bool(doubt), selection_reason=reason, trace=trace)


def _doubt(ruling: JudgeDecision, groups: list[SqlCandidateGroup]) -> str | None:
    """The key of the note that an uncertain result carries."""
    winner = ruling.winner
    if any(group is not winner and not (group.best.is_empty and winner.best.is_empty) for group in groups):
        return "uncertain_disputed"
    if winner.best.is_doubted or winner.is_rejected or not ruling.is_content:
        return "uncertain_doubted"
    return "uncertain_lone" if winner.votes == 1 else None


def _reason(ruling: JudgeDecision, groups: list[SqlCandidateGroup], language: Language) -> str:
    winner = ruling.winner
    key = "chosen_empty" if winner.best.is_empty else "chosen_agreed" if winner.votes > 1 else "chosen_lone"
    count = say(key, language, votes=winner.votes, total=sum(len(group.members) for group in groups))
    if not ruling.is_content:
        return (count + say("judge_not_content", language, reason=ruling.reason)).strip()
    return count + (say("judge_said", language, reason=ruling.reason) if ruling.reason else "")


def without_votes(candidates: list[SqlCandidate], language: Language, trace: list[TraceStep]) -> ToolFailure:
    """The ToolFailure to report when no candidate is usable. Raises ModelError if the models themselves failed."""
    finished = [c.outcome for c in candidates if not c.stopped_by and isinstance(c.outcome, ToolFailure)]
    if finished:
        return replace(max(finished, key=lambda failure: failure.status == "failed"), trace=trace)
    causes = [candidate.stopped_by for candidate in candidates]
    for cause in causes:
        if isinstance(cause, SpendingLimitReached):
            return ToolFailure(
                TableEvidence.tool,
                say("spending_limit", language, cause=cause_of(cause, language)),
                "failed",
                trace=trace,
            )
    if any(isinstance(cause, PromptTooLong) for cause in causes):
        return ToolFailure(TableEvidence.tool, say("question_too_long", language), "failed", trace=trace)
    raise causes[0] if causes and causes[0] else ModelError("No model is set for writing SQL.")
