"""Web pages, without their scripts, styles and navigation."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PreformattedString

from qwen_assistant.knowledge.blocks import Block, HeadingBlock, ParagraphBlock
from qwen_assistant.knowledge.readers.decoding import decode
from qwen_assistant.knowledge.readers.tables import table_blocks
from qwen_assistant.language.words import rejoin

_NOT_CONTENT = (
    "head, script, style, noscript, template, svg, iframe, nav, select, del, s, strike, [hidden], "
    "[role=navigation], [role=banner], [role=contentinfo], [role=search], "
    "#nav, .nav, .navbar, .breadcrumb, .breadcrumbs, #footer, body > .footer, "
    "footer:not(article *, main *, section *, blockquote *), header:not(article *, main *, section *, :has(h1))"
)
_UNSEEN = re.compile(r"display\s*:\s*none")
_HEADING = re.compile("h[1-6]")
_BLOCK = re.compile("p|div|section|article|main|aside|header|footer|ul|ol|dl|blockquote|figure|details|table|hr|pre")
_LINE = ("br", "li", "dt", "dd", "tr", "td", "summary")
_MAX_SPAN = 100
_MOSTLY = 0.8


def read_html(content: bytes) -> Iterator[Block]:
    return html_blocks(decode(content))


def html_blocks(markup: str) -> Iterator[Block]:
    page = BeautifulSoup(markup, "lxml")
    if page.title and not page.h1:
        yield HeadingBlock(_text(page.title), 1)
    menus = [tag for tag in page.find_all(("ul", "menu")) if _is_menu(tag)]
    for tag in [*page.select(_NOT_CONTENT), *page.find_all(style=_UNSEEN), *menus]:
        tag.extract()
    text = ""
    for part in [*_parts(page), None]:
        if isinstance(part, str):
            text += part
            continue
        lines = [line.strip() for line in text.split("\n") if line.strip()]
        yield from [ParagraphBlock("\n".join(lines))] if lines else []
        yield from [part] if part else []
        text = ""


def _is_menu(tag: Tag) -> bool:
    links = [link for link in tag.find_all("a") if not str(link.get("href")).startswith(("tel:", "mailto:"))]
    if len(links) < 3 or tag.find_parent(("main", "article")):
        return False
    return sum(len(_text(link)) + 1 for link in links) > _MOSTLY * len(_text(tag))


def _parts(parent: Tag) -> Iterator[str | Block | None]:
    """Running text and whole blocks, with None where a paragraph ends."""
    for node in parent.children:
        if isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
            yield str(node) if parent.name == "pre" else re.sub(r"\s+", " ", rejoin(node.split("\n")))
        elif not isinstance(node, Tag):
            continue
        elif _HEADING.fullmatch(node.name):
            yield from [HeadingBlock(title, int(node.name[1]))] if (title := _text(node).rstrip("¶# ")) else []
        elif node.name == "table" and not node.find(("table", _HEADING)):
            yield from [ParagraphBlock(_text(node.caption))] if node.caption else []
            yield from table_blocks(_grid(node))
        else:
            edge = "\n" if node.name in _LINE else None if _BLOCK.fullmatch(node.name) else ""
            # 10<sup>2</sup> is not 102.
            yield from (edge, "^" * (node.name == "sup"), *_parts(node), edge)


def _grid(table: Tag) -> list[list[str]]:
    rows = table.find_all("tr")
    grid: list[dict[int, str]] = [{} for _ in rows]
    for at, row in enumerate(rows):
        for cell in row.find_all(("td", "th")):
            left = next(column for column in range(len(grid[at]) + 1) if column not in grid[at])
            for covered in grid[at : at + _span(cell, "rowspan")]:
                covered.update(dict.fromkeys(range(left, left + _span(cell, "colspan")), _text(cell)))
    return [[row.get(column, "") for column in range(max(row, default=-1) + 1)] for row in grid]


def _span(cell: Tag, attribute: str) -> int:
    written = str(cell.get(attribute))
    return min(max(int(written), 1), _MAX_SPAN) if written.isdecimal() else 1


def _text(tag: Tag) -> str:
    return " ".join("".join(part if isinstance(part, str) else " " for part in _parts(tag)).split())
