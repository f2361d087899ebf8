"""Schema linking: which tables a question needs, and which of their columns matter most."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations
from weakref import WeakKeyDictionary

from qwen_assistant.language.glossary import senses_of
from qwen_assistant.language.words import has_han
from qwen_assistant.sql.catalog.entries import Catalog, CatalogEntry, Column, ColumnRef
from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.generation.request import SqlGenerationContext
from qwen_assistant.sql.generation.trimming import identifiers_in, terms_of

# A schema up to this size is shown whole, so that its part of the prompt is the same for every question.
_SMALL_TABLES, _SMALL_COLUMNS = 12, 150
_MAX_FOUND, _MAX_NEIGHBOURS, _MAX_JOIN_STEPS = 8, 4, 3
_SHARE_OF_BEST_SCORE = 0.3
_TABLE_NAME_WEIGHT = 3
_MAX_SENSES = 3


@dataclass(frozen=True)
class TableSelection:
    # These reach every prompt, if only with a few columns.
    needed: list[str]
    # These do while there is room, the likeliest first.
    optional: list[str]
    is_whole_schema: bool
    # Columns that the question, its knowledge or the analysis names outright.
    named_columns: frozenset[ColumnRef]
    terms: frozenset[str]

    @property
    def tables(self) -> list[str]:
        return [*self.needed, *self.optional]


def select_tables(case: SqlGenerationContext) -> TableSelection:
    request, catalog, index = case.request, case.database.catalog, _index_of(case.database)
    text = "\n".join([request.question, request.knowledge, *(f"{e.question} {e.sql}" for e in request.earlier)])
    terms, written = terms_of(text), identifiers_in(text)
    terms |= frozenset() if _is_small(catalog) else _in_english(terms_of(request.question))
    scores = index.scores(terms)
    listed = index.known(request.table_list)
    spelt_out = [name for name in index.known(sorted(written)) if "_" in name]
    needed = listed or index.with_joining(list(dict.fromkeys([*spelt_out, *_named_tables(case, scores)])))
    optional = [] if listed else _optional_tables(needed, scores, case)
    named = _named_columns([*needed, *optional], written, case)
    return TableSelection(needed, optional, _is_small(catalog) and not listed, named, terms)


def _optional_tables(needed: list[str], scores: dict[str, float], case: SqlGenerationContext) -> list[str]:
    index = _index_of(case.database)
    ranked = sorted(case.database.catalog.tables, key=lambda name: -scores[name])
    found = [name for name in ranked[:_MAX_FOUND] if scores[name] > _SHARE_OF_BEST_SCORE * scores[ranked[0]]]
    likeliest = list(dict.fromkeys([*needed, *found[:2]]))
    optional = [*found, *index.with_joining(likeliest), *index.neighbours(likeliest, scores)]
    # With nothing to go by, the understanding agent chooses among as many as fit.
    optional += ranked if len(ranked) <= _SMALL_TABLES or not likeliest else []
    return [name for name in dict.fromkeys(optional) if name not in needed]


def _named_columns(tables: list[str], written: frozenset[str], case: SqlGenerationContext) -> frozenset[ColumnRef]:
    """The columns that the question names: by a token's meaning, by their own names, or through a metric."""
    catalog = case.database.catalog
    named = {(meaning.table, meaning.column) for token in case.reading.tokens for meaning in token.meanings}
    for token in case.reading.of_kind("metric"):
        written = written.union(*(identifiers_in(catalog.metrics[n].sql) for n in token.names if n in catalog.metrics))
    return frozenset(named | {(t, c) for t in tables for c in catalog.tables[t].columns if c.lower() in written})


def narrowed(
    selection: TableSelection, tables: list[str], columns: Iterable[ColumnRef], case: SqlGenerationContext
) -> TableSelection:
    """The selection after the model's breakdown of the question: its tables are needed, and few others stay."""
    index = _index_of(case.database)
    needed = list(dict.fromkeys([*selection.needed, *tables]))
    needed = needed if index.known(case.request.table_list) else index.with_joining(needed)
    optional = [name for name in selection.optional if name not in needed]
    return replace(
        selection,
        needed=needed,
        optional=optional if selection.is_whole_schema else optional[:_MAX_NEIGHBOURS],
        named_columns=selection.named_columns.union(columns),
    )


def column_scores(columns: dict[str, Column], terms: frozenset[str]) -> dict[str, float]:
    """How well each column matches. A term that most of the table's columns have says little."""
    shared = {name: _column_terms(name, entry) & terms for name, entry in columns.items()}
    counts = Counter(term for found in shared.values() for term in found)
    return {name: sum(math.log(len(columns) / counts[term]) for term in found) for name, found in shared.items()}


