"""What code holds against a query that runs."""

from dataclasses import dataclass

from qwen_assistant.errors import QueryRefused


@dataclass(frozen=True)
class Complaint:
    """A sure one refuses the query in a conversation. Any other is advice, which the writer hears once."""

    error: QueryRefused
    is_sure: bool = False
    # Whether the result is uncertain if the writer keeps the query.
    leaves_doubt: bool = True
