"""The pipeline that every question goes through: collect the evidence, write the reply, build the Answer."""

import re
from collections.abc import Generator
from dataclasses import dataclass, replace

from qwen_assistant.agent.readers import Gathering
from qwen_assistant.agent.stored_calls import StoredCallGathering
from qwen_assistant.agent.turns import turn_of
from qwen_assistant.answer import (
    Answer,
    Event,
    Evidence,
    EvidenceEvent,
    FollowUp,
    StepEvent,
    StoredCall,
    TableEvidence,
    TextEvent,
)
from qwen_assistant.follow_ups.suggestions import follow_ups_for
from qwen_assistant.language.causes import cause_of
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import language_of
from qwen_assistant.project.settings import RoutingMode
from qwen_assistant.project.views import ProjectDataAndServices
from qwen_assistant.sql.review.result_names import with_readable_names
from qwen_assistant.store.turns import Turn
from qwen_assistant.summary.summarizer import Summarizer
from qwen_assistant.tools.base import arguments_of
from qwen_assistant.tools.calls import Result
from qwen_assistant.tools.context import Context
from qwen_assistant.tools.sql_tool import SqlArguments, with_chart


@dataclass(frozen=True)
class Outcome:
    """A finished answer, and the turn to store for later questions."""

    answer: Answer
    turn: Turn


def context_for(project: ProjectDataAndServices, question: str, turns: list[Turn], is_careful: bool = False) -> Context:
    """Builds a question's context. `turns` are the latest turn that a tool answered, then the last few."""
    thread = next((turn for turn in reversed(turns) if turn.answered_by), None)
    earlier = turns[max(0, len(turns) - project.settings.conversation.context_count) :]
    # "2025?" is in the conversation's language.
    has_words = re.search(r"[^\W\d]{2}|[^\W\da-zA-Z]", question) or not turns
    language = language_of(question if has_words else turns[-1].question)
    return Context(project, question, language, earlier, thread, turns[-1] if turns else None, is_careful=is_careful)


def answering(context: Context, mode: RoutingMode, conversation_id: str) -> Generator[Event, None, Outcome]:
    """Answers a question, yielding the events between the first step and `done`.

    The caller sends `done`, once it has stored the turn.
    """
    if call := offered_call(context, mode):
        return (yield from answering_call(context.project, call, conversation_id))
    if context.is_careful and not context.has_an_able_writer:
        context.notices.append(say("care_needs_model", context.language))
    return (yield from _answering(Gathering(context, mode), conversation_id))


def offered_call(context: Context, mode: RoutingMode) -> StoredCall | None:
    """The stored call of the follow-up that the previous turn suggested, if the question is its exact words."""
    offers = context.last.answer.get("follow_ups", ()) if context.last and mode != "chat_direct" else ()
    offer = next((own for own in offers if own["question"] == context.question), None)
    return StoredCall.from_dict(offer) if offer and not context.is_careful else None


def answering_call(
    project: ProjectDataAndServices, call: StoredCall, conversation_id: str = ""
) -> Generator[Event, None, Outcome]:
    """Answers from a stored call, with no model and no earlier turns. Its query is reviewed and guarded afresh."""
    context = replace(context_for(project, call.question, []), uses_models=False)
    return _answering(StoredCallGathering(context, call), conversation_id)


def _answering(gathering: Gathering, conversation_id: str) -> Generator[Event, None, Outcome]:
    context, reported = gathering.context, 0
    for pending in gathering.steps():
        yield from (EvidenceEvent(_as_shown(result, gathering.context)) for result in gathering.results[reported:])
        reported = len(gathering.results)
        yield from map(StepEvent, pending[:1])

    yield StepEvent("write_reply")
    evidence = [_as_shown(result, gathering.context) for result in gathering.results]
    summarizer = Summarizer(gathering.context, evidence)
    text = ""
    for piece in summarizer.write():
        text += piece
        yield TextEvent(piece)
    causes = dict.fromkeys(cause_of(error, context.language) for error in context.ledger.failures)
    answer = Answer(
        question=gathering.question,
        text=text,
        conversation_id=conversation_id,
        status=summarizer.status,
        written_by=summarizer.written_by,
        usage=context.ledger.usage,
        evidence=summarizer.evidence,
        figures=summarizer.figures,
        routing=gathering.routing,
        notices=[notice for notice in (*causes, *context.notices) if notice not in text],
        # Outside a conversation, as on a board, there is nowhere to ask them.
        follow_ups=_follow_ups(gathering) if conversation_id and summarizer.status == "answered" else [],
    )
    return Outcome(answer, turn_of(gathering, text))


def _follow_ups(gathering: Gathering) -> list[FollowUp]:
    """Suggests follow-ups, but only where the reply is about one query's result."""
    context, tables = gathering.context, [own for own in gathering.results if isinstance(own.evidence, TableEvidence)]
    if len(tables) != 1 or not isinstance(table := tables[0].evidence, TableEvidence) or not context.project.database:
        return []
    # A verified query is run as it was approved, with no row left out.
    all_rows = table.method == "verified" or arguments_of(tables[0].call, SqlArguments).all_rows
    return follow_ups_for(table, context.project.database, context.language, all_rows)


def _as_shown(result: Result, context: Context) -> Evidence:
    if isinstance(evidence := result.evidence, TableEvidence) and (database := context.project.database):
        return with_chart(with_readable_names(evidence, database, context.language), result.call, context.language)
    return evidence
