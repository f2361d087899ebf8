"""The bodies of replies, as the OpenAPI schema shows them."""

import json
from datetime import UTC, datetime
from typing import Any, Generic, Literal, NotRequired, TypeVar

from starlette.responses import JSONResponse
from typing_extensions import TypedDict

from qwen_assistant.answer import RoutingMethod, Status
from qwen_assistant.project.settings import RoutingMode
from qwen_assistant.service.health import Overall, PartState
from qwen_assistant.service.service import ConversationStatus
from qwen_assistant.sql.behind.measures import Kind

T = TypeVar("T")

PathStep = Literal[
    "start",
    "classify",
    "init_direct_database",
    "init_direct_chat",
    "agent_sql_generation",
    "agent_sql_execution",
    "agent_chat",
    "format_response",
]


class ApiReply(TypedDict, Generic[T]):
    code: int
    success: bool
    message: str
    data: T


class ErrorData(TypedDict):
    response: str
    error_type: str
    timestamp: str
    can_retry: NotRequired[bool]


class QueryRecords(TypedDict):
    columns: list[str]
    rows: list[dict[str, Any]]
    row_count: int
    total_row_count: int
    is_limited: bool


class ClassificationInfo(TypedDict):
    confidence: float
    reason: str
    method: RoutingMethod


class AnswerMetadata(TypedDict):
    type: Literal["DATABASE", "CHAT"]
    sql: NotRequired[str]
    records: NotRequired[QueryRecords]
    status: Status
    written_by: Literal["model", "plain"]
    evidence: list[dict[str, Any]]
    figures: list[dict[str, Any]]


class AnswerData(AnswerMetadata):
    response: str
    summary: NotRequired[str]
    classification_info: ClassificationInfo
    execution_path: list[PathStep]
    conversation_id: str
    conversation_status: ConversationStatus
    conversation_message: str
    requested_conversation_id: NotRequired[str]
    context_used: bool
    from_cache: bool
    is_guest_user: bool
    routing_mode_used: RoutingMode
    routing_mode_source: Literal["config", "api"]
    user_id: str
    session_id: str | None
    timestamp: str
    agent_version: str
    usage: dict[str, int]
    notices: list[str]
    follow_ups: list[dict[str, Any]]


class ListedConversation(TypedDict):
    conversation_id: str
    title: str
    created_at: str
    updated_at: str
    message_count: int


class ConversationList(TypedDict):
    user_id: str
    conversations: list[ListedConversation]
    total_count: int


class ConversationMessage(TypedDict):
    role: Literal["user", "assistant"]
    content: str
    timestamp: str
    metadata: NotRequired[AnswerMetadata]


class MessageList(TypedDict):
    conversation_id: str
    messages: list[ConversationMessage]
    message_count: int


class FigureRows(TypedDict):
    columns: list[str]
    rows: list[list[Any]]
    total_rows: int
    is_limited: bool
    sql: str
    kind: Kind
    value: str
    matches: bool


class ConversationDeleted(TypedDict):
    conversation_id: str
    deleted: bool


class FeedbackAdded(TypedDict):
    feedback_id: int


class VerifiedEntry(TypedDict):
    feedback_id: int
    question: str
    sql: str


class FeedbackRecord(TypedDict):
    id: int
    question: str
    sql: str | None
    is_thumb_up: bool
    reply: str | None
    comment: str | None
    user_id: str
    role: str
    create_time: str
    is_in_training_data: bool
    verified: NotRequired[VerifiedEntry]


class Pagination(TypedDict):
    page: int
    page_size: int
    total: int
    total_pages: int


class FeedbackPage(TypedDict):
    records: list[FeedbackRecord]
    pagination: Pagination


class FeedbackApproved(TypedDict):
    verified: list[VerifiedEntry]


class ApprovalsWithdrawn(TypedDict):
    feedback_ids: list[int]


class HealthReport(TypedDict):
    status: Overall
    checks: dict[str, PartState]
    agent_version: str
    timestamp: str


def encoded(content: object) -> bytes:
    # Half a surrogate pair, as a model may send, has no UTF-8.
    return json.dumps(content, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode(errors="replace")


class JsonReply(JSONResponse):
    def render(self, content: object) -> bytes:
        return encoded(content)


def success(data: T) -> ApiReply[T]:
    return {"code": 200, "success": True, "message": "操作成功", "data": data}


def timestamp(seconds: float | None = None) -> str:
    moment = datetime.now(UTC) if seconds is None else datetime.fromtimestamp(seconds, UTC)
    return moment.isoformat(timespec="milliseconds")
