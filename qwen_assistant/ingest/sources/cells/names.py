"""Gives each column one readable name of its own, from the cells above it."""

import re
from collections import Counter
from collections.abc import Iterator

from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.sources.cells.column import ColumnHeading
from qwen_assistant.ingest.sources.cells.grid import STORED
from qwen_assistant.language.words import HAN

# Where a Chinese header is spaced out, or wrapped in its cell.
_LAYOUT_SPACE = re.compile(rf"(?<=[{HAN}]) (?=[{HAN}(（])")


def stacks_of(rows: list[list[str]]) -> list[list[str]]:
    """The words over each column. `rows` run from the widest groups down to the columns' own names."""
    return [list(dict.fromkeys(filter(None, map(_one_line, cells)))) for cells in zip(*rows, strict=True)]


def headings_of(stacks: list[list[str]], units: list[str] | None = None) -> list[ColumnHeading]:
    uses = Counter(stack[-1].lower() for stack in stacks if stack)
    in_full = {tuple(stack[:-1]) for stack in stacks if len(stack) > 1 and _needs_its_group(stack, uses)}
    names, comments = [], []
    for position, stack in enumerate(stacks):
        groups = [] if tuple(stack[:-1]) in in_full else stack[:-1]
        unit = units[position] if units else ""
        names.append("_".join(stack[len(groups) :]) or f"column_{position + 1}")
        comments.append(" ".join(f"({text})" for text in (*groups, unit) if text))
    return [ColumnHeading(n, name, comments[n], bool(stacks[n])) for n, name in enumerate(distinct(names))]


def _one_line(cell: str) -> str:
    return _LAYOUT_SPACE.sub("", " ".join(cell.replace(STORED, "").split()))


def _needs_its_group(stack: list[str], uses: Counter[str]) -> bool:
    """As "online" and "2024" do, under "revenue"."""
    *groups, own = stack
    is_an_amount = any(kind_by_name(group) in ("sum", "value") for group in groups)
    return uses[own.lower()] > 1 or own[0].isdigit() or (is_an_amount and kind_by_name(own) is None)


def distinct(names: list[str]) -> Iterator[str]:
    """A name that is used again gets _2. SQL takes no notice of case."""
    written, given = {name.lower() for name in names}, set[str]()
    for name in names:
        candidate, count = name, 1
        while candidate.lower() in given or (count > 1 and candidate.lower() in written):
            count += 1
            candidate = f"{name}_{count}"
        given.add(candidate.lower())
        yield candidate
