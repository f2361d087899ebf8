"""Checks for false claims about a forecast or the weather, in a sentence whose figures are all in the evidence."""

import re
from collections.abc import Iterator

from qwen_assistant.answer import ForecastEvidence, WeatherEvidence
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.attribution import lists_of
from qwen_assistant.summary.check.sentence_references import SentenceReferences
from qwen_assistant.summary.figures.facts import TOTAL

_LEVELS = {
    "busy": re.compile(r"\b(?:busy|crowded|packed)\b|繁忙|拥挤|[很较]挤|人[会将]?(?:很|较|比较|非常)多"),
    "quiet": re.compile(r"\b(?:quiet|empty|uncrowded)\b|清淡|清闲|冷清|清静|人[会将]?(?:很|较|比较|非常)少"),
    "normal": re.compile(
        r"\b(?:normal|ordinary|moderate) (?:\w*day|level|crowd)|(?:平常|正常|适中)的?(?:水平|日子|客流)"
    ),
}
_RELATIVE = re.compile(r"(?:least|most|less|more|than an?|[最更比于]) ?$")
_AS_A_FACT = re.compile(r"\b(?:was|were|had|came|recorded|actual(?:ly)?)\b|实际|来了|已有|接待了")


def forecast_problems(forecast: ForecastEvidence, reading: SentenceReferences) -> Iterator[str]:
    sentence = reading.sentence
    for span, facts in reading.stated.items():
        clause = sentence.gaps[slice(*sentence.clause_at(span))]
        if facts[0].kind == "cell" and _AS_A_FACT.search(clause) and not cues.DENIAL.search(clause):
            yield "these figures are a forecast, not what happened."
    given = [
        {fact.places[0][1] for fact in facts if fact.kind in ("cell", "total")} for facts in reading.stated.values()
    ]
    has_an_end = any(columns and 1 not in columns for columns in given)
    if has_an_end and not {2, 3} <= set().union(*given) and not cues.ONE_END.search(sentence.gaps):
        yield "it gives one end of an interval by itself."
    rows = {row for mention in reading.mentions for row in mention.targets}
    rows |= {fact.places[0][0] for facts in reading.stated.values() for fact in facts if fact.kind == "cell"}
    is_of_some = rows - {TOTAL} and not cues.THE_REST.search(sentence.gaps)
    levels = {day.level for row, day in enumerate(forecast.days) if row in rows or not is_of_some}
    for level, pattern in _LEVELS.items():
        for match in pattern.finditer(sentence.gaps):
            is_denied = cues.DENIAL.search(sentence.gaps, sentence.clause_at(match.span())[0], match.start())
            is_borne_out = levels != {level} if is_denied else level in levels
            if not is_borne_out and not _RELATIVE.search(sentence.gaps[: match.start()]):
                yield f"the evidence calls that day {' or '.join(sorted(levels))}."


def weather_problems(weather: WeatherEvidence, reading: SentenceReferences) -> Iterator[str]:
    sentence, conditions = reading.sentence, " ".join(day.condition for day in weather.days).lower()

    def claims(pattern: re.Pattern[str]) -> bool:
        clauses = (sentence.text[slice(*sentence.clause_at(match.span()))] for match in pattern.finditer(sentence.text))
        return any(not cues.NEGATION.search(clause) for clause in clauses)

    are_averages = all(day.kind == "average" for day in weather.days)
    if are_averages and reading.stated and claims(cues.FORECAST):
        yield "these are averages for the time of year, not a forecast."
    for run in lists_of(reading.labels.get(0, []) * (not are_averages), sentence):
        clause = sentence.gaps[slice(*sentence.clause_at(run[0].span))]
        is_dry, is_wet = bool(cues.DRY.search(clause)), bool(cues.WET.search(clause))
        falls = [{weather.days[row].rain_mm > 0 for row in mention.targets} for mention in run]
        if is_dry != is_wet and not cues.MAYBE.search(clause) and {is_dry} in falls:
            yield "it names a wet day as dry, or a dry one as wet."
    for written, reported in cues.CONDITIONS.items() if not sentence.citations else ():
        if claims(written) and not reported.search(conditions):
            yield "that is not the reported weather."
