"""What the documents say."""

from dataclasses import asdict, dataclass
from typing import Any, ClassVar

HEADING_SEPARATOR = " › "


@dataclass(frozen=True)
class Passage:
    source: str
    text: str
    # The headings above it, outermost first, joined by HEADING_SEPARATOR.
    heading: str = ""
    # Counted from 1, in a format that has pages.
    page: int | None = None

    @property
    def citation(self) -> str:
        return "  ".join(filter(None, (self.source, f"p. {self.page}" if self.page else "", self.heading)))


@dataclass(frozen=True)
class PassageEvidence:
    tool: ClassVar[str] = "rag_tool"

    passages: list[Passage]

    def to_dict(self) -> dict[str, Any]:
        return {"tool": self.tool, "passages": [asdict(passage) for passage in self.passages]}
