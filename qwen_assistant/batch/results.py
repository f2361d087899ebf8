"""Writes OUT.json, and the folder beside it that holds each item's trace and lets a later run resume."""

import hashlib
import json
import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from qwen_assistant.answer import QueryResult, distinct_names, to_json_value
from qwen_assistant.batch.answering import BatchItemResult
from qwen_assistant.batch.inputs import BatchItem
from qwen_assistant.batch.scoring import is_right
from qwen_assistant.errors import AssistantError, UsageError
from qwen_assistant.files import delete_file, replace_file
from qwen_assistant.permissions import FILE_MODE, FOLDER_MODE, tighten

log = logging.getLogger(__name__)

DETAILS_VERSION = 1


def digest(content: object) -> str:
    return hashlib.sha256(ascii(content).encode()).hexdigest()


def details_folder(output: Path) -> Path:
    return output.with_name(f"{output.name}.details")


@dataclass(frozen=True)
class _ResumeRecord:
    """What an earlier run saved about one entry, to decide whether it can be reused."""

    file: Path
    fingerprint: str
    is_final: bool


class BatchResultsFile:
    """The entries of OUT.json so far. Writes are atomic, so the file is always valid."""

    def __init__(self, path: Path, fingerprints: dict[int, str]) -> None:
        self._path = path
        self._folder = details_folder(path)
        self._fingerprints = fingerprints
        # By the item's position: its entry as JSON, and whether that is a success.
        self._entries: dict[int, tuple[str, bool]] = {}

    def __contains__(self, item: BatchItem) -> bool:
        return item.position in self._entries

    @property
    def successes(self) -> int:
        return sum(is_success for _, is_success in self._entries.values())

    def add(self, outcomes: list[BatchItemResult]) -> None:
        for outcome in outcomes:
            entry, position = _entry(outcome), outcome.item.position
            marks = {"fingerprint": self._fingerprints[position], "entry_digest": digest(entry)}
            details = {"version": DETAILS_VERSION, **marks, **_details(outcome)}
            self._write(self._folder / _file_name(outcome.item), _as_json(details, indent=2))
            self._entries[position] = (_as_json(entry), outcome.result is not None)
        self._save()

    def take_over(self, fresh: bool) -> None:
        """Keeps the entries of an earlier run that are still valid, and drops the rest."""
        records = dict(self._records())
        earlier = self._earlier_entries()
        if earlier is None or len(records.keys() & map(digest, earlier)) < len(earlier):
            if not fresh:
                raise UsageError(
                    f"{self._path} is damaged, was edited, or was not written by batch with {self._folder.name}. "
                    "Name another file, or pass --fresh to keep a copy of it and start again."
                )
            self._keep_a_copy()
        elif not fresh:
            self._resume(earlier, records)
        self._save()
        for record in records.values():
            delete_file(record.file)

    def _resume(self, earlier: list[Any], records: dict[str, _ResumeRecord]) -> None:
        """Reuses the entries that are final and whose inputs are unchanged, and removes them from `records`."""
        positions = {fingerprint: position for position, fingerprint in self._fingerprints.items()}
        is_work_lost = False
        for entry in earlier:
            record, is_success = records[digest(entry)], entry["status"] == "success"
            if record.is_final and record.fingerprint in positions:
                self._entries[positions[record.fingerprint]] = (_as_json(entry), is_success)
                del records[digest(entry)]
            else:
                is_work_lost |= is_success
        if is_work_lost:
            self._keep_a_copy()

    def _records(self) -> Iterator[tuple[str, _ResumeRecord]]:
        """The earlier run's records, each with the digest of its entry."""
        for file in self._folder.glob("*.json"):
            with suppress(ValueError, LookupError, TypeError, RecursionError):
                details = json.loads(file.read_bytes())
                if details["version"] == DETAILS_VERSION:
                    yield details["entry_digest"], _ResumeRecord(file, details["fingerprint"], details["is_final"])

    def _earlier_entries(self) -> list[Any] | None:
        try:
            entries = json.loads(self._path.read_bytes().strip() or "[]")
        except FileNotFoundError:
            return []
        except (ValueError, RecursionError):
            return None
        return entries if isinstance(entries, list) else None

    def _keep_a_copy(self) -> None:
        names = (self._path.with_name(f"{self._path.name}.{n}.bak") for n in count(1))
        copy = next(name for name in names if not os.path.lexists(name))
        shutil.copy2(self._path, copy)
        log.warning("%s holds what this run will replace. A copy is kept as %s.", self._path, copy.name)

    def _save(self) -> None:
        lines = ",\n".join(self._entries[position][0] for position in sorted(self._entries))
        self._write(self._path, f"[\n{lines}\n]")

    def _write(self, path: Path, text: str) -> None:
        draft = self._folder / ".draft"
        # Half of a surrogate pair comes out as its JSON escape.
        with draft.open("w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text + "\n")
            file.flush()
            os.fsync(file.fileno())
        # OUT.json is the user's own file, and keeps its mode.
        if path != self._path:
            tighten([draft])
        elif path.exists():
            with suppress(OSError):
                shutil.copymode(path, draft)
        replace_file(draft, path)


@contextmanager
def results_at(path: Path, fingerprints: dict[int, str], fresh: bool) -> Iterator[BatchResultsFile]:
    """Locks and opens OUT.json. `fingerprints` has, by position, a digest of all that an answer depends on."""
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not a file.")
    path = path.resolve()
    try:
        details_folder(path).mkdir(FOLDER_MODE, parents=True, exist_ok=True)
        tighten([details_folder(path)])
        with FileLock(details_folder(path) / ".lock", timeout=0, mode=FILE_MODE):
            results = BatchResultsFile(path, fingerprints)
            results.take_over(fresh)
            yield results
    except Timeout:
        raise AssistantError(f"Another batch is writing {path}.") from None
    except OSError as error:
        raise AssistantError(f"{path} cannot be written: {error.strerror}.") from None


def _as_json(content: object, indent: int | None = None) -> str:
    return json.dumps(content, ensure_ascii=False, allow_nan=False, indent=indent)


def _entry(outcome: BatchItemResult) -> dict[str, Any]:
    entry = {"sql_id": outcome.item.sql_id, "sql": outcome.sql}
    if outcome.result is None:
        return entry | {"status": "error", "error_message": outcome.error}
    names = distinct_names(outcome.result.columns)
    rows = [dict(zip(names, to_json_value(row), strict=True)) for row in outcome.result.rows]
    return {**entry, "status": "success", "result": rows, "selection_reason": outcome.selection_reason}


def _details(outcome: BatchItemResult) -> dict[str, Any]:
    return {
        # An error that no model was asked about costs nothing to try again, and there may be a model next time.
        "is_final": outcome.result is not None or (outcome.usage.model_calls > 0 and not outcome.was_cut_short),
        "sql_id": outcome.item.sql_id,
        "question": outcome.item.question,
        "method": outcome.method,
        "is_uncertain": outcome.is_uncertain,
        "usage": asdict(outcome.usage),
        "problems": outcome.problems,
        "golden": _golden(outcome),
        "trace": to_json_value([step.to_dict() for step in outcome.trace]),
    }


def _golden(outcome: BatchItemResult) -> dict[str, Any] | None:
    golden, result = outcome.golden, outcome.result
    if not isinstance(golden, QueryResult):
        return None if golden is None else {"runs": False, "error_message": golden}
    same_rows = is_right(golden.rows, result.rows, ordered=False) if result and outcome.had_rows else None
    return {"runs": True, "same_rows": same_rows}


def _file_name(item: BatchItem) -> str:
    if item.problem:
        return f"item.{item.position}.json"
    name = str(item.sql_id)
    # Ids that differ only in case must not share a file on Windows or macOS.
    if re.fullmatch(r"[a-z0-9_\u4e00-\u9fff-]{1,60}", name):
        return f"{name}.json"
    return f"{re.sub(r'[^A-Za-z0-9_-]', '_', name[:60])}.{digest(name)[:8]}.json"
