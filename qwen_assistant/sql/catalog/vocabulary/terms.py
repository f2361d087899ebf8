"""Every way to refer to a catalog's tables, columns, metrics and coded values, by its words in any order."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from qwen_assistant.language.glossary import senses_of
from qwen_assistant.language.words import has_han, lexicon
from qwen_assistant.sql.catalog.meanings import Catalog, Column, Table
from qwen_assistant.sql.catalog.references import target_of
from qwen_assistant.sql.catalog.values import ValueIndex
from qwen_assistant.sql.catalog.vocabulary.aliases import (
    amount_named_by,
    aside_cost,
    column_aliases,
    has_cue,
    head_of,
    hints_in,
    table_aliases,
)
from qwen_assistant.sql.catalog.vocabulary.reading import Meaning
from qwen_assistant.sql.catalog.vocabulary.spelling import (
    Words,
    as_written,
    canonical,
    name_words,
    plain_parts,
    singulars,
)

YES = ("t", "y", "yes", "true", "1", "是")
NO = ("f", "n", "no", "false", "0", "否")
_COUNTED = re.compile("([笔单次件张台场趟票户间座辆班盒瓶杯箱份套袋包桶本只条枝支束株棵头尾双亩节页])[数量次夜]$")
_BRACKETED = re.compile(r"[(（](\w{1,3})[)）]$")
_FLAG_WORDS = ("is", "has", "是否")
_STATE = re.compile(r"(?i)(?:in)?active|(?:un)?paid|[a-z]{3,}[^e]ed|[a-z]{3,}able|[a-z]+\?")


class Terms:
    def __init__(self, catalog: Catalog, values: ValueIndex) -> None:
        self._catalog = catalog
        self._values = values
        self._known = _whole_words(catalog)
        self._meanings: dict[frozenset[str], dict[Meaning, float]] = defaultdict(dict)
        self._hints: dict[str, dict[Meaning, float]] = defaultdict(dict)
        self._has_log = any(table.date_column and not table.name_column for table in catalog.tables.values())
        self._chinese_amounts: list[tuple[str, Meaning]] = []
        self._orders: set[Words] = set()
        self._chinese_names: dict[str, Words] = {}
        for name, table in catalog.tables.items():
            self._add_table(name, table)
        for name, metric in catalog.metrics.items():
            for words in self._spellings([name, *metric.names]):
                self._add(words, Meaning("metric", name, metric.table), 0)
        for key, meanings in self._meanings.items():
            _drop_far_fetched(key, meanings, catalog)
        self.words = frozenset(word for key in self._meanings for word in key)
        self.synonyms = self._synonyms()
        # The 油 of 多少升油 only repeats what the tables are about.
        self.echoes = frozenset(c for name in _names(catalog) for c in name if has_han(c)) | {
            phrase for phrase, kind in lexicon("generic") if kind == "#record" and has_han(phrase) and phrase != "流水"
        }
        self.singulars = frozenset(singulars(tuple(part for name in _names(catalog) for part in plain_parts(name))))

    def named(self, words: Words) -> dict[Meaning, float]:
        return self._meanings.get(frozenset(words), {})

    def is_out_of_order(self, words: Words) -> bool:
        """English may turn a name round, as in "level of membership". In Chinese, 渠道报修 is not 报修渠道."""
        chinese = tuple(filter(has_han, words))
        return len(chinese) > 1 and chinese not in self._orders

    def shortened_to(self, word: str) -> list[Meaning]:
        """The amounts whose names hold each of its characters: 放款 for 贷款发放额."""
        return [meaning for name, meaning in self._chinese_amounts if set(word) <= set(name)]

    def hinted(self, hint: str) -> dict[Meaning, float]:
        return self._hints.get(hint, {})

    @cached_property
    def by_sense(self) -> dict[Words, list[tuple[Words, int]]]:
        """The catalog's Chinese words under their English senses, with how usual each sense is."""
        found: dict[Words, list[tuple[Words, int]]] = defaultdict(list)
        chinese = self._chinese_names | {word: (word,) for word in self.words if has_han(word) and len(word) > 1}
        for text, words in chinese.items():
            for rank, sense in enumerate(senses_of(text)[:4]):
                found[singulars(as_written(sense))].append((words, rank))
        return found

    def _spellings(self, names: list[str]) -> list[Words]:
        spellings = []
        for name in filter(plain_parts, names):
            spellings.append(name_words(name, self._known))
            if has_han(name):
                self._chinese_names[name] = spellings[-1]
        return spellings

    def _add(self, words: Words, meaning: Meaning, cost: float) -> None:
        if len(words) > 1 and not words[0].isascii():
            self._orders.add(tuple(filter(has_han, words)))
        known = self._meanings[frozenset(words)]
        known[meaning] = min(cost, known.get(meaning, cost))

    def _add_table(self, name: str, table: Table) -> None:
        meaning = Meaning("table", name, name)
        spellings = self._spellings([name, *table.names])
        for words in spellings:
            for alias, cost in table_aliases(words):
                self._add(alias, meaning, cost)
        self._add((canonical("".join(plain_parts(name))),), meaning, 0)
        for text in filter(has_han, (name, *table.names)):
            # Where the words of 维修工单 end is anyone's guess.
            if len(text) > 3 and not canonical(text[-2:]).startswith("#"):
                self._add((text[-2:],), meaning, 1.0)
            if text[-1] in "单票":
                self._add((text[-1],), meaning, 1.0)
        self._add_rows_by_key(meaning, table)
        self._add_as_amount(name, table)
        # Beside a log of visits, "how many people" does not count the staff.
        is_people = has_cue([name], "clients") or (has_cue([name], "staff") and not self._has_log)
        if is_people and (table.name_column or not table.date_column):
            self._hints["#people"][meaning] = 1.4
        table_words = tuple(word for words in spellings for word in words)
        for column, entry in table.columns.items():
            self._add_column(Meaning("column", column, name, column), entry, table_words)
        for hint, column, cost in hints_in(name, table):
            self._hints[hint][Meaning("column", column, name, column)] = cost
        if table.name_column:
            self._add(("#name",), Meaning("column", table.name_column, name, table.name_column), 0.3)
        if table.name_column and has_cue([head_of(spellings[0])[-2:]] if spellings else [], "firm"):
            self._hints["#firm"][meaning] = 1.5
        if has_cue([name], "staff") and table.name_column:
            self._hints["#staff"][meaning] = 0.9

    def _add_as_amount(self, name: str, table: Table) -> None:
        if amount := amount_named_by(name, table):
            self._add(name_words(name, self._known), Meaning("column", amount, name, amount), 0.5)

    def _add_rows_by_key(self, meaning: Meaning, table: Table) -> None:
        """Each row of a log whose key is 学员编号 is a 学员."""
        if len(table.primary_key) != 1 or table.name_column or not has_han(key := table.primary_key[0]):
            return
        *stem, ending = name_words(key)
        if (
            len(stem) == 1
            and ending in ("#id", "#code")
            and has_cue(stem, "clients")
            and not table.columns[key].references
        ):
            self._add(tuple(stem), meaning, 0.3)
            self._hints["#people"][meaning] = 1.0

    def _add_column(self, meaning: Meaning, entry: Column, table_words: Words) -> None:
        target, key = target_of(entry, self._catalog)
        tables = self._catalog.tables
        target_names = (
            self._spellings([target, *tables[target].names]) if target in tables and target != meaning.table else []
        )
        # A link's short name, such as "shop" for shop_id, means the table that it leads to.
        taken = {frozenset(alias) for words in target_names for alias, cost in table_aliases(words) if cost <= 1.2}
        self._add_as_adjective(meaning, entry)
        for words in self._spellings([meaning.column, *entry.names]):
            for alias, cost in column_aliases(words, table_words, entry):
                is_role = target_names and alias == _role_in(words, entry)
                if frozenset(alias) not in taken:
                    self._add(
                        alias,
                        Meaning("table", target, target) if is_role else meaning,
                        cost + 0.1 * bool(target),
                    )
            if target_names and frozenset(words) not in taken:
                self._add(words, Meaning("column", key, target, key), 0.2)
            if words[0] in _FLAG_WORDS and len(words) > 1 and self._flag_value(meaning, entry, YES):
                self._add_flag(words[1:], meaning, entry)
        if len(parts := plain_parts(meaning.column)) > 1:
            self._add((canonical("".join(parts)),), meaning, 0.1 * bool(target))
        if entry.measure == "sum" and has_han(name := next(iter(entry.names), meaning.column)):
            self._chinese_amounts.append((name, meaning))
            if counted := _COUNTED.search(name):
                self._add((counted[1],), meaning, 0.9 + aside_cost(meaning.column))
        unit = entry.unit or "".join(_BRACKETED.findall(meaning.column))
        if entry.measure == "sum" and has_han(unit) and unit not in ("元", "个"):
            self._add((unit,), meaning, 1.0 + aside_cost(meaning.column))

    def _add_as_adjective(self, flag: Meaning, entry: Column) -> None:
        """ "Active members" are those for whom it is true."""
        is_a_state = _STATE.fullmatch(flag.column) and not (entry.measure or entry.is_date or entry.references)
        if entry.type == "BOOLEAN" or (is_a_state and not entry.values):
            for words in self._spellings([flag.column, *entry.names]):
                self._add_flag(words, flag, entry)

    def _add_flag(self, words: Words, flag: Meaning, entry: Column) -> None:
        """ "Paid" for its yes, and "unpaid" or 未付款 for its no."""
        if yes := self._flag_value(flag, entry, YES):
            self._add(words, replace(flag, kind="value", name=yes), 0)
        if yes and len(words) == 1 and (no := self._flag_value(flag, entry, NO)):
            word = words[0].removeprefix("已") if has_han(words[0]) else plain_parts(flag.column)[-1]
            for prefix in ("未", "没", "没有") if has_han(word) else ("un", "in"):
                self._add((canonical(prefix + word),), replace(flag, kind="value", name=no), 0)

    def _flag_value(self, flag: Meaning, entry: Column, spellings: tuple[str, ...]) -> str | None:
        if not entry.is_text:
            return spellings[3] if entry.type == "BOOLEAN" else spellings[4] if entry.is_number else None
        return next((v for v in self._values.of(flag.table, flag.column) if v.lower() in spellings), None)

    def _synonyms(self) -> dict[Words, list[tuple[Words, bool]]]:
        """For each phrase of the lexicon, its fellows that this catalog uses, and whether they must be columns."""
        found: dict[Words, list[tuple[Words, bool]]] = defaultdict(list)
        for section in ("amount_synonyms", "synonyms"):
            lines: dict[str, list[str]] = defaultdict(list)
            for phrase, line in lexicon(section):
                lines[line].append(phrase)
            for phrases in lines.values():
                used = {w for w in map(name_words, phrases) if self.words.issuperset(w) and w != ("#record",)}
                for phrase in phrases if used else ():
                    found[singulars(as_written(phrase))] += [(w, section == "amount_synonyms") for w in sorted(used)]
        return found


