"""The [conversation] and [store] sections of assistant.toml."""

from pydantic import Field

from qwen_assistant.files import Schema

DAY_SECONDS = 86_400


class ConversationSettings(Schema):
    context_count: int = Field(2, ge=0, le=20)
    max_length: int = Field(10, ge=1, le=1000)
    max_per_user: int = Field(5, ge=1, le=1000)
    expiry_days: float = Field(30, gt=0, le=36_500)


class StoreSettings(Schema):
    # Left out: a SQLite file.
    url: str | None = Field(None, repr=False)
    audit_days: float = Field(365, gt=0, le=36_500)
