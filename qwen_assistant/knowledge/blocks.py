"""What a reader makes of a document, whatever its format."""

from dataclasses import dataclass


class Unreadable(Exception):
    """Why a file is skipped, worded to follow its name."""


ENCRYPTED = "it is encrypted; save a copy without the password."


@dataclass(frozen=True)
class Heading:
    text: str
    # 1 is the outermost.
    level: int
    page: int | None = None


@dataclass(frozen=True)
class Paragraph:
    text: str
    page: int | None = None


@dataclass(frozen=True)
class Table:
    # The first is the header.
    rows: list[list[str]]
    page: int | None = None


@dataclass(frozen=True)
class Omission:
    """What could not be read of a file whose rest could."""

    text: str


Block = Heading | Paragraph | Table
