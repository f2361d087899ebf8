"""The pipeline that every question goes through: collect the evidence, write the reply, build the Answer."""

import re
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace

from qwen_assistant.agent.prepared_calls import PreparedCallOrchestrator
from qwen_assistant.agent.readers import ToolOrchestrator
from qwen_assistant.agent.turns import turn_of
from qwen_assistant.answer import (
    AnalysisEvidence,
    Answer,
    Event,
    Evidence,
    EvidenceEvent,
    PreparedToolCall,
    StepEvent,
    SuggestedFollowUp,
    TableEvidence,
    TextEvent,
)
from qwen_assistant.follow_ups.suggestions import follow_ups_for
from qwen_assistant.language.error_wording import cause_of
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import language_of
from qwen_assistant.project.settings import RoutingMode
from qwen_assistant.project.views import ProjectResources
from qwen_assistant.sql.review.result_names import with_readable_names
from qwen_assistant.store.turns import ConversationTurn
from qwen_assistant.summary.summarizer import Summarizer
from qwen_assistant.tools.base import arguments_of
from qwen_assistant.tools.calls import ToolResult
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.sql_tool import SqlArguments, with_chart

_DECLINED = ("no_evidence", "refused", "clarify")


@dataclass(frozen=True)
class PipelineResult:
    """A finished answer, and the turn to store for later questions."""

    answer: Answer
    turn: ConversationTurn


def context_for(
    project: ProjectResources, question: str, turns: list[ConversationTurn], is_careful: bool = False
) -> QuestionContext:
    """Builds a question's context. `turns` are the latest turn that a tool answered, then the last few."""
    thread = next((turn for turn in reversed(turns) if turn.answered_by), None)
    earlier = turns[max(0, len(turns) - project.settings.conversation.context_count) :]
    # "2025?" is in the conversation's language.
    has_words = re.search(r"[^\W\d]{2}|[^\W\da-zA-Z]", question) or not turns
    language = language_of(question if has_words else turns[-1].question)
    return QuestionContext(
        project, question, language, earlier, thread, turns[-1] if turns else None, is_careful=is_careful
    )


def answer_events(
    context: QuestionContext, mode: RoutingMode, conversation_id: str
) -> Generator[Event, None, PipelineResult]:
    """Answers a question, yielding the events between the first step and `done`.

    The caller sends `done`, once it has stored the turn.
    """
    if call := offered_call(context, mode):
        return (yield from prepared_call_events(context.project, call, conversation_id))
    if context.is_careful and not context.has_an_able_writer:
        context.notices.append(say("care_needs_model", context.language))
    return (yield from _collect_and_reply(ToolOrchestrator(context, mode), conversation_id))


def offered_call(context: QuestionContext, mode: RoutingMode) -> PreparedToolCall | None:
    """The stored call of the follow-up that the previous turn suggested, if the question is its exact words."""
    offers = context.last.answer.get("follow_ups", ()) if context.last and mode != "chat_direct" else ()
    offer = next((own for own in offers if own["question"] == context.question), None)
    return PreparedToolCall.from_dict(offer) if offer and not context.is_careful else None


def offered_why(context: QuestionContext) -> SuggestedFollowUp | None:
    """The "Why?" that the previous turn suggested, if it did."""
    offers = context.last.answer.get("follow_ups", ()) if context.last else ()
    offer = next((own for own in offers if own["tool"] == AnalysisEvidence.tool), None)
    return SuggestedFollowUp(offer["label"], PreparedToolCall.from_dict(offer)) if offer else None


def prepared_call_events(
    project: ProjectResources, call: PreparedToolCall, conversation_id: str = ""
) -> Generator[Event, None, PipelineResult]:
    """Answers from a stored call, with no model and no earlier turns. Its query is reviewed and guarded afresh."""
    context = replace(context_for(project, call.question, []), uses_models=False)
    return _collect_and_reply(PreparedCallOrchestrator(context, call), conversation_id)


def run_to_end(
    events: Generator[Event, None, PipelineResult], on_event: Callable[[Event], None] = lambda _: None
) -> PipelineResult:
    while True:
        try:
            on_event(next(events))
        except StopIteration as end:
            result: PipelineResult = end.value
            return result


def _collect_and_reply(orchestrator: ToolOrchestrator, conversation_id: str) -> Generator[Event, None, PipelineResult]:
    context, reported = orchestrator.context, 0
    for pending in orchestrator.steps():
        yield from (
            EvidenceEvent(_as_shown(result, orchestrator.context)) for result in orchestrator.results[reported:]
        )
        reported = len(orchestrator.results)
        yield from map(StepEvent, pending[:1])

    yield StepEvent("write_reply")
    evidence = [_as_shown(result, orchestrator.context) for result in orchestrator.results]
    summarizer = Summarizer(orchestrator.context, evidence)
    text = ""
    for piece in summarizer.write():
        text += piece
        yield TextEvent(piece)
    # Outside a conversation, as on a board, there is nowhere to ask them.
    follow_ups = _follow_ups(orchestrator) if conversation_id and summarizer.status == "answered" else []
    if summarizer.status in _DECLINED and (why := offered_why(context)):
        follow_ups = [why]
        text += (piece := "\n" + say("next_why_again", context.language, label=why.label, question=why.call.question))
        yield TextEvent(piece)
    causes = dict.fromkeys(cause_of(error, context.language) for error in context.usage_tracker.failures)
    answer = Answer(
        question=orchestrator.question,
        text=text,
        conversation_id=conversation_id,
        status=summarizer.status,
        written_by=summarizer.written_by,
        usage=context.usage_tracker.usage,
        evidence=summarizer.evidence,
        figures=summarizer.figures,
        routing=orchestrator.routing,
        notices=[notice for notice in (*causes, *context.notices) if notice not in text],
        follow_ups=follow_ups,
    )
    return PipelineResult(answer, turn_of(orchestrator, text))


def _follow_ups(orchestrator: ToolOrchestrator) -> list[SuggestedFollowUp]:
    """Suggests follow-ups, but only where the reply is about one query's result."""
    context, tables = (
        orchestrator.context,
        [own for own in orchestrator.results if isinstance(own.evidence, TableEvidence)],
    )
    if len(tables) != 1 or not isinstance(table := tables[0].evidence, TableEvidence) or not context.project.database:
        return []
    # A verified query is run as it was approved, with no row left out.
    all_rows = table.method == "verified" or arguments_of(tables[0].call, SqlArguments).all_rows
    return follow_ups_for(table, context.project.database, context.language, all_rows)


def _as_shown(result: ToolResult, context: QuestionContext) -> Evidence:
    if isinstance(evidence := result.evidence, TableEvidence) and (database := context.project.database):
        return with_chart(with_readable_names(evidence, database, context.language), result.call, context.language)
    return evidence
