"""Tells what kind of source a file is, and hands it to that kind's reader."""

import csv
import os
import re
import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import duckdb

from qwen_assistant.encoding import detect_encoding
from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.ingest.description import SourceError, TableDescription
from qwen_assistant.ingest.file_series import export_order
from qwen_assistant.ingest.options import ReadOptions
from qwen_assistant.ingest.sources.csv_file import copy_csv
from qwen_assistant.ingest.sources.destination import ImportDatabase, file_literal
from qwen_assistant.ingest.sources.duckdb_file import copy_duckdb
from qwen_assistant.ingest.sources.html_file import copy_html
from qwen_assistant.ingest.sources.json_file import copy_json
from qwen_assistant.ingest.sources.limits import MAX_COLUMNS, MAX_STREAMED_BYTES, require_within
from qwen_assistant.ingest.sources.sqlite_file import copy_sqlite
from qwen_assistant.ingest.sources.workbook import copy_workbook

SourceReader = Callable[[Path, ImportDatabase], list[TableDescription]]

_SUPPORTED = "Give a CSV, Excel, JSON, Parquet, DuckDB or SQLite file."
_TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt")
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
# Programs write CSV and HTML under these too.
_EXPORT_SUFFIXES = (".xls", ".xlsx", ".xlsm", ".html", ".htm")
_BINARY_SUFFIXES = (".db", ".duckdb", ".ddb", ".sqlite", ".sqlite3", ".db3", ".parquet")
_START_BYTES = 4096
_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19]")


@dataclass(frozen=True)
class SourceFile:
    path: Path
    reader: SourceReader
    options: ReadOptions
    # The file or the folder that was named.
    location: Path
    # The table that stands for the file's name, if not that name itself.
    stem: str = ""
    # Its tables that are not wanted.
    skipped: tuple[str, ...] = ()

    def copy_to(self, destination: ImportDatabase) -> list[TableDescription]:
        destination.options, destination.file_stem = self.options, self.stem or self.path.stem
        try:
            tables = self.reader(self.path, destination)
        except duckdb.InterruptException:
            raise
        except (duckdb.Error, sqlite3.Error, csv.Error, UnicodeError, OSError) as error:
            raise SourceError(f"{self.path} cannot be read: {one_line(error, limit=200)}") from None
        if not tables:
            raise SourceError(f"{self.path} holds no tables.")
        return tables


def find_sources(locations: Iterable[str | os.PathLike[str]], options: ReadOptions) -> list[SourceFile]:
    texts = [os.fspath(location) for location in locations]
    if "" in texts:
        raise UsageError(f"A source's name is empty. {_SUPPORTED}")
    paths = [_path_of(text).expanduser() for text in texts]
    return [source_at(file, options, path) for path in paths for file in _files_at(path)]


def _files_at(path: Path) -> list[Path]:
    if not os.path.isdir(path):  # noqa: PTH112 - False for a name that is too long
        return [path]
    if files := table_files_in(path):
        return files
    raise UsageError(f"The folder {one_line(path)} holds no table's file. {_SUPPORTED}")


def table_files_in(folder: Path) -> list[Path]:
    """The files that can only be tables. Text and web pages beside them are more likely documents."""
    suffixes = {*_TEXT_SUFFIXES, *_JSON_SUFFIXES, *_EXPORT_SUFFIXES, *_BINARY_SUFFIXES} - {".txt", ".html", ".htm"}
    visible = (file for file in folder.glob("*") if not file.name.lower().startswith((".", "~$", "thumbs.db")))
    files = (file for file in visible if file.suffix.lower() in suffixes and file.is_file())
    return sorted(files, key=lambda file: (export_order(file.stem), file.name))


def source_at(path: Path, options: ReadOptions, location: Path) -> SourceFile:
    try:
        if not path.is_file():
            problem = "is not a file" if path.exists() else "does not exist"
            raise UsageError(f"{one_line(path)} {problem}. {_SUPPORTED}")
        with path.open("rb") as file:
            reader = _reader_for(path, file.read(_START_BYTES))
    except OSError as error:
        raise SourceError(f"{one_line(path)} cannot be read: {error.strerror}.") from None
    if options.table and reader in (copy_sqlite, copy_duckdb):
        raise UsageError(f"--table cannot name the tables of the database {path}.")
    return SourceFile(path, reader, options, location)


def _path_of(location: str) -> Path:
    if file := re.fullmatch(r"(?is)(?:sqlite|duckdb):///(.+)", location):
        # As SQLAlchemy has it, the path is absolute after four slashes. People write three all the same.
        path = Path(file[1])
        return Path("/", path) if not os.path.lexists(path) and os.path.lexists(Path("/", path)) else path
    # Only the scheme is shown, since the rest may hold a password.
    if url := re.match(r"[A-Za-z][\w+.:-]+://", location):
        raise UsageError(f"A URL ({url[0]}...) is not supported as a source of files. {_SUPPORTED}")
    return Path(location)


def _reader_for(path: Path, start: bytes) -> SourceReader:
    suffix = path.suffix.lower()
    if not start:
        raise SourceError(f"{path} is empty.")
    if start.startswith(b"SQLite format 3\0"):
        return copy_sqlite
    if start[8:12] == b"DUCK" and b"\0" in start[12:16]:
        return copy_duckdb
    if start.startswith(b"PAR1") and suffix not in _TEXT_SUFFIXES:
        return _copy_parquet
    if start.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        return copy_workbook
    if suffix not in (*_TEXT_SUFFIXES, *_JSON_SUFFIXES, *_EXPORT_SUFFIXES, *_BINARY_SUFFIXES):
        raise UsageError(f"{path} is not of a supported kind. {_SUPPORTED}")
    text = start.decode(detect_encoding(start) or "latin-1", "ignore")
    if suffix in _BINARY_SUFFIXES or len(_CONTROLS.findall(text)) > len(text) / 30:
        raise SourceError(f"{path} is damaged, packed or encrypted: it does not begin as a {suffix} file does.")
    if suffix in _JSON_SUFFIXES or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return copy_json
    return copy_html if re.match(r"(?i)\s*<(?:[!?]|html|head|meta|body|table|style|div|h\d)", text) else copy_csv


def _copy_parquet(path: Path, destination: ImportDatabase) -> list[TableDescription]:
    require_within(path.stat().st_size, MAX_STREAMED_BYTES, "bytes", path)
    rows = f"FROM read_parquet({file_literal(path)}, hive_partitioning = false)"
    require_within(len(destination.run(f"DESCRIBE {rows}")), MAX_COLUMNS, "columns", path)
    name = destination.claim(destination.file_stem, path)
    return [TableDescription(name, destination.create(name, rows))]
