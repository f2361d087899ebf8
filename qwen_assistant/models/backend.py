"""The base class of model back ends, and their errors."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any

from qwen_assistant.errors import ModelError, one_line
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.models.adaptations import RequestAdaptations
from qwen_assistant.models.model_health import ModelHealth
from qwen_assistant.models.profiles import ModelProfile
from qwen_assistant.models.settings import LEAST_CONTEXT_TOKENS
from qwen_assistant.network import NetworkFault

# A chat-completions request, and a streamed piece of its reply: a `delta`, plus `usage`, `finish_reason`, `tokens`.
ChatRequest = dict[str, Any]
Chunk = dict[str, Any]
# Marks a retry in a stream: the chunks before it are discarded.
START_AGAIN: Chunk = {"role": "start again"}

_LEARNING = threading.Lock()
_REFUSALS = {401: "wrong_key", 402: "forbidden", 403: "forbidden", 404: "not_found", 405: "garbled", 429: "limited"}


class ModelFailure(ModelError):
    """A model error with two messages: its own names the variable to check, and `kind` picks one for the app."""

    def __init__(self, message: str, kind: str, **values: object) -> None:
        super().__init__(message)
        self._kind, self._values = kind, values

    def in_plain_words(self, language: Language) -> str:
        return say(f"model_failure_{self._kind}", language, **self._values)


class ModelHttpError(ModelFailure):
    """The model's service answered with an HTTP error status."""

    def __init__(self, message: str, status: int, retry_after: float = 0, detail: str = "", in_full: str = "") -> None:
        super().__init__(message, _REFUSALS.get(status, "refused"), status=status, detail=detail)
        self.status = status
        self.retry_after = retry_after
        # The service's words, uncut. Not for showing.
        self.in_full = in_full

    @property
    def is_temporary(self) -> bool:
        return self.status == 429 or self.status >= 500

    @property
    def is_about_the_request(self) -> bool:
        return self.status in (400, 422)


class PromptTruncated(ModelFailure):
    """The server dropped a part of the prompt, so its reply is not used."""

    def __init__(self, service: str, context: int, wanted: int) -> None:
        values = {"context": f"{context:,}", "wanted": max(wanted, 2 * context)}
        super().__init__(f"{service}: {say('model_failure_prompt_cut', 'en', **values)}", "prompt_cut", **values)


class ModelConnectionError(ModelError):
    """The model's service cannot be reached because of a certificate or a proxy."""

    def __init__(self, service: str, fault: NetworkFault) -> None:
        super().__init__(f"{service} cannot be reached. {fault.told_in('en')}")
        self.wording = lambda language: say("model_failure_network", language, fault=fault.told_in(language))


@dataclass(frozen=True)
class ModelService:
    """A model service's name and API key. It builds that service's errors, each naming the setting to check."""

    name: str
    key: str | None
    key_advice: str
    address_advice: str

    def refusal(self, status: int, detail: object, retry_after: str | None = None) -> ModelHttpError:
        if status == 401:
            # Services quote part of a wrong key, so their own words are left out.
            return ModelHttpError(f"{self.name} rejected the API key (401). {self.key_advice}", status)
        wait = float(retry_after) if retry_after and retry_after.isdecimal() else 0
        said = one_line(detail, self.key, limit=200)
        advice = " Try again later, or lower QWEN_ASSISTANT_MAX_MODEL_CALLS." * (status == 429)
        return ModelHttpError(f"{self.name} answered {status}: {said}{advice}", status, wait, said, str(detail))

    def broke_off(self) -> ModelError:
        return ModelFailure(f"{self.name}: {say('model_failure_broke_off', 'en')}", "broke_off")

    def only_thought(self) -> ModelError:
        return ModelFailure(f"{self.name}: {say('model_failure_only_thought', 'en')}", "only_thought")

    def unreachable(self, fault: NetworkFault | None = None) -> ModelError:
        if fault:
            return ModelConnectionError(self.name, fault)
        return ModelFailure(f"{self.name} cannot be reached, or broke off. {self.address_advice}", "unreachable")

    def too_slow(self, seconds: float) -> ModelError:
        message = f"{self.name} did not answer within {seconds:.3g} s (QWEN_ASSISTANT_MODEL_TIMEOUT)."
        return ModelFailure(message, "too_slow", seconds=f"{seconds:.3g}")

    def silent(self) -> ModelError:
        return localized_error(ModelError, "model_silent", plain="model_silent_plain", service=self.name)

    def starting(self) -> ModelError:
        return localized_error(ModelError, "model_not_ready", plain="model_not_ready_plain", service=self.name)

    def garbled(self) -> ModelError:
        return ModelFailure(
            f"{self.name} sent something that is not a chat completion. {self.address_advice}", "garbled"
        )


class ModelBackend(ABC):
    """One way to reach a model: it streams a reply, and remembers what it has learned of the server."""

    name: str
    profile: ModelProfile
    service: ModelService
    timeout_seconds: float
    model_health: ModelHealth
    # Whether `start` is under way in another thread.
    is_starting = False
    # Another back end has replaced it, so it is not started again.
    is_retired = False
    # What its replies have taught, for as long as it is open.
    adaptations = RequestAdaptations()
    refuses_tools = False
    server_context: int | None = None
    _wanted_context: int | None = None

    def learn(self, adaptations: RequestAdaptations) -> None:
        with _LEARNING:
            self.adaptations = self.adaptations.merged(adaptations)

    def learn_to_do_without_tools(self) -> None:
        with _LEARNING:
            self.refuses_tools = True
            if self.profile.tool_calls == "native":
                self.profile = replace(self.profile, tool_calls="json")

    def learn_context(self, tokens: int) -> None:
        """Records the server's context size. Later prompts are fitted to it, where it is less than the profile's."""
        with _LEARNING:
            self._wanted_context, self.server_context = self.wanted_context, tokens
            fitted = max(min(tokens, self._wanted_context), LEAST_CONTEXT_TOKENS)
            self.profile = replace(self.profile, context_tokens=fitted)

    @property
    def wanted_context(self) -> int:
        """The profile's context size before anything was learned from the server."""
        return self._wanted_context or self.profile.context_tokens

    @abstractmethod
    def stream(self, request: ChatRequest, timeout: float) -> Generator[Chunk, None, None]:
        """One attempt. Raises ModelError and nothing else."""

    def start(self) -> None:  # noqa: B027 - only the embedded model has anything to start
        """Get ready. The time this takes does not count against a deadline."""

    def close(self) -> None:  # noqa: B027
        pass


class RemoteModelBackend(ModelBackend):
    """A model behind a server that is already running."""

    def __init__(self, name: str, service: ModelService, profile: ModelProfile, timeout_seconds: float) -> None:
        self.service = service
        self.timeout_seconds = timeout_seconds
        self.model_health = ModelHealth()
        self.name = name
        self.profile = profile
