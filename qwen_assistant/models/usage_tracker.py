"""Tracks and limits one question's use of models: calls, tokens, time and failures."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from qwen_assistant.answer import ModelUsage
from qwen_assistant.errors import ModelError
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.models.backend import ModelBackend, ModelHttpError, PromptTruncated

# A question may wait on models for this many of one call's timeouts, all calls together.
TIMEOUTS_PER_QUESTION = 3


class SpendingLimitReached(ModelError):
    """The call was not made, since the question has reached its limit of calls or tokens."""


@dataclass(frozen=True)
class SpendingLimit:
    """The most model calls and tokens that one question may use."""

    calls: int
    tokens: int


@dataclass(frozen=True)
class ModelTimeouts:
    """How long a question waits for models that many users share."""

    # Seconds to wait for an optional model call's first token.
    patience_seconds: float
    # Seconds to wait for a concurrency slot before the question is turned away.
    queue_seconds: float


@dataclass
class QuestionUsageTracker:
    """What one question has spent on models, and which of them have failed it. Thread-safe."""

    usage: ModelUsage = field(default_factory=ModelUsage)
    # One for each distinct message.
    failures: list[ModelError] = field(default_factory=list)
    last_failure: ModelError | None = None
    down: set[ModelBackend] = field(default_factory=set)
    timeouts_allowed: int = TIMEOUTS_PER_QUESTION
    model_timeouts: ModelTimeouts | None = None

    def __post_init__(self) -> None:
        self._lock = threading.Lock()
        self._open_calls = 0
        self._open_tokens = 0
        self._busy_since = 0.0
        self._busy_before = 0.0

    @property
    def problems(self) -> list[str]:
        return list(map(str, self.failures))

    def outage(self) -> ModelError:
        """The error to raise for a step that finds its model already down."""
        return self.failures[-1].as_kind(ModelError)

    @property
    def seconds(self) -> float:
        """Wall time with at least one call under way."""
        with self._lock:
            return self._busy_before + (time.monotonic() - self._busy_since if self._open_calls else 0)

    @contextmanager
    def call(self, prompt_tokens: int, limit: SpendingLimit) -> Iterator[None]:
        """Counts a call, and reserves its prompt's tokens so that concurrent calls cannot exceed the limit."""
        with self._lock:
            usage = self.usage
            if usage.model_calls >= limit.calls:
                raise _reached("model_calls_spent", limit.calls)
            if usage.prompt_tokens + usage.completion_tokens + self._open_tokens + prompt_tokens > limit.tokens:
                raise _reached("model_tokens_spent", limit.tokens)
            usage.model_calls += 1
            if not self._open_calls:
                self._busy_since = time.monotonic()
            self._open_calls += 1
            self._open_tokens += prompt_tokens
        try:
            yield
        finally:
            with self._lock:
                self._open_calls -= 1
                self._open_tokens -= prompt_tokens
                if not self._open_calls:
                    self._busy_before += time.monotonic() - self._busy_since

    def add_tokens(self, prompt: int, completion: int) -> None:
        with self._lock:
            self.usage.prompt_tokens += prompt
            self.usage.completion_tokens += completion

    def report(self, backend: ModelBackend, error: ModelError) -> None:
        # A 400 is about that one request: a model without tool calls can still write.
        is_about_the_request = isinstance(error, ModelHttpError) and error.is_about_the_request
        with self._lock:
            self.last_failure = error
            if str(error) not in self.problems:
                self.failures.append(error)
            if not is_about_the_request and not isinstance(error, SpendingLimitReached | PromptTruncated):
                self.down.add(backend)


def _reached(key: str, limit: int) -> SpendingLimitReached:
    return localized_error(SpendingLimitReached, key, plain="model_spent_plain", limit=limit)
