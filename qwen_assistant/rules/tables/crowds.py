"""What "busy" and "quiet" mean in a catalog that does not know those words."""

from qwen_assistant.language.words import Language, blank, lexicon, phrase_book
from qwen_assistant.rules.tables.planner import Planner
from qwen_assistant.sql.catalog.vocabulary.reading import TERMS, Reading

_WAYS = {"quietest": ("最少", "fewest"), "busiest": ("最多", "most")}


def headcount(planner: Planner) -> str | None:
    """A word for the daily count of those who come."""
    for word, _ in lexicon("headcount"):
        plans = planner.plan(f"yesterday {word}", "en").plans
        # 人次 can also be read as the rows of any table, which need not be people.
        if plans and any(meaning and meaning.kind in TERMS for meaning in plans[0].choice.meanings):
            return word
    return None


def with_crowds_spelt_out(reading: Reading, planner: Planner, language: Language) -> str | None:
    """A question for the quietest or busiest day of a period, in words that the planner reads."""
    if len(reading.periods) != 1:
        return None
    period = reading.periods[0]
    pieces = phrase_book("forecast", "filler").read(blank(reading.question, [period.span]))
    classes = {meaning for piece in pieces for meaning in piece.meanings}
    ways = [words for way, words in _WAYS.items() if way in classes]
    is_all_known = all(piece.meanings for piece in pieces) and classes.isdisjoint(("weekends", "workdays"))
    word = headcount(planner) if is_all_known and len(ways) == 1 and "day" in classes else None
    if word is None:
        return None
    if language == "zh":
        return f"{period.text}哪天 {word} {ways[0][0]}"
    return f"which day had the {ways[0][1]} {word} {period.text}"
