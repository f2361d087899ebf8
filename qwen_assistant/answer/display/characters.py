"""Replaces the characters that XML cannot hold. One of them in a label makes the chart renderer abort the process."""

import re

_SURROGATES = re.compile("[\ud800-\udfff]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FIRST_CONTROL_PICTURE = 0x2400
_REPLACEMENT = "\ufffd"


def drawable(text: str) -> str:
    """Makes text safe for XML. A control character becomes its symbol, such as ␁, so that names still differ."""
    return _NOT_XML.sub(
        lambda found: chr(_FIRST_CONTROL_PICTURE + ord(found[0])) if found[0] < " " else _REPLACEMENT, text
    )


def encodable(text: str) -> str:
    """Without lone surrogates, which UTF-8 cannot hold. A model's or a tool's JSON may have them."""
    return text if text.isascii() else _SURROGATES.sub(_REPLACEMENT, text)
