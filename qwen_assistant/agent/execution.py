"""Runs one step's tool calls concurrently. A call that fails does not fail the others."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

from qwen_assistant.answer import ToolFailure
from qwen_assistant.errors import DatabaseUnreachable, ModelError, ServerBusy, UsageError, one_line
from qwen_assistant.language.error_wording import cause_of, say_to_asker
from qwen_assistant.language.messages import say
from qwen_assistant.request_scope import in_background
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.tools.calls import MAX_CALLS, ToolCall, ToolResult
from qwen_assistant.tools.context import QuestionContext

log = logging.getLogger(__name__)

Runner = Callable[[ToolCall], ToolResult]


def start_calls(
    calls: Sequence[ToolCall], made: int, run: Runner, context: QuestionContext
) -> list[Callable[[], ToolResult]]:
    """For each call, a function that waits for its result. `made` is how many results the question has already."""
    if len(calls) == 1 and not made:
        return [partial(result_of, calls[0], run, context)]
    jobs = [partial(_result_or_failure, call, made + n, run, context) for n, call in enumerate(calls)]
    return [in_background(job).result for job in jobs] if len(jobs) > 1 else list(jobs)


def result_of(call: ToolCall, run: Runner, context: QuestionContext) -> ToolResult:
    language = context.language
    try:
        return run(call)
    except UsageError as error:
        failure = ToolFailure(call.tool, say("wrong_call", language, cause=cause_of(error, language)))
        return ToolResult(call, failure, [ReviewFinding("arguments", True, str(error))])
    except DatabaseUnreachable as error:
        # The address and the account are for the owner's log, not for whoever asks.
        log.warning("%s", error)
        return ToolResult(call, ToolFailure(call.tool, say("database_down", language), "failed"))
    except ModelError as error:
        return without_its_model(call, error, context)


def without_its_model(call: ToolCall, error: ModelError, context: QuestionContext) -> ToolResult:
    reason = say_to_asker("model_failed", context.language, cause=cause_of(error, context.language))
    return ToolResult(call, ToolFailure(call.tool, reason, "failed"))


def _result_or_failure(call: ToolCall, number: int, run: Runner, context: QuestionContext) -> ToolResult:
    if number >= MAX_CALLS:
        return ToolResult(call, ToolFailure(call.tool, say("too_many_parts", context.language, limit=MAX_CALLS)))
    try:
        return result_of(call, run, context)
    except ServerBusy:
        raise
    except Exception as error:
        # Its message may hold a path, which is for the owner's log and not for whoever asks.
        log.warning("%s failed: %s: %s", call.tool, type(error).__name__, one_line(error, *context.project.secrets))
        return ToolResult(call, ToolFailure(call.tool, say("tool_broke", context.language, tool=call.tool), "failed"))
