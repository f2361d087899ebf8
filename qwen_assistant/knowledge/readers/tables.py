"""Finds a table's header among its rows, and knows a table of questions and answers."""

import re
from collections.abc import Iterator
from itertools import chain

from qwen_assistant.knowledge.blocks import Block, HeadingBlock, ParagraphBlock, TableBlock
from qwen_assistant.language.words import fold

# Below every other heading.
_QUESTION_LEVEL = 50
_MAX_ROWS_ABOVE_HEADER = 10
_QUESTION = re.compile(r"q|faqs?|questions?|问|提问|(?:标准|常见|用户|客户)?问题(?:描述|内容|标题)?|标准问法?")
_ANSWER = re.compile(r"a|answers?|reply|response|答|(?:标准|参考)?(?:答案|回答|回复|答复|解答)(?:内容)?")


def table_blocks(rows: list[list[str]], page: int | None = None) -> Iterator[Block]:
    """Turns rows into blocks. The caller must repeat a merged cell's text in every cell that it covers."""
    rows = [[cell.strip() for cell in row] for row in rows if any(cell.strip() for cell in row)]
    start = _header_position(rows)
    yield from (ParagraphBlock(" ".join(_distinct(row)), page) for row in rows[:start])
    if rows := _under_one_header(rows[start:]):
        question, answer = (_column(rows[0], name) for name in (_QUESTION, _ANSWER))
        if question is None or answer is None:
            yield TableBlock(rows, page)
        else:
            yield from _questions(rows, question, answer, page)


def _header_position(rows: list[list[str]]) -> int:
    """Titles and notes above the header fill few of the columns."""
    top = rows[:_MAX_ROWS_ABOVE_HEADER]
    named = (n for n, row in enumerate(top) if None not in (_column(row, _QUESTION), _column(row, _ANSWER)))
    half = max((sum(map(bool, row)) for row in rows), default=0) / 2
    wide = (n for n, row in enumerate(rows) if len(_distinct(row)) > 1 and sum(map(bool, row)) > half)
    return next(chain(named, wide), len(rows))


def _distinct(row: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, row)))


def _under_one_header(rows: list[list[str]]) -> list[list[str]]:
    """A header that spans columns is joined with the names below it."""
    if len(rows) < 3 or len(rows[0]) != len(rows[1]):
        return rows
    top, below = rows[:2]
    spans = any(top[n] and top[n] == top[n + 1] and below[n] != below[n + 1] for n in range(len(top) - 1))
    is_header = any(upper == lower or not upper or not lower for upper, lower in zip(top, below, strict=True))
    if not (spans and is_header):
        return rows
    return [[" ".join(_distinct(list(names))) for names in zip(top, below, strict=True)], *rows[2:]]


def _column(header: list[str], name: re.Pattern[str]) -> int | None:
    bare = (re.sub(r"\(.*|[\s:*]", "", fold(cell)) for cell in header)
    return next((n for n, cell in enumerate(bare) if name.fullmatch(cell)), None)


def _questions(rows: list[list[str]], question: int, answer: int, page: int | None) -> Iterator[Block]:
    """Turns each question into a heading over its answer. The row's other cells follow, except a serial number."""
    header, *body = rows
    for row in body:
        cells = dict(enumerate(row))
        asked, answered = cells.pop(question, ""), cells.pop(answer, "")
        if not answered or row == header:
            continue
        others = [(header[n] if n < len(header) else "", c) for n, c in cells.items() if c and (n or not c.isdigit())]
        yield from [HeadingBlock(asked, _QUESTION_LEVEL, page)] if asked else []
        yield ParagraphBlock(
            "\n".join([answered, *(f"{name}: {cell}" if name else cell for name, cell in others)]), page
        )
