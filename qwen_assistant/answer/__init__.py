"""What the assistant gives back: an answer, its evidence, and the events on the way."""

from qwen_assistant.answer.cells import Row, as_decimal, distinct_names, to_json_value, to_text
from qwen_assistant.answer.choices import Choice, choices_for
from qwen_assistant.answer.evidence import TABLE_TOOLS, ChatEvidence, DataEvidence, Evidence, Failure, passages_of
from qwen_assistant.answer.forecast import ExpectedDay, ExpectedTotal, ForecastEvidence, Pick, RecordedTotal
from qwen_assistant.answer.passages import HEADING_SEPARATOR, Charge, Passage, PassageEvidence, PriceTotal
from qwen_assistant.answer.reply import (
    Answer,
    DoneEvent,
    Event,
    EvidenceEvent,
    Routing,
    RoutingMethod,
    Status,
    StepEvent,
    TextEvent,
    Usage,
)
from qwen_assistant.answer.tables import (
    MAX_ANSWER_ROWS,
    Asked,
    Derived,
    QueryResult,
    ResultColumn,
    TableEvidence,
    TraceStep,
)
from qwen_assistant.answer.weather import WeatherDay, WeatherEvidence

__all__ = [
    "HEADING_SEPARATOR",
    "MAX_ANSWER_ROWS",
    "TABLE_TOOLS",
    "Answer",
    "Asked",
    "Charge",
    "ChatEvidence",
    "Choice",
    "DataEvidence",
    "Derived",
    "DoneEvent",
    "Event",
    "Evidence",
    "EvidenceEvent",
    "ExpectedDay",
    "ExpectedTotal",
    "Failure",
    "ForecastEvidence",
    "Passage",
    "PassageEvidence",
    "Pick",
    "PriceTotal",
    "QueryResult",
    "RecordedTotal",
    "ResultColumn",
    "Routing",
    "RoutingMethod",
    "Row",
    "Status",
    "StepEvent",
    "TableEvidence",
    "TextEvent",
    "TraceStep",
    "Usage",
    "WeatherDay",
    "WeatherEvidence",
    "as_decimal",
    "choices_for",
    "distinct_names",
    "passages_of",
    "to_json_value",
    "to_text",
]
