"""Puts the routes, the error bodies and the middleware together."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response

from qwen_assistant.server.answers import AGENT_VERSION
from qwen_assistant.server.dependencies import ServerState
from qwen_assistant.server.errors import api_error_for
from qwen_assistant.server.hosts import HostCheckMiddleware, refuse_host
from qwen_assistant.server.middleware import RequestMiddleware
from qwen_assistant.server.routes import ask, conversations, feedback, monitoring


class _FastApiApp(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Without the 422 that FastAPI lists: a request that is not valid gets 400."""
        schema = super().openapi()
        for operations in schema["paths"].values():
            for operation in operations.values():
                operation["responses"].pop("422", None)
        for name in ("HTTPValidationError", "ValidationError"):
            schema["components"]["schemas"].pop(name, None)
        return schema


def create_app(server_state: ServerState) -> FastAPI:
    app = _FastApiApp(
        title="Qwen Assistant",
        summary="Every figure in a reply can be traced to its evidence.",
        version=AGENT_VERSION,
        redoc_url=None,
        exception_handlers={HTTPException: _refuse, RequestValidationError: _refuse},
    )
    app.state.server_state = server_state
    for module in (ask, conversations, feedback, monitoring):
        app.include_router(module.router)
    settings = server_state.service.settings
    app.add_middleware(RequestMiddleware, metrics=server_state.metrics, max_body_bytes=settings.max_body_bytes)
    if settings.cors_origins:
        # Around that, so that a page can read a refusal too.
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["*"],
            expose_headers=["Retry-After", "X-Request-ID"],
        )
    if not settings.authentication:
        # Outermost, so that a preflight is refused too.
        refusing = RequestMiddleware(refuse_host, server_state.metrics, settings.max_body_bytes)
        app.add_middleware(HostCheckMiddleware, refusing=refusing, allowed=settings.allowed_hosts)
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    return api_error_for(error).response
