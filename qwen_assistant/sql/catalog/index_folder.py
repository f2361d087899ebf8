"""The disk cache of one role's value index and table facts, valid until the database or the role changes."""

import hashlib
import json
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from qwen_assistant.files import exclusively, replacing, sqlite_uri
from qwen_assistant.permissions import make_private_file, make_private_folder

# Raise it when the files' layout changes, or the way that keys, short names or facts are worked out.
FORMAT_VERSION = 4

# Fills an empty database, and says whether that is fit to keep.
Fill = Callable[[sqlite3.Connection], bool]


class IndexCacheFolder:
    """Stores the value index and cached facts. With no folder, or a read-only one, it keeps them in memory."""

    def __init__(self, folder: Path | None, depends_on: object) -> None:
        self._folder = folder
        self._key = hashlib.sha256(repr((FORMAT_VERSION, depends_on)).encode()).hexdigest()[:24]

    def values(self, fill: Fill, is_damaged: bool = False) -> sqlite3.Connection:
        if self._folder is None:
            return _in_memory(fill)[0]
        file = self._folder / f"{self._key}.sqlite"
        if not is_damaged and (kept := _opened(file)):
            return kept
        with ExitStack() as stack:
            try:
                make_private_folder(self._folder)
                stack.enter_context(exclusively(self._folder))
            except OSError:
                return _in_memory(fill)[0]
            # Another process may have built it while this one waited.
            if not is_damaged and (kept := _opened(file)):
                return kept
            built, is_fit_to_keep = _in_memory(fill)
            if is_fit_to_keep and self._save(built, file) and (kept := _opened(file)):
                built.close()
                return kept
            return built

    def fact(self, name: tuple[str, ...], find_out: Callable[[], Any]) -> Any:
        """The cached result of `find_out`, which must be JSON-serializable."""
        key = json.dumps(name)
        if key not in self._facts:
            self._facts[key] = find_out()
            self._append_fact(key, self._facts[key])
        return self._facts[key]

    def _save(self, built: sqlite3.Connection, file: Path) -> bool:
        try:
            with replacing(file) as draft:
                make_private_file(draft)
                with closing(sqlite3.connect(draft)) as copy:
                    built.backup(copy)
        except (OSError, sqlite3.Error):
            return False
        for other in [*file.parent.glob("*.sqlite"), *file.parent.glob("*.facts")]:
            if other.stem != self._key:
                with suppress(OSError):
                    other.unlink()
        return True

    @cached_property
    def _facts(self) -> dict[str, Any]:
        facts = {}
        with suppress(OSError):
            for line in (self._folder / f"{self._key}.facts").read_bytes().splitlines() if self._folder else []:
                with suppress(ValueError, TypeError):
                    key, fact = json.loads(line)
                    facts[key] = fact
        return facts

    def _append_fact(self, key: str, fact: object) -> None:
        # One write of a line of its own: processes need no lock, and a torn line spoils no other.
        if self._folder:
            with suppress(OSError):
                make_private_folder(self._folder)
                make_private_file(facts := self._folder / f"{self._key}.facts")
                with facts.open("ab", buffering=0) as file:
                    file.write(b"\n" + json.dumps([key, fact]).encode())


def _in_memory(fill: Fill) -> tuple[sqlite3.Connection, bool]:
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    try:
        with connection:
            is_fit_to_keep = fill(connection)
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    except BaseException:
        connection.close()
        raise
    return connection, is_fit_to_keep


def _opened(file: Path) -> sqlite3.Connection | None:
    with suppress(sqlite3.Error), ExitStack() as stack:
        # Immutable, since it is only ever replaced whole: reading it takes no lock.
        connection = sqlite3.connect(
            f"{sqlite_uri(file.absolute())}?mode=ro&immutable=1", uri=True, check_same_thread=False
        )
        stack.callback(connection.close)
        if connection.execute("PRAGMA user_version").fetchone() == (FORMAT_VERSION,):
            stack.pop_all()
            return connection
    return None
