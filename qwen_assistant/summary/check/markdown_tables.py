"""A draft may hold a Markdown table, where a figure's column and unit are up in the header."""

import re

from qwen_assistant.language.numbers import find_quantities


class MarkdownTables:
    def __init__(self) -> None:
        self._header: list[str] = []

    def as_prose(self, line: str) -> str:
        """A row with each figure between its column's name and unit. Any other line is left as it is."""
        if not line.lstrip().startswith("|"):
            self._header = []
            return line
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
        if not self._header or len(cells) != len(self._header):
            self._header = cells
            return line
        if not re.search(r"\w", line):
            return ""
        return ", ".join(_in_words(cell, heading) for cell, heading in zip(cells, self._header, strict=True))


def _in_words(cell: str, heading: str) -> str:
    if re.fullmatch(r"排名|名次|序号|rank|#|no\.", heading, re.IGNORECASE):
        return ""
    if not any(quantity.span == (0, len(cell)) for quantity in find_quantities(cell)):
        return cell
    name, _, unit = heading.replace("（", "(").rstrip(")）").partition("(")
    return f"{name} {cell}{unit if cell[-1].isdigit() else ''}"
