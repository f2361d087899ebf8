"""Candidates, and their groups by result."""

from dataclasses import dataclass, field

from qwen_assistant.answer import TableEvidence, ToolFailure, TraceStep
from qwen_assistant.errors import AssistantError
from qwen_assistant.sql.generation.agreement import ResultComparer


@dataclass(frozen=True, kw_only=True)
class SqlCandidate:
    """One writer's final query with its result, or its failure."""

    name: str
    episode: int
    outcome: TableEvidence | ToolFailure
    # False where the writer produced nothing usable. "Cannot" is a vote.
    is_vote: bool = True
    is_empty: bool = False
    # The writer kept the query against code's advice.
    is_doubted: bool = False
    # What stopped the writer, other than its own queries.
    stopped_by: AssistantError | None = None
    trace: list[TraceStep] = field(default_factory=list)


@dataclass(eq=False)
class SqlCandidateGroup:
    """Candidates whose results agree. Each counts as a vote for that result."""

    members: list[SqlCandidate]
    # The judge has turned this result down.
    is_rejected: bool = False

    @property
    def best(self) -> SqlCandidate:
        """The member to show: an undoubted one first, then a refusal or a question back over a bare "cannot"."""

        def faults(candidate: SqlCandidate) -> tuple[bool, ...]:
            is_bare = isinstance(candidate.outcome, ToolFailure) and candidate.outcome.status == "no_evidence"
            return candidate.is_doubted, is_bare

        return min(self.members, key=faults)

    @property
    def votes(self) -> int:
        """One for each member; but one in all for an empty result, since any wrong query can find nothing."""
        return 1 if self.best.is_empty else len(self.members)

    @property
    def has_result(self) -> bool:
        return isinstance(self.best.outcome, TableEvidence)


def join_group(candidate: SqlCandidate, groups: list[SqlCandidateGroup], agreement: ResultComparer) -> None:
    if group := next((group for group in groups if _agree(candidate, group.members[0], agreement)), None):
        group.members.append(candidate)
    else:
        groups.append(SqlCandidateGroup([candidate]))


def _agree(first: SqlCandidate, second: SqlCandidate, agreement: ResultComparer) -> bool:
    if isinstance(first.outcome, ToolFailure) or isinstance(second.outcome, ToolFailure):
        return isinstance(first.outcome, ToolFailure) and isinstance(second.outcome, ToolFailure)
    # The same query is put together only so that the judge need not compare it with itself.
    if first.is_empty or second.is_empty:
        return first.outcome.sql == second.outcome.sql
    return agreement.holds(first.outcome, second.outcome)
