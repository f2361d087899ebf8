"""Markdown and plain text, and the decoding that every textual format shares."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

from charset_normalizer import from_bytes
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from qwen_assistant.knowledge.blocks import Block, Heading, Paragraph, Table, Unreadable
from qwen_assistant.knowledge.readers.numbering import numbered_level

_OTHER_ENCODINGS = ["gb18030", "big5", "cp1252", "utf_16_le", "utf_16_be"]
_MOSTLY = 0.8
_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:).*?\n---\n", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def decode(content: bytes) -> str:
    text = _decoded(content)
    if text is None or "\0" in text:
        raise Unreadable("it is not text in UTF-8, UTF-16 or GBK.")
    return "\n".join(text.splitlines())


def _decoded(content: bytes) -> str | None:
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if is_utf16 or b"\0" not in content:
        with suppress(UnicodeDecodeError):
            return content.decode("utf-16" if is_utf16 else "utf-8-sig")
        # The detector takes a short text in GBK for other things.
        with suppress(UnicodeDecodeError):
            if _is_everyday_chinese(text := content.decode("gb18030")):
                return text
    guess = from_bytes(content, cp_isolation=_OTHER_ENCODINGS).best()
    return None if guess is None else str(guess)


def _is_everyday_chinese(text: str) -> bool:
    others = re.sub("[\0-\x7f]+", "", text)
    return len(others.encode("gb2312", "ignore")) / 2 >= _MOSTLY * len(others)


def read_text(content: bytes) -> Iterator[Block]:
    for paragraph in re.split(r"\n\s*\n", decode(content)):
        lines = paragraph.strip().split("\n")
        if len(lines) > 2 and len({line.count("\t") for line in lines}) == 1 and "\t" in lines[0]:
            yield Table([line.split("\t") for line in lines])
        else:
            yield from _under_headings(lines)


def _under_headings(lines: list[str]) -> Iterator[Block]:
    start = 0
    for at, line in enumerate([*lines, None]):
        level = numbered_level(line) if line else None
        if line is None or level:
            yield from [Paragraph(text)] if (text := "\n".join(lines[start:at])) else []
            yield from [Heading(line.strip(), level)] if line and level else []
            start = at + 1


def read_markdown(content: bytes) -> Iterator[Block]:
    """Text is kept as it is written, so that a list keeps its numbers and a link its address."""
    text = _FRONT_MATTER.sub("", decode(content))
    lines = text.split("\n")
    for node in SyntaxTreeNode(MarkdownIt().enable("table").disable("inline").parse(text)).children:
        written = "\n".join(lines[slice(*node.map or (0, 0))]).strip("\n")
        if node.type == "heading":
            yield Heading(node.children[0].content.replace("**", ""), int(node.tag[1]))
        elif node.type == "table":
            yield Table(
                [[cell.children[0].content for cell in row.children] for part in node.children for row in part.children]
            )
        elif node.type == "html_block":
            from qwen_assistant.knowledge.readers.html import html_blocks

            yield from html_blocks(written)
        elif node.type != "hr":
            yield Paragraph(written if node.type in ("fence", "code_block") else _COMMENT.sub("", written))
