"""Finds the stretches of a question that may refer to a table, a column or a metric."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from qwen_assistant.language.glossary import MAX_WORD_CHARACTERS
from qwen_assistant.language.words import has_han
from qwen_assistant.sql.catalog.vocabulary.lattice import Stretch
from qwen_assistant.sql.catalog.vocabulary.spelling import Words, canonical, singulars
from qwen_assistant.sql.catalog.vocabulary.terms import CatalogTermIndex
from qwen_assistant.sql.catalog.vocabulary.tokens import TokenMeaning

_SYNONYM = 0.8
# A word that is this far from its column's name was guessed at.
GUESS = 1.45
_MAX_PIECES = 5
# Parts of names that are ordinary words when they stand alone.
_NEVER_ALONE = frozenset(
    ["at", "no", "名", "号", "数", "量", "额", "in", "is", "to", "from", "by", "per", "has", "time"]
)


@dataclass(frozen=True)
class _NameFragment:
    end: int
    words: Words
    cost: float = 0
    # 销量 may be the column `qty`, and "number of flights" a count of them, but neither is the flight number.
    is_an_amount: bool = False


def mentions_in(written: Words, terms: CatalogTermIndex) -> Iterator[tuple[Stretch, TokenMeaning]]:
    pieces = [list(_pieces_at(start, written, terms)) for start in range(len(written))]
    for start, word in enumerate(written):
        for end in range(start + 1, min(start + 3, len(written)) + 1):
            yield from (((start, end), meaning) for meaning in terms.hinted_by(written[start:end]))
        # "No routes" is not the `route_no`.
        for whole in _runs(pieces[start], pieces, written, terms) if word != "no" else ():
            is_a_stray = whole.end == start + 1 and word in _NEVER_ALONE
            for meaning, cost in () if is_a_stray else terms.named(whole.words).items():
                # A synonym of only a part of a name is a guess.
                is_loose = whole.cost >= _SYNONYM and cost > (0.3 if whole.words == ("#count",) else 0.75)
                # "Order count" is not the pieces ordered.
                is_loose |= written[start : whole.end] == ("count",) and meaning.name.lower() != "count"
                if not is_loose and (terms.is_an_amount(meaning) or not whole.is_an_amount):
                    yield (start, whole.end), meaning.at(cost + whole.cost)


def _runs(
    runs: list[_NameFragment], pieces: list[list[_NameFragment]], written: Words, terms: CatalogTermIndex
) -> Iterator[_NameFragment]:
    """Joins adjacent fragments, perhaps with an "of" between, for as long as they may be part of one name."""
    for _ in range(_MAX_PIECES):
        yield from runs
        longer: dict[tuple[int, Words, bool], _NameFragment] = {}
        for run in sorted(runs, key=lambda run: run.cost):
            has_of = written[run.end : run.end + 1] == ("of",)
            is_an_amount = run.is_an_amount or (has_of and run.words == ("#count",))
            following = (piece for own in pieces[run.end : run.end + 1 + has_of] for piece in own)
            for piece in (piece for piece in following if not (piece.is_an_amount and piece.words == ("#count",))):
                whole = _NameFragment(piece.end, run.words + piece.words, run.cost + piece.cost, is_an_amount)
                if not set(piece.words) <= set(run.words) and terms.are_in_one_name(whole.words):
                    longer.setdefault((whole.end, whole.words, is_an_amount), whole)
        runs = list(longer.values())


def _pieces_at(start: int, written: Words, terms: CatalogTermIndex) -> Iterator[_NameFragment]:
    for end in range(start + 1, min(start + MAX_WORD_CHARACTERS, len(written)) + 1):
        text = "".join(written[start:end])
        # As in `created_at`, but not "orders at".
        is_a_word = (end - start <= 2 or has_han(text)) and (text != "at" or written[start - 1].endswith("ed"))
        if is_a_word and canonical(text) in terms.words:
            yield from (_NameFragment(end, (canonical(text),), cost) for cost in _cost_of_form(text, terms))
        for words, is_an_amount in terms.synonyms.get(singulars(written[start:end]), ()):
            yield _NameFragment(end, words, _SYNONYM, is_an_amount)


def _cost_of_form(word: str, terms: CatalogTermIndex) -> list[float]:
    """ "Opened" is near to `opening`, but "popular" has only its stem in common with `population`."""
    if not word.isascii() or canonical(word).startswith("#") or singulars((word,))[0] in terms.singulars:
        return [0]
    return [] if re.search("(?:ar|al|ive|ous|ic|ly)$", word) else [0.3 if re.search("(?:ed|ing)$", word) else 0.1]
