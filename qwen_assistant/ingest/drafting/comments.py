"""Reads a label, a unit and the meanings of codes out of a comment or a header."""

import re

from qwen_assistant.ingest.drafting.cues import spelled_words
from qwen_assistant.language.units import unit_named
from qwen_assistant.language.words import has_han

_LABEL_END = re.compile(
    r"[(（\[【:：,，;；。\n]|\.(?:\s|$)|\s[-–—]\s|\s+-?\d+\s*[=:：-]|(?<=[^\0-\x7f])\s+(?![A-Za-z])"
)
_MAX_LABEL_CHARACTERS = 10
_MAX_LABEL_WORDS = 3
_NOT_A_LABEL = re.compile(r"(?i)^(?:possible|allowed|valid|one of|values?$|e\.g|todo|note|see|in|null|fk|pk)\b|[=|]")
_BRACKETED = re.compile(r"[(（\[【]\s*([^()（）\[\]【】]+?)\s*[)）\]】]")
_STATED_UNIT = re.compile(r"(?i)(?:单位\s*[:：为是]?|\bunit\s*:|\bin\s)\s*([^\s,，;；。.()（）]+)")
# As the last word of an identifier, these mean something else too often.
_AMBIGUOUS_UNITS = (
    "m",
    "g",
    "l",
    "h",
    "min",
    "day",
    "days",
    "week",
    "month",
    "year",
    "hour",
    "minute",
    "second",
    "rmb",
)
_CODE = re.compile(
    r"""(?:^|(?<=[\s,，;；、:：(（/|]))['"]?"""
    r"""(?:(?P<number>-?\d+)['"]?(?:\s*(?:[=:：–-]+>?|表示|代表|为|是)\s*|[.、]?\s*(?=[^\W\d]))"""
    r"""|(?P<letters>[A-Za-z]\w*)['"]?\s*=\s*|(?P<letter>[A-Z])(?:\s*[:：-]\s*|\s*(?=[^\0-\x7f\W])))"""
    r"(?P<meaning>[^\W\d](?:(?!\s+(?:-?\d|\w+\s*=|[A-Z]\s*[:：-]))[^,，;；、。()（）/|=:：\n])*)"
)


def label_in(comment: str) -> str | None:
    """The comment's first words, if they are few enough to be what people call the thing."""
    label = _LABEL_END.split(comment.strip(), maxsplit=1)[0].strip()
    is_short = len(label) <= _MAX_LABEL_CHARACTERS if has_han(label) else len(label.split()) <= _MAX_LABEL_WORDS
    is_label = re.match(r"[^\W\d]", label) and not _NOT_A_LABEL.search(label) and len(label) > 1
    return label if is_short and is_label else None


def unit_in(text: str) -> str | None:
    stated = (match[1] for pattern in (_BRACKETED, _STATED_UNIT) for match in pattern.finditer(text))
    return next((unit for unit in stated if unit_named(unit)), None)


def read_header(header: str) -> tuple[str | None, str | None]:
    """The label and unit of a header such as 收入(元) or weight_kg."""
    if unit := unit_in(header):
        return _BRACKETED.sub("", header).strip(" _") if _BRACKETED.search(header) else None, unit
    *label, last = spelled_words(header) or ("",)
    unit_entry = unit_named(last)
    if not label or not unit_entry or has_han(last) or last in _AMBIGUOUS_UNITS or "per" in label:
        return None, None
    if unit_entry.dimension in ("people", "vehicles", "orders"):
        return None, None
    return ("" if has_han(header) else " ").join(label), "%" if unit_entry.dimension == "ratio" else last


def code_meanings(comment: str) -> dict[str, list[str]]:
    """From 状态：1开放，2关闭 or "0=ios, 1=android". One pair alone is more likely to be prose."""
    pairs = [
        (match["number"] or match["letters"] or match["letter"], match["meaning"].strip(" .'\""))
        for match in _CODE.finditer(comment)
    ]
    meanings = {code: [meaning] for code, meaning in pairs if not unit_named(meaning)}
    return meanings if len(meanings) == len(pairs) > 1 else {}
