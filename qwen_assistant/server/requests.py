"""The bodies of requests. A type is never guessed at, and a field that is not known is passed over."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator
from pydantic_core import PydanticCustomError

from qwen_assistant.errors import UsageError
from qwen_assistant.language.questions import MAX_QUESTION_CHARACTERS, checked_question
from qwen_assistant.project.settings import RoutingMode
from qwen_assistant.sql.guard.passes import MAX_SQL_CHARACTERS
from qwen_assistant.store.feedback import MAX_COMMENT_CHARACTERS, MAX_REPLY_CHARACTERS
from qwen_assistant.store.owner import MAX_USER_ID, checked_user_id

MAX_ID_CHARACTERS = 256
MAX_PAGE_SIZE = 100


def _not_blank(question: str) -> str:
    try:
        return checked_question(question)
    except UsageError:
        raise PydanticCustomError("missing", "Field required") from None


Question = Annotated[str, StringConstraints(max_length=MAX_QUESTION_CHARACTERS), AfterValidator(_not_blank)]
Sql = Annotated[str, StringConstraints(max_length=MAX_SQL_CHARACTERS, strip_whitespace=True)]
Id = Annotated[str, StringConstraints(max_length=MAX_ID_CHARACTERS)]
UserId = Annotated[
    str,
    StringConstraints(max_length=MAX_USER_ID),
    AfterValidator(lambda user_id: user_id.strip() and checked_user_id(user_id)),
]
FeedbackId = Annotated[int, Field(ge=1, lt=2**53)]
_WHO = "Who is asking; `guest` if left out. With authentication on, the token decides instead."


class _RequestBody(BaseModel):
    model_config = ConfigDict(strict=True)


class AskRequest(_RequestBody):
    question: Question = Field(examples=["上个月的收入是多少？"])
    user_id: UserId | None = Field(None, description=_WHO, examples=["guest"])
    conversation_id: Id | None = Field(None, examples=[None])
    session_id: Id | None = Field(None, description="Echoed.", examples=[None])
    continue_conversation: bool | None = Field(None, description="With no id, go on with the user's latest.")
    routing_mode: RoutingMode | None = None
    careful: bool | None = Field(None, description="Have several writers and a judge settle a question to the tables.")


class FeedbackRequest(_RequestBody):
    question: Question
    sql: Sql | None = Field(None, description="Left out for a reply that ran none.")
    is_thumb_up: bool
    reply: str | None = Field(None, max_length=MAX_REPLY_CHARACTERS, description="The reply that is rated.")
    comment: str | None = Field(None, max_length=MAX_COMMENT_CHARACTERS, description="What the user says of it.")
    user_id: UserId | None = Field(None, description=_WHO)


class FeedbackQuery(_RequestBody):
    user_id: UserId | None = Field(None, description=f"{_WHO} For an administrator, whose feedback to list.")
    is_thumb_up: bool | None = None
    is_in_training_data: bool | None = None
    page: int = Field(1, ge=1, le=1_000_000)
    page_size: int = Field(20, ge=1, le=MAX_PAGE_SIZE)


class FeedbackIdsRequest(_RequestBody):
    feedback_ids: list[FeedbackId] = Field(default_factory=list, max_length=MAX_PAGE_SIZE)
    feedback_id: FeedbackId | None = Field(None, description="Short for a list of one.")

    @model_validator(mode="after")
    def _names_some(self) -> "FeedbackIdsRequest":
        if self.feedback_id:
            self.feedback_ids.append(self.feedback_id)
        if not self.feedback_ids:
            raise PydanticCustomError("missing", "feedback_ids")
        return self


class TrainingRequest(FeedbackIdsRequest):
    question: Question | None = Field(None, description="In place of the feedback's. It may hold slots.")
    sql: Sql | None = Field(None, description="In place of the feedback's.")
    fixed_days: bool | None = Field(None, description='Keep a period such as "last month" as the days that it meant.')
