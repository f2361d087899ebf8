"""Adds files to a project's documents, removes them, and undoes either. Use within `changing`."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from qwen_assistant.errors import ProjectError
from qwen_assistant.files import delete_file, replacing, replacing_together
from qwen_assistant.knowledge.folder import list_folder
from qwen_assistant.permissions import make_private_folder
from qwen_assistant.project.settings import load_settings, stage_settings
from qwen_assistant.project.undo_log import DocumentChange, UndoLog, UndoStep

_UPLOADS_FOLDER = "documents"


def document_files(project: Path) -> dict[str, Path]:
    """The project's documents by name, without those that were removed."""
    documents = load_settings(project, {}).documents
    entries = list_folder(project / documents.folder) if documents.folder else []
    return {entry.source: Path(entry.path) for entry in entries if entry.source not in documents.removed}


def add_files(project: Path, files: Sequence[Path]) -> None:
    """Copies the files in. The undo step is logged first, so that a replaced file can be restored after a crash."""
    with replacing_together(project) as staged:
        log, documents = UndoLog(project), load_settings(project, {}).documents
        step, folder = log.begin("import", staged), project / (documents.folder or _new_folder(project))
        for file in files:
            change = DocumentChange(name=file.name, digest=_digest(file), was_removed=file.name in documents.removed)
            _keep_copy(folder / file.name, change, step, staged)
        removed = [name for name in documents.removed if name not in {file.name for file in files}]
        if documents.folder is None:
            stage_settings(project, staged, {"folder": _UPLOADS_FOLDER}, "documents")
        elif removed != documents.removed:
            stage_settings(project, staged, {"removed": removed}, "documents")
        log.stage_step(step, staged)
    for file in files:
        _copy(file, folder / file.name)
    log.clear_unused()


def is_uploaded(project: Path, file: Path) -> bool:
    """Whether the file is an uploaded copy. Any other is the owner's original, which is never deleted."""
    return file.parent.resolve() == project / _UPLOADS_FOLDER and not file.is_symlink()


def remove_file(project: Path, name: str, file: Path) -> None:
    with replacing_together(project) as staged:
        log, removed = UndoLog(project), load_settings(project, {}).documents.removed
        step = log.begin("remove", staged)
        if is_uploaded(project, file):
            _keep_copy(file, DocumentChange(name=name), step, staged)
        else:
            step.documents.append(DocumentChange(name=name))
            stage_settings(project, staged, {"removed": [*removed, name]}, "documents")
        log.stage_step(step, staged)
    if is_uploaded(project, file):
        delete_file(file)
    log.clear_unused()


def take_back_files(project: Path, step: UndoStep, staged: Path) -> list[str]:
    """Undoes a step's file changes; safe to repeat after a crash. Returns the files left alone, as edited since."""
    documents, edited = load_settings(project, {}).documents, []
    folder, removed = project / (documents.folder or _UPLOADS_FOLDER), list(documents.removed)
    for number, change in enumerate(step.documents):
        file, copy = folder / change.name, step.file(project, f"document{number}")
        removed = [name for name in removed if name != change.name] + [change.name] * change.was_removed
        if not (change.digest or change.has_copy):
            continue
        if file.exists() and _digest(file) not in (change.digest, change.has_copy and _digest(copy)):
            edited.append(change.name)
        elif change.has_copy:
            _copy(copy, file)
        else:
            delete_file(file)
    if removed != documents.removed:
        stage_settings(project, staged, {"removed": removed}, "documents")
    return edited


def _keep_copy(file: Path, change: DocumentChange, step: UndoStep, staged: Path) -> None:
    if file.exists():
        shutil.copy(file, step.file(staged, f"document{len(step.documents)}"))
        change.has_copy = True
    step.documents.append(change)


def _copy(source: Path, target: Path) -> None:
    with replacing(target) as draft:
        shutil.copyfile(source, draft)


def _digest(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _new_folder(project: Path) -> str:
    folder = project / _UPLOADS_FOLDER
    if os.path.lexists(folder) and any(folder.iterdir()):
        # Naming it would show every role files that nobody has chosen to show.
        raise ProjectError(f"{folder} is in the way. Name it under [documents], or move it.")
    make_private_folder(folder)
    return _UPLOADS_FOLDER
