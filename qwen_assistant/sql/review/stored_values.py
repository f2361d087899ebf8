"""Checks the text values that a query filters on against those that are stored."""

import difflib
from collections.abc import Iterator

from sqlglot import exp

from qwen_assistant.answer import choices_for
from qwen_assistant.errors import one_line
from qwen_assistant.language.messages import quote, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.entries import ColumnRef
from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.sources import place_of

_MAX_SUGGESTIONS = 5


def mend_values(query: exp.Query, database: Database) -> Iterator[str]:
    """Puts in the one stored value that a short or miscased name must mean, and says so."""
    for place, literal, fitting in _unstored(query, database):
        if len(fitting) == 1 and not len(literal.name) == 1 < len(fitting[0].strip()):
            yield f"{place[1]} {literal.name!r} read as {fitting[0]!r}"
            literal.replace(exp.Literal.string(fitting[0]))


def value_doubts(query: exp.Query, database: Database, language: Language) -> Iterator[ReviewFinding]:
    for place, literal, fitting in _unstored(query, database):
        # Leaving out what is not there does no harm.
        if literal.find_ancestor(exp.NEQ, exp.Not):
            continue
        name = one_line(literal.name, limit=60)
        nearest = fitting or difflib.get_close_matches(name, list(database.shareable_values(*place)), 3, cutoff=0)
        nearest = nearest[:_MAX_SUGGESTIONS]
        advice = f"{place[1]} never holds {name!r}." + f" The nearest stored values are {nearest}." * bool(nearest)
        message = "which_name" if fitting else "name_not_stored" if nearest else "name_absent"
        remark = say(message, language, name=name, candidates=quote(nearest, language))
        yield ReviewFinding(f"{message} {name}", False, advice, remark, choices_for(literal.name, nearest))


def names_unstored_values(query: exp.Query, database: Database) -> bool:
    """Whether it compares a column with a text that the role's rows never hold, even to leave it out."""
    return any(_unstored(query, database))


def unfilled_doubts(query: exp.Query, database: Database, language: Language) -> Iterator[ReviewFinding]:
    """Doubts for the query's columns that are null in every row, which would explain an empty or zero result."""
    columns = (column for column in query.find_all(exp.Column) if not isinstance(column.parent, exp.Is))
    for table, name in dict.fromkeys(filter(None, (place_of(column, database) for column in columns))):
        is_filled = exp.column(name, quoted=True).is_(exp.null()).not_()
        if not database.has_rows(table, is_filled) and database.has_rows(table):
            shown = database.catalog.tables[table].columns[name].name_in(language, name)
            advice = f"{table}.{name} is null in every row."
            yield ReviewFinding(f"unfilled {name}", False, advice, say("column_unfilled", language, name=shown))


def _unstored(query: exp.Query, database: Database) -> Iterator[tuple[ColumnRef, exp.Literal, list[str]]]:
    """Each text that a column is compared with and never holds, with the stored values that it may stand for."""
    for column, literal in _equalities(query):
        place = place_of(column, database)
        entry = database.catalog.tables[place[0]].columns[place[1]] if place else None
        if not place or not entry or not entry.is_text or entry.is_date or literal.name in ("", *entry.values):
            continue
        stored = database.values.of(*place)
        if not stored or literal.name in stored:
            continue
        # A shop that has no sales is still a shop.
        if literal.name in database.values.of(*target_of(entry, database.catalog)):
            continue
        wanted = literal.name.lower()
        fitting = [v for v in stored if wanted in (v.lower().strip(), *map(str.lower, entry.values.get(v, [])))]
        # Order 12 is not short for order 123.
        if not (fitting or wanted[-1].isdigit()):
            fitting = [value for value in database.shareable_values(*place) if value.lower().startswith(wanted)]
        yield place, literal, fitting


def _equalities(query: exp.Query) -> list[tuple[exp.Column, exp.Literal]]:
    pairs = []
    for test in query.find_all(exp.EQ, exp.NEQ, exp.In):
        sides = [test.this, *(test.expressions or [test.args.get("expression")])]
        columns = [side for side in sides if isinstance(side, exp.Column)]
        literals = [side for side in sides if isinstance(side, exp.Literal) and side.is_string]
        pairs += [(columns[0], literal) for literal in literals if len(columns) == 1]
    return pairs
