"""Finding words in a conversation's text. No character is special, and neither case nor width matters."""

from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.language.words import fold

MAX_SEARCH_CHARACTERS = 200
_CHARACTERS_BEFORE = 10
_EXCERPT_CHARACTERS = 40


class ConversationSearch:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_SEARCH_CHARACTERS:
            raise UsageError(f"The search has {len(text):,} characters; the limit is {MAX_SEARCH_CHARACTERS}.")
        self.words = _folded(text).split()

    def matches(self, text: str) -> bool:
        """Whether it holds every word, in any order. Part of a word counts, since Chinese has no spaces."""
        folded = _folded(text)
        return all(word in folded for word in self.words)

    def excerpt(self, text: str) -> str:
        start = max(0, _folded(text).find(self.words[0]) - _CHARACTERS_BEFORE)
        return "…" * bool(start) + one_line(text[start:], limit=_EXCERPT_CHARACTERS)


def _folded(text: str) -> str:
    return fold(text).casefold()
