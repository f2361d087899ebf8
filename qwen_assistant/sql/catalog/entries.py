"""catalog.yaml: what the tables mean, in their owner's words."""

import re
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from qwen_assistant.files import ConfigSchema, read_config
from qwen_assistant.language.words import Language, has_han

CATALOG_VERSION: Literal[2] = 2
CATALOG_FILE = "catalog.yaml"
_NUMBER_TYPE = re.compile(r"U?(?:TINY|SMALL|BIG|HUGE)?INT(?:EGER)?$|DECIMAL[^[]*$|DOUBLE$|FLOAT$")

# A table and a column.
ColumnRef = tuple[str, str]
Sign = Literal[1, -1]


class CatalogEntry(ConfigSchema):
    # What people call it. The first name in each language is the one that replies use.
    names: list[str] = Field(default_factory=list)
    # More words for it, which questions may use and replies never do.
    synonyms: list[str] = Field(default_factory=list)
    description: str = ""
    # A model wrote some of the entry, and its owner has not gone over it.
    drafted: bool = False

    def name_in(self, language: Language, fallback: str) -> str:
        return _display_name(self.names, self.synonyms, language, fallback)

    def with_synonyms_merged(self) -> Self:
        if not self.synonyms:
            return self
        more = [word for word in self.synonyms if word not in self.names]
        return self.model_copy(update={"names": [*self.names, *more], "synonyms": more})


class Column(CatalogEntry):
    unit: str | None = None
    # "sum": amounts that add up. "value": numbers that do not, such as prices. Anything else labels a row.
    measure: Literal["sum", "value"] | None = None
    # A stored value or code, and what people call it.
    values: dict[str, list[str]] = Field(default_factory=dict)
    # More words for a stored value, which replies never use.
    value_synonyms: dict[str, list[str]] = Field(default_factory=dict)
    # "table.column"
    references: str | None = None
    # How a date is stored, where the column's type is not a date: 20250131, seconds or milliseconds, or ISO text.
    # A month, read as its first day: 202501; 2025-01, 2025/1 or 2025年1月; or Jan 2025.
    date_format: Literal["yyyymmdd", "epoch_s", "epoch_ms", "iso", "yyyymm", "yyyy-mm", "mon yyyy"] | None = None
    # Its values are kept out of prompts. Left out, it is judged from the column's names and values.
    personal: bool | None = None

    # How it adds up. A key that is left out may be drafted by an import; one that is empty or false is switched off.
    # An id, such as an order's, all of whose rows share this value.
    once_per: str | None = None
    # Stock, a balance or a running total: its figure for a period is the last value of each thing.
    level: bool | None = None
    # Of a running level: the columns that each row adds to it (1) or takes from it (-1). They tell a day's last row.
    moved_by: dict[str, Sign] | None = None
    # The figure of several rows, for a rate whose parts are stored: 100 * sum(orders) / sum(clicks).
    ratio: str | None = None
    # Columns, such as a currency, across whose values it is not added. Its own name stands for its sign.
    apart_by: list[str] | None = None
    # Stored values whose rows are left out of totals, and those that only sound as if they should be.
    left_out: list[str] | None = None
    kept: list[str] = Field(default_factory=list)
    # Stored values whose rows are the totals of other rows.
    total_values: list[str] | None = None
    # Those keys are guesses, so a query that goes against them is only doubted.
    unsure: bool = False

    # Read from the database.
    type: str = ""

    @property
    def is_text(self) -> bool:
        return self.type.startswith(("VARCHAR", "ENUM"))

    @property
    def is_date(self) -> bool:
        return self.date_format is not None or self.type.startswith(("DATE", "TIMESTAMP"))

    @property
    def is_number(self) -> bool:
        return bool(_NUMBER_TYPE.match(self.type)) and not self.date_format

    def value_name_in(self, language: Language, value: str) -> str:
        return _display_name(self.values.get(value, []), self.value_synonyms.get(value, []), language, value)

    def with_synonyms_merged(self) -> Self:
        merged = super().with_synonyms_merged()
        if not self.value_synonyms:
            return merged
        names = self.values
        more = {v: [w for w in words if w not in names.get(v, ())] for v, words in self.value_synonyms.items()}
        values = names | {value: [*names.get(value, ()), *words] for value, words in more.items()}
        return merged.model_copy(update={"values": values, "value_synonyms": more})


