"""Finds the stretches of a question that may refer to a table, a column or a metric."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from qwen_assistant.language.glossary import MAX_WORD_CHARACTERS, senses_of
from qwen_assistant.language.words import Span, has_han, lexicon
from qwen_assistant.sql.catalog.meanings import Catalog
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue
from qwen_assistant.sql.catalog.vocabulary.lattice import Stretch
from qwen_assistant.sql.catalog.vocabulary.reading import Meaning
from qwen_assistant.sql.catalog.vocabulary.spelling import (
    Unit,
    Words,
    as_written,
    canonical,
    name_words,
    singulars,
    stemmed,
)
from qwen_assistant.sql.catalog.vocabulary.terms import Terms

Mention = tuple[Stretch, Meaning]

_SYNONYM = 0.8
TRANSLATION = 1.0
# A word that is this far from its column's name was guessed at.
GUESS = 1.45
_SHARED_SENSE = 1.6
_MAX_PIECES = 5
_OF_A_BUYER = re.compile(r"\bper (?:order|visit|visitor|head|transaction|booking)\b|\bwith us\b")
_JOINERS = (("of", "the"), ("of", "a"), ("of", "our"), ("of",), ("的",))
# Parts of names that are ordinary words when they stand alone.
_NEVER_ALONE = frozenset(
    ["at", "no", "名", "号", "数", "量", "额", "in", "is", "to", "from", "by", "per", "has", "times"]
)


@dataclass(frozen=True)
class _Piece:
    end: int
    words: Words
    cost: float = 0
    only_columns: bool = False
    # "student" for the `stu` of `stu_id`.
    is_abbreviated: bool = False

    @property
    def is_generic_synonym(self) -> bool:
        """销量 may be the column `qty`, but it is not the ending of just any name."""
        return self.only_columns and self.words == ("#count",)


@cache
def _hints() -> dict[Words, list[str]]:
    found = defaultdict(list)
    for phrase, hint in lexicon("hints"):
        found[stemmed(as_written(phrase))].append(hint)
    return dict(found)


def mentions_in(units: list[Unit], terms: Terms, catalog: Catalog, translate: bool) -> Iterator[Mention]:
    written = tuple(unit.text for unit in units)
    stems = stemmed(written)
    pieces = [list(_pieces_at(start, written, terms, translate)) for start in range(len(units))]
    # "No routes" is not the `route_no`.
    pieces_first = [[] if word == "no" else own for word, own in zip(written, pieces, strict=True)]
    for start in range(len(units)):
        for end in range(start + 1, min(start + 3, len(units)) + 1):
            for hint in _hints().get(stems[start:end], ()):
                yield from (((start, end), m.at(cost)) for m, cost in _hinted(hint, written, terms).items())
        for whole, seam in _runs(pieces_first[start], pieces, written) if pieces_first[start] else ():
            if not _names_nothing(whole, seam, written[start : whole.end], terms):
                meanings = _meanings_of(whole, seam, written[start : whole.end], terms, catalog)
                yield from (((start, whole.end), meaning) for meaning in meanings)


def _hinted(hint: str, written: Words, terms: Terms) -> dict[Meaning, float]:
    """What customers spend is the business's revenue."""
    text = " ".join(written)
    names_a_buyer = has_cue([text, "".join(written)], "clients") or _OF_A_BUYER.search(text)
    is_theirs = hint == "#spent" and "we" not in written and names_a_buyer
    return terms.hinted(hint) | terms.hinted("#revenue") if is_theirs else terms.hinted(hint)


def _names_nothing(whole: _Piece, seam: int, written: Words, terms: Terms) -> bool:
    is_time = written[0] == "time" and "tim" not in terms.singulars
    if (len(written) == 1 and (written[0] in _NEVER_ALONE or is_time)) or whole.is_abbreviated:
        return True
    if not seam:
        return terms.is_out_of_order(whole.words)
    is_of_records = whole.words[0] == "#record" and not written[0].isascii()
    return is_of_records or _is_column_of_table(whole.words[:seam], whole.words[seam:], terms)


def _meanings_of(whole: _Piece, seam: int, written: Words, terms: Terms, catalog: Catalog) -> Iterator[Meaning]:
    # A quantity is never a `ticket_no`, nor are "ids of orders" an `order_type_code`.
    whole = replace(whole, only_columns=True) if written == ("quantity",) else whole
    owners = terms.named(whole.words[seam:]) if seam and written[0].isascii() else {}
    must_be_close = any(meaning.kind == "table" and not cost for meaning, cost in owners.items())
    for meaning, cost in terms.named(whole.words).items():
        is_loose = (whole.is_generic_synonym and whole.cost and cost > 0.3) or (
            must_be_close and cost + whole.cost >= _SYNONYM
        )
        if not is_loose and _is_fit(meaning, whole, bool(seam), catalog):
            yield meaning.at(cost + whole.cost)


def abbreviations_in(question: str, unknown: list[Span], terms: Terms) -> Iterator[tuple[Span, Meaning]]:
    for start, end in unknown:
        spans = ((a, b) for a in range(max(0, start - 1), end) for b in (a + 2, a + 3) if start < b <= end + 1)
        for span in (span for span in spans if has_han(question[slice(*span)])):
            word = question[slice(*span)]
            # 数 and 额 end any name, so two other characters must fit.
            if len(set(word) - set("数量额金")) > 1:
                yield from ((span, meaning.at(_SHARED_SENSE)) for meaning in terms.shortened_to(word))


