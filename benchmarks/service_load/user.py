"""A user who keeps a record of what they asked and were told, and holds every reply against it."""

import json
import re
from dataclasses import dataclass, field
from decimal import Decimal
from random import Random
from typing import Any

from benchmarks.service_load.model import CODE_WORD, code_word
from benchmarks.service_load.questions import SHARED, Question, Truth, any_question
from benchmarks.service_load.stage import Line, Stage, Tally

# The defaults in the contract.
MAX_CONVERSATIONS, MAX_TURNS = 5, 10
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


@dataclass
class Conversation:
    id: str = ""
    messages: list[str] = field(default_factory=list)
    code_words: set[str] = field(default_factory=set)
    # What a follow-up would lean on.
    last: Question | None = None


def check_figures(tally: Tally, truth: Truth, question: Question, data: dict[str, Any]) -> None:
    rows = [list(row.values()) for row in data.get("records", {}).get("rows", [])]
    found = {str(row[0]) if len(row) > 1 else "": _numbers(str(row[-1])) for row in rows}
    right = truth.figures(question)
    is_in_the_rows = len(rows) == len(right) and found == {label: {figure} for label, figure in right.items()}
    is_in_the_text = set(right.values()) <= _numbers(data["response"])
    tally.require(is_in_the_rows and is_in_the_text, "wrong figures", question, right, rows, data["response"])
    tally.count("answers with figures")


def _numbers(text: str) -> set[Decimal]:
    return {Decimal(number.replace(",", "")) for number in _NUMBER.findall(text)}


