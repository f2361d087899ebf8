"""Checks every field of a CSV file against its column's pattern, before any is converted.

One RE2 match over a block of lines is much faster than a match for each value.
"""

import os
import re
from array import array
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path

import pyarrow
import pyarrow.compute

_BLOCK_BYTES = 1 << 21
_MAX_LINES_IN_A_FIELD = 1_000
_THREADS = min(4, os.cpu_count() or 1)


def columns_that_fit(path: Path, has_header: bool, delimiter: str, patterns: list[str | None]) -> set[int] | None:
    """The positions of the patterns that all values match. None if a line is ragged or badly quoted."""
    fitting = {position: pattern for position, pattern in enumerate(patterns) if pattern}
    lines = partial(_lines_pattern, delimiter, len(patterns))
    blocks = _blocks(path, has_header)
    with ThreadPoolExecutor(_THREADS) as pool:
        while batch := list(islice(blocks, _THREADS)):
            for block, fits in zip(batch, pool.map(partial(_matches, lines(fitting)), batch), strict=True):
                if fits:
                    continue
                if not _matches(lines({}), block):
                    return None
                fitting = {n: pattern for n, pattern in fitting.items() if _matches(lines({n: pattern}), block)}
    return set(fitting)


def _lines_pattern(delimiter: str, width: int, patterns: dict[int, str]) -> str:
    mark = re.escape(delimiter)
    anything = rf'[^{mark}"\r\n][^{mark}\r\n]*|"(?:[^"]|"")*"'
    fields = (f'{patterns[n]}|"(?:{patterns[n]})?"' if n in patterns else anything for n in range(width))
    return rf"\A(?:(?:{mark.join(f'(?:{field})?' for field in fields)})?\r?\n)*\z"


def _matches(pattern: str, block: bytes) -> bool:
    # From buffers, since pyarrow.array() would copy the block, and import pandas first.
    ends = pyarrow.py_buffer(array("i", [0, len(block)]))
    one_value = pyarrow.Array.from_buffers(pyarrow.binary(), 1, [None, ends, pyarrow.py_buffer(block)])
    return bool(pyarrow.compute.match_substring_regex(one_value, pattern)[0].as_py())


def _blocks(path: Path, has_header: bool) -> Iterator[bytes]:
    """Each ends where a row does."""
    with path.open("rb") as file:
        # Lines that end in CR alone must not pass for one long header.
        if has_header and b"\r" in file.readline(_BLOCK_BYTES).rstrip(b"\r\n"):
            file.seek(0)
        while block := file.read(_BLOCK_BYTES):
            parts = [block, file.readline(_BLOCK_BYTES)]
            quotes = sum(part.count(b'"') for part in parts if b'"' in part)
            while quotes % 2 and len(parts) < _MAX_LINES_IN_A_FIELD:
                parts.append(file.readline(_BLOCK_BYTES))
                quotes += parts[-1].count(b'"')
            yield b"".join([*parts, b"\n"])
