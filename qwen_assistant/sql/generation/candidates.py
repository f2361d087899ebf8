"""Candidates, and their groups by result."""

from dataclasses import dataclass, field

from qwen_assistant.answer import Failure, TableEvidence, TraceStep
from qwen_assistant.errors import AssistantError
from qwen_assistant.sql.generation.agreement import Agreement


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """One writer's final query with its result, or its failure."""

    name: str
    episode: int
    outcome: TableEvidence | Failure
    # False where the writer produced nothing usable. "Cannot" is a vote.
    is_vote: bool = True
    is_empty: bool = False
    # The writer kept the query against code's advice.
    is_doubted: bool = False
    # What stopped the writer, other than its own queries.
    stopped_by: AssistantError | None = None
    trace: list[TraceStep] = field(default_factory=list)


@dataclass(eq=False)
class Group:
    """Candidates whose results agree. Each counts as a vote for that result."""

    members: list[Candidate]
    # The judge has turned this result down.
    is_rejected: bool = False

    @property
    def best(self) -> Candidate:
        """The member to show: an undoubted one first, then a refusal or a question back over a bare "cannot"."""

        def faults(candidate: Candidate) -> tuple[bool, ...]:
            is_bare = isinstance(candidate.outcome, Failure) and candidate.outcome.status == "no_evidence"
            return candidate.is_doubted, is_bare

        return min(self.members, key=faults)

    @property
    def votes(self) -> int:
        """One for each member; but one in all for an empty result, since any wrong query can find nothing."""
        return 1 if self.best.is_empty else len(self.members)

    @property
    def has_result(self) -> bool:
        return isinstance(self.best.outcome, TableEvidence)


def join_group(candidate: Candidate, groups: list[Group], agreement: Agreement) -> None:
    if group := next((group for group in groups if _agree(candidate, group.members[0], agreement)), None):
        group.members.append(candidate)
    else:
        groups.append(Group([candidate]))


def _agree(first: Candidate, second: Candidate, agreement: Agreement) -> bool:
    if isinstance(first.outcome, Failure) or isinstance(second.outcome, Failure):
        return isinstance(first.outcome, Failure) and isinstance(second.outcome, Failure)
    # The same query is put together only so that the judge need not compare it with itself.
    if first.is_empty or second.is_empty:
        return first.outcome.sql == second.outcome.sql
    return agreement.holds(first.outcome, second.outcome)
