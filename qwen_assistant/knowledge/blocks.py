"""The blocks that every document format is parsed into: headings, paragraphs and tables."""

from dataclasses import dataclass


class UnreadableDocument(Exception):
    """A file cannot be read, and is skipped. The message is worded to follow the file's name."""


ENCRYPTED = "it is encrypted; save a copy without the password."


@dataclass(frozen=True)
class HeadingBlock:
    text: str
    # 1 is the outermost.
    level: int
    page: int | None = None


@dataclass(frozen=True)
class ParagraphBlock:
    text: str
    page: int | None = None


@dataclass(frozen=True)
class TableBlock:
    # The first is the header.
    rows: list[list[str]]
    page: int | None = None


@dataclass(frozen=True)
class UnreadablePart:
    """A note on the part of a file that could not be read, such as scanned pages."""

    text: str


Block = HeadingBlock | ParagraphBlock | TableBlock
