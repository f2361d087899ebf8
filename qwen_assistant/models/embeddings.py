"""Turns texts into unit vectors, with sentence-transformers or DashScope."""

import logging
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from qwen_assistant.errors import ModelError, one_line
from qwen_assistant.models.settings import ModelSettings

if TYPE_CHECKING:
    from qwen_assistant.models.numpy_encoder import NumpyEncoder

log = logging.getLogger(__name__)

DEFAULT_EMBEDDING = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_DASHSCOPE_BATCH = 10
_DASHSCOPE_TIMEOUT_SECONDS = 30
# A model's tokenizer cannot be used by two threads at once.
_LOCAL_LOCK = threading.Lock()
_MODELS: dict[str, Any] = {}
# Up to this many are done sooner than torch is imported.
_FEW_TEXTS = 200


class Embedder(Protocol):
    name: str
    # Vectors may be compared only if this is the same.
    identity: str
    # How many texts to embed between two saves.
    batch_size: int

    def embed(self, texts: list[str], as_query: bool = False) -> np.ndarray: ...


def embedder_named(name: str, settings: ModelSettings, dashscope_key: str | None) -> Embedder | None:
    if name == "none":
        return None
    return _DashScopeEmbedder(name, settings, dashscope_key) if name.startswith("dashscope:") else _LocalEmbedder(name)


def _unit(vectors: object) -> np.ndarray:
    matrix = np.asarray(vectors, dtype=np.float32)
    return np.asarray(matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12))


class _LocalEmbedder:
    batch_size = 2 * _FEW_TEXTS

    def __init__(self, name: str) -> None:
        self.name = name
        # A model in a folder may be replaced under the same name.
        files = sorted(Path(name).rglob("*.*")) if os.path.isdir(name) else []  # noqa: PTH112 - False for a long name
        self.identity = " ".join([name, *(str(file.stat().st_mtime_ns) for file in files if file.is_file())])

    def embed(self, texts: list[str], as_query: bool = False) -> np.ndarray:
        with _LOCAL_LOCK:
            if (
                self.identity not in _MODELS
                and len(texts) <= _FEW_TEXTS
                and (light := _light(self.name, self.identity))
            ):
                return _unit(light.encode(texts))
            if self.identity not in _MODELS:
                _light.cache_clear()
                _MODELS[self.identity] = _load(self.name)
            model = _MODELS[self.identity]
            return _unit((model.encode_query if as_query else model.encode_document)(texts, show_progress_bar=False))


@cache
def _light(name: str, _identity: str) -> "NumpyEncoder | None":
    """The model without torch, if it is on this machine and simple enough."""
    from huggingface_hub import try_to_load_from_cache

    from qwen_assistant.models.numpy_encoder import open_encoder

    with suppress(ValueError):  # not a name that the hub could have
        if isinstance(cached := try_to_load_from_cache(name, "modules.json"), str):
            return open_encoder(Path(cached).parent)
    return open_encoder(Path(name))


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
        # The same switch hides the download's bar, which a terminal should show and a log should not.
        with nullcontext() if sys.stderr.isatty() else _without_loading_bar(transformers_logging):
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
    batch_size = 3 * _DASHSCOPE_BATCH

    def __init__(self, name: str, settings: ModelSettings, key: str | None) -> None:
        self.name = self.identity = name
        self._settings = settings
        self._key = key

    def embed(self, texts: list[str], as_query: bool = False) -> np.ndarray:
        import dashscope

        from qwen_assistant.models.dashscope_backend import dashscope_service, native_call, require_success
        from qwen_assistant.models.delivery import retrying

        service = dashscope_service(self._settings, self._key)
        model, kind = self.name.removeprefix("dashscope:"), "query" if as_query else "document"
        vectors = []
        for start in range(0, len(texts), _DASHSCOPE_BATCH):
            batch = texts[start : start + _DASHSCOPE_BATCH]
            for attempt in retrying(_DASHSCOPE_TIMEOUT_SECONDS):
                with attempt, native_call(self._settings, service, _DASHSCOPE_TIMEOUT_SECONDS) as connection:
                    reply = dashscope.TextEmbedding.call(model, batch, text_type=kind, **connection)
                    require_success(reply, service)
                    in_order = sorted(reply.output["embeddings"], key=lambda item: item["text_index"])
                    vectors += [item["embedding"] for item in in_order]
        return _unit(vectors)
