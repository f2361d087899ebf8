"""Small talk, and requests to book or buy."""

import re
from typing import Literal, cast

from qwen_assistant.answer import ChatEvidence, Evidence, ToolFailure
from qwen_assistant.language.messages import say
from qwen_assistant.language.questions import asks_something
from qwen_assistant.language.words import content_words, fold, phrase_book
from qwen_assistant.rules.fit import ToolFit
from qwen_assistant.tools.about_data import about_the_data
from qwen_assistant.tools.context import QuestionContext

Topic = Literal["greeting", "thanks", "farewell", "data"]
_MAX_OTHER_WORDS = 3
_ASKS_FOR_ACTION = re.compile(
    r"(?:帮我|给我|替我|为我)(?:预订|预定|预约|订|买|购买|取消|退(?!款规))"
    r"|^\W*(?:(?:please|pls|can you|could you|help me|i(?:'d like| want| need) to)\s+)*(?:book|reserve|buy|cancel)\s+"
    r"(?:me|my|us|a|an|the|some|two|three|four|five|tickets|\d)"
)


def chat_fit(question: str, context: QuestionContext) -> ToolFit:
    if small_talk(question) or (_ASKS_FOR_ACTION.search(fold(question)) and not context.has_a_model):
        return ToolFit.CERTAIN
    return ToolFit.LIKELY if _courtesy(question) else ToolFit.NONE


def chat_answer(question: str, context: QuestionContext) -> Evidence:
    if _ASKS_FOR_ACTION.search(fold(question)):
        return ToolFailure(ChatEvidence.tool, say("cannot_act", context.language), "refused")
    topic = small_talk(question) or _courtesy(question)
    return about_the_data(context) if topic == "data" else ChatEvidence(topic or "general")


def _courtesy(question: str) -> Topic | None:
    """Thanks, hello or goodbye, with a few more words that ask nothing."""
    clauses = re.split("[,，!！。.]", question)
    topics = [topic for clause in clauses if (topic := small_talk(clause))]
    rest = [clause for clause in clauses if not small_talk(clause)]
    is_a_close = bool(topics) and topics[-1] != "greeting" and len(content_words(" ".join(rest))) <= _MAX_OTHER_WORDS
    return topics[-1] if is_a_close and not any(map(asks_something, rest)) else None


def small_talk(question: str) -> Topic | None:
    pieces = phrase_book("chat", "filler").read(question)
    topics = [meaning for piece in pieces for meaning in piece.meanings if meaning != "filler"]
    if not topics or not all(piece.meanings for piece in pieces):
        return None
    return cast(Topic, topics[-1])
