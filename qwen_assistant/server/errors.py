"""Maps every failure to an HTTP status and the API's one error body."""

import logging
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from qwen_assistant.errors import (
    AssistantError,
    DatabaseUnreachable,
    NotAllowed,
    NotFound,
    ServerBusy,
    StoreError,
    UnknownCaller,
    UsageError,
    one_line,
)
from qwen_assistant.language.error_wording import for_anybody
from qwen_assistant.server.replies import ApiReply, ErrorData, JsonReply, timestamp

log = logging.getLogger(__name__)

RETRY_SECONDS = 5
_NOT_JSON = "The body must be a JSON object in UTF-8, sent as Content-Type: application/json."
_KINDS = {
    400: ("请求参数错误", "invalid_params"),
    401: ("未通过身份验证", "unauthorized"),
    403: ("没有权限", "forbidden"),
    404: ("资源不存在", "not_found"),
    405: ("不支持该请求方法", "method_not_allowed"),
    408: ("请求超时", "request_timeout"),
    413: ("请求过大", "request_too_large"),
    429: ("请求过于频繁，请稍后重试", "rate_limited"),
    500: ("系统内部错误", "agent_processing_failed"),
    503: ("服务暂时不可用，请稍后重试", "service_unavailable"),
}
_STATUSES: dict[type[AssistantError], int] = {
    UsageError: 400,
    UnknownCaller: 401,
    NotAllowed: 403,
    NotFound: 404,
}


class ApiError(HTTPException):
    """An HTTP error that renders as the API's error body."""

    def __init__(self, status: int, cause: str, error_type: str = "", retry_seconds: int = RETRY_SECONDS) -> None:
        headers = {"Retry-After": str(retry_seconds)} if status in (429, 503) else {}
        super().__init__(status, cause, headers | ({"WWW-Authenticate": "Bearer"} if status == 401 else {}))
        self.error_type = error_type

    @property
    def body(self) -> ApiReply[ErrorData]:
        message, error_type = _KINDS.get(self.status_code, _KINDS[400])
        data: ErrorData = {
            "response": self.detail,
            "error_type": self.error_type or error_type,
            "timestamp": timestamp(),
        }
        if self.status_code in (429, 503):
            data["can_retry"] = True
        return {"code": self.status_code, "success": False, "message": message, "data": data}

    @property
    def response(self) -> JsonReply:
        return JsonReply(self.body, self.status_code, self.headers)


def api_error_for(error: Exception) -> ApiError:
    """The HTTP error for any exception. Paths, addresses and tracebacks go to the log, never to the caller."""
    if isinstance(error, ApiError):
        return error
    if isinstance(error, RequestValidationError):
        return _invalid(list(error.errors()))
    if isinstance(error, HTTPException):
        if error.status_code == 400:
            return ApiError(400, _NOT_JSON)
        refusal = ApiError(error.status_code, f"{error.detail}. /docs lists the routes and their fields.")
        refusal.headers = error.headers
        return refusal
    if isinstance(error, ServerBusy):
        log.warning("%s", error)
        return ApiError(503, for_anybody(error, "en"))
    if status := next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), None):
        return ApiError(status, str(error))
    log.error("%s", one_line(error, limit=1000), exc_info=None if isinstance(error, AssistantError) else error)
    if isinstance(error, StoreError | DatabaseUnreachable):
        return ApiError(503, f"The {'store' if isinstance(error, StoreError) else 'database'} cannot be reached.")
    return ApiError(500, "The request could not be processed. The server's log has the cause, under its X-Request-ID.")


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": ApiReply[ErrorData], "description": _KINDS[status][1]} for status in statuses}


def _invalid(problems: list[dict[str, Any]]) -> ApiError:
    """A problem's `input` is the caller's own text, of any size, and is not sent back."""
    if missing := [problem for problem in problems if _is_missing(problem)]:
        names = ", ".join(_field(problem) or _whole(problem) for problem in missing)
        return ApiError(400, f"Missing or blank: {names}.", "missing_required_params")
    problem = problems[0]
    if problem["type"] == "json_invalid" or not _field(problem):
        return ApiError(400, _NOT_JSON)
    is_too_long = problem["type"] == "string_too_long" and _field(problem) in ("question", "sql")
    cause = problem["msg"].removeprefix("Value error, ").rstrip(".")
    return ApiError(413 if is_too_long else 400, f"{_field(problem)}: {cause}.")


def _is_missing(problem: dict[str, Any]) -> bool:
    return problem["type"] == "missing" or (problem["type"].endswith("_type") and problem["input"] is None)


def _field(problem: dict[str, Any]) -> str:
    return ".".join(map(str, problem["loc"][1:]))


def _whole(problem: dict[str, Any]) -> str:
    return "the JSON body" if problem["msg"] == "Field required" else str(problem["msg"])
