"""The log of changes that can be undone, each with the files as they were before it, in the project's undo/."""

import os
import shutil
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from qwen_assistant.errors import ProjectError
from qwen_assistant.files import ConfigSchema, first_problem
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.words import Language
from qwen_assistant.permissions import hand_over, make_private_folder
from qwen_assistant.sql.catalog.entries import CATALOG_FILE

UNDO_FOLDER = "undo"
MIN_STEPS, MAX_STEPS = 5, 20
# Steps beyond MIN_STEPS are kept only while all fit in this.
MAX_BYTES = 1_000_000_000
_LOG_FILE = "steps.json"
_MAX_NAMED = 5


class DocumentChange(ConfigSchema):
    # Its path in the documents folder.
    name: str
    # Whether the step holds a copy of the file as it was.
    has_copy: bool = False
    # The SHA-256 of the file that the step put there.
    digest: str | None = None
    # Whether `documents.removed` listed it before.
    was_removed: bool = False


class TableChange(ConfigSchema):
    """What an import did to a table's rows."""

    files: list[str]
    was_replaced: bool = False
    added: int = 0
    changed: int = 0
    removed: int = 0


class UndoStep(ConfigSchema):
    number: int
    action: Literal["import", "remove"]
    at: float
    tables: list[str] = Field(default_factory=list)
    # Of an import, by table.
    changes: dict[str, TableChange] = Field(default_factory=dict)
    # Not before a project's first table.
    has_database: bool = False
    documents: list[DocumentChange] = Field(default_factory=list)
    size: int = 0

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(file for change in self.changes.values() for file in change.files))

    def text(self, language: Language, zone: tzinfo) -> str:
        names = self.files or [*self.tables, *(document.name for document in self.documents)]
        listed = join(names[:_MAX_NAMED], language)
        if len(names) > _MAX_NAMED:
            listed = say("undo_and_more", language, names=listed, more=len(names) - _MAX_NAMED)
        at = f"{datetime.fromtimestamp(self.at, zone):%Y-%m-%d %H:%M}"
        return say(f"undo_{self.action}", language, names=listed, at=at)

    def file(self, folder: Path, part: str) -> Path:
        return folder / UNDO_FOLDER / f"{self.number}.{part}"


class _UndoLogFile(ConfigSchema):
    version: Literal[1]
    # Never used twice, so that a step which was shown is not mistaken for a later one.
    last_number: int = 0
    steps: list[UndoStep] = Field(default_factory=list)


class UndoLog:
    """The list of undo steps.

    It is staged and committed with the change itself, so a crash leaves the two consistent.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        file = folder / UNDO_FOLDER / _LOG_FILE
        try:
            self._log = _UndoLogFile.model_validate_json(file.read_bytes())
        except FileNotFoundError:
            self._log = _UndoLogFile(version=1)
        except ValidationError as error:
            raise ProjectError(f"{file} cannot be read: {first_problem(error)} Delete its folder to go on.") from None

    @property
    def steps(self) -> list[UndoStep]:
        """Oldest first."""
        return self._log.steps

    def begin(self, action: Literal["import", "remove"], staged: Path) -> UndoStep:
        self._make_folders(staged)
        self._log.last_number += 1
        return UndoStep(number=self._log.last_number, action=action, at=time.time())

    def stage_tables(
        self,
        action: Literal["import", "remove"],
        tables: Sequence[str],
        database: Path,
        staged: Path,
        changes: Mapping[str, TableChange] | None = None,
    ) -> None:
        """Stages a step with the database and catalog as they are now. `database` is the project's unchanged file."""
        step = self.begin(action, staged)
        step.tables, step.has_database = list(tables), database.exists()
        step.changes = dict(changes or {})
        if step.has_database:
            # It is about to be replaced, never written to, so a second name for it costs no copying. But on Windows
            # that name would count as open too, and hold up the commit.
            if sys.platform != "win32":
                with suppress(OSError):
                    os.link(database, step.file(staged, "duckdb"))
            if not step.file(staged, "duckdb").exists():
                shutil.copy(database, step.file(staged, "duckdb"))
        before, after = self._folder / CATALOG_FILE, staged / CATALOG_FILE
        if after.exists():
            shutil.copy(before, step.file(staged, "before.yaml"))
            shutil.copy(after, step.file(staged, "after.yaml"))
        self.stage_step(step, staged)

    def stage_step(self, step: UndoStep, staged: Path) -> None:
        step.size = sum(file.stat().st_size for file in (staged / UNDO_FOLDER).iterdir())
        steps = [*self.steps, step][-MAX_STEPS:]
        while len(steps) > MIN_STEPS and sum(each.size for each in steps) > MAX_BYTES:
            del steps[0]
        self._stage(steps, staged)

    def stage_without_last(self, staged: Path) -> None:
        self._make_folders(staged)
        self._stage(self.steps[:-1], staged)

    def clear_unused(self) -> None:
        """Deletes dropped steps' files, after the commit. Any left by a crash, or open on Windows, go next time."""
        used = {str(step.number) for step in self.steps}
        for file in (self._folder / UNDO_FOLDER).glob("[0-9]*.*"):
            if file.name.partition(".")[0] not in used:
                with suppress(FileNotFoundError, PermissionError):
                    file.unlink()

    def _make_folders(self, staged: Path) -> None:
        own = self._folder / UNDO_FOLDER
        if not (own / _LOG_FILE).exists() and any(own.glob("*")):
            raise ProjectError(f"{own} is in the way: the project keeps earlier data there. Move it.")
        for parent in (self._folder, staged):
            make_private_folder(parent / UNDO_FOLDER)
        hand_over(own, self._folder)

    def _stage(self, steps: list[UndoStep], staged: Path) -> None:
        self._log.steps = steps
        (staged / UNDO_FOLDER / _LOG_FILE).write_text(self._log.model_dump_json(), encoding="utf-8")
