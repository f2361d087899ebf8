"""An index of the ways to refer to a catalog's tables, columns, metrics and coded values."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from qwen_assistant.language.words import has_han, lexicon
from qwen_assistant.sql.catalog.entries import Catalog, Column, Table
from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.catalog.values import ValueIndex
from qwen_assistant.sql.catalog.vocabulary import aliases
from qwen_assistant.sql.catalog.vocabulary.spelling import (
    Words,
    as_written,
    canonical,
    name_words,
    phrases_by_class,
    plain_parts,
    singulars,
    stemmed,
)
from qwen_assistant.sql.catalog.vocabulary.tokens import TokenMeaning

YES = ("t", "y", "yes", "true", "1", "是")
NO = ("f", "n", "no", "false", "0", "否")
_COUNTED = re.compile("([笔单次件张台场趟票户间座辆班盒瓶杯箱份套袋包桶本只条枝支束株棵头尾双亩节页])[数量次夜]$")
_BRACKETED = re.compile(r"[(（](\w{1,3})[)）]$")
_FLAG_WORDS = ("is", "has", "是否")
_STATE = re.compile(r"(?i)(?:in)?active|(?:un)?paid|[a-z]{3,}[^e]ed|[a-z]{3,}able|[a-z]+\?")


class CatalogTermIndex:
    def __init__(self, catalog: Catalog, values: ValueIndex) -> None:
        self._catalog = catalog
        self._values = values
        self._meanings: dict[frozenset[str], dict[TokenMeaning, float]] = defaultdict(dict)
        self._hinted: dict[str, list[TokenMeaning]] = defaultdict(list)
        self._orders: set[Words] = set()
        for name, table in catalog.tables.items():
            self._add_table(name, table)
        for name, metric in catalog.metrics.items():
            for words in _spellings([name, *metric.names]):
                self._add(words, TokenMeaning("metric", name, metric.table), 0)
        for meanings in self._meanings.values():
            _drop_far_fetched(meanings, catalog)
        self._names_with: dict[str, set[frozenset[str]]] = defaultdict(set)
        for key in self._meanings:
            for word in key:
                self._names_with[word].add(key)
        self.words = frozenset(self._names_with)
        self.synonyms = self._synonyms()
        self.singulars = frozenset(singulars(tuple(part for name in _names(catalog) for part in plain_parts(name))))

    def named(self, words: Words) -> dict[TokenMeaning, float]:
        """What these words name, with costs. English words may come in any order, but 渠道报修 is not 报修渠道."""
        chinese = tuple(filter(has_han, words))
        return self._meanings.get(frozenset(words), {}) if len(chinese) < 2 or chinese in self._orders else {}

    def are_in_one_name(self, words: Words) -> bool:
        names = min((self._names_with.get(word, set()) for word in words), key=len)
        return any(name.issuperset(words) for name in names)

    def hinted_by(self, written: Words) -> list[TokenMeaning]:
        return [meaning for hint in _hints().get(stemmed(written), ()) for meaning in self._hinted.get(hint, ())]

    def is_an_amount(self, meaning: TokenMeaning) -> bool:
        columns = self._catalog.tables[meaning.table].columns
        return meaning.kind == "metric" or (meaning.kind == "column" and bool(columns[meaning.column].measure))

    def _add(self, words: Words, meaning: TokenMeaning, cost: float) -> None:
        if len(words) > 1 and not words[0].isascii():
            self._orders.add(tuple(filter(has_han, words)))
        known = self._meanings[frozenset(words)]
        known[meaning] = min(cost, known.get(meaning, cost))

    def _add_table(self, name: str, table: Table) -> None:
        meaning = TokenMeaning("table", name, name)
        spellings = _spellings([name, *table.names])
        for words in spellings:
            for alias, cost in aliases.table_aliases(words):
                self._add(alias, meaning, cost)
        self._add((canonical("".join(plain_parts(name))),), meaning, 0)
        if amount := aliases.amount_named_by(name, table):
            self._add(name_words(name), TokenMeaning("column", amount, name, amount), 0.5)
        table_words = tuple(word for words in spellings for word in words)
        for column, entry in table.columns.items():
            self._add_column(TokenMeaning("column", column, name, column), entry, table_words)
        for hint, column, cost in aliases.hints_in(name, table):
            self._hinted[hint].append(TokenMeaning("column", column, name, column, cost))
        if table.name_column:
            self._add(("#name",), TokenMeaning("column", table.name_column, name, table.name_column), 0.3)
        if table.name_column and aliases.has_cue([aliases.head_of(spellings[0])[-2:]] if spellings else [], "firm"):
            self._hinted["#firm"].append(meaning.at(1.0))

    def _add_column(self, meaning: TokenMeaning, entry: Column, table_words: Words) -> None:
        target, key = target_of(entry, self._catalog)
        linked = self._catalog.tables.get(target) if target != meaning.table else None
        target_names = _spellings([target, *linked.names]) if linked else []
        # A link's short name, such as "shop" for shop_id, means the table that it leads to.
        taken = {frozenset(alias) for words in target_names for alias, _ in aliases.table_aliases(words)}
        is_a_state = _STATE.fullmatch(meaning.column) and not (entry.measure or entry.is_date or target or entry.values)
        for words in _spellings([meaning.column, *entry.names]):
            for alias, cost in aliases.column_aliases(words, table_words, entry):
                if frozenset(alias) not in taken:
                    self._add(alias, meaning, cost + 0.1 * bool(target))
            if target_names and frozenset(words) not in taken:
                self._add(words, TokenMeaning("column", key, target, key), 0)
            # "Active members" are those for whom it is true.
            if (words[0] in _FLAG_WORDS and words[1:]) or entry.type == "BOOLEAN" or is_a_state:
                self._add_flag(words[words[0] in _FLAG_WORDS :], meaning, entry)
        self._add((canonical("".join(plain_parts(meaning.column))),), meaning, 0.1 * bool(target))
        # 多少单 for 订单数, and 多少度 for 用电量(度)
        counted = _COUNTED.search(next(iter(entry.names), meaning.column))
        units = {entry.unit or "".join(_BRACKETED.findall(meaning.column)): 1.0, counted[1] if counted else "": 0.9}
        if entry.measure == "sum" and not aliases.has_cue([meaning.column], "aside"):
            for unit in filter(has_han, units.keys() - {"元", "个"}):
                self._add((unit,), meaning, units[unit])

    def _add_flag(self, words: Words, flag: TokenMeaning, entry: Column) -> None:
        """Adds the words for a flag's values: "paid" for yes, and "unpaid" or 未付款 for no."""
        if yes := self._flag_value(flag, entry, YES):
            self._add(words, replace(flag, kind="value", name=yes), 0)
        if yes and len(words) == 1 and (no := self._flag_value(flag, entry, NO)):
            word = words[0].removeprefix("已") if has_han(words[0]) else plain_parts(flag.column)[-1]
            for prefix in ("未", "没", "没有") if has_han(word) else ("un", "in"):
                self._add((canonical(prefix + word),), replace(flag, kind="value", name=no), 0)

    def _flag_value(self, flag: TokenMeaning, entry: Column, spellings: tuple[str, ...]) -> str | None:
        if not entry.is_text:
            return spellings[3] if entry.type == "BOOLEAN" else spellings[4] if entry.is_number else None
        return next((v for v in self._values.of(flag.table, flag.column) if v.lower() in spellings), None)

    def _synonyms(self) -> dict[Words, list[tuple[Words, bool]]]:
        """For each phrase of the lexicon, its synonyms that this catalog uses, and whether they must be amounts."""
        found: dict[Words, list[tuple[Words, bool]]] = defaultdict(list)
        for section in ("amount_synonyms", "synonyms", "value_synonyms"):
            for phrases in phrases_by_class(section).values():
                used = {w for w in map(name_words, phrases) if self.words.issuperset(w) and w != ("#record",)}
                for phrase in phrases if used else ():
                    found[singulars(as_written(phrase))] += [(w, section == "amount_synonyms") for w in sorted(used)]
        return found


