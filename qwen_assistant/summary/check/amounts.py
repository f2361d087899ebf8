"""Whether a written amount is a given fact, allowing for rounding, units and words such as "about"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from qwen_assistant.language.numbers import Quantity
from qwen_assistant.language.units import COUNTABLE, Unit, unit_named
from qwen_assistant.language.words import Span, fold
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.figures.facts import NumericFact

Hedge = Literal["about", "nearly", "at_least", "at_most"] | None

# However few digits are written, a rounded figure must stay this close; a bound, this close.
_ROUNDING_LIMIT = Decimal("0.1")
_BOUND_LIMIT = Decimal("0.5")
# The largest relative error in a model's arithmetic that code corrects. Beyond it, the mark itself may be wrong.
_SLIP = Decimal("0.01")
_DIGITS = re.compile(r"\d[\d,]*(?:\.\d+)?")
_NUMBER = re.compile(r"-?\d(?:[\d,.e亿万]*\d)?(?:多? ?[百千万亿]+| ?(?:thousand|million|billion)|[km]\b|%)?")
_NAMES_A_RATIO = re.compile(r"率|比|幅|rate|share|pct|percent|ratio|growth|change|margin|%")
_NAMES_A_COUNT = re.compile(r"[数量次]|\bcount|number|quantity|orders|visit|people|units")


@dataclass(frozen=True)
class WrittenAmount:
    """A number as a sentence writes it, with its unit, its sign and any hedge such as "about"."""

    quantity: Quantity
    hedge: Hedge
    # "20% off", which is 八折.
    is_off: bool
    # 1 or -1 where it is written with a sign.
    sign: int

    @classmethod
    def read(cls, quantity: Quantity, text: str) -> "WrittenAmount":
        before, after = text[: quantity.span[0]], text[quantity.span[1] :]
        hedge: Hedge = None
        if cues.NEARLY.search(before):
            hedge = "nearly"
        elif cues.AT_MOST.search(before) or cues.AT_MOST_AFTER.match(after):
            hedge = "at_most"
        elif quantity.or_more or cues.AT_LEAST.search(before) or cues.AT_LEAST_AFTER.match(after):
            hedge = "at_least"
        elif cues.ABOUT.search(before) or cues.ABOUT_AFTER.match(after):
            hedge = "about"
        is_off = bool(cues.OFF.search(before) or cues.OFF_AFTER.match(after))
        return cls(quantity, hedge, is_off, -1 if quantity.value < 0 else int(before.rstrip("¥$").endswith("+")))

    @property
    def span(self) -> Span:
        return self.quantity.span

    def number_span(self, text: str) -> Span:
        """Where the number itself stands, without its currency and its unit."""
        number = _NUMBER.search(text, *self.span) if not self.quantity.in_words else None
        return (
            number.span()
            if number and (self.quantity.unit is None or self.quantity.unit.dimension != "clock")
            else self.span
        )

    def as_fact(self) -> NumericFact:
        return NumericFact(
            self.quantity.value, self.quantity.unit, "cell" if self.quantity.unit else "computed", is_off=self.is_off
        )

    def is_worked_out_as(self, fact: NumericFact) -> bool:
        """Whether it equals the figure that its mark computes. A ratio's mark may include the * 100 or not."""
        return self.rounds(fact, signed=False) or (
            fact.kind == "cell" and self.bounds(fact) and self.is_of_the_size(fact)
        )

    def corrected(self, fact: NumericFact, text: str) -> tuple[int, int, str] | None:
        """If the model's arithmetic was slightly out: the start and end of the digits, and the right digits."""
        digits, written = _DIGITS.search(text, *self.span), abs(self.quantity.value)
        if (
            not (fact.expression and digits and written)
            or self.hedge not in (None, "about")
            or self.is_worked_out_as(fact)
        ):
            return None
        number = Decimal(digits[0].replace(",", ""))
        for value in map(abs, self._in_own_unit(fact)):
            right = (value * number / written).quantize(number, ROUND_HALF_UP)
            if abs(value - written) <= _SLIP * value and right != number:
                return *digits.span(), format(right, ",f" if "," in digits[0] else "f")
        return None

    def equals(self, fact: NumericFact) -> bool:
        return self.quantity.value in self._in_own_unit(fact)

    def rounds(self, fact: NumericFact, signed: bool = True) -> bool:
        written = self.quantity.value if signed else abs(self.quantity.value)
        return any(self._is_near(written, v if signed else abs(v)) for v in self._in_own_unit(fact))

    def bounds(self, fact: NumericFact) -> bool:
        """Whether it is a true bound on the fact, however loose, as in "all above 90%"."""
        values = list(self._in_own_unit(fact))[:1]
        if self.hedge == "at_least":
            return any(value >= self.quantity.value for value in values)
        return self.hedge == "at_most" and any(value <= self.quantity.value for value in values)

    def can_measure(self, fact: NumericFact) -> bool:
        return any(True for _ in self._in_own_unit(fact))

    def is_of_the_size(self, fact: NumericFact) -> bool:
        written = abs(self.quantity.value)
        return any(written / 2 <= abs(value) <= written * 2 for value in self._in_own_unit(fact))

    def _in_own_unit(self, fact: NumericFact) -> Iterator[Decimal]:
        unit = self.quantity.unit
        if unit and fact.unit and {unit.dimension, fact.unit.dimension} == {"ratio", "discount"}:
            share = fact.value * fact.unit.size
            is_off = self.is_off if unit.dimension == "ratio" else fact.is_off
            return iter([(1 - share if is_off else share) / unit.size])
        return _in_unit(fact, unit)

    def _is_near(self, written: Decimal, value: Decimal) -> bool:
        miss, step = value - written, self.quantity.step
        if not miss:
            return True
        last_digit = Decimal(1).scaleb(int(written.normalize().as_tuple().exponent)) if written else step
        if self.hedge in ("at_least", "at_most", "nearly"):
            # "Over 25" holds up to 30, and "over 600" up to 700.
            room = max(step, last_digit) * (5 if written / last_digit % 10 == 5 else 1)
            shortfall = miss if self.hedge == "at_least" else -miss
            is_close = shortfall < room and (shortfall <= abs(written) * _BOUND_LIMIT or written == 1)
            return shortfall > 0 and (is_close or (not written and self.hedge != "nearly"))
        # Trailing zeros stand for digits left out. A single one, unhedged, is as likely a changed digit.
        if self.hedge or self.quantity.in_words or (last_digit >= 100 * step and abs(miss) <= abs(value) / 50):
            step = max(step, last_digit)
        is_weather = self.quantity.unit is not None and self.quantity.unit.dimension == "celsius" and step <= 1
        return abs(miss) <= step / 2 and (abs(miss) <= abs(value) * _ROUNDING_LIMIT or is_weather)


