"""One sentence against the passages that it cites."""

import re
from dataclasses import dataclass
from datetime import date

from qwen_assistant.answer import Passage
from qwen_assistant.language.periods import Period
from qwen_assistant.language.words import Span, content_words, has_han, search_terms, split_sentences
from qwen_assistant.summary.check.amounts import Amount
from qwen_assistant.summary.check.grids import Fact
from qwen_assistant.summary.check.sentence import Sentence, read_sentence

_BREAK = re.compile(r"[,;、。]|\b(?:and|while|but|or)\b|[而但]")
# The share of a sentence's words that a passage must hold to count as its source.
_GROUNDED = 0.4


@dataclass(frozen=True)
class Occurrence:
    """An amount in a passage, and the words that say what it is the amount of."""

    fact: Fact
    passage: int
    terms: frozenset[str]


class Passages:
    """Numbered from 1, as citations are."""

    def __init__(self, passages: list[Passage], today: date) -> None:
        self.count = len(passages)
        self.dates: list[Period] = []
        self._occurrences: list[Occurrence] = []
        self._words: dict[int, frozenset[str]] = {}
        for number, passage in enumerate(passages, 1):
            text = f"{passage.heading}\n{passage.text}"
            self._words[number] = frozenset(content_words(text))
            for sentence in (read_sentence(piece, [], today) for piece in split_sentences(text)):
                self.dates += sentence.dates
                for amount in sentence.amounts:
                    quantity = amount.quantity
                    fact = Fact(quantity.value, quantity.unit, hint="" if quantity.unit else f"{text}.")
                    self._occurrences.append(Occurrence(fact, number, _terms_around(quantity.span, sentence)))

    def support(self, amount: Amount, sentence: Sentence) -> set[int]:
        """The passages that hold the amount, for the thing that the sentence gives it for."""
        cited = sentence.citations or range(1, self.count + 1)
        terms = _terms_around(amount.quantity.span, sentence)
        found = [o for o in self._occurrences if o.passage in cited and amount.equals(o.fact)]
        rivals = [
            other
            for other in self._occurrences
            if not amount.equals(other.fact) and any(_are_alike(other.fact, o.fact) for o in found)
        ]
        # A rival wins if the sentence has words that are its alone, and none that are the amount's own.
        return {
            own.passage
            for own in found
            if not any(terms & (rival.terms - own.terms) and not terms & (own.terms - rival.terms) for rival in rivals)
        }

    def sources(self, sentence: Sentence) -> set[int]:
        """The passages that hold most of the sentence's words."""
        shares = {number: self._share(sentence, number) for number in self._words}
        best = max(shares.values(), default=0)
        return {number for number, share in shares.items() if share == best >= _GROUNDED}

    def is_miscited(self, sentence: Sentence) -> bool:
        sources = self.sources(sentence)
        if not sentence.citations or not sources:
            return False
        return max(self._share(sentence, n) for n in sentence.citations) < self._share(sentence, min(sources)) / 2

    def _share(self, sentence: Sentence, number: int) -> float:
        words = set(content_words(sentence.gaps))
        return len(words & self._words[number]) / len(words) if words else 0


def _are_alike(first: Fact, second: Fact) -> bool:
    return (first.unit and first.unit.dimension) == (second.unit and second.unit.dimension)


def _terms_around(span: Span, sentence: Sentence) -> frozenset[str]:
    """The words of the amount's own clause, and of any clauses before it that hold no amount."""
    amounts = [amount.quantity.span for amount in sentence.amounts]
    breaks = [match.span() for match in _BREAK.finditer(sentence.gaps)]
    clause_start = max((end for _, end in breaks if end <= span[0]), default=0)
    last_amount = max((end for _, end in amounts if end <= clause_start), default=None)
    start = 0 if last_amount is None else min(end for _, end in breaks if end >= last_amount)
    end = min((begin for begin, _ in breaks if begin >= span[1]), default=len(sentence.gaps))
    others = "".join(f" {sentence.text[a:b]} " for a, b in amounts if start <= a < end and (a, b) != span)
    words = sentence.gaps[start:end] + " " + " ".join(re.findall(r"\d+", others))
    return frozenset(term for term in search_terms(words) if len(term) > 1 or not has_han(term))
