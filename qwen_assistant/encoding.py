"""Detects the encoding of text, for tables and documents alike."""

import re

import chardet

# Left to choose among all that it knows, chardet takes short Western files for other code pages. An encoding in which
# any bytes are valid, such as cp1251, would also let damaged files through.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp1252", "cp932", "cp949"),
)
_CELL = re.compile(rb"[^,;\t\n]*[,;\t\n]?")


def detect_encoding(content: bytes) -> str | None:
    """A codec's name; None where no candidate fits."""
    # chardet's statistics are of prose. A table's repeated cells and its figures would drown its few words.
    sample = b"".join({cell.translate(None, b"0123456789"): cell for cell in _CELL.findall(content)}.values())
    found = chardet.detect(
        sample, include_encodings=_CANDIDATES, max_bytes=len(sample) + 1, compat_names=False, no_match_encoding=None
    )
    return found["encoding"]
