"""Finds the comments in SQLite's CREATE TABLE text, the only place where it keeps them."""

import re
from collections.abc import Iterable

_TOKEN = re.compile(
    r"""--(?P<line>[^\n]*)|/\*(?P<block>.*?)\*/|"(?:[^"]|"")*"|'(?:[^']|'')*'|`(?:[^`]|``)*`|\[[^\]]*\]|[\w$]+|\n|\S""",
    re.DOTALL,
)
_TABLE = ""


def comments_in(definition: str, columns: Iterable[str]) -> tuple[str, dict[str, str]]:
    """The table's comment and each column's. One after code belongs to that code; one on its own line, to the next."""
    by_spelling = {column.lower(): column for column in columns}
    found: dict[str, list[str]] = {}
    waiting: list[str] = []
    owner: str | None = _TABLE
    depth, starts_item, line_has_code = 0, False, True
    for match in _TOKEN.finditer(definition):
        token = match[0]
        if token == "\n":
            line_has_code = False
        elif match.lastgroup:
            text = " ".join(match[match.lastgroup].split()).strip("-* ")
            if starts_item and not line_has_code:
                waiting.append(text)
            elif owner is not None:
                found.setdefault(owner, []).append(text)
        else:
            if starts_item:
                # None for a constraint.
                owner = by_spelling.pop(_unquoted(token).lower(), None)
                if owner:
                    found[owner] = waiting
                waiting = []
            depth += (token == "(") - (token == ")")
            starts_item, line_has_code = depth == 1 and token in "(,", True
    comments = {name: " ".join(filter(None, texts)) for name, texts in found.items() if any(texts)}
    return comments.pop(_TABLE, ""), comments


def _unquoted(token: str) -> str:
    return token[1:-1].replace(token[0] * 2, token[0]) if token[0] in "\"'`[" else token
