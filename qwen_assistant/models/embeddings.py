"""Turns texts into unit vectors, with sentence-transformers or DashScope."""

import os
from pathlib import Path
from typing import Protocol

import numpy as np

from qwen_assistant.models.settings import DownloadSource, ModelSettings

DEFAULT_EMBEDDING = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_DASHSCOPE_BATCH = 10
_DASHSCOPE_TIMEOUT_SECONDS = 30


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
    if name.startswith("dashscope:"):
        return _DashScopeEmbedder(name, settings, dashscope_key)
    return _LocalEmbedder(name, settings.download_from)


def _unit(vectors: object) -> np.ndarray:
    matrix = np.asarray(vectors, dtype=np.float32)
    return np.asarray(matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12))


class _LocalEmbedder:
    batch_size = 400

    def __init__(self, name: str, source: DownloadSource) -> None:
        self.name = name
        self._source = source
        # A model in a folder may be replaced under the same name.
        files = sorted(Path(name).rglob("*.*")) if os.path.isdir(name) else []  # noqa: PTH112 - False for a long name
        self.identity = " ".join([name, *(str(file.stat().st_mtime_ns) for file in files if file.is_file())])

    def embed(self, texts: list[str], as_query: bool = False) -> np.ndarray:
        from qwen_assistant.models.local_embedder import embed_locally

        return _unit(embed_locally(self.name, self.identity, self._source, texts, as_query))


class _DashScopeEmbedder:
    batch_size = 3 * _DASHSCOPE_BATCH

    def __init__(self, name: str, settings: ModelSettings, key: str | None) -> None:
        from qwen_assistant.network import new_session

        self.name = self.identity = name
        self._settings = settings
        self._key = key
        self._session = new_session()

    def embed(self, texts: list[str], as_query: bool = False) -> np.ndarray:
        import dashscope

        from qwen_assistant.models.dashscope_backend import dashscope_service, native_call, require_success
        from qwen_assistant.models.retrying_request import retrying

        service = dashscope_service(self._settings, self._key)
        model, kind = self.name.removeprefix("dashscope:"), "query" if as_query else "document"
        vectors = []
        for start in range(0, len(texts), _DASHSCOPE_BATCH):
            batch = texts[start : start + _DASHSCOPE_BATCH]
            for attempt in retrying(_DASHSCOPE_TIMEOUT_SECONDS):
                with (
                    attempt,
                    native_call(self._settings, service, _DASHSCOPE_TIMEOUT_SECONDS, self._session) as connection,
                ):
                    reply = dashscope.TextEmbedding.call(model, batch, text_type=kind, **connection)
                    require_success(reply, service)
                    in_order = sorted(reply.output["embeddings"], key=lambda item: item["text_index"])
                    vectors += [item["embedding"] for item in in_order]
        return _unit(vectors)
