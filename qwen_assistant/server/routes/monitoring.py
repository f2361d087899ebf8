"""Health and metrics. They need no token, and say nothing of users or their data."""

from fastapi import APIRouter, Request
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.responses import PlainTextResponse, Response

from qwen_assistant.server.answers import AGENT_VERSION
from qwen_assistant.server.dependencies import API, ServerState
from qwen_assistant.server.errors import ApiError, documented
from qwen_assistant.server.replies import ApiReply, HealthReport, JsonReply, success, timestamp
from qwen_assistant.service.health import overall

router = APIRouter(tags=["monitoring"])


@router.get("/health", response_model=HealthReport, responses={503: {"model": HealthReport}})
async def health(request: Request) -> Response:
    """Tries the store, the database and the documents. It never calls a model."""
    report = await _report(request, may_call_model=False)
    return JsonReply(report, 503 if report["status"] == "unhealthy" else 200)


@router.get(f"{API}/agent_health", response_model=ApiReply[HealthReport], responses=documented(503))
async def agent_health(request: Request) -> Response:
    """As /health, but a model that has not been heard from lately is asked for one token."""
    report = await _report(request, may_call_model=True)
    if report["status"] != "unhealthy":
        return JsonReply(success(report))
    down = [part for part, state in report["checks"].items() if state in ("failed", "slow")]
    refusal = ApiError(503, f"Not healthy: {', '.join(down)}.")
    return JsonReply({**refusal.body, "data": {**refusal.body["data"], **report}}, 503, refusal.headers)


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(request: Request) -> Response:
    """This replica's, for Prometheus."""
    server_state: ServerState = request.app.state.server_state
    return Response(generate_latest(server_state.metrics.registry), media_type=CONTENT_TYPE_LATEST)


async def _report(request: Request, may_call_model: bool) -> HealthReport:
    server_state: ServerState = request.app.state.server_state
    parts = await server_state.health.report(may_call_model)
    return {"status": overall(parts), "checks": parts, "agent_version": AGENT_VERSION, "timestamp": timestamp()}