def _named_tables(case: SqlGenerationContext, scores: dict[str, float]) -> list[str]:
    """The fewest tables that hold what the question names."""
    reading, tables = case.reading, case.database.catalog.tables
    held_by = ({m.table for m in token.meanings if m.table} for token in (*reading.terms, *reading.of_kind("value")))
    by_name = {name for token in reading.of_kind("table") for name in token.names if name in tables}
    # A word that very many tables have picks none of them.
    wanted = [holders for holders in held_by if 0 < len(holders) <= _SMALL_TABLES]
    chosen = sorted(by_name)[:_MAX_FOUND]
    while wanted := [holders for holders in wanted if holders.isdisjoint(chosen)]:
        counts = Counter(name for holders in wanted for name in sorted(holders))
        ranks = {n: (counts[n], bool(reading.periods and tables[n].date_column), scores[n]) for n in counts}
        chosen.append(max(ranks, key=ranks.__getitem__))
    return chosen


def _is_small(catalog: Catalog) -> bool:
    columns = sum(len(table.columns) for table in catalog.tables.values())
    return len(catalog.tables) <= _SMALL_TABLES and columns <= _SMALL_COLUMNS


def _in_english(terms: frozenset[str]) -> frozenset[str]:
    """The English senses of Chinese terms. Both sides of a search get them, so either language finds the other."""
    words = (term for term in terms if has_han(term) and len(term) > 1 and not term.startswith("#"))
    return frozenset().union(*(terms_of(sense) for word in words for sense in senses_of(word)[:_MAX_SENSES]))


def _own_terms(name: str, entry: CatalogEntry) -> frozenset[str]:
    return terms_of(" ".join([name, *entry.names, entry.description]))


def _column_terms(name: str, entry: Column) -> frozenset[str]:
    return _own_terms(name, entry).union(*(terms_of(" ".join(names)) for names in entry.values.values()))


class _TableSearchIndex:
    def __init__(self, catalog: Catalog) -> None:
        self._names = {name.lower(): name for name in catalog.tables}
        self._weights: dict[str, dict[str, int]] = defaultdict(dict)
        self._links: dict[str, set[str]] = {name: set() for name in catalog.tables}
        self._targets: dict[str, set[str]] = {name: set() for name in catalog.tables}
        translated = (lambda terms: terms) if _is_small(catalog) else (lambda terms: terms | _in_english(terms))
        for name, table in catalog.tables.items():
            for column, entry in table.columns.items():
                for term in translated(_column_terms(column, entry)):
                    self._weights[term][name] = 1
                if target := target_of(entry, catalog)[0]:
                    self._targets[name].add(target)
                    self._links[name].add(target)
                    self._links[target].add(name)
            for term in translated(_own_terms(name, table)):
                self._weights[term][name] = _TABLE_NAME_WEIGHT

    def known(self, names: Iterable[str]) -> list[str]:
        spellings = (self._names.get(n.lower()) or self._names.get(n.lower().rpartition(".")[2]) for n in names)
        return list(dict.fromkeys(filter(None, spellings)))

    def scores(self, terms: frozenset[str]) -> dict[str, float]:
        scores: dict[str, float] = defaultdict(float)
        for term in sorted(terms):
            holders = self._weights.get(term, {})
            for name, weight in holders.items():
                scores[name] += weight * math.log(len(self._names) / len(holders))
        return scores

    def with_joining(self, tables: list[str]) -> list[str]:
        """`tables`, and those on the shortest way between two that are not joined yet."""
        chosen = list(tables)
        for start, end in combinations(tables, 2):
            if self._path(start, end, set(chosen), len(chosen)) is None:
                path = self._path(start, end, set(self._links), _MAX_JOIN_STEPS) or []
                chosen += [name for name in path if name not in chosen]
        return chosen

    def neighbours(self, tables: list[str], scores: dict[str, float]) -> list[str]:
        """The tables that `tables` refer to, which hold the names; then those that refer to them, where few do."""
        targets = {other for name in tables for other in self._targets[name]}
        others = {other for name in tables if len(self._links[name]) <= _MAX_FOUND for other in self._links[name]}
        ranked = sorted((targets | others) - set(tables), key=lambda name: (name not in targets, -scores[name], name))
        return ranked[:_MAX_NEIGHBOURS]

    def _path(self, start: str, end: str, among: set[str], steps: int) -> list[str] | None:
        paths: dict[str, list[str]] = {start: []}
        frontier = [start]
        for _ in range(steps):
            reached = {
                n: [*paths[name], n] for name in frontier for n in sorted(self._links[name] & among - set(paths))
            }
            if end in reached:
                return reached[end]
            paths |= reached
            frontier = list(reached)
        return None


_INDEXES: WeakKeyDictionary[Database, _TableSearchIndex] = WeakKeyDictionary()


def _index_of(database: Database) -> _TableSearchIndex:
    if database not in _INDEXES:
        _INDEXES[database] = _TableSearchIndex(database.catalog)
    return _INDEXES[database]
