"""Turns the parts of a question into calls that stand alone, each with the day that the others name or find."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta

from qwen_assistant.answer import TABLE_TOOLS
from qwen_assistant.language.calendar import each_day
from qwen_assistant.language.periods import Period, find_periods, unread_dates
from qwen_assistant.language.words import blank, phrase_book
from qwen_assistant.rules.day_references import asks_which_day, day_pointer, described_day, with_dates, with_day
from qwen_assistant.rules.fit import QuestionPart, ToolFit
from qwen_assistant.tools.context import QuestionContext

# The best tool for some words, as a call.
Best = Callable[[str], QuestionPart]

_ALWAYS_DATED = ("weather_tool", "forecast_tool")
_DATED = (*_ALWAYS_DATED, "sql_tool")


def standalone_parts(calls: list[QuestionPart], best: Best, context: QuestionContext) -> list[QuestionPart]:
    """Gives each part its best tool, if it has none, and the day that the other parts name or find.

    A day that is only described, such as "the busiest day", gets a call of its own.
    """
    today = context.project.today
    own = find_periods(context.question, today, "future")
    # "Will it rain, and is it busy next Saturday?"
    period = own[0] if len(own) == 1 else None
    finder: QuestionPart | None = None
    done: list[QuestionPart] = []
    for call in (each for whole in calls for each in _with_finder(whole, best, today)):
        call = _with_measure(call, done, context)
        pointer = day_pointer(call.question)
        periods = find_periods(blank(call.question, [pointer.span] if pointer else []), today, "future")
        finds_a_day = asks_which_day(call.question) and not pointer
        if periods or unread_dates(call.question, []) or _is_about_now(call.question):
            call = _with_tool(call, best)
        elif finder and not finds_a_day:
            stand_in = period.start if period else today + timedelta(1 if finder.tool == "forecast_tool" else -1)
            dated = _dated(call, with_dates(call.question, [stand_in]), best)
            call = replace(dated, question=call.question, after=finder) if dated else _with_tool(call, best)
        elif period:
            call = _dated(call, _with_period(call.question, period, done), best) or _with_tool(call, best)
        else:
            call = _with_tool(call, best)
        period = periods[-1] if periods else period
        finder = call if finds_a_day and call.tool in _DATED else None if periods else finder
        done.append(call)
    return list(dict.fromkeys(done))


def on_the_threads_day(call: QuestionPart, context: QuestionContext) -> QuestionPart:
    """Gives an undated call the previous turn's days: after "will Saturday be busy?", "will it rain?"."""
    thread, today = context.thread, context.project.today
    if not (thread and thread.days and thread.answered_by in _ALWAYS_DATED and call.tool in _ALWAYS_DATED):
        return call
    question = call.question
    names_its_day = call.after or find_periods(question, today) or unread_dates(question, []) or _is_about_now(question)
    return call if names_its_day or asks_which_day(question) else call.on(list(thread.days))


def _with_finder(call: QuestionPart, best: Best, today: date) -> Iterator[QuestionPart]:
    described = described_day(call.question, today)
    if described is None:
        yield call
        return
    finder, rest = best(described[0]), best(with_dates(described[1], [today - timedelta(1)]))
    # A model that writes SQL needs no steps for what is all in the tables.
    if finder.tool not in _DATED or call.tool == finder.tool == rest.tool == "sql_tool":
        yield call
        return
    yield replace(finder, words=call.words)
    yield replace(call, tool="" if call.tool == finder.tool else call.tool, question=described[1])


def _with_measure(call: QuestionPart, earlier: list[QuestionPart], context: QuestionContext) -> QuestionPart:
    """In "what was last week's revenue, and what will next week's be?", the second part has the first one's."""
    tables = context.project.reachable_tables
    last = next((each for each in reversed(earlier) if each.tool in TABLE_TOOLS), None)
    if not (tables and last and call.tool in ("", *TABLE_TOOLS)):
        return call
    own, theirs = tables.read(call.question), tables.read(last.question)
    known = phrase_book("forecast", "filler")
    cues = {meaning for found in known.find(call.question) for meaning in found.meanings}
    is_bare = not (own.terms or own.of_kind("value")) and ("how many" in own.words or "predict" in cues)
    if not (own.periods and is_bare and all(map(known.covers, own.unknown_words))):
        return call
    named = [token.text for token in theirs.of_kind("value", "metric", "column")]
    # What the first part could not be answered for, the second cannot be either.
    named += [word for word in theirs.unknown_words if not known.covers(word)]
    return replace(call, question=" ".join([*named, call.question]))


def _with_period(question: str, period: Period, earlier: list[QuestionPart]) -> str:
    pointer = day_pointer(question)
    if pointer and pointer.meanings != ("same",):
        return with_dates(question, [period.start if pointer.meanings == ("day_before",) else period.end])
    # The tables would take "Saturday" for the last one, though the part before meant the next.
    if period.repeats and any(call.tool == "forecast_tool" for call in earlier):
        return with_dates(question, each_day(period.start, period.end))
    return with_day(question, period.text)


def _dated(call: QuestionPart, question: str, best: Best) -> QuestionPart | None:
    """The call about that day; None if the day has no bearing on it, as on a rule or a price."""
    if call.tool in _ALWAYS_DATED:
        return replace(call, question=question)
    dated, is_pointed_to = best(question), day_pointer(call.question) is not None
    if call.tool:
        is_understood = dated.tool == call.tool and dated.fit == ToolFit.CERTAIN
        return replace(call, question=question) if call.tool in _DATED and (is_pointed_to or is_understood) else None
    alone = best(call.question)
    is_of_days = alone.tool in _DATED or alone.fit <= ToolFit.WEAK or is_pointed_to
    least = ToolFit.CERTAIN if dated.tool == "sql_tool" and not is_pointed_to else ToolFit.LIKELY
    return replace(dated, words=call.words) if is_of_days and dated.tool in _DATED and dated.fit >= least else None


def _with_tool(call: QuestionPart, best: Best) -> QuestionPart:
    return call if call.tool else replace(best(call.question), words=call.words)


def _is_about_now(question: str) -> bool:
    return any("now" in found.meanings for found in phrase_book("forecast").find(question))
