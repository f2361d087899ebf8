"""Reads PDF files.

They hold only positioned characters, so headings, paragraphs, headers and footers are told by layout.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import groupby, pairwise
from statistics import median_low

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfplumber.utils.exceptions import PdfminerException

from qwen_assistant.errors import one_line
from qwen_assistant.knowledge.blocks import (
    ENCRYPTED,
    Block,
    HeadingBlock,
    ParagraphBlock,
    UnreadableDocument,
    UnreadablePart,
)
from qwen_assistant.knowledge.readers.numbering import BOLD_LEVEL, may_be_heading, numbered_level
from qwen_assistant.knowledge.readers.outline import is_title, starts_section, with_numbered_headings
from qwen_assistant.knowledge.readers.pdf_pages import PdfLine, PdfTable, items_of
from qwen_assistant.knowledge.readers.pdf_tables import with_whole_tables
from qwen_assistant.knowledge.readers.tables import table_blocks
from qwen_assistant.language.words import has_han, rejoin, split_sentences

MAX_PAGES = 1_000
_PAGE_NUMBER = re.compile(
    r"[-–—\s]*(?:(?:page|p\.|第)\s*)?(?:\d{1,4}|[ivx]+)\s*页?(?:\s*(?:/|of|[，,]?\s*共)\s*共?\s*\d+\s*页?)?[-–—\s]*",
    re.I,
)
_MAY_COUNT_PAGES = re.compile(r"(?<=[Pp]age )\d{1,4}\b|\d{1,4}(?= ?[页/])|^\d{1,4}(?= )|(?<= )\d{1,4}$")
_CONTENTS_ENTRY = re.compile(r"(?:[.·…]\s?){6,}\d+$")
_ITEM = re.compile(r"[•·▪●◆■*–-] |\d{1,2}[.)] |\d{1,2}[、）]|[（(]\w{1,2}[）)]|第\w{1,5}条|[QA问答]\d*[:：]")
_ENDS_SENTENCE = re.compile(r"[。！？.!?:：][”\"）)]*$")


def read_pdf(content: bytes, on_page: Callable[[], object]) -> Iterator[Block | UnreadablePart]:
    items, scans = _items(content, on_page)
    if scans:
        yield UnreadablePart(
            f"these pages are pictures with no text: {one_line(', '.join(map(str, scans)), limit=100)}."
        )
    items = with_whole_tables(_without_furniture(items))
    yield from with_numbered_headings(list(_blocks(items)))


def _blocks(items: list[PdfLine | PdfTable]) -> Iterator[Block]:
    typography = _Typography([item for item in items if isinstance(item, PdfLine)])
    for is_text, run in groupby(items, key=lambda item: isinstance(item, PdfLine)):
        found = list(run)
        if is_text:
            yield from _prose([item for item in found if isinstance(item, PdfLine)], typography)
        for grid in (item for item in found if isinstance(item, PdfTable)):
            yield from table_blocks(grid.rows, grid.page)


def _items(content: bytes, on_page: Callable[[], object]) -> tuple[list[PdfLine | PdfTable], list[int]]:
    """The lines and tables of every page, and the numbers of the pages that are only pictures."""
    items, scans = [], []
    try:
        with pdfplumber.open(BytesIO(content)) as document:
            if (pages := len(document.pages)) > MAX_PAGES:
                raise UnreadableDocument(f"it has more than the limit of {MAX_PAGES:,} pages.")
            for page in document.pages:
                on_page()
                items += (found := items_of(page))
                # A scanner may stamp its name in the margin.
                if page.images and len(found) < 3 and all(isinstance(i, PdfLine) and i.is_in_margin for i in found):
                    scans.append(page.page_number)
                page.close()
    except PdfminerException as error:
        if isinstance(error.args[0], PDFEncryptionError):
            raise UnreadableDocument(ENCRYPTED) from None
        raise
    if not pages:
        raise ValueError("it has no pages")
    if not items or len(scans) == pages:
        raise UnreadableDocument("it holds no text that can be read, and is probably scanned; run OCR on it first.")
    return items, scans


def _without_furniture(items: list[PdfLine | PdfTable]) -> list[PdfLine | PdfTable]:
    """Leaves out page numbers, what recurs in the margins of many pages, and the table of contents."""
    lines = [item for item in items if isinstance(item, PdfLine)]
    outermost, pages_with = set(), defaultdict(set)
    for page, on_page in groupby(lines, key=lambda line: line.page):
        down = sorted(on_page, key=lambda line: line.top)
        for line in (line for line in down[:2] + down[-2:] if line.is_in_margin):
            outermost.add(line)
            for mark in _marks(line):
                pages_with[mark].add(page)
    many, body_size = max(2, items[-1].page / 3), _body_size(lines)

    def is_furniture(line: PdfLine) -> bool:
        recurs = line.size <= body_size + 1 and any(len(pages_with[mark]) >= many for mark in _marks(line))
        # A table's header recurs too, in many cells.
        return bool(_PAGE_NUMBER.fullmatch(line.text)) or (recurs and not _has_row_below(line, lines))

    dropped = set(filter(is_furniture, outermost)) | {line for line in lines if _CONTENTS_ENTRY.search(line.text)}
    # If nothing else is there, it was not furniture.
    return [item for item in items if isinstance(item, PdfTable) or item not in dropped] or items


def _marks(line: PdfLine) -> list[object]:
    """Keys that a running header or footer has on every page: its position, with its text or its page-number offset."""
    numbers = _MAY_COUNT_PAGES.findall(line.text) if may_be_heading(line.text) else []
    return [(round(line.top / 5), mark) for mark in (line.text, *(int(number) - line.page for number in numbers))]


def _has_row_below(line: PdfLine, lines: list[PdfLine]) -> bool:
    return len(line.cells) > 1 and any(
        other.page == line.page and 0 < other.top - line.top < 2.5 * line.size and len(other.cells) == len(line.cells)
        for other in lines
    )


def _body_size(lines: list[PdfLine]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    # In a short notice the headings may outweigh the text.
    return min((size for size, count in sizes.items() if count >= max(sizes.values()) / 2), default=0)


class _Typography:
    def __init__(self, lines: list[PdfLine]) -> None:
        self._body_size = _body_size(lines)
        self._larger = sorted({line.size for line in lines if line.size >= self._body_size + 1}, reverse=True)
        self._is_bold_rare = sum(line.is_bold for line in lines) <= len(lines) / 2
        steps = [b.top - a.top for a, b in pairwise(lines) if a.page == b.page and b.top > a.top and _is_full(a, b)]
        self._line_step = median_low(steps) if steps else 0

    def level(self, lines: list[PdfLine]) -> int | None:
        text, first = rejoin(line.text for line in lines), lines[0]
        if not may_be_heading(text):
            return None
        if first.size in self._larger:
            return min(self._larger.index(first.size) + 1, 10)
        return numbered_level(text) or (BOLD_LEVEL if first.is_bold and self._is_bold_rare else None)

    def continues(self, before: PdfLine, line: PdfLine) -> bool:
        """Whether `line` is the wrapped continuation of `before`."""
        if abs(before.size - line.size) > 0.5 or _ITEM.match(line.text) or numbered_level(line.text):
            return False
        if _is_at_section_edge(before, line):
            return False
        is_below = before.page == line.page and line.top > before.top
        if is_below and line.top - before.top > max(1.25 * self._line_step, 1.5 * line.size):
            return False
        if _ENDS_SENTENCE.search(before.text):
            return is_below and _is_full(before, line) and line.left < before.left + line.size
        # Some programs break lines well short of the margin. A long line that ends no sentence was wrapped.
        is_long = before.right - before.left > 0.5 * (before.column_right - before.left)
        is_wrapped = is_long and len(before.cells) == len(line.cells) == 1 and not re.match(r"\w{1,8}[:：]", line.text)
        return before.is_bold == line.is_bold and (_is_full(before, line) or is_wrapped)


def _is_at_section_edge(before: PdfLine, line: PdfLine) -> bool:
    """Whether `line` begins a section such as 1.2, or is the first under its heading."""
    if starts_section(line.text):
        is_short_title = is_title(line.text) and not _is_full(line, line)
        return is_short_title or bool(_ENDS_SENTENCE.search(before.text)) or not _is_full(before, line)
    is_after_title = starts_section(before.text) and is_title(before.text) and not _is_full(before, line)
    return is_after_title and not line.text[:1].islower()


def _is_full(line: PdfLine, following: PdfLine) -> bool:
    next_word = 3 if has_han(following.text[:1]) else len(following.text.partition(" ")[0][:20]) / 2 + 2
    return line.column_right - line.right < next_word * line.size


def _prose(lines: list[PdfLine], typography: _Typography) -> Iterator[Block]:
    paragraphs = [lines[:1]]
    for before, line in pairwise(lines):
        if not typography.continues(before, line):
            paragraphs.append([])
        paragraphs[-1].append(line)
    for paragraph in paragraphs:
        if level := typography.level(paragraph):
            yield HeadingBlock(rejoin(line.text for line in paragraph), level, paragraph[0].page)
        else:
            yield from _page_by_page(paragraph)


def _page_by_page(lines: list[PdfLine]) -> list[ParagraphBlock]:
    """A sentence that runs over the foot of a page stays whole, on the page where it begins."""
    parts: list[ParagraphBlock] = []
    for page, on_page in groupby(lines, key=lambda line: line.page):
        sentences = split_sentences(rejoin(line.text for line in on_page))
        if parts and sentences:
            parts[-1] = ParagraphBlock(rejoin([parts[-1].text, sentences.pop(0)]), parts[-1].page)
        parts += [ParagraphBlock("".join(sentences), page)] if sentences else []
    return parts
