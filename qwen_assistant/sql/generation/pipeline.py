"""From a question to a generated query: understand, write, group by result, judge."""

import threading
from dataclasses import replace
from itertools import zip_longest

from qwen_assistant.answer import TableEvidence, ToolFailure, TraceStep
from qwen_assistant.errors import ModelError, one_line
from qwen_assistant.language.error_wording import cause_of
from qwen_assistant.models.chat_model import ChatModel
from qwen_assistant.models.models_by_job import ModelsByJob
from qwen_assistant.models.usage_tracker import QuestionUsageTracker
from qwen_assistant.request_scope import in_background
from qwen_assistant.sql.generation.agreement import ResultComparer
from qwen_assistant.sql.generation.candidates import SqlCandidate, SqlCandidateGroup, join_group
from qwen_assistant.sql.generation.conclusion import conclude, without_votes
from qwen_assistant.sql.generation.judge import JudgeDecision, judge_groups
from qwen_assistant.sql.generation.prompt_builder import PromptTooLong, SqlPromptBuilder
from qwen_assistant.sql.generation.query_runner import CandidateQueryRunner
from qwen_assistant.sql.generation.repair_loop import GenerationRound, SqlRepairLoop, SqlWriterModel
from qwen_assistant.sql.generation.request import SqlExample, SqlGenerationContext, SqlGenerationRequest
from qwen_assistant.sql.generation.selection import TableSelection, narrowed, select_tables
from qwen_assistant.sql.generation.understanding import QuestionBreakdown, understand
from qwen_assistant.sql.tables import DatabaseWithVocabulary

MAX_EPISODES = 3
_ENOUGH_TO_AGREE = 2
# Nobody is waiting on a thorough question, and its queries are long.
_THOROUGH_TIMEOUTS = 15


def generate(
    request: SqlGenerationRequest,
    tables: DatabaseWithVocabulary,
    models_by_job: ModelsByJob,
    usage_tracker: QuestionUsageTracker,
) -> TableEvidence | ToolFailure:
    """Answers a request with model-written SQL. Raises ModelError only if failing models left no candidate."""
    if request.thorough:
        usage_tracker.timeouts_allowed = max(usage_tracker.timeouts_allowed, _THOROUGH_TIMEOUTS)
    reading = tables.read(request.question)
    approved = [SqlExample(wording, sql) for wording, sql in tables.verified.similar(reading, count=3)]
    request = replace(request, examples=[*approved, *request.examples])
    return _SqlGenerationPipeline(
        SqlGenerationContext(request, reading, tables.database), models_by_job, usage_tracker
    ).run()


