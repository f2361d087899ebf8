"""Reading typed configuration files, and writing so that a kill leaves nothing half done."""

import logging
import os
import shutil
import tempfile
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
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
_PENDING = ".pending"


class Schema(BaseModel):
    """A part of a configuration file. An unknown key is an error."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


S = TypeVar("S", bound=Schema)


def read_packaged_yaml(path: Path) -> Any:
    return yaml.load(path.read_text(encoding="utf-8"), Loader=FAST_LOADER)


def read_config(path: Path, schema: type[S], *versions: int) -> S:
    """A TOML or YAML file that carries one of `versions`, checked against `schema`."""
    try:
        _finish_replacing(path.parent)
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
    return one_line(f"'{key}': {cause}." if key else f"{cause}.")


def stamp_of(file: Path | str) -> tuple[int, ...]:
    """Changes whenever the file is written to or replaced. Empty if it is not there."""
    try:
        found = os.stat(file)  # noqa: PTH116 - called several times a question, and a Path costs more than the call
    except (OSError, ValueError):
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns


def readable_name(name: str) -> str:
    """A file's name may be in GBK, out of an archive made on Windows, or decomposed, as on macOS."""
    stored = name.encode("utf-8", "surrogateescape")
    try:
        return unicodedata.normalize("NFC", stored.decode())
    except UnicodeError:
        return stored.decode("gb18030", "backslashreplace")


@contextmanager
def exclusively(folder: Path, notice: str | None = None) -> Iterator[None]:
    """Be the only builder in `folder`, and clear away what a killed one left. `notice` is logged before a wait."""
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
            target.rename(Path(scratch, ".old"))
        draft.replace(target)


@contextmanager
def replacing_together(folder: Path) -> Iterator[Path]:
    """A folder to write files in. They replace their namesakes in `folder`, all or none. Use within `exclusively`.

    One rename commits them, and they are then moved into place. After a kill in between, whoever next reads a
    configuration file of `folder` moves the rest. Those files go first, so a process that watches them does so too.
    All are private to the folder's owner.
    """
    _finish_replacing(folder)
    with tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=folder) as scratch:
        staged = Path(scratch, _PENDING)
        staged.mkdir()
        yield staged
        for path in filter(Path.is_file, staged.rglob("*")):
            with path.open("r+b") as file:
                os.fsync(file.fileno())
        tighten([staged])
        hand_over(staged, folder)
        staged.rename(folder / _PENDING)
        _finish_replacing(folder)


def _finish_replacing(folder: Path) -> None:
    """Several processes may be at it at once: each step is atomic, and is no fault if another has taken it."""
    pending = folder / _PENDING
    found = [(Path(parent), names) for parent, _, names in os.walk(pending, topdown=False)]
    files = [parent / name for parent, names in found for name in names]
    for file in sorted(files, key=lambda file: (file.suffix not in (".toml", ".yaml"), file.name)):
        with suppress(FileNotFoundError):
            file.replace(folder / file.relative_to(pending))
    for parent, _ in found:
        with suppress(OSError):
            parent.rmdir()
