"""Asking, for the whole reply or for its events."""

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter
from starlette.responses import Response, StreamingResponse

from qwen_assistant.answer import Event
from qwen_assistant.server.answers import answer_data
from qwen_assistant.server.dependencies import API, ApiRequestContext, CurrentRequest
from qwen_assistant.server.errors import api_error_for, documented
from qwen_assistant.server.jobs import RequestJob
from qwen_assistant.server.replies import AnswerData, ApiReply, JsonReply, encoded, success
from qwen_assistant.server.requests import AskRequest
from qwen_assistant.service.service import QuestionRequest, QuestionResult

router = APIRouter(prefix=API, tags=["ask"], responses=documented(400, 401, 403, 413, 429, 500, 503))

# Proxies close a connection that stays quiet for long.
_KEEP_ALIVE_SECONDS = 15
_EVENT_STREAM = "text/event-stream"


@router.post("/ask_agent", response_model=ApiReply[AnswerData])
async def ask_agent(body: AskRequest, visit: CurrentRequest) -> Response:
    """Answers a question, with its evidence."""
    question_request, job = _start(body, visit, streams=False)
    return JsonReply(success(answer_data(await job.result, question_request, body)))


@router.post("/ask_agent_stream", response_class=Response, responses={200: {"content": {_EVENT_STREAM: {}}}})
async def ask_agent_stream(body: AskRequest, visit: CurrentRequest) -> Response:
    """The same as server-sent events: `step`, `evidence`, `text`, and last `done`, which holds the whole reply."""
    question_request, job = _start(body, visit, streams=True)
    # What fails before the first event is an ordinary error, with its own status.
    if (first := await job.events.get()) is None:
        await job.result

    def last(question_result: QuestionResult) -> dict[str, object]:
        return {
            **success(answer_data(question_result, question_request, body)),
            "answer": question_result.answer.to_dict(),
        }

    return StreamingResponse(_stream(first, job, last, visit), 200, {"X-Accel-Buffering": "no"}, _EVENT_STREAM)


def _start(
    body: AskRequest, visit: ApiRequestContext, streams: bool
) -> tuple[QuestionRequest, RequestJob[QuestionResult]]:
    caller, mode = visit.admit(body.user_id), body.routing_mode or visit.service.project.settings.routing_mode
    continues, is_careful = bool(body.continue_conversation), bool(body.careful)
    question_request = QuestionRequest(
        caller.owner,
        body.question,
        mode,
        body.conversation_id,
        continues,
        is_careful,
        by_person=False,
        by_admin=caller.is_admin,
    )

    def ask(job: RequestJob[QuestionResult]) -> QuestionResult:
        question_result = visit.service.ask(question_request, job.scope, job.send if streams else lambda _: None)
        visit.server_state.metrics.count_answer(question_result)
        return question_result

    return question_request, visit.server_state.jobs.start(visit.request, ask)


async def _stream(
    event: Event | None,
    job: RequestJob[QuestionResult],
    last: Callable[[QuestionResult], dict[str, object]],
    visit: ApiRequestContext,
) -> AsyncIterator[bytes]:
    while event:
        content = {"evidence": event.evidence.to_dict()} if event.type == "evidence" else asdict(event)
        yield _frame(event.type, content)
        while True:
            try:
                event = await asyncio.wait_for(job.events.get(), _KEEP_ALIVE_SECONDS)
                break
            except TimeoutError:
                yield b": waiting\n\n"
    try:
        ending = last(await job.result)
    except Exception as error:
        refusal = api_error_for(error)
        ending, visit.request.state.final_status = dict(refusal.body), refusal.status_code
    yield _frame("done", ending)


def _frame(name: str, content: dict[str, Any]) -> bytes:
    # JSON leaves these as they are, but some clients split lines at them.
    data = encoded({"type": name} | content)
    for separator in "\x85\u2028\u2029":
        data = data.replace(separator.encode(), b"\\u%04x" % ord(separator))
    return b"event: %s\ndata: %s\n\n" % (name.encode(), data)
