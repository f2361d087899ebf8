"""A clarifying question that several tools ask."""

from qwen_assistant.answer.evidence import ToolFailure, choices_for
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language


def which_day(tool: str, words: str, language: Language, looks_ahead: bool = False) -> ToolFailure:
    usual = say("choose_coming_days" if looks_ahead else "choose_past_days", language).split("/")
    return ToolFailure(tool, say("which_day", language, words=words), "clarify", choices=choices_for(words, usual))
