"""FastAPI dependencies: shared server state and authentication."""

from contextlib import suppress
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.concurrency import run_in_threadpool

from qwen_assistant.errors import UnknownCaller
from qwen_assistant.server.jobs import RequestJobPool
from qwen_assistant.server.metrics import PrometheusMetrics
from qwen_assistant.server.rate_limit import RateLimiter
from qwen_assistant.service.health import HealthChecker
from qwen_assistant.service.identity import Caller
from qwen_assistant.service.service import AssistantService
from qwen_assistant.store.owner import GUEST, UserInRole

API = "/api/v0"

_BEARER = HTTPBearer(auto_error=False, description="An API key or a JWT, where authentication is on.")


class ServerState:
    """What all requests share: the service, the job pool, the metrics, the health checks and the rate limiter."""

    def __init__(self, service: AssistantService) -> None:
        # The API answers only what it can store, so it does not start without a store that it can write.
        service.store.check()
        self.service = service
        self.jobs = RequestJobPool(service.settings.max_questions)
        self.metrics = PrometheusMetrics(self.jobs.__len__)
        self.health = HealthChecker(service)
        self.rate_limit = RateLimiter(service.settings.requests_per_minute)


class ApiRequestContext:
    """One HTTP request, with the server's state and the caller's token."""

    def __init__(self, request: Request, token: str | None) -> None:
        self.request = request
        self.server_state: ServerState = request.app.state.server_state
        self.service = self.server_state.service
        self._token = token
        self._known: Caller | None = None

    async def authenticate(self) -> None:
        if not self._token:
            raise UnknownCaller("Send an API key or a JWT, as Authorization: Bearer TOKEN.")
        self._known = await run_in_threadpool(self.service.authenticator.caller, self._token)

    def admit(self, claimed_user_id: str | None) -> Caller:
        """Identifies the caller and applies the rate limit. A claimed user id counts only without a token."""
        caller = self._known or Caller(UserInRole(claimed_user_id or GUEST, self.service.project.role))
        self.request.state.owner = caller.owner
        client = self.request.client
        self.server_state.rate_limit.spend(
            (caller.owner.user_id, client.host if client and caller.owner.is_guest else None)
        )
        return caller

    async def admit_with_rank(self, claimed_user_id: str | None) -> Caller:
        """As `admit`, but an administrator's token counts even while authentication is off."""
        if self._known is None and self._token:
            with suppress(UnknownCaller):
                caller = await run_in_threadpool(self.service.authenticator.caller, self._token)
                self._known = caller if caller.is_admin else None
        return self.admit(claimed_user_id)


async def _visit(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]
) -> ApiRequestContext:
    visit = ApiRequestContext(request, bearer.credentials if bearer else None)
    if visit.service.settings.authentication:
        await visit.authenticate()
    return visit


CurrentRequest = Annotated[ApiRequestContext, Depends(_visit)]
