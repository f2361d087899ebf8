"""chat_tool: small talk, general knowledge, and questions about the data itself or the last answer."""

from typing import Any, Literal

from pydantic import Field

from qwen_assistant.answer import ChatEvidence, Evidence, ToolFailure
from qwen_assistant.language.messages import say
from qwen_assistant.tools.about_data import about_the_data, about_the_last_answer
from qwen_assistant.tools.base import Arguments, Tool, arguments_of
from qwen_assistant.tools.calls import ToolCall, ToolResult
from qwen_assistant.tools.context import QuestionContext


class ChatArguments(Arguments):
    about: Literal["data", "last_answer", "action", "greeting", "general"] | None = Field(
        None,
        description="data: what the tables and documents hold, or what a table, column or metric means. "
        "last_answer: how an earlier figure was worked out, or what it includes. "
        "action: a request to change data, book, buy or send. greeting: small talk. "
        "general: general knowledge, which has nothing to do with this business.",
    )


class BuiltInChatTool(Tool):
    name = ChatEvidence.tool
    suits_small_models = True
    description = "For questions about the data itself or an earlier answer, and for what no other tool is for."
    arguments = ChatArguments

    @property
    def parameters(self) -> dict[str, Any]:
        return super().parameters | {"required": ["question", "about"]}

    def run(self, call: ToolCall, context: QuestionContext) -> ToolResult | None:
        about = arguments_of(call, ChatArguments).about
        return None if about is None else ToolResult(call, _evidence(about, context))


def _evidence(about: str, context: QuestionContext) -> Evidence:
    if about == "action":
        return ToolFailure(BuiltInChatTool.name, say("cannot_act", context.language), "refused")
    if about in ("data", "last_answer"):
        return (about == "last_answer" and about_the_last_answer(context)) or about_the_data(context)
    return ChatEvidence("greeting" if about == "greeting" else "general")
