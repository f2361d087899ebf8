"""Rejects a drafted name that already means something else, since questions that use it would be misread."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from qwen_assistant.language.words import fold, has_han
from qwen_assistant.project.describing.outcome import DescribeResult, label_of
from qwen_assistant.sql.catalog.entries import Catalog, CatalogEntry, ColumnRef
from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.catalog.vocabulary.spelling import name_words
from qwen_assistant.sql.tables import DatabaseWithVocabulary

_MAX_CHARACTERS = 40

# A name's words, in any order: the reader takes two names with the same words for one.
Key = frozenset[str]


class NameConflictChecker:
    def __init__(self, tables: DatabaseWithVocabulary, written: Catalog, outcome: DescribeResult) -> None:
        """`written` has the names that the role of `tables` does not see, too."""
        self._tables = tables
        self._catalog = tables.database.catalog
        self._outcome = outcome
        # A metric or a coded value is held with "" for its table.
        self._holders: dict[Key, list[ColumnRef]] = defaultdict(list)
        for place, name in chain(_names_in(self._catalog), _names_in(written.with_synonyms_merged())):
            self._holders[_key(name)].append(place)

    def checked_synonyms(self, proposed: dict[ColumnRef, list[str]]) -> dict[ColumnRef, list[str]]:
        """A name that two entries want goes to the one that lists it earlier, and in a tie to neither."""
        claims: dict[Key, list[tuple[int, ColumnRef]]] = defaultdict(list)
        for place, names in proposed.items():
            for position, name in enumerate(names):
                rank = sum(has_han(earlier) == has_han(name) for earlier in names[:position])
                claims[_key(name)].append((rank, place))
        kept: dict[ColumnRef, list[str]] = defaultdict(list)
        for place, names in proposed.items():
            for name in names:
                rank = min(rank for rank, claimant in claims[_key(name)] if claimant == place)
                if self._take(name, place, [other for own, other in claims[_key(name)] if own <= rank]):
                    kept[place].append(name)
        return dict(kept)

    def checked_metric_names(self, names: list[str]) -> list[str]:
        place = ("", names[0] if names else "")
        if place in self._holders[_key(place[1])]:
            self._outcome.reject(place[1], "", "name_taken", place[1])
            return []
        return [name for name in names if self._take(name, place, [])]

    def _take(self, name: str, place: ColumnRef, rivals: list[ColumnRef]) -> bool:
        holders = self._holders[_key(name)]
        if place in holders:
            return False
        if problem := self._problem(name, place, [*holders, *rivals]):
            self._outcome.reject(label_of(place), name, *problem)
            return False
        holders.append(place)
        return True

    def _problem(self, name: str, place: ColumnRef, others: list[ColumnRef]) -> tuple[str, str] | None:
        if len(name) > _MAX_CHARACTERS or len(name) < 2 or not _key(name):
            return "not_a_name", ""
        if other := next((other for other in others if not self._are_alike(place, other)), None):
            return "name_taken", label_of(other)
        for hit in self._tables.database.values.find(name):
            if hit.how == "exact" and hit.span == (0, len(name)):
                return "name_is_a_value", f"{hit.table}.{hit.column}"
        tokens = self._tables.read(name).all_tokens
        # 地区 ends a place's name, and is as good a name for the column of places.
        if len(tokens) == 1 and tokens[0].kind in ("word", "period", "number") and tokens[0].names != ["name ending"]:
            return "name_is_a_word", ""
        return None

    def _are_alike(self, one: ColumnRef, other: ColumnRef) -> bool:
        """Whether one name may stand for both: the same column in two tables, or a table and a link to it."""
        return one == other or not self._subjects(one).isdisjoint(self._subjects(other))

    def _subjects(self, place: ColumnRef) -> set[object]:
        name, column = place
        table = self._catalog.tables.get(name)
        if table is None or not column or column not in table.columns:
            return {place}
        target = target_of(table.columns[column], self._catalog)
        is_its_name = column == table.name_column
        # Two tables' "id" or "name" are two things.
        is_generic = all(word.startswith("#") for word in name_words(column)) and not table.columns[column].measure
        subjects: set[object] = {place, place if is_generic else fold(column)}
        return subjects | ({target, (target[0], "")} if target[0] else {(name, "")} if is_its_name else set())


def _names_in(catalog: Catalog) -> Iterator[tuple[ColumnRef, str]]:
    entries: dict[ColumnRef, CatalogEntry] = {("", name): metric for name, metric in catalog.metrics.items()}
    for name, table in catalog.tables.items():
        entries |= {(name, ""): table, **{(name, column): entry for column, entry in table.columns.items()}}
        for column, entry in table.columns.items():
            for value, meanings in entry.values.items():
                yield from ((("", f"{name}.{column} = {value}"), meaning) for meaning in meanings)
    for place, named in entries.items():
        yield from ((place, name) for name in (place[1] or place[0], *named.names))


def _key(name: str) -> Key:
    return frozenset(name_words(name))
