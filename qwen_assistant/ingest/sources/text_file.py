"""A file of text, read in its own encoding."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TextIO

from qwen_assistant.encoding import detect_encoding
from qwen_assistant.ingest.description import SourceError
from qwen_assistant.ingest.sources.destination import ImportDatabase

_MAX_LINE_CHARACTERS = 10_000_000
_SAMPLE_BYTES = 1 << 18
_UTF8 = ("ascii", "utf-8", "utf-8-sig")
# A file's own bytes leave no doubt of these, whatever --encoding says of the command's other files.
_MARKED = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str

    @classmethod
    def find(cls, path: Path, destination: ImportDatabase, table: str) -> "TextFile":
        detected, asked = detect_encoding(_sample(path)), destination.options.encoding
        # The last import's --encoding does not hold for a file that has since been saved as UTF-8.
        if detected and (detected in _MARKED or (detected in _UTF8 and not asked)):
            return cls(path, detected)
        encoding = destination.options_for(table).encoding or detected or "utf-8"
        if not asked and encoding not in _UTF8:
            destination.notes.append(f"{path.name}: Read as {encoding} text. --encoding says otherwise.")
        return cls(path, encoding)

    @property
    def is_utf8(self) -> bool:
        return self.encoding in _UTF8

    @contextmanager
    def opened(self) -> Iterator[TextIO]:
        try:
            with self.path.open(encoding=self.encoding, newline="") as file:
                yield file
        except UnicodeError:
            raise SourceError(
                f"{self.path} is not {self.encoding} text throughout. It is damaged, or joins files of two encodings, "
                "or needs --encoding."
            ) from None

    def lines(self) -> Iterator[str]:
        with self.opened() as file:
            for line in iter(partial(file.readline, _MAX_LINE_CHARACTERS), ""):
                if len(line) == _MAX_LINE_CHARACTERS:
                    raise SourceError(f"{self.path} has a line past the limit of {_MAX_LINE_CHARACTERS:,} characters.")
                yield line


def _sample(path: Path) -> bytes:
    """The first block that is not all ASCII, or else the first, to the end of its last line."""
    with path.open("rb") as file:
        first = block = file.read(_SAMPLE_BYTES)
        while block and block.isascii():
            block = file.read(_SAMPLE_BYTES)
        return block + file.readline(_SAMPLE_BYTES) if block else first
