"""Says how a question came to its tools. A confidence ranks the grounds; it is not a measured probability."""

from qwen_assistant.agent.calls import Call
from qwen_assistant.answer import TABLE_TOOLS, Routing, RoutingMethod
from qwen_assistant.tools.base import Fit

_GROUNDS = {
    Fit.CERTAIN: (1.0, "Code understood the whole question"),
    Fit.STRONG: (0.8, "Every word of the question is known"),
    Fit.LIKELY: (0.6, "Most of the question's words are known"),
    Fit.WEAK: (0.3, "Some of the question's words are known"),
    Fit.NONE: (0.1, "No tool knows the question's words"),
}


def by_rules(calls: list[Call], fit: Fit) -> Routing:
    confidence, grounds = _GROUNDS[fit]
    method: RoutingMethod = "rule_based_chat"
    if fit < Fit.LIKELY:
        method = "rule_based_uncertain"
    elif any(call.tool in TABLE_TOOLS for call in calls):
        method = "rule_based_strong_business" if fit >= Fit.STRONG else "rule_based_medium_business"
    return Routing(method, confidence, f"{grounds}, so it went to {_names(calls)}.")


def by_model(calls: list[Call], asked_for: list[Call]) -> Routing:
    """`asked_for` is the model's own pick, which code may have overruled."""
    if asked_for and {call.tool for call in asked_for} <= {call.tool for call in calls}:
        return Routing("enhanced_llm", 0.8, f"The model picked {_names(calls)}.")
    pick = f"picked {_names(asked_for)} for a question about the business" if asked_for else "made no usable call"
    return Routing("enhanced_llm", 0.3, f"The model {pick}, so it went to {_names(calls)}.")


def direct(mode: str, calls: list[Call]) -> Routing:
    method: RoutingMethod = "direct_database" if mode == "database_direct" else "direct_chat"
    return Routing(method, 1.0, f"The mode is {mode}, and the question went to {_names(calls)}.")


def then(first: Routing, calls: list[Call]) -> Routing:
    return Routing(first.method, first.confidence, f"{first.reason} That found nothing, so {_names(calls)} was tried.")


def _names(calls: list[Call]) -> str:
    return ", ".join(dict.fromkeys(call.tool for call in calls))
