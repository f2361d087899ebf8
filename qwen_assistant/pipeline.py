"""The one way from a question to an answer."""

from collections.abc import Generator
from dataclasses import dataclass

from qwen_assistant.agent.tool_assistant import ToolAssistant
from qwen_assistant.answer import Answer, Event, EvidenceEvent, StepEvent, TextEvent
from qwen_assistant.language.words import language_of
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import RoutingMode
from qwen_assistant.rules.follow_up import standalone
from qwen_assistant.store.turns import Turn
from qwen_assistant.summary.summarizer import Summarizer
from qwen_assistant.tools import ChatTool, ForecastTool, RAGTool, SQLTool, WeatherTool
from qwen_assistant.tools.add_ons import add_on_tools
from qwen_assistant.tools.context import Context

# They hold nothing of a question or a project.
_TOOLS = [ChatTool(), ForecastTool(), SQLTool(), WeatherTool(), RAGTool()]


@dataclass(frozen=True)
class Outcome:
    answer: Answer
    turn: Turn


def context_for(project: Project, question: str, turns: list[Turn]) -> Context:
    """`turns` are the conversation's so far."""
    thread = next((turn for turn in reversed(turns) if turn.answered_by), None)
    whole_question = standalone(question, thread, project)
    earlier = turns[max(0, len(turns) - project.settings.conversation.context_count) :]
    return Context(project, whole_question, language_of(whole_question), earlier, thread)


def answering(context: Context, mode: RoutingMode, conversation_id: str) -> Generator[Event, None, Outcome]:
    """The events between the first step and `done`, which is not sent until the turn is stored."""
    agent = ToolAssistant([*add_on_tools(context.project), *_TOOLS], context, mode)
    reported = 0
    for pending in agent.steps():
        yield from map(EvidenceEvent, agent.plan.evidence[reported:])
        reported = len(agent.plan.evidence)
        yield from map(StepEvent, pending[:1])

    yield StepEvent("write_reply")
    summarizer = Summarizer(context, agent.plan.evidence)
    text = ""
    for piece in summarizer.write():
        text += piece
        yield TextEvent(piece)
    answer = Answer(
        question=context.question,
        text=text,
        conversation_id=conversation_id,
        status=summarizer.status,
        written_by=summarizer.written_by,
        usage=context.ledger.usage,
        evidence=summarizer.evidence,
        routing=agent.plan.routing,
        notices=[notice for notice in (*context.ledger.problems, *context.notices) if notice not in text],
    )
    return Outcome(answer, agent.plan.as_turn(text))
