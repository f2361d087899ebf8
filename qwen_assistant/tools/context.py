"""What the tools know about the question in hand."""

from dataclasses import dataclass, field

from qwen_assistant.answer import Asked
from qwen_assistant.errors import ModelError
from qwen_assistant.language.words import Language
from qwen_assistant.models.chat_model import ChatModel, Ledger
from qwen_assistant.models.roster import Job
from qwen_assistant.project.project import Project
from qwen_assistant.store.turns import Turn


@dataclass
class Context:
    project: Project
    question: str
    language: Language
    earlier: list[Turn] = field(default_factory=list)
    # The turn that a follow-up follows.
    thread: Turn | None = None
    ledger: Ledger = field(default_factory=Ledger)
    notices: list[str] = field(default_factory=list)

    @property
    def has_history(self) -> bool:
        return bool(self.earlier or self.thread)

    @property
    def asked(self) -> tuple[Asked, ...]:
        """The questions to the tables that this one may follow."""
        # With nothing answered yet, a follow-up to a miss must not be taken for a whole question.
        last = self.thread or next(reversed(self.earlier), None)
        return last.thread if last else ()

    def model(self, job: Job) -> ChatModel | None:
        return self.project.roster.model(job, self.ledger)

    def require_model(self, job: Job) -> ChatModel | None:
        """As `model`, but one that has failed is an error. None means that the user chose to have none."""
        model = self.model(job)
        if model is None and self.project.roster.choices[job] != "none":
            raise ModelError(self.ledger.problems[-1])
        return model
