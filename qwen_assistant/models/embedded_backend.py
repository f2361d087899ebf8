"""The model that needs no key: llama.cpp, started on first use in a process of its own."""

import json
import secrets
import tempfile
import threading
from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from qwen_assistant.errors import ModelError, one_line
from qwen_assistant.models.backend import ChatRequest, Chunk, ModelBackend, ModelService
from qwen_assistant.models.downloads import ModelFile, check_target, locate
from qwen_assistant.models.model_health import ModelHealth
from qwen_assistant.models.openai_backend import OpenAIBackend
from qwen_assistant.models.profiles import ModelProfile, profile_for
from qwen_assistant.models.prompt_slots import SLOTS, PromptCacheSlots, saved_prompts_folder
from qwen_assistant.models.settings import DownloadSource, ModelProfileOverrides
from qwen_assistant.processes import ChildProcess


class EmbeddedBackend(ModelBackend):
    service = ModelService("The embedded model", None, "", "It starts again with the next question.")

    def __init__(
        self, target: str | None, changes: ModelProfileOverrides | None, timeout_seconds: float, source: DownloadSource
    ) -> None:
        if target:
            check_target(target)
        self.timeout_seconds = timeout_seconds
        self.model_health = ModelHealth()
        self._target = target
        self._changes = changes
        self._source = source
        self._lock = threading.Lock()
        self._server: ChildProcess | None = None
        self._client: OpenAIBackend | None = None
        self._slots: PromptCacheSlots | None = None

    @cached_property
    def _file(self) -> ModelFile:
        return locate(self._target, self._source)

    @cached_property
    def name(self) -> str:  # type: ignore[override]  # a cached property can be written to
        return self._file.name

    @cached_property
    def profile(self) -> ModelProfile:  # type: ignore[override]
        return profile_for(self.name, embedded=True, changes=self._changes)

    def start(self) -> None:
        with self._lock:
            if self._client and self._server and self._server.alive:
                return
            self.close()
            self._stop_if_retired()
            # Any page in a browser can reach a loopback port, so the server wants a key.
            key = secrets.token_hex()
            self.is_starting = True
            try:
                path, saved_prompts = self._file.fetch(self._source), saved_prompts_folder()
                address = self._launch(path, key, saved_prompts)
            finally:
                self.is_starting = False
            self._stop_if_retired()
            self._client = client = OpenAIBackend(
                self.name,
                f"{address}/v1",
                replace(self.service, key=key),
                self.profile,
                self.timeout_seconds,
                extra_body={"chat_template_kwargs": {"enable_thinking": False}},
            )
            self._slots = PromptCacheSlots(client, address, path, saved_prompts)

    def _stop_if_retired(self) -> None:
        """A retired back end must not start its process, since nobody would end it."""
        if self.is_retired:
            self.close()
            raise self.service.unreachable()

    def _launch(self, path: Path, key: str, saved_prompts: Path | None) -> str:
        request = {
            "path": str(path),
            "key": key,
            "context": self.profile.context_tokens,
            "slots": SLOTS,
            "saved_prompts": saved_prompts and str(saved_prompts),
        }
        with tempfile.TemporaryFile() as log:
            self._stop_if_retired()
            self._server = server = ChildProcess(Path(__file__).with_name("llama_server.py"), log)
            # Another thread may close it meanwhile.
            with suppress(OSError, ValueError):
                server.input.write(json.dumps(request).encode() + b"\n")
                server.input.flush()
                if address := server.output.readline().decode().strip():
                    return address
            self.close()
            log.seek(0)
            lines = log.read().decode(errors="replace").splitlines() or ["no message"]
        cause = next((line.partition(" E ")[2] for line in lines if " E " in line), lines[-1])
        raise ModelError(f"llama.cpp could not load {path}: {one_line(cause, limit=160)}")

    def stream(self, request: ChatRequest, timeout: float) -> Generator[Chunk, None, None]:
        if (slots := self._slots) is None:
            raise self.service.unreachable()
        return slots.stream(request, timeout)

    def close(self) -> None:
        for part in (self._client, self._server):
            if part:
                part.close()
        self._client = self._server = self._slots = None
