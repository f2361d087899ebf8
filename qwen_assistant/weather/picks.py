"""Which of several days is the warmest, the coldest, dry or wet, where a question asks that."""

import math
import re
from collections.abc import Callable
from dataclasses import replace

from qwen_assistant.answer import WeatherDay, WeatherEvidence
from qwen_assistant.language.words import fold
from qwen_assistant.rules.day_references import asks_which_day

_WANTED = {
    "warmest": r"最(?:暖|热)|[气温]度?最高|\b(?:warmest|hottest)\b",
    "coldest": r"最(?:冷|凉)|[气温]度?最低|\b(?:coldest|coolest)\b",
    "wettest": r"雨量?最[大多]|\b(?:wettest|rainiest|most rain)\b",
    "dry": r"[不没]会?有?下?雨|无雨|天气[最比较]*好"
    r"|\b(?:dry|driest|no rain|not rain|without rain|best weather|nicest)\b",
    "wet": r"雨|\b(?:rain\w*|wet)\b",
}
# The days with the highest score are picked. One that scores nothing never is.
_SCORES: dict[str, Callable[[WeatherDay], float | None]] = {
    "warmest": lambda day: day.temp_max_c,
    "coldest": lambda day: -day.temp_min_c,
    "wettest": lambda day: day.rain_mm or None,
    "dry": lambda day: 1 if day.rain_mm == 0 else None,
    "wet": lambda day: 1 if day.rain_mm > 0 else None,
}


def day_wanted(question: str) -> str | None:
    wanted = (name for name, words in _WANTED.items() if re.search(words, fold(question)))
    return next(wanted, None) if asks_which_day(question) else None


def with_pick(weather: WeatherEvidence, question: str) -> WeatherEvidence:
    """Averages cannot tell one day from the next, so they are left out."""
    wanted = day_wanted(question)
    if wanted is None or len({day.location for day in weather.days}) > 1:
        return weather
    scores = {day.date: _SCORES[wanted](day) for day in weather.days if day.kind in ("forecast", "observed")}
    known = {day: score for day, score in scores.items() if score is not None and not math.isnan(score)}
    picked = [day for day, score in known.items() if score == max(known.values())]
    is_a_tie_of_all = wanted.endswith("est") and len(picked) == len(scores) > 1
    return replace(weather, pick=wanted, picked=[] if is_a_tie_of_all else picked)
