"""Conditions on the time of day: 下午3点以后, "before 10am"."""

from qwen_assistant.language.clock import hours_in
from qwen_assistant.rules.tables.grammar.clauses import Clauses
from qwen_assistant.rules.tables.grammar.line import Line, take
from qwen_assistant.rules.tables.grammar.times import relation_of
from qwen_assistant.rules.tables.plan import Unplannable
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue

_TESTS = {"before": "<", "after": ">=", "from": ">="}


def read_hours(line: Line, clauses: Clauses) -> None:
    for word in line.free("clock"):
        if _may_ask_who_was_there(line):
            raise Unplannable("those who came then, or those who were there?")
        sign, relation = relation_of(line, word)
        if relation in _TESTS:
            take(word, sign)
            clauses.hours += tuple((_TESTS[relation], hour) for hour in hours_in(word.token.text).values())


def _may_ask_who_was_there(line: Line) -> bool:
    """Where a record has a beginning and an end, and the question names neither."""
    tables = (line.schema.tables[item.meaning.table] for item in line.items if item.meaning)
    has_both = any(sum(c.type.startswith("TIMESTAMP") for c in table.columns.values()) > 1 for table in tables)
    names_one = any(line.schema.entry(i.noun).is_date or has_cue([i.token.text], "arriving") for i in line.items)
    return has_both and not names_one
