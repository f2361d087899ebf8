"""Markdown and plain text."""

import re
from collections.abc import Iterator
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from qwen_assistant.knowledge.blocks import Block, HeadingBlock, ParagraphBlock, TableBlock
from qwen_assistant.knowledge.readers.decoding import decode
from qwen_assistant.knowledge.readers.numbering import numbered_level

_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:).*?\n---\n", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def read_text(content: bytes) -> Iterator[Block]:
    for paragraph in re.split(r"\n\s*\n", decode(content)):
        lines = paragraph.strip().split("\n")
        if len(lines) > 2 and len({line.count("\t") for line in lines}) == 1 and "\t" in lines[0]:
            yield TableBlock([line.split("\t") for line in lines])
        else:
            yield from _under_headings(lines)


def _under_headings(lines: list[str]) -> Iterator[Block]:
    for level, run in groupby(lines, key=numbered_level):
        if level:
            yield from (HeadingBlock(line.strip(), level) for line in run)
        elif text := "\n".join(run):
            yield ParagraphBlock(text)


def read_markdown(content: bytes) -> Iterator[Block]:
    """Text is kept as it is written, so that a list keeps its numbers and a link its address."""
    text = _FRONT_MATTER.sub("", decode(content))
    lines = text.split("\n")
    for node in SyntaxTreeNode(MarkdownIt().enable("table").disable("inline").parse(text)).children:
        written = "\n".join(lines[slice(*node.map or (0, 0))]).strip("\n")
        if node.type == "heading":
            yield HeadingBlock(node.children[0].content.replace("**", ""), int(node.tag[1]))
        elif node.type == "table":
            yield TableBlock(
                [[cell.children[0].content for cell in row.children] for part in node.children for row in part.children]
            )
        elif node.type == "html_block":
            from qwen_assistant.knowledge.readers.html import html_blocks

            yield from html_blocks(written)
        elif node.type != "hr":
            yield ParagraphBlock(written if node.type in ("fence", "code_block") else _COMMENT.sub("", written))
