"""Finds passages by keywords and by meaning, and decides whether any is relevant at all."""

import logging
import threading
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from qwen_assistant.answer import Passage
from qwen_assistant.errors import ModelError
from qwen_assistant.knowledge.documents import document_files, read_passages
from qwen_assistant.knowledge.keyword_index import KeywordIndex
from qwen_assistant.knowledge.vector_index import VectorIndex
from qwen_assistant.language.words import language_of
from qwen_assistant.models.embeddings import Embedder

log = logging.getLogger(__name__)

_CANDIDATES = 50
# Relevance is coverage plus cosine. Set by trying questions on the default embedding model.
_ENOUGH = 0.85
_ENOUGH_COSINE_ACROSS_LANGUAGES = 0.53
_ENOUGH_COSINE = 0.7
_ENOUGH_COVERAGE_ALONE = 0.5
_NEAR_THE_BEST = 0.85
_NEAR_THE_BEST_COSINE = 0.92


@dataclass(frozen=True)
class Hit:
    passage: Passage
    score: float
    is_relevant: bool


class Library:
    """The documents of a folder, as they were when it was opened."""

    def __init__(self, folder: Path, index_folder: Path, embedder: Embedder | None) -> None:
        self.passages = [passage for file in document_files(folder) for passage in read_passages(file, folder)]
        self._keywords = KeywordIndex([f"{p.heading}\n{p.text}" for p in self.passages] or [""])
        self._index_folder = index_folder
        self._embedder = embedder
        self._vectors: VectorIndex | None = None
        self._lock = threading.Lock()

    @property
    def has_vectors(self) -> bool:
        return self._vectors is not None

    def embed(self, texts: list[str]) -> np.ndarray:
        assert self._embedder
        return self._embedder.embed(texts)

    def coverage(self, query: str) -> float:
        """How much of the query the best passage holds. Loads no model."""
        best = np.argsort(-self._keywords.scores(query))[:5]
        return max(self._keywords.coverage(query, position) for position in best)

    def search(self, query: str, count: int) -> list[Hit]:
        """Rank fusion lets a blind ranker outvote a sure one, so keywords count as far as they cover the query."""
        if not self.passages:
            return []
        keywords, cosines = self._keywords.scores(query), self._similarities(query)
        rankings = [keywords] if cosines is None else [keywords, cosines]
        candidates = {int(n) for scores in rankings for n in np.argsort(-scores)[:_CANDIDATES] if scores[n] > 0}
        coverage = {n: self._keywords.coverage(query, n) for n in sorted(candidates)}
        credits = np.zeros(len(keywords))
        for n, covered in coverage.items():
            credits[n] = covered * keywords[n] / max(keywords.max(), 1e-9)
        winner = int(credits.argmax())
        hits = []
        for n, covered in coverage.items():
            cosine = None if cosines is None else float(cosines[n])
            across = language_of(self.passages[n].text) != language_of(query)
            # A passage in another language can share no word; if it is nearer in meaning, that must not cost it.
            credit = credits[winner if across and cosines is not None and cosines[n] > cosines[winner] else n]
            hits.append(Hit(self.passages[n], float(credit) + (cosine or 0), _is_relevant(covered, cosine, across)))
        return sorted(hits, key=lambda hit: (not hit.is_relevant, -hit.score))[:count]

    def relevant(self, query: str, count: int) -> list[Passage]:
        hits = [hit for hit in self.search(query, count) if hit.is_relevant]
        # Cosines alone lie close together, so without keywords (a score under 1) the margin is narrower.
        return [
            hit.passage
            for hit in hits
            if hit.score >= hits[0].score * (_NEAR_THE_BEST if hits[0].score >= 1 else _NEAR_THE_BEST_COSINE)
        ]

    def _similarities(self, query: str) -> np.ndarray | None:
        if self._embedder is None:
            return None
        try:
            with self._lock:
                self._vectors = self._vectors or VectorIndex(self.passages, self._embedder, self._index_folder)
            return self._vectors.similarities(query)
        except ModelError as error:
            log.warning("%s Searching by keywords only.", error)
            return None


def _is_relevant(coverage: float, cosine: float | None, across_languages: bool) -> bool:
    if cosine is None:
        return coverage >= _ENOUGH_COVERAGE_ALONE
    alone = _ENOUGH_COSINE_ACROSS_LANGUAGES if across_languages else _ENOUGH_COSINE
    return cosine >= alone or coverage + cosine >= _ENOUGH
