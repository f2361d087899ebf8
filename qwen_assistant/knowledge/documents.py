"""Reads a folder of Markdown and text files into passages that follow their headings."""

import codecs
import logging
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

from qwen_assistant.answer import HEADING_SEPARATOR, Passage
from qwen_assistant.errors import ProjectError, one_line
from qwen_assistant.language.words import split_sentences

log = logging.getLogger(__name__)

MAX_DOCUMENT_BYTES = 10_000_000
MAX_PASSAGE_CHARACTERS = 600
_MARKDOWN = (".md", ".markdown")


def document_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ProjectError(f"The documents folder {folder} is missing.")
    files = (file for file in folder.rglob("*") if file.is_file())
    return sorted(file for file in files if not any(part.startswith(".") for part in file.relative_to(folder).parts))


def read_passages(file: Path, folder: Path) -> list[Passage]:
    """A file that cannot be read is named and skipped."""
    source = file.relative_to(folder).as_posix()
    try:
        text = _read_text(file)
    except (OSError, ValueError) as error:
        log.warning("Skipped %s: %s", source, one_line(error))
        return []
    sections = _sections(text) if file.suffix.lower() in _MARKDOWN else [("", text)]
    return [Passage(source, piece, heading) for heading, body in sections for piece in _pieces(body)]


def _read_text(file: Path) -> str:
    if file.suffix.lower() not in (*_MARKDOWN, ".txt"):
        raise ValueError("only Markdown and text files are read.")
    if file.stat().st_size > MAX_DOCUMENT_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_DOCUMENT_BYTES:,} bytes.")
    content = file.read_bytes()
    has_utf16_mark = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if has_utf16_mark else ("utf-8-sig", "gb18030"):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return "\n".join(text.splitlines())
    raise ValueError("it is not text in UTF-8, UTF-16 or GBK.")


def _sections(text: str) -> Iterator[tuple[str, str]]:
    lines = text.split("\n")
    tokens = MarkdownIt().parse(text)
    headings: dict[str, str] = {}
    start = 0
    for token, following in pairwise(tokens):
        if token.type == "heading_open" and token.map:
            yield HEADING_SEPARATOR.join(headings.values()), "\n".join(lines[start : token.map[0]])
            headings = {tag: title for tag, title in headings.items() if tag < token.tag} | {
                token.tag: following.content
            }
            start = token.map[1]
    yield HEADING_SEPARATOR.join(headings.values()), "\n".join(lines[start:])


def _pieces(body: str) -> Iterator[str]:
    """Whole paragraphs where they fit, else whole sentences."""
    piece = ""
    for paragraph in body.split("\n\n"):
        fits = len(paragraph) <= MAX_PASSAGE_CHARACTERS
        for sentence in [f"{paragraph}\n\n"] if fits else split_sentences(f"{paragraph}\n\n"):
            for part in textwrap.wrap(
                sentence, MAX_PASSAGE_CHARACTERS + 2, replace_whitespace=False, drop_whitespace=False, expand_tabs=False
            ):
                if piece.strip() and len(piece) + len(part) > MAX_PASSAGE_CHARACTERS:
                    yield piece.strip()
                    piece = ""
                piece += part
    if piece.strip():
        yield piece.strip()
