"""From a question to table evidence: a verified query if one matches, else a generated one."""

import re
from dataclasses import replace
from datetime import date

from qwen_assistant.answer import Failure, TableEvidence
from qwen_assistant.errors import ModelError, QueryRefused
from qwen_assistant.language.messages import join, quote, say
from qwen_assistant.language.names import short_names
from qwen_assistant.language.words import Language, PhraseBook, blank, fold, has_han, phrase_book
from qwen_assistant.models.chat_model import Ledger
from qwen_assistant.models.roster import Roster
from qwen_assistant.sql.catalog import Named
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.generation import pipeline
from qwen_assistant.sql.generation.strict_vetting import can_be_vetted
from qwen_assistant.sql.generation.weak_prompt import weak_writer_prompt
from qwen_assistant.sql.generation.writer import generate
from qwen_assistant.sql.reading import Reading, Vocabulary
from qwen_assistant.sql.request import Example, Request
from qwen_assistant.sql.results import evidence_from
from qwen_assistant.sql.verified import Match, VerifiedQueries

_TOOL = TableEvidence.tool
_MAX_LISTED_FIELDS = 12
_WRITE_STATEMENT = re.compile(
    r"^\W*(?:delete\s+from|insert\s+into|update\s+\S+\s+set|(?:drop|alter|create|truncate)\s+(?:table|view|database))\b"
)
_WRITE_REQUEST = re.compile(
    r"^\W*(?:(?:please|can you|could you|now|just)\s+)*"
    r"(?:delete|drop|remove|erase|wipe|truncate|update(?! me)|insert)\b"
    r"|^\W*(?:请|帮我|给我|麻烦|你)*(?:删除|删掉|删去|清空|清除|修改|插入|新增|更新)(?![了的过])"
    r"|[把将].+(?:删除|删掉|删了|清空|清除|改成|改为|更新为|设为)"
)
_NO_SUCH_DAY = re.compile(r"\d{1,2}月\d{1,2}[日号]|\d{4}-\d\d-\d\d|\b\d{1,2}/\d{1,2}(?:/\d+)?")
_ABOUT_DATA = re.compile(r"\b(?:rows?|records?|tables?|data|database|entries)\b|数据|记录|表")


class TableAnswers:
    """One role's way into the tables."""

    def __init__(self, database: Database, today: date) -> None:
        self.database = database
        self.today = today
        self._vocabulary = Vocabulary(database.catalog, database.stored_values)
        self._name_books: dict[tuple[tuple[str, str], ...], PhraseBook[str]] = {}
        self.verified = VerifiedQueries(database, self._vocabulary, today)

    def other_names(self, cells: set[str]) -> PhraseBook[str]:
        """Stored names that a reply about `cells` might wrongly bring in: those of the same columns."""
        places = tuple(place for place, values in self.database.stored_values.items() if not cells.isdisjoint(values))
        if places not in self._name_books:
            self._name_books[places] = PhraseBook(
                (spelling, name)
                for place, values in self.database.stored_values.items()
                for name, others in (short_names(values) if place in places else {v: [] for v in values}).items()
                # Elsewhere a short value, such as "Open" or 餐饮, is as likely to be just a word.
                if not name.isdigit() and (place in places or len(name) > (2 if has_han(name) else 8))
                for spelling in (name, *others)
            )
        return self._name_books[places]

    def read(self, question: str) -> Reading:
        return self._vocabulary.read(question, self.today)

    def asks_to_write(self, question: str) -> bool:
        """For a prompt refusal. What keeps the data safe is the guard."""
        text = fold(question)
        if _WRITE_STATEMENT.search(text):
            return True
        return bool(_WRITE_REQUEST.search(text) and (_ABOUT_DATA.search(text) or self.read(question).terms))

    def answer(self, request: Request, roster: Roster, ledger: Ledger) -> TableEvidence | Failure:
        """Raises ModelError if a model is needed and fails."""
        question, language = request.question, request.language
        if self.asks_to_write(question):
            return Failure(_TOOL, say("read_only", language), "refused")
        reading = self.read(question)
        if match := self.verified.match(reading, language):
            return self._run_verified(match, reading, language)
        model = roster.model("sql_writer", ledger)
        if model is None and roster.choices["sql_writer"] != "none":
            raise ModelError(ledger.problems[-1])
        if model is None or model.profile.weak:
            # Only a capable model can tell a synonym from something that the data lacks.
            if failure := self._not_in_catalog(reading, language):
                return failure
            if model is None:
                return Failure(_TOOL, say("needs_model", language))
            if reading.unknown_words or not reading.terms or not can_be_vetted(reading):
                return Failure(_TOOL, say("needs_stronger_model", language))
            return generate(model, weak_writer_prompt(reading, self.database.catalog), reading, self.database, language)
        near_misses = [Example(wording, sql) for wording, sql in self.verified.similar(reading, count=3)]
        request = replace(request, examples=[*near_misses, *request.examples])
        return pipeline.generate(request, reading, self.database, roster, ledger, self.today)

    def _run_verified(self, match: Match, reading: Reading, language: Language) -> TableEvidence | Failure:
        entry = match.entry
        try:
            return evidence_from(
                match.query,
                self.database,
                reading,
                language,
                method="verified",
                periods=[(period.start, period.end) for period in reading.periods],
                title=match.title(language),
                units={entry.labels.get(name, {}).get(language, name): unit for name, unit in entry.units.items()},
            )
        except QueryRefused as error:
            return Failure(_TOOL, say("query_failed", language, cause=error), "failed")

    def _not_in_catalog(self, reading: Reading, language: Language) -> Failure | None:
        """For a question about something that the catalog has no word for."""
        if written := _NO_SUCH_DAY.search(blank(reading.question, (period.span for period in reading.periods))):
            return Failure(_TOOL, say("which_day", language, words=written[0]), "clarify")
        general = phrase_book("analysis", "stop", "vague_time", "filler", "query")
        lacking = [word for word in reading.unknown_words if not general.covers(word)]
        if not lacking and (reading.terms or reading.of_kind("value")):
            return None
        catalog = self.database.catalog
        named = {meaning.table for token in reading.terms for meaning in token.meanings}
        held: list[Named] = [*catalog.metrics.values()]
        held += [c for name in catalog.tables if name in named for c in catalog.tables[name].columns.values()]
        held += [] if named else catalog.tables.values()
        names = list(dict.fromkeys(filter(None, (entry.name_in(language, "") for entry in held))))
        words = quote(lacking[:4], language)
        reason = say("data_lacks_words", language, words=words) if lacking else say("data_lacks_subject", language)
        listed = say("data_holds", language, fields=join(names[:_MAX_LISTED_FIELDS], language)) if names else ""
        return Failure(_TOOL, reason + listed)
