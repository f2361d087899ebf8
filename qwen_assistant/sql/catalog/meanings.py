"""catalog.yaml: what the tables mean, in their owner's words."""

import re
from typing import Literal

from pydantic import Field, model_validator

from qwen_assistant.files import Schema
from qwen_assistant.language.words import Language, has_han

CATALOG_VERSION = 1
CATALOG_FILE = "catalog.yaml"
_NUMBER_TYPE = re.compile(r"U?(?:TINY|SMALL|BIG|HUGE)?INT(?:EGER)?$|DECIMAL[^[]*$|DOUBLE$|FLOAT$")

# A table and a column.
Place = tuple[str, str]


class Named(Schema):
    # What people call it. The first name in each language is the one that replies use.
    names: list[str] = Field(default_factory=list)
    description: str = ""

    def name_in(self, language: Language, fallback: str) -> str:
        return next((name for name in self.names if has_han(name) == (language == "zh")), fallback)


class Column(Named):
    unit: str | None = None
    # "sum": amounts that add up. "value": numbers that do not, such as prices. Anything else labels a row.
    measure: Literal["sum", "value"] | None = None
    # A stored value or code, and what people call it.
    values: dict[str, list[str]] = Field(default_factory=dict)
    # "table.column"
    references: str | None = None
    # How a date is stored, where the column's type is not a date: 20250131, seconds or milliseconds, or ISO text.
    date_format: Literal["yyyymmdd", "epoch_s", "epoch_ms", "iso"] | None = None
    # Its values are kept out of prompts. Left out, it is judged from the column's names and values.
    personal: bool | None = None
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


class Table(Named):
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


class Metric(Named):
    table: str
    sql: str
    unit: str | None = None


class VerifiedQuery(Schema):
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


class Catalog(Schema):
    # Words for the business itself, which add nothing to a question about it.
    business_names: list[str] = Field(default_factory=list)
    # Phrases that mean the same in a verified question, under one of them. Those under "filler" mean nothing.
    phrases: dict[str, list[str]] = Field(default_factory=dict)
    tables: dict[str, Table] = Field(default_factory=dict)
    metrics: dict[str, Metric] = Field(default_factory=dict)
    knowledge: list[str] = Field(default_factory=list)
    verified: list[VerifiedQuery] = Field(default_factory=list)
