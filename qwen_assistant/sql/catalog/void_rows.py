"""Recognizes statuses and flags that mark a row as cancelled, refunded or a test."""

import re

from qwen_assistant.sql.catalog.entries import Column
from qwen_assistant.sql.catalog.vocabulary.spelling import plain_parts

_WORDS = {
    "cancelled": "cancell?(?:ed|ation)?|void(?:ed)?|annulled|cxl|invalid"
    "|无效|取消|作废|撤销|撤单|废单|(?:交易|订单)关闭",
    "refunded": "refund(?:ed)?|rfnd|退款|退货|退票|退单|退费",
    "test": "test(?:ing)?|dummy|sandbox|测试",
}
_BEFORE = (
    "(?:(?:is|was|has|order|fully|full|auto|late|system|customer|user) "
    "|是否|已经?|被|全额|全部|订单|用户|客户|买家|商家|系统|超时|自动)*"
)
_AFTER_STATUS = r"(?: by \w+| in full| order|订单|数据|成功|完成|完毕)?"
_AFTER_FLAG = "(?: (?:flag|yn|order|data|account|user|mode)|订单|单|数据|账号|用户|标志|标记|标识)*"
_STATUS = {kind: re.compile(f"{_BEFORE}(?:{words}){_AFTER_STATUS}") for kind, words in _WORDS.items()}
_FLAG = {kind: re.compile(f"{_BEFORE}(?:{words}){_AFTER_FLAG}") for kind, words in _WORDS.items()}
_ANYWHERE = {kind: re.compile(rf"(?<![a-z])(?:{words})s?(?![a-z])") for kind, words in _WORDS.items()}


def kind_of_status(value: str) -> str | None:
    """The kind of void row that a status marks. None for a partial, pending or refused refund, or "testing"."""
    text = " ".join(plain_parts(value))
    return next((kind for kind, form in _STATUS.items() if form.fullmatch(text) and text != "testing"), None)


def kind_of_flag(name: str) -> str | None:
    text = " ".join(plain_parts(name))
    return next((kind for kind, form in _FLAG.items() if form.fullmatch(text)), None)


def kinds_mentioned(*names: str) -> set[str]:
    """The kinds of row that a column such as refund_amount or cancel_reason is about."""
    text = " ".join(part for name in names for part in plain_parts(name))
    return {kind for kind, form in _ANYWHERE.items() if form.search(text)}


def kind_of(column: str, entry: Column, value: str) -> str:
    """The kind of void row that a left-out value marks. An unrecognized one has its column's name as its kind."""
    statuses = map(kind_of_status, (value, *entry.values.get(value, [])))
    return next(filter(None, (*statuses, *map(kind_of_flag, (column, *entry.names)))), column)
