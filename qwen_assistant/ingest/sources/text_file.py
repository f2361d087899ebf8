"""A file of text, read a line at a time in its own encoding."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TextIO

from qwen_assistant.ingest.description import SourceError
from qwen_assistant.ingest.sources.destination import Destination
from qwen_assistant.ingest.sources.encoding import encoding_of

_MAX_LINE_CHARACTERS = 10_000_000


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str

    @classmethod
    def find(cls, path: Path, destination: Destination, table: str) -> "TextFile":
        encoding = encoding_of(path, destination.options.encoding, destination.options_for(table).encoding)
        if not encoding.startswith("utf-") and not destination.options.encoding:
            destination.notes.append(f"{path.name}: Read as {encoding} text. --encoding says otherwise.")
        return cls(path, encoding)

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
