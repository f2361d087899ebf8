"""This assistant, called from Python."""

from benchmarks.peers.contenders.base import Ask, Contender, Outcome, Setup
from qwen_assistant import QwenAssistant


class Player(Contender):
    def __init__(self, setup: Setup) -> None:
        self._assistant = QwenAssistant.open("highway", model="openai:scripted", today=setup.today)

    def askers(self, count: int) -> list[Ask]:
        return [self._ask] * count

    def close(self) -> None:
        self._assistant.close()

    def _ask(self, question: str) -> Outcome:
        answer = self._assistant.ask(question)
        return Outcome(answer.text, [getattr(found, "rows", None) for found in answer.evidence], answer.written_by)
