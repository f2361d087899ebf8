"""The [documents] section of assistant.toml."""

from qwen_assistant.files import Schema
from qwen_assistant.models.embeddings import DEFAULT_EMBEDDING


class DocumentSettings(Schema):
    folder: str | None = None
    embedding: str = DEFAULT_EMBEDDING
