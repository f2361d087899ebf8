"""Matches an output list to the columns of a query that was not written for it."""

from collections.abc import Callable

from qwen_assistant.answer import ResultColumn


def positions_of(labels: list[str], fields: list[ResultColumn], is_known: Callable[[str], bool]) -> list[int] | None:
    """The result's column for each label, if that is beyond doubt. `is_known` says whether the catalog has a word."""
    names = [{name.lower() for name in (field.name, *field.synonyms)} for field in fields]
    found: dict[str, int] = {}
    for label in labels:
        wanted = label.lower()
        exact = [n for n, own in enumerate(names) if wanted in own]
        partial = [n for n, own in enumerate(names) if any(name in wanted or wanted in name for name in own)]
        if len(exact or partial) == 1:
            found[label] = (exact or partial)[0]
    left_over = [label for label in labels if label not in found]
    free = [n for n in range(len(fields)) if n not in found.values()]
    if len(left_over) == len(free) == 1 and not is_known(left_over[0]):
        found[left_over[0]] = free[0]
    return [found[label] for label in labels] if len(set(found.values())) == len(labels) else None
