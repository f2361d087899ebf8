"""Health checks of the service's parts, each under a short deadline."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Literal

from qwen_assistant.errors import AssistantError, ServerBusy
from qwen_assistant.models.chat_model import conversation
from qwen_assistant.models.usage_tracker import ModelTimeouts, QuestionUsageTracker
from qwen_assistant.request_scope import in_background
from qwen_assistant.service.service import AssistantService

log = logging.getLogger(__name__)

# "slow": no result by the deadline. "unknown": the model has not been called lately.
PartState = Literal["ok", "slow", "failed", "unknown", "none"]
Overall = Literal["healthy", "degraded", "unhealthy"]

DEADLINE_SECONDS = 1
_MODEL_TRUSTED_SECONDS = 30


def overall(parts: dict[str, PartState]) -> Overall:
    if parts["store"] != "ok" or parts["database"] == "failed":
        return "unhealthy"
    return "degraded" if {"slow", "failed"} & set(parts.values()) else "healthy"


class HealthChecker:
    """Checks the store, the database, the documents and the models.

    Anyone may ask, so causes go only to the log, and a check that is under way is not started again.
    """

    def __init__(self, service: AssistantService) -> None:
        self._service = service
        self._under_way: dict[str, Future[PartState]] = {}
        self._call_model_after = 0.0

    async def report(self, may_call_model: bool) -> dict[str, PartState]:
        checks = {"store": self._store, "database": self._database, "documents": self._documents}
        futures = {part: self._begin(part, check) for part, check in checks.items()}
        probe = [self._begin("model", self._call_model)] if may_call_model else []
        await asyncio.wait(map(asyncio.wrap_future, [*futures.values(), *probe]), timeout=DEADLINE_SECONDS)
        parts: dict[str, PartState] = {part: f.result() if f.done() else "slow" for part, f in futures.items()}
        return parts | {"model": self._model() if all(future.done() for future in probe) else "slow"}

    def _begin(self, part: str, check: Callable[[], PartState]) -> Future[PartState]:
        def run() -> PartState:
            try:
                return check()
            except Exception as error:
                log.warning("The %s is not healthy. %s", part, error, exc_info=not isinstance(error, AssistantError))
                return "failed"

        if part not in self._under_way or self._under_way[part].done():
            self._under_way[part] = in_background(run)
        return self._under_way[part]

    def _store(self) -> PartState:
        self._service.store.check()
        return "ok"

    def _database(self) -> PartState:
        database = self._service.project.database
        if database is None:
            return "none"
        database.engine.run("SELECT 1", 1)
        return "ok"

    def _documents(self) -> PartState:
        library = self._service.project.library
        return "ok" if library and library.version else "none"

    def _model(self) -> PartState:
        """The models' state, judged from recent calls without making one."""
        backends, patience = self._service.project.models_by_job.backends, self._service.settings.patience_seconds
        if not backends:
            return "none"
        if any(backend.model_health.has_failed for backend in backends):
            return "failed"
        if any(backend.is_starting or backend.model_health.is_silent(patience) for backend in backends):
            return "slow"
        return (
            "ok"
            if all(backend.model_health.heard_within(_MODEL_TRUSTED_SECONDS) for backend in backends)
            else "unknown"
        )

    def _call_model(self) -> PartState:
        """One token from each model, twice a minute at most."""
        if self._model() in ("unknown", "failed") and time.monotonic() >= self._call_model_after:
            self._call_model_after = time.monotonic() + _MODEL_TRUSTED_SECONDS
            for model in self._service.project.models_by_job.all_models(
                QuestionUsageTracker(model_timeouts=ModelTimeouts(DEADLINE_SECONDS, 0))
            ):
                try:
                    model.complete(conversation("Reply with one word.", "Ready?"), max_tokens=1)
                except ServerBusy:
                    break
        return self._model()
