"""The problems that the review finds in a query that runs."""

from dataclasses import dataclass

from qwen_assistant.answer import ClarificationChoice


@dataclass(frozen=True)
class ReviewFinding:
    """A problem with a query: a fault or a doubt.

    A fault makes a figure wrong, so none is shown until it is fixed. A doubt may be intended, and is raised once.
    """

    # Names the check and what it is about, so that a rewritten query is not doubted again for the same thing.
    key: str
    is_fault: bool
    # For the writer: what is wrong, and what would settle it.
    advice: str
    # For the user: why a fault gives no figure, or what to know about a doubt that the writer overruled.
    remark: str = ""
    choices: tuple[ClarificationChoice, ...] = ()
