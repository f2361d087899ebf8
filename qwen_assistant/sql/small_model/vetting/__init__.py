"""A weak model's query must do all that the question says, and nothing else. Each fault is worded as advice."""

from sqlglot import exp

from qwen_assistant.sql.small_model.conditions import ORDERINGS, condition_faults
from qwen_assistant.sql.small_model.demands import Demands
from qwen_assistant.sql.small_model.vetting import figures, logic, names
from qwen_assistant.sql.small_model.vetting.draft import Draft

_PLAIN_NODES = (
    *(exp.Select, exp.From, exp.Join, exp.Where, exp.Group, exp.Having, exp.Order, exp.Ordered, exp.Limit),
    *(exp.Table, exp.Column, exp.Identifier, exp.Literal, exp.Star, exp.Paren, exp.Distinct, exp.Subquery, exp.Null),
    *(exp.And, exp.Or, exp.Not, exp.EQ, exp.NEQ, exp.Between, exp.In, exp.Is, exp.ILike, *ORDERINGS),
    *(exp.Count, exp.Sum, exp.Min, exp.Max, exp.Avg, exp.SetOperation),
)
# The writer hears the first faults, so those that a hint mends best come first.
_CHECKS = (
    *(logic.negation, figures.extremes, figures.counts, figures.sums, figures.repeats, figures.groups),
    *(logic.comparisons, logic.memberships, names.unused, names.unasked, logic.alternatives, logic.sorting),
)


def faults_of(query: exp.Query, demands: Demands) -> list[str]:
    """The query must have been through `mend`, so that each column says its table."""
    if not all(isinstance(node, _PLAIN_NODES) for node in query.walk()):
        return ["Use only the columns given, with no arithmetic, EXISTS or functions."]
    draft = Draft(query, demands)
    return list(dict.fromkeys([*condition_faults(query, demands), *(f for check in _CHECKS for f in check(draft))]))
