"""What a reply must say whoever wrote it: the period, the full row count, the kind of weather, the source."""

from qwen_assistant.answer import Evidence, ForecastEvidence, PassageEvidence, TableEvidence, WeatherEvidence
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.summary.check.checker import DraftChecker
from qwen_assistant.summary.plain import MAX_LISTED_ROWS, period_text
from qwen_assistant.summary.plain_weather import weather_caveats


def caveats(item: Evidence, text: str, language: Language, checker: DraftChecker | None) -> list[str]:
    """Those that `text` does not hold yet."""
    notes = []
    if isinstance(item, TableEvidence):
        if not all(format_days(*days, language) in text for days in item.periods):
            notes.append(say("period_note", language, periods=period_text(item, language)))
        if item.total_rows > MAX_LISTED_ROWS and f"{item.total_rows:,}" not in text:
            notes.append(say("row_count", language, total=f"{item.total_rows:,}"))
        notes += item.notes
    elif isinstance(item, WeatherEvidence):
        notes += weather_caveats(item, text, language)
    elif isinstance(item, ForecastEvidence):
        notes += item.notes
    elif isinstance(item, PassageEvidence) and checker:
        uncited = [f"[{number}]" for number in checker.passages_used(item) if f"[{number}]" not in text]
        notes += [say("sources", language, citations="".join(uncited))] * bool(uncited)
    return notes
