"""What every stage of generation is given."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from qwen_assistant.language.periods import unread_dates
from qwen_assistant.sql.catalog.vocabulary.reading import Reading
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.generation.request import Request


@dataclass(frozen=True)
class Case:
    request: Request
    reading: Reading
    database: Database
    today: date

    @property
    def dialect(self) -> str:
        """The one that writers write."""
        return self.request.dialect or self.database.dialect

    @cached_property
    def unread_dates(self) -> list[str]:
        """Words that look like a date, but that code could not turn into days."""
        # A stored name may hold a month or a season.
        names = [token.text for token in (*self.reading.terms, *self.reading.of_kind("value"))]
        found = unread_dates(self.reading.question, self.reading.periods)
        return [words for words in found if not any(words in name for name in names)]
