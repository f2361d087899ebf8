"""The answer cache's rules: which answers may be reused, for whom, and for how long."""

import hashlib
import time
from collections.abc import Callable

from qwen_assistant.agent.readers import means_the_same_alone
from qwen_assistant.answer import TABLE_TOOLS, ChatEvidence, PassageEvidence, ToolFailure
from qwen_assistant.errors import ProjectError
from qwen_assistant.language.error_wording import owner_asks
from qwen_assistant.pipeline import PipelineResult, offered_why
from qwen_assistant.project.settings import RoutingMode, ServerSettings
from qwen_assistant.project.views import ProjectData
from qwen_assistant.request_scope import RequestScope
from qwen_assistant.store.cache import SingleFlightCache
from qwen_assistant.tools.context import QuestionContext

_VERSIONED = {*TABLE_TOOLS, PassageEvidence.tool, ChatEvidence.tool}


class AnswerCache:
    def __init__(self, settings: ServerSettings) -> None:
        self._settings = settings
        # Half the threads stay free of those who only wait.
        self._cache: SingleFlightCache[PipelineResult] = SingleFlightCache(max_waiting=settings.max_questions // 2)

    def outcome(
        self, context: QuestionContext, mode: RoutingMode, scope: RequestScope, compute: Callable[[], PipelineResult]
    ) -> tuple[PipelineResult, bool]:
        """The cached or newly computed answer, and whether it was computed for another request."""
        if not self._settings.cache_seconds:
            return compute(), False
        # Taken first: what changes while the answer is computed leaves it under a key that nobody asks for.
        alone, started = _key_alone(context, mode), time.monotonic()
        own = _key_after_turns(alone, context)
        # A decline would repeat the "Why?" of the turn before, which is no other conversation's.
        stands_alone = own != alone and not offered_why(context) and means_the_same_alone(context)
        if stands_alone and (kept := self._cache.get(alone)):
            return kept, True

        def compute_and_keep() -> PipelineResult:
            outcome = compute()
            if not scope.reads_the_clock and (seconds := self._lifetime(outcome, context)):
                key = alone if stands_alone and not outcome.answer.usage.model_calls else own
                self._cache.put(key, outcome, started + seconds, len(outcome.answer.to_json()))
            return outcome

        return self._cache.once(own, compute_and_keep)

    def _lifetime(self, outcome: PipelineResult, context: QuestionContext) -> float:
        evidence = outcome.answer.evidence
        tools = {item.tool for item in evidence}
        has_failed = any(isinstance(item, ToolFailure) and item.status == "failed" for item in evidence)
        # Nothing tells when the weather, or what an added tool knows, has changed.
        if has_failed or context.usage_tracker.problems or context.notices or not tools <= _VERSIONED:
            return 0
        database = context.project.settings.database
        if database and database.url and not tools.isdisjoint(TABLE_TOOLS):
            return min(self._settings.cache_seconds, self._settings.cache_live_seconds)
        return self._settings.cache_seconds


def _key_alone(context: QuestionContext, mode: RoutingMode) -> tuple[object, ...]:
    """The cache key for the question with no turns before it."""
    project = context.project
    # One name may mean another model on another server.
    models = (*project.models_by_job.choices.values(), project.settings.models.base_url)
    versions = (project.tables_version, _documents_version(project))
    return project.role, owner_asks(), context.question, mode, context.is_careful, models, versions


def _key_after_turns(alone: tuple[object, ...], context: QuestionContext) -> tuple[object, ...]:
    """The cache key for the question after these exact turns, since a model may have drawn on them."""
    turns = filter(None, (*context.earlier, context.thread, context.last))
    shown = [(turn, [entry["sql"] for entry in turn.queries]) for turn in turns]
    return (*alone, hashlib.sha256(repr(shown).encode()).digest()) if shown else alone


def _documents_version(project: ProjectData) -> str | None:
    try:
        return project.library.version if project.library else None
    except ProjectError:
        return None
