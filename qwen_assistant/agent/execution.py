"""Runs the calls of one step, at the same time. One that fails does not take the others with it."""

import json
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from qwen_assistant.agent.calls import MAX_CALLS, Call
from qwen_assistant.answer import Evidence, Failure
from qwen_assistant.errors import Busy, one_line
from qwen_assistant.language.messages import say
from qwen_assistant.tools.base import EvidenceTool
from qwen_assistant.tools.context import Context
from qwen_assistant.work import in_background

log = logging.getLogger(__name__)


def started(
    calls: list[Call], made: int, tools: dict[str, EvidenceTool], context: Context
) -> list[Callable[[], Evidence]]:
    """For each call, what waits for its evidence. `made` is how many calls came before them."""
    if len(calls) == 1 and not made:
        return [partial(_gathered, calls[0], tools, context)]
    jobs = [partial(_contained, call, made + n, tools, context) for n, call in enumerate(calls)]
    return [in_background(job).result for job in jobs] if len(jobs) > 1 else list(jobs)


def named(failure: Failure, call: Call, context: Context) -> Failure:
    """A failed part is named, but only in the user's own words."""
    words = call.words or call.question
    if words == context.question or words not in context.question:
        return failure
    return replace(failure, reason=say("failed_part", context.language, part=words, reason=failure.reason))


def _gathered(call: Call, tools: dict[str, EvidenceTool], context: Context) -> Evidence:
    if call.after:
        return Failure(call.tool, say("day_not_found", context.language))
    if call.arguments:
        return tools[call.tool].gather_with(json.loads(call.arguments), call.question, context)
    return tools[call.tool].gather(call.question, context)


def _contained(call: Call, number: int, tools: dict[str, EvidenceTool], context: Context) -> Evidence:
    if number >= MAX_CALLS:
        return Failure(call.tool, say("too_many_parts", context.language, limit=MAX_CALLS))
    try:
        return _gathered(call, tools, context)
    except Busy:
        raise
    except Exception as error:
        # Its message may hold a path, which is for the owner's log and not for whoever asks.
        log.warning("%s failed: %s: %s", call.tool, type(error).__name__, one_line(error, *context.project.secrets))
        return Failure(call.tool, say("tool_broke", context.language, tool=call.tool), "failed")
