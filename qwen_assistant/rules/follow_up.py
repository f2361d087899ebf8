"""Rewrites a follow-up as a question that stands alone, where code can be sure what it means."""

import re
from datetime import date

from qwen_assistant.language.calendar import Days, containing
from qwen_assistant.language.periods import Period, find_periods, months_before
from qwen_assistant.language.words import Span, blank, fold, has_han, language_of, phrase_book
from qwen_assistant.project.views import ProjectData
from qwen_assistant.rules.day_references import asks_which_day, day_pointer, with_dates
from qwen_assistant.rules.tables.answering import is_planned_or_verified, was_planned
from qwen_assistant.sql.catalog.vocabulary.tokens import TERMS
from qwen_assistant.store.turns import ConversationTurn

_ELLIPTICAL = re.compile(r"呢\W*$|^\W*(?:那|and|what about|how about|by|only)\b")
_OPENING = re.compile(r"(?i)^\W*(?:那|and|what about|how about)")
_LONGEST = {"天|da": 1, "week": 7, "月|month": 31}
_NAMES_ITS_YEAR = re.compile(r"\d{4}|年|year")


def standalone(question: str, last: ConversationTurn | None, project: ProjectData) -> str:
    if last is None:
        return question
    # Its thread holds a misspelt name as it was suggested.
    previous = last.thread[0].question if len(last.thread) == 1 else last.question
    looks_ahead = last.answered_by not in ("sql_tool", "rag_tool")
    periods = find_periods(previous, project.today, "future" if looks_ahead else "past")
    if last.days and asks_which_day(previous) and day_pointer(question) and not find_periods(question, project.today):
        question = with_dates(question, last.days)
    elif len(periods) == 1:
        question = _with_days_of(question, periods[0], project.today)
    tables = project.reachable_tables if last.thread else None
    if tables and (last.thread[1:] or was_planned(previous, tables)):
        # The planner edits its own plans, and what it passes on must not be guessed at here.
        return question
    changed = _with_changed_slots(question, previous, project, may_add_a_name=tables is None)
    if changed is None and last.answered_by == "forecast_tool":
        changed = _as_a_forecast(question, previous, last, project)
    was_read = tables is not None and is_planned_or_verified(previous, tables, language_of(previous), ())
    was_declined = last.answered_by == "sql_tool" and not was_read
    if changed is None and was_declined and len(periods) == 1 and _lacks_a_period(question, project):
        changed = f"{periods[0].text} {_OPENING.sub('', question).strip()}"
    return changed or question


def opens_a_topic(question: str, project: ProjectData) -> bool:
    """Whether what follows a declined question may be about that one, rather than about the one before it."""
    tables = project.reachable_tables
    if tables is None:
        return False
    reading = tables.read(question)
    return bool(reading.of_kind("period", "value", *TERMS)) or "pronoun" in reading.classes or is_elliptical(question)


def _lacks_a_period(question: str, project: ProjectData) -> bool:
    """Whether it should inherit a period: after a declined "profit last month", "and revenue?" is of last month."""
    tables = project.reachable_tables
    reading = tables.read(question) if tables and is_elliptical(question) else None
    return reading is not None and bool(reading.terms) and not (reading.periods or reading.unknown_words)


def _as_a_forecast(question: str, previous: str, last: ConversationTurn, project: ProjectData) -> str | None:
    """Rewrites "and revenue?" after a forecast as a forecast for the same days and names, not an all-time total."""
    tables = project.reachable_tables
    reading = tables.read(question) if tables else None
    if not (tables and reading and reading.terms) or reading.periods:
        return None
    has_only_names = reading.tokens == reading.of_kind("metric", "column", "value")
    is_bare = has_only_names and reading.classes <= {"filler", "comma", "a", "of"}
    if not (is_bare or is_elliptical(question)):
        return None
    days = [period.text for period in find_periods(previous, project.today, "future")] or map(str, last.days[:1])
    names = [] if reading.of_kind("value") else [token.text for token in tables.read(previous).of_kind("value")]
    rest = _OPENING.sub("", question)
    return " ".join(["预测" if has_han(question) else "Forecast", *days, *names, rest.strip()])


