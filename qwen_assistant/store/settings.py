"""The [conversation] and [store] sections of assistant.toml."""

from pydantic import Field

from qwen_assistant.files import ConfigSchema

DAY_SECONDS = 86_400
_DEFAULT_EXPIRY_DAYS = 30


class ConversationSettings(ConfigSchema):
    context_count: int = Field(2, ge=0, le=20)
    # These two limit only the API's conversations.
    max_length: int = Field(10, ge=1, le=1000)
    max_per_user: int = Field(5, ge=1, le=1000)
    # Where the owner sets it, it holds for everyone. Left out, people's conversations never expire.
    expiry_days: float | None = Field(None, gt=0, le=36_500)

    @property
    def api_expiry_days(self) -> float:
        return self.expiry_days or _DEFAULT_EXPIRY_DAYS

    @property
    def recent_turns(self) -> int:
        """Even where the model is given none, "yes" answers the last turn."""
        return max(1, self.context_count)


class StoreSettings(ConfigSchema):
    # Left out: a SQLite file.
    url: str | None = Field(None, repr=False)
    audit_days: float = Field(365, gt=0, le=36_500)
