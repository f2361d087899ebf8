"""Bytes to text, for every textual format."""

from contextlib import suppress

from qwen_assistant.encoding import detect_encoding
from qwen_assistant.knowledge.blocks import UnreadableDocument


def decode(content: bytes) -> str:
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := content.decode(detect_encoding(content) or "utf-8")):
            return "\n".join(text.splitlines())
    raise UnreadableDocument("it is not text in one encoding, such as UTF-8 or GBK; save it as UTF-8.")
