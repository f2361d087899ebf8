"""Finds a documents folder that lies outside its project, after either has been moved or copied.

A relative path survives a move of both, and an absolute one a move of the project alone. assistant.toml is the owner's
and holds one path, so a file beside it notes where the folder was last found, in both ways.
"""

import logging
import os
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from qwen_assistant.files import ConfigSchema, replacing

log = logging.getLogger(__name__)

LOCATION_FILE = "documents-location.json"


class _LastDocumentsLocation(ConfigSchema):
    # `documents.folder` as it was written. Once the owner changes that, this note no longer counts.
    setting: str
    absolute: str
    relative: str


def path_from(project: Path, folder: Path) -> str:
    """Relative, unless the two have only the root in common and so will never be moved together."""
    if not any(folder.is_relative_to(parent) for parent in [project, *project.parents][:-1]):
        return str(folder)
    return Path(os.path.relpath(folder, project)).as_posix()


def locate_documents(project: Path, setting: str) -> str:
    """The documents folder's current path, or else its last known one. A path inside the project is left as written."""
    project = Path(os.path.realpath(project))
    written = _joined(project, setting)
    if written.is_relative_to(project) and not Path(setting).is_absolute():
        return setting
    last = _last_location(project, setting)
    is_fixed = Path(setting).is_absolute() and _is_folder(written)
    folder = written if last is None or is_fixed else _found_again(project, written, last)
    with suppress(OSError, ValueError):
        found = _LastDocumentsLocation(setting=setting, absolute=str(folder), relative=path_from(project, folder))
        if found != last and _is_folder(folder):
            with replacing(project / LOCATION_FILE) as draft:
                draft.write_text(found.model_dump_json(indent=2), encoding="utf-8")
            if folder != written:
                log.info("The project has moved. Its documents are read from %s.", folder)
    return str(folder)


def _last_location(project: Path, setting: str) -> _LastDocumentsLocation | None:
    with suppress(OSError, ValidationError):
        last = _LastDocumentsLocation.model_validate_json((project / LOCATION_FILE).read_bytes())
        return last if last.setting == setting else None
    return None


def _found_again(project: Path, written: Path, last: _LastDocumentsLocation) -> Path:
    before = Path(last.absolute)
    for nearby in filter(_is_folder, (written, _joined(project, last.relative))):
        if nearby == before or not _is_folder(before) or _is_copy(nearby, before):
            return nearby
    return before


def _is_copy(folder: Path, original: Path) -> bool:
    """Whether `folder` is a copy of `original`.

    A moved project may land beside an unrelated folder of the same name.
    """
    try:
        names, originals = ({p.name for p in each.iterdir() if p.name[0] != "."} for each in (folder, original))
    except OSError:
        return os.access(folder, os.R_OK)
    return not originals or 2 * len(names & originals) >= max(1, min(len(names), len(originals)))


def _joined(project: Path, path: str) -> Path:
    return Path(os.path.normpath(project / path))


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - False, not an error, for one that is closed to this user