class _SqlGenerationPipeline:
    def __init__(
        self, case: SqlGenerationContext, models_by_job: ModelsByJob, usage_tracker: QuestionUsageTracker
    ) -> None:
        self._case = case
        self._request = case.request
        self._models_by_job = models_by_job
        self._usage_tracker = usage_tracker
        self._agreement = ResultComparer(case.database)
        self._candidates: list[SqlCandidate] = []
        self._groups: list[SqlCandidateGroup] = []
        self._trace: list[TraceStep] = []

    def run(self) -> TableEvidence | ToolFailure:
        episode = GenerationRound(1, self._case, self._briefing(), CandidateQueryRunner(self._case), threading.Event())
        self._draw(episode)
        if not self._groups:
            if not self._candidates and self._usage_tracker.problems:
                raise self._usage_tracker.outage()
            return without_votes(self._candidates, self._request.language, self._trace)
        ruling = self._settle(self._groups, episode)
        while not ruling.is_content and episode.number < MAX_EPISODES:
            for group in self._groups:
                group.is_rejected = True
            episode = replace(episode, number=episode.number + 1, advice=ruling.advice or ruling.reason)
            self._trace.append(TraceStep("episode", {"number": episode.number, "advice": episode.advice}))
            self._draw(episode)
            if not (renewed := [g for g in self._groups if g.members[-1].episode == episode.number]):
                break
            ruling = self._settle(list(dict.fromkeys([*renewed, ruling.winner])), episode)
        return conclude(ruling, self._groups, self._request.language, self._trace)

    def _briefing(self) -> SqlPromptBuilder:
        selection = select_tables(self._case)
        briefing = SqlPromptBuilder(self._case, selection)
        examples = [one_line(example.question, limit=100) for example in briefing.examples]
        tables = {"needed": selection.needed, "optional": selection.optional[:20], "examples": examples}
        self._trace.append(TraceStep("select_tables", tables))
        models = self._models()
        # The analysis must not take the calls that two writers need.
        if not models or models[0].calls_left <= _ENOUGH_TO_AGREE or not self._needs_analysis(selection):
            return briefing
        if (analysis := self._analysis(models[0], briefing, selection)) is None:
            return briefing
        return SqlPromptBuilder(
            self._case, narrowed(selection, analysis.tables, analysis.columns, self._case), analysis.text
        )

    def _analysis(
        self, model: ChatModel, briefing: SqlPromptBuilder, selection: TableSelection
    ) -> QuestionBreakdown | None:
        catalog = self._case.database.catalog
        is_listed = self._request.table_list and not selection.optional
        allowed = selection.needed if is_listed else list(catalog.tables)
        analysis = None
        found: dict[str, object] = {"error": "The reply holds no analysis."}
        try:
            if analysis := understand(model, briefing, catalog, allowed):
                found = {**analysis.parts, "dropped": analysis.dropped}
        except (ModelError, PromptTooLong) as error:
            found = {"error": cause_of(error, "en")}
        self._trace.append(TraceStep("understand", {"model": model.model, **found}))
        return analysis

    def _needs_analysis(self, selection: TableSelection) -> bool:
        request = self._request
        return bool(request.thorough or request.knowledge or request.common_knowledge or not selection.is_whole_schema)

    def _models(self) -> list[ChatModel]:
        models = self._models_by_job.writers(self._usage_tracker)
        return [model for model in models if not model.profile.weak] or models

    def _writers(self) -> list[SqlWriterModel]:
        """The writers, most diverse first, as their agreement says most: other models, then the far temperature."""
        first, *others = self._models_by_job.temperatures
        temperatures = [first, *reversed(others)]
        by_model = [
            [SqlWriterModel(model, t) for t in temperatures[: model.profile.candidates]] for model in self._models()
        ]
        return [writer for row in zip_longest(*by_model) for writer in row if writer]

    def _draw(self, episode: GenerationRound) -> None:
        attempts = [
            SqlRepairLoop(f"{episode.number}.{n}", writer, episode) for n, writer in enumerate(self._writers(), 1)
        ]
        at_first = len(attempts) if self._request.thorough else _ENOUGH_TO_AGREE
        for wave in (attempts[:at_first], attempts[at_first:]):
            try:
                drawn = [future.result() for future in [in_background(attempt.candidate) for attempt in wave]]
            except BaseException:
                episode.abandoned.set()
                raise
            for candidate in drawn:
                self._enter(candidate)
            if self._votes_in(episode) == [_ENOUGH_TO_AGREE]:
                break
        names = [[member.name for member in group.members] for group in self._groups]
        self._trace.append(TraceStep("group", {"groups": names}))

    def _votes_in(self, episode: GenerationRound) -> list[int]:
        """This round's votes, for each group that got any."""
        counts = ((g, sum(member.episode == episode.number for member in g.members)) for g in self._groups)
        return [min(count, group.votes) for group, count in counts if count]

    def _enter(self, candidate: SqlCandidate) -> None:
        self._candidates.append(candidate)
        self._trace += candidate.trace
        if candidate.is_vote:
            join_group(candidate, self._groups, self._agreement)

    def _settle(self, groups: list[SqlCandidateGroup], episode: GenerationRound) -> JudgeDecision:
        contenders = sorted(groups, key=self._standing, reverse=True)
        # Empty results all read the same in a reply; only a caller who wants the SQL cares which is chosen.
        is_disputed = len(groups) > 1 and not all(group.best.is_empty for group in groups)
        is_reviewed = (self._request.thorough or episode.number > 1) and any(group.has_result for group in groups)
        judge = self._models_by_job.model("judge", self._usage_tracker) if is_disputed or is_reviewed else None
        if judge is None or judge.profile.weak:
            return JudgeDecision(contenders[0])
        ruling = judge_groups(judge, contenders, episode.briefing)
        self._trace += [verdict.step for verdict in ruling.verdicts]
        return ruling

    def _standing(self, group: SqlCandidateGroup) -> tuple[int, ...]:
        """A group's rank without a judge. In a tie, a conversation prefers no figure, and a batch prefers SQL."""
        best = group.best
        is_preferred = group.has_result == self._request.as_written
        return not group.is_rejected, group.votes, is_preferred, not best.is_empty, not best.is_doubted
