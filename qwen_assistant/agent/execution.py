"""Runs one step's tool calls concurrently. A call that fails does not fail the others."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

from qwen_assistant.answer import Failure
from qwen_assistant.errors import Busy, DatabaseUnreachable, ModelError, UsageError, one_line
from qwen_assistant.language.causes import cause_of, say_to_asker
from qwen_assistant.language.messages import say
from qwen_assistant.sql.review.findings import Finding
from qwen_assistant.tools.calls import MAX_CALLS, Call, Result
from qwen_assistant.tools.context import Context
from qwen_assistant.work import in_background

log = logging.getLogger(__name__)

Runner = Callable[[Call], Result]


def started(calls: Sequence[Call], made: int, run: Runner, context: Context) -> list[Callable[[], Result]]:
    """For each call, a function that waits for its result. `made` is how many results the question has already."""
    if len(calls) == 1 and not made:
        return [partial(result_of, calls[0], run, context)]
    jobs = [partial(_contained, call, made + n, run, context) for n, call in enumerate(calls)]
    return [in_background(job).result for job in jobs] if len(jobs) > 1 else list(jobs)


def result_of(call: Call, run: Runner, context: Context) -> Result:
    language = context.language
    try:
        return run(call)
    except UsageError as error:
        failure = Failure(call.tool, say("wrong_call", language, cause=cause_of(error, language)))
        return Result(call, failure, [Finding("arguments", True, str(error))])
    except DatabaseUnreachable as error:
        # The address and the account are for the owner's log, not for whoever asks.
        log.warning("%s", error)
        return Result(call, Failure(call.tool, say("database_down", language), "failed"))
    except ModelError as error:
        return without_its_model(call, error, context)


def without_its_model(call: Call, error: ModelError, context: Context) -> Result:
    reason = say_to_asker("model_failed", context.language, cause=cause_of(error, context.language))
    return Result(call, Failure(call.tool, reason, "failed"))


def _contained(call: Call, number: int, run: Runner, context: Context) -> Result:
    if number >= MAX_CALLS:
        return Result(call, Failure(call.tool, say("too_many_parts", context.language, limit=MAX_CALLS)))
    try:
        return result_of(call, run, context)
    except Busy:
        raise
    except Exception as error:
        # Its message may hold a path, which is for the owner's log and not for whoever asks.
        log.warning("%s failed: %s: %s", call.tool, type(error).__name__, one_line(error, *context.project.secrets))
        return Result(call, Failure(call.tool, say("tool_broke", context.language, tool=call.tool), "failed"))
