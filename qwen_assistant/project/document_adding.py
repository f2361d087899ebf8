"""Adds files to a project's documents, and shows beforehand what will be read of them."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from qwen_assistant.answer import Passage
from qwen_assistant.knowledge.changes import IndexChanges
from qwen_assistant.knowledge.search import DocumentLibrary
from qwen_assistant.project.changing import changing
from qwen_assistant.project.document_files import add_files
from qwen_assistant.project.project import Project


@dataclass(frozen=True)
class DocumentPreview:
    name: str
    passages: list[Passage]
    # Why all or part of it cannot be read.
    problem: str | None
    # A document of that name is there already.
    replaces: bool


def preview_documents(project: Project, folder: Path) -> list[DocumentPreview]:
    """Shows what would be read of each file in `folder`. Changes nothing."""
    documents = project.settings.documents
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as index:
        library = DocumentLibrary(folder, Path(index), None, read_seconds=documents.read_seconds)
        changes, passages = library.update(), library.passages
    problems = changes.skipped | changes.partly_read
    return [
        DocumentPreview(
            file.name,
            [passage for passage in passages if passage.source == file.name],
            problems.get(file.name),
            bool(documents.folder and (project.path_of(documents.folder) / file.name).exists()),
        )
        for file in sorted(folder.iterdir())
    ]


def add_documents(project: Project, files: Sequence[Path]) -> IndexChanges:
    """Copies and indexes them. One of the same name is replaced."""
    folder = project.own_folder.resolve()
    with changing(folder):
        add_files(folder, files)
    assert project.library
    return project.library.update()
