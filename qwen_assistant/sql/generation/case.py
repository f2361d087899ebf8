"""What every stage of generation is given."""

from dataclasses import dataclass
from functools import cached_property

from qwen_assistant.sql.catalog.vocabulary.reading import Reading
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.generation.request import Request
from qwen_assistant.sql.hints import Hints, hints_in


@dataclass(frozen=True)
class Case:
    request: Request
    reading: Reading
    database: Database

    @property
    def dialect(self) -> str:
        """The one that writers write."""
        return self.request.dialect or self.database.dialect

    @cached_property
    def hints(self) -> Hints:
        request = self.request
        return request.hints or hints_in(self.reading, self.database, [request.knowledge, request.common_knowledge])
