"""Makes a follow-up stand alone, where code can be sure what it means."""

from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.words import Span, blank, has_han, phrase_book
from qwen_assistant.project.project import Project


def standalone(question: str, previous: str | None, project: Project) -> str:
    if previous is None:
        return question
    return _with_changed_slots(question, previous, project) or _with_that_day(question, previous, project)


def _slots(text: str, project: Project) -> dict[Span, frozenset[str]]:
    """The periods and stored values in a text, each with the kinds that it can be."""
    if project.tables is None:
        return {period.span: frozenset(["period"]) for period in find_periods(text, project.today)}
    return {
        token.span: frozenset([m.column for m in token.meanings if m.kind == "value"] or [token.kind])
        for token in project.tables.read(text).of_kind("period", "value")
    }


def _with_changed_slots(question: str, previous: str, project: Project) -> str | None:
    """那上周呢, "and yesterday?": the previous question with one thing changed."""
    changes = _slots(question, project)
    rest = phrase_book("filler", "follow_up").read(blank(question, changes))
    if not changes or not all(piece.meanings for piece in rest):
        return None
    for span, kinds in changes.items():
        text = question[slice(*span)]
        same_kind = [old for old, old_kinds in _slots(previous, project).items() if kinds & old_kinds]
        if len(same_kind) > 1 or sum(bool(kinds & other) for other in changes.values()) > 1:
            return None
        start, end = same_kind[0] if same_kind else (0, 0)
        previous = previous[:start] + text + ("" if same_kind or has_han(text) else ": ") + previous[end:]
    return previous


def _with_that_day(question: str, previous: str, project: Project) -> str:
    pointers = [found.span for found in phrase_book("follow_up").find(question) if "that_day" in found.meanings]
    periods = find_periods(previous, project.today)
    if len(pointers) != 1 or len(periods) != 1 or find_periods(question, project.today):
        return question
    return question[: pointers[0][0]] + periods[0].text + question[pointers[0][1] :]
