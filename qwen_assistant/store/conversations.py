"""The last turns of each conversation, in memory."""

import secrets
import threading
import time
from collections import OrderedDict, deque
from dataclasses import dataclass

from qwen_assistant.answer import Asked

MAX_CONVERSATIONS = 1_000


@dataclass(frozen=True)
class Turn:
    # Made to stand alone.
    question: str
    reply: str
    # The one tool that found the answer, if one did. Small talk and misses leave the thread where it was.
    answered_by: str | None = None
    thread: tuple[Asked, ...] = ()


def new_conversation_id() -> str:
    return f"conv_{int(time.time())}_{secrets.token_hex(4)}"


class Conversations:
    def __init__(self, max_turns: int) -> None:
        self._max_turns = max_turns
        self._turns: OrderedDict[str, deque[Turn]] = OrderedDict()
        self._lock = threading.Lock()

    def turns(self, conversation_id: str) -> list[Turn]:
        with self._lock:
            return list(self._turns.get(conversation_id, ()))

    def add(self, conversation_id: str, turn: Turn) -> None:
        with self._lock:
            self._turns.setdefault(conversation_id, deque(maxlen=self._max_turns)).append(turn)
            self._turns.move_to_end(conversation_id)
            if len(self._turns) > MAX_CONVERSATIONS:
                self._turns.popitem(last=False)
