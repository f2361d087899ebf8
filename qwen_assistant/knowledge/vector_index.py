"""Sentence vectors in FAISS, kept on disk."""

import hashlib
import json
import re
from pathlib import Path

import faiss
import numpy as np

from qwen_assistant.answer import HEADING_SEPARATOR, Passage
from qwen_assistant.files import exclusively, replacing
from qwen_assistant.language.words import split_sentences
from qwen_assistant.models.embeddings import Embedder

INDEX_VERSION = 1
_NEIGHBOURS = 200


class VectorIndex:
    """A passage is as near as its nearest sentence: small embedding models blur anything longer."""

    def __init__(self, passages: list[Passage], embedder: Embedder, folder: Path) -> None:
        self._embedder = embedder
        self._count = len(passages)
        owned = [(n, text) for n, passage in enumerate(passages) for text in _texts_of(passage)]
        self._owners = np.array([n for n, _ in owned])
        texts = [text for _, text in owned]
        # The name says what the vectors were made from, so another model's or older text's are never read.
        digest = hashlib.sha256(json.dumps([embedder.name, texts]).encode()).hexdigest()[:16]
        file = folder / f"documents.v{INDEX_VERSION}.{digest}.faiss"
        self._index = _read(file, len(texts)) or self._build(texts, file)

    def similarities(self, query: str) -> np.ndarray:
        """The cosine for each passage; 0 for those far down the list."""
        scores, found = self._index.search(self._embedder.embed([query]), min(_NEIGHBOURS, len(self._owners)))
        best = np.zeros(self._count)
        np.maximum.at(best, self._owners[found[0]], scores[0])
        return best

    def _build(self, texts: list[str], file: Path) -> "faiss.Index":
        vectors = self._embedder.embed(texts)
        index = faiss.IndexFlatIP(vectors.shape[1])
        index.add(vectors)
        with exclusively(file.parent):
            # As bytes: FAISS's own file functions fail on Chinese paths under Windows.
            with replacing(file) as draft:
                draft.write_bytes(faiss.serialize_index(index).tobytes())
            for outdated in set(file.parent.glob("documents.*.faiss")) - {file}:
                outdated.unlink()
        return index


def _read(file: Path, count: int) -> "faiss.Index | None":
    try:
        index = faiss.deserialize_index(np.fromfile(file, dtype=np.uint8))
    except (OSError, RuntimeError, MemoryError):
        return None
    return index if index.ntotal == count else None


def _texts_of(passage: Passage) -> list[str]:
    topic = passage.heading.rpartition(HEADING_SEPARATOR)[2]
    sentences = [sentence.strip() for sentence in split_sentences(passage.text) if re.search(r"\w", sentence)]
    return [f"{topic}: {sentence}" if topic else sentence for sentence in sentences] + [topic or passage.text]
