"""Thumbs up and down, and verified queries made from them."""

import math

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from qwen_assistant.errors import UsageError
from qwen_assistant.server.dependencies import API, CurrentRequest
from qwen_assistant.server.errors import documented
from qwen_assistant.server.jobs import RequestJob
from qwen_assistant.server.replies import (
    ApiReply,
    ApprovalsWithdrawn,
    FeedbackAdded,
    FeedbackApproved,
    FeedbackPage,
    FeedbackRecord,
    JsonReply,
    Pagination,
    VerifiedEntry,
    success,
    timestamp,
)
from qwen_assistant.server.requests import FeedbackIdsRequest, FeedbackQuery, FeedbackRequest, TrainingRequest
from qwen_assistant.service import training
from qwen_assistant.service.thumbs import may_read_replies
from qwen_assistant.sql.approval.refusals import ApprovalRefused, PeriodUnclear
from qwen_assistant.store.feedback import QueryApproval, ThumbRating

_WITH_SLOTS = "a `question` with {period}, and `sql` with $start and $end, and $day_count for its number of days."
_WAYS_TO_ANSWER = {
    "no_sql": "Send the right `sql` with it.",
    "thumb_down": "Send the right `sql` with it.",
    "leans": "Send that as `question`.",
}

router = APIRouter(
    prefix=f"{API}/qa_feedback", tags=["feedback"], responses=documented(400, 401, 403, 404, 413, 429, 500, 503)
)


@router.post("/add", response_model=ApiReply[FeedbackAdded])
async def add(body: FeedbackRequest, visit: CurrentRequest) -> Response:
    """Stores a thumb. Its SQL is not run, and changes no answer until an administrator approves it."""
    owner, service = visit.admit(body.user_id).owner, visit.service
    number = await run_in_threadpool(
        service.store.feedback.add,
        owner,
        service.project.today,
        body.question,
        body.sql or None,
        body.is_thumb_up,
        body.reply,
        body.comment,
    )
    return JsonReply(success(FeedbackAdded(feedback_id=number)))


@router.post("/query", response_model=ApiReply[FeedbackPage])
async def query(visit: CurrentRequest, body: FeedbackQuery | None = None) -> Response:
    """Latest first: your own, or everybody's for an administrator. A guest has none."""
    body = body or FeedbackQuery.model_validate({})
    caller = await visit.admit_with_rank(body.user_id)
    thumbs: list[ThumbRating] = []
    total = 0
    if not caller.owner.is_guest:
        thumbs, total = await run_in_threadpool(
            visit.service.store.feedback.find,
            user_id=body.user_id or None if caller.is_admin else caller.owner.user_id,
            role=None if caller.is_admin else caller.owner.role,
            is_up=body.is_thumb_up,
            is_approved=body.is_in_training_data,
            limit=body.page_size,
            offset=(body.page - 1) * body.page_size,
        )
    pages = Pagination(
        page=body.page, page_size=body.page_size, total=total, total_pages=math.ceil(total / body.page_size)
    )
    records = [
        _record(thumb, caller.is_admin, may_read_replies(visit.service, caller, thumb.owner.role)) for thumb in thumbs
    ]
    return JsonReply(success(FeedbackPage(records=records, pagination=pages)))


@router.post("/add_to_training", response_model=ApiReply[FeedbackApproved])
async def add_to_training(body: TrainingRequest, visit: CurrentRequest) -> Response:
    """For an administrator. Each becomes a verified query, from the next question on."""
    caller = await visit.admit_with_rank(None)
    correction = training.FeedbackCorrection(body.question, body.sql or None, bool(body.fixed_days))

    def approve(job: RequestJob[dict[int, QueryApproval]]) -> dict[int, QueryApproval]:
        try:
            return training.approve(visit.service, caller, body.feedback_ids, correction, job.scope)
        except ApprovalRefused as error:
            raise UsageError(f"Feedback {error.number}: {error} {_way_to_answer(error)}".strip()) from None

    approvals = await visit.server_state.jobs.start(visit.request, approve).result
    return JsonReply(
        success(FeedbackApproved(verified=[_entry(number, approval) for number, approval in approvals.items()]))
    )


@router.post("/remove_from_training", response_model=ApiReply[ApprovalsWithdrawn])
async def remove_from_training(body: FeedbackIdsRequest, visit: CurrentRequest) -> Response:
    """For an administrator. Lists those that had been approved; the feedback itself stays."""
    caller = await visit.admit_with_rank(None)
    numbers = await run_in_threadpool(training.withdraw, visit.service, caller, body.feedback_ids)
    return JsonReply(success(ApprovalsWithdrawn(feedback_ids=numbers)))


def _way_to_answer(error: ApprovalRefused) -> str:
    if not isinstance(error, PeriodUnclear):
        return _WAYS_TO_ANSWER.get(error.key, "")
    if not error.fixed_days:
        return f"Kept for fixed days, it would grow stale. Send {_WITH_SLOTS}"
    days = " and ".join(f"{start} to {end}" for start, end in error.fixed_days)
    return f"Send `fixed_days`: true to keep it for {days} only. Or, for any period, send {_WITH_SLOTS}"


def _entry(number: int, approval: QueryApproval) -> VerifiedEntry:
    return {"feedback_id": number, "question": approval.wording, "sql": approval.sql}


def _record(thumb: ThumbRating, is_for_admin: bool, shows_reply: bool) -> FeedbackRecord:
    record: FeedbackRecord = {
        "id": thumb.id,
        "question": thumb.question,
        "sql": thumb.sql,
        "is_thumb_up": thumb.is_up,
        "reply": thumb.reply if shows_reply else None,
        "comment": thumb.comment if shows_reply else None,
        "user_id": thumb.owner.user_id,
        "role": thumb.owner.role,
        "create_time": timestamp(thumb.created_at),
        "is_in_training_data": thumb.approval is not None,
    }
    if thumb.approval and is_for_admin:
        record["verified"] = _entry(thumb.id, thumb.approval)
    return record