class Table(CatalogEntry):
    # The schema and the stored name, for a server's table outside the default schema.
    location: list[str] | None = Field(default=None, min_length=2, max_length=2)
    columns: dict[str, Column] = Field(default_factory=dict)
    # The columns that tell one row from another.
    primary_key: list[str] = Field(default_factory=list)
    # The column that answers "which one?".
    name_column: str | None = None
    # A condition that every query on the table gets.
    standing_filter: str | None = None
    # The column that "last month" applies to.
    date_column: str | None = None
    # The unit of a count of its rows.
    row_unit: str | None = None
    # The id that its rows are the lines of, such as an order's.
    counted_by: str | None = None
    # The columns that name the thing that a level is of. With none, the table follows one thing.
    levels_of: list[str] = Field(default_factory=list)
    # The columns that put one thing's rows in order, where the date alone does not.
    ordered_by: list[str] = Field(default_factory=list)

    @property
    def sequence(self) -> list[str]:
        return self.ordered_by or ([self.date_column] if self.date_column else [])

    def with_synonyms_merged(self) -> Self:
        columns = {column: entry.with_synonyms_merged() for column, entry in self.columns.items()}
        return super().with_synonyms_merged().model_copy(update={"columns": columns})


class Metric(CatalogEntry):
    table: str
    sql: str
    unit: str | None = None


class VerifiedQuery(ConfigSchema):
    # Wordings, with slots: {period}, {n}, or a column's name for one of its stored values.
    questions: list[str] = Field(min_length=1)
    # Takes $start and $end, $n, or $ and the column's name, for those slots.
    sql: str
    title: dict[Language, str] = Field(default_factory=dict)
    # A result column's name in each language.
    labels: dict[str, dict[Language, str]] = Field(default_factory=dict)
    units: dict[str, str] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _wordings_are_not_blank(self) -> "VerifiedQuery":
        if not all(question.strip() for question in self.questions):
            raise ValueError("a question is blank")
        return self


class ApprovedQuery(VerifiedQuery):
    """One that came from feedback, and is kept in the store."""

    # Whether a model may be shown it. Its words are a user's, and may name rows that this role cannot see.
    may_be_quoted: bool = True


class Catalog(ConfigSchema):
    # Version 1 says nothing of how measures add up. It is brought up to date when its tables are first opened.
    version: Literal[1, 2] = CATALOG_VERSION
    # Words for the business itself, which add nothing to a question about it.
    business_names: list[str] = Field(default_factory=list)
    # Phrases that mean the same in a verified question, under one of them. Those under "filler" mean nothing.
    phrases: dict[str, list[str]] = Field(default_factory=dict)
    tables: dict[str, Table] = Field(default_factory=dict)
    metrics: dict[str, Metric] = Field(default_factory=dict)
    knowledge: list[str] = Field(default_factory=list)
    verified: list[VerifiedQuery] = Field(default_factory=list)

    def with_synonyms_merged(self) -> Self:
        """For reading questions: `names` and `values` hold every word, and the synonyms say which are never shown."""
        tables = {name: table.with_synonyms_merged() for name, table in self.tables.items()}
        metrics = {name: metric.with_synonyms_merged() for name, metric in self.metrics.items()}
        return self.model_copy(update={"tables": tables, "metrics": metrics})


def _display_name(names: list[str], synonyms: list[str], language: Language, fallback: str) -> str:
    return next((name for name in names if has_han(name) == (language == "zh") and name not in synonyms), fallback)


def read_catalog_file(path: Path) -> Catalog:
    return read_config(path, Catalog, 1, CATALOG_VERSION)
