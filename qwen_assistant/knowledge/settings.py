"""The [documents] section of assistant.toml."""

from pydantic import Field

from qwen_assistant.files import ConfigSchema
from qwen_assistant.models.embeddings import DEFAULT_EMBEDDING

DEFAULT_READ_SECONDS = 30


class DocumentSettings(ConfigSchema):
    folder: str | None = None
    # Files in the folder that are not read. `remove` lists them here.
    removed: list[str] = Field(default_factory=list)
    embedding: str = DEFAULT_EMBEDDING
    # For one file, or one page of a PDF.
    read_seconds: float = Field(default=DEFAULT_READ_SECONDS, gt=0, le=3600)
