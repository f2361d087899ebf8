"""Ranks the passages that a role sees, and decides which are relevant at all.

It adds calibrated keyword and vector scores, so the more informative signal weighs more for each question. Rank fusion
would weigh both equally, even when one is guessing.
"""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from qwen_assistant.answer import Passage
from qwen_assistant.knowledge.calibration import EmbeddingCalibration
from qwen_assistant.knowledge.keyword_index import KeywordIndex
from qwen_assistant.knowledge.store import DocumentIndexStore, IndexedDocument
from qwen_assistant.language.words import language_of

if TYPE_CHECKING:
    from qwen_assistant.knowledge.vector_index import VectorIndex

_KEYWORD_CANDIDATES = 50
_COVERAGE_WEIGHT = 0.5
_CLOSENESS_WEIGHT = 0.45


@dataclass(frozen=True)
class _RelevanceThreshold:
    """The scores that a passage must reach to count as relevant."""

    # Closeness, plus coverage at this weight, must reach `together`.
    coverage_weight: float
    together: float
    # Where there is no closeness to go by.
    coverage_alone: float


_SAME_LANGUAGE = _RelevanceThreshold(coverage_weight=0.8, together=1.05, coverage_alone=0.5)
# A dictionary gives every sense of a word, so a match through it proves less.
_OTHER_LANGUAGE = _RelevanceThreshold(coverage_weight=0.6, together=1.0, coverage_alone=0.7)


@dataclass(frozen=True)
class PassageHit:
    passage: Passage
    score: float
    is_relevant: bool


class PassageRanker:
    """Hybrid keyword and vector ranking over one snapshot of the documents.

    Text and keywords stay on disk; vectors are loaded when first needed.
    """

    def __init__(self, store: DocumentIndexStore, documents: list[IndexedDocument]) -> None:
        self._store = store
        self.ids, lengths, is_chinese = np.array(store.outlines(documents), dtype=np.int64).reshape(-1, 3).T.copy()
        self._is_chinese = is_chinese.astype(bool)
        self._keywords = KeywordIndex(store, self.ids, lengths, self._is_chinese)
        self._vectors: VectorIndex | None = None
        # The scale of the model that made the vectors. Set once they are loaded.
        self.calibration: EmbeddingCalibration | None = None

    def load_vectors(self, model: str, dimensions: int, calibration: EmbeddingCalibration) -> None:
        from qwen_assistant.knowledge.vector_index import VectorIndex

        self._vectors = VectorIndex(self._store, model, self.ids, dimensions)
        self.calibration = calibration

    def coverage(self, query: str) -> float:
        return float(self._keywords.matches(query, translate=False).coverage.max()) if self.ids.size else 0

    def rank(self, query: str, count: int, vector: np.ndarray | None) -> list[PassageHit]:
        if not self.ids.size:
            return []
        matches, asked = self._keywords.matches(query), language_of(query)
        by_keywords = matches.strength + _COVERAGE_WEIGHT * matches.coverage
        leaders = [int(n) for n in np.argsort(-by_keywords, kind="stable")[:_KEYWORD_CANDIDATES] if by_keywords[n] > 0]
        closeness = dict.fromkeys(leaders, math.nan)
        if vector is not None and self._vectors and self.calibration:
            for n, cosine in self._vectors.cosines(vector, also=leaders).items():
                closeness[n] = self.calibration.closeness(cosine, asked, "zh" if self._is_chinese[n] else "en")
        judged = []
        for n, near in closeness.items():
            bar = _SAME_LANGUAGE if self._is_chinese[n] == (asked == "zh") else _OTHER_LANGUAGE
            covered = float(matches.coverage[n])
            # Without a vector score, keyword coverage stands in for closeness.
            score = float(by_keywords[n]) + _CLOSENESS_WEIGHT * (covered if math.isnan(near) else near)
            judged += [(score, -int(self.ids[n]), _is_relevant(covered, near, bar))] * (score > 0)
        best = sorted(judged, reverse=True)[:count]
        passages = self._store.passages(-id_ for _, id_, _ in best)
        return [PassageHit(passages[-id_], score, is_relevant) for score, id_, is_relevant in best if -id_ in passages]


def _is_relevant(coverage: float, closeness: float, bar: _RelevanceThreshold) -> bool:
    if math.isnan(closeness):
        return coverage >= bar.coverage_alone
    return closeness + bar.coverage_weight * coverage >= bar.together
