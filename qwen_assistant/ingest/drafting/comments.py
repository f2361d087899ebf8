"""Reads a label, a unit and the meanings of codes out of a comment or a header."""

import re
from unicodedata import normalize

from qwen_assistant.ingest.drafting.cues import cues, ending, spelled_words, words_of
from qwen_assistant.language.units import COUNTED_THINGS, unit_named
from qwen_assistant.language.words import HAN, has_han

_LABEL_END = re.compile(
    r"[(（\[【:：,，;；。\n]|\.(?:\s|$)|\s[-–—]\s|\s+-?\d+\s*[=:：-]|(?<=[^\0-\x7f])\s+(?![A-Za-z])"
)
_MAX_LABEL_CHARACTERS = 10
_MAX_LABEL_WORDS = 3
_NOT_A_LABEL = re.compile(r"(?i)^(?:possible|allowed|valid|one of|values?$|e\.g|todo|note|see|in|null|fk|pk)\b|[=|/、]")
_LIST = re.compile(r"[^\d,，:：(（]{1,16}(?:[,，][^\d,，]{1,16}){2,}")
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
# The single characters that are units when they close a Chinese header; 角, 周 and 天 are too often not.
_CLOSING_UNITS = "元吨米克斤升秒亩"
_CODE = re.compile(
    rf"""(?<![^\s,，;；、。:：(（/|{HAN}])(?<![从第乘满近前])(?<!从\s)['"]?"""
    r"""(?:(?P<code>-?\d+)['"]?(?:\s*(?:[=:：–-]+>?|表示|代表|为|是(?=\w)|for\b|means\b)\s*|[.、]?\s*(?![个天次月年日号位元]))"""
    r"""|(?P<word>[A-Za-z]\w*)['"]?\s*=\s*"""
    rf"""|(?<![{HAN}])(?P<letter>[A-Z])['"]?(?:\s*[:：-]\s*|\s*(?=[{HAN}])))"""
    r"(?P<meaning>(?!(?:and|or|to|of|if|for|means|when|through)\b)[^\W\d]"
    rf"(?:(?!\s+(?:-?\d|\w+\s*=|[A-Z]\s*[:：{HAN}-])|(?<=[{HAN}])\d+[=:：{HAN}-])[^,，;；、。()（）/|=:：\n])*)"
)
_MEANING_FIRST = re.compile(r"(?P<meaning>[^\W\d]\w*)\s*=\s*(?P<code>-?\d+)(?![\w.])")


def label_in(comment: str) -> str | None:
    """The comment's first words, if they are few enough to be what people call the thing."""
    pairs = _code_pairs(comment)
    label = _LABEL_END.split(comment[: pairs[0].start() if pairs else None].strip(), maxsplit=1)[0].strip()
    if unit := unit_in(label):
        label = label.removesuffix(f" in {unit}")
    is_short = len(label) <= _MAX_LABEL_CHARACTERS if has_han(label) else len(label.split()) <= _MAX_LABEL_WORDS
    is_label = re.match(r"[^\W\d]", label) and not _NOT_A_LABEL.search(label) and len(label) > 1
    return label if is_short and is_label and not _LIST.fullmatch(comment) else None


def unit_in(text: str) -> str | None:
    stated = (match[1] for pattern in (_BRACKETED, _STATED_UNIT) for match in pattern.finditer(text))
    return next(filter(_is_unit, stated), None)


def _is_unit(text: str) -> bool:
    # 度 is a kilowatt-hour as often as a degree.
    return text != "度" and (unit_named(text) is not None or words_of(normalize("NFKC", text)) in cues("other_units"))


def read_header(header: str) -> tuple[str | None, str | None]:
    """The label and unit of a header such as 收入(元), 重量吨 or weight_kg."""
    if unit := unit_in(header):
        return _BRACKETED.sub("", header).strip(" _") if _BRACKETED.search(header) else None, unit
    if (parts := re.fullmatch(r"(.+?)[_/／]([^_/／]+)", header)) and has_han(parts[1]) and _is_unit(parts[2]):
        # 费用_元 and 费用/元, but not a rate such as 元/小时.
        return (None, None) if _is_unit(parts[1]) or _BRACKETED.search(header) else (parts[1], parts[2])
    if glued := _glued_unit(header):
        return header.removesuffix(glued), glued
    *label, last = spelled_words(header) or ("",)
    unit_entry = unit_named(last)
    if not label or not unit_entry or has_han(last) or last in _AMBIGUOUS_UNITS or "per" in label:
        return None, None
    if unit_entry.dimension in COUNTED_THINGS:
        return None, None
    return ("" if has_han(header) else " ").join(label), "%" if unit_entry.dimension == "ratio" else last


def _glued_unit(header: str) -> str | None:
    """The unit that ends a header such as 重量吨. It must follow an amount's name, unlike in 所在单元 and 库存玉米."""
    for cut in range(2, len(header)) if re.fullmatch(f"[{HAN}]+", header) else ():
        label, rest = header[:cut], header[cut:]
        unit = unit_named(rest)
        is_counted = unit is not None and unit.dimension in COUNTED_THINGS
        is_unit = rest in _CLOSING_UNITS if len(rest) == 1 else _is_unit(rest) and not is_counted
        if is_unit and ending(words_of(label))[1] in ("sum", "value", "time"):
            return rest
    return None


def code_meanings(comment: str) -> dict[str, list[str]]:
    """From 状态：1开放，2关闭 or "0=ios, 1=android"."""
    return {_code_of(pair): [pair["meaning"].strip(" .'\"")] for pair in _code_pairs(comment)}


def _code_pairs(comment: str) -> list[re.Match[str]]:
    """The code-meaning pairs in a comment. A lone pair, a repeated code or a unit for a meaning is taken for prose."""
    for pattern in (_CODE, _MEANING_FIRST):
        pairs = list(pattern.finditer(comment))
        if len({_code_of(pair) for pair in pairs if not unit_named(pair["meaning"].strip())}) == len(pairs) > 1:
            return pairs
    return []


def _code_of(pair: re.Match[str]) -> str:
    return pair["code"] or pair["word"] or pair["letter"]
