"""The answers that a question back offers, so that a front end can make each one click."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Choice:
    label: str
    # The words of the question whose place it takes.
    instead_of: str = ""
    # What to ask next where it takes no words' place, if not the label itself.
    reply: str = ""

    def question_after(self, question: str) -> str:
        if self.instead_of and self.instead_of in question:
            return question.replace(self.instead_of, self.label, 1)
        return self.reply or self.label


def choices_for(words: str, labels: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(Choice(label, words) for label in labels)
