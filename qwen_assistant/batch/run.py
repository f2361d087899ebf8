"""Answers a file of questions."""

import logging
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

from qwen_assistant.answer import ModelUsage
from qwen_assistant.batch.answering import BatchAnswerer, BatchItemResult
from qwen_assistant.batch.concurrency import as_finished, check_concurrency
from qwen_assistant.batch.inputs import BatchItem, items_from, read_list
from qwen_assistant.batch.results import details_folder, digest, results_at
from qwen_assistant.batch.workspace import BatchOptions, BatchWorkspace
from qwen_assistant.errors import UsageError

log = logging.getLogger(__name__)


@dataclass(kw_only=True)
class BatchSummary:
    output: str
    details: str
    items: int
    successes: int = 0
    errors: int = 0
    # Taken over from an earlier run.
    resumed: int = 0
    # Errors that are no verdict on the item: a model failed, or this program did.
    cut_short: int = 0
    usage: ModelUsage = field(default_factory=ModelUsage)


def run_batch(
    questions: Path, output: Path, sources: BatchOptions, concurrency: int = 4, fresh: bool = False
) -> BatchSummary:
    check_concurrency(concurrency)
    items = items_from(read_list(questions), questions)
    for source in filter(None, (questions, sources.schema, sources.knowledge, sources.inserts)):
        if output.exists() and source.exists() and output.samefile(source):
            raise UsageError(f"The output would overwrite {source}, which is an input.")
    summary = BatchSummary(output=str(output), details=str(details_folder(output.resolve())), items=len(items))
    with BatchWorkspace(sources) as workspace:
        answers = BatchAnswerer(workspace, items)
        with results_at(output, _fingerprints(items, workspace), fresh) as results:
            pending = [item for item in items if item not in results]
            summary.resumed = len(items) - len(pending)
            with (
                logging_redirect_tqdm([logging.getLogger("qwen_assistant")]),
                tqdm(total=len(items), initial=summary.resumed, unit="item") as progress,
                closing(as_finished(answers.answer, pending, concurrency)) as lots,
            ):
                for outcomes in lots:
                    results.add(outcomes)
                    progress.update(len(outcomes))
                    for outcome in outcomes:
                        _count(outcome, summary)
            summary.successes, summary.errors = results.successes, len(items) - results.successes
    return summary


def _fingerprints(items: list[BatchItem], workspace: BatchWorkspace) -> dict[int, str]:
    examples = sorted((item.question, item.golden_sql) for item in items if item.golden_sql)
    shared = digest((workspace.outline(), examples))
    return {
        item.position: digest((shared, replace(item, position=0), workspace.inserts.get(str(item.sql_id))))
        for item in items
    }


def _count(outcome: BatchItemResult, summary: BatchSummary) -> None:
    summary.cut_short += outcome.was_cut_short
    summary.usage = total_usage([summary.usage, outcome.usage])
    warnings = [*outcome.problems]
    if isinstance(outcome.golden, str):
        warnings.append(f"Its golden SQL does not run: {outcome.golden}")
    for warning in warnings:
        log.warning("%s", "".join(filter(str.isprintable, f"{outcome.item.sql_id}: {warning}")))


def total_usage(usages: list[ModelUsage]) -> ModelUsage:
    return ModelUsage(
        sum(usage.model_calls for usage in usages),
        sum(usage.prompt_tokens for usage in usages),
        sum(usage.completion_tokens for usage in usages),
    )
