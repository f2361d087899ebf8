"""Sets file permissions so that other local users cannot read a project's data, whatever last wrote it."""

import os
from contextlib import suppress
from pathlib import Path

from qwen_assistant.errors import ProjectError, one_line
from qwen_assistant.permissions import make_private_folder, tighten
from qwen_assistant.project.documents_location import LOCATION_FILE
from qwen_assistant.project.settings import SETTINGS_FILE, ProjectSettings
from qwen_assistant.project.store_manager import STORE_FILE
from qwen_assistant.sql.catalog.entries import CATALOG_FILE

# With their backups, journals and temporary files.
_OWN_FILES = (SETTINGS_FILE, CATALOG_FILE, STORE_FILE, LOCATION_FILE, ".env", ".lock", ".pending", ".building-")
_OWN_FOLDERS = ("indexes", "undo")
_DATABASE_ENDINGS = ("", ".wal", ".tmp")


def make_private(folder: Path, settings: ProjectSettings, is_sample: bool = False) -> None:
    """Makes the project's files private. Other files in `folder`, such as a repository's, keep their own modes."""
    root = Path(os.path.realpath(folder))
    # A project that cannot be changed opens all the same.
    with suppress(OSError):
        if is_sample:
            make_private_folder(root)
            tighten([root])
            return
        own = [path for path in root.iterdir() if path.name.startswith(_OWN_FILES) or path.name in _OWN_FOLDERS]
        named = _named_within(root, settings)
        between = {parent for path in named for parent in path.parents if parent.is_relative_to(root)}
        tighten([*own, *named], folders=[root, *between])


def require_access(folder: Path) -> None:
    """Raises a clear error for another user's project, which would otherwise look like no project at all."""
    try:
        (folder / SETTINGS_FILE).stat()
    except PermissionError:
        advice = "A project is private: run this as its owner."
        raise ProjectError(f"{one_line(folder)} is closed to this user. {advice}") from None
    except (OSError, ValueError):
        return


def _named_within(root: Path, settings: ProjectSettings) -> list[Path]:
    """The database and the documents, unless they lie outside or are reached through a link that leads there."""
    database = settings.database and settings.database.path
    names = [f"{database}{ending}" for ending in _DATABASE_ENDINGS if database] + [settings.documents.folder or ""]
    paths = [Path(os.path.realpath(root / name)) for name in names if "\0" not in name]
    return [path for path in paths if root in path.parents]
