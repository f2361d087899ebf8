"""The parts that sentences about a result are made of: its names, its labels and its linked figures."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from qwen_assistant.answer import EvidenceLocation, TableEvidence, as_decimal
from qwen_assistant.errors import one_line
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.review.result_columns import names_a_label
from qwen_assistant.summary.figure_links import linked
from qwen_assistant.summary.lines import capitalised, format_cell

_BARE_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")
_HEADER = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)*$")


@dataclass(frozen=True)
class ResultPhraser:
    """Formats a query result's names, labels and figures for sentences. Rows and columns are given by index."""

    table: TableEvidence
    language: Language

    @cached_property
    def measures(self) -> list[int]:
        return [n for n, column in enumerate(self.table.fields) if column.is_measure]

    @cached_property
    def labels(self) -> list[int]:
        return [n for n, column in enumerate(self.table.fields) if not column.is_measure]

    @property
    def period(self) -> str:
        return join((format_days(*days, self.language) for days in self.table.periods), self.language)

    @property
    def count(self) -> str:
        return linked(f"{self.table.total_rows:,}", EvidenceLocation(field="total_rows"))

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.language, **values)

    def commas(self, items: Iterable[str]) -> str:
        return ("，" if self.language == "zh" else ", ").join(items)

    def names_periods(self, text: str) -> bool:
        return all(format_days(*days, self.language) in text for days in self.table.periods)

    def name(self, column: int) -> str:
        return one_line(self.table.fields[column].name.replace("_", " "), limit=60)

    def number(self, row: int, column: int) -> Decimal | None:
        return as_decimal(self.table.rows[row][column])

    def value(self, row: int, column: int) -> str:
        field = self.table.fields[column]
        text = format_cell(self.table.rows[row][column], field, self.language)
        if field.is_measure and field.unit not in ("month", "weekday", "o'clock"):
            is_a_figure = self.number(row, column) is not None
        else:
            is_a_figure = bool(_BARE_NUMBER.fullmatch(text)) and not names_a_label(field.name)
        return linked(text, EvidenceLocation(row=row, column=column)) if is_a_figure else text

    def named_value(self, row: int, column: int) -> str:
        return f"{self.name(column)} {self.value(row, column)}"

    def label(self, row: int, columns: Iterable[int]) -> str:
        return " / ".join(self._label(row, column) for column in columns)

    def _label(self, row: int, column: int) -> str:
        """A cell as a row's label. A bare number, or a date that stands for a week, gets its column's name."""
        field = self.table.fields[column]
        text = format_cell(self.table.rows[row][column], field, self.language)
        if field.name == say("column_year", self.language):
            return self.say("in_year", year=text) if text.isdigit() else text
        is_bare = _BARE_NUMBER.fullmatch(text) or text in ("true", "false") or field.name == say("column_week", "en")
        return self.named_value(row, column) if is_bare else text

    def with_details(self, label: str, details: list[str]) -> str:
        return self.say("with_details", label=label, details=self.commas(details)) if details else label

    def clause(self, column: int, value: str) -> str:
        """ "the revenue was 20 yuan"."""
        name = self.name(column)
        has_no_article = _is_plural(name) or re.match(r"(?:this|last|next|the) ", name)
        key = "figures_come_to" if has_no_article else "figure_was" if self.table.periods else "figure_is"
        return self.say(key, name=self._in_a_sentence(column), value=value)

    def _in_a_sentence(self, column: int) -> str:
        """The column's name inside a sentence: Unit Fee loses its capitals, and its sum is called a total."""
        name, bracket, part = self.name(column).partition(" (")
        header = _HEADER.search(name) if self.language == "en" else None
        if header is None:
            return self.name(column)
        is_a_sum = self.table.fields[column].additive and header[0] == name and "Total" not in name
        lowered = _CAPITALISED.sub(lambda word: word[0].lower(), name)
        return "total " * (is_a_sum and not _is_plural(name)) + lowered + bracket + part

    def dated(self, clauses: str) -> str:
        """The clauses as a sentence, led by the period unless they name it already."""
        if not self.names_periods(clauses):
            start, end = self.table.periods[0]
            key = "on_day" if start == end else "from_days" if len(self.table.periods) == 1 else "for_periods"
            clauses = self.say(key, days=self.period) + clauses
        return self.say("sentence", words=capitalised(clauses))

    def headed(self, subject: str, clauses: str) -> str:
        """The clauses as a sentence, led by a heading of the subject and the period."""
        if not self.names_periods(subject + clauses):
            subject = self.say("in_period", subject=subject, period=self.period)
        return self.say("headed", subject=capitalised(subject), words=clauses)

    def is_ranked(self, column: int) -> bool:
        """Whether its highest and lowest mean anything: no row was cut, and the rows share a unit."""
        table = self.table
        return not (table.is_excerpt or table.is_limited) and any(figure.column == column for figure in table.derived)

    def total(self, column: int) -> str:
        """The column's total, formatted. Empty where the rows do not add up to a whole."""
        for position, figure in enumerate(self.table.derived):
            is_its_total = (figure.kind, figure.column) == ("total", column) and figure.value is not None
            if is_its_total and not self.table.is_excerpt:
                text = format_cell(figure.value, self.table.fields[column], self.language)
                return linked(text, EvidenceLocation(derived=position))
        return ""


def _is_plural(name: str) -> bool:
    return re.search(r"(?<!s)s(?: \(.*\))?$", name) is not None and " of " not in name
