"""One role's database, with the tokenizer and the verified queries for its catalog."""

from datetime import date
from functools import cached_property

from qwen_assistant.language.names import short_names
from qwen_assistant.language.words import PhraseBook, has_han
from qwen_assistant.sql.catalog.entries import VerifiedQuery
from qwen_assistant.sql.catalog.verified import VerifiedQueryMatcher
from qwen_assistant.sql.catalog.vocabulary.tokenizer import QuestionTokenizer
from qwen_assistant.sql.catalog.vocabulary.tokens import TokenizedQuestion, TokenMeaning
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.periods import is_event_table

_MAX_OTHER_COLUMNS, _MAX_OTHER_NAMES = 40, 2_000


class DatabaseWithVocabulary:
    """What a question to the tables needs: a role's database, a QuestionTokenizer and the verified queries."""

    def __init__(self, database: Database, today: date) -> None:
        self.database = database
        self.today = today
        self.reader = QuestionTokenizer(database.catalog, database.values, today)
        self._name_books: dict[tuple[tuple[str, str], ...], PhraseBook[str]] = {}
        self.verified = self.verifying(database.catalog.verified)

    @cached_property
    def logs(self) -> list[str]:
        """The tables of dated events."""
        return [name for name in self.database.catalog.tables if is_event_table(name, self.database)]

    def verifying(self, entries: list[VerifiedQuery]) -> VerifiedQueryMatcher:
        return VerifiedQueryMatcher(self.database.parse, self.reader, entries, self.today)

    def other_names(self, cells: set[str]) -> PhraseBook[str]:
        """Stored names that a reply about `cells` might wrongly bring in: those of the same columns."""
        index = self.database.values
        places = tuple(index.columns_holding(cells))
        if places not in self._name_books:
            others = [place for place in index.columns()[:_MAX_OTHER_COLUMNS] if place not in places]
            own = (short_names(index.of(*place)[:_MAX_OTHER_NAMES]) for place in places)
            # Elsewhere a short value, such as "Open" or 餐饮, is as likely to be just a word.
            long = (
                v for place in others for v in index.of(*place)[:_MAX_OTHER_NAMES] if len(v) > (2 if has_han(v) else 8)
            )
            spelt = [(s, name) for names in own for name, short in names.items() for s in (name, *short)]
            self._name_books[places] = PhraseBook(
                pair for pair in (*spelt, *((v, v) for v in long)) if not pair[1].isdigit()
            )
        return self._name_books[places]

    def read(self, question: str) -> TokenizedQuestion:
        return self.reader.read(question)

    def is_a_figure(self, meaning: TokenMeaning) -> bool:
        columns = self.database.catalog.tables[meaning.table].columns if meaning.column else {}
        return meaning.kind == "metric" or (meaning.column in columns and columns[meaning.column].measure is not None)

    def reaches_ahead(self, reading: TokenizedQuestion) -> bool:
        """Whether a table that the question names has rows dated in the future, as one of bookings has."""
        extents = (self.database.extent(term.meanings[0].table) for term in reading.terms if term.meanings[0].table)
        return any(extent and extent[1] > self.today for extent in extents)
