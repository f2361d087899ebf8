"""Turns a file into blocks. Each format's library is imported only when a file needs it."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from qwen_assistant.errors import one_line
from qwen_assistant.knowledge.blocks import Block, TableBlock, UnreadableDocument, UnreadablePart

MAX_DOCUMENT_CHARACTERS = 2_000_000
_MAX_TEXT_BYTES = 10_000_000
_MAX_PACKED_BYTES = 100_000_000
# Each suffix's module and function, and the size past which a file is not opened.
_FORMATS = {
    suffix: (module, function, limit)
    for suffixes, module, function, limit in (
        (".md .markdown", "text", "read_markdown", _MAX_TEXT_BYTES),
        (".txt", "text", "read_text", _MAX_TEXT_BYTES),
        (".html .htm .xhtml", "html", "read_html", _MAX_TEXT_BYTES),
        (".csv .tsv", "sheets", "read_csv", _MAX_TEXT_BYTES),
        (".xlsx .xlsm .xls .ods", "sheets", "read_workbook", _MAX_PACKED_BYTES),
        (".docx", "word", "read_word", _MAX_PACKED_BYTES),
        (".pdf", "pdf", "read_pdf", _MAX_PACKED_BYTES),
    )
    for suffix in suffixes.split()
}


def require_readable(file: Path) -> None:
    """Refuses what can be refused without opening the file."""
    suffix = file.suffix.lower()
    if suffix in (".doc", ".rtf", ".wps", ".odt"):
        raise UnreadableDocument(f"{suffix} files are not read; save it as .docx or PDF.")
    if suffix not in _FORMATS:
        raise UnreadableDocument("only PDF, Word (.docx), Markdown, text, HTML, Excel and CSV files are read.")
    if (size := file.stat().st_size) > (limit := _FORMATS[suffix][2]):
        raise UnreadableDocument(f"it is larger than the limit of {limit // 1_000_000} MB for {suffix} files.")
    if not size:
        raise UnreadableDocument("it is empty.")


def read_blocks(file: Path, on_page: Callable[[], object] = lambda: None) -> list[Block | UnreadablePart]:
    """`on_page` is called when the reading starts, and at each page of a PDF."""
    module, function, _ = _FORMATS[file.suffix.lower()]
    read = getattr(import_module(f"{__name__}.{module}"), function)
    on_page()
    content = file.read_bytes()
    blocks, characters = [], 0
    try:
        for block in read(content, on_page) if module == "pdf" else read(content):
            blocks.append(block)
            characters += _characters_in(block)
            if characters > MAX_DOCUMENT_CHARACTERS:
                raise UnreadableDocument(f"it holds more than the limit of {MAX_DOCUMENT_CHARACTERS:,} characters.")
    except (UnreadableDocument, MemoryError):
        raise
    except Exception as error:  # a parser meets damage with whatever error comes first
        cause = one_line(error, limit=80).rstrip(".") or type(error).__name__
        raise UnreadableDocument(f"it is damaged, or is not a {file.suffix.lower()} file ({cause}).") from None
    return blocks


def _characters_in(block: Block | UnreadablePart) -> int:
    return sum(len(cell) for row in block.rows for cell in row) if isinstance(block, TableBlock) else len(block.text)
