"""Lists the files of a documents folder, without reading any."""

import os
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from qwen_assistant.errors import DocumentsUnreachable
from qwen_assistant.files import readable_name

# Raise it when the readers improve. Every file is then read again, and only passages that changed are embedded.
READERS_VERSION = "readers-3"
# Hidden files, Office's lock files, and what Windows and macOS leave in folders.
_IGNORED_STARTS = (".", "~$", "~WRL", "__MACOSX")
_IGNORED_NAMES = ("thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class FolderEntry:
    source: str
    path: str
    # Changes whenever the file is written to or replaced, and with READERS_VERSION.
    stamp: str
    # For a link, the source of the file that it leads to.
    target: str | None = None
    problem: str | None = None


def list_folder(folder: Path) -> list[FolderEntry]:
    try:
        return list(_entries(str(folder), "", Path(os.path.realpath(folder))))
    except (FileNotFoundError, NotADirectoryError):
        raise DocumentsUnreachable(
            f"The documents folder {folder} is missing. "
            "Put it back, or set `folder` under [documents] in assistant.toml to where it is now."
        ) from None
    except OSError as error:
        raise DocumentsUnreachable(f"The documents folder {folder} cannot be read: {error.strerror}.") from None


def _entries(directory: str, prefix: str, root: Path) -> Iterator[FolderEntry]:
    with os.scandir(directory) as found:
        items = sorted(found, key=lambda item: item.name)
    for item in items:
        if item.name.startswith(_IGNORED_STARTS) or item.name.lower() in _IGNORED_NAMES:
            continue
        source = prefix + readable_name(item.name)
        try:
            if item.is_dir(follow_symlinks=False):
                yield from _entries(item.path, f"{source}/", root)
            else:
                yield _entry(item, source, root)
        except OSError as error:
            yield _refused(item, source, f"it cannot be opened: {error.strerror}.")


def _entry(item: os.DirEntry[str], source: str, root: Path) -> FolderEntry:
    target = None
    if item.is_symlink():
        real = Path(os.path.realpath(item.path))
        if not real.is_relative_to(root):
            return _refused(item, source, "it is a link that leads out of the documents folder.")
        target = readable_name(real.relative_to(root).as_posix())
    state = item.stat()
    if not stat.S_ISREG(state.st_mode):
        return _refused(item, source, "it is a link to a folder, or not a regular file.")
    stamp = f"{state.st_ino} {state.st_size} {state.st_mtime_ns} {state.st_ctime_ns} {READERS_VERSION}"
    return FolderEntry(source, item.path, stamp, target)


def _refused(item: os.DirEntry[str], source: str, problem: str) -> FolderEntry:
    return FolderEntry(source, item.path, stamp=problem, problem=problem)
