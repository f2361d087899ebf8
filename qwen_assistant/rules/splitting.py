"""Cuts a question into the parts that different tools answer."""

import re
from itertools import pairwise

from qwen_assistant.language.periods import Period, find_periods
from qwen_assistant.language.questions import asks_something, split_questions, without_lead_in
from qwen_assistant.language.words import Span, fold, has_han
from qwen_assistant.rules.day_references import asks_which_day, day_pointer, with_day
from qwen_assistant.rules.fit import ToolFit
from qwen_assistant.rules.forecasts.question import has_cue
from qwen_assistant.rules.parts import Best
from qwen_assistant.tools.context import QuestionContext

_SEAM = re.compile(r"以及|还有|[和跟与及、;:。+&](?!\d\d)|,(?!\d{3})|\. |\b(?:and|or|plus|vs)\b")
_MAX_PIECES = 12
# A part that keeps growing is judged by this many of its characters, and not read whole again each time.
_MAX_REREAD = 200
_NAMES_THE_WEATHER = re.compile(r"天气|气温|温度|weather|temperature")
_NAMES_A_FACT = re.compile(r"(?:时间|价格|票价|规定|政策|费用?)\W*$|\b(?:hours|prices?|polic(?:y|ies)|rules|fees?)\W*$")


def parts_of(question: str, best: Best, context: QuestionContext) -> list[str]:
    periods = find_periods(question, context.project.today, "future")
    parts: list[str] = []
    for part in (part for asked in split_questions(question) for part in _requests_in(asked, periods, best, context)):
        start = question.find(parts[-1]) if parts else -1
        is_an_afterthought = has_han(part) and len(part.strip("？?")) <= 2 and best(part).fit < ToolFit.STRONG
        leans_on_a_rule = start >= 0 and _has_no_subject(part, best, context)
        leans_on_a_rule = leans_on_a_rule and best(parts[-1][:_MAX_REREAD]).tool == "rag_tool"
        if leans_on_a_rule or (start >= 0 and is_an_afterthought):
            parts[-1] = question[start : question.find(part, start + len(parts[-1])) + len(part)]
        else:
            parts.append(part)
    return parts


def _has_no_subject(part: str, best: Best, context: QuestionContext) -> bool:
    """As "and how long does it last?", which is about what went before, though the tables have a duration too."""
    tables = context.project.reachable_tables
    if tables is None or best(part).tool != "sql_tool":
        return False
    reading = tables.read(part)
    names_its_figure = any(term.meanings[0].kind == "metric" or term.meanings[0].cost == 0 for term in reading.terms)
    is_about_it = not reading.periods and re.search(r"\bit\b|它", fold(part))
    return bool(is_about_it) or not (reading.of_kind("period", "value", "table") or names_its_figure)


def _requests_in(text: str, periods: list[Period], best: Best, context: QuestionContext) -> list[str]:
    """A list such as 明天的天气、客流和开门时间 is several requests, where different tools take its items."""
    dates = [period.span for period in find_periods(text, context.project.today)]
    seams = [m.span() for m in _SEAM.finditer(fold(text)) if not any(a < m.end() and m.start() < b for a, b in dates)]
    if not 0 < len(seams) < _MAX_PIECES:
        return [text]
    pieces = [(before[1], after[0]) for before, after in pairwise([(0, 0), *seams, (len(text), len(text))])]
    # What asks nothing leads up to the next request, or else ends the last.
    requests: list[tuple[str, Span]] = []
    start = 0
    for piece in pieces:
        words = without_lead_in(text[slice(*piece)])
        if tool := words and _taken_by(words, periods, best, context):
            start = requests.pop()[1][0] if requests and requests[-1][0] == tool else start
            requests.append((tool, (start, piece[1])))
            start = next((later[0] for later in pieces if later[0] > piece[0]), len(text))
    if len(requests) < 2:
        return [text]
    spans = [*(span for _, span in requests[:-1]), (requests[-1][1][0], len(text))]
    return [without_lead_in(text[slice(*span)]) for span in spans]


def _taken_by(words: str, periods: list[Period], best: Best, context: QuestionContext) -> str | None:
    """The tool for which these words are a request by themselves."""
    alone = best(words)
    has_own_day = bool(find_periods(words, context.project.today))
    dated = alone if has_own_day or not periods else best(with_day(words, periods[0].text))
    call = dated if dated.fit > alone.fit or dated.fit == ToolFit.CERTAIN else alone
    tables = context.project.reachable_tables
    if asks_something(words.rstrip("?？ ")):
        has_own_topic = tables is None or tables.read(words).unknown_words
        return call.tool if call.fit >= ToolFit.LIKELY else "rag_tool" if has_own_topic else None
    # "It rains tomorrow" and "two child tickets" only set the scene.
    names_a_figure = tables is not None and any(term.meanings[0].cost < 1 for term in tables.read(words).terms)
    is_a_request = {
        "weather_tool": _NAMES_THE_WEATHER.search(fold(words)) or day_pointer(words) or asks_which_day(words),
        "forecast_tool": names_a_figure
        or (has_cue(words, "predict") and not re.fullmatch(r"\W*[a-z]+\W*", fold(words)))
        or asks_which_day(words)
        or re.search("crowd|busy|挤", fold(words)),
        "sql_tool": names_a_figure and (has_own_day or (call.fit == ToolFit.CERTAIN and bool(periods))),
        "rag_tool": _NAMES_A_FACT.search(fold(words)),
        "chat_tool": call.fit == ToolFit.CERTAIN,
    }
    return (
        call.tool if call.fit >= ToolFit.LIKELY and is_a_request.get(call.tool, call.fit == ToolFit.CERTAIN) else None
    )
