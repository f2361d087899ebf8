"""Which model does which job."""

import threading
from typing import Literal

from qwen_assistant.errors import ModelError, UsageError, one_line
from qwen_assistant.models.adaptations import FOR_DASHSCOPE
from qwen_assistant.models.backend import ModelBackend, ModelService
from qwen_assistant.models.chat_model import ChatModel
from qwen_assistant.models.dashscope_backend import DashScopeNativeBackend, dashscope_service
from qwen_assistant.models.embedded_backend import EmbeddedBackend
from qwen_assistant.models.openai_backend import OpenAIBackend
from qwen_assistant.models.profiles import profile_for
from qwen_assistant.models.server_backend import CustomServerBackend
from qwen_assistant.models.settings import ModelSettings, host_of
from qwen_assistant.models.usage_tracker import QuestionUsageTracker, SpendingLimit

ModelJob = Literal["picker", "sql_writer", "judge", "summarizer"]

DASHSCOPE_MODEL = "qwen-plus"
_HOSTED_TIMEOUT_SECONDS = 60
_EMBEDDED_TIMEOUT_SECONDS = 180


def default_choice(settings: ModelSettings, dashscope_key: str | None) -> str:
    return settings.default or (f"dashscope:{DASHSCOPE_MODEL}" if dashscope_key else "local")


class ModelsByJob:
    """A project's model back ends by job (picker, SQL writer, judge, summarizer), and their concurrency limits."""

    def __init__(self, settings: ModelSettings, dashscope_key: str | None, api_key: str | None) -> None:
        self._settings = settings
        self._dashscope_key = dashscope_key
        self._api_key = api_key
        default = default_choice(settings, dashscope_key)
        writers = settings.sql_writer or default
        named = [writers] if isinstance(writers, str) else writers
        self._writers = list(dict.fromkeys(choice for choice in named if choice != "none")) or ["none"]
        self.choices: dict[ModelJob, str] = {
            "picker": settings.picker or default,
            "sql_writer": self._writers[0],
            "judge": settings.judge or self._writers[0],
            "summarizer": settings.summarizer or default,
        }
        self.temperatures = settings.temperatures
        self._backends = {choice: self._backend(choice) for choice in {*self.choices.values(), *self._writers}}
        self._spending = SpendingLimit(settings.max_calls_per_question, settings.max_tokens_per_question)
        shared = threading.Semaphore(settings.max_concurrent_requests)
        # The embedded server takes one request at a time; a second would spend its deadline in the queue.
        self._limits = {
            choice: [threading.Semaphore(1), shared] if isinstance(backend, EmbeddedBackend) else [shared]
            for choice, backend in self._backends.items()
        }

    @property
    def picker_writes_sql(self) -> bool:
        return self.choices["picker"] in self._writers

    def model(self, job: ModelJob, usage_tracker: QuestionUsageTracker) -> ChatModel | None:
        """The model for a job, unless there is none or it has already failed this question."""
        choices = self._writers if job == "sql_writer" else [self.choices[job]]
        return next(filter(None, (self._model(choice, usage_tracker) for choice in choices)), None)

    def writers(self, usage_tracker: QuestionUsageTracker) -> list[ChatModel]:
        """Every SQL writer that has not failed this question."""
        return list(filter(None, (self._model(choice, usage_tracker) for choice in self._writers)))

    def all_models(self, usage_tracker: QuestionUsageTracker) -> list[ChatModel]:
        return list(filter(None, (self._model(choice, usage_tracker) for choice in self._backends)))

    @property
    def backends(self) -> list[ModelBackend]:
        return list(filter(None, self._backends.values()))

    def _model(self, choice: str, usage_tracker: QuestionUsageTracker) -> ChatModel | None:
        backend = self._backends[choice]
        if backend is None or backend in usage_tracker.down:
            return None
        try:
            return ChatModel(backend, usage_tracker, self._spending, self._limits[choice])
        except ModelError as error:
            usage_tracker.report(backend, error)
            return None

    def close(self) -> None:
        for backend in self.backends:
            backend.close()

    def retire(self) -> None:
        """Closes it for good, though a question under way may still hold it."""
        for backend in self.backends:
            backend.is_retired = True
        self.close()

    def _backend(self, choice: str) -> ModelBackend | None:
        kind, _, name = choice.partition(":")
        settings, changes = self._settings, self._settings.profiles.get(choice)
        if choice == "none":
            return None
        if choice == "local" or (kind == "local" and name):
            seconds = settings.timeout_seconds or _EMBEDDED_TIMEOUT_SECONDS
            return EmbeddedBackend(name or None, changes, seconds, settings.download_from)
        if kind not in ("dashscope", "openai") or not name:
            raise UsageError(
                f"Unknown model '{one_line(choice, limit=60)}'. "
                "Use none, local, local:REPO_OR_FILE, dashscope:NAME or openai:NAME."
            )
        profile = profile_for(name, embedded=False, changes=changes)
        timeout = settings.timeout_seconds or _HOSTED_TIMEOUT_SECONDS
        if kind == "openai":
            if not settings.base_url:
                raise UsageError(
                    f"{choice} needs a server: set QWEN_ASSISTANT_BASE_URL, such as http://localhost:11434/v1."
                )
            server = f"The model server at {host_of(settings.base_url)}"
            service = ModelService(
                server, self._api_key, "Check QWEN_ASSISTANT_API_KEY.", "Check QWEN_ASSISTANT_BASE_URL."
            )
            return CustomServerBackend(name, settings.base_url, service, profile, timeout)
        service = dashscope_service(settings, self._dashscope_key)
        if settings.dashscope_api == "native":
            return DashScopeNativeBackend(name, settings, service, profile, timeout)
        backend = OpenAIBackend(name, f"{settings.dashscope_host}/compatible-mode/v1", service, profile, timeout)
        backend.adaptations = FOR_DASHSCOPE
        return backend
