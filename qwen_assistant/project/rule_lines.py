"""Lists for the owner the inferred rules on how measures add up, cut to a readable length."""

from collections.abc import Sequence
from dataclasses import replace

from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.aggregation_rules import AggregationRule

MAX_LINES = 12
_MAX_NAMES = 6


def rule_lines(rules: Sequence[AggregationRule], language: Language) -> list[str]:
    """A line for each rule. If there are too many, guesses are kept first, then rules that leave rows out."""
    pressing = sorted(rules, key=lambda rule: (not rule.is_unsure, rule.key not in ("left_out", "total_values")))
    shown = set(pressing[:MAX_LINES])
    lines = [rule_line(rule, language) for rule in rules if rule in shown]
    return lines + [say("rules_more", language, count=f"{len(rules) - len(lines):,}")] * (len(rules) > len(lines))


def rule_line(rule: AggregationRule, language: Language) -> str:
    def shortened(names: tuple[str, ...]) -> tuple[str, ...]:
        more = say("names_more", language, count=len(names) - _MAX_NAMES + 1)
        return names if len(names) <= _MAX_NAMES else (*names[: _MAX_NAMES - 1], more)

    return replace(rule, columns=shortened(rule.columns), values=shortened(rule.values)).text(language)