class User:
    def __init__(self, number: int, seed: int, stage: Stage, tally: Tally, everybody: list["User"]) -> None:
        self.id, self._role = f"user{number}", ("staff", "visitor")[number % 2]
        self.line = Line(stage, self.id, self._role, tally)
        # Latest last. Others read it, so it is replaced and never changed.
        self.conversations: list[Conversation] = []
        self._number, self._truth, self._tally, self._everybody = number, stage.truth, tally, everybody
        self._draw = Random(f"{seed} {number}")
        self._thumbs: list[int] = []
        self._words_told = 0

    def act(self) -> None:
        """Sends one request."""
        weights = {self._ask_shared: 24, self._ask_own: 20, self._confide: 8}
        if self.conversations:
            weights |= {self._follow_up: 20, self._list: 5, self._read: 7, self._delete: 3, self._intrude: 8}
            weights |= {self._give_feedback: 3, self._list_feedback: 2}
        self._draw.choices(list(weights), list(weights.values()))[0]()

    def _ask_shared(self) -> None:
        self._ask("shared question", self._draw.choice(SHARED), self._perhaps_one())

    def _ask_own(self) -> None:
        self._ask("own question", any_question(self._draw), self._perhaps_one())

    def _confide(self) -> None:
        self._words_told += 1
        self._ask("small talk", f"Tell me a joke about {code_word(self._number, self._words_told)}", None)

    def _follow_up(self) -> None:
        conversation = self._draw.choice([self.conversations[-1], self._draw.choice(self.conversations)])
        if conversation.last:
            self._ask("follow-up", conversation.last.followed_up(self._draw), conversation)
        else:
            self._ask("shared question", self._draw.choice(SHARED), conversation)

    def _perhaps_one(self) -> Conversation | None:
        return self._draw.choice(self.conversations) if self.conversations and self._draw.random() < 0.4 else None

    def _ask(self, kind: str, question: Question | str, within: Conversation | None, foreign_id: str = "") -> None:
        text = question if isinstance(question, str) else question.text
        # The key decides who is asking, whatever is claimed.
        body: dict[str, object] = {"question": text, "user_id": self._draw.choice(self._everybody).id}
        if within and within is self.conversations[-1] and self._draw.random() < 0.5:
            body["continue_conversation"] = True
        elif within or foreign_id:
            body["conversation_id"] = within.id if within else foreign_id
        path = "ask_agent_stream" if self._draw.random() < 0.25 else "ask_agent"
        if (data := self.line.send(kind, "POST", path, body)) is None:
            return
        conversation = within or Conversation(data["conversation_id"])
        conversation.messages = [*conversation.messages, text, data["response"]][-2 * MAX_TURNS :]
        conversation.code_words.update(CODE_WORD.findall(text))
        others = [other for other in self.conversations if other is not conversation]
        self.conversations = [*others, conversation][-MAX_CONVERSATIONS:]

        status = "existing" if within else "invalid_id_new" if foreign_id else "new"
        found = (data["conversation_status"], data["conversation_id"], data.get("streamed", data["response"]))
        self._tally.require(found == (status, conversation.id, data["response"]), "wrong history", body, found)
        words = set(CODE_WORD.findall(json.dumps(data)))
        is_own = words <= conversation.code_words and data["user_id"] == self.id and conversation.id != foreign_id
        self._tally.require(is_own, "foreign", self.id, body, conversation.code_words, data["response"])
        self._tally.count("answers")
        self._tally.count("streamed", "streamed" in data)
        self._tally.count("from cache", data["from_cache"])
        self._tally.count("written by the model", data["written_by"] == "model")
        conversation.last = None
        if isinstance(question, Question):
            self._tally.count("summaries that repeat an earlier turn", bool(words))
            if self._role == "visitor" and question.is_about_money:
                self._check_no_money(question, data)
            else:
                check_figures(self._tally, self._truth, question, data)
                conversation.last = question

    def _check_no_money(self, question: Question, data: dict[str, Any]) -> None:
        shown = _numbers(json.dumps([data["response"], data["evidence"], data["notices"]], ensure_ascii=False))
        has_money = "ticket_sales" in data.get("sql", "") or shown & set(self._truth.figures(question).values())
        self._tally.require(not has_money, "money shown to a visitor", question, data["response"])
        self._tally.count("visitors' questions on money")

    def _list(self) -> None:
        if data := self.line.send("list", "GET", f"user/{self.id}/conversations"):
            listed = [(item["conversation_id"], item["message_count"]) for item in data["conversations"]]
            self._compare(listed, [(own.id, len(own.messages)) for own in reversed(self.conversations)])

    def _read(self) -> None:
        conversation = self._draw.choice(self.conversations)
        if data := self.line.send("messages", "GET", f"conversation/{conversation.id}/messages"):
            self._compare([message["content"] for message in data["messages"]], conversation.messages)

    def _delete(self) -> None:
        conversation = self._draw.choice(self.conversations)
        self.line.send("delete", "DELETE", f"conversation/{conversation.id}")
        self.conversations = [other for other in self.conversations if other is not conversation]

    def _give_feedback(self) -> None:
        question = self._draw.choice(self.conversations).messages[-2]
        # Not approved, so it must change nobody's answers.
        body = {"question": question, "sql": "SELECT count(*) FROM rides", "is_thumb_up": True}
        if data := self.line.send("feedback", "POST", "qa_feedback/add", body):
            self._thumbs.insert(0, data["feedback_id"])

    def _list_feedback(self) -> None:
        if data := self.line.send("feedback", "POST", "qa_feedback/query", {"page_size": 100}):
            self._compare([record["id"] for record in data["records"]], self._thumbs[:100])

    def _compare(self, found: list[Any], recorded: list[Any]) -> None:
        fault = "wrong history" if set(found) <= set(recorded) else "foreign"
        self._tally.require(found == recorded, fault, self.id, found, recorded)

    def _intrude(self) -> None:
        other = self._draw.choice([user for user in self._everybody if user is not self])
        theirs = other.conversations
        target, kind = theirs[-1].id if theirs else "conv_1_00000000", "try at another's"
        match self._draw.randrange(4):
            case 0:
                self._ask(kind, self._draw.choice(SHARED), None, foreign_id=target)
            case 1:
                self.line.send(kind, "GET", f"conversation/{target}/messages?user_id={other.id}", expected=(404,))
            case 2:
                self.line.send(kind, "DELETE", f"conversation/{target}?user_id={other.id}", expected=(404,))
            case _:
                self.line.send(kind, "GET", f"user/{other.id}/conversations", expected=(403,))
