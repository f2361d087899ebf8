"""BM25 over words and character pairs. In a passage of the other language, a word is looked for in translation.

Rarity is counted among the passages that the role sees, so that no score tells of the others.
"""

from dataclasses import dataclass

import numpy as np

from qwen_assistant.knowledge.store import DocumentIndexStore
from qwen_assistant.language.glossary import translations_of
from qwen_assistant.language.words import character_pairs, has_han, language_of, search_terms

_SATURATION = 1.2
_LENGTH_WEIGHT = 0.75
# A pasted page is not worth translating word by word.
_MAX_TRANSLATED_WORDS = 40


@dataclass(frozen=True)
class KeywordScores:
    """Arrays with a score from 0 to 1 for each passage."""

    # BM25, as a share of the most that this question could score. It is low when keywords have little to say.
    strength: np.ndarray
    # How much of the question the passage holds. Rare and unknown words weigh most.
    coverage: np.ndarray


class KeywordIndex:
    """Scores one role's passages against a query with BM25."""

    def __init__(self, store: DocumentIndexStore, ids: np.ndarray, lengths: np.ndarray, is_chinese: np.ndarray) -> None:
        self._store = store
        self._ids = ids
        self._is_chinese = is_chinese
        # With its pairs, Chinese has several times the terms, so a passage is long or short for its own language.
        relative = lengths.astype(float)
        for group in (is_chinese, ~is_chinese):
            relative[group] /= max(lengths[group].sum() / max(group.sum(), 1), 1)
        self._damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * relative)

    def matches(self, query: str, translate: bool = True) -> KeywordScores:
        terms = list(dict.fromkeys(search_terms(query)))
        words = [term for term in terms if not term.startswith("#")]
        is_foreign = self._is_chinese != (language_of(query) == "zh")
        translated = words[:_MAX_TRANSLATED_WORDS] if translate and is_foreign.any() else []
        senses = {word: [_as_term(sense) for sense in translations_of(word)] for word in translated}
        wanted = {*terms, *(term for word in words for term in (*character_pairs(word), *senses.get(word, ())))}
        found = {term: self._positions(ids) for term, ids in self._store.occurrences(wanted).items()}

        score, most, held, whole = np.zeros((4, len(self._ids)))
        for term in terms:
            counts = self._counts([term], found) + is_foreign * self._counts(senses.get(term, []), found)
            rarity = self._rarity(int(np.count_nonzero(counts)))
            # Pairs cannot be translated, so a passage in the other language is not marked down for lacking them.
            weight = rarity * ~is_foreign if term.startswith("#") else rarity
            score += weight * counts / (counts + self._damping)
            most += weight
            if not term.startswith("#"):
                held += rarity * np.maximum(counts > 0, self._share_of_pairs(term, found))
                whole += rarity
        return KeywordScores(score / np.maximum(most, 1e-9), held / np.maximum(whole, 1e-9))

    def _positions(self, listed: str) -> np.ndarray:
        ids = np.fromstring(listed, dtype=np.int64, sep=" ")
        positions = self._ids.searchsorted(ids).clip(max=len(self._ids) - 1)
        return np.asarray(positions[self._ids[positions] == ids])

    def _counts(self, terms: list[str], found: dict[str, np.ndarray]) -> np.ndarray:
        positions = [found[term] for term in terms if term in found]
        return np.bincount(np.concatenate([np.empty(0, int), *positions]), minlength=len(self._ids))

    def _rarity(self, passages: int) -> float:
        holding = max(passages, 1)
        return float(np.log(1 + (len(self._ids) - holding + 0.5) / (holding + 0.5)))

    def _share_of_pairs(self, word: str, found: dict[str, np.ndarray]) -> np.ndarray | float:
        pairs = character_pairs(word)
        return sum(self._counts([pair], found) > 0 for pair in pairs) / max(len(pairs), 1)


def _as_term(word: str) -> str:
    """As a pair, a word of two characters is found inside longer words too."""
    return f"#{word}" if len(word) == 2 and has_han(word) else word
