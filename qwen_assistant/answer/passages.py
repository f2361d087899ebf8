"""The evidence from documents: passages, and prices added up from them."""

from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any, ClassVar

from qwen_assistant.answer.cells import to_json_value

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
class PriceLineItem:
    """One line of a price total: a count times a price that a passage gives."""

    # As the passage names the price; empty for those who pay nothing.
    label: str
    count: int
    price: Decimal
    passage: Passage
    # Who pays, in English, where that is all that the label says.
    payer: str = ""

    @property
    def amount(self) -> Decimal:
        return self.count * self.price


@dataclass(frozen=True)
class PriceTotal:
    charges: list[PriceLineItem]
    unit: str

    @property
    def value(self) -> Decimal:
        return sum((charge.amount for charge in self.charges), Decimal(0))

    def to_dict(self) -> dict[str, Any]:
        charges = [
            {"label": c.label, "count": c.count, "price": c.price, "amount": c.amount, "source": c.passage.source}
            for c in self.charges
        ]
        expression = " + ".join(f"{charge.count} * {charge.price:f}" for charge in self.charges)
        content = {
            "kind": "total",
            "value": self.value,
            "unit": self.unit,
            "expression": expression,
            "charges": charges,
        }
        return dict(to_json_value(content))


@dataclass(frozen=True)
class PassageEvidence:
    tool: ClassVar[str] = "rag_tool"

    passages: list[Passage]
    total: PriceTotal | None = None

    def to_dict(self) -> dict[str, Any]:
        derived = {"derived": [self.total.to_dict()]} if self.total else {}
        return {"tool": self.tool, "passages": [asdict(passage) for passage in self.passages], **derived}
