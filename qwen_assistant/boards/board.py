"""The pins that one person sees, run in that person's role."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from qwen_assistant.agent.readers import suggested_questions
from qwen_assistant.answer import Answer, PreparedToolCall, TableEvidence
from qwen_assistant.boards.follow_up_periods import followed_by
from qwen_assistant.boards.pinning import follow_up_calls, pinned_calls
from qwen_assistant.boards.running import answer_to, fixed_days_of, todays_answer
from qwen_assistant.boards.shown_sql import without_standing_filters
from qwen_assistant.boards.thresholds import ThresholdCrossing, check_threshold, crossing_of, watched_table
from qwen_assistant.errors import AssistantError, NotAllowed, one_line
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.error_wording import cause_of, localized_error
from qwen_assistant.language.messages import InvalidInput, join, say
from qwen_assistant.language.words import Language
from qwen_assistant.project.project import Project
from qwen_assistant.project.turn_recorder import TurnRecorder
from qwen_assistant.request_scope import RequestScope
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.stored_values import names_unstored_values
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.store.pins import BoardPin, PinStore, PinThreshold, role_board

log = logging.getLogger(__name__)

_STARTERS = 6
_AUDITED_AS = "briefing"


@dataclass(frozen=True)
class PinResult:
    """What a pin gives when it is run today."""

    # One for each call that gave figures.
    answers: list[Answer] = field(default_factory=list)
    # Why each of the others did not.
    problems: list[str] = field(default_factory=list)
    crossing: ThresholdCrossing | None = None
    # For a pin that does not move with the calendar, a sentence that says so.
    fixed_days: str = ""


class PinBoard:
    """The pins that one viewer sees and may edit.

    An administrator's pins show to everyone in the role, and in its briefings. Anyone else's are private.
    """

    def __init__(self, project: Project, user_id: str | None, is_admin: bool, language: Language) -> None:
        """`project` is in the viewer's role. With no user, as for a briefing, there are only the role's pins."""
        self.project = project
        self.language = language
        self._viewer = UserInRole(user_id or _AUDITED_AS, project.role)
        self._is_admin = is_admin
        self._own = role_board(project.role) if is_admin or user_id is None else self._viewer

    def pins(self) -> list[BoardPin]:
        """The viewer's pins. Show nothing of another role's pin, not even its title, until `run` gives it a result."""
        everyones, store = role_board(self.project.role), self._store
        private = [] if self._own == everyones else store.on(self._own)
        return [*store.on(everyones), *store.shared_with(self.project.role), *private]

    def may_edit(self, pin: BoardPin) -> bool:
        return pin.board == self._own

    def run(self, pin: BoardPin) -> PinResult | None:
        """Runs the pin's calls. None for another role's pin that has no figures here, or names what is hidden here."""
        problems: list[str] = []
        answers, crossing = [], None
        with self.audited(pin.title):
            for pinned in pin.calls:
                with self.noting(problems):
                    answer = todays_answer(pinned, self.project)
                    if answer.status in ("answered", "partial"):
                        answers.append(answer)
                    else:
                        problems.append(answer.text)
            with self.noting(problems):
                if pin.board.role != self.project.role and any(map(self._names_hidden_rows, answers)):
                    return None
                if pin.threshold and not problems and (table := watched_table(answers)):
                    crossing = crossing_of(pin.threshold, table, self.project.require_database(), self.language)
        if problems and pin.board.role != self.project.role:
            return None
        fixed = dict.fromkeys(days for call in pin.calls for days in fixed_days_of(call, self.project.today))
        days = join((format_days(*own, self.language) for own in fixed), self.language)
        return PinResult(answers, problems, crossing, say("pin_fixed_days", self.language, days=days) * bool(fixed))

    def pin(
        self,
        answer: dict[str, Any],
        asked_on: date,
        keeps_days: bool = False,
        earlier: Sequence[tuple[dict[str, Any], date]] = (),
    ) -> int:
        """`answer` is one that was given in this role. Raises what `pinned_calls` does.

        `earlier` has the answers before it in its conversation, each with its day.
        """
        followed = None if keeps_days else followed_by(answer, earlier)
        with self.audited(f"Pinning: {answer['question']}"):
            moving = follow_up_calls(answer, followed, self.project) if followed else None
            calls = moving or pinned_calls(answer, asked_on, self.project, keeps_days)
        return self._store.add(self._own, calls[0].question if keeps_days or moving else answer["question"], calls)

    def starters(self) -> list[str]:
        """Questions from the catalog, for an empty board."""
        tables = self.project.reachable_tables
        return suggested_questions(tables, self.language, _STARTERS) if tables else []

    def pin_starter(self, question: str) -> int:
        with self.audited(question):
            answer = answer_to(PreparedToolCall(TableEvidence.tool, question), self.project)
        return self.pin(answer.to_dict(), self.project.today)

    def rename(self, pin: BoardPin, title: str) -> None:
        self._store.rename(self._own, pin.id, title)

    def move(self, pin: BoardPin, by: int) -> None:
        self._store.move(self._own, pin.id, by)

    def remove(self, pin: BoardPin) -> None:
        self._store.remove(self._own, pin.id)

    def set_threshold(self, pin: BoardPin, threshold: PinThreshold | None) -> None:
        self._require_admin()
        if threshold:
            answers = result.answers if (result := self.run(pin)) else []
            check_threshold(threshold, watched_table(answers), self.project.require_database())
        self._store.set_threshold(self._own, pin.id, threshold)

    def share(self, pin: BoardPin, views: Sequence[Project]) -> None:
        """Shares the pin with the roles of `views`, and no others. Each sees its title and SQL, and its own rows."""
        self._require_admin()
        for view in (view for view in views if view.role not in pin.shared_with):
            theirs = PinBoard(view, self._viewer.user_id, False, self.language)
            if self._spells_what_is_hidden(pin, view) or theirs.run(pin) is None:
                raise InvalidInput("pin_not_for_role", role=view.role)
        self._store.share(self._own, pin.id, [view.role for view in views])

    @contextmanager
    def audited(self, purpose: str) -> Iterator[None]:
        """Audits the queries within as the viewer's, and has any failure worded for the viewer."""
        scope = RequestScope()
        scope.is_a_visitors = not self._is_admin
        with scope.as_current():
            try:
                yield
            finally:
                TurnRecorder(self.project.storage, self._viewer).audit(purpose, scope)

    @contextmanager
    def noting(self, problems: list[str]) -> Iterator[None]:
        """A failure within is added to `problems`, so that it does not take the other pins or parts with it."""
        try:
            yield
        except AssistantError as error:
            problems.append(cause_of(error, self.language))
        except Exception as error:
            log.warning("A stored call failed: %s: %s", type(error).__name__, one_line(error, *self.project.secrets))
            problems.append(say("pin_failed", self.language))

    @property
    def _store(self) -> PinStore:
        return self.project.storage.open().pins

    def _require_admin(self) -> None:
        if not self._is_admin:
            raise localized_error(NotAllowed, "pin_owner_only", plain="pin_owner_only")

    def _names_hidden_rows(self, answer: Answer) -> bool:
        tables = [item for item in answer.evidence if isinstance(item, TableEvidence)]
        if not tables:
            return False
        database = self.project.require_database()
        queries = (database.parse(without_standing_filters(table.sql, database)) for table in tables)
        return any(names_unstored_values(query, database) for query in queries)

    def _spells_what_is_hidden(self, pin: BoardPin, view: Project) -> bool:
        """Whether its title or its calls hold a stored name that this role sees, and that of `view` does not."""
        own, theirs = self.project.database, view.database
        if own is None or theirs is None:
            return False
        texts = [pin.title, *(str(part) for call in pin.calls for part in (call.question, *call.arguments.values()))]

        def names(database: Database) -> set[str]:
            hits = (hit for text in texts for hit in database.values.find(text))
            return {hit.value for hit in hits if hit.how == "exact" and not hit.value.isdigit()}

        return not names(own) <= names(theirs)
