"""What the tools know about the question in hand."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from qwen_assistant.answer import EarlierTableQuestion
from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.words import Language
from qwen_assistant.models.chat_model import ChatModel, QuestionUsageTracker
from qwen_assistant.models.models_by_job import ModelJob
from qwen_assistant.project.views import ProjectResources
from qwen_assistant.sql.hints import QuestionHints, hints_in
from qwen_assistant.store.turns import ConversationTurn


@dataclass
class QuestionContext:
    """One question with all that its tools need: the project, the language, earlier turns, hints and models."""

    project: ProjectResources
    question: str
    language: Language
    earlier: list[ConversationTurn] = field(default_factory=list)
    # The latest turn that a tool answered, which a follow-up builds on.
    thread: ConversationTurn | None = None
    # The previous turn. If it asked the user to clarify, this question may be the answer.
    last: ConversationTurn | None = None
    usage_tracker: QuestionUsageTracker = field(default_factory=QuestionUsageTracker)
    notices: list[str] = field(default_factory=list)
    # The user asked for several writers and a judge.
    is_careful: bool = False
    # False for a stored call, whichever models the project has.
    uses_models: bool = True

    @cached_property
    def hints(self) -> QuestionHints:
        tables = self.project.reachable_tables
        if tables is None:
            return QuestionHints(tuple(find_periods(self.question, self.project.today)))
        return hints_in(tables.read(self.question), tables.database, [turn.words for turn in self.earlier])

    def hints_for(self, part: str) -> QuestionHints:
        """The hints for one part of the question, without the periods that belong to other parts."""
        if part == self.question or not self.hints.periods:
            return self.hints
        own = [(period.start, period.end) for period in find_periods(part, self.project.today)]
        kept = tuple(period for period in self.hints.periods if (period.start, period.end) in own)
        return replace(self.hints, periods=kept or self.hints.periods * (len(own) == len(self.hints.periods)))

    @property
    def has_an_able_writer(self) -> bool:
        writer = self.model("sql_writer")
        return writer is not None and not writer.profile.weak

    @property
    def has_a_model(self) -> bool:
        """Whether a model is available to read the question."""
        return bool(self.model("picker") or self.model("sql_writer"))

    @property
    def has_history(self) -> bool:
        return bool(self.earlier or self.thread)

    @property
    def asked(self) -> tuple[EarlierTableQuestion, ...]:
        """The questions to the tables that this one may follow."""
        # With nothing answered yet, a follow-up to a miss must not be taken for a whole question.
        last = self.thread or next(reversed(self.earlier), None)
        return last.thread if last else ()

    def model(self, job: ModelJob) -> ChatModel | None:
        return self.project.models_by_job.model(job, self.usage_tracker) if self.uses_models else None
