"""What a draft may not say of a forecast, though each of its figures stands in the evidence."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from qwen_assistant.answer import ExpectedDay, ExpectedTotal, ForecastEvidence
from qwen_assistant.language.units import unit_named
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.amounts import Amount
from qwen_assistant.summary.check.grids import Fact
from qwen_assistant.summary.check.sentence import Sentence

_LEVELS = {
    "busy": re.compile(r"\b(?:busy|crowded|packed)\b|繁忙|拥挤|[很较]挤|人[会将]?(?:很|较|比较|非常)多|高峰"),
    "quiet": re.compile(r"\b(?:quiet|empty|uncrowded)\b|清淡|清闲|冷清|清静|人[会将]?(?:很|较|比较|非常)少"),
    "normal": re.compile(r"\b(?:normal|ordinary|moderate)\b|平常|正常|适中"),
}
_SUPERLATIVE = re.compile(r"(?:least|most|less|more|最|更) ?$")
_AS_A_FACT = re.compile(r"\b(?:was|were|had|came|recorded|actual(?:ly)?)\b|实际|来了|已有|接待了")


def forecast_problems(forecast: ForecastEvidence, sentence: Sentence) -> Iterator[str]:
    def states(figure: float) -> bool:
        return any(_is_one_of(amount, [figure], forecast) for amount in sentence.amounts)

    expected: list[ExpectedDay | ExpectedTotal] = [*forecast.days, *forecast.totals]
    given = [each for each in expected if states(each.value)]
    whole = [each for each in expected if states(each.low) and states(each.high)]
    allowed = [*(each.value for each in given), *(bound for each in whole for bound in (each.low, each.high))]
    for amount in sentence.amounts:
        bounds = (bound for each in expected for bound in (each.low, each.high))
        if _is_one_of(amount, bounds, forecast) and not _is_one_of(amount, allowed, forecast):
            yield "it gives one end of an interval by itself."
    if given and _AS_A_FACT.search(sentence.gaps):
        yield "these figures are a forecast, not what happened."
    levels = {day.level for day in given if isinstance(day, ExpectedDay)} or _levels_named(forecast, sentence)
    for level, pattern in _LEVELS.items():
        for match in pattern.finditer(sentence.gaps):
            is_denied = cues.NEGATION.search(sentence.gaps[slice(*sentence.clause_at(match.span()))]) is not None
            is_borne_out = levels != {level} if is_denied else level in levels
            if not is_borne_out and not _SUPERLATIVE.search(sentence.gaps[: match.start()]):
                yield f"the evidence calls that day {' or '.join(sorted(levels))}."


def _is_one_of(amount: Amount, figures: Iterable[float], forecast: ForecastEvidence) -> bool:
    unit = unit_named(forecast.measure.unit)
    return any(amount.rounds(Fact(Decimal(str(figure)), unit, hint=forecast.measure.name)) for figure in figures)


def _levels_named(forecast: ForecastEvidence, sentence: Sentence) -> set[str]:
    """Of the days that it names, or else of them all."""
    named = [day for day in forecast.days if any(p.start <= day.date <= p.end for p in sentence.dates)]
    return {day.level for day in named or forecast.days}
