"""The conversation on one visitor's page. A reply is made in a thread of its own, so that no click can lose it."""

import logging
import secrets
from collections import deque
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any

from qwen_assistant.answer import ChartKind, Event, TableEvidence
from qwen_assistant.answer.display import markup
from qwen_assistant.answer.display.blocks import has_evidence
from qwen_assistant.answer.display.sheets import Entry
from qwen_assistant.errors import AssistantError, ServerBusy
from qwen_assistant.language.words import language_of
from qwen_assistant.request_scope import RequestCancelled, RequestScope, in_background
from qwen_assistant.service.service import QuestionRequest
from qwen_assistant.store.conversations import is_reachable
from qwen_assistant.web.visit import VisitorSession

log = logging.getLogger(__name__)

# Until the visitor asks for earlier ones.
MAX_TURNS_ON_PAGE = 200
_TURNS_AT_A_TIME = 50


@dataclass
class ChatPageTurn:
    """A question and its answer as the chat page shows them, with the state of their widgets."""

    question: str
    day: date
    # As `Answer.to_dict` gives it. Empty where `problem` says why there is none.
    answer: dict[str, Any] = field(default_factory=dict)
    problem: str = ""
    key: str = field(default_factory=lambda: secrets.token_hex(4))
    is_unfolded: bool = False
    # The kinds that its results have been switched to, each by its widgets' key.
    charts: dict[str, ChartKind | None] = field(default_factory=dict)

    @property
    def has_evidence(self) -> bool:
        return any(map(has_evidence, self.answer.get("evidence", ())))

    @cached_property
    def reply_html(self) -> str:
        """Of a turn that has ended, without its evidence."""
        if not self.answer:
            return markup.note(self.problem, "notice")
        return markup.answer(self.answer, self.key, language_of(self.question), has_evidence=False)


class RunningQuestion:
    """A question that is being answered on a background thread, with its progress so far."""

    def __init__(self, visit: VisitorSession, question_request: QuestionRequest) -> None:
        self.turn = ChatPageTurn(question_request.question, visit.project.today)
        self.step, self.text = "pick_tools", ""
        # Shown while the reply is being written.
        self.tables: list[Entry] = []
        self._work = RequestScope(f"web-{self.turn.key}")
        self.finished = in_background(lambda: self._ask(visit, question_request))

    def stop(self) -> None:
        in_background(self._work.cancel)

    def _ask(self, visit: VisitorSession, question_request: QuestionRequest) -> None:
        try:
            self.turn.answer = visit.service.ask(question_request, self._work, self._hear).answer.to_dict()
        except RequestCancelled:
            self.turn.problem = visit.say("stopped")
        except ServerBusy as error:
            log.warning("%s", error)
            self.turn.problem = visit.say("busy")
        except AssistantError as error:
            log.warning("%s", error)
            self.turn.problem = visit.say("not_answered", cause=visit.cause_of(error))
        except Exception:
            log.exception("A question failed.")
            self.turn.problem = visit.say("not_answered", cause=visit.say("see_the_log"))

    def _hear(self, event: Event) -> None:
        if self._work.is_cancelled:
            raise RequestCancelled
        if event.type == "step":
            self.step = event.name
        elif event.type == "evidence" and isinstance(event.evidence, TableEvidence):
            self.tables.append(event.evidence.to_dict())
        elif event.type == "text":
            self.text += event.text


@dataclass
class ChatPageConversation:
    """The chat page's state: the turns loaded, the running question and those queued behind it."""

    id: str | None = None
    turns: list[ChatPageTurn] = field(default_factory=list)
    asking: RunningQuestion | None = None
    # Each waits for the reply before it, which it may follow.
    waiting: deque[QuestionRequest] = field(default_factory=deque)
    max_shown: int = MAX_TURNS_ON_PAGE
    # The store's id of the first of `turns`, if the store holds earlier ones.
    goes_back_from: int | None = None
    # While earlier turns are being read, the page does not scroll to the last.
    is_looking_back: bool = False

    @classmethod
    def stored(cls, visit: VisitorSession, conversation_id: str) -> "ChatPageConversation":
        """Loads a conversation. It is empty if there is none of that id, or it is another user's."""
        conversation = cls()
        if is_reachable(conversation_id):
            conversation._load(visit, conversation_id)
        conversation.id = conversation_id if conversation.turns else None
        return conversation

    @classmethod
    def resumed(cls, visit: VisitorSession, conversation_id: str) -> "ChatPageConversation":
        """For a page that has just been loaded, perhaps while its reply was coming."""
        going_on = _UNDER_WAY.get(visit.key)
        return going_on if going_on and (going_on.id or "") == conversation_id else cls.stored(visit, conversation_id)

    @property
    def shown(self) -> list[ChatPageTurn]:
        return self.turns[-self.max_shown :]

    @property
    def has_earlier(self) -> bool:
        return self.goes_back_from is not None or len(self.turns) > self.max_shown

    def show_earlier(self, visit: VisitorSession) -> None:
        wanted = len(self.shown) + _TURNS_AT_A_TIME
        if self.id and self.goes_back_from and len(self.turns) < wanted:
            self._load(visit, self.id)
        self.max_shown, self.is_looking_back = max(self.max_shown, wanted), True

    def next_asking(self, visit: VisitorSession) -> RunningQuestion | None:
        if self.asking is None and self.waiting:
            self.is_looking_back = False
            self.asking = RunningQuestion(visit, replace(self.waiting.popleft(), conversation_id=self.id))
            _UNDER_WAY[visit.key] = self
            self.asking.finished.add_done_callback(lambda _: _UNDER_WAY.pop(visit.key, None))
        return self.asking

    def finish(self, asking: RunningQuestion) -> None:
        # A run of the page that is being replaced may get here too.
        if self.asking is asking:
            self.asking = None
            self.turns.append(asking.turn)
            self.id = asking.turn.answer.get("conversation_id", self.id)

    def _load(self, visit: VisitorSession, conversation_id: str) -> None:
        conversations = visit.service.store.conversations
        found = conversations.turns(conversation_id, visit.owner, _TURNS_AT_A_TIME + 1, self.goes_back_from)
        past = found[-_TURNS_AT_A_TIME:]
        self.goes_back_from = past[0].id if len(found) > len(past) else None
        self.turns[:0] = [ChatPageTurn(t.words, visit.project.clock.day_at(t.created_at), t.answer) for t in past]


_UNDER_WAY: dict[object, ChatPageConversation] = {}


def current(visit: VisitorSession) -> ChatPageConversation:
    conversation: ChatPageConversation = visit.state["conversation"]
    return conversation