def _role_in(link: Words, entry: Column) -> Words | None:
    """What `buyer_id`, or a `buyer` that holds numbers, calls the rows that it refers to."""
    if link[-1] == "#id":
        return link[:-1]
    return link if entry.is_number and not any(word.startswith("#") for word in link) else None


def _drop_far_fetched(key: frozenset[str], meanings: dict[Meaning, float], catalog: Catalog) -> None:
    """Where 站 can be the table of 油站, it is neither the column 站长 nor the table of 油站日报."""
    things = [cost for m, cost in meanings.items() if m.kind == "table" and catalog.tables[m.table].name_column]
    is_a_character = len("".join(key)) == 1 and any(m.kind == "table" for m in meanings)
    for meaning, cost in list(meanings.items()) if things or is_a_character else ():
        is_its_log = meaning.kind == "table" and not catalog.tables[meaning.table].name_column
        is_a_thing = things and is_a_character and key.isdisjoint("单票")
        is_label = meaning.kind == "column" and not catalog.tables[meaning.table].columns[meaning.column].measure
        is_outdone = is_its_log and cost and (is_a_thing or cost >= min(things, default=9))
        if is_outdone or (is_a_character and meaning.column and cost >= 1.2 and (is_label or things)):
            del meanings[meaning]


def _names(catalog: Catalog) -> Iterator[str]:
    for name, metric in catalog.metrics.items():
        yield from (name, *metric.names)
    for name, table in catalog.tables.items():
        yield from (name, *table.names)
        for column, entry in table.columns.items():
            yield from (column, *entry.names)


def _whole_words(catalog: Catalog) -> frozenset[str]:
    parts = {part for name in set(_names(catalog)) for part in plain_parts(name) if part.isascii() and len(part) > 2}
    return frozenset(parts | {part.removesuffix("s") for part in parts})
