"""From a question to table evidence: a verified query if one matches, else a planned one, else a generated one."""

import logging
import re
from dataclasses import replace
from datetime import date

from qwen_assistant.answer import Asked, Failure, TableEvidence, TraceStep
from qwen_assistant.errors import ModelError, QueryRefused, QueryTooCostly
from qwen_assistant.language.messages import say
from qwen_assistant.language.names import short_names
from qwen_assistant.language.words import Language, PhraseBook, fold, has_han, language_of
from qwen_assistant.models.chat_model import Ledger
from qwen_assistant.models.roster import Roster
from qwen_assistant.rules.tables.gaps import what_is_lacking
from qwen_assistant.rules.tables.planned_answers import run_readings, which_measure
from qwen_assistant.rules.tables.planner import Planner, Readings, subject_of
from qwen_assistant.rules.tables.schema import Schema
from qwen_assistant.sql.catalog.meanings import VerifiedQuery
from qwen_assistant.sql.catalog.verified import Match, VerifiedQueries
from qwen_assistant.sql.catalog.vocabulary.reader import Reader
from qwen_assistant.sql.catalog.vocabulary.reading import Meaning, Reading
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.generation import pipeline
from qwen_assistant.sql.generation.request import Example, Request
from qwen_assistant.sql.review.results import evidence_from

Found = TableEvidence | Failure
MAX_FOLLOW_UPS = 30
_TOOL = TableEvidence.tool
_MAX_OTHER_COLUMNS, _MAX_OTHER_NAMES = 40, 2_000
_LOG = logging.getLogger(__name__)
_WRITE_STATEMENT = re.compile(
    r"^\W*(?:delete\s+from|insert\s+into|update\s+\S+\s+set|(?:drop|alter|create|truncate)\s+(?:table|view|database))\b"
)
_WRITE_REQUEST = re.compile(
    r"^\W*(?:(?:please|can you|could you|now|just)\s+)*"
    r"(?:delete|drop|remove|erase|wipe|truncate|update(?! me)|insert)\b"
    r"|^\W*(?:请|帮我|给我|麻烦|你)*(?:删除|删掉|删去|清空|清除|修改|插入|新增|更新)(?![了的过])"
    r"|[把将].+(?:删除|删掉|删了|清空|清除|改成|改为|更新为|设为)"
)
_ABOUT_DATA = re.compile(r"\b(?:rows?|records?|tables?|data|database|entries)\b|数据|记录|表")


