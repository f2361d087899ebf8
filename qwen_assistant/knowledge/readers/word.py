"""Word files. Page headers, footers, comments and deleted or struck text are not content."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from docx.oxml.ns import qn
from docx.table import Table as WordTable
from docx.text.paragraph import Paragraph as WordParagraph

from qwen_assistant.knowledge.blocks import Block, HeadingBlock, ParagraphBlock, UnreadableDocument
from qwen_assistant.knowledge.readers.numbering import BOLD_LEVEL, FIRST_UNMARKED_LEVEL, may_be_heading, numbered_level
from qwen_assistant.knowledge.readers.office import OLD_FORMAT, require_openable
from qwen_assistant.knowledge.readers.outline import with_numbered_headings
from qwen_assistant.knowledge.readers.tables import table_blocks
from qwen_assistant.knowledge.readers.word_links import addresses_of, with_address
from qwen_assistant.knowledge.readers.word_numbers import BULLET, numbers_in
from qwen_assistant.knowledge.readers.word_package import WordPackage, open_package

_BODY_TEXT_LEVEL = 9
# python-docx's own `text` leaves out tracked insertions, content controls and text boxes. A text box is stored twice.
_RUNS = (
    ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback']"
    " or (w:rPr/w:vanish | w:rPr/w:strike)[not(@w:val='0' or @w:val='false')])]"
)
_CONTENT = "./w:p | ./w:tbl | ./w:sdt/w:sdtContent/w:p | ./w:sdt/w:sdtContent/w:tbl"


def read_word(content: bytes) -> list[Block]:
    require_openable(content)
    if content.startswith(OLD_FORMAT):
        raise UnreadableDocument("it is an old .doc file under another name; save it as .docx or PDF.")
    return with_numbered_headings(list(_blocks(open_package(content))))


def _blocks(package: WordPackage) -> Iterator[Block]:
    numbers, usual_size = numbers_in(package), _usual_size(package.body)

    def cell_text(cell: Any) -> str:
        paragraphs = cell.xpath(".//w:p[not(ancestor::w:txbxContent)]")
        return "\n".join(_numbered(numbers.get(paragraph, ""), _text(paragraph, package)) for paragraph in paragraphs)

    for element in package.body.xpath(_CONTENT):
        if element.tag == qn("w:tbl"):
            rows = WordTable(element, package.body).rows
            yield from table_blocks([[""] * r.grid_cols_before + [cell_text(c._tc) for c in r.cells] for r in rows])
            continue
        text, styles, number = _text(element, package), package.styles_of(element), numbers.get(element, "")
        if not text or any(_name(style).startswith("toc ") for style in styles[:1]):
            continue
        title = text if number == BULLET else _numbered(number, text)
        level = _styled_level(element, styles) or _apparent_level(element, title, usual_size)
        yield HeadingBlock(title, level) if level else ParagraphBlock(_numbered(number, text))


def _numbered(number: str, text: str) -> str:
    # A cell may hold nothing but its number.
    if not number or (number == BULLET and not text):
        return text
    return f"{number}{'' if number.endswith(('、', '）')) else ' '}{text}".rstrip()


def _text(paragraph: Any, package: WordPackage) -> str:
    runs = paragraph.xpath(_RUNS)
    linked = zip(runs, addresses_of(runs, package.targets), strict=True)
    lines = []
    # A text box has paragraphs of its own.
    for _, line in groupby(linked, key=lambda pair: next(pair[0].iterancestors(qn("w:p")))):
        links = groupby(line, key=lambda pair: pair[1])
        lines.append("".join(with_address("".join(_run_text(r) for r, _ in link), address) for address, link in links))
    return "\n".join(lines).strip()


def _run_text(run: Any) -> str:
    return "^" * bool(run.rPr is not None and run.rPr.superscript and run.text.isdigit()) + str(run.text)


def _name(style: Any) -> str:
    return str(style.name_val or "").lower()


def _styled_level(paragraph: Any, styles: list[Any]) -> int | None:
    """The title is level 1, so Heading 1 is level 2."""
    outline = paragraph.xpath("./w:pPr/w:outlineLvl/@w:val")
    for style in styles:
        if not outline and (named := re.fullmatch(r"title|(?:heading|标题) ?(\d)", _name(style))):
            return int(named[1] or 0) + 1
        outline = outline or style.xpath("./w:pPr/w:outlineLvl/@w:val")
    return int(outline[0]) + 2 if outline and int(outline[0]) < _BODY_TEXT_LEVEL else None


def _usual_size(body: Any) -> float:
    """In points. Text that sets no size of its own is taken for 11."""
    sizes: Counter[float] = Counter()
    for run in body.iter(qn("w:r")):
        sizes[run.rPr.sz_val.pt if run.rPr is not None and run.rPr.sz_val else 11] += len(run.text)
    return max(sizes, key=sizes.__getitem__, default=11)


def _apparent_level(paragraph: Any, text: str, usual_size: float) -> int | None:
    """Many documents use no styles: a heading is just numbered, large or bold."""
    runs = [run for run in WordParagraph(paragraph, paragraph).runs if run.text.strip()]
    if not runs or not may_be_heading(text):
        return None
    is_large = all(run.font.size and run.font.size.pt > usual_size + 2 for run in runs)
    is_bold = all(run.bold for run in runs)
    return numbered_level(text) or (FIRST_UNMARKED_LEVEL - 1 if is_large else BOLD_LEVEL if is_bold else None)
