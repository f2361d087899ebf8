"""What code found in a question. Hints inform the model and the review; they impose nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from qwen_assistant.language.numbers import find_quantities
from qwen_assistant.language.periods import Period
from qwen_assistant.sql.catalog.vocabulary.reading import Reading
from qwen_assistant.sql.database import Database

_MAX_NAMES, _MAX_LOOSE_MEANINGS = 20, 5


@dataclass(frozen=True)
class StoredName:
    # The question's words for it.
    written: str
    table: str
    column: str
    value: str
    # Whether the words are the value, its short form or a name that the catalog lists for it.
    is_sure: bool


@dataclass(frozen=True)
class Hints:
    periods: tuple[Period, ...] = ()
    names: tuple[StoredName, ...] = ()
    # Those that the user or the owner wrote, which a query or a question back may repeat.
    numbers: frozenset[Decimal] = frozenset()


def hints_in(reading: Reading, database: Database, other_texts: Sequence[str] = ()) -> Hints:
    """`other_texts` are also the user's own: earlier questions, or notes."""
    names = (
        StoredName(token.text, meaning.table, meaning.column, meaning.name, meaning.cost < 0.5)
        for token in reading.of_kind("value")
        for meaning in token.meanings
        if meaning.kind == "value"
        and not token.is_implied
        # A word that is part of many values names none of them.
        and not (meaning.cost >= 0.5 and len(token.meanings) > _MAX_LOOSE_MEANINGS)
        and not (meaning.cost and database.is_personal(meaning.table, meaning.column))
    )
    texts = (reading.question, *other_texts, *database.catalog.knowledge)
    return Hints(
        tuple({(period.text, period.start, period.end): period for period in reading.periods}.values()),
        tuple(dict.fromkeys(names))[:_MAX_NAMES],
        frozenset(abs(quantity.value) for text in texts for quantity in find_quantities(text)),
    )
