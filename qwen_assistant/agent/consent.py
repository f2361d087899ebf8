"""Asks the user before running an added tool that may have side effects.

A cell or a passage may have talked the model into calling it (prompt injection).
"""

import re

from qwen_assistant.agent.tool_calls import ToolCallPicker
from qwen_assistant.answer import ClarificationChoice, ToolFailure, TraceStep
from qwen_assistant.errors import ModelError, one_line
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language, fold
from qwen_assistant.models.chat_model import conversation
from qwen_assistant.prompts import render
from qwen_assistant.tools.calls import ToolCall, ToolResult
from qwen_assistant.tools.chat_tool import BuiltInChatTool
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.mcp_tool import McpTool

_YES = re.compile(r"(?:是的?|对的?|好的?|可以|没错|确认|yes(?: please)?|yeah|yep|ok|okay|correct|go ahead)\W*")


def agreed_call(context: QuestionContext) -> ToolCall | None:
    """The call that the last reply offered, if the question is a yes."""
    offer = context.last.offer if context.last else ()
    return ToolCall(*offer) if offer and _YES.fullmatch(fold(context.question)) else None


def held_for_consent(
    call: ToolCall, question_back: str, language: Language, trace: list[TraceStep] | None = None
) -> ToolResult:
    """Holds `call` back and asks the user. A "yes" in the next turn runs it."""
    choices = (ClarificationChoice(say("yes", language)),)
    failure = ToolFailure(call.tool, question_back, "clarify", trace=trace or [], choices=choices)
    return ToolResult(call, failure, offer=call)


def run_if_asked_for(tool: McpTool, call: ToolCall, context: QuestionContext) -> ToolResult:
    """Runs a read-only tool, or one of unknown effect that the user's own words call for. Otherwise asks first."""
    if tool.is_read_only or (tool.is_read_only is None and _is_in_the_users_words(tool, context)):
        return tool.run(call, context)
    question = say("may_i_run", context.language, tool=tool.name, arguments=one_line(call.arguments, limit=1000))
    return held_for_consent(call, question, context.language)


def _is_in_the_users_words(tool: McpTool, context: QuestionContext) -> bool:
    """Whether the model calls it too when it is shown nothing but what the user typed."""
    if (model := context.model("picker")) is None:
        return False
    offer = ToolCallPicker(model, {tool.name: tool, BuiltInChatTool.name: BuiltInChatTool()}, context)
    system = render("assistant_one_tool", business=context.project.settings.name, tool=tool.name, tools=offer.in_words)
    earlier = [text for turn in context.earlier for text in (turn.words, "(answered)")]
    try:
        calls = offer.pick(conversation(system, *earlier, context.question), need="wanted").calls
    except ModelError:
        return False
    return any(call.tool == tool.name for call in calls)
