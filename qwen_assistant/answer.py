"""What the assistant gives back: an answer, its evidence, and the events on the way."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import count
from typing import Any, ClassVar, Literal

MAX_ANSWER_ROWS = 1_000
HEADING_SEPARATOR = " › "

Status = Literal["answered", "partial", "clarify", "no_evidence", "refused", "failed"]
RoutingMethod = Literal[
    "rule_based_strong_business",
    "rule_based_medium_business",
    "rule_based_chat",
    "rule_based_uncertain",
    "enhanced_llm",
    "direct_database",
    "direct_chat",
]
Row = tuple[Any, ...]


def to_json_value(value: Any) -> Any:
    """A cell as JSON holds it, with no digit lost."""
    match value:
        case None | bool() | str():
            return value
        case int():
            return value if abs(value) <= 2**53 else str(value)
        case float():
            return value if math.isfinite(value) else None
        case Decimal():
            return format(value, "f") if value.is_finite() else None
        case date() | time():
            return value.isoformat()
        case timedelta():
            return f"-{-value}" if value < timedelta(0) else str(value)
        case bytes():
            return value.hex()
        case list() | tuple():
            return [to_json_value(item) for item in value]
        case dict():
            return {str(key): to_json_value(item) for key, item in value.items()}
    return str(value)


def to_text(value: Any) -> str:
    """A cell as a table shows it, with no digit lost."""
    shown = to_json_value(value)
    if shown is None:
        return "NULL" if value is None else str(value)
    return shown if isinstance(shown, str) else json.dumps(shown, ensure_ascii=False)


def distinct_names(columns: Sequence[str]) -> list[str]:
    """A repeated name gets `_2`, or the next number that no other column has."""
    names: list[str] = []
    for column in columns:
        numbered = (name for n in count(2) if (name := f"{column}_{n}") not in names and name not in columns)
        names.append(next(numbered) if column in names else column)
    return names


def as_decimal(value: Any) -> Decimal | None:
    """A cell's exact value, if it is a finite number."""
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return None
    number = Decimal(str(value))
    return number if number.is_finite() else None


@dataclass(frozen=True)
class QueryResult:
    columns: list[str]
    rows: list[Row]

    def to_dict(self) -> dict[str, Any]:
        return {"columns": self.columns, "rows": to_json_value(self.rows), "total_rows": len(self.rows)}


@dataclass(frozen=True)
class ResultColumn:
    """What is known about a result's column beyond its name."""

    name: str
    unit: str | None = None
    is_measure: bool = False
    additive: bool = False
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Derived:
    """A figure computed in code. For two `rows`, it is the first against the second."""

    kind: Literal["total", "average", "share", "difference", "change"]
    column: int
    rows: tuple[int, ...]
    value: Decimal | None


@dataclass(frozen=True)
class Asked:
    """A question to the tables that a later one may follow."""

    question: str
    # What its ranking or threshold came to, for "it" and "those" to refer to.
    names: tuple[Any, ...] = ()


@dataclass(frozen=True)
class TraceStep:
    """One step on the way to a query. `details` holds JSON values only."""

    step: str
    details: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return {"step": self.step, **self.details}


@dataclass(frozen=True, kw_only=True)
class TableEvidence:
    tool: ClassVar[str] = "sql_tool"

    sql: str
    method: Literal["verified", "planned", "generated"]
    fields: list[ResultColumn]
    rows: list[Row]
    total_rows: int
    title: str = ""
    # More rows than were asked for, because some tie. A reply must name them all.
    has_ties: bool = False
    periods: list[tuple[date, date]] = field(default_factory=list)
    derived: list[Derived] = field(default_factory=list)
    # Caveats that every reply carries, whoever writes it.
    notes: list[str] = field(default_factory=list)
    value_synonyms: dict[str, list[str]] = field(default_factory=dict)
    # A generated result that stood alone, or that candidates disputed.
    is_uncertain: bool = False
    selection_reason: str = ""
    # The query in the dialect that was asked for, where that is not the engine's.
    sql_in_dialect: str | None = None
    # This question, after those that it follows.
    thread: tuple[Asked, ...] = ()
    trace: list[TraceStep] = field(default_factory=list)

    @property
    def columns(self) -> list[str]:
        return [column.name for column in self.fields]

    @property
    def is_limited(self) -> bool:
        return self.total_rows > len(self.rows)

    def to_dict(self) -> dict[str, Any]:
        return {
            "tool": self.tool,
            "sql": self.sql,
            "method": self.method,
            "columns": self.columns,
            "rows": to_json_value(self.rows),
            "total_rows": self.total_rows,
            "is_limited": self.is_limited,
            "periods": [{"start": start.isoformat(), "end": end.isoformat()} for start, end in self.periods],
            "derived": [to_json_value(vars(d) | {"column": self.fields[d.column].name}) for d in self.derived],
            "notes": self.notes,
            "is_uncertain": self.is_uncertain,
            "trace": [step.to_dict() for step in self.trace],
        }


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


