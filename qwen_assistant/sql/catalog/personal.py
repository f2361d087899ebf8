"""Detects columns of personal data: addresses, phone numbers, e-mail addresses and id numbers."""

import re
from collections.abc import Sequence

from qwen_assistant.sql.catalog.entries import Column

_EXAMPLES_JUDGED = 200
_PERSONAL_NAME = re.compile(
    r"addr(?!ess ?(?:id|type))|street|phone|e ?mail|passport|contact (?:no|num)|(?:national|tax|citizen|personal) id"
    r"|id ?(?:card|number)|identity|licen[cs]e (?:no|num|plate)|card (?:no|num)|account (?:no|num)|social security"
    r"|\b(?:tel|mobile|cell|fax|mail|ssn|iban|sfz|sfzh|sjh|lxdh|zip|zipcode|postcode|postal ?code)\b"
    r"|地址|住址|住所|门牌|电话|手机号|^手机$|联系方式|联系手机|传真|邮箱|邮件|邮编|身份证|证件号|护照|卡号|账号|微信号|车牌"
)
_PERSONAL_VALUE = re.compile(
    r"[\w.+-]@[\w-]+\.\w"
    # A Chinese id number or mobile number; a phone number in groups; an American social security number.
    r"|(?<![\dA-Za-z])(?:\d{6}(?:19|20)\d{9}[\dXx]|(?:86)?1[3-9]\d{9}|\d{3}-\d\d-\d{4})(?!\d)"
    r"|(?<![\w-])(?:\+\d[\d ().-]{7,}|\(?0\d{1,4}\)?[ -]?\d{3,4}[ -]?\d{3,4}|\(?\d{3}\)?[ .-]\d{3,4}[ .-]\d{4})(?!\w)"
    r"|[路街道巷弄村]\S{0,8}?\d+\s?[号栋幢室]"
    r"|(?i:\b\d+\w?,? (?:[\w.'-]+ ){1,4}(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|way|blvd|close|court)\b)"
)


def looks_personal(value: str) -> bool:
    """Whether a text holds such a detail anywhere, as a remark may."""
    return _PERSONAL_VALUE.search(value) is not None


def is_personal(name: str, entry: Column, values: Sequence[str]) -> bool:
    """Whether a column is personal: as the catalog says, or else judged by its names or most of its values."""
    if entry.personal is not None:
        return entry.personal
    if entry.measure or entry.is_date:
        return False
    spaced = (re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", own).lower().strip() for own in (name, *entry.names))
    examples = values[:: max(1, len(values) // _EXAMPLES_JUDGED)]
    return any(map(_PERSONAL_NAME.search, spaced)) or 2 * sum(map(looks_personal, examples)) > len(examples)
