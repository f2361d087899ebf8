"""Holds the names that a query filters on against those that are stored."""

import difflib
from collections.abc import Iterator

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.sources import place_of


class UnknownValue(QueryRefused):
    """The query filters on a name that is not stored. Its 0 would be a wrong answer."""

    def __init__(self, column: str, value: str, candidates: list[str], is_ambiguous: bool) -> None:
        super().__init__(f"{column} never holds {value!r}. The nearest stored values are {candidates}.")
        self.value = value
        self.candidates = candidates
        self.is_ambiguous = is_ambiguous


def unstored_values(query: exp.Query, database: Database) -> Iterator[tuple[exp.Literal, str | UnknownValue]]:
    """Each text that a column is compared with and never holds, with the one stored value that it must mean."""
    for column, literal in _equalities(query):
        place = place_of(column, database)
        entry = database.catalog.tables[place[0]].columns[place[1]] if place else None
        if not place or not entry or not entry.is_text or entry.is_date or literal.name in ("", *entry.values):
            continue
        stored = database.stored_values.get(place)
        if not stored or literal.name in stored:
            continue
        wanted = literal.name.lower()
        fitting = [v for v in stored if wanted in (v.lower().strip(), *map(str.lower, entry.values.get(v, [])))]
        # Order 12 is not short for order 123.
        fitting = fitting or [v for v in stored if v.lower().startswith(wanted) and not wanted[-1].isdigit()]
        if len(fitting) == 1 and not len(wanted) == 1 < len(fitting[0].strip()):
            yield literal, fitting[0]
        else:
            nearest = fitting or difflib.get_close_matches(literal.name, stored, n=3, cutoff=0)
            yield literal, UnknownValue(column.name, literal.name, nearest[:5], is_ambiguous=bool(fitting))


def _equalities(query: exp.Query) -> list[tuple[exp.Column, exp.Literal]]:
    pairs = []
    for test in query.find_all(exp.EQ, exp.NEQ, exp.In):
        sides = [test.this, *(test.expressions or [test.args.get("expression")])]
        columns = [side for side in sides if isinstance(side, exp.Column)]
        literals = [side for side in sides if isinstance(side, exp.Literal) and side.is_string]
        pairs += [(columns[0], literal) for literal in literals if len(columns) == 1]
    return pairs
