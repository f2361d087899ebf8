"""Remembers the files and folders that tables came from, and finds what has changed in them since."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from qwen_assistant.errors import AssistantError, one_line
from qwen_assistant.files import readable_name
from qwen_assistant.ingest.file_series import export_order
from qwen_assistant.ingest.history import FollowedFile, FollowedSource, ImportHistory
from qwen_assistant.ingest.options import ReadOptions
from qwen_assistant.ingest.sources.copying import SourceFile, source_at, table_files_in

# Reading a larger file twice would slow every import of it, so its size and time stand for its content.
_MAX_HASHED_BYTES = 100_000_000
# The other options are remembered by the table.
_SOURCE_OPTIONS = ("table", "sheet", "totals")


@dataclass
class SourceChanges:
    # By the period in their names and then by age, so that a later export corrects an earlier one.
    changed: list[SourceFile] = field(default_factory=list)
    missing: list[Path] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)


def fingerprint(path: Path) -> str:
    """A hash of the file and of any write-ahead log beside it. For a large file, its size and modification time."""
    parts = []
    for file in filter(Path.is_file, (path, Path(f"{path}-wal"), Path(f"{path}.wal"))):
        if (state := file.stat()).st_size > _MAX_HASHED_BYTES:
            parts.append(f"{state.st_size}:{state.st_mtime_ns}")
        elif state.st_size:
            with file.open("rb") as content:
                parts.append(hashlib.file_digest(content, "sha256").hexdigest()[:32])
    return " ".join(parts)


def location_of(followed: FollowedSource, project: Path) -> Path:
    beside = Path(os.path.normpath(project / followed.relative_path))
    return beside if beside.exists() else Path(followed.path)


def known_file(history: ImportHistory, source: SourceFile, project: Path) -> FollowedFile | None:
    """The history's record of a source's file, if it has one."""
    followed = _followed_source(history, source, project)
    return followed.files.get(readable_name(source.path.name)) if followed else None


def _followed_source(history: ImportHistory, source: SourceFile, project: Path) -> FollowedSource | None:
    wanted = (_location(source), source.options.sheet)
    return next((f for f in history.sources if (location_of(f, project), f.options.get("sheet")) == wanted), None)


def _location(source: SourceFile) -> Path:
    return Path(os.path.abspath(source.location))  # noqa: PTH100 - a link may be pointed at each new export


def seen_file(history: ImportHistory, source: SourceFile, project: Path) -> FollowedFile:
    """The history's record of a source's file, created if there is none."""
    location = _location(source)
    options = {key: value for key in _SOURCE_OPTIONS if (value := getattr(source.options, key)) is not None}
    if (followed := _followed_source(history, source, project)) is None:
        history.sources.append(followed := FollowedSource(path="", relative_path=""))
    followed.path, followed.options = str(location), options
    followed.relative_path = os.path.relpath(location, project) if location.drive == project.drive else str(location)
    return followed.files.setdefault(readable_name(source.path.name), FollowedFile(fingerprint=""))


def changes_in(history: ImportHistory, project: Path) -> SourceChanges:
    changes = SourceChanges()
    for followed in history.sources:
        location = location_of(followed, project)
        if location.exists():
            changes.changed += _changed_files(history, followed, location, changes.unreadable)
        elif any(file.tables for file in followed.files.values()):
            changes.missing.append(location)
    changes.changed.sort(key=lambda source: (export_order(source.path.stem)[:3], source.path.stat().st_mtime))
    return changes


def _changed_files(
    history: ImportHistory, followed: FollowedSource, location: Path, unreadable: list[str]
) -> Iterator[SourceFile]:
    for path in table_files_in(location) if location.is_dir() else [location]:
        name = readable_name(path.name)
        seen = followed.files.get(name)
        # One that was imported by name is followed by itself, with the options that it was given then.
        is_followed_alone = path != location and any(source.path == str(path) for source in history.sources)
        if is_followed_alone or (seen and not seen.tables):
            continue
        try:
            if seen is None or seen.fingerprint != fingerprint(path):
                source = source_at(path, ReadOptions(**followed.options), location)
                stem = seen.tables[0] if seen and len(seen.tables) == 1 and not seen.dropped else ""
                yield replace(source, stem=stem, skipped=tuple(seen.dropped) if seen else ())
        except OSError as error:
            unreadable.append(f"{one_line(path)} cannot be read: {error.strerror}.")
        except AssistantError as error:
            unreadable.append(str(error))
