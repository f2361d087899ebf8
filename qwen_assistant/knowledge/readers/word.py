"""Word files. Page headers, footers, comments and deleted or struck text are not content."""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import docx
from docx.oxml.ns import qn
from docx.table import Table as WordTable
from docx.text.paragraph import Paragraph as WordParagraph

from qwen_assistant.knowledge.blocks import Block, Heading, Paragraph, Unreadable
from qwen_assistant.knowledge.readers.numbering import BOLD_LEVEL, FIRST_UNMARKED_LEVEL, may_be_heading, numbered_level
from qwen_assistant.knowledge.readers.office import OLD_FORMAT, require_openable
from qwen_assistant.knowledge.readers.tables import table_blocks

_BODY_TEXT_LEVEL = 9
# python-docx's own `text` leaves out tracked insertions, content controls and text boxes. A text box is stored twice.
_RUNS = (
    ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback']"
    " or (w:rPr/w:vanish | w:rPr/w:strike)[not(@w:val='0' or @w:val='false')])]"
)
_CONTENT = "./w:p | ./w:tbl | ./w:sdt/w:sdtContent/w:p | ./w:sdt/w:sdtContent/w:tbl"


def read_word(content: bytes) -> Iterator[Block]:
    require_openable(content)
    if content.startswith(OLD_FORMAT):
        raise Unreadable("it is an old .doc file under another name; save it as .docx or PDF.")
    document = docx.Document(BytesIO(content))
    elements = document.element.body.xpath(_CONTENT)
    styles = {style.style_id: style for style in document.styles}
    usual_size = _usual_size(document.element.body)
    for element in elements:
        if element.tag == qn("w:tbl"):
            rows = WordTable(element, document).rows
            yield from table_blocks([[""] * r.grid_cols_before + [_cell_text(c._tc) for c in r.cells] for r in rows])
            continue
        text, style = _text(element), styles.get(element.style)
        if not text or (style is not None and (style.name or "").lower().startswith("toc ")):
            continue
        level = _styled_level(element, style) or _apparent_level(WordParagraph(element, document), text, usual_size)
        yield Heading(text, level) if level else Paragraph("- " * bool(element.xpath("./w:pPr/w:numPr")) + text)


def _text(paragraph: Any) -> str:
    text, owner = "", paragraph
    for run in paragraph.xpath(_RUNS):
        # A text box has paragraphs of its own.
        last, owner = owner, next(run.iterancestors(qn("w:p")))
        text += "\n" * (owner is not last) + "^" * bool(
            run.rPr is not None and run.rPr.superscript and run.text.isdigit()
        )
        text += run.text
    return text.strip()


def _cell_text(cell: Any) -> str:
    return "\n".join(_text(paragraph) for paragraph in cell.xpath(".//w:p[not(ancestor::w:txbxContent)]"))


def _styled_level(paragraph: Any, style: Any) -> int | None:
    """The title is level 1, so Heading 1 is level 2."""
    outline = paragraph.xpath("./w:pPr/w:outlineLvl/@w:val")
    seen = []
    while not outline and style is not None and style not in seen:
        if named := re.fullmatch(r"title|(?:heading|标题) ?(\d)", (style.name or "").lower()):
            return int(named[1] or 0) + 1
        outline = style.element.xpath("./w:pPr/w:outlineLvl/@w:val")
        seen.append(style)
        style = style.base_style
    return int(outline[0]) + 2 if outline and int(outline[0]) < _BODY_TEXT_LEVEL else None


def _usual_size(body: Any) -> float:
    """In points. Text that sets no size of its own is taken for 11."""
    sizes: Counter[float] = Counter()
    for run in body.iter(qn("w:r")):
        sizes[run.rPr.sz_val.pt if run.rPr is not None and run.rPr.sz_val else 11] += len(run.text)
    return max(sizes, key=sizes.__getitem__, default=11)


def _apparent_level(paragraph: WordParagraph, text: str, usual_size: float) -> int | None:
    """Many documents use no styles: a heading is just numbered, large or bold."""
    runs = [run for run in paragraph.runs if run.text.strip()]
    if not runs or not may_be_heading(text):
        return None
    is_large = all(run.font.size and run.font.size.pt > usual_size + 2 for run in runs)
    is_bold = all(run.bold for run in runs)
    return numbered_level(text) or (FIRST_UNMARKED_LEVEL - 1 if is_large else BOLD_LEVEL if is_bold else None)
