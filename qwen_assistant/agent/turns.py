"""Builds the conversation turn: what the next question needs to know of this one."""

from qwen_assistant.agent.readers import ToolOrchestrator, opens_a_topic
from qwen_assistant.answer import ChatEvidence, EarlierTableQuestion, PassageEvidence, TableEvidence, ToolFailure
from qwen_assistant.store.turns import MAX_FOLLOW_UPS, ConversationTurn
from qwen_assistant.tools.calls import ToolResult, days_found

_MAX_DAYS_KEPT = 31


def turn_of(orchestrator: ToolOrchestrator, reply: str) -> ConversationTurn:
    results, context = orchestrator.results, orchestrator.context
    evidence = [result.evidence for result in results]
    answered = [result.call for result in results if _can_be_followed(result)]
    is_the_calls = len(answered) == 1 and (len(results) > 1 or not answered[0].arguments)
    question = answered[0].question if is_the_calls and not orchestrator.stands_alone else orchestrator.question
    offer = next(((own.tool, own.question, own.arguments) for own in (r.offer for r in results) if own), ())
    # "And Sunday?" is about the part that has a day.
    last = next((call for call in reversed(answered) if call.tool != PassageEvidence.tool), [None, *answered][-1])
    if last is None:
        # What follows is about this question, though it had no answer, and not about the one before it.
        is_a_topic = evidence[0].tool == TableEvidence.tool and opens_a_topic(question, context.project)
        return ConversationTurn(question, reply, TableEvidence.tool if is_a_topic else None, offer=offer)
    thread = next((e.thread for e in reversed(evidence) if isinstance(e, TableEvidence | ToolFailure) and e.thread), ())
    if not thread and last.tool == TableEvidence.tool:
        leans_on = () if orchestrator.stands_alone or len(context.asked) >= MAX_FOLLOW_UPS else context.asked
        thread = (*leans_on, EarlierTableQuestion(question))
    days = next((found for found in map(days_found, evidence) if 0 < len(found) <= _MAX_DAYS_KEPT), [])
    return ConversationTurn(question, reply, last.tool, thread, tuple(days), offer)


def _can_be_followed(result: ToolResult) -> bool:
    """Small talk and misses leave the thread where it was."""
    evidence = result.evidence
    return evidence.can_be_followed if isinstance(evidence, ToolFailure) else evidence.tool != ChatEvidence.tool
