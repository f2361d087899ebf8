"""Picks a tool by a question's embedding similarity to examples.yaml, where its words do not decide."""

from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from qwen_assistant.errors import ModelError
from qwen_assistant.files import read_packaged_yaml
from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.questions import asks_about_a_rule
from qwen_assistant.rules.forecasts.question import has_cue
from qwen_assistant.rules.weather.question import is_a_circumstance
from qwen_assistant.tools.context import QuestionContext

if TYPE_CHECKING:
    from qwen_assistant.knowledge.search import DocumentLibrary

_NEAREST = 2
# By how much the best kind's cosine must lead the next one's.
_LEAD = 0.06
# Any question can be answered with today's weather, so it takes more than to be the nearest kind.
_NEAR_THE_WEATHER = 0.6
# A date with no year is taken for the one to come if that is so near.
_SOON = timedelta(14)
_VECTORS: "WeakKeyDictionary[DocumentLibrary, dict[str, np.ndarray]]" = WeakKeyDictionary()


def tool_most_like(question: str, fitting: set[str], is_written: bool, context: QuestionContext) -> str | None:
    """`fitting` are the tools that know some of its words. `is_written`: a passage is relevant to it."""
    project = context.project
    kind = _kind_of(question, project.library) if project.library else None
    waits = [period.start - project.today for period in find_periods(question, project.today, "future")]
    # A rule about rain is much like the weather, and one about tickets like their figures.
    may_be_a_rule = is_written and not waits
    if kind == "weather":
        return None if may_be_a_rule or asks_about_a_rule(question) or is_a_circumstance(question) else "weather_tool"
    if kind != "figures" or project.reachable_tables is None:
        return "rag_tool" if kind == "documents" else None
    is_past = has_cue(question, "past")
    if "forecast_tool" in fitting or (not is_past and any(timedelta(0) <= wait <= _SOON for wait in waits)):
        return "forecast_tool"
    is_of_records = not may_be_a_rule and (is_past or (waits and "rag_tool" not in fitting))
    return "sql_tool" if "sql_tool" in fitting or is_of_records else None


def _kind_of(question: str, library: "DocumentLibrary") -> str | None:
    """The nearest heading of examples.yaml. None if none stands out, or there is no embedding model."""
    if not library.has_vectors:
        return None
    try:
        if library not in _VECTORS:
            _VECTORS[library] = {kind: library.embed(texts) for kind, texts in _examples().items()}
        (vector,) = library.embed([question])
    except ModelError:
        return None
    scores = {kind: np.sort(vectors @ vector)[-_NEAREST:].mean() for kind, vectors in _VECTORS[library].items()}
    best, second, *_ = sorted(scores, key=scores.__getitem__, reverse=True)
    is_clear = scores[best] - scores[second] >= _LEAD and (best != "weather" or scores[best] >= _NEAR_THE_WEATHER)
    return best if is_clear else None


@cache
def _examples() -> dict[str, list[str]]:
    return dict(read_packaged_yaml(Path(__file__).with_name("examples.yaml")))
