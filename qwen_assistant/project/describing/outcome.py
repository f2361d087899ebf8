"""The report of `describe`: what was added to the catalog, and what the checks rejected."""

from dataclasses import dataclass, field
from typing import Any

from qwen_assistant.errors import one_line
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.entries import ColumnRef

_MAX_LISTED = 10


def label_of(place: ColumnRef) -> str:
    """table.column, or whichever of the two it has."""
    return ".".join(filter(None, place))


@dataclass(frozen=True)
class RejectedProposal:
    # A table, table.column or a metric.
    subject: str
    # What the model wrote.
    draft: str
    # The key of a message, after "rejected_", and what it speaks of.
    reason: str
    detail: str = ""

    def text(self, language: Language = "en") -> str:
        reason = say(f"rejected_{self.reason}", language, detail=one_line(self.detail, limit=160))
        draft = f" “{one_line(self.draft, limit=60)}”" if self.draft else ""
        return say("rejected", language, subject=one_line(self.subject, limit=80), draft=draft, reason=reason)


@dataclass
class DescribeResult:
    # By table or table.column.
    descriptions: dict[str, str] = field(default_factory=dict)
    synonyms: dict[str, list[str]] = field(default_factory=dict)
    # Each one's formula.
    metrics: dict[str, str] = field(default_factory=dict)
    rejected: list[RejectedProposal] = field(default_factory=list)

    def reject(self, subject: str, draft: str, reason: str, detail: str = "") -> None:
        self.rejected.append(RejectedProposal(subject, draft, reason, detail))

    def lines(self, language: Language) -> list[str]:
        """The counts, and then the first metrics and rejections."""
        synonyms = sum(map(len, self.synonyms.values()))
        counts = {"descriptions": len(self.descriptions), "synonyms": synonyms, "metrics": len(self.metrics)}
        lines = [say("described" if any(counts.values()) else "described_nothing", language, **counts)]
        for items in ([f"{n} = {sql}" for n, sql in self.metrics.items()], [r.text(language) for r in self.rejected]):
            more = len(items) - _MAX_LISTED
            lines += items[:_MAX_LISTED] + [say("names_more", language, count=more)] * (more > 0)
        return lines

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"rejected": [rejection.text() for rejection in self.rejected]}
