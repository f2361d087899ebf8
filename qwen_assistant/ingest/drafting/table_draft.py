"""One table's entry in the catalog while it is drafted, with what it is drafted from."""

from dataclasses import dataclass
from functools import cached_property

from qwen_assistant.ingest.description import TableDescription
from qwen_assistant.ingest.drafting.cues import NameWords, table_words, words_of
from qwen_assistant.ingest.drafting.profiler import TableProfiler
from qwen_assistant.sql.catalog.entries import Table


@dataclass(eq=False)
class TableDraft:
    source: TableDescription
    rows: TableProfiler
    entry: Table

    @property
    def name(self) -> str:
        return self.source.name

    @cached_property
    def wordings(self) -> list[NameWords]:
        return [table_words(name) for name in (self.name, *self.entry.names)]

    def wordings_of(self, column: str) -> list[NameWords]:
        """The column's label, which a person wrote to be read, and then its identifier."""
        return [words_of(name) for name in (*self.entry.columns[column].names, column)]