@cache
def _hints() -> dict[Words, list[str]]:
    found = defaultdict(list)
    for phrase, hint in lexicon("hints"):
        found[stemmed(as_written(phrase))].append(hint)
    return dict(found)


def _spellings(names: list[str]) -> list[Words]:
    return [name_words(name) for name in names if plain_parts(name)]


def _drop_far_fetched(meanings: dict[TokenMeaning, float], catalog: Catalog) -> None:
    """A column's own name is not part of its table's; and where 站 is the table of 油站, it is no 油站日报."""
    is_a_column = any(m.kind != "table" and not cost for m, cost in meanings.items())
    is_a_thing = any(m.kind == "table" and catalog.tables[m.table].name_column for m in meanings)
    for meaning, cost in list(meanings.items()):
        is_a_log = meaning.kind == "table" and not catalog.tables[meaning.table].name_column
        if cost >= 1 and meaning.kind == "table" and (is_a_column or (is_a_log and is_a_thing)):
            del meanings[meaning]


def _names(catalog: Catalog) -> Iterator[str]:
    for name, metric in catalog.metrics.items():
        yield from (name, *metric.names)
    for name, table in catalog.tables.items():
        yield from (name, *table.names)
        for column, entry in table.columns.items():
            yield from (column, *entry.names)