def _is_fit(meaning: Meaning, whole: _Piece, has_seam: bool, catalog: Catalog) -> bool:
    # "Number of flights" is a count, never the flight number.
    if not (whole.only_columns or (has_seam and whole.words[0] == "#count")):
        return True
    return meaning.kind == "metric" or (
        meaning.kind == "column" and bool(catalog.tables[meaning.table].columns[meaning.column].measure)
    )


def _is_column_of_table(first: Words, second: Words, terms: Terms) -> bool:
    """ "Name of the author" is two mentions, even if a column is called `author_name`."""
    if not has_han(first[0]) and any(m.kind == "table" and not cost for m, cost in terms.named(first).items()):
        return True
    for table_words, column_words in ((first, second), (second, first)):
        tables = {m.table for m, cost in terms.named(table_words).items() if m.kind == "table" and cost < 1}
        own = (m for m, cost in terms.named(column_words).items() if m.kind == "column" and cost <= 0.75)
        if tables and any(meaning.table in tables for meaning in own):
            return True
    return False


def _runs(first: list[_Piece], pieces: list[list[_Piece]], written: Words) -> Iterator[tuple[_Piece, int]]:
    """Pieces that follow each other, as one; and how many of its words stand before an "of", if it holds one."""
    runs = [(piece, 0) for piece in first]
    for _ in range(_MAX_PIECES):
        yield from runs
        longer: dict[tuple[int, frozenset[str], bool], tuple[_Piece, int]] = {}
        for run, seam in sorted(runs, key=lambda item: item[0].cost):
            joined = (run.end + len(j) for j in _JOINERS if not seam and written[run.end : run.end + len(j)] == j)
            for position in (p for p in (run.end, *joined) if p < len(pieces)):
                for piece in (
                    p for p in pieces[position] if not (set(p.words) <= set(run.words) or p.is_generic_synonym)
                ):
                    whole = _Piece(piece.end, run.words + piece.words, run.cost + piece.cost, run.only_columns)
                    key = (whole.end, frozenset(whole.words), whole.only_columns)
                    if key not in longer or whole.cost < longer[key][0].cost:
                        longer[key] = whole, seam or len(run.words) * (position > run.end)
        runs = list(longer.values())


def _pieces_at(start: int, written: Words, terms: Terms, translate: bool) -> Iterator[_Piece]:
    singular = singulars(written[start : start + MAX_WORD_CHARACTERS])
    for end in range(start + 1, min(start + MAX_WORD_CHARACTERS, len(written)) + 1):
        text = "".join(written[start:end])
        # As in `created_at`, but not "orders at".
        if text == "at" and not written[start - 1].endswith("ed"):
            continue
        if (end - start <= 2 or has_han(text)) and canonical(text) in terms.words:
            yield from (_Piece(end, (canonical(text),), cost) for cost in _cost_of_form(text, terms))
        for words, only_columns in terms.synonyms.get(singular[: end - start], ()):
            yield _Piece(end, words, _SYNONYM + 0.5 * (words == ("#type",)), only_columns)
        if translate:
            yield from _translated(text, singular[: end - start], end, terms)
    word = written[start]
    if word in ("类", "种", "型") and "#type" in terms.words:
        # 每类客户, 厅型; but by itself in 最多的是哪一类.
        is_alone = "哪" in written[max(0, start - 2) : start] and not has_han("".join(written[start + 1 : start + 2]))
        yield _Piece(start + 1, ("#type",), 0.3, is_abbreviated=not is_alone)
    if word.isascii():
        shorter = (word[:length] for length in range(3, len(word) - 1))
        yield from (_Piece(start + 1, (part,), 0.4, is_abbreviated=True) for part in shorter if part in terms.words)


def _cost_of_form(word: str, terms: Terms) -> list[float]:
    """ "Opened" is near to `opening`, but "popular" has only its stem in common with `population`."""
    if not word.isascii() or canonical(word).startswith("#") or singulars((word,))[0] in terms.singulars:
        return [0]
    return [] if re.search("(?:ar|al|ive|ous|ic|ly)$", word) else [0.3 if re.search("(?:ed|ing)$", word) else 0.1]


def _translated(text: str, english: Words, end: int, terms: Terms) -> Iterator[_Piece]:
    if not has_han(text):
        yield from (_Piece(end, words, TRANSLATION) for words, _ in terms.by_sense.get(english, ()))
        return
    for rank, sense in enumerate(senses_of(text)[: 8 if len(text) > 1 else 2]):
        cost = TRANSLATION + 0.05 * rank + 0.4 * (len(text) == 1)
        parts = as_written(sense)
        spellings = {name_words(sense): cost, (canonical("".join(parts)),): cost}
        if len(parts) > 2:
            # A "high school student" is a `highschooler`.
            spellings[canonical("".join(parts[:-1])),] = cost + 0.7
        for words, price in spellings.items():
            # Every table has a name and a type, so those prove no link.
            if terms.words.issuperset(words) and not all(word.startswith("#") for word in words):
                yield _Piece(end, words, price)
        if len(text) > 1 and rank < 3:
            for words, only_columns in terms.synonyms.get(singulars(parts), ()):
                if words[0].isascii() and not words[0].startswith("#"):
                    yield _Piece(end, words, cost + 0.5, only_columns)
        if len(text) > 1 and rank == 0:
            fellows = terms.by_sense.get(singulars(parts), ())
            yield from (_Piece(end, words, _SHARED_SENSE) for words, own_rank in fellows if own_rank == 0)
