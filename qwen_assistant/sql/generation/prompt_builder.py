"""Builds every prompt of the pipeline, within the budget that the model's profile leaves."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from qwen_agent.llm.schema import Message

from qwen_assistant.errors import AssistantError
from qwen_assistant.models.chat_model import conversation
from qwen_assistant.models.profiles import ModelProfile
from qwen_assistant.prompts import render
from qwen_assistant.sql.generation.examples import examples_within, inserts_within, nearest_examples
from qwen_assistant.sql.generation.request import SqlGenerationContext
from qwen_assistant.sql.generation.schema_text import SchemaPromptRenderer, metrics_text
from qwen_assistant.sql.generation.selection import TableSelection
from qwen_assistant.sql.generation.trimming import PromptSection, clip, most_relevant, share_out, terms_of, tokens_in

Task = Literal["understand", "write", "judge"]

_MAX_REPLY_TOKENS = 8_000
# Other tokenizers count differently, and a chat template adds to each message.
_USABLE_SHARE = 0.92
# Kept free for what follows the question, so that a repair usually begins like the prompt that a server has cached.
_TAIL_SHARE = 0.125


class PromptTooLong(AssistantError):
    """The question and its shortest possible schema do not fit the model's context."""


def reply_tokens(profile: ModelProfile) -> int:
    return min(profile.context_tokens // 5, _MAX_REPLY_TOKENS)


def prompt_tokens(profile: ModelProfile) -> int:
    return int((profile.context_tokens - reply_tokens(profile)) * _USABLE_SHARE)


class SqlPromptBuilder:
    """Builds one question's prompts, each within a token budget. `analysis` is a QuestionBreakdown's text."""

    def __init__(self, case: SqlGenerationContext, selection: TableSelection, analysis: str = "") -> None:
        self.examples = nearest_examples(case.request, selection)
        self._case = case
        self._selection = selection
        self._analysis = analysis
        self._schema = SchemaPromptRenderer(
            case.database, selection, case.dialect, bool(case.request.test_rows), case.request.as_written
        )
        self._written: dict[tuple[Task, int], tuple[str, str]] = {}

    def room_after_question(self, task: Task, profile: ModelProfile) -> int:
        """The most tokens that a caller may add: half of what the bare prompt leaves. Raises PromptTooLong."""
        return self._spare(task, prompt_tokens(profile)) // 2

    def prompt(self, task: Task, profile: ModelProfile, closing: str = "", turns: Sequence[str] = ()) -> list[Message]:
        """`closing` ends the user's message, and `turns` follow it. Raises PromptTooLong."""
        budget = prompt_tokens(profile)
        usual = min(int(budget * _TAIL_SHARE), self.room_after_question(task, profile))
        budget -= max(usual, sum(tokens_in(text) + 2 for text in (closing, *turns)))
        if (task, budget) not in self._written:
            self._written[task, budget] = self._fit(task, budget)
        system, question = self._written[task, budget]
        return conversation(system, f"{question}\n\n{closing}".strip(), *turns)

    def _spare(self, task: Task, budget: int) -> int:
        bare = self._render(task, dict.fromkeys(self._sections(task), "") | {"schema": self._schema.within(0)})
        if (spare := budget - sum(map(tokens_in, bare))) < 0:
            raise PromptTooLong("The question and its tables do not fit the model's context (context_tokens).")
        return spare

    def _fit(self, task: Task, budget: int) -> tuple[str, str]:
        spare = self._spare(task, budget)
        while True:
            texts = share_out(self._sections(task), spare)
            written = self._render(task, texts)
            # Headings come with the sections that have text, so the first count is a little short.
            if (excess := sum(map(tokens_in, written)) - budget) <= 0 or spare <= 0:
                return written
            spare = max(0, spare - excess - 20)

    def _sections(self, task: Task) -> dict[str, PromptSection]:
        request, catalog, selection = self._case.request, self._case.database.catalog, self._selection
        terms = selection.terms.union(*map(terms_of, selection.needed))

        def lines(text: str) -> Callable[[int], str]:
            return partial(most_relevant, text.splitlines(), terms)

        names = [name for name in self._case.hints.names if name.table in selection.tables]
        common = [*(f"- {line}" for line in catalog.knowledge), request.common_knowledge]
        earlier = (f"Asked before: {asked.question}\n{asked.sql}".strip() for asked in request.earlier)
        return {
            "schema": PromptSection(5, self._schema.within, free_tokens=self._schema.least_tokens),
            "knowledge": PromptSection(4, lines(request.knowledge)),
            "examples": PromptSection(3 if task == "write" else 1.5, partial(examples_within, self.examples)),
            "common_knowledge": PromptSection(1.5, lines("\n".join(common))),
            "metrics": PromptSection(1, lines(metrics_text(catalog, selection.tables))),
            "values": PromptSection(1, lines(render("hint_names", names=names))),
            # The judge makes up its own mind.
            "analysis": PromptSection(1.5, partial(clip, self._analysis if task == "write" else "")),
            "test_rows": PromptSection(1, partial(inserts_within, request.test_rows, selection.tables)),
            "earlier": PromptSection(1, partial(clip, "\n".join(earlier))),
        }

    def _render(self, task: Task, texts: dict[str, str]) -> tuple[str, str]:
        case = self._case
        given = {"task": task, "request": case.request, "dialect": case.dialect, "today": case.database.today}
        given |= texts
        return render("sql_system", **given), render("sql_question", periods=case.hints.periods, **given)
