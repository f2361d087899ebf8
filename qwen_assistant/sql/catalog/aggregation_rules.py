"""The catalog's rules on how measures aggregate: the columns that each needs, and its description for the owner."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import sqlglot
from sqlglot import exp

from qwen_assistant.errors import ProjectError, one_line
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.entries import Catalog, Column, Table

COLUMN_KEYS = ("once_per", "level", "ratio", "apart_by", "left_out", "total_values")


@dataclass(frozen=True)
class AggregationRule:
    """One thing that the catalog says of a table's totals."""

    table: str
    # The catalog's key.
    key: str
    columns: tuple[str, ...]
    values: tuple[str, ...]
    is_unsure: bool = False

    def text(self, language: Language = "en") -> str:
        key = "signed" if self.values == self.columns and self.key == "apart_by" else self.key
        key += "_alone" * (key == "level" and not self.values)
        line = say(f"rule_{key}", language, columns=join(self.columns, language), values=join(self.values, language))
        return say("rule_unsure" if self.is_unsure else "rule", language, table=self.table, line=line)


def ratio_parts(ratio: str, dialect: str) -> list[str]:
    """The columns that a `ratio` names. Raises ProjectError."""
    with suppress(sqlglot.errors.SqlglotError):
        formula = sqlglot.parse_one(ratio, dialect=dialect)
        if formula.find(exp.AggFunc) and not formula.find(exp.Select, exp.Window, exp.Alias):
            return [column.name for column in formula.find_all(exp.Column)]
    raise ProjectError(f"A ratio is a formula such as sum(a) / sum(b), which '{one_line(ratio, limit=80)}' is not.")


def columns_needed(key: str, entry: Column, table: Table, dialect: str) -> list[str]:
    """The other columns that one of `COLUMN_KEYS` speaks of."""
    if key == "ratio" and entry.ratio:
        return ratio_parts(entry.ratio, dialect)
    if key == "level" and entry.level:
        return [*table.levels_of, *table.sequence]
    return list(_values(key, entry, table)) if key in ("once_per", "apart_by") and getattr(entry, key) else []


def rules_in(catalog: Catalog, before: Catalog | None = None) -> list[AggregationRule]:
    """The catalog's aggregation rules; with `before`, only the new ones."""
    known = set(rules_in(before)) if before else set()
    return [rule for name, table in catalog.tables.items() for rule in _rules_of(name, table) if rule not in known]


def _rules_of(name: str, table: Table) -> Iterator[AggregationRule]:
    if table.counted_by:
        yield AggregationRule(name, "counted_by", (table.counted_by,), ())
    alike = defaultdict(list)
    for key in COLUMN_KEYS:
        for column, entry in table.columns.items():
            if getattr(entry, key) and (entry.measure or key != "once_per"):
                alike[key, _values(key, entry, table), entry.unsure].append(column)
    yield from (
        AggregationRule(name, key, tuple(columns), values, unsure) for (key, values, unsure), columns in alike.items()
    )


def _values(key: str, entry: Column, table: Table) -> tuple[str, ...]:
    value = table.levels_of if key == "level" else getattr(entry, key)
    return (value,) if isinstance(value, str) else tuple(value)
