"""Opens a project's documents as one role sees them."""

import logging
from contextlib import suppress
from pathlib import Path

from qwen_assistant.errors import DocumentsUnreachable, one_line
from qwen_assistant.knowledge.folder import list_folder
from qwen_assistant.knowledge.search import DocumentLibrary
from qwen_assistant.knowledge.visibility import DocumentVisibility
from qwen_assistant.models.embeddings import embedder_named
from qwen_assistant.project.settings import ProjectSecrets, ProjectSettings

log = logging.getLogger(__name__)


def open_library(
    settings: ProjectSettings, role: str, source_folder: Path, index_folder: Path, keys: ProjectSecrets
) -> DocumentLibrary | None:
    documents = settings.documents
    if documents.folder is None:
        return None
    folder = source_folder / documents.folder
    views = {
        name: DocumentVisibility(entry.documents, entry.hidden_documents) for name, entry in settings.roles.items()
    }
    # A slip in a hidden pattern would otherwise show the document without a word. A role that sees all hears of all.
    for name in [role] if views[role].is_limited else [name for name, view in views.items() if view.is_limited]:
        with suppress(DocumentsUnreachable):
            for pattern in views[name].idle_patterns(list_folder(folder)):
                log.warning("The role '%s' names '%s', which matches no document.", name, one_line(pattern))
    embedder = embedder_named(documents.embedding, settings.models, keys.dashscope)
    return DocumentLibrary(
        folder, index_folder, embedder, views[role], documents.read_seconds, lambda: settings.documents.removed
    )
