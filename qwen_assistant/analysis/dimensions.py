"""The columns that a measure can be split by, in its own table and in those that it refers to; and their segments."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from sqlglot import exp

from qwen_assistant.analysis.measure import FilteredMeasure, column_at, is_of_whole_ids
from qwen_assistant.forecast.measures import column_named
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.entries import Column, ColumnRef
from qwen_assistant.sql.catalog.references import references_between, target_of
from qwen_assistant.sql.catalog.vocabulary.spelling import name_words
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.join_mending import is_to_one

MAX_DIMENSIONS, MAX_MEMBERS = 16, 1_000
# A column of whole numbers with more values than this is more likely a quantity or an id than a code.
_MAX_CODES = 60
_FEW_MEMBERS = 100
_GLANCE_ROWS = 100_000
_NAME = "#name"


@dataclass(frozen=True)
class Dimension:
    """A column that a measure can be split by."""

    place: ColumnRef
    # What a finding's `segment` calls it: the column's name, with its table's where another has the same.
    key: str
    entry: Column
    # About how many values it has.
    size: int
    # Its values are the names of things, such as customers, rather than their traits.
    names_things: bool = False

    def name_in(self, language: Language) -> str:
        return self.entry.name_in(language, self.place[1])

    def holds(self, *values: Any) -> exp.Expr:
        column, known = column_at(self.place), [exp.convert(value) for value in values if value is not None]
        tests = [column.eq(known[0]) if len(known) == 1 else column.isin(*known)] if known else []
        return exp.or_(*tests, *[column.is_(exp.null())] * (None in values))

    def label_of(self, value: Any, language: Language) -> str:
        """A code, or a word such as "yes", says nothing without its column's name."""
        stored = str(value).lower() if isinstance(value, bool) else str(value)
        label = self.entry.value_name_in(language, stored) if stored.strip() and value is not None else ""
        if label and (label != stored or (isinstance(value, str) and self.size > 1 and not _is_bare(label))):
            return label
        return say(
            "analysis_member", language, name=self.name_in(language), value=label or say("unknown_label", language)
        )


def _is_bare(label: str) -> bool:
    return (
        label.lower() in ("yes", "no", "true", "false", "是", "否")
        or (len(label) < 2 and label.isascii())
        or label.isdigit()
    )


@dataclass(frozen=True)
class Segment:
    """A subset of the rows, given by one stored value for each of some dimensions. With none, it is all the rows."""

    members: tuple[tuple[Dimension, Any], ...] = ()

    @property
    def test(self) -> exp.Expr | None:
        return exp.and_(*(dimension.holds(value) for dimension, value in self.members)) if self.members else None

    def holds(self, other: "Segment") -> bool:
        return self.to_dict().items() < other.to_dict().items()

    def to_dict(self) -> dict[str, Any]:
        return {dimension.key: value for dimension, value in self.members}

    @property
    def member_names(self) -> tuple[str, ...]:
        return tuple(
            name
            for dimension, value in self.members
            for name in (
                dimension.label_of(value, "zh"),
                dimension.label_of(value, "en"),
                *dimension.entry.values.get(str(value), ()),
            )
        )

    def label(self, language: Language) -> str:
        """The dimension with more values first, since it says more."""
        members = sorted(self.members, key=lambda member: -member[0].size)
        return join((dimension.label_of(value, language) for dimension, value in members), language)


def dimensions_of(measure: FilteredMeasure) -> tuple[list[Dimension], list[Dimension]]:
    """The dimensions to search, the small and near ones first; and those left out by the limit."""
    database = measure.database
    fixed = {column_named(name, database) for name, values in measure.where.items() if len(values) == 1}
    reached = dict(_tables_reached(measure.table, database))
    found = [
        (distance, Dimension(place, place[1], measure.entry(place), size, _name_column(table, database) == place[1]))
        for table, distance in reached.items()
        for place, size in _sizes(table, list(_labels(table, reached, measure)), database)
        if 1 < size <= MAX_MEMBERS and place not in fixed and is_of_whole_ids(measure, place)
    ]
    ordered = [own for _, own in sorted(found, key=lambda item: _order(*item))]
    names = Counter(own.key for own in ordered)
    ordered = [replace(own, key=".".join(own.place)) if names[own.key] > 1 else own for own in ordered]
    return ordered[:MAX_DIMENSIONS], ordered[MAX_DIMENSIONS:]


def _order(distance: int, dimension: Dimension) -> tuple[bool, int, int, ColumnRef]:
    """By name last, since engines need not list columns in the same order."""
    return dimension.size > _FEW_MEMBERS and not dimension.names_things, distance, dimension.size, dimension.place


def _tables_reached(start: str, database: Database) -> Iterator[tuple[str, int]]:
    for table in database.catalog.tables:
        chain = references_between(start, table, database.catalog)
        if chain is not None and is_to_one(chain, database):
            yield table, len(chain)


def _labels(name: str, reached: dict[str, int], measure: FilteredMeasure) -> Iterator[str]:
    """The columns that say what kind of row it is. A thing is known by its name, and not by its ids as well."""
    database = measure.database
    table = database.catalog.tables[name]
    chain = references_between(measure.table, name, database.catalog)
    key, own_name = (chain[-1].key, _name_column(name, database)) if chain else (None, None)
    for column, entry in table.columns.items():
        is_a_code = entry.type == "BOOLEAN" or (entry.is_number and "INT" in entry.type)
        # The last days' rows are still pending, so a status would always seem to have moved.
        is_no_label = entry.measure or entry.is_date or entry.left_out or not (entry.is_text or is_a_code)
        is_an_id = column in (key, table.counted_by) or table.primary_key == [column]
        if is_no_label or is_an_id or database.is_personal(name, column):
            continue
        target, target_key = target_of(entry, database.catalog)
        is_named_there = target not in ("", name) and _name_column(target, database) not in (None, target_key)
        if is_named_there and target in reached:
            continue
        if own_name in (None, column) or not database.is_unique(name, column):
            yield column


def _name_column(name: str, database: Database) -> str | None:
    table = database.catalog.tables[name]
    named = (own for own, entry in table.columns.items() if entry.is_text and _NAME in name_words(own))
    return table.name_column or next((own for own in named if database.is_unique(name, own)), None)


def _sizes(table: str, columns: list[str], database: Database) -> Iterator[tuple[ColumnRef, int]]:
    """Text is counted in the index of stored values, and codes in the table's first rows."""
    entries = database.catalog.tables[table].columns
    for column in (own for own in columns if entries[own].is_text):
        values = database.values.of(table, column)
        if len(values) <= MAX_MEMBERS and len(list(database.shareable_values(table, column))) == len(values):
            yield (table, column), len(values)
    if codes := [own for own in columns if not entries[own].is_text]:
        cells = [exp.column(own, quoted=True) for own in codes]
        head = exp.select(*cells).from_(exp.table_(table, quoted=True)).limit(_GLANCE_ROWS).subquery("head")
        counts = (exp.Count(this=exp.Distinct(expressions=[cell.copy()])) for cell in cells)
        for column, size in zip(codes, database.first_rows(exp.select(*counts).from_(head), 1).rows[0], strict=True):
            if size <= _MAX_CODES or entries[column].references or column.lower().endswith("id"):
                yield (table, column), size
