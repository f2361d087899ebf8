"""The vectors of the passages that a role sees, in FAISS. A passage is as near as its nearest sentence."""

from collections.abc import Sequence

import faiss
import numpy as np

from qwen_assistant.knowledge.store import DocumentIndexStore

_NEIGHBOURS = 200
_PASSAGES_AT_ONCE = 2_000


class VectorIndex:
    """Nearest-neighbour search over passages, each identified by its position in the sorted `ids`."""

    def __init__(self, store: DocumentIndexStore, model: str, ids: np.ndarray, dimensions: int) -> None:
        # In parts, since one index that grows is copied as it does, and would need twice the memory.
        self._parts = []
        for start in range(0, len(ids), _PASSAGES_AT_ONCE):
            rows = store.vectors(model, ids[start : start + _PASSAGES_AT_ONCE].tolist())
            part = faiss.IndexScalarQuantizer(dimensions, faiss.ScalarQuantizer.QT_fp16, faiss.METRIC_INNER_PRODUCT)
            part.add_sa_codes(np.frombuffer(b"".join(row[1] for row in rows), np.uint8).reshape(-1, part.code_size))
            counts = [len(row[1]) // part.code_size for row in rows]
            self._parts.append((part, np.repeat(ids.searchsorted([row[0] for row in rows]), counts)))

    def cosines(self, query: np.ndarray, also: Sequence[int]) -> dict[int, float]:
        """The cosine of each of the nearest passages, and of those in `also` however far they are."""
        scores, passages = [], []
        wanted: list[tuple[float, int]] = []
        for part, owners in self._parts:
            nearest, rows = _search(part, query)
            scores += nearest[rows >= 0].tolist()
            passages += owners[rows[rows >= 0]].tolist()
            if (theirs := np.flatnonzero(np.isin(owners, also))).size:
                wanted += zip((part.reconstruct_batch(theirs) @ query).tolist(), owners[theirs].tolist(), strict=True)
        found = sorted(zip(scores, passages, strict=True))[-_NEIGHBOURS:] + wanted
        # In rising order, so that each passage is left with its best.
        return {passage: cosine for cosine, passage in sorted(found)}


def _search(part: "faiss.Index", query: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Searches with one thread. FAISS uses only one for a query, and the others would spin idly."""
    threads = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(1)
    try:
        scores, rows = part.search(query[None], _NEIGHBOURS)
    finally:
        faiss.omp_set_num_threads(threads)
    return scores, rows
