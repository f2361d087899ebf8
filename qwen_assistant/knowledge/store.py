"""The document index on disk: one SQLite file, which any number of threads and processes may use.

New documents and vectors are saved as they are made, but count only once `commit` has run. So a killed process leaves
the index as it was, and loses no work.
"""

import errno
import hashlib
import json
import logging
import os
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from qwen_assistant.answer import HEADING_SEPARATOR, Passage
from qwen_assistant.errors import ProjectError, one_line
from qwen_assistant.files import delete_file
from qwen_assistant.knowledge.chunking import terms_of
from qwen_assistant.language.words import language_of
from qwen_assistant.permissions import FILE_MODE, make_private_file, make_private_folder

log = logging.getLogger(__name__)

# Raise it when the tables change, or the way that documents are cut, tokenised or calibrated.
FORMAT_VERSION = 2
_BUSY_SECONDS = 60
_SCHEMA = f"""
BEGIN;
CREATE TABLE generation AS SELECT hex(randomblob(8)) AS token;
CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT, source, stamp, digest, title, problem, may_pass, is_current DEFAULT 0);
CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, document INTEGER, length, is_chinese, wording BLOB, page, heading, text);
CREATE INDEX outlines ON passages (document, length, is_chinese, wording);
CREATE VIRTUAL TABLE terms USING fts5(words, tokenize = "ascii tokenchars '#'''", columnsize = 0);
CREATE VIRTUAL TABLE occurrences USING fts5vocab(terms, instance);
CREATE TABLE vectors (model TEXT, wording BLOB, vectors, UNIQUE (model, wording));
CREATE TABLE calibrations (model PRIMARY KEY, calibration);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
# Takes a JSON list, since there may be more ids than a statement may have parameters.
_AMONG = "IN (SELECT value FROM json_each(?))"


class IndexDamaged(ProjectError):
    """The index cannot be used, and has to be built again."""


@dataclass(frozen=True)
class IndexedDocument:
    """The index's record of one version of one file."""

    source: str
    stamp: str
    digest: str = ""
    # Empty for a file that was skipped.
    title: str = ""
    problem: str | None = None
    # The problem may be temporary, so the next update reads the file again.
    may_pass: bool = False
    is_current: bool = field(default=False, compare=False)
    id: int = field(default=0, compare=False)

    @property
    def notice(self) -> str:
        return one_line(f"{'Partly read' if self.title else 'Skipped'} {self.source}: {self.problem}", limit=500)


