"""Makes files and folders private to their owner: 0600 and 0700, whatever the umask."""

import os
import stat
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

FILE_MODE, FOLDER_MODE = 0o600, 0o700
_OTHERS = stat.S_IRWXG | stat.S_IRWXO
# Windows has no such modes, and no user ids.
_HAS_MODES = hasattr(os, "geteuid")

_Found = tuple[str, os.stat_result]


def make_private_folder(folder: Path) -> None:
    """Makes it, and any parent that is missing. One that is there already stays as it is."""
    if not folder.is_dir():
        if folder.parent != folder:
            make_private_folder(folder.parent)
        folder.mkdir(FOLDER_MODE, exist_ok=True)


def make_private_file(file: Path) -> None:
    """Makes it, empty, for a library to fill. One that is there is never opened: that would drop SQLite's locks."""
    with suppress(FileExistsError):
        file.touch(FILE_MODE, exist_ok=False)


def is_private(path: Path) -> bool:
    return not path.stat().st_mode & _OTHERS


def tighten(trees: Iterable[Path] = (), folders: Iterable[Path] = ()) -> None:
    """Closes to other users each of `trees` with all that it holds, and each of `folders` alone. Never fails.

    Whatever may be someone else's too is passed over: another user's file, a link's target, a file that also has a
    name elsewhere, and a shared folder such as /tmp.
    """
    if not _HAS_MODES:
        return
    alone = (found for folder in folders for found in _walk(str(folder), is_deep=False))
    states = dict([*alone, *(found for tree in trees for found in _walk(str(tree)))])
    names = Counter((state.st_dev, state.st_ino) for state in states.values())
    for path, state in states.items():
        if not state.st_mode & _OTHERS or state.st_uid != os.geteuid():
            continue
        is_own_folder = stat.S_ISDIR(state.st_mode) and not state.st_mode & stat.S_ISVTX
        if is_own_folder or (stat.S_ISREG(state.st_mode) and state.st_nlink == names[state.st_dev, state.st_ino]):
            with suppress(OSError):
                Path(path).chmod(stat.S_IMODE(state.st_mode) & ~_OTHERS)


def hand_over(tree: Path, folder: Path) -> None:
    """When run as root, gives `tree` to the user who owns `folder`, who could not read it otherwise."""
    if not _HAS_MODES or os.geteuid() != 0 or (owner := folder.stat()).st_uid == 0:
        return
    # A folder after what it holds, so that its new owner cannot swap anything that is still to come.
    for path, state in reversed(list(_walk(str(tree)))):
        if state.st_uid == 0 and (stat.S_ISDIR(state.st_mode) or state.st_nlink == 1):
            with suppress(OSError):
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _walk(path: str, is_deep: bool = True) -> Iterator[_Found]:
    """Follows no link. Paths are strings, since a Path for each of many documents would slow every command."""
    with suppress(OSError, ValueError):
        state = os.lstat(path)
        yield path, state
        if is_deep and stat.S_ISDIR(state.st_mode):
            with os.scandir(path) as entries:
                inside = [entry.path for entry in entries]
            for each in inside:
                yield from _walk(each)
