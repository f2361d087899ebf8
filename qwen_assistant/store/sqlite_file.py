"""The SQLite store's files. An existing one is never opened here: closing it would drop this process's locks on it."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from qwen_assistant.errors import StoreError, StoreUnwritable, one_line
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.permissions import FILE_MODE

_SMALLEST_PAGE_BYTES = 512


def prepare_for_writing(file: Path) -> None:
    """Makes it if it is missing, and leaves it to its owner alone."""
    try:
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(FILE_MODE)
    except OSError as error:
        raise unwritable(file, one_line(error.strerror)) from None
    _make_private(file)
    # SQLite would take such a file for a new one, write over it and delete its log.
    smallest = 0 if size_of(log_of(file)) else 1
    if smallest <= size_of(file) < _SMALLEST_PAGE_BYTES:
        raise damaged(file, "it is cut short")
    if not _is_writable(file):
        raise unwritable(file, "the file is read-only")
    if not (_is_writable(log_of(file).parent) or all(map(_is_writable, _beside(file)))):
        raise unwritable(file, "its folder is read-only")


def unwritable(file: Path | str, cause: str) -> StoreUnwritable:
    return localized_error(StoreUnwritable, "store_unwritable", store=file, detail=cause)


def damaged(file: Path | str, cause: str) -> StoreError:
    return localized_error(StoreError, "store_damaged", store=file, detail=cause)


def log_of(file: Path) -> Path:
    return _beside(file)[0]


def size_of(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0


def _beside(file: Path) -> tuple[Path, Path]:
    """The -wal and -shm files. If the store is a link, SQLite puts them beside its target."""
    target = os.path.realpath(file)
    return Path(f"{target}-wal"), Path(f"{target}-shm")


def _make_private(file: Path) -> None:
    """SQLite gives new -wal and -shm files the mode of the store. Those already there get it here."""
    with suppress(OSError):
        mode = file.stat().st_mode & FILE_MODE
        for each in filter(Path.is_file, (file, *_beside(file))):
            if stat.S_IMODE(each.stat().st_mode) != mode:
                each.chmod(mode)


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)
