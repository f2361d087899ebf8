"""The approved queries nearest to a question, and the test rows of its tables, as a prompt shows them."""

import re

from qwen_assistant.sql.generation.request import SqlExample, SqlGenerationRequest
from qwen_assistant.sql.generation.selection import TableSelection
from qwen_assistant.sql.generation.trimming import CUT, clip, identifiers_in, terms_of, tokens_in

MAX_EXAMPLES = 3
_MIN_USEFUL_TOKENS = 150
_MAX_QUESTION_TOKENS = 300
_INSERT = re.compile(r"(?=\binsert\s+(?:into|overwrite)\b)", re.IGNORECASE)
_TARGET = re.compile(r"insert\s+\w+\s+(?:table\s+)?([^\s(]+)", re.IGNORECASE)


def nearest_examples(request: SqlGenerationRequest, selection: TableSelection) -> list[SqlExample]:
    """The examples most like the question, by wording and by shared tables in equal parts."""
    asked = terms_of(request.question)
    wanted = frozenset(name.lower() for name in selection.needed or selection.optional[:3])

    def nearness(example: SqlExample) -> float:
        tables = frozenset(map(str.lower, example.tables)) or identifiers_in(example.sql) & wanted
        return _overlap(asked, terms_of(example.question)) + _overlap(wanted, tables)

    scores = {example: nearness(example) for example in request.examples}
    return sorted(filter(scores.__getitem__, scores), key=lambda example: -scores[example])[:MAX_EXAMPLES]


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / len(first | second) if first and second else 0


def examples_within(examples: list[SqlExample], tokens: int) -> str:
    """The examples that fit in `tokens`: the nearest, cut if it must be, and then those that fit whole."""
    texts: list[str] = []
    for example in examples:
        question = clip(example.question, _MAX_QUESTION_TOKENS)
        # Indentation costs tokens and says nothing.
        sql = "\n".join(filter(None, map(str.strip, example.sql.splitlines())))
        if not texts and (room := tokens - tokens_in(question) - 20) >= _MIN_USEFUL_TOKENS:
            sql = clip(sql, room)
        text = f"Example: {question}\n```sql\n{sql}\n```"
        if (cost := tokens_in(text) + 1) <= tokens:
            texts.append(text)
            tokens -= cost
    return "\n".join(texts)


def inserts_within(statements: str, tables: list[str], tokens: int) -> str:
    """The first INSERT statements of each of `tables` that fit in `tokens`."""
    by_table: dict[str, list[str]] = {}
    for statement in filter(None, map(str.strip, _INSERT.split(statements))):
        target = _TARGET.match(statement)
        by_table.setdefault(target[1].rpartition(".")[2].strip('`"').lower() if target else "", []).append(statement)
    wanted = [by_table[name.lower()] for name in tables if name.lower() in by_table] or list(by_table.values())
    texts: list[str] = []
    for position, text in enumerate(sorted(("\n".join(group) for group in wanted), key=len)):
        kept = clip(text, tokens // (len(wanted) - position) - 1)
        if kept != text and ")" in kept.removesuffix(CUT):
            kept = kept[: kept.removesuffix(CUT).rindex(")") + 1] + CUT
        texts.append(kept)
        tokens -= tokens_in(kept) + 1
    return "\n".join(filter(None, texts))
