"""Finds the address that each run of a Word paragraph links to."""

import re
from collections.abc import Iterator
from typing import Any

from docx.oxml.ns import qn

_ARGUMENT = re.compile(r'(\\[lot] *)?(?:"([^"]*)"|([^\s"\\]\S*))|\\\w')


def addresses_of(runs: list[Any], targets: dict[str, str]) -> Iterator[str]:
    """One for each run; empty where it has no link, or one to a place in the same document."""
    # The instruction of each field that has begun and not ended.
    fields: list[str] = []
    for run in runs:
        for part in run.iterchildren(qn("w:fldChar"), qn("w:instrText")):
            if (kind := part.get(qn("w:fldCharType"))) == "begin":
                fields.append("")
            elif fields and kind == "end":
                fields.pop()
            elif fields and kind is None:
                fields[-1] += part.text or ""
        links = run.iterancestors(qn("w:hyperlink"))
        related = [_joined(targets.get(link.get(qn("r:id")), ""), link.get(qn("w:anchor"), "")) for link in links]
        simple = [field.get(qn("w:instr"), "") for field in run.iterancestors(qn("w:fldSimple"))]
        yield next(filter(None, (*related, *map(_address_in, (*simple, *fields)))), "")


def with_address(words: str, address: str) -> str:
    """As "the form (https://example.com/form)", unless the words are the address."""
    bare = re.sub("^(?:https?://|mailto:|tel:)", "", address).rstrip("/")
    if not words.strip() or bare in words:
        return words
    return f"{words.rstrip()} ({address.removeprefix('mailto:')}){words[len(words.rstrip()) :]}"


def _address_in(instruction: str) -> str:
    r"""Of a field such as HYPERLINK "https://example.com" \l "anchor" \o "tip"."""
    name, _, rest = instruction.strip().partition(" ")
    if name.upper() != "HYPERLINK":
        return ""
    given = {switch.strip(): quoted or bare for switch, quoted, bare in _ARGUMENT.findall(rest) if quoted or bare}
    return _joined(given.get("", ""), given.get(r"\l", ""))


def _joined(address: str, anchor: str) -> str:
    if not address or address.startswith("#"):
        return ""
    return f"{address}#{anchor}" if anchor else address
