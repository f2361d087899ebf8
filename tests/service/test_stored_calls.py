"""A call that is kept runs again with no model, in the role of whoever runs it."""

from contextlib import closing

import pytest

from qwen_assistant.answer import PreparedToolCall
from qwen_assistant.errors import UsageError
from qwen_assistant.project.project import Project
from qwen_assistant.request_scope import RequestScope
from qwen_assistant.service.service import AssistantService, QuestionRequest
from qwen_assistant.store.owner import UserInRole
from tests.support.projects import NEEDS_A_MODEL, TODAY

ANN, CLERK = UserInRole("ann", "owner"), UserInRole("bo", "clerk")
STORES = PreparedToolCall("sql_tool", "How many stores?", {"sql": "SELECT count(*) AS stores FROM stores"}, "planned")


@pytest.fixture
def service(server, new_shop):
    """Its model has no script, so a request to it fails the test."""
    with closing(AssistantService(Project(new_shop, "openai:scripted", TODAY))) as opened:
        yield opened


def asked(service, owner, call):
    return service.ask(
        QuestionRequest(owner, call.question, "hybrid", call=call), RequestScope(), lambda _: None
    ).answer


def test_it_runs_in_the_callers_role_and_is_audited(service):
    own, clerks = asked(service, ANN, STORES), asked(service, CLERK, PreparedToolCall.from_dict(STORES.to_dict()))
    assert (own.evidence[0].rows, clerks.evidence[0].rows) == ([(4,)], [(3,)])
    assert (own.written_by, own.usage.model_calls, own.evidence[0].method) == ("plain", 0, "planned")
    assert [own.text[figure.start : figure.end] for figure in own.figures] == ["4"]
    assert [record.user_id for record in service.store.audit.latest(9)] == ["ann", "bo"]


def test_it_is_a_turn_when_it_is_asked(service):
    answer = asked(service, ANN, STORES)
    (turn,) = service.store.conversations.turns(answer.conversation_id, ANN, 9, None)
    assert (turn.words, turn.answered_by, turn.queries[0]["rows"]) == (STORES.question, "sql_tool", [[4]])


def test_what_cannot_run_says_why(service):
    pay = PreparedToolCall("sql_tool", "What is paid?", {"sql": "SELECT sum(pay) FROM payroll"})
    assert asked(service, ANN, pay).status == "answered"
    assert asked(service, CLERK, pay).status != "answered"
    assert asked(service, ANN, PreparedToolCall("sql_tool", NEEDS_A_MODEL)).status == "no_evidence"
    with pytest.raises(UsageError, match="cannot run 'other_tool'"):
        asked(service, ANN, PreparedToolCall("other_tool", "Anything?"))
