"""Tells what kind of source a file is, and hands it to that kind's reader."""

import csv
import os
import re
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import duckdb

from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.ingest.description import SourceError, TableDescription
from qwen_assistant.ingest.sources.csv_file import copy_csv
from qwen_assistant.ingest.sources.destination import Destination, file_literal
from qwen_assistant.ingest.sources.duckdb_file import copy_duckdb
from qwen_assistant.ingest.sources.sqlite_file import copy_sqlite

Reader = Callable[[Path, Destination], list[TableDescription]]

_SUPPORTED = "Give a DuckDB, SQLite, CSV or Parquet file."
_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
_BINARY_SUFFIXES = (".db", ".duckdb", ".ddb", ".sqlite", ".sqlite3", ".db3", ".parquet")


@dataclass(frozen=True)
class Source:
    path: Path
    reader: Reader

    def copy_to(self, destination: Destination) -> list[TableDescription]:
        try:
            tables = self.reader(self.path, destination)
        except duckdb.InterruptException:
            raise
        except (duckdb.Error, sqlite3.Error, csv.Error, UnicodeError, OSError) as error:
            raise SourceError(f"{self.path} cannot be read: {one_line(error, limit=200)}") from None
        if not tables:
            raise SourceError(f"{self.path} holds no tables.")
        return tables


def find_source(location: str | os.PathLike[str]) -> Source:
    # Only the scheme is shown, since the rest may hold a password.
    if url := re.match(r"[A-Za-z][\w+.:-]+://", os.fspath(location)):
        raise UsageError(f"A URL ({url[0]}...) is not supported as a source. {_SUPPORTED}")
    path = Path(location).expanduser()
    try:
        if not path.is_file():
            problem = "is not a file" if path.exists() else "does not exist"
            raise UsageError(f"{one_line(path)} {problem}. {_SUPPORTED}")
        with path.open("rb") as file:
            return Source(path, _reader_for(path, file.read(16)))
    except OSError as error:
        raise SourceError(f"{one_line(path)} cannot be read: {error.strerror}.") from None


def _reader_for(path: Path, start: bytes) -> Reader:
    suffix = path.suffix.lower()
    if not start:
        raise SourceError(f"{path} is empty.")
    if start == b"SQLite format 3\0":
        return copy_sqlite
    if start[8:12] == b"DUCK" and b"\0" in start[12:]:
        return copy_duckdb
    if start.startswith(b"PAR1") and suffix not in _TEXT_SUFFIXES:
        return _copy_parquet
    if start.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise UsageError(f"{path} is an Excel workbook or an archive, which is not supported. Save it as CSV UTF-8.")
    if suffix in _TEXT_SUFFIXES:
        return copy_csv
    if suffix in _BINARY_SUFFIXES:
        raise SourceError(
            f"{path} is damaged or encrypted: it does not begin as a DuckDB, SQLite or Parquet file does."
        )
    raise UsageError(f"{path} is not of a supported kind. {_SUPPORTED}")


def _copy_parquet(path: Path, destination: Destination) -> list[TableDescription]:
    destination.claim(path.stem, path)
    types = destination.create(path.stem, f"FROM read_parquet({file_literal(path)}, hive_partitioning = false)")
    return [TableDescription(path.stem, types)]
