"""Opens the parts of a Word file that hold its text.

python-docx opens every part, and so refuses a file for one missing picture.
"""

import posixpath
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn


@dataclass(frozen=True)
class WordPackage:
    body: Any
    # By id.
    styles: dict[str, Any]
    numbering: Any
    # The target of each relationship, by id.
    targets: dict[str, str]

    def styles_of(self, paragraph: Any) -> list[Any]:
        """Its style, and those that it is based on."""
        chain, style = [], self.styles.get(paragraph.style)
        while style is not None and style not in chain:
            chain.append(style)
            style = self.styles.get(style.basedOn_val)
        return chain


def open_package(content: bytes) -> WordPackage:
    with ZipFile(BytesIO(content)) as archive:
        main = _parts_by_kind(archive, "")["officeDocument"]
        parts = _parts_by_kind(archive, main)
        styles, numbering = (
            parse_xml(archive.read(parts[kind])) if kind in parts else OxmlElement(f"w:{kind}")
            for kind in ("styles", "numbering")
        )
        document: Any = parse_xml(archive.read(main))
        targets = {link.get("Id"): link.get("Target", "") for link in _relationships(archive, main)}
        by_id: dict[str, Any] = {str(s.get(qn("w:styleId"))): s for s in styles.iterchildren(qn("w:style"))}
        return WordPackage(document.body, by_id, numbering, targets)


def _relationships(archive: ZipFile, part: str) -> list[Any]:
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return parse_xml(archive.read(listing)).findall("{*}Relationship") if listing in archive.namelist() else []


def _parts_by_kind(archive: ZipFile, part: str) -> dict[str, str]:
    """The parts that it refers to, less those that are missing."""
    names, found = set(archive.namelist()), {}
    for link in _relationships(archive, part):
        name = posixpath.normpath(posixpath.join("/", posixpath.dirname(part), link.get("Target", ""))).lstrip("/")
        if name in names:
            found[posixpath.basename(link.get("Type", ""))] = name
    return found
