"""Looser links from a word to the catalog than the reader makes. The reply says how each such word was read."""

import difflib
import re
from collections import defaultdict
from functools import cached_property
from itertools import pairwise

from qwen_assistant.language import glossary
from qwen_assistant.language.words import has_han, stem
from qwen_assistant.sql.catalog import Catalog
from qwen_assistant.sql.reading import Meaning
from qwen_assistant.sql.vocabulary.spelling import plain_parts

GUESSED = 1.3
_TABLE_COST, _COLUMN_COST = GUESSED, GUESSED + 0.2
_MAX_SENSES, _MAX_SHARED_SENSES = 8, 3
_SHARED_LETTERS, _MAX_ENDING = 5, 3
_AFTER_THE_HEAD = re.compile(r" (?:of|for|in|on|at|with) .*|,.*")


class DictionaryLinks:
    def __init__(self, catalog: Catalog) -> None:
        self._by_root: dict[str, list[Meaning]] = defaultdict(list)
        self._tables_by_word: dict[str, list[Meaning]] = defaultdict(list)
        self._named_in_chinese: set[Meaning] = set()
        for name, table in catalog.tables.items():
            meaning = Meaning("table", name, name, cost=_TABLE_COST)
            self._add(meaning, [name, *table.names])
            if len(parts := plain_parts(name)) == 1 and name.isascii():
                self._tables_by_word[stem(parts[0])].append(meaning)
            for column, entry in table.columns.items():
                if not entry.references:
                    self._add(Meaning("column", column, name, column, _COLUMN_COST), [column, *entry.names])

    def _add(self, meaning: Meaning, names: list[str]) -> None:
        if any(map(has_han, names)):
            self._named_in_chinese.add(meaning)
        for root in {stem(part) for name in names for part in plain_parts(name) if part.isascii() and len(part) > 2}:
            self._by_root[root].append(meaning)

    def meanings_of(self, word: str) -> tuple[Meaning, ...]:
        if has_han(word):
            roots = [root for sense in _senses(word) for head in _heads(sense) for root in self._roots_like(head)]
        else:
            own = stem(word.lower())
            # A slip of the keys seldom hits the first letter, which is all that tells "age" from "wage".
            alike = [root for root in self._by_root if root[0] == own[:1]]
            roots = self._roots_like(own) or difflib.get_close_matches(own, alike, n=1, cutoff=0.85)
        found = [meaning for root in roots for meaning in self._by_root[root]]
        if has_han(word):
            shared = (m for sense in _senses(word)[:_MAX_SHARED_SENSES] for m in self._tables_by_sense.get(sense, ()))
            # Where the catalog has its own Chinese words, another word means another thing.
            found = [meaning for meaning in found or shared if meaning not in self._named_in_chinese]
        return tuple(sorted(dict.fromkeys(found), key=lambda meaning: meaning.cost))

    def columns_ending_in(self, character: str) -> tuple[Meaning, ...]:
        """After a number, a noun is often cut down to its last character."""
        words = (word for word in glossary.entries() if len(word) == 2 and word[1] == character)
        roots = (stem(sense) for word in words for sense in _senses(word)[:1])
        return tuple(dict.fromkeys(m for root in roots for m in self._by_root.get(root, ()) if m.column))

    def _roots_like(self, own: str) -> list[str]:
        def is_alike(root: str) -> bool:
            shared = max(_SHARED_LETTERS, len(own) - _MAX_ENDING, len(root) - _MAX_ENDING)
            return own[:shared] == root[:shared]

        return list(filter(is_alike, self._by_root))

    @cached_property
    def _tables_by_sense(self) -> dict[str, list[Meaning]]:
        """Two English words are near if one Chinese word means both. That is too loose for a column."""
        found: dict[str, list[Meaning]] = defaultdict(list)
        if self._tables_by_word:
            mentions_a_table = re.compile("|".join(re.escape(root[:-1]) for root in self._tables_by_word))
            for word, entry in glossary.entries().items():
                senses = _senses(word)[:_MAX_SHARED_SENSES] if len(word) > 1 and mentions_a_table.search(entry) else []
                for meaning in (m for sense in senses for m in self._tables_by_word.get(stem(sense), ())):
                    for sense in senses:
                        found[sense].append(meaning)
        return found


def _senses(word: str) -> list[str]:
    """Long ones too, which `glossary.senses_of` leaves out."""
    senses = (s.strip().removeprefix("to ") for s in glossary.all_senses_of(word))
    return [s for s in senses if s and s.isascii() and s.islower() and not s.startswith("classifier")][:_MAX_SENSES]


def _heads(sense: str) -> list[str]:
    """A phrase means its last word, so a "sales target" is no sale; but a name may run its other words together."""
    heads = []
    for phrase in _AFTER_THE_HEAD.sub("", sense).split(" or "):
        words = phrase.split()
        heads += [stem(words[-1]), *(a + b for a, b in pairwise(words))] if words else []
    return heads
