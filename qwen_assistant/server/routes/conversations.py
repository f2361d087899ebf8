"""A caller's own conversations."""

from typing import Annotated

from fastapi import APIRouter, Query
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from qwen_assistant.answer import MAX_ANSWER_ROWS
from qwen_assistant.errors import NotAllowed, NotFound
from qwen_assistant.server.answers import metadata_of
from qwen_assistant.server.dependencies import API, ApiRequestContext, CurrentRequest
from qwen_assistant.server.errors import documented
from qwen_assistant.server.jobs import RequestJob
from qwen_assistant.server.replies import (
    ApiReply,
    ConversationDeleted,
    ConversationList,
    ConversationMessage,
    FigureRows,
    JsonReply,
    ListedConversation,
    MessageList,
    success,
    timestamp,
)
from qwen_assistant.server.requests import UserId
from qwen_assistant.store.conversations import is_reachable

router = APIRouter(prefix=API, tags=["conversations"], responses=documented(400, 401, 403, 404, 429, 500, 503))

Claim = Annotated[UserId | None, Query(description="Whose it is. With authentication on, the token decides instead.")]


@router.get("/user/{user_id:path}/conversations", response_model=ApiReply[ConversationList])
async def list_conversations(user_id: UserId, visit: CurrentRequest) -> Response:
    """Latest first."""
    owner = visit.admit(user_id).owner
    if owner.is_guest or owner.user_id != user_id:
        raise NotAllowed("Guests have no list of conversations." if owner.is_guest else "That is another user's list.")
    listed: list[ListedConversation] = [
        {
            "conversation_id": conversation.id,
            "title": conversation.title,
            "created_at": timestamp(conversation.created_at),
            "updated_at": timestamp(conversation.updated_at),
            "message_count": 2 * conversation.turn_count,
        }
        for conversation in await run_in_threadpool(visit.service.store.conversations.of, owner)
    ]
    return JsonReply(success(ConversationList(user_id=user_id, conversations=listed, total_count=len(listed))))


@router.get("/conversation/{conversation_id}/messages", response_model=ApiReply[MessageList])
async def list_messages(conversation_id: str, visit: CurrentRequest, user_id: Claim = None) -> Response:
    """Oldest first. Each reply has the evidence that it was given with."""
    owner = visit.admit(user_id).owner

    def read() -> Response:
        turns = visit.service.store.conversations.turns(conversation_id, owner)
        if not (turns and is_reachable(conversation_id)):
            raise _no_such(visit)
        messages: list[ConversationMessage] = []
        for turn in turns:
            at, findings = timestamp(turn.created_at), metadata_of(turn.answer)
            messages.append({"role": "user", "content": turn.words, "timestamp": at})
            messages.append(
                {"role": "assistant", "content": turn.answer["text"], "timestamp": at, "metadata": findings}
            )
        data = MessageList(conversation_id=conversation_id, messages=messages, message_count=len(messages))
        return JsonReply(success(data))

    return await run_in_threadpool(read)


@router.get("/conversation/{conversation_id}/figures/{figure}/rows", response_model=ApiReply[FigureRows])
async def list_rows_behind(
    conversation_id: str,
    figure: int,
    visit: CurrentRequest,
    user_id: Claim = None,
    message: Annotated[int | None, Query(ge=0, description="The reply's index in `messages`; else the last.")] = None,
    limit: Annotated[int, Query(ge=1, le=MAX_ANSWER_ROWS)] = 100,
) -> Response:
    """The rows that make up a total in a stored reply's `figures`, as the caller's role may see them now."""
    owner = visit.admit(user_id).owner

    def read(job: RequestJob[Response]) -> Response:
        turns = visit.service.store.conversations.turns(conversation_id, owner, 1 if message is None else None)
        if not (turns and is_reachable(conversation_id)):
            raise _no_such(visit)
        if message is not None and (message % 2 == 0 or message // 2 >= len(turns)):
            raise NotFound("That message is not a reply in this conversation.")
        answer = turns[(message or 0) // 2].answer
        return JsonReply(success(visit.service.rows_behind(owner, answer, figure, limit, job.scope).to_dict()))

    return await visit.server_state.jobs.start(visit.request, read).result


@router.delete("/conversation/{conversation_id}", response_model=ApiReply[ConversationDeleted])
async def delete_conversation(conversation_id: str, visit: CurrentRequest, user_id: Claim = None) -> Response:
    """Its audit records stay."""
    owner, delete = visit.admit(user_id).owner, visit.service.store.conversations.delete
    if not (is_reachable(conversation_id) and await run_in_threadpool(delete, conversation_id, owner)):
        raise _no_such(visit)
    return JsonReply(success(ConversationDeleted(conversation_id=conversation_id, deleted=True)))


def _no_such(visit: ApiRequestContext) -> NotFound:
    """The same for an id that is unknown and for one that is another's."""
    advice = "" if visit.service.settings.authentication else " Say who you are with ?user_id=."
    return NotFound(f"You have no conversation with that id.{advice}")
