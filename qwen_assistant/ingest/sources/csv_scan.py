"""Checks every field of a CSV file against its column's pattern, before any is converted.

One RE2 match over a block of lines is much faster than a match for each value.
"""

import os
import re
from array import array
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path

import pyarrow
import pyarrow.compute

from qwen_assistant.ingest.sources.cells.grid import UNTIDY

_MIN_BLOCK_BYTES = 1 << 21
# The pattern is compiled again for each block, at a cost that grows with the columns.
_BLOCK_BYTES_PER_COLUMN = 1 << 14
_MAX_LINES_IN_A_FIELD = 1_000
_THREADS = min(4, os.cpu_count() or 1)


def columns_that_fit(path: Path, has_header: bool, delimiter: str, patterns: list[str | None]) -> set[int] | None:
    """The positions of the patterns that all values match. None for a ragged line, or an untidy text."""
    fitting = {position: pattern for position, pattern in enumerate(patterns) if pattern}
    lines = partial(_lines_pattern, delimiter, len(patterns))
    blocks = _blocks(path, has_header, max(_MIN_BLOCK_BYTES, _BLOCK_BYTES_PER_COLUMN * len(patterns)))
    with ThreadPoolExecutor(_THREADS) as pool:
        while batch := list(islice(blocks, _THREADS)):
            for block, fits in zip(batch, pool.map(partial(_matches, lines(fitting)), batch), strict=True):
                if fits:
                    continue
                if not _matches(lines({}), block):
                    return None
                fitting = _fitting_in(block, fitting, lines)
    return set(fitting)


def _fitting_in(block: bytes, patterns: dict[int, str], lines: Callable[[dict[int, str]], str]) -> dict[int, str]:
    """By halves, since a table may have a thousand columns and one misfit."""
    if _matches(lines(patterns), block):
        return patterns
    if len(patterns) == 1:
        return {}
    items = list(patterns.items())
    first, second = dict(items[: len(items) // 2]), dict(items[len(items) // 2 :])
    return _fitting_in(block, first, lines) | _fitting_in(block, second, lines)


def _lines_pattern(delimiter: str, width: int, patterns: dict[int, str]) -> str:
    mark = re.escape(delimiter)
    bare = _tidy_text(f"[^{UNTIDY}{mark}\\n]", f"[^{UNTIDY}{mark}\\s]", f'[^{UNTIDY}{mark}\\s"=]')
    enclosed = _tidy_text(f'(?:[^{UNTIDY}"]|"")', f'(?:[^{UNTIDY}\\s"]|"")', f'(?:[^{UNTIDY}\\s"=]|"")')
    anything = f'{bare}|"(?:{enclosed})?"'
    fields = (f'{patterns[n]}|"(?:{patterns[n]})?"' if n in patterns else anything for n in range(width))
    return rf"\A(?:(?:{mark.join(f'(?:{field})?' for field in fields)})?\r?\n)*\z"


def _tidy_text(middle: str, last: str, first: str) -> str:
    return f"{first}(?:{middle}*{last})?"


def _matches(pattern: str, block: bytes) -> bool:
    # From buffers, since pyarrow.array() would copy the block, and import pandas first.
    ends = pyarrow.py_buffer(array("i", [0, len(block)]))
    one_value = pyarrow.Array.from_buffers(pyarrow.string(), 1, [None, ends, pyarrow.py_buffer(block)])
    return bool(pyarrow.compute.match_substring_regex(one_value, pattern)[0].as_py())


def _blocks(path: Path, has_header: bool, size: int) -> Iterator[bytes]:
    """Each ends where a row does."""
    with path.open("rb") as file:
        # Lines that end in CR alone must not pass for one long header.
        if has_header and b"\r" in file.readline(size).rstrip(b"\r\n"):
            file.seek(0)
        while block := file.read(size):
            parts = [block, file.readline(size)]
            quotes = sum(part.count(b'"') for part in parts if b'"' in part)
            while quotes % 2 and len(parts) < _MAX_LINES_IN_A_FIELD:
                parts.append(file.readline(size))
                quotes += parts[-1].count(b'"')
            yield b"".join([*parts, b"\n"])
