"""Adds files to a project's documents, and shows beforehand what will be read of them."""

import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from qwen_assistant.answer import Passage
from qwen_assistant.errors import ProjectError, one_line
from qwen_assistant.files import exclusively, replacing, replacing_together
from qwen_assistant.knowledge.changes import Changes
from qwen_assistant.knowledge.search import Library
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import load_settings, stage_settings

_NEW_FOLDER = "documents"


@dataclass(frozen=True)
class DocumentPreview:
    name: str
    passages: list[Passage]
    # Why all or part of it cannot be read.
    problem: str | None
    # A document of that name is there already.
    replaces: bool


def preview_documents(project: Project, folder: Path) -> list[DocumentPreview]:
    """Of each file in `folder`. Changes nothing."""
    documents = project.settings.documents
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as index:
        library = Library(folder, Path(index), None, read_seconds=documents.read_seconds)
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


def add_documents(project: Project, files: Sequence[Path], on_file: Callable[[Path], object]) -> Changes:
    """Copies and indexes each in turn. One of the same name is replaced."""
    try:
        folder = project.path_of(project.settings.documents.folder or _give_a_folder(project))
        library = project.library
        assert library
        for file in files:
            on_file(file)
            with replacing(folder / file.name) as draft:
                shutil.copyfile(file, draft)
            library.update()
    except OSError as error:
        raise ProjectError(f"The documents cannot be saved: {one_line(error)}") from None
    return library.update()


def _give_a_folder(project: Project) -> str:
    root = project.own_folder
    with exclusively(root), replacing_together(root) as staged:
        if chosen := load_settings(root, {}).documents.folder:
            return chosen
        if os.path.lexists(root / _NEW_FOLDER) and any((root / _NEW_FOLDER).iterdir()):
            # Naming it would show every role files that nobody has chosen to show.
            raise ProjectError(f"{root / _NEW_FOLDER} is in the way. Name it under [documents], or move it.")
        (root / _NEW_FOLDER).mkdir(exist_ok=True)
        stage_settings(root, staged, {"folder": _NEW_FOLDER}, "documents")
    return _NEW_FOLDER
