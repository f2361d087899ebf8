"""The figures of a sentence against a total that code has added up from prices."""

import re
from decimal import Decimal

from qwen_assistant.answer import PriceTotal
from qwen_assistant.language.units import CURRENCIES, unit_named
from qwen_assistant.summary.check.amounts import Amount
from qwen_assistant.summary.check.grids import Fact
from qwen_assistant.summary.check.sentence import Sentence

_TOTAL_BEFORE = re.compile(r"(?:一共|总共|合计|总计|总价|总费用|\b(?:total|altogether))[^█,;。]{0,16}$")
_TOTAL_AFTER = re.compile(r" ?(?:in total|in all|altogether)")
_EACH = re.compile(r"每[张人位个份]|单价|\b(?:each|per)\b")


def states_the_total(sentence: Sentence, total: PriceTotal) -> bool:
    return any(_is(amount, total.value, total) for amount in sentence.amounts)


def is_in_the_sum(amount: Amount, sentence: Sentence, total: PriceTotal) -> bool:
    """The total, what several of one kind come to, or how many they are. A price is for its passage to bear out."""
    start, end = amount.span
    if any(amount.equals(Fact(Decimal(charge.count), None, "count")) for charge in total.charges):
        return True
    if _EACH.search(re.split("[█,;]", sentence.gaps[:start])[-1] + re.split("[█,;]", sentence.gaps[end:])[0]):
        return False
    subtotals = [] if is_called_a_total(amount, sentence) else [c.amount for c in total.charges if c.count > 1]
    return any(_is(amount, figure, total) for figure in (total.value, *subtotals))


def is_called_a_total(amount: Amount, sentence: Sentence) -> bool:
    (start, end), unit = amount.span, amount.quantity.unit
    is_money = unit is not None and unit.dimension in CURRENCIES
    return is_money and bool(_TOTAL_BEFORE.search(sentence.gaps, 0, start) or _TOTAL_AFTER.match(sentence.gaps, end))


def _is(amount: Amount, figure: Decimal, total: PriceTotal) -> bool:
    return amount.equals(Fact(figure, unit_named(total.unit)))
