"""Reading typed configuration files, and atomic writes: a killed process leaves nothing half done."""

import errno
import logging
import os
import shutil
import tempfile
import time
import tomllib
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from typing import Any, TypeVar

import yaml
from filelock import FileLock, Timeout
from pydantic import BaseModel, ConfigDict, ValidationError

from qwen_assistant.errors import ProjectError, one_line
from qwen_assistant.permissions import FILE_MODE, hand_over, is_private, tighten
from qwen_assistant.strict_yaml import FAST_LOADER, parse_yaml

log = logging.getLogger(__name__)

MAX_CONFIG_BYTES = 5_000_000
_SCRATCH_PREFIX = ".building-"
# The folder of a change that is committed but not yet in place. While it exists, processes close their open files.
PENDING = ".pending"
_CONFIG_SUFFIXES = (".toml", ".yaml")
# How long to wait for a file that is open elsewhere: briefly for a virus scanner, long for a query's default timeout.
BRIEF_WAIT_SECONDS, LONG_WAIT_SECONDS = 2.0, 40.0
_RETRY_SECONDS = 0.05


class FileInUse(PermissionError):
    """Windows does not replace, move or delete a file that is open."""

    def __init__(self, file: Path) -> None:
        super().__init__(errno.EACCES, f"{file} is open in another program, or is read-only. Close it there first")
        self.file = file

    def __str__(self) -> str:
        return f"{self.strerror}."


class ConfigSchema(BaseModel):
    """A part of a configuration file. An unknown key is an error."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


S = TypeVar("S", bound=ConfigSchema)


def read_packaged_yaml(path: Path) -> Any:
    return yaml.load(path.read_text(encoding="utf-8"), Loader=FAST_LOADER)


def read_config(path: Path, schema: type[S], *versions: int) -> S:
    """A TOML or YAML file that carries one of `versions`, checked against `schema`."""
    try:
        try:
            _finish_replacing(path.parent, BRIEF_WAIT_SECONDS)
        except FileInUse as error:
            # Any other file is moved before these or after them all, so they still fit the data.
            if error.file.suffix in _CONFIG_SUFFIXES:
                raise
        if path.stat().st_size > MAX_CONFIG_BYTES:
            raise ProjectError(f"{path} is larger than the limit of {MAX_CONFIG_BYTES:,} bytes.")
        text = path.read_text(encoding="utf-8-sig")
        content = tomllib.loads(text) if path.suffix == ".toml" else parse_yaml(text)
    except FileNotFoundError:
        raise ProjectError(f"{path} is missing.") from None
    except (OSError, ValueError, RecursionError, yaml.YAMLError) as error:
        raise ProjectError(f"{path} cannot be read: {one_line(error)}") from None
    found = content.pop("version", None) if isinstance(content, dict) else None
    if found not in versions:
        problem = "has no version" if found is None else f"is of version {one_line(found, limit=20)}"
        raise ProjectError(f"{path} {problem}; this release reads version {versions[-1]}.")
    try:
        return schema.model_validate(content | {"version": found} if "version" in schema.model_fields else content)
    except ValidationError as error:
        raise ProjectError(f"{path}: {first_problem(error)}") from None


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    key = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        return f"unknown key '{key}'."
    cause = problem["msg"].removeprefix("Value error, ").rstrip(".")
    if problem["type"] == "model_type":
        # Pydantic's own message names one of our classes.
        cause = "Input should be keys with their values"
    return one_line(f"'{key}': {cause}." if key else f"{cause}.")


def stamp_of(file: Path | str) -> tuple[int, ...]:
    """Changes whenever the file is written to or replaced. Empty if it is not there."""
    try:
        found = os.stat(file)  # noqa: PTH116 - called several times a question, and a Path costs more than the call
    except (OSError, ValueError):
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns


def sqlite_uri(file: PurePath) -> str:
    """SQLite refuses a host after `file://`, so a Windows share, //server/share, goes in the path."""
    uri = file.as_uri()
    return uri if uri.startswith("file:///") else f"file://{uri.removeprefix('file:')}"


def replace_file(source: Path, target: Path) -> None:
    """Raises FileInUse."""
    _once_closed(target, partial(source.replace, target), BRIEF_WAIT_SECONDS)


def delete_file(file: Path) -> None:
    """Raises FileInUse. A missing file is not an error."""
    _once_closed(file, partial(file.unlink, missing_ok=True), BRIEF_WAIT_SECONDS)


