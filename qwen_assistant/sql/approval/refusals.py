"""Why a query is not approved, in either language. A front end adds how to answer there."""

import re

from qwen_assistant.errors import QueryRefused, QueryTooCostly, UsageError, WriteRefused, one_line
from qwen_assistant.language.calendar import Days
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language

# sqlglot underlines the place of an error for a terminal.
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[\d;]*[A-Za-z]?)?")
# The guard and the engines speak English, since a model reads them too.
_KNOWN_CAUSES = {
    "syntax": re.compile(r"syntax error: near '(.*)' \(line"),
    "text": re.compile(r"(syntax error)", re.I),
    "column": re.compile(r"""column (?:named )?["']([^"']+)["'](?: not found| does not exist| in 'field|$|\s)""", re.I),
    "function": re.compile(r"The function (\S+) is not allowed"),
    "table": re.compile(r"Unknown table (.+?)\. The tables"),
    "one_query": re.compile(r"(one query at a time|Only SELECT)"),
}


class ApprovalRefused(UsageError):
    """A question and its SQL cannot become a verified query. `key` names the message that says why."""

    def __init__(self, key: str, **values: object) -> None:
        self.key = key
        self._values = {name: one_line(_TERMINAL_CODE.sub("", str(value))) for name, value in values.items()}
        # Which feedback it is about.
        self.number: int | None = None
        super().__init__(self.cause("en"))

    def cause(self, language: Language) -> str:
        return say(f"approval_{self.key}", language, **self._values)


class PeriodUnclear(ApprovalRefused):
    """The question's period moves with the calendar, and the SQL may not follow it. The owner must choose."""

    # The days that it can be kept for instead. There are none if the SQL would grow stale even for those.
    fixed_days: tuple[Days, ...] = ()


def refusal_of(error: QueryRefused) -> ApprovalRefused:
    if isinstance(error, WriteRefused | QueryTooCostly):
        return ApprovalRefused("writes" if isinstance(error, WriteRefused) else "too_costly")
    text = _TERMINAL_CODE.sub("", str(error))
    for key, pattern in _KNOWN_CAUSES.items():
        if found := pattern.search(text):
            return ApprovalRefused(f"bad_{key}", name=found[1])
    return ApprovalRefused("does_not_run", detail=text)
