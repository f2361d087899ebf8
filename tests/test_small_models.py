"""A small model's figure is shown only when it is sure. Otherwise its reading is offered."""

import json

import pytest

from qwen_assistant import QwenAssistant
from tests.support.model_server import Reply
from tests.support.projects import TODAY

TOTAL = "SELECT SUM(amount) FROM sales"
FEBRUARY = f"{TOTAL} WHERE day BETWEEN '2026-02-01' AND '2026-02-28'"
QUESTION = "上个月毛估估的收入"


def writes(sql, log_probability=-0.1):
    return Reply([json.dumps({"tool": "sql_tool", "sql": sql}, ensure_ascii=False)], log_probability=log_probability)


@pytest.fixture
def small(server, shop_folder):
    server.on("other", "Hm.", response_format=None)
    with QwenAssistant.open(shop_folder, model="openai:smollm3", today=TODAY) as assistant:
        yield assistant


def picks(server):
    return [request for request in server.requests if "response_format" in request]


def test_the_rules_go_first(small, server):
    assert (small.ask("Total amount of sales").evidence[0].method, picks(server)) == ("planned", [])


def test_a_likely_query_is_shown_and_said_to_be_a_small_models(small, server):
    server.script(writes(FEBRUARY))
    answer = small.ask(QUESTION)
    assert (answer.evidence[0].rows, answer.evidence[0].is_uncertain, "小模型" in answer.text) == ([(120,)], True, True)
    assert len(picks(server)) == 1


def test_an_unlikely_query_is_offered_and_runs_on_a_yes(small, server):
    server.script(writes(FEBRUARY, -5))
    asked = small.ask(QUESTION)
    assert (asked.status, "收入合计；2026年2月1日至2月28日" in asked.text) == ("clarify", True)
    assert "120" not in json.dumps([asked.text, [item.to_dict() for item in asked.evidence]])
    agreed = small.ask(asked.to_dict()["choices"][0]["question"], asked.conversation_id)
    assert (agreed.evidence[0].rows, len(picks(server))) == ([(120,)], 1)


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        (QUESTION, TOTAL),
        (QUESTION, f"{FEBRUARY} AND store_id = 2"),
        (QUESTION, FEBRUARY.replace("SUM(amount)", "COUNT(*)")),
        ("青岛店毛估估的收入", TOTAL),
        ("各书店毛估估的收入", TOTAL),
        ("毛估估哪家书店收入最高", "SELECT MAX(amount) FROM sales"),
        ("毛估估收入是多少", "SELECT amount FROM sales"),
        ("各书店毛估估的收入", "SELECT name, SUM(amount) FROM sales GROUP BY name ORDER BY 2 LIMIT 1"),
    ],
)
def test_a_query_that_parts_from_the_question_is_not_shown_however_likely(small, server, question, sql):
    server.script(writes(sql))
    answer = small.ask(question)
    assert (answer.status in ("clarify", "no_evidence"), len(picks(server))) == (True, 1)
    assert not hasattr(answer.evidence[0], "rows")


@pytest.mark.parametrize(("other", "status"), [(FEBRUARY, "answered"), (TOTAL, "clarify")])
def test_without_probabilities_its_other_tries_must_agree(small, server, other, status):
    server.script(writes(FEBRUARY, None), writes(FEBRUARY, None), writes(other, None))
    assert small.ask(QUESTION).status == status


def test_an_error_gets_one_more_try(small, server):
    server.script(writes("SELECT SUM(gross) FROM sales"), writes("SELECT SUM(net) FROM sales"))
    assert (small.ask(QUESTION).status in ("failed", "no_evidence"), len(picks(server))) == (True, 2)
