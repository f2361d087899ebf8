"""Cuts a document into passages. None crosses a heading or a page, and each part of a table repeats its header."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from pathlib import PurePosixPath

from qwen_assistant.answer import HEADING_SEPARATOR, Passage
from qwen_assistant.errors import one_line
from qwen_assistant.knowledge.blocks import Block, HeadingBlock, ParagraphBlock, TableBlock
from qwen_assistant.language.words import language_of, search_terms, split_sentences

# A Chinese character says more than a letter does, and counts as two.
MAX_PASSAGE_WIDTH = 1200
_MAX_HEADING_CHARACTERS = 200
_HEADING_WEIGHT = 4
_MONEY = re.compile(r"\d ?(?:元|块|yuan|RMB|dollars|euros)|[¥￥$€£] ?\d|[（(]元[）)]")
_RULE = re.compile(r"\|(?: --- \|)+")


def passages_from(source: str, blocks: Iterable[Block]) -> list[Passage]:
    passages = []
    for heading, body in _sections(blocks):
        for page, on_page in groupby(body, key=lambda block: block.page):
            pieces = (piece for block in on_page for piece in _pieces(block))
            passages += [Passage(source, text.strip(), heading, page) for text in _packed(pieces) if text.strip()]
    return passages


def statements_of(passage: Passage) -> list[str]:
    """The texts to embed for a passage: each sentence or row, with its heading. Small models blur anything longer."""
    topic = passage.heading.rpartition(HEADING_SEPARATOR)[2]
    parts = [part for paragraph in passage.text.split("\n\n") for part in _sentences_or_rows(paragraph)]
    worded = [part.strip() for part in parts if re.search(r"\w", part)]
    return [*(f"{topic}: {part}" for part in worded), topic] if topic else worded or [passage.text]


def terms_of(passage: Passage) -> list[str]:
    """A passage's search terms. Its file's name is added, and the word "price" if it holds a sum of money."""
    name = PurePosixPath(passage.source).stem
    # A passage that is about a thing comes before those that mention it.
    headings = [passage.heading] * _HEADING_WEIGHT
    price = {"zh": "价格", "en": "price"}[language_of(passage.text)] if _MONEY.search(passage.text) else ""
    return search_terms("\n".join([name * (name not in passage.heading), *headings, passage.text, price]))


def _sentences_or_rows(paragraph: str) -> list[str]:
    lines = paragraph.split("\n")
    if len(lines) < 3 or not _RULE.fullmatch(lines[1]):
        return split_sentences(paragraph)
    header, _, *rows = (line[2:-2].split(" | ") for line in lines)
    return [
        ", ".join(f"{name} {cell}".strip() for name, cell in zip_longest(header, row, fillvalue="") if cell)
        for row in rows
    ]


def _sections(blocks: Iterable[Block]) -> Iterator[tuple[str, list[ParagraphBlock | TableBlock]]]:
    above: list[HeadingBlock] = []
    body: list[ParagraphBlock | TableBlock] = []
    for block in [*blocks, HeadingBlock("", 0)]:
        if not isinstance(block, HeadingBlock):
            body.append(block)
            continue
        if above and not body and block.level <= above[-1].level:
            # A heading with nothing under it may be the whole message.
            lone = above.pop()
            body = [ParagraphBlock(lone.text, lone.page)]
        titles = (one_line(heading.text, limit=_MAX_HEADING_CHARACTERS) for heading in above)
        yield HEADING_SEPARATOR.join(filter(None, titles)), body
        above = [heading for heading in above if heading.level < block.level] + [block]
        body = [ParagraphBlock(block.text, block.page)] if len(block.text) > _MAX_HEADING_CHARACTERS else []


def _pieces(block: ParagraphBlock | TableBlock) -> Iterator[str]:
    """The block whole where it fits, else by rows or sentences."""
    if isinstance(block, TableBlock):
        yield from _table_parts(block)
    elif _width(block.text) <= MAX_PASSAGE_WIDTH:
        yield f"{block.text}\n\n"
    else:
        yield from _short_sentences(f"{block.text}\n\n", MAX_PASSAGE_WIDTH)


def _short_sentences(text: str, room: int) -> Iterator[str]:
    for sentence in split_sentences(text):
        if _width(sentence) <= room:
            yield sentence
        else:
            # After a comma if there is one, so that no figure is cut in two.
            for clause in re.split(r"(?<=[，；、])|(?<=[,;] )", sentence):
                yield from textwrap.wrap(
                    clause, room // 2, replace_whitespace=False, drop_whitespace=False, expand_tabs=False
                )


def _table_parts(table: TableBlock) -> Iterator[str]:
    tidy = [[" ".join(cell.replace("|", "¦").split()) for cell in row] for row in table.rows]
    columns = [column for column in zip_longest(*tidy, fillvalue="") if any(column)]
    rows = [row for row in zip(*columns, strict=True) if any(row)]
    if len(rows) < 2 or len(columns) < 2:
        yield from _pieces(ParagraphBlock("\n".join(" ".join(row) for row in rows)))
        return
    header = _row_text(rows[0]) + _row_text(["---"] * len(columns))
    room = max(MAX_PASSAGE_WIDTH - _width(header), MAX_PASSAGE_WIDTH // 2)
    for fits, run in groupby(rows[1:], key=lambda row: _width(_row_text(row)) <= room):
        if fits:
            yield from (f"{header}{part}\n" for part in _packed(map(_row_text, run), room))
        else:
            yield from (part for row in run for part in _long_row(rows[0], row))


def _long_row(header: tuple[str, ...], row: tuple[str, ...]) -> Iterator[str]:
    """A cell a line, each after its column's name. Every part begins with the first, which says whose row it is."""
    lines = [f"{name}: {cell}\n" if name else f"{cell}\n" for name, cell in zip(header, row, strict=True) if cell]
    lead = lines.pop(0) if len(lines) > 1 and len(lines[0]) <= _MAX_HEADING_CHARACTERS else ""
    room = MAX_PASSAGE_WIDTH - _width(lead)
    yield from (f"{lead}{part.strip()}\n\n" for part in _packed(_short_sentences("".join(lines), room), room))


def _row_text(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def _packed(pieces: Iterable[str], room: int = MAX_PASSAGE_WIDTH) -> Iterator[str]:
    text = ""
    for piece in pieces:
        if text and _width((text + piece).rstrip()) > room:
            yield text
            text = ""
        text += piece
    if text:
        yield text


def _width(text: str) -> int:
    return 2 * len(text) - len(text.encode("ascii", "ignore"))