def _in_unit(fact: NumericFact, unit: Unit | None) -> Iterator[Decimal]:
    """The fact's value as it would be written with that unit; nothing if the unit cannot be its own."""
    own = fact.unit or _unit_from_name(fact.hint)
    if unit is None:
        yield from () if own and own.dimension == "clock" else {fact.value, fact.value * _scale_of_money(own)}
    elif own is None:
        yield from _without_own_unit(fact, unit)
    elif own.dimension == unit.dimension or (own.dimension, unit.dimension) == ("ratio", "points"):
        yield fact.value if unit.dimension == "points" else fact.value * own.size / unit.size
    elif "count" in (own.dimension, unit.dimension) and own.dimension in COUNTABLE and unit.dimension in COUNTABLE:
        yield fact.value


def _scale_of_money(unit: Unit | None) -> Decimal:
    return unit.size if unit and unit.dimension == "yuan" else Decimal(1)


def _unit_from_name(name: str) -> Unit | None:
    """收入(万元), height_cm"""
    last = re.search(r"(?:[(_ ])([^(_ )]+)\)?$|([万亿]元|分钟|小时)数?$", fold(name))
    return unit_named(last[1] or last[2]) if last else None


def _without_own_unit(fact: NumericFact, unit: Unit) -> Iterator[Decimal]:
    hint = fold(fact.hint)
    if fact.kind == "computed" and (not fact.places or unit.dimension in ("multiple", "duration")):
        yield from (fact.value, 100 * fact.value)[: 1 + (unit.dimension == "ratio")]
        return
    if fact.kind in ("count", "length"):
        is_possible = unit.dimension in (*COUNTABLE, "months") or unit.size >= 86400
    elif unit.dimension in ("ratio", "points"):
        is_possible = _NAMES_A_RATIO.search(hint) is not None
        if is_possible and (abs(fact.value) <= 1 or fact.kind == "computed"):
            yield fact.value / (unit.size if unit.dimension == "ratio" else Decimal("0.01"))
    elif unit.dimension == "yuan":
        is_possible = not _NAMES_A_COUNT.search(hint)
    else:
        is_possible = unit.dimension in (*COUNTABLE, "months") or any(
            fold(s) in hint for s in unit.spellings if len(s) > 1 or not s.isascii()
        )
    if is_possible:
        yield fact.value * (Decimal("0.01") / unit.size if unit.dimension == "ratio" else 1)
