"""What the assistant gives back: an answer, its evidence, and the events on the way."""

# Every import here is a re-export.
# ruff: noqa: F401

from qwen_assistant.answer.cells import Row, as_decimal, distinct_names, to_json_value, to_text
from qwen_assistant.answer.evidence import (
    TABLE_TOOLS,
    ChatEvidence,
    Choice,
    DataEvidence,
    Evidence,
    Failure,
    choices_for,
    passages_of,
)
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