class TableAnswers:
    """One role's way into the tables."""

    def __init__(self, database: Database, today: date) -> None:
        self.database = database
        self.today = today
        self._reader = Reader(database.catalog, database.values, today)
        self.planner = Planner(Schema(database), self._reader)
        self._name_books: dict[tuple[tuple[str, str], ...], PhraseBook[str]] = {}
        self.verified = self.verifying(database.catalog.verified)

    def verifying(self, entries: list[VerifiedQuery]) -> VerifiedQueries:
        return VerifiedQueries(self.database.parse, self._reader, entries)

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

    def read(self, question: str) -> Reading:
        return self._reader.read(question)

    def is_a_figure(self, meaning: Meaning) -> bool:
        columns = self.database.catalog.tables[meaning.table].columns if meaning.column else {}
        return meaning.kind == "metric" or (meaning.column in columns and columns[meaning.column].measure is not None)

    def reaches_ahead(self, reading: Reading) -> bool:
        """Whether a table that it names has rows for days to come, as one of bookings has."""
        extents = (self.database.extent(term.meanings[0].table) for term in reading.terms if term.meanings[0].table)
        return any(extent and extent[1] > self.today for extent in extents)

    def asks_to_write(self, question: str) -> bool:
        """For a prompt refusal. What keeps the data safe is the guard."""
        text = fold(question)
        if _WRITE_STATEMENT.search(text):
            return True
        return bool(_WRITE_REQUEST.search(text) and (_ABOUT_DATA.search(text) or self.read(question).terms))

    def understands(self, question: str, language: Language, thread: tuple[Asked, ...]) -> bool:
        """Whether every word is accounted for, with no model."""
        if self.asks_to_write(question) or self.verified.match(self.read(question), language):
            return True
        return self.planner.plan(question, language, thread).clauses is not None

    def stands_alone(self, question: str, language: Language, thread: tuple[Asked, ...]) -> bool:
        """Whether it is understood, and in the same way as with nothing before it."""
        is_follow_up = self.planner.plan(question, language, thread).is_follow_up
        return not is_follow_up and self.understands(question, language, ())

    def follows_a_plan(self, question: str, thread: tuple[Asked, ...]) -> bool:
        """Whether the planner reads it as an edit of a question that the planner answered."""
        language = language_of(question)
        was_verified = len(thread) == 1 and self.verified.match(self.read(thread[0].question), language)
        readings = self.planner.plan(question, language, thread)
        return readings.is_follow_up and readings.clauses is not None and not was_verified

    def answer(self, request: Request, roster: Roster, ledger: Ledger) -> TableEvidence | Failure:
        """Raises ModelError if a model is needed and fails."""
        if self.asks_to_write(request.question):
            return Failure(_TOOL, say("read_only", request.language), "refused")
        reading = self.read(request.question)
        # Notes of the asker's own may give any word another meaning.
        is_briefed = bool(request.knowledge or request.table_list)
        readings = Readings() if is_briefed else self.planner.plan(request.question, request.language, request.thread)
        match = None if is_briefed or readings.is_follow_up else self.verified.match(reading, request.language)
        found = self._run_verified(match, reading, request.language) if match else None
        is_debatable = bool(readings.plans) and readings.plans[0].plan.is_debatable
        if found is None and not (is_debatable and _is_capable(roster, ledger)):
            found = self._run_planned(readings, reading, request.language)
        if found is not None:
            return _followable(found, request, readings)
        try:
            return _followable(self._generate(request, reading, readings, roster, ledger), request, readings)
        except ModelError:
            if found := self._run_planned(readings, reading, request.language):
                return _followable(found, request, readings)
            raise

    def _run_planned(self, readings: Readings, reading: Reading, language: Language) -> TableEvidence | Failure | None:
        schema = self.planner.schema
        if not readings.plans:
            return which_measure(readings.open_tables, schema, language) if readings.open_clauses else None
        try:
            return run_readings(readings, reading, schema, language)
        except QueryTooCostly as error:
            return Failure(_TOOL, say("query_failed", language, cause=error), "failed")
        except QueryRefused as error:
            _LOG.debug("A planned query did not run: %s", error)
            return None

    def _generate(
        self, request: Request, reading: Reading, readings: Readings, roster: Roster, ledger: Ledger
    ) -> TableEvidence | Failure:
        language = request.language
        model = roster.model("sql_writer", ledger)
        if model is None and roster.choices["sql_writer"] != "none":
            raise ModelError(ledger.problems[-1])
        if model is None or model.profile.weak:
            # Only a capable model can tell a synonym from something that the data lacks.
            if failure := what_is_lacking(reading, self.planner.schema, language):
                return failure
            if model is None:
                return Failure(
                    _TOOL, say("needs_model", language), trace=[TraceStep("plan", {"passed_on": readings.reason})]
                )
            return Failure(_TOOL, say("needs_stronger_model", language))
        near_misses = [Example(wording, sql) for wording, sql in self.verified.similar(reading, count=3)]
        request = replace(request, examples=[*near_misses, *request.examples])
        planned = readings.plans[0].query.copy() if readings.plans else None
        return pipeline.generate(request, reading, self.database, roster, ledger, self.today, planned)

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


def _is_capable(roster: Roster, ledger: Ledger) -> bool:
    model = roster.model("sql_writer", ledger)
    return model is not None and not model.profile.weak


def _followable(found: Found, request: Request, readings: Readings) -> Found:
    if found.thread and not readings.is_follow_up:
        return found
    is_picked = bool(readings.plans) and subject_of(readings.plans[0].plan) is not None
    is_whole = isinstance(found, TableEvidence) and found.method != "generated" and not found.is_limited
    names = tuple(row[0] for row in found.rows) if isinstance(found, TableEvidence) and is_picked and is_whole else ()
    earlier = request.thread if readings.is_follow_up and len(request.thread) < MAX_FOLLOW_UPS else ()
    return replace(found, thread=(*earlier, Asked(request.question, names)))
