"""Opens a project's documents as one role sees them."""

from pathlib import Path

from qwen_assistant.knowledge.search import Library
from qwen_assistant.models.embeddings import embedder_named
from qwen_assistant.project.settings import Keys, Settings


def open_library(settings: Settings, role: str, source_folder: Path, index_folder: Path, keys: Keys) -> Library | None:
    documents = settings.documents
    if documents.folder is None:
        return None
    embedder = embedder_named(documents.embedding, settings.models, keys.dashscope)
    return Library(source_folder / documents.folder, index_folder, embedder)
