"""Bytes to text, for every textual format."""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes

from qwen_assistant.knowledge.blocks import Unreadable

_OTHER_ENCODINGS = ["gb18030", "big5", "cp1252", "utf_16_le", "utf_16_be"]
_MOSTLY = 0.8


def decode(content: bytes) -> str:
    text = _decoded(content)
    if text is None or "\0" in text:
        raise Unreadable("it is not text in UTF-8, UTF-16 or GBK.")
    return "\n".join(text.splitlines())


def _decoded(content: bytes) -> str | None:
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if is_utf16 or b"\0" not in content:
        with suppress(UnicodeDecodeError):
            return content.decode("utf-16" if is_utf16 else "utf-8-sig")
        # The detector takes a short text in GBK for other things.
        with suppress(UnicodeDecodeError):
            if _is_everyday_chinese(text := content.decode("gb18030")):
                return text
    guess = from_bytes(content, cp_isolation=_OTHER_ENCODINGS).best()
    return None if guess is None else str(guess)


def _is_everyday_chinese(text: str) -> bool:
    others = re.sub("[\0-\x7f]+", "", text)
    return len(others.encode("gb2312", "ignore")) / 2 >= _MOSTLY * len(others)
