"""Turns texts into unit vectors, with sentence-transformers or DashScope."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, Protocol

import numpy as np

from qwen_assistant.errors import ModelError, one_line
from qwen_assistant.models.settings import ModelSettings

log = logging.getLogger(__name__)

DEFAULT_EMBEDDING = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_DASHSCOPE_BATCH = 10
_DASHSCOPE_TIMEOUT_SECONDS = 30
# A model's tokenizer cannot be used by two threads at once.
_LOCAL_LOCK = threading.Lock()


class Embedder(Protocol):
    name: str

    def embed(self, texts: list[str]) -> np.ndarray: ...


def embedder_named(name: str, settings: ModelSettings, dashscope_key: str | None) -> Embedder | None:
    if name == "none":
        return None
    return _DashScopeEmbedder(name, settings, dashscope_key) if name.startswith("dashscope:") else _LocalEmbedder(name)


class _LocalEmbedder:
    def __init__(self, name: str) -> None:
        self.name = name

    def embed(self, texts: list[str]) -> np.ndarray:
        with _LOCAL_LOCK:
            vectors = _load(self.name).encode(texts, normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)


@cache
def _load(name: str) -> Any:
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging as transformers_logging

    transformers_logging.set_verbosity_error()
    try:
        with _without_loading_bar(transformers_logging):
            return SentenceTransformer(name, local_files_only=True)
    except Exception:  # not downloaded yet, or only in part
        log.warning("Downloading the embedding model %s%s, once.", name, " (0.5 GB)" * (name == DEFAULT_EMBEDDING))
    try:
        return SentenceTransformer(name)
    except Exception as error:
        raise ModelError(f"The embedding model {name} could not be loaded: {one_line(error, limit=120)}") from None


@contextmanager
def _without_loading_bar(transformers_logging: Any) -> Iterator[None]:
    was_on = transformers_logging.is_progress_bar_enabled()
    transformers_logging.disable_progress_bar()
    try:
        yield
    finally:
        if was_on:
            transformers_logging.enable_progress_bar()


class _DashScopeEmbedder:
    def __init__(self, name: str, settings: ModelSettings, key: str | None) -> None:
        self.name = name
        self._settings = settings
        self._key = key

    def embed(self, texts: list[str]) -> np.ndarray:
        import dashscope

        from qwen_assistant.models.dashscope_backend import dashscope_service, native_call, require_success
        from qwen_assistant.models.delivery import retrying

        service = dashscope_service(self._settings, self._key)
        vectors = []
        for start in range(0, len(texts), _DASHSCOPE_BATCH):
            batch = texts[start : start + _DASHSCOPE_BATCH]
            for attempt in retrying(_DASHSCOPE_TIMEOUT_SECONDS):
                with attempt, native_call(self._settings, service, _DASHSCOPE_TIMEOUT_SECONDS) as connection:
                    reply = dashscope.TextEmbedding.call(self.name.removeprefix("dashscope:"), batch, **connection)
                    require_success(reply, service)
                    in_order = sorted(reply.output["embeddings"], key=lambda item: item["text_index"])
                    vectors += [item["embedding"] for item in in_order]
        matrix = np.asarray(vectors, dtype=np.float32)
        return np.asarray(matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12))