def is_elliptical(question: str) -> bool:
    """Whether it leans on the question before it, as 最低的呢 and "by month?" do."""
    return len(question) <= 30 and _ELLIPTICAL.search(fold(question)) is not None


def _slots(text: str, project: ProjectData) -> dict[Span, frozenset[str]]:
    """The periods, counts and stored values in a text, each with the kinds that it can be."""
    tables = project.reachable_tables
    if tables is None:
        return {period.span: frozenset(["period"]) for period in find_periods(text, project.today)}
    return {
        token.span: frozenset([m.column for m in token.meanings if m.kind == "value"] or [token.kind])
        for token in tables.read(text).of_kind("period", "value", "number")
        if not token.is_implied
    }


def _with_changed_slots(question: str, previous: str, project: ProjectData, may_add_a_name: bool) -> str | None:
    """那上周呢, "and yesterday?": the previous question with one thing changed."""
    changes = _slots(question, project)
    rest = phrase_book("filler", "follow_up").read(blank(question, changes))
    if not changes or not all(piece.meanings for piece in rest):
        return None
    # "Top 5" changes a count only in a question that asked for the top.
    if any("top" in piece.meanings for piece in rest) and not re.search("前|最[高多]|top|highest|most", fold(previous)):
        return None
    for span, kinds in changes.items():
        text = question[slice(*span)]
        same_kind = [old for old, old_kinds in _slots(previous, project).items() if kinds & old_kinds]
        is_unclear = len(same_kind) > 1 or sum(bool(kinds & other) for other in changes.values()) > 1
        if is_unclear or not (same_kind or "period" in kinds or (may_add_a_name and "number" not in kinds)):
            return None
        start, end = same_kind[0] if same_kind else (0, 0)
        previous = previous[:start] + text + ("" if same_kind or has_han(text) else ": ") + previous[end:]
    return previous


def _with_days_of(question: str, earlier: Period, today: date) -> str:
    """Spells out a date that counts from the earlier period: 那天, 去年同期, or "April" after "March 2024"."""
    pointers = phrase_book("from_period").find(question)
    own = find_periods(blank(question, (pointer.span for pointer in pointers)), today)
    if len(pointers) + len(own) != 1:
        return question
    span = pointers[0].span if pointers else own[0].span
    if pointers and pointers[0].meanings == ("same",):
        # After "which month of last year was best?", "that month" is not last year.
        most = next((days for unit, days in _LONGEST.items() if re.search(unit, fold(question[slice(*span)]))), 366)
        is_it = (earlier.end - earlier.start).days < most
        return question[: span[0]] + earlier.text + question[span[1] :] if is_it else question
    days = _shifted(earlier, pointers[0].meanings[0], today) if pointers else _inside(own[0], earlier, question)
    if days is None or (earlier.start >= today > days[0] and own):
        return question
    written = str(days[0]) if days[0] == days[1] else f"{days[0]}~{days[1]}"
    return f"{question[: span[0]]}{written}{question[span[1] :]}"


def _shifted(earlier: Period, how: str, today: date) -> Days:
    if how == "year_before":
        # Of a period that is not over, the same days.
        return months_before((earlier.start, today if earlier.start < today < earlier.end else earlier.end), 12)
    unit, _, way = how.partition("_")
    return containing(earlier.start, unit, -1) if way == "before" else containing(earlier.end, unit, 1)


def _inside(own: Period, earlier: Period, question: str) -> Days | None:
    """An open date, such as 26号, in the month, week or named year of the earlier one."""
    if not own.repeats or not (is_elliptical(question) or len(question) <= len(own.text) + 4):
        return None
    cycle = containing(earlier.start, own.repeats)
    if earlier.end > cycle[1] or (own.repeats == "year" and not _NAMES_ITS_YEAR.search(fold(earlier.text))):
        return None
    found = find_periods(f"in {own.text}", cycle[0], "future")
    return (found[0].start, found[0].end) if found and found[0].start <= cycle[1] else None
