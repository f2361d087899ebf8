"""The inputs of SQL generation: the question, its options and examples, and the database."""

from dataclasses import dataclass, field
from functools import cached_property

from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.vocabulary.tokens import TokenizedQuestion
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.hints import QuestionHints, hints_in


@dataclass(frozen=True)
class SqlExample:
    question: str
    sql: str
    tables: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class SqlGenerationRequest:
    question: str
    language: Language
    # The questions before it in the conversation, each with its SQL if it had any.
    earlier: list[SqlExample] = field(default_factory=list)
    # From the user's own words, where `question` is a model's wording of them.
    hints: QuestionHints | None = None
    # Draw every candidate and judge them, rather than stop at two that agree.
    thorough: bool = False
    # The caller wants the SQL: findings are advice, and no row is added or left out.
    as_written: bool = False
    # Cancelled and test rows stay in its totals.
    all_rows: bool = False
    table_list: list[str] = field(default_factory=list)
    knowledge: str = ""
    common_knowledge: str = ""
    # All that there are; the nearest reach a prompt.
    examples: list[SqlExample] = field(default_factory=list)
    # The result's column names, in order, where the question fixes them beyond doubt.
    output_columns: list[str] | None = None
    # Statements that made the test rows in the database, to show to writers and the judge.
    test_rows: str = ""
    # The dialect to write in, where it is not the engine's.
    dialect: str | None = None


@dataclass(frozen=True)
class SqlGenerationContext:
    """What every stage of generation is given: the request, its tokens and the database."""

    request: SqlGenerationRequest
    reading: TokenizedQuestion
    database: Database

    @property
    def dialect(self) -> str:
        """The dialect that writers must use."""
        return self.request.dialect or self.database.dialect

    @cached_property
    def hints(self) -> QuestionHints:
        request = self.request
        return request.hints or hints_in(self.reading, self.database, [request.knowledge, request.common_knowledge])
