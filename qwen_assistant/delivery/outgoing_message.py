"""A message to send, and how its text is kept from turning into mentions and links."""

import re
from dataclasses import dataclass

from qwen_assistant.errors import one_line
from qwen_assistant.language.words import Language

_MAX_LINE = 500
# Every chat builds its mentions and links of these, even in a message of plain text.
_FULL_WIDTH = str.maketrans("@<>", "＠＜＞")
_SCHEME = re.compile(r":(?=//)")
_DOT_IN_A_HOST = re.compile(r"(?<=[^\W_])\.(?=[A-Za-z]{2})|(?<=\d)\.(?=\d{1,3}\.\d{1,3}\.\d)")
# Half a surrogate pair cannot be encoded, and the others would reorder the text around them.
_UNSAFE = re.compile("[\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class OutgoingMessage:
    subject: str
    # Plain text. An empty line parts two sections.
    lines: list[str]
    language: Language
    # Only email has these: the body as HTML, and the name and content of a page to attach.
    html: str = ""
    attachment: tuple[str, str] | None = None


def inert(line: str) -> str:
    """One line that reads the same, and in which no chat or mail program finds a mention or a link."""
    line = one_line(_UNSAFE.sub("", line), limit=_MAX_LINE).translate(_FULL_WIDTH)
    return _DOT_IN_A_HOST.sub("[.]", _SCHEME.sub("：", line))
