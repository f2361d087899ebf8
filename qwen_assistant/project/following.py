"""Re-imports whatever has changed in the files and folders that a project's tables came from. It deletes no row."""

from dataclasses import dataclass, field
from pathlib import Path

from qwen_assistant.errors import AssistantError, UsageError
from qwen_assistant.ingest.following import SourceChanges, changes_in
from qwen_assistant.ingest.modes import ImportPlan
from qwen_assistant.ingest.sources.copying import SourceFile
from qwen_assistant.project.changing import changing, stored_history
from qwen_assistant.project.creation import index_documents, index_values
from qwen_assistant.project.importing import ImportRequest, ImportResult, commit_import, try_import
from qwen_assistant.project.settings import load_settings


@dataclass
class FollowResult:
    imported: ImportResult = field(default_factory=ImportResult)
    missing: list[Path] = field(default_factory=list)
    # Why a file, or one table of it, was not taken in. It is tried again next time.
    problems: list[AssistantError] = field(default_factory=list)


def source_changes(folder: Path) -> SourceChanges | None:
    """What has changed in the followed files. None if no table came from a file that can be followed."""
    history = stored_history(load_settings(folder, {}), folder)
    return changes_in(history, folder) if history.sources else None


def follow_sources(folder: Path, is_dry_run: bool = False) -> FollowResult:
    """Imports the changed files, and updates the document index. One bad file does not block the others."""
    folder = folder.resolve()
    has_documents = load_settings(folder, {}).documents.folder is not None
    with changing(folder):
        if (changes := source_changes(folder)) is None and not has_documents:
            raise UsageError("No table of this project has a file to follow. Import a file or a folder by name, once.")
        changes = changes or SourceChanges()
        followed = FollowResult(missing=changes.missing, problems=list(map(AssistantError, changes.unreadable)))
        if changes.changed:
            _take_in(changes.changed, folder, followed, is_dry_run)
    tables = followed.imported.tables
    followed.problems += [table.refusal for table in tables if table.refusal]
    tables[:] = [table for table in tables if not table.refusal or table.counts.differs]
    if tables and not is_dry_run:
        index_values(folder, sum(table.rows for table in tables))
    if has_documents and not is_dry_run:
        followed.imported.notes.extend(index_documents(folder))
    return followed


def _take_in(sources: list[SourceFile], folder: Path, followed: FollowResult, is_dry_run: bool) -> None:
    """Imports the sources as one undo step. If that fails, imports them one by one."""
    request = ImportRequest(sources, ImportPlan("follow"))
    try:
        followed.imported += try_import(folder, request, 0)[0] if is_dry_run else commit_import(folder, request)
    except AssistantError as error:
        if len(sources) == 1:
            followed.problems.append(error)
        else:
            for source in sources:
                _take_in([source], folder, followed, is_dry_run)
