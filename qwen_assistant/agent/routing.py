"""Reports how a question was routed to its tools. A confidence ranks the grounds; it is no measured probability."""

from collections.abc import Sequence

from qwen_assistant.answer import TABLE_TOOLS, RoutingExplanation, RoutingMethod
from qwen_assistant.tools.calls import ToolCall

# By how well the rules found the question to fit, from not at all to wholly.
_GROUNDS = (
    (0.1, "No tool knows the question's words"),
    (0.3, "Some of the question's words are known"),
    (0.6, "Most of the question's words are known"),
    (0.8, "Every word of the question is known"),
    (1.0, "Code understood the whole question"),
)


def by_code(calls: Sequence[ToolCall], fit: int = -1) -> RoutingExplanation:
    confidence, grounds = _GROUNDS[fit]
    method: RoutingMethod = "rule_based_chat"
    if confidence < 0.6:
        method = "rule_based_uncertain"
    elif any(call.tool in TABLE_TOOLS for call in calls):
        method = "rule_based_strong_business" if confidence >= 0.8 else "rule_based_medium_business"
    return RoutingExplanation(method, confidence, f"{grounds}, so it went to {_names(calls)}.")


def by_model(calls: Sequence[ToolCall], picked: Sequence[ToolCall]) -> RoutingExplanation:
    """`picked` is the model's own first step."""
    if picked:
        return RoutingExplanation("enhanced_llm", 0.8, f"The model picked {_names(calls)}.")
    return RoutingExplanation("enhanced_llm", 0.3, f"The model made no usable call, so it went to {_names(calls)}.")


def direct(mode: str, calls: Sequence[ToolCall]) -> RoutingExplanation:
    method: RoutingMethod = "direct_database" if mode == "database_direct" else "direct_chat"
    return RoutingExplanation(method, 1.0, f"The mode is {mode}, and the question went to {_names(calls)}.")


def then(first: RoutingExplanation, calls: Sequence[ToolCall]) -> RoutingExplanation:
    return RoutingExplanation(
        first.method, first.confidence, f"{first.reason} That found nothing, so {_names(calls)} was tried."
    )


def _names(calls: Sequence[ToolCall]) -> str:
    return ", ".join(dict.fromkeys(call.tool for call in calls))
