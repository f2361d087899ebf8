"""Reads JSON and JSON Lines. Numbers keep every digit, and the keys of nested objects become columns."""

import json
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeGuard

from qwen_assistant.ingest.description import SourceError, TableDescription
from qwen_assistant.ingest.sources.cells.grid import CellGrid, shown, stored_number, tidied
from qwen_assistant.ingest.sources.destination import ImportDatabase
from qwen_assistant.ingest.sources.limits import (
    MAX_COLUMNS,
    MAX_JSON_BYTES,
    MAX_JSON_NESTING,
    MAX_STREAMED_BYTES,
    require_within,
)
from qwen_assistant.ingest.sources.sheets import SourceSheet, copy_sheets
from qwen_assistant.ingest.sources.text_file import TextFile

# The keys that lead to a value.
KeyPath = tuple[str, ...]

_SHAPES = "Give a list of objects, an object that holds one, or an object on each line."


class _JsonNumber(float):
    """A float that keeps its original text, so that no digit is lost."""

    def __init__(self, written: str) -> None:
        self.written = written


def copy_json(path: Path, destination: ImportDatabase) -> list[TableDescription]:
    size = path.stat().st_size
    require_within(size, MAX_STREAMED_BYTES, "bytes", path)
    file = TextFile.find(path, destination, destination.file_stem)
    try:
        if _is_lines(file):
            return copy_sheets(path, [_records("", partial(_lines, file), path, destination)], destination)
        require_within(size, MAX_JSON_BYTES, "bytes", path, "Save it as JSON Lines.")
        with file.opened() as text:
            content = _parsed(text.read(), path, 1)
        return copy_sheets(path, _tables(content, path, destination), destination)
    except RecursionError:
        raise SourceError(f"{path} is nested deeper than the limit of {MAX_JSON_NESTING} levels.") from None


def _parsed(text: str, path: Path, first_line: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line = first_line + text.count("\n", 0, min(error.pos, len(text.rstrip())))
        raise SourceError(f"{path} is not valid JSON: {error.msg}, in line {line}.") from None
    except ValueError as error:
        raise SourceError(f"{path} cannot be read: {error}") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    content = dict(pairs)
    if len(content) < len(pairs):
        keys = [key for key, _ in pairs]
        raise ValueError(f"an object has the key {shown(max(keys, key=keys.count))} twice.")
    return content


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_JsonNumber, parse_constant=_JsonNumber)


def _is_lines(file: TextFile) -> bool:
    """Whether a whole object on the first line has more after it."""
    with file.opened() as text:
        first, *rest = list(islice(filter(str.strip, iter(partial(text.readline, 1 << 22), "")), 2)) or [""]
    try:
        is_object = isinstance(json.loads(first), dict)
    except ValueError:
        return False
    return is_object and (bool(rest) or file.path.suffix.lower() != ".json")


def _lines(file: TextFile) -> Iterator[tuple[int, Any]]:
    return ((number, _parsed(line, file.path, number)) for number, line in enumerate(file.lines(), 1) if line.strip())


def _tables(content: Any, path: Path, destination: ImportDatabase) -> list[SourceSheet]:
    found = dict(_lists_of_rows(content, ()))
    if not found and isinstance(content, dict) and content and _is_a_record(content):
        found = {(): [content]}
    if not found:
        raise SourceError(f"{path} holds no rows. {_SHAPES}")
    last_keys = [keys[-1:] for keys in found]
    sheets = []
    for keys, rows in found.items():
        name = "_".join(keys[-1:] if last_keys.count(keys[-1:]) == 1 else keys)
        if all(isinstance(row, list) for row in rows):
            sheets.append(SourceSheet(name, partial(_grid, rows)))
        else:
            sheets.append(_records(name, partial(enumerate, rows, 1), path, destination))
    if any(found):
        destination.notes.append(f"{path.name}: Read only the rows under {shown(*('.'.join(keys) for keys in found))}.")
    return sheets


def _is_a_record(content: dict[str, Any]) -> bool:
    """Not a map of records, nor the wrapping of a list that is empty."""
    return not all(isinstance(value, dict | list) for value in content.values()) and [] not in content.values()


def _lists_of_rows(content: Any, keys: KeyPath) -> Iterator[tuple[KeyPath, list[Any]]]:
    if len(keys) > MAX_JSON_NESTING:
        raise RecursionError
    if isinstance(content, list) and content and isinstance(content[0], dict | list):
        yield keys, content
    elif isinstance(content, dict) and content:
        names, rows = content.get("columns"), content.get("data", content.get("rows"))
        if (
            _is_flat(names)
            and isinstance(rows, list)
            and all(isinstance(row, list) and len(row) == len(names) for row in rows)
        ):
            yield keys, [dict(zip(map(str, names), row, strict=True)) for row in rows]
        elif all(map(_is_flat, content.values())) and len(set(map(len, content.values()))) == 1 and not keys:
            yield keys, [dict(zip(content, row, strict=True)) for row in zip(*content.values(), strict=True)]
        else:
            for key, inner in content.items():
                yield from _lists_of_rows(inner, (*keys, key))


def _is_flat(value: Any) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and bool(value) and not any(isinstance(item, dict | list) for item in value)


def _grid(rows: list[list[Any]], label: str) -> CellGrid:
    width = max(map(len, rows))
    return CellGrid(label, ((n, [*map(_text, row), *[""] * (width - len(row))]) for n, row in enumerate(rows, 1)))


def _records(
    name: str, records: Callable[[], Iterable[tuple[int, Any]]], path: Path, destination: ImportDatabase
) -> SourceSheet:
    """A sheet of JSON records. They are read twice, first to collect the keys, since any record may add one."""
    kept = _columns_of(records(), path, destination)

    def cells(record: dict[str, Any]) -> list[str]:
        return list(map(_text, map(dict(_leaves(record, ())).get, kept)))

    names = tidied(["_".join(keys) for keys in kept])
    return SourceSheet(
        name, lambda label: CellGrid(label, ((n, cells(record)) for n, record in records()), names=names)
    )


def _columns_of(records: Iterable[tuple[int, Any]], path: Path, destination: ImportDatabase) -> list[KeyPath]:
    has_values: dict[KeyPath, bool] = {}
    lists: dict[KeyPath, None] = {}
    for number, record in records:
        if not isinstance(record, dict):
            raise SourceError(f"{path}: item {number} is not an object. {_SHAPES}")
        for keys, value in _leaves(record, ()):
            has_values[keys] = has_values.get(keys) or value is not None
            if isinstance(value, list):
                lists[keys] = None
        require_within(len(has_values), MAX_COLUMNS, "columns", path)
    if not has_values:
        raise SourceError(f"{path} holds no rows. {_SHAPES}")
    if lists:
        destination.notes.append(f"{path.name}: Lists are kept as JSON text, in {shown(*map('_'.join, lists))}.")
    # An object that is null in some rows is no column of its own.
    objects = {keys[:end] for keys in has_values for end in range(1, len(keys))}
    return [keys for keys in has_values if has_values[keys] or keys not in objects]


def _leaves(record: dict[str, Any], keys: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    if len(keys) >= MAX_JSON_NESTING:
        raise RecursionError
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*keys, key))
        else:
            yield (*keys, key), value


def _text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, _JsonNumber):
        return stored_number(Decimal(value.written)) if value.written[-1].isdigit() else value.written
    return str(value) if type(value) is int else json.dumps(value, ensure_ascii=False)