def _once_closed(file: Path, change: Callable[[], object], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            change()
            return
        except PermissionError:
            # Windows gives the same error for an open file as for a folder that is not ours to change.
            if not os.access(file.parent, os.W_OK):
                raise
            if time.monotonic() >= deadline:
                raise FileInUse(file) from None
        time.sleep(_RETRY_SECONDS)


def readable_name(name: str) -> str:
    """A file's name may be in GBK, out of an archive made on Windows, or decomposed, as on macOS."""
    stored = name.encode("utf-8", "surrogateescape")
    try:
        return unicodedata.normalize("NFC", stored.decode())
    except UnicodeError:
        return stored.decode("gb18030", "backslashreplace")


@contextmanager
def exclusively(folder: Path, notice: str | None = None) -> Iterator[None]:
    """Takes the build lock of `folder`, and clears what a killed build left. `notice` is logged before a wait."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock", mode=FILE_MODE)
    try:
        held = lock.acquire(blocking=notice is None)
    except Timeout:
        log.info(notice)
        held = lock.acquire()
    with held:
        for leftover in folder.glob(f"{_SCRATCH_PREFIX}*"):
            shutil.rmtree(leftover, ignore_errors=True)
        _finish_replacing(folder, LONG_WAIT_SECONDS)
        yield


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to build a file or folder at. It becomes `target` only if the block ends well.

    Nobody else can reach it meanwhile. It then has the mode of the file that it replaces; a new one is private if its
    folder is, so that a document added to a folder that colleagues share stays theirs to read.
    """
    with tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=target.parent) as scratch:
        draft = Path(scratch, target.name)
        yield draft
        if target.is_file() and draft.is_file() and draft.lstat().st_nlink == 1 and not draft.is_symlink():
            with suppress(OSError):
                shutil.copymode(target, draft)
        elif is_private(target.parent):
            tighten([draft])
        hand_over(draft, target.parent)
        if target.is_dir():
            _once_closed(target, partial(target.rename, Path(scratch, ".old")), BRIEF_WAIT_SECONDS)
        replace_file(draft, target)


@contextmanager
def replacing_together(folder: Path) -> Iterator[Path]:
    """A folder to write files in. They replace their namesakes in `folder`, all or none. Use within `exclusively`.

    One rename commits them, and they are then moved into place. After a kill in between, whoever next reads a
    configuration file of `folder` moves the rest. All are private to the folder's owner.

    Raises FileInUse where another program keeps one open. If no other has been moved by then, the commit is withdrawn.
    """
    _finish_replacing(folder, LONG_WAIT_SECONDS)
    with tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=folder) as scratch:
        staged = Path(scratch, PENDING)
        staged.mkdir()
        yield staged
        for path in (files := _files_in(staged)):
            with path.open("r+b") as file:
                os.fsync(file.fileno())
        tighten([staged])
        hand_over(staged, folder)
        _once_closed(staged, partial(staged.rename, folder / PENDING), BRIEF_WAIT_SECONDS)
        try:
            _finish_replacing(folder, BRIEF_WAIT_SECONDS)
        except FileInUse as error:
            log.info("Waiting for %s to be closed...", error.file)
            _finish_or_withdraw(folder, staged, len(files))


def _finish_or_withdraw(folder: Path, staged: Path, count: int) -> None:
    try:
        _finish_replacing(folder, LONG_WAIT_SECONDS)
    except FileInUse:
        # Counted only once it is out of reach, since a reader may be moving the files too.
        with suppress(FileNotFoundError):
            replace_file(folder / PENDING, staged)
            if len(_files_in(staged)) == count:
                raise
            replace_file(staged, folder / PENDING)
        _finish_replacing(folder, BRIEF_WAIT_SECONDS)


def waiting_file(folder: Path) -> Path | None:
    """The file that keeps a committed change from being completed, if one does."""
    try:
        _finish_replacing(folder, BRIEF_WAIT_SECONDS)
    except FileInUse as error:
        return error.file
    return None


def _files_in(folder: Path) -> list[Path]:
    return [Path(parent, name) for parent, _, names in os.walk(folder) for name in names]


def _finish_replacing(folder: Path, seconds: float) -> None:
    """Moves committed files into place. Several processes may do so at once: each step is atomic and idempotent."""
    pending = folder / PENDING
    targets = {file: folder / file.relative_to(pending) for file in _files_in(pending)}

    def turn(file: Path) -> tuple[bool, bool, str]:
        # A database goes first: it is what others keep open, and while it waits nothing has changed.
        is_data = file.suffix not in (*_CONFIG_SUFFIXES, ".json") and targets[file].exists()
        return not is_data, file.suffix not in _CONFIG_SUFFIXES, file.name

    for file in sorted(targets, key=turn):
        with suppress(FileNotFoundError):
            _once_closed(targets[file], partial(file.replace, targets[file]), seconds)
    for parent, _, _ in os.walk(pending, topdown=False):
        with suppress(OSError):
            Path(parent).rmdir()