@dataclass(frozen=True, kw_only=True)
class WeatherDay:
    date: date
    kind: Literal["current", "forecast", "observed", "average"]
    location: str
    condition: str
    temp_min_c: float
    temp_max_c: float
    rain_mm: float
    temp_now_c: float | None = None
    rain_chance_pct: int | None = None


@dataclass(frozen=True)
class WeatherEvidence:
    tool: ClassVar[str] = "weather_tool"

    days: list[WeatherDay]
    credits: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        days = [{key: value for key, value in asdict(day).items() if value is not None} for day in self.days]
        return {"tool": self.tool, "days": to_json_value(days), "credits": self.credits, "notes": self.notes}


@dataclass(frozen=True)
class ChatEvidence:
    """Marks a reply that does not come from the user's data."""

    tool: ClassVar[str] = "chat_tool"

    topic: Literal["greeting", "thanks", "farewell", "general"]
    examples: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {"tool": self.tool, "data": asdict(self)}


@dataclass(frozen=True)
class Failure:
    """A tool found nothing, or failed. `reason` is a sentence in the question's language."""

    tool: str
    reason: str
    status: Literal["clarify", "no_evidence", "refused", "failed"] = "no_evidence"
    # The question went on to another tool, so this is on record but not part of the reply.
    superseded: bool = False
    # The question was understood, so "and the day before?" makes sense after it.
    can_be_followed: bool = False
    thread: tuple[Asked, ...] = ()
    trace: list[TraceStep] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        trace = {"trace": [step.to_dict() for step in self.trace]} if self.trace else {}
        return {"tool": self.tool, "reason": self.reason, **trace}


Evidence = TableEvidence | PassageEvidence | WeatherEvidence | ChatEvidence | Failure


def passages_of(evidence: list[Evidence]) -> list[Passage]:
    """The passages in citation order: `[n]` is the nth."""
    return [passage for item in evidence if isinstance(item, PassageEvidence) for passage in item.passages]


@dataclass
class Usage:
    model_calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0


@dataclass(frozen=True)
class Routing:
    """How the tools were picked."""

    method: RoutingMethod
    confidence: float
    reason: str


@dataclass(frozen=True, kw_only=True)
class Answer:
    text: str
    conversation_id: str
    status: Status
    written_by: Literal["model", "plain"]
    usage: Usage
    evidence: list[Evidence]
    routing: Routing
    # What went wrong without stopping the reply, such as a model that is down.
    notices: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "conversation_id": self.conversation_id,
            "status": self.status,
            "written_by": self.written_by,
            "usage": asdict(self.usage),
            "evidence": [item.to_dict() for item in self.evidence],
            "notices": self.notices,
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), ensure_ascii=False)


@dataclass(frozen=True)
class StepEvent:
    name: str
    type: Literal["step"] = "step"


@dataclass(frozen=True)
class EvidenceEvent:
    evidence: Evidence
    type: Literal["evidence"] = "evidence"


@dataclass(frozen=True)
class TextEvent:
    """The next piece of the reply. The pieces, joined, are the answer's text."""

    text: str
    type: Literal["text"] = "text"


@dataclass(frozen=True)
class DoneEvent:
    answer: Answer
    type: Literal["done"] = "done"


Event = StepEvent | EvidenceEvent | TextEvent | DoneEvent
