"""What a model can be asked to do."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from qwen_assistant.language.words import Language
from qwen_assistant.models.settings import ModelProfileOverrides


@dataclass(frozen=True)
class ModelProfile:
    """A model's capabilities: its languages, how it calls tools, its context size and its strength."""

    languages: tuple[Language, ...] = ("zh", "en")
    # How it picks a tool: the API's own calls, JSON held to a schema, or not well enough to be asked.
    tool_calls: Literal["native", "json", "none"] = "native"
    context_tokens: int = 16_000
    # A small model: the rules go first, its prompt is short, and its figure is shown only when it is sure.
    weak: bool = False
    # How many queries it can afford to write for one question, in one episode.
    candidates: int = 8


def profile_for(name: str, embedded: bool, changes: ModelProfileOverrides | None) -> ModelProfile:
    profile = ModelProfile()
    if embedded or "smollm" in name.lower():
        profile = ModelProfile(tool_calls="json", context_tokens=8192, weak=True, candidates=2)
    if re.search("smollm(?!3)", name.lower()):
        profile = replace(profile, languages=("en",), tool_calls="none", context_tokens=4096)
    return replace(profile, **changes.model_dump(exclude_none=True)) if changes else profile
