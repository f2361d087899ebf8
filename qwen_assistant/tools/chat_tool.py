import re
from typing import Literal, cast

from qwen_agent.tools.base import register_tool

from qwen_assistant.answer import ChatEvidence, Evidence, Failure
from qwen_assistant.language.messages import say
from qwen_assistant.language.questions import asks_something
from qwen_assistant.language.words import content_words, fold, phrase_book
from qwen_assistant.rules.tables.suggestions import suggested_questions
from qwen_assistant.tools.base import EvidenceTool, Fit
from qwen_assistant.tools.context import Context

Topic = Literal["greeting", "thanks", "farewell"]
_MAX_OTHER_WORDS = 3
_ASKS_FOR_ACTION = re.compile(
    r"(?:帮我|给我|替我|为我)(?:预订|预定|预约|订|买|购买|取消|退(?!款规))"
    r"|^\W*(?:(?:please|pls|can you|could you|help me|i(?:'d like| want| need) to)\s+)*(?:book|reserve|buy|cancel)\s+"
    r"(?:me|my|us|a|an|the|some|two|three|four|five|tickets|\d)"
)


@register_tool("chat_tool")
class ChatTool(EvidenceTool):
    description = "For greetings, and for general questions that have nothing to do with this business."

    def fit(self, question: str, context: Context) -> Fit:
        if _small_talk(question) or _ASKS_FOR_ACTION.search(fold(question)):
            return Fit.CERTAIN
        return Fit.LIKELY if _courtesy(question) else Fit.NONE

    def gather(self, question: str, context: Context) -> Evidence:
        if _ASKS_FOR_ACTION.search(fold(question)):
            return Failure(self.name, say("cannot_act", context.language), "refused")
        topic = _small_talk(question) or _courtesy(question) or "general"
        tables = context.project.reachable_tables if topic == "greeting" else None
        return ChatEvidence(topic, suggested_questions(tables, context.language, 2) if tables else [])


def _courtesy(question: str) -> Topic | None:
    """Thanks, hello or goodbye, with a few more words that ask nothing."""
    clauses = re.split("[,，!！。.]", question)
    topics = [topic for clause in clauses if (topic := _small_talk(clause))]
    rest = [clause for clause in clauses if not _small_talk(clause)]
    is_a_close = bool(topics) and topics[-1] != "greeting" and len(content_words(" ".join(rest))) <= _MAX_OTHER_WORDS
    return topics[-1] if is_a_close and not any(map(asks_something, rest)) else None


def is_small_talk(question: str) -> bool:
    return _small_talk(question) is not None


def _small_talk(question: str) -> Topic | None:
    pieces = phrase_book("chat", "filler").read(question)
    topics = [meaning for piece in pieces for meaning in piece.meanings if meaning != "filler"]
    if not topics or not all(piece.meanings for piece in pieces):
        return None
    return cast(Topic, topics[-1])
