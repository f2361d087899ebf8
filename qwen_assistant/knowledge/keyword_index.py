"""BM25 over words and character pairs."""

import math
from collections import Counter

import bm25s
import numpy as np

from qwen_assistant.language.words import content_words, search_terms


class KeywordIndex:
    def __init__(self, texts: list[str]) -> None:
        # bm25s cannot index a text with no terms.
        terms = [search_terms(text) or [""] for text in texts]
        self._terms = [frozenset(found) for found in terms]
        self._frequency = Counter(term for found in self._terms for term in found)
        self._bm25 = bm25s.BM25()
        self._bm25.index(terms, show_progress=False)

    def scores(self, query: str) -> np.ndarray:
        known = [term for term in dict.fromkeys(search_terms(query)) if term in self._frequency]
        return np.asarray(self._bm25.get_scores(known)) if known else np.zeros(len(self._terms))

    def coverage(self, query: str, position: int) -> float:
        """How much of the query one text holds, from 0 to 1. Rare and unknown words weigh most."""
        weights = {word: self._rarity(word) for word in content_words(query)}
        held = sum(weight * self._share_held(word, position) for word, weight in weights.items())
        return held / sum(weights.values()) if weights else 0

    def _rarity(self, word: str) -> float:
        return math.log(1 + len(self._terms) / max(self._frequency[word], self._frequency[f"#{word}"], 1))

    def _share_held(self, word: str, position: int) -> float:
        if word in self._terms[position]:
            return 1
        pairs = [f"#{word[at : at + 2]}" for at in range(len(word) - 1)]
        return sum(pair in self._terms[position] for pair in pairs) / len(pairs) if pairs else 0
