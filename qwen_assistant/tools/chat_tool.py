import re
from typing import Literal, cast

from qwen_agent.tools.base import register_tool

from qwen_assistant.answer import ChatEvidence, Evidence, Failure
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import fold, phrase_book
from qwen_assistant.tools.base import EvidenceTool, Fit
from qwen_assistant.tools.context import Context

_ASKS_FOR_ACTION = re.compile(
    r"(?:帮我|给我|替我|为我)(?:预订|预定|预约|订|买|购买|取消|退(?!款规))"
    r"|^\W*(?:(?:please|can you|could you|help me)\s+)*(?:book|reserve|buy|cancel)\s+"
    r"(?:me|my|us|a|an|the|some|two|three|\d)"
)


@register_tool("chat_tool")
class ChatTool(EvidenceTool):
    description = "For greetings, and for general questions that have nothing to do with this business."

    def fit(self, question: str, context: Context) -> Fit:
        return Fit.CERTAIN if _small_talk(question) or _ASKS_FOR_ACTION.search(fold(question)) else Fit.NONE

    def gather(self, question: str, context: Context) -> Evidence:
        if _ASKS_FOR_ACTION.search(fold(question)):
            return Failure(self.name, say("cannot_act", context.language), "refused")
        topic = _small_talk(question) or "general"
        tables = context.project.reachable_tables if topic == "greeting" else None
        return ChatEvidence(topic, tables.verified.examples(context.language)[:2] if tables else [])


def is_small_talk(question: str) -> bool:
    return _small_talk(question) is not None


def _small_talk(question: str) -> Literal["greeting", "thanks", "farewell"] | None:
    pieces = phrase_book("chat", "filler").read(question)
    topics = [meaning for piece in pieces for meaning in piece.meanings if meaning != "filler"]
    if not topics or not all(piece.meanings for piece in pieces):
        return None
    return cast(Literal["greeting", "thanks", "farewell"], topics[-1])
