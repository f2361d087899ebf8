"""Converts an answer to the body of `ask_agent`'s reply."""

from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from qwen_assistant.answer import TableEvidence, distinct_names
from qwen_assistant.server.replies import AnswerData, AnswerMetadata, PathStep, QueryRecords, timestamp
from qwen_assistant.server.requests import AskRequest
from qwen_assistant.service.service import QuestionRequest, QuestionResult

AGENT_VERSION = version("qwen-assistant")

_CONVERSATION_MESSAGES = {
    "new": "创建新对话",
    "existing": "继续已有对话",
    "invalid_id_new": "请求的对话不存在或无权访问，已创建新对话",
}
_FIRST_STEPS: dict[str, PathStep] = {"database_direct": "init_direct_database", "chat_direct": "init_direct_chat"}


def metadata_of(answer: dict[str, Any]) -> AnswerMetadata:
    """`answer` is as `Answer.to_dict` gives it."""
    calls = [item for item in answer["evidence"] if item["tool"] == TableEvidence.tool]
    findings: AnswerMetadata = {
        "type": "DATABASE" if calls else "CHAT",
        "status": answer["status"],
        "written_by": answer["written_by"],
        "evidence": answer["evidence"],
        "figures": answer.get("figures", []),
    }
    if table := next((item for item in reversed(calls) if "sql" in item), None):
        findings["sql"], findings["records"] = table["sql"], _records(table)
    return findings


def answer_data(question_result: QuestionResult, question_request: QuestionRequest, request: AskRequest) -> AnswerData:
    answer = question_result.answer
    findings, routing = metadata_of(answer.to_dict()), answer.routing
    data: AnswerData = {
        "response": answer.text,
        **findings,
        "classification_info": {"confidence": routing.confidence, "reason": routing.reason, "method": routing.method},
        "execution_path": [
            "start",
            _FIRST_STEPS.get(question_request.mode, "classify"),
            *_steps(findings),
            "format_response",
        ],
        "conversation_id": answer.conversation_id,
        "conversation_status": question_result.conversation_status,
        "conversation_message": _CONVERSATION_MESSAGES[question_result.conversation_status],
        "context_used": question_result.context_used,
        "from_cache": question_result.from_cache,
        "is_guest_user": question_request.owner.is_guest,
        "routing_mode_used": question_request.mode,
        "routing_mode_source": "api" if request.routing_mode else "config",
        "user_id": question_request.owner.user_id,
        "session_id": request.session_id,
        "timestamp": timestamp(),
        "agent_version": AGENT_VERSION,
        "usage": asdict(answer.usage),
        "follow_ups": [follow_up.to_dict() for follow_up in answer.follow_ups],
        "notices": answer.notices,
    }
    if "sql" in findings:
        data["summary"] = answer.text
    if question_result.conversation_status == "invalid_id_new":
        data["requested_conversation_id"] = str(question_request.conversation_id)
    return data


def _steps(findings: AnswerMetadata) -> list[PathStep]:
    if findings["type"] == "CHAT":
        return ["agent_chat"]
    return ["agent_sql_generation", "agent_sql_execution"] if "sql" in findings else ["agent_sql_generation"]


def _records(table: dict[str, Any]) -> QueryRecords:
    columns = distinct_names(table["columns"])
    return {
        "columns": columns,
        "rows": [dict(zip(columns, row, strict=True)) for row in table["rows"]],
        "row_count": len(table["rows"]),
        "total_row_count": table["total_rows"],
        "is_limited": table["is_limited"],
    }