class DocumentIndexStore:
    def __init__(self, folder: Path) -> None:
        """Raises OSError for a folder that cannot be written to, or another user's index."""
        make_private_folder(folder)
        tempfile.TemporaryFile(dir=folder).close()
        self._file = folder / "documents.sqlite"
        # Root may have built it. Another process may be discarding it.
        with suppress(FileNotFoundError):
            if not os.access(self._file, os.R_OK) and self._file.stat().st_uid != folder.stat().st_uid:
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(self._file))

    def lock(self, work: str) -> FileLock:
        return FileLock(self._file.with_name(f".{work}.lock"), mode=FILE_MODE)

    def generation(self) -> str:
        """A token that changes with every commit. Creates the index if there is none."""
        if not self._file.exists() or self._format() != FORMAT_VERSION:
            self._create()
        return str(self._rows("SELECT token FROM generation")[0][0])

    def discard(self) -> None:
        # The files of the first format go with it.
        for file in [*self._file.parent.glob(f"{self._file.name}*"), *self._file.parent.glob("documents.*.faiss")]:
            delete_file(file)

    def documents(self) -> list[IndexedDocument]:
        rows = self._rows(
            "SELECT source, stamp, digest, title, problem, may_pass, is_current, id FROM documents ORDER BY id"
        )
        return [IndexedDocument(*row) for row in rows]

    def add(self, readings: list[tuple[IndexedDocument, list[Passage]]]) -> None:
        terms = [[terms_of(passage) for passage in passages] for _, passages in readings]
        with self._connection() as connection:
            for (d, passages), terms_of_each in zip(readings, terms, strict=True):
                document = connection.execute(
                    "INSERT INTO documents (source, stamp, digest, title, problem, may_pass) VALUES (?, ?, ?, ?, ?, ?)",
                    (d.source, d.stamp, d.digest, d.title, d.problem, d.may_pass),
                ).lastrowid
                for p, found in zip(passages, terms_of_each, strict=True):
                    row = connection.execute(
                        "INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                        (document, len(found), language_of(p.text) == "zh", _wording(p), p.page, p.heading, p.text),
                    ).lastrowid
                    connection.execute("INSERT INTO terms (rowid, words) VALUES (?, ?)", (row, " ".join(found)))

    def restamp(self, stamps: dict[int, str]) -> None:
        with self._connection() as connection:
            connection.executemany("UPDATE documents SET stamp = ? WHERE id = ?", [(s, n) for n, s in stamps.items()])

    def commit(self, current: list[IndexedDocument], dropped: list[IndexedDocument]) -> None:
        gone = [_listed(document.id for document in dropped)]
        with self._connection() as connection:
            connection.execute(
                f"DELETE FROM terms WHERE rowid IN (SELECT id FROM passages WHERE document {_AMONG})", gone
            )
            connection.execute(f"DELETE FROM passages WHERE document {_AMONG}", gone)
            connection.execute(f"DELETE FROM documents WHERE id {_AMONG}", gone)
            connection.execute(
                f"UPDATE documents SET is_current = 1 WHERE id {_AMONG}", [_listed(d.id for d in current)]
            )
            connection.execute("UPDATE generation SET token = hex(randomblob(8))")

    def outlines(self, documents: list[IndexedDocument]) -> list[tuple[int, int, bool]]:
        """Each passage's id, its number of terms, and whether it is in Chinese."""
        query = f"SELECT id, length, is_chinese FROM passages WHERE document {_AMONG} ORDER BY id"
        return self._rows(query, _listed(document.id for document in documents))

    def passages(self, ids: Iterable[int]) -> dict[int, Passage]:
        rows = self._rows(
            "SELECT p.id, source, text, heading, page FROM passages p JOIN documents d ON d.id = document "
            f"WHERE p.id {_AMONG}",
            _listed(ids),
        )
        return {row[0]: Passage(*row[1:]) for row in rows}

    def occurrences(self, terms: Iterable[str]) -> dict[str, str]:
        """For each term, a passage's id for every time that it holds the term, with spaces between."""
        query = "SELECT value, (SELECT group_concat(doc, ' ') FROM occurrences WHERE term = value) FROM json_each(?)"
        return {term: ids for term, ids in self._rows(query, _listed(terms)) if ids}

    def without_vectors(self, model: str, documents: list[IndexedDocument]) -> list[int]:
        """The ids of the passages that the model has yet to embed, one for each distinct text."""
        query = (
            f"SELECT min(id) FROM passages p WHERE document {_AMONG} AND NOT EXISTS "
            "(SELECT 1 FROM vectors WHERE model = ? AND wording = p.wording) GROUP BY wording ORDER BY 1"
        )
        return [row[0] for row in self._rows(query, _listed(document.id for document in documents), model)]

    def add_vectors(self, model: str, vectors: dict[Passage, list[np.ndarray]]) -> None:
        """Saves vectors in half precision, as FAISS keeps them, so that loading converts nothing."""
        rows = [(model, _wording(p), np.asarray(each, dtype=np.float16).tobytes()) for p, each in vectors.items()]
        with self._connection() as connection:
            connection.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)

    def vectors(self, model: str, ids: Iterable[int]) -> list[tuple[int, bytes]]:
        query = f"SELECT id, vectors FROM passages CROSS JOIN vectors USING (wording) WHERE id {_AMONG} AND model = ?"
        return self._rows(query, _listed(ids), model)

    def drop_unused_vectors(self, model: str) -> None:
        with self._connection() as connection:
            connection.execute(
                "DELETE FROM vectors WHERE rowid IN "
                "(SELECT rowid FROM vectors WHERE model != ? OR wording NOT IN (SELECT wording FROM passages))",
                [model],
            )
            connection.execute("DELETE FROM calibrations WHERE model != ?", [model])

    def calibration(self, model: str) -> str | None:
        return next((row[0] for row in self._rows("SELECT calibration FROM calibrations WHERE model = ?", model)), None)

    def set_calibration(self, model: str, calibration: str) -> None:
        with self._connection() as connection:
            connection.execute("INSERT OR REPLACE INTO calibrations VALUES (?, ?)", (model, calibration))

    def _format(self) -> int:
        return int(self._rows("PRAGMA user_version")[0][0])

    def _create(self) -> None:
        with self.lock("creating"):
            if (found := self._format()) == FORMAT_VERSION:
                return
            if found:
                log.warning("The document index is of format %s, not %s, and is built again.", found, FORMAT_VERSION)
            # An empty file is kept. A reader that still had it open would delete the new file's journal as its own.
            if self._file.stat().st_size:
                self.discard()
            with self._connection() as connection:
                connection.executescript(_SCHEMA)

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        with self._connection() as connection:
            return connection.execute(query, parameters).fetchall()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """One transaction. No connection is kept, so none is shared by threads or outlives a deleted file."""
        # SQLite would make it readable by all. Its journal takes the file's mode.
        with suppress(OSError):
            make_private_file(self._file)
        try:
            with closing(sqlite3.connect(self._file, timeout=_BUSY_SECONDS)) as connection, connection:
                yield connection
        except sqlite3.DatabaseError as error:
            # A missing table is SQLITE_ERROR. Text that is not UTF-8 has no code at all.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
            is_damage = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
            message = f"The document index {self._file} cannot be used: {one_line(error)}."
            raise (IndexDamaged if is_damage else ProjectError)(message) from None


def _listed(values: Iterable[int | str]) -> str:
    return json.dumps(list(values))


def _wording(passage: Passage) -> bytes:
    """A hash of the passage's text, which keys its vectors, so that unchanged text is never embedded again."""
    return hashlib.sha256(f"{passage.heading}{HEADING_SEPARATOR}{passage.text}".encode()).digest()[:16]
